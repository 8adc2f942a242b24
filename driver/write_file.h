// Writes a file so that an error or a signal leaves the old one as it was. "-" is standard output.
#ifndef IRTX_DRIVER_WRITE_FILE_H
#define IRTX_DRIVER_WRITE_FILE_H

#include "support/output.h"
#include "support/read_file.h"

// Calls `produce` to write the file. A regular file is written beside its place and renamed into it, unless it is new
// and small; a signal ends irtx at the next write, once the unfinished file is removed. A device or a pipe is written
// directly.
void write_output(Context *context, const char *path, void (*produce)(void *data, Output *output), void *data);

#endif
