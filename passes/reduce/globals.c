// Removes globals, and turns definitions into declarations.
#include "ir/remap.h"
#include "passes/reduce/reduction.h"

// What something still refers to is left as a declaration.
static void offer_global(Cut *cut, Value value, Global *global) {
    if (!cut_takes(cut))
        return;
    global_make_declaration(cut->module, global);
    cut_release(cut, value);
}

void reduce_functions(Cut *cut, Value value, Global *global) {
    if (global->kind == GLOBAL_FUNCTION && (global->body || !reach_has(&cut->used, value)))
        offer_global(cut, value, global);
}

void reduce_function_bodies(Cut *cut, Value value, Global *global) {
    (void)value;
    if (global->body && cut_takes(cut))
        global_make_declaration(cut->module, global);
}

void reduce_special_globals(Cut *cut, Value value, Global *global) {
    if (global->kind == GLOBAL_VARIABLE && global->intrinsic)
        offer_global(cut, value, global);
}

void reduce_aliases(Cut *cut, Value value, Global *global) {
    if (global->kind == GLOBAL_ALIAS)
        offer_global(cut, value, global);
}

void reduce_ifuncs(Cut *cut, Value value, Global *global) {
    if (global->kind == GLOBAL_IFUNC)
        offer_global(cut, value, global);
}

void reduce_initializers(Cut *cut, Value value, Global *global) {
    if (global->kind != GLOBAL_VARIABLE || !global->initializer || global->intrinsic || !cut_takes(cut))
        return;
    global_make_declaration(cut->module, global);
    if (cut->rules.cascades && cut->rules.allowed & REDUCTION_BIT(variables))
        cut_release(cut, value);
}

// Its uses become null.
void reduce_variables(Cut *cut) {
    Module *module = cut->module;
    Map nulls = {0};
    FOR_EACH_GLOBAL(value, module) {
        const Global *variable = as_global(module, value, GLOBAL_VARIABLE);
        if (!variable || variable->intrinsic || !cut_takes(cut))
            continue;
        map_set(module->context, &nulls, value, zero_value(module, variable->type));
        cut_release(cut, value);
    }
    if (nulls.count)
        module_replace_globals(module, &nulls);
}
