// Writes a floating-point literal as its bits, in the forms that every LLVM reads (LangRef, "Simple Constants").
#include "ir/decimal/decimal.h"
#include "ir/decimal/real.h"

static void add_shifted(Natural *bits, uint64_t number, uint64_t shift) {
    Natural part = natural_of(bits->context, number);
    natural_shift_left(&part, shift);
    natural_add(bits, &part);
    natural_free(&part);
}

// That of +qnan is 0, and that of +nan(0x5) or +snan(0x5) is 5.
static void read_nan_payload(Natural *bits, Text spelling, uint64_t quiet_bit) {
    text_split(&spelling, 'x');
    natural_append_digits(bits, text_split(&spelling, ')'), 16);
    natural_truncate(bits, quiet_bit);
}

// The IEEE 754 encoding of a number that has been rounded to the type. `spelling` is that of a NaN.
static Natural encode_real(const Real *real, TypeId type, Text spelling) {
    RealFormat format = real_format(type);
    uint64_t fraction_bits = (uint64_t)format.precision - 1, all_ones = 2 * (uint64_t)format.highest_exponent + 1;
    Natural bits = natural_of(real->significand.context, 0);
    uint64_t biased = all_ones;
    if (real->kind == REAL_FINITE) {
        natural_add(&bits, &real->significand);
        biased = natural_bit(&bits, fraction_bits) ? (uint64_t)(real->exponent - format.lowest_exponent) + 1 : 0;
        natural_truncate(&bits, fraction_bits);
    } else if (real->kind == REAL_NAN) {
        read_nan_payload(&bits, spelling, fraction_bits - 1);
        if (spelling.data[1] != 's')
            add_shifted(&bits, 1, fraction_bits - 1);
        else if (!bits.limbs.count)
            add_shifted(&bits, 1, fraction_bits - 2);
    }
    if (type == TYPE_X86_FP80) // which stores its leading bit
        add_shifted(&bits, biased != 0, fraction_bits++);
    add_shifted(&bits, biased + (real->is_negative ? all_ones + 1 : 0), fraction_bits);
    return bits;
}

static uint64_t word_of_bits(const Natural *bits, uint64_t index) {
    uint64_t word = 0;
    for (uint64_t i = 8; i--;)
        word = word << 8 | natural_byte(bits, 8 * index + i);
    return word;
}

// A float is written as the double with the same value, and a NaN keeps its payload at the top of the fraction.
static uint64_t widen_float_bits(uint64_t bits) {
    uint64_t sign = bits >> 31 << 63, fraction = bits & 0x7FFFFF;
    int64_t exponent = (int64_t)(bits >> 23 & 0xFF);
    if (!exponent && !fraction)
        return sign;
    if (!exponent)
        for (exponent = 1; !(fraction >> 23); fraction <<= 1)
            exponent--;
    return sign | (uint64_t)(exponent == 0xFF ? 0x7FF : exponent + 1023 - 127) << 52 | (fraction & 0x7FFFFF) << 29;
}

static bool are_reals_equal(Real *one, Real *other) {
    real_round(one, real_format(TYPE_FP128));
    real_round(other, real_format(TYPE_FP128));
    return one->kind == other->kind &&
           (one->kind != REAL_FINITE || (!natural_compare(&one->significand, &other->significand) &&
                                         (one->exponent == other->exponent || !one->significand.limbs.count)));
}

// Whether the literal has the same value in its own type and in a double.
static bool is_exact_as_double(Context *context, Text spelling, TypeId type) {
    Real own = real_read(context, spelling, type), wide = real_read(context, spelling, TYPE_DOUBLE);
    bool is_exact = are_reals_equal(&own, &wide);
    natural_free(&own.significand);
    natural_free(&wide.significand);
    return is_exact;
}

const char *float_bits_spelling(const Module *module, const Constant *number) {
    Context *context = module->context;
    Text spelling = symbol_text(module, number->text);
    TypeId type = number->type;
    Natural bits;
    if (!float_literal_bits(module, number, &bits)) {
        // A pair of doubles is worked out only where the second is zero.
        if (type == TYPE_PPC_FP128 && !is_exact_as_double(context, spelling, type))
            return NULL;
        TypeId format = type == TYPE_PPC_FP128 ? TYPE_DOUBLE : type;
        Real real = real_read(context, spelling, format);
        bits = encode_real(&real, format, spelling);
        natural_free(&real.significand);
    }
    unsigned long long low = word_of_bits(&bits, 0), high = word_of_bits(&bits, 1);
    natural_free(&bits);
    if (type == TYPE_HALF || type == TYPE_BFLOAT)
        return arena_format(context, "0x%c%04llX", type == TYPE_HALF ? 'H' : 'R', low);
    if (type == TYPE_X86_FP80)
        return arena_format(context, "0xK%04llX%016llX", high, low);
    if (type > TYPE_X86_FP80)
        return arena_format(context, "0x%c%016llX%016llX", type == TYPE_FP128 ? 'L' : 'M', low, high);
    return arena_format(context, "0x%016llX", type == TYPE_FLOAT ? (unsigned long long)widen_float_bits(low) : low);
}

bool is_new_float_spelling(Text text) {
    size_t sign = text.data[0] == '+' || text.data[0] == '-';
    Text digits = {text.data + sign, text.size - sign};
    return digits.data[0] > '9' || (text_starts_with(digits, "0x") && memchr(digits.data, '.', digits.size));
}

bool is_inexact_decimal(const Module *module, const Constant *number) {
    Text text = symbol_text(module, number->text);
    if (number->type == TYPE_DOUBLE || memchr(text.data, 'x', text.size) || !memchr(text.data, '.', text.size))
        return false;
    return number->type > TYPE_DOUBLE || !is_exact_as_double(module->context, text, number->type);
}
