// Picks the command, runs it, and turns a failure into exit status 1.
#include "driver/command.h"
#include "driver/report.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *name;
    void (*run)(Invocation *invocation);
} Subcommand;

static const Subcommand subcommands[] = {
    {"annotations", command_annotations},
    {"global", command_global},
    {"layout", command_layout},
    {"reduce", command_reduce},
};

static void run_command(void *data) {
    Invocation *invocation = data;
    const char *first = invocation->argument_count > 1 ? invocation->arguments[1] : "-";
    Suggestion suggestion = {.typed = text_of(first)};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        suggestion_offer(&suggestion, text_of(subcommands[i].name));
        if (strcmp(first, subcommands[i].name) != 0)
            continue;
        invocation->argument_count--;
        invocation->arguments++;
        subcommands[i].run(invocation);
        return;
    }
    if (suggestion.nearest.data && !strpbrk(first, "-./") && access(first, F_OK))
        fail(invocation->context, "'%s' is neither a file nor a command%s", first,
             suggestion_hint(invocation->context, &suggestion, ""));
    command_transform(invocation);
}

int main(int argument_count, char **arguments) {
    // A write that fails is an error like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    Context context = {.report = report_to_stderr};
    Invocation invocation = {.context = &context, .argument_count = argument_count, .arguments = arguments};
    // The system frees the memory faster than context_release() would.
    exit(context_run(&context, run_command, &invocation) ? invocation.status : 1);
}
