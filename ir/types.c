// Making types, and working out the properties that depend on their parts.
#include "ir/types.h"

// Type aliases can double a spelling on each line; this bounds what one type may print as.
#define MAX_TYPE_WEIGHT (1u << 24)
#define TYPE_KEY_SIZE offsetof(Type, is_named)

const TypeKindInfo type_kind_table[TYPE_TARGET + 1] = {
    [0] = {"<none>", 0, {7, NOW}},
    [TYPE_VOID] = {"void", 0, {7, NOW}},
    [TYPE_LABEL] = {"label", 0, {7, NOW}},
    [TYPE_METADATA] = {"metadata", 0, {7, NOW}},
    [TYPE_TOKEN] = {"token", 0, {7, NOW}},
    [TYPE_HALF] = {"half", 16, {7, NOW}},
    [TYPE_BFLOAT] = {"bfloat", 16, {11, NOW}},
    [TYPE_FLOAT] = {"float", 32, {7, NOW}},
    [TYPE_DOUBLE] = {"double", 64, {7, NOW}},
    [TYPE_X86_FP80] = {"x86_fp80", 80, {7, NOW}},
    [TYPE_FP128] = {"fp128", 128, {7, NOW}},
    [TYPE_PPC_FP128] = {"ppc_fp128", 128, {7, NOW}},
    [TYPE_X86_MMX] = {"x86_mmx", 64, {7, 19}},
    [TYPE_X86_AMX] = {"x86_amx", 8192, {12, NOW}},
    [TYPE_INTEGER] = {"", 0, {7, NOW}},
    [TYPE_BYTE] = {"", 0, {23, NOW}},
    [TYPE_POINTER] = {"", 0, {7, NOW}},
    [TYPE_ARRAY] = {"", 0, {7, NOW}},
    [TYPE_VECTOR] = {"", 0, {7, NOW}},
    [TYPE_STRUCT] = {"", 0, {7, NOW}},
    [TYPE_FUNCTION] = {"", 0, {7, NOW}},
    [TYPE_TARGET] = {"", 0, {16, NOW}},
};

static TypeId add_type(Module *module, const Type *shape) {
    TypeId type = pool_add(module->context, &module->types);
    Type *record = type_of(module, type);
    memcpy(record, shape, TYPE_KEY_SIZE);
    record->place = shape->place;
    record->erased = type;
    record->weight = 1;
    return type;
}

// The types that a value of `type` holds.
static List parts_of(const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    if (record->kind == TYPE_ARRAY || record->kind == TYPE_VECTOR)
        return (List){&record->element, 1};
    return list_of(module, record->kind == TYPE_STRUCT ? record->members : 0);
}

bool type_belongs_to_target(const Module *module, TypeId type) {
    Text name = symbol_text(module, type_of(module, type)->name);
    return type_kind(module, type) == TYPE_TARGET && memchr(name.data, '.', name.size);
}

static bool is_type_settled(void *module, TypeId type) {
    return type_of(module, type)->is_settled;
}

static void settle_type(void *data, TypeId type) {
    Module *module = data;
    Type *record = type_of(module, type);
    bool is_sized = record->kind > TYPE_TOKEN && record->kind != TYPE_FUNCTION && !record->is_opaque;
    if (record->kind == TYPE_TARGET)
        is_sized = type_belongs_to_target(module, type);
    record->has_scalable = record->is_scalable;
    List parts = parts_of(module, type);
    for (uint32_t i = 0; i < parts.count; i++) {
        const Type *part = type_of(module, parts.items[i]);
        is_sized &= part->is_settled && part->is_sized;
        record->is_recursive |= !part->is_settled || part->is_recursive;
        record->has_scalable |= part->has_scalable;
        if (part->depth >= record->depth)
            record->depth = part->depth + 1;
    }
    record->is_sized = is_sized;
    record->is_settled = true;
}

static void measure_spelling(Module *module, Type *record, TypeId part) {
    const Type *inner = type_of(module, part);
    if (inner->nesting >= record->nesting)
        record->nesting = inner->nesting + 1;
    record->weight += inner->weight;
    // Any type has an address; the parser limits the stars that the text spells.
    if (record->nesting > MAX_NESTING && record->kind != TYPE_POINTER)
        module_fail(module, record->place, "this type nests more than %d levels deep", MAX_NESTING);
    if (record->weight > MAX_TYPE_WEIGHT)
        module_fail(module, record->place, "this type has more than %u parts", MAX_TYPE_WEIGHT);
}

static TypeId erase_pointees(Module *module, TypeId type) {
    Type shape = *type_of(module, type);
    shape.element = shape.kind == TYPE_POINTER ? 0 : type_of(module, shape.element)->erased;
    List members = list_of(module, shape.members);
    IdVector erased = {0};
    for (uint32_t i = 0; i < members.count; i++)
        vector_push(module->context, &erased, type_of(module, members.items[i])->erased);
    shape.members = list_intern(module, erased.items, erased.count);
    vector_free(module->context, &erased);
    return type_intern(module, &shape);
}

TypeId type_intern(Module *module, const Type *shape) {
    uint32_t hash = hash_record(shape, TYPE_KEY_SIZE);
    FOR_EACH_SLOT(slot, &module->type_index, hash) {
        if (slot->hash == hash && memcmp(type_of(module, slot->id), shape, TYPE_KEY_SIZE) == 0)
            return slot->id;
    }
    TypeId type = add_type(module, shape);
    Type *record = type_of(module, type);
    hash_index_add(module->context, &module->type_index, hash, type);
    bool has_pointee = false;
    if (record->element) {
        measure_spelling(module, record, record->element);
        has_pointee = record->kind == TYPE_POINTER || type_of(module, record->element)->erased != record->element;
    }
    List members = list_of(module, record->members);
    for (uint32_t i = 0; i < members.count; i++) {
        measure_spelling(module, record, members.items[i]);
        has_pointee |= type_of(module, members.items[i])->erased != members.items[i];
    }
    if (has_pointee)
        record->erased = erase_pointees(module, type);
    if (module->types_are_settled)
        settle_type(module, type);
    return type;
}

void types_init(Module *module) {
    static const uint8_t common_widths[] = {1, 8, 16, 32, 64, 128};
    for (unsigned kind = 0; kind <= TYPE_X86_AMX; kind++)
        add_type(module, &(Type){.kind = (uint8_t)kind, .place = NO_PLACE});
    for (size_t i = 0; i < COUNT_OF(common_widths); i++)
        type_intern(module, &(Type){.kind = TYPE_INTEGER, .count = common_widths[i], .place = NO_PLACE});
    type_intern(module, &(Type){.kind = TYPE_POINTER, .place = NO_PLACE});
}

TypeId type_integer(Module *module, uint32_t bits) {
    return type_intern(module, &(Type){.kind = TYPE_INTEGER, .count = bits, .place = NO_PLACE});
}

TypeId type_array(Module *module, TypeId element, uint64_t count) {
    return type_intern(module, &(Type){.kind = TYPE_ARRAY, .element = element, .count = count, .place = NO_PLACE});
}

TypeId type_vector(Module *module, TypeId element, uint64_t count, bool is_scalable) {
    return type_intern(
        module,
        &(Type){
            .kind = TYPE_VECTOR, .element = element, .count = count, .is_scalable = is_scalable, .place = NO_PLACE});
}

TypeId type_struct(Module *module, const TypeId *fields, uint32_t count, bool is_packed) {
    ListId members = list_intern(module, fields, count);
    return type_intern(module,
                       &(Type){.kind = TYPE_STRUCT, .members = members, .is_packed = is_packed, .place = NO_PLACE});
}

TypeId type_function(Module *module, TypeId result, const TypeId *parameters, uint32_t count, bool is_variadic) {
    ListId members = list_intern(module, parameters, count);
    return type_intern(module, &(Type){.kind = TYPE_FUNCTION,
                                       .element = result,
                                       .members = members,
                                       .is_variadic = is_variadic,
                                       .place = NO_PLACE});
}

TypeId type_pointer(Module *module, TypeId pointee, uint32_t address_space) {
    if (has_opaque_pointers(module))
        pointee = 0;
    if (!address_space && !pointee)
        return TYPE_PTR;
    if (!address_space && type_of(module, pointee)->pointer)
        return type_of(module, pointee)->pointer;
    TypeId pointer = type_intern(
        module, &(Type){.kind = TYPE_POINTER, .element = pointee, .count = address_space, .place = NO_PLACE});
    if (!address_space)
        type_of(module, pointee)->pointer = pointer;
    return pointer;
}

TypeId type_with_lanes_of(Module *module, TypeId scalar, TypeId model) {
    const Type *record = type_of(module, model);
    return record->kind == TYPE_VECTOR ? type_vector(module, scalar, record->count, record->is_scalable) : scalar;
}

TypeId type_declare_struct(Module *module, Symbol name) {
    TypeId type = add_type(module, &(Type){.kind = TYPE_STRUCT, .name = name, .place = NO_PLACE});
    Type *record = type_of(module, type);
    record->is_named = true;
    record->is_numbered = !name;
    record->is_opaque = true;
    if (name)
        symbol_entry(module, name)->bindings[BINDING_TYPE] = type;
    return type;
}

void type_define_struct(Module *module, TypeId type, ListId fields, bool is_packed) {
    Type *record = type_of(module, type);
    record->members = fields;
    record->is_packed = is_packed;
    record->is_opaque = false;
    record->is_defined = true;
    if (module->types_are_settled)
        settle_type(module, type);
}

TypeId type_add_struct(Module *module, const char *stem, const TypeId *fields, uint32_t count, bool is_packed) {
    TypeId type = type_declare_struct(module, unused_name(module, symbol_of(module, stem), BINDING_TYPE));
    type_define_struct(module, type, list_intern(module, fields, count), is_packed);
    vector_push(module->context, &module->named_types, type);
    return type;
}

TypeId type_find(const Module *module, Text name) {
    return symbol_entry(module, interner_find(&module->interner, name))->bindings[BINDING_TYPE];
}

uint32_t type_address_space(const Module *module, TypeId type) {
    return (uint32_t)type_of(module, type_scalar(module, type))->count;
}

List type_members(const Module *module, TypeId type) {
    return list_of(module, type_of(module, type)->members);
}

uint64_t type_element_count(const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    if (record->kind == TYPE_STRUCT)
        return list_of(module, record->members).count;
    return record->kind == TYPE_ARRAY || record->kind == TYPE_VECTOR ? record->count : 0;
}

TypeId type_element(const Module *module, TypeId type, uint64_t index) {
    if (index >= type_element_count(module, type))
        return 0;
    return type_kind(module, type) == TYPE_STRUCT ? type_members(module, type).items[index]
                                                  : type_of(module, type)->element;
}

uint64_t type_primitive_bits(const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    if (record->kind == TYPE_VECTOR)
        return record->count * type_primitive_bits(module, record->element);
    return record->kind == TYPE_INTEGER || record->kind == TYPE_BYTE ? record->count
                                                                     : type_kind_table[record->kind].bits;
}

void types_settle(Module *module, TypeId first) {
    for (TypeId type = first; type < module->types.count; type++) {
        if (parts_of(module, type).count)
            type_walk_parts(module, type, is_type_settled, settle_type, module);
        else
            settle_type(module, type);
    }
    module->types_are_settled = true;
}

void type_walk_parts(const Module *module, TypeId root, bool (*is_done)(void *data, TypeId type),
                     void (*finish)(void *data, TypeId type), void *data) {
    typedef struct {
        TypeId type;
        uint32_t next_part;
    } Step;
    if (is_done(data, root))
        return;
    VECTOR(Step) path = {0};
    Map entered = {0}; // only named structs can close a cycle
    vector_push(module->context, &path, (Step){root, 0});
    while (path.count) {
        Step *step = &path.items[path.count - 1];
        List parts = parts_of(module, step->type);
        if (step->next_part == parts.count) {
            finish(data, step->type);
            path.count--;
            continue;
        }
        TypeId part = parts.items[step->next_part++];
        if (is_done(data, part) || map_get(&entered, part))
            continue;
        if (type_of(module, part)->is_named)
            map_set(module->context, &entered, part, 1);
        vector_push(module->context, &path, (Step){part, 0});
    }
    vector_free(module->context, &path);
    map_free(module->context, &entered);
}
