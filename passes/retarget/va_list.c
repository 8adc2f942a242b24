// Decides whether a module's use of variable arguments carries over. A front end writes out va_arg as loads from
// the va_list, so the code holds the old target's idea of that list, while va_start will fill in the new target's.
#include "passes/retarget/retarget.h"

typedef enum {
    VA_LIST_UNKNOWN,
    VA_LIST_I686,
    VA_LIST_ARM,
    VA_LIST_X86_64,
    VA_LIST_X32,
    VA_LIST_WINDOWS_X86_64,
    VA_LIST_AARCH64,
    VA_LIST_APPLE_AARCH64,
    VA_LIST_WINDOWS_AARCH64,
} VaListShape;

static VaListShape va_list_shape(Target target) {
    bool is_windows = target.system == SYSTEM_WINDOWS;
    if (target.system == SYSTEM_OTHER)
        return VA_LIST_UNKNOWN;
    switch (target.architecture) {
    case ARCH_I686:
        return VA_LIST_I686;
    case ARCH_ARM:
        return target.system == SYSTEM_ELF || is_windows ? VA_LIST_ARM : VA_LIST_UNKNOWN;
    case ARCH_X86_64:
        return is_windows ? VA_LIST_WINDOWS_X86_64 : target.has_32_bit_pointers ? VA_LIST_X32 : VA_LIST_X86_64;
    case ARCH_AARCH64:
        return is_windows                       ? VA_LIST_WINDOWS_AARCH64
               : target.system == SYSTEM_DARWIN ? VA_LIST_APPLE_AARCH64
                                                : VA_LIST_AARCH64;
    default:
        return VA_LIST_UNKNOWN;
    }
}

static const Inst *find_instruction(const Module *module, const Global *function,
                                    bool (*matches)(const Module *module, const Inst *inst)) {
    FOR_EACH_INST(value, module, function->body) {
        if (matches(module, inst_of(module, value)))
            return inst_of(module, value);
    }
    return NULL;
}

static bool works_on_va_list(const Module *module, const Inst *inst) {
    return inst->opcode == OP_va_arg || (inst_is(inst, IS_CALL) && (call_is_intrinsic(module, inst, "llvm.va_start") ||
                                                                    call_is_intrinsic(module, inst, "llvm.va_copy")));
}

// False if the module shows no sign of a va_list.
static bool find_va_list(Module *module, uint32_t *offset) {
    FOR_EACH_GLOBAL(value, module) {
        const Inst *use = find_instruction(module, global_of(module, value), works_on_va_list);
        if (use) {
            *offset = use->offset;
            return true;
        }
    }
    // A function may be handed one, and read it with plain loads. Then only clang's name for the type tells.
    static const char *const names[] = {"struct.__va_list", "struct.__va_list_tag", "struct.std::__va_list"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        TypeId type = type_find(module, text_of(names[i]));
        if (type) {
            *offset = type_of(module, type)->offset;
            return true;
        }
    }
    return false;
}

static bool masks_pointer(const Module *module, const Inst *inst) {
    return inst_is(inst, IS_CALL) && call_is_intrinsic(module, inst, "llvm.ptrmask");
}

static bool rounds_to_8_bytes(const Module *module, const Inst *inst) {
    int64_t mask = 0;
    return inst->opcode == OP_and && constant_as_integer(module, inst->operands[1], &mask) &&
           (mask == -8 || mask == -16);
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
            module_fail(module, rounding->offset,
                        "cannot retarget to '%s': its va_list has another shape, with no 8-byte alignment of "
                        "arguments, and this may be a va_arg that aligns one",
                        retarget->triple);
    }
}

void refuse_foreign_va_lists(const Retarget *retarget) {
    VaListShape from = va_list_shape(retarget->source), to = va_list_shape(retarget->target);
    uint32_t offset = NO_OFFSET;
    if ((from == to && from != VA_LIST_UNKNOWN) || !find_va_list(retarget->module, &offset))
        return;
    if (from == VA_LIST_ARM && to == VA_LIST_I686)
        refuse_aligned_arguments(retarget);
    else
        module_fail(retarget->module, offset, "cannot retarget to '%s': the module uses a va_list, %s",
                    retarget->triple,
                    from && to ? "which has another shape there" : "and irtx does not know its shape on both targets");
}
