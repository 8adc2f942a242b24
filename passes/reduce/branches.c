// Folds a branch or a switch to its first or its last successor, and turns an invoke into a call.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

static void fold_branch(Cut *cut, Value value, const Inst *inst, bool takes_first) {
    if ((inst->opcode != OP_br || !br_condition(inst)) && inst->opcode != OP_switch && inst->opcode != OP_indirectbr && inst->opcode != OP_callbr)
        return;
    List successors = inst_successors(cut->module, inst);
    if (successors.count && cut_takes(cut))
        end_block_with(cut, inst_block(cut->module, value), successors.items[takes_first ? 0 : successors.count - 1]);
}

void reduce_true_branches(Cut *cut, Value value, Inst *inst) {
    fold_branch(cut, value, inst, true);
}

void reduce_false_branches(Cut *cut, Value value, Inst *inst) {
    fold_branch(cut, value, inst, false);
}

void reduce_invokes(Cut *cut, Value value, Inst *inst) {
    if (inst->opcode == OP_invoke && cut_takes(cut))
        turn_invoke_into_call(cut, value);
}
