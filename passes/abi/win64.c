// Microsoft's x64 calling convention. Each argument takes one slot of 8 bytes, and the first four slots are registers.
// What is not of 1, 2, 4 or 8 bytes is passed by address.
#include "passes/abi/features.h"

static bool fits_win64_slot(const CType *type) {
    return type->size == 1 || type->size == 2 || type->size == 4 || type->size == 8;
}

// __m64 is an integer. LLVM takes another vector of up to 8 bytes for one of 16, and gives a 16-bit float a vector
// register. gcc passes both as integers.
static void warn_if_gcc_differs(Classifier *classifier, const Passing *passing, const CType *type) {
    Module *module = classifier->module;
    bool is_short_vector = type->kind == C_VECTOR && type->size <= 8 && type_scalar(module, type->scalar) != TYPE_I64;
    bool is_wide_result = type->kind == C_VECTOR && type->size > 16 && passing == &classifier->plan->result &&
                          passing->kind == ABI_COERCE;
    if ((is_short_vector || is_wide_result || (type->kind == C_FLOAT && type->size == 2)) &&
        !has_abi_variant(classifier, WITHOUT_GCC) && is_first_warning(classifier, passing->object))
        module_warn(module, classifier->plan->place,
                    "with this convention, '%s' is passed as in clang, and gcc differs",
                    type_string(module, passing->object));
}

static bool is_win64_vector(Classifier *classifier, const Passing *passing, const CType *type) {
    return type->kind == C_VECTOR &&
           (type->size <= 16 || (type->size <= 64 && x86_has_registers_for(classifier, passing, type->size)));
}

// False if it is passed in memory.
static bool coerce_for_win64(Classifier *classifier, Passing *passing, const CType *type) {
    if (is_win64_vector(classifier, passing, type))
        pass_coerced(classifier, passing, type->size < 16 ? type->scalar : register_type(classifier, type),
                     "it is a vector");
    else if (!fits_win64_slot(type))
        return false;
    else if (c_type_has_members(type))
        pass_coerced(classifier, passing, type_integer(classifier->module, 8 * (uint32_t)type->size),
                     "it has the size of an integer");
    else
        pass_coerced(classifier, passing, type->kind == C_FLOAT ? register_type(classifier, type) : type->scalar,
                     "it is a scalar");
    warn_if_gcc_differs(classifier, passing, type);
    return true;
}

// gcc aligns its temporaries only as far as the stack is.
static void pass_win64_address(Passing *passing, AbiKind kind, const CType *type) {
    pass_indirect(passing, kind, type->alignment, "it is not of 1, 2, 4 or 8 bytes");
    passing->most_received_alignment = 16;
}

static void classify_win64_result(Classifier *classifier, Passing *result, const CType *type) {
    if (type->kind == C_INTEGER && type->size == 16) {
        pass_coerced(classifier, result, type_vector(classifier->module, TYPE_I64, 2, false), "it is an __int128");
        note_location(classifier, result, "xmm0");
    } else if (coerce_for_win64(classifier, result, type)) {
        if (type->kind == C_FLOAT || type->kind == C_VECTOR)
            note_registers(classifier, result, x86_vector_bank(type->size), 0, 1);
        else
            note_location(classifier, result, "rax");
    } else {
        pass_win64_address(result, ABI_SRET, type);
        note_location(classifier, result, "in memory, at the address in rcx");
    }
}

static void classify_win64_argument(Classifier *classifier, Passing *argument, const CType *type, uint32_t slot) {
    static const char *const names[] = {"rcx", "rdx", "r8", "r9"};
    // va_arg reads a short vector from the slot itself.
    if (type->kind == C_VECTOR && fits_win64_slot(type) && passing_is_variadic(classifier->plan, argument))
        pass_coerced(classifier, argument, type_integer(classifier->module, 8 * (uint32_t)type->size),
                     "it has the size of an integer");
    else if (!coerce_for_win64(classifier, argument, type))
        pass_win64_address(argument, ABI_INDIRECT, type);
    // Of a vector, LLVM makes the copy.
    argument->slot_holds_address = !fits_win64_slot(type);
    if (argument->slot_holds_address) {
        // The convention has the caller align its copy to 16, though clang does not.
        argument->alignment = type->alignment > 16 ? type->alignment : 16;
        argument->most_received_alignment = type->alignment < 16 ? type->alignment : 16;
        note_location(classifier, argument, "the address of the caller's copy");
    }
    if (slot >= COUNT_OF(names))
        note_location(classifier, argument, "on the stack");
    else if (type->kind == C_FLOAT && !argument->slot_holds_address)
        note_registers(classifier, argument, "xmm", slot, 1);
    else
        note_location(classifier, argument, names[slot]);
}

static void classify_win64(Classifier *classifier) {
    Plan *plan = classifier->plan;
    // As in gcc, a struct of no bytes is not returned, but as an argument it takes a slot.
    const CType *result = passing_c_type(classifier, &plan->result);
    if (result && !result->size)
        pass_nothing(&plan->result);
    else if (result)
        classify_win64_result(classifier, &plan->result, result);
    uint32_t slot = plan->result.kind == ABI_SRET;
    for (uint32_t i = 0; i < plan->count; i++) {
        const CType *type = passing_c_type(classifier, &plan->arguments[i]);
        if (type)
            classify_win64_argument(classifier, &plan->arguments[i], type, slot++);
    }
}

const PsAbi win64_abi = {classify_win64, x86_64_start, x86_site_variant, x86_site_planned,
                         .smallest_byval = UINT64_MAX};
