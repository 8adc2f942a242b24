// Links modules into one, by the rules of llvm-link. It does no I/O, and keeps no pointer into an input, so each can be
// freed once it is added. The time for an input does not grow with what is linked already.
#ifndef IRTX_PASSES_LINK_LINK_H
#define IRTX_PASSES_LINK_LINK_H

#include "ir/module.h"

typedef struct Linker Linker;

// How one input is linked.
enum {
    LINK_ONLY_NEEDED = 1 << 0, // take only the definitions that the result declares, and what those need
    LINK_INTERNALIZE = 1 << 1, // make what is taken internal
    LINK_OVERRIDE = 1 << 2,    // its definitions replace those that are there
};

// The linker and the result live in `context`. `version` is the one LLVM that the result is for, or 0. Diagnostics
// about an earlier input get its text from `rereader`; if that is empty, they name only the file.
Linker *linker_create(Context *context, Version version, Rereader rereader);

// `input` has been verified, at least for its types, and is good only for freeing afterwards. A failure leaves through
// the context of the input or of the linker, and the linker can then only be freed too.
void linker_add(Linker *linker, Module *input, unsigned options);

// Fails if no LLVM has all the constructs of the result. The caller verifies it.
Module *linker_finish(Linker *linker);

#endif
