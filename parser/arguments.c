// Reads the small languages between an attribute's parentheses, such as memory(argmem: read). The grammar has kept
// them as a phrase. This takes the punctuation out, and turns the words into terms.
#include "parser/actions.h"

typedef struct {
    Parser *parser;
    AttributeKind kind;
    Place place;
    List rest;
} PhraseReader;

static _Noreturn void reject_phrase(PhraseReader *reader, const char *problem) {
    module_fail(reader->parser->module, reader->place, "in '%s': %s", attribute_table[reader->kind].name, problem);
}

static Text peek_word(const PhraseReader *reader, uint32_t ahead) {
    bool is_word = ahead < reader->rest.count && value_tag(reader->rest.items[ahead]) == VALUE_WORD;
    return symbol_text(reader->parser->module, is_word ? value_index(reader->rest.items[ahead]) : 0);
}

static Value next_item(PhraseReader *reader) {
    if (!reader->rest.count)
        reject_phrase(reader, "the arguments end too soon");
    reader->rest.count--;
    return *reader->rest.items++;
}

static bool accept_mark(PhraseReader *reader, const char *mark) {
    return text_is(peek_word(reader, 0), mark) && next_item(reader);
}

static void expect_mark(PhraseReader *reader, const char *mark) {
    if (!accept_mark(reader, mark))
        reject_phrase(reader, arena_format(reader->parser->context, "expected '%s'", mark));
}

static Value read_phrase_argument(PhraseReader *reader) {
    Text word = peek_word(reader, 0);
    if (word.size && ((word.data[0] | 32) < 'a' || (word.data[0] | 32) > 'z'))
        reject_phrase(reader, "expected a word or a number");
    Value argument = decode_word(reader->parser, next_item(reader));
    push_item(reader->parser, argument);
    return argument;
}

static void read_memory_entry(PhraseReader *reader) {
    if (text_is(peek_word(reader, 1), ":")) {
        read_phrase_argument(reader);
        next_item(reader);
    } else {
        push_item(reader->parser, 0);
    }
    read_phrase_argument(reader);
}

static void read_capture_component(PhraseReader *reader) {
    if (read_phrase_argument(reader) != term_value(TERM_ret))
        return;
    expect_mark(reader, ":");
    read_phrase_argument(reader);
}

static void read_byte_range(PhraseReader *reader) {
    expect_mark(reader, "(");
    read_phrase_argument(reader);
    expect_mark(reader, ",");
    read_phrase_argument(reader);
    expect_mark(reader, ")");
}

static ListId read_argument_list(PhraseReader *reader, AttributeArguments form) {
    ItemMark start = mark_items(reader->parser);
    do {
        if (form == ARGUMENTS_MEMORY)
            read_memory_entry(reader);
        else if (form == ARGUMENTS_CAPTURES)
            read_capture_component(reader);
        else if (form == ARGUMENTS_BYTE_RANGES)
            read_byte_range(reader);
        else
            read_phrase_argument(reader);
    } while (form == ARGUMENTS_FLOAT_CLASSES ? reader->rest.count > 0 : accept_mark(reader, ","));
    if (reader->rest.count)
        reject_phrase(reader, "expected ')'");
    return take_items(reader->parser, start);
}

static void warn_about_unknown_arguments(Parser *parser, const Attribute *attribute, Place place) {
    Module *module = parser->module;
    List arguments = list_of(module, attribute_form(attribute) == ARGUMENTS_PHRASE ? 0 : attribute->arguments);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (value_tag(arguments.items[i]) == VALUE_WORD)
            warn_unknown(parser, place, value_index(arguments.items[i]), "attribute argument");
    if (attribute_form(attribute) != ARGUMENTS_ALLOCATION)
        return;
    for (Text rest = symbol_text(module, value_index(arguments.items[0])); rest.size;) {
        Text kind = text_split(&rest, ',');
        if (!allocation_kind_named(kind))
            warn_unknown(parser, place, intern_copy(&module->interner, kind), "kind of allocation");
    }
}

uint64_t sole_number(const Parser *parser, const Modifier *modifier) {
    const Module *module = parser->module;
    List items = list_of(module, modifier->arguments);
    int64_t number = 0;
    if (modifier->type || items.count != 1 || !value_as_number(module, items.items[0], &number))
        return 0;
    bool is_negative = value_tag(items.items[0]) == VALUE_WIDE_NUMBER &&
                       symbol_text(module, value_index(items.items[0])).data[0] == '-';
    return is_negative ? 0 : (uint64_t)number;
}

AttributeId attribute_with_arguments(Parser *parser, const Modifier *modifier, AttributeKind kind) {
    Module *module = parser->module;
    uint64_t key = key_pair(modifier->arguments ? modifier->arguments : ~modifier->type, kind);
    AttributeId known = map_get(&parser->read_attributes, key);
    if (known && attribute_of(module, known)->type == modifier->type)
        return known;
    Attribute shape = {.kind = kind, .type = modifier->type, .arguments = modifier->arguments};
    AttributeArguments form = attribute_form(&shape);
    PhraseReader reader = {parser, kind, modifier->token.place, list_of(module, modifier->arguments)};
    if ((form == ARGUMENTS_NUMBER || form == ARGUMENTS_ALIGNMENT) && sole_number(parser, modifier))
        shape = (Attribute){.kind = kind, .number = sole_number(parser, modifier)};
    else if (form >= ARGUMENTS_RANGE && form != ARGUMENTS_PHRASE && shape.arguments)
        shape.arguments = read_argument_list(&reader, form);
    check_attribute_arguments(module, &shape, reader.place);
    warn_about_unknown_arguments(parser, &shape, reader.place);
    known = attribute_intern(module, &shape);
    map_set(parser->context, &parser->read_attributes, key, known);
    return known;
}
