// Searching and editing sets of attributes, and the groups that they refer to.
#include "ir/ir.h"

// Thousands of functions may share one group, so a longer one gets an index: Module.group_members.
enum { LONGEST_SEARCHED_GROUP = 32 };

AttributeSet attribute_group_contents(const Module *module, uint64_t number) {
    uint32_t found = map_get(&module->group_by_number, number);
    return found ? module->groups.items[found - 1].attributes : 0;
}

// A symbol's number leaves the top bit free, which tells the string "cold" from the word.
static uint64_t member_key(AttributeSet contents, AttributeKind kind, Symbol name) {
    return key_pair(contents, name | (uint32_t)(kind == ATTRIBUTE_STRING) << 31);
}

static AttributeSet group_reference(Module *module, uint32_t number) {
    AttributeId reference = attribute_with_number(module, ATTRIBUTE_GROUP, number);
    return list_intern(module, &reference, 1);
}

void attribute_group_define(Module *module, uint32_t number, AttributeSet contents) {
    Context *context = module->context;
    uint32_t earlier = map_get(&module->group_by_number, number);
    if (earlier) {
        map_set(context, &module->group_by_contents, module->groups.items[earlier - 1].attributes, 0);
        module->groups.items[earlier - 1].attributes = contents;
    } else {
        vector_push(context, &module->groups, (AttributeGroup){number, contents, NO_PLACE});
        map_set(context, &module->group_by_number, number, module->groups.count);
    }
    map_set(context, &module->group_by_contents, contents, group_reference(module, number));
    List members = list_of(module, contents);
    for (uint32_t i = 0; members.count > LONGEST_SEARCHED_GROUP && i < members.count; i++) {
        const Attribute *member = attribute_of(module, members.items[i]);
        map_set(context, &module->group_members, member_key(contents, member->kind, member->name), members.items[i]);
    }
}

bool next_attribute(const Module *module, AttributeCursor *cursor) {
    while (cursor->group.count || cursor->items.count) {
        bool is_in_group = cursor->group.count;
        List *rest = is_in_group ? &cursor->group : &cursor->items;
        rest->count--;
        cursor->id = *rest->items++;
        cursor->record = attribute_of(module, cursor->id);
        if (is_in_group || cursor->record->kind != ATTRIBUTE_GROUP)
            return true;
        cursor->group = list_of(module, attribute_group_contents(module, cursor->record->number));
    }
    return false;
}

bool attributes_use_group(const Module *module, AttributeSet set) {
    List items = list_of(module, set);
    for (uint32_t i = 0; i < items.count; i++)
        if (attribute_of(module, items.items[i])->kind == ATTRIBUTE_GROUP)
            return true;
    return false;
}

// Maps the expanded set, and gives it without groups.
static AttributeSet map_contents(Module *module, AttributeSet set, AttributeId (*map)(void *, AttributeId),
                                 void *data) {
    IdVector kept = {0};
    FOR_EACH_ATTRIBUTE(each, module, set) {
        AttributeId attribute = map ? map(data, each.id) : each.id;
        if (attribute)
            vector_push(module->context, &kept, attribute);
    }
    set = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
    return set;
}

AttributeSet attributes_expand(Module *module, AttributeSet set) {
    List items = list_of(module, set);
    if (!attributes_use_group(module, set))
        return set;
    if (items.count > 1)
        return map_contents(module, set, NULL, NULL);
    return attribute_group_contents(module, attribute_of(module, items.items[0])->number);
}

static uint32_t unused_group_number(Module *module) {
    if (module->next_group_number <= UINT32_MAX)
        return (uint32_t)module->next_group_number;
    // The highest is taken. Each number that is in use has its attribute already.
    uint32_t known_count = module->attributes.count;
    uint32_t number = known_count;
    while (attribute_with_number(module, ATTRIBUTE_GROUP, number) < known_count)
        number += known_count | 1;
    return number;
}

AttributeSet attributes_as_group(Module *module, AttributeSet expanded) {
    AttributeSet set = map_get(&module->group_by_contents, expanded);
    if (set || !expanded)
        return set;
    attribute_group_define(module, unused_group_number(module), expanded);
    return map_get(&module->group_by_contents, expanded);
}

static const Attribute *find_in_group(const Module *module, uint64_t number, AttributeKind kind, Symbol name) {
    AttributeSet contents = attribute_group_contents(module, number);
    List members = list_of(module, contents);
    if (members.count > LONGEST_SEARCHED_GROUP) {
        AttributeId member = map_get(&module->group_members, member_key(contents, kind, name));
        return member ? attribute_of(module, member) : NULL;
    }
    for (uint32_t i = members.count; i--;) {
        const Attribute *member = attribute_of(module, members.items[i]);
        if (member->name == name && member->kind == kind)
            return member;
    }
    return NULL;
}

static const Attribute *find_attribute(const Module *module, AttributeSet set, AttributeKind kind, Symbol name) {
    List items = list_of(module, set);
    for (uint32_t i = items.count; i--;) {
        const Attribute *attribute = attribute_of(module, items.items[i]);
        if (attribute->kind == ATTRIBUTE_GROUP)
            attribute = find_in_group(module, attribute->number, kind, name);
        if (attribute && attribute->name == name && attribute->kind == kind)
            return attribute;
    }
    return NULL;
}

const Attribute *attributes_find(const Module *module, AttributeSet set, AttributeKind kind) {
    return set ? find_attribute(module, set, kind, attribute_of(module, kind)->name) : NULL;
}

const Attribute *attributes_find_string(const Module *module, AttributeSet set, Symbol name) {
    return find_attribute(module, set, ATTRIBUTE_STRING, name);
}

const Attribute *attributes_find_trait(const Module *module, AttributeSet set, unsigned traits) {
    const Attribute *found = NULL;
    FOR_EACH_ATTRIBUTE(each, module, set) {
        if (attribute_is(each.record, traits))
            found = each.record;
    }
    return found;
}

// `set` with new contents, in a group if it used one.
static AttributeSet with_contents(Module *module, AttributeSet set, AttributeSet contents) {
    if (contents == attributes_expand(module, set))
        return set;
    return attributes_use_group(module, set) ? attributes_as_group(module, contents) : contents;
}

AttributeSet attributes_map(Module *module, AttributeSet set, AttributeId (*map)(void *data, AttributeId attribute),
                            void *data) {
    return with_contents(module, set, map_contents(module, set, map, data));
}

typedef struct {
    const Module *module;
    const Attribute *model;
    AttributeId replacement;
    bool was_found;
} AttributeSwap;

static AttributeId swap_attribute(void *data, AttributeId attribute) {
    AttributeSwap *swap = data;
    const Attribute *record = attribute_of(swap->module, attribute);
    if (record->kind != swap->model->kind || record->name != swap->model->name)
        return attribute;
    swap->was_found = true;
    return swap->replacement;
}

AttributeSet attributes_add(Module *module, AttributeSet set, AttributeId attribute) {
    AttributeSwap swap = {module, attribute_of(module, attribute), attribute, false};
    AttributeSet contents = map_contents(module, set, swap_attribute, &swap);
    return with_contents(module, set, swap.was_found ? contents : list_append(module, contents, attribute));
}

AttributeSet attributes_remove(Module *module, AttributeSet set, AttributeKind kind) {
    const Attribute *model = attributes_find(module, set, kind);
    return model ? attributes_map(module, set, swap_attribute, &(AttributeSwap){module, model, 0, false}) : set;
}
