// Builds C types, and reads them from LLVM types.
#include "passes/abi/c_type.h"

#define MAX_C_VECTOR_SIZE 1024

static void check_c_type_size(const CTypes *types, uint64_t size) {
    if (size > MAX_C_TYPE_SIZE)
        module_fail(types->module, types->place, "an object of 2 GiB or more cannot be passed or returned by value");
}

static CType *new_c_type(CTypes *types, CType shape) {
    check_c_type_size(types, shape.size);
    CType *type = arena_allocate(types->module->context, sizeof *type);
    *type = shape;
    return type;
}

const CType *c_type_repeat(CTypes *types, CKind kind, const CType *element, uint64_t count) {
    CType shape = *element;
    shape.kind = kind;
    shape.scalar = shape.source = 0;
    shape.size = element->size * count;
    shape.is_empty |= !count;
    shape.natural_alignment = element->alignment;
    shape.members = arena_allocate(types->module->context, sizeof *shape.members);
    shape.members[0].type = element;
    shape.member_count = !shape.is_empty;
    shape.is_mixed |= !count;
    if (shape.is_empty)
        shape.base = NULL;
    return new_c_type(types, shape);
}

CType *c_record_open(CTypes *types, CKind kind, uint32_t capacity) {
    CMember *members = arena_allocate(types->module->context, capacity * sizeof *members);
    return new_c_type(types, (CType){.kind = kind, .alignment = 1, .natural_alignment = 1, .members = members});
}

void c_record_add(CType *record, const CType *member, uint64_t offset, uint64_t alignment) {
    if (alignment > record->natural_alignment)
        record->natural_alignment = alignment;
    if (alignment > record->alignment)
        record->alignment = alignment;
    record->is_mixed |= member->is_mixed;
    record->holds_aligned_leaf |= member->holds_aligned_leaf;
    uint64_t required = member->has_aligned_attribute ? member->alignment : member->required_alignment;
    if (required > record->required_alignment)
        record->required_alignment = required;
    record->has_empty_member |= member->is_empty;
    if (member->is_empty)
        return;
    record->members[record->member_count++] = (CMember){member, offset};
    if (!record->unknown_union)
        record->unknown_union = member->unknown_union;
    // Vectors of one size count as one type.
    const CType *base = member->base;
    if (!record->base)
        record->base = base;
    else if (base && (base->kind != record->base->kind || base->size != record->base->size))
        record->is_mixed = true;
}

void c_record_close(CTypes *types, CType *record) {
    check_c_type_size(types, record->size);
    uint64_t filled = 0;
    for (uint32_t i = 0; i < record->member_count; i++) {
        uint64_t size = record->members[i].type->size;
        filled = record->kind == C_STRUCT ? filled + size : size > filled ? size : filled;
    }
    // What looks like padding in a %union type may belong to a member that the LLVM type does not show.
    bool may_be_filled = record->kind == C_UNION && record->unknown_union;
    record->is_empty = !record->member_count;
    record->is_mixed |= filled != record->size && !may_be_filled && !record->is_empty;
    if (record->is_mixed)
        record->base = NULL;
    record->holds_aligned_leaf &= record->alignment >= 16;
}

uint64_t c_member_count(const CType *type) {
    return c_type_repeats(type) ? type->size / type->members[0].type->size : type->member_count;
}

CMember c_member(const CType *type, uint64_t index) {
    const CType *element = type->members[0].type;
    return c_type_repeats(type) ? (CMember){element, index * element->size} : type->members[index];
}

const CType *c_lone_member(const CType *type) {
    const CType *inner = type;
    while (inner->kind >= C_ARRAY && inner->member_count == 1 && inner->size == type->size)
        inner = inner->members[0].type;
    inner = inner->declared ? inner->declared : inner;
    return inner != type && !c_type_has_members(inner) && inner->size == type->size ? inner : NULL;
}

const CType *c_type_remember(CTypes *types, Map *map, uint32_t key, const CType *type) {
    vector_push(types->module->context, &types->known, type);
    map_set(types->module->context, map, key, types->known.count);
    return type;
}

static bool is_c_float(const CTypes *types, TypeId type) {
    if (type == TYPE_X86_FP80)
        return types->target->scalars.has_x87_float;
    if (type == TYPE_FP128)
        return types->target->scalars.float128_alignment != 0;
    return type_is_float(type) && type != TYPE_PPC_FP128;
}

static bool is_c_integer(const CTypes *types, uint64_t bits) {
    return bits <= 64 || (bits == 128 && types->target->scalars.has_int128);
}

static bool is_c_vector(const CTypes *types, TypeId type) {
    DataLayout *layout = types->module->layout;
    TypeId element = type_scalar(types->module, type);
    uint64_t bits = layout_bits(layout, element), size = layout_size(layout, type);
    bool has_c_elements = bits == 8 || bits == 16 || bits == 32 || bits == 64;
    // Compilers do not agree on where a float vector of under 8 bytes goes.
    return has_c_elements && size <= MAX_C_VECTOR_SIZE && !(size & (size - 1)) &&
           (size >= 8 || !type_is_float(element));
}

static uint64_t c_leaf_alignment(const CTypes *types, CKind kind, TypeId type, uint64_t size) {
    CScalars scalars = types->target->scalars;
    uint64_t limit = kind == C_VECTOR     ? scalars.vector_alignment
                     : type == TYPE_FP128 ? scalars.float128_alignment
                                          : scalars.scalar_alignment;
    return alignment_at(limit, size);
}

static const CType *c_leaf(CTypes *types, CKind kind, TypeId type) {
    uint64_t size = layout_size(types->module->layout, type);
    uint64_t alignment = c_leaf_alignment(types, kind, type, size);
    CType *leaf = new_c_type(types, (CType){kind, type, size, alignment, alignment, .is_mixed = kind < C_FLOAT});
    leaf->base = leaf->is_mixed ? NULL : leaf;
    leaf->holds_aligned_leaf = alignment >= 16;
    return leaf;
}

static _Noreturn void reject_layout(const CTypes *types, TypeId type) {
    module_fail(types->module, types->place,
                "the module's data layout lays out '%s' differently from C on this target; write its padding out, or "
                "state its C type with \"irtx-c-type\"",
                type_string(types->module, type));
}

// clang writes a union as its most aligned member, and then padding.
static bool is_union_type(const Module *module, TypeId type) {
    return text_starts_with(symbol_text(module, type_of(module, type)->name), "union.");
}

static const CType *c_record_from_llvm(CTypes *types, TypeId type) {
    Module *module = types->module;
    List fields = type_members(module, type);
    bool is_union = is_union_type(module, type) && layout_size(module->layout, type);
    CType *record = c_record_open(types, is_union ? C_UNION : C_STRUCT, fields.count);
    uint64_t end = 0;
    for (uint32_t i = 0; i < fields.count; i++) {
        const CType *member = c_type_from_llvm(types, fields.items[i]);
        if (!member)
            return NULL;
        uint64_t alignment = type_of(module, type)->is_packed ? 1 : member->alignment;
        uint64_t offset = layout_field_offset(module->layout, type, i);
        if (offset != align_up(end, alignment))
            reject_layout(types, type);
        end = offset + member->size;
        if (!is_union || !record->member_count)
            c_record_add(record, member, offset, alignment);
        else if (alignment > record->alignment)
            record->alignment = record->natural_alignment = alignment;
    }
    record->source = type;
    record->size = layout_size(module->layout, type);
    if (record->size != align_up(end, record->alignment))
        reject_layout(types, type);
    if (is_union)
        record->unknown_union = type;
    c_record_close(types, record);
    return record;
}

static const CType *read_c_type(CTypes *types, TypeId type) {
    const Type *record = type_of(types->module, type);
    if (!record->is_sized || record->has_scalable)
        return NULL;
    switch (record->kind) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
        return is_c_integer(types, record->count) ? c_leaf(types, C_INTEGER, type) : NULL;
    case TYPE_POINTER:
        return layout_size(types->module->layout, type) <= 8 ? c_leaf(types, C_POINTER, type) : NULL;
    case TYPE_VECTOR:
        return c_type_from_llvm(types, record->element) && is_c_vector(types, type) ? c_leaf(types, C_VECTOR, type)
                                                                                    : NULL;
    case TYPE_STRUCT:
        return c_record_from_llvm(types, type);
    case TYPE_ARRAY: {
        const CType *element = c_type_from_llvm(types, record->element);
        // Measuring it first refuses a size that would overflow.
        if (element)
            layout_size(types->module->layout, type);
        return element ? c_type_repeat(types, C_ARRAY, element, record->count) : NULL;
    }
    default:
        return is_c_float(types, type) ? c_leaf(types, C_FLOAT, type) : NULL;
    }
}

const CType *c_type_from_llvm(CTypes *types, TypeId type) {
    uint32_t found = map_get(&types->by_type, type);
    if (found)
        return types->known.items[found - 1];
    if (type_of(types->module, type)->depth > MAX_NESTING)
        module_fail(types->module, types->place, "'%s' nests more than %d deep, which is too deep to classify",
                    type_string(types->module, type), MAX_NESTING);
    return c_type_remember(types, &types->by_type, type, read_c_type(types, type));
}
