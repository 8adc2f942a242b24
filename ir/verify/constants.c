// Checks constants. They never change, so each is looked at once, however often the verifier runs.
#include "ir/verify/verifier.h"

#include <inttypes.h>

static void verify_aggregate(Verifier *verifier, TypeId type, List elements) {
    Module *module = verifier->module;
    uint64_t count = type_element_count(module, type);
    require(verifier, count == elements.count, "'%s' needs %" PRIu64 " element%s, not %u", type_name(verifier, type),
            count, count == 1 ? "" : "s", elements.count);
    List fields = type_members(module, type);
    TypeId element = type_of(module, type)->element;
    for (uint32_t i = 0; i < elements.count; i++) {
        TypeId wanted = fields.count ? fields.items[i] : element, given = value_type(module, elements.items[i]);
        require(verifier, types_match(module, given, wanted), "element %u must have the type '%s', not '%s'", i,
                type_name(verifier, wanted), type_name(verifier, given));
    }
}

static void verify_ptrauth(Verifier *verifier, TypeId type, List operands) {
    static const TypeId wanted[] = {TYPE_PTR, TYPE_I32, TYPE_I64, TYPE_PTR, TYPE_PTR};
    Module *module = verifier->module;
    bool is_valid = operands.count >= 2 && operands.count <= COUNT_OF(wanted) &&
                    types_match(module, type, value_type(module, operands.items[0]));
    for (uint32_t i = 0; is_valid && i < operands.count; i++) {
        TypeId given = value_type(module, operands.items[i]);
        is_valid = wanted[i] == TYPE_PTR
                       ? type_is_pointer(module, given)
                       : given == wanted[i] && as_constant(module, operands.items[i], CONSTANT_INTEGER);
    }
    require(verifier, is_valid,
            "'ptrauth' takes a pointer of its own type and an 'i32' key, then perhaps an 'i64' and up to two pointers");
}

static void verify_wrapped_global(Verifier *verifier, const Constant *constant, Value value) {
    Module *module = verifier->module;
    const Global *global = global_of(module, value);
    require(verifier,
            constant->kind != CONSTANT_DSO_LOCAL_EQUIVALENT || type_kind(module, global->value_type) == TYPE_FUNCTION,
            "'dso_local_equivalent' needs a function, which '%s' is not", value_name(verifier, value));
    require(verifier, type_address_space(module, global->type) == type_address_space(module, constant->type),
            "this address must be in the address space of '%s'", value_name(verifier, value));
}

static void verify_constant(Verifier *verifier, const Constant *constant) {
    Module *module = verifier->module;
    List operands = list_of(module, constant->operands);
    verifier->place = constant->place;
    switch (constant->kind) {
    case CONSTANT_AGGREGATE:
        verify_aggregate(verifier, constant->type, operands);
        break;
    case CONSTANT_PTRAUTH:
        verify_ptrauth(verifier, constant->type, operands);
        break;
    case CONSTANT_SPLAT:
        require(verifier,
                operands.count == 1 && type_is_vector(module, constant->type) &&
                    types_match(module, type_scalar(module, constant->type), value_type(module, operands.items[0])),
                "'splat' takes one element of a vector type, and this is not one of '%s'",
                type_name(verifier, constant->type));
        break;
    case CONSTANT_EXPRESSION: {
        Inst view = expression_as_inst(module, constant);
        verify_operand_types(verifier, &view);
        break;
    }
    case CONSTANT_BLOCK_ADDRESS:
    case CONSTANT_DSO_LOCAL_EQUIVALENT:
    case CONSTANT_NO_CFI:
        verify_wrapped_global(verifier, constant, operands.items[0]);
        break;
    default:
        break;
    }
}

void verify_new_constants(Verifier *verifier) {
    Module *module = verifier->module;
    for (; module->verified_constants < module->constants.count; module->verified_constants++)
        verify_constant(verifier, pool_at(&module->constants, module->verified_constants));
}
