// Searching and editing sets of attributes, and the groups that they refer to.
#include "ir/ir.h"

// Thousands of functions may share one group, so a longer one gets an index: Module.group_members.
enum { LONGEST_SEARCHED_GROUP = 32 };

enum { LONGEST_FREELY_COPIED_GROUP = 256, MOST_COPIED_GROUP_MEMBERS = 1 << 24 };

static AttributeGroup group_numbered(const Module *module, uint64_t number) {
    uint32_t found = map_get(&module->group_by_number, number);
    return found ? module->groups.items[found - 1] : (AttributeGroup){0};
}

AttributeSet attribute_group_contents(const Module *module, uint64_t number) {
    return group_numbered(module, number).attributes;
}

// A symbol's number leaves the top bit free, which tells the string "cold" from the word.
static uint64_t member_key(AttributeSet contents, AttributeKind kind, Symbol name) {
    return key_pair(contents, name | (uint32_t)(kind == ATTRIBUTE_STRING) << 31);
}

static AttributeSet group_reference(Module *module, uint32_t number) {
    AttributeId reference = attribute_with_number(module, ATTRIBUTE_GROUP, number);
    return list_intern(module, &reference, 1);
}

// Gives the meaningful members.
static AttributeSet index_long_group(Module *module, AttributeSet contents) {
    List members = list_of(module, contents);
    if (members.count <= LONGEST_SEARCHED_GROUP)
        return contents;
    IdVector meaningful = {0};
    Map is_listed = {0};
    for (uint32_t i = 0; i < members.count; i++) {
        const Attribute *member = attribute_of(module, members.items[i]);
        map_set(module->context, &module->group_members, member_key(contents, member->kind, member->name),
                members.items[i]);
        if ((member->kind == ATTRIBUTE_STRING && !string_attribute_info(member)) ||
            map_get(&is_listed, members.items[i]))
            continue;
        map_set(module->context, &is_listed, members.items[i], true);
        vector_push(module->context, &meaningful, members.items[i]);
    }
    AttributeSet set = list_intern(module, meaningful.items, meaningful.count);
    vector_free(module->context, &meaningful);
    map_free(module->context, &is_listed);
    return set;
}

void attribute_group_define(Module *module, uint32_t number, AttributeSet contents) {
    Context *context = module->context;
    AttributeGroup group = {number, contents, index_long_group(module, contents), NO_PLACE};
    uint32_t earlier = map_get(&module->group_by_number, number);
    if (earlier) {
        map_set(context, &module->group_by_contents, module->groups.items[earlier - 1].attributes, 0);
        module->groups.items[earlier - 1] = group;
    } else {
        vector_push(context, &module->groups, group);
        map_set(context, &module->group_by_number, number, module->groups.count);
    }
    map_set(context, &module->group_by_contents, contents, group_reference(module, number));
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
        AttributeGroup group = group_numbered(module, cursor->record->number);
        cursor->group = list_of(module, cursor->wants_meaningful ? group.meaningful : group.attributes);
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

// How many attributes an edit of a set such as `#0 cold` copies out of long groups.
static uint64_t copied_member_count(const Module *module, AttributeSet set) {
    List items = list_of(module, set);
    uint64_t total = 0;
    for (uint32_t i = 0; items.count > 1 && i < items.count; i++) {
        const Attribute *item = attribute_of(module, items.items[i]);
        uint32_t count =
            item->kind == ATTRIBUTE_GROUP ? list_of(module, attribute_group_contents(module, item->number)).count : 0;
        total += count > LONGEST_FREELY_COPIED_GROUP ? count : 0;
    }
    return total;
}

typedef struct {
    Map is_counted;
    uint64_t total;
} CopyTally;

static void tally_copies(Module *module, CopyTally *tally, AttributeSet set, Place place) {
    if (map_get(&tally->is_counted, set))
        return;
    map_set(module->context, &tally->is_counted, set, true);
    tally->total += copied_member_count(module, set);
    if (tally->total > MOST_COPIED_GROUP_MEMBERS)
        module_fail(module, place,
                    "editing the groups that stand beside other attributes would copy more than %d attributes",
                    MOST_COPIED_GROUP_MEMBERS);
}

// A short text can have many such sets and a long group. They are all counted before the first is copied.
static void require_affordable_copies(Module *module) {
    CopyTally tally = {0};
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        tally_copies(module, &tally, global->signature.function, global->place);
        FOR_EACH_INST(local, module, global->body) {
            const Inst *inst = inst_of(module, local);
            if (inst_is(inst, IS_CALL))
                tally_copies(module, &tally, call_site_of(module, inst)->signature.function, inst->place);
        }
    }
    map_free(module->context, &tally.is_counted);
    module->can_copy_groups = true;
}

// Maps the expanded set, and gives it without groups.
static AttributeSet map_contents(Module *module, AttributeSet set, AttributeId (*map)(void *, AttributeId),
                                 void *data) {
    if (!module->can_copy_groups && copied_member_count(module, set))
        require_affordable_copies(module);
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
    FOR_EACH_MEANINGFUL_ATTRIBUTE(each, module, set) {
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
