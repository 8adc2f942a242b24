// Integers of any width, in decimal.
#include "ir/decimal/decimal.h"
#include "ir/decimal/natural.h"

typedef struct {
    Natural magnitude;
    bool is_negative;
} WideInteger;

// Keeps the value modulo 2^width, and changes its sign. The magnitude is below 2^width and not 0.
static void wrap_wide_integer(WideInteger *integer, uint64_t width) {
    Natural power = natural_of(integer->magnitude.context, 1);
    natural_shift_left(&power, width);
    natural_subtract(&power, &integer->magnitude);
    natural_free(&integer->magnitude);
    *integer = (WideInteger){power, !integer->is_negative};
}

static WideInteger read_wide_integer(const Module *module, const Constant *constant) {
    if (constant->kind == CONSTANT_INTEGER) {
        uint64_t bits = (uint64_t)constant->integer;
        return (WideInteger){natural_of(module->context, constant->integer < 0 ? 0 - bits : bits),
                             constant->integer < 0};
    }
    Text spelling = symbol_text(module, constant->text);
    bool is_hexadecimal = spelling.data[0] == 'u' || spelling.data[0] == 's';
    WideInteger integer = {natural_of(module->context, 0), spelling.data[0] == '-'};
    size_t prefix = is_hexadecimal ? 3 : integer.is_negative;
    natural_append_digits(&integer.magnitude, (Text){spelling.data + prefix, spelling.size - prefix},
                          is_hexadecimal ? 16 : 10);
    // s0x takes its highest set bit as the sign.
    if (spelling.data[0] == 's' && integer.magnitude.limbs.count)
        wrap_wide_integer(&integer, natural_bit_length(&integer.magnitude));
    return integer;
}

static bool wide_integer_fits(const WideInteger *integer, uint64_t width, bool is_signed) {
    if (!is_signed)
        return !integer->is_negative;
    if (natural_bit_length(&integer->magnitude) < width)
        return true;
    Natural rest = natural_copy(&integer->magnitude);
    natural_truncate(&rest, width - 1);
    bool is_lowest = integer->is_negative && !rest.limbs.count;
    natural_free(&rest);
    return is_lowest;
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

void put_json_integer(Output *output, const Module *module, const Constant *integer, bool is_signed) {
    uint64_t width = type_of(module, integer->type)->count;
    if (integer->kind == CONSTANT_INTEGER && (is_signed || integer->integer >= 0)) {
        put_signed(output, integer->integer);
        return;
    }
    WideInteger wide = read_wide_integer(module, integer);
    natural_truncate(&wide.magnitude, width);
    if (wide.magnitude.limbs.count && !wide_integer_fits(&wide, width, is_signed))
        wrap_wide_integer(&wide, width);
    if (wide.magnitude.limbs.count && wide.is_negative)
        put_char(output, '-');
    put_natural(output, &wide.magnitude);
    natural_free(&wide.magnitude);
}
