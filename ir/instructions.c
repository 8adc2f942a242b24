// The opcode table, and what follows from an instruction's operands.
#include "ir/ir.h"

const OpcodeInfo opcode_table[OPCODE_COUNT + SPARE_ROW] = {
    {.name = ""},
#define OPCODE(name, form, least, most, properties, flags, operations, from, until, constant_until)                    \
    {#name, sizeof #name - 1, FORM_##form, properties, {from, until}, constant_until, least, most, flags, operations},
#include "ir/opcodes.def"
};

uint32_t flags_with_unknown_words(Module *module, uint32_t flags, ListId words, Place place) {
    enum { MOST_LISTS = UINT32_MAX >> UNKNOWN_FLAGS_SHIFT };
    IdVector *lists = &module->unknown_flags;
    uint32_t index = 0;
    while (index < lists->count && lists->items[index] != words)
        index++;
    if (index > MOST_LISTS)
        module_fail(module, place, "the module has more than %d different sets of unknown flags", MOST_LISTS);
    if (index == lists->count)
        vector_push(module->context, lists, words);
    return (flags & KNOWN_FLAGS) | index << UNKNOWN_FLAGS_SHIFT;
}

Value block_first_non_phi(const Module *module, Value block) {
    FOR_EACH_INST(value, module, inst_of(module, block)->next) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode != OP_phi && inst_form(inst) != FORM_RECORD)
            return value;
    }
    return 0;
}

TypeId value_type(const Module *module, Value value) {
    switch (value_tag(value)) {
    case VALUE_LOCAL:
        return inst_of(module, value)->type;
    case VALUE_CONSTANT:
        return constant_of(module, value)->type;
    case VALUE_GLOBAL:
        return global_of(module, value)->type;
    default:
        return TYPE_METADATA;
    }
}

TypeId type_of_call(Module *module, TypeId result, const Value *arguments, uint32_t count) {
    TypeId *types = context_allocate(module->context, count, sizeof *types);
    for (uint32_t i = 0; i < count; i++)
        types[i] = value_type(module, arguments[i]);
    TypeId type = type_function(module, result, types, count, false);
    context_free(module->context, types);
    return type;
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

void note_unlabelled_block(const Module *module, Value block) {
    const Inst *label = inst_of(module, block);
    // Such a block has the place of its first instruction, which the parser may not have added yet.
    if (label->name || !label->previous || label->place == NO_PLACE ||
        (label->next && inst_of(module, label->next)->place != label->place))
        return;
    const Inst *terminator = inst_of(module, label->previous);
    module_note(module, terminator->place,
                "this '%s' ends its block, so the code after it starts a new, unnamed block, '%s'",
                opcode_table[terminator->opcode].name, value_string(module, block));
}
