// What the expansions of intrinsics share. intrinsics.def says which intrinsic gets which.
#ifndef IRTX_PASSES_DOWNGRADE_EXPANSION_H
#define IRTX_PASSES_DOWNGRADE_EXPANSION_H

#include "passes/downgrade/downgrade.h"

// One call. The builder stands behind it, unless it is an invoke.
typedef struct {
    Downgrade *downgrade;
    Module *module;
    Builder *builder;
    Value value;
    Inst *call;
    Intrinsic intrinsic;
    const Value *arguments;
    uint32_t argument_count;
    TypeId type;        // of the result
    unsigned parameter; // from the row
    const char *text;   // likewise
} Expansion;

// Gives what stands for the result; NO_RESULT if there is none; the call itself if that was changed in place; or 0 if
// this call cannot be expanded.
typedef Value Expander(const Expansion *expansion);
#define NO_RESULT make_value(VALUE_NUMBER, 0)

// An expansion writes a few instructions for each lane or bit, and is not tried on more than this.
enum { MOST_EXPANDED_PARTS = 4096 };

// expansion.c

// Removes an instruction, whose uses and name go to `result`.
void finish_expansion(Downgrade *downgrade, Value inst, Value result);

// The call may be of an intrinsic that the version lacks, and is then expanded in its turn.
Value build_intrinsic(Downgrade *downgrade, Intrinsic intrinsic, TypeId result, const Value *arguments, uint32_t count);

// Changes the call in place, and gives it. The attributes of its arguments stay where they are.
Value redirect_call(const Expansion *expansion, Intrinsic intrinsic, const Value *arguments, uint32_t count);

Value build_operation(Builder *builder, Opcode opcode, Value left, Value right);
Value build_fcmp(Builder *builder, Word predicate, Value left, Value right);
Value build_struct(Builder *builder, TypeId type, List fields);

// Extends with `extension`, or truncates, as the widths need.
Value build_resize(Builder *builder, Opcode extension, Value value, TypeId type);

// Of an integer, a float, or each lane of a vector.
uint32_t scalar_bits(const Module *module, TypeId type);

// 0 unless it is a fixed vector of at most MOST_EXPANDED_PARTS lanes.
uint32_t fixed_lane_count(const Module *module, TypeId type);
Value build_lane(Builder *builder, Value vector, uint32_t lane);
Value build_with_lane(Builder *builder, Value vector, Value element, uint32_t lane);

Expander expand_to_nothing, expand_to_argument, expand_to_number, expand_to_other_intrinsic, expand_by_lanes;

// integers.c
Expander expand_extreme, expand_absolute, expand_three_way_compare, expand_unsigned_saturation,
    expand_signed_saturation, expand_saturating_shift, expand_saturating_conversion, expand_carryless_multiply,
    expand_bit_gathering;

// floats.c
Expander expand_class_test, expand_float_extreme, expand_number_extreme, expand_sincos, expand_modf;

// libm.c
Expander expand_to_libm, expand_exp10, expand_ldexp, expand_frexp, expand_rounding_to_integer;

// vectors.c
Expander expand_reduction, expand_partial_reduction, expand_reverse, expand_splice, expand_directed_splice,
    expand_subvector, expand_subvector_insertion, expand_interleave, expand_deinterleave, expand_step_vector,
    expand_lane_mask, expand_trailing_lanes, expand_last_active, expand_masked_division;

// memory.c
Expander respell_lifetime, respell_masked_access, expand_inline_memory, expand_pattern_fill, expand_pointer_mask,
    expand_thread_local;

// kernels.c
Expander respell_barrier;

// coroutines.c
Expander respell_coroutine_end, expand_ramp_test, expand_await_suspend;

#endif
