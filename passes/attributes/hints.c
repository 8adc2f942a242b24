// Drops hints, and knows the places where one is more than a hint.
#include "passes/attributes/hints.h"

typedef struct {
    const Module *module;
    bool keeps_alignment, keeps_noreturn, keeps_noinline;
    AttributeSet set;
} HintFilter;

// Without `align`, such a pointer is taken to have the alignment of its type, which can be larger.
static bool passes_pointee(const Module *module, AttributeSet set) {
    return attributes_find_trait(module, set, PASSES_POINTEE);
}

bool alignment_has_meaning(const Module *module, const AttributePlace *place, AttributeSet set) {
    if (place->position != ON_PARAMETER)
        return place->position == ON_FUNCTION;
    // A GPU's runtime allocates what a kernel's parameters point to.
    if (convention_is(place->signature->convention, IS_KERNEL) || passes_pointee(module, set))
        return true;
    const Global *callee = place->call ? called_function(module, place->call) : NULL;
    if (callee && global_is_intrinsic(callee))
        return !intrinsic_is(callee->intrinsic, DEFAULTS_TO_UNALIGNED);
    return callee && passes_pointee(module, signature_parameter(module, &callee->signature, place->parameter));
}

// Of several values for one name, the last counts.
static bool has_idle_value(const HintFilter *filter, const Attribute *attribute) {
    const StringAttributeInfo *info = string_attribute_info(attribute);
    return info && *info->idle_value &&
           symbol_is(filter->module, attributes_find_string(filter->module, filter->set, attribute->name)->value,
                     info->idle_value);
}

static AttributeId drop_if_hint(void *data, AttributeId id) {
    const HintFilter *filter = data;
    const Attribute *attribute = attribute_of(filter->module, id);
    switch (attribute->kind) {
    case ATTRIBUTE_align:
        return filter->keeps_alignment ? id : 0;
    case ATTRIBUTE_noreturn:
        return filter->keeps_noreturn ? id : 0;
    case ATTRIBUTE_noinline:
        return filter->keeps_noinline ? id : 0;
    default:
        return attribute_is(attribute, IS_HINT) || has_idle_value(filter, attribute) ? 0 : id;
    }
}

AttributeSet attributes_without_hints(Module *module, AttributeSet set, bool keeps_alignment, bool keeps_noreturn) {
    // The body of a naked function makes sense only as a function of its own.
    HintFilter filter = {module, keeps_alignment, keeps_noreturn, attributes_find(module, set, ATTRIBUTE_naked) != NULL,
                         set};
    return attributes_map(module, set, drop_if_hint, &filter);
}
