// Checks calls: musttail, operand bundles, and the arguments that must come from a certain place.
#include "ir/verify/needed_attributes.h"

static const Inst *next_instruction(const Module *module, const Inst *inst) {
    do
        inst = inst_of(module, inst->next);
    while (inst_form(inst) == FORM_RECORD);
    return inst;
}

static void verify_musttail_return(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    const Inst *result = call;
    const Inst *next = next_instruction(module, call);
    if (next->opcode == OP_bitcast && value_tag(cast_source(next)) == VALUE_LOCAL &&
        inst_of(module, cast_source(next)) == call) {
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
    if (caller->convention == CONVENTION_tailcc || caller->convention == CONVENTION_swifttailcc)
        return;
    require(verifier, is_intrinsic || ours->members == theirs->members,
            "a 'musttail' call must have the caller's parameter types");
    for (uint32_t i = 0; i < list_of(module, ours->members).count; i++)
        verify_musttail_parameter(verifier, signature_parameter(module, caller, i),
                                  signature_parameter(module, callee, i), i);
}

// The version from which a call can have only one bundle with this tag, or 0 if it can have many.
static Version single_bundle_version(Symbol tag) {
    switch (tag) {
    case SYMBOL_deopt:
    case SYMBOL_funclet:
    case SYMBOL_gc_transition:
    case SYMBOL_gc_live:
    case SYMBOL_cfguardtarget:
    case SYMBOL_preallocated:
    case SYMBOL_clang_arc_attachedcall:
        return OLDEST_LLVM;
    case SYMBOL_ptrauth:
        return 15;
    case SYMBOL_kcfi:
        return 16;
    default:
        return 0;
    }
}

static void verify_bundles(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    bool is_seen[KNOWN_SYMBOL_COUNT] = {false};
    FOR_EACH_BUNDLE(bundle, module, call) {
        Version single = single_bundle_version(bundle.tag);
        if (single) {
            require_from(verifier, single, !is_seen[bundle.tag], "a call can have only one \"%s\" bundle",
                         symbol_string(module, bundle.tag));
            is_seen[bundle.tag] = true;
        }
        verify_bundle_needs(verifier, call, &bundle);
        if (bundle.tag == SYMBOL_funclet)
            require(verifier,
                    bundle.operands.count == 1 && (as_inst(module, bundle.operands.items[0], OP_catchpad) ||
                                                   as_inst(module, bundle.operands.items[0], OP_cleanuppad)),
                    "a \"funclet\" bundle takes the token of one 'catchpad' or 'cleanuppad'");
    }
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
            has_attribute(verifier, sets.items[i], ATTRIBUTE_inalloca))
            note = SPECIAL;
    side_set(module->context, &verifier->parameter_notes, signature->parameters, note);
    return note == SPECIAL;
}

static void verify_argument_sources(Verifier *verifier, const Inst *call, uint32_t count) {
    const Module *module = verifier->module;
    for (uint32_t i = 0; i < count; i++) {
        Value value = call_argument(call, i);
        const Inst *slot = as_inst(module, value, OP_alloca);
        if (argument_has(verifier, call, i, ATTRIBUTE_swifterror) && (slot || as_inst(module, value, OP_argument)))
            require(verifier, is_swifterror_value(verifier, value),
                    "a 'swifterror' argument must be a 'swifterror' alloca or parameter");
        if (slot && argument_has(verifier, call, i, ATTRIBUTE_inalloca))
            require(verifier, slot->flags & FLAG(inalloca),
                    "an 'inalloca' argument must come from an 'alloca inalloca'");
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
