// The C ABI classifiers, one for each psABI, and what they share. Each fills in a plan.
#ifndef IRTX_PASSES_ABI_CLASSIFY_H
#define IRTX_PASSES_ABI_CLASSIFY_H

#include "passes/abi/c_type.h"
#include "passes/abi/features.h"
#include "passes/abi/plan.h"

typedef struct {
    Module *module;
    CTypes types;
    bool explains;        // `where` is wanted
    bool has_integer_m64; // x86-64: <1 x i64> has the class INTEGER
    Map warned;           // the types that have had their warning

    // Of the signature in hand.
    Plan *plan;
    bool is_hard_float;
    X86Features features;
} Classifier;

void classify_x86_64(Classifier *classifier);
void classify_i386(Classifier *classifier);
void classify_arm(Classifier *classifier);
void classify_aarch64(Classifier *classifier);

// The C type of an argument or the result. NULL if there is nothing left to decide: it is void, or the sret
// pointer, or has no C type, or has a register of its own.
const CType *passing_c_type(Classifier *classifier, Passing *passing);

// The same, but an empty type is decided at once: it travels nowhere.
const CType *nonempty_c_type(Classifier *classifier, Passing *passing);

// These decide a passing. `why` is for c-abi<explain>.
void pass_as(Classifier *classifier, Passing *passing, TypeId type, const char *why);
void pass_by(Passing *passing, Travel travel, uint64_t alignment, const char *why);

// Adds `count` registers, called `bank` and a number, to where it travels.
void note_registers(Classifier *classifier, Passing *passing, const char *bank, uint64_t first, uint64_t count);
void note_place(Classifier *classifier, Passing *passing, const char *place);

// A type in which every LLVM passes a float or a vector as one register.
TypeId register_type(Classifier *classifier, const CType *type);

// How many floats or vectors a homogeneous aggregate has (AAPCS), or 0 if the type is none. A float counts as one.
uint32_t homogeneous_count(Classifier *classifier, const CType *type);

// Fails because the members of the type's unknown union could change how it travels.
_Noreturn void refuse_unknown_union(Classifier *classifier, const CType *type);

// Whether the function has x86 registers for a vector of 16, 32 or 64 bytes. Fails if its attributes leave that open.
bool has_registers_for(Classifier *classifier, const Passing *passing, uint64_t size);

// The name of the x86 registers for a vector of this size.
const char *x86_vector_bank(uint64_t size);

#endif
