// Tracked allocations, the arena, and the jump that ends a failed job.
#include "support/context.h"

#include "support/diagnostic.h"
#include "support/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_ARENA_BLOCK = 256 << 10, LARGEST_ARENA_BLOCK = 1 << 20 };
enum { USUAL_PAGE_SIZE = 4096 }; // only speed depends on it
enum { LEAST_EXPECTED_SIZE = 4 << 20, MOST_EXPECTED_SIZE = 256 << 20 };

// Stands in front of each allocation. Two pointers keep what follows aligned for anything that irtx stores.
// One in lent memory is in no list: its `previous` is itself, and its `next` is its end.
struct Allocation {
    Allocation *previous, *next;
};

bool context_run(Context *context, void (*work)(void *data), void *data) {
    jmp_buf way_out;
    jmp_buf *outer = context->way_out;
    context->way_out = &way_out;
    context->is_out_of_memory = false;
    if (setjmp(way_out)) {
        context->way_out = outer;
        return false;
    }
    work(data);
    context->way_out = outer;
    return true;
}

_Noreturn void context_abandon(Context *context) {
    longjmp(*context->way_out, 1);
}

_Noreturn void fail_for_memory(Context *context) {
    if (context->parent && context->way_out)
        context_abandon(context);
    if (context->parent)
        context = context->parent;
    context->is_out_of_memory = true;
    fail(context, "out of memory");
}

Context *context_add_child(Context *parent) {
    Context *child = context_allocate(parent, 1, sizeof *child);
    child->parent = parent;
    child->next_sibling = parent->first_child;
    parent->first_child = child;
    size_t half = parent->spare_size / (2 * sizeof(Allocation)) * sizeof(Allocation);
    parent->spare_size -= half;
    if (half)
        context_lend(child, parent->spare + parent->spare_size, half);
    return child;
}

void context_lend(Context *context, char *memory, size_t size) {
    context->spare = memory;
    context->spare_size = size / sizeof(Allocation) * sizeof(Allocation);
}

void context_release(Context *context) {
    context->known_line = (KnownLine){0};
    context->notes = NULL;
    for (; context->first_child; context->first_child = context->first_child->next_sibling)
        context_release(context->first_child);
    while (context->allocations) {
        Allocation *next = context->allocations->next;
        free(context->allocations);
        context->allocations = next;
    }
    context->arena = NULL;
    context->arena_left = 0;
    context->arena_block_size = 0;
}

static size_t allocation_size(Context *context, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size)
        fail_for_memory(context);
    return sizeof(Allocation) + count * item_size;
}

// Points the neighbours at an allocation that is new or has moved.
static void *link_allocation(Context *context, Allocation *allocation) {
    if (allocation->previous)
        allocation->previous->next = allocation;
    else
        context->allocations = allocation;
    if (allocation->next)
        allocation->next->previous = allocation;
    return allocation + 1;
}

// `size` counts the header, and fits.
static void *take_lent_memory(Context *context, size_t size) {
    Allocation *allocation = (Allocation *)context->spare;
    *allocation = (Allocation){allocation, allocation + (size + sizeof(Allocation) - 1) / sizeof(Allocation)};
    context->spare_size -= (size_t)((char *)allocation->next - context->spare);
    context->spare = (char *)allocation->next;
    return allocation + 1;
}

static bool is_lent_memory(const Allocation *allocation) {
    return allocation->previous == allocation;
}

void *context_allocate(Context *context, size_t count, size_t item_size) {
    size_t size = allocation_size(context, count, item_size);
    if (size <= context->spare_size)
        return take_lent_memory(context, size);
    Allocation *allocation = calloc(1, size);
    if (!allocation)
        fail_for_memory(context);
    allocation->next = context->allocations;
    return link_allocation(context, allocation);
}

void *context_resize(Context *context, void *memory, size_t count, size_t item_size) {
    size_t size = allocation_size(context, count, item_size);
    Allocation *old = memory ? (Allocation *)memory - 1 : NULL;
    if (old && is_lent_memory(old)) {
        size_t old_size = (size_t)((char *)old->next - (char *)memory);
        if (count * item_size <= old_size)
            return memory;
        return memcpy(context_resize(context, NULL, count, item_size), memory, old_size);
    }
    if (!old && size <= context->spare_size)
        return take_lent_memory(context, size);
    Allocation *allocation = realloc(old, size);
    if (!allocation)
        fail_for_memory(context);
    if (!old)
        *allocation = (Allocation){NULL, context->allocations};
    return link_allocation(context, allocation);
}

void context_free(Context *context, void *memory) {
    if (!memory || is_lent_memory((Allocation *)memory - 1))
        return;
    Allocation *allocation = (Allocation *)memory - 1;
    if (allocation->previous)
        allocation->previous->next = allocation->next;
    else
        context->allocations = allocation->next;
    if (allocation->next)
        allocation->next->previous = allocation->previous;
    free(allocation);
}

void arena_expect(Context *context, size_t size) {
    if (size < LEAST_EXPECTED_SIZE)
        return;
    size = size < MOST_EXPECTED_SIZE ? size : MOST_EXPECTED_SIZE;
    context->arena = context_allocate(context, size + READ_SLACK, 1);
    context->arena_left = size;
    context->arena_block_size = LARGEST_ARENA_BLOCK;
}

void *arena_allocate_in_new_block(Context *context, size_t size) {
    size_t block_size = context->arena_block_size ? context->arena_block_size * 2 : FIRST_ARENA_BLOCK;
    if (block_size > LARGEST_ARENA_BLOCK)
        block_size = LARGEST_ARENA_BLOCK;
    if (size > block_size / 4)
        return context_allocate(context, size + READ_SLACK, 1);
    char *block = context_allocate(context, block_size + READ_SLACK, 1);
    if (context->arena_block_size == LARGEST_ARENA_BLOCK)
        prepare_pages(block, block_size);
    context->arena_block_size = block_size;
    context->arena = block + size;
    context->arena_left = block_size - size;
    return block;
}

void *arena_allocate_apart(Context *context, size_t size) {
    if (size + USUAL_PAGE_SIZE >= context->arena_left)
        return arena_allocate(context, size);
    context->arena_left -= size;
    context->arena_left -= (uintptr_t)(context->arena + context->arena_left) % USUAL_PAGE_SIZE;
    return context->arena + context->arena_left;
}

char *arena_string(Context *context, Text text) {
    char *copy = arena_allocate(context, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    return copy;
}

char *arena_format_list(Context *context, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *string = arena_allocate(context, size);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_format(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_format_list(context, format, arguments);
    va_end(arguments);
    return string;
}
