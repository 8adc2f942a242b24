// What a pass is given. To add one, write its function in a new file and give it a line in passes.def.
//
// A pass starts from a module whose types have been verified. When it cannot be sure of the right result, it
// stops with module_fail().
#ifndef IRTX_PASSES_PASS_H
#define IRTX_PASSES_PASS_H

#include "ir/ir.h"

// name<key;key=value>. A key may come more than once.
typedef struct {
    const char *key, *value; // `value` is NULL if there was no '='
} PassOption;

// What passes remember about a module from one run to the next. It starts zeroed.
typedef struct {
    bool has_checked_annotations; // so their warnings have been given
} PassHistory;

typedef struct {
    Module *module;
    const PassOption *options; // already checked against passes.def
    uint32_t option_count;
    Source (*read_file)(Context *context, const char *path); // fails if it cannot
    PassHistory *history;
    bool *has_verified; // set by a pass that ends with verify_module(), which the pipeline then need not repeat
} PassRun;

// The last option with this key, or NULL.
const PassOption *pass_option(const PassRun *run, const char *key);

#define PASS(function, name, options, changes, summary) void function(const PassRun *run);
#include "passes/passes.def"

#endif
