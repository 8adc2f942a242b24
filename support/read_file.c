// Reads a whole file, or standard input.
#include "support/read_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_READ_SIZE = 64 << 10, SMALLEST_MAPPED_FILE = 1 << 20 };

typedef struct {
    Context *context;
    int descriptor;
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

// The file goes over the start of an empty mapping, whose rest gives the zeros behind the text.
static bool map_all(Reading *reading, size_t size) {
    char *text = mmap(NULL, size + READ_SLACK, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    reading->source.text = (Text){text, size};
    return text != MAP_FAILED && mmap(text, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, reading->descriptor, 0) == text;
}

static void read_all(void *data) {
    Reading *reading = data;
    struct stat status;
    if (fstat(reading->descriptor, &status))
        fail_on_file(reading->context, "read", reading->source.name);
    check_source_size(reading->context, reading->source.name, (uint64_t)status.st_size);
    if (reading->may_map && status.st_size >= SMALLEST_MAPPED_FILE && map_all(reading, (size_t)status.st_size))
        return;
    size_t capacity = status.st_size ? (size_t)status.st_size + 1 : FIRST_READ_SIZE;
    size_t size = 0;
    char *text = context_resize(reading->context, NULL, capacity + READ_SLACK, 1);
    for (ssize_t count; (count = read(reading->descriptor, text + size, capacity - size));) {
        if (count < 0)
            fail_on_file(reading->context, "read", reading->source.name);
        size += (size_t)count;
        check_source_size(reading->context, reading->source.name, size);
        if (size == capacity) {
            capacity = capacity > MAX_SOURCE_SIZE / 2 ? MAX_SOURCE_SIZE + 1 : capacity * 2;
            text = context_resize(reading->context, text, capacity + READ_SLACK, 1);
        }
    }
    memset(text + size, 0, READ_SLACK);
    reading->source.text = (Text){text, size};
}

static Source open_and_read(Context *context, const char *path, bool may_map) {
    bool is_standard = strcmp(path, "-") == 0;
    Reading reading = {context,
                       is_standard ? STDIN_FILENO : open(path, O_RDONLY),
                       may_map && !is_standard,
                       {.name = is_standard ? "<stdin>" : arena_string(context, text_of(path))}};
    if (reading.descriptor < 0)
        fail_on_file(context, "read", path);
    bool is_read = context_run(context, read_all, &reading);
    if (!is_standard)
        close(reading.descriptor);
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
