// The library's queries about annotations and the values of globals.
#include "api/handle.h"
#include "passes/annotations/list.h"
#include "passes/annotations/values.h"

static void list_for_caller(LibraryCall *call) {
    irtx_module *handle = call->handle;
    handle->annotation_count = 0;
    AnnotationList list = list_annotations(handle->module);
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
}

irtx_status irtx_read_annotations(irtx_module *module, size_t *count) {
    irtx_status status = guarded_call(&(LibraryCall){.handle = module}, STAGE_TYPES_VERIFIED, list_for_caller);
    *count = status == IRTX_OK ? module->annotation_count : 0;
    return status;
}

const irtx_annotation *irtx_annotation_at(const irtx_module *module, size_t index) {
    return module && index < module->annotation_count ? &module->annotations[index] : NULL;
}

static void read_global_for_caller(LibraryCall *call) {
    Output json = {.context = &call->handle->context};
    put_global_json(&json, call->handle->module, text_of(call->name),
                    (ValueStyle){call->id & IRTX_SIGNED, call->id & IRTX_BYTES});
    call->text = output_finish(&json);
}

irtx_status irtx_read_global(irtx_module *module, const char *name, unsigned flags, const char **json) {
    LibraryCall call = {.handle = module, .name = name, .id = flags};
    irtx_status status = guarded_call(&call, STAGE_TYPES_VERIFIED, read_global_for_caller);
    *json = call.text.data;
    return status;
}
