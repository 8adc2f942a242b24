// support/system.h in plain C11, for the library.
#include "support/system.h"

bool open_for_reading(const char *path, InputFile *file) {
    file->stream = fopen(path, "rb");
    return file->stream;
}

void close_file(InputFile file) {
    fclose(file.stream);
}

InputFile standard_input(void) {
    return (InputFile){.stream = stdin};
}

size_t read_bytes(InputFile file, char *to, size_t room) {
    size_t count = fread(to, 1, room, file.stream);
    return ferror(file.stream) ? SIZE_MAX : count;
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
