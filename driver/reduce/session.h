// One run of `irtx reduce`: it builds the candidates that the search names, has them tested, and saves the best.
#ifndef IRTX_DRIVER_REDUCE_SESSION_H
#define IRTX_DRIVER_REDUCE_SESSION_H

#include "driver/reduce/candidates.h"
#include "driver/reduce/runner.h"

typedef struct {
    TestCommand test;
    uint64_t reductions; // a bit for each
    bool suggests_all;   // the user has not chosen them
    uint32_t most_rounds, granularity;
    const char *output_path;
    TargetOverrides overrides;
    VerifyLevel verification;
} ReducePlan;

// Reduces a module that has just been read. Returns false, with an error reported, if it is not interesting.
// If a signal asks irtx to stop, this cleans up and then ends the process by that signal.
bool reduce_module(Module *module, const ReducePlan *plan);

#endif
