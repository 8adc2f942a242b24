// The symbols of stdcall and fastcall functions on 32-bit Windows.
#ifndef IRTX_PASSES_ABI_DECORATION_H
#define IRTX_PASSES_ABI_DECORATION_H

#include "passes/abi/classify.h"

// Gives the function a literal name, such as "\01_f@12", if LLVM would not derive C's symbol from the lowered signature
// of the finished plan. Fails if that name is taken.
void decorate_name(Classifier *classifier, Value function, const Plan *plan);

// In COFF, a comdat has the name of its key. Call this once all names are decorated.
void rename_decorated_comdats(Classifier *classifier);

#endif
