// Warns where an older code generator for x86 passes an argument in another place. Nothing in the IR can ask for the
// newer one. Code that this module both calls and defines agrees with itself, unless it reads a va_list.
#include "ir/target/layout.h"
#include "passes/downgrade/downgrade.h"

enum { SYSV_INTEGER_REGISTERS = 6, SYSV_VECTOR_REGISTERS = 8, STACK_SLOT = 8 };

// Whether it is passed as an i128.
static bool is_register_pair(const Module *module, TypeId type) {
    return type_is_integer(module, type) && type_primitive_bits(module, type) > 64 &&
           type_primitive_bits(module, type) <= 128;
}

// The older one splits an i128 between the last register and the stack, and aligns it to only 8 bytes there.
static bool misplaces_i128(Module *module, const Signature *signature, List types) {
    uint32_t integers = 0, vectors = 0;
    uint64_t stack_size = 0;
    bool is_known = true; // where the next argument goes
    for (uint32_t i = 0; i < types.count; i++) {
        TypeId type = types.items[i];
        AttributeSet set = signature_parameter(module, signature, i);
        const Attribute *byval = attributes_find(module, set, ATTRIBUTE_byval);
        if (is_register_pair(module, type)) {
            bool fits = integers + 2 <= SYSV_INTEGER_REGISTERS;
            if (!is_known || (!fits && (integers < SYSV_INTEGER_REGISTERS || stack_size % (2 * (uint64_t)STACK_SLOT))))
                return true;
            integers += fits ? 2 : 0;
        } else if (byval) {
            const Attribute *align = attributes_find(module, set, ATTRIBUTE_align);
            TypeId pointee = attribute_pointee(module, byval, type);
            stack_size = align_up(stack_size, align ? align->number : layout_alignment(module->layout, pointee));
            stack_size += align_up(layout_size(module->layout, pointee), STACK_SLOT);
        } else if (type_is_pointer(module, type) ||
                   (type_is_integer(module, type) && type_primitive_bits(module, type) <= 64)) {
            stack_size += integers == SYSV_INTEGER_REGISTERS ? STACK_SLOT : 0;
            integers += integers < SYSV_INTEGER_REGISTERS;
        } else if (!type_is_float(type) && !type_is_vector(module, type)) {
            is_known = false;
        } else if (type != TYPE_X86_FP80 && vectors < SYSV_VECTOR_REGISTERS) {
            vectors++;
        } else { // all but the small floats leave the stack aligned
            stack_size = type_is_float(type) && type_primitive_bits(module, type) <= 64 ? stack_size + STACK_SLOT : 0;
        }
    }
    return false;
}

static bool lists_register_pair(const Module *module, List types) {
    for (uint32_t i = 0; i < types.count; i++)
        if (is_register_pair(module, types.items[i]))
            return true;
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
        lists_register_pair(module, types) && misplaces_i128(module, signature, types) &&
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

static void check_preserved_result(Downgrade *downgrade, const Signature *signature, Place place) {
    if ((signature->convention == CONVENTION_preserve_mostcc || signature->convention == CONVENTION_preserve_allcc) &&
        (downgrade->generator.traits & ONCE_LOST_PRESERVED_RESULT) &&
        lacks_meaning(downgrade, FIRST_X86_PRESERVING_RESULT) &&
        type_of(downgrade->module, signature->type)->element != TYPE_VOID)
        refuse_construct(downgrade, place, "a result with this calling convention", FIRST_X86_PRESERVING_RESULT);
}

static void check_passing_in_body(Downgrade *downgrade, const SurveyedFunction *function, IdVector *types) {
    Module *module = downgrade->module;
    for (uint32_t at = function->checked; at < function[1].checked; at++) {
        const Inst *inst = inst_of(module, downgrade->survey.checked.items[at]);
        if (inst->opcode == OP_fptrunc && type_scalar(module, inst->type) == TYPE_HALF &&
            type_scalar(module, value_type(module, cast_source(inst))) != TYPE_FLOAT &&
            lacks_meaning(downgrade, FIRST_X86_HALF_IN_VECTOR_REGISTER) && is_new_warning(downgrade, "fptrunc"))
            module_warn(module, inst->place,
                        "for this conversion LLVM %u calls a helper, and expects the half in an integer register",
                        downgrade->version);
        if (inst_is(inst, TAKES_FLOATS) && inst->opcode != OP_fneg && type_scalar(module, inst->type) == TYPE_HALF &&
            lacks_meaning(downgrade, FIRST_X86_ROUNDED_HALF) && is_new_warning(downgrade, "half arithmetic"))
            module_warn(module, inst->place, "LLVM %u does not round the result of each operation on a half",
                        downgrade->version);
        if (!inst_is(inst, IS_CALL))
            continue;
        const Signature *signature = &call_site_of(module, inst)->signature;
        check_preserved_result(downgrade, signature, inst->place);
        types->count = 0;
        for (uint32_t i = 0; i < call_arguments(module, inst).count; i++)
            vector_push(module->context, types, value_type(module, call_argument(inst, i)));
        check_passed_types(downgrade, signature, (List){types->items, types->count}, inst->place);
    }
}

static void note_addresses(Module *module, IdVector *is_taken, List values) {
    for (uint32_t i = 0; i < values.count; i++)
        if (value_tag(values.items[i]) == VALUE_GLOBAL)
            side_set(module->context, is_taken, value_index(values.items[i]), true);
}

// Code outside the module may call a local function through its address.
static void find_taken_addresses(Module *module, IdVector *is_taken) {
    side_set(module->context, is_taken, 0, false); // so that it is no longer empty
    for (uint32_t index = 1; index < module->constants.count; index++)
        note_addresses(module, is_taken, constant_operands(module, make_value(VALUE_CONSTANT, index)));
    FOR_EACH_GLOBAL(value, module) {
        note_addresses(module, is_taken, (List){&global_of(module, value)->initializer, 1});
        FOR_EACH_INST(local, module, global_of(module, value)->body) {
            const Inst *inst = inst_of(module, local);
            note_addresses(module, is_taken,
                           inst_is(inst, IS_CALL) ? call_arguments(module, inst) : inst_operands(inst));
        }
    }
}

static bool is_called_only_here(Module *module, Value value, IdVector *is_taken) {
    if (!global_is_local(global_of(module, value)))
        return false;
    if (!is_taken->count)
        find_taken_addresses(module, is_taken);
    return !side_get(is_taken, value_index(value));
}

static bool passes_disputed_type(const Module *module, TypeId function) {
    List types = type_members(module, function);
    return lists_register_pair(module, types) || lists_scalar(module, types, TYPE_HALF) ||
           type_scalar(module, type_of(module, function)->element) == TYPE_HALF;
}

void check_argument_passing(Downgrade *downgrade) {
    Module *module = downgrade->module;
    if (downgrade->generator.back_end != BACK_END_X86 || downgrade->version >= FIRST_X86_WHOLE_I128_ARGUMENT)
        return;
    IdVector types = {0}, is_taken = {0};
    const SurveyedFunction *next_body = downgrade->survey.functions.items;
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        const SurveyedFunction *body = next_body->function == value ? next_body++ : NULL;
        if (!function || function->intrinsic)
            continue;
        check_preserved_result(downgrade, &function->signature, function->place);
        if (passes_disputed_type(module, function->value_type) && !is_called_only_here(module, value, &is_taken))
            check_passed_types(downgrade, &function->signature, type_members(module, function->value_type),
                               function->place);
        if (body)
            check_passing_in_body(downgrade, body, &types);
    }
    vector_free(module->context, &types);
    vector_free(module->context, &is_taken);
}
