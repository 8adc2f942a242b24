// What stands behind an irtx_module, and the way into the code that may fail. Private to the library.
#ifndef IRTX_API_HANDLE_H
#define IRTX_API_HANDLE_H

#include "api/irtx.h"
#include "ir/ir.h"
#include "ir/verify/verify.h"
#include "parser/parse.h"
#include "passes/pass.h"

typedef enum { STAGE_EMPTY, STAGE_PARSED, STAGE_TYPES_VERIFIED, STAGE_VERIFIED, STAGE_BROKEN } Stage;

struct irtx_module {
    Context context;
    Module *module;
    Stage stage;
    TargetOverrides overrides;
    Output printed;
    DataLayout *triple_layout; // for a module with a triple and no layout
    ReaderRange readers;
    PassHistory history;
    irtx_annotation *annotations;
    size_t annotation_count;
    bool has_current_annotations; // no pass has run since they were listed

    // Kept outside the context, which may be out of memory when it reports.
    irtx_diagnostic **diagnostics;
    size_t diagnostic_count, diagnostic_capacity;
    const char *error;
    bool keeps_first_error, has_new_error; // during irtx_check()
};

// The part of a call that may fail. `data` points to that call's own arguments and results.
typedef void LibraryWork(irtx_module *handle, void *data);

// Brings the module to the stage `needed`, by verifying it if need be, and runs `work`, which may be NULL.
// A failure in either is kept as a diagnostic, and gives IRTX_ERROR.
irtx_status guarded_call(irtx_module *handle, Stage needed, LibraryWork *work, void *data);

// A Context's `report`, which keeps the diagnostic in the handle.
void keep_diagnostic(void *handle, const Diagnostic *diagnostic);
void free_diagnostics(irtx_module *handle);

#endif
