// Drops or updates the attributes and attachments that a plan makes false, by their fates (ir/fates.h).
#ifndef IRTX_PASSES_ABI_EFFECTS_H
#define IRTX_PASSES_ABI_EFFECTS_H

#include "passes/abi/plan.h"

// The attributes of an argument or the result that are still true of its lowered form. Its hint is not among them.
AttributeSet surviving_attributes(Module *module, const Plan *plan, const Passing *passing);

// The attachments of a function or a call that are still true after these changes.
ListId surviving_attachments(Module *module, ListId attachments, unsigned changes);

// Gives a signature the lowered type and attributes.
void plan_apply(Module *module, Plan *plan, Signature *signature);

// Weakens a function's attributes so that they also hold for a call of it that is lowered by `plan`. `own` is the
// function's plan, or NULL.
void weaken_callee(Module *module, const Plan *plan, Signature *callee, const Plan *own);

#endif
