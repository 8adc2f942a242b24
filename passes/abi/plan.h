// A plan says how each argument and the result of one signature are passed. The rule table or a C ABI classifier fills
// it in, and the rewriter, which knows nothing of targets, carries it out.
#ifndef IRTX_PASSES_ABI_PLAN_H
#define IRTX_PASSES_ABI_PLAN_H

#include "ir/ir.h"
#include "ir/target/layout.h"

// The attribute that states the C type of an argument or a result.
#define C_TYPE_HINT "irtx-c-type"

#define NO_SRET UINT32_MAX

// The names follow clang's ABIArgInfo. Its Expand is ABI_COERCE with several parts here, its Ignore is ABI_COERCE with
// none, and its Extend is signext or zeroext in Passing.added.
typedef enum {
    ABI_DIRECT,   // as the input has it
    ABI_COERCE,   // as parts: values of other types, loaded from the object's bytes. A result has one at most.
    ABI_BYVAL,    // an argument that is copied to the stack
    ABI_INDIRECT, // an argument that is passed as the address of a copy, which the caller makes
    ABI_SRET,     // a result that is written through a hidden first argument
} AbiKind;

// One value of a coerced object. It may reach past the end of the object.
typedef struct {
    TypeId type;
    uint64_t offset;
    uint64_t second_offset; // 0, or the type is a struct of two fields, and this is where the second lies in the object
} Part;

// How one argument, or the result, is passed.
typedef struct {
    // What the input says.
    TypeId ir_type;    // the type in the signature
    TypeId object;     // the same, or what a byval or sret pointer points to
    bool is_in_memory; // byval or sret
    AttributeSet attributes;
    AttributeSet declared; // at a direct call, the callee's attributes for a value of the same type
    bool is_declared;      // the callee has such a value

    // What is decided.
    AbiKind kind;
    Part *parts;
    uint32_t part_count;
    TypeId padding_type; // arguments of this type go before it, only to use up registers
    uint32_t padding_count;
    AttributeSet padding_attributes;
    uint64_t alignment;               // of the memory, if it is passed in memory
    uint64_t most_received_alignment; // 0, or how far a callee can rely on that
    uint64_t slot_alignment;          // of its place among the stack arguments; only va_arg needs this and the next
    bool slot_holds_address;          // and not the object
    AttributeSet added;               // for the lowered arguments or result
    bool drops_sign;                  // its signext or zeroext goes
    bool drops_inreg;
    bool lacks_sign;         // it must be extended, and nothing says how
    const char *where, *why; // for c-abi<explain>

    uint32_t position; // the index of its first lowered argument, after the padding
} Passing;

typedef struct {
    TypeId type;
    uint32_t convention;
    uint32_t variant; // see Planner.select
    Place place;      // of the first function or call with this plan
    Passing result;
    Passing *arguments;   // of a call, the variadic ones too
    uint32_t count;       // of `arguments`
    uint32_t fixed_count; // how many of them the type lists
    uint32_t sret_index;  // the sret argument, which `result` then describes, or NO_SRET
    AttributeSet result_attributes;
    uint32_t *order;   // NULL, or the indices of the arguments in the order in which they are passed
    bool counts_inreg; // the planner has decided which arguments are inreg
    bool drops_tail;   // LLVM may miscompile such a call if it is marked `tail`

    // Worked out by plan_finish().
    bool is_changed;
    unsigned changes; // to the whole signature: CHANGES_RESULT and the others of ir/fates.h
    TypeId lowered_type;
    uint32_t lowered_count;
    AttributeSet lowered_result;
    ListId lowered_parameters;

    // Caches for the next site that uses the plan.
    AttributeSet last_attributes, last_updated;
    Value checked_callee;
    bool was_explained, has_checked_values, has_checked_signs;
} Plan;

// A plan that changes nothing, for a function, or for `call` if that is not NULL. What a call leaves unsaid
// (byval, sret, hints) is taken from `callee`, which may be NULL.
Plan *plan_create(Module *module, const Signature *signature, const Inst *call, const Signature *callee);

// The plan of a call that passes one variadic argument, as a va_arg of `type` reads it. `hint` may be 0.
Plan *plan_for_va_arg(Module *module, TypeId type, Symbol hint);

static inline bool passing_is_variadic(const Plan *plan, const Passing *passing) {
    return passing != &plan->result && passing >= plan->arguments + plan->fixed_count;
}

bool passing_has(const Module *module, const Passing *passing, AttributeKind kind);

// Whether an attribute, such as nest, gives it a register that no other argument uses.
bool passing_has_own_register(const Module *module, const Passing *passing);

void passing_add_attribute(Module *module, Passing *passing, AttributeId attribute);

// Adds a part, and makes the kind ABI_COERCE.
void passing_add_part(Module *module, Passing *passing, TypeId type, uint64_t offset);

// The alignment that the input promises for the object's memory.
uint64_t passing_given_alignment(Module *module, const Passing *passing);

// The alignment that a callee can rely on, for an object that is passed in memory.
static inline uint64_t passing_received_alignment(const Passing *passing) {
    uint64_t most = passing->most_received_alignment;
    return most && most < passing->alignment ? most : passing->alignment;
}

// The type of the lowered argument, for an object that is passed in memory.
TypeId passing_pointer_type(Module *module, const Passing *passing);

// Works out the lowered signature, once all is decided.
void plan_finish(Module *module, Plan *plan);

// Whether the result and the fixed arguments of two finished plans are passed alike.
bool plans_agree(Module *module, const Plan *one, const Plan *other);

#endif
