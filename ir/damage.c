// Marks damage, and follows it from each part to the wholes that hold it.
#include "ir/damage.h"

#include "ir/reach.h"

// No visitor is given a literal, so the tags of two of them are free.
static Value type_key(TypeId type) {
    return make_value(VALUE_NUMBER, type);
}
static Value attribute_key(AttributeId attribute) {
    return make_value(VALUE_TERM, attribute);
}

DamageLevel value_damage(const Module *module, Value value) {
    return module->damage ? (DamageLevel)map_get(&module->damage->levels, value) : DAMAGE_NONE;
}

bool type_is_damaged(const Module *module, TypeId type) {
    return value_damage(module, type_key(type));
}

void damage_value(const Module *module, Value value, DamageLevel level) {
    if (level > value_damage(module, value))
        map_set(module->context, &module->damage->levels, value, level);
    module->damage->has_nodes |= value_tag(value) == VALUE_NODE;
}

void damage_type(const Module *module, TypeId type) {
    damage_value(module, type_key(type), DAMAGE_TYPE);
}

// Goes over the parts of a record. It finds their worst damage, and if `whole` is set, links each to that.
typedef struct {
    const Module *module;
    DamageLevel worst;
    Value whole;
    Links wholes;
} DamageWalk;

static Value meet_damaged_value(void *data, Value part) {
    DamageWalk *walk = data;
    DamageLevel level = value_damage(walk->module, part);
    walk->worst = level > walk->worst ? level : walk->worst;
    if (walk->whole)
        links_add(walk->module->context, &walk->wholes, part, walk->whole);
    return part;
}

static TypeId meet_damaged_type(void *walk, TypeId type) {
    meet_damaged_value(walk, type_key(type));
    return type;
}

static AttributeId meet_damaged_attribute(void *walk, AttributeId attribute) {
    meet_damaged_value(walk, attribute_key(attribute));
    return attribute;
}

static Visitor damage_visitor(DamageWalk *walk) {
    return (Visitor){walk->module, .data = walk, .value = meet_damaged_value, .type = meet_damaged_type,
                     .attribute = meet_damaged_attribute};
}

DamageLevel inst_damage(const Module *module, const Inst *inst) {
    DamageWalk walk = {.module = module};
    Visitor visitor = damage_visitor(&walk);
    visit_inst(&visitor, (Inst *)inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const Inst *gep = as_inst(module, inst->operands[i], OP_getelementptr);
        if (value_tag(inst->operands[i]) == VALUE_LOCAL)
            meet_damaged_type(&walk, inst_of(module, inst->operands[i])->type);
        if (gep && !has_opaque_pointers(module)) // its pointee may be a guess
            meet_damaged_type(&walk, gep->source_type);
    }
    return walk.worst;
}

DamageLevel header_damage(const Module *module, const Global *global) {
    DamageWalk walk = {.module = module};
    Visitor visitor = damage_visitor(&walk);
    visit_global(&visitor, (Global *)global);
    return walk.worst;
}

static void link_parts_to_wholes(DamageWalk *walk) {
    const Module *module = walk->module;
    Visitor visitor = damage_visitor(walk);
    for (TypeId type = 1; type < module->types.count; type++) {
        walk->whole = type_key(type);
        // A pointer is whole, whatever has become of its pointee.
        if (!type_is_pointer(module, type))
            visit_type(&visitor, type_of(module, type));
    }
    for (AttributeId attribute = 1; attribute < module->attributes.count; attribute++) {
        walk->whole = attribute_key(attribute);
        visit_attribute(&visitor, attribute_of(module, attribute));
    }
    for (uint32_t index = 1; index < module->constants.count; index++)
        visit_parts(&visitor, walk->whole = make_value(VALUE_CONSTANT, index));
    for (uint32_t index = 1; index < module->nodes.count; index++)
        visit_parts(&visitor, walk->whole = make_value(VALUE_NODE, index));
}

void damage_spread(const Module *module) {
    Context *context = module->context;
    const Map *levels = &module->damage->levels;
    DamageWalk walk = {.module = module};
    link_parts_to_wholes(&walk);
    IdVector work = {0};
    for (uint32_t i = 0; levels->count && i <= levels->mask; i++)
        if (levels->entries[i].is_used)
            vector_push(context, &work, (Value)levels->entries[i].key);
    while (work.count) {
        Value part = work.items[--work.count];
        DamageLevel level = value_damage(module, part);
        FOR_EACH_LINK(link, &walk.wholes, part) {
            if (value_damage(module, link->target) >= level)
                continue;
            damage_value(module, link->target, level);
            vector_push(context, &work, link->target);
        }
    }
    vector_free(context, &work);
    links_free(context, &walk.wholes);
}

// The list's entries are `width` items each, and end in a node.
static void remove_damaged_entries(Module *module, ListId *list, uint32_t width) {
    List old = list_of(module, *list);
    IdVector kept = {0};
    for (uint32_t i = 0; i < old.count; i++)
        if (!value_damage(module, old.items[i - i % width + width - 1]))
            vector_push(module->context, &kept, old.items[i]);
    *list = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
}

void detach_damaged_nodes(Module *module) {
    if (!module->damage->has_nodes)
        return;
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        remove_damaged_entries(module, &module->named_metadata.items[i].nodes, 1);
    FOR_EACH_GLOBAL(global, module) {
        remove_damaged_entries(module, &global_of(module, global)->attachments, 2);
        FOR_EACH_INST(value, module, global_of(module, global)->body) {
            Inst *inst = inst_of(module, value);
            remove_damaged_entries(module, &inst->attachments, 2);
            if (value_damage(module, inst->debug_location))
                inst->debug_location = 0;
        }
    }
}
