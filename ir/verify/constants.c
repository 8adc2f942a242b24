// Checks constants. Each is looked at when the first use of it is, so one that nothing uses any more is no fault.
#include "ir/verify/verifier.h"

#include <inttypes.h>

static void verify_aggregate(Verifier *verifier, TypeId type, List elements) {
    const Module *module = verifier->module;
    uint64_t count = type_element_count(module, type);
    require(verifier, !type_of(module, type)->is_opaque, "'%s' is opaque, so a constant cannot list its fields",
            type_name(verifier, type));
    require(verifier, count == elements.count, "'%s' needs %" PRIu64 " element%s, not %u", type_name(verifier, type),
            count, count == 1 ? "" : "s", elements.count);
    List fields = type_members(module, type);
    TypeId element = type_of(module, type)->element;
    for (uint32_t i = 0; i < elements.count; i++) {
        TypeId wanted = fields.count ? fields.items[i] : element, given = value_type(module, elements.items[i]);
        require(verifier, types_agree(verifier, given, wanted), "element %u must have the type '%s', not '%s'", i,
                type_name(verifier, wanted), type_name(verifier, given));
    }
}

static void verify_ptrauth(Verifier *verifier, TypeId type, List operands) {
    static const TypeId wanted[] = {TYPE_PTR, TYPE_I32, TYPE_I64, TYPE_PTR, TYPE_PTR};
    const Module *module = verifier->module;
    bool is_valid = operands.count >= 2 && operands.count <= COUNT_OF(wanted) &&
                    types_agree(verifier, type, value_type(module, operands.items[0]));
    for (uint32_t i = 0; is_valid && i < operands.count; i++) {
        TypeId given = value_type(module, operands.items[i]);
        is_valid = wanted[i] == TYPE_PTR
                       ? type_is_pointer(module, given)
                       : given == wanted[i] && as_constant(module, operands.items[i], CONSTANT_INTEGER);
    }
    require(verifier, is_valid,
            "'ptrauth' takes a pointer of its own type and an 'i32' key, then perhaps an 'i64' and up to two pointers");
    require(verifier,
            operands.count < COUNT_OF(wanted) ||
                !as_constant(module, operands.items[operands.count - 1], CONSTANT_EXPRESSION),
            "the deactivation symbol of 'ptrauth' must be a global or 'null'");
}

static void verify_addressed_block(Verifier *verifier, Value function, Value block) {
    const Module *module = verifier->module;
    if (!map_get(&verifier->block_owners, block)) {
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            if (as_inst(module, value, OP_block))
                map_set(module->context, &verifier->block_owners, value, function);
        }
    }
    require(verifier, map_get(&verifier->block_owners, block) == function, "'%s' has no block '%s'",
            value_name(verifier, function), value_name(verifier, block));
    require(verifier, block != global_of(module, function)->body || !verifier->is_strict,
            "the entry block has no address");
}

static void verify_wrapped_global(Verifier *verifier, const Constant *constant, List operands) {
    const Module *module = verifier->module;
    require(verifier, operands.count == 1 && value_tag(operands.items[0]) == VALUE_GLOBAL,
            "this address needs a global");
    Value value = operands.items[0];
    if (constant->kind == CONSTANT_BLOCK_ADDRESS)
        verify_addressed_block(verifier, value, constant->block);
    const Global *global = global_of(module, value);
    require(verifier,
            constant->kind != CONSTANT_DSO_LOCAL_EQUIVALENT || type_kind(module, global->value_type) == TYPE_FUNCTION,
            "'dso_local_equivalent' needs a function, which '%s' is not", value_name(verifier, value));
    require(verifier, type_address_space(module, global->type) == type_address_space(module, constant->type),
            "this address must be in the address space of '%s'", value_name(verifier, value));
}

static void verify_constant(Verifier *verifier, const Constant *constant) {
    const Module *module = verifier->module;
    List operands = list_of(module, constant->operands);
    switch (constant->kind) {
    case CONSTANT_AGGREGATE:
        verify_aggregate(verifier, constant->type, operands);
        break;
    case CONSTANT_ZERO:
        verify_target_type_use(verifier, constant->type, AS_ZERO);
        // fall through
    case CONSTANT_UNDEF:
    case CONSTANT_POISON:
        require_from(verifier, 21, !type_of(module, constant->type)->is_opaque, "the opaque type '%s' has no values",
                     type_name(verifier, constant->type));
        break;
    case CONSTANT_PTRAUTH:
        verify_ptrauth(verifier, constant->type, operands);
        break;
    case CONSTANT_SPLAT:
        require(verifier,
                operands.count == 1 && type_is_vector(module, constant->type) &&
                    types_agree(verifier, type_scalar(module, constant->type), value_type(module, operands.items[0])),
                "'splat' takes one element of a vector type, and this is not one of '%s'",
                type_name(verifier, constant->type));
        break;
    case CONSTANT_EXPRESSION: {
        Inst view = expression_as_inst(module, constant);
        check_operation(module, &view);
        verify_operand_types(verifier, &view);
        if (verifier->checks_pointees)
            verify_pointees(verifier, &view);
        if (constant->opcode == OP_getelementptr && constant->inrange)
            check_inrange(module, constant->inrange, constant->place);
        break;
    }
    case CONSTANT_BLOCK_ADDRESS:
    case CONSTANT_DSO_LOCAL_EQUIVALENT:
    case CONSTANT_NO_CFI:
        verify_wrapped_global(verifier, constant, operands);
        break;
    default:
        break;
    }
}

void verify_taken_address(Verifier *verifier, Value value) {
    value = strip_bitcasts(verifier->module, value);
    const Global *global = value_tag(value) == VALUE_GLOBAL ? global_of(verifier->module, value) : NULL;
    if (!global || !global->intrinsic)
        return;
    require(verifier, !global_is_intrinsic(global), "the intrinsic '%s' has no address; it can only be called",
            value_name(verifier, value));
    require_from(verifier, 17, !is_special_variable(global), "nothing can refer to '%s'", value_name(verifier, value));
}

void verify_new_constant(Verifier *verifier, Value value) {
    const Module *module = verifier->module;
    const Constant *constant = constant_of(module, value);
    List operands = list_of(module, constant->operands);
    require(verifier, value, "an operand is missing");
    for (uint32_t i = 0; i < operands.count; i++) {
        Value operand = operands.items[i];
        bool is_number = as_constant(module, operand, CONSTANT_INTEGER);
        require(verifier, value_is_constant(operand) && !as_constant(module, operand, CONSTANT_ASM),
                "a constant can hold only constants and the addresses of globals");
        verify_constant_use(verifier, operand);
        if (!is_number && constant->opcode != OP_bitcast) // a bitcast may be a callee
            verify_taken_address(verifier, operand);
    }
    // One that a pass made, or that an earlier global has too, is reported where it is used.
    Place user = verifier->place;
    Constant placed = *constant;
    verifier->place = placed.place =
        constant->place == NO_PLACE || constant->place < verifier->entity_place ? user : constant->place;
    check_literal(module, &placed);
    verify_constant(verifier, &placed);
    verifier->place = user;
    verifier->is_checked_constant[value_index(value)] = true;
}
