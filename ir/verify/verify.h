// Checks that a module is well formed (LangRef, "Well-Formedness"). It accepts all that any LLVM from 14 on
// accepts, and fails with a located error at the first fault.
#ifndef IRTX_IR_VERIFY_VERIFY_H
#define IRTX_IR_VERIFY_VERIFY_H

#include "ir/module.h"

typedef enum {
    VERIFY_TYPES, // only what passes rely on: the types of operands and constants
    VERIFY_ALL,
} VerifyLevel;

void verify_module(Module *module, VerifyLevel level);

#endif
