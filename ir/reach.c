// Reachability among constants, globals and metadata nodes, without recursion.
#include "ir/reach.h"

void reach_start(Reach *reach, const Module *module) {
    *reach = (Reach){.module = module};
    reach->counts[VALUE_CONSTANT] = module->constants.count;
    reach->counts[VALUE_GLOBAL] = module->globals.count;
    reach->counts[VALUE_NODE] = module->nodes.count;
    for (size_t tag = 0; tag < COUNT_OF(reach->marks); tag++)
        if (reach->counts[tag])
            reach->marks[tag] = context_allocate(module->context, reach->counts[tag], sizeof(bool));
}

void reach_allow_groups(Reach *reach, uint32_t count) {
    reach->counts[VALUE_GROUP] = count;
    reach->marks[VALUE_GROUP] = context_allocate(reach->module->context, count, sizeof(bool));
}

void reach_finish(Reach *reach) {
    Context *context = reach->module->context;
    for (size_t tag = 0; tag < COUNT_OF(reach->marks); tag++)
        context_free(context, reach->marks[tag]);
    context_free(context, reach->types);
    context_free(context, reach->attributes);
    vector_free(context, &reach->type_work);
    vector_free(context, &reach->work);
}

static bool can_be_reached(const Reach *reach, Value value) {
    return value && value_index(value) < reach->counts[value_tag(value)];
}

bool reach_has(const Reach *reach, Value value) {
    return can_be_reached(reach, value) && reach->marks[value_tag(value)][value_index(value)];
}

void reach_add(Reach *reach, Value value) {
    if (!can_be_reached(reach, value) || reach_has(reach, value))
        return;
    reach->marks[value_tag(value)][value_index(value)] = true;
    vector_push(reach->module->context, &reach->work, value);
}

static Value add_reached_value(void *reach, Value value) {
    reach_add(reach, value);
    return value;
}

void reach_follow_types(Reach *reach) {
    const Module *module = reach->module;
    reach->types = context_allocate(module->context, module->types.count, sizeof(bool));
    reach->attributes = context_allocate(module->context, module->attributes.count, sizeof(bool));
}

static TypeId queue_type(void *data, TypeId type) {
    Reach *reach = data;
    if (!reach->types[type])
        vector_push(reach->module->context, &reach->type_work, type);
    reach->types[type] = true;
    return type;
}

static AttributeId add_reached_attribute(void *data, AttributeId id) {
    Reach *reach = data;
    const Module *module = reach->module;
    Attribute *attribute = attribute_of(module, id);
    if (reach->attributes[id])
        return id;
    reach->attributes[id] = true;
    visit_attribute(&(Visitor){module, .data = reach, .type = queue_type}, attribute);
    List members =
        list_of(module, attribute->kind == ATTRIBUTE_GROUP ? attribute_group_contents(module, attribute->number) : 0);
    for (uint32_t i = 0; i < members.count; i++)
        add_reached_attribute(reach, members.items[i]);
    return id;
}

static Visitor reach_visitor(Reach *reach) {
    return (Visitor){reach->module, .data = reach, .value = add_reached_value, .type = reach->types ? queue_type : NULL,
                     .attribute = reach->types ? add_reached_attribute : NULL};
}

static void finish_queued_types(Reach *reach, const Visitor *visitor) {
    while (reach->type_work.count)
        visit_type(visitor, type_of(reach->module, reach->type_work.items[--reach->type_work.count]));
}

void reach_add_parts(Reach *reach, Value value) {
    Visitor visitor = reach_visitor(reach);
    visit_parts(&visitor, value);
    finish_queued_types(reach, &visitor);
}

void reach_whole_module(Reach *reach) {
    reach_follow_types(reach);
    Visitor visitor = reach_visitor(reach);
    Module lists = *reach->module;
    lists.groups.count = 0; // only those that something uses are printed
    visit_module(&visitor, &lists);
    finish_queued_types(reach, &visitor);
    for (Value value; (value = reach_next(reach));)
        reach_add_parts(reach, value);
}

Value reach_next(Reach *reach) {
    return reach->work.count ? reach->work.items[--reach->work.count] : 0;
}

void links_add(Context *context, Links *links, Value source, Value target) {
    vector_push(context, &links->all, (Link){target, map_get(&links->first, source)});
    map_set(context, &links->first, source, links->all.count);
}

void links_free(Context *context, Links *links) {
    vector_free(context, &links->all);
    map_free(context, &links->first);
}
