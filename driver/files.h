// Reading a whole file, and writing one so that an error leaves the old one as it was. "-" is the standard stream.
#ifndef IRTX_DRIVER_FILES_H
#define IRTX_DRIVER_FILES_H

#include "support/diagnostic.h"
#include "support/output.h"

// Fails with "cannot ACTION 'NAME'" and the reason in errno.
_Noreturn void fail_on_file(Context *context, const char *action, const char *name);

// Fails if a text of this size is past the limit.
void check_source_size(Context *context, const char *name, uint64_t size);

Source read_source(Context *context, const char *path);

// Maps a large file until the process ends, which saves copying it. Nothing may rewrite it in place meanwhile.
Source map_source(Context *context, const char *path);

// Whether a second write to `path` takes the place of the first, as it does not on a stream.
bool output_is_replaceable(const char *path);

// Calls `produce` to write the file. A regular file is written beside its place and renamed into it, unless it is new
// and small; the signals that would stop irtx are held back meanwhile. A device or a pipe is written directly.
void write_output(Context *context, const char *path, void (*produce)(void *data, Output *output), void *data);

#endif
