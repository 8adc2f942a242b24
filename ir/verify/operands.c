// Checks the types of an operation's operands. Instructions and constant expressions share these rules.
#include "ir/verify/verifier.h"

// A struct with scalable vectors has a size only if all its fields are the same one.
bool can_be_in_memory(const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    List fields = list_of(module, record->has_scalable && record->kind == TYPE_STRUCT ? record->members : 0);
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.items[i] != fields.items[0])
            return false;
    return record->is_sized;
}

bool have_same_lanes(const Module *module, TypeId one, TypeId other) {
    const Type *first = type_of(module, one), *second = type_of(module, other);
    if (first->kind != TYPE_VECTOR || second->kind != TYPE_VECTOR)
        return first->kind != TYPE_VECTOR && second->kind != TYPE_VECTOR;
    return first->count == second->count && first->is_scalable == second->is_scalable;
}

// The types that take fast-math flags and nofpclass.
bool holds_floats(const Module *module, TypeId type) {
    List fields = list_of(module, type_kind(module, type) == TYPE_STRUCT ? type_of(module, type)->members : 0);
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.items[i] != fields.items[0])
            return false;
    type = fields.count ? fields.items[0] : type;
    while (type_kind(module, type) == TYPE_ARRAY)
        type = type_of(module, type)->element;
    return type_is_float(type_scalar(module, type));
}

void require_no_float_struct(Verifier *verifier, TypeId type) {
    require_in(verifier, OLDEST_LLVM, 19, type_kind(verifier->module, type) != TYPE_STRUCT,
               "fast-math flags and 'nofpclass' cannot describe a struct");
}

static inline void require_operand(Verifier *verifier, const Inst *inst, uint32_t index, TypeId wanted) {
    TypeId type = operand_type(verifier->module, inst, index);
    require(verifier, types_agree(verifier, type, wanted), "operand %u of this '%s' must have the type '%s', not '%s'",
            index + 1, opcode_name(inst), type_name(verifier, wanted), type_name(verifier, type));
}

static void require_value(Verifier *verifier, const Inst *inst, uint32_t index) {
    require(verifier, operand_type(verifier->module, inst, index) != TYPE_VOID,
            "operand %u of this '%s' is an instruction that gives no value", index + 1, opcode_name(inst));
}

static void verify_arithmetic(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId type = operand_type(module, inst, 0);
    TypeId scalar = type_scalar(module, type);
    if (inst_is(inst, TAKES_FLOATS))
        require(verifier, type_is_float(scalar), "'%s' needs floating-point operands, not '%s'", opcode_name(inst),
                type_name(verifier, type));
    else
        require(verifier,
                type_is_integer(module, scalar) || (inst->opcode == OP_icmp && type_is_pointer(module, scalar)),
                "'%s' needs integer%s operands, not '%s'", opcode_name(inst),
                inst->opcode == OP_icmp ? " or pointer" : "", type_name(verifier, type));
    if (inst->operand_count > 1)
        require_operand(verifier, inst, 1, type);
    if (inst_form(inst) == FORM_COMPARE)
        require_result(verifier, inst,
                       type_scalar(module, inst->type) == TYPE_I1 && have_same_lanes(module, inst->type, type));
    else
        require_result(verifier, inst, inst->type == type);
}

static void verify_select(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId condition = operand_type(module, inst, 0);
    require_operand(verifier, inst, 1, inst->type);
    require_operand(verifier, inst, 2, inst->type);
    require(verifier, inst->type != TYPE_TOKEN, "'select' cannot choose between tokens");
    require_value(verifier, inst, 1);
    require(verifier,
            condition == TYPE_I1 ||
                (type_scalar(module, condition) == TYPE_I1 && have_same_lanes(module, condition, inst->type)),
            "the condition of 'select' must be 'i1', or a vector of 'i1' as long as the operands, not '%s'",
            type_name(verifier, condition));
}

static void verify_shuffle_mask(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    Value mask = inst->operands[2];
    const Type *source = type_of(module, operand_type(module, inst, 0)),
               *type = type_of(module, value_type(module, mask));
    require(verifier,
            value_is_constant(mask) && type->kind == TYPE_VECTOR && type->element == TYPE_I32 &&
                type->is_scalable == source->is_scalable,
            "the mask of 'shufflevector' must be a constant vector of 'i32', scalable only if the operands are");
    List lanes =
        list_of(module, as_constant(module, mask, CONSTANT_AGGREGATE) ? constant_of(module, mask)->operands : 0);
    for (uint32_t i = 0; i < lanes.count; i++) {
        int64_t lane = 0;
        require(verifier, !constant_as_integer(module, lanes.items[i], &lane) || (uint64_t)lane < 2 * source->count,
                "lane %u of this mask picks an element that the operands do not have", i);
    }
}

static void verify_vector_operation(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId vector = operand_type(module, inst, 0);
    if (!type_is_vector(module, vector))
        reject_operands(module, inst);
    if (inst->opcode == OP_shufflevector) {
        require_operand(verifier, inst, 1, vector);
        verify_shuffle_mask(verifier, inst);
        require_result(verifier, inst,
                       types_agree(verifier, type_scalar(module, inst->type), type_scalar(module, vector)) &&
                           have_same_lanes(module, inst->type, operand_type(module, inst, 2)));
        return;
    }
    if (inst->opcode == OP_insertelement)
        require_operand(verifier, inst, 1, type_scalar(module, vector));
    require(verifier, type_is_integer(module, operand_type(module, inst, inst->operand_count - 1)),
            "the index of '%s' must be an integer", opcode_name(inst));
    require_result(
        verifier, inst,
        types_agree(verifier, inst->type, inst->opcode == OP_insertelement ? vector : type_scalar(module, vector)));
}

static void verify_aggregate_operation(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId aggregate = operand_type(module, inst, 0);
    TypeId field = aggregate_indexed_type(module, aggregate, inst->indices);
    if (!field || !inst->indices)
        reject_operands(module, inst);
    if (inst->opcode == OP_insertvalue)
        require_operand(verifier, inst, 1, field);
    require_result(verifier, inst,
                   types_agree(verifier, inst->type, inst->opcode == OP_insertvalue ? aggregate : field));
}

static void verify_switch(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId type = value_type(module, switch_condition(inst));
    require(verifier, type_is_integer(module, type) || type_kind(module, type) == TYPE_BYTE,
            "'switch' needs an integer, not '%s'", type_name(verifier, type));
    Map seen = {0};
    List cases = switch_cases(inst);
    for (uint32_t i = 1; i <= cases.count; i++) {
        Value value = cases.items[i - 1];
        ConstantKind kind = value_tag(value) == VALUE_CONSTANT ? constant_of(module, value)->kind : CONSTANT_UNDEF;
        require(verifier, value_type(module, value) == type && kind != CONSTANT_UNDEF && kind != CONSTANT_POISON,
                "case %u of this 'switch' must be an integer constant of the type '%s'", i, type_name(verifier, type));
        require(verifier, !map_get(&seen, value), "case %u of this 'switch' has the same value as case %u", i,
                map_get(&seen, value));
        map_set(module->context, &seen, value, i);
    }
    map_free(module->context, &seen);
}

static void verify_return(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    TypeId wanted = type_of(module, verifier->function->value_type)->element;
    TypeId type = inst->operand_count ? operand_type(module, inst, 0) : TYPE_VOID;
    if (inst->operand_count)
        require_value(verifier, inst, 0);
    require(verifier, types_agree(verifier, type, wanted), "the function returns '%s', but this 'ret' gives '%s'",
            type_name(verifier, wanted), type_name(verifier, type));
}

static void verify_arguments(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    const Type *type = type_of(module, site->signature.type);
    List parameters = list_of(module, type->members);
    require(verifier,
            site->argument_count == parameters.count || (type->is_variadic && site->argument_count > parameters.count),
            "a call of type '%s' cannot have %u argument%s", type_name(verifier, site->signature.type),
            site->argument_count, site->argument_count == 1 ? "" : "s");
    for (uint32_t i = 0; i < parameters.count; i++) {
        TypeId given = operand_type(module, call, i + 1);
        require(verifier, types_agree(verifier, given, parameters.items[i]),
                "argument %u must have the type '%s', not '%s'", i + 1, type_name(verifier, parameters.items[i]),
                type_name(verifier, given));
    }
    uint32_t value_count = type->is_variadic || site->bundles ? call_value_count(module, call) : 0;
    for (uint32_t i = 1 + parameters.count; i < value_count; i++)
        require_value(verifier, call, i);
    require(verifier, type_is_pointer(module, operand_type(module, call, 0)), "only a pointer can be called");
    require(verifier, types_agree(verifier, call->type, type->element), "a call of type '%s' does not give a '%s'",
            type_name(verifier, site->signature.type), type_name(verifier, call->type));
}

static void verify_phi_types(Verifier *verifier, const Inst *phi) {
    require(verifier,
            phi->type != TYPE_VOID && phi->type != TYPE_TOKEN &&
                type_kind(verifier->module, phi->type) != TYPE_FUNCTION,
            "a phi cannot have the type '%s'", type_name(verifier, phi->type));
    for (uint32_t i = 0; i < phi->operand_count; i++)
        require_operand(verifier, phi, i, i % 2 ? TYPE_LABEL : phi->type);
}

void verify_operand_types(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    if ((inst->flags & FAST_MATH_FLAGS) && !inst_is(inst, TAKES_FLOATS)) {
        require_no_float_struct(verifier, inst->type);
        require(verifier, holds_floats(module, inst->type), "fast-math flags need a floating-point result, not '%s'",
                type_name(verifier, inst->type));
    }
    switch (inst->opcode) {
    case OP_alloca:
    case OP_load:
    case OP_store:
    case OP_cmpxchg:
    case OP_atomicrmw:
    case OP_fence:
        verify_memory_access(verifier, inst);
        break;
    case OP_getelementptr:
        verify_gep(verifier, inst);
        break;
    case OP_call:
    case OP_invoke:
    case OP_callbr:
        verify_arguments(verifier, inst);
        break;
    case OP_select:
        verify_select(verifier, inst);
        break;
    case OP_extractelement:
    case OP_insertelement:
    case OP_shufflevector:
        verify_vector_operation(verifier, inst);
        break;
    case OP_extractvalue:
    case OP_insertvalue:
        verify_aggregate_operation(verifier, inst);
        break;
    case OP_switch:
        verify_switch(verifier, inst);
        break;
    case OP_ret:
        verify_return(verifier, inst);
        break;
    case OP_phi:
        verify_phi_types(verifier, inst);
        break;
    case OP_br:
        if (inst->operand_count > 1)
            require_operand(verifier, inst, 0, TYPE_I1);
        break;
    case OP_indirectbr:
        require(verifier, type_is_pointer(module, operand_type(module, inst, 0)), "'indirectbr' needs a pointer");
        break;
    case OP_va_arg:
    case OP_landingpad:
        require(verifier, type_kind(module, inst->type) != TYPE_FUNCTION,
                "'%s' cannot give a function; give a pointer to it", opcode_name(inst));
        require_result(verifier, inst, inst->type > TYPE_VOID);
        break;
    case OP_dbg_value:
    case OP_dbg_declare:
    case OP_dbg_declare_value:
    case OP_dbg_assign:
    case OP_dbg_label:
        check_debug_record(module, inst);
        verify_debug_style(verifier, DEBUG_RECORDS);
        break;
    case OP_NONE:
    case OP_argument:
        reject(verifier, "an argument or a removed instruction cannot stand in a block");
    case OP_freeze:
        require_value(verifier, inst, 0);
        require_result(verifier, inst, types_agree(verifier, inst->type, operand_type(module, inst, 0)));
        break;
    default:
        if (inst_form(inst) == FORM_CAST)
            verify_cast(verifier, inst);
        else if (inst_form(inst) == FORM_BINARY || inst_form(inst) == FORM_COMPARE || inst->opcode == OP_fneg)
            verify_arithmetic(verifier, inst);
    }
}
