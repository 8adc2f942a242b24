// What `irtx check` and irtx_check() do with a module that they have parsed.
#ifndef IRTX_PASSES_LINT_CHECK_H
#define IRTX_PASSES_LINT_CHECK_H

#include "ir/verify/verify.h"

// Verifies and lints the module. It runs under a log (support/log.h).
ReaderRange check_module(Module *module, VerifyLevel level);

// Reports a note with the versions of LLVM that read the module, and on it a note for what sets each end.
void report_versions(const Module *module, ReaderRange readers);

#endif
