// Checks calls: musttail, and the arguments that must come from a certain place.
#include "ir/verify/needed_attributes.h"

static void verify_musttail_return(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    const Inst *result = call;
    const Inst *next = next_instruction(module, call);
    if (next->opcode == OP_bitcast && value_tag(cast_source(next)) == VALUE_LOCAL &&
        inst_of(module, cast_source(next)) == call) {
        break_rule(verifier, 23, NOW, "a 'musttail' call must be followed by 'ret'");
        result = next;
        next = next_instruction(module, next);
    }
    require(verifier, next->opcode == OP_ret,
            "a 'musttail' call must be followed by 'ret', with at most a bitcast between");
    Value returned = ret_value(next);
    bool is_undefined = constant_is_undefined(module, returned);
    require(verifier,
            !returned || is_undefined || (value_tag(returned) == VALUE_LOCAL && inst_of(module, returned) == result),
            "the result of a 'musttail' call must be returned");
}

static void verify_musttail_parameter(Verifier *verifier, AttributeSet ours, AttributeSet theirs, uint32_t index) {
    const Module *module = verifier->module;
    bool is_copied = has_attribute(verifier, ours, ATTRIBUTE_byval) || has_attribute(verifier, ours, ATTRIBUTE_byref);
    for (AttributeKind kind = 1; ours != theirs && kind < ATTRIBUTE_STRING; kind++) {
        if (!(attribute_table[kind].traits & AFFECTS_ABI) && !(kind == ATTRIBUTE_align && is_copied))
            continue;
        const Attribute *one = attributes_find(module, ours, kind), *other = attributes_find(module, theirs, kind);
        require(verifier,
                one == other ||
                    (one && other && one->number == other->number && types_match(module, one->type, other->type)),
                "argument %u of a 'musttail' call must have the same '%s' as the caller's parameter", index + 1,
                attribute_table[kind].name);
    }
}

// The conventions that are made for tail calls let the two signatures differ, but each must be simple.
static void verify_tail_signature(Verifier *verifier, const Signature *signature) {
    static const AttributeKind forbidden[] = {ATTRIBUTE_inalloca, ATTRIBUTE_inreg, ATTRIBUTE_swifterror,
                                              ATTRIBUTE_preallocated, ATTRIBUTE_byref};
    const Module *module = verifier->module;
    List sets = list_of(module, signature->parameters);
    require_from(verifier, 13, !type_of(module, signature->type)->is_variadic,
                 "a 'musttail' call with this convention cannot be variadic");
    for (uint32_t i = 0; i < sets.count; i++)
        for (size_t j = 0; j < COUNT_OF(forbidden); j++)
            require_from(verifier, 13, !has_attribute(verifier, sets.items[i], forbidden[j]),
                         "with this convention, neither a 'musttail' call nor its caller can have '%s'",
                         attribute_table[forbidden[j]].name);
}

static void verify_musttail(Verifier *verifier, const Inst *call, bool is_intrinsic) {
    const Module *module = verifier->module;
    const Signature *caller = &verifier->function->signature, *callee = &call_site_of(module, call)->signature;
    const Type *ours = type_of(module, type_of(module, caller->type)->erased),
               *theirs = type_of(module, type_of(module, callee->type)->erased);
    verify_musttail_return(verifier, call);
    require(verifier, !as_constant(module, call_callee(call), CONSTANT_ASM),
            "inline assembly cannot be a 'musttail' call");
    require(verifier, caller->convention == callee->convention,
            "a 'musttail' call must have the caller's calling convention");
    require(verifier, ours->element == theirs->element && ours->is_variadic == theirs->is_variadic,
            "a 'musttail' call must have the caller's result type, and be variadic only if the caller is");
    if (caller->convention == CONVENTION_tailcc || caller->convention == CONVENTION_swifttailcc) {
        verify_tail_signature(verifier, caller);
        verify_tail_signature(verifier, callee);
        return;
    }
    require(verifier, is_intrinsic || ours->members == theirs->members,
            "a 'musttail' call must have the caller's parameter types");
    for (uint32_t i = 0; i < list_of(module, ours->members).count; i++)
        verify_musttail_parameter(verifier, signature_parameter(module, caller, i),
                                  signature_parameter(module, callee, i), i);
}

static bool is_swifterror_value(const Verifier *verifier, Value value) {
    const Module *module = verifier->module;
    if (!as_inst(module, value, OP_argument))
        return as_inst(module, value, OP_alloca) && (inst_of(module, value)->flags & FLAG(swifterror));
    uint32_t index = flow_position(&verifier->graph, value);
    return has_attribute(verifier, signature_parameter(module, &verifier->function->signature, index),
                         ATTRIBUTE_swifterror);
}

void verify_swifterror_uses(Verifier *verifier, const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count && inst_form(inst) != FORM_RECORD; i++) {
        if (!is_swifterror_value(verifier, inst->operands[i]))
            continue;
        bool is_argument = inst_is(inst, IS_CALL) && i && i <= call_site_of(verifier->module, inst)->argument_count;
        bool is_allowed =
            is_argument ? argument_has(verifier, inst, i - 1, ATTRIBUTE_swifterror)
                        : inst->opcode == OP_load || (inst->opcode == OP_store && i == 1) || inst_is(inst, IS_CALL);
        require(verifier, is_allowed,
                "the 'swifterror' value '%s' can only be loaded from, stored to, or passed as 'swifterror'",
                value_name(verifier, inst->operands[i]));
    }
}

// Whether a signature has a parameter that verify_argument_sources() looks at. Few do, and most share their list.
static inline bool needs_special_argument(Verifier *verifier, const Signature *signature) {
    enum { PLAIN = 1, SPECIAL };
    const Module *module = verifier->module;
    uint32_t note = side_get(&verifier->parameter_notes, signature->parameters);
    if (note)
        return note == SPECIAL;
    List sets = list_of(module, signature->parameters);
    note = PLAIN;
    for (uint32_t i = 0; i < sets.count; i++)
        if (has_attribute(verifier, sets.items[i], ATTRIBUTE_swifterror) ||
            has_attribute(verifier, sets.items[i], ATTRIBUTE_preallocated) ||
            has_attribute(verifier, sets.items[i], ATTRIBUTE_inalloca))
            note = SPECIAL;
    side_set(module->context, &verifier->parameter_notes, signature->parameters, note);
    return note == SPECIAL;
}

static void verify_argument_sources(Verifier *verifier, const Inst *call, uint32_t count) {
    const Module *module = verifier->module;
    for (uint32_t i = 0; i < count; i++) {
        Value value = strip_pointer_casts(module, call_argument(call, i));
        const Inst *slot = as_inst(module, value, OP_alloca);
        if (argument_has(verifier, call, i, ATTRIBUTE_swifterror))
            require(verifier, is_swifterror_value(verifier, value),
                    "a 'swifterror' argument must be a 'swifterror' alloca or parameter");
        if (slot && argument_has(verifier, call, i, ATTRIBUTE_inalloca))
            require(verifier, slot->flags & FLAG(inalloca),
                    "an 'inalloca' argument must come from an 'alloca inalloca'");
        if (argument_has(verifier, call, i, ATTRIBUTE_preallocated) &&
            i < type_members(module, call_site_of(module, call)->signature.type).count)
            require(verifier, call_has_bundle(module, call, SYMBOL_preallocated) != (call->operation == WORD_musttail),
                    "a call with a 'preallocated' argument needs either a \"preallocated\" bundle or 'musttail'");
    }
}

static void verify_indirect_call(Verifier *verifier, const Inst *call, const CallSite *site) {
    List parameters = type_members(verifier->module, site->signature.type);
    for (uint32_t i = 0; i <= parameters.count; i++) {
        TypeId type = i < parameters.count ? parameters.items[i] : call->type;
        require(verifier, !is_only_for_intrinsics(type) || (type == TYPE_X86_AMX && i < parameters.count),
                "only an intrinsic can take or give '%s'", type_name(verifier, type));
    }
}

static void verify_callable(Verifier *verifier, const Signature *signature) {
    require_from(verifier, signature->convention == CONVENTION_ptx_kernel ? 23 : 21,
                 !convention_is(signature->convention, IS_KERNEL | IS_NOT_CALLABLE),
                 "a '%s' function is an entry point, and cannot be called",
                 symbol_string(verifier->module, signature->convention_name));
    require_from(verifier, 22, signature->convention != CONVENTION_amdgpu_gfx_whole_wave,
                 "only '@llvm.amdgcn.call.whole.wave' can call an 'amdgpu_gfx_whole_wave' function");
}

void verify_call(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    const Global *callee = as_global(module, call_callee(call), GLOBAL_FUNCTION);
    const Constant *code = as_constant(module, call_callee(call), CONSTANT_ASM);
    bool is_intrinsic = callee && global_is_intrinsic(callee);
    const Global *cast_callee = callee ? callee : called_function(module, call);
    verify_call_attributes(verifier, call, cast_callee);
    if (call->operation == WORD_musttail)
        verify_musttail(verifier, call, is_intrinsic);
    if (verifier->level != VERIFY_ALL)
        return;
    // The first test spares the common conventions a search of the table. LLVM does not check that of a callbr.
    if (site->signature.convention > CONVENTION_coldcc && call->opcode != OP_callbr)
        verify_callable(verifier, &site->signature);
    if (site->bundles)
        verify_bundles(verifier, call);
    if (needs_special_argument(verifier, &site->signature) ||
        (callee && needs_special_argument(verifier, &callee->signature)))
        verify_argument_sources(verifier, call, site->argument_count);
    if (is_intrinsic)
        verify_intrinsic_call(verifier, call);
    else if (code)
        verify_inline_asm(verifier, call, code);
    else if (!cast_callee || (cast_callee->value_type != site->signature.type && !global_is_intrinsic(cast_callee)))
        verify_indirect_call(verifier, call, site);
    require(verifier, call->opcode != OP_callbr || code || is_intrinsic, "'callbr' can call only inline assembly");
}
