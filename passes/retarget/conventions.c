// Keeps each calling convention that the new target has, and makes any other its C convention.
#include "passes/retarget/retarget.h"

// The run-time ABI for ARM passes its helpers' floats in core registers, even where C does not.
static bool is_eabi_helper(const Retarget *retarget, const Global *function) {
    return function && (retarget->new_platform.runtime & HAS_EABI_HELPERS) &&
           text_starts_with(symbol_text(retarget->module, function->name), "__aeabi_");
}

void retarget_convention(const Retarget *retarget, Signature *signature, const Global *function) {
    if (!target_has_convention(retarget->target, signature->convention))
        signature_set_convention(retarget->module, signature, WORD_NONE);
    if (signature->convention == CONVENTION_ccc && (retarget->changes & CHANGES_CONVENTION) &&
        is_eabi_helper(retarget, function))
        signature_set_convention(retarget->module, signature, WORD_arm_aapcscc);
}

// clang names the C convention on every function for some targets, so the name may not be the programmer's choice.
static bool keeps_old_c_convention(const Retarget *retarget, const Global *function) {
    uint32_t convention = function->signature.convention;
    return retarget->source && convention != CONVENTION_ccc && convention == retarget->source->c_convention &&
           convention != retarget->target->c_convention && !is_eabi_helper(retarget, function);
}

// x86 passes such a vector in one register only if the function's features include that register.
static bool passes_wide_vector(const Module *module, const Global *function) {
    enum { BITS_IN_EVERY_VECTOR_REGISTER = 128 };
    List parameters = type_members(module, function->value_type);
    for (uint32_t i = 0; i <= parameters.count; i++) {
        TypeId type = i < parameters.count ? parameters.items[i] : type_of(module, function->value_type)->element;
        if (type_is_vector(module, type) && type_primitive_bits(module, type) > BITS_IN_EVERY_VECTOR_REGISTER)
            return true;
    }
    return false;
}

void warn_of_native_signatures(const Retarget *retarget) {
    Module *module = retarget->module;
    bool has_warned_of_convention = false, has_warned_of_vector = false;
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (!function || global_is_local(function) || function->intrinsic)
            continue;
        if (!has_warned_of_convention && keeps_old_c_convention(retarget, function) &&
            target_has_convention(retarget->target, function->signature.convention)) {
            has_warned_of_convention = true;
            module_warn(
                module, function->place,
                "this function keeps '%s', which was C's convention and is not on '%s'; native code must use it too",
                symbol_string(module, function->signature.convention_name), retarget->triple);
        }
        if (!has_warned_of_vector && !(retarget->changes & CHANGES_ARCHITECTURE) &&
            target_instruction_set(retarget->target)->has_x86_types && passes_wide_vector(module, function) &&
            attributes_find_string(module, function->signature.function, SYMBOL_target_features)) {
            has_warned_of_vector = true;
            module_warn(module, function->place,
                        "how this function passes vectors depends on its \"target-features\", which are dropped; give "
                        "them to the code generator");
        }
    }
}
