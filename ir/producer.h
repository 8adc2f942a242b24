// Tells which compiler wrote a module.
#ifndef IRTX_IR_PRODUCER_H
#define IRTX_IR_PRODUCER_H

#include "ir/ir.h"

// "clang", "rustc" or "ldc", which lower signatures to the C ABI themselves; NULL if none has left its name.
const char *lowering_compiler(const Module *module);

// Where it has left its name, or NO_PLACE.
Place lowering_compiler_place(const Module *module);

// The version of the clang that wrote all of the module, or 0. Apple's has numbers of its own.
Version producer_version(const Module *module);

#endif
