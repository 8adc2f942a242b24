// Holds diagnostics back, sorts them, and reports the first of them.
#include "support/log.h"

#include <stdio.h>
#include <stdlib.h>

void log_add(Context *context, const Diagnostic *diagnostic) {
    Log *log = context->log;
    LogEntry entry = {*diagnostic, log->entries.count, false};
    entry.diagnostic.message = arena_string(context, text_of(diagnostic->message));
    vector_push(context, &log->entries, entry);
    log->error_count += diagnostic->severity == SEVERITY_ERROR;
}

bool context_attempt(Context *context, void (*work)(void *data), void *data) {
    if (!context->log) {
        work(data);
        return true;
    }
    if (context_run(context, work, data))
        return true;
    if (context->is_out_of_memory || context->log->error_count >= MOST_LOGGED)
        context_abandon(context);
    return false;
}

// What has no place comes last.
static int compare_log_entries(const void *one, const void *other) {
    const LogEntry *left = one, *right = other;
    if (left->diagnostic.offset != right->diagnostic.offset)
        return left->diagnostic.offset < right->diagnostic.offset ? -1 : 1;
    return left->number < right->number ? -1 : 1;
}

static bool are_on_one_line(const Diagnostic *first, const Diagnostic *second) {
    return second->source && second->source == first->source && second->offset != NO_OFFSET &&
           !memchr(second->source->text.data + first->offset, '\n', second->offset - first->offset);
}

// Of the errors on one line, the one that was found first is the cause. The entries are sorted.
static void withdraw_errors_on_one_line(Log *log) {
    LogEntry *cause = NULL;
    for (uint32_t i = 0; i < log->entries.count; i++) {
        LogEntry *entry = &log->entries.items[i];
        if (entry->is_withdrawn || entry->diagnostic.severity != SEVERITY_ERROR)
            continue;
        if (cause && are_on_one_line(&cause->diagnostic, &entry->diagnostic))
            (cause->number < entry->number ? entry : cause)->is_withdrawn = true;
        cause = entry->is_withdrawn ? cause : entry;
    }
}

// A node that several functions share may be warned about for each.
static bool repeats(const Diagnostic *diagnostic, const Diagnostic *last) {
    return last && diagnostic->offset == last->offset && strcmp(diagnostic->message, last->message) == 0;
}

static void report_left_out(Context *context, const Source *source, const char *what) {
    char message[64];
    snprintf(message, sizeof message, "only the first %d %s are shown", MOST_REPORTED, what);
    note_on(context, source, message);
}

bool context_run_logged(Context *context, void (*work)(void *data), void *data) {
    Log log = {0};
    context->log = &log;
    bool has_worked = context_run(context, work, data);
    context->log = NULL;
    if (log.entries.count)
        qsort(log.entries.items, log.entries.count, sizeof *log.entries.items, compare_log_entries);
    withdraw_errors_on_one_line(&log);
    uint32_t counts[SEVERITY_ERROR + 1] = {0};
    const Diagnostic *last = NULL;
    for (uint32_t i = 0; i < log.entries.count; i++) {
        Diagnostic *diagnostic = &log.entries.items[i].diagnostic;
        if (log.entries.items[i].is_withdrawn || repeats(diagnostic, last))
            continue;
        last = diagnostic;
        if (++counts[diagnostic->severity] <= MOST_REPORTED)
            deliver(context, diagnostic);
    }
    for (Severity severity = SEVERITY_WARNING; severity <= SEVERITY_ERROR; severity++)
        if (last && counts[severity] > MOST_REPORTED)
            report_left_out(context, last->source, severity == SEVERITY_ERROR ? "errors" : "warnings");
    vector_free(context, &log.entries);
    return has_worked && !counts[SEVERITY_ERROR];
}
