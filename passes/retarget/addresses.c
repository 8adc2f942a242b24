// Finds code that relies on how the old target's functions are addressed and resolved.
#include "passes/retarget/retarget.h"

// The C++ member function whose address the constant turns into an integer, or NULL. clang aligns those to 2 bytes.
static const Global *member_function_as_integer(const Module *module, const Constant *constant) {
    if (constant->kind != CONSTANT_EXPRESSION || constant->opcode != OP_ptrtoint)
        return NULL;
    Inst cast = expression_as_inst(module, constant);
    const Global *function = as_global(module, strip_bitcasts(module, cast_source(&cast)), GLOBAL_FUNCTION);
    bool is_member = function && name_matches(symbol_text(module, function->name), "_ZN* _ZZ*") &&
                     (global_is_declaration(function) || alignment_bytes(function->alignment) > 1);
    return is_member ? function : NULL;
}

// Itanium C++ ABI, "Member Function Pointers": an odd value stands for a virtual function. The address of a Thumb
// function is odd too, and an index may be, which is why the variant of ARM and WebAssembly keeps that bit elsewhere.
static void check_member_pointers(const Retarget *retarget) {
    Module *module = retarget->module;
    uint32_t odd_addresses = HAS_THUMB_CODE | HAS_FUNCTION_INDICES;
    if (!(retarget->new_platform.runtime & odd_addresses) || (retarget->old_platform.runtime & odd_addresses))
        return;
    for (uint32_t index = 1; index < module->constants.count; index++) {
        const Global *function = member_function_as_integer(module, pool_at(&module->constants, index));
        if (!function)
            continue;
        if (retarget->new_platform.runtime & HAS_FUNCTION_INDICES)
            refuse_global(retarget, function,
                          "is in a pointer to a member, where an odd index would mean a virtual function");
        if (retarget->new_platform.is_thumb)
            refuse_global(
                retarget, function,
                "is in a pointer to a member, where the odd address of Thumb code would mean a virtual function");
        module_warn(module, function->place,
                    "a pointer to this member function is wrong if the function is Thumb code, whose odd address would "
                    "mean a virtual function");
        return;
    }
}

// Some loaders pass a resolver the processor's features, and others pass nothing.
static void refuse_resolver_arguments(const Retarget *retarget) {
    const Module *module = retarget->module;
    if (!(retarget->changes & CHANGES_ARCHITECTURE))
        return;
    FOR_EACH_GLOBAL(value, module) {
        const Global *ifunc = as_global(module, value, GLOBAL_IFUNC);
        const Global *resolver =
            ifunc ? as_global(module, strip_bitcasts(module, ifunc->initializer), GLOBAL_FUNCTION) : NULL;
        if (resolver && type_members(module, resolver->value_type).count)
            refuse_global(retarget, resolver, "is a resolver that takes the old processor's features from the loader");
    }
}

void check_function_addresses(const Retarget *retarget) {
    check_member_pointers(retarget);
    refuse_resolver_arguments(retarget);
}
