// Takes the verifier through a module.
#include "ir/damage.h"
#include "ir/verify/verifier.h"
#include "support/log.h"

static void free_verifier(Verifier *verifier) {
    Context *context = verifier->module->context;
    flow_free(&verifier->graph, context);
    vector_free(context, &verifier->phi_entries);
    IdVector *tables[] = {&verifier->comdats, &verifier->parameter_notes, &verifier->intrinsic_notes};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        vector_free(context, tables[i]);
    Map *maps[] = {&verifier->checked_attachments, &verifier->checked_sets,       &verifier->checked_invokes,
                   &verifier->block_owners,        &verifier->first_reached_from, &verifier->notes};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(context, maps[i]);
    context_free(context, verifier->is_checked_constant);
    context_free(context, verifier->attribute_positions);
    context_free(context, verifier->is_plain_node);
    context_free(context, verifier->local_names);
    context_free(context, verifier);
}

Verifier *create_verifier(const Module *module, VerifyLevel level, bool is_strict) {
    Context *context = module->context;
    Verifier *verifier = context_allocate(context, 1, sizeof *verifier);
    verifier->module = module;
    verifier->level = level;
    verifier->is_strict = is_strict;
    verifier->may_lack_text = context->log && context->log->error_count;
    verifier->triple = triple_parse_by_position(symbol_text(module, module->triple));
    verifier->checks_pointees = level == VERIFY_ALL && !has_opaque_pointers(module) &&
                                rule_may_hold(verifier, (Versions){OLDEST_LLVM, LAST_WITH_POINTEES});
    verifier->is_checked_constant = context_allocate(context, module->constants.count, sizeof(bool));
    verifier->attribute_positions = context_allocate(context, module->attributes.count, sizeof(uint8_t));
    verifier->is_plain_node = context_allocate(context, module->nodes.count, sizeof(bool));
    verifier->local_names = context_allocate(context, module->interner.entries.count, sizeof(uint32_t));
    return verifier;
}

typedef struct {
    Verifier *verifier;
    void (*check)(Verifier *verifier);
} VerifierStep;

static void run_verifier_step(void *data) {
    const VerifierStep *step = data;
    step->check(step->verifier);
}

void start_entity(Verifier *verifier, Value entity) {
    verifier->entity = entity;
    verifier->place = entity ? global_of(verifier->module, entity)->place : NO_PLACE;
    verifier->entity_place = verifier->place == NO_PLACE ? 0 : verifier->place;
}

// Under a log, an error ends only this step. `entity` is the global that it looks at, or 0.
static bool take_step(Verifier *verifier, void (*check)(Verifier *verifier), Value entity) {
    const Module *module = verifier->module;
    start_entity(verifier, entity);
    if (context_attempt(module->context, run_verifier_step, &(VerifierStep){verifier, check}))
        return true;
    verifier->function = NULL;
    verifier->node_depth = 0;
    verifier->phi_entries.count = 0;
    if (entity)
        damage_value(module, entity, DAMAGE_CONTENTS);
    return false;
}

static void verify_entity_header(Verifier *verifier) {
    verify_global(verifier, verifier->entity);
}
static void verify_entity_body(Verifier *verifier) {
    verify_body(verifier, global_of(verifier->module, verifier->entity));
}
static void verify_entity_aliasee(Verifier *verifier) {
    verify_alias_chain(verifier, verifier->entity);
}

// Headers come first, so that the calls of an intrinsic whose declaration is wrong are not blamed too.
static void verify_globals(Verifier *verifier) {
    const Module *module = verifier->module;
    bool was_damaged = module_is_damaged(module);
    FOR_EACH_GLOBAL(value, module) {
        if (!was_damaged ||
            (!value_damage(module, value) && header_damage(module, global_of(module, value)) < DAMAGE_TYPE))
            take_step(verifier, verify_entity_header, value);
    }
    bool have_bodies_passed = !module_is_damaged(module) && bodies_pass_in_parallel(verifier);
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        if (global->body && !have_bodies_passed)
            take_step(verifier, verify_entity_body, value);
        if ((global->kind == GLOBAL_ALIAS || global->kind == GLOBAL_IFUNC) && !value_damage(module, value) &&
            !header_damage(module, global))
            take_step(verifier, verify_entity_aliasee, value);
    }
}

static void take_all_steps(void *data) {
    Verifier *verifier = data;
    const Module *module = verifier->module;
    take_step(verifier, verify_numbered_nodes, 0);
    take_step(verifier, verify_comdats, 0);
    take_step(verifier, verify_attribute_groups, 0);
    verify_globals(verifier);
    take_step(verifier, verify_types, 0);
    take_step(verifier, verify_named_metadata, 0);
    if (verifier->level == VERIFY_ALL) {
        if (!module->damage || !module->damage->has_nodes)
            take_step(verifier, verify_debug_info, 0);
        if (!module_is_damaged(module)) {
            take_step(verifier, verify_module_wide_rules, 0);
            take_step(verifier, verify_use_list_orders, 0);
        }
        take_step(verifier, verify_constructs, 0);
    }
    if (verifier->is_strict)
        take_step(verifier, find_readers, 0);
}

static ReaderRange run_verifier(const Module *module, VerifyLevel level, bool is_strict, const BodyScreen *screen) {
    Verifier *verifier = create_verifier(module, level, is_strict);
    verifier->screen = screen;
    if (is_strict || (level == VERIFY_ALL && only_version(verifier)))
        start_early_survey(verifier);
    bool has_passed = context_run(module->context, take_all_steps, verifier);
    finish_early_survey(verifier);
    if (!has_passed)
        context_abandon(module->context);
    ReaderRange readers = verifier->readers;
    free_verifier(verifier);
    return readers;
}

void verify_module(const Module *module, VerifyLevel level) {
    run_verifier(module, level, false, NULL);
}

ReaderRange verify_strictly(const Module *module, const BodyScreen *screen) {
    return run_verifier(module, VERIFY_ALL, true, screen);
}
