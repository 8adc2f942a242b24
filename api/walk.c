// Steps through globals, blocks, instructions and edges. Each step takes constant time, debug records aside.
#include "api/edit.h"

static irtx_value first_of_kind(irtx_module *handle, GlobalKind kind) {
    return has_index(handle) ? value_for_caller(handle, handle->index->first_global[kind]) : 0;
}

static irtx_value next_of_kind(irtx_module *handle, irtx_value global, Wanted wanted) {
    Value found = find_value(handle, global, wanted);
    return found ? value_for_caller(handle, facts_of(handle, found)->next) : 0;
}

static irtx_value named_of_kind(irtx_module *handle, const char *name, GlobalKind kind) {
    Value found = has_index(handle) && name ? global_find(handle->module, text_of(name)) : 0;
    return found && as_global(handle->module, found, kind) ? value_for_caller(handle, found) : 0;
}

irtx_value irtx_get_first_function(irtx_module *module) {
    return first_of_kind(module, GLOBAL_FUNCTION);
}
irtx_value irtx_get_next_function(irtx_module *module, irtx_value function) {
    return next_of_kind(module, function, WANT_FUNCTION);
}
irtx_value irtx_get_named_function(irtx_module *module, const char *name) {
    return named_of_kind(module, name, GLOBAL_FUNCTION);
}
irtx_value irtx_get_first_global(irtx_module *module) {
    return first_of_kind(module, GLOBAL_VARIABLE);
}
irtx_value irtx_get_next_global(irtx_module *module, irtx_value variable) {
    return next_of_kind(module, variable, WANT_VARIABLE);
}
irtx_value irtx_get_named_global(irtx_module *module, const char *name) {
    return named_of_kind(module, name, GLOBAL_VARIABLE);
}
irtx_value irtx_get_first_global_alias(irtx_module *module) {
    return first_of_kind(module, GLOBAL_ALIAS);
}
irtx_value irtx_get_next_global_alias(irtx_module *module, irtx_value alias) {
    return next_of_kind(module, alias, WANT_ALIAS);
}
irtx_value irtx_get_named_global_alias(irtx_module *module, const char *name) {
    return named_of_kind(module, name, GLOBAL_ALIAS);
}
irtx_value irtx_get_first_global_ifunc(irtx_module *module) {
    return first_of_kind(module, GLOBAL_IFUNC);
}
irtx_value irtx_get_next_global_ifunc(irtx_module *module, irtx_value ifunc) {
    return next_of_kind(module, ifunc, WANT_IFUNC);
}

static irtx_value parent_for_caller(irtx_module *handle, irtx_value value, Wanted wanted) {
    Value found = find_value(handle, value, wanted);
    return found ? value_for_caller(handle, facts_of(handle, found)->parent) : 0;
}

irtx_value irtx_get_param_parent(irtx_module *module, irtx_value argument) {
    return parent_for_caller(module, argument, WANT_ARGUMENT);
}
irtx_value irtx_get_basic_block_parent(irtx_module *module, irtx_value block) {
    return parent_for_caller(module, block, WANT_BLOCK);
}
irtx_value irtx_get_instruction_parent(irtx_module *module, irtx_value instruction) {
    return parent_for_caller(module, instruction, WANT_INSTRUCTION_OR_RECORD);
}

size_t irtx_count_params(irtx_module *module, irtx_value function) {
    const Global *global = find_global(module, function, WANT_FUNCTION);
    return global ? type_members(module->module, global->value_type).count : 0;
}

irtx_value irtx_get_param(irtx_module *module, irtx_value function, size_t index) {
    const Global *global = find_global(module, function, WANT_FUNCTION);
    if (!global || !is_in_range(module, index, type_members(module->module, global->value_type).count, "parameter"))
        return 0;
    FOR_EACH_INST(argument, module->module, global->arguments) {
        if (!index--)
            return value_for_caller(module, argument);
    }
    refuse_request(module, "a declaration has no values for its parameters; give it a block first");
    return 0;
}

irtx_value irtx_get_first_basic_block(irtx_module *module, irtx_value function) {
    const Global *global = find_global(module, function, WANT_FUNCTION);
    return global ? value_for_caller(module, global->body) : 0;
}

irtx_value irtx_get_entry_basic_block(irtx_module *module, irtx_value function) {
    return irtx_get_first_basic_block(module, function);
}

size_t irtx_count_basic_blocks(irtx_module *module, irtx_value function) {
    const Global *global = find_global(module, function, WANT_FUNCTION);
    size_t count = 0;
    for (Value block = global ? global->body : 0; block; block = block_after(module, block))
        count++;
    return count;
}

irtx_value irtx_get_last_basic_block(irtx_module *module, irtx_value function) {
    Value found = find_value(module, function, WANT_FUNCTION);
    return found ? value_for_caller(module, facts_of(module, found)->last_block) : 0;
}

Value block_after(const irtx_module *handle, Value block) {
    return inst_of(handle->module, facts_of(handle, block)->last)->next;
}

Value block_before(const irtx_module *handle, Value block) {
    Value last = inst_of(handle->module, block)->previous;
    return !last || as_inst(handle->module, last, OP_block) ? last : facts_of(handle, last)->parent;
}

irtx_value irtx_get_next_basic_block(irtx_module *module, irtx_value block) {
    Value found = find_value(module, block, WANT_BLOCK);
    return found ? value_for_caller(module, block_after(module, found)) : 0;
}

irtx_value irtx_get_previous_basic_block(irtx_module *module, irtx_value block) {
    Value found = find_value(module, block, WANT_BLOCK);
    return found ? value_for_caller(module, block_before(module, found)) : 0;
}

// The first instruction from `start` on, in either direction, within the block.
static irtx_value instruction_from(irtx_module *handle, Value start, bool is_forwards) {
    const Module *module = handle->module;
    while (start && inst_form(inst_of(module, start)) == FORM_RECORD)
        start = is_forwards ? inst_of(module, start)->next : inst_of(module, start)->previous;
    return as_inst(module, start, OP_block) ? 0 : value_for_caller(handle, start);
}

irtx_value irtx_get_first_instruction(irtx_module *module, irtx_value block) {
    const Inst *label = find_inst(module, block, WANT_BLOCK);
    return label ? instruction_from(module, label->next, true) : 0;
}

irtx_value irtx_get_last_instruction(irtx_module *module, irtx_value block) {
    Value found = find_value(module, block, WANT_BLOCK);
    return found ? instruction_from(module, facts_of(module, found)->last, false) : 0;
}

irtx_value irtx_get_next_instruction(irtx_module *module, irtx_value instruction) {
    const Inst *inst = find_inst(module, instruction, WANT_INSTRUCTION_OR_RECORD);
    return inst ? instruction_from(module, inst->next, true) : 0;
}

irtx_value irtx_get_previous_instruction(irtx_module *module, irtx_value instruction) {
    const Inst *inst = find_inst(module, instruction, WANT_INSTRUCTION_OR_RECORD);
    return inst ? instruction_from(module, inst->previous, false) : 0;
}

irtx_value irtx_get_first_dbg_record(irtx_module *module, irtx_value instruction) {
    const Inst *inst = find_inst(module, instruction, WANT_INSTRUCTION);
    Value first = 0;
    while (inst && inst_form(inst_of(module->module, inst->previous)) == FORM_RECORD) {
        first = inst->previous;
        inst = inst_of(module->module, first);
    }
    return value_for_caller(module, first);
}

irtx_value irtx_get_next_dbg_record(irtx_module *module, irtx_value record) {
    const Inst *inst = find_inst(module, record, WANT_RECORD);
    return inst && inst_form(inst_of(module->module, inst->next)) == FORM_RECORD ? value_for_caller(module, inst->next)
                                                                                 : 0;
}

Value terminator_of(const irtx_module *handle, Value from) {
    Value last = as_inst(handle->module, from, OP_block) ? facts_of(handle, from)->last : from;
    return inst_is(inst_of(handle->module, last), IS_TERMINATOR) ? last : 0;
}

irtx_value irtx_get_basic_block_terminator(irtx_module *module, irtx_value block) {
    Value found = find_value(module, block, WANT_BLOCK);
    return found ? value_for_caller(module, terminator_of(module, found)) : 0;
}

static List successors_of(const irtx_module *handle, Value from) {
    return inst_successors(handle->module, inst_of(handle->module, terminator_of(handle, from)));
}

size_t irtx_get_num_successors(irtx_module *module, irtx_value from) {
    Value found = find_value(module, from, WANT_BLOCK_OR_INSTRUCTION);
    return found ? successors_of(module, found).count : 0;
}

irtx_value irtx_get_successor(irtx_module *module, irtx_value from, size_t index) {
    Value found = find_value(module, from, WANT_BLOCK_OR_INSTRUCTION);
    if (!found || !is_in_range(module, index, successors_of(module, found).count, "successor"))
        return 0;
    return value_for_caller(module, successors_of(module, found).items[index]);
}

size_t irtx_get_num_predecessors(irtx_module *module, irtx_value block) {
    Value found = find_value(module, block, WANT_BLOCK);
    return found ? facts_of(module, found)->uses.count : 0;
}

irtx_value irtx_get_predecessor(irtx_module *module, irtx_value block, size_t index) {
    Value found = find_value(module, block, WANT_BLOCK);
    if (!found || !is_in_range(module, index, facts_of(module, found)->uses.count, "predecessor"))
        return 0;
    return value_for_caller(module, facts_of(module, facts_of(module, found)->uses.items[index].user)->parent);
}
