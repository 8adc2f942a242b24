// Builds the casts and the getelementptrs that lead from one pointee to another.
#include "passes/downgrade/pointer_casts.h"

#include "passes/downgrade/pointer_offsets.h"

// An aggregate is cast member by member.
enum { MOST_CAST_MEMBERS = 1 << 12 };

enum { FIRST_CAST_SLOTS = 128 };

void caster_finish_function(PointerCaster *caster) {
    builder_finish(&caster->builder);
    context_free(caster->builder.module->context, caster->cast_index.slots);
    caster->cast_index = (HashIndex){0};
    caster->casts.count = 0;
}

void caster_free(PointerCaster *caster) {
    vector_free(caster->builder.module->context, &caster->casts);
    builder_free(&caster->builder);
}

static Value add_pointer_operation(PointerCaster *caster, const Inst *model, bool is_constant) {
    Module *module = caster->builder.module;
    if (is_constant)
        return inst_as_expression(module, model, 0);
    Value value = build_inst(&caster->builder, model->opcode, model->type, model->operands, model->operand_count);
    inst_of(module, value)->flags = model->flags;
    inst_of(module, value)->source_type = model->source_type;
    return value;
}

static Value field_constant(PointerCaster *caster, int64_t field) {
    if ((uint64_t)field >= COUNT_OF(caster->field_constants))
        return constant_integer(caster->builder.module, TYPE_I32, field);
    if (!caster->field_constants[field])
        caster->field_constants[field] = constant_integer(caster->builder.module, TYPE_I32, field);
    return caster->field_constants[field];
}

// The getelementptr from `pointer` to a first field or element, or 0 if none has that type.
static Value leading_address(PointerCaster *caster, Value pointer, TypeId type) {
    Module *module = caster->builder.module;
    TypeId source = type_of(module, value_type(module, pointer))->element;
    uint32_t count = 2;
    for (TypeId member = source; member != type_of(module, type)->element; count++)
        if (count == DEEPEST_POINTEE || !(member = leading_member(module, member)))
            return 0;
    Value operands[DEEPEST_POINTEE];
    for (uint32_t i = 0; i < count; i++)
        operands[i] = i ? field_constant(caster, 0) : pointer;
    // To an old version, `inbounds` on any other pointer would be a new promise that it does not dangle.
    bool is_object = value_tag(pointer) == VALUE_GLOBAL || as_inst(module, pointer, OP_alloca);
    Inst gep = {.opcode = OP_getelementptr,
                .flags = is_object ? FLAG(inbounds) : 0,
                .type = type,
                .source_type = source,
                .operands = operands,
                .operand_count = count,
                .place = NO_PLACE};
    return add_pointer_operation(caster, &gep, value_is_constant(pointer));
}

static Value cast_members(PointerCaster *caster, Value aggregate, TypeId type) {
    Builder *builder = &caster->builder;
    Module *module = builder->module;
    uint64_t count = type_element_count(module, type);
    if (count > MOST_CAST_MEMBERS || value_is_constant(aggregate))
        module_fail(module, builder->place, "cannot cast the pointers in this value to those of '%s'",
                    type_string(module, type));
    Value result = constant_simple(module, CONSTANT_UNDEF, type);
    for (uint32_t i = 0; i < count; i++) {
        Value member = cast_pointees(caster, build_extract(builder, aggregate, &i, 1), type_element(module, type, i));
        result = build_insert(builder, result, member, &i, 1);
    }
    return result;
}

static Value add_pointee_cast(PointerCaster *caster, Value value, TypeId type) {
    Module *module = caster->builder.module;
    if (type_is_aggregate(module, type))
        return cast_members(caster, value, type);
    Value address = type_is_pointer(module, type) ? leading_address(caster, value, type) : 0;
    return address ? address : build_cast(&caster->builder, OP_bitcast, value, type);
}

Value cast_pointees(PointerCaster *caster, Value value, TypeId type) {
    Module *module = caster->builder.module;
    if (value_type(module, value) == type)
        return value;
    if (value_is_constant(value))
        return add_pointee_cast(caster, value, type);
    if (!caster->cast_index.slots)
        hash_index_init(module->context, &caster->cast_index, FIRST_CAST_SLOTS);
    uint32_t hash = (uint32_t)hash_step(hash_step(0, key_pair(value, type)), caster->block);
    FOR_EACH_SLOT(slot, &caster->cast_index, hash) {
        const PointerCast *made = &caster->casts.items[slot->id - 1];
        if (slot->hash == hash && made->value == value && made->block == caster->block && made->type == type)
            return made->cast;
    }
    Value cast = add_pointee_cast(caster, value, type);
    vector_push(module->context, &caster->casts, (PointerCast){value, caster->block, type, cast});
    hash_index_add(module->context, &caster->cast_index, hash, caster->casts.count);
    return cast;
}

static Value scaled_index(PointerCaster *caster, Value index, int64_t scale) {
    Module *module = caster->builder.module;
    TypeId type = value_type(module, index);
    const Constant *integer = as_constant(module, index, CONSTANT_INTEGER);
    if (scale == 1)
        return index;
    if (integer)
        return constant_integer(module, type, (int64_t)((uint64_t)integer->integer * (uint64_t)scale));
    return build_binary(&caster->builder, OP_mul, 0, index, constant_integer(module, type, scale));
}

// Makes `gep` step from a pointer to `source`, through fields and elements, to its own pointee. False if they do not
// lead there.
static bool index_from(PointerCaster *caster, Inst *gep, TypeId source) {
    Module *module = caster->builder.module;
    Value own_index = gep_indices(gep).items[0];
    TypeId index_type = value_type(module, own_index), wanted = type_of(module, gep->type)->element;
    OffsetWalk walk;
    if (!start_offset_walk(caster->typing, gep, source, &walk))
        return false;
    enum { BASE, FIRST_INDEX };
    Value operands[DEEPEST_POINTEE + 2];
    uint32_t count = 2;
    int64_t first_index = walk.index;
    while (walk.rest || walk.type != wanted) {
        bool is_field = type_kind(module, walk.type) == TYPE_STRUCT;
        if (count == COUNT_OF(operands) || !continue_offset_walk(caster->typing, &walk))
            return false;
        operands[count++] =
            is_field ? field_constant(caster, walk.index) : constant_integer(module, index_type, walk.index);
    }
    operands[BASE] = cast_pointees(caster, gep_base(gep), pointer_like(module, gep->type, source));
    operands[FIRST_INDEX] =
        walk.scale ? scaled_index(caster, own_index, walk.scale) : constant_integer(module, index_type, first_index);
    gep->source_type = source;
    inst_set_operands(module, gep, operands, count);
    return true;
}

void retype_byte_offset(PointerCaster *caster, Inst *gep, bool is_constant) {
    Module *module = caster->builder.module;
    TypeId source = type_of(module, value_type(module, gep_base(gep)))->element;
    for (unsigned depth = 0; source && depth < DEEPEST_POINTEE; depth++, source = leading_member(module, source))
        if (index_from(caster, gep, source))
            return;
    if (index_from(caster, gep, type_of(module, gep->type)->element))
        return;
    TypeId bytes = pointer_like(module, gep->type, gep->source_type);
    set_gep_base(gep, cast_pointees(caster, gep_base(gep), bytes));
    if (gep->type == bytes)
        return;
    Inst offset = *gep;
    offset.type = bytes;
    set_gep_base(gep, add_pointer_operation(caster, &offset, is_constant));
    gep->opcode = OP_bitcast;
    gep->operand_count = 1;
    gep->flags = gep->source_type = 0;
}
