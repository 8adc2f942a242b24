// The `extract` pass: picks globals by name or by annotation, and keeps only them and what they reach.
#include "passes/extract/extract.h"

#include "passes/annotations/annotations.h"
#include "passes/dependencies/prune.h"
#include "passes/pass.h"
#include "support/regex.h"

// An alias or an ifunc stands for a function too.
static bool is_extractable(const Module *module, Value global) {
    return type_kind(module, global_of(module, global)->value_type) == TYPE_FUNCTION;
}

static void choose_global_by_name(Module *module, Reach *kept, const char *name, bool wants_function) {
    Value global = global_named_by_user(module, text_of(name));
    const char *obstacle = wants_function && !is_extractable(module, global)
                               ? "not a function; 'global=' takes any global"
                           : global_is_declaration(global_of(module, global)) ? "only declared in this module"
                                                                              : NULL;
    if (obstacle)
        module_fail(module, global_of(module, global)->place, "cannot extract '%s': it is %s",
                    value_string(module, global), obstacle);
    reach_add(kept, global);
}

// LLVM's own lists would bring all that they name.
static void choose_globals_by_regex(Module *module, Reach *kept, const char *pattern) {
    Regex regex = regex_compile(module->context, pattern);
    bool is_found = false;
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        if (global_is_declaration(global) || global->intrinsic || !global->name ||
            !regex_search(&regex, symbol_text(module, global->name)))
            continue;
        reach_add(kept, value);
        is_found = true;
    }
    regex_free(&regex);
    if (!is_found)
        module_fail(module, NO_PLACE, "no definition has a name that matches '%s'", pattern);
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

// clang puts what has __attribute__((used)) into one or the other, by target.
static const Intrinsic used_lists[] = {INTRINSIC_used, INTRINSIC_compiler_used};

static void choose_used_globals(Module *module, Reach *kept) {
    for (size_t list = 0; list < COUNT_OF(used_lists); list++) {
        List entries = global_list_entries(module, used_lists[list]);
        for (uint32_t i = 0; i < entries.count; i++)
            reach_add(kept, entries.items[i]);
    }
}

// Another module, a linker script or the loader may find such data by its section. Each section gets one warning.
static void warn_about_used_data(Dependencies *dependencies, const Reach *kept) {
    Module *module = dependencies->module;
    Map is_reported = {0};
    for (size_t list = 0; list < COUNT_OF(used_lists); list++) {
        List entries = global_list_entries(module, used_lists[list]);
        for (uint32_t i = 0; i < entries.count; i++) {
            Value value = object_behind(dependencies, entries.items[i]);
            const Global *variable = as_global(module, value, GLOBAL_VARIABLE);
            if (!variable || !variable->initializer || !variable->section ||
                variable->section == SYMBOL_llvm_metadata || reach_has(kept, value) ||
                map_get(&is_reported, variable->section))
                continue;
            map_set(module->context, &is_reported, variable->section, true);
            Output section = {.context = module->context};
            put_escaped(&section, symbol_text(module, variable->section));
            module_warn(module, variable->place,
                        "'%s' is dropped, but it is marked as used, and other code may find it through the section "
                        "\"%s\"; the option 'keep-used' keeps all such globals",
                        value_string(module, value), output_finish(&section).data);
        }
    }
    map_free(module->context, &is_reported);
}

void run_extract(const PassRun *run) {
    Module *module = run->module;
    if (!pass_option(run, "func") && !pass_option(run, "global") && !pass_option(run, "regex") &&
        !pass_option(run, "annotation"))
        fail(module->context, "'extract' needs to know what to keep: extract<func=NAME> or extract<annotation=TEXT>, "
                              "or else global=NAME or regex=PATTERN");
    Dependencies dependencies;
    dependencies_find(&dependencies, module);
    Reach kept;
    dependencies_start_reach(&dependencies, &kept);
    for (uint32_t i = 0; i < run->option_count; i++) {
        if (text_is_one_of(text_of(run->options[i].key), "func global"))
            choose_global_by_name(module, &kept, run->options[i].value, strcmp(run->options[i].key, "func") == 0);
        else if (strcmp(run->options[i].key, "regex") == 0)
            choose_globals_by_regex(module, &kept, run->options[i].value);
        else if (strcmp(run->options[i].key, "annotation") == 0)
            choose_functions_by_annotation(module, &kept, run->options[i].value);
    }
    if (pass_option(run, "keep-used"))
        choose_used_globals(module, &kept);
    extract_find_needed(&dependencies, &kept);
    warn_about_used_data(&dependencies, &kept);
    dependencies_free(&dependencies);
    keep_only_reached(module, &kept);
    reach_finish(&kept);
}
