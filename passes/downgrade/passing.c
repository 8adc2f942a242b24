// Warns where an older code generator for x86 passes an argument in another place. Nothing in the IR can ask for the
// newer one. Code that this module both calls and defines agrees with itself, unless it reads a va_list.
#include "ir/target/layout.h"
#include "passes/downgrade/downgrade.h"

enum { SYSV_INTEGER_REGISTERS = 6, STACK_SLOT = 8 };

// The older one splits an i128 between the last register and the stack, and aligns it to only 8 bytes there.
static bool misplaces_i128(Module *module, const Signature *signature, List types) {
    uint32_t registers = 0;
    bool is_stack_aligned = true;
    for (uint32_t i = 0; i < types.count; i++) {
        TypeId type = types.items[i];
        if (type == TYPE_I128 && registers + 2 > SYSV_INTEGER_REGISTERS &&
            (registers < SYSV_INTEGER_REGISTERS || !is_stack_aligned))
            return true;
        const Attribute *byval = attributes_find(module, signature_parameter(module, signature, i), ATTRIBUTE_byval);
        if (byval)
            is_stack_aligned ^=
                align_up(layout_size(module->layout, attribute_pointee(module, byval, type)), STACK_SLOT) / STACK_SLOT % 2;
        else if (type == TYPE_I128)
            registers += registers < SYSV_INTEGER_REGISTERS ? 2 : 0;
        else if (!type_is_integer(module, type) && !type_is_pointer(module, type))
            continue;
        else if (registers < SYSV_INTEGER_REGISTERS)
            registers++;
        else
            is_stack_aligned = !is_stack_aligned;
    }
    return false;
}

static bool lists_scalar(const Module *module, List types, TypeId scalar) {
    for (uint32_t i = 0; i < types.count; i++)
        if (type_scalar(module, types.items[i]) == scalar)
            return true;
    return false;
}

static void check_passed_types(Downgrade *downgrade, const Signature *signature, List types, Place place) {
    Module *module = downgrade->module;
    const Target *target = downgrade->target;
    if (target && target->c_abi == C_ABI_SYSV_64 && lacks_meaning(downgrade, FIRST_X86_WHOLE_I128_ARGUMENT) &&
        lists_scalar(module, types, TYPE_I128) && misplaces_i128(module, signature, types) &&
        is_new_warning(downgrade, "i128"))
        module_warn(module, place, "LLVM %u passes this i128 in another place than LLVM %d and later do",
                    downgrade->version, FIRST_X86_WHOLE_I128_ARGUMENT);
    List result = {&type_of(module, signature->type)->element, 1};
    if (lacks_meaning(downgrade, FIRST_X86_HALF_IN_VECTOR_REGISTER) &&
        (lists_scalar(module, types, TYPE_HALF) || lists_scalar(module, result, TYPE_HALF)) &&
        is_new_warning(downgrade, "half"))
        module_warn(module, place, "LLVM %u passes a half in an integer register, and LLVM %d and later do not",
                    downgrade->version, FIRST_X86_HALF_IN_VECTOR_REGISTER);
}

// A direct call with fixed arguments is covered by the check of its callee.
static void check_passing_in_body(Downgrade *downgrade, const Global *function, IdVector *types) {
    Module *module = downgrade->module;
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_fptrunc && type_scalar(module, inst->type) == TYPE_HALF &&
            type_scalar(module, value_type(module, cast_source(inst))) != TYPE_FLOAT &&
            lacks_meaning(downgrade, FIRST_X86_HALF_IN_VECTOR_REGISTER) && is_new_warning(downgrade, "fptrunc"))
            module_warn(module, inst->place,
                        "for this conversion LLVM %u calls a helper, and expects the half in an integer register",
                        downgrade->version);
        const Signature *signature = inst_is(inst, IS_CALL) ? &call_site_of(module, inst)->signature : NULL;
        if (!signature || as_constant(module, call_callee(inst), CONSTANT_ASM) || called_intrinsic(module, inst) ||
            (called_function(module, inst) && !type_of(module, signature->type)->is_variadic))
            continue;
        types->count = 0;
        for (uint32_t i = 0; i < call_arguments(module, inst).count; i++)
            vector_push(module->context, types, value_type(module, call_argument(inst, i)));
        check_passed_types(downgrade, signature, (List){types->items, types->count}, inst->place);
    }
}

void check_argument_passing(Downgrade *downgrade) {
    Module *module = downgrade->module;
    Architecture architecture = downgrade->triple.architecture;
    if ((architecture != ARCH_X86_64 && architecture != ARCH_I686) ||
        downgrade->version >= FIRST_X86_WHOLE_I128_ARGUMENT)
        return;
    IdVector types = {0};
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (!function || function->intrinsic)
            continue;
        if (!global_is_local(function))
            check_passed_types(downgrade, &function->signature, type_members(module, function->value_type),
                               function->place);
        check_passing_in_body(downgrade, function, &types);
    }
    vector_free(module->context, &types);
}
