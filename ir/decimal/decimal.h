// Reads the bits of integer and floating-point constants, and writes them as JSON numbers. It uses only integer
// arithmetic, so the result depends on neither the locale nor the host's floating-point types.
#ifndef IRTX_IR_DECIMAL_DECIMAL_H
#define IRTX_IR_DECIMAL_DECIMAL_H

#include "ir/decimal/natural.h"
#include "ir/ir.h"

// The two's complement of a CONSTANT_INTEGER or CONSTANT_WIDE_INTEGER, in its type's width. Free it afterwards.
Natural integer_literal_bits(const Module *module, const Constant *integer);

// Whether a CONSTANT_FLOAT is spelled as the bits of its own type, as in 0xK... and f0x...; if so, it sets `bits`.
bool float_literal_bits(const Module *module, const Constant *number, Natural *bits);

// Whether a CONSTANT_FLOAT is spelled as only LLVM 23 reads it: as f0x3F800000, 0x1.8p3, +inf or -qnan; or as a decimal
// that changes on its way through a double, or whose type is wider than that.
bool is_new_float_spelling(Text text);
bool is_inexact_decimal(const Module *module, const Constant *number);

// The spelling that every LLVM reads for one of those. NULL for a ppc_fp128 that no one double holds.
const char *float_bits_spelling(const Module *module, const Constant *number);

// A CONSTANT_INTEGER or CONSTANT_WIDE_INTEGER, with every digit.
void put_json_integer(Output *output, const Module *module, const Constant *integer, bool is_signed);

// At most how many bits put_json_integer() has to convert. Its time grows with the square of that.
uint64_t json_integer_bits(const Module *module, const Constant *integer, bool is_signed);

// A CONSTANT_FLOAT, with the fewest digits that read back as the same value: as a double, or as its own type if
// that is wider. It always has a '.' or an exponent. JSON has no number for the strings "NaN", "Infinity" and
// "-Infinity".
void put_json_float(Output *output, const Module *module, const Constant *number);

#endif
