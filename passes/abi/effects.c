// Updates the function attributes that a plan makes false: memory effects, and those that count arguments.
#include "passes/abi/plan.h"

typedef struct {
    Module *module;
    const Plan *plan;
} AttributeUpdate;

static Value phrase_word(Module *module, const char *word) {
    return make_value(VALUE_WORD, symbol_of(module, word));
}

// memory(...) is a default access and `location: access` entries. This gives it `argmem: readwrite`.
static AttributeId update_memory(Module *module, const Plan *plan, AttributeId id) {
    List items = list_of(module, attribute_of(module, id)->arguments);
    Value comma = phrase_word(module, ","), argmem = phrase_word(module, "argmem");
    IdVector kept = {0};
    bool has_default = false, names_argmem = false;
    for (uint32_t start = 0, end = 0; start < items.count; start = ++end) {
        while (end < items.count && items.items[end] != comma)
            end++;
        bool is_default = end == start + 1;
        names_argmem |= items.items[start] == argmem;
        if (items.items[start] == argmem || (is_default && items.items[start] == phrase_word(module, "none")))
            continue;
        has_default |= is_default;
        for (uint32_t i = start; i < end; i++)
            vector_push(module->context, &kept, items.items[i]);
        vector_push(module->context, &kept, comma);
    }
    // What was reached through a pointer inside an aggregate fell under the default, and is now argument memory.
    if (plan->adds_memory || (has_default && names_argmem)) {
        Value entry[] = {argmem, phrase_word(module, ":"), phrase_word(module, "readwrite")};
        for (size_t i = 0; i < COUNT_OF(entry); i++)
            vector_push(module->context, &kept, entry[i]);
        id = attribute_intern(
            module, &(Attribute){.kind = ATTRIBUTE_memory, .arguments = list_intern(module, kept.items, kept.count)});
    }
    vector_free(module->context, &kept);
    return id;
}

static AttributeId update_allocsize(Module *module, const Plan *plan, AttributeId id) {
    List items = list_of(module, attribute_of(module, id)->arguments);
    Phrase updated = 0;
    for (uint32_t i = 0; i < items.count; i++) {
        Value item = items.items[i];
        if (value_tag(item) == VALUE_NUMBER) {
            uint32_t index = value_index(item);
            if (index >= plan->fixed_count || plan->arguments[index].kind != ABI_DIRECT)
                return 0;
            item = number_value(module, plan->arguments[index].position);
        }
        updated = list_append(module, updated, item);
    }
    return attribute_intern(module, &(Attribute){.kind = ATTRIBUTE_allocsize, .arguments = updated});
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
