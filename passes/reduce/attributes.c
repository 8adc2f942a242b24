// The reduction of attributes. An item is one attribute in one place, so each use of a group has its own.
// Attributes that can only go together share an item: a repeat within a set, and those that a musttail call must
// have in common with its caller.
#include "ir/attribute_requirements.h"
#include "passes/attributes/places.h"
#include "passes/attributes/version_needs.h"
#include "passes/reduce/reduction.h"

// Each candidate takes time in proportion to this, and a short text that shares a long group can reach any number.
enum { MOST_REDUCED_ATTRIBUTES = 1 << 24 };

typedef struct {
    Module *module;
    const uint64_t *kept; // NULL while the items are only listed
    IdVector requirements;
    const AttributePlace *place;
    uint32_t first_item_of_set;
    Map item_by_name;      // the latest item with this name, plus 1
    Map item_by_parameter; // by the index and the kind: the latest item on a function's parameter, plus 1
} AttributeItems;

static uint64_t attribute_name_key(const Attribute *attribute) {
    return key_pair(attribute->kind, attribute->name);
}

// LangRef, "call": the attributes that affect the ABI must match, except under the conventions made for tail calls.
static bool must_match_caller(const Module *module, const AttributePlace *place, const Attribute *attribute) {
    if (!place->call || place->call->operation != WORD_musttail || place->position != ON_PARAMETER ||
        place->signature->convention == CONVENTION_tailcc || place->signature->convention == CONVENTION_swifttailcc)
        return false;
    if (place->parameter >= type_members(module, place->global->value_type).count)
        return false;
    return attribute_is(attribute, AFFECTS_ABI);
}

static uint64_t parameter_key(const AttributePlace *place, const Attribute *attribute) {
    return key_pair(place->parameter, attribute->kind);
}

// The item that an attribute shares with an earlier one, plus 1; or 0.
static uint32_t find_shared_item(const AttributeItems *items, const Attribute *attribute) {
    if (must_match_caller(items->module, items->place, attribute))
        return map_get(&items->item_by_parameter, parameter_key(items->place, attribute));
    uint32_t same_name = map_get(&items->item_by_name, attribute_name_key(attribute));
    return same_name > items->first_item_of_set ? same_name : 0;
}

static uint32_t find_or_add_item(AttributeItems *items, const Attribute *attribute) {
    Context *context = items->module->context;
    uint32_t shared = find_shared_item(items, attribute);
    if (shared)
        return shared - 1;
    vector_push(context, &items->requirements, NO_REQUIREMENT);
    map_set(context, &items->item_by_name, attribute_name_key(attribute), items->requirements.count);
    if (!items->place->call && items->place->position == ON_PARAMETER)
        map_set(context, &items->item_by_parameter, parameter_key(items->place, attribute), items->requirements.count);
    return items->requirements.count - 1;
}

static AttributeId keep_chosen_attribute(void *data, AttributeId id) {
    AttributeItems *items = data;
    const Attribute *attribute = attribute_of(items->module, id);
    if (attribute_is(attribute, IS_NEVER_REDUCED))
        return id;
    uint32_t item = find_or_add_item(items, attribute);
    return !items->kept || item_is_kept(items->kept, item) ? id : 0;
}

static void note_required_items(AttributeItems *items, AttributeSet set) {
    FOR_EACH_ATTRIBUTE(each, items->module, set) {
        const Attribute *required = attributes_find_required(items->module, set, each.record);
        if (required)
            items->requirements.items[find_shared_item(items, each.record) - 1] = find_shared_item(items, required) - 1;
    }
}

static AttributeSet keep_chosen_attributes(void *data, const AttributePlace *place, AttributeSet set) {
    AttributeItems *items = data;
    items->place = place;
    items->first_item_of_set = items->requirements.count;
    AttributeSet chosen = attributes_map(items->module, set, keep_chosen_attribute, items);
    if (!items->kept)
        note_required_items(items, set);
    return chosen;
}

static IdVector walk_attribute_items(Module *module, const uint64_t *kept) {
    AttributeItems items = {.module = module, .kept = kept};
    module_map_attribute_sets(module, WITHOUT_INTRINSICS, keep_chosen_attributes, &items);
    map_free(module->context, &items.item_by_name);
    map_free(module->context, &items.item_by_parameter);
    return items.requirements;
}

typedef struct {
    Module *module;
    uint64_t count;
} AttributeTally;

static AttributeSet count_attribute_uses(void *data, const AttributePlace *place, AttributeSet set) {
    AttributeTally *tally = data;
    tally->count += list_of(tally->module, attributes_expand(tally->module, set)).count;
    if (tally->count > MOST_REDUCED_ATTRIBUTES)
        module_fail(tally->module, place->call ? place->call->place : place->global->place,
                    "there are more than %d attributes to reduce, counting each use of a group; "
                    "drop some with strip-attributes first",
                    MOST_REDUCED_ATTRIBUTES);
    return set;
}

void reduce_attributes(Cut *cut) {
    Module *module = cut->module;
    if (!cut->kept) {
        module_map_attribute_sets(module, WITHOUT_INTRINSICS, count_attribute_uses, &(AttributeTally){module, 0});
        cut->requirements = walk_attribute_items(module, NULL);
        return;
    }
    uint32_t unmet_count = find_unmet_needs(module).count;
    walk_attribute_items(module, cut->kept);
    cut->is_invalid = find_unmet_needs(module).count != unmet_count;
    cut->taken_count = cut->rules.prunes; // an attribute may have been the last use of a type
}
