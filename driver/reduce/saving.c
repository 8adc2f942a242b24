// Writing a candidate to a file.
#include "driver/reduce/saving.h"

#include "driver/files.h"

#include <sys/stat.h>

static void produce_whole_text(void *text, Output *output) {
    output->sink(output->sink_data, *(const Text *)text);
}

void save_text(Context *context, const char *path, Text text) {
    write_output(context, path, produce_whole_text, &text);
}

bool output_is_replaceable(const char *path) {
    struct stat status;
    if (text_is_one_of(text_of(path), "- /dev/stdout /dev/stderr") || text_starts_with(text_of(path), "/dev/fd/"))
        return false;
    return stat(path, &status) || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
}
