// A run that goes on after errors. Its diagnostics are held back in a log, and reported in file order at its end.
#ifndef IRTX_SUPPORT_LOG_H
#define IRTX_SUPPORT_LOG_H

#include "support/diagnostic.h"
#include "support/vector.h"

// A run reports the first MOST_REPORTED errors, and as many warnings. It stops looking once it has MOST_LOGGED errors.
enum { MOST_REPORTED = 100, MOST_LOGGED = 10000 };

typedef struct {
    Diagnostic diagnostic; // not located yet
    uint32_t number;       // in the order of arrival
    bool is_withdrawn;     // it turned out to follow from another
} LogEntry;

struct Log {
    VECTOR(LogEntry) entries;
    uint32_t error_count;
};

// Runs `work` with a log, and then reports what it holds. Returns false if that is an error, or if `work` failed.
// Under it, a warning that counts as an error does not fail.
bool context_run_logged(Context *context, void (*work)(void *data), void *data);

// Runs a part of the work that the rest can do without. With a log, a failure in it only makes the result false, unless
// memory has run out or the log is full. With none, this is a plain call.
bool context_attempt(Context *context, void (*work)(void *data), void *data);

// For report_at(). The message is copied.
void log_add(Context *context, const Diagnostic *diagnostic);

// False once a log has so many entries that another is unlikely to be shown, and is not worth a search of the module.
static inline bool wants_suggestions(const Context *context) {
    return !context->log || context->log->error_count < MOST_REPORTED;
}

#endif
