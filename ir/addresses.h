// Follows a constant pointer to the global that it points into, and reads the string that is there.
#ifndef IRTX_IR_ADDRESSES_H
#define IRTX_IR_ADDRESSES_H

#include "ir/ir.h"
#include "ir/target/layout.h"

typedef struct {
    Value base; // a global, or the constant at which the walk stopped, such as null or undef
    int64_t offset;
} ConstantAddress;

// The layout for code that only reads: the module's, else its triple's, else LLVM's defaults. The module stays as
// it is.
DataLayout *layout_for_reading(Module *module);

// Adds to `*offset` the bytes that a getelementptr steps over. False if that is no constant.
bool gep_constant_offset(DataLayout *layout, const Inst *gep, int64_t *offset);

// Looks through casts and constant offsets.
ConstantAddress constant_address(DataLayout *layout, Value pointer);

// The bytes of a constant array of i8. Any that follow them are zero; undefined bytes count as zero.
// False if it is no such array, or holds an expression.
bool constant_bytes(Module *module, Value array, Text *bytes);

// The bytes that `pointer` points at, up to a NUL or the end of their array. False unless it points into an array
// of i8 in an initialiser, which may lie in a struct or another array, or behind an alias.
bool constant_string_at(DataLayout *layout, Value pointer, Text *string);

#endif
