// Erases instructions, blocks and bodies.
#include "api/edit.h"

// Its uses are gone, or are about to go.
static void erase_record(irtx_module *handle, Value inst) {
    Builder builder = builder_for(handle, function_around(handle, inst));
    forget_slots(handle, inst);
    drop_mentions(handle, inst);
    name_local(handle, inst, NULL);
    index_remove_from_block(handle, inst);
    builder_remove(&builder, inst);
}

static void erase_for_caller(irtx_module *handle, Request *request) {
    Value inst = require_value_handle(handle, request->target, WANT_INSTRUCTION_OR_RECORD);
    require_unused(handle, inst, inst);
    erase_record(handle, inst);
}

irtx_status irtx_instruction_erase_from_parent(irtx_module *module, irtx_value instruction) {
    return edit_module(module, erase_for_caller, &(Request){.target = instruction});
}

// The last entry takes its place.
static void drop_phi_entry(irtx_module *handle, Value phi, uint32_t entry) {
    Inst *record = inst_of(handle->module, phi);
    uint32_t last = phi_count(record) - 1;
    set_phi_entry(record, entry, phi_value(record, last), phi_block(record, last));
    record->operand_count -= 2;
    const uint32_t slots[] = {2 * last, 2 * last + 1, 2 * entry, 2 * entry + 1};
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        note_slot(handle, phi, slots[i]);
}

static void remove_incoming_for_caller(irtx_module *handle, Request *request) {
    Value phi = require_value_handle(handle, request->target, WANT_PHI);
    Inst *record = inst_of(handle->module, phi);
    for (uint32_t entry = require_index(handle, request->index, phi_count(record), "entry") + 1;
         entry < phi_count(record); entry++)
        set_phi_entry(record, entry - 1, phi_value(record, entry), phi_block(record, entry));
    record->operand_count -= 2;
    note_slots(handle, phi);
}

irtx_status irtx_remove_incoming(irtx_module *module, irtx_value phi, size_t index) {
    return edit_module(module, remove_incoming_for_caller, &(Request){.target = phi, .index = index});
}

// LLVM 14 cannot read a phi with no entries.
static void drop_entries_for_block(irtx_module *handle, Value block) {
    Module *module = handle->module;
    const UseList *mentions = &facts_of(handle, block)->mentions;
    for (uint32_t i = 0; i < mentions->count;) {
        Use use = mentions->items[i];
        const Inst *phi = as_inst(module, use.user, OP_phi);
        if (!phi || use.slot % 2 == 0) {
            i++;
            continue;
        }
        drop_phi_entry(handle, use.user, use.slot / 2);
        if (!phi_count(phi)) {
            replace_everywhere(handle, use.user, constant_simple(module, CONSTANT_UNDEF, phi->type));
            erase_record(handle, use.user);
        }
        i = 0;
    }
}

static void retire_block(irtx_module *handle, Value block) {
    Index *index = handle->index;
    drop_mentions(handle, block);
    name_local(handle, block, NULL);
    facts_to_change(handle, facts_of(handle, block)->parent)->has_dominators = false;
    facts_to_change(handle, block)->parent = 0;
    index->erasures++;
    if (index->block == block)
        index->block = index->before = 0;
}

static void delete_block_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    Value block = require_value_handle(handle, request->target, WANT_BLOCK);
    Value function = facts_of(handle, block)->parent, end = block_after(handle, block);
    if (!end && !block_before(handle, block))
        fail(&handle->context, "this is the function's only block; use irtx_delete_function_body()");
    for (Value value = block; value != end; value = inst_of(module, value)->next)
        require_unused(handle, value, block);
    drop_entries_for_block(handle, block);
    while (facts_of(handle, block)->last != block)
        erase_record(handle, facts_of(handle, block)->last);
    if (!end)
        facts_to_change(handle, function)->last_block = block_before(handle, block);
    retire_block(handle, block);
    Builder builder = builder_for(handle, function);
    builder_remove(&builder, block);
}

irtx_status irtx_delete_basic_block(irtx_module *module, irtx_value block) {
    return edit_module(module, delete_block_for_caller, &(Request){.target = block});
}

// Fails if a blockaddress of one of its blocks is used outside it.
void erase_body(irtx_module *handle, Value function) {
    Module *module = handle->module;
    Global *global = global_of(module, function);
    for (Value block = global->body; block; block = block_after(handle, block))
        require_unused(handle, block, function);
    forget_slots(handle, function);
    const Value lists[] = {global->arguments, global->body};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH_INST(value, module, lists[i]) {
            forget_slots(handle, value);
        }
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH_INST(value, module, lists[i]) {
            drop_mentions(handle, value);
            if (as_inst(module, value, OP_block))
                retire_block(handle, value);
            facts_to_change(handle, value)->parent = 0;
            inst_of(module, value)->opcode = OP_NONE;
        }
    }
    Facts *facts = facts_to_change(handle, function);
    if (facts->names)
        map_free(&handle->context, &handle->index->local_names.items[facts->names - 1]);
    facts->last_block = 0;
    global_make_declaration(module, global);
}
