// The operands of each instruction, by name. A constant expression has the same ones: see expression_as_inst().
// Each function needs an instruction of its kind, with a count of operands that the opcode allows.
#ifndef IRTX_IR_OPERANDS_H
#define IRTX_IR_OPERANDS_H

#include "ir/instructions.h"

static inline List inst_operands(const Inst *inst) {
    return (List){inst->operands, inst->operand_count};
}

// Gives an instruction a copy of these operands.
void inst_set_operands(Module *module, Inst *inst, const Value *operands, uint32_t count);

// ---- Arithmetic, comparisons, casts, vectors and aggregates

static inline Value left_operand(const Inst *binary) {
    return binary->operands[0];
}
static inline Value right_operand(const Inst *binary) {
    return binary->operands[1];
}
static inline Value cast_source(const Inst *cast) {
    return cast->operands[0];
}

// ---- Memory. An access is a load, a store, a cmpxchg or an atomicrmw.

static inline Value access_pointer(const Inst *access) {
    return access->operands[access->opcode == OP_store];
}

// What a store writes, a cmpxchg compares with, or an atomicrmw combines with the memory.
static inline Value access_value(const Inst *access) {
    return access->operands[access->opcode != OP_store];
}

static inline Value va_arg_list(const Inst *va_arg) {
    return va_arg->operands[0];
}

// 0 if none is given.
static inline Value alloca_count(const Inst *alloca) {
    return alloca->operand_count ? alloca->operands[0] : 0;
}
static inline Value gep_base(const Inst *gep) {
    return gep->operands[0];
}
static inline void set_gep_base(Inst *gep, Value base) {
    gep->operands[0] = base;
}
static inline List gep_indices(const Inst *gep) {
    return (List){gep->operands + 1, gep->operand_count - 1};
}

// ---- Calls: call, invoke and callbr. See also called_function() in ir/globals.h.

static inline Value call_callee(const Inst *call) {
    return call->operands[0];
}
static inline void set_call_callee(Inst *call, Value callee) {
    call->operands[0] = callee;
}
static inline List call_arguments(const Module *module, const Inst *call) {
    return (List){call->operands + 1, call_site_of(module, call)->argument_count};
}
static inline Value call_argument(const Inst *call, uint32_t index) {
    return call->operands[index + 1];
}
static inline void set_call_argument(Inst *call, uint32_t index, Value argument) {
    call->operands[index + 1] = argument;
}

static inline Value *call_argument_slots(Inst *call) {
    return call->operands + 1;
}

// The positions among the arguments of llvm.memcpy, llvm.memmove and their variants.
enum { MEMORY_DESTINATION, MEMORY_SOURCE, MEMORY_LENGTH };

// The call that a statepoint or a patchpoint makes. The positions are among the intrinsic's arguments.
typedef struct {
    uint32_t target, first_argument, argument_count;
} WrappedCall;

// False if the intrinsic does not have the arguments for one.
bool read_wrapped_call(const Module *module, const Inst *call, WrappedCall *wrapped);

// Replaces the arguments, and keeps the bundles and the successors. The caller updates the signature.
void set_call_arguments(Module *module, Inst *call, const Value *arguments, uint32_t count);

typedef struct {
    Symbol tag;
    List operands;
    uint32_t number; // from 1
} Bundle;

// Steps from a zeroed Bundle through the operand bundles of a call. False after the last.
bool call_next_bundle(const Module *module, const Inst *call, Bundle *bundle);

// NOLINTNEXTLINE(bugprone-macro-parentheses): `bundle` is declared here.
#define FOR_EACH_BUNDLE(bundle, module, call) for (Bundle bundle = {0}; call_next_bundle(module, call, &(bundle));)

bool call_has_bundle(const Module *module, const Inst *call, Symbol tag);

// Removes the bundles for which `keeps` does not hold.
void call_filter_bundles(Module *module, Inst *call, bool (*keeps)(void *data, const Inst *call, const Bundle *bundle),
                         void *data);

// Whether any call has one, or had before it was removed. That is much quicker than a walk.
bool module_may_have_bundle(const Module *module, Symbol tag);

// The number of operands before the successors: the callee, the arguments and those of the bundles.
uint32_t call_value_count(const Module *module, const Inst *call);

// ---- Control flow

// 0 for `ret void`.
static inline Value ret_value(const Inst *ret) {
    return ret->operand_count ? ret->operands[0] : 0;
}

static inline void set_ret_value(Inst *ret, Value value) {
    ret->operands[0] = value;
}

// 0 for an unconditional branch.
static inline Value br_condition(const Inst *branch) {
    return branch->operand_count > 1 ? branch->operands[0] : 0;
}
static inline Value switch_condition(const Inst *inst) {
    return inst->operands[0];
}

// Case N goes to successor N + 1, as successor 0 is the default.
static inline List switch_cases(const Inst *inst) {
    return (List){inst->operands + 1, inst->operand_count / 2 - 1};
}
static inline Value invoke_normal_block(const Inst *invoke) {
    return invoke->operands[invoke->operand_count - 2];
}

// The block that a terminator unwinds to, or 0 if it has none or unwinds to the caller.
Value inst_unwind_block(const Inst *terminator);

// The pad that a catchswitch, catchpad or cleanuppad is within, or that a catchret or cleanupret leaves.
static inline Value funclet_pad(const Inst *inst) {
    return inst->operands[0];
}

// The blocks that a terminator may go to.
List inst_successors(const Module *module, const Inst *terminator);

static inline uint32_t phi_count(const Inst *phi) {
    return phi->operand_count / 2;
}
static inline Value phi_value(const Inst *phi, uint32_t entry) {
    return phi->operands[2 * entry];
}
static inline Value phi_block(const Inst *phi, uint32_t entry) {
    return phi->operands[2 * entry + 1];
}
static inline void set_phi_entry(Inst *phi, uint32_t entry, Value value, Value block) {
    phi->operands[2 * entry] = value;
    phi->operands[2 * entry + 1] = block;
}

// The first entry for a block, or phi_count() if there is none.
uint32_t phi_find_entry(const Inst *phi, Value block);

void phi_add_entry(Module *module, Inst *phi, Value value, Value block);

// ---- Debug records, and the calls of llvm.dbg.* that stood for them before LLVM 19

// The positions among a record's operands, which are also those among the call's arguments.
enum { DEBUG_VALUE, DEBUG_VARIABLE, DEBUG_EXPRESSION, DEBUG_ASSIGN_ID, DEBUG_ADDRESS, DEBUG_ADDRESS_EXPRESSION };

static inline Value record_location(const Inst *record) {
    return record->operands[record->operand_count - 1];
}

#endif
