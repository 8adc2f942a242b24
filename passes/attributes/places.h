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

// Whether to map the declarations of intrinsics. LLVM replaces their attributes by its own, once it has read them.
typedef enum { WITHOUT_INTRINSICS, WITH_INTRINSICS } AttributeScope;

// Maps each set that is not empty: a global's own, its result's and its parameters', then those of its calls.
void module_map_attribute_sets(Module *module, AttributeScope scope, AttributeSetMapper *map, void *data);

#endif
