// downgrade<N>: rewrites a module for an older LLVM.
#include "passes/downgrade/downgrade.h"

#include "ir/damage.h"
#include "ir/producer.h"
#include "ir/verify/verify.h"
#include "passes/downgrade/pointers.h"
#include "passes/pass.h"
#include "support/log.h"

static void read_downgrade_options(Downgrade *downgrade, const PassRun *run) {
    Context *context = run->module->context;
    uint32_t version_count = 0;
    for (uint32_t i = 0; i < run->option_count; i++) {
        const PassOption *option = &run->options[i];
        int64_t number = 0;
        if (!option->value && strcmp(option->key, "explain") == 0) {
            downgrade->explains = true;
            continue;
        }
        if (option->value || !*option->key || option->key[strspn(option->key, "0123456789")])
            fail(context, "the pass 'downgrade' has no option '%s'; it takes a version and 'explain'", option->key);
        if (read_integer(text_of(option->key), &number) != INTEGER_FITS_SIGNED || number < OLDEST_LLVM ||
            number >= NEWEST_LLVM)
            fail(context, "'downgrade' writes for LLVM %d to %d, not %s", OLDEST_LLVM, NEWEST_LLVM - 1, option->key);
        downgrade->version = (Version)number;
        version_count++;
    }
    if (version_count != 1)
        fail(context, "downgrade takes one version, as in 'downgrade<14>'");
}

// The module means what the clang that wrote it meant, unless a later tool has left its syntax in it. With no such
// sign it has the newest meaning that its syntax allows, which is the safe side.
static void find_origin(Downgrade *downgrade) {
    const Module *module = downgrade->module;
    Version producer = producer_version(module);
    Dialect dialect = module->dialect;
    bool is_typed = dialect.pointers == POINTERS_TYPED;
    if (is_typed || (producer && producer < dialect.versions.until && producer < FIRST_X86_WHOLE_I128_ARGUMENT))
        dialect = module_dialect(module);
    bool is_trusted = producer && versions_hold(dialect.versions, producer) &&
                      (!is_typed || producer < form_versions(SYNTAX_other_pointee).from);
    downgrade->origin = is_trusted ? producer : dialect_assumed_version(dialect);
    downgrade->was_readable = is_typed && versions_hold(dialect.versions, downgrade->version);
    // A compiler's output with no pointer at all, after an earlier downgrade.
    if (dialect.pointers == POINTERS_UNSEEN && downgrade->version < FIRST_ENDLESS_CYCLES && lowering_compiler(module))
        downgrade->was_readable = versions_hold(module_dialect(module).versions, downgrade->version);
}

static bool has_pointer_vectors(const Module *module) {
    for (TypeId type = 1; type < module->types.count; type++)
        if (type_is_vector(module, type) && type_is_pointer(module, type_scalar(module, type)))
            return true;
    return false;
}

static void rewrite_for_version(void *data) {
    Downgrade *downgrade = data;
    Module *module = downgrade->module;
    find_lacked_flags(downgrade);
    downgrade->has_pointer_vectors = has_pointer_vectors(module);
    downgrade->survey.wants_cycles = lacks_meaning(downgrade, FIRST_ENDLESS_CYCLES);
    survey_bodies(&downgrade->survey, module);
    downgrade_layout(downgrade);
    check_argument_passing(downgrade);
    warn_of_wide_integers(downgrade);
    keep_endless_cycles(downgrade);
    free_body_survey(&downgrade->survey, module->context);
    downgrade_kernels(downgrade);
    downgrade_debug_nodes(downgrade);
    plan_intrinsics(downgrade);
    downgrade->has_inexact_decimals = has_float_spellings(module);
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        if (global->body)
            downgrade_body(downgrade, value);
        downgrade_global(downgrade, global);
        find_late_constant_users(downgrade, value);
    }
    remove_lost_nodes(downgrade);
    downgrade_module_lists(downgrade);
    downgrade_constants(downgrade);

    module->dialect.versions = (Versions){downgrade->version, downgrade->version};
    module->dialect.spelled_from = 0;
    if (lacks_form(downgrade, SYNTAX_opaque_pointer))
        make_pointers_typed(module, downgrade->version, nodes_with_values(downgrade));
    damage_allow(module);
    verify_module(module, VERIFY_ALL);
}

static void free_downgrade(Downgrade *downgrade) {
    Context *context = downgrade->module->context;
    Map *maps[] = {&downgrade->tally_indices,   &downgrade->warned,       &downgrade->rewritten_attachments,
                   &downgrade->rewritten_flags, &downgrade->declarations, &downgrade->homed_variables};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(context, maps[i]);
    for (size_t role = 0; role < SET_ROLE_COUNT; role++)
        vector_free(context, &downgrade->rewritten_sets[role]);
    vector_free(context, &downgrade->tallies);
    vector_free(context, &downgrade->intrinsic_plans);
    vector_free(context, &downgrade->lost_nodes);
    vector_free(context, &downgrade->value_nodes);
    vector_free(context, &downgrade->field_plan_indices);
    vector_free(context, &downgrade->field_plans);
    vector_free(context, &downgrade->late_constants);
    vector_free(context, &downgrade->late_constant_users);
    builder_free(&downgrade->builder);
}

void run_downgrade(const PassRun *run) {
    Module *module = run->module;
    Downgrade downgrade = {.module = module, .triple = triple_parse(symbol_text(module, module->triple))};
    downgrade.target = target_find(downgrade.triple);
    downgrade.generator = code_generator_for(downgrade.triple);
    read_downgrade_options(&downgrade, run);
    find_origin(&downgrade);
    if (!context_run_logged(module->context, rewrite_for_version, &downgrade))
        context_abandon(module->context);
    *run->has_verified = true;
    explain_tallies(&downgrade);
    free_downgrade(&downgrade);
}
