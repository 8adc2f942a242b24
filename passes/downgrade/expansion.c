// The pieces that expansions are built from, and the expansions that suit any intrinsic.
#include "passes/downgrade/expansion.h"

void finish_expansion(Downgrade *downgrade, Value inst, Value result) {
    Module *module = downgrade->module;
    Inst *record = inst_of(module, inst);
    if (result == downgrade->builder.after && result != inst && record->type != TYPE_VOID)
        inst_of(module, result)->name = record->name;
    if (record->type != TYPE_VOID)
        builder_replace(&downgrade->builder, inst, result);
    builder_remove(&downgrade->builder, inst);
}

Value build_intrinsic(Downgrade *downgrade, Intrinsic intrinsic, TypeId result, const Value *arguments,
                      uint32_t count) {
    TypeId type = type_of_call(downgrade->module, result, arguments, count);
    return build_call(&downgrade->builder, type, declare_intrinsic(downgrade, intrinsic, type), arguments, count);
}

Value redirect_call(const Expansion *expansion, Intrinsic intrinsic, const Value *arguments, uint32_t count) {
    Module *module = expansion->module;
    Inst *call = expansion->call;
    Signature *signature = &call_site_of(module, call)->signature;
    List sets = list_of(module, signature->parameters);
    if (sets.count > count)
        signature_set_parameters(module, signature, sets.items, count);
    signature->type = type_of_call(module, call->type, arguments, count);
    set_call_arguments(module, call, arguments, count);
    set_call_callee(call, declare_intrinsic(expansion->downgrade, intrinsic, signature->type));
    return expansion->value;
}

Value build_operation(Builder *builder, Opcode opcode, Value left, Value right) {
    return build_binary(builder, opcode, 0, left, right);
}

Value build_fcmp(Builder *builder, Word predicate, Value left, Value right) {
    Value value = build_inst(builder, OP_fcmp, 0, (Value[]){left, right}, 2);
    inst_of(builder->module, value)->operation = predicate;
    return value;
}

uint32_t scalar_bits(const Module *module, TypeId type) {
    return (uint32_t)type_primitive_bits(module, type_scalar(module, type));
}

Value build_resize(Builder *builder, Opcode extension, Value value, TypeId type) {
    const Module *module = builder->module;
    bool is_wider = scalar_bits(module, type) > scalar_bits(module, value_type(module, value));
    return build_cast(builder, is_wider ? extension : OP_trunc, value, type);
}

uint32_t fixed_lane_count(const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    bool is_fixed = record->kind == TYPE_VECTOR && !record->is_scalable;
    return is_fixed && record->count <= MOST_EXPANDED_PARTS ? (uint32_t)record->count : 0;
}

Value build_lane(Builder *builder, Value vector, uint32_t lane) {
    Value operands[] = {vector, constant_integer(builder->module, TYPE_I32, lane)};
    return build_inst(builder, OP_extractelement, 0, operands, 2);
}

Value build_with_lane(Builder *builder, Value vector, Value element, uint32_t lane) {
    Value operands[] = {vector, element, constant_integer(builder->module, TYPE_I32, lane)};
    return build_inst(builder, OP_insertelement, 0, operands, 3);
}

Value expand_to_nothing(const Expansion *expansion) {
    (void)expansion;
    return NO_RESULT;
}

Value expand_to_argument(const Expansion *expansion) {
    return expansion->arguments[0];
}

Value expand_to_number(const Expansion *expansion) {
    return constant_integer(expansion->module, expansion->type, expansion->parameter);
}

// The parameter is the other intrinsic, which takes the first arguments of this one.
Value expand_to_other_intrinsic(const Expansion *expansion) {
    Intrinsic other = (Intrinsic)expansion->parameter;
    if (intrinsic_table[other].versions.from > expansion->downgrade->version)
        return 0;
    uint32_t count = intrinsic_parameter_count(other, expansion->downgrade->version);
    return redirect_call(expansion, other, expansion->arguments,
                         count < expansion->argument_count ? count : expansion->argument_count);
}

// Calls the same intrinsic on each lane. The result is a vector, or a struct of two.
Value expand_by_lanes(const Expansion *expansion) {
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    bool is_pair = type_kind(module, expansion->type) == TYPE_STRUCT;
    List types = is_pair ? type_members(module, expansion->type) : (List){&expansion->type, 1};
    uint32_t lane_count = fixed_lane_count(module, types.items[0]);
    Value results[2] = {0, 0}, arguments[3];
    TypeId scalars[2] = {0, 0};
    if (!lane_count || types.count > COUNT_OF(results) || expansion->argument_count > COUNT_OF(arguments))
        return 0;
    for (uint32_t i = 0; i < types.count; i++) {
        results[i] = constant_simple(module, CONSTANT_UNDEF, types.items[i]);
        scalars[i] = type_scalar(module, types.items[i]);
    }
    TypeId type = is_pair ? type_struct(module, scalars, types.count, false) : scalars[0];
    for (uint32_t lane = 0; lane < lane_count; lane++) {
        for (uint32_t i = 0; i < expansion->argument_count; i++) {
            Value whole = expansion->arguments[i];
            arguments[i] = type_is_vector(module, value_type(module, whole)) ? build_lane(builder, whole, lane) : whole;
        }
        Value call =
            build_intrinsic(expansion->downgrade, expansion->intrinsic, type, arguments, expansion->argument_count);
        for (uint32_t i = 0; i < types.count; i++)
            results[i] =
                build_with_lane(builder, results[i], is_pair ? build_extract(builder, call, &i, 1) : call, lane);
    }
    return is_pair ? build_struct(builder, expansion->type, (List){results, 2}) : results[0];
}

Value build_struct(Builder *builder, TypeId type, List fields) {
    Value result = constant_simple(builder->module, CONSTANT_UNDEF, type);
    for (uint32_t i = 0; i < fields.count; i++)
        result = build_insert(builder, result, fields.items[i], &i, 1);
    return result;
}
