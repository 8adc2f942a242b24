// The procedure call standard for 64-bit ARM (AAPCS64), and the departures from it of Apple and of Windows.
//
// LLVM gives an array consecutive registers or puts all of it on the stack, as the standard does with an aggregate.
// So registers are counted here only to explain.
#include "passes/abi/classify.h"
#include "passes/abi/storage.h"

// Takes `count` of the 8 registers of a bank, or all that are left if that is too few.
static void take_a64_registers(Classifier *classifier, Passing *passing, const char *bank, uint32_t *next,
                               uint32_t count) {
    if (has_abi_variant(classifier, AAPCS64_APPLE) && passing_is_variadic(classifier->plan, passing)) {
        note_location(classifier, passing, "on the stack");
        passing->why = "it is variadic";
    } else if (*next + count <= 8) {
        note_registers(classifier, passing, bank, *next, count);
        *next += count;
    } else {
        note_registers(classifier, passing, bank, *next, passing->part_count > 1 ? 8 - *next : 0);
        note_location(classifier, passing, "on the stack");
        if (passing->kind != ABI_INDIRECT)
            passing->why = "too few registers are left";
        *next = 8;
    }
}

// The standard leaves out an aligned attribute on the type itself. Apple and Windows count it.
static bool is_a64_pair_aligned(const Classifier *classifier, const Passing *passing, const CType *type) {
    bool counts_attribute = has_abi_variant(classifier, WITHOUT_GCC) || passing == &classifier->plan->result;
    return (counts_attribute ? type->alignment : type->natural_alignment) >= 16;
}

static TypeId a64_register_type(Classifier *classifier, const CType *type) {
    TypeId usable = register_type(classifier, type);
    // Every version passes half in a register here, and a vector of one element.
    if (type->kind == C_FLOAT && type->size == 2 && usable != type->scalar)
        return TYPE_HALF;
    return type->size == 8 && type_of(classifier->module, type->scalar)->count == 1 ? type->scalar : usable;
}

// LLVM takes the members of a returned struct one by one, so each must be a type that it gives one register.
static bool has_usable_members(Classifier *classifier, const CType *type) {
    bool is_usable = c_type_has_members(type) || a64_register_type(classifier, type) == type->scalar;
    for (uint32_t i = 0; is_usable && i < type->member_count; i++)
        is_usable = has_usable_members(classifier, type->members[i].type);
    return is_usable;
}

static void pass_in_a64_vectors(Classifier *classifier, Passing *passing, const CType *type, uint32_t count) {
    Module *module = classifier->module;
    TypeId member = a64_register_type(classifier, type->base);
    bool is_result = passing == &classifier->plan->result, is_standard = !has_abi_variant(classifier, WITHOUT_GCC);
    bool is_wide = type->base->size == 16;
    passing->slot_alignment = (is_standard ? type->natural_alignment : type->alignment) >= 16 ? 16 : 8;
    if (!c_type_has_members(type)) {
        pass_coerced(classifier, passing, member, "it is a float or a short vector");
        return;
    }
    // Among Apple's variadic arguments LLVM aligns an array to 8 only, where va_arg goes by the aggregate.
    if (!is_standard && passing_is_variadic(classifier->plan, passing) && type->alignment >= 16) {
        if (type->alignment > 16)
            refuse_passing(classifier, passing, "LLVM cannot put a variadic '%s' where C's va_arg looks for it");
        pass_in_pieces(classifier, passing, type, TYPE_I128, "it is a homogeneous aggregate");
        return;
    }
    bool is_struct = is_result && has_usable_members(classifier, type);
    pass_coerced(classifier, passing,
                 is_struct ? homogeneous_struct(&classifier->types, type) : type_array(module, member, count),
                 "it is a homogeneous aggregate");
    // On the stack it is aligned as the aggregate, where LLVM would go by the element.
    if (!is_result && is_standard && (is_wide != (passing->slot_alignment == 16) || llvm_is_at_least(classifier, 15)))
        passing_add_attribute(module, passing,
                              attribute_with_number(module, ATTRIBUTE_alignstack, passing->slot_alignment));
}

static bool holds_only_pointers(const CType *type) {
    bool is_pointers = type->kind == C_POINTER || (type->kind >= C_ARRAY && !type->has_empty_member);
    for (uint32_t i = 0; is_pointers && i < type->member_count; i++)
        is_pointers = holds_only_pointers(type->members[i].type);
    return is_pointers;
}

static void pass_in_a64_words(Classifier *classifier, Passing *passing, const CType *type) {
    Module *module = classifier->module;
    bool is_result = passing == &classifier->plan->result;
    bool is_pointers = !is_result && type->size % 8 == 0 && !type->unknown_union && holds_only_pointers(type);
    TypeId word = is_pointers ? type_pointer(module, TYPE_I8, 0) : TYPE_I64;
    passing->slot_alignment = is_a64_pair_aligned(classifier, passing, type) ? 16 : 8;
    if (type->kind <= C_POINTER)
        pass_coerced(classifier, passing, type->scalar, "it is an integer or a pointer");
    else if (type->size < 8 && (is_result || type->kind == C_VECTOR))
        pass_coerced(classifier, passing, is_result ? type_integer(module, 8 * (uint32_t)type->size) : TYPE_I32,
                     "it fits in 8 bytes");
    else if (type->size <= 8)
        pass_coerced(classifier, passing, word, "it fits in 8 bytes");
    else if (passing->slot_alignment == 16)
        pass_coerced(classifier, passing, TYPE_I128, "it fits in 16 bytes, and is aligned to 16");
    // On Windows a variadic one may be split between x7 and the stack, which LLVM does not do with an array.
    else if (has_abi_variant(classifier, AAPCS64_WINDOWS) && passing_is_variadic(classifier->plan, passing))
        pass_in_pieces(classifier, passing, type, word, "it fits in 16 bytes");
    else
        pass_coerced(classifier, passing, type_array(module, word, 2), "it fits in 16 bytes");
}

// The number of vector registers that it takes, if it is a candidate for them.
static uint32_t a64_vector_count(Classifier *classifier, const Passing *passing, const CType *type) {
    const Plan *plan = classifier->plan;
    // On Windows a variadic function has its arguments in the integer registers. LLVM sees to that only for a float.
    bool is_windows_variadic =
        has_abi_variant(classifier, AAPCS64_WINDOWS) && plan_is_variadic(classifier) && passing != &plan->result;
    if (is_windows_variadic &&
        (c_type_has_members(type) || (type->kind == C_VECTOR && passing_is_variadic(plan, passing))))
        return 0;
    if (has_abi_variant(classifier, AAPCS64_APPLE) && passing_is_variadic(plan, passing) && type->kind == C_FLOAT &&
        type->size < 8)
        refuse_passing(classifier, passing, "C promotes a variadic '%s' to double, and this target has no other way");
    return homogeneous_count(classifier, type);
}

static void classify_a64_value(Classifier *classifier, Passing *passing, uint32_t *next_word, uint32_t *next_vector) {
    static const char *const too_large = "it is over 16 bytes, and is no homogeneous aggregate";
    const CType *type = nonempty_c_type(classifier, passing);
    if (!type)
        return;
    bool is_result = passing == &classifier->plan->result;
    uint32_t count = a64_vector_count(classifier, passing, type);
    if (count) {
        pass_in_a64_vectors(classifier, passing, type, count);
        bool takes_word = has_abi_variant(classifier, AAPCS64_WINDOWS) && plan_is_variadic(classifier) && !is_result &&
                          type->kind == C_FLOAT;
        take_a64_registers(classifier, passing, takes_word ? "x" : "v", takes_word ? next_word : next_vector, count);
    } else if (is_result && type->kind == C_VECTOR && type->size < 8 && has_abi_variant(classifier, WITHOUT_GCC)) {
        pass_coerced(classifier, passing, type->scalar, "clang leaves a vector of under 8 bytes to LLVM");
        note_location(classifier, passing, "v0");
    } else if (type->size <= 16) {
        pass_in_a64_words(classifier, passing, type);
        if (passing->slot_alignment == 16 && !has_abi_variant(classifier, AAPCS64_APPLE))
            *next_word += *next_word & 1;
        take_a64_registers(classifier, passing, "x", next_word, type->size > 8 ? 2 : 1);
    } else if (is_result) {
        pass_indirect(passing, ABI_SRET, type->alignment, too_large);
        note_location(classifier, passing, "in memory, at the address in x8");
    } else {
        pass_indirect(passing, ABI_INDIRECT, type->alignment, too_large);
        note_location(classifier, passing, "the address of the caller's copy");
        take_a64_registers(classifier, passing, "x", next_word, 1);
    }
}

static void classify_aarch64(Classifier *classifier) {
    Plan *plan = classifier->plan;
    classify_a64_value(classifier, &plan->result, &(uint32_t){0}, &(uint32_t){0});
    uint32_t next_word = 0, next_vector = 0;
    for (Passing *argument = plan->arguments; argument < plan->arguments + plan->count; argument++) {
        classify_a64_value(classifier, argument, &next_word, &next_vector);
        // Before version 17, llc -O0 gives each half of an i128 in a tail call an even register.
        if (argument->part_count && argument->parts[0].type == TYPE_I128 && !llvm_is_at_least(classifier, 17))
            plan->drops_tail = true;
    }
}

const PsAbi aapcs64_abi = {classify_aarch64, .coerces_to_arrays = true, .keeps_homogeneous_structs = true,
                           .smallest_byval = UINT64_MAX};
