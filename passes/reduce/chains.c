// Removes plain branches. One that is the only way into a block merges that into its own, and one that goes back to
// the top of a loop becomes a return.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

static bool is_plain_branch(const Module *module, Value value) {
    return as_inst(module, value, OP_br) && !br_condition(inst_of(module, value));
}

void reduce_chains(Cut *cut, Global *definition) {
    (void)definition;
    const Module *module = cut->module;
    const FlowGraph *graph = &cut->graph;
    cut_find_edges(cut);
    for (uint32_t i = 0; i < graph->blocks.count; i++) {
        // The branch moves when its own block is merged, and stays the same record.
        Value branch = graph->blocks.items[i].terminator;
        if (!is_plain_branch(module, branch))
            continue;
        uint32_t to = flow_block_index(graph, inst_successors(module, inst_of(module, branch)).items[0]);
        const FlowBlock *next = &graph->blocks.items[to];
        if (next->edge_count == 1 && local_has_mark(cut, next->label, LOCAL_WAS_REACHED)) {
            if (cut_takes(cut))
                builder_merge_blocks(&cut->builder, inst_block(module, branch));
        } else if (to <= i && cut_takes(cut)) {
            end_block_with(cut, inst_block(module, branch), 0);
        }
    }
}
