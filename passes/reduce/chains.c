// Merges a block into the one before it, where a plain branch is the only way in.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

void reduce_chains(Cut *cut, Global *definition) {
    (void)definition;
    const Module *module = cut->module;
    const FlowGraph *graph = &cut->graph;
    cut_find_edges(cut);
    for (uint32_t i = 1; i < graph->blocks.count; i++) {
        const FlowBlock *block = &graph->blocks.items[i];
        if (block->edge_count != 1 || !local_has_mark(cut, block->label, LOCAL_WAS_REACHED))
            continue;
        // The branch moves when its own block is merged, and stays the same record.
        Value branch = graph->blocks.items[graph->edges.items[block->last_edge].from].terminator;
        if (as_inst(module, branch, OP_br) && !br_condition(inst_of(module, branch)) && cut_takes(cut))
            builder_merge_blocks(&cut->builder, inst_block(module, branch));
    }
}
