// Checks the arguments of the attributes that have a small language of their own, such as memory(argmem: read).
// A word that a later LLVM may have added is a warning; a wrong shape is an error.
#include "parser/actions.h"

typedef struct {
    Parser *parser;
    const Attribute *attribute;
    Place place;
    List rest;
} PhraseReader;

static _Noreturn void reject_phrase(PhraseReader *reader, const char *problem) {
    module_fail(reader->parser->module, reader->place, "in '%s': %s", attribute_table[reader->attribute->kind].name,
                problem);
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

static Text expect_word(PhraseReader *reader, const char *known) {
    Text word = peek_word(reader, 0);
    if (!word.size || (word.data[0] | 32) < 'a' || (word.data[0] | 32) > 'z')
        reject_phrase(reader, arena_format(reader->parser->context, "expected one of: %s", known));
    Symbol symbol = value_index(next_item(reader));
    if (!text_is_one_of(word, known))
        warn_unknown(reader->parser, reader->place, symbol, "attribute argument");
    return word;
}

static int64_t expect_number(PhraseReader *reader) {
    int64_t number = 0;
    if (!value_as_number(reader->parser->module, next_item(reader), &number))
        reject_phrase(reader, "expected a number");
    return number;
}

static void check_memory_phrase(PhraseReader *reader) {
    bool has_seen_location = false;
    do {
        if (text_is(peek_word(reader, 1), ":")) {
            expect_word(reader, "argmem inaccessiblemem errnomem target_mem target_mem0 target_mem1");
            next_item(reader);
            has_seen_location = true;
        } else if (has_seen_location) {
            reject_phrase(reader, "the default access must come first");
        }
        expect_word(reader, "none read write readwrite");
    } while (accept_mark(reader, ","));
}

static void check_captures_phrase(PhraseReader *reader) {
    bool has_seen_ret = false, has_seen_none = false;
    unsigned count = 0;
    do {
        if (accept_mark(reader, "ret")) {
            if (has_seen_ret)
                reject_phrase(reader, "'ret' can stand only once");
            expect_mark(reader, ":");
            has_seen_ret = true;
            has_seen_none = false;
            count = 0;
        }
        has_seen_none |=
            text_is(expect_word(reader, "none address address_is_null provenance read_provenance"), "none");
        if (count++ && has_seen_none)
            reject_phrase(reader, "'none' cannot stand with another component");
    } while (accept_mark(reader, ","));
}

static void check_nofpclass_phrase(PhraseReader *reader) {
    enum { ALL_CLASSES = 1023 };
    int64_t mask = 0;
    if (value_as_number(reader->parser->module, reader->rest.items[0], &mask)) {
        next_item(reader);
        if (mask < 1 || mask > ALL_CLASSES)
            reject_phrase(reader, "the mask must be from 1 to 1023");
        return;
    }
    while (reader->rest.count)
        expect_word(reader, "all nan snan qnan inf ninf pinf norm nnorm pnorm sub nsub psub zero nzero pzero");
}

static void check_initializes_phrase(PhraseReader *reader) {
    bool is_first = true;
    int64_t previous_end = 0;
    do {
        expect_mark(reader, "(");
        int64_t start = expect_number(reader);
        expect_mark(reader, ",");
        int64_t end = expect_number(reader);
        expect_mark(reader, ")");
        if (start >= end || (!is_first && start <= previous_end))
            reject_phrase(reader, "the ranges must be in order, apart, and not empty");
        previous_end = end;
        is_first = false;
    } while (accept_mark(reader, ","));
}

static void check_range_phrase(PhraseReader *reader) {
    Module *module = reader->parser->module;
    uint64_t width = type_of(module, reader->attribute->type)->count;
    int64_t bounds[2] = {0, 0};
    for (size_t i = 0; i < 2 && width <= 64; i++) {
        bounds[i] = expect_number(reader);
        if (width < 64 && bounds[i] != sign_extend((uint64_t)bounds[i], width) && (uint64_t)bounds[i] >> width)
            reject_phrase(reader, "a bound is too large for the type");
        accept_mark(reader, ",");
    }
    if (bounds[0] && sign_extend((uint64_t)bounds[0], width) == sign_extend((uint64_t)bounds[1], width))
        reject_phrase(reader, "an empty range is written 0, 0");
    reader->rest.count = 0;
}

static void check_allockind_phrase(PhraseReader *reader) {
    Module *module = reader->parser->module;
    Value kinds = next_item(reader);
    if (value_tag(kinds) != VALUE_STRING)
        reject_phrase(reader, "expected a string");
    for (Text rest = symbol_text(module, value_index(kinds)); rest.size;) {
        Text kind = text_split(&rest, ',');
        if (!text_is_one_of(kind, "alloc realloc free uninitialized zeroed aligned"))
            warn_unknown(reader->parser, reader->place, intern_copy(&module->interner, kind), "kind of allocation");
    }
}

static void check_number_pair(PhraseReader *reader) {
    int64_t first = expect_number(reader);
    if (accept_mark(reader, ",") && expect_number(reader) == first && reader->attribute->kind == ATTRIBUTE_allocsize)
        reject_phrase(reader, "the two indices must differ");
}

void check_attribute_phrase(Parser *parser, const Attribute *attribute, Place place) {
    PhraseReader reader = {parser, attribute, place, list_of(parser->module, attribute->arguments)};
    switch (attribute->kind) {
    case ATTRIBUTE_memory:
        check_memory_phrase(&reader);
        break;
    case ATTRIBUTE_captures:
        check_captures_phrase(&reader);
        break;
    case ATTRIBUTE_nofpclass:
        check_nofpclass_phrase(&reader);
        break;
    case ATTRIBUTE_initializes:
        check_initializes_phrase(&reader);
        break;
    case ATTRIBUTE_range:
        check_range_phrase(&reader);
        break;
    case ATTRIBUTE_allockind:
        check_allockind_phrase(&reader);
        break;
    case ATTRIBUTE_allocsize:
    case ATTRIBUTE_vscale_range:
        check_number_pair(&reader);
        break;
    case ATTRIBUTE_uwtable:
        expect_word(&reader, "sync async");
        break;
    case ATTRIBUTE_dead_on_return:
        expect_number(&reader);
        break;
    default:
        return;
    }
    if (reader.rest.count)
        reject_phrase(&reader, "expected ')'");
}
