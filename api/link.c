// Links modules for the library's caller. The linker uses up its inputs, so it is given copies.
#include "passes/link/link.h"

#include "api/lookup.h"
#include "ir/clone.h"

typedef struct {
    irtx_module *handle;
    irtx_module *const *sources;
    size_t count;
    unsigned flags;
    Context scratch; // holds one copy at a time
    Linker *linker;
    irtx_module *input;
    unsigned options;
} LibraryLink;

// The linker knows a text by its name and its size. Two that share both and differ get no lines.
static const char *reread_linked_source(void *data, const Source *source) {
    const irtx_module *handle = data;
    const char *found = NULL;
    for (uint32_t i = 0; i < handle->linked_sources.count; i++) {
        const Source *kept = &handle->linked_sources.items[i];
        if (kept->text.size != source->text.size || strcmp(kept->name, source->name) != 0)
            continue;
        if (found && memcmp(found, kept->text.data, kept->text.size) != 0)
            return NULL;
        found = kept->text.data;
    }
    return found;
}

static void keep_linked_sources(irtx_module *handle, const irtx_module *input) {
    for (uint32_t i = 0; i < input->module->sources.count; i++) {
        uint32_t offset;
        const Source *source = place_source(input->module, input->module->sources.items[i].start, &offset);
        if (!source->text.data || source->text.data == input->built.text.items)
            continue;
        Source kept = input == handle ? *source : copy_source(&handle->context, *source);
        vector_push(&handle->context, &handle->linked_sources, kept);
    }
}

static void add_copy_of_input(void *data) {
    LibraryLink *link = data;
    const irtx_module *input = link->input;
    Module *copy = module_clone(&link->scratch, input->module);
    // What was built has no line, and may spell pointers where the text had none.
    if (input->built.text.count)
        copy->sources.items[input->built.source].source.text.data = NULL;
    if (input->was_ever_edited && copy->dialect.pointers == POINTERS_UNSEEN)
        copy->dialect.pointers = POINTERS_TYPED;
    linker_add(link->linker, copy, link->options);
}

static void link_one_input(LibraryLink *link, irtx_module *input, unsigned options) {
    link->input = input;
    link->options = options;
    keep_linked_sources(link->handle, input);
    if (!context_run(&link->scratch, add_copy_of_input, link))
        context_abandon(&link->handle->context);
    context_release(&link->scratch);
}

static void require_valid_sources(const LibraryLink *link) {
    irtx_module *handle = link->handle;
    if (link->flags & ~(unsigned)(IRTX_LINK_ONLY_NEEDED | IRTX_LINK_INTERNALIZE | IRTX_LINK_OVERRIDE))
        fail(&handle->context, "these are not flags of irtx_link_modules(): %#x", link->flags);
    uint32_t count = require_array(handle, link->sources, link->count);
    for (uint32_t i = 0; i < count; i++) {
        if (link->sources[i] == handle)
            fail(&handle->context, "a module cannot be linked into itself");
        if (irtx_verify(link->sources[i]) != IRTX_OK)
            fail(&handle->context, "source %u cannot be linked: %s", i, irtx_error(link->sources[i]));
    }
}

static void link_for_caller(irtx_module *handle, void *data) {
    LibraryLink *link = data;
    require_valid_sources(link);
    link->linker = linker_create(&handle->context, handle->overrides.version, (Rereader){reread_linked_source, handle});
    if (handle->stage != STAGE_EMPTY)
        link_one_input(link, handle, 0);
    unsigned options = (link->flags & IRTX_LINK_ONLY_NEEDED ? LINK_ONLY_NEEDED : 0) |
                       (link->flags & IRTX_LINK_INTERNALIZE ? LINK_INTERNALIZE : 0) |
                       (link->flags & IRTX_LINK_OVERRIDE ? LINK_OVERRIDE : 0);
    for (size_t i = 0; i < link->count; i++)
        link_one_input(link, link->sources[i], options);
    Module *result = linker_finish(link->linker);
    verify_module(result, VERIFY_ALL);
    adopt_module(handle, result);
    handle->stage = STAGE_VERIFIED;
}

irtx_status irtx_link_modules(irtx_module *module, irtx_module *const *sources, size_t count, unsigned flags) {
    if (!module)
        return IRTX_ERROR;
    bool is_fresh = module->stage == STAGE_EMPTY;
    // A triple or a layout that was set for the parser comes in as an empty first module.
    if (is_fresh && (module->overrides.triple || module->overrides.data_layout)) {
        if (irtx_parse(module, NULL, "", 0) != IRTX_OK)
            return IRTX_ERROR;
        is_fresh = false;
    }
    LibraryLink link = {module, sources, count, flags, .scratch = {.report = keep_diagnostic, .report_data = module}};
    irtx_status status = guarded_call(module, is_fresh ? STAGE_EMPTY : STAGE_VERIFIED, link_for_caller, &link);
    context_release(&link.scratch);
    return status;
}
