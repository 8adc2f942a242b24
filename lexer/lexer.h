// Turns text into tokens, a batch at a time.
#ifndef IRTX_LEXER_LEXER_H
#define IRTX_LEXER_LEXER_H

#include "support/interner.h"

typedef enum {
#define TOKEN(name, description) TOKEN_##name,
#include "lexer/tokens.def"
    TOKEN_COUNT,
    TOKEN_ERROR = TOKEN_COUNT // see Lexer.error
} TokenKind;

// The classes of a symbol that the lexer reads: a reserved word's token kind, and the code that goes with it.
enum { CLASS_TOKEN, CLASS_CODE };

// The codes of other tokens.
enum {
    CODE_NUMBERED = 1, // a name or a label: `value` is its number, not a Symbol
    CODE_SPELLED = 1,  // an integer that is negative, or has over 8 digits: `value` is the length of its text
    CODE_SYMBOLIC = 2, // an address space: `value` is the Symbol of its string
    CODE_BYTE = 1,     // an integer type: b8, not i8
};

// The type of a TOKEN_OPERAND is an integer's width, or one of these. A `code` above CODE_SPELLED is the length of the
// text of an integer that would have that code, but fits in `value` as a signed number.
enum { OPERAND_POINTER = 0, OPERAND_LABEL = 2 };

typedef struct {
    uint16_t kind;  // a TokenKind
    uint16_t code;  // one of the codes above, or which word of its kind a reserved word is
    uint32_t value; // a Symbol, with its escapes decoded, or a number
    uint32_t place; // the offset in the text
    // A TOKEN_OPERAND or a TOKEN_FIELD is the token of its value, joined with the type or the key before it.
    union {
        struct {
            uint16_t operand_type, operand_kind;
        };
        Symbol field_key;
    };
} Token;

// The lexer holds back a few tokens from each batch, as later ones may join them.
enum { LEXER_LOOKBEHIND = 4 };

// A name of up to 16 bytes that was read lately. Most are met again soon, and this is one look, not the interner's
// three.
typedef struct {
    uint64_t halves[2]; // of its text, with zeros behind it
    Symbol symbol;
    uint16_t kind, code; // of its token, if it stands as a word
} RecentName;

enum { RECENT_NAME_BITS = 9 };

// A name that is yet to be interned, as the value of a token.
typedef struct {
    Token *token;
    const char *text;
    uint32_t size, hash;
} PendingName;

enum { MOST_PENDING_NAMES = 32 };

typedef struct {
    Interner *interner;
    const char *start, *cursor, *end;
    uint32_t depth, max_depth; // of brackets
    const char *error;         // NULL if memory ran out
    const char *block_comment; // the first, or NULL
    bool has_begun;
    bool copies_names; // so that the symbols do not point into the text
    VECTOR(char) decoded;
    Token held[LEXER_LOOKBEHIND];
    uint32_t pending_count;
    PendingName pending_names[MOST_PENDING_NAMES];
    RecentName recent_names[1 << RECENT_NAME_BITS], long_name;
} Lexer;

// `text` has READ_SLACK zero bytes behind it.
void lexer_init(Lexer *lexer, Interner *interner, Text text, uint32_t max_depth);

// Forgets all that was read, and goes on from an offset in the text.
void lexer_restart(Lexer *lexer, uint32_t offset);

// Lexes into a buffer of `size` plus LEXER_LOOKBEHIND tokens. Those from `*first` up to the result are ready.
// Unless the last is a TOKEN_END or a TOKEN_ERROR, a TOKEN_END stands behind them, with the place of the next.
const Token *lexer_fill(Lexer *lexer, Token *buffer, uint32_t size, const Token **first);

#endif
