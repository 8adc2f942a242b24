// The tables of nodes and fields; reading and adding metadata.
#include "ir/ir.h"
#include "ir/metadata_fields.h"

const NodeKindInfo node_kind_table[NODE_KIND_COUNT + SPARE_ROW] = {
#define KIND(name, from, until) [NODE_##name] = {NAME_IN_PLACE(#name), {from, until}},
#define FIELD(kind, key, holds, from, until)
#define REQUIRED(kind, key, holds, from, until)
#include "ir/metadata.def"
};

#define FIELD_BIT(kind, key) (ROW_OF_##kind##_##key - ROW_OF_##kind)

const FieldInfo field_table[FIELD_ROW_COUNT] = {
#define KIND(name, from, until) {0},
#define FIELD(kind, key, holds, from, until) {FIELD_BIT(kind, key), false, HOLDS_##holds, {from, until}},
#define REQUIRED(kind, key, holds, from, until) {FIELD_BIT(kind, key), true, HOLDS_##holds, {from, until}},
#include "ir/metadata.def"
};

const KindFields fields_by_kind[NODE_KIND_COUNT] = {
#define KIND(name, from, until) [NODE_##name].row = ROW_OF_##name,
#define FIELD(kind, key, holds, from, until) [NODE_##kind].bits[SYMBOL_##key] = FIELD_BIT(kind, key),
#define REQUIRED(kind, key, holds, from, until) [NODE_##kind].bits[SYMBOL_##key] = FIELD_BIT(kind, key),
#include "ir/metadata.def"
};

List tuple_operands(const Module *module, Value value) {
    const Node *tuple = as_node(module, value, NODE_TUPLE);
    return tuple ? (List){tuple->operands, tuple->operand_count} : list_of(module, 0);
}

List expression_elements(const Module *module, Value value) {
    const Node *expression = as_node(module, value, NODE_DIExpression);
    return expression ? (List){expression->operands, expression->operand_count} : (List){NULL, 0};
}

Symbol tuple_first_string(const Module *module, Value value) {
    List operands = tuple_operands(module, value);
    return operands.count && value_tag(operands.items[0]) == VALUE_NODE_STRING ? value_index(operands.items[0]) : 0;
}

Value node_field(const Module *module, const Node *node, Symbol key) {
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; i < keys.count; i++)
        if (keys.items[i] == key)
            return node->operands[i];
    return 0;
}

// The number of keys if it is not among them.
static uint32_t key_position(List keys, Symbol key) {
    uint32_t position = 0;
    while (position < keys.count && keys.items[position] != key)
        position++;
    return position;
}

// Moves the operands to where `extra` more fit. Gives a copy of the keys with as much room, for the caller to free.
static Symbol *make_room_for_fields(Module *module, Node *node, uint32_t extra) {
    List old = list_of(module, node->keys);
    Symbol *keys = context_resize(module->context, NULL, (size_t)old.count + extra, sizeof *keys);
    Value *operands = arena_allocate(module->context, ((size_t)old.count + extra) * sizeof *operands);
    if (old.count) {
        memcpy(keys, old.items, old.count * sizeof *keys);
        memcpy(operands, node->operands, old.count * sizeof *operands);
    }
    node->operands = operands;
    return keys;
}

void node_set_fields(Module *module, Node *node, const Symbol *keys, const Value *values, uint32_t count) {
    List old = list_of(module, node->keys);
    Symbol *all_keys = NULL; // once a field is added
    for (uint32_t i = 0; i < count; i++) {
        uint32_t position = key_position(old, keys[i]);
        if (position == old.count) {
            if (!all_keys)
                all_keys = make_room_for_fields(module, node, count - i);
            position = node->operand_count++;
            all_keys[position] = keys[i];
        }
        node->operands[position] = values[i];
    }
    if (!all_keys)
        return;
    node->keys = list_intern(module, all_keys, node->operand_count);
    context_free(module->context, all_keys);
}

void node_set_operands(Module *module, Node *node, const Value *operands, uint32_t count) {
    node->operands = arena_allocate(module->context, count * sizeof *operands);
    node->operand_count = count;
    if (count)
        memcpy(node->operands, operands, count * sizeof *operands);
}

void node_give_number(Module *module, Value node, uint32_t number) {
    node_of(module, node)->is_numbered = true;
    node_of(module, node)->number = number;
    vector_push(module->context, &module->node_order, node);
    if (number >= module->next_node_number)
        module->next_node_number = (uint64_t)number + 1;
}

Value unwrap_metadata(const Module *module, Value operand) {
    const Node *wrapper = as_node(module, operand, NODE_WRAPPER);
    return wrapper ? wrapper->operands[0] : operand;
}

Value node_add_tuple(Module *module, const Value *operands, uint32_t count) {
    if (module->next_node_number > UINT32_MAX)
        module_fail(module, NO_PLACE, "no metadata number is left");
    Value value = make_value(VALUE_NODE, pool_add(module->context, &module->nodes));
    *node_of(module, value) = (Node){.kind = NODE_TUPLE, .place = NO_PLACE};
    node_set_operands(module, node_of(module, value), operands, count);
    node_give_number(module, value, (uint32_t)module->next_node_number);
    return value;
}

Value attachment_find(const Module *module, ListId attachments, Symbol kind) {
    List pairs = list_of(module, attachments);
    for (uint32_t i = 0; i < pairs.count; i += 2)
        if (pairs.items[i] == kind)
            return pairs.items[i + 1];
    return 0;
}

ListId attachment_add(Module *module, ListId attachments, Symbol kind, Value node) {
    return list_append(module, list_append(module, attachments, kind), node);
}

ListId attachment_remove(Module *module, ListId attachments, Symbol kind) {
    List pairs = list_of(module, attachments);
    IdVector kept = {0};
    for (uint32_t i = 0; i < pairs.count; i++)
        if (pairs.items[i & ~1u] != kind)
            vector_push(module->context, &kept, pairs.items[i]);
    attachments = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
    return attachments;
}

NamedMetadata *named_metadata_find(const Module *module, Symbol name) {
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        if (module->named_metadata.items[i].name == name)
            return &module->named_metadata.items[i];
    return NULL;
}

List named_metadata_nodes(const Module *module, Symbol name) {
    const NamedMetadata *named = named_metadata_find(module, name);
    return list_of(module, named ? named->nodes : 0);
}

void named_metadata_append(Module *module, Symbol name, Value node) {
    NamedMetadata *named = named_metadata_find(module, name);
    ListId nodes = list_append_in_place(module, named ? named->nodes : 0, node);
    if (named)
        named->nodes = nodes;
    else
        vector_push(module->context, &module->named_metadata, (NamedMetadata){name, nodes, NO_PLACE});
}

bool is_debug_name(const Module *module, Symbol name) {
    return text_starts_with(symbol_text(module, name), "llvm.dbg.") || name == SYMBOL_llvm_gcov;
}

bool read_module_flag(const Module *module, Value node, ModuleFlag *flag) {
    List parts = tuple_operands(module, node);
    if (parts.count != 3 || value_tag(parts.items[1]) != VALUE_NODE_STRING)
        return false;
    *flag = (ModuleFlag){.name = value_index(parts.items[1]), .value = parts.items[2]};
    return constant_as_integer(module, parts.items[0], &flag->behaviour);
}

Value module_flag_value(const Module *module, Symbol name) {
    List nodes = named_metadata_nodes(module, SYMBOL_llvm_module_flags);
    ModuleFlag flag;
    for (uint32_t i = 0; i < nodes.count; i++)
        if (read_module_flag(module, nodes.items[i], &flag) && flag.name == name)
            return flag.value;
    return 0;
}

bool has_debug_info_version(const Module *module) {
    int64_t version = 0;
    return constant_as_integer(module, module_flag_value(module, SYMBOL_debug_info_version), &version) &&
           version == DEBUG_INFO_VERSION;
}
