// Writes a diagnostic to standard error.
#include "driver/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Control bytes from the input must not reach the terminal.
static void show_printable(Text text) {
    for (size_t at = 0; at < text.size; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        fputc((byte < ' ' && byte != '\t') || byte == 127 ? '?' : byte, stderr);
    }
}

static void show_excerpt(const Diagnostic *diagnostic, bool has_colour) {
    show_printable(diagnostic->excerpt);
    fputc('\n', stderr);
    for (size_t at = 0; at < diagnostic->caret; at++) {
        char byte = diagnostic->excerpt.data[at];
        if ((byte & 0xC0) != 0x80)
            fputc(byte == '\t' ? '\t' : ' ', stderr); // one column for each UTF-8 character
    }
    fputs(has_colour ? "\033[1;32m^\033[0m\n" : "^\n", stderr);
}

void report_to_stderr(void *unused, const Diagnostic *diagnostic) {
    (void)unused;
    if (diagnostic->severity == SEVERITY_NOTE) {
        fprintf(stderr, "%s\n", diagnostic->message);
        fflush(stderr);
        return;
    }
    const char *no_colour = getenv("NO_COLOR");
    bool has_colour = isatty(STDERR_FILENO) && !(no_colour && *no_colour);
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    fprintf(stderr, "%s%s", has_colour ? "\033[1m" : "", diagnostic->file ? diagnostic->file : "irtx");
    if (diagnostic->line)
        fprintf(stderr, ":%u:%u", diagnostic->line, diagnostic->column);
    fprintf(stderr, ": %s%s:%s ",
            !has_colour ? ""
            : is_error  ? "\033[31m"
                        : "\033[35m",
            is_error ? "error" : "warning", has_colour ? "\033[0m" : "");
    show_printable(text_of(diagnostic->message));
    fputc('\n', stderr);
    if (diagnostic->line)
        show_excerpt(diagnostic, has_colour);
    fflush(stderr);
}
