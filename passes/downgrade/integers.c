// Expands the intrinsics on integers. All work on vectors too.
#include "passes/downgrade/expansion.h"

static Value build_power_of_two(Builder *builder, TypeId type, uint32_t exponent) {
    if (exponent < 63 || scalar_bits(builder->module, type) == 64)
        return constant_integer(builder->module, type, (int64_t)((uint64_t)1 << exponent));
    return build_with_number(builder, OP_shl, constant_integer(builder->module, type, 1), exponent);
}

static Value build_largest_signed(Builder *builder, TypeId type) {
    uint32_t bits = scalar_bits(builder->module, type);
    if (bits <= 64)
        return constant_integer(builder->module, type, (int64_t)(((uint64_t)1 << (bits - 1)) - 1));
    return build_with_number(builder, OP_lshr, constant_integer(builder->module, type, -1), 1);
}

// The end of the signed range on the side of `value`.
static Value build_signed_limit(Builder *builder, Value value) {
    TypeId type = value_type(builder->module, value);
    Value sign = build_with_number(builder, OP_ashr, value, scalar_bits(builder->module, type) - 1);
    return build_operation(builder, OP_xor, sign, build_largest_signed(builder, type));
}

Value expand_extreme(const Expansion *expansion) {
    Value left = expansion->arguments[0], right = expansion->arguments[1];
    return build_select(expansion->builder, build_icmp(expansion->builder, (Word)expansion->parameter, left, right),
                        left, right);
}

Value expand_absolute(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    Value value = expansion->arguments[0], zero = constant_integer(expansion->module, expansion->type, 0);
    Value negated = build_operation(builder, OP_sub, zero, value);
    return build_select(builder, build_icmp(builder, WORD_slt, value, zero), negated, value);
}

Value expand_three_way_compare(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    Value signs[2];
    for (int i = 0; i < 2; i++) {
        Value test = build_icmp(builder, (Word)expansion->parameter, expansion->arguments[i], expansion->arguments[!i]);
        signs[i] = build_cast(builder, OP_zext, test, expansion->type);
    }
    return build_operation(builder, OP_sub, signs[0], signs[1]);
}

Value expand_unsigned_saturation(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    bool is_sum = expansion->parameter == OP_add;
    Value left = expansion->arguments[0], right = expansion->arguments[1];
    Value result = build_operation(builder, (Opcode)expansion->parameter, left, right);
    Value wraps = build_icmp(builder, WORD_ult, is_sum ? result : left, right);
    return build_select(builder, wraps, constant_integer(expansion->module, expansion->type, is_sum ? -1 : 0), result);
}

// A sum overflows if its sign is that of neither operand; a difference if the left one's sign is that of neither other.
Value expand_signed_saturation(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    Value left = expansion->arguments[0], right = expansion->arguments[1];
    Value result = build_operation(builder, (Opcode)expansion->parameter, left, right);
    Value one = build_operation(builder, OP_xor, result, left);
    Value other = build_operation(builder, OP_xor, expansion->parameter == OP_add ? result : left, right);
    Value overflows = build_compare_with(builder, WORD_slt, build_operation(builder, OP_and, one, other), 0);
    return build_select(builder, overflows, build_signed_limit(builder, left), result);
}

Value expand_saturating_shift(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    Value value = expansion->arguments[0], amount = expansion->arguments[1];
    Value result = build_operation(builder, OP_shl, value, amount);
    Value fits =
        build_icmp(builder, WORD_eq, build_operation(builder, (Opcode)expansion->parameter, result, amount), value);
    return build_select(builder, fits, result,
                        expansion->parameter == OP_ashr ? build_signed_limit(builder, value)
                                                        : constant_integer(expansion->module, expansion->type, -1));
}

// The limits are powers of two, which are exact in any float type, or else become infinite.
Value expand_saturating_conversion(const Expansion *expansion) {
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    bool is_signed = expansion->parameter == OP_fptosi;
    Value value = expansion->arguments[0], zero = constant_integer(module, expansion->type, 0);
    TypeId from = value_type(module, value), to = expansion->type;
    const char *lowest = arena_format(module->context, "-0x1.0p%u", scalar_bits(module, to) - is_signed);
    Value largest = is_signed ? build_largest_signed(builder, to) : constant_integer(module, to, -1);
    Value result = build_cast(builder, (Opcode)expansion->parameter, value, to);
    result = build_select(builder, build_fcmp(builder, WORD_oge, value, float_from_spelling(module, from, lowest + 1)),
                          largest, result);
    if (!is_signed)
        return build_select(builder, build_fcmp(builder, WORD_ogt, value, float_from_spelling(module, from, "0.0")),
                            result, zero);
    Value is_low = build_fcmp(builder, WORD_ole, value, float_from_spelling(module, from, lowest));
    result = build_select(builder, is_low, build_power_of_two(builder, to, scalar_bits(module, to) - 1), result);
    return build_select(builder, build_fcmp(builder, WORD_uno, value, value), zero, result);
}

Value expand_carryless_multiply(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    uint32_t bits = scalar_bits(expansion->module, expansion->type);
    if (bits > MOST_EXPANDED_PARTS)
        return 0;
    Value result = 0;
    for (uint32_t i = 0; i < bits; i++) {
        Value bit =
            build_operation(builder, OP_and, expansion->arguments[1], build_power_of_two(builder, expansion->type, i));
        Value term = build_operation(builder, OP_mul, expansion->arguments[0], bit);
        result = result ? build_operation(builder, OP_xor, result, term) : term;
    }
    return result;
}

// Step N pairs bit N of the packed side with the Nth set bit of the mask.
Value expand_bit_gathering(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    uint32_t bits = scalar_bits(expansion->module, expansion->type);
    if (bits > MOST_EXPANDED_PARTS)
        return 0;
    bool deposits = expansion->intrinsic == INTRINSIC_pdep;
    Value zero = constant_integer(expansion->module, expansion->type, 0), mask = expansion->arguments[1], result = zero;
    for (uint32_t i = 0; i < bits; i++) {
        Value spread = build_operation(builder, OP_and, mask, build_operation(builder, OP_sub, zero, mask));
        Value packed = build_power_of_two(builder, expansion->type, i);
        Value bit = build_operation(builder, OP_and, expansion->arguments[0], deposits ? packed : spread);
        Value is_set = build_icmp(builder, WORD_ne, bit, zero);
        mask = build_operation(builder, OP_xor, mask, spread);
        result =
            build_operation(builder, OP_or, result, build_select(builder, is_set, deposits ? spread : packed, zero));
    }
    return result;
}
