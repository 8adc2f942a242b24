// The globals whose names start with "llvm.": intrinsic functions, and the variables that LLVM gives a meaning.
// Each Global carries its row of ir/intrinsics.def, so nothing else needs to look at such a name.
#ifndef IRTX_IR_INTRINSICS_H
#define IRTX_IR_INTRINSICS_H

#include "ir/module.h"
#include "support/output.h"

typedef enum {
    INTRINSIC_NONE,    // the name does not start with "llvm."
    INTRINSIC_UNKNOWN, // it does, but the table has no row for it
#define INTRINSIC(id, name, signature, traits, from, until) INTRINSIC_##id,
#define EARLIER(id, signature, from, until)
#define UPGRADED(id, signature, from, until)
#include "ir/intrinsics.def"
    INTRINSIC_COUNT
} Intrinsic;

enum {
    IS_OVERLOADED = 1 << 0, // its name may have type suffixes, as in llvm.ctpop.i32
    CAN_BE_INVOKED = 1 << 1,
    IS_FAMILY = 1 << 2, // the row stands for every name that goes on from it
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
    IS_CONSTRAINED = 1 << 18,          // its last arguments are a rounding mode and an exception behaviour
    CHECKS_LANES = 1 << 19,            // see SHAPE_int_vector
    IS_DEBUG_INFO = 1 << 20,           // from LLVM 19 on, a debug record stands for it
    BECOMES_CALL = 1 << 21,            // of a run-time function, so in a funclet it needs the bundle of a call
};

// What a result or a parameter may be.
typedef enum {
    SHAPE_end,
    SHAPE_unchecked, // the whole signature is left to LLVM
    SHAPE_varargs,
    SHAPE_void,
    SHAPE_token,
    SHAPE_metadata,
    SHAPE_double,
    SHAPE_i1,
    SHAPE_i8,
    SHAPE_i16,
    SHAPE_i32,
    SHAPE_i64,
    SHAPE_ptr,       // in address space 0; as a typed pointer, i8*
    SHAPE_other_ptr, // the same with another pointee: A's element if A is a vector, {} for any other A, else i8*
    SHAPE_struct0,   // a literal struct, whose fields are the next shapes
    SHAPE_struct2 = SHAPE_struct0 + 2,
    SHAPE_struct3,
    SHAPE_struct4,
    SHAPE_struct5,
    SHAPE_struct6,
    SHAPE_struct7,
    SHAPE_struct8,
    // These follow from the signature's first overloaded type, A, or its second, B.
    SHAPE_same_A,
    SHAPE_same_B,
    SHAPE_mask_A, // i1, or a vector of it with as many lanes
    SHAPE_mask_B,
    SHAPE_element_A,
    SHAPE_part_A, // A's lanes, shared out between all that have this shape
    // The rest are overloaded: each adds its type to the name.
    SHAPE_any,
    SHAPE_any_int,   // an integer, or a vector of them
    SHAPE_any_float, // a float, or a vector of them
    SHAPE_any_vector,
    SHAPE_any_pointer,
    SHAPE_pointers_A, // a vector of them with as many lanes
    // Before LLVM 23, these are no more than any_vector, any_int and any_float, unless the row CHECKS_LANES.
    SHAPE_int_vector,
    SHAPE_float_vector,
    SHAPE_pointer_vector,
    SHAPE_scalar_int,
    SHAPE_scalar_float,

    IS_IMMEDIATE = 128, // `immarg`: the argument must be a constant number
    SHAPE_imm_any_int = IS_IMMEDIATE | SHAPE_any_int,
    SHAPE_imm_double = IS_IMMEDIATE | SHAPE_double,
    SHAPE_imm_i1 = IS_IMMEDIATE | SHAPE_i1,
    SHAPE_imm_i8 = IS_IMMEDIATE | SHAPE_i8,
    SHAPE_imm_i32 = IS_IMMEDIATE | SHAPE_i32,
    SHAPE_imm_i64 = IS_IMMEDIATE | SHAPE_i64,
    SHAPE_imm_same_B = IS_IMMEDIATE | SHAPE_same_B,
} Shape;

// 0 for a shape that is no struct.
static inline unsigned shape_field_count(Shape shape) {
    return shape >= SHAPE_struct0 && shape <= SHAPE_struct8 ? shape - SHAPE_struct0 : 0;
}

// The result and the parameters, and then SHAPE_end.
typedef struct {
    uint8_t shapes[12];
} IntrinsicSignature;

typedef struct {
    uint32_t traits;
    uint16_t name_offset;         // see intrinsic_base_name()
    Versions versions;            // that know the name; the others take it for an ordinary symbol
    IntrinsicSignature signature; // in the newest of those
} IntrinsicInfo;

extern const IntrinsicInfo intrinsic_table[INTRINSIC_COUNT];

// intrinsic_is(id, A | B) holds for either trait.
static inline bool intrinsic_is(Intrinsic intrinsic, unsigned traits) {
    return intrinsic_table[intrinsic].traits & traits;
}

// Without "llvm." and type suffixes.
const char *intrinsic_base_name(Intrinsic intrinsic);
enum { LONGEST_INTRINSIC_NAME = 63 };

// The row of a name in any version. After an overloaded name only type suffixes may follow, as any other word may make
// it a new intrinsic of a later LLVM.
Intrinsic intrinsic_named(Text name);

// The row as which one version reads a name that starts with "llvm.". It takes any word for a suffix.
Intrinsic intrinsic_in_version(Text name, Version version);

// Whether a name that starts with "llvm." goes on with the prefix of one of LLVM's targets, as llvm.x86.rdtsc does.
bool is_target_intrinsic_name(Text name);

// The signature that a version has for an intrinsic, for `index` 0, and then those that it upgrades; NULL after the
// last.
const IntrinsicSignature *intrinsic_signature(Intrinsic intrinsic, Version version, unsigned index);

// A type as an intrinsic's name has it, such as "v4f32" or "p0i8".
void put_type_suffix(Output *output, const Module *module, TypeId type);

// The full name, with a suffix for each of these types.
const char *intrinsic_name(const Module *module, Intrinsic intrinsic, const TypeId *overloads, uint32_t count);

// The name that a version gives a declaration of this type. NULL if the table does not tell.
const char *intrinsic_name_in(const Module *module, Intrinsic intrinsic, TypeId function, Version version);

// In a version, and without the variable ones.
uint32_t intrinsic_parameter_count(Intrinsic intrinsic, Version version);

#endif
