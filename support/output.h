// An output buffer. It grows when it is full; with a sink, only up to a size at which it passes its contents on.
#ifndef IRTX_SUPPORT_OUTPUT_H
#define IRTX_SUPPORT_OUTPUT_H

#include "support/context.h"

// Zero it and set `context`, and perhaps `sink`. What is buffered at the end is the owner's to pass on.
typedef struct {
    Context *context;
    void (*sink)(void *data, Text text);
    void *sink_data;
    char *start;
    size_t size, capacity;
    uint64_t flushed; // bytes that the sink has had
} Output;

void output_make_room(Output *output, size_t size);

// Ends an output that has no sink: its text, NUL-terminated, in the arena.
Text output_finish(Output *output);

// Where the next `size` bytes may be written. Add what was written to `output->size`.
static inline char *output_reserve(Output *output, size_t size) {
    if (output->capacity - output->size <= size)
        output_make_room(output, size);
    return output->start + output->size;
}

// After writing from output_reserve() up to `end`.
static inline void output_commit(Output *output, const char *end) {
    output->size = (size_t)(end - output->start);
}

static inline uint64_t output_position(const Output *output) {
    return output->flushed + output->size;
}

static inline void put_char(Output *output, char character) {
    char *to = output_reserve(output, 1);
    output->size++;
    *to = character;
}

static inline void put_text(Output *output, Text text) {
    char *to = output_reserve(output, text.size);
    output->size += text.size;
    memcpy(to, text.data, text.size);
}

// A sink gets most of this one without a copy.
void put_long_text(Output *output, Text text);

// For text with READ_SLACK bytes behind it: a short one takes one copy of a fixed size.
static inline void put_slice(Output *output, Text slice) {
    char *to = output_reserve(output, slice.size + READ_SLACK);
    output->size += slice.size;
    if (slice.size <= READ_SLACK)
        memcpy(to, slice.data, READ_SLACK);
    else
        memcpy(to, slice.data, slice.size);
}

static inline void put_string(Output *output, const char *string) {
    put_text(output, text_of(string));
}

// "000" to "999". The last is spare, so that four bytes can be read from any digit.
typedef char DigitTriple[4];
extern const DigitTriple digit_triples[1001];

enum { NUMBER_ROOM = 24 };
char *write_large_number(char *to, uint64_t number);

// Needs NUMBER_ROOM bytes, and gives the end of the digits.
static inline char *write_number(char *to, uint64_t number) {
    if (number >= 1000)
        return write_large_number(to, number);
    size_t zeros = (size_t)(number < 100) + (number < 10);
    memcpy(to, (const char *)digit_triples + number * sizeof(DigitTriple) + zeros, sizeof(DigitTriple));
    return to + 3 - zeros;
}

void put_unsigned(Output *output, uint64_t number);
void put_signed(Output *output, int64_t number);
PRINTF_LIKE(2) void put_format(Output *output, const char *format, ...);

#endif
