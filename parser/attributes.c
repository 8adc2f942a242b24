// Collects modifiers and phrases, turns modifiers into attributes and calling conventions, and reads attribute groups.
// A phrase is a flat list of words, numbers, strings and punctuation, such as the arguments of memory(argmem: read).
#include "parser/actions.h"

enum { MAX_CONVENTION = 1023 };

static Value word_value(Parser *parser, Text text) {
    return make_value(VALUE_WORD, intern_copy(&parser->module->interner, text));
}

static Value punctuation_value(Parser *parser, char character) {
    Value *known = &parser->punctuation[character & 127];
    if (!*known)
        *known = word_value(parser, (Text){&character, 1});
    return *known;
}

static Value spelled_number_value(Parser *parser, Token token) {
    Text text = spelled_integer(parser, token);
    int64_t bits = 0;
    read_integer(text, &bits);
    Value known = map_get(&parser->large_numbers, (uint64_t)bits);
    Text known_text = symbol_text(parser->module, value_index(known));
    if (known_text.size == text.size && memcmp(known_text.data, text.data, text.size) == 0)
        return known;
    known = word_value(parser, text);
    map_set(parser->context, &parser->large_numbers, (uint64_t)bits, known);
    return known;
}

// A number, a string or a word, as it stands in a phrase or a metadata field.
Value phrase_value(Parser *parser, Token token) {
    const char *text = parser->text + token.place;
    switch (token.kind) {
    case TOKEN_STRING:
        return make_value(VALUE_STRING, token.value);
    case TOKEN_INTEGER:
        return token.code == CODE_SPELLED ? spelled_number_value(parser, token) : make_value(VALUE_NUMBER, token.value);
    case TOKEN_SUMMARY_ID:
        return word_value(parser, (Text){text, 1 + strspn(text + 1, "0123456789")});
    case TOKEN_KEY:
    case TOKEN_NEXT_KEY:
        if (token.code == CODE_NUMBERED || *text == '"')
            reject_at(parser, token, "expected a word before the colon");
        return make_value(VALUE_WORD, token.value);
    default:
        return token.value ? make_value(VALUE_WORD, token.value) : punctuation_value(parser, *text);
    }
}

static void push_key(Parser *parser, Value key, bool follows_comma) {
    if (follows_comma)
        push_item(parser, punctuation_value(parser, ','));
    push_item(parser, key);
    push_item(parser, punctuation_value(parser, ':'));
}

// Tokens that the lexer has joined are taken apart again.
ItemMark push_phrase_item(Parser *parser, Token token) {
    ItemMark start = mark_items(parser);
    if (token.kind == TOKEN_FIELD || token.kind == TOKEN_NEXT_FIELD) {
        if (token.code != TOKEN_INTEGER)
            reject_at(parser, token, "metadata cannot stand here");
        push_key(parser, make_value(VALUE_WORD, token.field_key), token.kind == TOKEN_NEXT_FIELD);
        push_item(parser, make_value(VALUE_NUMBER, token.value));
    } else if (token.kind == TOKEN_KEY || token.kind == TOKEN_NEXT_KEY) {
        push_key(parser, phrase_value(parser, token), token.kind == TOKEN_NEXT_KEY);
    } else {
        push_item(parser, phrase_value(parser, token));
    }
    return start;
}

PlacedItems push_phrase_pair(Parser *parser, Token first, Token second) {
    ItemMark start = push_phrase_item(parser, first);
    push_phrase_item(parser, second);
    return (PlacedItems){start, first.place};
}

Phrase range_phrase(Parser *parser, Token low, Token comma, Token high) {
    ItemMark start = push_phrase_pair(parser, low, comma).start;
    push_phrase_item(parser, high);
    return take_items(parser, start);
}

ModifierMark push_string_modifier(Parser *parser, ModifierKind kind, Token token, Symbol string) {
    return push_modifier(parser, (Modifier){.kind = kind, .token = token, .string = string});
}

ModifierMark push_word_with_arguments(Parser *parser, Token word, TypeId type, Phrase arguments) {
    return push_modifier(parser,
                         (Modifier){.kind = MODIFIER_WORD, .token = word, .arguments = arguments, .type = type});
}

// `alignstack=16` and `align(8)` read as `alignstack(16)` does.
ModifierMark push_numbered_word(Parser *parser, Token word, Token number) {
    return push_word_with_arguments(parser, word, 0, take_items(parser, push_phrase_item(parser, number)));
}

void push_function_data(Parser *parser, Token keyword, Value data) {
    push_modifier(parser, (Modifier){.kind = MODIFIER_FUNCTION_DATA, .token = keyword, .data = data});
}

void push_attachment(Parser *parser, Token token, Symbol kind, Value node) {
    push_modifier(parser, (Modifier){.kind = MODIFIER_ATTACHMENT, .token = token, .attachment = {kind, node}});
}

static _Noreturn void reject_arguments(Parser *parser, const Modifier *modifier, const char *wanted) {
    reject_at(parser, modifier->token, "'%s' takes %s", symbol_string(parser->module, modifier->token.value), wanted);
}

static uint64_t sole_number(Parser *parser, const Modifier *modifier) {
    List items = list_of(parser->module, modifier->arguments);
    int64_t number = 0;
    if (modifier->type || items.count != 1 || !value_as_number(parser->module, items.items[0], &number) || !number ||
        (value_tag(items.items[0]) == VALUE_WORD &&
         symbol_text(parser->module, value_index(items.items[0])).data[0] == '-'))
        reject_arguments(parser, modifier, "one number above 0");
    return (uint64_t)number;
}

static AttributeId known_attribute(Parser *parser, const Modifier *modifier, AttributeKind kind) {
    Attribute shape = {.kind = kind, .type = modifier->type, .arguments = modifier->arguments};
    parser->module->spells_attribute[kind] = true;
    switch ((AttributeArguments)attribute_table[kind].arguments) {
    case ARGUMENTS_NONE:
        if (shape.type || shape.arguments)
            reject_arguments(parser, modifier, "no argument");
        return kind;
    case ARGUMENTS_NUMBER:
        shape = (Attribute){.kind = kind, .number = sole_number(parser, modifier)};
        if (kind == ATTRIBUTE_align || kind == ATTRIBUTE_alignstack)
            checked_alignment(parser, modifier->token.place, shape.number);
        break;
    case ARGUMENTS_TYPE:
        if (shape.arguments || (!shape.type && kind != ATTRIBUTE_byval && kind != ATTRIBUTE_sret))
            reject_arguments(parser, modifier, "a type in parentheses");
        break;
    case ARGUMENTS_RANGE:
        if (!shape.arguments || !type_is_integer(parser->module, shape.type))
            reject_arguments(parser, modifier, "an integer type and two bounds");
        break;
    case ARGUMENTS_PHRASE:
        if (shape.type || !shape.arguments)
            reject_arguments(parser, modifier, "arguments in parentheses");
        break;
    case ARGUMENTS_OPTIONAL:
        if (shape.type)
            reject_arguments(parser, modifier, "no type");
        break;
    }
    uint32_t known_count = parser->module->attributes.count;
    AttributeId attribute = attribute_intern(parser->module, &shape);
    if (attribute == known_count && shape.arguments)
        check_attribute_phrase(parser, attribute_of(parser->module, attribute), modifier->token.place);
    return attribute;
}

static const char *position_name(unsigned position) {
    return position == ON_FUNCTION ? "a function" : position == ON_PARAMETER ? "a parameter" : "a result";
}

static AttributeId numbered_attribute(Parser *parser, Token token, unsigned position) {
    bool is_alignment = token.kind == TOKEN_ALIGNMENT;
    if (!is_alignment && position == ON_FUNCTION)
        reject_at(parser, token, "'dereferenceable' cannot stand among the attributes of a function");
    AttributeId uncached = 0;
    AttributeId *known = token.code == CODE_SPELLED || token.value >= SMALL_NUMBERS
                             ? &uncached
                             : &(is_alignment ? parser->alignments : parser->dereferenceables)[token.value];
    if (*known)
        return *known;
    uint64_t number = unsigned_of(parser, token, UINT64_MAX, "an alignment");
    if (is_alignment)
        checked_alignment(parser, token.place, number);
    if (!number)
        reject_at(parser, token, "'dereferenceable' takes one number above 0");
    *known = attribute_with_number(parser->module, is_alignment ? ATTRIBUTE_align : ATTRIBUTE_dereferenceable, number);
    return *known;
}

AttributeId attribute_from(Parser *parser, const Modifier *modifier, unsigned position) {
    Module *module = parser->module;
    Token token = modifier->token;
    switch (modifier->kind) {
    case MODIFIER_WORD:
        break;
    case MODIFIER_STRING:
        return attribute_intern(module,
                                &(Attribute){.kind = ATTRIBUTE_STRING, .name = token.value, .value = modifier->string});
    case MODIFIER_ALIGNMENT:
    case MODIFIER_DEREFERENCEABLE:
        return numbered_attribute(parser, token, position);
    case MODIFIER_GROUP:
        if (position != ON_FUNCTION)
            reject_at(parser, token, "an attribute group cannot stand on %s", position_name(position));
        return attribute_with_number(module, ATTRIBUTE_GROUP, token.value);
    default:
        reject_at(parser, token, "this cannot stand among the attributes of %s", position_name(position));
    }
    const SymbolEntry *entry = symbol_entry(module, token.value);
    AttributeKind kind = entry->classes[CLASS_ATTRIBUTE];
    if (kind ? !(attribute_table[kind].places & position) : entry->classes[CLASS_WORD])
        reject_at(parser, token, "'%s' cannot stand among the attributes of %s", symbol_string(module, token.value),
                  position_name(position));
    if (kind)
        return known_attribute(parser, modifier, kind);
    if (text_starts_with(symbol_text(module, token.value), "linker_private"))
        reject_old_syntax(parser, token.place, "3.7", "write 'private'");
    warn_unknown(parser, token.place, token.value, "attribute");
    return attribute_intern(module, &(Attribute){.kind = ATTRIBUTE_UNKNOWN,
                                                 .name = token.value,
                                                 .type = modifier->type,
                                                 .arguments = modifier->arguments});
}

AttributeSet take_attributes(Parser *parser, ModifierMark start, unsigned position) {
    ItemMark set = mark_items(parser);
    for (uint32_t i = start.index; i < parser->modifiers.count; i++)
        push_item(parser, attribute_from(parser, &parser->modifiers.items[i], position));
    parser->modifiers.count = start.index;
    return take_items(parser, set);
}

// False if the modifier is no calling convention.
bool read_convention(Parser *parser, const Modifier *modifier, Signature *signature) {
    Module *module = parser->module;
    Token token = modifier->token;
    if (modifier->kind != MODIFIER_CONVENTION &&
        (modifier->kind != MODIFIER_WORD || !word_is(word_of(parser, token), IS_CONVENTION)))
        return false;
    if (signature->convention)
        reject_at(parser, token, "there can be only one calling convention");
    if (modifier->kind == MODIFIER_CONVENTION) {
        signature->convention = (uint32_t)unsigned_of(parser, token, MAX_CONVENTION, "a calling convention");
        if (signature->convention)
            signature->convention_name =
                symbol_of(module, arena_format(parser->context, "cc%u", signature->convention));
        return true;
    }
    Word word = word_of(parser, token);
    signature->convention = word_table[word].convention;
    signature->convention_name = signature->convention ? token.value : 0;
    if (modifier->type || modifier->arguments) {
        if (word != WORD_riscv_vls_cc)
            reject_arguments(parser, modifier, "no argument");
        uint64_t length = sole_number(parser, modifier);
        if (length < 32 || length > 65536 || (length & (length - 1)))
            reject_arguments(parser, modifier, "a power of two from 32 to 65536");
        signature->convention += (uint32_t)(alignment_of(length) - alignment_of(32));
        signature->convention_name =
            symbol_of(module, arena_format(parser->context, "riscv_vls_cc(%u)", (unsigned)length));
    }
    return true;
}

// A second definition of a group replaces the first.
void define_group(Parser *parser, Token number, ModifierMark attributes) {
    Module *module = parser->module;
    if (attributes.index == parser->modifiers.count)
        reject_at(parser, number, "an attribute group cannot be empty");
    AttributeSet set = take_attributes(parser, attributes, ON_FUNCTION);
    if (attributes_use_group(module, set))
        reject_at(parser, number, "an attribute group cannot refer to another");
    AttributeId reference = attribute_with_number(module, ATTRIBUTE_GROUP, number.value);
    uint32_t earlier = map_get(&module->group_by_number, number.value);
    if (earlier) {
        AttributeGroup *group = &module->groups.items[earlier - 1];
        map_set(parser->context, &module->group_by_contents, group->attributes, 0);
        group->attributes = set;
    } else {
        vector_push(parser->context, &module->groups, (AttributeGroup){number.value, set});
        map_set(parser->context, &module->group_by_number, number.value, module->groups.count);
    }
    map_set(parser->context, &module->group_by_contents, set, list_intern(module, &reference, 1));
}
