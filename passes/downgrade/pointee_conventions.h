// The pointees that LLVM expects of intrinsics, of its special variables and of library functions; see pointees.def.
#ifndef IRTX_PASSES_DOWNGRADE_POINTEE_CONVENTIONS_H
#define IRTX_PASSES_DOWNGRADE_POINTEE_CONVENTIONS_H

#include "passes/downgrade/pointee_rules.h"

// Fills Typing.library_functions.
void find_library_functions(Typing *typing);

// If `function` is an intrinsic or a library function, fixes all the pointees in `type` that are still open.
void fix_conventional_pointees(Typing *typing, Value function, OpenType type);

// The same for llvm.used, llvm.global_ctors and their kin.
void fix_special_variable_pointees(Typing *typing, const Global *variable, OpenType type);

// An intrinsic's name with the pointees of `type` added to the pointers among its suffixes, which have none yet.
Symbol name_with_pointees(Module *module, Symbol name, TypeId type);

#endif
