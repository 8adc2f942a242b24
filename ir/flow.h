// The control-flow graph of one function and its dominator tree, computed when asked for.
#ifndef IRTX_IR_FLOW_H
#define IRTX_IR_FLOW_H

#include "ir/ir.h"

typedef struct {
    uint32_t from; // a block's index
    uint32_t next; // the edge before it into the same block, or 0
} Edge;

typedef struct {
    Value label, terminator;
    uint32_t last_edge, edge_count; // the edges into it
    uint32_t enter, size;           // its subtree of the dominator tree, as an interval; size 0 if it is unreachable
} FlowBlock;

// Zero it. It can be built again and again, and keeps its memory for that.
typedef struct {
    VECTOR(FlowBlock) blocks; // by Inst.block_index, in the order of the text
    VECTOR(Edge) edges;       // from index 1; each block lists its own from the last in the text to the first
    VECTOR(struct DominatorNode) nodes;
    IdVector stack;
} FlowGraph;

// To build it in a walk of your own: start, add each block and each terminator as it comes, and finish.
void flow_start(FlowGraph *graph);
static inline void flow_add(FlowGraph *graph, Module *module, Value value, Inst *inst) {
    if (inst->opcode == OP_block) {
        inst->block_index = graph->blocks.count;
        vector_push(module->context, &graph->blocks, (FlowBlock){.label = value});
    } else if (inst_is(inst, IS_TERMINATOR)) {
        graph->blocks.items[graph->blocks.count - 1].terminator = value;
    }
}

// Adds the edges. A successor that is no block of this function gets none.
void flow_finish(FlowGraph *graph, Module *module);

// Needs every successor to be a block of this function.
void flow_find_dominators(FlowGraph *graph, Module *module);

// An unreachable block is dominated by every block, and dominates no reachable one.
static inline bool flow_dominates(const FlowGraph *graph, uint32_t above, uint32_t below) {
    const FlowBlock *top = &graph->blocks.items[above], *bottom = &graph->blocks.items[below];
    return !bottom->size || bottom->enter - top->enter < top->size;
}

void flow_free(FlowGraph *graph, Context *context);

#endif
