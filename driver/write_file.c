// Writes a file so that an error leaves the old one as it was.
#include "driver/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Context *context;
    const char *name;
    int descriptor;
    void (*produce)(void *data, Output *output);
    void *data;
    const char *final_path;
    char *temporary_path; // NULL when writing directly
    mode_t mode;
} Writing;

static void write_text(void *data, Text text) {
    const Writing *writing = data;
    while (text.size) {
        ssize_t count = write(writing->descriptor, text.data, text.size);
        if (count < 0 && errno != EINTR)
            fail_on_file(writing->context, "write", writing->name);
        if (count > 0)
            text = (Text){text.data + count, text.size - (size_t)count};
    }
}

static void write_and_close(void *data) {
    Writing *writing = data;
    if (writing->descriptor < 0)
        fail_on_file(writing->context, "write", writing->name);
    if (writing->temporary_path)
        fchmod(writing->descriptor, writing->mode);
    Output output = {.context = writing->context, .sink = write_text, .sink_data = writing};
    writing->produce(writing->data, &output);
    output_flush(&output);
    context_free(writing->context, output.start);
    int descriptor = writing->descriptor;
    writing->descriptor = -1;
    if (close(descriptor) || (writing->temporary_path && rename(writing->temporary_path, writing->final_path)))
        fail_on_file(writing->context, "write", writing->name);
}

static bool write_through(Writing *writing, int descriptor) {
    writing->descriptor = descriptor;
    bool is_written = context_run(writing->context, write_and_close, writing);
    if (writing->descriptor >= 0)
        close(writing->descriptor);
    return is_written;
}

// `old` describes the file that is replaced, if there is one. A link to it stays a link.
static bool write_by_renaming(Writing *writing, const struct stat *old) {
    char resolved_path[PATH_MAX];
    if (old && (access(writing->name, W_OK) || !realpath(writing->name, resolved_path)))
        fail_on_file(writing->context, "write", writing->name);
    mode_t mask = umask(0);
    umask(mask);
    writing->mode = old ? old->st_mode & 0777 : 0666 & ~mask;
    writing->final_path = arena_string(writing->context, text_of(old ? resolved_path : writing->name));
    const char *slash = strrchr(writing->final_path, '/');
    static const char pattern[] = ".irtx-XXXXXX";
    size_t folder_size = slash ? (size_t)(slash + 1 - writing->final_path) : 0;
    writing->temporary_path = arena_allocate(writing->context, folder_size + sizeof pattern);
    memcpy(writing->temporary_path, writing->final_path, folder_size);
    memcpy(writing->temporary_path + folder_size, pattern, sizeof pattern);

    sigset_t stopping, before;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGINT);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGHUP);
    sigprocmask(SIG_BLOCK, &stopping, &before);
    int descriptor = mkstemp(writing->temporary_path);
    bool is_written = write_through(writing, descriptor);
    if (!is_written && descriptor >= 0)
        unlink(writing->temporary_path);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_written;
}

// /dev/stdout may lead to a regular file, which the shell holds open and may be appending to.
static bool names_open_stream(const char *path) {
    return text_is_one_of(text_of(path), "/dev/stdout /dev/stderr") || text_starts_with(text_of(path), "/dev/fd/");
}

bool output_is_replaceable(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && !names_open_stream(path) &&
           (stat(path, &status) || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

void write_output(Context *context, const char *path, void (*produce)(void *data, Output *output), void *data) {
    Writing writing = {.context = context, .name = path, .produce = produce, .data = data};
    struct stat status;
    bool is_written;
    if (strcmp(path, "-") == 0) {
        writing.name = "<stdout>";
        is_written = write_through(&writing, dup(STDOUT_FILENO));
    } else if (lstat(path, &status)) {
        is_written = write_by_renaming(&writing, NULL);
    } else if (!names_open_stream(path) && !stat(path, &status) && S_ISREG(status.st_mode)) {
        is_written = write_by_renaming(&writing, &status);
    } else {
        is_written = write_through(&writing, open(path, O_WRONLY | O_CREAT | O_APPEND, 0666));
    }
    if (!is_written)
        context_abandon(context);
}
