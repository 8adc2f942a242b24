// Makes definitions internal, for the pass `internalize` and for the linker.
#ifndef IRTX_PASSES_TRIM_INTERNALIZE_H
#define IRTX_PASSES_TRIM_INTERNALIZE_H

#include "ir/ir.h"

typedef struct {
    Module *module;
    const Map *comdat_positions; // from a name to its index in the module's comdats, plus 1
    const Module *dialect_model; // its text shows which versions of LLVM the globals are for
    Map preserved;               // the globals that stay as they are
    const Map *used;             // the members of @llvm.used
} Internalizing;

// With a member of a comdat, `globals` must hold all the others.
void internalize_globals(const Internalizing *job, List globals);

#endif
