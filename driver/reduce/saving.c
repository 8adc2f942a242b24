// Writing a candidate to a file.
#include "driver/reduce/saving.h"

#include "driver/write_file.h"

static void produce_whole_text(void *text, Output *output) {
    output->sink(output->sink_data, *(const Text *)text);
}

void save_text(Context *context, const char *path, Text text) {
    write_output(context, path, produce_whole_text, &text);
}
