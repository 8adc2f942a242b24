// Measures types under a data layout.
#include "ir/target/layout.h"

#include "ir/spelling.h"

// In bytes. The size in bits, and sums of two sizes, then fit in 64 bits.
#define MAX_TYPE_SIZE ((uint64_t)1 << 60)

const LayoutEntry *layout_entry(const DataLayout *layout, char letter, uint64_t key) {
    for (uint32_t i = layout->entries.count; i--;)
        if (layout->entries.items[i].letter == letter && layout->entries.items[i].key == key)
            return &layout->entries.items[i];
    return NULL;
}

static const LayoutEntry *pointer_entry(const DataLayout *layout, uint64_t address_space) {
    const LayoutEntry *entry = layout_entry(layout, 'p', address_space);
    return entry ? entry : layout_entry(layout, 'p', 0);
}

// The narrowest integer entry that is wide enough, else the widest.
static const LayoutEntry *integer_entry(const DataLayout *layout, uint64_t bits) {
    uint32_t widest = 0, fitting = UINT32_MAX;
    for (uint32_t i = 0; i < layout->entries.count; i++) {
        const LayoutEntry *entry = &layout->entries.items[i];
        if (entry->letter == 'i' && entry->key > widest)
            widest = entry->key;
        if (entry->letter == 'i' && entry->key >= bits && entry->key < fitting)
            fitting = entry->key;
    }
    return layout_entry(layout, 'i', fitting == UINT32_MAX ? widest : fitting);
}

uint32_t layout_pointer_bits(const DataLayout *layout, uint32_t address_space) {
    return pointer_entry(layout, address_space)->pointer_bits;
}
uint32_t layout_index_bits(const DataLayout *layout, uint32_t address_space) {
    return pointer_entry(layout, address_space)->index_bits;
}

// With no entry, a type is aligned to its size, rounded up to a power of two.
static TypeLayout scalar_layout(uint64_t bits, const LayoutEntry *entry) {
    if (entry)
        return (TypeLayout){bits, entry->alignment, entry->preferred_alignment, NULL};
    uint64_t alignment = 1;
    while (alignment * 8 < bits)
        alignment *= 2;
    return (TypeLayout){bits, alignment, alignment, NULL};
}

static _Noreturn void reject_type(const DataLayout *layout, TypeId type, const char *problem) {
    module_fail(layout->module, type_of(layout->module, type)->place, "the type '%s' %s",
                type_string(layout->module, type), problem);
}

static uint64_t padded_size(const TypeLayout *measured) {
    return align_up((measured->bits + 7) / 8, measured->alignment);
}

static TypeLayout struct_layout(DataLayout *layout, TypeId type) {
    Module *module = layout->module;
    bool is_packed = type_of(module, type)->is_packed;
    List fields = type_members(module, type);
    uint64_t *offsets = arena_allocate(module->context, fields.count * sizeof *offsets);
    uint64_t size = 0, alignment = 1;
    for (uint32_t i = 0; i < fields.count; i++) {
        const TypeLayout *field = &layout->types.items[fields.items[i]];
        uint64_t field_alignment = is_packed ? 1 : field->alignment;
        offsets[i] = align_up(size, field_alignment);
        size = offsets[i] + padded_size(field);
        if (size > MAX_TYPE_SIZE)
            reject_type(layout, type, "is too large to lay out");
        if (field_alignment > alignment)
            alignment = field_alignment;
    }
    TypeLayout measured = {align_up(size, alignment) * 8, alignment, alignment, offsets};
    if (!is_packed && layout->aggregate_alignment > alignment)
        measured.alignment = layout->aggregate_alignment;
    if (layout->aggregate_preferred_alignment > alignment)
        measured.preferred_alignment = layout->aggregate_preferred_alignment;
    return measured;
}

static TypeLayout array_layout(DataLayout *layout, TypeId type) {
    const Type *record = type_of(layout->module, type);
    TypeLayout measured = layout->types.items[record->element];
    uint64_t stride = padded_size(&measured);
    if (stride && record->count > MAX_TYPE_SIZE / stride)
        reject_type(layout, type, "is too large to lay out");
    measured.bits = record->count * stride * 8;
    return measured;
}

static TypeLayout vector_layout(DataLayout *layout, const Type *record) {
    TypeLayout element = layout->types.items[record->element];
    uint64_t bits = record->count * element.bits;
    const LayoutEntry *entry = layout_entry(layout, 'v', bits);
    if (entry || !layout->aligns_vectors_as_elements)
        return scalar_layout(bits, entry);
    element.bits = bits;
    return element;
}

static TypeLayout compute_layout(DataLayout *layout, TypeId type) {
    const Type *record = type_of(layout->module, type);
    uint64_t bits = type_primitive_bits(layout->module, type);
    switch (record->kind) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
        return scalar_layout(bits, integer_entry(layout, bits));
    case TYPE_POINTER:
        return scalar_layout(pointer_entry(layout, record->count)->pointer_bits, pointer_entry(layout, record->count));
    case TYPE_STRUCT:
        return struct_layout(layout, type);
    case TYPE_ARRAY:
        return array_layout(layout, type);
    case TYPE_VECTOR:
        return vector_layout(layout, record);
    case TYPE_X86_MMX:
        return scalar_layout(bits, layout_entry(layout, 'v', bits));
    case TYPE_X86_AMX:
        return (TypeLayout){bits, 64, 64, NULL};
    case TYPE_TARGET:
        reject_type(layout, type, "has a layout that only its target knows");
    default:
        return scalar_layout(bits, layout_entry(layout, 'f', bits));
    }
}

static bool is_type_measured(void *data, TypeId type) {
    return ((DataLayout *)data)->types.items[type].alignment;
}

static void measure_type(void *data, TypeId type) {
    DataLayout *layout = data;
    layout->types.items[type] = compute_layout(layout, type);
}

static const TypeLayout *measured_type(DataLayout *layout, TypeId type) {
    Module *module = layout->module;
    if (type < layout->types.count && is_type_measured(layout, type))
        return &layout->types.items[type];
    if (!type_of(module, type)->is_sized)
        reject_type(layout, type, "has no size");
    while (layout->types.count < module->types.count)
        vector_push(module->context, &layout->types, (TypeLayout){0});
    type_walk_parts(module, type, is_type_measured, measure_type, layout);
    return &layout->types.items[type];
}

uint64_t layout_bits(DataLayout *layout, TypeId type) {
    return measured_type(layout, type)->bits;
}
uint64_t layout_store_size(DataLayout *layout, TypeId type) {
    return (layout_bits(layout, type) + 7) / 8;
}
uint64_t layout_size(DataLayout *layout, TypeId type) {
    return padded_size(measured_type(layout, type));
}
uint64_t layout_alignment(DataLayout *layout, TypeId type) {
    return measured_type(layout, type)->alignment;
}
uint64_t layout_preferred_alignment(DataLayout *layout, TypeId type) {
    return measured_type(layout, type)->preferred_alignment;
}
uint64_t layout_field_offset(DataLayout *layout, TypeId type, uint32_t field) {
    return measured_type(layout, type)->field_offsets[field];
}

uint64_t layout_element_offset(DataLayout *layout, TypeId aggregate, uint32_t index) {
    const Type *record = type_of(layout->module, aggregate);
    return record->kind == TYPE_STRUCT ? layout_field_offset(layout, aggregate, index)
                                       : index * layout_size(layout, record->element);
}

uint64_t layout_field_hole(DataLayout *layout, TypeId type, uint32_t field) {
    List fields = type_members(layout->module, type);
    uint64_t next = field + 1 < fields.count ? layout_field_offset(layout, type, field + 1) : layout_size(layout, type);
    return next - layout_field_offset(layout, type, field) - layout_size(layout, fields.items[field]);
}

uint32_t layout_field_at(DataLayout *layout, TypeId type, uint64_t offset) {
    uint32_t low = 0, high = type_members(layout->module, type).count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (layout_field_offset(layout, type, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}
