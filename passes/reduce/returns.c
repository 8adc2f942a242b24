// Makes a function return the value of one of its instructions, in the place of all that follows it in its block.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

static void return_at(Cut *cut, Global *definition, Value result) {
    Module *module = cut->module;
    Value block = inst_block(module, result);
    retype_definition(module, definition, inst_of(module, result)->type);
    definition->signature.result = 0;
    FOR_EACH_INST(value, module, definition->body) {
        if (as_inst(module, value, OP_ret))
            end_block_with(cut, inst_block(module, value), 0);
    }
    end_block_with(cut, block, 0);
    Value last = block_last(module, block);
    set_ret_value(inst_of(module, last), result);
    for (Value value = inst_of(module, result)->next; value != last; value = inst_of(module, value)->next)
        mark_local(cut, value, LOCAL_IS_DOOMED);
}

// Of the items that go, the first counts.
void reduce_early_returns(Cut *cut, Global *definition) {
    const Module *module = cut->module;
    Value first = 0;
    FOR_EACH_INST(value, module, cut->can_change_signature ? definition->body : 0) {
        const Inst *inst = inst_of(module, value);
        if (type_is_plain(module, inst->type) && !inst_is(inst, IS_TERMINATOR) &&
            !as_inst(module, inst->next, OP_ret) && !as_inst(module, inst->next, OP_unreachable) && cut_takes(cut) &&
            !first)
            first = value;
    }
    if (first)
        return_at(cut, definition, first);
}
