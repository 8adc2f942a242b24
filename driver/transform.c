// The main command: read, verify, run the passes, print.
#include "driver/command.h"
#include "driver/system/system.h"
#include "passes/pipeline.h"

enum {
    OPTION_PASSES,
    OPTION_P,
    OPTION_NO_PASSES,
    OPTION_OUTPUT,
    OPTION_TEXT,
    OPTION_FORCE,
    OPTION_DISABLE_OUTPUT,
    OPTION_VERIFY_EACH,
    OPTION_TIME,
    OPTION_PRINT_PASSES
};

static const Option transform_options[] = {
    [OPTION_PASSES] = {"passes", "PIPELINE", "run these passes, such as 'annotations,abi-rules<nacl>'"},
    [OPTION_P] = {"p", "PIPELINE", "the same as -passes"},
    [OPTION_NO_PASSES] = {"O0", NULL, "accepted, as in opt: irtx does not optimise"},
    [OPTION_OUTPUT] = {"o", "FILE", "write to FILE, not to standard output"},
    [OPTION_TEXT] = {"S", NULL, "accepted, as in opt: the output is always text"},
    [OPTION_FORCE] = {"f", NULL, "accepted, as in opt: text may always go to a terminal"},
    [OPTION_DISABLE_OUTPUT] = {"disable-output", NULL, "write nothing"},
    [OPTION_VERIFY_EACH] = {"verify-each", NULL, "verify after each pass, not only after the last"},
    [OPTION_TIME] = {"time-passes", NULL, "report the time that each step takes"},
    [OPTION_PRINT_PASSES] = {"print-passes", NULL, "list the passes and their options"},
};

static const char transform_usage[] = "usage: irtx [options] [in.ll | -]\n"
                                      "Reads a module, verifies it, runs the passes, and prints it, as `opt -S` does.\n"
                                      "\n"
                                      "Commands, each with its own -help:\n"
                                      "  irtx check [-llvm=N] [--json] [-Werror] FILE...\n"
                                      "      report the errors and the likely mistakes in each file\n"
                                      "  irtx link [options] FILE...\n"
                                      "      link modules into one\n"
                                      "  irtx reduce [--all] --test=PROGRAM in.ll\n"
                                      "      shrink a module to what a bug needs; without --all, only its attributes\n"
                                      "  irtx annotations [--json] in.ll\n"
                                      "      list the annotations\n"
                                      "  irtx symbols [--json] FILE...\n"
                                      "      list the symbols that modules define and need\n"
                                      "  irtx graph (--cfg=FUNCTION | --calls) in.ll\n"
                                      "      write a control-flow graph or the call graph for Graphviz\n"
                                      "  irtx global [--signed] [--bytes] in.ll NAME\n"
                                      "      print the value of a global variable as JSON\n"
                                      "  irtx layout [--json] [--against=TRIPLE] in.ll [TYPE...]\n"
                                      "      show the sizes, offsets and padding of types\n";

typedef struct {
    Context *context;
    Pipeline pipeline;
    const char *output_path;
    bool is_given[COUNT_OF(transform_options)];
    double step_start;
} Transform;

static void take_transform_option(void *data, size_t option, const char *value) {
    Transform *transform = data;
    transform->is_given[option] = true;
    if (option == OPTION_PASSES || option == OPTION_P)
        pipeline_parse(&transform->pipeline, transform->context, value);
    if (option == OPTION_OUTPUT)
        transform->output_path = value;
}

static void show_passes(Context *context) {
    Output list = {.context = context};
    for (size_t i = 0; i < PASS_COUNT; i++) {
        put_string(&list, pass_table[i].name);
        Text rest = text_of(pass_table[i].options);
        for (char separator = '<'; rest.size; separator = ';') {
            Text option = text_split(&rest, ' ');
            put_char(&list, separator);
            put_text(&list, option);
            put_string(&list, option.data[option.size - 1] == '=' ? "VALUE" : "");
        }
        put_format(&list, "%s\n    %s\n", *pass_table[i].options ? ">" : "", pass_table[i].summary);
    }
    show_text(context, output_finish(&list).data);
}

static void time_step(void *data, const char *name) {
    Transform *transform = data;
    if (!transform->is_given[OPTION_TIME])
        return;
    note(transform->context,
         arena_format(transform->context, "%10.3f ms  %s", (seconds_now() - transform->step_start) * 1e3, name));
    transform->step_start = seconds_now();
}

void command_transform(Invocation *invocation) {
    Context *context = invocation->context;
    Transform transform = {.context = context, .output_path = "-"};
    transform.pipeline = (Pipeline){.read_file = read_source, .step_done = time_step, .step_data = &transform};
    if (!read_options(invocation, &(Syntax){transform_usage, transform_options, COUNT_OF(transform_options),
                                            take_transform_option, &transform, 1}))
        return;
    if (transform.is_given[OPTION_PRINT_PASSES]) {
        show_passes(context);
        return;
    }
    transform.pipeline.verification = transform.is_given[OPTION_VERIFY_EACH] ? VERIFY_EACH
                                      : invocation->disables_verifier        ? VERIFY_NEVER
                                                                             : VERIFY_AT_END;

    if (transform.is_given[OPTION_TIME])
        transform.step_start = seconds_now();
    Module *module = parse_input(invocation, map_source);
    time_step(&transform, "read");
    if (!invocation->disables_verifier || transform.pipeline.steps.count) {
        verify_input(invocation, module);
        time_step(&transform, "verify");
    }
    pipeline_run(&transform.pipeline, module);
    if (transform.is_given[OPTION_DISABLE_OUTPUT])
        return;
    if (!transform.is_given[OPTION_TEXT])
        warn_if_named_as_bitcode(module, transform.output_path);
    save_module(module, transform.output_path);
    time_step(&transform, "print");
}
