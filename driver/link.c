// irtx link: reads, verifies and links one file after another, runs the passes on the result, and prints it.
#include "passes/link/link.h"
#include "driver/command.h"
#include "driver/report.h"
#include "ir/dialect/dialect.h"
#include "passes/pipeline.h"

#include <limits.h>
#include <sys/stat.h>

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

static const char link_usage[] = "usage: irtx link [options] FILE...\n"
                                 "Links the modules into one, as `llvm-link -S` does. @LIST reads more arguments from the file LIST.\n";

// The text of an input that cannot be read twice, such as a pipe.
typedef struct {
    const char *name;
    Text text;
} KeptText;

typedef struct {
    const Invocation *invocation;
    Pipeline pipeline;
    const char *output_path;
    VECTOR(char *) overriding_paths;
    bool is_given[COUNT_OF(link_options)];
    Linker *linker;
    VECTOR(KeptText) kept_texts;

    Context file_context; // released after each file
    const char *path;
    unsigned options;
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

// A byte order mark is no part of a source.
static const char *text_if_unchanged(Text text, const Source *source) {
    size_t mark_size = text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    return text.size - mark_size == source->text.size ? text.data + mark_size : NULL;
}

static bool can_be_read_again(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && !stat(path, &status) && S_ISREG(status.st_mode);
}

static const char *reread_input(void *data, const Source *source) {
    LinkCommand *command = data;
    for (uint32_t i = 0; i < command->kept_texts.count; i++)
        if (strcmp(command->kept_texts.items[i].name, source->name) == 0)
            return text_if_unchanged(command->kept_texts.items[i].text, source);
    if (!can_be_read_again(source->name))
        return NULL;
    return text_if_unchanged(read_source(command->invocation->context, source->name).text, source);
}

static void read_and_link(void *data) {
    LinkCommand *command = data;
    const Invocation *invocation = command->invocation;
    bool is_kept = !can_be_read_again(command->path);
    Source source = read_source(is_kept ? invocation->context : &command->file_context, command->path);
    if (is_kept)
        vector_push(invocation->context, &command->kept_texts, (KeptText){source.name, source.text});
    Module *module = parse_module(&command->file_context, source, invocation->overrides);
    verify_module(module, input_verify_level(invocation));
    if (!invocation->disables_verifier)
        warn_about_text(module);
    linker_add(command->linker, module, command->options);
}

// As in llvm-link, the first file of each list is taken whole, and is not internalized.
static void link_files(LinkCommand *command, char **paths, size_t count, unsigned options) {
    Context *context = command->invocation->context;
    for (size_t i = 0; i < count; i++) {
        command->file_context = (Context){.report = context->report, .warnings_are_errors = context->warnings_are_errors};
        command->path = paths[i];
        command->options = i ? options : options & LINK_OVERRIDE;
        if (!context_run(&command->file_context, read_and_link, command))
            context_abandon(context);
        context_release(&command->file_context);
    }
}

void command_link(Invocation *invocation) {
    Context *context = invocation->context;
    // It is in the arena so that the memory of a file with an error stays reachable until the process ends.
    LinkCommand *command = arena_allocate(context, sizeof *command);
    *command = (LinkCommand){.invocation = invocation, .pipeline = {.read_file = read_source}, .output_path = "-"};
    expand_response_files(invocation);
    if (!read_options(invocation, &(Syntax){link_usage, link_options, COUNT_OF(link_options), take_link_option, command, INT_MAX}))
        return;
    if (!invocation->operand_count)
        fail(context, "'link' needs the files to link; '-' is standard input");
    command->linker = linker_create(context, invocation->overrides.version, (Rereader){reread_input, command});
    unsigned options = (command->is_given[LINK_OPTION_ONLY_NEEDED] ? LINK_ONLY_NEEDED : 0) |
                       (command->is_given[LINK_OPTION_INTERNALIZE] ? LINK_INTERNALIZE : 0);
    link_files(command, invocation->operands, (size_t)invocation->operand_count, options);
    link_files(command, command->overriding_paths.items, command->overriding_paths.count, options | LINK_OVERRIDE);
    Module *module = linker_finish(command->linker);
    verify_module(module, input_verify_level(invocation));
    command->pipeline.verification = invocation->disables_verifier ? VERIFY_NEVER : VERIFY_AT_END;
    pipeline_run(&command->pipeline, module);
    if (!command->is_given[LINK_OPTION_TEXT])
        warn_if_named_as_bitcode(module, command->output_path);
    save_module(module, command->output_path);
}
