// Reads @llvm.global.annotations into the map, and warns about what cannot be used. This is the `annotations` pass.
#include "passes/annotations/annotations.h"

enum { LONGEST_QUOTED_ANNOTATION = 80 };

Value annotation_array(Module *module) {
    Value array = intrinsic_find(module, INTRINSIC_global_annotations);
    return as_global(module, array, GLOBAL_VARIABLE) ? array : 0;
}

List annotation_entries(Module *module) {
    Value array = annotation_array(module);
    const Constant *entries =
        array ? as_constant(module, global_of(module, array)->initializer, CONSTANT_AGGREGATE) : NULL;
    return list_of(module, entries ? entries->operands : 0);
}

AnnotationParts annotation_entry_parts(const Module *module, Value entry) {
    AnnotationParts parts = {{0}, {0}};
    List fields =
        list_of(module, as_constant(module, entry, CONSTANT_AGGREGATE) ? constant_of(module, entry)->operands : 0);
    for (uint32_t field = 0, part = 0; field < fields.count && part < PART_COUNT; field++) {
        if (type_kind(module, value_type(module, fields.items[field])) == TYPE_ARRAY)
            continue;
        parts.values[part] = fields.items[field];
        parts.fields[part++] = field;
    }
    return parts;
}

Symbol annotation_string(Annotations *annotations, Value pointer) {
    Module *module = annotations->module;
    Symbol string = map_get(&annotations->strings, pointer);
    Text text;
    if (string || !constant_string_at(annotations->layout, pointer, &text))
        return string;
    string = intern_copy(&module->interner, text);
    map_set(module->context, &annotations->strings, pointer, string);
    return string;
}

// What is left of a global that has been deleted, or of its whole entry.
static bool is_dead_annotation_target(const Module *module, Value value) {
    if (!value || value_tag(value) != VALUE_CONSTANT)
        return false;
    ConstantKind kind = (ConstantKind)constant_of(module, value)->kind;
    return kind == CONSTANT_UNDEF || kind == CONSTANT_POISON || kind == CONSTANT_NULL || kind == CONSTANT_ZERO;
}

static void warn_about_directive(Module *module, const GlobalAnnotation *annotation, const ParsedDirective *parsed) {
    Text text = symbol_text(module, annotation->text);
    Output quoted = {.context = module->context};
    put_escaped(&quoted,
                (Text){text.data, text.size > LONGEST_QUOTED_ANNOTATION ? LONGEST_QUOTED_ANNOTATION : text.size});
    put_string(&quoted, text.size > LONGEST_QUOTED_ANNOTATION ? "..." : "");
    const char *fault = parsed->fault;
    if (!fault)
        fault = arena_format(module->context, "an index is out of range, as the function has %u IR argument%s",
                             annotation->argument_count, annotation->argument_count == 1 ? "" : "s");
    module_warn(module, global_of(module, annotation->global)->place, "the directive \"%s\" on '%s' is dropped: %s",
                output_finish(&quoted).data, value_string(module, annotation->global), fault);
}

static void read_function_directive(Annotations *annotations, GlobalAnnotation *annotation, bool warns) {
    Module *module = annotations->module;
    TypeId type = global_of(module, annotation->global)->value_type;
    if (type_kind(module, type) != TYPE_FUNCTION)
        return;
    annotation->argument_count = type_members(module, type).count;
    ParsedDirective parsed = directive_parse(module, &annotations->directives, annotation->text);
    if (directive_fits(&parsed, annotation->argument_count))
        annotation->directive = parsed.directive;
    else if (warns)
        warn_about_directive(module, annotation, &parsed);
}

static void read_annotation_entry(Annotations *annotations, uint32_t index, Value entry, bool warns) {
    Module *module = annotations->module;
    AnnotationParts parts = annotation_entry_parts(module, entry);
    ConstantAddress target = constant_address(annotations->layout, parts.values[PART_TARGET]);
    if (is_dead_annotation_target(module, entry) || is_dead_annotation_target(module, target.base))
        return;
    bool has_target = value_tag(target.base) == VALUE_GLOBAL && !target.offset;
    Symbol text = annotation_string(annotations, parts.values[PART_TEXT]);
    if (has_target && text) {
        GlobalAnnotation annotation = {.global = target.base, .text = text, .entry = index};
        read_function_directive(annotations, &annotation, warns);
        vector_push(module->context, &annotations->all, annotation);
    } else if (warns) {
        module_warn(module, global_of(module, annotation_array(module))->place, "entry %u of '%s' is skipped: %s",
                    index, value_string(module, annotation_array(module)),
                    has_target ? "its text is not a string in this module" : "it does not name a global");
    }
}

static Annotations *read_annotation_map(Module *module, bool warns) {
    Annotations *annotations = context_allocate(module->context, 1, sizeof *annotations);
    *annotations = (Annotations){.module = module, .layout = layout_for_reading(module)};
    List entries = annotation_entries(module);
    for (uint32_t i = 0; i < entries.count; i++)
        read_annotation_entry(annotations, i, entries.items[i], warns);
    for (uint32_t i = annotations->all.count; i; i--) {
        GlobalAnnotation *annotation = &annotations->all.items[i - 1];
        annotation->next = map_get(&annotations->first_by_global, annotation->global);
        map_set(module->context, &annotations->first_by_global, annotation->global, i);
    }
    return annotations;
}

Annotations *annotations_read(Module *module) {
    return read_annotation_map(module, false);
}

Annotations *annotations_check(Module *module, PassHistory *history) {
    Annotations *annotations = read_annotation_map(module, !history->has_checked_annotations);
    history->has_checked_annotations = true;
    return annotations;
}

void annotations_free(Annotations *annotations) {
    Context *context = annotations->module->context;
    vector_free(context, &annotations->all);
    map_free(context, &annotations->first_by_global);
    map_free(context, &annotations->strings);
    map_free(context, &annotations->directives.by_text);
    vector_free(context, &annotations->directives.parsed);
    context_free(context, annotations);
}

GlobalAnnotation *annotations_first(const Annotations *annotations, Value global) {
    uint32_t first = map_get(&annotations->first_by_global, global);
    return first ? &annotations->all.items[first - 1] : NULL;
}

GlobalAnnotation *annotations_next(const Annotations *annotations, const GlobalAnnotation *annotation) {
    return annotation->next ? &annotations->all.items[annotation->next - 1] : NULL;
}

bool annotations_have(const Annotations *annotations, Value global, const char *text) {
    const GlobalAnnotation *annotation = annotations_first(annotations, global);
    while (annotation && !symbol_is(annotations->module, annotation->text, text))
        annotation = annotations_next(annotations, annotation);
    return annotation;
}

void run_annotations(const PassRun *run) {
    annotations_free(annotations_check(run->module, run->history));
}
