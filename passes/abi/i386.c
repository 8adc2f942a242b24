// The C ABIs of i386: System V ("Parameter Passing and Returning Values" in the Intel386 psABI), and those of the BSDs
// and of Windows, which depart from it in a few places.
#include "passes/abi/decoration.h"
#include "passes/abi/features.h"
#include "passes/abi/i386_registers.h"

enum { I386_VECTOR_REGISTERS = 3 };

// Whether a vector has a register that is wide enough.
static bool is_i386_register_vector(Classifier *classifier, const Passing *passing, const CType *type) {
    X86Features features = x86_features(classifier);
    if (type->size == 8 && (features.level >= X86_MMX || features.names_cpu))
        refuse_passing(classifier, passing,
                       "with MMX, '%s' is passed in an MMX register, which LLVM cannot use for it");
    return type->size > 8 && type->size <= 64 && x86_has_registers_for(classifier, passing, type->size);
}

// Without SSE2, only float vectors are legal.
static TypeId i386_vector_type(Classifier *classifier, const CType *type) {
    return x86_features(classifier).level == X86_SSE ? type_vector(classifier->module, TYPE_FLOAT, 4, false)
                                                     : register_type(classifier, type);
}

static bool fills_i386_register(const Classifier *classifier, const CType *vector) {
    X86Level needed = vector->size > 32 ? X86_AVX512 : vector->size > 16 ? X86_AVX : X86_SSE2;
    return vector->size >= 16 && vector->size <= 64 && x86_features(classifier).level >= needed;
}

// clang leaves a vector to LLVM, which splits one that fits no register in a way that no other compiler has.
static void check_clang_vector(Classifier *classifier, const Passing *passing, const CType *type) {
    if (type->kind == C_VECTOR && has_abi_variant(classifier, WITHOUT_GCC) && !fills_i386_register(classifier, type))
        refuse_passing(classifier, passing,
                       "on this system '%s' has no settled place, unless it fills a vector register that "
                       "\"target-features\" gives the function");
}

// Older versions of LLVM pass these two floats otherwise than C does.
static bool llvm_passes_i386_float(Classifier *classifier, const CType *type) {
    if (type->scalar == TYPE_FP128)
        return llvm_is_at_least(classifier, 22);
    return type->size > 2 ||
           (x86_features(classifier).level >= X86_SSE2 && register_type(classifier, type) == type->scalar);
}

// Whether it and all that it holds has the size of an integer.
static bool is_small_i386_aggregate(const CType *type) {
    if (type->declared)
        return true;
    bool is_small =
        type->size == 1 || type->size == 2 || type->size == 4 || (type->size == 8 && type->kind != C_VECTOR);
    for (uint32_t i = 0; is_small && i < type->member_count; i++)
        is_small = is_small_i386_aggregate(type->members[i].type);
    return is_small;
}

static void return_i386_short_float(Classifier *classifier, Passing *result, const CType *type, const char *why) {
    if (x86_features(classifier).level < X86_SSE2)
        refuse_passing(classifier, result, "'%s' is returned in xmm0, so this needs +sse2 in \"target-features\"");
    bool is_kept = llvm_passes_i386_float(classifier, type);
    pass_coerced(classifier, result, is_kept ? type->scalar : type_vector(classifier->module, TYPE_I16, 8, false), why);
    note_location(classifier, result, "xmm0");
}

// False if it is returned in memory.
static bool return_i386_aggregate(Classifier *classifier, Passing *result, const CType *type) {
    if (type->kind != C_COMPLEX && !has_abi_variant(classifier, I386_RETURNS_SMALL_STRUCTS))
        return false;
    if (type->is_empty) {
        pass_nothing(result);
        return true;
    }
    if (!is_small_i386_aggregate(type))
        return false;
    if (type->unknown_union && type->size > 2)
        refuse_unknown_union(classifier, type);
    const CType *lone = c_lone_member(type);
    bool is_float = lone && lone->kind == C_FLOAT && !has_abi_variant(classifier, I386_MICROSOFT);
    if (is_float && type->size == 2) {
        return_i386_short_float(classifier, result, lone, "it is one 16-bit float");
        return true;
    }
    bool is_kept = is_float || (lone && lone->kind == C_POINTER);
    pass_coerced(classifier, result,
                 is_kept ? lone->scalar : type_integer(classifier->module, 8 * (uint32_t)type->size),
                 is_float ? "it is one float" : "it has the size of an integer");
    note_location(classifier, result, is_float ? "st0" : type->size > 4 ? "eax, edx" : "eax");
    return true;
}

// False if it is returned in memory.
static bool return_i386_leaf(Classifier *classifier, Passing *result, const CType *type) {
    check_clang_vector(classifier, result, type);
    if (type->kind <= C_POINTER || (type->kind == C_VECTOR && type->size < 8)) {
        pass_coerced(classifier, result, type->kind == C_VECTOR ? TYPE_I32 : type->scalar,
                     "it is an integer or a pointer");
        note_location(classifier, result, type->size > 4 ? "eax, edx" : "eax");
    } else if (type->kind == C_FLOAT && type->size == 2) {
        return_i386_short_float(classifier, result, type, "it is a 16-bit float");
    } else if (type->kind == C_FLOAT && type->scalar != TYPE_FP128) {
        pass_coerced(classifier, result, type->scalar, "it is a float");
        note_location(classifier, result, "st0");
    } else if (type->kind == C_VECTOR && is_i386_register_vector(classifier, result, type)) {
        pass_coerced(classifier, result, i386_vector_type(classifier, type), "it is a vector");
        note_location(classifier, result, "the first vector register");
    } else {
        return false;
    }
    return true;
}

static void classify_i386_result(Classifier *classifier, Passing *result, const CType *type, I386Registers *registers) {
    if ((c_type_has_members(type) ? return_i386_aggregate : return_i386_leaf)(classifier, result, type))
        return;
    note_location(classifier, result, "in memory, at an address");
    take_i386_result_register(classifier, registers);
    bool is_in_register = attributes_find(classifier->module, result->added, ATTRIBUTE_inreg);
    // LLVM itself returns an fp128 through a pointer on the stack.
    if (type->kind == C_FLOAT && !is_in_register && !convention_is(classifier->plan->convention, CALLEE_POPS) &&
        llvm_passes_i386_float(classifier, type))
        pass_coerced(classifier, result, type->scalar, "no register holds it");
    else
        pass_indirect(result, ABI_SRET, type->alignment, "no register holds it");
}

// clang passes a small struct of 4-byte and 8-byte scalars field by field, which fills the stack alike.
static bool is_expandable(const CType *type) {
    if (type->kind < C_STRUCT || type->size > 16 || type->has_empty_member || type->unknown_union)
        return false;
    uint64_t filled = 0;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const CType *member = type->members[i].type;
        const CType *scalar = member->kind == C_COMPLEX ? member->members[0].type : member;
        if (scalar->kind > C_FLOAT || scalar->declared || (scalar->size != 4 && scalar->size != 8))
            return false;
        filled += member->size;
    }
    return filled == type->size && (type->kind == C_STRUCT || type->member_count == 1);
}

static void add_expanded_parts(Classifier *classifier, Passing *argument, const CType *type, uint64_t offset) {
    if (!c_type_has_members(type))
        passing_add_part(classifier->module, argument, type->scalar, offset);
    for (uint64_t i = 0; c_type_has_members(type) && i < c_member_count(type); i++)
        add_expanded_parts(classifier, argument, c_member(type, i).type, offset + c_member(type, i).offset);
}

static void pass_i386_address(Classifier *classifier, Passing *argument, const CType *type, I386Registers *registers,
                              const char *why) {
    pass_indirect(argument, ABI_INDIRECT, type->alignment, why);
    note_location(classifier, argument, "the address of the caller's copy");
    const CType *pointer = c_type_from_llvm(&classifier->types, type_pointer(classifier->module, TYPE_I8, 0));
    if (!take_i386_registers(classifier, registers, argument, pointer, false))
        note_location(classifier, argument, "on the stack");
}

static void pass_on_i386_stack(Classifier *classifier, Passing *argument, const CType *type) {
    bool is_aligned =
        type->holds_aligned_leaf && !(c_type_has_members(type) && has_abi_variant(classifier, WITHOUT_GCC));
    argument->slot_alignment = is_aligned ? type->alignment : 4;
    note_location(classifier, argument, "on the stack");
    if (is_expandable(type)) {
        add_expanded_parts(classifier, argument, type, 0);
        argument->why = "each of its fields goes there";
    } else if (type->kind <= C_POINTER || (type->kind == C_FLOAT && llvm_passes_i386_float(classifier, type))) {
        pass_coerced(classifier, argument, type->scalar, "every scalar goes there");
    } else if (!c_type_has_members(type) && type->size <= 4) {
        pass_coerced(classifier, argument, TYPE_I32, "every scalar goes there");
    } else {
        pass_indirect(argument, ABI_BYVAL, argument->slot_alignment,
                      is_aligned ? "it keeps its alignment there, for its vector or __float128"
                                 : "an aggregate is copied there, aligned to 4");
    }
}

// False if it has no register that is wide enough.
static bool pass_i386_vector(Classifier *classifier, Passing *argument, const CType *type, I386Registers *registers,
                             uint32_t *vectors) {
    bool is_microsoft = has_abi_variant(classifier, I386_MICROSOFT), is_variadic = plan_is_variadic(classifier);
    check_clang_vector(classifier, argument, type);
    if (is_variadic && has_abi_variant(classifier, WITHOUT_GCC))
        refuse_passing(classifier, argument, "on this system, '%s' has no settled place in a variadic function");
    if (!(is_variadic ? fills_i386_register(classifier, type) : is_i386_register_vector(classifier, argument, type)))
        return false;
    if (!is_variadic && *vectors < I386_VECTOR_REGISTERS) {
        pass_coerced(classifier, argument, i386_vector_type(classifier, type),
                     "the first three vectors take registers");
        note_registers(classifier, argument, x86_vector_bank(type->size), (*vectors)++, 1);
        if (is_microsoft)
            passing_add_attribute(classifier->module, argument, ATTRIBUTE_inreg);
    } else if (is_microsoft) {
        pass_i386_address(classifier, argument, type, registers, "no vector register is left");
    } else {
        argument->slot_alignment = type->alignment;
        pass_coerced(classifier, argument, i386_vector_type(classifier, type),
                     is_variadic ? "the function is variadic" : "no vector register is left");
        note_location(classifier, argument, "on the stack");
    }
    return true;
}

static void classify_i386_argument(Classifier *classifier, Passing *argument, const CType *type,
                                   I386Registers *registers, uint32_t *vectors) {
    const Plan *plan = classifier->plan;
    if (type->kind == C_VECTOR && pass_i386_vector(classifier, argument, type, registers, vectors))
        return;
    if (has_abi_variant(classifier, I386_MICROSOFT) && type->required_alignment > 4 &&
        !passing_is_variadic(plan, argument)) {
        pass_i386_address(classifier, argument, type, registers, "an attribute aligns it to more than 4");
    } else if (plan->convention == CONVENTION_x86_thiscallcc && argument == &plan->arguments[plan->sret_index == 0]) {
        pass_coerced(classifier, argument, type->scalar, "it is the first argument");
        note_location(classifier, argument, "ecx");
    } else if (!take_i386_registers(classifier, registers, argument, type, is_expandable(type))) {
        pass_on_i386_stack(classifier, argument, type);
    } else if (type->kind <= C_POINTER) {
        pass_coerced(classifier, argument, type->scalar, "registers are left for it");
    } else {
        pass_in_pieces(classifier, argument, type, TYPE_I32, "registers are left for it");
    }
}

static void classify_i386(Classifier *classifier) {
    Plan *plan = classifier->plan;
    I386Registers registers = i386_registers(classifier);
    // Even an empty struct may be returned in memory.
    const CType *result = passing_c_type(classifier, &plan->result);
    if (result)
        classify_i386_result(classifier, &plan->result, result, &registers);
    uint32_t vectors = 0;
    for (Passing *argument = plan->arguments; argument < plan->arguments + plan->count; argument++) {
        const CType *type = passing_c_type(classifier, argument);
        argument->drops_inreg = type != NULL;
        if (type && !type->size)
            pass_nothing(argument);
        else if (type)
            classify_i386_argument(classifier, argument, type, &registers, &vectors);
        if (argument->slot_alignment > 4 && convention_is(plan->convention, CALLEE_POPS))
            refuse_passing(classifier, argument,
                           "'%s' is aligned on the stack, and LLVM then miscounts the bytes that the callee pops");
    }
}

static void i386_site_planned(Classifier *classifier, const PlanSite *site, const Plan *plan) {
    x86_site_planned(classifier, site, plan);
    if (!site->call)
        decorate_name(classifier, site->function, plan);
}

const PsAbi i386_abi = {classify_i386, i386_start, x86_site_variant, i386_site_planned,
                        .finish = rename_decorated_comdats};
