// The verifier's state and parts. Private to ir/verify/.
//
// A rule stands here only if LLVM 14, 16, 19 and 22 all have it, or if the module shows that it is not for those
// that lack it. LLVM folds constant expressions as it reads them, so one passes wherever a literal is wanted.
#ifndef IRTX_IR_VERIFY_VERIFIER_H
#define IRTX_IR_VERIFY_VERIFIER_H

#include "ir/flow.h"
#include "ir/verify/verify.h"

enum { SIGNATURE_CACHE_SIZE = 256 };

// What a phi has said so far about one predecessor.
typedef struct {
    uint32_t edges_left;
    Value phi, value;
} PhiEntry;

typedef struct {
    Module *module;
    VerifyLevel level;
    Place place; // of what is being checked

    Global *function;
    FlowGraph graph;
    uint32_t block;          // the index of the one being checked
    uint32_t *positions;     // by record: its place in the order of the whole module, from 1
    uint32_t first_position; // of this function
    IdVector blocks_at;      // by position in this function: the block's index
    VECTOR(PhiEntry) phi_entries;
    TypeId landingpad_type;
    bool has_swifterror; // the function has a value so marked

    uint8_t *intrinsic_rows; // by global: see intrinsics.c
    Map checked_attachments, checked_scope_lists, checked_sets, checked_invokes;
    Signature checked_calls[SIGNATURE_CACHE_SIZE]; // whose attributes have passed
} Verifier;

#define reject(verifier, ...) module_fail((verifier)->module, (verifier)->place, __VA_ARGS__)
#define require(verifier, condition, ...) ((condition) ? (void)0 : reject(verifier, __VA_ARGS__))

static inline const char *type_name(const Verifier *verifier, TypeId type) {
    return type_string(verifier->module, type);
}
static inline const char *value_name(const Verifier *verifier, Value value) {
    return value_string(verifier->module, value);
}
static inline const char *opcode_name(const Inst *inst) {
    return opcode_table[inst->opcode].name;
}

// A module with `ptr` is not for LLVM 14.
static inline bool is_after_llvm_14(const Verifier *verifier) {
    return has_opaque_pointers(verifier->module);
}

static inline bool has_attribute(const Verifier *verifier, AttributeSet set, AttributeKind kind) {
    return set && attributes_find(verifier->module, set, kind);
}

static inline bool is_only_for_intrinsics(TypeId type) {
    return type == TYPE_TOKEN || type == TYPE_METADATA || type == TYPE_X86_AMX;
}

// operands.c
bool can_be_in_memory(const Module *module, TypeId type);
bool have_same_lanes(const Module *module, TypeId one, TypeId other);
bool holds_floats(const Module *module, TypeId type);
void verify_operand_types(Verifier *verifier, const Inst *inst);

// casts.c
void verify_cast(Verifier *verifier, const Inst *cast);

// memory.c
void verify_memory_access(Verifier *verifier, const Inst *inst);
void verify_gep(Verifier *verifier, const Inst *gep);

// constants.c
void verify_new_constants(Verifier *verifier);

// body.c
void verify_body(Verifier *verifier, Global *function);

// exceptions.c
void verify_exception_handling(Verifier *verifier, Value value);

// calls.c
void verify_call(Verifier *verifier, const Inst *call);
void verify_swifterror_uses(Verifier *verifier, const Inst *inst);

// inline_asm.c
void verify_inline_asm(Verifier *verifier, const Inst *call, const Constant *code);

// intrinsics.c
void verify_intrinsic_call(Verifier *verifier, const Inst *call);

// attributes.c
void verify_function_attributes(Verifier *verifier, const Global *function);
void verify_call_attributes(Verifier *verifier, const Inst *call);

// globals.c
void verify_global(Verifier *verifier, Value value);
void verify_alias_chains(Verifier *verifier);

// metadata.c
void verify_attachments(Verifier *verifier, const Inst *inst);
void verify_function_attachments(Verifier *verifier, const Global *function);
void verify_named_metadata(Verifier *verifier);

// debug_info.c
void verify_kept_debug_info(Verifier *verifier);

// use_lists.c
void verify_use_list_orders(Verifier *verifier);

#endif
