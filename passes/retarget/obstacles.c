// Finds what ties a module to its target, before anything is changed.
#include "passes/retarget/retarget.h"

// A walk over the functions.
typedef struct {
    Retarget *retarget;
    Map checked_intrinsics, checked_types;
    Place place; // of the value whose type is being checked
} ObstacleSearch;

_Noreturn void refuse_retarget(const Retarget *retarget, Place place, const char *cause) {
    module_fail(retarget->module, place, "cannot retarget to '%s': %s", retarget->triple, cause);
}

_Noreturn void refuse_global(const Retarget *retarget, const Global *global, const char *predicate) {
    const Module *module = retarget->module;
    Output cause = {.context = module->context};
    put_string(&cause, "'@");
    if (global->name)
        put_escaped(&cause, symbol_text(module, global->name));
    else
        put_unsigned(&cause, global->number);
    put_format(&cause, "' %s", predicate);
    refuse_retarget(retarget, global->place, output_finish(&cause).data);
}

static void refuse_other_pointers(const Retarget *retarget, uint32_t address_space, Place place) {
    Context *context = retarget->module->context;
    const char *space = address_space ? arena_format(context, " in address space %u", address_space) : "";
    uint32_t from = layout_pointer_bits(retarget->old_layout, address_space);
    uint32_t to = layout_pointer_bits(retarget->new_layout, address_space);
    const char *property = "pointer size";
    if (from == to) {
        from = layout_index_bits(retarget->old_layout, address_space);
        to = layout_index_bits(retarget->new_layout, address_space);
        property = "index width of pointers";
    }
    if (from != to)
        refuse_retarget(retarget, place,
                        arena_format(context, "the %s%s would change from %u to %u bits", property, space, from, to));
}

// On x86, and nowhere else, these address spaces are relative to gs, fs and ss, which i686 and x86-64 use differently.
static void refuse_segment_pointers(const Retarget *retarget, uint32_t address_space, Place place) {
    enum { FIRST_SEGMENT_SPACE = 256, LAST_SEGMENT_SPACE = 258 };
    const InstructionSet *from = retarget->old_instruction_set, *to = target_instruction_set(retarget->target);
    if (address_space >= FIRST_SEGMENT_SPACE && address_space <= LAST_SEGMENT_SPACE && from != to &&
        ((from && from->has_segment_spaces) || to->has_segment_spaces))
        refuse_retarget(retarget, place,
                        arena_format(retarget->module->context, "address space %u stands for a segment register of x86",
                                     address_space));
}

// WebAssembly has address spaces for its own variables and references, which are not in memory.
static void refuse_wasm_pointers(const Retarget *retarget, uint32_t address_space, Place place) {
    const FormatInfo *from = retarget->old_platform.format;
    if (address_space && (from && from->format == FORMAT_WASM) != (retarget->target->format == FORMAT_WASM))
        refuse_retarget(retarget, place,
                        arena_format(retarget->module->context, "address space %u has its own meaning in WebAssembly",
                                     address_space));
}

static void refuse_other_memory(const Retarget *retarget) {
    const Module *module = retarget->module;
    const DataLayout *from = retarget->old_layout, *to = retarget->new_layout;
    refuse_other_pointers(retarget, 0, NO_PLACE);
    if (from->is_big_endian != to->is_big_endian)
        refuse_retarget(retarget, NO_PLACE,
                        from->is_big_endian ? "the byte order would change from big-endian to little-endian"
                                            : "the byte order would change from little-endian to big-endian");
    if (from->program_address_space != to->program_address_space ||
        from->alloca_address_space != to->alloca_address_space)
        refuse_retarget(retarget, NO_PLACE, "the address space of functions or of the stack would change");
    Map seen = {0};
    for (TypeId type = 1; type < module->types.count; type++) {
        const Type *record = type_of(module, type);
        if (record->kind != TYPE_POINTER || map_get(&seen, record->count))
            continue;
        map_set(module->context, &seen, record->count, 1);
        refuse_other_pointers(retarget, (uint32_t)record->count, record->place);
        refuse_segment_pointers(retarget, (uint32_t)record->count, record->place);
        refuse_wasm_pointers(retarget, (uint32_t)record->count, record->place);
    }
    map_free(module->context, &seen);
}

static void refuse_target_call(ObstacleSearch *search, const Inst *call) {
    const Retarget *retarget = search->retarget;
    Module *module = retarget->module;
    if (as_constant(module, call_callee(call), CONSTANT_ASM))
        refuse_retarget(retarget, call->place, "inline asm belongs to the old target");
    const Global *callee = called_function(module, call);
    if (!callee || !global_is_intrinsic(callee) || map_get(&search->checked_intrinsics, callee->name))
        return;
    map_set(module->context, &search->checked_intrinsics, callee->name, 1);
    if (is_target_intrinsic(module, callee))
        refuse_retarget(retarget, call->place,
                        arena_format(module->context, "the target intrinsic '@%s' belongs to the old target",
                                     symbol_string(module, callee->name)));
}

static bool target_lacks_type(const Target *target, const Type *type) {
    if (type->kind == TYPE_X86_FP80 || type->kind == TYPE_X86_MMX || type->kind == TYPE_X86_AMX)
        return !target_instruction_set(target)->has_x86_types;
    return type->kind == TYPE_PPC_FP128 || type->kind == TYPE_TARGET ||
           (type->is_scalable && !target_instruction_set(target)->has_scalable_vectors);
}

static bool is_value_type_checked(void *data, TypeId type) {
    return map_get(&((ObstacleSearch *)data)->checked_types, type);
}

static void check_value_type(void *data, TypeId type) {
    ObstacleSearch *search = data;
    Module *module = search->retarget->module;
    if (target_lacks_type(search->retarget->target, type_of(module, type)))
        refuse_retarget(search->retarget, search->place,
                        arena_format(module->context, "it has no values of type '%s'", type_string(module, type)));
    map_set(module->context, &search->checked_types, type, 1);
}

static void refuse_target_type(ObstacleSearch *search, TypeId type, Place place) {
    search->place = place;
    type_walk_parts(search->retarget->module, type, is_value_type_checked, check_value_type, search);
}

static void refuse_target_instruction(ObstacleSearch *search, const Inst *inst) {
    const Retarget *retarget = search->retarget;
    Module *module = retarget->module;
    refuse_target_type(search, inst->type, inst->place);
    // Any other operand of such a type has been seen as a result or as an argument, unless it is a constant.
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (value_tag(inst->operands[i]) == VALUE_CONSTANT)
            refuse_target_type(search, operand_type(module, inst, i), inst->place);
    if (inst_is(inst, IS_CALL))
        refuse_target_call(search, inst);
    if (inst_is(inst, IS_PAD) && inst->opcode != OP_landingpad && retarget->target->format != FORMAT_COFF)
        refuse_retarget(retarget, inst->place, "only Windows handles exceptions with catchswitch and cleanuppad");
    if (inst->opcode == OP_landingpad && (retarget->lost_traits & HAS_ITANIUM_CXX))
        refuse_retarget(retarget, inst->place, "MSVC's libraries do not handle exceptions with landingpad");
    if (inst->opcode == OP_landingpad && retarget->target->format == FORMAT_WASM &&
        (retarget->changes & CHANGES_FORMAT))
        refuse_retarget(retarget, inst->place, "the code generator for WebAssembly would drop this landingpad");
    refuse_long_double_use(search->retarget, inst);
}

static void refuse_target_function(ObstacleSearch *search, const Global *function) {
    const Retarget *retarget = search->retarget;
    Module *module = retarget->module;
    if (function->prologue)
        refuse_retarget(retarget, function->place, "prologue data is machine code for the old target");
    if (convention_is(function->signature.convention, IS_INTERRUPT) ||
        attributes_find_string(module, function->signature.function, SYMBOL_interrupt))
        refuse_retarget(retarget, function->place, "an interrupt handler belongs to the old target");
    FOR_EACH_INST(value, module, function->arguments) {
        refuse_target_type(search, value_type(module, value), function->place);
    }
    FOR_EACH_INST(value, module, function->body) {
        refuse_target_instruction(search, inst_of(module, value));
    }
}

void refuse_obstacles(Retarget *retarget) {
    Module *module = retarget->module;
    refuse_other_memory(retarget);
    if (module->asms.count)
        refuse_retarget(retarget, NO_PLACE, "the module-level inline asm belongs to the old target");
    ObstacleSearch search = {.retarget = retarget};
    FOR_EACH_GLOBAL(value, module) {
        if (global_of(module, value)->body)
            refuse_target_function(&search, global_of(module, value));
    }
    map_free(module->context, &search.checked_intrinsics);
    map_free(module->context, &search.checked_types);
    refuse_foreign_va_lists(retarget);
    check_function_addresses(retarget);
}
