// A plan says how each value of one signature is to travel. It is all that passes between the code that decides
// (the rule table, the C ABI classifiers) and the rewriter, which knows nothing of targets.
#ifndef IRTX_PASSES_ABI_PLAN_H
#define IRTX_PASSES_ABI_PLAN_H

#include "ir/ir.h"
#include "ir/target/layout.h"

// The attribute that states the C type of an argument or a result.
#define C_TYPE_HINT "irtx-c-type"

#define NO_SRET UINT32_MAX

typedef enum {
    TRAVEL_UNCHANGED,
    TRAVEL_PARTS, // as values read from the object's bytes; with no parts, not at all. A result has one at most.
    TRAVEL_BYVAL, // an argument: copied to the stack
    TRAVEL_COPY,  // an argument: as the address of a copy that the caller makes
    TRAVEL_SRET,  // a result: through a hidden first argument
} Travel;

// It may reach past the end of the object.
typedef struct {
    TypeId type;
    uint64_t offset;
} Part;

typedef struct {
    // What the input says.
    TypeId spelled;    // the type in the signature
    TypeId object;     // the same, or what a byval or sret pointer points to
    bool is_in_memory; // byval or sret
    AttributeSet attributes;

    // What is decided.
    Travel travel;
    Part *parts;
    uint32_t part_count;
    TypeId filler; // arguments of this type go before the parts, only to use up registers
    uint32_t filler_count;
    uint64_t alignment; // of the memory, where it travels in memory
    AttributeId added;  // an attribute for the parts, or 0
    const char *where, *why;

    uint32_t position; // the index of its first lowered argument, fillers aside
} Passing;

typedef struct {
    TypeId type;
    uint32_t variant; // see Planner.select
    uint32_t offset;  // of the first function or call with this plan
    Passing result;
    Passing *arguments;   // of a call, the variadic ones too
    uint32_t count;       // of `arguments`
    uint32_t fixed_count; // how many of them the type lists
    uint32_t sret_index;  // the argument that `result` speaks for, or NO_SRET
    AttributeSet result_attributes;
    uint32_t *order; // NULL, or the indices of the arguments in the order in which they are passed

    // Worked out by plan_settle().
    bool is_changed;
    bool moves_arguments; // one has another index, or is no longer what it was
    bool adds_memory;     // the callee reads or writes through a pointer that the plan changed
    bool adds_pointers;   // a part is a pointer
    bool hides_pointers;  // a pointer argument no longer travels as one
    TypeId lowered_type;
    uint32_t lowered_count;
    AttributeSet lowered_result;
    ListId lowered_parameters;

    // What saves work when the plan is used again.
    AttributeSet last_attributes, last_mended;
    Value checked_callee;
    bool was_explained;
} Plan;

// A plan that changes nothing, for a function, or for `call` if that is not NULL. What a call leaves unsaid
// (byval, sret, hints) is taken from `callee`, which may be NULL.
Plan *plan_create(Module *module, const Signature *signature, const Inst *call, const Signature *callee);

bool passing_has(const Module *module, const Passing *passing, AttributeKind kind);

// Whether an attribute, such as nest, gives it a register that no other argument uses.
bool passing_has_own_register(const Module *module, const Passing *passing);

// Adds a part, and makes the travel TRAVEL_PARTS.
void passing_add_part(Module *module, Passing *passing, TypeId type, uint64_t offset);

// The alignment that the input promises for the object's memory.
uint64_t passing_given_alignment(Module *module, const Passing *passing);

// The type of the lowered argument, for an object that travels in memory.
TypeId passing_pointer_type(Module *module, const Passing *passing);

// Works out the lowered signature, once all is decided.
void plan_settle(Module *module, Plan *plan);

// Gives a signature the lowered type and attributes, and mends the function attributes that are no longer true.
void plan_apply(Module *module, Plan *plan, Signature *signature);

// Widens the memory effects of a function for a call that its own plan does not describe.
void plan_widen_callee(Module *module, const Plan *plan, Signature *callee);

// Whether the result and the fixed arguments of two settled plans travel alike.
bool plans_agree(Module *module, const Plan *one, const Plan *other);

#endif
