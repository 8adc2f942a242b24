// Removes debug info, for the pass `strip-debug`, the linker and the reducer.
#ifndef IRTX_PASSES_TRIM_STRIP_DEBUG_H
#define IRTX_PASSES_TRIM_STRIP_DEBUG_H

#include "ir/ir.h"

// Removes all that leads to debug info. The nodes themselves stay.
void strip_debug_info(Module *module);

// Removes the declarations of llvm.dbg.*, once nothing calls them.
void remove_debug_intrinsics(Module *module);

#endif
