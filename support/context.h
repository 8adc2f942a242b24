// A context owns all the memory of one job, and is the way out of it on an error.
//
// Nothing below the driver returns error codes. A failure is reported and then jumps back to context_run();
// since every allocation belongs to the context, the jump leaks nothing.
#ifndef IRTX_SUPPORT_CONTEXT_H
#define IRTX_SUPPORT_CONTEXT_H

#include "support/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define PRINTF_LIKE(format_index)
#define ALWAYS_INLINE inline
#endif

// This many bytes can be read past the end of an arena allocation or a source text, so that short strings are
// hashed and copied a word at a time.
#define READ_SLACK 32

typedef struct Allocation Allocation;
typedef struct Diagnostic Diagnostic;
typedef struct Log Log;

// Where the last search for a line ended, so that a run of warnings reads the text once.
typedef struct {
    const char *text;
    uint32_t start, index;
} KnownLine;

// Zero it, then set `report`.
typedef struct Context {
    void (*report)(void *data, const Diagnostic *diagnostic);
    void *report_data;
    bool warnings_are_errors;
    uint32_t thread_limit; // 0 for as many as there are processors

    bool is_out_of_memory; // why the last context_run() failed, for a caller that would blame the input
    Log *log;              // set while errors do not end the run; see support/log.h
    Diagnostic *notes;     // for the next diagnostic
    KnownLine known_line;
    jmp_buf *way_out;
    struct Context *parent, *first_child, *next_sibling;
    Allocation *allocations;
    char *spare; // see context_lend()
    size_t spare_size;
    char *arena;
    size_t arena_left, arena_block_size;
} Context;

// Calls `work`. Returns false if it failed, in which case the error has been reported. Calls may nest.
bool context_run(Context *context, void (*work)(void *data), void *data);

// Leaves the innermost context_run() with a failure that has been reported already.
_Noreturn void context_abandon(Context *context);

_Noreturn void fail_for_memory(Context *context);

// A context that is freed with `parent`, but allocates by itself, so that another thread can use it inside its own
// context_run(). Running out of memory there fails without a report; outside one, it is the parent that fails.
Context *context_add_child(Context *parent);

// Has the context and its children allocate from this memory while it lasts, so that a short job needs no malloc().
// It is zeroed, aligned to 8, and outlives them. No part of it is used twice.
void context_lend(Context *context, char *memory, size_t size);

// Frees all that the context owns. It can then be used again.
void context_release(Context *context);

// Zeroed memory for `count` items, which can be resized or freed early. Never returns NULL.
void *context_allocate(Context *context, size_t count, size_t item_size);

// Like realloc(): `memory` may be NULL, and the added part is not zeroed, so its pages cost nothing until used.
void *context_resize(Context *context, void *memory, size_t count, size_t item_size);
void context_free(Context *context, void *memory);

// Starts a block of about this size. Its pages cost nothing until they are used.
void arena_expect(Context *context, size_t size);

void *arena_allocate_in_new_block(Context *context, size_t size);

// As arena_allocate(), for memory of which only the start may ever be used. It begins a page, away from the rest.
void *arena_allocate_apart(Context *context, size_t size);

// Zeroed memory that stays where it is until the context is released.
static inline void *arena_allocate(Context *context, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= context->arena_left)
        return arena_allocate_in_new_block(context, size);
    char *memory = context->arena;
    context->arena += size;
    context->arena_left -= size;
    return memory;
}

// A NUL-terminated copy in the arena.
char *arena_string(Context *context, Text text);
PRINTF_LIKE(2) char *arena_format(Context *context, const char *format, ...);
char *arena_format_list(Context *context, const char *format, va_list arguments);

#endif
