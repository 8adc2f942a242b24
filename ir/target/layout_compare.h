// Where two data layouts disagree about a type, and where LLVM's versions disagree about i128.
#ifndef IRTX_IR_TARGET_LAYOUT_COMPARE_H
#define IRTX_IR_TARGET_LAYOUT_COMPARE_H

#include "ir/target/layout.h"

// Zero it and set both layouts. It remembers its answers.
typedef struct {
    DataLayout *one, *other;
    VECTOR(uint8_t) answers; // by TypeId
} LayoutComparison;

// Whether a sized type, and each type within it, has the same size and offsets under both. Alignment alone does not
// count. With `other` NULL, every type agrees.
bool layouts_agree(LayoutComparison *comparison, TypeId type);

// LLVM 18 and later add i128:128 to an older x86 layout when they compile it, but not when opt reads the text.
// LLVM 22 does the same for WebAssembly, PowerPC64, SPARC and MIPS64.
typedef struct {
    LayoutComparison comparison; // the layout as written, and upgraded
    Map warned;
} I128Watch;

I128Watch i128_watch(DataLayout *layout);

// Warns, once for each type, that the upgrade would change its layout.
void i128_warn(I128Watch *watch, TypeId type, Place place);

// The same, but only if the upgrade does change it.
void i128_check(I128Watch *watch, TypeId type, Place place);

#endif
