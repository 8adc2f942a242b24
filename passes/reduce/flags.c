// Removes the words that qualify an instruction.
#include "passes/reduce/reduction.h"

static void cut_flags(Cut *cut, Inst *inst, uint32_t flags) {
    for (uint32_t flag = 1; flag & KNOWN_FLAGS; flag <<= 1)
        if (inst->flags & flags & flag && cut_takes(cut))
            inst->flags &= ~flag;
}

void reduce_flags(Cut *cut, Value value, Inst *inst) {
    (void)value;
    cut_flags(cut, inst, ~(FLAG(volatile) | FLAG(atomic)));
    if (inst->opcode == OP_call)
        CUT_FIELD(cut, inst->operation);
    if (!(inst->flags & FLAG(atomic)))
        CUT_FIELD(cut, inst->alignment);
}

void reduce_volatile_accesses(Cut *cut, Value value, Inst *inst) {
    (void)value;
    cut_flags(cut, inst, FLAG(volatile));
}

// A load or a store becomes a plain one, and what is always atomic becomes monotonic.
void reduce_orderings(Cut *cut, Value value, Inst *inst) {
    (void)value;
    if (inst->flags & FLAG(atomic) && cut_takes(cut)) {
        inst->flags &= ~FLAG(atomic);
        inst->ordering = WORD_NONE;
        inst->sync_scope = 0;
    } else if (inst_is(inst, IS_ATOMIC) && inst->opcode != OP_fence && inst->ordering != WORD_monotonic &&
               cut_takes(cut)) {
        inst->ordering = WORD_monotonic;
        if (inst->opcode == OP_cmpxchg)
            inst->failure_ordering = WORD_monotonic;
    }
}

void reduce_sync_scopes(Cut *cut, Value value, Inst *inst) {
    (void)value;
    if (inst_is_atomic(inst))
        CUT_FIELD(cut, inst->sync_scope);
}
