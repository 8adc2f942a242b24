// What the rules for single intrinsics share. Private to ir/verify/.
#ifndef IRTX_IR_VERIFY_INTRINSIC_CALLS_H
#define IRTX_IR_VERIFY_INTRINSIC_CALLS_H

#include "ir/verify/verifier.h"

// A call whose type fits a signature that some version has for the intrinsic.
typedef struct {
    Verifier *verifier;
    const Module *module;
    const Inst *inst;
    Intrinsic intrinsic;
    List arguments;
} IntrinsicCall;

// A rule of the versions from `from` on that know the intrinsic. `need` goes on from "a call of '@name' needs".
// It gives the condition.
bool call_needs(const IntrinsicCall *call, Version from, bool condition, const char *need);

// These take any index: past the last argument they give 0, or `otherwise`, as they do for one that is no number.
Value argument_at(const IntrinsicCall *call, uint32_t index);
const Type *argument_type(const IntrinsicCall *call, uint32_t index);
int64_t argument_number(const IntrinsicCall *call, uint32_t index, int64_t otherwise);

// A call of this intrinsic, or NULL for any other value.
const Inst *as_intrinsic_call(const Module *module, Value value, Intrinsic intrinsic);

// numeric_intrinsics.c
void verify_numeric_intrinsic(const IntrinsicCall *call);

// vector_intrinsics.c
void verify_vector_intrinsic(const IntrinsicCall *call);

// tokens.c
void verify_token_intrinsic(const IntrinsicCall *call);

// needed_attributes.c
void verify_intrinsic_needs(const IntrinsicCall *call);

#endif
