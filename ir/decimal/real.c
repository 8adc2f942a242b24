// Reads each spelling of a floating-point number: bits, decimal, C's hexadecimal, and the words for what is not finite.
#include "ir/decimal/real.h"

#include "ir/decimal/decimal.h"

// No format's numbers, nor the points halfway between them, have more digits, or lie outside 10^-5000 to 10^5000.
enum { MOST_SIGNIFICANT_DIGITS = 12000, HIGHEST_DECIMAL_EXPONENT = 5000 };

RealFormat real_format(TypeId type) {
    static const RealFormat formats[] = {
        [TYPE_HALF] = {11, -24, 15},           [TYPE_BFLOAT] = {8, -133, 127},
        [TYPE_FLOAT] = {24, -149, 127},        [TYPE_DOUBLE] = {53, -1074, 1023},
        [TYPE_X86_FP80] = {64, -16445, 16383}, [TYPE_FP128] = {113, -16494, 16383},
        [TYPE_PPC_FP128] = {106, -1074, 1023},
    };
    return formats[type];
}

// Scales a fraction to lie from 1 to below 2, and gives the power of two that it was divided by.
static int64_t normalise_fraction(Natural *numerator, Natural *denominator) {
    int64_t power = (int64_t)natural_bit_length(numerator) - (int64_t)natural_bit_length(denominator);
    natural_shift_left(power < 0 ? numerator : denominator, (uint64_t)(power < 0 ? -power : power));
    if (natural_compare(numerator, denominator) >= 0)
        return power;
    natural_shift_left(numerator, 1);
    return power - 1;
}

// Divides by `denominator`, which it uses up, and rounds.
static void round_real_quotient(Real *real, Natural *denominator, RealFormat format) {
    Natural rest = real->significand;
    int64_t first = real->exponent + normalise_fraction(&rest, denominator);
    int64_t last = first - format.precision + 1;
    real->exponent = last > format.lowest_exponent ? last : format.lowest_exponent;
    real->significand = natural_of(rest.context, 0);
    for (int64_t place = first; place >= real->exponent; place--) {
        bool bit = natural_compare(&rest, denominator) >= 0;
        if (bit)
            natural_subtract(&rest, denominator);
        natural_multiply_add(&rest, 2, 0);
        natural_multiply_add(&real->significand, 2, bit);
    }
    int past_half = first + 1 < real->exponent ? -1 : natural_compare(&rest, denominator);
    natural_multiply_add(&real->significand, 1,
                         past_half > 0 || (past_half == 0 && natural_bit(&real->significand, 0)));
    if (natural_bit(&real->significand, (uint64_t)format.precision)) {
        natural_divide(&real->significand, 2);
        real->exponent++;
    }
    if (real->exponent + format.precision - 1 > format.highest_exponent)
        real->kind = REAL_INFINITE;
    natural_free(&rest);
}

void real_round(Real *real, RealFormat format) {
    if (real->kind != REAL_FINITE || !real->significand.limbs.count)
        return;
    Natural one = natural_of(real->significand.context, 1);
    round_real_quotient(real, &one, format);
    natural_free(&one);
}

// Decodes an IEEE 754 number whose lowest bit is bit `start`. x86_fp80 stores its leading bit too.
static Real decode_real(const Natural *bits, uint64_t start, TypeId type) {
    RealFormat format = real_format(type);
    bool stores_leading_bit = type == TYPE_X86_FP80;
    uint64_t fraction_end = start + (uint64_t)format.precision - 1;
    uint64_t place = fraction_end + stores_leading_bit;
    int64_t biased = 0;
    for (int64_t weight = 1; weight <= format.highest_exponent + 1; weight *= 2)
        biased += natural_bit(bits, place++) ? weight : 0;
    Real real = {.is_negative = natural_bit(bits, place),
                 .exponent = format.lowest_exponent + (biased ? biased - 1 : 0)};
    bool leading_bit = stores_leading_bit ? natural_bit(bits, fraction_end) : biased != 0;
    bool has_fraction = false;
    real.significand = natural_of(bits->context, leading_bit);
    for (place = fraction_end; place-- > start;) {
        has_fraction |= natural_bit(bits, place);
        natural_multiply_add(&real.significand, 2, natural_bit(bits, place));
    }
    if (biased == 2 * format.highest_exponent + 1)
        real.kind = has_fraction ? REAL_NAN : REAL_INFINITE;
    if (biased && !leading_bit)
        real.kind = REAL_NAN; // the processor refuses these, and LLVM takes them as NaNs
    return real;
}

// A ppc_fp128 is the sum of two doubles, the larger in the low bits.
static Real decode_double_pair(const Natural *bits) {
    Real sum = decode_real(bits, 0, TYPE_DOUBLE);
    Real other = decode_real(bits, 64, TYPE_DOUBLE);
    int64_t exponent = sum.exponent < other.exponent ? sum.exponent : other.exponent;
    natural_shift_left(&sum.significand, (uint64_t)(sum.exponent - exponent));
    natural_shift_left(&other.significand, (uint64_t)(other.exponent - exponent));
    if (sum.kind == REAL_FINITE && natural_compare(&sum.significand, &other.significand) < 0) {
        Real smaller = sum;
        sum = other;
        other = smaller;
    }
    if (sum.kind == REAL_FINITE)
        (sum.is_negative == other.is_negative ? natural_add : natural_subtract)(&sum.significand, &other.significand);
    sum.exponent = exponent;
    natural_free(&other.significand);
    return sum;
}

// 0xK gives its top 16 bits first, and 0xL and 0xM their low 64 bits. Short ones are read as LLVM reads them.
static Natural read_two_part_bits(Context *context, char letter, Text digits) {
    size_t first_size = letter == 'K' ? (digits.size < 4 ? digits.size : 4) : (digits.size < 16 ? 0 : 16);
    Text first = {digits.data, first_size};
    Text second = {digits.data + first_size, digits.size - first_size};
    Natural bits = natural_of(context, 0), low = natural_of(context, 0);
    natural_append_digits(&bits, letter == 'K' ? first : second, 16);
    natural_append_digits(&low, letter == 'K' ? second : first, 16);
    natural_shift_left(&bits, 64);
    natural_add(&bits, &low);
    natural_free(&low);
    return bits;
}

static bool spells_real_bits(Text spelling) {
    return text_starts_with(spelling, "f0x") ||
           (text_starts_with(spelling, "0x") && !memchr(spelling.data, '.', spelling.size));
}

// A plain 0x gives the bits of a double, whatever the type. The other prefixes have a third letter.
static bool spells_double_bits(Text spelling) {
    return hex_digit_value(spelling.data[2]) >= 0;
}

static Natural read_spelled_bits(Context *context, Text spelling) {
    size_t prefix = spells_double_bits(spelling) ? 2 : 3;
    Text digits = {spelling.data + prefix, spelling.size - prefix};
    if (strchr("KLM", spelling.data[2]))
        return read_two_part_bits(context, spelling.data[2], digits);
    Natural bits = natural_of(context, 0);
    natural_append_digits(&bits, digits, 16);
    return bits;
}

bool float_literal_bits(const Module *module, const Constant *number, Natural *bits) {
    Text spelling = symbol_text(module, number->text);
    if (!spells_real_bits(spelling) || (spells_double_bits(spelling) && number->type != TYPE_DOUBLE))
        return false;
    *bits = read_spelled_bits(module->context, spelling);
    return true;
}

static Real read_real_bits(Context *context, Text spelling, TypeId type) {
    Natural bits = read_spelled_bits(context, spelling);
    Real real = type == TYPE_PPC_FP128 ? decode_double_pair(&bits)
                                       : decode_real(&bits, 0, spells_double_bits(spelling) ? TYPE_DOUBLE : type);
    natural_free(&bits);
    return real;
}

// It stops growing far beyond what the digits before it could make up for.
static int64_t read_real_exponent(Text text) {
    int64_t exponent = 0;
    for (size_t at = 0; at < text.size; at++)
        if (text.data[at] >= '0' && text.data[at] <= '9' && exponent < (int64_t)1 << 40)
            exponent = exponent * 10 + (text.data[at] - '0');
    return memchr(text.data, '-', text.size) ? -exponent : exponent;
}

// Reads the digits and the point off `text`, and gives the power of `base` that the significand lacks.
static int64_t read_real_digits(Natural *significand, Text *text, uint32_t base) {
    int64_t power = 0, count = 0;
    bool is_fraction = false, has_dropped_digits = false;
    for (; text->size && (text->data[0] | 32) != (base == 16 ? 'p' : 'e');
         *text = (Text){text->data + 1, text->size - 1}) {
        if (text->data[0] == '.') {
            is_fraction = true;
        } else if (count < MOST_SIGNIFICANT_DIGITS) {
            natural_append_digits(significand, (Text){text->data, 1}, base);
            count += significand->limbs.count != 0;
            power -= is_fraction;
        } else {
            has_dropped_digits |= text->data[0] != '0';
            power += !is_fraction;
        }
    }
    // One more digit stands for all that were dropped; it can only break a tie.
    natural_multiply_add(significand, base, has_dropped_digits);
    return power - 1;
}

static void scale_real_by_ten(Real *real, int64_t power, RealFormat format) {
    int64_t magnitude = power + (int64_t)natural_bit_length(&real->significand) * 30103 / 100000;
    if (!real->significand.limbs.count || magnitude < -HIGHEST_DECIMAL_EXPONENT) {
        natural_free(&real->significand);
    } else if (magnitude > HIGHEST_DECIMAL_EXPONENT) {
        real->kind = REAL_INFINITE;
    } else {
        Natural denominator = natural_of(real->significand.context, 1);
        natural_multiply_by_power_of_ten(power < 0 ? &denominator : &real->significand,
                                         (uint64_t)(power < 0 ? -power : power));
        round_real_quotient(real, &denominator, format);
        natural_free(&denominator);
    }
}

Real real_read(Context *context, Text spelling, TypeId type) {
    if (spells_real_bits(spelling))
        return read_real_bits(context, spelling, type);
    Real real = {.is_negative = spelling.data[0] == '-', .significand = natural_of(context, 0)};
    size_t sign_size = real.is_negative || spelling.data[0] == '+';
    Text rest = {spelling.data + sign_size, spelling.size - sign_size};
    if (rest.data[0] > '9') {
        real.kind = text_is(rest, "inf") ? REAL_INFINITE : REAL_NAN;
    } else if (text_starts_with(rest, "0x")) {
        rest = (Text){rest.data + 2, rest.size - 2};
        real.exponent = 4 * read_real_digits(&real.significand, &rest, 16);
        real.exponent += read_real_exponent(rest);
        real_round(&real, real_format(type));
    } else {
        int64_t power = read_real_digits(&real.significand, &rest, 10);
        scale_real_by_ten(&real, power + read_real_exponent(rest), real_format(type));
    }
    return real;
}
