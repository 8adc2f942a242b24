// The slow paths of interning for the lexer.
#include "lexer/names.h"

Symbol intern_lexed(Lexer *lexer, Text text) {
    return intern_slice(lexer->interner, text, lexer->copies_names);
}

const RecentName *learn_name(Lexer *lexer, RecentName *name, Text text) {
    name->symbol = intern_lexed(lexer, text);
    const SymbolEntry *entry = interner_entry(lexer->interner, name->symbol);
    name->kind = entry->classes[CLASS_TOKEN] ? entry->classes[CLASS_TOKEN] : TOKEN_WORD;
    name->code = entry->classes[CLASS_CODE];
    return name;
}

// Finding a global's name misses the cache three times over: at its slot, its entry and its text. Each step is taken
// for many names at once, so that their misses overlap.
void intern_pending_names(Lexer *lexer) {
    Interner *interner = lexer->interner;
    const PendingName *names = lexer->pending_names;
    uint32_t count = lexer->pending_count;
    const SymbolEntry *entries[MOST_PENDING_NAMES];
    lexer->pending_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const HashSlot *slot = &interner->index.slots[names[i].hash & interner->index.mask];
        entries[i] = interner_entry(interner, slot->hash == names[i].hash ? slot->id : 0);
        prefetch(entries[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        prefetch(entries[i]->data);
        prefetch_at(entries[i]->data, entries[i]->size / 2);
        prefetch_at(entries[i]->data, entries[i]->size);
    }
    for (uint32_t i = 0; i < count; i++) {
        Text text = {names[i].text, names[i].size};
        names[i].token->value = intern_hashed_slice(interner, text, names[i].hash, lexer->copies_names);
    }
}

// Only \\ and \XX are escapes; any other backslash stands for itself.
Symbol intern_escaped(Lexer *lexer, const char *from, const char *to) {
    if (!memchr(from, '\\', (size_t)(to - from)))
        return intern_lexed(lexer, (Text){from, (size_t)(to - from)});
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
    return intern_held_copy(lexer->interner, (Text){lexer->decoded.items, (size_t)(decoded - lexer->decoded.items)});
}
