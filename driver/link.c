// irtx link: reads, verifies and links one file after another, runs the passes on the result, and prints it.
#include "passes/link/link.h"
#include "driver/input_queue.h"
#include "driver/report.h"
#include "passes/pipeline.h"

#include <limits.h>

enum {
    LINK_OPTION_OUTPUT,
    LINK_OPTION_ONLY_NEEDED,
    LINK_OPTION_INTERNALIZE,
    LINK_OPTION_OVERRIDE,
    LINK_OPTION_PASSES,
    LINK_OPTION_P,
    LINK_OPTION_QUIET,
    LINK_OPTION_TEXT,
    LINK_OPTION_FORCE
};

static const Option link_options[] = {
    [LINK_OPTION_OUTPUT] = {"o", "FILE", "write to FILE, not to standard output"},
    [LINK_OPTION_ONLY_NEEDED] = {"only-needed", NULL, "from the files after the first, take only what is needed"},
    [LINK_OPTION_INTERNALIZE] = {"internalize", NULL, "make internal what comes from the files after the first"},
    [LINK_OPTION_OVERRIDE] = {"override", "FILE", "link FILE last, and let its definitions replace the others"},
    [LINK_OPTION_PASSES] = {"passes", "PIPELINE", "run these passes on the result"},
    [LINK_OPTION_P] = {"p", "PIPELINE", "the same as -passes"},
    [LINK_OPTION_QUIET] = {"suppress-warnings", NULL, "show no warnings"},
    [LINK_OPTION_TEXT] = {"S", NULL, "accepted, as in llvm-link: the output is always text"},
    [LINK_OPTION_FORCE] = {"f", NULL, "accepted, as in llvm-link: text may always go to a terminal"},
};

static const char link_usage[] =
    "usage: irtx link [options] FILE...\n"
    "Links the modules into one, as `llvm-link -S` does. @LIST reads more arguments from the file LIST.\n";

typedef struct {
    const Invocation *invocation;
    Pipeline pipeline;
    const char *output_path;
    VECTOR(char *) overriding_paths;
    bool is_given[COUNT_OF(link_options)];
    Linker *linker;
} LinkCommand;

static void report_all_but_warnings(void *unused, const Diagnostic *diagnostic) {
    if (diagnostic->severity != SEVERITY_WARNING)
        report_to_stderr(unused, diagnostic);
}

static void take_link_option(void *data, size_t option, const char *value) {
    LinkCommand *command = data;
    Context *context = command->invocation->context;
    command->is_given[option] = true;
    if (option == LINK_OPTION_PASSES || option == LINK_OPTION_P)
        pipeline_parse(&command->pipeline, context, value);
    if (option == LINK_OPTION_OUTPUT)
        command->output_path = value;
    if (option == LINK_OPTION_OVERRIDE)
        vector_push(context, &command->overriding_paths, (char *)value);
    if (option == LINK_OPTION_QUIET)
        context->report = report_all_but_warnings;
}

// As in llvm-link, the first file of each list is taken whole, and is not internalized.
static void link_input(void *data, Module *module, uint32_t index) {
    const LinkCommand *command = data;
    uint32_t first_overriding = (uint32_t)command->invocation->operand_count;
    unsigned options = (command->is_given[LINK_OPTION_ONLY_NEEDED] ? LINK_ONLY_NEEDED : 0) |
                       (command->is_given[LINK_OPTION_INTERNALIZE] ? LINK_INTERNALIZE : 0);
    linker_add(command->linker, module,
               (index && index != first_overriding ? options : 0) | (index >= first_overriding ? LINK_OVERRIDE : 0));
}

static Module *link_files(LinkCommand *command) {
    const Invocation *invocation = command->invocation;
    Context *context = invocation->context;
    VECTOR(char *) paths = {0};
    for (int i = 0; i < invocation->operand_count; i++)
        vector_push(context, &paths, invocation->operands[i]);
    for (uint32_t i = 0; i < command->overriding_paths.count; i++)
        vector_push(context, &paths, command->overriding_paths.items[i]);
    InputQueue *queue = input_queue_create(invocation, paths.items, paths.count);
    command->linker = linker_create(context, invocation->overrides.version, input_queue_rereader(queue));
    input_queue_run(queue, link_input, command);
    return linker_finish(command->linker);
}

void command_link(Invocation *invocation) {
    Context *context = invocation->context;
    LinkCommand command = {.invocation = invocation, .pipeline = {.read_file = read_source}, .output_path = "-"};
    expand_response_files(invocation);
    if (!read_options(invocation,
                      &(Syntax){link_usage, link_options, COUNT_OF(link_options), take_link_option, &command, INT_MAX}))
        return;
    if (!invocation->operand_count)
        fail(context, "'link' needs the files to link; '-' is standard input");
    Module *module = link_files(&command);
    verify_module(module, input_verify_level(invocation));
    command.pipeline.verification = invocation->disables_verifier ? VERIFY_NEVER : VERIFY_AT_END;
    pipeline_run(&command.pipeline, module);
    if (!command.is_given[LINK_OPTION_TEXT])
        warn_if_named_as_bitcode(module, command.output_path);
    save_module(module, command.output_path);
}
