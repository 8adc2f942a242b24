// Reads types (LangRef, "Type System").
#include "ir/damage.h"
#include "parser/actions.h"

static void check_part_of_type(Parser *parser, ParsedType type, TypeRole role) {
    check_type_role(parser->module, type.id, role, type.place);
}

TypeId uncommon_integer_type(Parser *parser, Token token) {
    Type shape = {
        .kind = token.code == CODE_BYTE ? TYPE_BYTE : TYPE_INTEGER, .count = token.value, .place = token.place};
    check_type(parser->module, &shape);
    return type_intern(parser->module, &shape);
}

// Until the first `ptr`, addresses whose type the text does not spell were given typed pointers.
void switch_to_opaque_pointers(Parser *parser, Place place) {
    Module *module = parser->module;
    if (module->dialect.pointers == POINTERS_TYPED)
        note_text_form(parser, SYNTAX_mixed_pointers, place);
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
    check_part_of_type(parser, pointee, ROLE_POINTEE);
    if (type_of(module, pointee.id)->nesting >= MAX_NESTING)
        reject_at(parser, pointee, "this type nests more than %d levels deep", MAX_NESTING);
    if (!has_opaque_pointers(module))
        module->dialect.pointers = POINTERS_TYPED;
    return (ParsedType){.id = type_pointer(module, pointee.id, address_space), .place = pointee.place};
}

TypeId bound_type(const Parser *parser, Name name) {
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
    check_part_of_type(parser, element, ROLE_ARRAY_ELEMENT);
    uint64_t length = unsigned_of(parser, count, UINT64_MAX, "an array's length");
    TypeId *recent = &parser->recent_arrays[(element.id * 11 + length) % SMALL_NUMBERS];
    if (type_of(parser->module, *recent)->element != element.id || type_of(parser->module, *recent)->count != length)
        *recent = type_intern(
            parser->module, &(Type){.kind = TYPE_ARRAY, .element = element.id, .count = length, .place = count.place});
    return *recent;
}

TypeId vector_type(Parser *parser, Token count, ParsedType element, bool is_scalable) {
    check_part_of_type(parser, element, ROLE_VECTOR_ELEMENT);
    Type shape = {.kind = TYPE_VECTOR, .element = element.id, .is_scalable = is_scalable, .place = count.place};
    shape.count = unsigned_of(parser, count, UINT32_MAX, "a vector's length");
    check_type(parser->module, &shape);
    return type_intern(parser->module, &shape);
}

ItemMark push_field_type(Parser *parser, ParsedType type) {
    check_part_of_type(parser, type, ROLE_FIELD);
    return push_item(parser, type.id);
}

ParsedType struct_type(Parser *parser, Token bracket, ItemMark fields, bool is_packed) {
    Type shape = {.kind = TYPE_STRUCT, .is_packed = is_packed, .place = bracket.place};
    shape.members = take_items(parser, fields);
    return type_at(bracket, type_intern(parser->module, &shape));
}

ItemMark push_parameter_type(Parser *parser, ParsedType type) {
    check_part_of_type(parser, type, ROLE_PARAMETER);
    return push_item(parser, type.id);
}

ParsedType function_type(Parser *parser, ParsedType result, ParsedParameters parameters) {
    check_part_of_type(parser, result, ROLE_RESULT);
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
        reject_redefinition(parser, '%', name, "the type ",
                            type_of(module, earlier)->is_named ? type_of(module, earlier)->place : NO_PLACE);
    if (body && (record->kind != TYPE_STRUCT || record->is_named)) {
        if (earlier)
            reject_at(parser, name, "'%s' is used before this point, which only a struct may be",
                      spell_name(parser, '%', name));
        if (type_kind_table[record->kind].versions.until < NOW)
            note_odd_construct(parser, SYNTAX_odd_type_alias, name.place, type_kind_table[record->kind].versions,
                               arena_format(parser->context, "'%s'", type_string(module, body)));
        bind_type(parser, name, body);
        return;
    }
    parser->has_late_types |= earlier && (parser->has_definitions || module->constants.count > 1);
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
        Type *record = type_of(module, type);
        if (!record->is_named || record->is_defined)
            continue;
        report_undefined(parser, '%', name_of_struct(record));
        vector_push(parser->context, &module->named_types, type);
        damage_type(module, type);
    }
    types_settle(module, 1);
    for (uint32_t i = 0; i < module->named_types.count; i++)
        if (type_of(module, module->named_types.items[i])->is_recursive)
            note_text_form(parser, SYNTAX_recursive_struct, type_of(module, module->named_types.items[i])->place);
    if (parser->has_late_types)
        note_early_types(parser);
}
