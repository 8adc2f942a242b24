// Turns opaque pointers into typed ones, for LLVM 14 and older.
#ifndef IRTX_PASSES_DOWNGRADE_POINTERS_H
#define IRTX_PASSES_DOWNGRADE_POINTERS_H

#include "ir/ir.h"

// Gives every pointer a pointee, and adds a cast where a use needs another. Intrinsics get the pointer types that
// `version` expects, and each `p0` among the suffixes of their names gets its pointee. So they must already have that
// version's parameters, and a suffix only where it has one.
//
// The types in byval, sret and elementtype decide pointees, so they must still be there. Those that `version` does not
// read are removed here. A module whose pointers are typed stays as it is.
//
// `nodes` has at least those with a constant among their operands.
void make_pointers_typed(Module *module, Version version, List nodes);

// byval or sret without its type, or 0 for elementtype, where `version` does not read them. Else the attribute itself.
AttributeId without_late_type(const Module *module, AttributeId id, Version version, bool is_asm);

#endif
