// Turns modifiers into attributes and calling conventions, and reads attribute groups.
#include "parser/actions.h"

enum { MAX_CONVENTION = 1023 };

static Value word_value(Parser *parser, Text text) {
    return make_value(VALUE_WORD, intern_copy(&parser->module->interner, text));
}

static Value mark_value(Parser *parser, char mark) {
    Value *known = &parser->marks[mark & 127];
    if (!*known)
        *known = word_value(parser, (Text){&mark, 1});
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
Value literal_value(Parser *parser, Token token) {
    const char *text = parser->text + token.offset;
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
        return token.value ? make_value(VALUE_WORD, token.value) : mark_value(parser, *text);
    }
}

static void push_mark(Parser *parser, char mark) {
    push_item(parser, (Token){.value = mark_value(parser, mark)});
}

Token push_phrase_item(Parser *parser, Token token) {
    Token mark = with_value(token, parser->items.count);
    if (token.kind == TOKEN_FIELD || token.kind == TOKEN_NEXT_FIELD) {
        if (token.code != TOKEN_INTEGER)
            reject_at(parser, token, "metadata cannot stand here");
        push_phrase_item(
            parser, (Token){token.kind == TOKEN_FIELD ? TOKEN_KEY : TOKEN_NEXT_KEY, 0, token.extra, token.offset, 0});
        token = with_code(with_kind(token, TOKEN_INTEGER), 0);
    }
    if (token.kind == TOKEN_NEXT_KEY)
        push_mark(parser, ',');
    push_item(parser, with_value(token, literal_value(parser, token)));
    if (token.kind == TOKEN_KEY || token.kind == TOKEN_NEXT_KEY)
        push_mark(parser, ':');
    return mark;
}

Token push_flag_pair(Parser *parser, Token first, Token second) {
    Token mark = push_phrase_item(parser, first);
    push_phrase_item(parser, second);
    return mark;
}

Token push_range(Parser *parser, Token low, Token comma, Token high) {
    Token mark = push_flag_pair(parser, low, comma);
    push_phrase_item(parser, high);
    return mark;
}

// `alignstack=16` and `align(8)` read as `alignstack(16)` does.
Token push_numbered_word(Parser *parser, Token word, Token number) {
    return push_modifier(parser, with_kind(word, TOKEN_WORD), take_items(parser, push_phrase_item(parser, number)), 0);
}

static _Noreturn void reject_arguments(Parser *parser, const Modifier *modifier, const char *wanted) {
    reject_at(parser, modifier->token, "'%s' takes %s", symbol_string(parser->module, modifier->token.value), wanted);
}

static uint64_t sole_number(Parser *parser, const Modifier *modifier) {
    List items = list_of(parser->module, modifier->argument);
    int64_t number = 0;
    if (modifier->type || items.count != 1 || !value_as_number(parser->module, items.items[0], &number) || !number ||
        (value_tag(items.items[0]) == VALUE_WORD &&
         symbol_text(parser->module, value_index(items.items[0])).data[0] == '-'))
        reject_arguments(parser, modifier, "one number above 0");
    return (uint64_t)number;
}

static AttributeId known_attribute(Parser *parser, const Modifier *modifier, AttributeKind kind) {
    Attribute shape = {.kind = kind, .type = modifier->type, .arguments = modifier->argument};
    parser->module->spells_attribute[kind] = true;
    switch ((AttributeArguments)attribute_table[kind].arguments) {
    case ARGUMENTS_NONE:
        if (shape.type || shape.arguments)
            reject_arguments(parser, modifier, "no argument");
        return kind;
    case ARGUMENTS_NUMBER:
        shape = (Attribute){.kind = kind, .number = sole_number(parser, modifier)};
        if (kind == ATTRIBUTE_align || kind == ATTRIBUTE_alignstack)
            checked_alignment(parser, modifier->token.offset, shape.number);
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
        check_attribute_phrase(parser, attribute_of(parser->module, attribute), modifier->token.offset);
    return attribute;
}

static const char *place_name(unsigned place) {
    return place == ON_FUNCTION ? "a function" : place == ON_PARAMETER ? "a parameter" : "a result";
}

static AttributeId numbered_attribute(Parser *parser, Token token, unsigned place) {
    bool is_alignment = token.kind == TOKEN_ALIGNMENT;
    if (!is_alignment && place == ON_FUNCTION)
        reject_at(parser, token, "'dereferenceable' cannot stand among the attributes of a function");
    AttributeId uncached = 0;
    AttributeId *known = token.code == CODE_SPELLED || token.value >= SMALL_NUMBERS
                             ? &uncached
                             : &(is_alignment ? parser->alignments : parser->dereferenceables)[token.value];
    if (*known)
        return *known;
    uint64_t number = unsigned_of(parser, token, UINT64_MAX, "an alignment");
    if (is_alignment)
        checked_alignment(parser, token.offset, number);
    if (!number)
        reject_at(parser, token, "'dereferenceable' takes one number above 0");
    *known = attribute_with_number(parser->module, is_alignment ? ATTRIBUTE_align : ATTRIBUTE_dereferenceable, number);
    return *known;
}

AttributeId attribute_from(Parser *parser, const Modifier *modifier, unsigned place) {
    Module *module = parser->module;
    Token token = modifier->token;
    switch (token.kind) {
    case TOKEN_WORD:
        break;
    case TOKEN_STRING:
        return attribute_intern(
            module, &(Attribute){.kind = ATTRIBUTE_STRING, .name = token.value, .value = modifier->argument});
    case TOKEN_ALIGNMENT:
    case TOKEN_DEREFERENCEABLE:
        return numbered_attribute(parser, token, place);
    case TOKEN_GROUP:
        if (place != ON_FUNCTION)
            reject_at(parser, token, "an attribute group cannot stand on %s", place_name(place));
        return attribute_with_number(module, ATTRIBUTE_GROUP, token.value);
    default:
        reject_at(parser, token, "this cannot stand among the attributes of %s", place_name(place));
    }
    const SymbolEntry *entry = symbol_entry(module, token.value);
    AttributeKind kind = entry->classes[CLASS_ATTRIBUTE];
    if (kind ? !(attribute_table[kind].places & place) : entry->classes[CLASS_WORD])
        reject_at(parser, token, "'%s' cannot stand among the attributes of %s", symbol_string(module, token.value),
                  place_name(place));
    if (kind)
        return known_attribute(parser, modifier, kind);
    if (text_starts_with(symbol_text(module, token.value), "linker_private"))
        reject_old_syntax(parser, token.offset, "3.7", "write 'private'");
    warn_unknown(parser, token.offset, token.value, "attribute");
    return attribute_intern(module, &(Attribute){.kind = ATTRIBUTE_UNKNOWN,
                                                 .name = token.value,
                                                 .type = modifier->type,
                                                 .arguments = modifier->argument});
}

AttributeSet take_attributes(Parser *parser, Token mark, unsigned place) {
    Token set = mark_items(parser);
    for (uint32_t i = mark.value; i < parser->modifiers.count; i++)
        push_item(parser, with_value(mark, attribute_from(parser, &parser->modifiers.items[i], place)));
    parser->modifiers.count = mark.value;
    return take_items(parser, set);
}

// False if the modifier is no calling convention.
bool read_convention(Parser *parser, const Modifier *modifier, Signature *signature) {
    Module *module = parser->module;
    Token token = modifier->token;
    if (token.kind != TOKEN_CC && (token.kind != TOKEN_WORD || !word_is(word_of(parser, token), IS_CONVENTION)))
        return false;
    if (signature->convention)
        reject_at(parser, token, "there can be only one calling convention");
    if (token.kind == TOKEN_CC) {
        signature->convention = (uint32_t)unsigned_of(parser, token, MAX_CONVENTION, "a calling convention");
        if (signature->convention)
            signature->convention_name =
                symbol_of(module, arena_format(parser->context, "cc%u", signature->convention));
        return true;
    }
    Word word = word_of(parser, token);
    signature->convention = word_table[word].convention;
    signature->convention_name = signature->convention ? token.value : 0;
    if (modifier->type || modifier->argument) {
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
void define_group(Parser *parser, Token number, Token attributes) {
    Module *module = parser->module;
    if (attributes.value == parser->modifiers.count)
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
