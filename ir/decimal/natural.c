// Schoolbook arithmetic on 32-bit limbs.
#include "ir/decimal/natural.h"

static void trim_natural(Natural *natural) {
    while (natural->limbs.count && !natural->limbs.items[natural->limbs.count - 1])
        natural->limbs.count--;
}

static uint32_t natural_limb(const Natural *natural, uint64_t index) {
    return index < natural->limbs.count ? natural->limbs.items[index] : 0;
}

Natural natural_of(Context *context, uint64_t number) {
    Natural natural = {.context = context};
    for (; number; number >>= 32)
        vector_push(context, &natural.limbs, (uint32_t)number);
    return natural;
}

Natural natural_copy(const Natural *natural) {
    Natural copy = {.context = natural->context};
    natural_add(&copy, natural);
    return copy;
}

void natural_free(Natural *natural) {
    vector_free(natural->context, &natural->limbs);
}

void natural_append_digits(Natural *natural, Text digits, uint32_t base) {
    for (size_t at = 0; at < digits.size;) {
        uint32_t factor = 1, chunk = 0;
        for (; at < digits.size && factor <= UINT32_MAX / base; at++) {
            chunk = chunk * base + (uint32_t)hex_digit_value(digits.data[at]);
            factor *= base;
        }
        natural_multiply_add(natural, factor, chunk);
    }
}

uint64_t natural_bit_length(const Natural *natural) {
    if (!natural->limbs.count)
        return 0;
    uint64_t length = (uint64_t)(natural->limbs.count - 1) * 32;
    for (uint32_t top = natural->limbs.items[natural->limbs.count - 1]; top; top >>= 1)
        length++;
    return length;
}

bool natural_bit(const Natural *natural, uint64_t index) {
    return natural_limb(natural, index / 32) >> index % 32 & 1;
}

uint8_t natural_byte(const Natural *natural, uint64_t index) {
    return (uint8_t)(natural_limb(natural, index / 4) >> index % 4 * 8);
}

int natural_compare(const Natural *one, const Natural *other) {
    if (one->limbs.count != other->limbs.count)
        return one->limbs.count < other->limbs.count ? -1 : 1;
    for (uint32_t i = one->limbs.count; i--;)
        if (one->limbs.items[i] != other->limbs.items[i])
            return one->limbs.items[i] < other->limbs.items[i] ? -1 : 1;
    return 0;
}

void natural_multiply_add(Natural *natural, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t i = 0, count = natural->limbs.count; i < count; i++) {
        carry += (uint64_t)natural->limbs.items[i] * factor;
        natural->limbs.items[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry)
        vector_push(natural->context, &natural->limbs, (uint32_t)carry);
}

void natural_multiply_by_power_of_ten(Natural *natural, uint64_t power) {
    for (; power >= 9; power -= 9)
        natural_multiply_add(natural, 1000000000, 0);
    for (; power; power--)
        natural_multiply_add(natural, 10, 0);
}

void natural_shift_left(Natural *natural, uint64_t bits) {
    natural_multiply_add(natural, (uint32_t)1 << bits % 32, 0);
    uint32_t added = (uint32_t)(bits / 32);
    if (!added || !natural->limbs.count)
        return;
    vector_reserve(natural->context, &natural->limbs, added);
    memmove(natural->limbs.items + added, natural->limbs.items, natural->limbs.count * sizeof(uint32_t));
    memset(natural->limbs.items, 0, added * sizeof(uint32_t));
    natural->limbs.count += added;
}

void natural_add(Natural *natural, const Natural *other) {
    uint64_t carry = 0;
    for (uint32_t i = 0; i < other->limbs.count || carry; i++) {
        if (i == natural->limbs.count)
            vector_push(natural->context, &natural->limbs, 0);
        carry += (uint64_t)natural->limbs.items[i] + natural_limb(other, i);
        natural->limbs.items[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

void natural_subtract(Natural *natural, const Natural *other) {
    uint64_t borrow = 0;
    for (uint32_t i = 0; i < natural->limbs.count; i++) {
        uint64_t difference = (uint64_t)natural->limbs.items[i] - natural_limb(other, i) - borrow;
        natural->limbs.items[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
    trim_natural(natural);
}

void natural_truncate(Natural *natural, uint64_t width) {
    if (width / 32 >= natural->limbs.count)
        return;
    natural->limbs.count = (uint32_t)(width / 32) + 1;
    natural->limbs.items[width / 32] &= ((uint32_t)1 << width % 32) - 1;
    trim_natural(natural);
}
