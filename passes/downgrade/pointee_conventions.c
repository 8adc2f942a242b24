// Applies the rows of pointees.def, and names intrinsics after their pointees.
#include "passes/downgrade/pointee_conventions.h"

#include "support/output.h"

enum { POSITION_RESULT, POSITION_1, POSITION_2, POSITION_3, POSITION_EVERY };
enum {
    POINTEE_X86_MMX = TYPE_X86_MMX,
    POINTEE_I8 = TYPE_I8,
    POINTEE_I32 = TYPE_I32,
    POINTEE_I64 = TYPE_I64,
    POINTEE_PTR = TYPE_PTR,
    POINTEE_EMPTY,
    POINTEE_VECTOR,
    POINTEE_ELEMENT,
    POINTEE_VALUE,
};

typedef struct {
    const char *names;
    uint8_t position, pointee;
} PointeeRow;

static const PointeeRow intrinsic_pointees[] = {
#define INTRINSIC_POINTEE(name, position, pointee) {name, POSITION_##position, POINTEE_##pointee},
#define LIBRARY_POINTEE(names, position, pointee)
#include "passes/downgrade/pointees.def"
    {"", POSITION_EVERY, POINTEE_I8}};

static const PointeeRow library_pointees[] = {
#define INTRINSIC_POINTEE(name, position, pointee)
#define LIBRARY_POINTEE(names, position, pointee) {names, POSITION_##position, POINTEE_##pointee},
#include "passes/downgrade/pointees.def"
};

void find_library_functions(Typing *typing) {
    for (uint32_t row = 0; row < COUNT_OF(library_pointees); row++) {
        for (Text rest = text_of(library_pointees[row].names); rest.size;) {
            Value function = global_find(typing->module, text_split(&rest, ' '));
            if (function)
                map_set(typing->module->context, &typing->library_functions, function, row + 1);
        }
    }
}

static const PointeeRow *pointee_row(const Typing *typing, Value function) {
    const Global *global = global_of(typing->module, function);
    if (!global->intrinsic) {
        uint32_t number = map_get(&typing->library_functions, function);
        return number ? &library_pointees[number - 1] : NULL;
    }
    Text name = symbol_text(typing->module, global->name);
    text_split(&name, '.');
    const PointeeRow *row = intrinsic_pointees;
    while (!text_starts_with(name, row->names))
        row++;
    return row;
}

// The result for position 0, and then the parameters.
static TypeId type_at_position(const Module *module, TypeId function, uint32_t position) {
    return position ? type_members(module, function).items[position - 1] : type_of(module, function)->element;
}

static TypeId first_data_vector(const Module *module, TypeId function) {
    TypeId fallback = TYPE_I8;
    for (uint32_t position = 0; position <= type_members(module, function).count; position++) {
        TypeId type = type_at_position(module, function, position);
        if (type_kind(module, type) == TYPE_STRUCT)
            type = type_element(module, type, 0);
        if (type_is_vector(module, type) && type_scalar(module, type) != TYPE_I1)
            return type;
        if (type_is_vector(module, type))
            fallback = type;
    }
    return fallback;
}

static TypeId row_pointee(Module *module, const PointeeRow *row, TypeId function) {
    TypeId result = type_of(module, function)->element;
    switch (row->pointee) {
    case POINTEE_EMPTY:
        return type_struct(module, NULL, 0, false);
    case POINTEE_VECTOR:
        return first_data_vector(module, function);
    case POINTEE_ELEMENT:
        return type_scalar(module, first_data_vector(module, function));
    case POINTEE_VALUE:
        return type_of(module, result)->is_sized ? result : TYPE_I8;
    default:
        return row->pointee;
    }
}

void fix_conventional_pointees(Typing *typing, Value function, OpenType type) {
    Module *module = typing->module;
    PointeeVariables *variables = &typing->variables;
    const PointeeRow *row = pointee_row(typing, function);
    if (!row)
        return;
    TypeId pointee = row_pointee(module, row, type.type);
    for (uint32_t position = 0; pointee != TYPE_I8 && position <= type_members(module, type.type).count; position++) {
        OpenType pointer = position ? open_member(variables, type, position - 1) : open_result(variables, type);
        if (row->position == POSITION_EVERY ? type_is_pointer(module, pointer.type) : row->position == position)
            fix_pointee(variables, pointer.first, generic_type(module, pointee));
    }
    make_pointees_generic(variables, type);
}

void fix_special_variable_pointees(Typing *typing, const Global *variable, OpenType type) {
    Module *module = typing->module;
    PointeeVariables *variables = &typing->variables;
    bool lists_functions =
        variable->intrinsic == INTRINSIC_global_ctors || variable->intrinsic == INTRINSIC_global_dtors;
    OpenType entry = type_kind(module, type.type) == TYPE_ARRAY ? open_member(variables, type, 0) : type;
    for (uint32_t i = 0; type_kind(module, entry.type) == TYPE_STRUCT && i < type_element_count(module, entry.type);
         i++) {
        OpenType field = open_member(variables, entry, i);
        if (lists_functions && i == CONSTRUCTOR_FUNCTION)
            fix_pointee(variables, field.first, generic_type(module, type_function(module, TYPE_VOID, NULL, 0, false)));
        make_pointees_generic(variables, field);
    }
    make_pointees_generic(variables, type);
}

// The pointee of the next pointer in a signature that may be overloaded. That of invariant.start's {}* is not.
static TypeId next_overloaded_pointee(const Module *module, TypeId function, uint32_t *position) {
    while (*position <= type_members(module, function).count) {
        const Type *type = type_of(module, type_scalar(module, type_at_position(module, function, (*position)++)));
        if (type->kind == TYPE_POINTER &&
            (type_kind(module, type->element) != TYPE_STRUCT || type_of(module, type->element)->is_named ||
             type_element_count(module, type->element)))
            return type->element;
    }
    return TYPE_I8;
}

// "p0", "v4p1" or "nxv2p0".
static bool is_pointer_suffix(Text part) {
    size_t at = text_starts_with(part, "nxv") ? 3 : text_starts_with(part, "v");
    while (at && at < part.size && part.data[at] >= '0' && part.data[at] <= '9')
        at++;
    if (at + 1 >= part.size || part.data[at++] != 'p')
        return false;
    while (at < part.size && part.data[at] >= '0' && part.data[at] <= '9')
        at++;
    return at == part.size;
}

Symbol name_with_pointees(Module *module, Symbol name, TypeId type) {
    Output text = {.context = module->context};
    uint32_t position = 0;
    for (Text rest = symbol_text(module, name); rest.size;) {
        Text part = text_split(&rest, '.');
        put_text(&text, part);
        if (is_pointer_suffix(part))
            put_type_suffix(&text, module, next_overloaded_pointee(module, type, &position));
        if (rest.size)
            put_char(&text, '.');
    }
    name = intern_copy(&module->interner, (Text){text.start, text.size});
    context_free(module->context, text.start);
    return name;
}
