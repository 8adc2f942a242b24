// The `globaldce` pass: removes the globals that other modules cannot name and that nothing else depends on.
#include "passes/dependencies/dependencies.h"
#include "passes/dependencies/prune.h"
#include "passes/pass.h"

static bool is_discardable(const Global *global) {
    return global_is_declaration(global) || word_is(global->linkage, IS_DISCARDABLE);
}

// Whether an entry of @llvm.global_ctors names a function that only returns, and that no other module can replace.
static bool is_idle_constructor(Dependencies *dependencies, Value entry) {
    const Module *module = dependencies->module;
    const Global *function = as_global(module, object_behind(dependencies, entry), GLOBAL_FUNCTION);
    if (!function || !function->body || word_is(function->linkage, IS_INTERPOSABLE))
        return false;
    return as_inst(module, block_first_non_phi(module, function->body), OP_ret);
}

static void keep_startup_code(Dependencies *dependencies, Reach *kept) {
    Module *module = dependencies->module;
    Map is_idle = {0};
    List constructors = global_list_entries(module, INTRINSIC_global_ctors);
    List destructors = global_list_entries(module, INTRINSIC_global_dtors);
    for (uint32_t i = 0; i < constructors.count; i++)
        map_set(module->context, &is_idle, constructors.items[i],
                is_idle_constructor(dependencies, constructors.items[i]));
    for (uint32_t i = 0; i < destructors.count; i++)
        reach_add(kept, destructors.items[i]);
    FOR_EACH_LINK(link, &dependencies->links, dependencies->startup) {
        if (!map_get(&is_idle, link->target))
            reach_add(kept, link->target);
    }
    map_free(module->context, &is_idle);
}

void run_globaldce(const PassRun *run) {
    Module *module = run->module;
    Dependencies dependencies;
    dependencies_find(&dependencies, module);
    Reach kept;
    dependencies_start_reach(&dependencies, &kept);
    reach_add(&kept, dependencies.module_wide);
    keep_startup_code(&dependencies, &kept);
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        if (!is_discardable(global) && global->intrinsic != INTRINSIC_global_ctors)
            reach_add(&kept, value);
    }
    for (Value value; (value = reach_next(&kept));)
        reach_add_dependencies(&kept, &dependencies, value);
    dependencies_free(&dependencies);
    keep_only_reached(module, &kept);
    reach_finish(&kept);
}
