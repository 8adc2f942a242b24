// Finds the named structs that are still mentioned, and leaves the others out of the module.
#include "passes/extract/extract.h"

typedef struct {
    Module *module;
    bool *is_used; // by TypeId
    IdVector work;
} TypeUses;

static void use_type(TypeUses *uses, TypeId type) {
    if (uses->is_used[type])
        return;
    uses->is_used[type] = true;
    vector_push(uses->module->context, &uses->work, type);
}

static void use_attribute_types(TypeUses *uses, AttributeSet set) {
    List attributes = list_of(uses->module, set);
    for (uint32_t i = 0; i < attributes.count; i++)
        use_type(uses, attribute_of(uses->module, attributes.items[i])->type);
}

static void use_signature_types(TypeUses *uses, const Signature *signature) {
    use_type(uses, signature->type);
    use_attribute_types(uses, signature->function);
    use_attribute_types(uses, signature->result);
    List parameters = list_of(uses->module, signature->parameters);
    for (uint32_t i = 0; i < parameters.count; i++)
        use_attribute_types(uses, parameters.items[i]);
}

static void use_global_types(TypeUses *uses, const Global *global) {
    use_type(uses, global->type);
    use_type(uses, global->value_type);
    use_signature_types(uses, &global->signature);
    use_attribute_types(uses, global->unknown_prefix);
    use_attribute_types(uses, global->unknown_suffix);
    FOR_EACH_INST(value, uses->module, global->body) {
        const Inst *inst = inst_of(uses->module, value);
        use_type(uses, inst->type);
        if (inst->opcode == OP_getelementptr)
            use_type(uses, inst->source_type);
        if (inst->opcode == OP_alloca)
            use_type(uses, inst->allocated_type);
        if (inst_is(inst, IS_CALL))
            use_signature_types(uses, &call_site_of(uses->module, inst)->signature);
    }
}

static void use_constant_types(TypeUses *uses, const Constant *constant) {
    use_type(uses, constant->type);
    if (constant->kind == CONSTANT_EXPRESSION && constant->opcode == OP_getelementptr)
        use_type(uses, constant->source_type);
}

static void use_types_of_what_is_left(TypeUses *uses, const Reach *left) {
    Module *module = uses->module;
    for (uint32_t index = 1; index < module->globals.count; index++)
        if (reach_has(left, make_value(VALUE_GLOBAL, index)))
            use_global_types(uses, pool_at(&module->globals, index));
    for (uint32_t index = 1; index < module->constants.count; index++)
        if (reach_has(left, make_value(VALUE_CONSTANT, index)))
            use_constant_types(uses, pool_at(&module->constants, index));
    for (uint32_t i = 0; i < module->groups.count; i++)
        use_attribute_types(uses, module->groups.items[i].attributes);
    while (uses->work.count) {
        TypeId type = uses->work.items[--uses->work.count];
        List members = type_members(module, type);
        use_type(uses, type_of(module, type)->element);
        for (uint32_t i = 0; i < members.count; i++)
            use_type(uses, members.items[i]);
    }
}

void extract_remove_unused_types(const Reach *left) {
    Module *module = left->module;
    TypeUses uses = {.module = module, .is_used = context_allocate(module->context, module->types.count, sizeof(bool))};
    use_types_of_what_is_left(&uses, left);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->named_types.count; i++)
        if (uses.is_used[module->named_types.items[i]])
            module->named_types.items[count++] = module->named_types.items[i];
    module->named_types.count = count;
    context_free(module->context, uses.is_used);
    vector_free(module->context, &uses.work);
}
