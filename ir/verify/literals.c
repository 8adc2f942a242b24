// Checks that a constant suits its type (LangRef, "Simple Constants" and "Complex Constants").
#include "ir/verify/rules.h"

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

// What a message calls a constant that cannot have its type, or NULL if it can.
static const char *misfit_literal(const Module *module, const Constant *constant) {
    TypeId type = constant->type;
    const Type *record = type_of(module, type);
    bool has_values = type > TYPE_METADATA && record->kind != TYPE_FUNCTION;
    switch ((ConstantKind)constant->kind) {
    case CONSTANT_INTEGER:
    case CONSTANT_WIDE_INTEGER:
        return record->kind == TYPE_INTEGER || record->kind == TYPE_BYTE ? NULL : "an integer";
    case CONSTANT_FLOAT:
        return type_is_float(type) ? NULL : "a floating-point number";
    case CONSTANT_NULL:
        return record->kind == TYPE_POINTER ? NULL : "'null'";
    case CONSTANT_NONE:
        return type == TYPE_TOKEN ? NULL : "'none'";
    case CONSTANT_UNDEF:
        return has_values ? NULL : "'undef'";
    case CONSTANT_POISON:
        return has_values ? NULL : "'poison'";
    case CONSTANT_ZERO:
        return has_values ? NULL : "'zeroinitializer'";
    case CONSTANT_STRING: {
        size_t size = symbol_text(module, constant->text).size;
        bool fits = record->kind == TYPE_ARRAY && record->count == size &&
                    type_primitive_bits(module, record->element) == 8 && !type_is_vector(module, record->element);
        return fits ? NULL : arena_format(module->context, "a string of %u bytes", (unsigned)size);
    }
    case CONSTANT_AGGREGATE:
        return type_is_aggregate(module, type) || (record->kind == TYPE_VECTOR && !record->is_scalable)
                   ? NULL
                   : "a list of elements";
    case CONSTANT_BLOCK_ADDRESS:
    case CONSTANT_DSO_LOCAL_EQUIVALENT:
    case CONSTANT_NO_CFI:
    case CONSTANT_ASM:
        return record->kind == TYPE_POINTER ? NULL : "an address";
    case CONSTANT_EXPRESSION:
        if (!opcode_table[constant->opcode].constant_until)
            module_fail(module, constant->place, "'%s' cannot be a constant expression",
                        opcode_table[constant->opcode].name);
        return NULL;
    case CONSTANT_SPLAT:
    case CONSTANT_PTRAUTH:
        return NULL; // their operands decide
    }
    return "a missing value";
}

void check_literal(const Module *module, const Constant *constant) {
    const char *misfit = misfit_literal(module, constant);
    if (misfit)
        module_fail(module, constant->place, "%s cannot have the type '%s'", misfit,
                    type_string(module, constant->type));
    if (constant->kind == CONSTANT_FLOAT &&
        !float_literal_fits(module, symbol_text(module, constant->text), constant->type))
        module_fail(module, constant->place, "these bits are not a value of the type '%s'",
                    type_string(module, constant->type));
}

void check_inrange(const Module *module, ListId inrange, Place place) {
    List bounds = list_of(module, inrange);
    int64_t start = 0, end = 0;
    if (bounds.count != 2 || !constant_as_integer(module, bounds.items[0], &start) ||
        !constant_as_integer(module, bounds.items[1], &end) || start >= end)
        module_fail(module, place, "the end of 'inrange' must be past its start");
}
