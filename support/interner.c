// The interner's slow paths: new entries, and text from outside the source.
#include "support/interner.h"

void interner_init(Interner *interner, Context *context) {
    context = context_add_child(context);
    *interner = (Interner){.context = context};
    vector_reserve(context, &interner->scratch, 64); // so that it needs no page of its own
    hash_index_init(context, &interner->index, 2048);
    Symbol none = pool_add(context, &interner->entries);
    interner_entry(interner, none)->data = arena_allocate(context, 1);
}

void interner_reserve(Interner *interner, size_t text_size) {
    size_t chunks = (interner->entries.count + text_size) / POOL_CHUNK + 1;
    interner->entries.chunks = vector_grow(interner->context, interner->entries.chunks,
                                           &interner->entries.chunk_capacity, chunks, sizeof(SymbolEntry *));
}

Symbol interner_add(Interner *interner, Text text, uint32_t hash, bool is_copied) {
    const char *data = is_copied ? arena_string(interner->context, text) : text.data;
    Symbol symbol = pool_add(interner->context, &interner->entries);
    SymbolEntry *entry = interner_entry(interner, symbol);
    entry->data = data;
    entry->size = (uint32_t)text.size;
    hash_index_add(interner->context, &interner->index, hash, symbol);
    return symbol;
}

// A passing copy of `text` that can be read a word at a time.
static Text padded_copy(Interner *interner, Text text) {
    vector_reserve(interner->context, &interner->scratch, text.size + 8);
    if (text.size)
        memcpy(interner->scratch.items, text.data, text.size);
    memset(interner->scratch.items + text.size, 0, 8);
    return (Text){interner->scratch.items, text.size};
}

static void claim_interner(const Interner *interner) {
    if (interner->claim)
        interner->claim(interner->claim_data);
}

// It reads no byte past the text, and writes nothing.
Symbol interner_find(const Interner *interner, Text text) {
    claim_interner(interner);
    char last_word[8] = {0};
    size_t whole = text.size ? (text.size - 1) / 8 * 8 : 0;
    if (text.size)
        memcpy(last_word, text.data + whole, text.size - whole);
    uint32_t hash = hash_words_and_rest(text.data, text.size, last_word);
    return interner_find_slice(interner, whole ? text : (Text){last_word, text.size}, hash);
}

Symbol intern_copy(Interner *interner, Text text) {
    claim_interner(interner);
    return intern_held_copy(interner, text);
}

Symbol intern_held_copy(Interner *interner, Text text) {
    return intern_slice(interner, padded_copy(interner, text), true);
}
