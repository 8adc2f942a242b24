// The strip-attributes pass: drops the attributes that its options name, or with no option every hint.
#include "ir/attribute_requirements.h"
#include "ir/verify/verify.h"
#include "passes/attributes/hints.h"
#include "passes/attributes/version_needs.h"
#include "passes/pass.h"

// The names of string attributes are free, so only one this near to another name is taken for a typo.
enum { MOST_TYPO_DISTANCE = 2 };

// nounwind, target-cpu, "target-cpu" or target-cpu=x86-64.
typedef struct {
    Symbol name, value;
    bool is_only_string;
} ODD_SIZED AttributePattern;

typedef struct {
    Module *module;
    VECTOR(AttributePattern) patterns;
    Map stripped_sets; // the result, plus 1, by the set and the hints that its place needs
    NeededHints needed_in_module;
    bool has_changed; // by dropping a named attribute, which may have been needed, so the pass verifies
    AttributeSet set; // the one that is being mapped
} AttributeStripper;

static AttributeSet strip_hints(void *data, const AttributePlace *place, AttributeSet set) {
    AttributeStripper *stripper = data;
    Module *module = stripper->module;
    NeededHints needed = hints_needed_at(module, stripper->needed_in_module, place, set);
    uint32_t known = map_get(&stripper->stripped_sets, key_pair(set, needed));
    if (!known) {
        known = attributes_without_hints(module, set, needed) + 1;
        map_set(module->context, &stripper->stripped_sets, key_pair(set, needed), known);
    }
    return known - 1;
}

static bool is_named_attribute(const AttributeStripper *stripper, const Attribute *attribute) {
    for (uint32_t i = 0; i < stripper->patterns.count; i++) {
        const AttributePattern *pattern = &stripper->patterns.items[i];
        if (pattern->name == attribute->name && (!pattern->is_only_string || attribute->kind == ATTRIBUTE_STRING) &&
            (!pattern->value || pattern->value == attribute->value))
            return true;
    }
    return false;
}

static AttributeId drop_if_named(void *data, AttributeId id) {
    AttributeStripper *stripper = data;
    const Attribute *attribute = attribute_of(stripper->module, id);
    const Attribute *required = attributes_find_required(stripper->module, stripper->set, attribute);
    return is_named_attribute(stripper, attribute) || (required && is_named_attribute(stripper, required)) ? 0 : id;
}

static AttributeSet strip_named(void *data, const AttributePlace *place, AttributeSet set) {
    AttributeStripper *stripper = data;
    Module *module = stripper->module;
    uint32_t known = map_get(&stripper->stripped_sets, set);
    if (!known) {
        stripper->set = set;
        known = attributes_map(module, set, drop_if_named, stripper) + 1;
        map_set(module->context, &stripper->stripped_sets, set, known);
    }
    // Each LLVM needs it on more intrinsics than the last, so the verifier cannot tell.
    if (place->call && place->position == ON_PARAMETER && attributes_find(module, set, ATTRIBUTE_elementtype) &&
        !attributes_find(module, known - 1, ATTRIBUTE_elementtype))
        module_fail(module, place->call->place, "strip-attributes cannot drop 'elementtype' here, where LLVM needs it");
    stripper->has_changed |= known - 1 != set;
    return known - 1;
}

static Symbol unquoted_symbol(Module *module, const char *string) {
    Text text = text_of(string);
    bool is_quoted = text.size >= 2 && text.data[0] == '"' && text.data[text.size - 1] == '"';
    return intern_copy(&module->interner, is_quoted ? (Text){text.data + 1, text.size - 2} : text);
}

// A name that is no keyword and that the module lacks may be a string attribute of other modules, or a typo.
static void check_attribute_name(Module *module, Symbol name) {
    Suggestion keyword = {.typed = symbol_text(module, name)};
    Suggestion string = keyword;
    for (AttributeId id = 1; id < module->attributes.count; id++) {
        const Attribute *attribute = attribute_of(module, id);
        if (attribute->name == name)
            return;
        if (id < ATTRIBUTE_STRING || attribute->kind == ATTRIBUTE_STRING)
            suggestion_offer(id < ATTRIBUTE_STRING ? &keyword : &string, symbol_text(module, attribute->name));
    }
    if (keyword.nearest.data && keyword.distance <= MOST_TYPO_DISTANCE)
        fail(module->context, "strip-attributes knows no attribute '%s' (a string attribute can be put in quotes)%s",
             symbol_string(module, name), suggestion_hint(module->context, &keyword, ""));
    if (string.nearest.data && string.distance <= MOST_TYPO_DISTANCE)
        module_warn(module, NO_PLACE, "the module has no attribute '%s'%s", symbol_string(module, name),
                    suggestion_hint(module->context, &string, ""));
}

static AttributePattern read_attribute_pattern(Module *module, PassOption option) {
    AttributePattern pattern = {unquoted_symbol(module, option.key),
                                option.value ? unquoted_symbol(module, option.value) : 0,
                                option.value || option.key[0] == '"'};
    if (option.key[0] == '"')
        return pattern;
    if (!option.key[0] || strpbrk(option.key, "(, "))
        fail(module->context, "strip-attributes takes the bare names of attributes, with ';' between them, not '%s'",
             option.key);
    if (option.value && symbol_entry(module, pattern.name)->classes[CLASS_ATTRIBUTE])
        fail(module->context, "strip-attributes takes a value only for a string attribute, not for '%s'", option.key);
    check_attribute_name(module, pattern.name);
    return pattern;
}

static void verify_stripped_module(void *module) {
    verify_module(module, VERIFY_ALL);
}

static void strip_named_attributes(AttributeStripper *stripper) {
    Module *module = stripper->module;
    uint32_t unmet_count = find_unmet_needs(module).count;
    module_map_attribute_sets(module, WITH_INTRINSICS, strip_named, stripper);
    if (stripper->has_changed && !context_run(module->context, verify_stripped_module, module))
        fail(module->context, "the module is not valid without the attributes that strip-attributes was told to drop");
    UnmetNeeds unmet = find_unmet_needs(module);
    if (unmet.count > unmet_count)
        module_fail(module, unmet.last->place, "strip-attributes cannot drop what it was told to: %s", unmet.reason);
}

static void strip_all_hints(AttributeStripper *stripper) {
    stripper->needed_in_module = hints_needed_in_module(stripper->module);
    module_map_attribute_sets(stripper->module, WITHOUT_INTRINSICS, strip_hints, stripper);
}

void run_strip_attributes(const PassRun *run) {
    Module *module = run->module;
    AttributeStripper stripper = {.module = module};
    for (uint32_t i = 0; i < run->option_count; i++) {
        AttributePattern pattern = read_attribute_pattern(module, run->options[i]);
        vector_push(module->context, &stripper.patterns, pattern);
    }
    if (run->option_count)
        strip_named_attributes(&stripper);
    else
        strip_all_hints(&stripper);
    *run->has_verified = stripper.has_changed;
    map_free(module->context, &stripper.stripped_sets);
    vector_free(module->context, &stripper.patterns);
}
