// Builds metadata nodes. While a node is open, its token holds its name in `value`, its kind in `code`, and in
// `extra` the mark of its operands, which alternate with their keys if it has any.
#include "parser/actions.h"

enum { HAS_KEYS = 0x100 };

static Value new_node(Parser *parser) {
    return make_value(VALUE_NODE, pool_add(parser->context, &parser->module->nodes));
}

// A node gets its record when it is first mentioned, so no use needs mending later.
Value refer_to_node(Parser *parser, Token number) {
    Value value = number_table_get(&parser->node_numbers, number.value);
    if (value)
        return value;
    value = new_node(parser);
    *node_of(parser->module, value) = (Node){.is_numbered = true, .number = number.value, .place = number.offset};
    number_table_set(parser, &parser->node_numbers, number.value, value);
    return value;
}

Value metadata_literal(Parser *parser, Token literal) {
    if (literal.kind == TOKEN_NODE_STRING)
        return make_value(VALUE_NODE_STRING, literal.value);
    if (literal.code != CONSTANT_NULL)
        reject_at(parser, literal, "a constant in metadata needs its type, as in 'i1 true'");
    return 0;
}

Value wrap_as_metadata(Parser *parser, Token metadata) {
    if (!metadata.value)
        reject_at(parser, metadata, "'null' cannot be passed as metadata; pass '!{}'");
    if (value_tag(metadata.value) > VALUE_LOCAL)
        return metadata.value;
    Token mark = push_item(parser, metadata);
    return inline_node(parser, (Token){TOKEN_NODE_OPEN, NODE_WRAPPER, 0, metadata.offset, mark.value});
}

Token open_node(Parser *parser, Token name) {
    if (!parser->field_rules)
        load_field_rules(parser); // most small modules never need them
    name.code = symbol_entry(parser->module, name.value)->classes[CLASS_NODE_KIND];
    if (!name.code) {
        warn_unknown(parser, name.offset, name.value, "kind of metadata");
        name.code = NODE_UNKNOWN;
    }
    return with_extra(name, parser->items.count);
}

static inline Value field_value(Parser *parser, Token token) {
    switch (token.kind) {
    case TOKEN_RESOLVED:
        return token.value;
    case TOKEN_NODE_ID:
        return refer_to_node(parser, token);
    case TOKEN_NODE_STRING:
        return make_value(VALUE_NODE_STRING, token.value);
    default:
        return token.kind == TOKEN_CONSTANT && token.code == CONSTANT_NULL ? 0 : literal_value(parser, token);
    }
}

Token add_field(Parser *parser, Token node, Token key, Token value) {
    Value field = field_value(parser, value);
    // Keys are printed bare, so only a known one may stand in quotes.
    if (key.code == CODE_NUMBERED ||
        (parser->text[key.offset] == '"' && !symbol_entry(parser->module, key.value)->classes[CLASS_FIELD_KEY]))
        reject_at(parser, key, "expected the name of a field");
    check_field(parser, (NodeKind)(node.code & ~HAS_KEYS), key, value.offset, field);
    push_pair(parser, key.value, field);
    return with_code(node, node.code | HAS_KEYS);
}

Token add_short_field(Parser *parser, Token node, Token field) {
    Token key = {.value = field.extra, .offset = field.offset - symbol_entry(parser->module, field.extra)->size - 2};
    Value value = field.code == TOKEN_NODE_ID ? refer_to_node(parser, field) : make_value(VALUE_NUMBER, field.value);
    check_field(parser, (NodeKind)(node.code & ~HAS_KEYS), key, field.offset, value);
    push_pair(parser, key.value, value);
    return with_code(node, node.code | HAS_KEYS);
}

Token add_operand(Parser *parser, Token node, Token value) {
    Value operand = field_value(parser, value);
    check_listed_operand(parser, (NodeKind)node.code, value.offset, operand);
    push_item(parser, with_value(value, operand));
    return node;
}

static void fill_node(Parser *parser, Node *node, Token open) {
    Module *module = parser->module;
    bool has_keys = open.kind == TOKEN_NODE_OPEN && (open.code & HAS_KEYS);
    uint32_t *items = parser->items.items + open.extra;
    uint32_t count = pop_items(parser, open.extra).count >> has_keys;
    node->kind = open.kind == TOKEN_TUPLE_OPEN ? NODE_TUPLE
                 : open.kind == TOKEN_LBRACE   ? NODE_LIST
                                               : (uint8_t)open.code;
    node->name = open.value;
    node->place = open.offset;
    node->operand_count = count;
    node->operands = arena_allocate(parser->context, count * sizeof(Value));
    for (uint32_t i = 0; i < count; i++) {
        Value operand = has_keys ? items[2 * i + 1] : items[i];
        if (has_keys)
            items[i] = items[2 * (size_t)i];
        node->operands[i] = operand;
        node->has_locals |= value_tag(operand) == VALUE_LOCAL;
        // If any operand is a DIArgList, then the one that was read last is among them.
        if (operand == parser->last_argument_list && operand)
            reject_at(parser, open, "a DIArgList cannot stand inside another node");
    }
    if (node->has_locals && node->kind != NODE_WRAPPER && node->kind != NODE_DIArgList)
        reject_at(parser, open, "a metadata node cannot hold a function's local value");
    if (has_keys)
        node->keys = list_intern(module, items, count);
    if (node->kind >= NODE_UNKNOWN)
        check_node_keys(parser, node);
}

Value inline_node(Parser *parser, Token node) {
    bool is_empty_expression =
        node.kind == TOKEN_NODE_OPEN && node.code == NODE_DIExpression && node.extra == parser->items.count;
    if (is_empty_expression && parser->empty_expression)
        return parser->empty_expression;
    Value value = new_node(parser);
    Node *record = node_of(parser->module, value);
    fill_node(parser, record, node);
    if (is_empty_expression)
        parser->empty_expression = value;
    if (record->kind == NODE_LIST)
        parser->last_braced_list = value;
    if (record->kind == NODE_DIArgList) {
        if (!parser->function)
            reject_at(parser, node, "a DIArgList can stand only inside a function");
        parser->last_argument_list = value;
    }
    if (record->kind == NODE_DICompileUnit || record->kind == NODE_DIAssignID)
        reject_at(parser, node, "a %s must be numbered and 'distinct'", node_kind_names[record->kind]);
    return value;
}

static bool is_subprogram_definition(const Module *module, const Node *node) {
    Value flags = node_field(module, node, "spFlags");
    Value old_style = node_field(module, node, "isDefinition");
    if (!flags)
        return value_is_word(module, old_style, "true");
    List words = value_tag(flags) == VALUE_FLAGS ? list_of(module, value_index(flags)) : (List){&flags, 1};
    for (uint32_t i = 0; i < words.count; i++)
        if (value_is_word(module, words.items[i], "DISPFlagDefinition"))
            return true;
    return false;
}

void define_node(Parser *parser, Token number, Token node, bool is_distinct) {
    Module *module = parser->module;
    Value value = refer_to_node(parser, number);
    Node *record = node_of(module, value);
    if (record->kind)
        reject_at(parser, number, "'!%u' is defined twice", number.value);
    fill_node(parser, record, node);
    record->is_distinct = is_distinct;
    vector_push(parser->context, &module->node_order, value);
    if (number.value >= module->next_node_number)
        module->next_node_number = (uint64_t)number.value + 1;
    if (record->kind == NODE_DIArgList)
        reject_at(parser, node, "a DIArgList can stand only inside a function");
    if (!is_distinct && (record->kind == NODE_DICompileUnit || record->kind == NODE_DIAssignID ||
                         (record->kind == NODE_DISubprogram && is_subprogram_definition(module, record))))
        reject_at(parser, node, "this %s must be 'distinct'", node_kind_names[record->kind]);
}

// A second definition of a name adds to the first.
void define_named_metadata(Parser *parser, Token name, Token tuple) {
    Module *module = parser->module;
    List nodes = pop_items(parser, tuple.extra);
    for (uint32_t i = 0; i < nodes.count; i++)
        if (value_tag(nodes.items[i]) != VALUE_NODE ||
            (!node_of(module, nodes.items[i])->is_numbered && !as_node(module, nodes.items[i], NODE_DIExpression)))
            reject_at(parser, tuple, "named metadata can list only numbered nodes, such as !0");
    if (!map_get(&parser->named_metadata_by_name, name.value)) {
        vector_push(parser->context, &module->named_metadata, (NamedMetadata){name.value, 0, name.offset});
        vector_push(parser->context, &parser->named_nodes, (IdVector){0});
        map_set(parser->context, &parser->named_metadata_by_name, name.value, module->named_metadata.count);
    }
    IdVector *listed = &parser->named_nodes.items[map_get(&parser->named_metadata_by_name, name.value) - 1];
    for (uint32_t i = 0; i < nodes.count; i++)
        vector_push(parser->context, listed, nodes.items[i]);
}

void finish_metadata(Parser *parser) {
    Module *module = parser->module;
    for (uint32_t index = 1; index < module->nodes.count; index++) {
        const Node *node = pool_at(&module->nodes, index);
        if (!node->kind)
            module_fail(module, node->place, "'!%u' is never defined", node->number);
    }
    for (uint32_t i = 0; i < parser->named_nodes.count; i++) {
        IdVector *listed = &parser->named_nodes.items[i];
        module->named_metadata.items[i].nodes = list_intern(module, listed->items, listed->count);
        vector_free(parser->context, listed);
    }
}
