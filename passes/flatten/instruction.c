// Flattens a getelementptr instruction: computes its offset before it, and changes it in place.
//
// nusw, which inbounds implies, promises that no product and no sum of the first so many steps wraps as a signed
// number. The constant steps are added last here, which makes other partial sums, and those get no nsw. nuw makes
// every step an unsigned number, so it holds in any order. The whole sum is the same, so the flags of the
// getelementptr itself stay true.
#include "passes/flatten/flatten.h"

typedef struct {
    Flattener *flattener;
    Builder *builder;
    uint32_t flags; // nuw and nsw, as far as the getelementptr promises them
    Value variable; // the sum so far of the steps that are not folded, or 0
    bool may_wrap;  // `variable` may have wrapped as a signed number
    FoldedOffset folded;
} OffsetSum;

// `value` with the lanes of `model`, if that is a vector and `value` is not.
static Value spread_over_lanes(Builder *builder, Value value, TypeId model) {
    Module *module = builder->module;
    TypeId scalar = value_type(module, value);
    if (!type_is_vector(module, model) || type_is_vector(module, scalar))
        return value;
    TypeId type = type_with_lanes_of(module, scalar, model);
    int64_t number = 0;
    if (constant_as_integer(module, value, &number) && can_spell_splat(module, type, number))
        return constant_integer(module, type, number);
    Value undef = constant_simple(module, CONSTANT_UNDEF, type);
    Value first =
        build_inst(builder, OP_insertelement, type, (Value[]){undef, value, constant_integer(module, TYPE_I32, 0)}, 3);
    Value mask = constant_integer(module, type_with_lanes_of(module, TYPE_I32, model), 0);
    return build_inst(builder, OP_shufflevector, type, (Value[]){first, undef, mask}, 3);
}

static Value build_over_lanes(Builder *builder, Opcode opcode, uint32_t flags, Value left, Value right) {
    left = spread_over_lanes(builder, left, value_type(builder->module, right));
    right = spread_over_lanes(builder, right, value_type(builder->module, left));
    return build_binary(builder, opcode, flags, left, right);
}

static Value build_index(OffsetSum *sum, Value index) {
    Module *module = sum->builder->module;
    TypeId from = value_type(module, index);
    bool is_narrow = type_of(module, type_scalar(module, from))->count < sum->flattener->index_bits;
    TypeId to = type_with_lanes_of(module, sum->flattener->index_type, from);
    int64_t number = 0;
    if (constant_as_integer(module, index, &number))
        return spread_over_lanes(sum->builder, constant_integer(module, sum->flattener->index_type, number), to);
    return build_cast(sum->builder, is_narrow ? OP_sext : OP_trunc, index, to);
}

static Value build_stride(OffsetSum *sum, const GepStep *step) {
    Module *module = sum->builder->module;
    TypeId type = sum->flattener->index_type;
    Value bytes = constant_integer(module, type, (int64_t)step->bytes);
    if (!step->is_scalable)
        return bytes;
    TypeId signature = type_function(module, type, NULL, 0, false);
    const char *name = intrinsic_name(module, INTRINSIC_vscale, &type, 1);
    Value vscale = build_call(sum->builder, signature, function_declare(module, name, signature), NULL, 0);
    return step->bytes == 1 ? vscale : build_binary(sum->builder, OP_mul, 0, vscale, bytes);
}

static Value build_step(OffsetSum *sum, const GepStep *step) {
    int64_t number = 1;
    if (!step->index || (constant_as_integer(sum->builder->module, step->index, &number) && number == 1))
        return build_stride(sum, step);
    Value index = build_index(sum, step->index);
    if (step->bytes == 1 && !step->is_scalable)
        return index;
    return build_over_lanes(sum->builder, OP_mul, sum->flags, index, build_stride(sum, step));
}

static void add_to_offset(OffsetSum *sum, Value term) {
    uint32_t flags = sum->may_wrap ? sum->flags & ~FLAG(nsw) : sum->flags;
    sum->variable = sum->variable ? build_over_lanes(sum->builder, OP_add, flags, sum->variable, term) : term;
}

static Value build_byte_offset(OffsetSum *sum) {
    const Flattener *flattener = sum->flattener;
    for (uint32_t i = 0; i < flattener->steps.count; i++) {
        const GepStep *step = &flattener->steps.items[i];
        if (sign_extend(step->bytes, flattener->index_bits) != (int64_t)step->bytes)
            sum->flags &= ~FLAG(nsw);
        if (fold_step(flattener, &sum->folded, step))
            continue;
        sum->may_wrap |= sum->variable && (!folded_is_zero(&sum->folded) || sum->folded.has_wrapped);
        add_to_offset(sum, build_step(sum, step));
    }
    sum->may_wrap |= sum->folded.has_wrapped;
    if (!sum->variable || !folded_is_zero(&sum->folded))
        add_to_offset(sum, folded_value(flattener, &sum->folded));
    return sum->variable;
}

// With typed pointers, the base is often the cast that ended the getelementptr before.
static Value build_byte_pointer(Builder *builder, Value base) {
    Module *module = builder->module;
    if (has_opaque_pointers(module))
        return base;
    const Inst *cast = as_inst(module, base, OP_bitcast);
    const Type *from = cast ? type_of(module, value_type(module, cast_source(cast))) : NULL;
    if (from && from->kind == TYPE_POINTER && from->element == TYPE_I8 && type_is_pointer(module, cast->type))
        return cast_source(cast);
    return build_pointer_cast(builder, base, TYPE_I8);
}

// Reuses the old operands' memory, since a module may have millions of getelementptrs.
static void replace_gep_operands(Module *module, Inst *gep, const Value *operands, uint32_t count) {
    if (gep->operand_count < count)
        inst_set_operands(module, gep, operands, count);
    memcpy(gep->operands, operands, count * sizeof *operands);
    gep->operand_count = count;
}

// The old instruction becomes a cast of a new getelementptr, so that it keeps its name and its users.
static void cast_byte_gep(Builder *builder, Inst *gep, TypeId type, List operands) {
    Value bytes = build_inst(builder, OP_getelementptr, type, operands.items, operands.count);
    Inst *record = inst_of(builder->module, bytes);
    record->source_type = TYPE_I8;
    record->flags = gep->flags;
    record->attachments = gep->attachments;
    gep->opcode = OP_bitcast;
    gep->source_type = 0;
    gep->flags = 0;
    gep->attachments = 0;
    replace_gep_operands(builder->module, gep, &bytes, 1);
}

void flatten_instruction(Flattener *flattener, Builder *builder, Value gep) {
    Module *module = flattener->module;
    Inst *record = inst_of(module, gep);
    builder_move_before(builder, gep);
    OffsetSum sum = {.flattener = flattener, .builder = builder, .flags = record->flags & FLAG(nuw)};
    if (record->flags & (FLAG(inbounds) | FLAG(nusw)))
        sum.flags |= FLAG(nsw);
    Value offset = build_byte_offset(&sum);
    if (type_is_vector(module, record->type) && !type_is_vector(module, value_type(module, gep_base(record))))
        offset = spread_over_lanes(builder, offset, record->type);
    Value operands[] = {build_byte_pointer(builder, gep_base(record)), offset};

    TypeId type = record->type;
    if (!has_opaque_pointers(module))
        type = type_with_lanes_of(module, type_pointer(module, TYPE_I8, flattener->address_space), type);
    if (type != record->type) {
        cast_byte_gep(builder, record, type, (List){operands, COUNT_OF(operands)});
        return;
    }
    replace_gep_operands(module, record, operands, COUNT_OF(operands));
    record->source_type = TYPE_I8;
}
