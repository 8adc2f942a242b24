// Respells the string attributes that an older version reads and overlooks, or misreads.
#include "passes/downgrade/downgrade.h"

static const struct {
    const char *name, *value, *text;
    Version from;
    uint8_t treatment;
} string_treatments[] = {
#define STRING_ATTRIBUTE(name, value, from, treatment, text) {name, value, text, from, TREATMENT_##treatment},
#include "passes/downgrade/treatments.def"
};

AttributeId apply_attribute_row(Downgrade *downgrade, const char *name, Treatment treatment, const char *text,
                                Place place) {
    Module *module = downgrade->module;
    if (treatment == TREATMENT_APPROXIMATED)
        warn_of_approximation(downgrade, place, name, text);
    else
        tally_construct(downgrade, treatment, name);
    if (treatment != TREATMENT_RESPELLED)
        return 0;
    Text value = text_of(text);
    Symbol key = intern_copy(&module->interner, text_split(&value, '='));
    return attribute_string(module, key, value.size ? value.data : NULL);
}

AttributeId downgrade_string_attribute(Downgrade *downgrade, AttributeId id, Place place) {
    Module *module = downgrade->module;
    for (size_t i = 0; id && i < COUNT_OF(string_treatments); i++) {
        const Attribute *attribute = attribute_of(module, id);
        const char *value = string_treatments[i].value;
        if (downgrade->version >= string_treatments[i].from ||
            (downgrade->was_readable && string_treatments[i].treatment == TREATMENT_DROPPED))
            continue;
        if (!symbol_is(module, attribute->name, string_treatments[i].name) ||
            (*value != '*' && !symbol_is(module, attribute->value, value)))
            continue;
        const char *name = attribute_string_of(module, attribute);
        if (string_treatments[i].treatment == TREATMENT_REFUSED)
            refuse_construct(downgrade, place, name, string_treatments[i].from);
        id = apply_attribute_row(downgrade, name, (Treatment)string_treatments[i].treatment, string_treatments[i].text,
                                 place);
    }
    return id;
}
