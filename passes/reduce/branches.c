// Folds a branch or a switch to its first or its last successor, and removes unwind edges.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

static void fold_branch(Cut *cut, Value value, const Inst *inst, bool takes_first) {
    if ((inst->opcode != OP_br || !br_condition(inst)) && inst->opcode != OP_switch && inst->opcode != OP_indirectbr &&
        inst->opcode != OP_callbr)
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

// An invoke becomes a call, and a catchswitch or a cleanupret unwinds to the caller.
void reduce_invokes(Cut *cut, Value value, Inst *inst) {
    Value unwind = inst_is(inst, IS_TERMINATOR) ? inst_unwind_block(inst) : 0;
    if (!unwind || !cut_takes(cut))
        return;
    if (inst->opcode == OP_invoke) {
        turn_invoke_into_call(cut, value);
        return;
    }
    drop_phi_entries(cut->module, inst_block(cut->module, value), unwind);
    inst->operand_count--;
    inst->operation = WORD_NONE;
}
