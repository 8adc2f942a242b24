// Stands in for the parts of the driver that touch the system: every file holds the fuzzer's input, and all output
// is dropped.
#include "tests/fuzz/commands.h"

#include "driver/command.h"
#include "driver/report.h"
#include "support/system.h"

static Text file_contents;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker fixes this name.
bool __wrap_open_for_reading(const char *path, InputFile *file) {
    (void)path;
    file->stream = fmemopen((void *)file_contents.data, file_contents.size, "r");
    return file->stream;
}

void report_to_stderr(void *unused, const Diagnostic *diagnostic) {
    (void)unused;
    (void)diagnostic;
}

void write_output(Context *context, const char *path, void (*produce)(void *data, Output *output), void *data) {
    (void)path;
    produce(data, &(Output){.context = context});
}

// "--cfg=NAME" for the first function with a body whose name needs no quotes, if the text is laid out as usual.
static char *option_for_first_body(Context *context, Text module) {
    const char *text = arena_string(context, module), *definition = strstr(text, "define");
    const char *name = definition ? strchr(definition, '@') : NULL;
    return (char *)arena_format(context, "--cfg=%.*s", name ? (int)strcspn(name + 1, "(") : 0, name ? name + 1 : "");
}

typedef struct {
    Context context;
    uint64_t choice;
} CommandJob;

static void run_chosen_command(void *data) {
    static const struct {
        void (*run)(Invocation *invocation);
        char *option; // NULL for --cfg
        char *other_option;
    } commands[] = {
        {command_symbols, "--json", "-mtriple=x86_64-linux-gnu"},
        {command_symbols, "--json", "--"},
        {command_symbols, "-g", "-mtriple=i686-windows-msvc"},
        {command_symbols, "-U", "--"},
        {command_graph, "--calls", "--"},
        {command_graph, NULL, "--"},
        {command_graph, NULL, "--brief"},
        {command_annotations, "--json", "--"},
        {command_annotations, "-Werror", "--"},
    };
    CommandJob *job = data;
    size_t row = job->choice % COUNT_OF(commands);
    char *option = commands[row].option ? commands[row].option : option_for_first_body(&job->context, file_contents);
    char *arguments[] = {"command", option, commands[row].other_option, "input.ll"};
    commands[row].run(
        &(Invocation){.context = &job->context, .argument_count = COUNT_OF(arguments), .arguments = arguments});
}

void run_some_command(Text module, uint64_t choice) {
    CommandJob job = {.context.report = report_to_stderr, .choice = choice};
    file_contents = module;
    context_run(&job.context, run_chosen_command, &job);
    context_release(&job.context);
}
