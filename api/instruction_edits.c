// Changes an instruction in place: its operands, its flags and its other words.
#include "api/edit.h"
#include "ir/verify/rules.h"

static void verify_changed(irtx_module *handle, Value inst, const Inst *changed) {
    verify_operation(handle->module, global_of(handle->module, function_around(handle, inst)), changed);
}

// `changed` has the instruction's own operands.
static void commit_change(irtx_module *handle, Value inst, const Inst *changed) {
    verify_changed(handle, inst, changed);
    *inst_of(handle->module, inst) = *changed;
}

// A copy of the instruction whose operands can be changed, and grow by `more`.
static Inst trial_copy(irtx_module *handle, Value inst, uint32_t more) {
    Inst copy = *inst_of(handle->module, inst);
    vector_reserve(&handle->context, &handle->items, copy.operand_count + more);
    if (copy.operand_count)
        memcpy(handle->items.items, copy.operands, copy.operand_count * sizeof(Value));
    copy.operands = handle->items.items;
    return copy;
}

// Where a value of the same type will not always do.
static bool needs_certain_constant(const Inst *inst, uint32_t slot) {
    return inst->opcode == OP_getelementptr || inst->opcode == OP_shufflevector ||
           (inst->opcode == OP_switch && slot && slot < inst->operand_count / 2);
}

static void change_slot(irtx_module *handle, Value inst, uint32_t slot, irtx_value given) {
    Module *module = handle->module;
    const Inst *record = inst_of(module, inst);
    TypeId old = operand_type(module, record, slot);
    Value value = require_operand_handle(handle, given, record, function_around(handle, inst));
    if (old == TYPE_LABEL)
        require_value_handle(handle, given, WANT_BLOCK);
    else if (as_inst(module, value, OP_block))
        fail(&handle->context, "this '%s' needs a value here, not a block", opcode_table[record->opcode].name);
    bool keeps_type = types_match(module, value_type(module, value), old);
    // A typed pointer must keep its pointee, so there the instruction cannot take another type.
    if (keeps_type || record->opcode == OP_phi || (!has_opaque_pointers(module) && type_of(module, old)->erased != old))
        value = fit_to_type(handle, value, old);
    if (!keeps_type || needs_certain_constant(record, slot)) {
        Inst trial = trial_copy(handle, inst, 0);
        trial.operands[slot] = value;
        verify_changed(handle, inst, &trial);
        if (!has_opaque_pointers(module) && trial.opcode == OP_store && !keeps_type)
            fit_to_type(handle, value, old);
        if (!has_opaque_pointers(module) && trial.opcode == OP_getelementptr &&
            inst_result_type(module, &trial) != trial.type)
            module_fail(module, trial.place, "this would change the type of the 'getelementptr'");
    }
    store_in_slot(handle, inst, slot, value);
}

static void set_operand_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    Value inst = require_value_handle(handle, request->target, WANT_INSTRUCTION);
    uint32_t index = require_index(handle, request->index, caller_operand_count(module, inst), "operand");
    change_slot(handle, inst, slot_of_operand(module, inst, index), request->value);
}

irtx_status irtx_set_operand(irtx_module *module, irtx_value instruction, size_t index, irtx_value value) {
    return edit_module(module, set_operand_for_caller,
                       &(Request){.target = instruction, .index = index, .value = value});
}

static void set_successor_for_caller(irtx_module *handle, Request *request) {
    Value terminator = terminator_of(handle, require_value_handle(handle, request->target, WANT_BLOCK_OR_INSTRUCTION));
    const Inst *record = inst_of(handle->module, terminator);
    uint32_t count = inst_successors(handle->module, record).count;
    uint32_t index = require_index(handle, request->index, count, "successor");
    change_slot(handle, terminator, record->operand_count - count + index, request->block);
}

irtx_status irtx_set_successor(irtx_module *module, irtx_value from, size_t index, irtx_value block) {
    return edit_module(module, set_successor_for_caller, &(Request){.target = from, .index = index, .block = block});
}

static void set_incoming_block_for_caller(irtx_module *handle, Request *request) {
    Value phi = require_value_handle(handle, request->target, WANT_PHI);
    uint32_t entry = require_index(handle, request->index, phi_count(inst_of(handle->module, phi)), "entry");
    change_slot(handle, phi, 2 * entry + 1, request->block);
}

irtx_status irtx_set_incoming_block(irtx_module *module, irtx_value phi, size_t index, irtx_value block) {
    return edit_module(module, set_incoming_block_for_caller,
                       &(Request){.target = phi, .index = index, .block = block});
}

// Makes room for two more operands. It doubles, as a phi may get its entries one by one.
static Inst *with_two_more_operands(irtx_module *handle, Value inst) {
    Inst *record = inst_of(handle->module, inst);
    Facts *facts = facts_to_change(handle, inst);
    if (record->operand_count + 2 > facts->operand_capacity) {
        facts->operand_capacity = 2 * require_array(handle, record, record->operand_count + 2);
        Value *operands = arena_allocate(&handle->context, facts->operand_capacity * sizeof *operands);
        if (record->operand_count)
            memcpy(operands, record->operands, record->operand_count * sizeof *operands);
        record->operands = operands;
    }
    record->operand_count += 2;
    return record;
}

static Value require_own_block(irtx_module *handle, irtx_value block, Value inst) {
    Value found = require_value_handle(handle, block, WANT_BLOCK);
    require_visible_in(handle, found, function_around(handle, inst));
    return found;
}

static void add_incoming_for_caller(irtx_module *handle, Request *request) {
    Value phi = require_value_handle(handle, request->target, WANT_PHI);
    Value value = require_value_handle(handle, request->value, WANT_OPERAND);
    Value block = require_own_block(handle, request->block, phi);
    require_visible_in(handle, value, function_around(handle, phi));
    value = fit_to_type(handle, value, value_type(handle->module, phi));
    uint32_t count = with_two_more_operands(handle, phi)->operand_count;
    store_in_slot(handle, phi, count - 2, value);
    store_in_slot(handle, phi, count - 1, block);
}

irtx_status irtx_add_incoming(irtx_module *module, irtx_value phi, irtx_value value, irtx_value block) {
    return edit_module(module, add_incoming_for_caller, &(Request){.target = phi, .value = value, .block = block});
}

static void add_case_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    Value inst = require_value_handle(handle, request->target, WANT_SWITCH);
    Value constant = require_value_handle(handle, request->value, WANT_INTEGER);
    Value block = require_own_block(handle, request->block, inst);
    Inst *record = inst_of(module, inst);
    fit_to_type(handle, constant, value_type(module, switch_condition(record)));
    List cases = switch_cases(record);
    for (uint32_t i = 0; i < cases.count; i++)
        if (cases.items[i] == constant)
            module_fail(module, record->place, "this 'switch' has that case already");
    uint32_t half = record->operand_count / 2;
    forget_slots(handle, inst);
    with_two_more_operands(handle, inst);
    memmove(record->operands + half + 1, record->operands + half, half * sizeof(Value));
    record->operands[half] = constant;
    record->operands[record->operand_count - 1] = block;
    note_slots(handle, inst);
    facts_to_change(handle, function_around(handle, inst))->has_dominators = false;
}

irtx_status irtx_add_case(irtx_module *module, irtx_value switch_instruction, irtx_value constant, irtx_value block) {
    return edit_module(module, add_case_for_caller,
                       &(Request){.target = switch_instruction, .value = constant, .block = block});
}

static void add_bundle_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Value call = require_value_handle(handle, request->target, WANT_CALL);
    Symbol tag = symbol_of(module, require_text(handle, request->name));
    uint32_t count = require_array(handle, request->values, request->count);
    Inst *record = inst_of(module, call);
    uint32_t end = call_value_count(module, record);
    Value *operands = trial_copy(handle, call, count).operands;
    memmove(operands + end + count, operands + end, (record->operand_count - end) * sizeof *operands);
    for (uint32_t i = 0; i < count; i++) {
        Value operand = operands[end + i] =
            require_operand_handle(handle, request->values[i], record, function_around(handle, call));
        if (as_inst(module, operand, OP_block)) // LLVM would take it for an edge
            fail(&handle->context, "a block cannot be the operand of a bundle");
    }
    forget_slots(handle, call);
    inst_set_operands(module, record, operands, record->operand_count + count);
    CallSite *site = call_site_of(module, record);
    site->bundles = list_append(module, list_append(module, site->bundles, tag), count);
    note_slots(handle, call);
}

irtx_status irtx_add_operand_bundle(irtx_module *module, irtx_value call, const char *tag, const irtx_value *operands,
                                    size_t count) {
    return edit_module(module, add_bundle_for_caller,
                       &(Request){.target = call, .name = tag, .values = operands, .count = count});
}

static void set_flag_for_caller(irtx_module *handle, Request *request) {
    Value inst = require_value_handle(handle, request->target, WANT_INSTRUCTION);
    Word flag = require_word_named(handle, request->text, IS_FLAG, "a flag");
    if (flag == WORD_atomic)
        fail(&handle->context, "'atomic' comes and goes with the ordering; use irtx_set_ordering()");
    Inst changed = *inst_of(handle->module, inst);
    changed.flags = request->is_set ? changed.flags | 1u << flag : changed.flags & ~(1u << flag);
    commit_change(handle, inst, &changed);
}

irtx_status irtx_set_flag(irtx_module *module, irtx_value instruction, const char *flag, int is_set) {
    return edit_module(module, set_flag_for_caller, &(Request){.target = instruction, .text = flag, .is_set = is_set});
}

static void set_ordering_for_caller(irtx_module *handle, Request *request) {
    Value inst = require_value_handle(handle, request->target, WANT_INSTRUCTION);
    Inst changed = *inst_of(handle->module, inst);
    changed.ordering =
        request->text ? require_word_named(handle, request->text, IS_ORDERING, "an ordering") : WORD_NONE;
    if (changed.opcode == OP_load || changed.opcode == OP_store) {
        changed.flags = changed.ordering ? changed.flags | FLAG(atomic) : changed.flags & ~FLAG(atomic);
        changed.sync_scope = changed.ordering ? changed.sync_scope : 0;
    }
    commit_change(handle, inst, &changed);
}

irtx_status irtx_set_ordering(irtx_module *module, irtx_value instruction, const char *ordering) {
    return edit_module(module, set_ordering_for_caller, &(Request){.target = instruction, .text = ordering});
}

static void set_sync_scope_for_caller(irtx_module *handle, Request *request) {
    Inst *inst = inst_of(handle->module, require_value_handle(handle, request->target, WANT_INSTRUCTION));
    if (!inst->ordering)
        module_fail(handle->module, inst->place, "only an atomic instruction has a scope");
    inst->sync_scope = request->text && *request->text ? symbol_of(handle->module, request->text) : 0;
}

irtx_status irtx_set_sync_scope(irtx_module *module, irtx_value instruction, const char *scope) {
    return edit_module(module, set_sync_scope_for_caller, &(Request){.target = instruction, .text = scope});
}

static void set_tail_for_caller(irtx_module *handle, Request *request) {
    Value call = require_value_handle(handle, request->target, WANT_CALL);
    Inst changed = *inst_of(handle->module, call);
    changed.operation =
        request->text ? require_word_named(handle, request->text, IS_TAIL, "a kind of tail call") : WORD_NONE;
    commit_change(handle, call, &changed);
}

irtx_status irtx_set_tail_call_kind(irtx_module *module, irtx_value call, const char *kind) {
    return edit_module(module, set_tail_for_caller, &(Request){.target = call, .text = kind});
}

uint64_t irtx_get_alignment(irtx_module *module, irtx_value value) {
    Value found = find_value(module, value, WANT_INSTRUCTION_OR_GLOBAL);
    if (value_tag(found) == VALUE_GLOBAL)
        return alignment_bytes(global_of(module->module, found)->alignment);
    return found ? alignment_bytes(inst_of(module->module, found)->alignment) : 0;
}

static void set_alignment_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Value value = require_value_handle(handle, request->target, WANT_INSTRUCTION_OR_GLOBAL);
    if (request->number)
        check_alignment(module, request->number, NO_PLACE);
    if (value_tag(value) == VALUE_GLOBAL) {
        Global changed = *global_of(module, value);
        changed.alignment = alignment_of(request->number);
        check_global_properties(module, &changed);
        *global_of(module, value) = changed;
    } else {
        Inst changed = *inst_of(module, value);
        changed.alignment = alignment_of(request->number);
        commit_change(handle, value, &changed);
    }
}

irtx_status irtx_set_alignment(irtx_module *module, irtx_value value, uint64_t bytes) {
    return edit_module(module, set_alignment_for_caller, &(Request){.target = value, .number = bytes});
}
