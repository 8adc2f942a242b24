// The procedure call standard for 64-bit ARM (AAPCS64). Variadic arguments follow the same rules.
//
// LLVM gives an array consecutive registers or puts all of it on the stack, as the standard does with an aggregate.
// So registers are counted here only to explain.
#include "passes/abi/classify.h"

// Takes `count` of the 8 registers of a bank, or all that are left if that is too few.
static void take_a64_registers(Classifier *classifier, Passing *passing, const char *bank, uint32_t *next,
                               uint32_t count) {
    if (*next + count <= 8) {
        note_registers(classifier, passing, bank, *next, count);
        *next += count;
        return;
    }
    note_location(classifier, passing, "on the stack");
    if (passing->kind != ABI_INDIRECT)
        passing->why = "too few registers are left";
    *next = 8;
}

static void pass_in_a64_vectors(Classifier *classifier, Passing *passing, const CType *type, uint32_t count) {
    Module *module = classifier->module;
    // LLVM 14 passes half in a register here, but not bfloat.
    bool is_16_bit_float = type->base->kind == C_FLOAT && type->base->size == 2;
    TypeId member = is_16_bit_float ? TYPE_HALF : register_type(classifier, type->base);
    if (!c_type_has_members(type)) {
        pass_coerced(classifier, passing, member, "it is a float or a short vector");
        return;
    }
    pass_coerced(classifier, passing, type_array(module, member, count), "it is a homogeneous aggregate");
    // On the stack it is aligned as the aggregate, where LLVM would go by the element.
    bool is_wide = type->natural_alignment >= 16;
    if (passing != &classifier->plan->result && is_wide != (type->base->size == 16))
        passing->added = attribute_with_number(module, ATTRIBUTE_alignstack, is_wide ? 16 : 8);
}

static void pass_in_a64_words(Classifier *classifier, Passing *passing, const CType *type) {
    if (type->kind <= C_POINTER)
        pass_coerced(classifier, passing, type->scalar, "it is an integer or a pointer");
    else if (type->size <= 8)
        pass_coerced(classifier, passing, TYPE_I64, "it fits in 8 bytes");
    else if (type->natural_alignment == 16)
        pass_coerced(classifier, passing, TYPE_I128, "it fits in 16 bytes, and is aligned to 16");
    else
        pass_coerced(classifier, passing, type_array(classifier->module, TYPE_I64, 2), "it fits in 16 bytes");
}

static void classify_a64_value(Classifier *classifier, Passing *passing, uint32_t *next_word, uint32_t *next_vector) {
    static const char *const too_large = "it is over 16 bytes, and is no homogeneous aggregate";
    const CType *type = nonempty_c_type(classifier, passing);
    if (!type)
        return;
    uint32_t count = homogeneous_count(classifier, type);
    if (count) {
        pass_in_a64_vectors(classifier, passing, type, count);
        take_a64_registers(classifier, passing, "v", next_vector, count);
    } else if (type->size <= 16) {
        pass_in_a64_words(classifier, passing, type);
        if (type->natural_alignment == 16)
            *next_word += *next_word & 1;
        take_a64_registers(classifier, passing, "x", next_word, type->size > 8 ? 2 : 1);
    } else if (passing == &classifier->plan->result) {
        pass_indirect(passing, ABI_SRET, type->alignment, too_large);
        note_location(classifier, passing, "in memory, at the address in x8");
    } else {
        pass_indirect(passing, ABI_INDIRECT, type->alignment, too_large);
        note_location(classifier, passing, "the address of the caller's copy");
        take_a64_registers(classifier, passing, "x", next_word, 1);
    }
}

void classify_aarch64(Classifier *classifier) {
    Plan *plan = classifier->plan;
    classify_a64_value(classifier, &plan->result, &(uint32_t){0}, &(uint32_t){0});
    uint32_t next_word = 0, next_vector = 0;
    for (uint32_t i = 0; i < plan->count; i++)
        classify_a64_value(classifier, &plan->arguments[i], &next_word, &next_vector);
}
