// Checks casts (LangRef, "Conversion Operations").
#include "ir/target/layout.h"
#include "ir/verify/verifier.h"

typedef enum { CAST_INTEGER, CAST_FLOAT, CAST_POINTER, CAST_OTHER } CastClass;

typedef struct {
    uint8_t from, to;
    int8_t growth; // the sign of the change in width, where it matters
    const char *purpose;
} CastRule;

static const CastRule cast_rules[OP_addrspacecast + 1] = {
    [OP_trunc] = {CAST_INTEGER, CAST_INTEGER, -1, "an integer to a narrower one"},
    [OP_zext] = {CAST_INTEGER, CAST_INTEGER, 1, "an integer to a wider one"},
    [OP_sext] = {CAST_INTEGER, CAST_INTEGER, 1, "an integer to a wider one"},
    [OP_fptrunc] = {CAST_FLOAT, CAST_FLOAT, -1, "a float to a narrower one"},
    [OP_fpext] = {CAST_FLOAT, CAST_FLOAT, 1, "a float to a wider one"},
    [OP_fptoui] = {CAST_FLOAT, CAST_INTEGER, 0, "a float to an integer"},
    [OP_fptosi] = {CAST_FLOAT, CAST_INTEGER, 0, "a float to an integer"},
    [OP_uitofp] = {CAST_INTEGER, CAST_FLOAT, 0, "an integer to a float"},
    [OP_sitofp] = {CAST_INTEGER, CAST_FLOAT, 0, "an integer to a float"},
    [OP_ptrtoint] = {CAST_POINTER, CAST_INTEGER, 0, "a pointer to an integer"},
    [OP_ptrtoaddr] = {CAST_POINTER, CAST_INTEGER, 0, "a pointer to an integer"},
    [OP_inttoptr] = {CAST_INTEGER, CAST_POINTER, 0, "an integer to a pointer"},
    [OP_addrspacecast] = {CAST_POINTER, CAST_POINTER, 0, "a pointer to one in another address space"},
};

static CastClass cast_class(const Module *module, TypeId type) {
    type = type_scalar(module, type);
    return type_is_integer(module, type)   ? CAST_INTEGER
           : type_is_float(type)           ? CAST_FLOAT
           : type_is_pointer(module, type) ? CAST_POINTER
                                           : CAST_OTHER;
}

static uint64_t lane_count(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->count : 1;
}

static bool can_bitcast(const Module *module, TypeId from, TypeId to) {
    const Type *source = type_of(module, from), *target = type_of(module, to);
    bool from_pointer = cast_class(module, from) == CAST_POINTER, to_pointer = cast_class(module, to) == CAST_POINTER;
    if (from == TYPE_VOID || to == TYPE_VOID || type_is_aggregate(module, from) || type_is_aggregate(module, to) ||
        target->kind == TYPE_FUNCTION || source->is_scalable != target->is_scalable)
        return false;
    if (from_pointer != to_pointer)
        return type_kind(module, type_scalar(module, from_pointer ? to : from)) == TYPE_BYTE;
    if (from_pointer)
        return type_address_space(module, from) == type_address_space(module, to) &&
               lane_count(source) == lane_count(target);
    return type_primitive_bits(module, from) == type_primitive_bits(module, to);
}

// LLVM folds the cast of a null pointer before it checks, and opt takes a missing layout from the triple.
static void verify_address_width(Verifier *verifier, Value pointer, uint64_t bits) {
    const Module *module = verifier->module;
    if (value_tag(pointer) == VALUE_CONSTANT || (!verifier->is_strict && module->triple && !module->data_layout))
        return;
    uint32_t wanted = layout_index_bits(module->layout, type_address_space(module, value_type(module, pointer)));
    require(verifier, bits == wanted, "'ptrtoaddr' must give an integer as wide as the address, which has %u bits",
            wanted);
}

void verify_cast(Verifier *verifier, const Inst *cast) {
    const Module *module = verifier->module;
    TypeId from = operand_type(module, cast, 0), to = cast->type;
    if (cast->opcode == OP_bitcast) {
        require(verifier, can_bitcast(module, from, to),
                "cannot bitcast '%s' to '%s': it takes pointers in one address space, or other types of one size that "
                "are no aggregates",
                type_name(verifier, from), type_name(verifier, to));
        require_in(verifier, OLDEST_LLVM, OLDEST_LLVM, !type_is_vector(module, from) || !type_is_pointer(module, to),
                   "a vector cannot be bitcast to a pointer");
        return;
    }
    const CastRule *rule = &cast_rules[cast->opcode];
    uint64_t from_bits = type_primitive_bits(module, type_scalar(module, from)),
             to_bits = type_primitive_bits(module, type_scalar(module, to));
    bool is_valid =
        cast_class(module, from) == rule->from && cast_class(module, to) == rule->to &&
        have_same_lanes(module, from, to) &&
        (!rule->growth || rule->growth == (to_bits > from_bits) - (to_bits < from_bits)) &&
        (cast->opcode != OP_addrspacecast || type_address_space(module, from) != type_address_space(module, to));
    require(verifier, is_valid, "cannot %s '%s' to '%s': it takes %s, lane for lane", opcode_name(cast),
            type_name(verifier, from), type_name(verifier, to), rule->purpose);
    if (cast->opcode == OP_ptrtoint || cast->opcode == OP_inttoptr)
        require_in(verifier, OLDEST_LLVM, 12,
                   !map_get(&module->layout->non_integral_spaces,
                            type_address_space(module, cast->opcode == OP_ptrtoint ? from : to)),
                   "a non-integral pointer cannot be converted to or from an integer");
    if (cast->opcode == OP_ptrtoaddr)
        verify_address_width(verifier, cast_source(cast), to_bits);
}
