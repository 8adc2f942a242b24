// Edits of metadata nodes, their fields, and attachments.
#include "ir/metadata_fields.h"
#include "tests/core/Inputs/edits/editor.h"

static Value pick_node(Editor *editor) {
    Value node = pick_from(editor, (List){editor->module->node_order.items, editor->module->node_order.count});
    return node && node_of(editor->module, node)->kind ? node : 0;
}

static Value pick_metadata(Editor *editor) {
    switch (pick(editor, 3)) {
    case 0:
        return pick_constant(editor, PICK(editor, TYPE_I32, TYPE_I64, TYPE_FLOAT));
    case 1:
        return make_value(VALUE_NODE_STRING, SYMBOL_line);
    default:
        return pick_node(editor);
    }
}

static Value pick_field_value(Editor *editor) {
    Module *module = editor->module;
    switch (pick(editor, 5)) {
    case 0:
        return number_value(module, (int64_t)PICK(editor, 0, 1, 2, 257, 65537, UINT32_MAX) - 1);
    case 1:
        return make_value(VALUE_STRING, symbol_of(module, pick(editor, 4) ? "text" : ""));
    case 2:
        return term_value((Term)(1 + pick(editor, pick(editor, 2) ? 2 : TERM_COUNT - 1)));
    case 3:
        return 0;
    default:
        return pick_metadata(editor);
    }
}

static Value add_random_tuple(Editor *editor) {
    Value operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = pick_metadata(editor);
    return node_add_tuple(editor->module, operands, pick(editor, COUNT_OF(operands) + 1));
}

// A copy that nothing refers to, so LLVM checks its fields and not what the debug info means. NULL if there is none.
static Node *copy_specialised_node(Editor *editor) {
    Module *module = editor->module;
    const Node *model = node_of(module, pick_node(editor));
    if (!model->keys)
        return NULL;
    Node *copy = node_of(module, node_add_tuple(module, model->operands, model->operand_count));
    copy->kind = model->kind;
    copy->name = model->name;
    copy->keys = model->keys;
    copy->is_distinct = model->is_distinct;
    return copy;
}

static bool change_field(Editor *editor) {
    Node *node = copy_specialised_node(editor);
    if (!node)
        return false;
    uint32_t index = pick(editor, node->operand_count);
    node->operands[index] = pick_field_value(editor);
    return true;
}

static bool add_field(Editor *editor) {
    Module *module = editor->module;
    Node *node = copy_specialised_node(editor);
    if (!node)
        return false;
    Symbol key = 0;
    while (!field_info(node->kind, key)->bit)
        key = pick(editor, FIELD_KEY_LIMIT);
    ListId old = list_intern(module, node->operands, node->operand_count);
    List operands = list_of(module, list_append(module, old, pick_field_value(editor)));
    node_set_operands(module, node, operands.items, operands.count);
    node->keys = list_append(module, node->keys, key);
    return true;
}

static bool drop_fields(Editor *editor) {
    Node *node = copy_specialised_node(editor);
    if (!node)
        return false;
    node->operand_count = pick(editor, node->operand_count);
    node->keys = list_intern(editor->module, list_of(editor->module, node->keys).items, node->operand_count);
    return true;
}

static bool toggle_distinct(Editor *editor) {
    Node *node = copy_specialised_node(editor);
    if (node)
        node->is_distinct = !node->is_distinct;
    return node;
}

static bool remove_node(Editor *editor) {
    Value node = pick(editor, 4) ? pick_node(editor) : add_random_tuple(editor);
    if (node)
        node_of(editor->module, node)->kind = NODE_NONE;
    return node;
}

static bool put_local_in_tuple(Editor *editor) {
    Value local = pick_local(editor, gives_value);
    if (local)
        node_add_tuple(editor->module, &local, 1);
    return local;
}

static bool attach_tuple(Editor *editor) {
    Module *module = editor->module;
    Inst *inst = pick(editor, 2) ? pick_opcode(editor, OP_load) : pick_inst(editor, is_instruction);
    Symbol kind = PICK(editor, SYMBOL_range, SYMBOL_nonnull, SYMBOL_align, SYMBOL_dereferenceable, SYMBOL_fpmath,
                       SYMBOL_annotation, SYMBOL_noundef, symbol_of(module, "own"));
    if (inst)
        inst->attachments =
            attachment_add(module, attachment_remove(module, inst->attachments, kind), kind, add_random_tuple(editor));
    return inst;
}

static bool add_module_flag(Editor *editor) {
    Module *module = editor->module;
    Value parts[3];
    parts[0] = constant_integer(module, TYPE_I32, pick(editor, 10));
    parts[1] = make_value(VALUE_NODE_STRING, symbol_of(module, pick(editor, 2) ? "own" : "wchar_size"));
    parts[2] = pick_metadata(editor);
    named_metadata_append(module, pick(editor, 6) ? SYMBOL_llvm_module_flags : SYMBOL_llvm_ident,
                          node_add_tuple(module, parts, PICK(editor, 2, 3, 3, 3)));
    return true;
}

const Edit metadata_edits[] = {
    {"change-field", change_field, MAY_BREAK},
    {"add-field", add_field, MAY_BREAK},
    {"drop-fields", drop_fields, MAY_BREAK},
    {"toggle-distinct", toggle_distinct, MAY_BREAK},
    {"remove-node", remove_node, MAY_BREAK},
    {"local-in-tuple", put_local_in_tuple, MALFORMS},
    {"attach-tuple", attach_tuple, MAY_BREAK},
    {"add-module-flag", add_module_flag, MAY_BREAK},
    {0},
};
