// Finds what ties a module to its target, before anything is changed.
#include "passes/retarget/retarget.h"

static _Noreturn void refuse_retarget(const Retarget *retarget, uint32_t offset, const char *cause) {
    module_fail(retarget->module, offset, "cannot retarget to '%s': %s", retarget->triple, cause);
}

static void refuse_other_pointers(const Retarget *retarget, uint32_t address_space, uint32_t offset) {
    Context *context = retarget->module->context;
    const char *place = address_space ? arena_format(context, " in address space %u", address_space) : "";
    uint32_t from = layout_pointer_bits(retarget->old_layout, address_space);
    uint32_t to = layout_pointer_bits(retarget->new_layout, address_space);
    const char *property = "pointer size";
    if (from == to) {
        from = layout_index_bits(retarget->old_layout, address_space);
        to = layout_index_bits(retarget->new_layout, address_space);
        property = "index width of pointers";
    }
    if (from != to)
        refuse_retarget(retarget, offset,
                        arena_format(context, "the %s%s would change from %u to %u bits", property, place, from, to));
}

static void refuse_other_memory(const Retarget *retarget) {
    const Module *module = retarget->module;
    const DataLayout *from = retarget->old_layout, *to = retarget->new_layout;
    refuse_other_pointers(retarget, 0, NO_OFFSET);
    if (from->is_big_endian != to->is_big_endian)
        refuse_retarget(retarget, NO_OFFSET,
                        from->is_big_endian ? "the byte order would change from big-endian to little-endian"
                                            : "the byte order would change from little-endian to big-endian");
    if (from->program_address_space != to->program_address_space ||
        from->alloca_address_space != to->alloca_address_space)
        refuse_retarget(retarget, NO_OFFSET, "the address space of functions or of the stack would change");
    Map seen = {0};
    for (TypeId type = 1; type < module->types.count; type++) {
        const Type *record = type_of(module, type);
        if (record->kind != TYPE_POINTER || map_get(&seen, record->count))
            continue;
        map_set(module->context, &seen, record->count, 1);
        refuse_other_pointers(retarget, (uint32_t)record->count, record->offset);
    }
    map_free(module->context, &seen);
}

static bool is_target_intrinsic(Text name) {
    text_split(&name, '.');
    return text_is_one_of(text_split(&name, '.'),
                          "aarch64 amdgcn arm bpf dx genx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm "
                          "x86 xcore read_register read_volatile_register write_register");
}

static void refuse_target_call(const Retarget *retarget, Map *checked, const Inst *call) {
    Module *module = retarget->module;
    if (as_constant(module, call->operands[0], CONSTANT_ASM))
        refuse_retarget(retarget, call->offset, "inline asm belongs to the old target");
    const Global *callee = call_callee(module, call);
    if (!callee || !global_is_intrinsic(module, callee) || map_get(checked, callee->name))
        return;
    map_set(module->context, checked, callee->name, 1);
    if (is_target_intrinsic(symbol_text(module, callee->name)))
        refuse_retarget(retarget, call->offset,
                        arena_format(module->context, "the target intrinsic '@%s' belongs to the old target",
                                     symbol_string(module, callee->name)));
}

static void refuse_target_type(const Retarget *retarget, TypeId type, uint32_t offset) {
    Module *module = retarget->module;
    TypeKind kind = type_kind(module, type_scalar(module, type));
    bool is_x86 = retarget->target.architecture == ARCH_X86_64 || retarget->target.architecture == ARCH_I686;
    if (kind == TYPE_PPC_FP128 || kind == TYPE_TARGET ||
        (!is_x86 && (kind == TYPE_X86_FP80 || kind == TYPE_X86_MMX || kind == TYPE_X86_AMX)))
        refuse_retarget(retarget, offset,
                        arena_format(module->context, "it has no values of type '%s'", type_string(module, type)));
}

static void refuse_target_instruction(const Retarget *retarget, Map *checked, const Inst *inst) {
    Module *module = retarget->module;
    refuse_target_type(retarget, inst->type, inst->offset);
    // Any other operand of such a type has been seen as a result or as an argument, unless it is a constant.
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (value_tag(inst->operands[i]) == VALUE_CONSTANT)
            refuse_target_type(retarget, operand_type(module, inst, i), inst->offset);
    if (inst_is(inst, IS_CALL))
        refuse_target_call(retarget, checked, inst);
    if (inst_is(inst, IS_PAD) && inst->opcode != OP_landingpad && retarget->target.system != SYSTEM_WINDOWS)
        refuse_retarget(retarget, inst->offset, "only Windows handles exceptions with catchswitch and cleanuppad");
}

static void refuse_target_function(const Retarget *retarget, Map *checked, const Global *function) {
    Module *module = retarget->module;
    uint32_t convention = function->signature.convention;
    if (function->prologue)
        refuse_retarget(retarget, function->offset, "prologue data is machine code for the old target");
    if (convention == CONVENTION_x86_intrcc ||
        attributes_find_string(module, function->signature.function, "interrupt"))
        refuse_retarget(retarget, function->offset, "an interrupt handler belongs to the old target");
    FOR_EACH_INST(value, module, function->arguments) {
        refuse_target_type(retarget, value_type(module, value), function->offset);
    }
    FOR_EACH_INST(value, module, function->body) {
        refuse_target_instruction(retarget, checked, inst_of(module, value));
    }
}

void refuse_obstacles(Retarget *retarget) {
    Module *module = retarget->module;
    refuse_other_memory(retarget);
    if (module->asms.count)
        refuse_retarget(retarget, NO_OFFSET, "the module-level inline asm belongs to the old target");
    Map checked = {0}; // the names of intrinsics
    FOR_EACH_GLOBAL(value, module) {
        if (global_of(module, value)->body)
            refuse_target_function(retarget, &checked, global_of(module, value));
    }
    map_free(module->context, &checked);
    refuse_foreign_va_lists(retarget);
}
