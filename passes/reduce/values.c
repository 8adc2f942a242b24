// What can stand for a value, and which operands can change.
#include "passes/reduce/reduction.h"

Value zero_value(Module *module, TypeId type) {
    switch (type_kind(module, type)) {
    case TYPE_INTEGER:
        return constant_integer(module, type, 0);
    case TYPE_POINTER:
        return constant_simple(module, CONSTANT_NULL, type);
    case TYPE_TOKEN:
        return constant_simple(module, CONSTANT_NONE, type);
    case TYPE_HALF:
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return constant_intern(module, &(Constant){.kind = CONSTANT_FLOAT,
                                                   .type = type,
                                                   .text = symbol_of(module, "0.000000e+00"),
                                                   .place = NO_PLACE});
    case TYPE_X86_MMX:
    case TYPE_X86_AMX:
    case TYPE_TARGET:
        return constant_simple(module, CONSTANT_UNDEF, type);
    default:
        return constant_simple(module, CONSTANT_ZERO, type);
    }
}

bool value_is_zero(Module *module, Value value) {
    return as_constant(module, value, CONSTANT_ZERO) || value == zero_value(module, value_type(module, value));
}

bool type_is_plain(const Module *module, TypeId type) {
    return type > TYPE_TOKEN && type_kind(module, type) != TYPE_X86_AMX;
}

// irtx does not know what an unknown intrinsic asks of its constants and pointers.
static bool call_operand_is_free(const Module *module, const Inst *call, uint32_t index) {
    Intrinsic intrinsic = called_intrinsic(module, call);
    Value operand = call->operands[index];
    if (!index)
        return !intrinsic && !as_constant(module, operand, CONSTANT_ASM);
    if (index > call_arguments(module, call).count)
        return false;
    if (intrinsic == INTRINSIC_UNKNOWN &&
        (value_is_constant(operand) || type_is_pointer(module, value_type(module, operand))))
        return false;
    return !intrinsic ||
           !attributes_find(module, signature_parameter(module, &called_function(module, call)->signature, index - 1),
                            ATTRIBUTE_immarg);
}

bool operand_is_free(const Module *module, const Inst *inst, uint32_t index) {
    Value operand = inst->operands[index];
    if (inst_form(inst) == FORM_RECORD || inst_is(inst, IS_PAD) || !type_is_plain(module, value_type(module, operand)))
        return false;
    if (inst_is(inst, IS_CALL))
        return call_operand_is_free(module, inst, index);
    if (inst->opcode == OP_getelementptr)
        return index < 2 || !value_is_constant(operand); // a later one may choose a field
    return inst->opcode != OP_switch || !index;
}

void set_free_operand(Inst *inst, uint32_t index, Value value) {
    inst->operands[index] = value;
    for (uint32_t entry = 0; inst->opcode == OP_phi && entry < phi_count(inst); entry++)
        if (phi_block(inst, entry) == phi_block(inst, index / 2))
            set_phi_entry(inst, entry, value, phi_block(inst, entry));
}
