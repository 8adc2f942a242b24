// Formats a diagnostic, finds its line and column, and picks the name that a typo meant.
#include "support/diagnostic.h"

#include "support/log.h"

#include <stdio.h>

enum { MESSAGE_SIZE = 2048, EXCERPT_REACH = 160, LONGEST_SUGGESTION = 63 };

static void locate(Diagnostic *diagnostic, KnownLine *line, const Source *source, uint32_t offset) {
    const char *text = source->text.data;
    if (line->text != text)
        *line = (KnownLine){.text = text};
    if (offset < line->start) {
        // Step back to the start of the offset's line.
        for (uint32_t at = offset; at < line->start; at++)
            line->index -= text[at] == '\n';
        line->start = offset;
        while (line->start && text[line->start - 1] != '\n')
            line->start--;
    }
    const char *newline;
    while ((newline = memchr(text + line->start, '\n', offset - line->start))) {
        line->start = (uint32_t)(newline + 1 - text);
        line->index++;
    }
    size_t column = offset - line->start;
    size_t end = offset;
    while (end < source->text.size && end < offset + EXCERPT_REACH && text[end] != '\n' && text[end] != '\r')
        end++;
    diagnostic->line = line->index + 1;
    diagnostic->column = (uint32_t)column + 1;
    diagnostic->caret = column < EXCERPT_REACH ? column : EXCERPT_REACH;
    diagnostic->excerpt = (Text){text + offset - diagnostic->caret, end - offset + diagnostic->caret};
}

void deliver(Context *context, Diagnostic *diagnostic) {
    for (Diagnostic *part = diagnostic; part; part = part->notes) {
        part->file = part->source ? part->source->name : NULL;
        if (part->source && part->offset <= part->source->text.size)
            locate(part, &context->known_line, part->source, part->offset);
    }
    context->report(context->report_data, diagnostic);
}

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}

static void hold_note(Context *context, Diagnostic held) {
    Diagnostic **end = &context->notes;
    while (*end)
        end = &(*end)->notes;
    held.message = arena_string(context, text_of(held.message));
    *end = memcpy(arena_allocate(context, sizeof held), &held, sizeof held);
}

void report_at(Context *context, Severity severity, const Source *source, uint32_t offset, const char *format,
               va_list arguments) {
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    Diagnostic diagnostic = {.severity = severity, .message = message, .source = source, .offset = offset};
    if (severity == SEVERITY_NOTE) {
        hold_note(context, diagnostic);
        return;
    }
    diagnostic.notes = context->is_out_of_memory ? NULL : context->notes;
    context->notes = NULL;
    if (context->log && !context->is_out_of_memory)
        log_add(context, &diagnostic);
    else
        deliver(context, &diagnostic);
}

_Noreturn void fail(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(context, SEVERITY_ERROR, NULL, NO_OFFSET, format, arguments);
    va_end(arguments);
    context_abandon(context);
}

_Noreturn void fail_at(Context *context, const Source *source, uint32_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(context, SEVERITY_ERROR, source, offset, format, arguments);
    va_end(arguments);
    context_abandon(context);
}

void note(Context *context, const char *message) {
    context->report(context->report_data, &(Diagnostic){.severity = SEVERITY_NOTE, .message = message});
}

void note_on(Context *context, const Source *source, const char *message) {
    Diagnostic diagnostic = {SEVERITY_NOTE, message, source, NO_OFFSET, .notes = context->notes};
    context->notes = NULL;
    deliver(context, &diagnostic);
}

// The number of insertions, deletions, replacements and swaps of neighbours. It keeps the table's last three rows.
static size_t edit_distance(Text typed, Text candidate) {
    uint8_t rows[3][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= typed.size; i++) {
        uint8_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= candidate.size; j++) {
            size_t best = i && j ? above[j - 1] + (size_t)(typed.data[i - 1] != candidate.data[j - 1]) : i + j;
            if (i && j && (above[j] < best || row[j - 1] < best))
                best = (above[j] < row[j - 1] ? above[j] : row[j - 1]) + 1u;
            if (i > 1 && j > 1 && typed.data[i - 1] == candidate.data[j - 2] &&
                typed.data[i - 2] == candidate.data[j - 1] && two_above[j - 2] < best)
                best = two_above[j - 2] + 1u;
            row[j] = (uint8_t)best;
        }
    }
    return rows[typed.size % 3][candidate.size];
}

void suggestion_offer(Suggestion *suggestion, Text candidate) {
    if (candidate.size > LONGEST_SUGGESTION || suggestion->typed.size > LONGEST_SUGGESTION)
        return;
    size_t longer = candidate.size > suggestion->typed.size ? candidate.size : suggestion->typed.size;
    size_t least = 2 * longer - candidate.size - suggestion->typed.size; // the difference in length
    if (least * 2 > longer || (suggestion->nearest.data && least >= suggestion->distance))
        return;
    size_t distance = edit_distance(suggestion->typed, candidate);
    if (distance * 2 <= longer && (!suggestion->nearest.data || distance < suggestion->distance)) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_hint(Context *context, const Suggestion *suggestion, const char *prefix) {
    if (!suggestion->nearest.data)
        return "";
    return arena_format(context, "; did you mean '%s%s'?", prefix, arena_string(context, suggestion->nearest));
}
