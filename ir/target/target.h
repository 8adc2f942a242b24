// What a target triple says, and the built-in data layouts.
#ifndef IRTX_IR_TARGET_TARGET_H
#define IRTX_IR_TARGET_TARGET_H

#include "support/context.h"

typedef enum { ARCH_OTHER, ARCH_X86_64, ARCH_I686, ARCH_ARM, ARCH_AARCH64 } Architecture;

// SYSTEM_ELF is Linux, the BSDs, bare metal, and a triple that names no system.
typedef enum { SYSTEM_ELF, SYSTEM_NACL, SYSTEM_DARWIN, SYSTEM_WINDOWS, SYSTEM_OTHER } System;

typedef struct {
    Architecture architecture;
    System system;
    bool is_big_endian;
    bool has_32_bit_pointers;
    bool is_hard_float; // ARM: the triple ends in eabihf
    bool is_android;
    bool is_gnu; // on Windows: MinGW or Cygwin
} Target;

Target target_parse(Text triple);

// The layout that LLVM gives the target, or NULL if irtx does not know it. LLVM's tools insist on their own
// version's string, so `as_llvm_14` picks the one for modules with typed pointers.
const char *target_layout_string(Context *context, Target target, bool as_llvm_14);

#endif
