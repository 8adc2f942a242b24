// The table of the attributes that need another.
#include "ir/attribute_requirements.h"

#include "ir/ir.h"

const AttributeRequirement attribute_requirements[] = {
    {{ATTRIBUTE_optnone, 0}, {ATTRIBUTE_noinline, 0}, 7},
    {{ATTRIBUTE_STRING, SYMBOL_sign_return_address_key}, {ATTRIBUTE_STRING, SYMBOL_sign_return_address}, 19},
};

const Attribute *attributes_find_name(const Module *module, AttributeSet set, AttributeName name) {
    return name.string ? attributes_find_string(module, set, name.string) : attributes_find(module, set, name.kind);
}

const Attribute *attributes_find_required(const Module *module, AttributeSet set, const Attribute *attribute) {
    for (size_t i = 0; i < ATTRIBUTE_REQUIREMENT_COUNT; i++) {
        AttributeName dependent = attribute_requirements[i].dependent;
        if (attribute->kind == dependent.kind && (!dependent.string || attribute->name == dependent.string))
            return attributes_find_name(module, set, attribute_requirements[i].required);
    }
    return NULL;
}
