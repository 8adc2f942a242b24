// Reads the parts of instructions and constant expressions.
#include "api/edit.h"

const char *irtx_opcode_name(irtx_opcode opcode) {
    return opcode_behind(opcode) ? opcode_table[opcode_behind(opcode)].name : NULL;
}

// Any other value, and 0, give a record of zeros.
static Inst operation_view(const irtx_module *handle, Value value) {
    const Constant *expression = value ? as_constant(handle->module, value, CONSTANT_EXPRESSION) : NULL;
    if (expression)
        return expression_as_inst(handle->module, expression);
    return value_tag(value) == VALUE_LOCAL ? *inst_of(handle->module, value) : (Inst){0};
}

static Inst find_operation(irtx_module *handle, irtx_value value, Wanted wanted) {
    return operation_view(handle, find_value(handle, value, wanted));
}

irtx_opcode irtx_get_instruction_opcode(irtx_module *module, irtx_value value) {
    return opcode_for_caller(find_operation(module, value, WANT_ANY).opcode);
}

static bool value_has_flag(const irtx_module *handle, Value value, Word word) {
    const Constant *code = as_constant(handle->module, value, CONSTANT_ASM);
    if (code)
        return word_is(word, IS_ASM_FLAG) && (code->operation >> (word - WORD_sideeffect) & 1);
    return word_is(word, IS_FLAG) && (operation_view(handle, value).flags >> word & 1);
}

int irtx_has_flag(irtx_module *module, irtx_value value, const char *flag) {
    Value found = find_value(module, value, WANT_FLAGGED);
    return found && value_has_flag(module, found, find_word(module, flag, IS_FLAG | IS_ASM_FLAG, "a flag"));
}

static void spell_flags_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    Value value = require_value_handle(handle, request->target, WANT_FLAGGED);
    Output text = {.context = &handle->context};
    for (unsigned word = 1; word <= WORD_unwind; word++)
        if (value_has_flag(handle, value, (Word)word))
            put_format(&text, "%s ", word_table[word].name);
    List unknown = list_of(module, flags_unknown_words(module, operation_view(handle, value).flags));
    for (uint32_t i = 0; i < unknown.count; i++) {
        put_text(&text, symbol_text(module, unknown.items[i]));
        put_char(&text, ' ');
    }
    text.size -= text.size != 0;
    request->text_result = keep_output(handle, &text);
}

const char *irtx_get_flags(irtx_module *module, irtx_value value) {
    return text_from_request(module, spell_flags_for_caller, &(Request){.target = value});
}

const char *irtx_get_predicate(irtx_module *module, irtx_value comparison) {
    return word_for_caller(find_operation(module, comparison, WANT_COMPARISON).operation);
}

const char *irtx_get_atomic_rmw_bin_op(irtx_module *module, irtx_value atomicrmw) {
    return word_for_caller(find_operation(module, atomicrmw, WANT_RMW).operation);
}

irtx_type irtx_get_allocated_type(irtx_module *module, irtx_value alloca) {
    return type_for_caller(module, find_operation(module, alloca, WANT_ALLOCA).allocated_type);
}

irtx_type irtx_get_gep_source_element_type(irtx_module *module, irtx_value gep) {
    return type_for_caller(module, find_operation(module, gep, WANT_GEP).source_type);
}

size_t irtx_get_num_indices(irtx_module *module, irtx_value value) {
    Inst inst = find_operation(module, value, WANT_INDEXED);
    return inst.opcode ? list_of(module->module, inst.indices).count : 0;
}

uint32_t irtx_get_index(irtx_module *module, irtx_value value, size_t index) {
    Inst inst = find_operation(module, value, WANT_INDEXED);
    List indices = inst.opcode ? list_of(module->module, inst.indices) : (List){0};
    return indices.items && is_in_range(module, index, indices.count, "index") ? indices.items[index] : 0;
}

const char *irtx_get_ordering(irtx_module *module, irtx_value instruction) {
    return word_for_caller(find_operation(module, instruction, WANT_INSTRUCTION).ordering);
}

const char *irtx_get_cmpxchg_failure_ordering(irtx_module *module, irtx_value cmpxchg) {
    Inst inst = find_operation(module, cmpxchg, WANT_INSTRUCTION);
    return inst.opcode == OP_cmpxchg ? word_for_caller(inst.failure_ordering) : NULL;
}

const char *irtx_get_sync_scope(irtx_module *module, irtx_value instruction) {
    Inst inst = find_operation(module, instruction, WANT_INSTRUCTION);
    return symbol_for_caller(module, inst.ordering ? inst.sync_scope : 0);
}

irtx_value irtx_get_called_value(irtx_module *module, irtx_value call) {
    const Inst *inst = find_inst(module, call, WANT_CALL);
    return inst ? value_for_caller(module, call_callee(inst)) : 0;
}

irtx_value irtx_get_called_function(irtx_module *module, irtx_value call) {
    const Inst *inst = find_inst(module, call, WANT_CALL);
    if (!inst || !called_function(module->module, inst))
        return 0;
    return value_for_caller(module, strip_bitcasts(module->module, call_callee(inst)));
}

irtx_type irtx_get_called_function_type(irtx_module *module, irtx_value call) {
    const Inst *inst = find_inst(module, call, WANT_CALL);
    return type_for_caller(module, inst ? call_site_of(module->module, inst)->signature.type : 0);
}

size_t irtx_get_num_arg_operands(irtx_module *module, irtx_value call) {
    const Inst *inst = find_inst(module, call, WANT_CALL);
    return inst ? call_arguments(module->module, inst).count : 0;
}

size_t irtx_get_num_operand_bundles(irtx_module *module, irtx_value call) {
    const Inst *inst = find_inst(module, call, WANT_CALL);
    return inst ? list_of(module->module, call_site_of(module->module, inst)->bundles).count / 2 : 0;
}

static Bundle find_bundle(irtx_module *handle, irtx_value call, size_t index) {
    const Inst *inst = find_inst(handle, call, WANT_CALL);
    Bundle bundle = {0};
    if (inst && is_in_range(handle, index, irtx_get_num_operand_bundles(handle, call), "bundle"))
        while (bundle.number <= index)
            call_next_bundle(handle->module, inst, &bundle);
    return bundle;
}

const char *irtx_get_operand_bundle_tag(irtx_module *module, irtx_value call, size_t bundle, size_t *size) {
    return bytes_for_caller(module, find_bundle(module, call, bundle).tag, size);
}

size_t irtx_get_num_operand_bundle_args(irtx_module *module, irtx_value call, size_t bundle) {
    return find_bundle(module, call, bundle).operands.count;
}

const char *irtx_get_tail_call_kind(irtx_module *module, irtx_value call) {
    return word_for_caller(find_operation(module, call, WANT_CALL).operation);
}

size_t irtx_count_incoming(irtx_module *module, irtx_value phi) {
    const Inst *inst = find_inst(module, phi, WANT_PHI);
    return inst ? phi_count(inst) : 0;
}

static const Inst *find_phi_with(irtx_module *handle, irtx_value phi, size_t entry) {
    const Inst *inst = find_inst(handle, phi, WANT_PHI);
    return inst && is_in_range(handle, entry, phi_count(inst), "entry") ? inst : NULL;
}

irtx_value irtx_get_incoming_value(irtx_module *module, irtx_value phi, size_t index) {
    const Inst *inst = find_phi_with(module, phi, index);
    return inst ? value_for_caller(module, phi_value(inst, (uint32_t)index)) : 0;
}

irtx_value irtx_get_incoming_block(irtx_module *module, irtx_value phi, size_t index) {
    const Inst *inst = find_phi_with(module, phi, index);
    return inst ? value_for_caller(module, phi_block(inst, (uint32_t)index)) : 0;
}

irtx_value irtx_get_condition(irtx_module *module, irtx_value branch) {
    const Inst *inst = find_inst(module, branch, WANT_INSTRUCTION);
    if (inst && (inst->opcode == OP_br || inst->opcode == OP_switch))
        return value_for_caller(module, inst->opcode == OP_br ? br_condition(inst) : switch_condition(inst));
    if (inst)
        refuse_request(module, "expected a 'br' or a 'switch', not '%s'", opcode_table[inst->opcode].name);
    return 0;
}

irtx_value irtx_get_unwind_dest(irtx_module *module, irtx_value terminator) {
    const Inst *inst = find_inst(module, terminator, WANT_INSTRUCTION);
    return inst ? value_for_caller(module, inst_unwind_block(inst)) : 0;
}

int irtx_is_cleanup(irtx_module *module, irtx_value landingpad) {
    return find_operation(module, landingpad, WANT_LANDINGPAD).operation == WORD_cleanup;
}
