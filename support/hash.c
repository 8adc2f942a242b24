// Open addressing with linear probing. Tables are at most half full.
#include "support/hash.h"

#include "support/system.h"

enum { LEAST_PREPARED_SLOTS = 16 << 10 };

void hash_index_init(Context *context, HashIndex *index, uint32_t size) {
    // Either way, this keeps each page from faulting twice, when it is first read and when it is first written.
    if (size >= LEAST_PREPARED_SLOTS) {
        *index = (HashIndex){context_allocate(context, size, sizeof(HashSlot)), size - 1, 0};
        prepare_pages((const char *)index->slots, size * sizeof(HashSlot));
    } else {
        *index = (HashIndex){context_resize(context, NULL, size, sizeof(HashSlot)), size - 1, 0};
        memset(index->slots, 0, size * sizeof(HashSlot));
    }
}

static void place_slot(HashIndex *index, HashSlot slot) {
    uint32_t at = slot.hash & index->mask;
    while (index->slots[at].id)
        at = (at + 1) & index->mask;
    index->slots[at] = slot;
    index->count++;
}

void hash_index_add(Context *context, HashIndex *index, uint32_t hash, uint32_t id) {
    if (index->count > index->mask / 2) {
        HashIndex old = *index;
        hash_index_init(context, index, (old.mask + 1) * 2);
        for (uint32_t at = 0; at <= old.mask; at++)
            if (old.slots[at].id)
                place_slot(index, old.slots[at]);
        context_free(context, old.slots);
    }
    place_slot(index, (HashSlot){hash, id});
}

static MapEntry *map_entry(const Map *map, uint64_t key) {
    uint32_t at = hash_record(&key, sizeof key) & map->mask;
    while (map->entries[at].is_used && map->entries[at].key != key)
        at = (at + 1) & map->mask;
    return &map->entries[at];
}

uint32_t map_get(const Map *map, uint64_t key) {
    return map->entries ? map_entry(map, key)->value : 0;
}

void map_set(Context *context, Map *map, uint64_t key, uint32_t value) {
    if (!map->entries || map->count > map->mask / 2) {
        Map old = *map;
        uint32_t size = old.entries ? (old.mask + 1) * 2 : 16;
        map->entries = context_allocate(context, size, sizeof(MapEntry));
        map->mask = size - 1;
        for (uint32_t at = 0; old.entries && at <= old.mask; at++)
            if (old.entries[at].is_used)
                *map_entry(map, old.entries[at].key) = old.entries[at];
        context_free(context, old.entries);
    }
    MapEntry *entry = map_entry(map, key);
    map->count += !entry->is_used;
    *entry = (MapEntry){key, value, true};
}

void map_free(Context *context, Map *map) {
    context_free(context, map->entries);
    *map = (Map){0};
}
