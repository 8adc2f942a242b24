// Writes a file so that an error leaves the old one as it was.
#include "driver/write_file.h"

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
    int descriptor; // -1 until a regular file's first text is ready
    void (*produce)(void *data, Output *output);
    void *data;
    bool is_produced;

    // For a regular file.
    const struct stat *old; // the one that is replaced, or NULL
    const char *final_path;
    const char *created_path; // what to remove after an error
} Writing;

static void create_temporary_file(Writing *writing) {
    const char *slash = strrchr(writing->final_path, '/');
    char *path = arena_format(writing->context, "%.*s.irtx-XXXXXX", slash ? (int)(slash + 1 - writing->final_path) : 0,
                              writing->final_path);
    writing->descriptor = mkstemp(path);
    if (writing->descriptor < 0)
        fail_on_file(writing->context, "write", writing->name);
    writing->created_path = path;
    mode_t mask = umask(0);
    umask(mask);
    fchmod(writing->descriptor, writing->old ? writing->old->st_mode & 0777 : 0666 & ~mask);
}

// A new file that takes a single write needs no temporary one, which is a twentieth of a small module's time.
static void create_file(Writing *writing) {
    if (writing->is_produced && !writing->old)
        writing->descriptor = open(writing->final_path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (writing->descriptor >= 0)
        writing->created_path = writing->final_path;
    else
        create_temporary_file(writing);
}

static void write_text(void *data, Text text) {
    Writing *writing = data;
    if (writing->descriptor < 0)
        create_file(writing);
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
    Output output = {.context = writing->context, .sink = write_text, .sink_data = writing};
    writing->produce(writing->data, &output);
    writing->is_produced = true;
    write_text(writing, (Text){output.start, output.size});
    context_free(writing->context, output.start);
    int descriptor = writing->descriptor;
    writing->descriptor = -1;
    if (close(descriptor) ||
        (writing->created_path != writing->final_path && rename(writing->created_path, writing->final_path)))
        fail_on_file(writing->context, "write", writing->name);
}

static bool try_writing(Writing *writing) {
    bool is_written = context_run(writing->context, write_and_close, writing);
    if (writing->descriptor >= 0)
        close(writing->descriptor);
    return is_written;
}

static bool write_through(Writing *writing, int descriptor) {
    if (descriptor < 0)
        fail_on_file(writing->context, "write", writing->name);
    writing->descriptor = descriptor;
    return try_writing(writing);
}

// A link to the `old` file stays a link.
static bool write_regular_file(Writing *writing, const struct stat *old) {
    char resolved_path[PATH_MAX];
    if (old && (access(writing->name, W_OK) || !realpath(writing->name, resolved_path)))
        fail_on_file(writing->context, "write", writing->name);
    writing->old = old;
    writing->final_path = old ? arena_string(writing->context, text_of(resolved_path)) : writing->name;

    sigset_t stopping, before;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGINT);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGHUP);
    sigprocmask(SIG_BLOCK, &stopping, &before);
    bool is_written = try_writing(writing);
    if (!is_written && writing->created_path)
        unlink(writing->created_path);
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
    Writing writing = {.context = context, .name = path, .descriptor = -1, .produce = produce, .data = data};
    struct stat status;
    bool is_written;
    if (strcmp(path, "-") == 0) {
        writing.name = "<stdout>";
        is_written = write_through(&writing, dup(STDOUT_FILENO));
    } else if (lstat(path, &status)) {
        is_written = write_regular_file(&writing, NULL);
    } else if (!names_open_stream(path) && !stat(path, &status) && S_ISREG(status.st_mode)) {
        is_written = write_regular_file(&writing, &status);
    } else {
        is_written = write_through(&writing, open(path, O_WRONLY | O_CREAT | O_APPEND, 0666));
    }
    if (!is_written)
        context_abandon(context);
}
