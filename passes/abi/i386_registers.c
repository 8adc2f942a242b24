// Counts the argument registers of i386. No psABI describes these conventions, and gcc and clang differ on them in
// places. Where gcc is the system's compiler it counts, and elsewhere clang does, which follows MSVC.
#include "passes/abi/i386_registers.h"

#include "passes/abi/features.h"

enum { MOST_REGPARM = 3 };

static bool is_marked_inreg(const Module *module, const Passing *passing) {
    return passing_has(module, passing, ATTRIBUTE_inreg) || attributes_find(module, passing->declared, ATTRIBUTE_inreg);
}

static uint32_t regparm_of_module(Module *module) {
    Value flag = module_flag_value(module, SYMBOL_NumRegisterParameters);
    int64_t count = 0;
    if (flag && (!constant_as_integer(module, flag, &count) || count < 0 || count > MOST_REGPARM))
        module_fail(module, NO_PLACE, "the module flag \"NumRegisterParameters\" must be from 0 to %d", MOST_REGPARM);
    return (uint32_t)count;
}

// LLVM gives ecx to the first 32-bit integer that it meets.
static void check_thiscall(Classifier *classifier) {
    const Plan *plan = classifier->plan;
    uint32_t first = plan->sret_index == 0;
    const Passing *self = first < plan->count ? &plan->arguments[first] : NULL;
    const CType *type = self ? c_type_from_llvm(&classifier->types, self->object) : NULL;
    if (self && (!type || type->kind > C_POINTER || type->size > 4))
        refuse_passing(classifier, self,
                       "with x86_thiscallcc the first parameter must be a pointer or an int, not '%s'");
}

I386Registers i386_registers(Classifier *classifier) {
    Plan *plan = classifier->plan;
    plan->counts_inreg = true;
    if (plan->convention == CONVENTION_x86_fastcallcc)
        return (I386Registers){.count = 2, .is_fastcall = true};
    if (plan->convention == CONVENTION_x86_thiscallcc) {
        check_thiscall(classifier);
        return (I386Registers){.count = 0};
    }
    for (uint32_t i = 0; i < plan->count; i++)
        if (is_marked_inreg(classifier->module, &plan->arguments[i]))
            return (I386Registers){.count = MOST_REGPARM, .needs_marks = true};
    return (I386Registers){.count = regparm_of_module(classifier->module)};
}

// LLVM ignores inreg in a variadic function. On sret it still means that the callee does not pop the pointer.
static void pass_in_i386_registers(Classifier *classifier, I386Registers *registers, Passing *passing, uint32_t words) {
    static const char *const for_regparm[] = {"eax", "edx", "ecx"}, *const for_fastcall[] = {"ecx", "edx"};
    passing_add_attribute(classifier->module, passing, ATTRIBUTE_inreg);
    for (; words; words--, registers->next++)
        if (!plan_is_variadic(classifier))
            note_location(classifier, passing, (registers->is_fastcall ? for_fastcall : for_regparm)[registers->next]);
    if (plan_is_variadic(classifier))
        note_location(classifier, passing, "on the stack");
}

void take_i386_result_register(Classifier *classifier, I386Registers *registers) {
    Passing *result = &classifier->plan->result;
    bool follows_gcc = !has_abi_variant(classifier, WITHOUT_GCC);
    result->drops_inreg = passing_has(classifier->module, result, ATTRIBUTE_inreg);
    if (classifier->plan->convention == CONVENTION_x86_thiscallcc && follows_gcc)
        refuse_passing(classifier, result, "gcc and clang disagree on how thiscall returns '%s' on this system");
    if (registers->count && (!registers->is_fastcall || follows_gcc))
        pass_in_i386_registers(classifier, registers, result, 1);
    else if (classifier->plan->convention != CONVENTION_x86_thiscallcc)
        note_location(classifier, result, "the first stack slot");
    else
        note_location(classifier, result, "on the stack or in ecx, as thiscall has it here");
}

// gcc gives a struct the machine mode of a member that fills it, and counts only the integer modes.
static bool is_integer_for_gcc(Classifier *classifier, const Passing *argument, const CType *type) {
    const CType *inner = type;
    while ((inner->kind == C_STRUCT || inner->kind == C_ARRAY) && inner->member_count == 1 &&
           inner->members[0].type->size == type->size)
        inner = inner->members[0].type;
    if (inner->kind == C_VECTOR && (inner != type || type->size < 16))
        refuse_passing(classifier, argument, "gcc and clang disagree on the registers that '%s' uses up");
    return inner->kind != C_FLOAT && inner->kind != C_COMPLEX && inner->kind != C_VECTOR;
}

// clang counts the floats other than float and double as integers, though LLVM then gives them no integer register.
static bool is_integer_for_clang(Classifier *classifier, const I386Registers *registers, const Passing *argument,
                                 const CType *type) {
    if (type->kind == C_FLOAT && type->scalar != TYPE_FLOAT && type->scalar != TYPE_DOUBLE && !registers->is_fastcall)
        refuse_passing(classifier, argument, "gcc and clang disagree on the registers that '%s' uses up");
    if (!c_type_has_members(type))
        return type->kind <= C_POINTER && (type->size <= 4 || !registers->is_fastcall);
    const CType *lone = c_lone_member(type);
    bool is_float = lone && (lone->scalar == TYPE_FLOAT || lone->scalar == TYPE_DOUBLE);
    if (has_abi_variant(classifier, I386_MICROSOFT))
        return false;
    if (is_float && type->unknown_union)
        refuse_unknown_union(classifier, type);
    return !is_float;
}

bool take_i386_registers(Classifier *classifier, I386Registers *registers, Passing *argument, const CType *type,
                         bool is_expanded) {
    Module *module = classifier->module;
    bool follows_gcc = !has_abi_variant(classifier, WITHOUT_GCC);
    bool is_byval = passing_has(module, argument, ATTRIBUTE_byval);
    bool is_offered = !registers->needs_marks || is_byval || is_marked_inreg(module, argument) ||
                      passing_is_variadic(classifier->plan, argument);
    if (!is_offered || registers->next == registers->count ||
        !(follows_gcc ? is_integer_for_gcc(classifier, argument, type)
                      : is_integer_for_clang(classifier, registers, argument, type)))
        return false;
    uint64_t words = (type->size + 3) / 4;
    if (words > registers->count - registers->next) {
        registers->next = registers->count;
        return false;
    }
    if (registers->needs_marks && is_byval && !plan_is_variadic(classifier))
        refuse_passing(classifier, argument,
                       "registers are left for '%s', but byval cannot say whether it is inreg; pass it as a value");
    if (!registers->is_fastcall || (words == 1 && !c_type_has_members(type))) {
        pass_in_i386_registers(classifier, registers, argument, (uint32_t)words);
        return true;
    }
    // With fastcall it goes on the stack, and a padding argument makes the next one skip ecx.
    registers->next += (uint32_t)words;
    if (registers->next < registers->count && (follows_gcc || is_expanded)) {
        argument->padding_type = TYPE_I32;
        argument->padding_count = 1;
        argument->padding_attributes = attributes_add(module, 0, ATTRIBUTE_inreg);
    }
    return false;
}
