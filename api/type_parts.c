// Reads the parts of types.
#include "api/lookup.h"

#define TYPE_BIT(name) (1u << TYPE_##name)

_Static_assert((int)IRTX_X86_AMX_TYPE == TYPE_X86_AMX && (int)IRTX_TARGET_EXT_TYPE == TYPE_TARGET,
               "irtx.h numbers the kinds of type as ir/ does");

// After an error, a record of zeros.
static Type type_view(irtx_module *handle, irtx_type type, uint32_t kinds, const char *description) {
    const Type *record = find_type_record(handle, type, kinds, description);
    return record ? *record : (Type){0};
}

static Type struct_view(irtx_module *handle, irtx_type type) {
    return type_view(handle, type, TYPE_BIT(STRUCT), "a struct type");
}

static Type function_type_view(irtx_module *handle, irtx_type type) {
    return type_view(handle, type, TYPE_BIT(FUNCTION), "a function type");
}

static size_t member_count(const irtx_module *handle, Type type) {
    return type.kind ? list_of(handle->module, type.members).count : 0;
}

static irtx_type member_for_caller(irtx_module *handle, Type type, size_t index, const char *thing) {
    bool is_there = type.kind && is_in_range(handle, index, member_count(handle, type), thing);
    return type_for_caller(handle, is_there ? list_of(handle->module, type.members).items[index] : 0);
}

irtx_type_kind irtx_get_type_kind(irtx_module *module, irtx_type type) {
    Type record = type_view(module, type, UINT32_MAX, "a type");
    return record.is_scalable ? IRTX_SCALABLE_VECTOR_TYPE : (irtx_type_kind)record.kind;
}

uint32_t irtx_get_int_type_width(irtx_module *module, irtx_type type) {
    return (uint32_t)type_view(module, type, TYPE_BIT(INTEGER) | TYPE_BIT(BYTE), "an integer type").count;
}

uint32_t irtx_get_pointer_address_space(irtx_module *module, irtx_type type) {
    return (uint32_t)type_view(module, type, TYPE_BIT(POINTER), "a pointer type").count;
}

irtx_type irtx_get_element_type(irtx_module *module, irtx_type type) {
    uint32_t kinds = TYPE_BIT(ARRAY) | TYPE_BIT(VECTOR) | TYPE_BIT(POINTER);
    return type_for_caller(module, type_view(module, type, kinds, "an array, a vector or a pointer type").element);
}

uint64_t irtx_get_array_length(irtx_module *module, irtx_type type) {
    return type_view(module, type, TYPE_BIT(ARRAY), "an array type").count;
}

uint32_t irtx_get_vector_size(irtx_module *module, irtx_type type) {
    return (uint32_t)type_view(module, type, TYPE_BIT(VECTOR), "a vector type").count;
}

const char *irtx_get_struct_name(irtx_module *module, irtx_type type) {
    return symbol_for_caller(module, struct_view(module, type).name);
}

int irtx_is_literal_struct(irtx_module *module, irtx_type type) {
    Type record = struct_view(module, type);
    return record.kind && !record.is_named;
}

int irtx_is_packed_struct(irtx_module *module, irtx_type type) {
    return struct_view(module, type).is_packed;
}

int irtx_is_opaque_struct(irtx_module *module, irtx_type type) {
    return struct_view(module, type).is_opaque;
}

size_t irtx_count_struct_element_types(irtx_module *module, irtx_type type) {
    return member_count(module, struct_view(module, type));
}

irtx_type irtx_struct_get_type_at_index(irtx_module *module, irtx_type type, size_t index) {
    return member_for_caller(module, struct_view(module, type), index, "field");
}

irtx_type irtx_get_type_by_name(irtx_module *module, const char *name) {
    return type_for_caller(module, has_usable_module(module) && name ? type_find(module->module, text_of(name)) : 0);
}

irtx_type irtx_get_return_type(irtx_module *module, irtx_type function_type) {
    return type_for_caller(module, function_type_view(module, function_type).element);
}

size_t irtx_count_param_types(irtx_module *module, irtx_type function_type) {
    return member_count(module, function_type_view(module, function_type));
}

irtx_type irtx_get_param_type(irtx_module *module, irtx_type function_type, size_t index) {
    return member_for_caller(module, function_type_view(module, function_type), index, "parameter");
}

int irtx_is_function_var_arg(irtx_module *module, irtx_type function_type) {
    return function_type_view(module, function_type).is_variadic;
}
