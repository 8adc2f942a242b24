// Writes a diagnostic to standard error.
#include "driver/report.h"

#include "support/printable.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ESCAPED_BYTE_WIDTH = 3 };

// The characters in `kept` are shown though they are not printable.
static bool is_shown_as_it_is(Character character, const char *kept) {
    return character.is_printable || (character.code && character.code < ' ' && strchr(kept, (int)character.code));
}

// Writes each byte of an unprintable character as \XX, as a string in the IR would.
static void show_escaped(Text text, const char *kept) {
    for (size_t at = 0; at < text.size;) {
        Character character = character_at(text, at);
        for (size_t end = at + character.size; at < end; at++) {
            if (is_shown_as_it_is(character, kept))
                fputc(text.data[at], stderr);
            else
                fprintf(stderr, "\\%02X", (unsigned char)text.data[at]);
        }
    }
}

static void show_excerpt(const Diagnostic *diagnostic, bool has_colour) {
    show_escaped(diagnostic->excerpt, "\t");
    fputc('\n', stderr);
    for (size_t at = 0; at < diagnostic->caret;) {
        Character character = character_at(diagnostic->excerpt, at);
        if (is_shown_as_it_is(character, "\t"))
            fputc(character.code == '\t' ? '\t' : ' ', stderr);
        else
            fprintf(stderr, "%*s", (int)character.size * ESCAPED_BYTE_WIDTH, "");
        at += character.size;
    }
    fputs(has_colour ? "\033[1;32m^\033[0m\n" : "^\n", stderr);
}

void show_name(const char *name) {
    show_escaped(text_of(name), "");
}

void report_to_stderr(void *unused, const Diagnostic *diagnostic) {
    (void)unused;
    if (diagnostic->severity == SEVERITY_NOTE) {
        show_escaped(text_of(diagnostic->message), "\t\n");
        fputc('\n', stderr);
        fflush(stderr);
        return;
    }
    const char *no_colour = getenv("NO_COLOR");
    bool has_colour = isatty(STDERR_FILENO) && !(no_colour && *no_colour);
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    fputs(has_colour ? "\033[1m" : "", stderr);
    show_name(diagnostic->file ? diagnostic->file : "irtx");
    if (diagnostic->line)
        fprintf(stderr, ":%u:%u", diagnostic->line, diagnostic->column);
    fprintf(stderr, ": %s%s:%s ",
            !has_colour ? ""
            : is_error  ? "\033[31m"
                        : "\033[35m",
            is_error ? "error" : "warning", has_colour ? "\033[0m" : "");
    show_escaped(text_of(diagnostic->message), "");
    fputc('\n', stderr);
    if (diagnostic->line)
        show_excerpt(diagnostic, has_colour);
    fflush(stderr);
}
