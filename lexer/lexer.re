// The tokens of LLVM IR (LangRef, "Identifiers" and "Constants"), for re2c.
#include "lexer/names.h"

void lexer_init(Lexer *lexer, Interner *interner, Text text, uint32_t max_depth) {
    *lexer = (Lexer){.interner = interner, .start = text.data, .cursor = text.data, .max_depth = max_depth};
    lexer->end = text.data + text.size;
}

void lexer_restart(Lexer *lexer, uint32_t offset) {
    lexer->cursor = lexer->start + offset;
    lexer->depth = 0;
    lexer->has_begun = false;
    memset(lexer->held, 0, sizeof lexer->held);
}

// Eight bytes, with the first lowest on any machine.
static ALWAYS_INLINE uint64_t load_in_order(const char *from) {
    const unsigned char *bytes = (const unsigned char *)from;
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24 |
           (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

#define EACH_BYTE(byte) (0x0101010101010101u * (byte))

// Sets the top bit of each byte, of eight below 128, that lies in a range.
static inline uint64_t bytes_between(uint64_t bytes, unsigned char least, unsigned char most) {
    return (bytes + EACH_BYTE(128u - least)) & ~(bytes + EACH_BYTE(127u - most));
}

// Skips the rest of a name, eight bytes at a time: mangled ones are half of the text of C++.
static const char *skip_name(const char *cursor) {
    for (;; cursor += 8) {
        uint64_t word = load_in_order(cursor), bytes = word & EACH_BYTE(127u);
        uint64_t in_name = bytes_between(bytes | EACH_BYTE(32u), 'a', 'z') | bytes_between(bytes, '0', '9') |
                           bytes_between(bytes, '-', '.') | bytes_between(bytes, '_', '_') | bytes_between(bytes, '$', '$');
        uint64_t others = (word | ~in_name) & EACH_BYTE(128u);
        if (others) // The product has the number of the first of them in its top byte.
            return cursor + (((others & (0 - others)) >> 7) * 0x0001020304050607u >> 56);
    }
}

// Reads one to eight digits side by side, with no loop whose end could be mispredicted.
static ALWAYS_INLINE uint32_t read_few_digits(const char *from, const char *to) {
    uint64_t digits = load_in_order(from);
    digits = digits << (8 - (to - from)) * 8 & 0x0F0F0F0F0F0F0F0Fu;
    digits = digits * (10 << 8 | 1) >> 8 & 0x00FF00FF00FF00FFu;
    digits = digits * (100 << 16 | 1) >> 16 & 0x0000FFFF0000FFFFu;
    return (uint32_t)(digits * ((uint64_t)10000 << 32 | 1) >> 32);
}

// Saturates just past 32 bits.
static uint64_t read_digits(const char *from, const char *to) {
    uint64_t number = 0;
    for (; from < to && number <= UINT32_MAX; from++)
        number = number * 10 + (uint64_t)(*from - '0');
    return number;
}

// Makes a TOKEN_OPERAND of the simple type at `type`, and gives the start of the value behind it.
static ALWAYS_INLINE const char *start_operand(Token *token, const char *type, TokenKind value_kind) {
    // The sum of its second and third bytes tells a simple type from the others.
    static const struct {
        uint8_t code, size;
    } types[256] = {
        ['t' + 'r'] = {OPERAND_POINTER, 4}, ['a' + 'b'] = {OPERAND_LABEL, 6}, ['1' + ' '] = {1, 3}, ['8' + ' '] = {8, 3},
        ['1' + '6'] = {16, 4}, ['3' + '2'] = {32, 4}, ['6' + '4'] = {64, 4},
    };
    uint8_t sum = (uint8_t)(type[1] + type[2]);
    token->operand_type = types[sum].code;
    token->operand_kind = (uint16_t)value_kind;
    token->place += types[sum].size;
    return type + types[sum].size;
}

// The integer of a TOKEN_OPERAND that is negative, or has over 8 digits.
static inline void lex_long_operand(Token *token, const char *from, const char *to) {
    const char *digits = from + (*from == '-');
    uint64_t magnitude = to - digits <= 8    ? read_few_digits(digits, to)
                         : to - digits <= 10 ? (uint64_t)read_few_digits(digits, to - 8) * 100000000 + read_few_digits(to - 8, to)
                                             : UINT64_MAX;
    bool fits = magnitude <= INT32_MAX;
    token->code = fits ? (uint16_t)(to - from) : CODE_SPELLED;
    token->value = (uint32_t)(!fits ? (uint64_t)(to - from) : digits == from ? magnitude : 0 - magnitude);
}

// Makes a TOKEN_FIELD of the key that ends at `colon`.
static ALWAYS_INLINE void start_field(Lexer *lexer, Token *token, const char *key, const char *colon, TokenKind value_kind) {
    token->field_key = look_up_name(lexer, (Text){key, (size_t)(colon - key)})->symbol;
    token->code = (uint16_t)value_kind;
    token->place += (uint32_t)(colon - key) + 2;
}

// Skips most of the spaces between a label and its comment.
static inline const char *skip_padding(const char *cursor) {
    while (load_word(cursor) == EACH_BYTE(32u))
        cursor += 8;
    return cursor;
}

static const char *skip_line_comment(const char *cursor, const char *end) {
    for (cursor += strcspn(cursor, "\r\n"); !*cursor && cursor < end;)
        cursor += 1 + strcspn(cursor + 1, "\r\n");
    return cursor;
}

// NULL if the comment never ends. As in LLVM, a star takes the next byte with it, so two stars and a slash are no end.
static const char *skip_block_comment(const char *cursor, const char *end) {
    for (; cursor < end && (cursor = memchr(cursor, '*', (size_t)(end - cursor))); cursor += 2)
        if (cursor[1] == '/')
            return cursor + 2;
    return NULL;
}

// Skips white space and comments inside a token, as in `! 0`, which LLVM reads as two tokens.
static const char *skip_gap(const char *cursor, const char *end) {
    for (const char *next = cursor; next;) {
        cursor = next + strspn(next, " \t\r\n");
        if (*cursor == ';')
            next = skip_line_comment(cursor, end);
        else
            next = cursor[0] == '/' && cursor[1] == '*' ? skip_block_comment(cursor + 2, end) : NULL;
    }
    return cursor;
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

// The nearest token is tested first: a joined one may be the first of the buffer, with none before it.
static inline Token *join_address_space(Token *token) {
    if ((token[-1].kind != TOKEN_INTEGER && token[-1].kind != TOKEN_STRING) || token[-2].kind != TOKEN_LPAREN ||
        token[-3].kind != TOKEN_ADDRSPACE)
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

static ALWAYS_INLINE void lex_word(Lexer *lexer, Token *token, Text word) {
    const RecentName *name = look_up_name(lexer, word);
    token->value = name->symbol;
    token->kind = name->kind;
    token->code = name->code;
}

// `cursor` is just past the opening quote. Gives the place after the closing one, or NULL.
static const char *lex_quoted(Lexer *lexer, Token *token, const char *cursor) {
    // Most hold neither an escape nor a NUL.
    const char *quote = cursor + strcspn(cursor, "\"\\");
    bool is_plain = *quote == '"';
    if (is_plain && (token->kind == TOKEN_LOCAL || token->kind == TOKEN_GLOBAL)) {
        intern_later(lexer, token, (Text){cursor, (size_t)(quote - cursor)});
        return quote + 1;
    }
    if (!is_plain && !(quote = memchr(quote, '"', (size_t)(lexer->end - quote)))) {
        lexer->error = "this string has no closing quote";
        return NULL;
    }
    token->value = is_plain ? intern_lexed(lexer, (Text){cursor, (size_t)(quote - cursor)}) : intern_escaped(lexer, cursor, quote);
    if (token->kind == TOKEN_STRING && quote[1] == ':') {
        token->kind = TOKEN_KEY;
        quote++;
    }
    const SymbolEntry *entry = interner_entry(lexer->interner, token->value);
    bool is_name = token->kind != TOKEN_STRING && token->kind != TOKEN_BYTES && token->kind != TOKEN_NODE_STRING;
    if (!is_plain && is_name && memchr(entry->data, 0, entry->size)) {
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
    token->value = look_up_name(lexer, (Text){first + (skip), (size_t)(cursor - first) - (skip) - (trim)})->symbol
#define TAKE_NAME_LATER intern_later(lexer, token, (Text){first + 1, (size_t)(cursor - first) - 1})
#define TAKE_FEW_DIGITS(from, to) token->value = read_few_digits(from, to)
#define TAKE_NUMBER(from, to) { \
        uint64_t number = (to) - (from) <= 8 ? read_few_digits(from, to) : read_digits(from, to); \
        if (number > UINT32_MAX) REJECT("this number does not fit in 32 bits") \
        token->value = (uint32_t)number; \
    }
#define RECORD(from) { lex_word(lexer, token, (Text){from, (size_t)(cursor - (from))}); EMIT(RECORD) }
#define NUMBERED(name, from) { TAKE_NUMBER(from, cursor) token->code = CODE_NUMBERED; EMIT(name) }

const Token *lexer_fill(Lexer *lexer, Token *buffer, uint32_t size, const Token **first_token) {
    Token *const limit = buffer + size + LEXER_LOOKBEHIND;
    // At first the tokens to look back on are zeros, which are not handed out.
    *first_token = buffer + (lexer->has_begun ? 0 : LEXER_LOOKBEHIND);
    lexer->has_begun = true;
    memcpy(buffer, lexer->held, sizeof lexer->held);
    Token *token = buffer + LEXER_LOOKBEHIND;
    const char *cursor = lexer->cursor;
    const char *const start = lexer->start;
    const char *marker, *colon;
    /*!stags:re2c format = "const char *@@ = cursor;"; */

    while (token < limit) {
        // The usual gaps between tokens. A quarter of all tokens are commas that start no shortcut.
        if (*cursor == ' ') {
            cursor++;
        } else if (*cursor == '\n') {
            cursor += cursor[1] == ' ' && cursor[2] == ' ' ? 3 : 1;
        } else if (*cursor == ',' && cursor[1] == ' ' && cursor[2] != 'a' && cursor[2] != '!' && token + 1 < limit) {
            *token++ = (Token){.kind = TOKEN_COMMA, .place = (uint32_t)(cursor - start)};
            cursor += 2;
        }
        const char *first = cursor;
        prefetch_ahead(cursor);
        prefetch_ahead(token);
        *token = (Token){.place = (uint32_t)(first - start)};
        /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = cursor;
        re2c:define:YYMARKER = marker;
        re2c:flags:tags = 1;
        re2c:yyfill:enable = 0;

        space = [ \t\r\n];
        gap_start = space | ";" | "/";
        digits = [0-9]+;
        hex = [0-9a-fA-F];
        name_start = [-a-zA-Z$._];
        name = name_start [-a-zA-Z$._0-9]*;
        node_name = [-a-zA-Z$._\\] [-a-zA-Z$._0-9\\]*;
        decimal_float = [-+]? digits "." [0-9]* ([eE] [-+]? digits)?;
        bits_float = "0x" [KLMHR]? hex+ | "f0x" hex+;
        c_float = [-+]? "0x" hex+ "." hex* [pP] [-+]? digits;
        named_float = [-+] ("inf" | "qnan" | "s"? "nan(0x" hex+ ")");

        few_digits = [0-9]{1,8};
        simple_type = "ptr" | "label" | "i1" | "i8" | "i16" | "i32" | "i64";
        // What shows that `i32 %x` is an operand, and neither a callee nor the start of a definition.
        operand_end = [,)\]] | " " [t}] | "\n" [ \n]* [a-z0-9%}#];

        // The shortcuts. Without them the same text gives the same module, more slowly.
        simple_type " %" few_digits / operand_end {
            TAKE_FEW_DIGITS(start_operand(token, first, TOKEN_LOCAL) + 1, cursor);
            token->code = CODE_NUMBERED;
            EMIT(OPERAND)
        }
        simple_type " %" name / operand_end {
            first = start_operand(token, first, TOKEN_LOCAL);
            TAKE_NAME(1, 0);
            EMIT(OPERAND)
        }
        simple_type " " few_digits / operand_end {
            TAKE_FEW_DIGITS(start_operand(token, first, TOKEN_INTEGER), cursor);
            EMIT(OPERAND)
        }
        simple_type " " ("-" digits | [0-9]{9,}) / operand_end {
            lex_long_operand(token, start_operand(token, first, TOKEN_INTEGER), cursor);
            EMIT(OPERAND)
        }
        [a-zA-Z]+ @colon ": " few_digits / [,)] {
            start_field(lexer, token, first, colon, TOKEN_INTEGER);
            TAKE_FEW_DIGITS(colon + 2, cursor);
            JOIN(FIELD, join_comma(token, TOKEN_NEXT_FIELD))
        }
        [a-zA-Z]+ @colon ": !" few_digits / [,)] {
            start_field(lexer, token, first, colon, TOKEN_NODE_ID);
            TAKE_FEW_DIGITS(colon + 3, cursor);
            JOIN(FIELD, join_comma(token, TOKEN_NEXT_FIELD))
        }
        ", !dbg !" few_digits / [,\n] { TAKE_FEW_DIGITS(first + 8, cursor); token->place += 7; EMIT(DEBUG_LOCATION) }
        ", align " few_digits / [,\n] { TAKE_FEW_DIGITS(first + 8, cursor); token->place += 8; EMIT(NEXT_ALIGNMENT) }
        "align " few_digits / " " { TAKE_FEW_DIGITS(first + 6, cursor); JOIN(ALIGNMENT, join_comma(token, TOKEN_NEXT_ALIGNMENT)) }
        "dereferenceable(" few_digits ")" { TAKE_FEW_DIGITS(first + 16, cursor - 1); EMIT(DEREFERENCEABLE) }
        "[" few_digits " x " { TAKE_FEW_DIGITS(first + 1, cursor - 3); OPEN(ARRAY_OPEN) }
        "%" few_digits " =" { TAKE_FEW_DIGITS(first + 1, cursor - 2); token->code = CODE_NUMBERED; EMIT(LOCAL_DEF) }
        "%" name " ="       { TAKE_NAME(1, 2); EMIT(LOCAL_DEF) }
        "!" few_digits " =" { TAKE_FEW_DIGITS(first + 1, cursor - 2); EMIT(NODE_DEF) }
        "ptr"               { EMIT(PTR) }

        space+ { continue; }
        ";"    { cursor = skip_line_comment(cursor, lexer->end); continue; }
        "/*"   {
            if (!lexer->block_comment) lexer->block_comment = cursor - 2;
            if (!(cursor = skip_block_comment(cursor, lexer->end))) REJECT("this comment has no end; as in LLVM, '**/' is none")
            continue;
        }
        "\x00" {
            if (cursor <= lexer->end) continue;
            intern_pending_names(lexer);
            return token + 1;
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
        "@" name_start { cursor = skip_name(cursor); TAKE_NAME_LATER; EMIT(GLOBAL) }
        "@" digits { NUMBERED(GLOBAL, first + 1) }
        "@\""      { QUOTED(GLOBAL) }
        "$" {
            cursor = skip_name(cursor);
            if (*cursor == ':') { cursor++; goto named_key; }
            if (cursor == first + 1 || (first[1] >= '0' && first[1] <= '9')) goto bad_character;
            TAKE_NAME_LATER;
            EMIT(COMDAT_NAME)
        }
        "$\""      { QUOTED(COMDAT_NAME) }
        "#" digits { NUMBERED(GROUP, first + 1) }
        "^" digits { NUMBERED(SUMMARY_ID, first + 1) }
        "#dbg_" [a-z_]+ { RECORD(first + 1) }
        "#" / gap_start {
            first = skip_gap(cursor, lexer->end);
            if (strncmp(first, "dbg_", 4) != 0) REJECT("a number or a kind of debug record must follow '#'")
            cursor = first + strspn(first, "abcdefghijklmnopqrstuvwxyz_");
            RECORD(first)
        }

        "!" digits        { NUMBERED(NODE_ID, first + 1) }
        "!{"              { OPEN(TUPLE_OPEN) }
        "!\""             { QUOTED(NODE_STRING) }
        "!" / gap_start {
            first = skip_gap(cursor, lexer->end);
            cursor = first + 1;
            if (*first == '{') OPEN(TUPLE_OPEN)
            if (*first == '"') QUOTED(NODE_STRING)
            cursor = first + strspn(first, "0123456789");
            if (cursor == first) REJECT("a number, a string or '{' must follow a lone '!'")
            NUMBERED(NODE_ID, first)
        }
        "!" node_name "(" { TAKE_NAME(1, 1); OPEN(NODE_OPEN) }
        "!" node_name {
            const char *next = cursor[0] == ' ' && cursor[1] == '!' ? cursor : skip_gap(cursor, lexer->end);
            if (*next == '(') {
                TAKE_NAME(1, 0);
                cursor = next + 1;
                OPEN(NODE_OPEN)
            }
            token->value = intern_escaped(lexer, first + 1, cursor);
            JOIN(NODE_NAME, join_comma(token, TOKEN_NEXT_NODE_NAME))
        }

        "\""  { QUOTED(STRING) }
        "c\"" { QUOTED(BYTES) }
        "c" / gap_start {
            const char *next = skip_gap(cursor, lexer->end);
            if (*next != '"') goto word;
            cursor = next + 1;
            QUOTED(BYTES)
        }

        few_digits { TAKE_FEW_DIGITS(first, cursor); JOIN(INTEGER, join_alignment(token)) }
        "-"? digits | [us] "0x" hex+ {
            token->code = CODE_SPELLED;
            token->value = (uint32_t)(cursor - first);
            JOIN(INTEGER, join_alignment(token))
        }
        decimal_float | bits_float | c_float | named_float { TAKE_NAME(0, 0); EMIT(FLOAT) }

        [-+]? digits [eE] [-+]? digits { REJECT("a floating-point number needs a '.'") }

        digits ":"           { TAKE_NUMBER(first, cursor - 1) token->code = CODE_NUMBERED; cursor = skip_padding(cursor); EMIT(KEY) }
        [-a-zA-Z._0-9] [-a-zA-Z$._0-9]* ":" { goto named_key; }

        "i" digits { TAKE_NUMBER(first + 1, cursor) EMIT(INTEGER_TYPE) }
        // As in LLVM, an integer type ends at its last digit.
        "i" digits [a-zA-Z_] [a-zA-Z0-9_]* {
            cursor = first + 1 + strspn(first + 1, "0123456789");
            TAKE_NUMBER(first + 1, cursor)
            EMIT(INTEGER_TYPE)
        }
        "b" digits { TAKE_NUMBER(first + 1, cursor) token->code = CODE_BYTE; EMIT(INTEGER_TYPE) }
        "cc" digits { cursor = first + 2; EMIT(CC) }
        [a-zA-Z_] [a-zA-Z0-9_]* { goto word; }

        [%@$]? [\x80-\xFF] { REJECT("a character outside ASCII can stand only between quotes or in a comment") }
        * { goto bad_character; }
        */
    bad_character:
        REJECT("this character cannot start a token")
    named_key:
        TAKE_NAME(0, 1);
        cursor = skip_padding(cursor);
        JOIN(KEY, join_comma(token, TOKEN_NEXT_KEY))
    word:
        lex_word(lexer, token++, (Text){first, (size_t)(cursor - first)});
        continue;
    quoted:
        if (!(cursor = lex_quoted(lexer, token, cursor)))
            goto failed;
        token++;
    }
    intern_pending_names(lexer);
    lexer->cursor = cursor;
    memcpy(lexer->held, limit - LEXER_LOOKBEHIND, sizeof lexer->held);
    limit[-LEXER_LOOKBEHIND].kind = TOKEN_END;
    return limit - LEXER_LOOKBEHIND;

too_deep:
    lexer->error = arena_format(lexer->interner->context, "brackets nest more than %u levels deep", lexer->max_depth);
failed:
    intern_pending_names(lexer);
    token->kind = TOKEN_ERROR;
    return token + 1;
}
