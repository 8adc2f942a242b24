// Reads types, and checks what may stand inside each (LangRef, "Type System").
#include "parser/actions.h"

static _Noreturn void reject_part(Parser *parser, ParsedType type, const char *role) {
    reject_at(parser, type, "'%s' cannot be %s", type_string(parser->module, type.id), role);
}

static bool can_be_stored_in_aggregate(const Module *module, TypeId type) {
    return type > TYPE_TOKEN && type_kind(module, type) != TYPE_FUNCTION;
}

TypeId uncommon_integer_type(Parser *parser, Token token) {
    if (!token.value || token.value > MAX_INTEGER_BITS)
        reject_at(parser, token, "an integer type must have from 1 to %u bits", MAX_INTEGER_BITS);
    return type_intern(parser->module, &(Type){.kind = token.code == CODE_BYTE ? TYPE_BYTE : TYPE_INTEGER,
                                               .count = token.value,
                                               .place = token.place});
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

ParsedType typed_pointer_type(Parser *parser, ParsedType pointee, uint32_t address_space) {
    Module *module = parser->module;
    if (pointee.is_spelled_ptr)
        reject_at(parser, pointee, "'ptr*' is not a type; write 'ptr'");
    if (pointee.id <= TYPE_TOKEN || pointee.id == TYPE_X86_AMX)
        reject_part(parser, pointee, "pointed to");
    if (type_of(module, pointee.id)->nesting >= MAX_NESTING)
        reject_at(parser, pointee, "this type nests more than %d levels deep", MAX_NESTING);
    if (!has_opaque_pointers(module))
        module->dialect.pointers = POINTERS_TYPED;
    return (ParsedType){.id = type_pointer(module, pointee.id, address_space), .place = pointee.place};
}

static TypeId bound_type(const Parser *parser, Name name) {
    return name.is_numbered ? number_table_get(&parser->type_numbers, name.number)
                            : symbol_entry(parser->module, name.symbol)->bindings[BINDING_TYPE];
}

static void bind_type(Parser *parser, Name name, TypeId type) {
    if (name.is_numbered)
        number_table_set(parser, &parser->type_numbers, name.number, type);
    else
        symbol_entry(parser->module, name.symbol)->bindings[BINDING_TYPE] = type;
}

TypeId named_type(Parser *parser, Name name) {
    TypeId type = bound_type(parser, name);
    if (type)
        return type;
    type = type_declare_struct(parser->module, name.is_numbered ? 0 : name.symbol);
    type_of(parser->module, type)->count = name.is_numbered ? name.number : 0;
    type_of(parser->module, type)->place = name.place;
    bind_type(parser, name, type);
    return type;
}

TypeId array_type(Parser *parser, Token count, ParsedType element) {
    if (!can_be_stored_in_aggregate(parser->module, element.id) || element.id == TYPE_X86_AMX)
        reject_part(parser, element, "an array's element");
    uint64_t length = unsigned_of(parser, count, UINT64_MAX, "an array's length");
    return type_intern(parser->module,
                       &(Type){.kind = TYPE_ARRAY, .element = element.id, .count = length, .place = count.place});
}

TypeId vector_type(Parser *parser, Token count, ParsedType element, bool is_scalable) {
    TypeKind kind = type_kind(parser->module, element.id);
    if (kind != TYPE_INTEGER && kind != TYPE_BYTE && kind != TYPE_POINTER &&
        !type_belongs_to_target(parser->module, element.id) && !type_is_float(element.id))
        reject_part(parser, element, "a vector's element");
    uint64_t lanes = unsigned_of(parser, count, UINT32_MAX, "a vector's length");
    if (!lanes)
        reject_at(parser, count, "a vector needs at least one element");
    return type_intern(parser->module, &(Type){.kind = TYPE_VECTOR,
                                               .element = element.id,
                                               .count = lanes,
                                               .is_scalable = is_scalable,
                                               .place = count.place});
}

ItemMark push_field_type(Parser *parser, ParsedType type) {
    if (!can_be_stored_in_aggregate(parser->module, type.id))
        reject_part(parser, type, "a struct's field");
    return push_item(parser, type.id);
}

ParsedType struct_type(Parser *parser, Token bracket, ItemMark fields, bool is_packed) {
    Type shape = {.kind = TYPE_STRUCT, .is_packed = is_packed, .place = bracket.place};
    shape.members = take_items(parser, fields);
    return type_at(bracket, type_intern(parser->module, &shape));
}

ItemMark push_parameter_type(Parser *parser, ParsedType type) {
    if (type_kind(parser->module, type.id) == TYPE_FUNCTION)
        reject_part(parser, type, "a parameter; pass a pointer to it");
    return push_item(parser, type.id);
}

ParsedType function_type(Parser *parser, ParsedType result, ParsedParameters parameters) {
    if (result.id == TYPE_LABEL || type_kind(parser->module, result.id) == TYPE_FUNCTION)
        reject_part(parser, result, "a function's result");
    Type shape = {
        .kind = TYPE_FUNCTION, .element = result.id, .is_variadic = parameters.is_variadic, .place = result.place};
    shape.members = take_items(parser, parameters.types);
    return (ParsedType){.id = type_intern(parser->module, &shape), .place = result.place};
}

TypeId target_type(Parser *parser, Token name, ItemMark types, ItemMark numbers) {
    Type shape = {.kind = TYPE_TARGET, .name = name.value, .place = name.place};
    shape.count = take_items(parser, numbers);
    shape.members = take_items(parser, types);
    return type_intern(parser->module, &shape);
}

// A name for anything but a struct is an alias, and is not printed.
void define_type(Parser *parser, Name name, TypeId body) {
    Module *module = parser->module;
    const Type *record = type_of(module, body);
    TypeId earlier = bound_type(parser, name);
    if (earlier && (type_of(module, earlier)->is_defined || !type_of(module, earlier)->is_named))
        reject_at(parser, name, "the type '%s' is defined twice", spell_name(parser, '%', name));
    if (body && (record->kind != TYPE_STRUCT || record->is_named)) {
        if (earlier)
            reject_at(parser, name, "'%s' is used before this point, which only a struct may be",
                      spell_name(parser, '%', name));
        bind_type(parser, name, body);
        return;
    }
    TypeId type = named_type(parser, name);
    if (body)
        type_define_struct(module, type, record->members, record->is_packed);
    type_of(module, type)->is_defined = true;
    type_of(module, type)->place = name.place;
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
