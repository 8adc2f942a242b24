// Two hash tables: an index over records that are kept elsewhere, and a map from numbers to numbers.
#ifndef IRTX_SUPPORT_HASH_H
#define IRTX_SUPPORT_HASH_H

#include "support/context.h"

#define HASH_MULTIPLIER 0x9E3779B97F4A7C15u

static inline uint64_t hash_step(uint64_t state, uint64_t word) {
    state = (state ^ word) * HASH_MULTIPLIER;
    return state ^ state >> 32;
}

static inline uint64_t load_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Hashes a record with no padding, whose size is a multiple of 8.
static inline uint32_t hash_record(const void *record, size_t size) {
    uint64_t state = 0;
    for (size_t at = 0; at < size; at += 8)
        state = hash_step(state, load_word((const char *)record + at));
    return (uint32_t)hash_step(state, 0);
}

typedef struct {
    uint32_t hash, id; // id 0 marks a free slot
} HashSlot;

typedef struct {
    HashSlot *slots;
    uint32_t mask, count;
} HashIndex;

// `size` is a power of two.
void hash_index_init(Context *context, HashIndex *index, uint32_t size);
void hash_index_add(Context *context, HashIndex *index, uint32_t hash, uint32_t id);

// Visits the slots that could hold a record with this hash.
// NOLINTBEGIN(bugprone-macro-parentheses): `slot` is declared here.
#define FOR_EACH_SLOT(slot, index, wanted)                                                                             \
    for (const HashSlot *slot = &(index)->slots[(wanted) & (index)->mask]; (slot)->id;                                 \
         (slot) = &(index)->slots[((slot) - (index)->slots + 1) & (index)->mask])
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    uint64_t key;
    uint32_t value;
    bool is_used;
} MapEntry;

// Empty when zeroed. A missing key reads as 0.
typedef struct {
    MapEntry *entries;
    uint32_t mask, count;
} Map;

static inline uint64_t key_pair(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

uint32_t map_get(const Map *map, uint64_t key);
void map_set(Context *context, Map *map, uint64_t key, uint32_t value);
void map_free(Context *context, Map *map);

#endif
