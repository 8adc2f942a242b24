// Makes types, with their pointers in the module's style.
#include "api/edit.h"
#include "ir/verify/rules.h"
#include "ir/visit.h"

// type_intern(), for a shape that may be invalid. A type that is past the limits stays in the pool when it is refused,
// but is never settled.
static TypeId intern_checked_type(irtx_module *handle, Type shape) {
    Module *module = handle->module;
    shape.place = NO_PLACE;
    check_type(module, &shape);
    TypeId type = type_intern(module, &shape);
    if (!type_of(module, type)->is_settled || type_of(module, type)->nesting > MAX_NESTING)
        fail(&handle->context, "this type is too large, or nests more than %d levels deep", MAX_NESTING);
    return type;
}

TypeId checked_pointer_type(irtx_module *handle, TypeId pointee, uint32_t address_space) {
    pointee = has_opaque_pointers(handle->module) ? 0 : pointee;
    return intern_checked_type(handle, (Type){.kind = TYPE_POINTER, .element = pointee, .count = address_space});
}

static TypeId style_type_slot(void *handle, TypeId type) {
    return styled_type(handle, type);
}

TypeId styled_type(irtx_module *handle, TypeId type) {
    Module *module = handle->module;
    Type shape = *type_of(module, type);
    if (has_opaque_pointers(module))
        return shape.erased;
    if (type < TYPE_PTR || shape.is_named)
        return type;
    if (!side_get(&handle->styled_types, type)) {
        visit_type(&(Visitor){module, module, handle, .type = style_type_slot}, &shape);
        if (shape.kind == TYPE_POINTER && !shape.element)
            shape.element = TYPE_I8;
        side_set(&handle->context, &handle->styled_types, type, intern_checked_type(handle, shape));
    }
    return side_get(&handle->styled_types, type);
}

TypeId require_styled_type(irtx_module *handle, irtx_type type) {
    return styled_type(handle, require_type_handle(handle, type));
}

static ListId require_type_list(irtx_module *handle, const Request *request) {
    uint32_t count = require_array(handle, request->types, request->count);
    for (uint32_t i = 0; i < count; i++) {
        TypeId type = require_styled_type(handle, request->types[i]);
        vector_push(&handle->context, &handle->items, type);
    }
    return list_intern(handle->module, handle->items.items, count);
}

// The shape is complete but for its element and its members.
static void make_type_for_caller(irtx_module *handle, Request *request) {
    Type shape = *(const Type *)request->details;
    if (shape.kind == TYPE_ARRAY || shape.kind == TYPE_VECTOR || shape.kind == TYPE_FUNCTION)
        shape.element = require_styled_type(handle, request->type);
    shape.members = require_type_list(handle, request);
    request->type_result = intern_checked_type(handle, shape);
}

static irtx_type make_type(irtx_module *handle, Type shape, irtx_type element, const irtx_type *members, size_t count) {
    return type_from_request(handle, make_type_for_caller,
                             &(Request){.details = &shape, .type = element, .types = members, .count = count});
}

static irtx_type fixed_type(irtx_module *handle, TypeId type) {
    return type_for_caller(handle, has_usable_module(handle) ? type : 0);
}

irtx_type irtx_void_type(irtx_module *module) {
    return fixed_type(module, TYPE_VOID);
}
irtx_type irtx_float_type(irtx_module *module) {
    return fixed_type(module, TYPE_FLOAT);
}
irtx_type irtx_double_type(irtx_module *module) {
    return fixed_type(module, TYPE_DOUBLE);
}

irtx_type irtx_int_type(irtx_module *module, uint32_t bits) {
    return make_type(module, (Type){.kind = TYPE_INTEGER, .count = bits}, (irtx_type){0}, NULL, 0);
}

irtx_type irtx_int1_type(irtx_module *module) {
    return fixed_type(module, TYPE_I1);
}
irtx_type irtx_int8_type(irtx_module *module) {
    return fixed_type(module, TYPE_I8);
}
irtx_type irtx_int16_type(irtx_module *module) {
    return fixed_type(module, TYPE_I16);
}
irtx_type irtx_int32_type(irtx_module *module) {
    return fixed_type(module, TYPE_I32);
}
irtx_type irtx_int64_type(irtx_module *module) {
    return fixed_type(module, TYPE_I64);
}

irtx_type irtx_array_type(irtx_module *module, irtx_type element, uint64_t length) {
    return make_type(module, (Type){.kind = TYPE_ARRAY, .count = length}, element, NULL, 0);
}

irtx_type irtx_vector_type(irtx_module *module, irtx_type element, uint32_t size) {
    return make_type(module, (Type){.kind = TYPE_VECTOR, .count = size}, element, NULL, 0);
}

irtx_type irtx_struct_type(irtx_module *module, const irtx_type *fields, size_t count, int is_packed) {
    return make_type(module, (Type){.kind = TYPE_STRUCT, .is_packed = is_packed}, (irtx_type){0}, fields, count);
}

irtx_type irtx_function_type(irtx_module *module, irtx_type result, const irtx_type *params, size_t count,
                             int is_var_arg) {
    return make_type(module, (Type){.kind = TYPE_FUNCTION, .is_variadic = is_var_arg}, result, params, count);
}

static void make_pointer_for_caller(irtx_module *handle, Request *request) {
    TypeId pointee = request->type.id ? require_styled_type(handle, request->type) : TYPE_VOID;
    request->type_result =
        checked_pointer_type(handle, pointee == TYPE_VOID ? TYPE_I8 : pointee, (uint32_t)request->number);
}

irtx_type irtx_pointer_type(irtx_module *module, irtx_type pointee, uint32_t address_space) {
    return type_from_request(module, make_pointer_for_caller, &(Request){.type = pointee, .number = address_space});
}

static void create_struct_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    if (!*require_text(handle, request->name))
        fail(&handle->context, "a named struct needs a name");
    TypeId type = type_declare_struct(module, unused_name(module, symbol_of(module, request->name), BINDING_TYPE));
    type_of(module, type)->is_defined = true;
    vector_push(&handle->context, &module->named_types, type);
    types_settle(module, type);
    request->type_result = type;
}

irtx_type irtx_struct_create_named(irtx_module *module, const char *name) {
    Request request = {.name = name};
    return type_for_caller(
        module, edit_module(module, create_struct_for_caller, &request) == IRTX_OK ? request.type_result : 0);
}

static void note_held_structs(irtx_module *handle, TypeId holder) {
    const Type *record = type_of(handle->module, holder);
    List parts = record->kind == TYPE_ARRAY
                     ? (List){&record->element, 1}
                     : list_of(handle->module, record->kind == TYPE_STRUCT ? record->members : 0);
    for (uint32_t i = 0; i < parts.count; i++)
        if (type_of(handle->module, parts.items[i])->is_opaque)
            side_set(&handle->context, &handle->held_structs, parts.items[i], true);
}

// A type that holds an opaque struct has been settled as having no size.
static void set_body_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    TypeId type = require_type_handle(handle, request->type);
    ListId fields = require_type_list(handle, request);
    if (!type_of(module, type)->is_opaque)
        fail(&handle->context, "'%s' is not an opaque struct", type_string(module, type));
    check_type(module, &(Type){.kind = TYPE_STRUCT, .members = fields, .place = NO_PLACE});
    while (handle->first_unseen_holder < module->types.count)
        note_held_structs(handle, handle->first_unseen_holder++);
    bool is_held = side_get(&handle->held_structs, type);
    for (uint32_t i = 0; i < handle->items.count; i++)
        is_held |= handle->items.items[i] == type;
    if (is_held)
        fail(&handle->context, "'%s' must get its body before a type holds it by value", type_string(module, type));
    type_define_struct(module, type, fields, request->is_set);
    note_held_structs(handle, type);
}

irtx_status irtx_struct_set_body(irtx_module *module, irtx_type type, const irtx_type *fields, size_t count,
                                 int is_packed) {
    return edit_module(module, set_body_for_caller,
                       &(Request){.type = type, .types = fields, .count = count, .is_set = is_packed});
}
