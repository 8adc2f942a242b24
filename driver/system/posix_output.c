// Writes a file on POSIX, so that an error or a signal leaves the old one as it was.
#include "driver/write_file.h"

#include "driver/system/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; // as in Linux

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
    sigset_t old_mask;
} Writing;

// The path of `name` in the folder of `path`.
static char *path_beside(Context *context, const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    return arena_format(context, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

// Only root can give a file away, but anyone can give it to a group of their own. False if neither stays.
static bool copy_owner(int descriptor, const struct stat *old) {
    return !fchown(descriptor, old->st_uid, old->st_gid) || !fchown(descriptor, (uid_t)-1, old->st_gid);
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static void create_temporary_file(Writing *writing) {
    char *path = path_beside(writing->context, writing->final_path, ".irtx-XXXXXX");
    writing->descriptor = mkstemp(path);
    if (writing->descriptor < 0)
        fail_on_file(writing->context, "write", writing->name);
    writing->created_path = path;
    fchmod(writing->descriptor, writing->old ? writing->old->st_mode & 0777 : new_file_mode());
    if (writing->old)
        copy_owner(writing->descriptor, writing->old);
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
    // The file is removed on the way out, and then the signal ends irtx.
    if (writing->final_path && is_fatal_signal_pending(&writing->old_mask))
        context_abandon(writing->context);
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

static bool write_regular_file(Writing *writing, const char *path, const struct stat *old) {
    if (old && access(path, W_OK))
        fail_on_file(writing->context, "write", writing->name);
    writing->old = old;
    writing->final_path = path;
    hold_fatal_signals(&writing->old_mask);
    bool is_written = try_writing(writing);
    if (!is_written && writing->created_path)
        unlink(writing->created_path);
    release_signals(&writing->old_mask);
    return is_written;
}

// /dev/stdout may lead to a regular file, which the shell holds open and may be appending to.
static bool names_open_stream(const char *path) {
    return text_is_one_of(text_of(path), "/dev/stdout /dev/stderr") || text_starts_with(text_of(path), "/dev/fd/") ||
           text_starts_with(text_of(path), "/proc/self/fd/");
}

// The file that a chain of symbolic links leads to, whether it exists or not. Replacing that leaves the links alone.
static const char *follow_links(Context *context, const char *path) {
    char target[PATH_MAX];
    for (int count = 0; count < MOST_LINKS && !names_open_stream(path); count++) {
        ssize_t size = readlink(path, target, sizeof target - 1);
        if (size <= 0)
            break;
        target[size] = 0;
        path = path_beside(context, target[0] == '/' ? "" : path, target);
    }
    return path;
}

bool output_is_replaceable(Context *context, const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && !names_open_stream(follow_links(context, path)) &&
           (stat(path, &status) || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

static bool write_to_path(Writing *writing) {
    const char *path = writing->name;
    struct stat status;
    bool exists = !lstat(path, &status);
    if (exists && S_ISLNK(status.st_mode)) {
        path = follow_links(writing->context, path);
        exists = !stat(writing->name, &status);
    }
    if (!names_open_stream(path) && (exists ? S_ISREG(status.st_mode) : errno == ENOENT))
        return write_regular_file(writing, path, exists ? &status : NULL);
    return write_through(writing, open(writing->name, O_WRONLY | O_APPEND));
}

void write_output(Context *context, const char *path, void (*produce)(void *data, Output *output), void *data) {
    bool is_standard = strcmp(path, "-") == 0;
    Writing writing = {.context = context,
                       .name = is_standard ? "<stdout>" : path,
                       .descriptor = -1,
                       .produce = produce,
                       .data = data};
    if (!(is_standard ? write_through(&writing, dup(STDOUT_FILENO)) : write_to_path(&writing)))
        context_abandon(context);
}
