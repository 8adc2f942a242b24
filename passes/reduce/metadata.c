// Removes metadata: all the debug info, attachments, named metadata, and the parts of nodes.
#include "ir/metadata_fields.h"
#include "passes/reduce/reduction.h"
#include "passes/trim/strip_debug.h"

void reduce_debug_info(Cut *cut) {
    if (named_metadata_find(cut->module, SYMBOL_llvm_dbg_cu) && cut_takes(cut))
        strip_debug_info(cut->module);
}

// Each item is `width` entries of the list.
static ListId cut_list(Cut *cut, ListId id, uint32_t width) {
    List list = list_of(cut->module, id);
    IdVector kept = {0};
    bool takes = false;
    for (uint32_t i = 0; i < list.count; i++) {
        takes = i % width ? takes : cut_takes(cut);
        if (!takes)
            vector_push(cut->module->context, &kept, list.items[i]);
    }
    id = list_intern(cut->module, kept.items, kept.count);
    vector_free(cut->module->context, &kept);
    return id;
}

void reduce_attachments(Cut *cut, Value value, Global *global) {
    (void)value;
    global->attachments = cut_list(cut, global->attachments, 2);
    FOR_EACH_INST(local, cut->module, global->body) {
        Inst *inst = inst_of(cut->module, local);
        CUT_FIELD(cut, inst->debug_location);
        inst->attachments = cut_list(cut, inst->attachments, 2);
    }
}

// An item is an entry, or a list that has none.
void reduce_named_metadata(Cut *cut) {
    Module *module = cut->module;
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        NamedMetadata named = module->named_metadata.items[i];
        bool stays_empty = !named.nodes && !cut_takes(cut);
        named.nodes = cut_list(cut, named.nodes, 1);
        if (named.nodes || stays_empty)
            module->named_metadata.items[count++] = named;
    }
    module->named_metadata.count = count;
}

static bool is_debug_node(const Module *module, Value value) {
    return value_tag(value) == VALUE_NODE && node_of(module, value)->kind >= NODE_FIRST_NAMED;
}

// A node in a lexical block moves to the scope around that.
static void cut_lexical_scope(Cut *cut, Value *scope) {
    const Node *block = as_node(cut->module, *scope, NODE_DILexicalBlock);
    block = block ? block : as_node(cut->module, *scope, NODE_DILexicalBlockFile);
    if (block && cut_takes(cut))
        *scope = node_field(cut->module, block, SYMBOL_scope);
}

// The optional fields of a specialised node, and the specialised nodes in a tuple.
static void cut_node_operands(Cut *cut, Node *node) {
    Module *module = cut->module;
    List keys = list_of(module, node->keys);
    IdVector kept_keys = {0};
    bool takes_checksum = node_field(module, node, SYMBOL_checksum) && cut_takes(cut); // with its kind
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        if (keys.count && keys.items[i] == SYMBOL_scope)
            cut_lexical_scope(cut, &node->operands[i]);
        bool can_go = keys.count ? !field_info(node->kind, keys.items[i])->is_required
                                 : node->kind == NODE_TUPLE && is_debug_node(module, node->operands[i]);
        bool is_checksum = keys.count && (keys.items[i] == SYMBOL_checksum || keys.items[i] == SYMBOL_checksumkind);
        if (is_checksum ? takes_checksum : can_go && cut_takes(cut))
            continue;
        node->operands[count++] = node->operands[i];
        if (keys.count)
            vector_push(module->context, &kept_keys, keys.items[i]);
    }
    node->operand_count = count;
    node->keys = list_intern(module, kept_keys.items, kept_keys.count);
    vector_free(module->context, &kept_keys);
}

void reduce_node_fields(Cut *cut) {
    for (uint32_t i = 0; i < cut->module->node_order.count; i++)
        cut_node_operands(cut, node_of(cut->module, cut->module->node_order.items[i]));
}
