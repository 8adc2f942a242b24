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

/* Before irtx_parse(): as -llvm=N, for a version from 7 to 23. 0 stands for any. */
irtx_status irtx_set_llvm(irtx_module *module, unsigned version);

/* Reads a copy of `text`. `name` is for diagnostics. A handle takes one module. */
irtx_status irtx_parse(irtx_module *module, const char *name, const char *text, size_t size);

irtx_status irtx_verify(irtx_module *module);

/* In place of irtx_parse() and irtx_verify(): gives all the diagnostics of `irtx check`, in its order. It fails if one
 * is an error, and irtx_error() is then the first. */
irtx_status irtx_check(irtx_module *module, const char *name, const char *text, size_t size);

/* After irtx_check() has passed: the first and the last version of LLVM that read the text. Else both are 0. */
void irtx_llvm_versions(const irtx_module *module, unsigned *first, unsigned *last);

/* Verifies the module, runs passes written as for -passes, and verifies the result. If a pass fails, the module may
 * be half changed, so every later call but those for diagnostics fails too. */
irtx_status irtx_run(irtx_module *module, const char *pipeline);

/* The text lasts until the next irtx_print(). `size` may be NULL. */
irtx_status irtx_print(irtx_module *module, const char **text, size_t *size);

/* ---- Diagnostics */

typedef enum { IRTX_SEVERITY_NOTE, IRTX_SEVERITY_WARNING, IRTX_SEVERITY_ERROR } irtx_severity;

/* Later releases may add fields at the end. */
typedef struct irtx_diagnostic {
    irtx_severity severity;
    const char *message;
    const char *file;                   /* NULL if it concerns no file */
    uint32_t line, column;              /* from 1; 0 if it has no place */
    const struct irtx_diagnostic *note; /* the first of its notes; in a note, the next; NULL after the last */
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

/* Reads a type, such as "%struct.Point", "{ i8, double }" or "i32 (ptr, ...)". It refuses target("..."). */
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

/* ==== Values: the calls for walking and editing a module
 *
 * Names follow LLVM's C API: LLVMGetNumOperands(v) is irtx_get_num_operands(module, v). Where that has an enumeration
 * for a word of the language, such as a predicate, a flag or a linkage, these take the word as the text spells it.
 *
 * A call that fails reports an error and gives 0, NULL, a handle to none or IRTX_ERROR. It leaves the module as it
 * was, unless memory has run out. A call that merely has no answer, such as that for what follows the last
 * instruction, gives the same and reports nothing; irtx_error_count() tells the two apart. */

/* A global, a block, an instruction, an argument, a constant or metadata. 0 is none, and equal values have equal
 * handles. A handle goes stale when its value is erased; after irtx_run(), unless it is that of a global; and after
 * irtx_link_modules(). A stale handle, or one of another module, is an error. */
typedef uint64_t irtx_value;

/* How many errors have been reported so far. */
size_t irtx_error_count(const irtx_module *module);

/* ---- Whole modules */

/* In place of irtx_parse(): starts with nothing. Pointers are opaque, unless irtx_set_llvm() gave 14 or less. */
irtx_status irtx_start_module(irtx_module *module, const char *name);

/* NULL if the module states none. */
const char *irtx_get_target(irtx_module *module);
const char *irtx_get_data_layout(irtx_module *module);
const char *irtx_get_source_file_name(irtx_module *module);

/* Verifies the module as it is now, and checks its printed text as irtx_check() would. That sets
 * irtx_llvm_versions(). What only the second step finds is placed in that text, under the name "<printed>". */
irtx_status irtx_check_module(irtx_module *module);

enum { IRTX_LINK_ONLY_NEEDED = 1, IRTX_LINK_INTERNALIZE = 2, IRTX_LINK_OVERRIDE = 4 };

/* Links copies of `sources` into `module`, which may be fresh from irtx_create(). `flags` stand for the options of
 * `irtx link`, and apply to each source. Afterwards all handles into `module` are stale, those of types too. Each call
 * copies `module`, so give all sources at once. If it fails, no module has changed. */
irtx_status irtx_link_modules(irtx_module *module, irtx_module *const *sources, size_t count, unsigned flags);

/* ---- Any value */

/* Later releases may add members at the end of each enumeration. */
typedef enum {
    IRTX_NO_VALUE,
    IRTX_ARGUMENT,
    IRTX_BASIC_BLOCK,
    IRTX_INSTRUCTION,
    IRTX_DBG_RECORD, /* #dbg_value and its kin */
    IRTX_GLOBAL_VARIABLE,
    IRTX_GLOBAL_ALIAS,
    IRTX_GLOBAL_IFUNC,
    IRTX_FUNCTION,
    IRTX_CONSTANT_INT,
    IRTX_CONSTANT_FP,
    IRTX_CONSTANT_POINTER_NULL,
    IRTX_CONSTANT_TOKEN_NONE,
    IRTX_UNDEF,
    IRTX_POISON,
    IRTX_CONSTANT_ZERO,      /* zeroinitializer */
    IRTX_CONSTANT_STRING,    /* c"..." */
    IRTX_CONSTANT_AGGREGATE, /* a struct, an array or a vector, whose operands are its elements */
    IRTX_CONSTANT_SPLAT,
    IRTX_CONSTANT_EXPR,
    IRTX_BLOCK_ADDRESS, /* its operands are the function and the block */
    IRTX_DSO_LOCAL_EQUIVALENT,
    IRTX_NO_CFI,
    IRTX_CONSTANT_PTR_AUTH,
    IRTX_INLINE_ASM,
    IRTX_MD_NODE,
    IRTX_MD_VALUE,   /* a value passed as metadata, which is its one operand */
    IRTX_MD_STRING,  /* !"text", or "text" in a field */
    IRTX_MD_LITERAL, /* a number, a word such as DW_TAG_member, or flags, in a field */
} irtx_value_kind;

/* 0 is no error here. */
irtx_value_kind irtx_get_value_kind(irtx_module *module, irtx_value value);
irtx_type irtx_type_of(irtx_module *module, irtx_value value);
int irtx_is_constant(irtx_module *module, irtx_value value); /* as a global is too */

/* Without its sigil. NULL if it has none, or only a number. */
const char *irtx_get_value_name(irtx_module *module, irtx_value value);

/* NULL or "" leaves it a number. A local name that is taken gets a suffix; a global one is an error. */
irtx_status irtx_set_value_name(irtx_module *module, irtx_value value, const char *name);

/* For messages: an instruction's line, or any other value as a typed operand. It may take time in proportion to the
 * module, but for a run of instructions of one function. */
const char *irtx_print_value_to_string(irtx_module *module, irtx_value value);

/* Its line in the text that was parsed; 0 if it was built. See also irtx_get_debug_loc_line(). */
uint32_t irtx_get_source_line(irtx_module *module, irtx_value value);

/* Operands are in the order of the text, but a callee comes last, and a phi has only its values. Those of a variable
 * or an alias are its initialiser or aliasee. In metadata, `null` is 0. */
size_t irtx_get_num_operands(irtx_module *module, irtx_value user);
irtx_value irtx_get_operand(irtx_module *module, irtx_value user, size_t index);
irtx_status irtx_set_operand(irtx_module *module, irtx_value instruction, size_t index, irtx_value value);

/* A user is an instruction, a constant or a global, and is listed once for each use. Metadata is no user, and a block
 * is used only by the branches to it. Constants without operands, such as `i32 0`, list no uses. When a use goes, the
 * last one takes its index, so a loop that removes uses counts down. */
size_t irtx_get_num_uses(irtx_module *module, irtx_value value);
irtx_value irtx_get_user(irtx_module *module, irtx_value value, size_t use);

/* Replaces a local value or a global, in metadata too, by one of its type. For a block it redirects the branches, and
 * changes no phi. */
irtx_status irtx_replace_all_uses_with(irtx_module *module, irtx_value old, irtx_value replacement);

/* ---- Globals */

/* To and from the handles of the calls for signatures, above. */
irtx_value irtx_function_as_value(irtx_module *module, irtx_function function);
irtx_function irtx_value_as_function(irtx_module *module, irtx_value function);

/* In the order in which they are printed. A "global" is a variable, as in LLVM. */
irtx_value irtx_get_first_function(irtx_module *module);
irtx_value irtx_get_next_function(irtx_module *module, irtx_value function);
irtx_value irtx_get_named_function(irtx_module *module, const char *name);
irtx_value irtx_get_first_global(irtx_module *module);
irtx_value irtx_get_next_global(irtx_module *module, irtx_value variable);
irtx_value irtx_get_named_global(irtx_module *module, const char *name);
irtx_value irtx_get_first_global_alias(irtx_module *module);
irtx_value irtx_get_next_global_alias(irtx_module *module, irtx_value alias);
irtx_value irtx_get_named_global_alias(irtx_module *module, const char *name);
irtx_value irtx_get_first_global_ifunc(irtx_module *module);
irtx_value irtx_get_next_global_ifunc(irtx_module *module, irtx_value ifunc);

/* A name that is taken is an error, and NULL gives a number. All but the last add a declaration. */
irtx_value irtx_add_function(irtx_module *module, const char *name, irtx_type function_type);
irtx_value irtx_add_global(irtx_module *module, irtx_type type, const char *name); /* where the data layout says */
irtx_value irtx_add_global_in_address_space(irtx_module *module, irtx_type type, const char *name,
                                            uint32_t address_space);
irtx_value irtx_add_alias(irtx_module *module, irtx_type type, irtx_value aliasee, const char *name);

/* It is an error if anything else still uses it. */
irtx_status irtx_delete_function(irtx_module *module, irtx_value function);
irtx_status irtx_delete_global(irtx_module *module, irtx_value global); /* of any kind */

/* Leaves a declaration. */
irtx_status irtx_delete_function_body(irtx_module *module, irtx_value function);

/* The type of a variable's contents, or a function's type. */
irtx_type irtx_global_get_value_type(irtx_module *module, irtx_value global);
int irtx_is_declaration(irtx_module *module, irtx_value global);
int irtx_is_intrinsic(irtx_module *module, irtx_value global);

/* A setter that takes a value or a string removes the property when it is given 0 or NULL. */
irtx_value irtx_get_initializer(irtx_module *module, irtx_value variable);
irtx_status irtx_set_initializer(irtx_module *module, irtx_value variable, irtx_value constant);
irtx_value irtx_get_personality_fn(irtx_module *module, irtx_value function);
irtx_status irtx_set_personality_fn(irtx_module *module, irtx_value function, irtx_value personality);
int irtx_is_global_constant(irtx_module *module, irtx_value variable);
irtx_status irtx_set_global_constant(irtx_module *module, irtx_value variable, int is_constant);
int irtx_is_thread_local(irtx_module *module, irtx_value global);
irtx_status irtx_set_thread_local(irtx_module *module, irtx_value global, int is_thread_local);
const char *irtx_get_linkage(irtx_module *module, irtx_value global); /* "external", "internal", ... */
irtx_status irtx_set_linkage(irtx_module *module, irtx_value global, const char *linkage);
const char *irtx_get_visibility(irtx_module *module, irtx_value global); /* "default", "hidden" or "protected" */
irtx_status irtx_set_visibility(irtx_module *module, irtx_value global, const char *visibility);
const char *irtx_get_unnamed_address(irtx_module *module, irtx_value global); /* "unnamed_addr", ..., or NULL */
irtx_status irtx_set_unnamed_address(irtx_module *module, irtx_value global, const char *word);
const char *irtx_get_section(irtx_module *module, irtx_value global);
irtx_status irtx_set_section(irtx_module *module, irtx_value global, const char *section);
const char *irtx_get_comdat(irtx_module *module, irtx_value global);

/* Of a global, an alloca or a memory access, in bytes; 0 if none is stated. */
uint64_t irtx_get_alignment(irtx_module *module, irtx_value value);
irtx_status irtx_set_alignment(irtx_module *module, irtx_value value, uint64_t bytes);

/* Of a function or a call: "ccc", "fastcc", "cc42", ... */
const char *irtx_get_call_conv(irtx_module *module, irtx_value value);
irtx_status irtx_set_call_conv(irtx_module *module, irtx_value value, const char *convention);

/* A function has values for its parameters once it has a block. */
size_t irtx_count_params(irtx_module *module, irtx_value function);
irtx_value irtx_get_param(irtx_module *module, irtx_value function, size_t index);
irtx_value irtx_get_param_parent(irtx_module *module, irtx_value argument);

/* ---- Blocks */

size_t irtx_count_basic_blocks(irtx_module *module, irtx_value function);        /* walks them */
irtx_value irtx_get_entry_basic_block(irtx_module *module, irtx_value function); /* the first */
irtx_value irtx_get_first_basic_block(irtx_module *module, irtx_value function);
irtx_value irtx_get_last_basic_block(irtx_module *module, irtx_value function);
irtx_value irtx_get_next_basic_block(irtx_module *module, irtx_value block);
irtx_value irtx_get_previous_basic_block(irtx_module *module, irtx_value block);
irtx_value irtx_get_basic_block_parent(irtx_module *module, irtx_value block);
irtx_value irtx_get_basic_block_terminator(irtx_module *module, irtx_value block);

/* One for each edge. The first three take a terminator or its block; successor 0 of a switch is its default. */
size_t irtx_get_num_successors(irtx_module *module, irtx_value from);
irtx_value irtx_get_successor(irtx_module *module, irtx_value from, size_t index);
irtx_status irtx_set_successor(irtx_module *module, irtx_value from, size_t index, irtx_value block);
size_t irtx_get_num_predecessors(irtx_module *module, irtx_value block);
irtx_value irtx_get_predecessor(irtx_module *module, irtx_value block, size_t index);

/* Whether each path from the entry to `below` passes `above`. Each is a block, an instruction or an argument of one
 * function. So all dominates itself, and all that cannot be reached. After a function's blocks or branches have
 * changed, the next of these three calls walks its blocks. */
int irtx_dominates(irtx_module *module, irtx_value above, irtx_value below);
irtx_value irtx_get_immediate_dominator(irtx_module *module, irtx_value block);
int irtx_is_reachable(irtx_module *module, irtx_value block);

/* The first block makes a declaration a definition. Each `name` from here on may be NULL. */
irtx_value irtx_append_basic_block(irtx_module *module, irtx_value function, const char *name);
irtx_value irtx_insert_basic_block(irtx_module *module, irtx_value before, const char *name);
irtx_status irtx_move_basic_block_after(irtx_module *module, irtx_value block, irtx_value after);

/* Moves `instruction` and all that follows it into a new block, to which the old one branches. Phis are kept right. */
irtx_value irtx_split_basic_block(irtx_module *module, irtx_value instruction, const char *name);

/* Its entries in phis go too, and a phi that loses its last one becomes undef. It is an error if another block still
 * branches to it or uses one of its values. */
irtx_status irtx_delete_basic_block(irtx_module *module, irtx_value block);

/* ---- Instructions */

/* clang-format off */
typedef enum {
    IRTX_NO_OPCODE,
    IRTX_RET, IRTX_BR, IRTX_SWITCH, IRTX_INDIRECTBR, IRTX_INVOKE, IRTX_CALLBR, IRTX_RESUME, IRTX_CATCHSWITCH,
    IRTX_CATCHRET, IRTX_CLEANUPRET, IRTX_UNREACHABLE,
    IRTX_ADD, IRTX_SUB, IRTX_MUL, IRTX_SHL, IRTX_UDIV, IRTX_SDIV, IRTX_LSHR, IRTX_ASHR, IRTX_UREM, IRTX_SREM, IRTX_AND,
    IRTX_OR, IRTX_XOR, IRTX_FADD, IRTX_FSUB, IRTX_FMUL, IRTX_FDIV, IRTX_FREM, IRTX_ICMP, IRTX_FCMP,
    IRTX_TRUNC, IRTX_ZEXT, IRTX_SEXT, IRTX_FPTRUNC, IRTX_FPEXT, IRTX_FPTOUI, IRTX_FPTOSI, IRTX_UITOFP, IRTX_SITOFP,
    IRTX_PTRTOINT, IRTX_PTRTOADDR, IRTX_INTTOPTR, IRTX_BITCAST, IRTX_ADDRSPACECAST,
    IRTX_FNEG, IRTX_FREEZE, IRTX_SELECT, IRTX_EXTRACTELEMENT, IRTX_INSERTELEMENT, IRTX_SHUFFLEVECTOR,
    IRTX_EXTRACTVALUE, IRTX_INSERTVALUE,
    IRTX_ALLOCA, IRTX_LOAD, IRTX_STORE, IRTX_CMPXCHG, IRTX_ATOMICRMW, IRTX_FENCE, IRTX_GETELEMENTPTR,
    IRTX_PHI, IRTX_CALL, IRTX_VA_ARG, IRTX_LANDINGPAD, IRTX_CATCHPAD, IRTX_CLEANUPPAD,
    IRTX_DBG_VALUE, IRTX_DBG_DECLARE, IRTX_DBG_DECLARE_VALUE, IRTX_DBG_ASSIGN, IRTX_DBG_LABEL,
} irtx_opcode;
/* clang-format on */

/* "add" for IRTX_ADD; NULL for no opcode. */
const char *irtx_opcode_name(irtx_opcode opcode);

/* These pass over debug records, and stay within the block. */
irtx_value irtx_get_first_instruction(irtx_module *module, irtx_value block);
irtx_value irtx_get_last_instruction(irtx_module *module, irtx_value block);
irtx_value irtx_get_next_instruction(irtx_module *module, irtx_value instruction);
irtx_value irtx_get_previous_instruction(irtx_module *module, irtx_value instruction);
irtx_value irtx_get_instruction_parent(irtx_module *module, irtx_value instruction);

/* The debug records that stand directly before an instruction. */
irtx_value irtx_get_first_dbg_record(irtx_module *module, irtx_value instruction);
irtx_value irtx_get_next_dbg_record(irtx_module *module, irtx_value record);

/* Of an instruction, a debug record or a constant expression; IRTX_NO_OPCODE for any other value. The calls that read
 * flags, predicates, indices and source types take constant expressions too. */
irtx_opcode irtx_get_instruction_opcode(irtx_module *module, irtx_value value);

/* A flag is a word such as "nsw", "exact", "inbounds", "volatile" or "nnan", and is there if the text has it: "fast"
 * does not imply "nnan". irtx_get_flags() gives them all, with spaces between; for inline assembly too. */
int irtx_has_flag(irtx_module *module, irtx_value value, const char *flag);
const char *irtx_get_flags(irtx_module *module, irtx_value value);
irtx_status irtx_set_flag(irtx_module *module, irtx_value instruction, const char *flag, int is_set);

const char *irtx_get_predicate(irtx_module *module, irtx_value comparison);        /* "eq", "olt", ... */
const char *irtx_get_atomic_rmw_bin_op(irtx_module *module, irtx_value atomicrmw); /* "add", "xchg", ... */
irtx_type irtx_get_allocated_type(irtx_module *module, irtx_value alloca);
irtx_type irtx_get_gep_source_element_type(irtx_module *module, irtx_value gep);

/* Of extractvalue and insertvalue. */
size_t irtx_get_num_indices(irtx_module *module, irtx_value value);
uint32_t irtx_get_index(irtx_module *module, irtx_value value, size_t index);

/* "seq_cst" and the like; NULL if it is not atomic. A load or a store needs its alignment first. */
const char *irtx_get_ordering(irtx_module *module, irtx_value instruction);
irtx_status irtx_set_ordering(irtx_module *module, irtx_value instruction, const char *ordering);
const char *irtx_get_cmpxchg_failure_ordering(irtx_module *module, irtx_value cmpxchg);
const char *irtx_get_sync_scope(irtx_module *module, irtx_value instruction);
irtx_status irtx_set_sync_scope(irtx_module *module, irtx_value instruction, const char *scope);

/* Of call, invoke and callbr. The arguments are the first operands, and those of the bundles follow. A tag may hold a
 * NUL, so it comes with its size, unless `size` is NULL. */
irtx_value irtx_get_called_value(irtx_module *module, irtx_value call);
irtx_value irtx_get_called_function(irtx_module *module, irtx_value call); /* under bitcasts; 0 if it is indirect */
irtx_type irtx_get_called_function_type(irtx_module *module, irtx_value call);
size_t irtx_get_num_arg_operands(irtx_module *module, irtx_value call);
size_t irtx_get_num_operand_bundles(irtx_module *module, irtx_value call);
const char *irtx_get_operand_bundle_tag(irtx_module *module, irtx_value call, size_t bundle, size_t *size);
size_t irtx_get_num_operand_bundle_args(irtx_module *module, irtx_value call, size_t bundle);
const char *irtx_get_tail_call_kind(irtx_module *module, irtx_value call); /* "tail", "musttail", "notail" or NULL */
irtx_status irtx_set_tail_call_kind(irtx_module *module, irtx_value call, const char *kind);

/* A call that is built in a funclet of Windows' exception handling needs the bundle "funclet" with that pad. */
irtx_status irtx_add_operand_bundle(irtx_module *module, irtx_value call, const char *tag, const irtx_value *operands,
                                    size_t count);

size_t irtx_count_incoming(irtx_module *module, irtx_value phi);
irtx_value irtx_get_incoming_value(irtx_module *module, irtx_value phi, size_t index);
irtx_value irtx_get_incoming_block(irtx_module *module, irtx_value phi, size_t index);
irtx_status irtx_add_incoming(irtx_module *module, irtx_value phi, irtx_value value, irtx_value block);
irtx_status irtx_remove_incoming(irtx_module *module, irtx_value phi, size_t index);
irtx_status irtx_set_incoming_block(irtx_module *module, irtx_value phi, size_t index, irtx_value block);

/* Of br or switch; 0 for an unconditional branch. */
irtx_value irtx_get_condition(irtx_module *module, irtx_value branch);

/* Takes time in proportion to the cases that it has; irtx_build_switch() takes many at once. */
irtx_status irtx_add_case(irtx_module *module, irtx_value switch_instruction, irtx_value constant, irtx_value block);

/* 0 if the terminator has none, or unwinds to the caller. */
irtx_value irtx_get_unwind_dest(irtx_module *module, irtx_value terminator);
int irtx_is_cleanup(irtx_module *module, irtx_value landingpad);

/* Takes a debug record too. It is an error if the instruction is still used. Erasing a terminator changes no phi. */
irtx_status irtx_instruction_erase_from_parent(irtx_module *module, irtx_value instruction);

/* ---- Building instructions
 *
 * A module has one insertion point. The types of operands are checked at once; the rest, such as dominance and that
 * each block ends in a terminator, is left to irtx_verify(). Nothing is folded. Where pointers are typed, the bitcasts
 * that memory accesses, calls and `ret` need are added. */

irtx_status irtx_position_at_end(irtx_module *module, irtx_value block);
irtx_status irtx_position_before(irtx_module *module, irtx_value instruction); /* takes over its debug location */

/* Behind the block's phis and its pad. A block that holds a catchswitch has no such point, and is an error. */
irtx_status irtx_position_at_start(irtx_module *module, irtx_value block);
irtx_value irtx_get_insert_block(irtx_module *module);

/* A !DILocation, or 0. It holds until the insertion point goes before an instruction, or into another function. */
irtx_status irtx_set_current_debug_location(irtx_module *module, irtx_value location);

/* Moves an instruction of the same function to the insertion point, or puts a copy of it there. */
irtx_status irtx_move_instruction(irtx_module *module, irtx_value instruction);
irtx_value irtx_build_clone(irtx_module *module, irtx_value instruction, const char *name);

irtx_value irtx_build_ret(irtx_module *module, irtx_value value);
irtx_value irtx_build_ret_void(irtx_module *module);
irtx_value irtx_build_br(irtx_module *module, irtx_value block);
irtx_value irtx_build_cond_br(irtx_module *module, irtx_value condition, irtx_value if_true, irtx_value if_false);
irtx_value irtx_build_switch(irtx_module *module, irtx_value value, irtx_value otherwise, const irtx_value *constants,
                             const irtx_value *blocks, size_t count);
irtx_value irtx_build_indirect_br(irtx_module *module, irtx_value address, const irtx_value *blocks, size_t count);
irtx_value irtx_build_resume(irtx_module *module, irtx_value exception);
irtx_value irtx_build_unreachable(irtx_module *module);

irtx_value irtx_build_bin_op(irtx_module *module, irtx_opcode opcode, irtx_value left, irtx_value right,
                             const char *name);
irtx_value irtx_build_add(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_sub(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_mul(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_udiv(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_sdiv(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_urem(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_srem(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_shl(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_lshr(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_ashr(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_and(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_or(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_xor(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_fadd(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_fsub(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_fmul(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_fdiv(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_frem(irtx_module *module, irtx_value left, irtx_value right, const char *name);
irtx_value irtx_build_neg(irtx_module *module, irtx_value value, const char *name);
irtx_value irtx_build_not(irtx_module *module, irtx_value value, const char *name);
irtx_value irtx_build_fneg(irtx_module *module, irtx_value value, const char *name);
irtx_value irtx_build_freeze(irtx_module *module, irtx_value value, const char *name);
irtx_value irtx_build_icmp(irtx_module *module, const char *predicate, irtx_value left, irtx_value right,
                           const char *name);
irtx_value irtx_build_fcmp(irtx_module *module, const char *predicate, irtx_value left, irtx_value right,
                           const char *name);
irtx_value irtx_build_select(irtx_module *module, irtx_value condition, irtx_value if_true, irtx_value if_false,
                             const char *name);
irtx_value irtx_build_phi(irtx_module *module, irtx_type type, const char *name);

/* A bitcast to the type that the value has gives the value itself. */
irtx_value irtx_build_cast(irtx_module *module, irtx_opcode opcode, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_trunc(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_zext(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_sext(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_fp_trunc(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_fp_ext(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_fp_to_ui(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_fp_to_si(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_ui_to_fp(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_si_to_fp(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_ptr_to_int(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_int_to_ptr(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_bit_cast(irtx_module *module, irtx_value value, irtx_type type, const char *name);
irtx_value irtx_build_addr_space_cast(irtx_module *module, irtx_value value, irtx_type type, const char *name);

irtx_value irtx_build_alloca(irtx_module *module, irtx_type type, const char *name);
irtx_value irtx_build_array_alloca(irtx_module *module, irtx_type type, irtx_value count, const char *name);
irtx_value irtx_build_load(irtx_module *module, irtx_type type, irtx_value pointer, const char *name);
irtx_value irtx_build_store(irtx_module *module, irtx_value value, irtx_value pointer);
irtx_value irtx_build_gep(irtx_module *module, irtx_type type, irtx_value pointer, const irtx_value *indices,
                          size_t count, const char *name);
irtx_value irtx_build_in_bounds_gep(irtx_module *module, irtx_type type, irtx_value pointer, const irtx_value *indices,
                                    size_t count, const char *name);
irtx_value irtx_build_struct_gep(irtx_module *module, irtx_type type, irtx_value pointer, uint32_t field,
                                 const char *name);
irtx_value irtx_build_fence(irtx_module *module, const char *ordering);
irtx_value irtx_build_atomic_rmw(irtx_module *module, const char *operation, irtx_value pointer, irtx_value value,
                                 const char *ordering, const char *name);
irtx_value irtx_build_atomic_cmpxchg(irtx_module *module, irtx_value pointer, irtx_value expected,
                                     irtx_value replacement, const char *ordering, const char *failure_ordering,
                                     const char *name);

irtx_value irtx_build_extract_value(irtx_module *module, irtx_value aggregate, uint32_t index, const char *name);
irtx_value irtx_build_insert_value(irtx_module *module, irtx_value aggregate, irtx_value element, uint32_t index,
                                   const char *name);
irtx_value irtx_build_extract_element(irtx_module *module, irtx_value vector, irtx_value index, const char *name);
irtx_value irtx_build_insert_element(irtx_module *module, irtx_value vector, irtx_value element, irtx_value index,
                                     const char *name);
irtx_value irtx_build_shuffle_vector(irtx_module *module, irtx_value first, irtx_value second, irtx_value mask,
                                     const char *name);

/* A direct call gets its callee's calling convention, but not its attributes. */
irtx_value irtx_build_call(irtx_module *module, irtx_type function_type, irtx_value callee, const irtx_value *arguments,
                           size_t count, const char *name);
irtx_value irtx_build_invoke(irtx_module *module, irtx_type function_type, irtx_value callee,
                             const irtx_value *arguments, size_t count, irtx_value normal, irtx_value unwind,
                             const char *name);
irtx_value irtx_build_landing_pad(irtx_module *module, irtx_type type, const irtx_value *clauses, size_t count,
                                  int is_cleanup, const char *name);
irtx_value irtx_build_va_arg(irtx_module *module, irtx_value list, irtx_type type, const char *name);

/* ---- Types. Equal types have equal ids. irtx_parse_type() gives those that have no call here. */

typedef enum {
    IRTX_NO_TYPE,
    IRTX_VOID_TYPE,
    IRTX_LABEL_TYPE,
    IRTX_METADATA_TYPE,
    IRTX_TOKEN_TYPE,
    IRTX_HALF_TYPE,
    IRTX_BFLOAT_TYPE,
    IRTX_FLOAT_TYPE,
    IRTX_DOUBLE_TYPE,
    IRTX_X86_FP80_TYPE,
    IRTX_FP128_TYPE,
    IRTX_PPC_FP128_TYPE,
    IRTX_X86_MMX_TYPE,
    IRTX_X86_AMX_TYPE,
    IRTX_INTEGER_TYPE,
    IRTX_BYTE_TYPE,
    IRTX_POINTER_TYPE,
    IRTX_ARRAY_TYPE,
    IRTX_VECTOR_TYPE,
    IRTX_STRUCT_TYPE,
    IRTX_FUNCTION_TYPE,
    IRTX_TARGET_EXT_TYPE,
    IRTX_SCALABLE_VECTOR_TYPE,
} irtx_type_kind;

irtx_type_kind irtx_get_type_kind(irtx_module *module, irtx_type type);
uint32_t irtx_get_int_type_width(irtx_module *module, irtx_type type); /* of a byte type too */
uint32_t irtx_get_pointer_address_space(irtx_module *module, irtx_type type);

/* Of an array, a vector or a typed pointer; none for `ptr`. */
irtx_type irtx_get_element_type(irtx_module *module, irtx_type type);
uint64_t irtx_get_array_length(irtx_module *module, irtx_type type);
uint32_t irtx_get_vector_size(irtx_module *module, irtx_type type);

const char *irtx_get_struct_name(irtx_module *module, irtx_type type); /* NULL if it is literal or numbered */
int irtx_is_literal_struct(irtx_module *module, irtx_type type);
int irtx_is_packed_struct(irtx_module *module, irtx_type type);
int irtx_is_opaque_struct(irtx_module *module, irtx_type type);
size_t irtx_count_struct_element_types(irtx_module *module, irtx_type type);
irtx_type irtx_struct_get_type_at_index(irtx_module *module, irtx_type type, size_t index);
irtx_type irtx_get_type_by_name(irtx_module *module, const char *name);

irtx_type irtx_get_return_type(irtx_module *module, irtx_type function_type);
size_t irtx_count_param_types(irtx_module *module, irtx_type function_type);
irtx_type irtx_get_param_type(irtx_module *module, irtx_type function_type, size_t index);
int irtx_is_function_var_arg(irtx_module *module, irtx_type function_type);

irtx_type irtx_void_type(irtx_module *module);
irtx_type irtx_int_type(irtx_module *module, uint32_t bits);
irtx_type irtx_int1_type(irtx_module *module);
irtx_type irtx_int8_type(irtx_module *module);
irtx_type irtx_int16_type(irtx_module *module);
irtx_type irtx_int32_type(irtx_module *module);
irtx_type irtx_int64_type(irtx_module *module);
irtx_type irtx_float_type(irtx_module *module);
irtx_type irtx_double_type(irtx_module *module);
irtx_type irtx_array_type(irtx_module *module, irtx_type element, uint64_t length);
irtx_type irtx_vector_type(irtx_module *module, irtx_type element, uint32_t size);
irtx_type irtx_struct_type(irtx_module *module, const irtx_type *fields, size_t count, int is_packed);
irtx_type irtx_function_type(irtx_module *module, irtx_type result, const irtx_type *params, size_t count,
                             int is_var_arg);

/* A pointer in the module's style: `ptr`, or where pointers are typed, one to `pointee`, with i8 for none or void.
 * Each call that builds reads the pointers in its types that way too. */
irtx_type irtx_pointer_type(irtx_module *module, irtx_type pointee, uint32_t address_space);

/* An opaque struct. A name that is taken gets a suffix. Its body must be set before another type holds it by value. */
irtx_type irtx_struct_create_named(irtx_module *module, const char *name);
irtx_status irtx_struct_set_body(irtx_module *module, irtx_type type, const irtx_type *fields, size_t count,
                                 int is_packed);

/* ---- Constants */

/* A number that does not fit is an error. irtx_const_int_get_text() gives any, in decimal. */
int64_t irtx_const_int_get_sext_value(irtx_module *module, irtx_value constant);
uint64_t irtx_const_int_get_zext_value(irtx_module *module, irtx_value constant);
const char *irtx_const_int_get_text(irtx_module *module, irtx_value constant, int is_signed);

/* The nearest double; and the exact value, as the text spells it. */
double irtx_const_real_get_double(irtx_module *module, irtx_value constant);
const char *irtx_const_real_get_text(irtx_module *module, irtx_value constant);

/* The bytes of c"...", with one more NUL behind them. `size` may be NULL. */
const char *irtx_get_as_string(irtx_module *module, irtx_value constant, size_t *size);
const char *irtx_get_inline_asm_asm_string(irtx_module *module, irtx_value code);
const char *irtx_get_inline_asm_constraint_string(irtx_module *module, irtx_value code);

/* The number is cut or rounded to the type. For a vector type, it fills each lane. */
irtx_value irtx_const_int(irtx_module *module, irtx_type type, uint64_t number, int sign_extend);
irtx_value irtx_const_int_of_string(irtx_module *module, irtx_type type, const char *decimal);
irtx_value irtx_const_real(irtx_module *module, irtx_type type, double number);

irtx_value irtx_const_null(irtx_module *module, irtx_type type); /* the zero of any type */
irtx_value irtx_get_undef(irtx_module *module, irtx_type type);
irtx_value irtx_get_poison(irtx_module *module, irtx_type type);
irtx_value irtx_const_string(irtx_module *module, const char *bytes, size_t size, int dont_null_terminate);

/* `type` is that of the whole struct, array or vector. */
irtx_value irtx_const_aggregate(irtx_module *module, irtx_type type, const irtx_value *elements, size_t count);

/* Only the casts that the newest LLVM has as constants: trunc, bitcast, and those of pointers. */
irtx_value irtx_const_cast(irtx_module *module, irtx_opcode opcode, irtx_value constant, irtx_type type);
irtx_value irtx_const_gep(irtx_module *module, irtx_type type, irtx_value pointer, const irtx_value *indices,
                          size_t count, int is_in_bounds);
irtx_value irtx_block_address(irtx_module *module, irtx_value block);
irtx_value irtx_get_inline_asm(irtx_module *module, irtx_type function_type, const char *code, const char *constraints,
                               int has_side_effects);

/* Adds a private constant that holds the string, and gives a pointer to its first byte. A name that is taken gets a
 * suffix. */
irtx_value irtx_build_global_string(irtx_module *module, const char *string, const char *name);

/* ---- Attributes of a function or a call. `index` is one of these, or 1 for the first parameter, and so on. */

enum { IRTX_FUNCTION_INDEX = -1, IRTX_RETURN_INDEX = 0 };

/* Each as it is printed, such as "align 8". Groups are looked into. */
size_t irtx_get_attribute_count(irtx_module *module, irtx_value owner, int index);
const char *irtx_get_attribute(irtx_module *module, irtx_value owner, int index, size_t position);

/* `name` is a keyword, such as "byval". The last two are for those that hold one number or a type. */
int irtx_has_attribute(irtx_module *module, irtx_value owner, int index, const char *name);
uint64_t irtx_get_attribute_value(irtx_module *module, irtx_value owner, int index, const char *name);
irtx_type irtx_get_attribute_type(irtx_module *module, irtx_value owner, int index, const char *name);

/* `text` is one attribute as irtx_get_attribute() gives it, such as "nounwind", "byval(%S)" or "memory(read)". It
 * replaces one of the same name. Whether it suits the type is left to irtx_verify(). */
irtx_status irtx_add_attribute(irtx_module *module, irtx_value owner, int index, const char *text);
irtx_status irtx_remove_attribute(irtx_module *module, irtx_value owner, int index, const char *name);

/* "key"="value". The first gives NULL if it is not there, and "" if it has no value. */
const char *irtx_get_string_attribute(irtx_module *module, irtx_value owner, int index, const char *key);
irtx_status irtx_add_string_attribute(irtx_module *module, irtx_value owner, int index, const char *key,
                                      const char *value);
irtx_status irtx_remove_string_attribute(irtx_module *module, irtx_value owner, int index, const char *key);

/* ---- Metadata. irtx_get_operand() reads a node's operands, which may be constants. */

/* The attachments of an instruction or a global. `kind` is "dbg", "tbaa" and so on. Setting 0 removes one. */
irtx_value irtx_get_metadata(irtx_module *module, irtx_value owner, const char *kind);
irtx_status irtx_set_metadata(irtx_module *module, irtx_value owner, const char *kind, irtx_value node);
size_t irtx_get_num_attachments(irtx_module *module, irtx_value owner);
const char *irtx_get_attachment_kind(irtx_module *module, irtx_value owner, size_t index);
irtx_value irtx_get_attachment(irtx_module *module, irtx_value owner, size_t index);

/* NULL past the last. */
const char *irtx_get_named_metadata_name(irtx_module *module, size_t index);
size_t irtx_get_named_metadata_num_operands(irtx_module *module, const char *name);
irtx_value irtx_get_named_metadata_operand(irtx_module *module, const char *name, size_t index);
irtx_status irtx_add_named_metadata_operand(irtx_module *module, const char *name, irtx_value node);

const char *irtx_get_md_node_kind(irtx_module *module, irtx_value node); /* "DILocation", ...; NULL for a tuple */
int64_t irtx_get_md_node_number(irtx_module *module, irtx_value node);   /* -1 if it is written in place */
int irtx_is_distinct_md_node(irtx_module *module, irtx_value node);

/* The operand with a key such as "line", or 0; and the key of an operand, or NULL. */
irtx_value irtx_get_md_field(irtx_module *module, irtx_value node, const char *key);
const char *irtx_get_md_field_key(irtx_module *module, irtx_value node, size_t index);

/* The bytes of a string, or the spelling of a literal. `size` may be NULL. */
const char *irtx_get_md_string(irtx_module *module, irtx_value value, size_t *size);

/* The number that a literal stands for, be it 8, DW_TAG_member or true. */
int64_t irtx_get_md_number(irtx_module *module, irtx_value literal);

irtx_value irtx_md_string(irtx_module *module, const char *bytes, size_t size);

/* A new tuple of constants, nodes and strings, with 0 for null. */
irtx_value irtx_md_node(irtx_module *module, const irtx_value *operands, size_t count);

/* A new !DILocation. `inlined_at` may be 0. */
irtx_value irtx_md_location(irtx_module *module, uint32_t line, uint32_t column, irtx_value scope,
                            irtx_value inlined_at);

/* Where the debug info places an instruction, a function or a variable; 0 or NULL if it does not. */
uint32_t irtx_get_debug_loc_line(irtx_module *module, irtx_value value);
uint32_t irtx_get_debug_loc_column(irtx_module *module, irtx_value value);
const char *irtx_get_debug_loc_filename(irtx_module *module, irtx_value value);
const char *irtx_get_debug_loc_directory(irtx_module *module, irtx_value value);

#ifdef __cplusplus
}
#endif

#endif
