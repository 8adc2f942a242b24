// Checks calls: musttail, operand bundles, and the arguments that must come from a certain place.
#include "ir/verify/needed_attributes.h"

static const Inst *next_instruction(const Module *module, const Inst *inst) {
    do
        inst = inst_of(module, inst->next);
    while (inst_form(inst) == FORM_RECORD);
    return inst;
}

static void verify_musttail_return(Verifier *verifier, const Inst *call) {
    Module *module = verifier->module;
    const Inst *result = call;
    const Inst *next = next_instruction(module, call);
    if (next->opcode == OP_bitcast && value_tag(next->operands[0]) == VALUE_LOCAL &&
        inst_of(module, next->operands[0]) == call) {
        result = next;
        next = next_instruction(module, next);
    }
    require(verifier, next->opcode == OP_ret,
            "a 'musttail' call must be followed by 'ret', with at most a bitcast between");
    Value returned = next->operand_count ? next->operands[0] : 0;
    bool is_undefined = constant_is_undefined(module, returned);
    require(verifier,
            !returned || is_undefined || (value_tag(returned) == VALUE_LOCAL && inst_of(module, returned) == result),
            "the result of a 'musttail' call must be returned");
}

static void verify_musttail_parameter(Verifier *verifier, AttributeSet ours, AttributeSet theirs, uint32_t index) {
    static const AttributeKind abi_kinds[] = {ATTRIBUTE_sret,       ATTRIBUTE_byval,      ATTRIBUTE_inalloca,
                                              ATTRIBUTE_inreg,      ATTRIBUTE_alignstack, ATTRIBUTE_swiftself,
                                              ATTRIBUTE_swiftasync, ATTRIBUTE_swifterror, ATTRIBUTE_preallocated,
                                              ATTRIBUTE_byref,      ATTRIBUTE_align};
    Module *module = verifier->module;
    for (size_t i = 0; i < COUNT_OF(abi_kinds); i++) {
        AttributeKind kind = abi_kinds[i];
        if (kind == ATTRIBUTE_align && !has_attribute(verifier, ours, ATTRIBUTE_byval) &&
            !has_attribute(verifier, ours, ATTRIBUTE_byref))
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
    Module *module = verifier->module;
    const Signature *caller = &verifier->function->signature, *callee = &call_site_of(module, call)->signature;
    const Type *ours = type_of(module, type_of(module, caller->type)->erased),
               *theirs = type_of(module, type_of(module, callee->type)->erased);
    verify_musttail_return(verifier, call);
    require(verifier, !as_constant(module, call->operands[0], CONSTANT_ASM),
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

static void verify_bundles(Verifier *verifier, const Inst *call, List bundles) {
    static const char *const single_tags[] = {"deopt",         "funclet",      "gc-transition",          "gc-live",
                                              "cfguardtarget", "preallocated", "clang.arc.attachedcall", "ptrauth",
                                              "kcfi"};
    enum { TAGS_IN_LLVM_14 = 7 };
    Module *module = verifier->module;
    const Value *operands = call->operands + 1 + call_site_of(module, call)->argument_count;
    unsigned seen = 0;
    for (uint32_t i = 0; i < bundles.count; operands += bundles.items[i + 1], i += 2) {
        for (unsigned tag = 0; tag < (is_after_llvm_14(verifier) ? COUNT_OF(single_tags) : TAGS_IN_LLVM_14); tag++) {
            if (!symbol_is(module, bundles.items[i], single_tags[tag]))
                continue;
            require(verifier, !(seen >> tag & 1), "a call can have only one \"%s\" bundle", single_tags[tag]);
            seen |= 1u << tag;
        }
        verify_bundle_needs(verifier, call, bundles.items[i], (List){operands, bundles.items[i + 1]});
        if (symbol_is(module, bundles.items[i], "funclet"))
            require(verifier,
                    bundles.items[i + 1] == 1 &&
                        (as_inst(module, *operands, OP_catchpad) || as_inst(module, *operands, OP_cleanuppad)),
                    "a \"funclet\" bundle takes the token of one 'catchpad' or 'cleanuppad'");
    }
}

static bool is_swifterror_value(const Verifier *verifier, Value value) {
    Module *module = verifier->module;
    if (!as_inst(module, value, OP_argument))
        return as_inst(module, value, OP_alloca) && (inst_of(module, value)->flags & FLAG(swifterror));
    uint32_t index = verifier->positions[value_index(value)] - verifier->first_position;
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

// Few modules use these attributes at all, and the parser notes which do.
static void verify_argument_sources(Verifier *verifier, const Inst *call, uint32_t count) {
    Module *module = verifier->module;
    for (uint32_t i = 0; i < count; i++) {
        Value value = call->operands[i + 1];
        const Inst *slot = as_inst(module, value, OP_alloca);
        if (module->spells_attribute[ATTRIBUTE_swifterror] && argument_has(verifier, call, i, ATTRIBUTE_swifterror) &&
            (slot || as_inst(module, value, OP_argument)))
            require(verifier, is_swifterror_value(verifier, value),
                    "a 'swifterror' argument must be a 'swifterror' alloca or parameter");
        if (module->spells_attribute[ATTRIBUTE_inalloca] && slot && argument_has(verifier, call, i, ATTRIBUTE_inalloca))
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
    Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    const Global *callee = as_global(module, call->operands[0], GLOBAL_FUNCTION);
    const Constant *code = as_constant(module, call->operands[0], CONSTANT_ASM);
    bool is_intrinsic = callee && global_is_intrinsic(module, callee);
    verify_call_attributes(verifier, call);
    if (call->operation == WORD_musttail)
        verify_musttail(verifier, call, is_intrinsic);
    if (verifier->level != VERIFY_ALL)
        return;
    if (site->bundles)
        verify_bundles(verifier, call, list_of(module, site->bundles));
    if (module->spells_attribute[ATTRIBUTE_swifterror] || module->spells_attribute[ATTRIBUTE_inalloca])
        verify_argument_sources(verifier, call, site->argument_count);
    if (is_intrinsic)
        verify_intrinsic_call(verifier, call);
    else if (code)
        verify_inline_asm(verifier, call, code);
    else if (!callee && !call_callee(module, call))
        verify_indirect_call(verifier, call, site);
    require(verifier, call->opcode != OP_callbr || code || is_intrinsic, "'callbr' can call only inline assembly");
}
