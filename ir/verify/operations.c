// Checks an operation against its row in ir/opcodes.def: flags, predicate, and the number of operands.
#include "ir/verify/verifier.h"

#include <inttypes.h>

void check_alignment(const Module *module, uint64_t bytes, Place place) {
    if (!bytes || (bytes & (bytes - 1)) || bytes > MAX_ALIGNMENT)
        module_fail(module, place, "an alignment must be a power of two from 1 to %" PRIu64, MAX_ALIGNMENT);
}

void check_operation_slowly(const Module *module, const Inst *inst) {
    const OpcodeInfo *info = &opcode_table[inst->opcode];
    uint32_t stray = inst->flags & KNOWN_FLAGS & ~info->flags;
    for (unsigned word = 0; stray >> word; word++)
        if (stray >> word & 1)
            module_fail(module, inst->place, "'%s' does not take the flag '%s'", info->name, word_table[word].name);
    if (inst->operation && !word_is(inst->operation, info->operations))
        module_fail(module, inst->place, "'%s' does not take '%s'", info->name, word_table[inst->operation].name);
    if (!inst->operation && info->form == FORM_COMPARE)
        module_fail(module, inst->place, "'%s' needs a predicate, such as 'ult'", info->name);
    // An unknown word may be the operation of a later LLVM.
    if (!inst->operation && info->form == FORM_RMW && inst->flags <= KNOWN_FLAGS)
        module_fail(module, inst->place, "'%s' needs an operation, such as 'add'", info->name);
    if (!has_right_operand_count(info, inst->operand_count))
        module_fail(module, inst->place, "'%s' cannot have %u operand%s", info->name, inst->operand_count,
                    inst->operand_count == 1 ? "" : "s");
}

_Noreturn void reject_operands(const Module *module, const Inst *inst) {
    TypeId first = operand_type(module, inst, 0);
    const char *name = opcode_name(inst);
    if (inst->opcode == OP_getelementptr && !type_is_pointer(module, type_scalar(module, first)))
        module_fail(module, inst->place, "the base of 'getelementptr' must be a pointer, not '%s'",
                    type_string(module, first));
    if (inst_form(inst) == FORM_LIST)
        module_fail(module, inst->place, "'%s' needs a vector, not '%s'", name, type_string(module, first));
    bool is_gep = inst->opcode == OP_getelementptr;
    module_fail(module, inst->place, "the indices of this '%s' do not lead into '%s'%s", name,
                type_string(module, is_gep ? inst->source_type : first),
                is_gep ? "; that of a struct's field must be an 'i32' constant in range" : "");
}

void check_debug_record(const Module *module, const Inst *record) {
    uint32_t wanted = opcode_table[record->opcode].least_operands;
    if (record->operand_count != wanted)
        module_fail(module, record->place, "'#%s' takes %u operands", opcode_name(record), wanted);
    for (uint32_t i = 0; i < wanted; i++) {
        Value operand = record->operands[i];
        if (value_tag(operand) == VALUE_NODE)
            continue;
        bool may_be_value = record->opcode != OP_dbg_label && (i == DEBUG_VALUE || i == DEBUG_ADDRESS);
        if (!may_be_value || !operand || value_tag(operand) > VALUE_NODE_STRING)
            module_fail(module, record->place, "operand %u of '#%s' must be a metadata node", i + 1,
                        opcode_name(record));
    }
}

void verify_call_shape(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    require(verifier, type_kind(module, site->signature.type) == TYPE_FUNCTION, "this '%s' has no function type",
            opcode_name(call));
    uint32_t values = site->bundles ? call_value_count(module, call) : 1 + site->argument_count;
    uint32_t blocks = call->operand_count - values;
    require(verifier,
            values <= call->operand_count &&
                (call->opcode == OP_callbr ? blocks > 0 : blocks == (call->opcode == OP_call ? 0 : 2)),
            "the operands of this '%s' do not add up to its arguments, bundles and successors", opcode_name(call));
}

void verify_access_parts(Verifier *verifier, const Inst *inst) {
    require(verifier, !inst->alignment || inst_is(inst, TAKES_ALIGN), "this '%s' cannot have an alignment",
            opcode_name(inst));
    if (inst->alignment > LARGEST_ALIGNMENT)
        check_alignment(verifier->module, 0, inst->place);
    require(verifier, !inst->ordering || (inst_is_atomic(inst) && word_is(inst->ordering, IS_ORDERING)),
            "this '%s' cannot have the ordering '%s'", opcode_name(inst), word_table[inst->ordering].name);
}
