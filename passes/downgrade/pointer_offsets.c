// Finds the field or element that a byte offset leads to.
#include "passes/downgrade/pointer_offsets.h"

#include "ir/target/layout.h"

// Offsets and sizes beyond this stay in bytes, so that no index overflows.
enum { LARGEST_TYPED_OFFSET = 1 << 30 };

bool is_byte_offset(const Module *module, const Inst *gep) {
    if (gep->operand_count != 2 || type_is_vector(module, gep->type))
        return false;
    if (gep->source_type == TYPE_I8)
        return as_constant(module, gep_indices(gep).items[0], CONSTANT_INTEGER);
    TypeId element = gep->source_type;
    while (type_kind(module, element) == TYPE_ARRAY)
        element = type_of(module, element)->element;
    return element != gep->source_type && (type_is_integer(module, element) || type_is_float(element));
}

bool counts_plain_bytes(const Module *module, const Inst *gep) {
    return gep->source_type == TYPE_I8 || type_of(module, gep->source_type)->element == TYPE_I8;
}

// A narrower index might overflow when it is multiplied, and a constant expression cannot always be.
static bool can_be_scaled(const Module *module, const Inst *gep) {
    Value index = gep_indices(gep).items[0];
    uint64_t bits = type_primitive_bits(module, value_type(module, index));
    return bits <= 64 && bits >= layout_index_bits(module->layout, type_address_space(module, gep->type)) &&
           (value_tag(index) == VALUE_LOCAL || as_constant(module, index, CONSTANT_INTEGER));
}

enum { NOT_MEASURABLE = -1 };

static int64_t measured_size(Typing *typing, TypeId type);

// Whether every version lays a type out as the module's layout does. They differ on i128, and with no layout string
// on what the target decides.
static bool is_measurable(Typing *typing, TypeId type) {
    Module *module = typing->module;
    const Type *record = type_of(module, type);
    bool is = record->is_sized && !record->has_scalable && record->depth <= DEEPEST_POINTEE;
    if (record->kind == TYPE_ARRAY)
        is = is && record->count <= LARGEST_TYPED_OFFSET && measured_size(typing, record->element) != NOT_MEASURABLE;
    else if (!module->data_layout)
        is = (type >= TYPE_HALF && type <= TYPE_DOUBLE) || (type >= TYPE_I8 && type <= TYPE_I64);
    else if (record->kind == TYPE_INTEGER)
        is = record->count <= 64;
    else if (record->kind == TYPE_TARGET)
        is = false;
    List fields = list_of(module, record->members);
    for (uint32_t i = 0; is && i < fields.count; i++)
        is = measured_size(typing, fields.items[i]) != NOT_MEASURABLE;
    return is && layout_size(module->layout, type) <= LARGEST_TYPED_OFFSET;
}

static int64_t measured_size(Typing *typing, TypeId type) {
    enum { BIAS = 1 - NOT_MEASURABLE }; // in the table, where 0 stands for a type that is new
    Module *module = typing->module;
    if (!side_get(&typing->measured_sizes, type)) {
        int64_t size = is_measurable(typing, type) ? (int64_t)layout_size(module->layout, type) : NOT_MEASURABLE;
        side_set(module->context, &typing->measured_sizes, type, (uint32_t)(size + BIAS));
    }
    return (int64_t)typing->measured_sizes.items[type] - BIAS;
}

bool start_offset_walk(Typing *typing, const Inst *gep, TypeId pointee, OffsetWalk *walk) {
    const Module *module = typing->module;
    *walk = (OffsetWalk){.type = pointee, .scale = 1};
    if (pointee == gep->source_type)
        return true;
    int64_t size = measured_size(typing, pointee), stride = measured_size(typing, gep->source_type);
    if (size == NOT_MEASURABLE || stride == NOT_MEASURABLE)
        return false;
    if (gep->source_type != TYPE_I8) {
        walk->scale = size ? stride / size : 0;
        return walk->scale && stride % size == 0 && (walk->scale == 1 || can_be_scaled(module, gep));
    }
    walk->scale = 0;
    int64_t offset = constant_of(module, gep_indices(gep).items[0])->integer;
    if (stride != 1 || offset < -LARGEST_TYPED_OFFSET || offset > LARGEST_TYPED_OFFSET)
        return false;
    walk->index = size ? offset / size : 0;
    offset -= walk->index * size;
    walk->rest = (uint64_t)offset;
    // To step back past the offset and forward again might leave the object, which `inbounds` forbids.
    return offset >= 0;
}

bool continue_offset_walk(Typing *typing, OffsetWalk *walk) {
    const Module *module = typing->module;
    TypeId whole = walk->type, member = leading_member(module, whole);
    if (!member)
        return false;
    if (!walk->rest) {
        walk->index = 0;
    } else if (type_kind(module, whole) == TYPE_STRUCT) {
        uint32_t field = layout_field_at(module->layout, whole, walk->rest);
        member = type_element(module, whole, field);
        walk->index = field;
        walk->rest -= layout_field_offset(module->layout, whole, field);
    } else {
        uint64_t size = layout_size(module->layout, member), count = type_element_count(module, whole);
        uint64_t element = size ? walk->rest / size : 0;
        if (count && element >= count) // in the padding behind it
            return false;
        walk->index = (int64_t)element;
        walk->rest -= element * size;
    }
    walk->type = member;
    return true;
}
