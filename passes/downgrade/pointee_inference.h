// Chooses the pointees that need the fewest casts. Any choice is right, as the rewrite casts where a rule is not met.
#ifndef IRTX_PASSES_DOWNGRADE_POINTEE_INFERENCE_H
#define IRTX_PASSES_DOWNGRADE_POINTEE_INFERENCE_H

#include "passes/downgrade/pointee_rules.h"

// Afterwards each global has its typing, and so has each instruction that involves pointers.
void infer_pointees(Typing *typing);

#endif
