// Checks allocas, loads, stores, atomics and getelementptr (LangRef, "Memory Access and Addressing Operations").
#include "ir/target/layout.h"
#include "ir/verify/verifier.h"

static inline void require_sized(Verifier *verifier, const Inst *inst, TypeId type) {
    const Type *record = type_of(verifier->module, type);
    require(verifier, record->is_sized && (!record->has_scalable || can_be_in_memory(verifier->module, type)),
            "'%s' needs a type with a size, which '%s' does not have", opcode_name(inst), type_name(verifier, type));
    if (record->has_scalable && record->kind == TYPE_STRUCT)
        break_rule(verifier, OLDEST_LLVM, inst->opcode == OP_getelementptr ? NOW : 16,
                   "'%s' cannot take a struct with scalable vectors", opcode_name(inst));
}

static bool is_atomic_type(const Module *module, const Inst *inst, TypeId type) {
    TypeId scalar = type_scalar(module, type);
    bool is_integer = type_is_integer(module, scalar) || type_kind(module, scalar) == TYPE_BYTE;
    bool is_lone = scalar == type || (inst->flags & FLAG(elementwise));
    if (type_of(module, type)->is_scalable)
        return false;
    if (inst->opcode == OP_cmpxchg)
        return is_lone && (is_integer || type_is_pointer(module, scalar));
    if (inst->opcode == OP_atomicrmw && inst->operation && inst->operation != WORD_xchg)
        return word_is(inst->operation, IS_FLOAT_RMW) ? type_is_float(scalar) : is_integer;
    return (is_integer || type_is_float(scalar) || type_is_pointer(module, scalar)) &&
           (is_lone || inst->operation != WORD_xchg);
}

static bool is_ordering_allowed(const Inst *inst) {
    switch (inst->opcode) {
    case OP_load:
        return inst->ordering != WORD_release && inst->ordering != WORD_acq_rel;
    case OP_store:
        return inst->ordering != WORD_acquire && inst->ordering != WORD_acq_rel;
    case OP_fence:
        return inst->ordering > WORD_monotonic;
    default:
        return inst->ordering != WORD_unordered;
    }
}

static void verify_ordering(Verifier *verifier, const Inst *inst) {
    require(verifier, inst->ordering, "an atomic '%s' needs an ordering, such as 'seq_cst'", opcode_name(inst));
    require(verifier, is_ordering_allowed(inst), "'%s' cannot be '%s'", opcode_name(inst),
            word_table[inst->ordering].name);
    if (inst->opcode != OP_cmpxchg)
        return;
    Word failure = inst->failure_ordering;
    require(verifier, failure,
            "'cmpxchg' needs a second ordering, for failure; with only one, this syntax is older than LLVM 3.7");
    require(verifier, failure == WORD_monotonic || failure == WORD_acquire || failure == WORD_seq_cst,
            "the failure ordering of 'cmpxchg' must be 'monotonic', 'acquire' or 'seq_cst'");
}

static void verify_atomic(Verifier *verifier, const Inst *inst, TypeId type) {
    const Module *module = verifier->module;
    verify_ordering(verifier, inst);
    require(verifier, inst->alignment || !(inst->flags & FLAG(atomic)), "an atomic '%s' needs an alignment",
            opcode_name(inst));
    require(verifier, is_atomic_type(module, inst, type), "this '%s' cannot work atomically on '%s'", opcode_name(inst),
            type_name(verifier, type));
    if (type_is_vector(module, type) && !(inst->flags & FLAG(elementwise)))
        break_rule(verifier, OLDEST_LLVM,
                   inst->opcode != OP_atomicrmw             ? 21
                   : word_is(inst->operation, IS_FLOAT_RMW) ? 18
                                                            : 22,
                   "this '%s' cannot work atomically on a vector", opcode_name(inst));
    require_in(verifier, OLDEST_LLVM, 14, inst->opcode != OP_atomicrmw || !type_is_pointer(module, type),
               "'atomicrmw' cannot exchange pointers");
    uint64_t bits = type_primitive_bits(module, type);
    require(verifier, !bits || (bits >= 8 && !(bits & (bits - 1))),
            "an atomic access must be a power of two bytes wide, which '%s' is not", type_name(verifier, type));
}

static void verify_alloca(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    require_sized(verifier, inst, inst->allocated_type);
    require_result(verifier, inst, type_is_pointer(module, inst->type));
    require(verifier, inst->allocated_type != TYPE_X86_AMX, "'x86_amx' cannot be allocated");
    require(verifier, !inst->operand_count || type_is_integer(module, operand_type(module, inst, 0)),
            "the count of an 'alloca' must be an integer");
    require_from(verifier, 15, !(inst->flags & FLAG(swifterror)) || type_is_pointer(module, inst->allocated_type),
                 "a 'swifterror' alloca must hold a pointer");
    int64_t count = 0;
    if ((inst->flags & FLAG(swifterror)) && alloca_count(inst))
        require_from(verifier, 15, constant_as_integer(module, alloca_count(inst), &count) && count == 1,
                     "a 'swifterror' alloca cannot have a count");
    require_in(verifier, OLDEST_LLVM, 12,
               type_address_space(module, inst->type) == module->layout->alloca_address_space,
               "an 'alloca' must be in the address space that the data layout gives the stack");
    if (verifier->is_strict)
        verify_target_alloca(verifier, inst);
}

static bool is_access_result(const Module *module, const Inst *inst, TypeId accessed) {
    if (inst->opcode != OP_cmpxchg)
        return types_match(module, inst->type, inst->opcode == OP_store ? TYPE_VOID : accessed);
    List fields = type_members(module, inst->type);
    return fields.count == 2 && types_match(module, fields.items[0], accessed) && fields.items[1] == TYPE_I1;
}

void verify_memory_access(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    if (inst->opcode == OP_alloca || inst->opcode == OP_fence) {
        (inst->opcode == OP_alloca ? verify_alloca : verify_ordering)(verifier, inst);
        return;
    }
    TypeId pointer = value_type(module, access_pointer(inst));
    TypeId type = access_type(module, inst);
    require(verifier, type_is_pointer(module, pointer), "the address of '%s' must be a pointer, not '%s'",
            opcode_name(inst), type_name(verifier, pointer));
    require_sized(verifier, inst, type);
    if (inst->opcode == OP_cmpxchg)
        require(verifier, types_agree(verifier, type, operand_type(module, inst, 2)),
                "the two values of 'cmpxchg' must have one type");
    if (inst->opcode != OP_load)
        require_result(verifier, inst, is_access_result(module, inst, type));
    if (inst_is_atomic(inst))
        verify_atomic(verifier, inst, type);
}

void verify_gep(Verifier *verifier, const Inst *gep) {
    const Module *module = verifier->module;
    if (gep->operand_count > 1)
        require_sized(verifier, gep, gep->source_type);
    bool has_lanes = false;
    for (uint32_t i = 0; i < gep->operand_count; i++) {
        TypeId type = operand_type(module, gep, i);
        TypeId scalar = type_scalar(module, type);
        require(verifier, i ? type_is_integer(module, scalar) : type_is_pointer(module, scalar),
                "'getelementptr' takes a pointer and then integers, not '%s'", type_name(verifier, type));
        require(verifier, scalar == type || have_same_lanes(module, type, gep->type),
                "the vectors in a 'getelementptr' must have one length");
        has_lanes |= scalar != type;
    }
    if (gep->operand_count > 2 && !gep_indexed_type(module, gep))
        reject_operands(module, gep);
    TypeId base = value_type(module, gep_base(gep));
    require_result(verifier, gep,
                   base == gep->type ? has_lanes == type_is_vector(module, base)
                                     : type_is_pointer(module, type_scalar(module, gep->type)) &&
                                           has_lanes == type_is_vector(module, gep->type) &&
                                           type_address_space(module, gep->type) == type_address_space(module, base));
}
