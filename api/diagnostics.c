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

// One allocation holds the record, the whole line, whose end is the message, and the file's name.
static irtx_diagnostic *copy_diagnostic(const irtx_module *handle, const Diagnostic *diagnostic) {
    const char *file = diagnostic->file ? diagnostic->file : "irtx";
    bool blames_edits =
        handle->is_verifying_edits && diagnostic->severity == SEVERITY_ERROR && !handle->context.is_out_of_memory;
    const char *blame = blames_edits ? "the edited module is not valid: " : "";
    char place[32] = "", built_place[512];
    describe_built_place(handle, diagnostic, built_place, sizeof built_place);
    bool has_line = diagnostic->line && !*built_place;
    if (has_line)
        snprintf(place, sizeof place, ":%u:%u", diagnostic->line, diagnostic->column);
    size_t message_size = strlen(blame) + strlen(built_place) + strlen(diagnostic->message);
    size_t size = strlen(file) + sizeof place + sizeof ": warning: " + message_size;
    irtx_diagnostic *kept = malloc(sizeof *kept + size + strlen(file) + 1);
    if (!kept)
        return NULL;
    char *line = (char *)(kept + 1);
    size_t length = (size_t)snprintf(line, size, "%s%s: %s: %s%s%s", file, place, severity_name(diagnostic->severity),
                                     blame, built_place, diagnostic->message);
    *kept = (irtx_diagnostic){(irtx_severity)diagnostic->severity,
                              line + length - message_size,
                              diagnostic->file ? memcpy(line + size, file, strlen(file) + 1) : NULL,
                              has_line ? diagnostic->line : 0,
                              has_line ? diagnostic->column : 0,
                              diagnostic->notes ? copy_diagnostic(handle, diagnostic->notes) : NULL};
    return kept;
}

void keep_diagnostic(void *data, const Diagnostic *diagnostic) {
    irtx_module *handle = data;
    irtx_diagnostic *kept = reserve_diagnostic(handle) ? copy_diagnostic(handle, diagnostic) : NULL;
    if (diagnostic->severity == SEVERITY_ERROR && !(handle->keeps_first_error && handle->has_new_error))
        handle->error = kept ? (const char *)(kept + 1) : "irtx: error: out of memory";
    handle->has_new_error |= diagnostic->severity == SEVERITY_ERROR;
    handle->error_count += diagnostic->severity == SEVERITY_ERROR;
    if (kept)
        handle->diagnostics[handle->diagnostic_count++] = kept;
}

void refuse_request(irtx_module *handle, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(&handle->context, SEVERITY_ERROR, NULL, NO_OFFSET, format, arguments);
    va_end(arguments);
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

size_t irtx_error_count(const irtx_module *module) {
    return module ? module->error_count : 1;
}

const irtx_diagnostic *irtx_diagnostic_at(const irtx_module *module, size_t index) {
    return module && index < module->diagnostic_count ? module->diagnostics[index] : NULL;
}
