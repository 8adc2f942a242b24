// The attribute that says whether `c-abi` is to lower a function or a call, or has done so.
#ifndef IRTX_PASSES_ABI_MARKS_H
#define IRTX_PASSES_ABI_MARKS_H

#include "ir/ir.h"

// The attribute or annotation that c-abi<marked> looks for. As an attribute, it gets the value "lowered".
#define C_ABI_MARKER "irtx-c-abi"
#define C_ABI_LOWERED "lowered"

static inline bool is_marked_as_lowered(const Module *module, const Signature *signature) {
    const Attribute *mark = attributes_find_string(module, signature->function, SYMBOL_irtx_c_abi);
    return mark && symbol_is(module, mark->value, C_ABI_LOWERED);
}

static inline void mark_as_lowered(Module *module, Signature *signature) {
    AttributeSet expanded = attributes_expand(module, signature->function);
    expanded = attributes_add(module, expanded, attribute_string(module, SYMBOL_irtx_c_abi, C_ABI_LOWERED));
    signature->function = attributes_as_group(module, expanded);
}

#endif
