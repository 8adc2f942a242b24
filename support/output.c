// Growing and flushing an output buffer, and writing numbers into it.
#include "support/output.h"

#include <stdarg.h>
#include <stdio.h>

// A sink gets whole blocks: Linux writes a third faster at offsets that are multiples of this.
enum { SINK_BLOCK_SIZE = 128 << 10, FIRST_BUFFER_SIZE = 256 };

static void flush_whole_blocks(Output *output) {
    Text blocks = {output->start, output->size - output->size % SINK_BLOCK_SIZE};
    output->sink(output->sink_data, blocks);
    output->flushed += blocks.size;
    output->size -= blocks.size;
    memmove(output->start, output->start + blocks.size, output->size);
}

void output_make_room(Output *output, size_t size) {
    if (output->sink && output->size >= SINK_BLOCK_SIZE)
        flush_whole_blocks(output);
    if (output->capacity - output->size > size)
        return;
    size_t capacity = output->capacity * 2 + size + FIRST_BUFFER_SIZE;
    output->start = context_resize(output->context, output->start, capacity, 1);
    output->capacity = capacity;
}

void put_long_text(Output *output, Text text) {
    size_t head = (SINK_BLOCK_SIZE - output->size % SINK_BLOCK_SIZE) % SINK_BLOCK_SIZE;
    if (output->sink && text.size >= head + SINK_BLOCK_SIZE) {
        put_text(output, (Text){text.data, head});
        flush_whole_blocks(output);
        Text blocks = {text.data + head, (text.size - head) / SINK_BLOCK_SIZE * SINK_BLOCK_SIZE};
        output->sink(output->sink_data, blocks);
        output->flushed += blocks.size;
        text = (Text){blocks.data + blocks.size, text.size - head - blocks.size};
    }
    if (text.size)
        put_text(output, text);
}

Text output_finish(Output *output) {
    Text text = {arena_string(output->context, (Text){output->start, output->size}), output->size};
    context_free(output->context, output->start);
    *output = (Output){.context = output->context};
    return text;
}

#define TEN_TRIPLES(a, b)                                                                                              \
    {a, b, '0'}, {a, b, '1'}, {a, b, '2'}, {a, b, '3'}, {a, b, '4'}, {a, b, '5'}, {a, b, '6'}, {a, b, '7'},            \
        {a, b, '8'}, {                                                                                                 \
        a, b, '9'                                                                                                      \
    }
#define HUNDRED_TRIPLES(a)                                                                                             \
    TEN_TRIPLES(a, '0'), TEN_TRIPLES(a, '1'), TEN_TRIPLES(a, '2'), TEN_TRIPLES(a, '3'), TEN_TRIPLES(a, '4'),           \
        TEN_TRIPLES(a, '5'), TEN_TRIPLES(a, '6'), TEN_TRIPLES(a, '7'), TEN_TRIPLES(a, '8'), TEN_TRIPLES(a, '9')

const DigitTriple digit_triples[1001] = {
    HUNDRED_TRIPLES('0'), HUNDRED_TRIPLES('1'), HUNDRED_TRIPLES('2'), HUNDRED_TRIPLES('3'), HUNDRED_TRIPLES('4'),
    HUNDRED_TRIPLES('5'), HUNDRED_TRIPLES('6'), HUNDRED_TRIPLES('7'), HUNDRED_TRIPLES('8'), HUNDRED_TRIPLES('9'),
};

char *write_large_number(char *to, uint64_t number) {
    to = write_number(to, number / 1000);
    memcpy(to, digit_triples[number % 1000], sizeof(DigitTriple));
    return to + 3;
}

void put_unsigned(Output *output, uint64_t number) {
    output_commit(output, write_number(output_reserve(output, NUMBER_ROOM), number));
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
