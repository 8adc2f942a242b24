// Replaces a value, in all its uses, by an earlier one of its type: an instruction by an operand, a load by what was
// last stored through the same pointer, and an argument by one before it.
#include "passes/reduce/reduction.h"

static void offer_earlier_value(Cut *cut, Value value, Value earlier) {
    const Module *module = cut->module;
    if (!earlier || earlier == value || value_type(module, earlier) != value_type(module, value) ||
        !type_is_plain(module, value_type(module, value)) || !local_has_mark(cut, value, LOCAL_WAS_USED) ||
        !cut_takes(cut) || builder_replacement(&cut->builder, value))
        return;
    builder_replace(&cut->builder, value, earlier);
    if (!as_inst(module, value, OP_argument))
        mark_local(cut, value, LOCAL_IS_DOOMED);
}

void reduce_skipped_operands(Cut *cut, Global *definition) {
    const Module *module = cut->module;
    Map last_of_type = {0}, stored = {0};
    FOR_EACH_INST(argument, module, definition->arguments) {
        offer_earlier_value(cut, argument, map_get(&last_of_type, value_type(module, argument)));
        if (local_has_mark(cut, argument, LOCAL_WAS_USED))
            map_set(module->context, &last_of_type, value_type(module, argument), argument);
    }
    FOR_EACH_INST(value, module, definition->body) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_store)
            map_set(module->context, &stored, access_pointer(inst), access_value(inst));
        if (inst->opcode == OP_load)
            offer_earlier_value(cut, value, map_get(&stored, access_pointer(inst)));
        for (uint32_t i = inst_is(inst, IS_CALL); i < inst->operand_count && !inst_is(inst, IS_TERMINATOR | IS_PAD);
             i++)
            if (value_tag(inst->operands[i]) != VALUE_CONSTANT)
                offer_earlier_value(cut, value, inst->operands[i]);
    }
    map_free(module->context, &last_of_type);
    map_free(module->context, &stored);
}
