// Carries out the fates of attributes and attachments.
#include "passes/abi/effects.h"

typedef struct {
    Module *module;
    const Plan *plan;
    unsigned changes; // those that concern the set
    bool is_of_plan;  // the set belongs to the plan's signature, and not to a callee with another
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
    if ((plan->changes & ADDS_MEMORY) || (has_default && names_argmem)) {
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

// For the fates with IS_UPDATED. Gives the form that is still true, or 0.
static AttributeId updated_attribute(const AttributeUpdate *update, AttributeId id) {
    Module *module = update->module;
    switch (attribute_fate(module, attribute_of(module, id))) {
    case FATE_MEMORY:
        return update->changes & HIDES_POINTERS ? 0 : update_memory(module, update->plan, id);
    case FATE_INACCESSIBLE:
        return ATTRIBUTE_inaccessiblemem_or_argmemonly;
    case FATE_ALLOCSIZE:
        return (update->changes & CHANGES_RESULT) || !update->is_of_plan ? 0
                                                                         : update_allocsize(module, update->plan, id);
    case FATE_CAPTURES:
        return (update->changes & REPLACES_VALUE) || captures_names_result(module, attribute_of(module, id)) ? 0 : id;
    default:
        return 0;
    }
}

static AttributeId follow_fate(void *data, AttributeId id) {
    const AttributeUpdate *update = data;
    const Attribute *attribute = attribute_of(update->module, id);
    Fate fate = attribute_fate(update->module, attribute);
    // An unknown word may not suit the new type. LLVM takes a string anywhere.
    if (attribute->kind == ATTRIBUTE_UNKNOWN)
        fate = FATE_OF_VALUE;
    if (!(fate & update->changes))
        return id;
    return fate & IS_UPDATED ? updated_attribute(update, id) : 0;
}

static AttributeId follow_fate_without_hint(void *data, AttributeId id) {
    const Attribute *attribute = attribute_of(((AttributeUpdate *)data)->module, id);
    return attribute->kind == ATTRIBUTE_STRING && attribute->name == SYMBOL_irtx_c_type ? 0 : follow_fate(data, id);
}

static unsigned changes_to_value(const Passing *passing) {
    if (passing->kind == ABI_DIRECT)
        return 0;
    if (passing->kind == ABI_COERCE)
        return REPLACES_VALUE;
    return passing->is_in_memory ? MOVES_POINTEE : REPLACES_VALUE | MOVES_TO_MEMORY;
}

AttributeSet surviving_attributes(Module *module, const Plan *plan, const Passing *passing) {
    AttributeUpdate update = {module, plan, changes_to_value(passing) | (plan->changes & CHANGES_RESULT), true};
    return attributes_map(module, passing->attributes, follow_fate_without_hint, &update);
}

ListId surviving_attachments(Module *module, ListId attachments, unsigned changes) {
    ListId surviving = attachments;
    for (uint32_t i = 0; i < attachment_count(module, attachments); i++) {
        Symbol kind = attachment_at(module, attachments, i).kind;
        if (attachment_fate(kind) & changes)
            surviving = attachment_remove(module, surviving, kind);
    }
    return surviving;
}

// LLVM applies a function's attributes, and `captures`, to a direct call of any type.
void weaken_callee(Module *module, const Plan *plan, Signature *callee, const Plan *own) {
    bool is_lowered_alike = own && own->type == plan->type;
    if (!plan->changes || (is_lowered_alike && own->count == plan->count))
        return;
    // Variadic arguments leave the result and the fixed arguments where the function's own plan puts them.
    unsigned changes = is_lowered_alike ? plan->changes & ~(unsigned)CHANGES_SIGNATURE : plan->changes;
    callee->function =
        attributes_map(module, callee->function, follow_fate, &(AttributeUpdate){module, plan, changes, false});
    for (uint32_t i = 0; !own && i < list_of(module, callee->parameters).count; i++) {
        AttributeSet set = signature_parameter(module, callee, i);
        if (attributes_find(module, set, ATTRIBUTE_captures))
            signature_set_parameter(module, callee, i, attributes_remove(module, set, ATTRIBUTE_captures));
    }
}

void plan_apply(Module *module, Plan *plan, Signature *signature) {
    if (signature->function != plan->last_attributes) {
        plan->last_attributes = signature->function;
        plan->last_updated = attributes_map(module, signature->function, follow_fate,
                                            &(AttributeUpdate){module, plan, plan->changes, true});
    }
    signature->function = plan->last_updated;
    signature->type = plan->lowered_type;
    signature->result = plan->lowered_result;
    signature->parameters = plan->lowered_parameters;
}
