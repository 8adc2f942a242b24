// Which attributes are only hints: promises and advice that a module can lose and still have the same ABI and meaning.
#ifndef IRTX_PASSES_ATTRIBUTES_HINTS_H
#define IRTX_PASSES_ATTRIBUTES_HINTS_H

#include "passes/attributes/places.h"

// Whether an `align` in this place is more than a promise about a pointer.
bool alignment_has_meaning(const Module *module, const AttributePlace *place, AttributeSet set);

// `set` without its hints. An attribute that irtx does not know is not a hint.
AttributeSet attributes_without_hints(Module *module, AttributeSet set, bool keeps_alignment, bool keeps_noreturn);

#endif
