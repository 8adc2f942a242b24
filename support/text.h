// A run of bytes that someone else owns. It may hold NULs and need not end in one.
#ifndef IRTX_SUPPORT_TEXT_H
#define IRTX_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Marks a struct of 3 or 12 bytes that a function returns. tcc 0.9.27 stores whole registers, over the neighbour.
#ifdef __TINYC__
#define ODD_SIZED __attribute((aligned(8)))
#else
#define ODD_SIZED
#endif

// Large tables hold their names in place: the loader would have to fix every pointer at each start. With this, a name
// that leaves no room for its NUL is a compiler warning.
#define NAME_IN_PLACE(literal) literal "\0"

// An empty last row, of at least READ_SLACK bytes, lets the names before it be interned without a copy.
#define SPARE_ROW 1

typedef struct {
    const char *data;
    size_t size;
} Text;

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline bool text_starts_with(Text text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && memcmp(text.data, prefix, size) == 0;
}

static inline bool text_is(Text text, const char *string) {
    return text.size == strlen(string) && memcmp(text.data, string, text.size) == 0;
}

// Some editors put one at the start of a file in UTF-8.
static inline Text without_byte_order_mark(Text text) {
    return text_starts_with(text, "\xEF\xBB\xBF") ? (Text){text.data + 3, text.size - 3} : text;
}

// -1 for a character that is no hexadecimal digit.
static inline int hex_digit_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    return (digit | 32) >= 'a' && (digit | 32) <= 'f' ? (digit | 32) - 'a' + 10 : -1;
}

// Takes from `rest` all that stands before the first `separator`, and the separator too.
static inline Text text_split(Text *rest, char separator) {
    const char *found = memchr(rest->data, separator, rest->size);
    Text head = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    size_t taken = head.size + (found != NULL);
    rest->data += taken;
    rest->size -= taken;
    return head;
}

// Whether `word` is one of the space-separated `words`.
static inline bool text_is_one_of(Text word, const char *words) {
    for (Text rest = text_of(words); rest.size;) {
        Text candidate = text_split(&rest, ' ');
        if (candidate.size == word.size && memcmp(candidate.data, word.data, word.size) == 0)
            return true;
    }
    return false;
}

#endif
