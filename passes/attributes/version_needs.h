// Attributes that one LLVM needs and another does not. The verifier has to accept a module without them, so a
// removal counts the calls that lack one before and after, and must not add to them.
#ifndef IRTX_PASSES_ATTRIBUTES_VERSION_NEEDS_H
#define IRTX_PASSES_ATTRIBUTES_VERSION_NEEDS_H

#include "ir/ir.h"

typedef struct {
    uint32_t count;
    const Inst *last;
    const char *reason; // for the last
} UnmetNeeds;

UnmetNeeds find_unmet_needs(Module *module);

#endif
