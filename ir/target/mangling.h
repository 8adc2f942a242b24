// The symbol that a global has in an object file (LangRef, "Data Layout", m:).
#ifndef IRTX_IR_TARGET_MANGLING_H
#define IRTX_IR_TARGET_MANGLING_H

#include "ir/ir.h"
#include "ir/target/layout.h"

// For a global that is not private. `name` is its own, or the one that stands in for a number.
void put_mangled_name(Output *output, DataLayout *layout, const Global *global, Text name);

#endif
