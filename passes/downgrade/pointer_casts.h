// Turns a typed pointer into one with another pointee, as an instruction or, for a constant, as an expression.
#ifndef IRTX_PASSES_DOWNGRADE_POINTER_CASTS_H
#define IRTX_PASSES_DOWNGRADE_POINTER_CASTS_H

#include "ir/builder.h"
#include "passes/downgrade/pointee_rules.h"

typedef struct {
    Value value, block;
    TypeId type;
    Value cast;
} PointerCast;

// Zero it, and set `typing` and the builder's module.
typedef struct {
    Typing *typing;
    Builder builder;
    Value block;               // that the builder is in
    VECTOR(PointerCast) casts; // that were made in this function
    HashIndex cast_index;      // of their positions, plus 1
    Value field_constants[32]; // the i32 of each field number, once it is needed
} PointerCaster;

// Ends the work on one function.
void caster_finish_function(PointerCaster *caster);
void caster_free(PointerCaster *caster);

// `value` with a type that differs from its own only in pointees. The address of a first field or element is a
// getelementptr, any other a bitcast. Within a block each is made once, so go through a block from its top.
Value cast_pointees(PointerCaster *caster, Value value, TypeId type);

// Rewrites a getelementptr for which is_byte_offset() holds, and whose operands and result have their final types: with
// the indices of a field or an element if there is one, and else with casts around it.
void retype_byte_offset(PointerCaster *caster, Inst *gep, bool is_constant);

#endif
