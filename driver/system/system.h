// What the program asks of the system, beside support/system.h and driver/write_file.h. The Makefile picks the files of
// this folder that answer: windows.c, or posix*.c with linux.c or bsd.c. Paths and arguments are UTF-8 on Windows.
#ifndef IRTX_DRIVER_SYSTEM_SYSTEM_H
#define IRTX_DRIVER_SYSTEM_SYSTEM_H

#include "support/context.h"

#include <stdio.h>

// Comes before all else. The standard streams then pass bytes as they are, and a write that fails is an error like any
// other. It may replace main()'s arguments.
void prepare_process(Context *context, int *argument_count, char ***arguments);

bool file_exists(const char *path);
bool is_regular_file(const char *path);

// Whether a stream goes to a terminal that takes escape sequences.
bool is_terminal(FILE *stream);

// A clock for measuring intervals.
double seconds_now(void);

// A hint that much memory will be freed and allocated again.
void keep_freed_memory(void);

#endif
