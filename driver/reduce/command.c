// `irtx reduce`: its options, which are llvm-reduce's wherever that has one.
#include "driver/command.h"
#include "driver/reduce/session.h"

#include <stdlib.h>

enum { STATUS_NOT_INTERESTING = 2, MOST_JOBS = 1024, MOST_HALVINGS = 31 };

// Those of llvm-reduce's passes that irtx lacks. A script may name them.
static const char absent_reductions[] =
    "distinct-metadata simplify-instructions ir-passes operands-nan operands-poison "
    "target-features-attr opcodes arguments-to-return inline-call-sites sink-defs-to-uses";

enum {
    REDUCE_TEST,
    REDUCE_TEST_ARGUMENT,
    REDUCE_O,
    REDUCE_OUTPUT,
    REDUCE_IN_PLACE,
    REDUCE_JOBS,
    REDUCE_TIMEOUT,
    REDUCE_ITERATIONS,
    REDUCE_GRANULARITY,
    REDUCE_ALL,
    REDUCE_PASSES,
    REDUCE_SKIPPED_PASSES,
    REDUCE_PRINT_PASSES,
    REDUCE_VERBOSE,
    REDUCE_DEBUG_ENVIRONMENT,
    REDUCE_ABORT_ON_INVALID,
    REDUCE_LANGUAGE,
};

static const Option reduce_options[] = {
    [REDUCE_TEST] = {"test", "PROGRAM", "the test; it exits with 0 if the file it is given is interesting"},
    [REDUCE_TEST_ARGUMENT] = {"test-arg", "ARGUMENT", "pass this to the test, before the file; may be repeated"},
    [REDUCE_O] = {"o", "FILE", "write to FILE, not to reduced.ll"},
    [REDUCE_OUTPUT] = {"output", "FILE", "the same as -o"},
    [REDUCE_IN_PLACE] = {"in-place", OPTIONAL_VALUE, "replace the input, unless the value is 'false'"},
    [REDUCE_JOBS] = {"j", "N", "run up to N tests at once; the result is the same"},
    [REDUCE_TIMEOUT] = {"timeout", "SECONDS", "end a test that takes longer, and count it as not interesting"},
    [REDUCE_ITERATIONS] = {"max-pass-iterations", "N", "stop after N rounds, even if more could go"},
    [REDUCE_GRANULARITY] = {"starting-granularity-level", "N", "halve the first cut of each reduction N times"},
    [REDUCE_ALL] = {"all", NULL, "run every reduction, not only that of attributes"},
    [REDUCE_PASSES] = {"delta-passes", "NAMES", "run only these reductions"},
    [REDUCE_SKIPPED_PASSES] = {"skip-delta-passes", "NAMES", "run all reductions but these"},
    [REDUCE_PRINT_PASSES] = {"print-delta-passes", NULL, "list what can be reduced"},
    [REDUCE_VERBOSE] = {"verbose", NULL, "show the test's output and each verdict"},
    [REDUCE_DEBUG_ENVIRONMENT] = {"preserve-debug-environment", NULL, "let the test write backtraces and core files"},
    [REDUCE_ABORT_ON_INVALID] = {"abort-on-invalid-reduction", NULL, "accepted: the test never sees invalid IR"},
    [REDUCE_LANGUAGE] = {"x", "ir", "accepted: the input is always IR"},
};

static const char reduce_usage[] = "usage: irtx reduce [--all] --test=PROGRAM [options] [in.ll | -]\n"
                                   "Removes every attribute that the test does not need, or with --all everything\n"
                                   "that it does not need. Exits with 2 if the input is not interesting.\n";

typedef struct {
    Context *context;
    ReducePlan plan;
    uint64_t named, skipped; // reductions
    bool wants_all, names_passes, is_in_place, prints_passes;
} ReduceRequest;

static bool read_truth(Context *context, const Option *option, const char *value) {
    if (!value || strcmp(value, "true") == 0 || strcmp(value, "1") == 0)
        return true;
    if (strcmp(value, "false") != 0 && strcmp(value, "0") != 0)
        fail(context, "the option '-%s' takes 'true' or 'false', not '%s'", option->name, value);
    return false;
}

static double read_timeout(Context *context, const char *value) {
    char *end;
    double seconds = strtod(value, &end);
    if (end == value || *end || value[strspn(value, "0123456789.")])
        fail(context, "the option '-timeout' takes a number of seconds, such as 10 or 0.5, not '%s'", value);
    return seconds;
}

// Gives its bit, or 0 for one that only llvm-reduce has.
static uint64_t find_reduction(Context *context, Text name) {
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < REDUCTION_COUNT; i++) {
        if (text_is(name, reduction_name((Reduction)i)))
            return (uint64_t)1 << i;
        suggestion_offer(&suggestion, text_of(reduction_name((Reduction)i)));
    }
    if (text_is_one_of(name, absent_reductions))
        return 0;
    const char *hint = suggestion_hint(context, &suggestion, "");
    fail(context, "unknown delta pass '%s'%s", arena_string(context, name),
         *hint ? hint : "; --print-delta-passes lists them");
}

static void take_named_reductions(ReduceRequest *request, Text names) {
    while (names.size) {
        Text name = text_split(&names, ',');
        uint64_t bit = find_reduction(request->context, name);
        if (!bit)
            note(request->context, arena_format(request->context, "irtx has no delta pass '%s', and goes on without it",
                                                arena_string(request->context, name)));
        request->named |= bit;
        request->names_passes = true;
    }
}

static void take_reduce_option(void *data, size_t option, const char *value) {
    ReduceRequest *request = data;
    ReducePlan *plan = &request->plan;
    switch (option) {
    case REDUCE_TEST:
        plan->test.program = value;
        break;
    case REDUCE_TEST_ARGUMENT:
        vector_push(request->context, &plan->test.arguments, value);
        break;
    case REDUCE_O:
    case REDUCE_OUTPUT:
        plan->output_path = value;
        break;
    case REDUCE_IN_PLACE:
        request->is_in_place = read_truth(request->context, &reduce_options[option], value);
        break;
    case REDUCE_JOBS:
        plan->test.job_count = read_option_number(request->context, &reduce_options[option], value, 1, MOST_JOBS);
        break;
    case REDUCE_TIMEOUT:
        plan->test.timeout = read_timeout(request->context, value);
        break;
    case REDUCE_ITERATIONS:
        plan->most_rounds = read_option_number(request->context, &reduce_options[option], value, 0, UINT32_MAX);
        break;
    case REDUCE_GRANULARITY:
        plan->granularity = read_option_number(request->context, &reduce_options[option], value, 0, MOST_HALVINGS);
        break;
    case REDUCE_ALL:
        request->wants_all = true;
        break;
    case REDUCE_PASSES:
        take_named_reductions(request, text_of(value));
        break;
    case REDUCE_SKIPPED_PASSES:
        request->wants_all = true;
        for (Text rest = text_of(value); rest.size;)
            request->skipped |= find_reduction(request->context, text_split(&rest, ','));
        break;
    case REDUCE_LANGUAGE:
        if (strcmp(value, "ir") != 0)
            fail(request->context, "the option '-x' takes only 'ir', not '%s'", value);
        break;
    case REDUCE_PRINT_PASSES:
        request->prints_passes = true;
        break;
    case REDUCE_VERBOSE:
        plan->test.shows_output = true;
        break;
    case REDUCE_DEBUG_ENVIRONMENT:
        plan->test.keeps_debug_environment = true;
        break;
    default:
        break;
    }
}

// In llvm-reduce's layout.
static void show_reductions(Context *context) {
    Output list = {.context = context};
    put_string(&list, "Delta passes (pass to `--delta-passes=` as a comma separated list):\n IR:\n");
    for (int i = 0; i < REDUCTION_COUNT; i++)
        put_format(&list, "  %s\n", reduction_name((Reduction)i));
    show_text(context, output_finish(&list).data);
}

static const char *choose_reduce_output(const Invocation *invocation, const ReduceRequest *request) {
    if (!request->is_in_place)
        return request->plan.output_path ? request->plan.output_path : "reduced.ll";
    if (request->plan.output_path)
        fail(invocation->context, "--in-place and -o cannot be used together");
    if (!invocation->operand_count || strcmp(invocation->operands[0], "-") == 0)
        fail(invocation->context, "--in-place needs an input file");
    return invocation->operands[0];
}

void command_reduce(Invocation *invocation) {
    ReduceRequest request = {.context = invocation->context,
                             .plan = {.test = {.job_count = 1}, .most_rounds = UINT32_MAX}};
    if (!read_options(invocation, &(Syntax){reduce_usage, reduce_options, COUNT_OF(reduce_options), take_reduce_option,
                                            &request, 1}))
        return;
    if (request.prints_passes) {
        show_reductions(invocation->context);
        return;
    }
    if (!request.plan.test.program)
        fail(invocation->context, "reduce needs a test: give one with --test=PROGRAM");
    request.plan.suggests_all = !request.names_passes && !request.wants_all;
    request.plan.reductions = request.names_passes ? request.named
                              : request.wants_all  ? ALL_REDUCTIONS
                                                   : REDUCTION_BIT(attributes);
    request.plan.reductions &= ~request.skipped;
    request.plan.output_path = choose_reduce_output(invocation, &request);
    request.plan.overrides = invocation->overrides;
    request.plan.verification = input_verify_level(invocation);
    Module *module = load_module(invocation);
    warn_if_named_as_bitcode(module, request.plan.output_path);
    if (!reduce_module(module, &request.plan))
        invocation->status = STATUS_NOT_INTERESTING;
}
