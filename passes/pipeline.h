// Reads and runs a list of passes, such as "annotations,abi-rules<nacl>".
#ifndef IRTX_PASSES_PIPELINE_H
#define IRTX_PASSES_PIPELINE_H

#include "passes/pass.h"

typedef struct {
    const char *name, *options, *summary;
    void (*run)(const PassRun *run);
    bool changes_module;
} PassInfo;

enum {
#define PASS(function, name, options, changes, summary) PASS_##function,
#include "passes/passes.def"
    PASS_COUNT
};

extern const PassInfo pass_table[PASS_COUNT];

typedef struct {
    const PassInfo *pass;
    VECTOR(PassOption) options;
} PipelineStep;

// Zero it, then set what you need.
typedef struct {
    VECTOR(PipelineStep) steps;
    enum { VERIFY_AT_END, VERIFY_EACH, VERIFY_NEVER } verification;
    Source (*read_file)(Context *context, const char *path);
    void (*step_done)(void *data, const char *name); // may be NULL
    void *step_data;
    PassHistory *history; // of earlier pipelines on the same module; may be NULL
} Pipeline;

// Adds the passes in `text`. Fails on a name or an option that is not in passes.def.
void pipeline_parse(Pipeline *pipeline, Context *context, const char *text);
void pipeline_free(Pipeline *pipeline, Context *context);

// `module` has been verified, at least for its types.
void pipeline_run(const Pipeline *pipeline, Module *module);

#endif
