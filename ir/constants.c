// Making constants and reading integers out of them.
#include "ir/ir.h"

#define CONSTANT_KEY_SIZE offsetof(Constant, place)

// In a large initialiser, each look into a hash table misses the cache. Two shortcuts avoid most of them. A list is
// looked for first at its newest constant, which has just been made and is in the cache: that constant remembers the
// first list that ended up there. Likewise a list remembers the first constant that was made from it. Only the
// second and later ones go into the hash tables.
ListId constant_operand_list(Module *module, const Value *operands, uint32_t count) {
    Value newest = 0;
    for (uint32_t i = 0; i < count; i++)
        if (value_tag(operands[i]) == VALUE_CONSTANT && operands[i] > newest)
            newest = operands[i];
    if (!newest)
        return list_intern(module, operands, count);
    ListId *first = &constant_of(module, newest)->first_list;
    if (!*first)
        *first = list_add(module, operands, count);
    return list_holds(module, *first, operands, count) ? *first : list_intern(module, operands, count);
}

static Value add_constant(Module *module, const Constant *shape) {
    Value value = make_value(VALUE_CONSTANT, pool_add(module->context, &module->constants));
    Constant *record = constant_of(module, value);
    *record = *shape;
    record->depth = 0;
    record->first_list = 0;
    List operands = list_of(module, shape->operands);
    for (uint32_t i = 0; i < operands.count; i++) {
        Value operand = operands.items[i];
        if (value_tag(operand) == VALUE_CONSTANT && constant_of(module, operand)->depth >= record->depth)
            record->depth = constant_of(module, operand)->depth + 1;
    }
    if (record->depth > MAX_NESTING)
        module_fail(module, shape->place, "this constant nests more than %d levels deep", MAX_NESTING);
    return value;
}

static bool constant_has_shape(const Module *module, Value value, const Constant *shape) {
    return memcmp(constant_of(module, value), shape, CONSTANT_KEY_SIZE) == 0;
}

Value constant_intern(Module *module, const Constant *shape) {
    if (shape->operands) {
        Value *first = &(*pool_at(&module->lists, shape->operands))->first_constant;
        if (!*first)
            *first = add_constant(module, shape);
        if (constant_has_shape(module, *first, shape))
            return *first;
    }
    uint32_t hash = hash_record(shape, CONSTANT_KEY_SIZE);
    FOR_EACH_SLOT(slot, &module->constant_index, hash) {
        if (slot->hash == hash && constant_has_shape(module, slot->id, shape))
            return slot->id;
    }
    Value value = add_constant(module, shape);
    hash_index_add(module->context, &module->constant_index, hash, value);
    return value;
}

Value constant_integer(Module *module, TypeId type, int64_t integer) {
    const Type *record = type_of(module, type);
    if (record->kind == TYPE_VECTOR)
        return integer ? constant_splat(module, type, constant_integer(module, record->element, integer))
                       : constant_simple(module, CONSTANT_ZERO, type);
    integer = sign_extend((uint64_t)integer, record->count);
    return constant_intern(module,
                           &(Constant){.kind = CONSTANT_INTEGER, .type = type, .integer = integer, .place = NO_PLACE});
}

Value constant_simple(Module *module, ConstantKind kind, TypeId type) {
    return constant_intern(module, &(Constant){.kind = (uint8_t)kind, .type = type, .place = NO_PLACE});
}

Value constant_aggregate(Module *module, TypeId type, const Value *elements, uint32_t count) {
    ListId operands = constant_operand_list(module, elements, count);
    return constant_intern(
        module, &(Constant){.kind = CONSTANT_AGGREGATE, .type = type, .operands = operands, .place = NO_PLACE});
}

static Value expression_without_flags(Module *module, Opcode opcode, TypeId type, const Value *operands,
                                      uint32_t count) {
    ListId list = constant_operand_list(module, operands, count);
    return constant_intern(
        module,
        &(Constant){.kind = CONSTANT_EXPRESSION, .opcode = opcode, .type = type, .operands = list, .place = NO_PLACE});
}

// `splat (...)` is new in LLVM 18, so a scalable vector takes the shuffle that it replaced.
static Value scalable_splat(Module *module, TypeId type, Value element) {
    Value undef = constant_simple(module, CONSTANT_UNDEF, type);
    Value first = expression_without_flags(module, OP_insertelement, type,
                                           (Value[]){undef, element, constant_integer(module, TYPE_I32, 0)}, 3);
    Value mask = constant_integer(module, type_with_lanes_of(module, TYPE_I32, type), 0);
    return expression_without_flags(module, OP_shufflevector, type, (Value[]){first, undef, mask}, 3);
}

Value constant_splat(Module *module, TypeId type, Value element) {
    const Type *record = type_of(module, type);
    if (record->is_scalable)
        return scalable_splat(module, type, element);
    if (record->count > MOST_SPELLED_LANES)
        module_fail(module, record->place, "cannot write a constant of type '%s': the limit is %d lanes",
                    type_string(module, type), MOST_SPELLED_LANES);
    uint32_t count = (uint32_t)record->count;
    Value *lanes = context_allocate(module->context, count, sizeof *lanes);
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = element;
    Value splat = constant_aggregate(module, type, lanes, count);
    context_free(module->context, lanes);
    return splat;
}

Value constant_cast(Module *module, Opcode opcode, Value value, TypeId type) {
    if (opcode == OP_bitcast)
        value = strip_bitcasts(module, value);
    TypeId from = value_type(module, value);
    if (from == type || (has_opaque_pointers(module) && types_match(module, from, type)))
        return value;
    return expression_without_flags(module, opcode, type, &value, 1);
}

Opcode pointer_cast_opcode(const Module *module, TypeId from, TypeId to) {
    return type_address_space(module, from) == type_address_space(module, to) ? OP_bitcast : OP_addrspacecast;
}

Inst expression_as_inst(const Module *module, const Constant *constant) {
    List operands = list_of(module, constant->operands);
    return (Inst){.opcode = constant->opcode,
                  .operation = constant->operation,
                  .flags = constant->flags,
                  .type = constant->type,
                  .source_type = constant->source_type, // shares its place with `indices` in both records
                  .operands = (Value *)operands.items,
                  .operand_count = operands.count,
                  .place = constant->place};
}

Value inst_as_expression(Module *module, const Inst *inst, uint8_t inrange_operand) {
    Constant shape = {.kind = CONSTANT_EXPRESSION,
                      .opcode = inst->opcode,
                      .operation = inst->operation,
                      .inrange_operand = inrange_operand,
                      .flags = inst->flags,
                      .type = inst->type,
                      .operands = constant_operand_list(module, inst->operands, inst->operand_count),
                      .place = inst->place};
    shape.source_type = inst->source_type;
    return constant_intern(module, &shape);
}

// The lane that a shuffle of an insertelement spreads (see scalable_splat), or 0.
static Value shuffled_lane(const Module *module, const Constant *shuffle) {
    List operands = list_of(module, shuffle->operands);
    const Constant *insert = as_constant(module, operands.items[0], CONSTANT_EXPRESSION);
    if (!insert || insert->opcode != OP_insertelement || !as_constant(module, operands.items[2], CONSTANT_ZERO))
        return 0;
    List inserted = list_of(module, insert->operands);
    int64_t lane = 0;
    return constant_as_integer(module, inserted.items[2], &lane) && lane == 0 ? inserted.items[1] : 0;
}

bool constant_as_integer(const Module *module, Value value, int64_t *integer) {
    if (value_tag(value) != VALUE_CONSTANT)
        return false;
    const Constant *constant = constant_of(module, value);
    if (constant->kind == CONSTANT_INTEGER || constant->kind == CONSTANT_ZERO) {
        *integer = constant->integer;
        return constant->kind == CONSTANT_INTEGER || type_is_integer(module, type_scalar(module, constant->type));
    }
    if (constant->kind == CONSTANT_EXPRESSION)
        return constant->opcode == OP_shufflevector &&
               constant_as_integer(module, shuffled_lane(module, constant), integer);
    List lanes = list_of(module, constant->operands);
    if (!type_is_vector(module, constant->type) || !lanes.count ||
        !constant_as_integer(module, lanes.items[0], integer))
        return false;
    for (uint32_t i = 1; i < lanes.count; i++) {
        int64_t lane = 0;
        if (!constant_as_integer(module, lanes.items[i], &lane) || lane != *integer)
            return false;
    }
    return true;
}

Value strip_bitcasts(const Module *module, Value value) {
    const Constant *cast;
    while ((cast = as_constant(module, value, CONSTANT_EXPRESSION)) && cast->opcode == OP_bitcast)
        value = list_of(module, cast->operands).items[0];
    return value;
}

// s0x takes its highest set bit as the sign, so s0x7 is -1.
static IntegerFit read_hexadecimal(Text digits, bool is_signed, int64_t *low_bits) {
    uint64_t bits = 0, width = 0;
    for (size_t at = 0; at < digits.size; at++) {
        unsigned digit = (unsigned)hex_digit_value(digits.data[at]);
        bits = bits << 4 | digit;
        width += width ? 4 : (digit > 0) + (digit > 1) + (digit > 3) + (digit > 7);
    }
    *low_bits = is_signed && width ? sign_extend(bits, width) : (int64_t)bits;
    return width > 64 ? INTEGER_IS_WIDE : width == 64 && !is_signed ? INTEGER_FITS_UNSIGNED : INTEGER_FITS_SIGNED;
}

IntegerFit read_integer(Text spelling, int64_t *low_bits) {
    if (text_starts_with(spelling, "u0x") || text_starts_with(spelling, "s0x"))
        return read_hexadecimal((Text){spelling.data + 3, spelling.size - 3}, spelling.data[0] == 's', low_bits);
    bool is_negative = text_starts_with(spelling, "-");
    bool is_wide = false;
    uint64_t magnitude = 0;
    if (spelling.size == is_negative)
        return INTEGER_IS_MALFORMED;
    for (size_t at = is_negative; at < spelling.size; at++) {
        unsigned digit = (unsigned)(spelling.data[at] - '0');
        if (digit > 9)
            return INTEGER_IS_MALFORMED;
        if (magnitude >= UINT64_MAX / 10 && (magnitude > UINT64_MAX / 10 || digit > UINT64_MAX % 10))
            is_wide = true;
        magnitude = magnitude * 10 + digit;
    }
    *low_bits = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    if (is_wide || (is_negative && magnitude > (uint64_t)INT64_MAX + 1))
        return INTEGER_IS_WIDE;
    return !is_negative && magnitude > INT64_MAX ? INTEGER_FITS_UNSIGNED : INTEGER_FITS_SIGNED;
}
