// Dominance. Each function keeps its tree in the index until one of its blocks or branches changes.
#include "api/edit.h"

// In preorder, a block's immediate dominator is the block before it, or one of that block's dominators.
static void note_immediate_dominators(irtx_module *handle, const FlowGraph *graph) {
    uint32_t count = graph->blocks.items[0].size;
    Value *preorder = context_allocate(&handle->context, count, sizeof *preorder);
    for (uint32_t i = 0; i < graph->blocks.count; i++)
        if (graph->blocks.items[i].size)
            preorder[graph->blocks.items[i].enter] = graph->blocks.items[i].label;
    for (uint32_t i = 1; i < count; i++) {
        Value above = preorder[i - 1];
        while (i - facts_of(handle, above)->enter >= facts_of(handle, above)->size)
            above = facts_of(handle, above)->dominator;
        facts_to_change(handle, preorder[i])->dominator = above;
    }
    context_free(&handle->context, preorder);
}

// The graph needs only each block's label and its last record.
static void find_dominator_tree(irtx_module *handle, void *data) {
    Value function = *(const Value *)data;
    const Module *module = handle->module;
    FlowGraph *graph = &handle->index->graph;
    if (graph->next_position > INT32_MAX) {
        flow_free(graph, &handle->context);
        *graph = (FlowGraph){0};
    }
    flow_start(graph, module);
    for (Value block = global_of(module, function)->body; block; block = block_after(handle, block)) {
        Value last = facts_of(handle, block)->last;
        flow_add(graph, module, block, inst_of(module, block));
        if (last != block)
            flow_add(graph, module, last, inst_of(module, last));
    }
    flow_finish(graph, module);
    flow_find_edges(graph, module);
    flow_find_dominators(graph, module);
    for (uint32_t i = 0; i < graph->blocks.count; i++) {
        Facts *facts = facts_to_change(handle, graph->blocks.items[i].label);
        facts->enter = graph->blocks.items[i].enter;
        facts->size = graph->blocks.items[i].size;
        facts->dominator = 0;
    }
    note_immediate_dominators(handle, graph);
    facts_to_change(handle, function)->has_dominators = true;
}

// The facts of the block that a local value is, or is in. An argument counts as in the entry. NULL after an error.
static const Facts *dominance_facts(irtx_module *handle, Value local) {
    Value function = local ? function_around(handle, local) : 0;
    if (!function || (!facts_of(handle, function)->has_dominators &&
                      guarded_call(handle, STAGE_PARSED, find_dominator_tree, &function) != IRTX_OK))
        return NULL;
    if (as_inst(handle->module, local, OP_argument))
        return facts_of(handle, global_of(handle->module, function)->body);
    return facts_of(handle, as_inst(handle->module, local, OP_block) ? local : facts_of(handle, local)->parent);
}

// The arguments come before the entry's label, and that before its instructions.
static uint64_t order_in_block(const irtx_module *handle, Value local) {
    Opcode opcode = inst_of(handle->module, local)->opcode;
    return opcode == OP_argument ? 0 : opcode == OP_block ? 1 : facts_of(handle, local)->order + 1;
}

int irtx_dominates(irtx_module *module, irtx_value above, irtx_value below) {
    Value upper = find_value(module, above, WANT_LOCAL), lower = upper ? find_value(module, below, WANT_LOCAL) : 0;
    if (lower && function_around(module, upper) != function_around(module, lower)) {
        refuse_request(module, "these two values are in different functions");
        return false;
    }
    const Facts *bottom = dominance_facts(module, lower), *top = bottom ? dominance_facts(module, upper) : NULL;
    if (!top || !bottom->size)
        return top != NULL;
    if (top == bottom)
        return order_in_block(module, upper) <= order_in_block(module, lower);
    return bottom->enter - top->enter < top->size;
}

irtx_value irtx_get_immediate_dominator(irtx_module *module, irtx_value block) {
    const Facts *facts = dominance_facts(module, find_value(module, block, WANT_BLOCK));
    return facts ? value_for_caller(module, facts->dominator) : 0;
}

int irtx_is_reachable(irtx_module *module, irtx_value block) {
    const Facts *facts = dominance_facts(module, find_value(module, block, WANT_BLOCK));
    return facts && facts->size;
}
