// Checks where a target's own types may stand (LangRef, "Target Extension Type"), and where its stack is. A later LLVM
// may know more such types, so they count only for a strict verifier, or where the module is for an older version.
#include "ir/verify/verifier.h"

// The first row whose name starts the type's counts.
static const struct {
    char prefix[24];
    Version from;
    uint8_t uses;                    // a bit for each TargetTypeUse
    int8_t type_count, number_count; // of its parameters; -1 for any
} target_types[] = {
    {"spirv.Image", 16, 1 << AS_VARIABLE | 1 << AS_ALLOCA, -1, -1},
    {"spirv.", 16, 1 << AS_VARIABLE | 1 << AS_ALLOCA | 1 << AS_ZERO, -1, -1},
    {"aarch64.svcount", 17, 1 << AS_ALLOCA | 1 << AS_ZERO, 0, 0},
    {"riscv.vector.tuple", 20, 1 << AS_ALLOCA | 1 << AS_ZERO, 1, 1},
    {"dx.", 20, 1 << AS_VARIABLE | 1 << AS_ALLOCA, -1, -1},
    {"amdgcn.named.barrier", 20, 1 << AS_VARIABLE, 0, 1},
    {"llvm.test.vectorelement", 21, 1 << AS_ALLOCA | 1 << AS_ELEMENT, -1, -1},
};

bool knows_target_types(const Verifier *verifier) {
    return verifier->is_strict || verifier->module->dialect.versions.until < NEWEST_LLVM;
}

void verify_target_type_use(Verifier *verifier, TypeId type, TargetTypeUse use) {
    static const char *const uses[] = {[AS_VARIABLE] = "the type of a global",
                                       [AS_ALLOCA] = "allocated",
                                       [AS_ZERO] = "'zeroinitializer'",
                                       [AS_ELEMENT] = "a vector's element"};
    const Module *module = verifier->module;
    const Type *record = type_of(module, type);
    if (record->kind != TYPE_TARGET || !knows_target_types(verifier))
        return;
    size_t row = 0;
    while (row < COUNT_OF(target_types) &&
           !text_starts_with(symbol_text(module, record->name), target_types[row].prefix))
        row++;
    bool is_known = row < COUNT_OF(target_types);
    if (use == AS_ANY) {
        require_from(verifier, 20,
                     !is_known || target_types[row].type_count < 0 ||
                         (type_members(module, type).count == (uint32_t)target_types[row].type_count &&
                          list_of(module, (ListId)record->count).count == (uint32_t)target_types[row].number_count),
                     "'%s' has the wrong parameters", type_name(verifier, type));
        return;
    }
    bool is_allowed = is_known && (target_types[row].uses >> use & 1);
    // An image could be zero at first.
    break_rule(verifier, !row && use == AS_ZERO ? 18 : OLDEST_LLVM, is_allowed ? target_types[row].from - 1 : NOW,
               "'%s' cannot be %s", type_name(verifier, type), uses[use]);
}

// The address space of the stack, on the architectures where LLVM insists on one.
static const struct {
    Architecture architecture;
    uint8_t address_space;
    Version from;
} stack_spaces[] = {{ARCH_AMDGCN, 5, 21}, {ARCH_R600, 5, 21}};

void verify_target_alloca(Verifier *verifier, const Inst *alloca) {
    const Module *module = verifier->module;
    verify_target_type_use(verifier, alloca->allocated_type, AS_ALLOCA);
    for (size_t i = 0; i < COUNT_OF(stack_spaces); i++)
        require_from(verifier, stack_spaces[i].from,
                     stack_spaces[i].architecture != verifier->triple.architecture ||
                         type_address_space(module, alloca->type) == stack_spaces[i].address_space,
                     "on this target, an 'alloca' needs 'addrspace(%u)'", stack_spaces[i].address_space);
}
