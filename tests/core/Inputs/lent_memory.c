// Allocates, resizes and frees at random in contexts that share lent memory, until well after it has run out.
#include "support/context.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 200, STEPS = 300, MOST_CONTEXTS = 4, MOST_BLOCKS = 16, LARGEST_LOAN = 1 << 20, GUARD_SIZE = 64 };

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

typedef struct {
    Context *context;
    char *bytes; // each holds `mark`
    size_t size;
    char mark;
    bool is_in_arena;
} Block;

static uint32_t below(uint32_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33) % limit;
}

static bool holds_only(const char *bytes, size_t size, char mark) {
    return !size || (*bytes == mark && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static void renew_block(Block *block, Context *context) {
    size_t size = 1 + below(1U << below(14));
    REQUIRE(holds_only(block->bytes, block->size, block->mark));
    if (block->bytes && !block->is_in_arena && below(2)) {
        block->bytes = context_resize(block->context, block->bytes, size, 1);
        REQUIRE(holds_only(block->bytes, size < block->size ? size : block->size, block->mark));
    } else {
        if (block->bytes && !block->is_in_arena)
            context_free(block->context, block->bytes);
        *block = (Block){.context = context, .is_in_arena = !below(4)};
        if (block->is_in_arena)
            block->bytes = below(2) ? arena_allocate(context, size) : arena_allocate_apart(context, size);
        else
            block->bytes = context_allocate(context, size, 1);
        REQUIRE(holds_only(block->bytes, size, 0));
    }
    REQUIRE((uintptr_t)block->bytes % 8 == 0);
    block->size = size;
    block->mark = (char)(1 + below(127));
    memset(block->bytes, block->mark, size);
}

// Gives the number of blocks that came from the loan.
static unsigned use_and_release(Context *root, const char *loan, size_t loan_size) {
    Context *contexts[MOST_CONTEXTS] = {root};
    Block blocks[MOST_BLOCKS] = {{0}};
    uint32_t context_count = 1;
    unsigned lent_count = 0;
    for (int step = 0; step < STEPS; step++) {
        Context *context = contexts[below(context_count)];
        if (context_count < MOST_CONTEXTS && !below(20))
            contexts[context_count++] = context_add_child(context);
        Block *block = &blocks[below(MOST_BLOCKS)];
        renew_block(block, context);
        lent_count += (uintptr_t)block->bytes - (uintptr_t)loan < loan_size;
    }
    for (int i = 0; i < MOST_BLOCKS; i++)
        REQUIRE(holds_only(blocks[i].bytes, blocks[i].size, blocks[i].mark));
    context_release(root);
    return lent_count;
}

int main(void) {
    unsigned lent_count = 0;
    for (int round = 0; round < ROUNDS; round++) {
        size_t size = below(LARGEST_LOAN >> below(12));
        char *loan = calloc(size + GUARD_SIZE, 1);
        REQUIRE(loan);
        Context context = {0};
        context_lend(&context, loan, size);
        lent_count += use_and_release(&context, loan, size);
        lent_count += use_and_release(&context, loan, size);
        REQUIRE(holds_only(loan + size, GUARD_SIZE, 0));
        free(loan);
    }
    REQUIRE(lent_count > ROUNDS * STEPS / 10 && lent_count < ROUNDS * STEPS);
    return 0;
}
