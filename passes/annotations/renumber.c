// Keeps directives true when a pass moves a function's arguments, by rewriting their text in the module.
#include "passes/annotations/annotations.h"

#include "ir/reach.h"

// An index that was out of range stays so, or a dropped directive would come to life.
static uint32_t moved_directive_index(Module *module, const GlobalAnnotation *annotation, uint32_t index,
                                      const uint32_t *positions, uint32_t new_count) {
    if (index >= annotation->argument_count)
        return index < new_count ? new_count : index;
    if (!annotation->directive.kind)
        return index;
    if (positions[index] == ARGUMENT_IS_GONE)
        module_fail(
            module, global_of(module, annotation->global)->place,
            "cannot rewrite '%s': its directive '%s' names argument %u, which would no longer be passed as it is",
            value_string(module, annotation->global), directive_name(annotation->directive.kind), index);
    return positions[index];
}

static void renumber_directive(Annotations *annotations, GlobalAnnotation *annotation, const uint32_t *positions,
                               uint32_t new_count) {
    Module *module = annotations->module;
    ParsedDirective parsed = directive_parse(module, &annotations->directives, annotation->text);
    if (parsed.fault || (!annotation->directive.kind && !directive_fits(&parsed, new_count)))
        return;
    List old = list_of(module, parsed.directive.indices);
    IdVector indices = {0};
    for (uint32_t i = 0; i < old.count; i++)
        vector_push(module->context, &indices,
                    moved_directive_index(module, annotation, old.items[i], positions, new_count));
    Directive moved = {parsed.directive.kind, list_intern(module, indices.items, indices.count)};
    vector_free(module->context, &indices);
    if (moved.indices == parsed.directive.indices)
        return;
    annotation->text = directive_text(module, moved);
    annotation->is_renumbered = true;
    if (annotation->directive.kind)
        annotation->directive = moved;
}

void annotations_move_arguments(Annotations *annotations, Value function, const uint32_t *positions,
                                uint32_t new_count) {
    for (GlobalAnnotation *annotation = annotations_first(annotations, function); annotation;
         annotation = annotations_next(annotations, annotation)) {
        renumber_directive(annotations, annotation, positions, new_count);
        annotation->argument_count = new_count;
    }
}

typedef struct {
    Module *module;
    Map variables; // from a text to the variable that was added for it
    uint32_t next_number;
    IdVector old_strings;
} DirectiveWriter;

static Value add_directive_string(DirectiveWriter *writer, Symbol text) {
    Module *module = writer->module;
    const char *name = NULL;
    while (!name || global_find(module, text_of(name)))
        name = arena_format(module->context, ".str.directive.%u", writer->next_number++);
    Text bytes = {symbol_string(module, text), symbol_text(module, text).size + 1};
    TypeId type = type_array(module, TYPE_I8, bytes.size);
    Value value = global_add(module, GLOBAL_VARIABLE, symbol_of(module, name), type);
    Global *variable = global_of(module, value);
    variable->linkage = WORD_private;
    variable->unnamed_addr = WORD_unnamed_addr;
    variable->is_constant = true;
    variable->section = SYMBOL_llvm_metadata;
    variable->initializer = constant_intern(module, &(Constant){.kind = CONSTANT_STRING,
                                                                .type = type,
                                                                .text = intern_copy(&module->interner, bytes),
                                                                .place = NO_PLACE});
    return value;
}

// Other annotations may share the old string, so the new text gets a variable of its own.
static Value directive_string_pointer(DirectiveWriter *writer, Symbol text, TypeId type) {
    Module *module = writer->module;
    uint32_t address_space = type_address_space(module, type);
    Value value = map_get(&writer->variables, key_pair(text, address_space));
    if (!value) {
        value = add_directive_string(writer, text);
        global_of(module, value)->type = type_pointer(module, global_of(module, value)->value_type, address_space);
        map_set(module->context, &writer->variables, key_pair(text, address_space), value);
    }
    return constant_cast(module, OP_bitcast, value, type);
}

// A copy to edit. Free it with context_free().
static Value *copy_annotation_operands(Module *module, List operands) {
    Value *copy = context_allocate(module->context, operands.count, sizeof *copy);
    return memcpy(copy, operands.items, operands.count * sizeof *copy);
}

static Value entry_with_text(DirectiveWriter *writer, Value entry, Symbol text) {
    Module *module = writer->module;
    List old = constant_operands(module, entry);
    Value *fields = copy_annotation_operands(module, old);
    Value *pointer = &fields[annotation_entry_parts(module, entry).fields[PART_TEXT]];
    vector_push(module->context, &writer->old_strings, *pointer);
    *pointer = directive_string_pointer(writer, text, value_type(module, *pointer));
    entry = constant_aggregate(module, value_type(module, entry), fields, old.count);
    context_free(module->context, fields);
    return entry;
}

void annotations_commit(Annotations *annotations) {
    if (!annotations->all.count)
        return;
    Module *module = annotations->module;
    DirectiveWriter writer = {.module = module};
    List old = annotation_entries(module);
    Value *entries = copy_annotation_operands(module, old);
    for (uint32_t i = 0; i < annotations->all.count; i++) {
        GlobalAnnotation *annotation = &annotations->all.items[i];
        if (annotation->is_renumbered)
            entries[annotation->entry] = entry_with_text(&writer, entries[annotation->entry], annotation->text);
        annotation->is_renumbered = false;
    }
    Global *array = global_of(module, annotation_array(module));
    array->initializer = constant_aggregate(module, value_type(module, array->initializer), entries, old.count);
    remove_unused_globals(module, list_of(module, 0), (List){writer.old_strings.items, writer.old_strings.count});
    context_free(module->context, entries);
    vector_free(module->context, &writer.old_strings);
    map_free(module->context, &writer.variables);
}
