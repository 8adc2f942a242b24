// Builds the index, and keeps its record of where each value stands.
#include "api/index.h"

// The room that is left between the orders of two instructions at the end of a block.
#define ORDER_STEP ((uint64_t)1 << 24)

Facts *facts_to_change(irtx_module *handle, Value value) {
    Index *index = handle->index;
    IdVector *numbers = &index->fact_numbers[value_tag(value)];
    uint32_t number = side_get(numbers, value_index(value));
    if (!number) {
        number = pool_add(handle->index_context, &index->facts);
        side_set(handle->index_context, numbers, value_index(value), number);
    }
    return pool_at(&index->facts, number);
}

void index_add_global(irtx_module *handle, Value global) {
    Index *index = handle->index;
    GlobalKind kind = (GlobalKind)global_of(handle->module, global)->kind;
    Value last = facts_to_change(handle, global)->previous = index->last_global[kind];
    *(last ? &facts_to_change(handle, last)->next : &index->first_global[kind]) = global;
    index->last_global[kind] = global;
}

void index_remove_global(irtx_module *handle, Value global) {
    Index *index = handle->index;
    const Global *record = global_of(handle->module, global);
    Value previous = facts_of(handle, global)->previous, next = facts_of(handle, global)->next;
    index->erasures++;
    if (record->is_undeclared)
        return;
    *(previous ? &facts_to_change(handle, previous)->next : &index->first_global[record->kind]) = next;
    *(next ? &facts_to_change(handle, next)->previous : &index->last_global[record->kind]) = previous;
}

// Gives a new record its order. Where there is no room, it spreads out the shortest run of N records whose orders span
// more than N squared, which over many insertions costs a logarithm each (Dietz and Sleator, 1987).
static void assign_order(irtx_module *handle, Value inst, Value block) {
    const Module *module = handle->module;
    Value previous = inst_of(module, inst)->previous, last = facts_of(handle, block)->last;
    uint64_t low = previous == block ? 0 : facts_of(handle, previous)->order, count = 1, step = ORDER_STEP;
    for (Value end = inst; end != last; count++) {
        end = inst_of(module, end)->next;
        uint64_t span = facts_of(handle, end)->order - low;
        if (span > count * count) {
            step = span / (count + 1);
            break;
        }
    }
    for (; count--; inst = inst_of(module, inst)->next)
        facts_to_change(handle, inst)->order = low += step;
}

void index_add_to_block(irtx_module *handle, Value inst, Value block) {
    Facts *facts = facts_to_change(handle, block);
    const Inst *record = inst_of(handle->module, inst);
    if (facts->last == record->previous)
        facts->last = inst;
    facts_to_change(handle, inst)->parent = block;
    assign_order(handle, inst, block);
    if (inst_is(record, IS_TERMINATOR) || inst_is(inst_of(handle->module, record->previous), IS_TERMINATOR))
        facts_to_change(handle, facts->parent)->has_dominators = false;
}

void index_remove_from_block(irtx_module *handle, Value inst) {
    const Inst *record = inst_of(handle->module, inst);
    Facts *block = facts_to_change(handle, facts_of(handle, inst)->parent);
    if (handle->index->before == inst)
        handle->index->before = block->last == inst ? 0 : record->next;
    if (block->last == inst) {
        block->last = record->previous;
        facts_to_change(handle, block->parent)->has_dominators = false;
    }
    facts_to_change(handle, inst)->parent = 0;
}

static void index_body(irtx_module *handle, Value function) {
    const Module *module = handle->module;
    FOR_EACH_INST(argument, module, global_of(module, function)->arguments) {
        facts_to_change(handle, argument)->parent = function;
    }
    Value block = 0;
    FOR_EACH_INST(value, module, global_of(module, function)->body) {
        if (as_inst(module, value, OP_block)) {
            Facts *facts = facts_to_change(handle, value);
            facts->parent = function;
            facts->last = facts_to_change(handle, function)->last_block = block = value;
        } else {
            index_add_to_block(handle, value, block);
            note_slots(handle, value);
        }
    }
}

static void fill_index(irtx_module *handle, void *data) {
    (void)data;
    const Module *module = handle->module;
    if (!handle->index_context)
        handle->index_context = context_add_child(&handle->context);
    handle->index = context_allocate(handle->index_context, 1, sizeof *handle->index);
    pool_add(handle->index_context, &handle->index->facts);
    FOR_EACH_GLOBAL(global, module) {
        index_add_global(handle, global);
        note_slots(handle, global);
        index_body(handle, global);
    }
    for (uint32_t index = 1; index < module->nodes.count; index++)
        if (pool_at(&module->nodes, index)->kind)
            note_slots(handle, make_value(VALUE_NODE, index));
}

bool has_index(irtx_module *handle) {
    if (!has_usable_module(handle))
        return false;
    if (!handle->index && guarded_call(handle, STAGE_TYPES_VERIFIED, fill_index, NULL) != IRTX_OK)
        drop_index(handle);
    return handle->index;
}

void drop_index(irtx_module *handle) {
    Index *index = handle->index;
    if (index) {
        for (uint32_t i = 0; i < index->local_names.count; i++)
            map_free(&handle->context, &index->local_names.items[i]);
        flow_free(&index->graph, &handle->context);
        context_release(handle->index_context);
    }
    handle->index = NULL;
}
