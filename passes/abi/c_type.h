// C types, as the classifiers see them: read from an LLVM type, or from a hint.
#ifndef IRTX_PASSES_ABI_C_TYPE_H
#define IRTX_PASSES_ABI_C_TYPE_H

#include "ir/target/layout.h"
#include "passes/abi/pattern.h"

// LLVM cannot pass a larger object by value.
#define MAX_C_TYPE_SIZE ((uint64_t)INT32_MAX)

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
    CMember *members;           // none of size 0. An array or a complex number lists its element once.
    uint32_t member_count;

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
} CTypes;

static inline bool c_type_has_members(const CType *type) {
    return type->kind >= C_COMPLEX;
}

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
