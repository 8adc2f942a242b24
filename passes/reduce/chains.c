// Removes plain branches. One that is the only way into a block merges that into its own, and one that goes back to
// the top of a loop becomes a return.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

// 0 unless the block ends in a plain branch.
static Value plain_successor(const Module *module, const FlowBlock *block) {
    const Inst *branch = as_inst(module, block->terminator, OP_br);
    return branch && !br_condition(branch) ? inst_successors(module, branch).items[0] : 0;
}

// A terminator moves when its block is merged, and stays the same record.
static void merge_chain(Cut *cut, const FlowBlock *first) {
    const FlowBlock *last = first;
    for (Value next; (next = plain_successor(cut->module, last)) && local_has_mark(cut, next, LOCAL_IS_MERGED);) {
        Value branch = last->terminator;
        last = &cut->graph.blocks.items[flow_block_index(&cut->graph, next)];
        builder_merge_blocks(&cut->builder, first->label, branch);
    }
}

void reduce_chains(Cut *cut, Global *definition) {
    (void)definition;
    const FlowGraph *graph = &cut->graph;
    cut_find_edges(cut);
    for (uint32_t i = 0; i < graph->blocks.count; i++) {
        Value next = plain_successor(cut->module, &graph->blocks.items[i]);
        if (!next)
            continue;
        uint32_t to = flow_block_index(graph, next);
        if (graph->blocks.items[to].edge_count == 1 && local_has_mark(cut, next, LOCAL_WAS_REACHED)) {
            if (cut_takes(cut))
                mark_local(cut, next, LOCAL_IS_MERGED);
        } else if (to <= i && cut_takes(cut)) {
            end_block_with(cut, graph->blocks.items[i].label, 0);
        }
    }
    for (uint32_t i = 0; i < graph->blocks.count; i++)
        if (!local_has_mark(cut, graph->blocks.items[i].label, LOCAL_IS_MERGED))
            merge_chain(cut, &graph->blocks.items[i]);
}
