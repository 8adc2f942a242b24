// The library's calls for a module's life: create, parse, verify, run, print and destroy.
#include "api/handle.h"

#include "ir/verify/verify.h"
#include "passes/pipeline.h"
#include "printer/print.h"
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
    LibraryCall *call;
    Stage needed;
    void (*work)(LibraryCall *call);
} GuardedWork;

static void reach_stage_and_work(void *data) {
    const GuardedWork *guarded = data;
    irtx_module *handle = guarded->call->handle;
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
        guarded->work(guarded->call);
}

irtx_status guarded_call(LibraryCall *call, Stage needed, void (*work)(LibraryCall *call)) {
    return call->handle && context_run(&call->handle->context, reach_stage_and_work, &(GuardedWork){call, needed, work})
               ? IRTX_OK
               : IRTX_ERROR;
}

static void keep_target(LibraryCall *call) {
    Context *context = &call->handle->context;
    call->handle->overrides.triple = call->name ? arena_string(context, text_of(call->name)) : NULL;
    call->handle->overrides.data_layout = call->text.data ? arena_string(context, text_of(call->text.data)) : NULL;
}

irtx_status irtx_set_target(irtx_module *module, const char *triple, const char *data_layout) {
    return guarded_call(&(LibraryCall){.handle = module, .name = triple, .text.data = data_layout}, STAGE_EMPTY,
                        keep_target);
}

static void parse_copy(LibraryCall *call) {
    irtx_module *handle = call->handle;
    Context *context = &handle->context;
    handle->stage = STAGE_BROKEN;
    check_source_size(context, call->name, call->text.size);
    char *copy = context_allocate(context, call->text.size + READ_SLACK, 1);
    if (call->text.size)
        memcpy(copy, call->text.data, call->text.size);
    Source source = {.name = arena_string(context, text_of(call->name)), .text = {copy, call->text.size}};
    handle->module = parse_module(context, source, handle->overrides);
    handle->stage = STAGE_PARSED;
}

irtx_status irtx_parse(irtx_module *module, const char *name, const char *text, size_t size) {
    return guarded_call(&(LibraryCall){.handle = module, .name = name ? name : "<memory>", .text = {text, size}},
                        STAGE_EMPTY, parse_copy);
}

irtx_status irtx_verify(irtx_module *module) {
    return guarded_call(&(LibraryCall){.handle = module}, STAGE_VERIFIED, NULL);
}

static void run_named_passes(LibraryCall *call) {
    irtx_module *handle = call->handle;
    Pipeline pipeline = {.read_file = read_source};
    pipeline_parse(&pipeline, &handle->context, call->name);
    handle->stage = STAGE_BROKEN;
    pipeline_run(&pipeline, handle->module);
    handle->stage = STAGE_VERIFIED;
}

irtx_status irtx_run(irtx_module *module, const char *pipeline) {
    return guarded_call(&(LibraryCall){.handle = module, .name = pipeline}, STAGE_VERIFIED, run_named_passes);
}

static void print_to_memory(LibraryCall *call) {
    Output *output = &call->handle->printed;
    output->size = 0;
    print_module(call->handle->module, output);
    put_char(output, '\0');
    call->text = (Text){output->start, output->size - 1};
}

irtx_status irtx_print(irtx_module *module, const char **text, size_t *size) {
    LibraryCall call = {.handle = module};
    irtx_status status = guarded_call(&call, STAGE_PARSED, print_to_memory);
    *text = call.text.data;
    if (size)
        *size = call.text.size;
    return status;
}
