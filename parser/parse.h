// Reads the text of a module.
#ifndef IRTX_PARSER_PARSE_H
#define IRTX_PARSER_PARSE_H

#include "ir/module.h"

// What replaces the module's own; NULL keeps it. They hold from the start, as in opt, so `addrspace("P")` and the
// address space of functions follow the new layout.
typedef struct {
    const char *triple, *data_layout;
    Version version;         // the one LLVM that the module is for, or 0
    bool uses_grammar_alone; // for the tests that compare it with the shortcuts
} TargetOverrides;

// Every operand of the result is resolved and has the type that the text gave it; the verifier checks the rest.
// The module points into `source`. Fails with a located error; but under a log (support/log.h) it goes on after
// most, and the module may then be damaged (ir/damage.h).
Module *parse_module(Context *context, Source source, TargetOverrides overrides);

#endif
