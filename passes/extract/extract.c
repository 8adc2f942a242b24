// The `extract` pass: picks functions by name or by annotation, and keeps only them and what they reach.
#include "passes/extract/extract.h"

#include "passes/annotations/annotations.h"
#include "passes/annotations/values.h"
#include "passes/pass.h"

Value global_list_find(Module *module, GlobalListKind kind) {
    static const Intrinsic lists[LIST_KIND_COUNT] = {INTRINSIC_global_annotations, INTRINSIC_used,
                                                     INTRINSIC_compiler_used, INTRINSIC_global_ctors,
                                                     INTRINSIC_global_dtors};
    Value list = intrinsic_find(module, lists[kind]);
    const Global *variable = as_global(module, list, GLOBAL_VARIABLE);
    bool has_entries = variable && type_kind(module, variable->value_type) == TYPE_ARRAY &&
                       as_constant(module, variable->initializer, CONSTANT_AGGREGATE);
    return has_entries ? list : 0;
}

List global_list_entries(Module *module, GlobalListKind kind) {
    Value list = global_list_find(module, kind);
    return list ? constant_operands(module, global_of(module, list)->initializer) : list_of(module, 0);
}

// An alias or an ifunc stands for a function too.
static bool is_extractable(const Module *module, Value global) {
    return type_kind(module, global_of(module, global)->value_type) == TYPE_FUNCTION;
}

static void choose_function_by_name(Module *module, Reach *kept, const char *name) {
    Value function = global_named_by_user(module, text_of(name));
    if (!is_extractable(module, function) || global_is_declaration(global_of(module, function)))
        module_fail(module, global_of(module, function)->place, "cannot extract '%s': it is %s",
                    value_string(module, function),
                    is_extractable(module, function) ? "only declared in this module" : "not a function");
    reach_add(kept, function);
}

// A directive matches however it is spaced.
static void choose_functions_by_annotation(Module *module, Reach *kept, const char *text) {
    Annotations *annotations = annotations_read(module);
    Symbol wanted = symbol_of(module, text);
    ParsedDirective parsed = directive_parse(module, &annotations->directives, wanted);
    Suggestion suggestion = {.typed = text_of(text)};
    bool is_found = false;
    for (uint32_t i = 0; i < annotations->all.count; i++) {
        const GlobalAnnotation *annotation = &annotations->all.items[i];
        Directive directive = annotation->directive;
        if (!is_extractable(module, annotation->global))
            continue;
        if (annotation->text == wanted || (directive.kind && !parsed.fault && directive.kind == parsed.directive.kind &&
                                           directive.indices == parsed.directive.indices)) {
            reach_add(kept, annotation->global);
            is_found = true;
        } else if (!is_found) {
            suggestion_offer(&suggestion, symbol_text(module, annotation->text));
        }
    }
    if (!is_found)
        module_fail(module, NO_PLACE, "no function has the annotation '%s'%s", text,
                    suggestion_hint(module->context, &suggestion, ""));
    annotations_free(annotations);
}

void run_extract(const PassRun *run) {
    if (!run->option_count)
        fail(run->module->context,
             "'extract' needs to know what to keep: extract<func=NAME> or extract<annotation=TEXT>");
    Reach kept;
    reach_start(&kept, run->module);
    for (uint32_t i = 0; i < run->option_count; i++) {
        if (strcmp(run->options[i].key, "func") == 0)
            choose_function_by_name(run->module, &kept, run->options[i].value);
        else
            choose_functions_by_annotation(run->module, &kept, run->options[i].value);
    }
    extract_find_needed(run->module, &kept);
    extract_remove_rest(run->module, &kept);
    reach_finish(&kept);
}
