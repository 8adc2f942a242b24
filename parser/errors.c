// Words the parser's errors and warnings, and recognises text from an LLVM that is too old.
#include "parser/actions.h"

enum { MOST_LISTED_TOKENS = 4, LONGEST_QUOTE = 40 };

static const char token_descriptions[TOKEN_COUNT][36] = {
#define TOKEN(name, description) NAME_IN_PLACE(description),
#include "lexer/tokens.def"
};

_Noreturn void reject_old_syntax(Parser *parser, Place place, const char *version, const char *remedy) {
    module_fail(parser->module, place, "this syntax is older than LLVM %s, and irtx does not read it: %s", version,
                remedy);
}

// The part of a line that stands before this place, cut to a length that any real line fits in.
static const char *line_before(Parser *parser, Place place) {
    const char *end = parser->text + place;
    const char *start = end;
    while (start > parser->text && start[-1] != '\n' && end - start < 4096)
        start--;
    return arena_string(parser->context, (Text){start, (size_t)(end - start)});
}

static void recognise_old_syntax(Parser *parser, Token token, const bool is_expected[TOKEN_COUNT]) {
    const char *line = line_before(parser, token.place);
    Text here = {parser->text + token.place, parser->text_size - token.place};
    bool is_value = token.kind == TOKEN_LOCAL || token.kind == TOKEN_GLOBAL || token.kind == TOKEN_CONSTANT ||
                    token.kind == TOKEN_CAST || token.kind == TOKEN_GEP;
    bool lacks_type = is_value && is_expected[TOKEN_COMMA] && is_expected[TOKEN_STAR] && strchr(line, '*');
    if (lacks_type && strstr(line, "getelementptr"))
        reject_old_syntax(parser, token.place, "3.7",
                          "name the element type first, as in 'getelementptr T, T* %p, ...'");
    if (lacks_type && strstr(line, "load "))
        reject_old_syntax(parser, token.place, "3.7", "name the loaded type first, as in 'load T, T* %p'");
    if (strstr(line, "= alias ") && token.kind == TOKEN_WORD && word_is(word_of(parser, token), IS_LINKAGE))
        reject_old_syntax(parser, token.place, "3.7", "put the linkage in front of 'alias'");
    if (lacks_type && strstr(line, "alias "))
        reject_old_syntax(parser, token.place, "3.8", "name the value type first, as in 'alias T, T* @g'");
    if (token.kind == TOKEN_METADATA && strchr(line, '!'))
        reject_old_syntax(parser, token.place, "3.7", "leave out the word 'metadata' in and before a node");
    if (token.kind == TOKEN_FUNCTION_DATA && strstr(line, "landingpad"))
        reject_old_syntax(parser, token.place, "3.7", "move 'personality' to the function's header");
    if (text_starts_with(here, "singlethread"))
        reject_old_syntax(parser, token.place, "5", "write 'syncscope(\"singlethread\")'");
    // `comdat $c` reads as `comdat` and then the start of a comdat's definition.
    bool starts_line = token.place > 0 && parser->text[token.place - 1] == '\n';
    const char *before = line_before(parser, token.place - starts_line);
    if (is_expected[TOKEN_EQUALS] && strstr(before, "comdat $"))
        reject_old_syntax(parser, token.place, "3.7", "write 'comdat($name)'");
    if (token.kind == TOKEN_COMDAT_NAME && strstr(line, "comdat "))
        reject_old_syntax(parser, token.place, "3.7", "write 'comdat($name)'");
}

static const char *describe_expected(Parser *parser, const bool is_expected[TOKEN_COUNT]) {
    if (is_expected[TOKEN_DEFINE])
        return "a definition or a declaration";
    if (is_expected[TOKEN_ALLOCA])
        return is_expected[TOKEN_RBRACE] ? "an instruction, a label or '}'" : "an instruction";
    if (is_expected[TOKEN_NODE_ID])
        return "metadata";
    if (is_expected[TOKEN_PRIMITIVE] && is_expected[TOKEN_PTR])
        return "a type";
    if (is_expected[TOKEN_FLOAT])
        return "a value";
    const char *list = NULL;
    unsigned count = 0;
    for (unsigned kind = 0; kind < TOKEN_COUNT; kind++) {
        if (kind >= TOKEN_OPERAND && kind <= TOKEN_DEREFERENCEABLE)
            continue; // the shortcuts add nothing
        // What could merely go on with a type is seldom what was meant.
        if (!is_expected[kind] ||
            (is_expected[TOKEN_SPACE_STAR] && (kind == TOKEN_STAR || kind == TOKEN_SPACE_STAR || kind == TOKEN_LPAREN)))
            continue;
        list = count++ ? arena_format(parser->context, "%s or %s", list, token_descriptions[kind])
                       : token_descriptions[kind];
    }
    return count <= MOST_LISTED_TOKENS ? list : NULL;
}

static const char *describe_found(Parser *parser, Token token) {
    if (token.kind != TOKEN_WORD && token.kind < TOKEN_ADDRSPACE)
        return token_descriptions[token.kind];
    Text word = symbol_text(parser->module, token.value);
    return token.value ? arena_format(parser->context, "'%.*s'",
                                      word.size < LONGEST_QUOTE ? (int)word.size : LONGEST_QUOTE, word.data)
                       : token_descriptions[token.kind];
}

_Noreturn void reject_token(Parser *parser, Token token, const bool is_expected[TOKEN_COUNT]) {
    parser->has_syntax_error = true;
    recognise_old_syntax(parser, token, is_expected);
    recognise_mistake(parser, token, is_expected);
    if (token.kind == TOKEN_OPERAND && is_expected[TOKEN_PTR])
        reject_at(parser, token, "did not expect a value straight after this type");
    const char *expected = describe_expected(parser, is_expected);
    const char *hint = token.kind == TOKEN_WORD ? keyword_hint(parser, token.value, is_expected) : "";
    if (!expected)
        reject_at(parser, token, "did not expect %s here%s", describe_found(parser, token), hint);
    reject_at(parser, token, "expected %s, but found %s%s", expected, describe_found(parser, token), hint);
}

void reject_foreign_text(const Module *module, Text text) {
    const char *problem = NULL;
    if (text_starts_with(text, "BC\xC0\xDE") || text_starts_with(text, "\xDE\xC0\x17\x0B"))
        problem = "this is LLVM bitcode, and irtx reads text; convert it with llvm-dis";
    if (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF") ||
        (text.size >= 4 && !text.data[0] != !text.data[1] && !text.data[0] == !text.data[2] &&
         !text.data[1] == !text.data[3]))
        problem = "this file is in UTF-16; save it as UTF-8";
    if (problem)
        module_fail(module, 0, "%s", problem);
}

void warn_unknown(Parser *parser, Place place, Symbol word, const char *what) {
    Module *module = parser->module;
    // No LLVM that irtx knows reads it, which settles the matter for a check, or for a module that is meant for one.
    if (parser->context->log || parser->overrides.version) {
        parser->has_naming_error = true;
        reject_first_word_of_line(parser, place, word);
        module_fail(module, place, "unknown %s '%s'%s", what, symbol_string(module, word),
                    known_word_hint(parser, place, word));
    }
    if (map_get(&parser->warned_words, word))
        return;
    map_set(parser->context, &parser->warned_words, word, true);
    const char *hint = known_word_hint(parser, place, word);
    module_warn(module, place, "unknown %s '%s'%s", what, symbol_string(module, word),
                *hint || parser->context->warnings_are_errors ? hint : "; it is kept as written");
}

const char *spell_name(Parser *parser, char sigil, Name name) {
    Output output = {.context = parser->context};
    put_char(&output, sigil);
    if (name.is_numbered)
        put_unsigned(&output, name.number);
    else
        put_name(&output, parser->module, name.symbol);
    return output_finish(&output).data;
}
