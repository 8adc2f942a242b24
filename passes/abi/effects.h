// Drops or updates the attributes and attachments that a plan makes false, by their fates (ir/fates.h).
#ifndef IRTX_PASSES_ABI_EFFECTS_H
#define IRTX_PASSES_ABI_EFFECTS_H

#include "passes/abi/plan.h"

// The attributes of an argument or the result that are still true of its lowered form. Its hint is not among them.
AttributeSet surviving_attributes(Module *module, const Plan *plan, const Passing *passing);

// The same for the attachments of a function or a call.
ListId surviving_attachments(Module *module, const Plan *plan, ListId attachments);

// Gives a signature the lowered type and attributes.
void plan_apply(Module *module, Plan *plan, Signature *signature);

// Widens a function's memory effects to allow for a call that has another signature, lowered by `plan`.
void plan_widen_callee(Module *module, const Plan *plan, Signature *callee);

#endif
