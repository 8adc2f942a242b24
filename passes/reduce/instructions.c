// Removes instructions, and debug records.
#include "passes/reduce/reduction.h"

void reduce_instructions(Cut *cut, Value value, Inst *inst) {
    if (inst->opcode == OP_block || inst_is(inst, IS_TERMINATOR | IS_PAD) || inst_is_debug_info(cut->module, inst))
        return;
    if ((inst->type != TYPE_TOKEN || !local_has_mark(cut, value, LOCAL_WAS_USED)) && cut_takes(cut))
        mark_local(cut, value, LOCAL_IS_DOOMED);
}

void reduce_debug_records(Cut *cut, Value value, Inst *inst) {
    if (inst_is_debug_info(cut->module, inst) && cut_takes(cut))
        mark_local(cut, value, LOCAL_IS_DOOMED);
}
