// What c-abi<explain> prints.
#ifndef IRTX_PASSES_ABI_EXPLAIN_H
#define IRTX_PASSES_ABI_EXPLAIN_H

#include "passes/abi/rewrite.h"

// Notes how each value of the site's signature is passed, and why. A call that only repeats its callee's signature,
// or that of an earlier call, is skipped.
void explain_plan(Module *module, const PlanSite *site, Plan *plan);

#endif
