// Natural numbers of any size, with the few operations that conversion to decimal needs.
#ifndef IRTX_IR_DECIMAL_NATURAL_H
#define IRTX_IR_DECIMAL_NATURAL_H

#include "support/vector.h"

// Zero it and set `context`. The lowest limb comes first, and the highest is never 0.
typedef struct {
    Context *context;
    IdVector limbs;
} Natural;

Natural natural_of(Context *context, uint64_t number);
Natural natural_copy(const Natural *natural);
void natural_free(Natural *natural);

// Appends digits, in base 10 or 16, at the low end.
void natural_append_digits(Natural *natural, Text digits, uint32_t base);

uint64_t natural_bit_length(const Natural *natural);
bool natural_bit(const Natural *natural, uint64_t index);
uint8_t natural_byte(const Natural *natural, uint64_t index);

// Negative, 0 or positive, as `one` is below, equal to or above `other`.
int natural_compare(const Natural *one, const Natural *other);

void natural_multiply_add(Natural *natural, uint32_t factor, uint32_t addend);
void natural_multiply_by_power_of_ten(Natural *natural, uint64_t power);
void natural_shift_left(Natural *natural, uint64_t bits);
void natural_add(Natural *natural, const Natural *other);

// `other` is not larger.
void natural_subtract(Natural *natural, const Natural *other);

// Keeps the low `width` bits.
void natural_truncate(Natural *natural, uint64_t width);

// Gives the remainder. It is inline so that a constant divisor becomes a multiplication.
static inline uint32_t natural_divide(Natural *natural, uint32_t divisor) {
    uint32_t *limbs = natural->limbs.items;
    uint64_t rest = 0;
    for (uint32_t i = natural->limbs.count; i--;) {
        rest = rest << 32 | limbs[i];
        limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    if (natural->limbs.count && !limbs[natural->limbs.count - 1])
        natural->limbs.count--;
    return (uint32_t)rest;
}

#endif
