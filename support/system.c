// support/system.h in plain C11, for the library.
#include "support/system.h"

bool open_for_reading(const char *path, InputFile *file) {
    file->stream = fopen(path, "rb");
    return file->stream;
}

uint64_t size_of_file(InputFile file) {
    (void)file;
    return 0;
}

const char *map_file(InputFile file, size_t size) {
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
