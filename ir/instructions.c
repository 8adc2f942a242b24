// The opcode table, and what follows from an instruction's operands.
#include "ir/ir.h"

const OpcodeInfo opcode_table[OPCODE_COUNT + SPARE_ROW] = {
    {"", 0, FORM_NONE, 0, 0},
#define OPCODE(name, form, properties, flags) {#name, sizeof #name - 1, FORM_##form, properties, flags},
#include "ir/opcodes.def"
};

static uint32_t call_operand_count(const Module *module, const Inst *call) {
    const CallSite *site = call_site_of(module, call);
    List bundles = list_of(module, site->bundles);
    uint32_t count = 1 + site->argument_count;
    for (uint32_t i = 1; i < bundles.count; i += 2)
        count += bundles.items[i];
    return count;
}

List inst_successors(const Module *module, const Inst *terminator) {
    uint32_t count = terminator->operand_count;
    uint32_t first;
    switch (terminator->opcode) {
    case OP_br:
        first = count > 1;
        break;
    case OP_switch:
        first = count / 2;
        break;
    case OP_invoke:
        first = count - 2;
        break;
    case OP_callbr:
        first = call_operand_count(module, terminator);
        break;
    case OP_indirectbr:
    case OP_catchswitch:
    case OP_catchret:
    case OP_cleanupret:
        first = 1;
        break;
    default:
        return (List){NULL, 0};
    }
    return (List){terminator->operands + first, count - first};
}

Value block_first_non_phi(const Module *module, Value block) {
    FOR_EACH_INST(value, module, inst_of(module, block)->next) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode != OP_phi && inst_form(inst) != FORM_RECORD)
            return value;
    }
    return 0;
}

static bool is_field_index_type(const Module *module, TypeId type) {
    return type == TYPE_I32 || (type_scalar(module, type) == TYPE_I32 && !type_of(module, type)->is_scalable);
}

TypeId gep_indexed_type(const Module *module, const Inst *gep) {
    TypeId type = gep->source_type;
    for (uint32_t i = 2; i < gep->operand_count && type; i++) {
        const Type *record = type_of(module, type);
        int64_t field = 0;
        if (record->kind == TYPE_ARRAY || record->kind == TYPE_VECTOR)
            type = record->element;
        else if (record->kind == TYPE_STRUCT && is_field_index_type(module, operand_type(module, gep, i)) &&
                 constant_as_integer(module, gep->operands[i], &field))
            type = type_element(module, type, (uint64_t)field);
        else
            type = 0;
    }
    return type;
}

TypeId aggregate_indexed_type(const Module *module, TypeId aggregate, ListId indices) {
    List path = list_of(module, indices);
    for (uint32_t i = 0; i < path.count; i++)
        aggregate = type_is_aggregate(module, aggregate) ? type_element(module, aggregate, path.items[i]) : 0;
    return aggregate;
}

static TypeId gep_result_type(Module *module, const Inst *gep) {
    TypeId base = operand_type(module, gep, 0);
    if (!type_is_pointer(module, type_scalar(module, base)))
        return 0;
    TypeId pointee = has_opaque_pointers(module) ? TYPE_I8 : gep_indexed_type(module, gep);
    if (!pointee)
        return 0;
    TypeId pointer = type_pointer(module, pointee, type_address_space(module, base));
    for (uint32_t i = 0; i < gep->operand_count; i++) {
        TypeId type = operand_type(module, gep, i);
        if (type_is_vector(module, type))
            return type_with_lanes_of(module, pointer, type);
    }
    return pointer;
}

TypeId inst_result_type(Module *module, const Inst *inst) {
    TypeId first = inst->operand_count ? operand_type(module, inst, 0) : 0;
    switch (inst->opcode) {
    case OP_icmp:
    case OP_fcmp:
        return type_with_lanes_of(module, TYPE_I1, first);
    case OP_getelementptr:
        return gep_result_type(module, inst);
    case OP_select:
    case OP_atomicrmw:
        return operand_type(module, inst, 1);
    case OP_cmpxchg:
        return type_struct(module, (TypeId[]){operand_type(module, inst, 1), TYPE_I1}, 2, false);
    case OP_extractvalue:
        return aggregate_indexed_type(module, first, inst->indices);
    case OP_extractelement:
        return type_is_vector(module, first) ? type_scalar(module, first) : 0;
    case OP_shufflevector:
        return type_is_vector(module, first)
                   ? type_with_lanes_of(module, type_scalar(module, first), operand_type(module, inst, 2))
                   : 0;
    case OP_catchswitch:
    case OP_catchpad:
    case OP_cleanuppad:
        return TYPE_TOKEN;
    case OP_store:
    case OP_fence:
        return TYPE_VOID;
    default:
        return inst_is(inst, IS_TERMINATOR) ? TYPE_VOID : first;
    }
}
