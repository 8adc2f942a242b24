// Warns of valid IR that is almost surely a mistake.
#ifndef IRTX_PASSES_LINT_LINT_H
#define IRTX_PASSES_LINT_LINT_H

#include "ir/ir.h"
#include "ir/target/target.h"

// The module has been verified. What is damaged in it (ir/damage.h) is left out.
void lint_module(Module *module);

// signatures.c. `target` is NULL if irtx does not know the module's.
void lint_call(Module *module, const Target *target, Value caller, Inst *call);
void lint_unlowered_signatures(Module *module, const Target *target);

#endif
