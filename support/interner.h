// Gives each distinct string one number. An entry also has room for what its users know about the string, so
// that a name is hashed once, however many tables it is in.
#ifndef IRTX_SUPPORT_INTERNER_H
#define IRTX_SUPPORT_INTERNER_H

#include "support/hash.h"
#include "support/vector.h"

// 0 is no string, which differs from the empty one.
typedef uint32_t Symbol;

typedef struct {
    const char *data; // READ_SLACK bytes can be read past its end
    uint32_t size;
    uint32_t bindings[3];
    uint8_t classes[8];
} SymbolEntry;

typedef struct {
    Context *context; // its own, so that it can be lent to another thread
    POOL(SymbolEntry) entries;
    HashIndex index;
    VECTOR(char) scratch;
    // While it is lent, this is called to get it back for a moment.
    void (*claim)(void *data);
    void *claim_data;
} Interner;

void interner_init(Interner *interner, Context *context);

// Makes room in the table of chunks for a text of this size, so that entries can be read while others are added.
void interner_reserve(Interner *interner, size_t text_size);

// Interns a copy of `text`.
Symbol intern_copy(Interner *interner, Text text);

// The symbol of `text` if it has one, else 0.
Symbol interner_find(const Interner *interner, Text text);

// The slow path of intern_hashed_slice().
Symbol interner_add(Interner *interner, Text text, uint32_t hash, bool is_copied);

static inline SymbolEntry *interner_entry(const Interner *interner, Symbol symbol) {
    return pool_at(&interner->entries, symbol);
}

// The first `size` (0 to 8) of eight readable bytes, and zeros.
static inline uint64_t load_partial_word(const char *bytes, size_t size) {
    static const unsigned char mask[16] = {255, 255, 255, 255, 255, 255, 255, 255};
    return load_word(bytes) & load_word(mask + 8 - size);
}

// The last one to eight bytes are read from `rest`, or from the text itself if that is NULL.
static inline uint32_t hash_words_and_rest(const char *text, size_t size, const char *rest) {
    uint64_t state = size;
    size_t at = 0;
    for (; size - at > 8; at += 8)
        state = hash_step(state, load_word(text + at));
    return (uint32_t)hash_step(hash_step(state, load_partial_word(rest ? rest : text + at, size - at)), 0);
}

static inline uint32_t hash_slice(Text slice) {
    return hash_words_and_rest(slice.data, slice.size, NULL);
}

static inline Symbol interner_find_slice(const Interner *interner, Text slice, uint32_t hash) {
    FOR_EACH_SLOT(slot, &interner->index, hash) {
        if (slot->hash != hash)
            continue;
        const SymbolEntry *entry = interner_entry(interner, slot->id);
        if (entry->size == slice.size &&
            (slice.size <= 8 ? load_partial_word(entry->data, slice.size) == load_partial_word(slice.data, slice.size)
                             : memcmp(entry->data, slice.data, slice.size) == 0))
            return slot->id;
    }
    return 0;
}

// The rest are for whoever holds the interner. This one needs no room behind the text.
Symbol intern_held_copy(Interner *interner, Text text);

// A slice is a text with READ_SLACK bytes behind it. Unless it is copied, it must outlive the interner.
static inline Symbol intern_hashed_slice(Interner *interner, Text slice, uint32_t hash, bool is_copied) {
    Symbol symbol = interner_find_slice(interner, slice, hash);
    return symbol ? symbol : interner_add(interner, slice, hash, is_copied);
}

static inline Symbol intern_slice(Interner *interner, Text slice, bool is_copied) {
    return intern_hashed_slice(interner, slice, hash_slice(slice), is_copied);
}

#endif
