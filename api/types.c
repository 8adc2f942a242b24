// The library's queries about types and their layout. A handle's id is the TypeId.
#include "api/handle.h"
#include "ir/target/layout.h"
#include "parser/type_text.h"

static TypeId checked_type(const LibraryCall *call) {
    if (!call->id || call->id >= call->handle->module->types.count)
        fail(&call->handle->context, "this handle is no type of the module");
    return call->id;
}

// Unlike a pass, a query leaves the module without a layout if it had none.
static DataLayout *layout_for_queries(irtx_module *handle) {
    Module *module = handle->module;
    Text triple = symbol_text(module, module->triple);
    if (symbol_text(module, module->data_layout).size)
        return module->layout;
    if (!triple.size)
        fail(&handle->context, "the module has neither a data layout nor a triple; give one with irtx_set_target()");
    if (!handle->triple_layout)
        handle->triple_layout = layout_for_triple(module, triple);
    return handle->triple_layout;
}

static void read_type_text(LibraryCall *call) {
    call->id = parse_type_text(call->handle->module, call->name);
}

irtx_status irtx_parse_type(irtx_module *module, const char *text, irtx_type *type) {
    LibraryCall call = {.handle = module, .name = text};
    irtx_status status = guarded_call(&call, STAGE_PARSED, read_type_text);
    type->id = call.id;
    return status;
}

static void spell_for_caller(LibraryCall *call) {
    call->name = type_string(call->handle->module, checked_type(call));
}

const char *irtx_type_text(irtx_module *module, irtx_type type) {
    LibraryCall call = {.handle = module, .id = type.id};
    guarded_call(&call, STAGE_PARSED, spell_for_caller);
    return call.name;
}

static void measure_for_caller(LibraryCall *call) {
    DataLayout *layout = layout_for_queries(call->handle);
    call->numbers[0] = layout_size(layout, checked_type(call));
    call->numbers[1] = layout_alignment(layout, call->id);
}

irtx_status irtx_type_layout(irtx_module *module, irtx_type type, uint64_t *size, uint64_t *alignment) {
    LibraryCall call = {.handle = module, .id = type.id};
    irtx_status status = guarded_call(&call, STAGE_PARSED, measure_for_caller);
    *size = call.numbers[0];
    *alignment = call.numbers[1];
    return status;
}

static void count_fields(LibraryCall *call) {
    const Module *module = call->handle->module;
    call->numbers[1] = type_kind(module, checked_type(call)) == TYPE_STRUCT ? type_element_count(module, call->id) : 0;
}

size_t irtx_field_count(irtx_module *module, irtx_type type) {
    LibraryCall call = {.handle = module, .id = type.id};
    guarded_call(&call, STAGE_PARSED, count_fields);
    return (size_t)call.numbers[1];
}

static void place_field_for_caller(LibraryCall *call) {
    Module *module = call->handle->module;
    uint64_t index = call->numbers[0];
    count_fields(call);
    if (index >= call->numbers[1])
        fail(module->context, "'%s' has no such field", type_string(module, call->id));
    call->numbers[0] = layout_field_offset(layout_for_queries(call->handle), call->id, (uint32_t)index);
    call->id = type_element(module, call->id, index);
}

irtx_status irtx_field_layout(irtx_module *module, irtx_type type, size_t index, irtx_type *field, uint64_t *offset) {
    LibraryCall call = {.handle = module, .id = type.id, .numbers = {index}};
    irtx_status status = guarded_call(&call, STAGE_PARSED, place_field_for_caller);
    field->id = status == IRTX_OK ? call.id : 0;
    *offset = status == IRTX_OK ? call.numbers[0] : 0;
    return status;
}
