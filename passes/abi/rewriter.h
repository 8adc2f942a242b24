// The state of one rewrite of a module, which rewrite.c and dependents.c share.
#ifndef IRTX_PASSES_ABI_REWRITER_H
#define IRTX_PASSES_ABI_REWRITER_H

#include "ir/builder.h"
#include "passes/abi/rewrite.h"

typedef struct {
    Module *module;
    const Planner *planner;
    Annotations *annotations;
    VECTOR(Plan *) plans;
    Map plan_by_key; // to the index in `plans`, plus 1
    IdVector key;
    Plan **function_plans; // by the index of the global; NULL if it was not selected
    uint32_t global_count;
    Builder builder; // kept between functions for its memory
    Map checked;     // the sets, names and intrinsics that need no second look or warning
} Rewriter;

// NULL for any value but a selected function.
static inline Plan *function_plan(const Rewriter *rewriter, Value function) {
    bool is_known = value_tag(function) == VALUE_GLOBAL && value_index(function) < rewriter->global_count;
    return is_known ? rewriter->function_plans[value_index(function)] : NULL;
}

// Fails if an attribute or a bundle of the site needs what the plan changes. Warns of those that have no known fate,
// and of such attachments.
void check_fates(Rewriter *rewriter, const PlanSite *site, Plan *plan);

// Fails if this call of an intrinsic, in `function`, depends on a signature that changes.
void check_intrinsic(Rewriter *rewriter, Value function, Inst *call, const Global *intrinsic);

// Drops the attributes and attachments that describe another function, where that one's signature changes.
void drop_false_references(Rewriter *rewriter);

#endif
