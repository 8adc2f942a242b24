// Removes the globals that an edit may have left without a use.
#include "ir/reach.h"

static bool is_private_constant(const Module *module, Value value) {
    const Global *variable = as_global(module, value, GLOBAL_VARIABLE);
    if (!variable || variable->comdat || !global_is_local(variable))
        return false;
    // Old compilers wrote an annotation's strings as internal variables.
    return variable->section == SYMBOL_llvm_metadata || (variable->is_constant && variable->linkage == WORD_private);
}

static Value add_reached_constant(void *reach, Value value) {
    if (value_is_constant(value))
        reach_add(reach, value);
    return value;
}

static void add_constants(Reach *reach, List values) {
    for (uint32_t i = 0; i < values.count; i++)
        add_reached_constant(reach, values.items[i]);
}

static void add_constant_parts(Reach *reach, Value value) {
    visit_parts(&(Visitor){reach->module, .data = reach, .value = add_reached_constant}, value);
}

static void add_private_constants(Reach *candidates, List values) {
    const Module *module = candidates->module;
    Reach parts;
    reach_start(&parts, module);
    add_constants(&parts, values);
    for (Value value; (value = reach_next(&parts));) {
        if (is_private_constant(module, value))
            reach_add(candidates, value);
        if (value_tag(value) == VALUE_CONSTANT || is_private_constant(module, value))
            add_constant_parts(&parts, value);
    }
    reach_finish(&parts);
}

static void find_used_constants(Reach *used, const Reach *candidates) {
    const Module *module = used->module;
    FOR_EACH_GLOBAL(value, module) {
        if (!reach_has(candidates, value))
            reach_add(used, value);
    }
    for (uint32_t index = 1; index < module->nodes.count; index++)
        if (pool_at(&module->nodes, index)->kind)
            add_constant_parts(used, make_value(VALUE_NODE, index));
    for (Value value; (value = reach_next(used));)
        add_constant_parts(used, value);
}

void remove_unused_globals(Module *module, List globals, List values) {
    if (!globals.count && !values.count)
        return;
    Reach candidates, used;
    reach_start(&candidates, module);
    add_constants(&candidates, globals);
    add_private_constants(&candidates, values);
    reach_start(&used, module);
    find_used_constants(&used, &candidates);
    for (Value value; (value = reach_next(&candidates));)
        if (!reach_has(&used, value))
            global_remove(module, value);
    reach_finish(&candidates);
    reach_finish(&used);
}
