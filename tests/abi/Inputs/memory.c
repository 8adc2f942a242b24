// The functions that compilers call by themselves, for systems with no C library.
#include <stddef.h>

void *memmove(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        size_t at = to < from ? i : size - 1 - i;
        ((volatile char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t size) {
    return memmove(to, from, size);
}

void *memset(void *to, int byte, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = (char)byte;
    return to;
}
