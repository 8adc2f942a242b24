// Reads a whole file, or standard input.
#include "support/read_file.h"

#include "support/system.h"

#include <errno.h>

enum { FIRST_READ_SIZE = 64 << 10, SMALLEST_MAPPED_FILE = 1 << 20 };

typedef struct {
    Context *context;
    InputFile file;
    bool may_map;
    Source source;
} Reading;

_Noreturn void fail_on_file(Context *context, const char *action, const char *name) {
    fail(context, "cannot %s '%s': %s", action, name, strerror(errno));
}

void check_source_size(Context *context, const char *name, uint64_t size) {
    if (size > MAX_SOURCE_SIZE)
        fail(context, "'%s' is too large: the limit is 2 GiB", name);
}

static void read_all(void *data) {
    Reading *reading = data;
    uint64_t expected_size = size_of_file(reading->file);
    check_source_size(reading->context, reading->source.name, expected_size);
    if (reading->may_map && expected_size >= SMALLEST_MAPPED_FILE)
        reading->source.text = (Text){map_file(reading->file, (size_t)expected_size), (size_t)expected_size};
    reading->source.is_mapped = reading->source.text.data;
    if (reading->source.is_mapped)
        return;
    size_t capacity = expected_size ? (size_t)expected_size + 1 : FIRST_READ_SIZE;
    size_t size = 0;
    char *text = NULL;
    for (;; capacity = capacity > MAX_SOURCE_SIZE / 2 ? MAX_SOURCE_SIZE + 1 : capacity * 2) {
        text = context_resize(reading->context, text, capacity + READ_SLACK, 1);
        size_t count = read_bytes(reading->file, text + size, capacity - size);
        if (count == SIZE_MAX)
            fail_on_file(reading->context, "read", reading->source.name);
        size += count;
        check_source_size(reading->context, reading->source.name, size);
        if (size < capacity)
            break;
    }
    memset(text + size, 0, READ_SLACK);
    reading->source.text = (Text){text, size};
}

static Source open_and_read(Context *context, const char *path, bool may_map) {
    bool is_standard = strcmp(path, "-") == 0;
    const char *name = is_standard ? "<stdin>" : arena_string(context, text_of(path));
    Reading reading = {context, standard_input(), may_map && !is_standard, {.name = name}};
    if (!is_standard && !open_for_reading(path, &reading.file))
        fail_on_file(context, "read", path);
    bool is_read = context_run(context, read_all, &reading);
    if (!is_standard)
        close_file(reading.file);
    if (!is_read)
        context_abandon(context);
    return reading.source;
}

Source read_source(Context *context, const char *path) {
    return open_and_read(context, path, false);
}

Source map_source(Context *context, const char *path) {
    return open_and_read(context, path, true);
}
