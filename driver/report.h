// Shows diagnostics to the user.
#ifndef IRTX_DRIVER_REPORT_H
#define IRTX_DRIVER_REPORT_H

#include "support/diagnostic.h"

#include <stdio.h>

// Writes `file:line:col: error: text`, the line and a caret, and then the same for each note. That is in colour on a
// terminal unless NO_COLOR is set. Characters that are not printable are escaped. False if the write fails.
bool show_diagnostic(FILE *stream, const Diagnostic *diagnostic);

// Standard error, with a buffer. Whoever writes to it must flush it, as the program ends without doing so.
FILE *error_stream(void);

// A Context's `report`, which shows it on standard error.
void report_to_stderr(void *unused, const Diagnostic *diagnostic);

// Writes a file name to standard error, escaped in the same way.
void show_name(const char *name);

#endif
