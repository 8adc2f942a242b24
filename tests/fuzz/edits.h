// Edits a module at random through irtx.h, with right and wrong arguments.
#ifndef IRTX_TESTS_FUZZ_EDITS_H
#define IRTX_TESTS_FUZZ_EDITS_H

#include "api/irtx.h"

// Gives the edited module if it is valid, for the caller to destroy; else NULL. A text that does not parse is replaced
// by an empty module. `version` is for irtx_set_llvm(). It aborts if the library breaks a promise.
irtx_module *edit_at_random(const char *text, size_t size, unsigned version, uint64_t seed);

#endif
