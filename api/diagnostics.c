// Keeps diagnostics for the library's caller.
#include "api/handle.h"

#include <stdio.h>
#include <stdlib.h>

static bool reserve_diagnostic(irtx_module *handle) {
    if (handle->diagnostic_count < handle->diagnostic_capacity)
        return true;
    size_t capacity = handle->diagnostic_capacity * 2 + 8;
    irtx_diagnostic **grown = realloc(handle->diagnostics, capacity * sizeof *grown);
    if (!grown)
        return false;
    handle->diagnostics = grown;
    handle->diagnostic_capacity = capacity;
    return true;
}

// One allocation holds the record and the whole line, whose end is the message. The file's name is the context's.
static irtx_diagnostic *copy_diagnostic(const Diagnostic *diagnostic) {
    const char *file = diagnostic->file ? diagnostic->file : "irtx";
    char place[32] = "";
    if (diagnostic->line)
        snprintf(place, sizeof place, ":%u:%u", diagnostic->line, diagnostic->column);
    size_t size = strlen(file) + sizeof place + sizeof ": warning: " + strlen(diagnostic->message);
    irtx_diagnostic *kept = malloc(sizeof *kept + size);
    if (!kept)
        return NULL;
    char *line = (char *)(kept + 1);
    size_t length = (size_t)snprintf(line, size, "%s%s: %s: %s", file, place, severity_name(diagnostic->severity),
                                     diagnostic->message);
    *kept = (irtx_diagnostic){(irtx_severity)diagnostic->severity,
                              line + length - strlen(diagnostic->message),
                              diagnostic->file,
                              diagnostic->line,
                              diagnostic->column,
                              diagnostic->notes ? copy_diagnostic(diagnostic->notes) : NULL};
    return kept;
}

void keep_diagnostic(void *data, const Diagnostic *diagnostic) {
    irtx_module *handle = data;
    irtx_diagnostic *kept = reserve_diagnostic(handle) ? copy_diagnostic(diagnostic) : NULL;
    if (diagnostic->severity == SEVERITY_ERROR && !(handle->keeps_first_error && handle->has_new_error))
        handle->error = kept ? (const char *)(kept + 1) : "irtx: error: out of memory";
    handle->has_new_error |= diagnostic->severity == SEVERITY_ERROR;
    if (kept)
        handle->diagnostics[handle->diagnostic_count++] = kept;
}

void free_diagnostics(irtx_module *handle) {
    for (size_t i = 0; i < handle->diagnostic_count; i++) {
        for (const irtx_diagnostic *part = handle->diagnostics[i], *next; part; part = next) {
            next = part->note;
            free((void *)part);
        }
    }
    free(handle->diagnostics);
}

const char *irtx_error(const irtx_module *module) {
    return module ? module->error : "irtx: error: out of memory";
}

const irtx_diagnostic *irtx_diagnostic_at(const irtx_module *module, size_t index) {
    return module && index < module->diagnostic_count ? module->diagnostics[index] : NULL;
}
