// What LLVM's code generator for a triple can do, and since when. back_ends.def has the rows.
#ifndef IRTX_IR_TARGET_BACK_END_H
#define IRTX_IR_TARGET_BACK_END_H

#include "ir/dialect/versions.h"
#include "ir/target/triple.h"

// Those whose processors and features irtx knows. Several architectures may share one.
typedef enum {
    BACK_END_NONE,
    BACK_END_AARCH64,
    BACK_END_AMDGPU,
    BACK_END_ARM,
    BACK_END_NVPTX,
    BACK_END_POWERPC,
    BACK_END_RISCV,
    BACK_END_SYSTEMZ,
    BACK_END_WASM,
    BACK_END_X86,
} BackEnd;

enum {
    HAS_NO_LIBM = 1 << 0,                // there is no C library, or its `int` has 16 bits
    HAS_EXP10 = 1 << 1,                  // the C library has that function
    ONCE_LOST_PRESERVED_RESULT = 1 << 2, // preserve_mostcc and preserve_allcc restored the register of the result
};

// The first version that compiles llvm.minimum for any type on any target.
enum { FIRST_GENERAL_MINIMUM = 19 };

typedef struct {
    uint8_t back_end, traits;
    Version first_with_minimum;
} ODD_SIZED CodeGenerator;

CodeGenerator code_generator_for(Triple triple);

// What a version has in place of one specification of a newer data layout: the same, another, or nothing. It knows only
// the architectures with no built-in layouts.
Text specification_in_version(Triple triple, Text specification, Version version);

// Whether a name is that of a target's intrinsic which every version has.
bool is_lasting_target_intrinsic(Text name);

#endif
