// Constants (LangRef, "Constants"). They are hash-consed and never change; nothing is folded.
#ifndef IRTX_IR_CONSTANTS_H
#define IRTX_IR_CONSTANTS_H

#include "ir/instructions.h"

typedef enum {
    CONSTANT_INTEGER = 1,  // integer: sign-extended from the type's width, so `i1 true` is -1
    CONSTANT_WIDE_INTEGER, // text: the spelling of a number that needs more than 64 bits
    CONSTANT_FLOAT,        // text: its spelling
    CONSTANT_NULL,
    CONSTANT_NONE,
    CONSTANT_UNDEF,
    CONSTANT_POISON,
    CONSTANT_ZERO,          // zeroinitializer
    CONSTANT_STRING,        // text: the bytes of c"..."
    CONSTANT_AGGREGATE,     // operands: the fields or elements of a struct, array or vector
    CONSTANT_SPLAT,         // operands: the element
    CONSTANT_EXPRESSION,    // opcode, operation, flags and operands as in an Inst; source_type and inrange, or indices
    CONSTANT_BLOCK_ADDRESS, // operands: the function; block
    CONSTANT_DSO_LOCAL_EQUIVALENT, // operands: the function
    CONSTANT_NO_CFI,               // operands: the function
    CONSTANT_PTRAUTH,              // operands
    CONSTANT_ASM, // text, constraints; operation: a bit for each flag, from WORD_sideeffect on. Only a callee.
} ConstantKind;

struct Constant {
    // What makes a constant distinct.
    uint8_t kind, opcode;
    Word operation;
    uint8_t inrange_operand; // before LLVM 19: the operand of a getelementptr that is marked inrange, or 0
    uint32_t flags;
    TypeId type;
    ListId operands; // from constant_operand_list()
    union {
        int64_t integer;
        struct {
            Symbol text, constraints;
        };
        struct {
            TypeId source_type;
            ListId inrange; // two i64 constants: inrange(start, end)
        };
        ListId indices;
        Value block;
    };

    Place place;       // where it first stood
    uint32_t depth;    // of the constants nested in it
    ListId first_list; // a shortcut past the hash table of lists; see constant_operand_list() in constants.c
};

static inline Constant *constant_of(const Module *module, Value value) {
    return pool_at(&module->constants, value_index(value));
}

// The record of a constant of this kind, or NULL for any other value.
static inline const Constant *as_constant(const Module *module, Value value, ConstantKind kind) {
    return value_tag(value) == VALUE_CONSTANT && constant_of(module, value)->kind == kind ? constant_of(module, value)
                                                                                          : NULL;
}

// undef or poison.
static inline bool constant_is_undefined(const Module *module, Value value) {
    return as_constant(module, value, CONSTANT_UNDEF) || as_constant(module, value, CONSTANT_POISON);
}

// dso_local_equivalent or no_cfi, whose one operand is the function.
static inline bool constant_wraps_function(const Module *module, Value value) {
    return as_constant(module, value, CONSTANT_DSO_LOCAL_EQUIVALENT) || as_constant(module, value, CONSTANT_NO_CFI);
}

static inline List constant_operands(const Module *module, Value value) {
    return list_of(module, constant_of(module, value)->operands);
}

// The function of a blockaddress, a dso_local_equivalent or a no_cfi.
static inline Value wrapped_function(const Module *module, Value value) {
    return constant_operands(module, value).items[0];
}

// The list for a constant's `operands`. It may differ from the one that list_intern() gives for the same values.
ListId constant_operand_list(Module *module, const Value *operands, uint32_t count);

// The constant that `shape` describes. Start from a zeroed record, or from a copy of another constant.
Value constant_intern(Module *module, const Constant *shape);

// `integer` is cut to the type's width. For a vector type, it fills every lane.
Value constant_integer(Module *module, TypeId type, int64_t integer);

// null, none, undef, poison or zeroinitializer.
Value constant_simple(Module *module, ConstantKind kind, TypeId type);
Value constant_aggregate(Module *module, TypeId type, const Value *elements, uint32_t count);

// A vector with `element` in every lane, spelled as every LLVM reads it. A longer fixed vector than this is an error.
enum { MOST_SPELLED_LANES = 1 << 16 };
Value constant_splat(Module *module, TypeId type, Value element);

// `value` itself if it has the type already. Where pointers are opaque, so is a bitcast between pointers.
Value constant_cast(Module *module, Opcode opcode, Value value, TypeId type);

// The cast that leads from one pointer type to another: addrspacecast, or else bitcast.
Opcode pointer_cast_opcode(const Module *module, TypeId from, TypeId to);

// A constant expression in the form of an instruction. Do not change its operands.
Inst expression_as_inst(const Module *module, const Constant *constant);

// The constant expression that has the form of `inst`.
Value inst_as_expression(Module *module, const Inst *inst, uint8_t inrange_operand);

// The value of an integer or a zeroinitializer, or of a vector that holds the same one in each lane.
// False for anything else, and for a number that needs more than 64 bits.
bool constant_as_integer(const Module *module, Value value, int64_t *integer);

// `value` without the constant bitcasts around it.
Value strip_bitcasts(const Module *module, Value value);

static inline int64_t sign_extend(uint64_t bits, uint64_t width) {
    if (width >= 64)
        return (int64_t)bits;
    uint64_t sign = (uint64_t)1 << (width - 1);
    return (int64_t)(((bits & (2 * sign - 1)) ^ sign) - sign);
}

typedef enum { INTEGER_FITS_SIGNED, INTEGER_FITS_UNSIGNED, INTEGER_IS_WIDE, INTEGER_IS_MALFORMED } IntegerFit;

// Reads a decimal, u0x or s0x integer. `low_bits` gets its low 64 bits, however wide it is.
IntegerFit read_integer(Text spelling, int64_t *low_bits);

#endif
