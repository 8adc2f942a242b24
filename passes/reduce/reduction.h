// A reduction numbers the things in a module that could go, and removes any choice of them. `irtx reduce` reads the
// module anew for each candidate and verifies what is left, so a reduction may edit freely and need undo nothing.
//
// To add one, write its two functions in a new file and give it a line in driver/reduce/command.c.
// A run of the command applies one reduction.
#ifndef IRTX_PASSES_REDUCE_REDUCTION_H
#define IRTX_PASSES_REDUCE_REDUCTION_H

#include "ir/module.h"
#include "passes/reduce/search.h"

typedef struct {
    const char *name; // for --delta-passes; a plural that also names the items in messages
    // An entry for each item, as search_create() takes them.
    IdVector (*list_items)(Module *module);
    // Removes the items that are not kept. No two choices may give the same text.
    // False if it knows that what is left is not valid, for a reason that the verifier does not have.
    bool (*remove_items)(Module *module, const uint64_t *kept);
} Reduction;

IdVector list_attribute_items(Module *module);
bool remove_attribute_items(Module *module, const uint64_t *kept);

#endif
