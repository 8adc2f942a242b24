// The library's calls for a module's life: create, parse, verify, run, print and destroy.
#include "api/lookup.h"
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

bool has_usable_module(irtx_module *handle) {
    if (handle && handle->stage == STAGE_BROKEN)
        refuse_request(handle, "an earlier call failed, and left no module to work on");
    if (handle && handle->stage == STAGE_EMPTY)
        refuse_request(handle, "this call must come after irtx_parse()");
    return handle && handle->stage != STAGE_BROKEN && handle->stage != STAGE_EMPTY;
}

static void verify_up_to(irtx_module *handle, Stage needed) {
    handle->is_verifying_edits = handle->has_unverified_edits;
    if (handle->has_unverified_edits)
        survey_edited_module(handle->module);
    verify_module(handle->module, needed == STAGE_VERIFIED ? VERIFY_ALL : VERIFY_TYPES);
    handle->is_verifying_edits = false;
    handle->has_unverified_edits &= needed != STAGE_VERIFIED;
    handle->stage = needed;
}

static void reach_stage_and_work(void *data) {
    const GuardedWork *guarded = data;
    irtx_module *handle = guarded->handle;
    if ((guarded->needed != STAGE_EMPTY || handle->stage == STAGE_BROKEN) && !has_usable_module(handle))
        context_abandon(&handle->context);
    if (guarded->needed == STAGE_EMPTY && handle->stage != STAGE_EMPTY)
        fail(&handle->context, "this call must come before irtx_parse()");
    if (handle->stage < guarded->needed)
        verify_up_to(handle, guarded->needed);
    if (guarded->work)
        guarded->work(handle, guarded->data);
}

irtx_status guarded_call(irtx_module *handle, Stage needed, LibraryWork *work, void *data) {
    if (!handle)
        return IRTX_ERROR;
    bool is_done = context_run(&handle->context, reach_stage_and_work, &(GuardedWork){handle, needed, work, data});
    handle->is_verifying_edits = false;
    return is_done ? IRTX_OK : IRTX_ERROR;
}

// With no global state to count modules by, the addresses tell apart those that live at one time.
void adopt_module(irtx_module *handle, Module *module) {
    drop_index(handle);
    handle->module = module;
    handle->identity = hash_step(hash_step(handle->identity, (uintptr_t)handle), (uintptr_t)module);
    handle->identity = hash_step(handle->identity, module->interner.entries.count);
    handle->triple_layout = NULL;
    handle->readers = (ReaderRange){0};
    handle->history = (PassHistory){0};
    handle->has_current_annotations = handle->was_ever_edited = handle->has_unverified_edits = false;
    handle->first_unseen_holder = 0;
    handle->built = (BuiltPlaces){0};
    IdVector *tables[] = {&handle->caller_texts, &handle->styled_types, &handle->held_structs};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        vector_free(&handle->context, tables[i]);
    map_free(&handle->context, &handle->parsed_attributes);
}

Source copy_source(Context *context, Source source) {
    char *copy = context_allocate(context, source.text.size + READ_SLACK, 1);
    if (source.text.size)
        memcpy(copy, source.text.data, source.text.size);
    return (Source){.name = arena_string(context, text_of(source.name)), .text = {copy, source.text.size}};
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
    if (given->text.size)
        require_text(handle, given->text.data);
    adopt_module(handle, parse_module(context, copy_source(context, *given), handle->overrides));
    handle->stage = STAGE_PARSED;
}

irtx_status irtx_parse(irtx_module *module, const char *name, const char *text, size_t size) {
    Source source = {.name = name ? name : "<memory>", .text = {text, size}};
    return guarded_call(module, STAGE_EMPTY, parse_copy, &source);
}

irtx_status irtx_start_module(irtx_module *module, const char *name) {
    irtx_status status = irtx_parse(module, name, "", 0);
    if (status == IRTX_OK && !module->overrides.version)
        module->module->dialect.pointers = POINTERS_OPAQUE;
    return status;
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

// Goes on after errors, of which irtx_error() then gives the first.
static bool run_logged_check(irtx_module *handle, Context *context, void (*work)(void *data), void *data) {
    handle->keeps_first_error = true;
    handle->has_new_error = false;
    bool is_valid = context_run_logged(context, work, data);
    handle->keeps_first_error = false;
    return is_valid;
}

static void check_copy(irtx_module *handle, void *data) {
    LibraryCheck *check = data;
    if (!run_logged_check(handle, &handle->context, parse_and_check_copy, check))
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

typedef struct {
    Context context;
    Source source;
    Version version;
    ReaderRange readers;
} PrintedCheck;

static void parse_and_check_printed(void *data) {
    PrintedCheck *check = data;
    TargetOverrides overrides = {.version = check->version};
    Module *module = parse_module(&check->context, copy_source(&check->context, check->source), overrides);
    check->readers = check_module(module, VERIFY_ALL);
}

static void print_and_check(irtx_module *handle, void *data) {
    PrintedCheck *check = data;
    Output text = {.context = &handle->context};
    print_module(handle->module, &text);
    check->source.text = (Text){text.start, text.size};
    check_source_size(&handle->context, check->source.name, text.size);
    bool is_valid = run_logged_check(handle, &check->context, parse_and_check_printed, check);
    context_free(&handle->context, text.start);
    if (!is_valid)
        context_abandon(&handle->context);
    handle->readers.from.version = check->readers.from.version;
    handle->readers.until.version = check->readers.until.version;
}

irtx_status irtx_check_module(irtx_module *module) {
    if (!module)
        return IRTX_ERROR;
    PrintedCheck check = {.context = {.report = keep_diagnostic, .report_data = module},
                          .source.name = "<printed>",
                          .version = module->overrides.version};
    module->readers = (ReaderRange){0};
    irtx_status status = guarded_call(module, STAGE_VERIFIED, print_and_check, &check);
    context_release(&check.context);
    return status;
}

void irtx_llvm_versions(const irtx_module *module, unsigned *first, unsigned *last) {
    *first = module ? module->readers.from.version : 0;
    *last = module ? module->readers.until.version : 0;
}

static void run_named_passes(irtx_module *handle, void *data) {
    const char *const *pipeline_text = data;
    Pipeline pipeline = {.read_file = read_source, .history = &handle->history};
    pipeline_parse(&pipeline, &handle->context, require_text(handle, *pipeline_text));
    handle->stage = STAGE_BROKEN;
    handle->has_current_annotations = false;
    handle->pass_runs++;
    handle->first_unseen_holder = 0;
    drop_index(handle);
    vector_free(&handle->context, &handle->styled_types);
    map_free(&handle->context, &handle->parsed_attributes);
    pipeline_run(&pipeline, handle->module);
    pipeline_free(&pipeline, &handle->context);
    if (handle->overrides.version) // `downgrade` changes it
        handle->overrides.version = handle->module->dialect.versions.until;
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
