// Replaces an operand by zero, by one, or by a new argument.
#include "passes/reduce/reduction.h"

// A small number is as simple as zero, and each try costs a run of the test.
void reduce_zero_operands(Cut *cut, Value value, Inst *inst) {
    (void)value;
    Module *module = cut->module;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (operand_is_free(module, inst, i) && !as_constant(module, inst->operands[i], CONSTANT_INTEGER) &&
            !value_is_zero(module, inst->operands[i]) && cut_takes(cut))
            set_free_operand(inst, i, zero_value(module, operand_type(module, inst, i)));
}

// For where zero would fold the operation away or make it undefined.
void reduce_one_operands(Cut *cut, Value value, Inst *inst) {
    (void)value;
    Module *module = cut->module;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (operand_is_free(module, inst, i) && type_is_integer(module, operand_type(module, inst, i)) &&
            !as_constant(module, inst->operands[i], CONSTANT_INTEGER) && cut_takes(cut))
            set_free_operand(inst, i, constant_integer(module, operand_type(module, inst, i), 1));
}

// A global or a constant expression. If instructions are not reduced, which does the same for them, their results too.
void reduce_argument_operands(Cut *cut, Value value, Inst *inst) {
    (void)value;
    Module *module = cut->module;
    for (uint32_t i = 0; i < inst->operand_count && cut_can_add_argument(cut); i++) {
        Value operand = inst->operands[i];
        bool is_complex =
            value_tag(operand) == VALUE_LOCAL
                ? !as_inst(module, operand, OP_argument) && !(cut->rules.allowed & REDUCTION_BIT(instructions))
                : value_tag(operand) == VALUE_GLOBAL || as_constant(module, operand, CONSTANT_EXPRESSION);
        if (is_complex && operand_is_free(module, inst, i) && cut_takes(cut))
            set_free_operand(inst, i, cut_add_argument(cut, value_type(module, operand)));
    }
}
