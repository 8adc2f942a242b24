// Integers of any width, in decimal.
#include "ir/decimal/decimal.h"

// Negates a number below 2^width, modulo 2^width.
static void negate_natural(Natural *natural, uint64_t width) {
    Natural power = natural_of(natural->context, 1);
    natural_shift_left(&power, width);
    natural_subtract(&power, natural);
    natural_truncate(&power, width);
    natural_free(natural);
    *natural = power;
}

// Gives the magnitude.
static Natural read_wide_integer(const Module *module, const Constant *integer, bool *is_negative) {
    if (integer->kind == CONSTANT_INTEGER) {
        *is_negative = integer->integer < 0;
        return natural_of(module->context, *is_negative ? 0 - (uint64_t)integer->integer : (uint64_t)integer->integer);
    }
    Text spelling = symbol_text(module, integer->text);
    bool is_hexadecimal = spelling.data[0] == 'u' || spelling.data[0] == 's';
    size_t prefix = is_hexadecimal ? 3 : spelling.data[0] == '-';
    Text digits = {spelling.data + prefix, spelling.size - prefix};
    while (digits.size && digits.data[0] == '0')
        digits = (Text){digits.data + 1, digits.size - 1};
    // In either base, only the last N digits bear on the low N bits.
    uint64_t width = type_of(module, integer->type)->count;
    bool is_cut = digits.size > width;
    if (is_cut)
        digits = (Text){digits.data + digits.size - width, (size_t)width};
    Natural magnitude = natural_of(module->context, 0);
    natural_append_digits(&magnitude, digits, is_hexadecimal ? 16 : 10);
    // s0x takes its highest set bit as the sign.
    bool has_sign_bit = spelling.data[0] == 's' && !is_cut;
    if (has_sign_bit)
        negate_natural(&magnitude, natural_bit_length(&magnitude));
    *is_negative = spelling.data[0] == '-' || has_sign_bit;
    return magnitude;
}

Natural integer_literal_bits(const Module *module, const Constant *integer) {
    uint64_t width = type_of(module, integer->type)->count;
    bool is_negative = false;
    Natural bits = read_wide_integer(module, integer, &is_negative);
    natural_truncate(&bits, width);
    if (is_negative)
        negate_natural(&bits, width);
    return bits;
}

static void put_natural(Output *output, Natural *natural) {
    IdVector groups = {0};
    do {
        uint32_t group = natural_divide(natural, 1000000000);
        vector_push(output->context, &groups, group);
    } while (natural->limbs.count);
    for (uint32_t i = groups.count; i--;)
        put_format(output, "%0*u", i + 1 == groups.count ? 1 : 9, groups.items[i]);
    vector_free(output->context, &groups);
}

uint64_t json_integer_bits(const Module *module, const Constant *integer, bool is_signed) {
    uint64_t width = type_of(module, integer->type)->count;
    if (integer->kind == CONSTANT_INTEGER)
        return is_signed || integer->integer >= 0 ? 64 : width;
    Text spelling = symbol_text(module, integer->text);
    bool is_negative = spelling.data[0] == '-' || spelling.data[0] == 's';
    return is_negative || width / 4 < spelling.size ? width : 4 * spelling.size;
}

void put_json_integer(Output *output, const Module *module, const Constant *integer, bool is_signed) {
    uint64_t width = type_of(module, integer->type)->count;
    if (integer->kind == CONSTANT_INTEGER && (is_signed || integer->integer >= 0)) {
        put_signed(output, integer->integer);
        return;
    }
    Natural bits = integer_literal_bits(module, integer);
    if (is_signed && natural_bit(&bits, width - 1)) {
        put_char(output, '-');
        negate_natural(&bits, width);
    }
    put_natural(output, &bits);
    natural_free(&bits);
}
