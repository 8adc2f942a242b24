// Picks the command, runs it, and turns a failure into exit status 1.
#include "driver/command.h"
#include "driver/report.h"
#include "driver/system/system.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    void (*run)(Invocation *invocation);
} Subcommand;

static const Subcommand subcommands[] = {
    {"annotations", command_annotations},
    {"check", command_check},
    {"global", command_global},
    {"layout", command_layout},
    {"reduce", command_reduce},
    {"graph", command_graph},
    {"link", command_link},
    {"symbols", command_symbols},
};

// A bare word that names no file may be a mistyped command.
static void reject_mistyped_command(Context *context, const char *word) {
    if (strchr(word, '-') || strchr(word, '.') || strchr(word, '/'))
        return;
    Suggestion suggestion = {.typed = text_of(word)};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        suggestion_offer(&suggestion, text_of(subcommands[i].name));
    if (suggestion.nearest.data && !file_exists(word))
        fail(context, "'%s' is neither a file nor a command%s", word, suggestion_hint(context, &suggestion, ""));
}

static void run_command(void *data) {
    Invocation *invocation = data;
    prepare_process(invocation->context, &invocation->argument_count, &invocation->arguments);
    const char *first = invocation->argument_count > 1 ? invocation->arguments[1] : "-";
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(first, subcommands[i].name) != 0)
            continue;
        invocation->argument_count--;
        invocation->arguments++;
        subcommands[i].run(invocation);
        return;
    }
    reject_mistyped_command(invocation->context, first);
    command_transform(invocation);
}

int main(int argument_count, char **arguments) {
    char error_buffer[2048]; // exit() is called while it lives
    setvbuf(stderr, error_buffer, _IOFBF, sizeof error_buffer);
    Context context = {.report = report_to_stderr};
    Invocation invocation = {.context = &context, .argument_count = argument_count, .arguments = arguments};
    // The system frees the memory faster than context_release() would.
    exit(context_run(&context, run_command, &invocation) ? invocation.status : 1);
}
