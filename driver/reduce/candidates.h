// Builds the text of a candidate: it reads a module anew, cuts it, verifies it and prints it. That happens in a context
// of its own, so that no candidate's text depends on another.
#ifndef IRTX_DRIVER_REDUCE_CANDIDATES_H
#define IRTX_DRIVER_REDUCE_CANDIDATES_H

#include "ir/verify/verify.h"
#include "parser/parse.h"
#include "passes/reduce/reduction.h"

// Set the first four. Release `scratch` at the end.
typedef struct {
    Context *context;
    Source base; // what the cuts are made in
    TargetOverrides overrides;
    VerifyLevel verification;
    CutRules rules;

    Context scratch;
    char *base_copy;
    Versions readers;       // those that must read each candidate; zero if no more than `verification` is asked
    uint32_t most_warnings; // as many as the base has: broken debug info is only a warning
    uint32_t warning_count;
    const uint64_t *kept;
    uint32_t item_count;
    IdVector items;
    Text text;
} CandidateMaker;

// From now on, each LLVM that reads the base must read each candidate.
void maker_keep_readers(CandidateMaker *maker);

// Makes a copy of `text` the base.
void maker_set_base(CandidateMaker *maker, Text text);

// The items of the base under `rules`, in the maker's context.
IdVector maker_list_items(CandidateMaker *maker);

// The text lasts until the next call of any of these. It has no data if the candidate is not valid.
Text maker_build(CandidateMaker *maker, const uint64_t *kept, uint32_t item_count);

#endif
