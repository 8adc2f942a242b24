// Reading and adding metadata.
#include "ir/metadata.h"

const char node_kind_names[NODE_KIND_COUNT + SPARE_ROW][32] = {
#define KIND(name) [NODE_##name] = NAME_IN_PLACE(#name),
#define FIELD(key, holds)
#define REQUIRED(key, holds)
#include "ir/metadata.def"
};

Value node_field(const Module *module, const Node *node, const char *key) {
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; i < keys.count; i++)
        if (symbol_is(module, keys.items[i], key))
            return node->operands[i];
    return 0;
}

Value node_add_tuple(Module *module, const Value *operands, uint32_t count) {
    if (module->next_node_number > UINT32_MAX)
        module_fail(module, NO_PLACE, "no metadata number is left");
    Value value = make_value(VALUE_NODE, pool_add(module->context, &module->nodes));
    Node *node = node_of(module, value);
    *node = (Node){.kind = NODE_TUPLE,
                   .is_numbered = true,
                   .number = (uint32_t)module->next_node_number++,
                   .operand_count = count,
                   .place = NO_PLACE};
    node->operands = arena_allocate(module->context, count * sizeof *operands);
    if (count)
        memcpy(node->operands, operands, count * sizeof *operands);
    vector_push(module->context, &module->node_order, value);
    return value;
}

Value attachment_find(const Module *module, ListId attachments, const char *kind) {
    List pairs = list_of(module, attachments);
    for (uint32_t i = 0; i < pairs.count; i += 2)
        if (symbol_is(module, pairs.items[i], kind))
            return pairs.items[i + 1];
    return 0;
}

ListId attachment_remove(Module *module, ListId attachments, const char *kind) {
    List pairs = list_of(module, attachments);
    IdVector kept = {0};
    for (uint32_t i = 0; i < pairs.count; i++)
        if (!symbol_is(module, pairs.items[i & ~1u], kind))
            vector_push(module->context, &kept, pairs.items[i]);
    attachments = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
    return attachments;
}

NamedMetadata *named_metadata_find(const Module *module, const char *name) {
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        if (symbol_is(module, module->named_metadata.items[i].name, name))
            return &module->named_metadata.items[i];
    return NULL;
}

List named_metadata_nodes(const Module *module, const char *name) {
    const NamedMetadata *named = named_metadata_find(module, name);
    return list_of(module, named ? named->nodes : 0);
}

void named_metadata_append(Module *module, const char *name, Value node) {
    NamedMetadata *named = named_metadata_find(module, name);
    ListId nodes = list_append(module, named ? named->nodes : 0, node);
    if (named)
        named->nodes = nodes;
    else
        vector_push(module->context, &module->named_metadata,
                    (NamedMetadata){symbol_of(module, name), nodes, NO_PLACE});
}
