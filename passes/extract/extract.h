// The steps of the `extract` pass.
#ifndef IRTX_PASSES_EXTRACT_EXTRACT_H
#define IRTX_PASSES_EXTRACT_EXTRACT_H

#include "passes/dependencies/dependencies.h"

// Adds to `kept` all that it depends on, and the constructors and destructors that could touch its variables. Warns
// if one that is left out could matter through another module.
void extract_find_needed(Dependencies *dependencies, Reach *kept);

#endif
