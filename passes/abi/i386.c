// The System V ABI for i386 ("Parameter Passing and Returning Values" in the Intel386 psABI).
#include "passes/abi/features.h"

// Whether a vector of 8 bytes or more is passed in a register.
static bool is_i386_register_vector(Classifier *classifier, const Passing *passing, const CType *type) {
    X86Features features = x86_features(classifier);
    if (type->size == 8 && (features.level >= X86_MMX || features.names_cpu))
        module_fail(classifier->module, classifier->plan->place,
                    "with MMX, '%s' travels in an MMX register, which LLVM cannot use for it",
                    type_string(classifier->module, passing->object));
    return type->size > 8 && type->size <= 64 && x86_has_registers_for(classifier, passing, type->size);
}

// Without SSE2, only float vectors are legal.
static TypeId i386_vector_type(Classifier *classifier, const CType *type) {
    return x86_features(classifier).level == X86_SSE ? type_vector(classifier->module, TYPE_FLOAT, 4, false)
                                                     : register_type(classifier, type);
}

static void classify_i386_result(Classifier *classifier, Passing *result, const CType *type) {
    if (type->kind <= C_POINTER || (type->kind == C_VECTOR && type->size < 8)) {
        pass_coerced(classifier, result, type->kind == C_VECTOR ? TYPE_I32 : type->scalar,
                     "it is an integer or a pointer");
        note_location(classifier, result, type->size > 4 ? "eax, edx" : "eax");
    } else if (type->kind == C_FLOAT && type->size == 2) {
        if (x86_features(classifier).level < X86_SSE2)
            module_fail(classifier->module, classifier->plan->place,
                        "a 16-bit float is returned in xmm0, so this needs +sse2 in \"target-features\"");
        pass_coerced(classifier, result, type_vector(classifier->module, TYPE_I16, 8, false), "it is a 16-bit float");
        note_location(classifier, result, "xmm0");
    } else if (type->kind == C_FLOAT && type->scalar != TYPE_FP128) {
        pass_coerced(classifier, result, type->scalar, "it is a float");
        note_location(classifier, result, "st0");
    } else if (type->kind == C_COMPLEX && type->size == 8) {
        pass_coerced(classifier, result, TYPE_I64, "it is a _Complex float");
        note_location(classifier, result, "eax, edx");
    } else if (type->kind == C_VECTOR && is_i386_register_vector(classifier, result, type)) {
        pass_coerced(classifier, result, i386_vector_type(classifier, type), "it is a vector");
        note_location(classifier, result, "the first vector register");
    } else {
        pass_indirect(result, ABI_SRET, type->alignment,
                      type->kind >= C_ARRAY ? "every aggregate is returned in memory" : "no register holds it");
        note_location(classifier, result, "in memory, at the address in the first stack slot");
    }
}

static void classify_i386_argument(Classifier *classifier, Passing *argument, const CType *type, uint32_t *vectors) {
    bool is_variadic = type_of(classifier->module, classifier->plan->type)->is_variadic;
    if (type->kind == C_VECTOR && type->size >= 8 && !is_variadic &&
        is_i386_register_vector(classifier, argument, type) && *vectors < 3) {
        pass_coerced(classifier, argument, i386_vector_type(classifier, type),
                     "the first three vectors take registers");
        note_registers(classifier, argument, x86_vector_bank(type->size), (*vectors)++, 1);
        return;
    }
    note_location(classifier, argument, "on the stack");
    if (type->holds_aligned_leaf)
        pass_indirect(argument, ABI_BYVAL, type->alignment,
                      "it keeps its alignment there, for its vector or __float128");
    else if (c_type_has_members(type) || (type->kind == C_VECTOR && type->size == 8))
        pass_indirect(argument, ABI_BYVAL, 4, "every aggregate is copied there, aligned to 4");
    else if (type->kind == C_VECTOR || (type->kind == C_FLOAT && type->size == 2))
        pass_coerced(classifier, argument, TYPE_I32, "every scalar goes there");
    else
        pass_coerced(classifier, argument, type->scalar, "every scalar goes there");
}

void classify_i386(Classifier *classifier) {
    Plan *plan = classifier->plan;
    // Even an empty struct is returned in memory.
    const CType *result = passing_c_type(classifier, &plan->result);
    if (result)
        classify_i386_result(classifier, &plan->result, result);
    uint32_t vectors = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        const CType *type = nonempty_c_type(classifier, &plan->arguments[i]);
        if (type)
            classify_i386_argument(classifier, &plan->arguments[i], type, &vectors);
    }
}
