// Errors, warnings and notes. They go to the context's `report` callback; nothing here prints.
#ifndef IRTX_SUPPORT_DIAGNOSTIC_H
#define IRTX_SUPPORT_DIAGNOSTIC_H

#include "support/context.h"

#include <stdarg.h>

// The offset of something that has no place in the source.
#define NO_OFFSET UINT32_MAX

// Offsets are 32 bits wide.
#define MAX_SOURCE_SIZE ((size_t)INT32_MAX)

// A text that diagnostics point into. READ_SLACK zero bytes follow `text`.
typedef struct {
    const char *name;
    Text text;
    bool is_mapped; // from a file, so that its pages can be given back and come again when they are read
} Source;

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// Valid only during the call of `report`.
struct Diagnostic {
    Severity severity;
    const char *message;
    const Source *source; // NULL if it concerns no file
    uint32_t offset;      // or NO_OFFSET
    Diagnostic *notes;    // the first; in a note, the next

    // Set by deliver().
    const char *file;      // NULL if it concerns no file
    uint32_t line, column; // from 1; 0 if it has no place in the file
    Text excerpt;          // the line, or the part of a long one around the column
    size_t caret;          // the index of the column in `excerpt`
};

// Report an error and leave the innermost context_run().
PRINTF_LIKE(2) _Noreturn void fail(Context *context, const char *format, ...);
PRINTF_LIKE(4) _Noreturn void fail_at(Context *context, const Source *source, uint32_t offset, const char *format, ...);

// Only reports. `source` may be NULL. It can report exhausted memory. A note waits for the next error or warning.
void report_at(Context *context, Severity severity, const Source *source, uint32_t offset, const char *format,
               va_list arguments);

// Finds the lines of a diagnostic and of its notes, and calls `report`.
void deliver(Context *context, Diagnostic *diagnostic);

// "note", "warning" or "error".
const char *severity_name(Severity severity);

// Reports a line that the user asked for. It is shown as it is, at any length.
void note(Context *context, const char *message);

// Reports a note on a whole file at once, with the notes that are waiting.
void note_on(Context *context, const Source *source, const char *message);

// Keeps the candidate nearest to a mistyped name. Zero it, set `typed`, and offer it each right name.
typedef struct {
    Text typed;
    Text nearest;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, Text candidate);

// "; did you mean 'PREFIXname'?", or "" when no candidate was near.
const char *suggestion_hint(Context *context, const Suggestion *suggestion, const char *prefix);

#endif
