// Removes instructions, and debug records.
#include "passes/reduce/reduction.h"

static bool describes_source(const Module *module, const Inst *inst) {
    return inst_form(inst) == FORM_RECORD || intrinsic_is(called_intrinsic(module, inst), IS_DEBUG_INFO);
}

void reduce_instructions(Cut *cut, Value value, Inst *inst) {
    if (inst->opcode == OP_block || inst_is(inst, IS_TERMINATOR | IS_PAD) || describes_source(cut->module, inst))
        return;
    if ((inst->type != TYPE_TOKEN || !local_has_mark(cut, value, LOCAL_WAS_USED)) && cut_takes(cut))
        mark_local(cut, value, LOCAL_IS_DOOMED);
}

void reduce_debug_records(Cut *cut, Value value, Inst *inst) {
    if (describes_source(cut->module, inst) && cut_takes(cut))
        mark_local(cut, value, LOCAL_IS_DOOMED);
}
