// Names the cause of a syntax error, where the token that the parser stopped at is only its effect.
#include "parser/actions.h"
#include "support/printable.h"

// ---- Words

static bool is_unknown_word(const Parser *parser, Token token) {
    const uint8_t *classes = symbol_entry(parser->module, token.kind == TOKEN_WORD ? token.value : 0)->classes;
    return token.kind == TOKEN_WORD && !classes[CLASS_WORD] && !classes[CLASS_ATTRIBUTE];
}

// One edit in three characters. A looser match would mistake the words of a later LLVM for typos.
static const char *close_hint(Parser *parser, const Suggestion *suggestion) {
    size_t longer =
        suggestion->typed.size > suggestion->nearest.size ? suggestion->typed.size : suggestion->nearest.size;
    return suggestion->distance && suggestion->distance * 3 <= longer ? suggestion_hint(parser->context, suggestion, "")
                                                                      : "";
}

// Offers the reserved words that are expected, or all if that is NULL, and the other words if one may stand here.
static void offer_keywords(Parser *parser, Suggestion *suggestion, const bool *is_expected) {
    for (Symbol symbol = 1; symbol < parser->first_text_symbol; symbol++) {
        const uint8_t *classes = symbol_entry(parser->module, symbol)->classes;
        unsigned kind = classes[CLASS_TOKEN]                              ? classes[CLASS_TOKEN]
                        : classes[CLASS_WORD] || classes[CLASS_ATTRIBUTE] ? TOKEN_WORD
                                                                          : TOKEN_END;
        if (kind != TOKEN_END && (!is_expected || is_expected[kind]))
            suggestion_offer(suggestion, symbol_text(parser->module, symbol));
    }
}

const char *keyword_hint(Parser *parser, Symbol word, const bool is_expected[TOKEN_COUNT]) {
    Suggestion suggestion = {.typed = symbol_text(parser->module, word)};
    offer_keywords(parser, &suggestion, is_expected);
    bool is_instruction = is_expected[TOKEN_ALLOCA];
    return is_instruction ? suggestion_hint(parser->context, &suggestion, "") : close_hint(parser, &suggestion);
}

const char *known_word_hint(Parser *parser, Place place, Symbol word) {
    const Module *module = parser->module;
    Suggestion suggestion = {.typed = symbol_text(module, word)};
    bool is_node_kind = parser->text[place] == '!';
    bool is_key =
        place + suggestion.typed.size < parser->text_size && parser->text[place + suggestion.typed.size] == ':';
    for (NodeKind kind = NODE_FIRST_NAMED; is_node_kind && kind < NODE_KIND_COUNT; kind++)
        suggestion_offer(&suggestion, text_of(node_kind_table[kind].name));
    for (Symbol key = 1; is_key && key < FIELD_KEY_LIMIT; key++)
        suggestion_offer(&suggestion, symbol_text(module, key));
    if (!is_node_kind && !is_key)
        offer_keywords(parser, &suggestion, NULL);
    for (Term term = 1; !is_node_kind && term < TERM_COUNT; term++)
        suggestion_offer(&suggestion, text_of(term_table[term].name));
    return close_hint(parser, &suggestion);
}

// Attributes may run on over lines, so a word that was meant to start an instruction or a definition is taken for one.
void reject_first_word_of_line(Parser *parser, Place place, Symbol word) {
    Place start = place;
    while (start && (parser->text[start - 1] == ' ' || parser->text[start - 1] == '\t'))
        start--;
    if (!start || parser->text[start - 1] != '\n')
        return;
    bool is_expected[TOKEN_COUNT] = {[TOKEN_DEFINE] = true, [TOKEN_DECLARE] = true, [TOKEN_ATTRIBUTES] = true};
    for (unsigned kind = TOKEN_AGGREGATE; parser->function && kind < TOKEN_COUNT; kind++)
        is_expected[kind] = true;
    const char *hint = keyword_hint(parser, word, is_expected);
    if (*hint)
        module_fail(parser->module, place, "unknown %s '%s'%s", parser->function ? "instruction" : "keyword",
                    symbol_string(parser->module, word), hint);
}

// ---- Types

// What other languages call LLVM's types.
static const char *llvm_type_for(Parser *parser, Symbol word) {
    static const struct {
        char type[8], names[64];
    } foreign_types[] = {
        {"i1", "bool _Bool boolean"},
        {"i8", "char byte int8 int8_t uint8 uint8_t"},
        {"i16", "short int16 int16_t uint16 uint16_t"},
        {"i32", "int uint unsigned integer int32 int32_t uint32 uint32_t"},
        {"i64", "long size_t usize isize int64 int64_t uint64 uint64_t"},
        {"half", "f16 float16"},
        {"bfloat", "bf16"},
        {"float", "f32 float32"},
        {"double", "f64 float64"},
        {"fp128", "f128"},
        {"ptr", "pointer string str"},
    };
    const char *name = symbol_string(parser->module, word);
    for (size_t i = 0; i < COUNT_OF(foreign_types); i++)
        if (text_is_one_of(text_of(name), foreign_types[i].names))
            return foreign_types[i].type;
    bool has_width = *name && strchr("usI", *name) && name[1] && !name[1 + strspn(name + 1, "0123456789")];
    if (has_width)
        return arena_format(parser->context, "i%s", name + 1);
    return symbol_entry(parser->module, word)->bindings[BINDING_TYPE] ? spell_name(parser, '%', (Name){.symbol = word})
                                                                      : NULL;
}

static _Noreturn void reject_type_word(Parser *parser, Token word) {
    static const bool is_type[TOKEN_COUNT] = {[TOKEN_PRIMITIVE] = true, [TOKEN_PTR] = true, [TOKEN_VOID] = true};
    const char *meant = llvm_type_for(parser, word.value);
    parser->has_syntax_error = true;
    reject_at(parser, word, "unknown type '%s'%s", symbol_string(parser->module, word.value),
              meant ? arena_format(parser->context, "; did you mean '%s'?", meant)
                    : keyword_hint(parser, word.value, is_type));
}

// The tokens of the line from a place on, and at least those of the next if `count` is 2.
static Tokens lines_from(Parser *parser, Place place, unsigned count) {
    Place end = place;
    while (count--)
        end = next_line(parser, end);
    return lex_again(parser, place, end);
}

void reject_type_among_flags(Parser *parser, Token word) {
    Tokens rest = lines_from(parser, word.place, 2);
    TokenKind next = rest.count > 1 ? (TokenKind)rest.items[1].kind : TOKEN_WORD;
    if (next == TOKEN_COMMA || next == TOKEN_NEXT_ALIGNMENT || next == TOKEN_STAR || next == TOKEN_INTEGER ||
        next == TOKEN_FLOAT || next == TOKEN_GLOBAL || next == TOKEN_LOCAL_DEF || next == TOKEN_TAIL ||
        (next >= TOKEN_AGGREGATE && next != TOKEN_BINARY) ||
        ((next == TOKEN_LOCAL || next == TOKEN_LBRACKET) && llvm_type_for(parser, word.value)))
        reject_type_word(parser, word);
}

// ---- Syntax errors

static const char *describe_character(uint32_t code) {
    if (code == 0xA0 || code == 0x202F)
        return "a no-break space; write a plain space";
    if ((code >= 0x2000 && code <= 0x200D) || code == 0x3000 || code == 0xFEFF)
        return "a blank or invisible character; write a plain space";
    if ((code >= 0x2018 && code <= 0x201F) || code == '\'')
        return code == '\'' ? "a single quote; write '\"'" : "a curly quote; write '\"'";
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
        return "a dash; write '-'";
    return code == 0x1B ? "the start of a terminal's colour code; save the text without colours" : NULL;
}

// `place` is that of a TOKEN_ERROR.
static void blame_character(Parser *parser, Place place) {
    const char *text = parser->text + place;
    place += *text && strchr("%@$", *text) && (text[1] & 0x80);
    Character character = character_at((Text){parser->text, parser->text_size}, place);
    bool is_stray_byte = character.size == 1 && character.code >= 0x80;
    if (!is_stray_byte && describe_character(character.code))
        module_fail(parser->module, place, "U+%04X is %s", character.code, describe_character(character.code));
    if (character.size > 1)
        module_fail(parser->module, place,
                    "a character outside ASCII can stand only between quotes or in a comment, and this is U+%04X",
                    character.code);
}

// A string that lacks its closing quote takes the next quote for it, and the parser stumbles over what follows.
// Each later line then ends inside a string too.
static void blame_open_string(Parser *parser, Place error) {
    const char *text = parser->text;
    Place open = NO_PLACE, first_open = NO_PLACE;
    for (Place at = parser->restart_place; at < error; at++) {
        if (text[at] == '"')
            open = open == NO_PLACE ? at : NO_PLACE;
        else if (text[at] == '\n' && (open == NO_PLACE || first_open == NO_PLACE))
            first_open = open;
        else if (open == NO_PLACE && text[at] == ';' && text[at + 1])
            at += (Place)strcspn(text + at + 1, "\r\n");
        else if (open == NO_PLACE && text[at] == '/')
            return; // a block comment may hold any quotes
    }
    if (first_open == NO_PLACE)
        return;
    if (first_open < parser->entity_start)
        parser->entity_start = line_start(parser, first_open, parser->restart_place);
    module_fail(parser->module, first_open, "this string has no closing quote on its line");
}

static void blame_value_without_type(Parser *parser, Token before) {
    Value value = before.kind == TOKEN_LOCAL && parser->function ? find_local(parser, name_of(before)) : 0;
    TypeId type = value ? bound_type(parser, name_of(before)) : 0;
    if (!value || (type && type_of(parser->module, type)->is_defined))
        return;
    const char *name = spell_name(parser, '%', name_of(before));
    reject_at(parser, before, "expected a type before this value, as in '%s %s'",
              type_string(parser->module, inst_of(parser->module, value)->type), name);
}

static void blame_void(Parser *parser, Token keyword, Token next, const bool is_expected[TOKEN_COUNT]) {
    if (next.kind == TOKEN_STAR)
        reject_at(parser, keyword, "'void*' is not a type; write 'ptr', or 'i8*' before LLVM 15");
    if (!is_expected[TOKEN_GLOBAL])
        reject_at(parser, keyword, "%s",
                  next.kind == TOKEN_RPAREN ? "'void' is no parameter; write '()'"
                                            : "only a function's result can be 'void'");
}

// Attributes and flags are any words at all, so a wrong word is noticed only at a later token.
static void blame_earlier_word(Parser *parser, Tokens before, Token token, const bool is_expected[TOKEN_COUNT]) {
    for (uint32_t i = 0; i < before.count && before.items[i].kind != TOKEN_NODE_OPEN; i++) {
        Token word = before.items[i];
        if (!is_unknown_word(parser, word))
            continue;
        if (llvm_type_for(parser, word.value))
            reject_type_word(parser, word);
        if (i + 1 < before.count)
            continue;
        const char *hint = keyword_hint(parser, word.value, is_expected);
        if (*hint)
            reject_at(parser, word, "unknown word '%s'%s", symbol_string(parser->module, word.value), hint);
        if (is_expected[TOKEN_PRIMITIVE] && (token.kind == TOKEN_GLOBAL || token.kind == TOKEN_STAR))
            reject_type_word(parser, word);
    }
}

void recognise_mistake(Parser *parser, Token token, const bool is_expected[TOKEN_COUNT]) {
    blame_open_string(parser, token.place);
    Tokens rest = lines_from(parser, token.place, 1);
    if (rest.count && rest.items[1].kind == TOKEN_ERROR)
        blame_character(parser, rest.items[1].place);
    bool is_next_entity = token.kind == TOKEN_END || (rest.count && begins_entity(rest));
    bool is_word = is_unknown_word(parser, token);
    if (token.kind == TOKEN_WORD && is_expected[TOKEN_KEY] && is_expected[TOKEN_ALLOCA] && rest.count == 1 &&
        !*keyword_hint(parser, token.value, is_expected))
        reject_at(parser, token, "expected an instruction; if '%s' is a label, put ':' after it",
                  symbol_string(parser->module, token.value));
    if (is_word && is_expected[TOKEN_FLOAT] && text_is_one_of(symbol_text(parser->module, token.value), "inf nan NaN"))
        reject_at(parser, token, "write this as its bits, %s",
                  parser->text[token.place] == 'i' ? "0x7FF0000000000000" : "0x7FF8000000000000");
    if (is_word && is_expected[TOKEN_PRIMITIVE] && llvm_type_for(parser, token.value))
        reject_type_word(parser, token);
    // The line so far, or the one before if the token starts its line.
    Place end = token.place;
    while (end > parser->restart_place && strchr(" \t\r\n", parser->text[end - 1]))
        end--;
    Tokens before = lex_again(parser, line_start(parser, end, parser->entity_start), end); // none of an earlier entity
    before.count -= before.count && token.kind == TOKEN_OPERAND; // its place is that of its second half
    Token last = before.count ? before.items[before.count - 1] : (Token){0};
    if (last.kind == TOKEN_VOID && (is_expected[TOKEN_LPAREN] || token.kind == TOKEN_STAR))
        blame_void(parser, last, token, is_expected);
    bool is_name = token.kind == TOKEN_GLOBAL || token.kind == TOKEN_LOCAL || token.kind == TOKEN_NODE_ID;
    bool starts_line = end == parser->restart_place || line_start(parser, token.place, end) > end;
    if (is_name && starts_line &&
        (is_expected[TOKEN_DEFINE] || (is_expected[TOKEN_ALLOCA] && token.kind == TOKEN_LOCAL)))
        reject_at(parser, token, "expected '=' after this name");
    if (is_expected[TOKEN_STAR])
        blame_value_without_type(parser, last);
    blame_earlier_word(parser, before, token, is_expected);
    if (is_next_entity && starts_line && token.place > parser->entity_start)
        module_note(parser->module, parser->entity_start, "the definition that starts here is not finished");
}

// ---- Tokens and numbers

_Noreturn void reject_bad_token(Parser *parser, Token token) {
    const char *error = parser->stream.lexer.error, *text = parser->text + token.place;
    parser->has_syntax_error = true;
    blame_open_string(parser, token.place);
    size_t digits = strspn(text, "+-0123456789");
    if (digits && (text[digits] | 32) == 'e')
        reject_at(parser, token, "%s; write %.*s.0%.*s", error, (int)digits, text,
                  (int)strspn(text + digits, "eE+-0123456789"), text + digits);
    if (text[0] == '/' && text[1] == '/')
        reject_at(parser, token, "a comment starts with ';', not '//'");
    blame_character(parser, token.place);
    reject_at(parser, token, "%s", error);
}

_Noreturn void reject_integer_literal(Parser *parser, TypeId type, Token literal) {
    const char *remedy = "";
    int64_t number = literal.value;
    bool fits =
        literal.code != CODE_SPELLED || read_integer(spelled_integer(parser, literal), &number) == INTEGER_FITS_SIGNED;
    if (fits && type_is_float(type))
        remedy = arena_format(parser->context, "; write %lld.0", (long long)number);
    else if (fits && !number)
        remedy = type_is_pointer(parser->module, type) ? "; write 'null'"
                 : type > TYPE_PTR                     ? "; write 'zeroinitializer'"
                                                       : "";
    reject_at(parser, literal, "an integer cannot have the type '%s'%s", type_string(parser->module, type), remedy);
}
