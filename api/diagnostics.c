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
void keep_diagnostic(void *data, const Diagnostic *diagnostic) {
    static const char *const labels[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    irtx_module *handle = data;
    const char *file = diagnostic->file ? diagnostic->file : "irtx";
    char place[32] = "";
    if (diagnostic->line)
        snprintf(place, sizeof place, ":%u:%u", diagnostic->line, diagnostic->column);
    size_t size = strlen(file) + sizeof place + sizeof ": warning: " + strlen(diagnostic->message);
    irtx_diagnostic *kept = reserve_diagnostic(handle) ? malloc(sizeof *kept + size) : NULL;
    if (diagnostic->severity == SEVERITY_ERROR)
        handle->error = kept ? (const char *)(kept + 1) : "irtx: error: out of memory";
    if (!kept)
        return;
    char *line = (char *)(kept + 1);
    size_t length =
        (size_t)snprintf(line, size, "%s%s: %s: %s", file, place, labels[diagnostic->severity], diagnostic->message);
    *kept = (irtx_diagnostic){(irtx_severity)diagnostic->severity, line + length - strlen(diagnostic->message),
                              diagnostic->file, diagnostic->line, diagnostic->column};
    handle->diagnostics[handle->diagnostic_count++] = kept;
}

void free_diagnostics(irtx_module *handle) {
    for (size_t i = 0; i < handle->diagnostic_count; i++)
        free(handle->diagnostics[i]);
    free(handle->diagnostics);
}

const char *irtx_error(const irtx_module *module) {
    return module ? module->error : "irtx: error: out of memory";
}

const irtx_diagnostic *irtx_diagnostic_at(const irtx_module *module, size_t index) {
    return module && index < module->diagnostic_count ? module->diagnostics[index] : NULL;
}
