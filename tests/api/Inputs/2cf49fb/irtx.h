/* irtx: reads, transforms and prints textual LLVM IR without LLVM.
 *
 * The library never exits or prints, and has no global state: threads may work at once, each on its own module.
 * A call that can fail returns IRTX_ERROR, and irtx_error() then says why. What a call gives back belongs to the
 * module, and lasts until irtx_destroy() unless the call says otherwise. Strings end in a NUL. */
#ifndef IRTX_H
#define IRTX_H

#include <stddef.h>
#include <stdint.h>

#define IRTX_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { IRTX_OK = 0, IRTX_ERROR = 1 } irtx_status;

typedef struct irtx_module irtx_module;

/* Handles into a module. `id` is 0 for none, and means nothing else to a caller. */
typedef struct {
    uint32_t id;
} irtx_function;
typedef struct {
    uint32_t id;
} irtx_type;

/* The IRTX_VERSION that the library was built from. */
const char *irtx_version(void);

/* ---- A module's life */

/* An empty handle, or NULL if memory has run out. */
irtx_module *irtx_create(void);

/* Frees the module and all that was got from it. NULL is allowed. */
void irtx_destroy(irtx_module *module);

/* Before irtx_parse(): as -mtriple and -data-layout. NULL keeps what the text says. */
irtx_status irtx_set_target(irtx_module *module, const char *triple, const char *data_layout);

/* Reads a copy of `text`. `name` is for diagnostics. A handle takes one module. */
irtx_status irtx_parse(irtx_module *module, const char *name, const char *text, size_t size);

irtx_status irtx_verify(irtx_module *module);

/* Verifies the module, runs passes written as for -passes, and verifies the result. If a pass fails, the module may
 * be half changed, so every later call but those for diagnostics fails too. */
irtx_status irtx_run(irtx_module *module, const char *pipeline);

/* The text lasts until the next irtx_print(). `size` may be NULL. */
irtx_status irtx_print(irtx_module *module, const char **text, size_t *size);

/* ---- Diagnostics */

typedef enum { IRTX_SEVERITY_NOTE, IRTX_SEVERITY_WARNING, IRTX_SEVERITY_ERROR } irtx_severity;

/* Later releases may add fields at the end. */
typedef struct {
    irtx_severity severity;
    const char *message;
    const char *file;      /* NULL if it concerns no file */
    uint32_t line, column; /* from 1; 0 if it has no place */
} irtx_diagnostic;

/* Why the last call that failed did, as "file:line:col: error: text"; "" if none has. */
const char *irtx_error(const irtx_module *module);

/* All that has been reported so far, oldest first. NULL past the last. */
const irtx_diagnostic *irtx_diagnostic_at(const irtx_module *module, size_t index);

/* ---- Functions. A query that has no answer gives 0, NULL or a handle to none. */

/* `name` has no '@'. */
irtx_function irtx_find_function(irtx_module *module, const char *name);

/* The function after `previous`, or the first after none, in the order in which the text first names them. */
irtx_function irtx_next_function(irtx_module *module, irtx_function previous);

/* NULL if it has only a number. */
const char *irtx_function_name(irtx_module *module, irtx_function function);
int irtx_function_has_body(irtx_module *module, irtx_function function);
int irtx_function_is_variadic(irtx_module *module, irtx_function function);
irtx_type irtx_result_type(irtx_module *module, irtx_function function);
size_t irtx_argument_count(irtx_module *module, irtx_function function);
irtx_type irtx_argument_type(irtx_module *module, irtx_function function, size_t index);

/* NULL if it has only a number, and in a declaration. */
const char *irtx_argument_name(irtx_module *module, irtx_function function, size_t index);

/* ---- Types and their layout */

/* Reads a type, such as "%struct.Point" or "{ i8, double }". */
irtx_status irtx_parse_type(irtx_module *module, const char *text, irtx_type *type);
const char *irtx_type_text(irtx_module *module, irtx_type type);

/* In bytes, under the module's data layout, or the built-in one for its triple. */
irtx_status irtx_type_layout(irtx_module *module, irtx_type type, uint64_t *size, uint64_t *alignment);

/* 0 for any type but a struct. */
size_t irtx_field_count(irtx_module *module, irtx_type type);
irtx_status irtx_field_layout(irtx_module *module, irtx_type type, size_t index, irtx_type *field, uint64_t *offset);

/* ---- Annotations and globals */

/* The fields of `irtx annotations --json`, with NULL for null. Later releases may add fields at the end. */
typedef struct {
    const char *on; /* "function", "variable", "parameter", "local", "field", "expression" or "unresolved" */
    const char *symbol;
    const char *text;
    size_t text_size;
    const char *file;
    int64_t line;       /* -1 if it is not known */
    const char *values; /* a JSON array */
    const uint32_t *params;
    size_t param_count;
    const char *name;
    const char *directive; /* "helper-to-tcg", "immediate" or "ptr-to-offset" */
    const uint32_t *indices;
    size_t index_count;
} irtx_annotation;

/* Lists the annotations of the module as it is now, for irtx_annotation_at(). */
irtx_status irtx_read_annotations(irtx_module *module, size_t *count);

/* NULL past the last. */
const irtx_annotation *irtx_annotation_at(const irtx_module *module, size_t index);

enum { IRTX_SIGNED = 1, IRTX_BYTES = 2 };

/* A variable's value as JSON, as `irtx global` gives it. `flags` stand for its options. */
irtx_status irtx_read_global(irtx_module *module, const char *name, unsigned flags, const char **json);

#ifdef __cplusplus
}
#endif

#endif
