// Gathers the annotations of globals and of calls into one list, and writes it as JSON.
#include "passes/annotations/list.h"

#include "passes/annotations/slots.h"
#include "passes/annotations/values.h"
#include "support/json.h"

typedef struct {
    Module *module;
    Annotations *annotations;
    AnnotationList records;
    // Many records share one string, so each is copied once. Both maps give an index in `texts`, whose first is
    // no text.
    Map texts_by_symbol, values_by_pointer;
    VECTOR(Text) texts;
    ValueBudget budget;
} AnnotationLister;

static Text remember_listed_text(AnnotationLister *lister, Map *map, uint32_t key, Text text) {
    map_set(lister->module->context, map, key, lister->texts.count);
    vector_push(lister->module->context, &lister->texts, text);
    return text;
}

static Text listed_text(AnnotationLister *lister, Symbol symbol) {
    uint32_t known = map_get(&lister->texts_by_symbol, symbol);
    if (known || !symbol)
        return lister->texts.items[known];
    Text copy = {symbol_string(lister->module, symbol), symbol_text(lister->module, symbol).size};
    return remember_listed_text(lister, &lister->texts_by_symbol, symbol, copy);
}

static Text listed_values(AnnotationLister *lister, Value pointer) {
    uint32_t known = map_get(&lister->values_by_pointer, pointer);
    if (known)
        return lister->texts.items[known];
    Output json = {.context = lister->module->context};
    put_annotation_values_json(&json, lister->annotations->layout, pointer, &lister->budget);
    return remember_listed_text(lister, &lister->values_by_pointer, pointer, output_finish(&json));
}

static AnnotationRecord *add_annotation_record(AnnotationLister *lister, AnnotationSite on, Value global,
                                               const AnnotationParts *parts) {
    Module *module = lister->module;
    Symbol name = global_of(module, global)->name;
    AnnotationRecord record = {.on = on, .line = -1, .params = list_of(module, 0), .indices = list_of(module, 0)};
    record.symbol = name ? listed_text(lister, name) : global_symbol_text(module, global);
    record.text = listed_text(lister, annotation_string(lister->annotations, parts->values[PART_TEXT]));
    record.file = listed_text(lister, annotation_string(lister->annotations, parts->values[PART_FILE]));
    record.values = listed_values(lister, parts->values[PART_VALUES]);
    spend_json_bytes(&lister->budget, module, global,
                     record.symbol.size + record.text.size + record.file.size + record.values.size);
    int64_t line = 0;
    if (constant_as_integer(module, parts->values[PART_LINE], &line))
        record.line = (uint32_t)line;
    // The optimiser may merge two calls, and choose between their operands with a phi.
    for (int part = PART_TEXT; part < PART_COUNT; part++)
        if (!record.text.data || value_tag(parts->values[part]) == VALUE_LOCAL)
            record.on = SITE_UNRESOLVED;
    vector_push(module->context, &lister->records, record);
    return &lister->records.items[lister->records.count - 1];
}

static Symbol global_name_in_source(const Module *module, const Global *global) {
    Value node = attachment_find(module, global->attachments, SYMBOL_dbg);
    const Node *expression = as_node(module, node, NODE_DIGlobalVariableExpression);
    return debug_node_name(module, expression ? node_field(module, expression, SYMBOL_var) : node);
}

static void list_global_annotations(AnnotationLister *lister) {
    Module *module = lister->module;
    List entries = annotation_entries(module);
    for (uint32_t i = 0; i < lister->annotations->all.count; i++) {
        const GlobalAnnotation *annotation = &lister->annotations->all.items[i];
        const Global *global = global_of(module, annotation->global);
        AnnotationParts parts = annotation_entry_parts(module, entries.items[annotation->entry]);
        AnnotationSite on = type_kind(module, global->value_type) == TYPE_FUNCTION ? SITE_FUNCTION : SITE_VARIABLE;
        AnnotationRecord *record = add_annotation_record(lister, on, annotation->global, &parts);
        record->name = listed_text(lister, global_name_in_source(module, global));
        record->directive = annotation->directive.kind;
        record->indices = list_of(module, annotation->directive.indices);
    }
}

static void list_call_annotations(AnnotationLister *lister, Value function) {
    Module *module = lister->module;
    SlotAnswers slots = {0};
    uint32_t next_slot = 0;
    FOR_EACH_INST(value, module, global_of(module, function)->body) {
        Intrinsic called = called_intrinsic(module, inst_of(module, value));
        if (!intrinsic_is(called, IS_ANNOTATION))
            continue;
        if (called == INTRINSIC_var_annotation && !slots.count)
            slots = resolve_annotated_slots(lister->annotations->layout, global_of(module, function));
        SlotAnswer answer = {.on = called == INTRINSIC_ptr_annotation ? SITE_FIELD : SITE_EXPRESSION};
        if (called == INTRINSIC_var_annotation)
            answer = slots.items[next_slot++];
        AnnotationParts parts = annotation_call_parts(module, inst_of(module, value));
        AnnotationRecord *record = add_annotation_record(lister, answer.on, function, &parts);
        record->params = list_of(module, record->on == SITE_PARAMETER ? answer.params : 0);
        record->name = listed_text(lister, answer.name);
    }
    vector_free(module->context, &slots);
}

AnnotationList list_annotations(Module *module, PassHistory *history) {
    AnnotationLister lister = {.module = module, .annotations = annotations_check(module, history)};
    vector_push(module->context, &lister.texts, (Text){NULL, 0});
    list_global_annotations(&lister);
    IdVector intrinsics = find_annotation_intrinsics(module);
    FOR_EACH_GLOBAL(value, module) {
        if (intrinsics.count)
            list_call_annotations(&lister, value);
    }
    vector_free(module->context, &intrinsics);
    annotations_free(lister.annotations);
    map_free(module->context, &lister.texts_by_symbol);
    map_free(module->context, &lister.values_by_pointer);
    vector_free(module->context, &lister.texts);
    return lister.records;
}

const char *annotation_site_name(AnnotationSite site) {
    static const char *const names[] = {"function", "variable",   "parameter", "local",
                                        "field",    "expression", "unresolved"};
    return names[site];
}

static void put_annotation_text_field(Output *output, const char *key, Text text) {
    put_format(output, ", \"%s\": ", key);
    if (text.data)
        put_json_string(output, text);
    else
        put_string(output, "null");
}

static void put_annotation_indices_field(Output *output, const char *key, List indices) {
    put_format(output, ", \"%s\": [", key);
    for (uint32_t i = 0; i < indices.count; i++) {
        put_string(output, i ? "," : "");
        put_unsigned(output, indices.items[i]);
    }
    put_char(output, ']');
}

static void put_annotation_json(Output *output, const AnnotationRecord *record) {
    put_format(output, "{\"on\": \"%s\"", annotation_site_name(record->on));
    put_annotation_text_field(output, "symbol", record->symbol);
    put_annotation_text_field(output, "text", record->text);
    put_annotation_text_field(output, "file", record->file);
    put_string(output, ", \"line\": ");
    if (record->line < 0)
        put_string(output, "null");
    else
        put_signed(output, record->line);
    put_string(output, ", \"values\": ");
    put_text(output, record->values);
    put_annotation_indices_field(output, "params", record->params);
    put_annotation_text_field(output, "name", record->name);
    if (!record->directive) {
        put_string(output, ", \"directive\": null}");
        return;
    }
    put_format(output, ", \"directive\": {\"kind\": \"%s\"", directive_name(record->directive));
    put_annotation_indices_field(output, "indices", record->indices);
    put_string(output, "}}");
}

void put_annotations_json(Output *output, AnnotationList list) {
    put_char(output, '[');
    for (uint32_t i = 0; i < list.count; i++) {
        put_string(output, i ? ",\n  " : "\n  ");
        put_annotation_json(output, &list.items[i]);
    }
    put_string(output, list.count ? "\n]\n" : "]\n");
}
