// Builds metadata nodes and named metadata.
#include "parser/actions.h"

static Value new_node(Parser *parser) {
    return make_value(VALUE_NODE, pool_add(parser->context, &parser->module->nodes));
}

// A node gets its record when it is first mentioned, so a forward reference needs no fix-up.
Value refer_to_node(Parser *parser, Token number) {
    Value value = number_table_get(&parser->node_numbers, number.value);
    if (value)
        return value;
    value = new_node(parser);
    *node_of(parser->module, value) = (Node){.is_numbered = true, .number = number.value, .place = number.place};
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

Value wrap_as_metadata(Parser *parser, ParsedValue metadata) {
    if (!metadata.value)
        reject_at(parser, metadata, "'null' cannot be passed as metadata; pass '!{}'");
    if (value_tag(metadata.value) > VALUE_LOCAL)
        return metadata.value;
    return inline_node(parser, unnamed_node(NODE_WRAPPER, metadata.place, push_item(parser, metadata.value)));
}

OpenNode open_node(Parser *parser, Token name, bool has_keys) {
    uint8_t kind = symbol_entry(parser->module, name.value)->classes[CLASS_NODE_KIND];
    if (!kind) {
        warn_unknown(parser, name.place, name.value, "kind of metadata");
        kind = NODE_UNKNOWN;
    }
    return (OpenNode){name.value, name.place, mark_items(parser), kind, has_keys};
}

ParsedValue field_value(Parser *parser, Token token) {
    if (token.kind == TOKEN_NODE_ID)
        return value_at(token, refer_to_node(parser, token));
    if (token.kind == TOKEN_NODE_STRING)
        return value_at(token, make_value(VALUE_NODE_STRING, token.value));
    bool is_null = token.kind == TOKEN_CONSTANT && token.code == CONSTANT_NULL;
    return value_at(token, is_null ? 0 : decode_word(parser, phrase_value(parser, token)));
}

PlacedItems push_flag(Parser *parser, Token flag) {
    return (PlacedItems){push_item(parser, field_value(parser, flag).value), flag.place};
}

static void warn_about_unknown_words(Parser *parser, Value value, Place place) {
    if (value_tag(value) == VALUE_WORD)
        warn_unknown(parser, place, value_index(value), "metadata word");
    List flags = list_of(parser->module, value_tag(value) == VALUE_FLAGS ? value_index(value) : 0);
    for (uint32_t i = 0; i < flags.count; i++)
        warn_about_unknown_words(parser, flags.items[i], place);
}

static void check_uncommon_field(Parser *parser, NodeKind kind, Name key, ParsedValue field) {
    check_field_slowly(parser->module, kind, key.symbol, field.value, field.place);
    if (!field_info(kind, key.symbol)->bit && kind != NODE_UNKNOWN)
        warn_unknown(parser, key.place, key.symbol, "metadata field");
    else if (kind != NODE_UNKNOWN)
        warn_about_unknown_words(parser, field.value, field.place);
}

ParsedValue braced_list(Parser *parser, Token brace, ItemMark operands) {
    return value_at(brace, inline_node(parser, unnamed_node(NODE_LIST, brace.place, operands)));
}

void add_field(Parser *parser, NodeKind kind, Name key, ParsedValue field) {
    // Keys are printed bare, so only a known one may stand in quotes.
    if (key.is_numbered || (parser->text[key.place] == '"' && key.symbol >= FIELD_KEY_LIMIT))
        reject_at(parser, key, "expected the name of a field");
    if (!field_plainly_takes(kind, key.symbol, field.value))
        check_uncommon_field(parser, kind, key, field);
    push_pair(parser, key.symbol, field.value);
}

// `line: 4` or `scope: !4` as one token, whose place is that of the value.
void add_joined_field(Parser *parser, NodeKind kind, Token field) {
    Symbol key = field.field_key;
    Value value = field.code == TOKEN_NODE_ID ? refer_to_node(parser, field) : make_value(VALUE_NUMBER, field.value);
    if (!field_plainly_takes(kind, key, value)) {
        Place key_place = field.place - symbol_entry(parser->module, key)->size - (Place)strlen(": ");
        check_uncommon_field(parser, kind, (Name){.symbol = key, .place = key_place}, value_at(field, value));
    }
    push_pair(parser, key, value);
}

void add_operand(Parser *parser, NodeKind kind, ParsedValue operand) {
    check_listed_operand(parser->module, kind, operand.value, operand.place);
    if (kind == NODE_DIExpression)
        warn_about_unknown_words(parser, operand.value, operand.place);
    push_item(parser, operand.value);
}

static void fill_node(Parser *parser, Node *node, OpenNode open) {
    Module *module = parser->module;
    bool has_keys = open.has_keys;
    uint32_t *items = parser->items.items + open.operands.index;
    uint32_t count = pop_items(parser, open.operands).count >> has_keys;
    node->kind = open.kind;
    node->name = open.name;
    node->place = open.place;
    node->operand_count = count;
    node->operands = arena_allocate(parser->context, count * sizeof(Value));
    for (uint32_t i = 0; i < count; i++) {
        Value operand = has_keys ? items[2 * i + 1] : items[i];
        if (has_keys)
            items[i] = items[2 * (size_t)i];
        node->operands[i] = operand;
        node->has_locals |= value_tag(operand) == VALUE_LOCAL;
    }
    if (has_keys)
        node->keys = list_intern(module, items, count);
    check_node(module, node, &parser->checked_shapes);
}

Value inline_node(Parser *parser, OpenNode node) {
    bool is_empty_expression = node.kind == NODE_DIExpression && node.operands.index == parser->items.count;
    if (is_empty_expression && parser->empty_expression)
        return parser->empty_expression;
    Value value = new_node(parser);
    Node *record = node_of(parser->module, value);
    fill_node(parser, record, node);
    if (is_empty_expression)
        parser->empty_expression = value;
    return value;
}

void define_node(Parser *parser, Token number, OpenNode node, bool is_distinct) {
    Module *module = parser->module;
    Value value = refer_to_node(parser, number);
    Node *record = node_of(module, value);
    if (record->kind)
        reject_redefinition(parser, '!', (Name){.number = number.value, .place = number.place, .is_numbered = true}, "",
                            record->place);
    record->is_distinct = is_distinct;
    node_give_number(module, value, number.value);
    fill_node(parser, record, node);
}

// A second definition of a name adds to the first.
void define_named_metadata(Parser *parser, Token name, OpenNode tuple) {
    Module *module = parser->module;
    List nodes = pop_items(parser, tuple.operands);
    for (uint32_t i = 0; i < nodes.count; i++)
        check_named_metadata_entry(module, nodes.items[i], tuple.place);
    if (!map_get(&parser->named_metadata_by_name, name.value)) {
        vector_push(parser->context, &module->named_metadata, (NamedMetadata){name.value, 0, name.place});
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
        if (node->kind)
            continue;
        report_undefined(parser, '!', (Name){.number = node->number, .place = node->place, .is_numbered = true});
        give_node_stand_in(parser, make_value(VALUE_NODE, index));
    }
    for (uint32_t i = 0; i < parser->named_nodes.count; i++) {
        IdVector *listed = &parser->named_nodes.items[i];
        module->named_metadata.items[i].nodes = list_intern(module, listed->items, listed->count);
        vector_free(parser->context, listed);
    }
}
