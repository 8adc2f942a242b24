// Takes the verifier through a module.
#include "ir/dialect/dialect.h"
#include "ir/verify/verifier.h"

bool rule_holds_from(Verifier *verifier, Version version) {
    if (!verifier->oldest_version)
        verifier->oldest_version = module_dialect(verifier->module).versions.from;
    return verifier->oldest_version >= version;
}

static void verify_dialect(Verifier *verifier) {
    const Module *module = verifier->module;
    Versions wanted = module->dialect.versions;
    if (wanted.from == OLDEST_LLVM && wanted.until == NEWEST_LLVM)
        return;
    DialectSurvey survey = survey_dialect(module);
    if (survey.from.version > wanted.until)
        module_fail(module, survey.from.place, "%s needs LLVM %u or later, and the module is for LLVM %u",
                    survey.from.construct, survey.from.version, wanted.until);
    if (survey.until.version < wanted.from)
        module_fail(module, survey.until.place, "%s needs LLVM %u or older, and the module is for LLVM %u",
                    survey.until.construct, survey.until.version, wanted.from);
}

static void free_verifier(Verifier *verifier) {
    Context *context = verifier->module->context;
    flow_free(&verifier->graph, context);
    vector_free(context, &verifier->phi_entries);
    IdVector *tables[] = {&verifier->comdats, &verifier->parameter_notes};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        vector_free(context, tables[i]);
    Map *maps[] = {&verifier->checked_attachments, &verifier->checked_scope_lists, &verifier->checked_sets,
                   &verifier->checked_invokes, &verifier->block_owners};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(context, maps[i]);
    context_free(context, verifier->is_checked_constant);
    context_free(context, verifier->attribute_positions);
    context_free(context, verifier->is_plain_node);
    context_free(context, verifier->local_names);
    context_free(context, verifier);
}

void verify_module(const Module *module, VerifyLevel level) {
    Context *context = module->context;
    Verifier *verifier = context_allocate(context, 1, sizeof *verifier);
    verifier->module = module;
    verifier->level = level;
    verifier->is_checked_constant = context_allocate(context, module->constants.count, sizeof(bool));
    verifier->attribute_positions = context_allocate(context, module->attributes.count, sizeof(uint8_t));
    verifier->is_plain_node = context_allocate(context, module->nodes.count, sizeof(bool));
    verifier->local_names = context_allocate(context, module->interner.entries.count, sizeof(uint32_t));

    verify_numbered_nodes(verifier);
    verify_comdats(verifier);
    verify_attribute_groups(verifier);
    FOR_EACH_GLOBAL(value, module) {
        verify_global(verifier, value);
        if (global_of(module, value)->body)
            verify_body(verifier, global_of(module, value));
    }
    verify_alias_chains(verifier);
    verify_types(verifier);
    verify_named_metadata(verifier);
    if (level == VERIFY_ALL) {
        verify_kept_debug_info(verifier);
        verify_use_list_orders(verifier);
        verify_dialect(verifier);
    }
    free_verifier(verifier);
}
