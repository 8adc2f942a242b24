// The LLVM types in which clang keeps C types. Many IR types can put an object in the right registers. Link-time
// optimisation needs the very ones that clang picks, and it picks them by these.
#ifndef IRTX_PASSES_ABI_STORAGE_H
#define IRTX_PASSES_ABI_STORAGE_H

#include "passes/abi/c_type.h"

// The scalar or the vector that starts at `offset`, or NULL. A union shows only the member that it is stored as.
const CType *stored_leaf_at(const CType *type, uint64_t offset);

// The struct type of a homogeneous aggregate. As in clang, it has a name, unless it is a complex number.
TypeId homogeneous_struct(CTypes *types, const CType *type);

#endif
