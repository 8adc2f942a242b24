// The places from which attributes can be removed.
#ifndef IRTX_PASSES_ATTRIBUTES_PLACES_H
#define IRTX_PASSES_ATTRIBUTES_PLACES_H

#include "ir/ir.h"

typedef struct {
    const Global *global;       // the variable or the function; for a call, the function that holds it
    const Inst *call;           // or NULL
    const Signature *signature; // of the call, or else of the global, as it was
    unsigned position;          // ON_FUNCTION (a variable too), ON_RESULT or ON_PARAMETER
    uint32_t parameter;
} AttributePlace;

typedef AttributeSet AttributeSetMapper(void *data, const AttributePlace *place, AttributeSet set);

// Maps each set that is not empty: a global's own, its result's and its parameters', then those of its calls.
// It passes over the declarations of intrinsics, whose attributes LLVM sets itself.
void module_map_attribute_sets(Module *module, AttributeSetMapper *map, void *data);

#endif
