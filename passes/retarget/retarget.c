// retarget<TRIPLE>: moves a module to another target, and keeps every size, offset and alignment that it had.
#include "passes/retarget/retarget.h"

#include "passes/pass.h"

// `function` has the signature, or is called with it.
static void drop_old_target(Retarget *retarget, Signature *signature, const Global *function, Place place) {
    retarget_convention(retarget, signature, function);
    signature->function = retarget_function_attributes(retarget, signature->function, place);
}

static void retarget_call(void *data, Builder *builder, Value call) {
    Retarget *retarget = data;
    Inst *inst = inst_of(retarget->module, call);
    drop_old_target(retarget, &call_site_of(retarget->module, inst)->signature, called_function(retarget->module, inst),
                    inst->place);
    retarget_constructor_call(retarget, builder, call);
}

// A code generator puts in its own string, so the result must be right under the module's new layout, LLVM 14's and the
// newest.
static void keep_memory_layout(Retarget *retarget) {
    Module *module = retarget->module;
    Relayout relayout =
        relayout_create(retarget->old_layout, "retarget", arena_format(module->context, "on '%s'", retarget->triple));
    relayout.fills_byval = target_instruction_set(retarget->target)->truncates_byval;
    relayout_compare_with(&relayout, symbol_string(module, retarget->new_layout->text));
    relayout_compare_with(&relayout, target_layout_string(retarget->target, 14));
    relayout_compare_with(&relayout, target_layout_string(retarget->target, NEWEST_LLVM));
    relayout_module(&relayout, retarget_call, retarget);
}

static uint32_t changes_between_targets(const Retarget *retarget) {
    const Platform *from = &retarget->old_platform, *to = &retarget->new_platform;
    const Target *source = retarget->source, *target = retarget->target;
    uint32_t changes = 0;
    if (retarget->old_instruction_set != target_instruction_set(target))
        changes |= CHANGES_ARCHITECTURE;
    if (from->format != to->format)
        changes |= CHANGES_FORMAT;
    if (!source || source->c_convention != target->c_convention)
        changes |= CHANGES_CONVENTION;
    if (!source || !targets_pass_structs_alike(source, target))
        changes |= CHANGES_STRUCTS;
    if (from->long_double != to->long_double || (!to->long_double && source != target))
        changes |= CHANGES_LONG_DOUBLE;
    if ((from->runtime ^ to->runtime) & PASSES_INT128_INDIRECTLY)
        changes |= CHANGES_WIDE_INTEGERS;
    return changes;
}

static Retarget prepare_retarget(Module *module, const char *triple) {
    const char *normalised = triple_from_user(module->context, triple);
    const Target *target = target_find(triple_parse(text_of(normalised)));
    if (!target)
        module_fail(module, NO_PLACE, "cannot retarget to '%s': %s", triple,
                    why_no_target(module->context, text_of(normalised)));
    Retarget retarget = {.module = module, .triple = triple, .normalised_triple = normalised, .target = target};
    retarget.source = module_target(module);
    retarget.old_instruction_set = module_instruction_set(module);
    retarget.old_layout = module_require_layout(module, "retarget");
    retarget.old_platform = platform_of(symbol_text(module, module->triple));
    retarget.new_platform = platform_of(text_of(normalised));
    retarget.changes = changes_between_targets(&retarget);
    retarget.lost_traits =
        ~retarget.new_platform.runtime & (retarget.old_platform.runtime ? retarget.old_platform.runtime : UINT32_MAX);
    retarget.new_layout = layout_for_target(module, target);
    return retarget;
}

void run_retarget(const PassRun *run) {
    Module *module = run->module;
    if (run->option_count != 1 || run->options[0].value)
        fail(module->context, "retarget takes one triple, as in 'retarget<i686-unknown-linux-gnu>'");
    Retarget retarget = prepare_retarget(module, run->options[0].key);
    refuse_obstacles(&retarget);
    retarget_symbols(&retarget);
    retarget_helpers(&retarget);
    refuse_long_double_functions(&retarget);
    retarget_comdats(&retarget);
    retarget_module_settings(&retarget);
    warn_of_native_signatures(&retarget);
    spell_out_pointee_attributes(module);
    retarget_narrow_integers(&retarget);
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        drop_old_target(&retarget, &global->signature, as_global(module, value, GLOBAL_FUNCTION), global->place);
    }
    keep_memory_layout(&retarget);
    retarget_constructor_declarations(&retarget);
    module->triple = symbol_of(module, retarget.normalised_triple);
    module_set_layout(module, retarget.new_layout);
    adapt_complex_functions(&retarget);
    builder_free(&retarget.builder);
}
