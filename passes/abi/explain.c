// Puts a finished plan into words.
#include "passes/abi/explain.h"

static void put_lowered_form(Output *output, Module *module, const Passing *passing) {
    if (passing->kind != ABI_COERCE)
        return;
    for (uint32_t i = 0; i < passing->part_count; i++)
        put_format(output, "%s%s", i ? ", " : " as ", type_string(module, passing->parts[i].type));
}

static void explain_passing(Module *module, const char *role, const Passing *passing) {
    if (!passing->why)
        return;
    Output line = {.context = module->context};
    put_format(&line, "  %s, %s", role, type_string(module, passing->object));
    put_lowered_form(&line, module, passing);
    put_format(&line, ": %s (%s)", passing->where, passing->why);
    note(module->context, output_finish(&line).data);
}

void explain_plan(Module *module, const PlanSite *site, Plan *plan) {
    Context *context = module->context;
    const char *subject = value_string(module, site->function);
    if (site->call) {
        bool repeats_callee = site->callee && global_of(module, site->callee)->signature.type == plan->type &&
                              plan->count == plan->fixed_count;
        if (repeats_callee || plan->was_explained)
            return;
        plan->was_explained = true;
        subject = site->callee ? arena_format(context, "call of %s in %s", value_string(module, site->callee), subject)
                               : arena_format(context, "indirect call in %s", subject);
    }
    note(context, arena_format(context, "%s: %s", subject, type_string(module, plan->lowered_type)));
    explain_passing(module, "result", &plan->result);
    for (uint32_t i = 0; i < plan->count; i++)
        explain_passing(module, arena_format(context, "argument %u", i), &plan->arguments[i]);
}
