// The tables of attributes, and making attributes and signatures.
#include "ir/ir.h"

const AttributeInfo attribute_table[ATTRIBUTE_STRING + SPARE_ROW] = {
    {.name = ""},
#define ATTRIBUTE(name, arguments, places, values, traits, fate, from, until)                                          \
    {NAME_IN_PLACE(#name), ARGUMENTS_##arguments, places, FOR_##values, traits, FATE_##fate, {from, until}},
#include "ir/attributes.def"
};

static const StringAttributeInfo string_attribute_table[] = {
#define STRING_ATTRIBUTE(id, name, traits, fate, idle_value) {traits, FATE_##fate, idle_value},
#include "ir/string_attributes.def"
};

const StringAttributeInfo *string_attribute_info(const Attribute *attribute) {
    uint32_t row = attribute->name - FIRST_STRING_ATTRIBUTE;
    return attribute->kind == ATTRIBUTE_STRING && row < COUNT_OF(string_attribute_table) ? &string_attribute_table[row]
                                                                                         : NULL;
}

bool attribute_is(const Attribute *attribute, unsigned traits) {
    if (attribute->kind < ATTRIBUTE_STRING)
        return attribute_table[attribute->kind].traits & traits;
    return string_attribute_info(attribute) && (string_attribute_info(attribute)->traits & traits);
}

void attributes_init(Module *module) {
    pool_add(module->context, &module->attributes);
    for (uint32_t kind = 1; kind < ATTRIBUTE_STRING; kind++) {
        Symbol name = symbol_in_place(module, attribute_table[kind].name);
        symbol_entry(module, name)->classes[CLASS_ATTRIBUTE] = (uint8_t)kind;
        *attribute_of(module, pool_add(module->context, &module->attributes)) = (Attribute){.kind = kind, .name = name};
    }
}

AttributeId attribute_intern(Module *module, const Attribute *shape) {
    Attribute key = *shape;
    if (key.kind < ATTRIBUTE_STRING) {
        if (!key.type && !key.arguments && !key.number)
            return key.kind;
        key.name = attribute_of(module, key.kind)->name;
    }
    uint32_t hash = hash_record(&key, sizeof key);
    FOR_EACH_SLOT(slot, &module->attribute_index, hash) {
        if (slot->hash == hash && memcmp(attribute_of(module, slot->id), &key, sizeof key) == 0)
            return slot->id;
    }
    AttributeId attribute = pool_add(module->context, &module->attributes);
    *attribute_of(module, attribute) = key;
    hash_index_add(module->context, &module->attribute_index, hash, attribute);
    if (key.kind == ATTRIBUTE_GROUP && key.number >= module->next_group_number)
        module->next_group_number = key.number + 1;
    return attribute;
}

AttributeId attribute_with_number(Module *module, AttributeKind kind, uint64_t number) {
    return attribute_intern(module, &(Attribute){.kind = kind, .number = number});
}

AttributeId attribute_with_type(Module *module, AttributeKind kind, TypeId type) {
    return attribute_intern(module, &(Attribute){.kind = kind, .type = type});
}

AttributeId attribute_string(Module *module, Symbol name, const char *value_or_null) {
    Attribute shape = {.kind = ATTRIBUTE_STRING, .name = name};
    if (value_or_null)
        shape.value = symbol_of(module, value_or_null);
    return attribute_intern(module, &shape);
}

TypeId attribute_pointee(const Module *module, const Attribute *attribute, TypeId pointer) {
    return attribute->type || !type_is_pointer(module, pointer) ? attribute->type : type_of(module, pointer)->element;
}

void signature_set_parameters(Module *module, Signature *signature, const AttributeSet *sets, uint32_t count) {
    while (count && !sets[count - 1])
        count--;
    signature->parameters = list_intern(module, sets, count);
}

void signature_set_parameter(Module *module, Signature *signature, uint32_t index, AttributeSet set) {
    List old = list_of(module, signature->parameters);
    uint32_t count = index < old.count ? old.count : index + 1;
    AttributeSet *sets = context_allocate(module->context, count, sizeof *sets);
    memcpy(sets, old.items, old.count * sizeof *sets);
    sets[index] = set;
    signature_set_parameters(module, signature, sets, count);
    context_free(module->context, sets);
}

void signature_set_convention(Module *module, Signature *signature, Word word) {
    signature->convention = word_table[word].convention;
    signature->convention_name = signature->convention ? symbol_of(module, word_table[word].name) : 0;
}
