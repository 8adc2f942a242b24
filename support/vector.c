// The slow paths of vectors and pools.
#include "support/vector.h"

void *vector_grow(Context *context, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    if (needed > INT32_MAX)
        fail_for_memory(context);
    size_t grown = *capacity ? (size_t)*capacity * 2 : 16;
    if (grown < needed)
        grown = needed;
    items = context_resize(context, items, grown, item_size);
    *capacity = (uint32_t)grown;
    return items;
}

void side_extend(Context *context, IdVector *table, uint32_t count) {
    if (count <= table->count)
        return;
    // Memory that comes zeroed costs nothing until it is used.
    uint32_t grown = count > 2 * table->count ? count : 2 * table->count;
    uint32_t *items = context_allocate(context, grown, sizeof *items);
    if (table->count)
        memcpy(items, table->items, table->count * sizeof *items);
    context_free(context, table->items);
    *table = (IdVector){items, grown, grown};
}

void pool_grow(Context *context, void *chunks, uint32_t *chunk_capacity, uint32_t count, size_t item_size) {
    if (count >= MAX_POOL_SIZE)
        fail_for_memory(context);
    char *table;
    memcpy(&table, chunks, sizeof table);
    size_t index = count / POOL_CHUNK;
    if (index == *chunk_capacity) {
        table = vector_grow(context, table, chunk_capacity, index + 1, sizeof table);
        memcpy(chunks, &table, sizeof table);
    }
    void *chunk = (index ? arena_allocate : arena_allocate_apart)(context, POOL_CHUNK * item_size);
    memcpy(table + index * sizeof chunk, &chunk, sizeof chunk);
}
