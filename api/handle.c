// The library's calls for a module's life: create, parse, verify, run, print and destroy.
#include "api/handle.h"

#include "ir/target/triple.h"
#include "passes/lint/check.h"
#include "passes/pipeline.h"
#include "printer/print.h"
#include "support/log.h"
#include "support/read_file.h"

#include <stdlib.h>

const char *irtx_version(void) {
    return IRTX_VERSION;
}

irtx_module *irtx_create(void) {
    irtx_module *handle = calloc(1, sizeof *handle);
    if (!handle)
        return NULL;
    handle->context = (Context){.report = keep_diagnostic, .report_data = handle};
    handle->printed.context = &handle->context;
    handle->error = "";
    return handle;
}

void irtx_destroy(irtx_module *module) {
    if (!module)
        return;
    context_release(&module->context);
    free_diagnostics(module);
    free(module);
}

typedef struct {
    irtx_module *handle;
    Stage needed;
    LibraryWork *work;
    void *data;
} GuardedWork;

static void reach_stage_and_work(void *data) {
    const GuardedWork *guarded = data;
    irtx_module *handle = guarded->handle;
    if (handle->stage == STAGE_BROKEN)
        fail(&handle->context, "an earlier call failed, and left no module to work on");
    if ((handle->stage == STAGE_EMPTY) != (guarded->needed == STAGE_EMPTY))
        fail(&handle->context, "this call must come %s irtx_parse()",
             handle->stage == STAGE_EMPTY ? "after" : "before");
    if (handle->stage < guarded->needed) {
        verify_module(handle->module, guarded->needed == STAGE_VERIFIED ? VERIFY_ALL : VERIFY_TYPES);
        handle->stage = guarded->needed;
    }
    if (guarded->work)
        guarded->work(handle, guarded->data);
}

irtx_status guarded_call(irtx_module *handle, Stage needed, LibraryWork *work, void *data) {
    return handle && context_run(&handle->context, reach_stage_and_work, &(GuardedWork){handle, needed, work, data})
               ? IRTX_OK
               : IRTX_ERROR;
}

static void keep_target(irtx_module *handle, void *data) {
    const TargetOverrides *target = data;
    Context *context = &handle->context;
    handle->overrides.triple = target->triple ? triple_from_user(context, target->triple) : NULL;
    handle->overrides.data_layout = target->data_layout ? arena_string(context, text_of(target->data_layout)) : NULL;
}

irtx_status irtx_set_target(irtx_module *module, const char *triple, const char *data_layout) {
    return guarded_call(module, STAGE_EMPTY, keep_target,
                        &(TargetOverrides){.triple = triple, .data_layout = data_layout});
}

static void keep_version(irtx_module *handle, void *data) {
    unsigned version = *(const unsigned *)data;
    if (version && (version < OLDEST_LLVM || version > NEWEST_LLVM))
        fail(&handle->context, "the version of LLVM must be from %d to %d, not %u", OLDEST_LLVM, NEWEST_LLVM, version);
    handle->overrides.version = (Version)version;
}

irtx_status irtx_set_llvm(irtx_module *module, unsigned version) {
    return guarded_call(module, STAGE_EMPTY, keep_version, &version);
}

static void parse_copy(irtx_module *handle, void *data) {
    const Source *given = data;
    Context *context = &handle->context;
    handle->stage = STAGE_BROKEN;
    check_source_size(context, given->name, given->text.size);
    char *copy = context_allocate(context, given->text.size + READ_SLACK, 1);
    if (given->text.size)
        memcpy(copy, given->text.data, given->text.size);
    Source source = {.name = arena_string(context, text_of(given->name)), .text = {copy, given->text.size}};
    handle->module = parse_module(context, source, handle->overrides);
    handle->stage = STAGE_PARSED;
}

irtx_status irtx_parse(irtx_module *module, const char *name, const char *text, size_t size) {
    Source source = {.name = name ? name : "<memory>", .text = {text, size}};
    return guarded_call(module, STAGE_EMPTY, parse_copy, &source);
}

irtx_status irtx_verify(irtx_module *module) {
    return guarded_call(module, STAGE_VERIFIED, NULL, NULL);
}

typedef struct {
    irtx_module *handle;
    Source source;
    ReaderRange readers;
} LibraryCheck;

static void parse_and_check_copy(void *data) {
    LibraryCheck *check = data;
    parse_copy(check->handle, &check->source);
    check->handle->stage = STAGE_BROKEN;
    check->readers = check_module(check->handle->module, VERIFY_ALL);
}

static void check_copy(irtx_module *handle, void *data) {
    LibraryCheck *check = data;
    handle->keeps_first_error = true;
    handle->has_new_error = false;
    bool is_valid = context_run_logged(&handle->context, parse_and_check_copy, check);
    handle->keeps_first_error = false;
    if (!is_valid)
        context_abandon(&handle->context);
    if (!handle->overrides.version)
        report_versions(handle->module, check->readers);
    handle->readers = check->readers;
    handle->stage = STAGE_VERIFIED;
}

irtx_status irtx_check(irtx_module *module, const char *name, const char *text, size_t size) {
    LibraryCheck check = {module, .source = {.name = name ? name : "<memory>", .text = {text, size}}};
    return guarded_call(module, STAGE_EMPTY, check_copy, &check);
}

void irtx_llvm_versions(const irtx_module *module, unsigned *first, unsigned *last) {
    *first = module ? module->readers.from.version : 0;
    *last = module ? module->readers.until.version : 0;
}

static void run_named_passes(irtx_module *handle, void *data) {
    const char *const *pipeline_text = data;
    Pipeline pipeline = {.read_file = read_source, .history = &handle->history};
    pipeline_parse(&pipeline, &handle->context, *pipeline_text);
    handle->stage = STAGE_BROKEN;
    handle->has_current_annotations = false;
    pipeline_run(&pipeline, handle->module);
    pipeline_free(&pipeline, &handle->context);
    handle->stage = STAGE_VERIFIED;
}

irtx_status irtx_run(irtx_module *module, const char *pipeline) {
    return guarded_call(module, STAGE_VERIFIED, run_named_passes, &pipeline);
}

static void print_to_memory(irtx_module *handle, void *data) {
    Text *printed = data;
    Output *output = &handle->printed;
    output->size = 0;
    print_module(handle->module, output);
    put_char(output, '\0');
    *printed = (Text){output->start, output->size - 1};
}

irtx_status irtx_print(irtx_module *module, const char **text, size_t *size) {
    Text printed = {0};
    irtx_status status = guarded_call(module, STAGE_PARSED, print_to_memory, &printed);
    *text = printed.data;
    if (size)
        *size = printed.size;
    return status;
}
