// The libFuzzer target: parse, verify, run passes, print, clone, and parse what was printed. Any input may be refused.
// It is a fault if a pass leaves an invalid module, or if the clone or the output does not verify and print the same.
// The input is also linked with itself, and goes through `irtx check`, which must report an error if the verifier does.
// Then one reduction cuts it, commands.c inspects it, and edits.c edits it through the library.
#include "ir/clone.h"
#include "ir/verify/verify.h"
#include "parser/parse.h"
#include "passes/link/link.h"
#include "passes/lint/check.h"
#include "passes/pipeline.h"
#include "passes/reduce/reduction.h"
#include "printer/print.h"
#include "support/log.h"
#include "tests/fuzz/commands.h"
#include "tests/fuzz/edits.h"

#include <stdio.h>
#include <stdlib.h>

// The input's length picks one, so a crash file stays a plain module.
static const char *const pipelines[] = {
    "",
    "annotations,abi-rules<nacl>,flatten-gep",
    "flatten-gep<layout=renderscript-x86>",
    "c-abi<force>",
    "c-abi<force;marked;explain>",
    "retarget<i686-linux-gnu>",
    "retarget<aarch64-linux-gnu>",
    "downgrade<7;explain>",
    "downgrade<14>",
    "downgrade<19>",
    "annotations,strip-annotations",
    "lint,strip-attributes",
    "extract<func=f>",
    "abi-rules<file=rules>",
    "internalize<preserve-gv=f>,globaldce",
    "strip-debug,globaldce",
    "extract<regex=^[a-g]|(x.*){2}$>",
};

static const char *const triples[] = {"x86_64-linux-gnu",  "armv7a-linux-gnueabihf",
                                      "aarch64-linux-gnu", "i686-linux-gnu",
                                      "x86_64-nacl",       "armv7a-linux-gnueabi"};

typedef struct {
    Context context;
    Text input, printed;
    const char *pipeline, *triple;
    Module *module;
    Version version;
    bool has_error;
    char last_error[512];
} Trial;

static void remember_error(void *data, const Diagnostic *diagnostic) {
    Trial *trial = data;
    trial->has_error |= diagnostic->severity == SEVERITY_ERROR;
    snprintf(trial->last_error, sizeof trial->last_error, "%u:%u: %s", diagnostic->line, diagnostic->column,
             diagnostic->message);
}

static Module *parse_text(Trial *trial, Text text) {
    char *padded = context_allocate(&trial->context, text.size + READ_SLACK, 1);
    memcpy(padded, text.data, text.size);
    return parse_module(&trial->context, (Source){.name = "fuzz", .text = {padded, text.size}},
                        (TargetOverrides){.version = trial->version});
}

static Text print_text(Module *module) {
    Output output = {.context = module->context};
    print_module(module, &output);
    return output_finish(&output);
}

// The rules are the module's first line, less its ';'.
static Source read_rules(Context *context, const char *path) {
    Text rest = ((Trial *)context->report_data)->input;
    text_split(&rest, ';');
    Text line = text_split(&rest, '\n');
    char *padded = context_allocate(context, line.size + READ_SLACK, 1);
    memcpy(padded, line.data, line.size);
    return (Source){.name = path, .text = {padded, line.size}};
}

static void read_input(void *data) {
    Trial *trial = data;
    trial->module = parse_text(trial, trial->input);
    print_text(trial->module); // as with -disable-verify
    verify_module(trial->module, VERIFY_ALL);
}

static void run_passes(void *data) {
    Trial *trial = data;
    Pipeline pipeline = {.verification = VERIFY_NEVER, .read_file = read_rules};
    pipeline_parse(&pipeline, &trial->context, trial->pipeline);
    if (!trial->module->triple)
        trial->module->triple = symbol_of(trial->module, trial->triple);
    pipeline_run(&pipeline, trial->module);
}

static void require_same_text(Trial *trial, Module *module, const char *name) {
    Text text = print_text(module);
    if (text.size != trial->printed.size || memcmp(text.data, trial->printed.data, text.size) != 0)
        fail(&trial->context, "%s prints differently", name);
}

// Once `ptr` has been read, typed pointers are read as `ptr` too, and printing may have moved it forward.
static bool mixes_pointer_styles(const Module *module) {
    for (TypeId type = 1; has_opaque_pointers(module) && type < module->types.count; type++)
        if (type_is_pointer(module, type) && type_of(module, type)->element)
            return true;
    return false;
}

static void check_output(void *data) {
    Trial *trial = data;
    trial->printed = print_text(trial->module);
    verify_module(trial->module, VERIFY_ALL);
    Module *clone = module_clone(&trial->context, trial->module);
    verify_module(clone, VERIFY_ALL);
    require_same_text(trial, clone, "the clone");
    Module *again = parse_text(trial, trial->printed);
    verify_module(again, VERIFY_ALL);
    if (!mixes_pointer_styles(trial->module))
        require_same_text(trial, again, "the output, read again,");
}

// The module is linked with itself. Under most options that is an error unless all its definitions are weak or local.
static void link_input_twice(void *data) {
    Trial *trial = data;
    Linker *linker = linker_create(&trial->context, 0, (Rereader){0});
    linker_add(linker, parse_text(trial, trial->input), 0);
    linker_add(linker, parse_text(trial, trial->input), (unsigned)(trial->input.size / 3 % 8));
    trial->module = linker_finish(linker);
    trial->module->name = "fuzz";
    verify_module(trial->module, VERIFY_ALL);
}

static uint64_t hash_of_input(Text input) {
    uint64_t hash = 0;
    for (size_t at = 0; at < input.size; at++)
        hash = hash_step(hash, (uint8_t)input.data[at]);
    return hash;
}

// A reduction may leave an invalid module, which `irtx reduce` then passes over.
static void cut_input(void *data) {
    Trial *trial = data;
    uint64_t choice = hash_of_input(trial->input);
    CutRules rules = {(Reduction)(choice / 4 % (REDUCTION_COUNT + 1)), ALL_REDUCTIONS, choice & 1, choice & 2};
    IdVector requirements = list_cut_items(parse_text(trial, trial->input), rules);
    uint64_t *kept = context_allocate(&trial->context, requirements.count / 64 + 1, sizeof *kept);
    for (uint32_t word = 0; word <= requirements.count / 64; word++)
        kept[word] = choice = hash_step(choice, word);
    for (uint32_t item = 0; item < requirements.count; item++)
        if (requirements.items[item] != NO_REQUIREMENT && !item_is_kept(kept, requirements.items[item]))
            clear_item(kept, item);
    trial->module = parse_text(trial, trial->input);
    if (!cut_items(trial->module, rules, kept, requirements.count))
        context_abandon(&trial->context);
    verify_module(trial->module, VERIFY_ALL);
}

static void check_input(void *data) {
    Trial *trial = data;
    check_module(parse_text(trial, trial->input), VERIFY_ALL);
}

static void run_check(Trial *trial, bool is_valid) {
    static const Version versions[] = {0, 14, 0, 19, 22};
    trial->version = versions[trial->input.size % COUNT_OF(versions)];
    trial->has_error = false;
    bool has_passed = context_run_logged(&trial->context, check_input, trial);
    if (has_passed == trial->has_error || (has_passed && !is_valid && !trial->version)) {
        fprintf(stderr, "check for LLVM %u gives the wrong verdict; the last report was %s\n", trial->version,
                trial->last_error);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Trial trial = {.input = {size ? (const char *)data : "", size}, .printed = text_of("")};
    trial.context = (Context){.report = remember_error, .report_data = &trial};
    trial.pipeline = pipelines[size % COUNT_OF(pipelines)];
    trial.triple = triples[size / COUNT_OF(pipelines) % COUNT_OF(triples)];
    Context *context = &trial.context;
    bool is_valid = context_run(context, read_input, &trial);
    if (is_valid && context_run(context, run_passes, &trial) && !context_run(context, check_output, &trial)) {
        fprintf(stderr, "%s\nafter '%s' for %s: %s\n", trial.printed.data, trial.pipeline, trial.triple,
                trial.last_error);
        abort();
    }
    if (is_valid && context_run(context, link_input_twice, &trial) && !context_run(context, check_output, &trial)) {
        fprintf(stderr, "%s\nafter linking: %s\n", trial.printed.data, trial.last_error);
        abort();
    }
    if (is_valid && context_run(context, cut_input, &trial) && !context_run(context, check_output, &trial)) {
        fprintf(stderr, "%s\nafter a reduction: %s\n", trial.printed.data, trial.last_error);
        abort();
    }
    context_release(context);
    run_check(&trial, is_valid);
    context_release(context);
    uint64_t choice = hash_of_input(trial.input);
    if (is_valid)
        run_some_command(trial.input, choice);
    // Most inputs are invalid, and for all of those the edits start from an empty module.
    if (is_valid || choice % 32 == 0)
        irtx_destroy(edit_at_random(trial.input.data, size, trial.version, choice));
    return 0;
}
