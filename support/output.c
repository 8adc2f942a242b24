// Growing and flushing an output buffer, and writing numbers into it.
#include "support/output.h"

#include <stdarg.h>
#include <stdio.h>

enum { SINK_BUFFER_SIZE = 64 << 10, FIRST_BUFFER_SIZE = 256 };

void output_flush(Output *output) {
    if (!output->sink || !output->size)
        return;
    Text text = {output->start, output->size};
    output->flushed += output->size;
    output->size = 0;
    output->sink(output->sink_data, text);
}

void output_make_room(Output *output, size_t size) {
    output_flush(output);
    if (output->capacity - output->size > size)
        return;
    size_t capacity = output->capacity * 2 + size + (output->sink ? SINK_BUFFER_SIZE : FIRST_BUFFER_SIZE);
    output->start = context_resize(output->context, output->start, capacity, 1);
    output->capacity = capacity;
}

Text output_finish(Output *output) {
    Text text = {arena_string(output->context, (Text){output->start, output->size}), output->size};
    context_free(output->context, output->start);
    *output = (Output){.context = output->context};
    return text;
}

// Four digits, the first in the lowest byte, as numbers from 0 to 9.
static inline uint32_t spread_digits(uint32_t number) {
    uint32_t pairs = number / 100 | number % 100 << 16;
    uint32_t tens = (pairs * 103 >> 10) & 0x000F000F;
    return tens | (pairs - tens * 10) << 8;
}

// Most of what is printed is numbers, so those of up to eight digits take no loop and few branches.
void put_unsigned(Output *output, uint64_t number) {
    uint32_t low = (uint32_t)number;
    unsigned count = 8;
    if (number >= 100000000) {
        put_unsigned(output, number / 100000000);
        low = (uint32_t)(number % 100000000);
    } else {
        count = low < 10000 ? 1u + (low >= 10) + (low >= 100) + (low >= 1000)
                            : 5u + (low >= 100000) + (low >= 1000000) + (low >= 10000000);
    }
    uint64_t digits = low < 10000 ? (uint64_t)spread_digits(low) << 32
                                  : spread_digits(low / 10000) | (uint64_t)spread_digits(low % 10000) << 32;
    digits = (digits | 0x3030303030303030u) >> (8 - count) * 8;
    char *to = output_reserve(output, 8);
    output->size += count;
    const char bytes[8] = {(char)digits,         (char)(digits >> 8),  (char)(digits >> 16), (char)(digits >> 24),
                           (char)(digits >> 32), (char)(digits >> 40), (char)(digits >> 48), (char)(digits >> 56)};
    memcpy(to, bytes, sizeof bytes);
}

void put_signed(Output *output, int64_t number) {
    if (number < 0)
        put_char(output, '-');
    put_unsigned(output, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void put_format(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *to = output_reserve(output, size + 1);
    va_start(arguments, format);
    vsnprintf(to, size + 1, format, arguments);
    va_end(arguments);
    output->size += size;
}
