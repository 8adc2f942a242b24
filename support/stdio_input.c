// The part of support/system.h that the library and Windows share: reading a FILE.
#include "support/system.h"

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
