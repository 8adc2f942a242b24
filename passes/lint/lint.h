// Warns of valid IR that is almost surely a mistake.
#ifndef IRTX_PASSES_LINT_LINT_H
#define IRTX_PASSES_LINT_LINT_H

#include "ir/ir.h"
#include "ir/target/target.h"

// The module has been verified. What is damaged in it (ir/damage.h) is left out. So are the bodies that are marked
// in `is_sound`, a table by global that may be NULL.
void lint_module(Module *module, const bool *is_sound);

// Whether a quick look shows that there is nothing to warn of in a verified body.
bool is_plainly_sound(const Module *module, const Global *function);

// Below, `target` is NULL if irtx does not know the module's.

// calls.c. The second warns only of a call for which the first is false.
bool call_plainly_suits_callee(const Module *module, const Inst *call);
void lint_call(Module *module, const Target *target, Value caller, Inst *call);

// signatures.c
void lint_unlowered_signatures(Module *module, const Target *target);

#endif
