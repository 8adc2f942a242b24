// Checks that a module is well formed (LangRef, "Well-Formedness"). It accepts all that any LLVM from 14 on
// accepts, and fails with a located error at the first fault, or under a log (support/log.h) goes on with the next
// global. It trusts nothing about who built the module, and writes only to its record of damage.
#ifndef IRTX_IR_VERIFY_VERIFY_H
#define IRTX_IR_VERIFY_VERIFY_H

#include "ir/module.h"

typedef enum {
    VERIFY_TYPES, // only what passes and the printer rely on: the shape of each record, and the types of operands
    VERIFY_ALL,
} VerifyLevel;

void verify_module(const Module *module, VerifyLevel level);

#endif
