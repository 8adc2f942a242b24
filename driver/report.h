// Shows diagnostics to the user.
#ifndef IRTX_DRIVER_REPORT_H
#define IRTX_DRIVER_REPORT_H

#include "support/diagnostic.h"

// A Context's `report`. It writes `file:line:col: error: text`, the line and a caret to standard error, in colour
// on a terminal unless NO_COLOR is set. Characters that are not printable are escaped.
void report_to_stderr(void *unused, const Diagnostic *diagnostic);

// Writes a file name to standard error, escaped in the same way.
void show_name(const char *name);

#endif
