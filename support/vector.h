// Two growing arrays, both empty when zeroed. A vector is contiguous and moves as it grows. A pool is chunked
// and never moves, so a pointer to one of its items stays good while more are added.
#ifndef IRTX_SUPPORT_VECTOR_H
#define IRTX_SUPPORT_VECTOR_H

#include "support/context.h"

#define VECTOR(Item)                                                                                                   \
    struct {                                                                                                           \
        Item *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

typedef VECTOR(uint32_t) IdVector;

void *vector_grow(Context *context, void *items, uint32_t *capacity, size_t needed, size_t item_size);

#define vector_reserve(context, vector, more)                                                                          \
    ((vector)->capacity - (vector)->count < (more)                                                                     \
         ? (void)((vector)->items = vector_grow(context, (vector)->items, &(vector)->capacity,                         \
                                                (size_t)(vector)->count + (more), sizeof *(vector)->items))            \
         : (void)0)

// Evaluating the item must not touch the same vector.
#define vector_push(context, vector, ...)                                                                              \
    (vector_reserve(context, vector, 1), (void)((vector)->items[(vector)->count++] = (__VA_ARGS__)))

#define vector_free(context, vector) (context_free(context, (vector)->items), memset(vector, 0, sizeof *(vector)))

// An IdVector as a side table: a number for each record of a pool, by its index. What was never set reads as 0.
static inline uint32_t side_get(const IdVector *table, uint32_t index) {
    return index < table->count ? table->items[index] : 0;
}

// Gives the table at least `count` entries.
void side_extend(Context *context, IdVector *table, uint32_t count);

static inline void side_set(Context *context, IdVector *table, uint32_t index, uint32_t number) {
    if (index >= table->count)
        side_extend(context, table, index + 1);
    table->items[index] = number;
}

// An index and a four-bit tag fit in 32 bits.
#define MAX_POOL_SIZE (1u << 28)
#define POOL_CHUNK 512u

#define POOL(Item)                                                                                                     \
    struct {                                                                                                           \
        Item **chunks;                                                                                                 \
        uint32_t count, chunk_capacity;                                                                                \
    }

// `chunks` is the address of a pool's table.
void pool_grow(Context *context, void *chunks, uint32_t *chunk_capacity, uint32_t count, size_t item_size);

// Adds a zeroed item and gives its index.
#define pool_add(context, pool)                                                                                        \
    ((pool)->count % POOL_CHUNK                                                                                        \
         ? (void)0                                                                                                     \
         : pool_grow(context, &(pool)->chunks, &(pool)->chunk_capacity, (pool)->count, sizeof **(pool)->chunks),       \
     (pool)->count++)

#define pool_at(pool, index) (&(pool)->chunks[(index) / POOL_CHUNK][(index) % POOL_CHUNK])

#endif
