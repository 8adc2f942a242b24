// support/system.h in plain C11, for the library.
#include "support/system.h"

FILE *open_for_reading(const char *path) {
    return fopen(path, "rb");
}

uint64_t size_of_file(FILE *file) {
    (void)file;
    return 0;
}

const char *map_file(FILE *file, size_t size) {
    (void)file;
    (void)size;
    return NULL;
}

void give_back_pages(const char *start, size_t size) {
    (void)start;
    (void)size;
}

void prepare_pages(const char *start, size_t size) {
    (void)start;
    (void)size;
}
