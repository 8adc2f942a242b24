// `irtx reduce`: its options, which are llvm-reduce's wherever that has one.
#include "driver/command.h"
#include "driver/reduce/session.h"

#include <stdlib.h>

enum { STATUS_NOT_INTERESTING = 2, MOST_JOBS = 1024 };

static const Reduction reductions[] = {
    {"attributes", list_attribute_items, remove_attribute_items},
};

enum {
    REDUCE_TEST,
    REDUCE_TEST_ARGUMENT,
    REDUCE_O,
    REDUCE_OUTPUT,
    REDUCE_IN_PLACE,
    REDUCE_JOBS,
    REDUCE_TIMEOUT,
    REDUCE_ITERATIONS,
    REDUCE_PASSES,
    REDUCE_PRINT_PASSES,
    REDUCE_VERBOSE,
    REDUCE_DEBUG_ENVIRONMENT,
    REDUCE_ABORT_ON_INVALID,
};

static const Option reduce_options[] = {
    [REDUCE_TEST] = {"test", "PROGRAM", "the test; it exits with 0 if the file it is given is interesting"},
    [REDUCE_TEST_ARGUMENT] = {"test-arg", "ARGUMENT", "pass this to the test, before the file; may be repeated"},
    [REDUCE_O] = {"o", "FILE", "write to FILE, not to reduced.ll"},
    [REDUCE_OUTPUT] = {"output", "FILE", "the same as -o"},
    [REDUCE_IN_PLACE] = {"in-place", NULL, "replace the input"},
    [REDUCE_JOBS] = {"j", "N", "run up to N tests at once; the result is the same"},
    [REDUCE_TIMEOUT] = {"timeout", "SECONDS", "end a test that takes longer, and count it as not interesting"},
    [REDUCE_ITERATIONS] = {"max-pass-iterations", "N", "stop after N sweeps, even if more could go"},
    [REDUCE_PASSES] = {"delta-passes", "NAMES", "what to reduce"},
    [REDUCE_PRINT_PASSES] = {"print-delta-passes", NULL, "list what can be reduced"},
    [REDUCE_VERBOSE] = {"verbose", NULL, "show the test's output and each verdict"},
    [REDUCE_DEBUG_ENVIRONMENT] = {"preserve-debug-environment", NULL, "let the test write backtraces and core files"},
    [REDUCE_ABORT_ON_INVALID] = {"abort-on-invalid-reduction", NULL, "accepted: the test never sees invalid IR"},
};

static const char reduce_usage[] = "usage: irtx reduce --test=PROGRAM [options] [in.ll | -]\n"
                                   "Removes every attribute that the test does not need. Exits with 2 if the input\n"
                                   "is not interesting.\n";

typedef struct {
    Context *context;
    ReducePlan plan;
    bool is_in_place, prints_passes;
} ReduceRequest;

static uint32_t read_reduce_count(Context *context, size_t option, const char *value, uint32_t least, uint32_t most) {
    char *end;
    unsigned long long count = strtoull(value, &end, 10);
    if (*value < '0' || *value > '9' || *end || count < least || count > most)
        fail(context, "the option '-%s' takes a number from %u to %u, not '%s'", reduce_options[option].name, least,
             most, value);
    return (uint32_t)count;
}

static double read_timeout(Context *context, const char *value) {
    char *end;
    double seconds = strtod(value, &end);
    if (end == value || *end || value[strspn(value, "0123456789.")])
        fail(context, "the option '-timeout' takes a number of seconds, such as 10 or 0.5, not '%s'", value);
    return seconds;
}

static const Reduction *find_reduction(Context *context, Text name) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(reductions); i++) {
        if (text_is(name, reductions[i].name))
            return &reductions[i];
        suggestion_offer(&suggestion, text_of(reductions[i].name));
    }
    const char *hint = suggestion_hint(context, &suggestion, "");
    fail(context, "unknown delta pass '%s'%s", arena_string(context, name),
         *hint ? hint : "; --print-delta-passes lists them");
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
        request->is_in_place = true;
        break;
    case REDUCE_JOBS:
        plan->test.job_count = read_reduce_count(request->context, option, value, 1, MOST_JOBS);
        break;
    case REDUCE_TIMEOUT:
        plan->test.timeout = read_timeout(request->context, value);
        break;
    case REDUCE_ITERATIONS:
        plan->most_rounds = read_reduce_count(request->context, option, value, 0, UINT32_MAX);
        break;
    case REDUCE_PASSES:
        for (Text rest = text_of(value); rest.size;)
            plan->reduction = find_reduction(request->context, text_split(&rest, ','));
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
    for (size_t i = 0; i < COUNT_OF(reductions); i++)
        put_format(&list, "  %s\n", reductions[i].name);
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
                             .plan = {.test = {.job_count = 1}, .reduction = reductions, .most_rounds = UINT32_MAX}};
    if (!read_options(invocation, &(Syntax){reduce_usage, reduce_options, COUNT_OF(reduce_options), take_reduce_option,
                                            &request, 1}))
        return;
    if (request.prints_passes) {
        show_reductions(invocation->context);
        return;
    }
    if (!request.plan.test.program)
        fail(invocation->context, "reduce needs a test: give one with --test=PROGRAM");
    request.plan.output_path = choose_reduce_output(invocation, &request);
    request.plan.overrides = invocation->overrides;
    request.plan.verification = input_verify_level(invocation);
    Module *module = load_module(invocation);
    warn_if_named_as_bitcode(module, request.plan.output_path);
    if (!reduce_module(module, &request.plan))
        invocation->status = STATUS_NOT_INTERESTING;
}
