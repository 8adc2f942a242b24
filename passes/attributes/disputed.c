// Finds the calls that some LLVM rejects for the lack of an attribute, and another accepts.
#include "passes/attributes/disputed.h"

#define REGISTER_INPUT_INTRINSIC "llvm.amdgcn.init.exec.from.input"

static bool lacks_convergent(const Module *module, const Inst *call, Symbol control_tag) {
    const CallSite *site = call_site_of(module, call);
    List bundles = list_of(module, site->bundles);
    bool is_controlled = false;
    for (uint32_t i = 0; i < bundles.count; i += 2)
        is_controlled |= bundles.items[i] == control_tag;
    if (!is_controlled || attributes_find(module, site->signature.function, ATTRIBUTE_convergent))
        return false;
    const Global *callee = call_callee(module, call);
    return !callee || (!global_is_intrinsic(module, callee) &&
                       !attributes_find(module, callee->signature.function, ATTRIBUTE_convergent));
}

// Sets the keys of the arguments that are not inreg.
static void note_stack_arguments(Module *module, const Global *function, Map *arguments) {
    uint32_t index = 0;
    FOR_EACH_INST(argument, module, function->arguments) {
        if (!attributes_find(module, signature_parameter(module, &function->signature, index++), ATTRIBUTE_inreg))
            map_set(module->context, arguments, argument, 1);
    }
}

DisputedCalls find_disputed_calls(Module *module) {
    DisputedCalls calls = {0};
    // LLVM 19 does not read `captures`.
    Symbol control_tag =
        module->spells_attribute[ATTRIBUTE_captures] ? 0 : interner_find(&module->interner, text_of("convergencectrl"));
    Value register_input = global_find(module, text_of(REGISTER_INPUT_INTRINSIC));
    if (!control_tag && !register_input)
        return calls;
    Map stack_arguments = {0};
    FOR_EACH_GLOBAL(function, module) {
        if (register_input)
            note_stack_arguments(module, global_of(module, function), &stack_arguments);
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            const Inst *call = inst_of(module, value);
            if (!inst_is(call, IS_CALL))
                continue;
            if (control_tag && lacks_convergent(module, call, control_tag))
                calls = (DisputedCalls){calls.count + 1, call, "LLVM 19 needs this call to be 'convergent'"};
            if (call->operands[0] == register_input && call->operand_count > 1 &&
                map_get(&stack_arguments, call->operands[1]))
                calls = (DisputedCalls){calls.count + 1, call, "LLVM 22 needs this input to be 'inreg'"};
        }
    }
    map_free(module->context, &stack_arguments);
    return calls;
}
