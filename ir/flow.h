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
    uint32_t position;              // of the label
    uint32_t last_edge, edge_count; // the edges into it
    uint32_t enter, size;           // its subtree of the dominator tree, as an interval; size 0 if it is unreachable
} FlowBlock;

// Zero it. It can be built again and again, and keeps its memory for that.
typedef struct {
    VECTOR(FlowBlock) blocks; // in the order of the text
    VECTOR(Edge) edges;       // from index 1; each block lists its own from the last in the text to the first
    // A side table, by record. It counts on from one function to the next, so that it never has to be cleared.
    IdVector positions;
    uint32_t first_position, next_position;
    Value last;
    IdVector blocks_at; // by position in this function: the index of the block
    VECTOR(struct DominatorNode) nodes;
    IdVector stack;
} FlowGraph;

// It is built in the user's own walk: start, add each argument and each record of the body in turn, and finish.
// The body must start with a block.
void flow_start(FlowGraph *graph, const Module *module);
void flow_add_block(FlowGraph *graph, const Module *module, Value label, uint32_t position);
static inline void flow_add(FlowGraph *graph, const Module *module, Value value, const Inst *inst) {
    uint32_t position = graph->next_position++;
    graph->positions.items[value_index(value)] = position;
    graph->last = value;
    if (inst->opcode == OP_block)
        flow_add_block(graph, module, value, position);
}

// Finds the terminators, and the block of each record.
void flow_finish(FlowGraph *graph, const Module *module);

// Needs each terminator to have a right number of operands. A successor that is no block of this function gets no edge.
void flow_find_edges(FlowGraph *graph, const Module *module);

// A local value's position in the function, from 0 for the first argument.
static inline uint32_t flow_position(const FlowGraph *graph, Value local) {
    return graph->positions.items[value_index(local)] - graph->first_position;
}

// Whether a local value is one of this function.
static inline bool flow_holds(const FlowGraph *graph, Value local) {
    return flow_position(graph, local) < graph->next_position - graph->first_position;
}

// The index of a block of this function, or of the block that holds an instruction. Only after
// flow_finish().
static inline uint32_t flow_block_index(const FlowGraph *graph, Value local) {
    return graph->blocks_at.items[flow_position(graph, local)];
}

// Needs the edges, and every successor to be a block of this function.
void flow_find_dominators(FlowGraph *graph, const Module *module);

// An unreachable block is dominated by every block, and dominates no reachable one.
static inline bool flow_dominates(const FlowGraph *graph, uint32_t above, uint32_t below) {
    const FlowBlock *top = &graph->blocks.items[above], *bottom = &graph->blocks.items[below];
    return !bottom->size || bottom->enter - top->enter < top->size;
}

void flow_free(FlowGraph *graph, Context *context);

#endif
