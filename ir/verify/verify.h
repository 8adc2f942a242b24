// Checks that a module is well formed (LangRef, "Well-Formedness"). It accepts all that any LLVM from 14 on
// accepts, and fails with a located error at the first fault, or under a log (support/log.h) goes on with the next
// global. It trusts nothing about who built the module, and writes only to its record of damage.
#ifndef IRTX_IR_VERIFY_VERIFY_H
#define IRTX_IR_VERIFY_VERIFY_H

#include "ir/intrinsics.h"

typedef enum {
    VERIFY_TYPES, // only what passes and the printer rely on: the shape of each record, and the types of operands
    VERIFY_ALL,
} VerifyLevel;

void verify_module(const Module *module, VerifyLevel level);

// Checks one instruction or constant expression, which need not be in the module yet: its shape, and the types of its
// operands. Pointees do not count, nor do the rules of only some versions. `function` is needed for a `ret`.
void verify_operation(const Module *module, const Global *function, const Inst *inst);

// Whether one version reads a declaration of the intrinsic with this type, if only to upgrade it.
bool version_reads_intrinsic_type(const Module *module, Intrinsic intrinsic, TypeId function, Version version);

// Whether a function type fits the signature that some version has for the intrinsic, other than by an upgrade.
bool is_intrinsic_type(const Module *module, Intrinsic intrinsic, TypeId function);

// One end of the range of versions that read a module.
typedef struct {
    Version version;
    const char *reason; // why the next version beyond it does not read the module; NULL if irtx knows of none
    Place place;
} VersionLimit;

typedef struct {
    VersionLimit from, until;
} ReaderRange;

// The caller's own test of function bodies. The threads that verify a large module run it on each valid body, while
// that is still in their cache. It must not write to the module.
typedef struct {
    bool (*test)(const Module *module, const Global *function);
    bool *has_passed; // by global. It stays false for a body that was not tested.
} BodyScreen;

// For `irtx check`, on a module that is as it was parsed. Besides all that VERIFY_ALL does, it judges how the text was
// spelled, and warns about broken debug info and unknown intrinsics. It fails unless some version that the module is
// meant for reads it, and gives the newest run of those that do. That starts below 14 only if the syntax is older.
// `screen` may be NULL.
ReaderRange verify_strictly(const Module *module, const BodyScreen *screen);

#endif
