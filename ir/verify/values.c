// Questions about values and metadata that several families of rules ask.
#include "ir/verify/verifier.h"

bool is_integer_constant(const Module *module, Value value, TypeId type) {
    return value && value_tag(value) == VALUE_CONSTANT && !constant_is_undefined(module, value) &&
           (type ? value_type(module, value) == type : type_is_integer(module, value_type(module, value)));
}

static bool only_casts_pointer(const Module *module, const Inst *inst) {
    List indices = inst->opcode == OP_getelementptr ? gep_indices(inst) : (List){0};
    int64_t index = 0;
    for (uint32_t i = 0; i < indices.count; i++)
        if (!constant_as_integer(module, indices.items[i], &index) || index)
            return false;
    return inst->opcode == OP_getelementptr || inst->opcode == OP_bitcast || inst->opcode == OP_addrspacecast;
}

Value strip_pointer_casts(const Module *module, Value value) {
    // Casts that cannot be reached may form a cycle.
    for (unsigned depth = 0; depth < MAX_NESTING; depth++) {
        const Constant *expression = as_constant(module, value, CONSTANT_EXPRESSION);
        if (!expression && value_tag(value) != VALUE_LOCAL)
            break;
        Inst inst = expression ? expression_as_inst(module, expression) : *inst_of(module, value);
        if (!inst.operand_count || !only_casts_pointer(module, &inst))
            break;
        value = cast_source(&inst);
    }
    return value;
}

static bool compare_metadata(const Module *module, Value one, Value other, unsigned *steps_left) {
    if (one == other || !is_node(one) || !is_node(other))
        return one == other;
    const Node *first = node_of(module, one), *second = node_of(module, other);
    if (first->is_distinct || second->is_distinct || first->kind != second->kind || first->keys != second->keys ||
        first->operand_count != second->operand_count)
        return false;
    for (uint32_t i = 0; i < first->operand_count && *steps_left; i++) {
        --*steps_left;
        if (!compare_metadata(module, first->operands[i], second->operands[i], steps_left))
            return false;
    }
    return true;
}

bool is_same_metadata(const Module *module, Value one, Value other) {
    unsigned steps_left = MAX_NESTING;
    return compare_metadata(module, one, other, &steps_left);
}

const Inst *next_instruction(const Module *module, const Inst *inst) {
    do
        inst = inst_of(module, inst->next);
    while (inst_form(inst) == FORM_RECORD);
    return inst;
}
