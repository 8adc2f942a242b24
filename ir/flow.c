// Builds a control-flow graph, and finds dominators by Lengauer and Tarjan's method, with no recursion.
#include "ir/flow.h"

// Nodes are numbered from 1 in depth-first order, and all the links here are such numbers.
typedef struct DominatorNode {
    uint32_t block, next_successor;
    uint32_t parent, semidominator, dominator;
    uint32_t ancestor, best;         // the forest of the nodes that are done
    uint32_t bucket, next_in_bucket; // the nodes that it semidominates
} DominatorNode;

void flow_start(FlowGraph *graph, const Module *module) {
    side_extend(module->context, &graph->positions, module->insts.count);
    graph->first_position = ++graph->next_position;
    graph->blocks.count = 0;
    graph->edges.count = 0;
}

static List block_successors(const FlowGraph *graph, const Module *module, uint32_t block) {
    return inst_successors(module, inst_of(module, graph->blocks.items[block].terminator));
}

void flow_add_block(FlowGraph *graph, const Module *module, Value label, uint32_t position) {
    vector_push(module->context, &graph->blocks,
                (FlowBlock){.label = label, .position = position - graph->first_position});
}

void flow_finish(FlowGraph *graph, const Module *module) {
    uint32_t end = graph->next_position - graph->first_position;
    vector_reserve(module->context, &graph->blocks_at, end);
    uint32_t *blocks_at = graph->blocks_at.items;
    Value last = graph->last;
    for (uint32_t index = graph->blocks.count; index--;) {
        FlowBlock *block = &graph->blocks.items[index];
        block->terminator = last;
        last = inst_of(module, block->label)->previous;
        for (uint32_t start = index ? block->position : 0; end > start;)
            blocks_at[--end] = index;
    }
}

void flow_find_edges(FlowGraph *graph, const Module *module) {
    vector_push(module->context, &graph->edges, (Edge){0});
    for (uint32_t from = 0; from < graph->blocks.count; from++) {
        List successors = block_successors(graph, module, from);
        for (uint32_t i = 0; i < successors.count; i++) {
            Value label = successors.items[i];
            if (!as_inst(module, label, OP_block) || !flow_holds(graph, label))
                continue;
            FlowBlock *to = &graph->blocks.items[flow_block_index(graph, label)];
            vector_push(module->context, &graph->edges, (Edge){from, to->last_edge});
            to->last_edge = graph->edges.count - 1;
            to->edge_count++;
        }
    }
}

// Until the tree is known, a block's `enter` is its node's number.
static uint32_t visit_block(FlowGraph *graph, uint32_t block, uint32_t parent) {
    uint32_t number = graph->nodes.count++;
    graph->nodes.items[number] =
        (DominatorNode){.block = block, .parent = parent, .semidominator = number, .best = number};
    graph->blocks.items[block].enter = number;
    return number;
}

static void search_depth_first(FlowGraph *graph, const Module *module) {
    graph->nodes.count = 0;
    vector_reserve(module->context, &graph->nodes, graph->blocks.count + 1);
    graph->nodes.items[graph->nodes.count++] = (DominatorNode){0};
    for (uint32_t current = visit_block(graph, 0, 0); current;) {
        DominatorNode *node = &graph->nodes.items[current];
        List successors = block_successors(graph, module, node->block);
        current = node->parent;
        while (node->next_successor < successors.count) {
            uint32_t block = flow_block_index(graph, successors.items[node->next_successor++]);
            if (graph->blocks.items[block].enter)
                continue;
            current = visit_block(graph, block, (uint32_t)(node - graph->nodes.items));
            break;
        }
    }
}

// The node with the least semidominator on the forest's path up from `start`, which this also shortens.
static uint32_t least_on_path(FlowGraph *graph, uint32_t start) {
    DominatorNode *nodes = graph->nodes.items;
    uint32_t depth = 0;
    for (uint32_t at = start; nodes[nodes[at].ancestor].ancestor; at = nodes[at].ancestor)
        graph->stack.items[depth++] = at;
    while (depth--) {
        DominatorNode *node = &nodes[graph->stack.items[depth]];
        const DominatorNode *ancestor = &nodes[node->ancestor];
        if (nodes[ancestor->best].semidominator < nodes[node->best].semidominator)
            node->best = ancestor->best;
        node->ancestor = ancestor->ancestor;
    }
    return nodes[start].best;
}

static void find_semidominator(FlowGraph *graph, uint32_t number) {
    DominatorNode *nodes = graph->nodes.items;
    DominatorNode *node = &nodes[number];
    for (uint32_t edge = graph->blocks.items[node->block].last_edge; edge; edge = graph->edges.items[edge].next) {
        uint32_t from = graph->blocks.items[graph->edges.items[edge].from].enter;
        uint32_t candidate = from ? nodes[least_on_path(graph, from)].semidominator : number;
        if (candidate < node->semidominator)
            node->semidominator = candidate;
    }
    node->next_in_bucket = nodes[node->semidominator].bucket;
    nodes[node->semidominator].bucket = number;
    node->ancestor = node->parent;
    for (uint32_t waiting = nodes[node->parent].bucket; waiting; waiting = nodes[waiting].next_in_bucket) {
        uint32_t least = least_on_path(graph, waiting);
        nodes[waiting].dominator = nodes[least].semidominator < nodes[waiting].semidominator ? least : node->parent;
    }
    nodes[node->parent].bucket = 0;
}

// A dominator has a lower number than all below it, so two sweeps give each subtree its interval.
static void assign_intervals(FlowGraph *graph) {
    DominatorNode *nodes = graph->nodes.items;
    FlowBlock *blocks = graph->blocks.items;
    for (uint32_t number = graph->nodes.count - 1; number; number--) {
        uint32_t size = ++blocks[nodes[number].block].size;
        if (number > 1)
            blocks[nodes[nodes[number].dominator].block].size += size;
    }
    uint32_t *next_free = graph->stack.items;
    next_free[0] = 0;
    for (uint32_t number = 1; number < graph->nodes.count; number++) {
        FlowBlock *block = &blocks[nodes[number].block];
        block->enter = next_free[nodes[number].dominator];
        next_free[nodes[number].dominator] += block->size;
        next_free[number] = block->enter + 1;
    }
}

void flow_find_dominators(FlowGraph *graph, const Module *module) {
    search_depth_first(graph, module);
    vector_reserve(module->context, &graph->stack, graph->nodes.count);
    DominatorNode *nodes = graph->nodes.items;
    for (uint32_t number = graph->nodes.count - 1; number > 1; number--)
        find_semidominator(graph, number);
    for (uint32_t number = 2; number < graph->nodes.count; number++)
        if (nodes[number].dominator != nodes[number].semidominator)
            nodes[number].dominator = nodes[nodes[number].dominator].dominator;
    assign_intervals(graph);
}

void flow_free(FlowGraph *graph, Context *context) {
    vector_free(context, &graph->blocks);
    vector_free(context, &graph->edges);
    vector_free(context, &graph->positions);
    vector_free(context, &graph->blocks_at);
    vector_free(context, &graph->nodes);
    vector_free(context, &graph->stack);
}
