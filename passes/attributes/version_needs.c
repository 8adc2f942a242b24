// Finds the calls that some LLVM rejects for the lack of an attribute, and another accepts.
#include "passes/attributes/version_needs.h"

#include "ir/dialect/dialect.h"

static bool lacks_convergent(const Module *module, const Inst *call) {
    const CallSite *site = call_site_of(module, call);
    if (!call_has_bundle(module, call, SYMBOL_convergencectrl) ||
        attributes_find(module, site->signature.function, ATTRIBUTE_convergent))
        return false;
    const Global *callee = called_function(module, call);
    return !callee ||
           (!global_is_intrinsic(callee) && !attributes_find(module, callee->signature.function, ATTRIBUTE_convergent));
}

// Sets the keys of the arguments that are not inreg.
static void note_stack_arguments(Module *module, const Global *function, Map *arguments) {
    uint32_t index = 0;
    FOR_EACH_INST(argument, module, function->arguments) {
        if (!attributes_find(module, signature_parameter(module, &function->signature, index++), ATTRIBUTE_inreg))
            map_set(module->context, arguments, argument, 1);
    }
}

UnmetNeeds find_unmet_needs(Module *module) {
    UnmetNeeds calls = {0};
    bool needs_convergent =
        module_may_have_bundle(module, SYMBOL_convergencectrl) && versions_hold(module_dialect(module).versions, 19);
    Value register_input = intrinsic_find(module, INTRINSIC_amdgcn_init_exec_from_input);
    if (!needs_convergent && !register_input)
        return calls;
    Map stack_arguments = {0};
    FOR_EACH_GLOBAL(function, module) {
        if (register_input)
            note_stack_arguments(module, global_of(module, function), &stack_arguments);
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            const Inst *call = inst_of(module, value);
            if (!inst_is(call, IS_CALL))
                continue;
            if (needs_convergent && lacks_convergent(module, call))
                calls = (UnmetNeeds){calls.count + 1, call, "LLVM 19 needs this call to be 'convergent'"};
            if (call_callee(call) == register_input && call_arguments(module, call).count &&
                map_get(&stack_arguments, call_argument(call, 0)))
                calls = (UnmetNeeds){calls.count + 1, call, "LLVM 22 needs this input to be 'inreg'"};
        }
    }
    map_free(module->context, &stack_arguments);
    return calls;
}
