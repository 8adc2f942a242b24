// The exact value of a floating-point literal (LangRef, "Simple Constants").
#ifndef IRTX_IR_DECIMAL_REAL_H
#define IRTX_IR_DECIMAL_REAL_H

#include "ir/decimal/natural.h"
#include "ir/types.h"

typedef struct {
    int64_t precision;        // the bits of the significand, its leading one included
    int64_t lowest_exponent;  // of the last bit of the smallest number
    int64_t highest_exponent; // of the first bit of the largest
} RealFormat;

// A finite one is significand * 2^exponent.
typedef struct {
    enum { REAL_FINITE, REAL_INFINITE, REAL_NAN } kind;
    bool is_negative;
    Natural significand;
    int64_t exponent;
} Real;

RealFormat real_format(TypeId type);

// Reads any spelling that the parser accepted for this type. Free the significand afterwards.
Real real_read(Context *context, Text spelling, TypeId type);

// Rounds to the nearest number of the format, ties to even. The significand then has `precision` bits, unless
// the number is subnormal.
void real_round(Real *real, RealFormat format);

#endif
