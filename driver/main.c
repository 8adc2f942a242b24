// Picks the command, runs it, and turns a failure into exit status 1.
#include "driver/command.h"
#include "driver/report.h"
#include "driver/system/system.h"

#include <stdlib.h>

// AddressSanitizer sees only what comes from malloc(). It looks for leaks in exit(), and there ThreadSanitizer turns a
// race into an exit status.
#if defined(__SANITIZE_ADDRESS__)
enum { CHECKS_ADDRESSES = true, CHECKS_THREADS = false };
#elif defined(__SANITIZE_THREAD__)
enum { CHECKS_ADDRESSES = false, CHECKS_THREADS = true };
#elif defined(__has_feature)
enum { CHECKS_ADDRESSES = __has_feature(address_sanitizer), CHECKS_THREADS = __has_feature(thread_sanitizer) };
#else
enum { CHECKS_ADDRESSES = false, CHECKS_THREADS = false };
#endif

// Enough for the first arena blocks of a module and its interner, and for a small module's tables.
enum { SPARE_MEMORY_SIZE = 1 << 20 };

typedef struct {
    char name[16]; // in place, as the names of options are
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
    static union {
        char bytes[SPARE_MEMORY_SIZE];
        uint64_t alignment;
    } spare;
    Context context = {.report = report_to_stderr};
    if (!CHECKS_ADDRESSES)
        context_lend(&context, spare.bytes, sizeof spare.bytes);
    Invocation invocation = {.context = &context, .argument_count = argument_count, .arguments = arguments};
    int status = context_run(&context, run_command, &invocation) ? invocation.status : 1;
    if (CHECKS_ADDRESSES || CHECKS_THREADS)
        exit(status);
    // The system frees the memory faster than context_release() would, and exit() would find nothing to do.
    _Exit(status);
}
