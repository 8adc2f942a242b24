// Removes blocks. An edge into one that goes is led on to a later block that stays and that it led to, so a block deep
// in a function can stay without the path to it. Each new path is an old one with blocks left out, so what dominated a
// use still does. An edge that leads to no such block is dropped.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

// Where a block that goes leads: to the block `to`, whose predecessor on that path is `through`.
typedef struct {
    Value to, through;
} Detour;

static bool is_doomed_block(const Cut *cut, Value block) {
    return local_has_mark(cut, block, LOCAL_IS_DOOMED);
}

// Only a branch, a switch and an invoke can be given another successor.
static bool can_be_led_around(const Cut *cut, const FlowBlock *block) {
    const FlowGraph *graph = &cut->graph;
    for (uint32_t edge = block->last_edge; edge; edge = graph->edges.items[edge].next) {
        Opcode opcode = inst_of(cut->module, graph->blocks.items[graph->edges.items[edge].from].terminator)->opcode;
        if (opcode != OP_br && opcode != OP_switch && opcode != OP_invoke)
            return false;
    }
    return true;
}

// Of the blocks that stay, each detour takes the last. The search settles those first, so it is the one most needed.
static void find_detours(Cut *cut, Detour *detours) {
    const Module *module = cut->module;
    const FlowGraph *graph = &cut->graph;
    IdVector work = {0};
    for (uint32_t last = graph->blocks.count - 1; last; last--) {
        Value to = graph->blocks.items[last].label;
        if (is_doomed_block(cut, to) || inst_is(inst_of(module, block_first_non_phi(module, to)), IS_PAD))
            continue;
        for (uint32_t index = last; index; index = work.count ? work.items[--work.count] : 0) {
            for (uint32_t edge = graph->blocks.items[index].last_edge; edge; edge = graph->edges.items[edge].next) {
                uint32_t from = graph->edges.items[edge].from;
                Value label = graph->blocks.items[from].label;
                if (!is_doomed_block(cut, label) || detours[from].to)
                    continue;
                detours[from] = (Detour){to, index == last ? label : detours[index].through};
                vector_push(module->context, &work, from);
            }
        }
    }
    vector_free(module->context, &work);
}

// Gives a successor that stays, or 0.
static Value take_detours(Cut *cut, const Detour *detours, Value block, Inst *terminator) {
    uint32_t first = terminator->operand_count - inst_successors(cut->module, terminator).count;
    Value kept = 0;
    for (uint32_t i = first; i < terminator->operand_count; i++) {
        Detour detour = detours[flow_block_index(&cut->graph, terminator->operands[i])];
        // An edge that went backwards could make an endless loop, and a second one to a block needs equal phi entries.
        bool is_usable = detour.to && flow_position(&cut->graph, detour.to) > flow_position(&cut->graph, block);
        for (uint32_t other = first; is_usable && other < terminator->operand_count; other++)
            is_usable = terminator->operands[other] != detour.to;
        if (is_usable) {
            copy_phi_entries(cut->module, detour.through, block, detour.to);
            terminator->operands[i] = detour.to;
        }
        if (!kept && !is_doomed_block(cut, terminator->operands[i]))
            kept = terminator->operands[i];
    }
    return kept;
}

// If the default goes, the first case that stays takes its place.
static void drop_doomed_cases(Cut *cut, Inst *inst) {
    List cases = switch_cases(inst), successors = inst_successors(cut->module, inst);
    IdVector operands = {0};
    vector_push(cut->module->context, &operands, switch_condition(inst));
    bool has_default = !is_doomed_block(cut, successors.items[0]);
    for (uint32_t i = 0; i < cases.count; i++) {
        if (is_doomed_block(cut, successors.items[i + 1]))
            continue;
        if (has_default)
            vector_push(cut->module->context, &operands, cases.items[i]);
        has_default = true;
    }
    for (uint32_t i = 0; i < successors.count; i++)
        if (!is_doomed_block(cut, successors.items[i]))
            vector_push(cut->module->context, &operands, successors.items[i]);
    inst_set_operands(cut->module, inst, operands.items, operands.count);
    inst->attachments = attachment_remove(cut->module, inst->attachments, SYMBOL_prof);
    vector_free(cut->module->context, &operands);
}

static void lead_around_doomed_blocks(Cut *cut, const Detour *detours, Value block) {
    const Module *module = cut->module;
    Value last = block_last(module, block);
    if (as_inst(module, last, OP_invoke) && is_doomed_block(cut, inst_unwind_block(inst_of(module, last))))
        turn_invoke_into_call(cut, last);
    Inst *terminator = inst_of(module, block_last(module, block));
    Value kept = take_detours(cut, detours, block, terminator);
    List successors = inst_successors(module, terminator);
    uint32_t doomed_count = 0;
    for (uint32_t i = 0; i < successors.count; i++)
        doomed_count += is_doomed_block(cut, successors.items[i]);
    if (!doomed_count)
        return;
    if (terminator->opcode == OP_invoke) {
        terminator->operands[terminator->operand_count - 2] = build_block(&cut->builder, block);
        build_zero_return(cut);
    } else if (successors.count - doomed_count > 1) {
        drop_doomed_cases(cut, terminator);
    } else {
        end_block_with(cut, block, kept);
    }
}

void reduce_blocks(Cut *cut, Global *definition) {
    (void)definition;
    const FlowGraph *graph = &cut->graph;
    uint32_t taken_before = cut->taken_count;
    cut_find_edges(cut);
    for (uint32_t i = 1; i < graph->blocks.count; i++)
        if (can_be_led_around(cut, &graph->blocks.items[i]) && cut_takes(cut))
            mark_local(cut, graph->blocks.items[i].label, LOCAL_IS_DOOMED);
    if (cut->taken_count == taken_before)
        return;
    Detour *detours = context_allocate(cut->module->context, graph->blocks.count, sizeof *detours);
    find_detours(cut, detours);
    for (uint32_t i = 0; i < graph->blocks.count; i++)
        if (!is_doomed_block(cut, graph->blocks.items[i].label))
            lead_around_doomed_blocks(cut, detours, graph->blocks.items[i].label);
    context_free(cut->module->context, detours);
}

void reduce_unreachable_blocks(Cut *cut, Value value, Inst *inst) {
    if (inst->opcode == OP_block && !local_has_mark(cut, value, LOCAL_WAS_REACHED) && cut_takes(cut))
        mark_local(cut, value, LOCAL_IS_DOOMED);
}
