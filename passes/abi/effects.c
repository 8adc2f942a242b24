// Updates the function attributes that a plan makes false: memory effects, and those that count arguments.
#include "passes/abi/plan.h"

typedef struct {
    Module *module;
    const Plan *plan;
} AttributeUpdate;

// Gives memory(...) the entry `argmem: readwrite`.
static AttributeId update_memory(Module *module, const Plan *plan, AttributeId id) {
    const Attribute *memory = attribute_of(module, id);
    VECTOR(MemoryEntry) kept = {0};
    bool has_default = false, names_argmem = false;
    for (uint32_t i = 0; i < memory_entry_count(module, memory); i++) {
        MemoryEntry entry = memory_entry(module, memory, i);
        bool is_argmem = entry.location == term_value(TERM_argmem);
        names_argmem |= is_argmem;
        if (is_argmem || (!entry.location && entry.access == term_value(TERM_none)))
            continue;
        has_default |= !entry.location;
        vector_push(module->context, &kept, entry);
    }
    // What was reached through a pointer inside an aggregate fell under the default, and is now argument memory.
    if (plan->adds_memory || (has_default && names_argmem)) {
        vector_push(module->context, &kept, (MemoryEntry){term_value(TERM_argmem), term_value(TERM_readwrite)});
        id = attribute_memory(module, kept.items, kept.count);
    }
    vector_free(module->context, &kept);
    return id;
}

static AttributeId update_allocsize(Module *module, const Plan *plan, AttributeId id) {
    NumberPair indices = attribute_number_pair(module, attribute_of(module, id));
    for (uint32_t i = 0; i < indices.count; i++) {
        uint64_t index = (uint64_t)indices.items[i];
        if (index >= plan->fixed_count || plan->arguments[index].kind != ABI_DIRECT)
            return 0;
        indices.items[i] = plan->arguments[index].position;
    }
    return attribute_with_number_pair(module, ATTRIBUTE_allocsize, indices);
}

static AttributeId update_effect(void *data, AttributeId id) {
    Module *module = ((AttributeUpdate *)data)->module;
    const Plan *plan = ((AttributeUpdate *)data)->plan;
    switch (attribute_of(module, id)->kind) {
    case ATTRIBUTE_memory:
        if (plan->coerces_pointers)
            return 0;
        return plan->adds_memory || plan->adds_pointers ? update_memory(module, plan, id) : id;
    case ATTRIBUTE_argmemonly:
    case ATTRIBUTE_inaccessiblemem_or_argmemonly:
        return plan->coerces_pointers ? 0 : id;
    case ATTRIBUTE_readnone:
    case ATTRIBUTE_readonly:
    case ATTRIBUTE_writeonly:
    case ATTRIBUTE_speculatable:
        return plan->adds_memory ? 0 : id;
    case ATTRIBUTE_inaccessiblememonly:
        return plan->adds_memory ? ATTRIBUTE_inaccessiblemem_or_argmemonly : id;
    default:
        return id;
    }
}

static AttributeId update_function_attribute(void *data, AttributeId id) {
    Module *module = ((AttributeUpdate *)data)->module;
    const Plan *plan = ((AttributeUpdate *)data)->plan;
    const Attribute *attribute = attribute_of(module, id);
    if (attribute->kind == ATTRIBUTE_allocsize)
        return update_allocsize(module, plan, id);
    // Its value holds argument indices.
    if (attribute->kind == ATTRIBUTE_STRING && symbol_is(module, attribute->name, "modular-format"))
        return plan->moves_arguments ? 0 : id;
    return update_effect(data, id);
}

void plan_widen_callee(Module *module, const Plan *plan, Signature *callee) {
    callee->function = attributes_map(module, callee->function, update_effect, &(AttributeUpdate){module, plan});
}

void plan_apply(Module *module, Plan *plan, Signature *signature) {
    if (signature->function != plan->last_attributes) {
        plan->last_attributes = signature->function;
        plan->last_updated =
            attributes_map(module, signature->function, update_function_attribute, &(AttributeUpdate){module, plan});
    }
    signature->function = plan->last_updated;
    signature->type = plan->lowered_type;
    signature->result = plan->lowered_result;
    signature->parameters = plan->lowered_parameters;
}
