// Reads types, and checks what may stand inside each (LangRef, "Type System").
#include "parser/actions.h"

static _Noreturn void reject_part(Parser *parser, Token type, const char *role) {
    reject_at(parser, type, "'%s' cannot be %s", type_string(parser->module, type.value), role);
}

static bool can_be_stored_in_aggregate(const Module *module, TypeId type) {
    return type > TYPE_TOKEN && type_kind(module, type) != TYPE_FUNCTION;
}

TypeId uncommon_integer_type(Parser *parser, Token token) {
    if (!token.value || token.value > MAX_INTEGER_BITS)
        reject_at(parser, token, "an integer type must have from 1 to %u bits", MAX_INTEGER_BITS);
    return type_intern(parser->module, &(Type){.kind = token.code == CODE_BYTE ? TYPE_BYTE : TYPE_INTEGER,
                                               .count = token.value,
                                               .place = token.offset});
}

// Until the first `ptr`, addresses whose type the text does not spell were given typed pointers.
void switch_to_opaque_pointers(Parser *parser) {
    Module *module = parser->module;
    module->dialect.pointers = POINTERS_OPAQUE;
    for (uint32_t index = 1; index < module->globals.count; index++) {
        Global *global = pool_at(&module->globals, index);
        global->type = type_of(module, global->type)->erased;
    }
    for (uint32_t index = 1; index < module->insts.count; index++) {
        Inst *inst = pool_at(&module->insts, index);
        inst->type = type_of(module, inst->type)->erased;
    }
}

Token typed_pointer_type(Parser *parser, Token pointee, uint32_t address_space) {
    Module *module = parser->module;
    if (pointee.kind == TOKEN_PTR)
        reject_at(parser, pointee, "'ptr*' is not a type; write 'ptr'");
    if (pointee.value <= TYPE_TOKEN || pointee.value == TYPE_X86_AMX)
        reject_part(parser, pointee, "pointed to");
    if (type_of(module, pointee.value)->nesting >= MAX_NESTING)
        reject_at(parser, pointee, "this type nests more than %d levels deep", MAX_NESTING);
    if (!has_opaque_pointers(module))
        module->dialect.pointers = POINTERS_TYPED;
    return with_kind(with_value(pointee, type_pointer(module, pointee.value, address_space)), TOKEN_STAR);
}

static TypeId bound_type(const Parser *parser, Token name) {
    return name.code == CODE_NUMBERED ? number_table_get(&parser->type_numbers, name.value)
                                      : symbol_entry(parser->module, name.value)->bindings[BINDING_TYPE];
}

static void bind_type(Parser *parser, Token name, TypeId type) {
    if (name.code == CODE_NUMBERED)
        number_table_set(parser, &parser->type_numbers, name.value, type);
    else
        symbol_entry(parser->module, name.value)->bindings[BINDING_TYPE] = type;
}

TypeId named_type(Parser *parser, Token name) {
    TypeId type = bound_type(parser, name);
    if (type)
        return type;
    type = type_declare_struct(parser->module, name.code == CODE_NUMBERED ? 0 : name.value);
    type_of(parser->module, type)->count = name.code == CODE_NUMBERED ? name.value : 0;
    type_of(parser->module, type)->place = name.offset;
    bind_type(parser, name, type);
    return type;
}

TypeId array_type(Parser *parser, Token count, Token element) {
    if (!can_be_stored_in_aggregate(parser->module, element.value) || element.value == TYPE_X86_AMX)
        reject_part(parser, element, "an array's element");
    uint64_t length = unsigned_of(parser, count, UINT64_MAX, "an array's length");
    return type_intern(parser->module,
                       &(Type){.kind = TYPE_ARRAY, .element = element.value, .count = length, .place = count.offset});
}

TypeId vector_type(Parser *parser, Token count, Token element, bool is_scalable) {
    TypeKind kind = type_kind(parser->module, element.value);
    if (kind != TYPE_INTEGER && kind != TYPE_BYTE && kind != TYPE_POINTER &&
        !type_belongs_to_target(parser->module, element.value) && !type_is_float(element.value))
        reject_part(parser, element, "a vector's element");
    uint64_t lanes = unsigned_of(parser, count, UINT32_MAX, "a vector's length");
    if (!lanes)
        reject_at(parser, count, "a vector needs at least one element");
    return type_intern(parser->module, &(Type){.kind = TYPE_VECTOR,
                                               .element = element.value,
                                               .count = lanes,
                                               .is_scalable = is_scalable,
                                               .place = count.offset});
}

Token push_field_type(Parser *parser, Token type) {
    if (!can_be_stored_in_aggregate(parser->module, type.value))
        reject_part(parser, type, "a struct's field");
    return push_item(parser, type);
}

TypeId struct_type(Parser *parser, Token start, Token fields, bool is_packed) {
    ListId members = take_items(parser, fields);
    return type_intern(parser->module,
                       &(Type){.kind = TYPE_STRUCT, .members = members, .is_packed = is_packed, .place = start.offset});
}

Token push_parameter_type(Parser *parser, Token type) {
    if (type_kind(parser->module, type.value) == TYPE_FUNCTION)
        reject_part(parser, type, "a parameter; pass a pointer to it");
    return push_item(parser, type);
}

Token function_type(Parser *parser, Token result, Token parameters) {
    if (result.value == TYPE_LABEL || type_kind(parser->module, result.value) == TYPE_FUNCTION)
        reject_part(parser, result, "a function's result");
    Type shape = {
        .kind = TYPE_FUNCTION, .element = result.value, .is_variadic = parameters.code, .place = result.offset};
    shape.members = take_items(parser, parameters);
    return with_kind(with_value(result, type_intern(parser->module, &shape)), TOKEN_LPAREN);
}

TypeId target_type(Parser *parser, Token name, Token types, Token numbers) {
    Type shape = {.kind = TYPE_TARGET, .name = name.value, .place = name.offset};
    shape.count = take_items(parser, numbers);
    shape.members = take_items(parser, types);
    return type_intern(parser->module, &shape);
}

// `body` has no value for an opaque struct. A name for anything but a struct is an alias, and is not printed.
void define_type(Parser *parser, Token name, Token body) {
    Module *module = parser->module;
    const Type *record = type_of(module, body.value);
    TypeId earlier = bound_type(parser, name);
    if (earlier && (type_of(module, earlier)->is_defined || !type_of(module, earlier)->is_named))
        reject_at(parser, name, "the type '%s' is defined twice", name_in_token(parser, '%', name));
    if (body.value && (record->kind != TYPE_STRUCT || record->is_named)) {
        if (earlier)
            reject_at(parser, name, "'%s' is used before this point, which only a struct may be",
                      name_in_token(parser, '%', name));
        bind_type(parser, name, body.value);
        return;
    }
    TypeId type = named_type(parser, name);
    if (body.value)
        type_define_struct(module, type, record->members, record->is_packed);
    type_of(module, type)->is_defined = true;
    type_of(module, type)->place = name.offset;
    vector_push(parser->context, &module->named_types, type);
}

void finish_types(Parser *parser) {
    Module *module = parser->module;
    for (TypeId type = 1; type < module->types.count; type++) {
        const Type *record = type_of(module, type);
        if (record->is_named && !record->is_defined)
            module_fail(module, record->place, "the type '%s' is never defined", type_string(module, type));
    }
    types_settle(module);
}
