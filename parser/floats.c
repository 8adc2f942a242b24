// Checks that a floating-point literal suits its type (LangRef, "Simple Constants"). The spelling is what is kept.
#include "parser/actions.h"

// Whether the double with these bits is also a number of a narrower format.
static bool double_fits(uint64_t bits, int exponent_bits, int fraction_bits) {
    uint64_t fraction = bits & (((uint64_t)1 << 52) - 1);
    int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
    int largest = (1 << (exponent_bits - 1)) - 1;
    int dropped = 52 - fraction_bits;
    if (exponent == -1023)
        return !fraction;
    if (exponent > largest && exponent != 1024)
        return false;
    if (exponent < 1 - largest)
        dropped += 1 - largest - exponent; // a subnormal has fewer digits
    return dropped <= 52 && !(fraction & (((uint64_t)1 << dropped) - 1));
}

// 0x and up to 16 digits: the bits of a double, whatever the type.
static bool double_bits_fit(Text digits, TypeId type) {
    while (digits.size > 16 && digits.data[0] == '0')
        digits = (Text){digits.data + 1, digits.size - 1};
    uint64_t bits = 0;
    for (size_t at = 0; at < digits.size; at++)
        bits = bits << 4 | (uint64_t)hex_digit_value(digits.data[at]);
    if (digits.size > 16)
        return false;
    switch (type) {
    case TYPE_HALF:
        return double_fits(bits, 5, 10);
    case TYPE_BFLOAT:
        return double_fits(bits, 8, 7);
    case TYPE_FLOAT:
        return double_fits(bits, 8, 23);
    default:
        return type == TYPE_DOUBLE;
    }
}

// Decimals are rounded to any type, as LLVM 23 does; older ones refuse those that are inexact.
static bool float_literal_fits(const Module *module, Text text, TypeId type) {
    if (text_starts_with(text, "f0x"))
        return (text.size - 3) * 4 <= type_primitive_bits(module, type);
    if (!text_starts_with(text, "0x") || memchr(text.data, '.', text.size))
        return true;
    switch (text.data[2]) {
    case 'H':
        return type == TYPE_HALF;
    case 'R':
        return type == TYPE_BFLOAT;
    case 'K':
        return type == TYPE_X86_FP80 && text.size <= 3 + 20;
    case 'L':
        return type == TYPE_FP128 && text.size <= 3 + 32;
    case 'M':
        return type == TYPE_PPC_FP128 && text.size <= 3 + 32;
    default:
        return double_bits_fit((Text){text.data + 2, text.size - 2}, type);
    }
}

void check_float_literal(Parser *parser, TypeId type, Token literal) {
    Module *module = parser->module;
    if (!type_is_float(type))
        reject_at(parser, literal, "a floating-point number cannot have the type '%s'", type_string(module, type));
    if (!float_literal_fits(module, symbol_text(module, literal.value), type))
        reject_at(parser, literal, "these bits are not a value of the type '%s'", type_string(module, type));
}
