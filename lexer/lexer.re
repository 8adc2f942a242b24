// The tokens of LLVM IR (LangRef, "Identifiers" and "Constants"), for re2c.
#include "lexer/lexer.h"

void lexer_init(Lexer *lexer, Interner *interner, Text text, uint32_t max_depth) {
    *lexer = (Lexer){.interner = interner, .start = text.data, .cursor = text.data, .max_depth = max_depth};
    lexer->end = text.data + text.size;
}

static int hex_digit_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    return (digit | 32) >= 'a' && (digit | 32) <= 'f' ? (digit | 32) - 'a' + 10 : -1;
}

// Only \\ and \XX are escapes; any other backslash stands for itself.
static Symbol intern_escaped(Lexer *lexer, const char *from, const char *to) {
    if (!memchr(from, '\\', (size_t)(to - from)))
        return intern_slice(lexer->interner, (Text){from, (size_t)(to - from)});
    vector_reserve(lexer->interner->context, &lexer->decoded, (size_t)(to - from));
    char *decoded = lexer->decoded.items;
    while (from < to) {
        char byte = *from++;
        if (byte == '\\' && from < to && *from == '\\') {
            from++;
        } else if (byte == '\\' && to - from >= 2 && hex_digit_value(from[0]) >= 0 && hex_digit_value(from[1]) >= 0) {
            byte = (char)(hex_digit_value(from[0]) * 16 + hex_digit_value(from[1]));
            from += 2;
        }
        *decoded++ = byte;
    }
    return intern_copy(lexer->interner, (Text){lexer->decoded.items, (size_t)(decoded - lexer->decoded.items)});
}

// Saturates just past 32 bits.
static inline uint64_t read_digits(const char *from, const char *to) {
    uint64_t number = 0;
    for (; from < to && number <= UINT32_MAX; from++)
        number = number * 10 + (uint64_t)(*from - '0');
    return number;
}

static const char *skip_line_comment(const char *cursor, const char *end) {
    for (cursor += strcspn(cursor, "\r\n"); !*cursor && cursor < end;)
        cursor += 1 + strcspn(cursor + 1, "\r\n");
    return cursor;
}

// NULL if the comment never ends.
static const char *skip_block_comment(const char *cursor, const char *end) {
    while ((cursor = memchr(cursor, '*', (size_t)(end - cursor))) && *++cursor != '/')
        continue;
    return cursor ? cursor + 1 : NULL;
}

// Each of these is given the token just read, and returns the last token after any joining.

static inline Token *join_equals(Token *token) {
    switch (token[-1].kind) {
    case TOKEN_LOCAL:
        token[-1].kind = TOKEN_LOCAL_DEF;
        return token - 1;
    case TOKEN_GLOBAL:
        token[-1].kind = TOKEN_GLOBAL_DEF;
        return token - 1;
    case TOKEN_NODE_ID:
        token[-1].kind = TOKEN_NODE_DEF;
        return token - 1;
    case TOKEN_NODE_NAME:
        token[-1].kind = TOKEN_NODE_NAME_DEF;
        return token - 1;
    default:
        return token;
    }
}

static inline Token *join_comma(Token *token, TokenKind joined) {
    if (token[-1].kind != TOKEN_COMMA)
        return token;
    token[-1] = *token;
    token[-1].kind = (uint16_t)joined;
    return token - 1;
}

static inline Token *join_alignment(Token *token) {
    if (token[-1].kind != TOKEN_ALIGN)
        return token;
    token[-1] = *token;
    token[-1].kind = TOKEN_ALIGNMENT;
    return join_comma(token - 1, TOKEN_NEXT_ALIGNMENT);
}

static inline Token *join_address_space(Token *token) {
    if (token[-3].kind != TOKEN_ADDRSPACE || token[-2].kind != TOKEN_LPAREN ||
        (token[-1].kind != TOKEN_INTEGER && token[-1].kind != TOKEN_STRING))
        return token;
    token[-3] = token[-1];
    token[-3].kind = TOKEN_SPACE;
    if (token[-1].kind == TOKEN_STRING)
        token[-3].code = CODE_SYMBOLIC;
    return join_comma(token - 3, TOKEN_NEXT_SPACE);
}

static inline Token *join_star(Token *token) {
    if (token[-1].kind != TOKEN_SPACE)
        return token;
    token[-1].kind = TOKEN_SPACE_STAR;
    return token - 1;
}

static inline void lex_word(Lexer *lexer, Token *token, Text word) {
    token->value = intern_slice(lexer->interner, word);
    const SymbolEntry *entry = interner_entry(lexer->interner, token->value);
    token->kind = (uint16_t)(entry->classes[CLASS_TOKEN] + !entry->classes[CLASS_TOKEN]);
    token->code = entry->classes[CLASS_CODE];
}

// `cursor` is just past the opening quote. Gives the place after the closing one, or NULL.
static const char *lex_quoted(Lexer *lexer, Token *token, const char *cursor) {
    const char *quote = memchr(cursor, '"', (size_t)(lexer->end - cursor));
    if (!quote) {
        lexer->error = "this string has no closing quote";
        return NULL;
    }
    token->value = intern_escaped(lexer, cursor, quote);
    if (token->kind == TOKEN_STRING && quote[1] == ':') {
        token->kind = TOKEN_KEY;
        quote++;
    }
    const SymbolEntry *entry = interner_entry(lexer->interner, token->value);
    bool is_name = token->kind != TOKEN_STRING && token->kind != TOKEN_BYTES && token->kind != TOKEN_NODE_STRING;
    if (is_name && memchr(entry->data, 0, entry->size)) {
        lexer->error = "a name cannot hold a NUL byte";
        return NULL;
    }
    return quote + 1;
}

// The ways in which a rule ends.
#define EMIT(name) { token->kind = TOKEN_##name; token++; continue; }
#define JOIN(name, joined) { token->kind = TOKEN_##name; token = (joined) + 1; continue; }
#define OPEN(name) { if (++lexer->depth > lexer->max_depth) goto too_deep; EMIT(name) }
#define CLOSE(name) { lexer->depth -= lexer->depth > 0; EMIT(name) }
#define QUOTED(name) { token->kind = TOKEN_##name; goto quoted; }
#define REJECT(message) { lexer->error = message; goto failed; }
#define TAKE_NAME(skip, trim) \
    token->value = intern_slice(lexer->interner, (Text){first + (skip), (size_t)(cursor - first) - (skip) - (trim)})
#define TAKE_NUMBER(from, to) { \
        uint64_t number = read_digits(from, to); \
        if (number > UINT32_MAX) REJECT("this number does not fit in 32 bits") \
        token->value = (uint32_t)number; \
    }
#define NUMBERED(name, from) { TAKE_NUMBER(from, cursor) token->code = CODE_NUMBERED; EMIT(name) }

uint32_t lexer_next_batch(Lexer *lexer, const Token **first_token) {
    Token *const limit = lexer->tokens + LEXER_BATCH + LEXER_LOOKBEHIND;
    // At first the tokens to look back on are zeros, which are not handed out.
    *first_token = lexer->tokens + (lexer->has_begun ? 0 : LEXER_LOOKBEHIND);
    lexer->has_begun = true;
    memcpy(lexer->tokens, limit - LEXER_LOOKBEHIND, LEXER_LOOKBEHIND * sizeof(Token));
    Token *token = lexer->tokens + LEXER_LOOKBEHIND;
    const char *cursor = lexer->cursor;
    const char *marker;

    while (token < limit) {
        cursor += *cursor == ' ';
        const char *first = cursor;
        *token = (Token){.offset = (uint32_t)(first - lexer->start)};
        /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = cursor;
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        space = [ \t\r\n];
        digits = [0-9]+;
        hex = [0-9a-fA-F];
        name = [-a-zA-Z$._] [-a-zA-Z$._0-9]*;
        node_name = [-a-zA-Z$._\\] [-a-zA-Z$._0-9\\]*;
        decimal_float = [-+]? digits "." [0-9]* ([eE] [-+]? digits)?;
        bits_float = "0x" [KLMHR]? hex+ | "f0x" hex+;
        c_float = [-+]? "0x" hex+ "." hex* [pP] [-+]? digits;
        named_float = [-+] ("inf" | "qnan" | "s"? "nan(0x" hex+ ")");

        space+ { continue; }
        ";"    { cursor = skip_line_comment(cursor, lexer->end); continue; }
        "/*"   {
            if (!(cursor = skip_block_comment(cursor, lexer->end))) REJECT("this comment has no end")
            continue;
        }
        "\x00" {
            if (cursor <= lexer->end) continue;
            return (uint32_t)(token + 1 - *first_token);
        }

        ","   { EMIT(COMMA) }
        "="   { JOIN(EQUALS, join_equals(token)) }
        "("   { OPEN(LPAREN) }
        ")"   { lexer->depth -= lexer->depth > 0; JOIN(RPAREN, join_address_space(token)) }
        "["   { OPEN(LBRACKET) }
        "]"   { CLOSE(RBRACKET) }
        "{"   { OPEN(LBRACE) }
        "}"   { CLOSE(RBRACE) }
        "<"   { OPEN(LESS) }
        ">"   { CLOSE(GREATER) }
        "*"   { JOIN(STAR, join_star(token)) }
        "|"   { EMIT(BAR) }
        ":"   { EMIT(COLON) }
        "..." { EMIT(DOTS) }

        "%" name   { TAKE_NAME(1, 0); EMIT(LOCAL) }
        "%" digits { NUMBERED(LOCAL, first + 1) }
        "%\""      { QUOTED(LOCAL) }
        "@" name   { TAKE_NAME(1, 0); EMIT(GLOBAL) }
        "@" digits { NUMBERED(GLOBAL, first + 1) }
        "@\""      { QUOTED(GLOBAL) }
        "$" name   { TAKE_NAME(1, 0); EMIT(COMDAT_NAME) }
        "$\""      { QUOTED(COMDAT_NAME) }
        "#" digits { NUMBERED(GROUP, first + 1) }
        "^" digits { NUMBERED(SUMMARY_ID, first + 1) }
        "#dbg_" [a-z_]+ { lex_word(lexer, token, (Text){first + 1, (size_t)(cursor - first) - 1}); EMIT(RECORD) }

        "!" digits        { NUMBERED(NODE_ID, first + 1) }
        "!" space+ digits { NUMBERED(NODE_ID, first + 1 + strspn(first + 1, " \t\r\n")) }
        "!" space* "{"    { OPEN(TUPLE_OPEN) }
        "!" space* "\""   { QUOTED(NODE_STRING) }
        "!" node_name "(" { TAKE_NAME(1, 1); OPEN(NODE_OPEN) }
        "!" node_name space+ "(" { TAKE_NAME(1, (size_t)(cursor - first) - strcspn(first, " \t\r\n")); OPEN(NODE_OPEN) }
        "!" node_name {
            token->value = intern_escaped(lexer, first + 1, cursor);
            JOIN(NODE_NAME, join_comma(token, TOKEN_NEXT_NODE_NAME))
        }

        "\""            { QUOTED(STRING) }
        "c" space* "\"" { QUOTED(BYTES) }

        [0-9]{1,9} {
            token->value = (uint32_t)read_digits(first, cursor);
            JOIN(INTEGER, join_alignment(token))
        }
        "-"? digits | [us] "0x" hex+ {
            token->code = CODE_SPELLED;
            token->value = (uint32_t)(cursor - first);
            JOIN(INTEGER, join_alignment(token))
        }
        decimal_float | bits_float | c_float | named_float { TAKE_NAME(0, 0); EMIT(FLOAT) }

        digits ":"           { TAKE_NUMBER(first, cursor - 1) token->code = CODE_NUMBERED; EMIT(KEY) }
        [-a-zA-Z$._0-9]+ ":" { TAKE_NAME(0, 1); JOIN(KEY, join_comma(token, TOKEN_NEXT_KEY)) }

        "i" digits { TAKE_NUMBER(first + 1, cursor) EMIT(INTEGER_TYPE) }
        // As in LLVM, an integer type ends at its last digit.
        "i" digits [a-zA-Z_] [a-zA-Z0-9_]* {
            cursor = first + 1 + strspn(first + 1, "0123456789");
            TAKE_NUMBER(first + 1, cursor)
            EMIT(INTEGER_TYPE)
        }
        "b" digits { TAKE_NUMBER(first + 1, cursor) token->code = CODE_BYTE; EMIT(INTEGER_TYPE) }
        "cc" digits { cursor = first + 2; EMIT(CC) }
        [a-zA-Z_] [a-zA-Z0-9_]* { lex_word(lexer, token++, (Text){first, (size_t)(cursor - first)}); continue; }

        [%@$]? [\x80-\xFF] { REJECT("a character outside ASCII can stand only between quotes or in a comment") }
        * { REJECT("this character cannot start a token") }
        */
    quoted:
        if (!(cursor = lex_quoted(lexer, token, cursor)))
            goto failed;
        token++;
    }
    lexer->cursor = cursor;
    return (uint32_t)(limit - LEXER_LOOKBEHIND - *first_token);

too_deep:
    lexer->error = arena_format(lexer->interner->context, "brackets nest more than %u levels deep", lexer->max_depth);
failed:
    token->kind = TOKEN_ERROR;
    return (uint32_t)(token + 1 - *first_token);
}
