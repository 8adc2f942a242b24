// Works out how clang stores a C type.
#include "passes/abi/storage.h"

// That of its LLVM type, which knows no aligned attribute, and is packed if a field is out of place.
static uint64_t stored_alignment(const CType *type) {
    if (!c_type_has_members(type))
        return type->declared ? alignment_at(8, type->size) : type->alignment;
    uint64_t largest = 1, offsets = type->size;
    for (uint32_t i = 0; i < type->member_count; i++) {
        uint64_t alignment = stored_alignment(type->members[i].type);
        offsets |= type->members[i].offset % alignment ? 1 : 0;
        largest = alignment > largest ? alignment : largest;
    }
    return offsets % largest ? 1 : largest;
}

// A union is stored as its most aligned member, and of those the first of the largest.
static const CType *stored_member(const CType *type) {
    const CType *best = NULL;
    uint64_t best_alignment = 0;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const CType *member = type->members[i].type;
        uint64_t alignment = stored_alignment(member);
        if (!best || alignment > best_alignment || (alignment == best_alignment && member->size > best->size)) {
            best = member;
            best_alignment = alignment;
        }
    }
    return best;
}

static CMember member_around(const CType *type, uint64_t offset) {
    if (type->kind == C_UNION)
        return (CMember){stored_member(type), 0};
    if (c_type_repeats(type))
        return c_member(type, offset / type->members[0].type->size);
    CMember found = {NULL, 0};
    for (uint32_t i = 0; i < type->member_count && type->members[i].offset <= offset; i++)
        if (!found.type || found.offset < type->members[i].offset)
            found = type->members[i];
    return found;
}

const CType *stored_leaf_at(const CType *type, uint64_t offset) {
    while (type && offset < type->size && c_type_has_members(type)) {
        CMember member = member_around(type, offset);
        type = member.type;
        offset -= member.offset;
    }
    return offset ? NULL : type;
}

static bool is_named_struct_of(const Module *module, TypeId type, ListId fields) {
    const Type *record = type ? type_of(module, type) : NULL;
    return record && record->is_named && !record->is_packed && record->members == fields;
}

// Linking merges named structs that have the same fields, so the name itself does not matter.
static TypeId named_struct(CTypes *types, TypeId source, const TypeId *fields, uint32_t count) {
    Module *module = types->module;
    ListId list = list_intern(module, fields, count);
    if (is_named_struct_of(module, source, list))
        return source;
    if (!map_get(&types->named_structs, list))
        map_set(module->context, &types->named_structs, list,
                type_add_struct(module, "struct.homogeneous", fields, count, false));
    return map_get(&types->named_structs, list);
}

static TypeId homogeneous_type(CTypes *types, const CType *type) {
    if (!c_type_has_members(type))
        return type->scalar;
    if (type->kind == C_ARRAY)
        return type_array(types->module, homogeneous_type(types, type->members[0].type), c_member_count(type));
    TypeId fields[MOST_HOMOGENEOUS_MEMBERS];
    uint32_t count = type->kind == C_UNION ? 1 : (uint32_t)c_member_count(type);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = homogeneous_type(types, type->kind == C_UNION ? stored_member(type) : c_member(type, i).type);
    return type->kind == C_COMPLEX ? type_struct(types->module, fields, count, false)
                                   : named_struct(types, type->source, fields, count);
}

TypeId homogeneous_struct(CTypes *types, const CType *type) {
    TypeId stored = homogeneous_type(types, type);
    return type->kind == C_ARRAY ? named_struct(types, 0, &stored, 1) : stored;
}
