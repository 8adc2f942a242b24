// The C ABI classifiers, one for each psABI, and what they share. Each fills in a plan.
#ifndef IRTX_PASSES_ABI_CLASSIFY_H
#define IRTX_PASSES_ABI_CLASSIFY_H

#include "passes/abi/c_type.h"
#include "passes/abi/rewrite.h"

typedef struct {
    Module *module;
    const Target *target; // as it is under the convention of the plan
    CTypes types;
    Version oldest_llvm; // no older one will compile the module
    bool has_surveyed;   // and the module's constructs have been asked
    bool explains;       // Passing.where is wanted
    Map warned;          // the types that have had their warning
    Map mismatches;      // and the pairs of a callee and a call's type
    Map renamed_comdats; // from the old name to the new; see decoration.h
    Plan *plan;          // the signature that is being classified
    void *state;         // the psABI's own
} Classifier;

// One psABI. Only `classify` must be there.
typedef struct {
    // Fills in Classifier.plan.
    void (*classify)(Classifier *classifier);
    // Called once, before any site.
    void (*start)(Classifier *classifier);
    // What `classify` must know of a site besides its signature. It becomes Plan.variant, so it is not 0.
    uint32_t (*variant)(Classifier *classifier, const PlanSite *site);
    // Called for each site, after plan_finish().
    void (*planned)(Classifier *classifier, const PlanSite *site, const Plan *plan);
    // Called once, when the module is rewritten.
    void (*finish)(Classifier *classifier);

    // The forms that `classify` can give an aggregate, by which an unlowered signature is told.
    bool coerces_to_arrays;
    bool keeps_homogeneous_structs;
    bool returns_pairs;      // literal structs of two parts
    uint64_t smallest_byval; // in bytes; UINT64_MAX if there is no byval
} PsAbi;

extern const PsAbi sysv_64_abi, win64_abi, i386_abi, aapcs_abi, aapcs64_abi, riscv_abi, wasm_abi;

// NULL if irtx does not know the target's C ABI.
const PsAbi *psabi_of(const Target *target);

static inline bool has_abi_variant(const Classifier *classifier, CAbiVariant variant) {
    return classifier->target->c_abi_variants & variant;
}

static inline bool plan_is_variadic(const Classifier *classifier) {
    return type_of(classifier->module, classifier->plan->type)->is_variadic;
}

// Whether no older LLVM will compile the module. Some of clang's types are right only in newer versions.
bool llvm_is_at_least(Classifier *classifier, Version version);

// True only the first time that it is asked of a type.
bool is_first_warning(Classifier *classifier, TypeId type);

// The C type of an argument or the result. NULL if there is nothing left to decide: it is void, or the sret
// pointer, or has no C type, or has a register of its own.
const CType *passing_c_type(Classifier *classifier, Passing *passing);

// The same, but an empty type is decided at once: it is ignored.
const CType *nonempty_c_type(Classifier *classifier, Passing *passing);

// These decide how a value is passed: not at all, as one value of `type`, as a row of arguments of the type `piece`, or
// in memory (ABI_BYVAL, ABI_INDIRECT or ABI_SRET). `why` is for c-abi<explain>.
void pass_nothing(Passing *passing);
void pass_coerced(Classifier *classifier, Passing *passing, TypeId type, const char *why);
void pass_in_pieces(Classifier *classifier, Passing *passing, const CType *type, TypeId piece, const char *why);
void pass_indirect(Passing *passing, AbiKind kind, uint64_t alignment, const char *why);

// Makes the two parts of a result one: a struct of both.
void join_result_parts(Classifier *classifier, Passing *result, bool is_packed);

// Adds `count` registers, called `bank` and a number, to Passing.where.
void note_registers(Classifier *classifier, Passing *passing, const char *bank, uint64_t first, uint64_t count);
void note_location(Classifier *classifier, Passing *passing, const char *location);

// The type to coerce a float or a vector to, so that LLVM passes it in one register: its own, if that will do.
TypeId register_type(Classifier *classifier, const CType *type);

// How many floats or vectors a homogeneous aggregate has (AAPCS), or 0 if the type is none. A float counts as one.
uint32_t homogeneous_count(Classifier *classifier, const CType *type);

// Fails with a message in which %s stands for the value's type.
_Noreturn void refuse_passing(Classifier *classifier, const Passing *passing, const char *format);

// Fails because the members of the type's unknown union could change how it is passed.
_Noreturn void refuse_unknown_union(Classifier *classifier, const CType *type);

#endif
