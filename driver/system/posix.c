// What Linux, macOS and the BSDs do alike.
#include "driver/system/system.h"
#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LARGEST_READ = 1 << 30 }; // macOS refuses more than INT_MAX

// NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to it
void prepare_process(Context *context, int *argument_count, char ***arguments) {
    (void)context;
    (void)argument_count;
    (void)arguments;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

// Setting up a FILE would take longer than reading a small module does.
bool open_for_reading(const char *path, InputFile *file) {
    file->descriptor = open(path, O_RDONLY);
    return file->descriptor >= 0;
}

void close_file(InputFile file) {
    close(file.descriptor);
}

InputFile standard_input(void) {
    return (InputFile){.descriptor = STDIN_FILENO};
}

size_t read_bytes(InputFile file, char *to, size_t room) {
    size_t size = 0;
    while (size < room) {
        ssize_t count = read(file.descriptor, to + size, room - size < LARGEST_READ ? room - size : LARGEST_READ);
        if (!count)
            break;
        if (count > 0)
            size += (size_t)count;
        else if (errno != EINTR)
            return SIZE_MAX;
    }
    return size;
}

uint64_t size_of_file(InputFile file) {
    struct stat status;
    return fstat(file.descriptor, &status) ? 0 : (uint64_t)status.st_size;
}

// The file goes over the start of an empty mapping, whose rest gives the zeros behind the text.
const char *map_file(InputFile file, size_t size) {
    char *text = mmap(NULL, size + READ_SLACK, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (text == MAP_FAILED || mmap(text, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file.descriptor, 0) != text)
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
