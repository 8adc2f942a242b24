// Expands the intrinsics that reduce or rearrange a fixed vector.
#include "passes/downgrade/expansion.h"

static uint32_t argument_lanes(const Expansion *expansion, uint32_t index) {
    return fixed_lane_count(expansion->module, value_type(expansion->module, expansion->arguments[index]));
}

// <first, first + step, ...>, of a fixed vector type.
static Value arithmetic_vector(Module *module, TypeId type, int64_t first, int64_t step) {
    uint32_t count = fixed_lane_count(module, type);
    Value *lanes = context_allocate(module->context, count, sizeof *lanes);
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = constant_integer(module, type_scalar(module, type), first + i * step);
    Value vector = constant_aggregate(module, type, lanes, count);
    context_free(module->context, lanes);
    return vector;
}

// A vector of `type`, from the lanes first, first + step, ... of `left` and `right` in a row. `right` may be 0.
static Value build_strided_shuffle(Builder *builder, TypeId type, Value left, Value right, int64_t first,
                                   int64_t step) {
    Module *module = builder->module;
    Value mask = arithmetic_vector(module, type_with_lanes_of(module, TYPE_I32, type), first, step);
    if (!right)
        right = constant_simple(module, CONSTANT_UNDEF, value_type(module, left));
    return build_inst(builder, OP_shufflevector, type, (Value[]){left, right, mask}, 3);
}

// Puts the lanes of `part` at first, first + step, ... in `whole`.
static Value build_scatter(Builder *builder, Value whole, Value part, uint32_t first, uint32_t step) {
    for (uint32_t i = 0; i < fixed_lane_count(builder->module, value_type(builder->module, part)); i++)
        whole = build_with_lane(builder, whole, build_lane(builder, part, i), first + i * step);
    return whole;
}

// From the first lane to the last, which is the order that a float reduction has without `reassoc`.
Value expand_reduction(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    uint32_t last = expansion->argument_count - 1, count = argument_lanes(expansion, last);
    Value result = last && count ? expansion->arguments[0] : 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        Value pair[] = {result, build_lane(builder, expansion->arguments[last], lane)};
        if (!result)
            result = pair[1];
        else if (expansion->parameter < OPCODE_COUNT)
            result = build_binary(builder, (Opcode)expansion->parameter, expansion->call->flags, pair[0], pair[1]);
        else
            result = build_intrinsic(expansion->downgrade, (Intrinsic)(expansion->parameter - OPCODE_COUNT),
                                     expansion->type, pair, 2);
    }
    return result;
}

Value expand_partial_reduction(const Expansion *expansion) {
    uint32_t narrow = argument_lanes(expansion, 0), wide = argument_lanes(expansion, 1);
    if (!narrow || !wide)
        return 0;
    Value result = expansion->arguments[0];
    for (uint32_t first = 0; first < wide; first += narrow)
        result = build_operation(
            expansion->builder, (Opcode)expansion->parameter, result,
            build_strided_shuffle(expansion->builder, expansion->type, expansion->arguments[1], 0, first, 1));
    return result;
}

Value expand_reverse(const Expansion *expansion) {
    uint32_t count = argument_lanes(expansion, 0);
    return count ? build_strided_shuffle(expansion->builder, expansion->type, expansion->arguments[0], 0, count - 1, -1)
                 : 0;
}

// A negative offset counts from the end of the first vector.
Value expand_splice(const Expansion *expansion) {
    int64_t count = argument_lanes(expansion, 0), offset = 0;
    if (!count || !constant_as_integer(expansion->module, expansion->arguments[2], &offset) || offset < -count ||
        offset > count)
        return 0;
    return build_strided_shuffle(expansion->builder, expansion->type, expansion->arguments[0], expansion->arguments[1],
                                 offset < 0 ? count + offset : offset, 1);
}

// The parameter tells whether it shifts to the right.
Value expand_directed_splice(const Expansion *expansion) {
    const Value *arguments = expansion->arguments;
    int64_t offset = 0;
    if (!constant_as_integer(expansion->module, arguments[2], &offset) || offset < 0)
        return 0;
    if (!offset)
        return arguments[expansion->parameter];
    if (!expansion->parameter && (uint64_t)offset >= type_of(expansion->module, expansion->type)->count)
        return argument_lanes(expansion, 0) ? arguments[1] : 0;
    Value signed_offset = constant_integer(expansion->module, TYPE_I32, expansion->parameter ? -offset : offset);
    return build_intrinsic(expansion->downgrade, INTRINSIC_vector_splice, expansion->type,
                           (Value[]){arguments[0], arguments[1], signed_offset}, 3);
}

// The lane at which a part of this type starts in the first argument, or -1.
static int64_t subvector_start(const Expansion *expansion, TypeId part) {
    int64_t whole = argument_lanes(expansion, 0), count = fixed_lane_count(expansion->module, part), first = -1;
    constant_as_integer(expansion->module, expansion->arguments[expansion->argument_count - 1], &first);
    return count && first >= 0 && first <= whole - count ? first : -1;
}

Value expand_subvector(const Expansion *expansion) {
    int64_t first = subvector_start(expansion, expansion->type);
    return first < 0 ? 0
                     : build_strided_shuffle(expansion->builder, expansion->type, expansion->arguments[0], 0, first, 1);
}

Value expand_subvector_insertion(const Expansion *expansion) {
    int64_t first = subvector_start(expansion, value_type(expansion->module, expansion->arguments[1]));
    return first < 0 ? 0
                     : build_scatter(expansion->builder, expansion->arguments[0], expansion->arguments[1],
                                     (uint32_t)first, 1);
}

Value expand_interleave(const Expansion *expansion) {
    if (!fixed_lane_count(expansion->module, expansion->type))
        return 0;
    Value result = constant_simple(expansion->module, CONSTANT_UNDEF, expansion->type);
    for (uint32_t i = 0; i < expansion->argument_count; i++)
        result = build_scatter(expansion->builder, result, expansion->arguments[i], i, expansion->argument_count);
    return result;
}

Value expand_deinterleave(const Expansion *expansion) {
    List types = type_members(expansion->module, expansion->type);
    Value parts[SHAPE_struct8 - SHAPE_struct0];
    if (!argument_lanes(expansion, 0))
        return 0;
    for (uint32_t i = 0; i < types.count; i++)
        parts[i] =
            build_strided_shuffle(expansion->builder, types.items[i], expansion->arguments[0], 0, i, types.count);
    return build_struct(expansion->builder, expansion->type, (List){parts, types.count});
}

Value expand_step_vector(const Expansion *expansion) {
    Module *module = expansion->module;
    bool fits =
        fixed_lane_count(module, expansion->type) && type_is_integer(module, type_scalar(module, expansion->type));
    return fits ? arithmetic_vector(module, expansion->type, 0, 1) : 0;
}

// Lane N is on if base + N < limit, with no wrapping.
Value expand_lane_mask(const Expansion *expansion) {
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    TypeId scalar = value_type(module, expansion->arguments[0]);
    if (!fixed_lane_count(module, expansion->type) || expansion->downgrade->origin < FIRST_EXCLUSIVE_LANE_MASK)
        return 0;
    Value count = build_intrinsic(expansion->downgrade, INTRINSIC_usub_sat, scalar,
                                  (Value[]){expansion->arguments[1], expansion->arguments[0]}, 2);
    if (scalar_bits(module, scalar) < 16)
        count = build_cast(builder, OP_zext, count, scalar = TYPE_I16);
    TypeId type = type_with_lanes_of(module, scalar, expansion->type);
    Value first = build_with_lane(builder, constant_simple(module, CONSTANT_UNDEF, type), count, 0);
    return build_icmp(builder, WORD_ult, arithmetic_vector(module, type, 0, 1),
                      build_strided_shuffle(builder, type, first, 0, 0, 0));
}

Value expand_trailing_lanes(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    uint32_t count = argument_lanes(expansion, 0);
    Value result = count ? constant_integer(expansion->module, expansion->type, count) : 0;
    for (uint32_t lane = count; lane--;) {
        Value is_set = build_compare_with(builder, WORD_ne, build_lane(builder, expansion->arguments[0], lane), 0);
        result = build_select(builder, is_set, constant_integer(expansion->module, expansion->type, lane), result);
    }
    return result;
}

Value expand_last_active(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    uint32_t count = argument_lanes(expansion, 0);
    Value result = count ? expansion->arguments[2] : 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        Value is_active = build_lane(builder, expansion->arguments[1], lane);
        result = build_select(builder, is_active, build_lane(builder, expansion->arguments[0], lane), result);
    }
    return result;
}

// The lanes that are off divide by 1.
Value expand_masked_division(const Expansion *expansion) {
    Value divisor = build_select(expansion->builder, expansion->arguments[2], expansion->arguments[1],
                                 constant_integer(expansion->module, expansion->type, 1));
    return build_operation(expansion->builder, (Opcode)expansion->parameter, expansion->arguments[0], divisor);
}
