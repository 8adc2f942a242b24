// Which versions of LLVM read a module.
#ifndef IRTX_IR_DIALECT_DIALECT_H
#define IRTX_IR_DIALECT_DIALECT_H

#include "ir/module.h"

// The module's dialect, narrowed to the versions that read every construct in it. This walks the whole module.
Dialect module_dialect(const Module *module);

// The version to assume where LLVM's versions differ and irtx must pick one, as for a built-in data layout.
Version dialect_assumed_version(Dialect dialect);

#endif
