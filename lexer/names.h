// Turns the names and strings that the lexer finds into symbols. Private to lexer/.
#ifndef IRTX_LEXER_NAMES_H
#define IRTX_LEXER_NAMES_H

#include "lexer/lexer.h"
#include "support/prefetch.h"

Symbol intern_lexed(Lexer *lexer, Text text);
Symbol intern_escaped(Lexer *lexer, const char *from, const char *to);

const RecentName *learn_name(Lexer *lexer, RecentName *name, Text text);

// The text is not empty, and holds no NUL.
static ALWAYS_INLINE const RecentName *look_up_name(Lexer *lexer, Text text) {
    static const unsigned char mask[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                           255, 255, 255, 255, 255, 255, 255, 255};
    if (text.size > 16)
        return learn_name(lexer, &lexer->long_name, text);
    uint64_t first = load_word(text.data) & load_word(mask + 16 - text.size);
    uint64_t second = load_word(text.data + 8) & load_word(mask + 24 - text.size);
    RecentName *name = &lexer->recent_names[(first + second) * HASH_MULTIPLIER >> (64 - RECENT_NAME_BITS)];
    if (!((name->halves[0] ^ first) | (name->halves[1] ^ second)))
        return name;
    name->halves[0] = first;
    name->halves[1] = second;
    return learn_name(lexer, name, text);
}

// Gives their values to the tokens that intern_later() has taken. It must come before they are handed out.
void intern_pending_names(Lexer *lexer);

// The token must be of a kind that no joining moves.
static inline void intern_later(Lexer *lexer, Token *token, Text text) {
    const HashIndex *index = &lexer->interner->index;
    uint32_t hash = hash_slice(text);
    prefetch(&index->slots[hash & index->mask]);
    lexer->pending_names[lexer->pending_count++] = (PendingName){token, text.data, (uint32_t)text.size, hash};
    if (lexer->pending_count == MOST_PENDING_NAMES)
        intern_pending_names(lexer);
}

#endif
