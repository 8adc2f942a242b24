// Which x86 vector registers a function may use. Where a vector travels depends on it.
#ifndef IRTX_PASSES_ABI_FEATURES_H
#define IRTX_PASSES_ABI_FEATURES_H

#include "ir/ir.h"

// Each level takes in those before it.
typedef enum { X86_PLAIN, X86_MMX, X86_SSE, X86_SSE2, X86_AVX, X86_AVX512 } X86Level;

typedef struct {
    uint8_t level;  // what the function surely has
    uint8_t cap;    // the most that its "-feature" entries leave possible
    bool names_cpu; // a processor that may bring more than `level`
} X86Features;

// Reads "target-features" and "target-cpu" from a function's attributes.
X86Features x86_features_read(const Module *module, AttributeSet set, X86Level baseline);

#endif
