// Removes operand bundles.
#include "passes/reduce/reduction.h"

static void append_ids(Context *context, IdVector *vector, List items) {
    for (uint32_t i = 0; i < items.count; i++)
        vector_push(context, vector, items.items[i]);
}

void reduce_bundles(Cut *cut, Value value, Inst *inst) {
    (void)value;
    Module *module = cut->module;
    if (!inst_is(inst, IS_CALL) || !call_site_of(module, inst)->bundles)
        return;
    IdVector operands = {0}, bundles = {0};
    append_ids(module->context, &operands, (List){inst->operands, 1 + call_arguments(module, inst).count});
    FOR_EACH_BUNDLE(bundle, module, inst) {
        if (cut_takes(cut))
            continue;
        append_ids(module->context, &operands, bundle.operands);
        append_ids(module->context, &bundles, (List){(uint32_t[]){bundle.tag, bundle.operands.count}, 2});
    }
    uint32_t value_count = call_value_count(module, inst);
    append_ids(module->context, &operands, (List){inst->operands + value_count, inst->operand_count - value_count});
    inst_set_operands(module, inst, operands.items, operands.count);
    call_site_of(module, inst)->bundles = list_intern(module, bundles.items, bundles.count);
}
