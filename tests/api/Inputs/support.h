// What the programs in this folder share.
#ifndef IRTX_TESTS_API_SUPPORT_H
#define IRTX_TESTS_API_SUPPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

static inline int is_text(const char *actual, const char *expected) {
    if (actual && strcmp(actual, expected) == 0)
        return 1;
    fprintf(stderr, "expected '%s', but got '%s'\n", expected, actual ? actual : "(null)");
    return 0;
}

// The caller frees it.
static inline char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    rewind(file);
    char *text = calloc(*size + 1, 1);
    CHECK(text && fread(text, 1, *size, file) == *size);
    fclose(file);
    return text;
}

#endif
