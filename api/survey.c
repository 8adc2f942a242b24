// Looks over an edited module before the verifier does, for what no text could lead to.
#include "api/handle.h"

// The text has no room for them, so the verifier does not look.
static void reject_attributes_on_metadata(const Module *module, const Inst *call) {
    List arguments = call_arguments(module, call);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (value_type(module, arguments.items[i]) == TYPE_METADATA &&
            signature_parameter(module, &call_site_of(module, call)->signature, i))
            module_fail(module, call->place, "an argument that is metadata cannot have attributes");
}

static void survey_edited_body(Module *module, const Global *function) {
    const Value lists[] = {function->arguments, function->body};
    uint32_t number = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH_INST(value, module, lists[i]) {
            if (is_numbered_local(inst_of(module, value)))
                inst_of(module, value)->number = number++;
        }
    }
    Place block = NO_PLACE;
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        bool is_last = !inst->next || as_inst(module, inst->next, OP_block);
        block = inst->opcode == OP_block ? inst->place : block;
        if (inst_is(inst, IS_CALL))
            reject_attributes_on_metadata(module, inst);
        if (is_last && !inst_is(inst, IS_TERMINATOR))
            module_fail(module, block, "this block does not end in a terminator");
        if (!is_last && inst_is(inst, IS_TERMINATOR))
            module_fail(module, inst->place, "this terminator is not the last instruction of its block");
    }
}

void survey_edited_module(Module *module) {
    uint32_t number = 0;
    for (unsigned kind = GLOBAL_VARIABLE; kind <= GLOBAL_FUNCTION; kind++) {
        FOR_EACH_GLOBAL(value, module) {
            Global *global = as_global(module, value, (GlobalKind)kind);
            if (global && !global->name)
                global->number = number++;
        }
    }
    FOR_EACH_GLOBAL(value, module) {
        survey_edited_body(module, global_of(module, value));
    }
}
