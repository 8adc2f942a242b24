// Fits integers of under 32 bits to the new target. On most targets the side that sends one extends it, and signext
// and zeroext let the other side rely on that. On some it does not; see Extension in ir/target/target.h.
#include "passes/retarget/retarget.h"

typedef struct {
    const Retarget *retarget;
    bool extends;    // the new target does
    bool only_warns; // the old target is not known, so the attributes may be right as they are
    bool has_warned;
    IdVector sets;
} NarrowIntegers;

static bool extends_narrow_integers(const Target *target) {
    return target->extension >= EXTENDS_ARGUMENTS;
}

static bool is_narrow_integer(TypeId type) {
    return type == TYPE_I1 || type == TYPE_I8 || type == TYPE_I16;
}

static bool lacks_extension(const Module *module, TypeId type, AttributeSet set) {
    return is_narrow_integer(type) && !attributes_find(module, set, ATTRIBUTE_signext) &&
           !attributes_find(module, set, ATTRIBUTE_zeroext);
}

// An i1 is a _Bool, which has zeroext even on x86-64 Windows. LLVM extends it unasked on AArch64, to 8 bits only.
static AttributeSet fit_extension(const NarrowIntegers *narrow, TypeId type, AttributeSet set) {
    Module *module = narrow->retarget->module;
    if (type == TYPE_I1 && narrow->retarget->target->extension >= EXTENDS_BOOL)
        return lacks_extension(module, type, set) ? attributes_add(module, set, ATTRIBUTE_zeroext) : set;
    if (type == TYPE_I32 && narrow->retarget->target->extension == EXTENDS_TO_64)
        return attributes_add(module, attributes_remove(module, set, ATTRIBUTE_zeroext), ATTRIBUTE_signext);
    if (narrow->extends || !is_narrow_integer(type))
        return set;
    return attributes_remove(module, attributes_remove(module, set, ATTRIBUTE_signext), ATTRIBUTE_zeroext);
}

// `call` is NULL for a function. A variadic argument keeps its sign, unless it is an i32 that must have one.
static void fit_extensions(NarrowIntegers *narrow, Signature *signature, const Inst *call) {
    if (narrow->only_warns)
        return;
    Module *module = narrow->retarget->module;
    List types = type_members(module, signature->type);
    uint32_t count = call ? call_arguments(module, call).count : types.count;
    narrow->sets.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        AttributeSet set = signature_parameter(module, signature, i);
        TypeId type = i < types.count ? types.items[i] : value_type(module, call_argument(call, i));
        vector_push(module->context, &narrow->sets,
                    i < types.count || type == TYPE_I32 ? fit_extension(narrow, type, set) : set);
    }
    signature_set_parameters(module, signature, narrow->sets.items, narrow->sets.count);
    signature->result = fit_extension(narrow, type_of(module, signature->type)->element, signature->result);
}

// Warns of an integer that must be extended, since the module does not say whether it is signed.
static void check_sent_integer(NarrowIntegers *narrow, TypeId type, AttributeSet set, Place place) {
    Module *module = narrow->retarget->module;
    if (!narrow->extends || narrow->has_warned || !lacks_extension(module, type, set))
        return;
    narrow->has_warned = true;
    module_warn(module, place,
                "native code for '%s' may expect this '%s' to be extended to 32 bits, and the module does not say "
                "whether it is signed; use an int, or add signext or zeroext",
                narrow->retarget->triple, type_string(module, type));
}

static void fit_call_extensions(NarrowIntegers *narrow, const Inst *call) {
    Module *module = narrow->retarget->module;
    Signature *signature = &call_site_of(module, call)->signature;
    const Global *callee = called_function(module, call);
    if (callee && global_is_intrinsic(callee))
        return;
    fit_extensions(narrow, signature, call);
    List types = type_members(module, signature->type);
    bool may_be_native = !callee || global_is_declaration_for_linker(callee) || callee->linkage == WORD_weak;
    for (uint32_t i = 0; i < types.count && may_be_native; i++)
        check_sent_integer(narrow, types.items[i], signature_parameter(module, signature, i), call->place);
}

void retarget_narrow_integers(const Retarget *retarget) {
    Module *module = retarget->module;
    const Target *source = retarget->source, *target = retarget->target;
    bool extends = extends_narrow_integers(target);
    bool extends_ints = target->extension == EXTENDS_TO_64;
    NarrowIntegers narrow = {
        .retarget = retarget, .extends = extends, .only_warns = extends && !source && !extends_ints};
    if (source &&
        (source->extension == target->extension || (extends && !extends_ints && extends_narrow_integers(source))))
        return;
    FOR_EACH_GLOBAL(value, module) {
        Global *function = global_of(module, value);
        if (function->kind != GLOBAL_FUNCTION || global_is_intrinsic(function))
            continue;
        fit_extensions(&narrow, &function->signature, NULL);
        if (function->body && target->extension >= EXTENDS_ALL)
            check_sent_integer(&narrow, type_of(module, function->signature.type)->element, function->signature.result,
                               function->place);
        FOR_EACH_INST(inst, module, function->body) {
            if (inst_is(inst_of(module, inst), IS_CALL))
                fit_call_extensions(&narrow, inst_of(module, inst));
        }
    }
    vector_free(module->context, &narrow.sets);
}
