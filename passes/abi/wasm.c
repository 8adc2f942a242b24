// The basic C ABI of WebAssembly. A struct or a union that is one scalar is passed as that scalar, and any other by
// address. Variadic arguments go in a buffer that the caller fills.
#include "passes/abi/classify.h"

// LLVM would put a vector in the buffer element by element, where va_arg reads it whole.
static TypeId wasm_variadic_type(Classifier *classifier, Passing *argument, const CType *leaf) {
    Module *module = classifier->module;
    TypeId type = leaf->kind == C_VECTOR ? type_integer(module, 8 * (uint32_t)leaf->size) : leaf->scalar;
    // Before version 20 it aligns an i128 to 8 only.
    if (type == TYPE_I128 && layout_alignment(module->layout, type) < 16)
        type = TYPE_FP128;
    if (leaf->size > 16 || layout_alignment(module->layout, type) != leaf->alignment || type == TYPE_HALF ||
        type == TYPE_BFLOAT)
        refuse_passing(classifier, argument, "this LLVM does not put a variadic '%s' where C's va_arg looks for it");
    argument->slot_alignment = leaf->alignment;
    return type;
}

static void classify_wasm_value(Classifier *classifier, Passing *passing) {
    const CType *type = nonempty_c_type(classifier, passing);
    if (!type)
        return;
    bool is_result = passing == &classifier->plan->result, is_variadic = passing_is_variadic(classifier->plan, passing);
    const CType *leaf = c_type_has_members(type) ? c_lone_member(type) : type;
    if (leaf && type->unknown_union)
        refuse_unknown_union(classifier, type);
    if (leaf) {
        pass_coerced(classifier, passing, is_variadic ? wasm_variadic_type(classifier, passing, leaf) : leaf->scalar,
                     leaf == type ? "it is a scalar or a vector" : "it holds one scalar or vector, and nothing else");
        note_location(classifier, passing, is_variadic ? "in the buffer of variadic arguments" : "as a value");
        return;
    }
    pass_indirect(passing, is_result ? ABI_SRET : ABI_BYVAL, type->alignment, "it is more than one scalar");
    passing->slot_holds_address = true;
    passing->slot_alignment = classifier->target->pointer_bits / 8;
    note_location(classifier, passing,
                  is_result ? "in memory, at the address in the first parameter" : "the address of the caller's copy");
}

static void classify_wasm(Classifier *classifier) {
    classify_wasm_value(classifier, &classifier->plan->result);
    for (uint32_t i = 0; i < classifier->plan->count; i++)
        classify_wasm_value(classifier, &classifier->plan->arguments[i]);
}

const PsAbi wasm_abi = {.classify = classify_wasm};
