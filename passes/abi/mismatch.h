// Warns of code that c-abi cannot make right: calls that disagree with their callee, and unlowered parts of a module
// that is marked as lowered.
#ifndef IRTX_PASSES_ABI_MISMATCH_H
#define IRTX_PASSES_ABI_MISMATCH_H

#include "passes/abi/classify.h"

// Warns if a direct call, with `call_type` once it is lowered, does not suit its callee, with `callee_type`.
void check_call_matches(Classifier *classifier, const PlanSite *site, TypeId call_type, TypeId callee_type);

// The parts of that, which lint shares. Another name for C's convention will do for a declaration. `target` may be
// NULL.
bool convention_suits(const Module *module, const Target *target, const Signature *call, const Global *callee);
bool call_suits_callee(const Module *module, const Global *callee, TypeId call_type, TypeId callee_type);
void warn_of_call_type(const Module *module, const PlanSite *site, TypeId call_type, TypeId callee_type);

// Checks each direct call of a marked module, and warns of the first signature that c-abi cannot have written.
void check_lowered_module(Classifier *classifier);

#endif
