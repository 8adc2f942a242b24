// The library's queries about annotations and the values of globals.
#include "api/lookup.h"
#include "passes/annotations/list.h"
#include "passes/annotations/values.h"

// An earlier list stays, as the caller may still hold its items.
static void renew_annotations(irtx_module *handle) {
    handle->annotation_count = 0;
    AnnotationList list = list_annotations(handle->module, &handle->history);
    handle->annotations = context_allocate(&handle->context, list.count, sizeof *handle->annotations);
    for (uint32_t i = 0; i < list.count; i++) {
        const AnnotationRecord *record = &list.items[i];
        handle->annotations[i] = (irtx_annotation){
            .on = annotation_site_name(record->on),
            .symbol = record->symbol.data,
            .text = record->text.data,
            .text_size = record->text.size,
            .file = record->file.data,
            .line = record->line,
            .values = record->values.data,
            .params = record->params.items,
            .param_count = record->params.count,
            .name = record->name.data,
            .directive = directive_name(record->directive),
            .indices = record->indices.items,
            .index_count = record->indices.count,
        };
    }
    handle->annotation_count = list.count;
    handle->has_current_annotations = true;
    vector_free(&handle->context, &list);
}

static void list_for_caller(irtx_module *handle, void *data) {
    size_t *count = data;
    if (!handle->has_current_annotations)
        renew_annotations(handle);
    *count = handle->annotation_count;
}

irtx_status irtx_read_annotations(irtx_module *module, size_t *count) {
    *count = 0;
    return guarded_call(module, STAGE_TYPES_VERIFIED, list_for_caller, count);
}

const irtx_annotation *irtx_annotation_at(const irtx_module *module, size_t index) {
    return module && index < module->annotation_count ? &module->annotations[index] : NULL;
}

typedef struct {
    const char *name;
    ValueStyle style;
    const char *json; // the answer
} GlobalQuery;

static void read_global_for_caller(irtx_module *handle, void *data) {
    GlobalQuery *query = data;
    Output json = {.context = &handle->context};
    put_global_json(&json, handle->module, text_of(require_text(handle, query->name)), query->style);
    query->json = output_finish(&json).data;
}

irtx_status irtx_read_global(irtx_module *module, const char *name, unsigned flags, const char **json) {
    GlobalQuery query = {.name = name, .style = {flags & IRTX_SIGNED, flags & IRTX_BYTES}};
    irtx_status status = guarded_call(module, STAGE_TYPES_VERIFIED, read_global_for_caller, &query);
    *json = query.json;
    return status;
}
