// The library's queries about types, as text and in memory.
#include "api/lookup.h"
#include "ir/target/layout.h"
#include "parser/type_text.h"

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

// One is given, and the other is the answer.
typedef struct {
    irtx_type type;
    const char *text;
} TypeTextQuery;

static void read_type_text(irtx_module *handle, void *data) {
    TypeTextQuery *query = data;
    query->type = type_for_caller(handle, parse_type_text(handle->module, require_text(handle, query->text)));
}

irtx_status irtx_parse_type(irtx_module *module, const char *text, irtx_type *type) {
    TypeTextQuery query = {.text = text};
    irtx_status status = guarded_call(module, STAGE_PARSED, read_type_text, &query);
    *type = query.type;
    return status;
}

static void spell_for_caller(irtx_module *handle, void *data) {
    TypeTextQuery *query = data;
    Output text = {.context = &handle->context};
    put_type(&text, handle->module, require_type_handle(handle, query->type));
    query->text = keep_output(handle, &text);
}

const char *irtx_type_text(irtx_module *module, irtx_type type) {
    TypeTextQuery query = {.type = type};
    guarded_call(module, STAGE_PARSED, spell_for_caller, &query);
    return query.text;
}

typedef struct {
    irtx_type type;
    uint64_t size, alignment; // the answer
} TypeLayoutQuery;

static void measure_for_caller(irtx_module *handle, void *data) {
    TypeLayoutQuery *query = data;
    DataLayout *layout = layout_for_queries(handle);
    TypeId type = require_type_handle(handle, query->type);
    query->size = layout_size(layout, type);
    query->alignment = layout_alignment(layout, type);
}

irtx_status irtx_type_layout(irtx_module *module, irtx_type type, uint64_t *size, uint64_t *alignment) {
    TypeLayoutQuery query = {.type = type};
    irtx_status status = guarded_call(module, STAGE_PARSED, measure_for_caller, &query);
    *size = query.size;
    *alignment = query.alignment;
    return status;
}

static size_t field_count_of(const Module *module, TypeId type) {
    return type_kind(module, type) == TYPE_STRUCT ? (size_t)type_element_count(module, type) : 0;
}

size_t irtx_field_count(irtx_module *module, irtx_type type) {
    bool is_type = find_type_record(module, type, UINT32_MAX, "a type");
    return is_type ? field_count_of(module->module, index_behind(module, type.id)) : 0;
}

typedef struct {
    irtx_type type;
    size_t index;
    irtx_type field; // the answer, with `offset`
    uint64_t offset;
} FieldLayoutQuery;

static void place_field_for_caller(irtx_module *handle, void *data) {
    FieldLayoutQuery *query = data;
    Module *module = handle->module;
    TypeId type = require_type_handle(handle, query->type);
    if (query->index >= field_count_of(module, type))
        fail(module->context, "'%s' has no such field", type_string(module, type));
    query->offset = layout_field_offset(layout_for_queries(handle), type, (uint32_t)query->index);
    query->field = type_for_caller(handle, type_element(module, type, query->index));
}

irtx_status irtx_field_layout(irtx_module *module, irtx_type type, size_t index, irtx_type *field, uint64_t *offset) {
    FieldLayoutQuery query = {.type = type, .index = index};
    irtx_status status = guarded_call(module, STAGE_PARSED, place_field_for_caller, &query);
    *field = query.field;
    *offset = query.offset;
    return status;
}
