// C types, as the classifiers see them: read from an LLVM type, or from a hint.
#ifndef IRTX_PASSES_ABI_C_TYPE_H
#define IRTX_PASSES_ABI_C_TYPE_H

#include "ir/target/layout.h"
#include "passes/abi/pattern.h"

// LLVM cannot pass a larger object by value.
#define MAX_C_TYPE_SIZE ((uint64_t)INT32_MAX)

enum { MOST_HOMOGENEOUS_MEMBERS = 4 };

// The kinds from C_COMPLEX on have members.
typedef enum { C_INTEGER, C_POINTER, C_FLOAT, C_VECTOR, C_COMPLEX, C_ARRAY, C_STRUCT, C_UNION } CKind;

typedef struct CType CType;

typedef struct {
    const CType *type;
    uint64_t offset;
} CMember;

struct CType {
    CKind kind;
    TypeId scalar; // the LLVM type that holds one with no members; 0 for a bit-field
    uint64_t size, alignment;
    uint64_t natural_alignment; // the largest of its members', without an aligned attribute on the type (AAPCS)
    CMember *members;           // none that is empty. An array or a complex number lists its element once.
    uint32_t member_count;
    TypeId source;         // the LLVM struct that it was read from, or 0
    const CType *declared; // of a bit-field: its integer type
    uint32_t bits;         // and its width

    bool is_empty; // it holds no data. For MSVC it still has a size.
    bool has_empty_member;
    bool has_aligned_attribute;
    uint64_t required_alignment; // the largest that an aligned attribute on it or in it asks for, or 0

    // Summaries of all that it holds.
    const CType *base;       // if it is homogeneous (floats or vectors of one size, no padding), one of them
    bool is_mixed;           // it is not homogeneous
    bool holds_aligned_leaf; // it holds a vector or a float aligned to 16 or more, and is itself so aligned
    TypeId unknown_union;    // a %union type of which only the first member is known, or 0
};

// Zero it, then set the first two.
typedef struct {
    Module *module;
    const Target *target;
    Place place; // where errors are reported
    VECTOR(const CType *) known;
    Map by_type, by_hint; // to an index in `known`, plus 1
    Map named_structs;    // those that storage.c has added, by their fields
} CTypes;

static inline bool c_type_has_members(const CType *type) {
    return type->kind >= C_COMPLEX;
}

static inline bool c_type_repeats(const CType *type) {
    return type->kind == C_ARRAY || type->kind == C_COMPLEX;
}

// The members in turn, with each element of an array or a complex number as one. The type is not empty.
uint64_t c_member_count(const CType *type);
CMember c_member(const CType *type, uint64_t index);

// The scalar or the vector that fills a struct, a union or an array and is all that it holds, or NULL. A bit-field
// counts as its declared type.
const CType *c_lone_member(const CType *type);

// NULL if C has no such type on the target. Fails if the module's layout differs from C's.
const CType *c_type_from_llvm(CTypes *types, TypeId type);

// Fails if the hint is malformed, or names a type that the target lacks.
const CType *c_type_from_hint(CTypes *types, Symbol hint);

// The rest is shared by c_type.c and hint.c.

const CType *c_type_repeat(CTypes *types, CKind kind, const CType *element, uint64_t count);

// A struct or a union with room for `capacity` members. Add each, set the size, and then close it.
CType *c_record_open(CTypes *types, CKind kind, uint32_t capacity);
void c_record_add(CType *record, const CType *member, uint64_t offset, uint64_t alignment);
void c_record_close(CTypes *types, CType *record);

const CType *c_type_remember(CTypes *types, Map *map, uint32_t key, const CType *type);

#endif
