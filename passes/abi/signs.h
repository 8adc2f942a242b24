// Fits the signext and zeroext of narrow integers to the target. See Extension in ir/target/target.h.
#ifndef IRTX_PASSES_ABI_SIGNS_H
#define IRTX_PASSES_ABI_SIGNS_H

#include "passes/abi/classify.h"

// Decides the sign attribute of an argument or the result, which has this C type.
void fit_sign(Classifier *classifier, Passing *passing, const CType *type);

// Warns of the integers at this site that the target extends, and that have no sign. One warning does for a plan.
void warn_of_missing_signs(Module *module, const PlanSite *site, Plan *plan);

#endif
