// Expands the intrinsics on floats that need no library. All work on vectors too.
#include "ir/decimal/real.h"
#include "passes/downgrade/expansion.h"

// The classes of a float's magnitude, in the order of their bits as integers.
enum { ZERO_CLASS, SUBNORMAL_CLASS, NORMAL_CLASS, INFINITE_CLASS, SIGNALLING_CLASS, QUIET_CLASS, MAGNITUDE_CLASSES };

static Value build_float_bits(Builder *builder, Value value) {
    Module *module = builder->module;
    TypeId type = value_type(module, value);
    TypeId bits = type_with_lanes_of(module, type_integer(module, scalar_bits(module, type)), type);
    return build_inst(builder, OP_bitcast, bits, &value, 1);
}

// Whether the magnitude is in this class or a later one.
static Value build_reaches_class(Builder *builder, Value magnitude, TypeId type, unsigned class) {
    Module *module = builder->module;
    RealFormat format = real_format(type_scalar(module, type));
    const char *bound = class == SUBNORMAL_CLASS ? "0.0"
                        : class == NORMAL_CLASS  ? arena_format(module->context, "0x1.0p%d",
                                                                (int)(format.lowest_exponent + format.precision - 1))
                        : class == QUIET_CLASS   ? "+qnan"
                                                 : "+inf";
    Value bits = build_float_bits(builder, float_from_spelling(module, type, bound));
    return build_icmp(builder, class == SUBNORMAL_CLASS || class == SIGNALLING_CLASS ? WORD_ugt : WORD_uge, magnitude,
                      bits);
}

// The answer flips at each class that differs from the one before.
static Value build_magnitude_test(Builder *builder, Value magnitude, TypeId type, unsigned classes) {
    Module *module = builder->module;
    Value result = constant_integer(module, type_with_lanes_of(module, TYPE_I1, type), classes & 1);
    for (unsigned class = SUBNORMAL_CLASS; class < MAGNITUDE_CLASSES; class ++) {
        if ((classes >> class & 1) == (classes >> (class - 1) & 1))
            continue;
        Value reaches = build_reaches_class(builder, magnitude, type, class);
        result = classes & ((1u << class) - 1) ? build_operation(builder, OP_xor, reaches, result) : reaches;
    }
    return result;
}

// It looks at the bits, as a comparison could raise an exception or flush a subnormal number.
Value expand_class_test(const Expansion *expansion) {
    static const uint16_t terms[2][MAGNITUDE_CLASSES] = {
        {TERM_pzero, TERM_psub, TERM_pnorm, TERM_pinf, TERM_snan, TERM_qnan},
        {TERM_nzero, TERM_nsub, TERM_nnorm, TERM_ninf, TERM_snan, TERM_qnan}};
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    TypeId type = value_type(module, expansion->arguments[0]);
    int64_t mask = 0;
    if (type_scalar(module, type) == TYPE_PPC_FP128 || !constant_as_integer(module, expansion->arguments[1], &mask))
        return 0;
    unsigned classes[2] = {0, 0};
    for (unsigned sign = 0; sign < 2; sign++)
        for (unsigned class = 0; class < MAGNITUDE_CLASSES; class ++)
            classes[sign] |= (unsigned)((mask & term_table[terms[sign][class]].number) != 0) << class;
    Value bits = build_float_bits(builder, expansion->arguments[0]);
    Value magnitude = build_with_number(builder, OP_lshr, build_with_number(builder, OP_shl, bits, 1), 1);
    Value if_positive = build_magnitude_test(builder, magnitude, type, classes[0]);
    if (classes[0] == classes[1])
        return if_positive;
    Value if_negative = build_magnitude_test(builder, magnitude, type, classes[1]);
    return build_select(builder, build_compare_with(builder, WORD_slt, bits, 0), if_negative, if_positive);
}

// Of two equal numbers, only zeros can have different bits. A sum carries a NaN on, and makes it quiet.
Value expand_float_extreme(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    Value left = expansion->arguments[0], right = expansion->arguments[1];
    uint32_t flags = expansion->call->flags;
    if (type_scalar(expansion->module, expansion->type) == TYPE_PPC_FP128)
        return 0;
    Value result = build_select(builder, build_fcmp(builder, (Word)expansion->parameter, left, right), left, right);
    if (!(flags & (FLAG(nsz) | FLAG(fast)))) {
        Value left_bits = build_float_bits(builder, left), right_bits = build_float_bits(builder, right);
        Value bits = build_operation(builder, expansion->parameter == WORD_olt ? OP_or : OP_and, left_bits, right_bits);
        Value merged = build_cast(builder, OP_bitcast, bits, expansion->type);
        result = build_select(builder, build_fcmp(builder, WORD_oeq, left, right), merged, result);
    }
    if (flags & (FLAG(nnan) | FLAG(fast)))
        return result;
    Value sum = build_operation(builder, OP_fadd, left, right);
    return build_select(builder, build_fcmp(builder, WORD_uno, left, right), sum, result);
}

// Each NaN gives way to the other operand.
Value expand_number_extreme(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    Value numbers[2];
    for (int i = 0; i < 2; i++) {
        Value own = expansion->arguments[i];
        numbers[i] = build_select(builder, build_fcmp(builder, WORD_uno, own, own), expansion->arguments[!i], own);
    }
    return build_intrinsic(expansion->downgrade, (Intrinsic)expansion->parameter, expansion->type, numbers, 2);
}

static Value build_unary_intrinsic(const Expansion *expansion, Intrinsic intrinsic) {
    TypeId type = value_type(expansion->module, expansion->arguments[0]);
    return build_intrinsic(expansion->downgrade, intrinsic, type, expansion->arguments, 1);
}

Value expand_sincos(const Expansion *expansion) {
    Value parts[2];
    parts[0] = build_unary_intrinsic(expansion, INTRINSIC_sin);
    parts[1] = build_unary_intrinsic(expansion, INTRINSIC_cos);
    return build_struct(expansion->builder, expansion->type, (List){parts, 2});
}

// The fraction of a whole number, an infinity among them, is a zero with its sign.
Value expand_modf(const Expansion *expansion) {
    Builder *builder = expansion->builder;
    Value value = expansion->arguments[0], whole = build_unary_intrinsic(expansion, INTRINSIC_trunc);
    TypeId type = value_type(expansion->module, value);
    Value rest = build_operation(builder, OP_fsub, value, whole);
    rest = build_select(builder, build_fcmp(builder, WORD_oeq, value, whole),
                        float_from_spelling(expansion->module, type, "0.0"), rest);
    Value fraction = build_intrinsic(expansion->downgrade, INTRINSIC_copysign, type, (Value[]){rest, value}, 2);
    return build_struct(builder, expansion->type, (List){(Value[]){fraction, whole}, 2});
}
