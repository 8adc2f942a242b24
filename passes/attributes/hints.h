// Which attributes are only hints: promises and advice that a program can lose, and still build, have the same ABI and
// do the same.
#ifndef IRTX_PASSES_ATTRIBUTES_HINTS_H
#define IRTX_PASSES_ATTRIBUTES_HINTS_H

#include "passes/attributes/places.h"

// The hints that can be more than hints, as bits.
typedef unsigned NeededHints;
enum {
    NEEDS_ALIGN = 1,
    NEEDS_COPY_ALIGN = 2,
    NEEDS_NORETURN = 4,
    NEEDS_NOUNWIND = 8,
    NEEDS_NOINLINE = 16,
    NEEDS_INLINING_HINTS = 32
};

// Those that are needed throughout the module.
NeededHints hints_needed_in_module(const Module *module);

// Those, and the ones that `set` needs in this place.
NeededHints hints_needed_at(const Module *module, NeededHints in_module, const AttributePlace *place, AttributeSet set);

// `set` without the hints that are not needed. An attribute that irtx does not know is not a hint.
AttributeSet attributes_without_hints(Module *module, AttributeSet set, NeededHints needed);

#endif
