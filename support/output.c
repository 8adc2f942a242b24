// Growing and flushing an output buffer, and writing numbers into it.
#include "support/output.h"

#include <stdarg.h>
#include <stdio.h>

enum { SINK_BUFFER_SIZE = 64 << 10, FIRST_BUFFER_SIZE = 256, MOST_DIGITS = 20 };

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

void put_unsigned(Output *output, uint64_t number) {
    char digits[2 * MOST_DIGITS] = {0};
    size_t first = MOST_DIGITS;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    char *to = output_reserve(output, MOST_DIGITS);
    output->size += MOST_DIGITS - first;
    memcpy(to, digits + first, MOST_DIGITS);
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
