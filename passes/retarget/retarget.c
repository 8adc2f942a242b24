// retarget<TRIPLE>: moves a module to another target, and keeps every size, offset and alignment that it had.
#include "passes/retarget/retarget.h"

#include "ir/remap.h"
#include "passes/pass.h"

// How many parts the module's loads and stores may be taken into, in all.
enum { SPLIT_PARTS_FOR_ANY_MODULE = 1 << 18, SPLIT_PARTS_PER_INSTRUCTION = 16 };

// `function` has the signature, or is called with it.
static void drop_old_target(Retarget *retarget, Signature *signature, const Global *function, Place place) {
    retarget_convention(retarget, signature, function);
    signature->function = retarget_function_attributes(retarget, signature->function, place);
}

// Only a getelementptr over a type that moves must be flattened. Any other means the same on the target.
static bool must_flatten(Retarget *retarget, const Inst *gep) {
    if (!gep_indices(gep).count || !type_of(retarget->module, gep->source_type)->is_sized)
        return false;
    bool keeps = keeps_its_layout(retarget, gep->source_type);
    if (!keeps || !layouts_agree(&retarget->flattener.i128.comparison, gep->source_type))
        gep_read(&retarget->flattener, gep);
    return !keeps;
}

// dso_local_equivalent and no_cfi have the type of their function, which may have changed.
static Value follow_function_type(Retarget *retarget, Value wrapper) {
    Module *module = retarget->module;
    Constant shape = *constant_of(module, wrapper);
    Value function = wrapped_function(module, wrapper);
    if (!map_get(&retarget->old_address_types, function))
        return wrapper;
    shape.type = value_type(module, function);
    return constant_cast(module, OP_bitcast, constant_intern(module, &shape), value_type(module, wrapper));
}

static Value retarget_constant(void *data, Value original, Value mapped) {
    Retarget *retarget = data;
    Module *module = retarget->module;
    if (value_tag(mapped) == VALUE_GLOBAL) {
        TypeId old_type = map_get(&retarget->old_address_types, mapped);
        return old_type ? constant_cast(module, OP_bitcast, mapped, old_type) : mapped;
    }
    const Constant *constant = constant_of(module, mapped);
    if (constant_wraps_function(module, mapped))
        return follow_function_type(retarget, mapped);
    if (constant->kind != CONSTANT_EXPRESSION)
        return mapped;
    Inst expression = expression_as_inst(module, constant);
    if (expression.opcode == OP_bitcast && mapped != original)
        return constant_cast(module, OP_bitcast, cast_source(&expression), expression.type);
    if (expression.opcode != OP_getelementptr || !must_flatten(retarget, &expression))
        return mapped;
    Value flat = flatten_constant(&retarget->flattener, constant);
    if (!flat)
        refuse_scalable_type(retarget, constant->source_type, constant->place);
    return flat;
}

// Metadata takes any type, and LLVM does not look through a cast for the global in !associated or !callees.
static void uncast_globals_in_metadata(Retarget *retarget) {
    Module *module = retarget->module;
    for (uint32_t index = 1; index < module->nodes.count; index++) {
        Node *node = pool_at(&module->nodes, index);
        for (uint32_t i = 0; node->kind && i < node->operand_count; i++) {
            Value operand = node->operands[i], global = strip_bitcasts(module, operand);
            if (global != operand && map_get(&retarget->old_address_types, global) == value_type(module, operand))
                node->operands[i] = global;
        }
    }
}

static void retarget_instruction(Retarget *retarget, Builder *builder, Value value) {
    Inst *inst = inst_of(retarget->module, value);
    if (inst->opcode == OP_load || inst->opcode == OP_store) {
        retarget_access(retarget, builder, value);
    } else if (inst->opcode == OP_alloca) {
        retarget_alloca(retarget, builder, value);
    } else if (inst->opcode == OP_getelementptr && must_flatten(retarget, inst)) {
        flatten_instruction(&retarget->flattener, builder, value);
    } else if (inst_is(inst, IS_CALL)) {
        drop_old_target(retarget, &call_site_of(retarget->module, inst)->signature,
                        called_function(retarget->module, inst), inst->place);
        retarget_constructor_call(retarget, builder, value);
        retarget_call_arguments(retarget, builder, value);
        retarget_intrinsic_access(retarget, inst);
    }
}

static void retarget_body(Retarget *retarget, Global *function) {
    builder_start(&retarget->builder, retarget->module, function);
    retarget_arguments(retarget, &retarget->builder);
    FOR_EACH_INST(value, retarget->module, function->body) {
        retarget_instruction(retarget, &retarget->builder, value);
    }
    builder_finish(&retarget->builder);
}

// `text` is NULL for a version of LLVM that lacks the target.
static void compare_with_layout(Retarget *retarget, const char *text) {
    if (!text || (retarget->comparison_count && symbol_is(retarget->module, retarget->new_layout->text, text)))
        return;
    retarget->comparisons[retarget->comparison_count++] = (LayoutComparison){
        .one = retarget->old_layout, .other = layout_parse(retarget->module, text_of(text), NO_PLACE)};
}

static uint32_t changes_between_targets(const Retarget *retarget) {
    const Platform *from = &retarget->old_platform, *to = &retarget->new_platform;
    const Target *source = retarget->source, *target = retarget->target;
    uint32_t changes = 0;
    if (retarget->old_instruction_set != target->instruction_set)
        changes |= CHANGES_ARCHITECTURE;
    if (from->format != to->format)
        changes |= CHANGES_FORMAT;
    if (!source || source->c_convention != target->c_convention)
        changes |= CHANGES_CONVENTION;
    if (!source || !targets_pass_structs_alike(source, target))
        changes |= CHANGES_STRUCTS;
    if (from->long_double != to->long_double || (!to->long_double && source != target))
        changes |= CHANGES_LONG_DOUBLE;
    if ((from->runtime ^ to->runtime) & PASSES_INT128_INDIRECTLY)
        changes |= CHANGES_WIDE_INTEGERS;
    return changes;
}

static Retarget prepare_retarget(Module *module, const char *triple) {
    const char *normalised = triple_from_user(module->context, triple);
    const Target *target = target_find(triple_parse(text_of(normalised)));
    if (!target)
        module_fail(module, NO_PLACE, "cannot retarget to '%s': %s", triple,
                    why_no_target(module->context, text_of(normalised)));
    Retarget retarget = {.module = module, .triple = triple, .normalised_triple = normalised, .target = target};
    retarget.source = module_target(module);
    retarget.old_instruction_set = module_instruction_set(module);
    retarget.old_layout = module_require_layout(module, "retarget");
    retarget.old_platform = platform_of(symbol_text(module, module->triple));
    retarget.new_platform = platform_of(text_of(normalised));
    retarget.changes = changes_between_targets(&retarget);
    retarget.lost_traits =
        ~retarget.new_platform.runtime & (retarget.old_platform.runtime ? retarget.old_platform.runtime : UINT32_MAX);
    retarget.new_layout = layout_for_target(module, target);
    compare_with_layout(&retarget, symbol_string(module, retarget.new_layout->text));
    compare_with_layout(&retarget, target_layout_string(target, 14));
    compare_with_layout(&retarget, target_layout_string(target, NEWEST_LLVM));
    retarget.flattener = flattener_create(retarget.old_layout);
    retarget.split_budget = SPLIT_PARTS_FOR_ANY_MODULE + (uint64_t)SPLIT_PARTS_PER_INSTRUCTION * module->insts.count;
    return retarget;
}

void run_retarget(const PassRun *run) {
    Module *module = run->module;
    if (run->option_count != 1 || run->options[0].value)
        fail(module->context, "retarget takes one triple, as in 'retarget<i686-unknown-linux-gnu>'");
    Retarget retarget = prepare_retarget(module, run->options[0].key);
    refuse_obstacles(&retarget);
    retarget_symbols(&retarget);
    retarget_helpers(&retarget);
    refuse_long_double_functions(&retarget);
    retarget_comdats(&retarget);
    retarget_module_settings(&retarget);
    warn_of_native_signatures(&retarget);
    spell_out_pointee_attributes(module);
    retarget_narrow_integers(&retarget);
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        drop_old_target(&retarget, &global->signature, as_global(module, value, GLOBAL_FUNCTION), global->place);
        retarget_global_type(&retarget, value);
    }
    if (retarget.old_address_types.count || has_constant_gep(module))
        module_map_constants(module, retarget_constant, &retarget);
    if (retarget.old_address_types.count)
        uncast_globals_in_metadata(&retarget);
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        retarget_global_contents(&retarget, global);
        if (global->body)
            retarget_body(&retarget, global);
    }
    retarget_constructor_declarations(&retarget);
    module->triple = symbol_of(module, retarget.normalised_triple);
    module_set_layout(module, retarget.new_layout);
    adapt_complex_functions(&retarget);
    builder_free(&retarget.builder);
}
