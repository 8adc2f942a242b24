// Removes the properties of globals, and those of the module.
#include "passes/reduce/reduction.h"

static void drop_conventions_of_calls(Module *module, const Map *callees) {
    for (uint32_t index = 1; callees->count && index < module->insts.count; index++) {
        const Inst *call = pool_at(&module->insts, index);
        if (inst_is(call, IS_CALL) && map_get(callees, call_callee(call)))
            signature_set_convention(module, &call_site_of(module, call)->signature, WORD_NONE);
    }
}

void reduce_linkage(Cut *cut) {
    Module *module = cut->module;
    Map lost_convention = {0};
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        if (global->linkage != WORD_appending)
            CUT_FIELD(cut, global->linkage);
        CUT_FIELD(cut, global->preemption);
        CUT_FIELD(cut, global->visibility);
        CUT_FIELD(cut, global->storage);
        CUT_FIELD(cut, global->unnamed_addr);
        CUT_FIELD(cut, global->thread_local);
        if (global->signature.convention_name && cut_takes(cut)) {
            signature_set_convention(module, &global->signature, WORD_NONE);
            map_set(module->context, &lost_convention, value, true);
        }
    }
    drop_conventions_of_calls(module, &lost_convention);
    map_free(module->context, &lost_convention);
}

void reduce_placement(Cut *cut, Value value, Global *global) {
    (void)value;
    CUT_FIELD(cut, global->section);
    CUT_FIELD(cut, global->partition);
    CUT_FIELD(cut, global->code_model);
    CUT_FIELD(cut, global->comdat);
    CUT_FIELD(cut, global->alignment);
    CUT_FIELD(cut, global->preferred_alignment);
    CUT_FIELD(cut, global->sanitizers);
    CUT_FIELD(cut, global->is_externally_initialized);
}

void reduce_function_data(Cut *cut, Value value, Global *global) {
    (void)value;
    CUT_FIELD(cut, global->personality);
    CUT_FIELD(cut, global->prefix);
    CUT_FIELD(cut, global->prologue);
    CUT_FIELD(cut, global->gc);
}

void reduce_summary(Cut *cut) {
    CUT_FIELD(cut, cut->module->summary.count);
}

// The triple stays, so that the result fails in the same way on another host.
void reduce_module_data(Cut *cut) {
    Module *module = cut->module;
    CUT_FIELD(cut, module->source_filename);
    CUT_FIELD(cut, module->data_layout);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->asms.count; i++)
        if (!cut_takes(cut))
            module->asms.items[count++] = module->asms.items[i];
    module->asms.count = count;
}
