// Adds, moves and splits blocks.
#include "ir/blocks.h"

#include "api/edit.h"

static void enrol_block(irtx_module *handle, Value block, Value function, const char *name) {
    Facts *facts = facts_to_change(handle, block);
    facts->parent = function;
    facts->last = block;
    inst_of(handle->module, block)->place = new_built_place(handle, function);
    facts_to_change(handle, function)->has_dominators = false;
    name_local(handle, block, name);
}

// `after` is the record that the label follows, or 0.
static Value add_block_after(irtx_module *handle, Value function, Value after, const char *name) {
    Builder builder = builder_for(handle, function);
    builder.after = after;
    Value block = build_inst(&builder, OP_block, TYPE_LABEL, NULL, 0);
    enrol_block(handle, block, function, name);
    return block;
}

static void append_block_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Value function = require_value_handle(handle, request->target, WANT_FUNCTION);
    Global *global = global_of(module, function);
    Facts *facts = facts_to_change(handle, function);
    if (global->intrinsic)
        fail(&handle->context, "the intrinsic '%s' cannot have a body", value_string(module, function));
    if (global->body) {
        request->result = add_block_after(handle, function, facts_of(handle, facts->last_block)->last, request->name);
    } else {
        Builder builder = {0};
        builder_define(&builder, module, global);
        FOR_EACH_INST(argument, module, global->arguments) {
            facts_to_change(handle, argument)->parent = function;
        }
        enrol_block(handle, request->result = global->body, function, request->name);
    }
    facts->last_block = request->result;
}

irtx_value irtx_append_basic_block(irtx_module *module, irtx_value function, const char *name) {
    return value_from_edit(module, append_block_for_caller, &(Request){.target = function, .name = name});
}

static void insert_block_for_caller(irtx_module *handle, Request *request) {
    Value before = require_value_handle(handle, request->target, WANT_BLOCK);
    request->result = add_block_after(handle, facts_of(handle, before)->parent,
                                      inst_of(handle->module, before)->previous, request->name);
}

irtx_value irtx_insert_basic_block(irtx_module *module, irtx_value before, const char *name) {
    return value_from_edit(module, insert_block_for_caller, &(Request){.target = before, .name = name});
}

static void move_block_for_caller(irtx_module *handle, Request *request) {
    Value block = require_value_handle(handle, request->target, WANT_BLOCK);
    Value after = require_value_handle(handle, request->block, WANT_BLOCK);
    Value function = facts_of(handle, block)->parent;
    require_visible_in(handle, after, function);
    if (after == block || block_after(handle, after) == block)
        return;
    Facts *facts = facts_to_change(handle, function);
    if (facts->last_block == block)
        facts->last_block = block_before(handle, block);
    else if (facts->last_block == after)
        facts->last_block = block;
    facts->has_dominators = false;
    Builder builder = builder_for(handle, function);
    Value previous = facts_of(handle, after)->last, last = facts_of(handle, block)->last;
    for (Value moved = block, next; previous != last; previous = moved, moved = next) {
        next = inst_of(handle->module, moved)->next;
        builder_unlink(&builder, moved);
        builder_link(&builder, moved, previous);
    }
}

irtx_status irtx_move_basic_block_after(irtx_module *module, irtx_value block, irtx_value after) {
    return edit_module(module, move_block_for_caller, &(Request){.target = block, .block = after});
}

static void hand_phi_entries_over(irtx_module *handle, Value head, Value tail) {
    const UseList *mentions = &facts_of(handle, head)->mentions;
    for (uint32_t i = mentions->count; i--;)
        if (as_inst(handle->module, mentions->items[i].user, OP_phi))
            store_in_slot(handle, mentions->items[i].user, mentions->items[i].slot, tail);
}

static void split_block_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Index *index = handle->index;
    Value inst = require_value_handle(handle, request->target, WANT_INSTRUCTION);
    if (as_inst(module, inst, OP_phi) || inst_is(inst_of(module, inst), IS_PAD))
        module_fail(module, inst_of(module, inst)->place, "a block cannot be split in front of a phi or a pad");
    Value head = facts_of(handle, inst)->parent, function = facts_of(handle, head)->parent;
    Value last = facts_of(handle, head)->last;
    Builder builder = builder_for(handle, function);
    Value tail = request->result = builder_split_block_but_phis(&builder, head, inst);
    Value branch = inst_of(module, tail)->previous;
    inst_of(module, branch)->place = new_built_place(handle, function);
    facts_to_change(handle, head)->last = inst_of(module, branch)->previous;
    index_add_to_block(handle, branch, head);
    note_slots(handle, branch);
    enrol_block(handle, tail, function, request->name);
    facts_to_change(handle, tail)->last = last;
    for (Value moved = tail; moved != last;) {
        moved = inst_of(module, moved)->next;
        facts_to_change(handle, moved)->parent = tail;
    }
    hand_phi_entries_over(handle, head, tail);
    if (facts_of(handle, function)->last_block == head)
        facts_to_change(handle, function)->last_block = tail;
    if (index->block == head)
        index->block = index->before ? facts_of(handle, index->before)->parent : tail;
}

irtx_value irtx_split_basic_block(irtx_module *module, irtx_value instruction, const char *name) {
    return value_from_edit(module, split_block_for_caller, &(Request){.target = instruction, .name = name});
}
