// What stands behind an irtx_module, and the way into the code that may fail. Private to the library.
#ifndef IRTX_API_HANDLE_H
#define IRTX_API_HANDLE_H

#include "api/irtx.h"
#include "ir/ir.h"
#include "ir/verify/verify.h"
#include "parser/parse.h"
#include "passes/pass.h"

typedef enum { STAGE_EMPTY, STAGE_PARSED, STAGE_TYPES_VERIFIED, STAGE_VERIFIED, STAGE_BROKEN } Stage;

typedef struct Index Index;

// Each record that the caller builds gets a place of its own, in one more source that holds only zeros.
typedef struct {
    VECTOR(char) text;
    IdVector functions; // by offset: the function that the record is in, or the global that it is
    uint32_t source;    // its index in Module.sources, once there is a text
} BuiltPlaces;

struct irtx_module {
    Context context;
    Module *module;
    TargetOverrides overrides;
    Output printed;
    DataLayout *triple_layout; // for a module with a triple and no layout
    ReaderRange readers;
    PassHistory history;
    irtx_annotation *annotations;
    size_t annotation_count;
    bool has_current_annotations; // the module has not changed since they were listed
    bool was_ever_edited, has_unverified_edits, is_verifying_edits;
    Stage stage;

    // What makes a handle one of this module; see api/lookup.c.
    uint64_t identity;
    uint32_t pass_runs;

    Index *index;           // NULL until a value is asked for; see api/index.h
    Context *index_context; // holds the index
    IdVector caller_texts;  // by Symbol: the symbol of the same text with a NUL
    IdVector styled_types;  // by TypeId: the type with its pointers in the module's style
    IdVector held_structs;  // by TypeId: whether another type holds it by value
    TypeId first_unseen_holder;
    IdVector items;        // the operands or types of the call that is running
    Map parsed_attributes; // from a text's symbol and a position to the attribute
    BuiltPlaces built;
    VECTOR(Source) linked_sources;

    // Kept outside the context, which may be out of memory when it reports.
    irtx_diagnostic **diagnostics;
    size_t diagnostic_count, diagnostic_capacity, error_count;
    const char *error;
    bool keeps_first_error, has_new_error; // during irtx_check() and irtx_check_module()
};

// The part of a call that may fail. `data` points to that call's own arguments and results.
typedef void LibraryWork(irtx_module *handle, void *data);

// Brings the module to the stage `needed`, by verifying it if need be, and runs `work`, which may be NULL.
// A failure in either is kept as a diagnostic, and gives IRTX_ERROR.
irtx_status guarded_call(irtx_module *handle, Stage needed, LibraryWork *work, void *data);

// Whether there is a module to work on. If not, it reports why.
bool has_usable_module(irtx_module *handle);

// Reports an error, and unlike fail() comes back. So it needs no guarded_call().
PRINTF_LIKE(2) void refuse_request(irtx_module *handle, const char *format, ...);

// Takes a module in place of the one that the handle had, if any. All handles into that one go stale.
void adopt_module(irtx_module *handle, Module *module);

// A copy that lasts as long as the context, with the slack that the parser needs.
Source copy_source(Context *context, Source source);

// places.c

// The place for a new record of a function, or for a new global.
Place new_built_place(irtx_module *handle, Value global);

// If the diagnostic is about a record that the caller built, writes "in '@f', block '%b', ...: ". Else writes "".
void describe_built_place(const irtx_module *handle, const Diagnostic *diagnostic, char *text, size_t size);

// survey.c

static inline bool is_numbered_local(const Inst *inst) {
    return !inst->name && inst->type != TYPE_VOID;
}

// Numbers the unnamed values as they would be printed, for messages. It fails at what no text could lead to, such as a
// block with no terminator.
void survey_edited_module(Module *module);

// diagnostics.c

// A Context's `report`, which keeps the diagnostic in the handle.
void keep_diagnostic(void *handle, const Diagnostic *diagnostic);
void free_diagnostics(irtx_module *handle);

#endif
