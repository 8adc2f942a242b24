// Removes operand bundles.
#include "passes/reduce/reduction.h"

static bool cut_keeps_bundle(void *cut, const Inst *call, const Bundle *bundle) {
    (void)call;
    (void)bundle;
    return !cut_takes(cut);
}

void reduce_bundles(Cut *cut, Value value, Inst *inst) {
    (void)value;
    if (inst_is(inst, IS_CALL))
        call_filter_bundles(cut->module, inst, cut_keeps_bundle, cut);
}
