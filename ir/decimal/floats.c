// Writes a floating-point number with the fewest digits that tell it from its neighbours, by the free-format
// method of Steele and White.
#include "ir/decimal/decimal.h"
#include "ir/decimal/real.h"

// Numbers outside these powers of ten are written with an exponent.
enum { LOWEST_POSITIONAL_POWER = -5, HIGHEST_POSITIONAL_POWER = 21 };

// The number is rest / scale * 10^power. All from `below` under it to `above` over it reads back as the same.
typedef struct {
    Natural rest, scale, below, above;
    int64_t power;
    int is_inclusive; // 1 if the two ends do as well, since ties go to an even significand
} DigitSource;

static bool rounds_up_to_scale(DigitSource *source) {
    natural_add(&source->rest, &source->above);
    bool reaches = natural_compare(&source->rest, &source->scale) + source->is_inclusive > 0;
    natural_subtract(&source->rest, &source->above);
    return reaches;
}

static void multiply_digit_source(DigitSource *source, uint64_t power_of_two, uint64_t power_of_ten) {
    Natural *parts[] = {&source->rest, &source->below, &source->above};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        natural_shift_left(parts[i], power_of_two);
        natural_multiply_by_power_of_ten(parts[i], power_of_ten);
    }
}

static uint64_t positive_part(int64_t number) {
    return number > 0 ? (uint64_t)number : 0;
}

// The gap below a power of two is half the gap above it.
static bool has_near_lower_neighbour(const Real *real, RealFormat format) {
    Natural fraction = natural_copy(&real->significand);
    natural_truncate(&fraction, (uint64_t)format.precision - 1);
    bool is_power_of_two = !fraction.limbs.count;
    natural_free(&fraction);
    return is_power_of_two && real->exponent > format.lowest_exponent;
}

static DigitSource start_digit_source(Context *context, const Real *real, RealFormat format) {
    // The power starts from a guess that is never too high; 0.30103 is log10(2).
    int64_t bits = real->exponent + (int64_t)natural_bit_length(&real->significand);
    DigitSource source = {.rest = natural_copy(&real->significand),
                          .scale = natural_of(context, 4),
                          .below = natural_of(context, has_near_lower_neighbour(real, format) ? 1 : 2),
                          .above = natural_of(context, 2),
                          .power = bits * 30103 / 100000 - 2,
                          .is_inclusive = !natural_bit(&real->significand, 0)};
    natural_shift_left(&source.rest, 2);
    multiply_digit_source(&source, positive_part(real->exponent), positive_part(-source.power));
    natural_shift_left(&source.scale, positive_part(-real->exponent));
    natural_multiply_by_power_of_ten(&source.scale, positive_part(source.power));
    for (; rounds_up_to_scale(&source); source.power++)
        natural_multiply_add(&source.scale, 10, 0);
    return source;
}

// False after the last.
static bool put_next_digit(Output *digits, DigitSource *source) {
    multiply_digit_source(source, 0, 1);
    int digit = 0;
    for (; natural_compare(&source->rest, &source->scale) >= 0; digit++)
        natural_subtract(&source->rest, &source->scale);
    bool may_round_down = natural_compare(&source->rest, &source->below) - source->is_inclusive < 0;
    bool rounds_up = rounds_up_to_scale(source);
    if (may_round_down && rounds_up) {
        natural_shift_left(&source->rest, 1);
        rounds_up = natural_compare(&source->rest, &source->scale) + digit % 2 > 0;
    }
    put_char(digits, (char)('0' + digit + rounds_up));
    return !may_round_down && !rounds_up;
}

// Writes 0.DIGITS * 10^power.
static void put_placed_digits(Output *output, Text digits, int64_t power) {
    bool has_exponent = power < LOWEST_POSITIONAL_POWER || power > HIGHEST_POSITIONAL_POWER;
    int64_t point = has_exponent ? 1 : power;
    int64_t count = (int64_t)digits.size;
    for (int64_t place = point > 0 ? 0 : point - 1; place < count || place <= point; place++) {
        if (place == point)
            put_char(output, '.');
        put_text(output, place >= 0 && place < count ? (Text){digits.data + place, 1} : text_of("0"));
    }
    if (!has_exponent)
        return;
    put_char(output, 'e');
    put_signed(output, power - 1);
}

static void put_shortest_digits(Output *output, const Real *real, RealFormat format) {
    DigitSource source = start_digit_source(output->context, real, format);
    Output digits = {.context = output->context};
    for (bool has_more = true; has_more;)
        has_more = put_next_digit(&digits, &source);
    put_placed_digits(output, (Text){digits.start, digits.size}, source.power);
    context_free(output->context, digits.start);
    natural_free(&source.rest);
    natural_free(&source.scale);
    natural_free(&source.below);
    natural_free(&source.above);
}

// A pair of doubles can have more bits than the 106 that its type promises.
static RealFormat printed_real_format(const Real *real, TypeId type) {
    RealFormat format = real_format(type < TYPE_DOUBLE ? TYPE_DOUBLE : type);
    int64_t bits = (int64_t)natural_bit_length(&real->significand);
    for (uint64_t place = 0; bits > format.precision && !natural_bit(&real->significand, place); place++)
        bits--;
    if (bits > format.precision)
        format.precision = bits;
    return format;
}

void put_json_float(Output *output, const Module *module, const Constant *number) {
    Real real = real_read(module->context, symbol_text(module, number->text), number->type);
    RealFormat format = printed_real_format(&real, number->type);
    real_round(&real, format);
    if (real.kind != REAL_FINITE) {
        put_string(output, real.kind == REAL_NAN ? "\"NaN\"" : real.is_negative ? "\"-Infinity\"" : "\"Infinity\"");
    } else {
        put_string(output, real.is_negative ? "-" : "");
        if (real.significand.limbs.count)
            put_shortest_digits(output, &real, format);
        else
            put_string(output, "0.0");
    }
    natural_free(&real.significand);
}
