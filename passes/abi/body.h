// What the rewriter's files share while they edit one function.
#ifndef IRTX_PASSES_ABI_BODY_H
#define IRTX_PASSES_ABI_BODY_H

#include "ir/builder.h"
#include "passes/abi/plan.h"

typedef struct {
    Value pointer;
    uint64_t alignment, size;
} Address;

// Numbers the temporaries of one call. Incoming and outgoing parts have separate ones: if they shared, a poison part
// that came in could stay in the padding of the next object, and poison the parts that go out.
enum { SLOT_INCOMING, SLOT_OUTGOING, SLOT_RESULT, SLOT_FIRST_ARGUMENT };

typedef struct {
    Module *module;
    Builder builder;
    const Plan *plan;     // the function's own; NULL if it was not selected
    Map scratch;          // the temporaries that calls share
    Value old_sret;       // the sret parameter of the input, if it is gone
    Value sret;           // the hidden parameter of the output
    Address result;       // the alloca that stands in for `old_sret`
    bool is_coroutine;    // the function is a coroutine that is not split yet
    bool has_new_allocas; // a pointer that the body uses became an alloca
    bool result_escapes;  // `old_sret` may be reached through other pointers
    Value forwarding_ret; // the ret after the last musttail call, which is rewritten already
    Value block;          // the one that the walk is in
    IdVector arguments;   // room for the new arguments of one call
} Body;

// transfer.c

// The object behind a pointer: with the alignment that the input promises, or with the one that a callee receives.
Address address_as_given(Body *body, const Passing *passing, Value pointer);
Address address_as_planned(Body *body, const Passing *passing, Value pointer);

// A new alloca with room for the object and all its parts, aligned for the input and for the plan.
Address address_allocate(Body *body, const Passing *passing);

// The same, but for use around one call only, so others may share it. Within one call, each `slot` has its own.
Address address_scratch(Body *body, const Passing *passing, uint32_t slot);

void copy_object(Body *body, const Passing *passing, Address to, Address from);
Value load_object(Body *body, const Passing *passing, Address from);
Value convert_pointer(Body *body, Value pointer, TypeId type);

// Between an object and its parts. Neither touches a byte beyond Address.size.
void read_parts(Body *body, const Passing *passing, Address from, Value *parts);
void write_parts(Body *body, const Passing *passing, const Value *parts, Address to);

// Between a first-class value and its parts.
void split_value(Body *body, const Passing *passing, Value value, Value *parts);
Value join_parts(Body *body, const Passing *passing, const Value *parts);

// The replacement takes over the uses and the name.
void replace_named_value(Body *body, Value old, Value replacement);

// definition.c

// Gives the function its lowered arguments, and rebuilds the old ones from them.
void rewrite_arguments(Body *body);
void rewrite_return(Body *body, Value ret);

// call.c

// `plan` is NULL if the call was not selected. A walk that goes on from `call` skips the new instructions.
void rewrite_call(Body *body, Value call, Plan *plan);

// va_arg.c

// Replaces a va_arg by code that reads a list of this shape. A walk that goes on from `inst` skips that code.
void expand_va_arg(Body *body, Value inst, VaListShape shape, Passing *argument);

#endif
