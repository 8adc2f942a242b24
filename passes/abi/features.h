// What the two x86 classifiers share: which vector registers a function may use, and so where a vector is passed.
#ifndef IRTX_PASSES_ABI_FEATURES_H
#define IRTX_PASSES_ABI_FEATURES_H

#include "passes/abi/classify.h"

// Each level includes those before it.
typedef enum { X86_PLAIN, X86_MMX, X86_SSE, X86_SSE2, X86_AVX, X86_AVX512 } X86Level;

typedef struct {
    uint8_t level;  // what the function surely has
    uint8_t cap;    // the most that its "-feature" entries leave possible
    bool names_cpu; // a processor that may bring more than `level`
} ODD_SIZED X86Features;

// For the table of psABIs. A site's variant holds its X86Features.
void x86_64_start(Classifier *classifier);
void i386_start(Classifier *classifier);
uint32_t x86_site_variant(Classifier *classifier, const PlanSite *site);
void x86_site_planned(Classifier *classifier, const PlanSite *site, const Plan *plan);

// The features of the signature that is being classified.
X86Features x86_features(const Classifier *classifier);

// Whether it has registers for a vector of 16, 32 or 64 bytes. Fails if the function's attributes leave that open.
bool x86_has_registers_for(Classifier *classifier, const Passing *passing, uint64_t size);

// The name of the registers for a vector of this size.
const char *x86_vector_bank(uint64_t size);

#endif
