// The rewriter: makes the functions and calls of a module follow the plans that a planner gives it.
#ifndef IRTX_PASSES_ABI_REWRITE_H
#define IRTX_PASSES_ABI_REWRITE_H

#include "passes/abi/plan.h"
#include "passes/annotations/annotations.h"

// A function or a call. Intrinsics and inline assembly are never offered.
typedef struct {
    Value function;       // the function itself, or the one that holds the call
    Inst *call;           // NULL for a function
    Value callee;         // the function that a call reaches through casts and aliases, or 0
    Signature *signature; // the function's or the call's
    Place place;
} PlanSite;

// Every function still has its original type when these are called.
typedef struct {
    // Gives 0 to leave the site alone. Any other number becomes Plan.variant, and must hold all that `decide` needs
    // besides the signature: sites with the same signature and variant share one plan.
    uint32_t (*select)(void *data, const PlanSite *site);
    void (*decide)(void *data, Plan *plan);
    // The rest may be NULL. The first is called for each selected site.
    void (*planned)(void *data, const PlanSite *site, Plan *plan);
    // Gives how the argument that a va_arg reads was passed, and the shape of the list; or NULL to leave it alone.
    Passing *(*decide_va_arg)(void *data, Value function, const Inst *inst, VaListShape *shape);
    // Called for each direct call that has another type or convention than its callee, with their lowered types.
    void (*check_call)(void *data, const PlanSite *site, TypeId call_type, TypeId callee_type);
    void *data;
} Planner;

// The function that a callee reaches through casts and aliases, or 0.
Value reached_function(const Module *module, Value callee);

// Describes a call in `function`. False for a call of an intrinsic or of inline assembly.
bool describe_call(const Module *module, Value function, Inst *call, PlanSite *site);

// Fails, and says that `pass` needs a target, if the module has no triple. Corrects one that llc would misread.
void require_triple(Module *module, const char *pass);

// The module has a layout. The directives in `annotations`, its current map, follow the arguments that move.
void rewrite_signatures(Module *module, Annotations *annotations, const Planner *planner);

#endif
