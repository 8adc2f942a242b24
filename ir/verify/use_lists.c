// Checks uselistorder directives (LangRef, "Use-list Order Directives").
#include "ir/verify/verifier.h"

// LLVM folds and shares constants, so the uses of a value that a constant holds cannot be counted here.
#define UNCOUNTED UINT32_MAX

static void count_use(const Module *module, Map *uses, Value value) {
    uint32_t count = map_get(uses, value);
    if (count && count != UNCOUNTED)
        map_set(module->context, uses, value, count + 1);
}

// `uses` holds 1 for each value of interest, and gets 1 more for each use.
static void count_uses(const Module *module, Map *uses) {
    for (uint32_t index = 1; index < module->constants.count; index++) {
        const Constant *constant = pool_at(&module->constants, index);
        List operands = list_of(module, constant->operands);
        for (uint32_t i = 0; i < operands.count; i++)
            map_set(module->context, uses, operands.items[i], UNCOUNTED);
        if (constant->kind == CONSTANT_BLOCK_ADDRESS)
            map_set(module->context, uses, constant->block, UNCOUNTED);
    }
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        const Value held[] = {global->initializer, global->prefix, global->prologue, global->personality};
        for (size_t i = 0; i < COUNT_OF(held); i++)
            count_use(module, uses, held[i]);
        FOR_EACH_INST(local, module, global->body) {
            const Inst *inst = inst_of(module, local);
            for (uint32_t i = 0; i < inst->operand_count && inst_form(inst) != FORM_RECORD;
                 i += inst->opcode == OP_phi ? 2 : 1)
                count_use(module, uses, inst->operands[i]);
        }
    }
}

static void verify_permutation(Verifier *verifier, List indices) {
    bool *is_taken = context_allocate(verifier->module->context, indices.count, sizeof *is_taken);
    bool changes_order = false;
    for (uint32_t i = 0; i < indices.count; i++) {
        require(verifier, indices.items[i] < indices.count && !is_taken[indices.items[i]],
                "the indices must be the numbers from 0 to %u, each once", indices.count - 1);
        is_taken[indices.items[i]] = true;
        changes_order |= indices.items[i] != i;
    }
    require(verifier, changes_order, "these indices do not change the order; remove the directive");
    context_free(verifier->module->context, is_taken);
}

// An edit may have removed what the directive names.
static void verify_ordered_value(Verifier *verifier, const UseListOrder *order) {
    const Module *module = verifier->module;
    const Global *function = order->function ? global_of(module, order->function) : NULL;
    require(verifier,
            (!function || (function->kind && function->body)) &&
                (value_tag(order->value) != VALUE_LOCAL || inst_of(module, order->value)->opcode),
            "the value of this directive is no longer in the module");
    if (value_is_constant(order->value))
        verify_constant_use(verifier, order->value);
}

void verify_use_list_orders(Verifier *verifier) {
    const Module *module = verifier->module;
    if (!module->use_list_orders.count)
        return;
    Map uses = {0};
    for (uint32_t i = 0; i < module->use_list_orders.count; i++) {
        const UseListOrder *order = &module->use_list_orders.items[i];
        // Inside a function, a directive for a global counts only the uses read so far.
        if (value_tag(order->value) == (order->function ? VALUE_LOCAL : VALUE_GLOBAL))
            map_set(module->context, &uses, order->value, 1);
    }
    count_uses(module, &uses);
    for (uint32_t i = 0; i < module->use_list_orders.count; i++) {
        const UseListOrder *order = &module->use_list_orders.items[i];
        List indices = list_of(module, order->indices);
        uint32_t counted = map_get(&uses, order->value);
        verifier->place = order->place;
        verify_ordered_value(verifier, order);
        verify_permutation(verifier, indices);
        require(verifier, !counted || counted == UNCOUNTED || indices.count <= counted - 1,
                "'%s' has %u use%s, so the directive cannot have %u indices", value_name(verifier, order->value),
                counted - 1, counted == 2 ? "" : "s", indices.count);
    }
    map_free(module->context, &uses);
}
