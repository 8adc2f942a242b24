// Reachability among constants, globals and metadata nodes, without recursion.
#include "ir/reach.h"

void reach_start(Reach *reach, Module *module) {
    *reach = (Reach){.module = module};
    reach->counts[VALUE_CONSTANT] = module->constants.count;
    reach->counts[VALUE_GLOBAL] = module->globals.count;
    reach->counts[VALUE_NODE] = module->nodes.count;
    for (size_t tag = 0; tag < COUNT_OF(reach->marks); tag++)
        reach->marks[tag] = context_allocate(module->context, (size_t)reach->counts[tag] + 1, sizeof(bool));
}

void reach_finish(Reach *reach) {
    Context *context = reach->module->context;
    for (size_t tag = 0; tag < COUNT_OF(reach->marks); tag++)
        context_free(context, reach->marks[tag]);
    vector_free(context, &reach->work);
    vector_free(context, &reach->links);
    map_free(context, &reach->first_links);
}

static bool can_be_reached(const Reach *reach, Value value) {
    return value && value_tag(value) <= VALUE_NODE && value_index(value) < reach->counts[value_tag(value)];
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

void reach_add_slot(void *reach, Value *slot) {
    reach_add(reach, *slot);
}

void reach_link(Reach *reach, Value trigger, Value dependent) {
    if (!can_be_reached(reach, trigger))
        return;
    Context *context = reach->module->context;
    vector_push(context, &reach->links, (ReachLink){dependent, map_get(&reach->first_links, trigger)});
    map_set(context, &reach->first_links, trigger, reach->links.count);
}

Value reach_next(Reach *reach) {
    if (!reach->work.count)
        return 0;
    Value value = reach->work.items[--reach->work.count];
    for (uint32_t link = map_get(&reach->first_links, value); link; link = reach->links.items[link - 1].next)
        reach_add(reach, reach->links.items[link - 1].dependent);
    return value;
}

static void visit_every_nth(List values, uint32_t step, ValueVisitor *visit, void *data) {
    for (uint32_t i = step - 1; i < values.count; i += step)
        visit(data, &(Value){values.items[i]});
}

static void visit_global_parts(Module *module, Global *global, ValueVisitor *visit, void *data) {
    Value values[] = {global->initializer, global->prefix, global->prologue, global->personality};
    visit_every_nth((List){values, COUNT_OF(values)}, 1, visit, data);
    visit_every_nth(list_of(module, global->attachments), 2, visit, data);
    FOR_EACH_INST(value, module, global->body) {
        Inst *inst = inst_of(module, value);
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (value_tag(inst->operands[i]) != VALUE_LOCAL)
                visit(data, &inst->operands[i]);
        if (inst->debug_location)
            visit(data, &inst->debug_location);
        if (inst->attachments)
            visit_every_nth(list_of(module, inst->attachments), 2, visit, data);
    }
}

void value_visit_parts(Module *module, Value value, ValueVisitor *visit, void *data) {
    if (value_tag(value) == VALUE_CONSTANT)
        visit_every_nth(constant_operands(module, value), 1, visit, data);
    if (value_tag(value) == VALUE_GLOBAL)
        visit_global_parts(module, global_of(module, value), visit, data);
    if (value_tag(value) == VALUE_NODE)
        visit_every_nth((List){node_of(module, value)->operands, node_of(module, value)->operand_count}, 1, visit,
                        data);
}

static bool is_private_constant(const Module *module, Value value) {
    const Global *variable = as_global(module, value, GLOBAL_VARIABLE);
    if (!variable || variable->comdat || !global_is_local(variable))
        return false;
    // Old compilers wrote an annotation's strings as internal variables.
    return symbol_is(module, variable->section, "llvm.metadata") ||
           (variable->is_constant && variable->linkage == WORD_private);
}

static void add_constant_slot(void *reach, Value *slot) {
    if (value_is_constant(*slot))
        reach_add(reach, *slot);
}

static void add_private_constants(Reach *candidates, List values) {
    Module *module = candidates->module;
    Reach parts;
    reach_start(&parts, module);
    visit_every_nth(values, 1, add_constant_slot, &parts);
    for (Value value; (value = reach_next(&parts));) {
        if (is_private_constant(module, value))
            reach_add(candidates, value);
        if (value_tag(value) == VALUE_CONSTANT || is_private_constant(module, value))
            value_visit_parts(module, value, add_constant_slot, &parts);
    }
    reach_finish(&parts);
}

static void find_used_constants(Reach *used, const Reach *candidates) {
    Module *module = used->module;
    FOR_EACH_GLOBAL(value, module) {
        if (!reach_has(candidates, value))
            reach_add(used, value);
    }
    for (uint32_t index = 1; index < module->nodes.count; index++)
        if (pool_at(&module->nodes, index)->kind)
            value_visit_parts(module, make_value(VALUE_NODE, index), add_constant_slot, used);
    for (Value value; (value = reach_next(used));)
        value_visit_parts(module, value, add_constant_slot, used);
}

void remove_unused_globals(Module *module, List globals, List values) {
    if (!globals.count && !values.count)
        return;
    Reach candidates, used;
    reach_start(&candidates, module);
    visit_every_nth(globals, 1, add_constant_slot, &candidates);
    add_private_constants(&candidates, values);
    reach_start(&used, module);
    find_used_constants(&used, &candidates);
    for (Value value; (value = reach_next(&candidates));)
        if (!reach_has(&used, value))
            global_remove(module, value);
    reach_finish(&candidates);
    reach_finish(&used);
}
