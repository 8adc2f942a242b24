// The globals whose names start with "llvm.": intrinsic functions, and the variables that LLVM gives a meaning.
// Each Global carries its row of ir/intrinsics.def, so nothing else needs to look at such a name.
#ifndef IRTX_IR_INTRINSICS_H
#define IRTX_IR_INTRINSICS_H

#include "ir/module.h"

typedef enum {
    INTRINSIC_NONE,    // the name does not start with "llvm."
    INTRINSIC_UNKNOWN, // it does, but the table has no row for it
#define INTRINSIC(id, name, signature, traits, from, until) INTRINSIC_##id,
#include "ir/intrinsics.def"
    INTRINSIC_COUNT
} Intrinsic;

enum {
    IS_OVERLOADED = 1 << 0,   // its name may have type suffixes, as in llvm.ctpop.i32
    HAS_OTHER_FORMS = 1 << 1, // some versions give it another number of parameters than the row does
    IS_FAMILY = 1 << 2,       // the row stands for every name that goes on from it
    IS_VARIABLE = 1 << 3,
    // A pointer argument with no `align` may have any address. Other intrinsics require the attribute, or without it
    // assume the alignment of a type.
    DEFAULTS_TO_UNALIGNED = 1 << 4,
    IS_MEMCPY = 1 << 5, // llvm.memcpy or a variant of it
    IS_MEMSET = 1 << 6, // llvm.memset or a variant of it
    IS_ANNOTATION = 1 << 7,
    FILLS_VA_LIST = 1 << 8,
    // It loads a vector through its first argument, or stores its first through its second. If the pointer has no
    // align, it has the ABI alignment of the vector, or of one lane.
    ALIGNS_AS_VECTOR = 1 << 9,
    ALIGNS_AS_LANE = 1 << 10,
    IS_TIED_TO_TARGET = 1 << 11,       // though its name has no architecture's prefix
    CALLS_TARGET = 1 << 12,            // it makes a call; see read_wrapped_call()
    RETURNS_FOR_CALLER = 1 << 13,      // the function that calls it may return from inside it
    READS_FRAME = 1 << 14,             // its result tells which function it stands in, so inlining changes it
    CALLS_FUNCTIONS = 1 << 15,         // LLVM makes calls of the functions among its arguments, or copies their types
    COUNTS_CALLER_ARGUMENTS = 1 << 16, // it holds the index of an argument of the function that calls it
    NEEDS_NO_MATH_LIBRARY = 1 << 17,   // it may take a float, and never becomes a call of a function in <math.h>
};

// What a result or a parameter may be.
typedef enum {
    SHAPE_end,
    SHAPE_unchecked, // the whole signature is left to LLVM
    SHAPE_void,
    SHAPE_i1,
    SHAPE_i8,
    SHAPE_i32,
    SHAPE_ptr,
    SHAPE_any,
    SHAPE_any_int,   // an integer, or a vector of them
    SHAPE_any_float, // a float, or a vector of them
    SHAPE_int_vector,
    SHAPE_float_vector,
    SHAPE_mask, // a vector of i1
    SHAPE_struct,
    SHAPE_same,    // the type before it
    SHAPE_element, // the element of the last parameter
    // The rest must be given as constants.
    SHAPE_immarg_i1,
    SHAPE_immarg_i32,
    SHAPE_immarg_alignment, // an integer that is a power of two
} Shape;

enum { LONGEST_SIGNATURE = 7 };

typedef struct {
    char name[44];                            // without "llvm." and type suffixes
    uint8_t signature[LONGEST_SIGNATURE + 1]; // the result, the parameters, and SHAPE_end
    uint32_t traits;
    Versions versions; // that know the name; the others take it for an ordinary symbol
} IntrinsicInfo;

extern const IntrinsicInfo intrinsic_table[INTRINSIC_COUNT];

// intrinsic_is(id, A | B) holds for either trait.
static inline bool intrinsic_is(Intrinsic intrinsic, unsigned traits) {
    return intrinsic_table[intrinsic].traits & traits;
}

Intrinsic intrinsic_named(Text name);

// The full name, with a suffix for each of these types. They are integers, floats, pointers or vectors of them.
const char *intrinsic_name(const Module *module, Intrinsic intrinsic, const TypeId *overloads, uint32_t count);

#endif
