// Global variables, functions, aliases and ifuncs.
#ifndef IRTX_IR_GLOBALS_H
#define IRTX_IR_GLOBALS_H

#include "ir/instructions.h"
#include "ir/intrinsics.h"

typedef enum {
    GLOBAL_NONE, // mentioned but not yet defined, or removed
    GLOBAL_VARIABLE,
    GLOBAL_ALIAS,
    GLOBAL_IFUNC,
    GLOBAL_FUNCTION,
} GlobalKind;

struct Global {
    uint8_t kind;
    // WORD_NONE where the text has none, `default` or `external`: a declaration is told by what it lacks.
    Word linkage, preemption, visibility, storage, unnamed_addr;
    Word thread_local; // WORD_thread_local, or a model
    Alignment alignment, preferred_alignment;
    uint8_t sanitizers; // a bit for each, from WORD_no_sanitize_address on
    bool is_constant, is_externally_initialized;
    bool is_undeclared; // an intrinsic that the text only calls; it is not in Module.global_order
    bool is_stand_in;   // for a definition that could not be read; see ir/damage.h
    uint16_t intrinsic; // an Intrinsic, which follows from the name
    Symbol name;        // 0 if it is numbered. Set it with global_rename().
    uint32_t number;    // the number that it had in the source, for messages
    TypeId type;        // of its address
    TypeId value_type;  // for a function, signature.type
    Value initializer;  // or the aliasee, or the resolver
    Symbol section, partition, code_model, gc, comdat;
    ListId attachments;                          // kind (a Symbol), node, kind, node, ...
    AttributeSet unknown_prefix, unknown_suffix; // properties of a variable that irtx does not know
    Signature signature;                         // a variable has only signature.function
    Value prefix, prologue, personality;
    Value arguments, body; // the first of each list; a declaration has neither
    Place place;
};

static inline Global *global_of(const Module *module, Value value) {
    return pool_at(&module->globals, value_index(value));
}

// The record of a global of this kind, or NULL for any other value.
static inline Global *as_global(const Module *module, Value value, GlobalKind kind) {
    return value_tag(value) == VALUE_GLOBAL && global_of(module, value)->kind == kind ? global_of(module, value) : NULL;
}

static inline bool global_is_declaration(const Global *global) {
    return !global->body && !global->initializer;
}

// The object file gets no definition of it.
static inline bool global_is_declaration_for_linker(const Global *global) {
    return global_is_declaration(global) || global->linkage == WORD_available_externally;
}

static inline bool global_is_local(const Global *global) {
    return global->linkage == WORD_private || global->linkage == WORD_internal;
}

static inline bool global_is_intrinsic(const Global *global) {
    return global->kind == GLOBAL_FUNCTION && global->intrinsic;
}

// Steps `*index` past the next global that has not been removed, and gives it; 0 at the end.
Value next_global(const Module *module, uint32_t *index);

// Walks the globals of all kinds in the module's order. The loop may add and remove globals.
#define FOR_EACH_GLOBAL(value, module)                                                                                 \
    for (Value value##_index = 0, value; ((value) = next_global(module, &value##_index));)

// The global with this name, or 0.
Value global_find(const Module *module, Text name);

// The global with this name or number, which may have its '@'. Fails, with the nearest name, if there is none.
Value global_named_by_user(const Module *module, Text name);

// The global that has an intrinsic's name with no suffix, or 0.
Value intrinsic_find(const Module *module, Intrinsic intrinsic);

// The entries of one of the arrays in which LLVM lists globals, such as INTRINSIC_used: the intrinsics that have
// IS_VARIABLE.
List global_list_entries(const Module *module, Intrinsic list);

// The fields of an entry of @llvm.global_ctors or @llvm.global_dtors. Old ones have no data.
enum { CONSTRUCTOR_PRIORITY, CONSTRUCTOR_FUNCTION, CONSTRUCTOR_DATA };

// Adds a declaration at the end. The name must be free.
Value global_add(Module *module, GlobalKind kind, Symbol name, TypeId value_type);

// Fails if the name is taken; see unused_name(). With 0 the global becomes a numbered one. Its comdat keeps its name.
void global_rename(Module *module, Value global, Symbol name);

// Takes a global out of the module. The verifier reports any use that is left; see module_replace_globals().
void global_remove(Module *module, Value global);

// Drops the body, the initialiser or the aliasee, and all else that only a definition may have. To go the other way,
// set an initialiser, or see builder_define().
void global_make_declaration(Module *module, Global *global);

// Sets the value type, and with it the type of the address. With typed pointers its uses then need a cast.
void global_set_value_type(Module *module, Global *global, TypeId value_type);

// The global under casts and offsets; 0 if there is none.
Value global_under_casts(const Module *module, Value value);

// The global that is no alias under casts, offsets and up to MAX_NESTING aliases; 0 if there is none.
Value aliased_object(const Module *module, Value value);

// The comdat that a global is in, or 0. An alias is in that of its object.
Symbol comdat_around(const Module *module, Value global);

// The function `name`, declared with this type if the module does not have it, and cast to it if it differs.
Value function_declare(Module *module, const char *name, TypeId type);

// The function that a call names, through constant bitcasts; NULL if the call is indirect or inline assembly.
// The call's own signature may differ from the function's.
Global *called_function(const Module *module, const Inst *call);

// The intrinsic that an instruction calls. INTRINSIC_NONE if it calls something else, or is no call.
Intrinsic called_intrinsic(const Module *module, const Inst *inst);

// A debug record, or a call of llvm.dbg.*.
bool inst_is_debug_info(const Module *module, const Inst *inst);

#endif
