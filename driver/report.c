// Writes a diagnostic as text.
#include "driver/report.h"

#include "driver/system/system.h"
#include "support/printable.h"

#include <stdlib.h>

enum { ESCAPED_BYTE_WIDTH = 3 };

// Most runs report nothing, and so need not touch stdio.
FILE *error_stream(void) {
    static char buffer[2048];
    static bool has_buffer;
    if (!has_buffer)
        setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    has_buffer = true;
    return stderr;
}

// The characters in `kept` are shown though they are not printable.
static bool is_shown_as_it_is(Character character, const char *kept) {
    return character.is_printable || (character.code && character.code < ' ' && strchr(kept, (int)character.code));
}

// Writes each byte of an unprintable character as \XX, as a string in the IR would.
static void show_escaped(FILE *stream, Text text, const char *kept) {
    for (size_t at = 0; at < text.size;) {
        Character character = character_at(text, at);
        for (size_t end = at + character.size; at < end; at++) {
            if (is_shown_as_it_is(character, kept))
                fputc(text.data[at], stream);
            else
                fprintf(stream, "\\%02X", (unsigned char)text.data[at]);
        }
    }
}

static void show_excerpt(FILE *stream, const Diagnostic *diagnostic, bool has_colour) {
    show_escaped(stream, diagnostic->excerpt, "\t");
    fputc('\n', stream);
    for (size_t at = 0; at < diagnostic->caret;) {
        Character character = character_at(diagnostic->excerpt, at);
        if (is_shown_as_it_is(character, "\t"))
            fputc(character.code == '\t' ? '\t' : ' ', stream);
        else
            fprintf(stream, "%*s", (int)character.size * ESCAPED_BYTE_WIDTH, "");
        at += character.size;
    }
    fputs(has_colour ? "\033[1;32m^\033[0m\n" : "^\n", stream);
}

void show_name(const char *name) {
    show_escaped(error_stream(), text_of(name), "");
}

static void show_located(FILE *stream, const Diagnostic *diagnostic) {
    static const char *const colours[] = {
        [SEVERITY_NOTE] = "\033[36m", [SEVERITY_WARNING] = "\033[35m", [SEVERITY_ERROR] = "\033[31m"};
    const char *no_colour = getenv("NO_COLOR");
    bool has_colour = is_terminal(stream) && !(no_colour && *no_colour);
    fputs(has_colour ? "\033[1m" : "", stream);
    show_escaped(stream, text_of(diagnostic->file ? diagnostic->file : "irtx"), "");
    if (diagnostic->line)
        fprintf(stream, ":%u:%u", diagnostic->line, diagnostic->column);
    fprintf(stream, ": %s%s:%s ", has_colour ? colours[diagnostic->severity] : "", severity_name(diagnostic->severity),
            has_colour ? "\033[0m" : "");
    show_escaped(stream, text_of(diagnostic->message), "");
    fputc('\n', stream);
    if (diagnostic->line)
        show_excerpt(stream, diagnostic, has_colour);
}

bool show_diagnostic(FILE *stream, const Diagnostic *diagnostic) {
    if (diagnostic->severity == SEVERITY_NOTE && !diagnostic->file) {
        show_escaped(stream, text_of(diagnostic->message), "\t\n");
        fputc('\n', stream);
    } else {
        for (; diagnostic; diagnostic = diagnostic->notes)
            show_located(stream, diagnostic);
    }
    return !fflush(stream);
}

void report_to_stderr(void *unused, const Diagnostic *diagnostic) {
    (void)unused;
    show_diagnostic(error_stream(), diagnostic);
}
