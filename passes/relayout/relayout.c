// Takes a module through the rewrites that keep its memory layout.
#include "passes/relayout/relayout.h"

#include "ir/remap.h"

// How many parts the module's loads and stores may be taken into, in all.
enum { SPLIT_PARTS_FOR_ANY_MODULE = 1 << 18, SPLIT_PARTS_PER_INSTRUCTION = 16 };

Relayout relayout_create(DataLayout *old_layout, const char *action, const char *where) {
    Module *module = old_layout->module;
    return (Relayout){.module = module,
                      .old_layout = old_layout,
                      .action = action,
                      .where = where,
                      .flattener = flattener_create(old_layout),
                      .split_budget =
                          SPLIT_PARTS_FOR_ANY_MODULE + (uint64_t)SPLIT_PARTS_PER_INSTRUCTION * module->insts.count};
}

void relayout_compare_with(Relayout *relayout, const char *text) {
    if (!text ||
        (relayout->comparison_count && symbol_is(relayout->module, relayout->comparisons[0].other->text, text)))
        return;
    relayout->comparisons[relayout->comparison_count++] = (LayoutComparison){
        .one = relayout->old_layout, .other = layout_parse(relayout->module, text_of(text), NO_PLACE)};
}

// Only a getelementptr over a type that moves must be flattened. Any other means the same on the target.
static bool must_flatten(Relayout *relayout, const Inst *gep) {
    if (!gep_indices(gep).count || !type_of(relayout->module, gep->source_type)->is_sized)
        return false;
    bool keeps = keeps_its_layout(relayout, gep->source_type);
    if (!keeps || !layouts_agree(&relayout->flattener.i128.comparison, gep->source_type))
        gep_read(&relayout->flattener, gep);
    return !keeps;
}

// dso_local_equivalent and no_cfi have the type of their function, which may have changed.
static Value follow_function_type(Relayout *relayout, Value wrapper) {
    Module *module = relayout->module;
    Constant shape = *constant_of(module, wrapper);
    Value function = wrapped_function(module, wrapper);
    if (!map_get(&relayout->old_address_types, function))
        return wrapper;
    shape.type = value_type(module, function);
    return constant_cast(module, OP_bitcast, constant_intern(module, &shape), value_type(module, wrapper));
}

static Value relayout_constant(void *data, Value original, Value mapped) {
    Relayout *relayout = data;
    Module *module = relayout->module;
    if (value_tag(mapped) == VALUE_GLOBAL) {
        TypeId old_type = map_get(&relayout->old_address_types, mapped);
        return old_type ? constant_cast(module, OP_bitcast, mapped, old_type) : mapped;
    }
    const Constant *constant = constant_of(module, mapped);
    if (constant_wraps_function(module, mapped))
        return follow_function_type(relayout, mapped);
    if (constant->kind != CONSTANT_EXPRESSION)
        return mapped;
    Inst expression = expression_as_inst(module, constant);
    if (expression.opcode == OP_bitcast && mapped != original)
        return constant_cast(module, OP_bitcast, cast_source(&expression), expression.type);
    if (expression.opcode != OP_getelementptr || !must_flatten(relayout, &expression))
        return mapped;
    Value flat = flatten_constant(&relayout->flattener, constant);
    if (!flat)
        refuse_scalable_type(relayout, constant->source_type, constant->place);
    return flat;
}

// Metadata takes any type, and LLVM does not look through a cast for the global in !associated or !callees.
static void uncast_globals_in_metadata(Relayout *relayout) {
    Module *module = relayout->module;
    for (uint32_t index = 1; index < module->nodes.count; index++) {
        Node *node = pool_at(&module->nodes, index);
        for (uint32_t i = 0; node->kind && i < node->operand_count; i++) {
            Value operand = node->operands[i], global = strip_bitcasts(module, operand);
            if (global != operand && map_get(&relayout->old_address_types, global) == value_type(module, operand))
                node->operands[i] = global;
        }
    }
}

static void relayout_body(Relayout *relayout, Builder *builder, CallEditor *edit_call, void *data) {
    relayout_arguments(relayout, builder);
    FOR_EACH_INST(value, relayout->module, builder->function->body) {
        Inst *inst = inst_of(relayout->module, value);
        if (inst->opcode == OP_load || inst->opcode == OP_store) {
            relayout_access(relayout, builder, value);
        } else if (inst->opcode == OP_alloca) {
            relayout_alloca(relayout, builder, value);
        } else if (inst->opcode == OP_getelementptr && must_flatten(relayout, inst)) {
            flatten_instruction(&relayout->flattener, builder, value);
        } else if (inst_is(inst, IS_CALL)) {
            if (edit_call)
                edit_call(data, builder, value);
            relayout_call_arguments(relayout, builder, value);
            relayout_intrinsic_access(relayout, inst);
        }
    }
}

void relayout_module(Relayout *relayout, CallEditor *edit_call, void *data) {
    Module *module = relayout->module;
    Builder builder = {0};
    FOR_EACH_GLOBAL(value, module) {
        relayout_global_type(relayout, value);
    }
    if (relayout->old_address_types.count || has_constant_gep(module))
        module_map_constants(module, relayout_constant, relayout);
    if (relayout->old_address_types.count)
        uncast_globals_in_metadata(relayout);
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        relayout_global_contents(relayout, global);
        if (!global->body)
            continue;
        builder_start(&builder, module, global);
        relayout_body(relayout, &builder, edit_call, data);
        builder_finish(&builder);
    }
    builder_free(&builder);
}
