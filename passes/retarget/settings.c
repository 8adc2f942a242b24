// Drops or refuses the function attributes, module flags and linker options that are for the old target.
#include "passes/retarget/retarget.h"

typedef enum { SETTING_DROPPED, SETTING_DROPPED_UNLESS_INLINE, SETTING_REFUSED } SettingFate;

static const struct {
    uint32_t changes;
    SettingFate fate;
    const char *names;
} tied_settings[] = {
#define SETTINGS(changes, fate, names) {changes, SETTING_##fate, names},
#include "passes/retarget/ties.def"
};

// `value` is the setting's string, or 0.
static bool keeps_setting(const Retarget *retarget, Symbol name, Symbol value, Place place) {
    Module *module = retarget->module;
    for (size_t i = 0; i < COUNT_OF(tied_settings); i++) {
        if (!(retarget->changes & tied_settings[i].changes) ||
            !name_matches(symbol_text(module, name), tied_settings[i].names))
            continue;
        if (tied_settings[i].fate == SETTING_REFUSED)
            refuse_retarget(
                retarget, place,
                arena_format(module->context, "\"%s\" belongs to the old target", symbol_string(module, name)));
        return tied_settings[i].fate == SETTING_DROPPED_UNLESS_INLINE && symbol_is(module, value, "inline-asm");
    }
    return true;
}

typedef struct {
    const Retarget *retarget;
    Place place;
} AttributeFilter;

static AttributeId unless_for_old_target(void *data, AttributeId attribute) {
    const AttributeFilter *filter = data;
    const Attribute *record = attribute_of(filter->retarget->module, attribute);
    if (attribute_is(record, NAMES_PROCESSOR))
        return 0;
    return record->kind != ATTRIBUTE_STRING ||
                   keeps_setting(filter->retarget, record->name, record->value, filter->place)
               ? attribute
               : 0;
}

// An edit merges a set into one group. With a long group among other attributes, each user would get its own copy.
static bool shares_long_group(const Module *module, List items) {
    enum { LONGEST_COPIED_GROUP = 64 };
    for (uint32_t i = 0; items.count > 1 && i < items.count; i++) {
        const Attribute *item = attribute_of(module, items.items[i]);
        if (item->kind == ATTRIBUTE_GROUP &&
            list_of(module, attribute_group_contents(module, item->number)).count > LONGEST_COPIED_GROUP)
            return true;
    }
    return false;
}

static AttributeSet retarget_each_attribute(Retarget *retarget, List items, Place place) {
    Module *module = retarget->module;
    IdVector kept = {0};
    for (uint32_t i = 0; i < items.count; i++) {
        List item =
            list_of(module, retarget_function_attributes(retarget, list_intern(module, &items.items[i], 1), place));
        if (item.count)
            vector_push(module->context, &kept, item.items[0]);
    }
    AttributeSet set = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
    return set;
}

AttributeSet retarget_function_attributes(Retarget *retarget, AttributeSet set, Place place) {
    Module *module = retarget->module;
    uint32_t known = map_get(&retarget->function_attributes, set);
    if (known)
        return known - 1;
    List items = list_of(module, set);
    AttributeSet result = shares_long_group(module, items)
                              ? retarget_each_attribute(retarget, items, place)
                              : attributes_map(module, set, unless_for_old_target, &(AttributeFilter){retarget, place});
    map_set(module->context, &retarget->function_attributes, set, result + 1);
    return result;
}

static void retarget_module_flags(const Retarget *retarget) {
    Module *module = retarget->module;
    NamedMetadata *flags = named_metadata_find(module, SYMBOL_llvm_module_flags);
    if (!flags)
        return;
    List nodes = list_of(module, flags->nodes);
    IdVector kept = {0};
    for (uint32_t i = 0; i < nodes.count; i++) {
        ModuleFlag flag;
        if (!read_module_flag(module, nodes.items[i], &flag) ||
            keeps_setting(retarget, flag.name, value_tag(flag.value) == VALUE_NODE_STRING ? value_index(flag.value) : 0,
                          node_of(module, nodes.items[i])->place))
            vector_push(module->context, &kept, nodes.items[i]);
    }
    flags->nodes = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
}

static void drop_linker_input(const Retarget *retarget, Symbol name) {
    Module *module = retarget->module;
    NamedMetadata *options = named_metadata_find(module, name);
    if (!options || !list_of(module, options->nodes).count)
        return;
    module_warn(module, options->place,
                "'!%s' is dropped, since it is for the old target's linker; give the new one what it needs",
                symbol_string(module, name));
    options->nodes = 0;
}

void retarget_module_settings(const Retarget *retarget) {
    retarget_module_flags(retarget);
    module_state_float_abi(retarget->module, retarget->target);
    if (!(retarget->changes & CHANGES_FORMAT))
        return;
    drop_linker_input(retarget, SYMBOL_llvm_linker_options);
    drop_linker_input(retarget, SYMBOL_llvm_dependent_libraries);
}
