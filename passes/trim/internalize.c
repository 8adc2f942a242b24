// The `internalize` pass: gives internal linkage to each definition that the user does not preserve.
#include "passes/trim/internalize.h"

#include "ir/dialect/dialect.h"
#include "ir/target/triple.h"
#include "passes/dependencies/prune.h"
#include "passes/pass.h"

// Code generators add uses of these.
static const char implicitly_used_symbols[] = "__stack_chk_fail __stack_chk_guard __ssp_canary_word __llvm_rpc_client";

// As in opt, @llvm.used keeps a member of a comdat in the module, but not visible.
static bool must_stay_visible(const Internalizing *job, Value value) {
    const Global *global = global_of(job->module, value);
    if (global_is_local(global))
        return false;
    return global_is_declaration_for_linker(global) || global->intrinsic || global->kind == GLOBAL_IFUNC ||
           global->storage == WORD_dllexport || global->is_externally_initialized || map_get(&job->preserved, value) ||
           (map_get(job->used, value) && !comdat_around(job->module, value)) ||
           text_is_one_of(symbol_text(job->module, global->name), implicitly_used_symbols);
}

// A comdat of internal members still ties their sections together, but must not be merged with another of its name.
// Gives the kind that says so, `any` on WebAssembly, which has no other, and WORD_NONE where LLVM is too old for it.
static Word internal_comdat_kind(const Internalizing *job) {
    const Module *module = job->module;
    if (triple_parse(symbol_text(module, module->triple)).format == FORMAT_WASM)
        return WORD_any;
    return module_dialect(job->dialect_model).versions.until < word_table[WORD_nodeduplicate].versions.from
               ? WORD_NONE
               : WORD_nodeduplicate;
}

void internalize_globals(const Internalizing *job, List globals) {
    Module *module = job->module;
    Context *context = module->context;
    Map sizes = {0}, is_visible = {0};
    bool has_groups = false;
    for (uint32_t i = 0; i < globals.count; i++) {
        Symbol comdat = comdat_around(module, globals.items[i]);
        if (!comdat)
            continue;
        has_groups |= map_get(&sizes, comdat);
        map_set(context, &sizes, comdat, map_get(&sizes, comdat) + 1);
        if (must_stay_visible(job, globals.items[i]))
            map_set(context, &is_visible, comdat, true);
    }
    Word group_kind = has_groups ? internal_comdat_kind(job) : WORD_NONE;
    for (uint32_t i = 0; i < globals.count; i++) {
        Global *global = global_of(module, globals.items[i]);
        if (map_get(&is_visible, comdat_around(module, globals.items[i])) || must_stay_visible(job, globals.items[i]))
            continue;
        if (global->comdat && group_kind && map_get(&sizes, global->comdat) > 1)
            module->comdats.items[map_get(job->comdat_positions, global->comdat) - 1].kind = group_kind;
        else
            global->comdat = 0;
        if (!global_is_local(global))
            global->linkage = WORD_internal;
        global->preemption = global->visibility = WORD_NONE;
    }
    map_free(context, &sizes);
    map_free(context, &is_visible);
}

// opt passes over a name that the module lacks, and one list often serves many modules. But a typing error here removes
// the program.
static void preserve_named_global(Internalizing *job, const char *name) {
    Module *module = job->module;
    Value global = global_find(module, text_of(name));
    if (!global && *name == '@')
        global = global_find(module, text_of(++name));
    if (global) {
        map_set(module->context, &job->preserved, global, true);
        return;
    }
    Suggestion suggestion = {.typed = text_of(name)};
    FOR_EACH_GLOBAL(value, module) {
        suggestion_offer(&suggestion, symbol_text(module, global_of(module, value)->name));
    }
    module_warn(module, NO_PLACE, "there is no global '@%s' to preserve%s", name,
                suggestion_hint(module->context, &suggestion, "@"));
}

void run_internalize(const PassRun *run) {
    Module *module = run->module;
    Context *context = module->context;
    Map positions = {0}, used = {0};
    Internalizing job = {module, &positions, module, .used = &used};
    for (uint32_t i = 0; i < run->option_count; i++)
        preserve_named_global(&job, run->options[i].value);
    for (uint32_t i = 0; i < module->comdats.count; i++)
        map_set(context, &positions, module->comdats.items[i].name, i + 1);
    List entries = global_list_entries(module, INTRINSIC_used);
    for (uint32_t i = 0; i < entries.count; i++)
        map_set(context, &used, global_under_casts(module, entries.items[i]), true);
    IdVector globals = {0};
    FOR_EACH_GLOBAL(global, module) {
        vector_push(context, &globals, global);
    }
    internalize_globals(&job, (List){globals.items, globals.count});
    remove_unused_comdats(module);
    vector_free(context, &globals);
    map_free(context, &positions);
    map_free(context, &used);
    map_free(context, &job.preserved);
}
