// Reads a whole file as a Source. "-" is standard input.
#ifndef IRTX_SUPPORT_READ_FILE_H
#define IRTX_SUPPORT_READ_FILE_H

#include "support/diagnostic.h"

// Fails with "cannot ACTION 'NAME'" and the reason in errno.
_Noreturn void fail_on_file(Context *context, const char *action, const char *name);

// Fails if a text of this size is past the limit.
void check_source_size(Context *context, const char *name, uint64_t size);

Source read_source(Context *context, const char *path);

// Maps a large file until the process ends, which saves copying it. Nothing may rewrite it in place meanwhile.
Source map_source(Context *context, const char *path);

#endif
