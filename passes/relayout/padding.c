// Restates types and initialisers with packed structs and explicit padding.
#include "passes/relayout/relayout.h"

#include "ir/decimal/decimal.h"

// The largest scalar whose value is written out as bytes.
enum { MOST_SCALAR_BYTES = 4096 };

bool keeps_its_layout(Relayout *relayout, TypeId type) {
    for (size_t i = 0; i < relayout->comparison_count; i++)
        if (!layouts_agree(&relayout->comparisons[i], type))
            return false;
    return true;
}

static const char *padded_name(Module *module, const Type *record) {
    return record->is_numbered ? arena_format(module->context, "type.%u.padded", (unsigned)record->count)
                               : arena_format(module->context, "%s.padded", symbol_string(module, record->name));
}

static TypeId padded_struct(Relayout *relayout, TypeId type) {
    Module *module = relayout->module;
    List fields = type_members(module, type);
    IdVector padded = {0};
    for (uint32_t i = 0; i < fields.count; i++) {
        vector_push(module->context, &padded, map_get(&relayout->padded_types, fields.items[i]));
        uint64_t gap = layout_field_hole(relayout->old_layout, type, i);
        if (gap)
            vector_push(module->context, &padded, type_array(module, TYPE_I8, gap));
    }
    const Type *record = type_of(module, type);
    TypeId result = record->is_named
                        ? type_add_struct(module, padded_name(module, record), padded.items, padded.count, true)
                        : type_struct(module, padded.items, padded.count, true);
    vector_free(module->context, &padded);
    return result;
}

// Even a packed struct rounds i96 or x86_fp80 up to the target's size, so those become bytes.
static TypeId padded_scalar(Relayout *relayout, TypeId type) {
    uint64_t size = layout_size(relayout->old_layout, type);
    for (size_t i = 0; i < relayout->comparison_count; i++)
        if (layout_size(relayout->comparisons[i].other, type) != size)
            return type_array(relayout->module, TYPE_I8, size);
    return type;
}

static bool is_type_padded(void *data, TypeId type) {
    return map_get(&((Relayout *)data)->padded_types, type);
}

static void pad_type(void *data, TypeId type) {
    Relayout *relayout = data;
    Module *module = relayout->module;
    const Type *record = type_of(module, type);
    TypeId padded = 0;
    if (keeps_its_layout(relayout, type))
        padded = type;
    else if (record->kind == TYPE_STRUCT)
        padded = padded_struct(relayout, type);
    else if (record->kind == TYPE_ARRAY)
        padded = type_array(module, map_get(&relayout->padded_types, record->element), record->count);
    else
        padded = padded_scalar(relayout, type);
    map_set(module->context, &relayout->padded_types, type, padded);
}

_Noreturn void refuse_scalable_type(const Relayout *relayout, TypeId type, Place place) {
    module_fail(relayout->module, place, "cannot %s: the scalable type '%s' has another layout %s", relayout->action,
                type_string(relayout->module, type), relayout->where);
}

TypeId padded_type(Relayout *relayout, TypeId type, Place place) {
    Module *module = relayout->module;
    if (!type_of(module, type)->is_sized)
        return type;
    i128_check(&relayout->flattener.i128, type, place);
    if (keeps_its_layout(relayout, type))
        return type;
    if (type_of(module, type)->has_scalable)
        refuse_scalable_type(relayout, type, place);
    type_walk_parts(module, type, is_type_padded, pad_type, relayout);
    return map_get(&relayout->padded_types, type);
}

// 0 if the bytes are not known.
static Value scalar_as_bytes(Relayout *relayout, const Constant *scalar, TypeId padded) {
    Module *module = relayout->module;
    uint64_t size = type_of(module, padded)->count, used = layout_store_size(relayout->old_layout, scalar->type);
    if (size > MOST_SCALAR_BYTES)
        return 0;
    Natural bits;
    if (scalar->kind == CONSTANT_INTEGER || scalar->kind == CONSTANT_WIDE_INTEGER)
        bits = integer_literal_bits(module, scalar);
    else if (scalar->kind != CONSTANT_FLOAT || !float_literal_bits(module, scalar, &bits))
        return 0;
    char memory[MOST_SCALAR_BYTES] = {0};
    for (uint64_t i = 0; i < used; i++)
        memory[relayout->old_layout->is_big_endian ? used - 1 - i : i] = (char)natural_byte(&bits, i);
    natural_free(&bits);
    Symbol text = intern_copy(&module->interner, (Text){memory, (size_t)size});
    return constant_intern(module,
                           &(Constant){.kind = CONSTANT_STRING, .type = padded, .text = text, .place = NO_PLACE});
}

static Value padded_aggregate(Relayout *relayout, const Constant *aggregate, TypeId padded, Place place) {
    Module *module = relayout->module;
    IdVector *stack = &relayout->stack;
    uint32_t mark = stack->count;
    List elements = list_of(module, aggregate->operands);
    for (uint32_t i = 0; i < elements.count; i++) {
        Value element = padded_constant(relayout, elements.items[i], place);
        vector_push(module->context, stack, element);
        if (type_kind(module, padded) != TYPE_STRUCT || !layout_field_hole(relayout->old_layout, aggregate->type, i))
            continue;
        Value gap = constant_simple(module, CONSTANT_ZERO, type_element(module, padded, stack->count - mark));
        vector_push(module->context, stack, gap);
    }
    uint32_t count = stack->count - mark;
    stack->count = mark;
    return constant_aggregate(module, padded, count ? stack->items + mark : NULL, count);
}

// The constant as a value of the padded type, or 0 if it cannot be written as one.
static Value restate_constant(Relayout *relayout, const Constant *constant, TypeId padded, Place place) {
    Module *module = relayout->module;
    if (constant->kind == CONSTANT_ZERO || constant->kind == CONSTANT_UNDEF || constant->kind == CONSTANT_POISON)
        return constant_simple(module, (ConstantKind)constant->kind, padded);
    if (!type_is_aggregate(module, constant->type))
        return scalar_as_bytes(relayout, constant, padded);
    return constant->kind == CONSTANT_AGGREGATE ? padded_aggregate(relayout, constant, padded, place) : 0;
}

Value padded_constant(Relayout *relayout, Value constant, Place place) {
    Module *module = relayout->module;
    TypeId type = value_type(module, constant);
    if (!type_of(module, type)->is_sized || keeps_its_layout(relayout, type))
        return constant;
    TypeId padded = map_get(&relayout->padded_types, type);
    if (!padded)
        padded = padded_type(relayout, type, place);
    if (padded == type)
        return constant;
    Value result = map_get(&relayout->padded_constants, constant);
    if (!result && value_tag(constant) == VALUE_CONSTANT)
        result = restate_constant(relayout, constant_of(module, constant), padded, place);
    if (!result)
        module_fail(module, place,
                    "cannot %s: '%s' has another layout %s, and irtx cannot work out the bytes of this "
                    "constant of that type",
                    relayout->action, type_string(module, type), relayout->where);
    map_set(module->context, &relayout->padded_constants, constant, result);
    return result;
}
