// Takes the verifier through a module.
#include "ir/verify/verifier.h"

void verify_module(Module *module, VerifyLevel level) {
    Context *context = module->context;
    Verifier *verifier = context_allocate(context, 1, sizeof *verifier);
    verifier->module = module;
    verifier->level = level;
    verifier->positions = context_allocate(context, module->insts.count, sizeof(uint32_t));
    verifier->intrinsic_rows = context_allocate(context, module->globals.count, 1);
    verifier->first_position = 1;

    verify_new_constants(verifier);
    FOR_EACH_GLOBAL(value, module) {
        verify_global(verifier, value);
        if (global_of(module, value)->body)
            verify_body(verifier, global_of(module, value));
    }
    verify_alias_chains(verifier);
    if (level == VERIFY_ALL) {
        verify_named_metadata(verifier);
        verify_kept_debug_info(verifier);
        verify_use_list_orders(verifier);
    }

    flow_free(&verifier->graph, context);
    vector_free(context, &verifier->blocks_at);
    vector_free(context, &verifier->phi_entries);
    map_free(context, &verifier->checked_attachments);
    map_free(context, &verifier->checked_scope_lists);
    map_free(context, &verifier->checked_sets);
    map_free(context, &verifier->checked_invokes);
    context_free(context, verifier->intrinsic_rows);
    context_free(context, verifier->positions);
    context_free(context, verifier);
}
