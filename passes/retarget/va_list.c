// Decides whether a module's use of variable arguments carries over. A front end writes out va_arg as loads from
// the va_list, so the code holds the old target's idea of that list, while va_start will fill in the new target's.
#include "passes/retarget/retarget.h"

static const Inst *find_instruction(const Module *module, const Global *function,
                                    bool (*matches)(const Module *module, const Inst *inst)) {
    FOR_EACH_INST(value, module, function->body) {
        if (matches(module, inst_of(module, value)))
            return inst_of(module, value);
    }
    return NULL;
}

static bool works_on_va_list(const Module *module, const Inst *inst) {
    return inst->opcode == OP_va_arg || intrinsic_is(called_intrinsic(module, inst), FILLS_VA_LIST);
}

static bool masks_pointer(const Module *module, const Inst *inst) {
    return called_intrinsic(module, inst) == INTRINSIC_ptrmask && call_arguments(module, inst).count == 2;
}

static bool rounds_to_8_bytes(const Module *module, const Inst *inst) {
    if (inst->opcode != OP_and && !masks_pointer(module, inst))
        return false;
    Value operand = inst->opcode == OP_and ? right_operand(inst) : call_argument(inst, 1);
    int64_t mask = 0;
    return constant_as_integer(module, operand, &mask) && (mask == -8 || mask == -16);
}

// What was last added to the value that `mask` rounds, or 0 if that value is no sum.
static Value addend_before_mask(const Module *module, const Inst *mask) {
    if (mask->opcode == OP_and) {
        const Inst *sum = as_inst(module, left_operand(mask), OP_add);
        return sum ? right_operand(sum) : 0;
    }
    const Inst *gep = as_inst(module, call_argument(mask, 0), OP_getelementptr);
    List indices = gep ? gep_indices(gep) : (List){NULL, 0};
    return indices.count ? indices.items[indices.count - 1] : 0;
}

// Rounding up adds 7 or 15, plus any 4-byte slots that it skips, before it masks. Untagging a pointer only masks.
static bool rounds_up_to_8_bytes(const Module *module, const Inst *inst) {
    Value addend = rounds_to_8_bytes(module, inst) ? addend_before_mask(module, inst) : 0;
    int64_t bytes = 0;
    return addend && constant_as_integer(module, addend, &bytes) && bytes % 4 == 3;
}

// clang passes ARM's list as [1 x i32], and optimisation leaves no other trace of it than the rounding.
static const Inst *find_passed_arm_va_list(Module *module, const Global *function) {
    TypeId list = type_array(module, TYPE_I32, 1);
    FOR_EACH_INST(argument, module, function->arguments) {
        if (value_type(module, argument) == list)
            return find_instruction(module, function, rounds_up_to_8_bytes);
    }
    return NULL;
}

// False if the module shows no sign of a va_list.
static bool find_va_list(Module *module, VaListShape shape, Place *place) {
    FOR_EACH_GLOBAL(value, module) {
        const Inst *use = find_instruction(module, global_of(module, value), works_on_va_list);
        if (!use && shape == VA_LIST_AAPCS)
            use = find_passed_arm_va_list(module, global_of(module, value));
        if (use) {
            *place = use->place;
            return true;
        }
    }
    // A function may be handed one, and read it with plain loads. Then the only sign is clang's name for the type.
    static const char *const names[] = {"struct.__va_list", "struct.__va_list_tag", "struct.std::__va_list"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        TypeId type = type_find(module, text_of(names[i]));
        if (type) {
            *place = type_of(module, type)->place;
            return true;
        }
    }
    return false;
}

static bool makes_pointer(const Module *module, const Inst *inst) {
    (void)module;
    return inst->opcode == OP_inttoptr;
}

// On ARM and i686 the list is one pointer into 4-byte slots, but ARM skips a slot to align a double or a long long.
// So ARM's code works on i686 as long as it never rounds a pointer up.
static void refuse_aligned_arguments(const Retarget *retarget) {
    Module *module = retarget->module;
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = global_of(module, value);
        const Inst *rounding = find_instruction(module, function, masks_pointer);
        if (!rounding && find_instruction(module, function, makes_pointer))
            rounding = find_instruction(module, function, rounds_to_8_bytes);
        if (rounding)
            module_fail(module, rounding->place,
                        "cannot retarget to '%s': its va_list has another shape, with no 8-byte alignment of "
                        "arguments, and this may be a va_arg that aligns one",
                        retarget->triple);
    }
}

// Emscripten aligns a long double less than other WebAssembly does, in a va_list too.
static bool aligns_float128_alike(const Target *one, const Target *other) {
    uint16_t first = one->scalars.float128_alignment, second = other->scalars.float128_alignment;
    return !first || !second || first == second;
}

void refuse_foreign_va_lists(const Retarget *retarget) {
    VaListShape from = retarget->source ? retarget->source->va_list_shape : VA_LIST_UNKNOWN;
    VaListShape to = retarget->target->va_list_shape;
    Place place = NO_PLACE;
    bool is_alike = from == to && from != VA_LIST_UNKNOWN && aligns_float128_alike(retarget->source, retarget->target);
    if (is_alike || !find_va_list(retarget->module, from, &place))
        return;
    if (from == VA_LIST_AAPCS && to == VA_LIST_I386)
        refuse_aligned_arguments(retarget);
    else
        module_fail(retarget->module, place, "cannot retarget to '%s': the module uses a va_list, %s", retarget->triple,
                    from && to ? "which has another shape there" : "and irtx does not know its shape on both targets");
}
