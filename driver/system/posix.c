// What Linux, macOS and the BSDs do alike.
#include "driver/system/system.h"
#include "support/system.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to it
void prepare_process(Context *context, int *argument_count, char ***arguments) {
    (void)context;
    (void)argument_count;
    (void)arguments;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

FILE *open_for_reading(const char *path) {
    return fopen(path, "r");
}

uint64_t size_of_file(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) ? 0 : (uint64_t)status.st_size;
}

// The file goes over the start of an empty mapping, whose rest gives the zeros behind the text.
const char *map_file(FILE *file, size_t size) {
    char *text = mmap(NULL, size + READ_SLACK, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (text == MAP_FAILED || mmap(text, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, fileno(file), 0) != text)
        return NULL;
    return text;
}

bool file_exists(const char *path) {
    return !access(path, F_OK);
}

bool is_regular_file(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode);
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
