// Parses a type inside a scratch module, so that there is one grammar, and copies it into the real one.
#include "parser/type_text.h"

#include "ir/visit.h"
#include "parser/parse.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._"

static _Noreturn void reject_type_name(Module *module, const char *typed, Text name) {
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < module->named_types.count; i++)
        suggestion_offer(&suggestion, symbol_text(module, type_of(module, module->named_types.items[i])->name));
    module_fail(module, NO_PLACE, "the module has no type '%s'%s", typed,
                suggestion_hint(module->context, &suggestion, "%"));
}

static TypeId struct_with_short_name(Module *module, const char *name) {
    static const char *const prefixes[] = {"", "struct.", "class.", "union."};
    TypeId type = 0;
    for (size_t i = 0; i < COUNT_OF(prefixes) && !type; i++)
        type = type_find(module, text_of(arena_format(module->context, "%s%s", prefixes[i], name)));
    return type;
}

static bool is_type_keyword(const char *word) {
    size_t digits = strspn(word + 1, "0123456789");
    bool is_keyword = ((*word == 'i' || *word == 'b') && digits && !word[1 + digits]) || strcmp(word, "ptr") == 0;
    for (size_t kind = TYPE_VOID; kind < COUNT_OF(type_kind_table); kind++)
        is_keyword |= strcmp(word, type_kind_table[kind].keyword) == 0;
    return is_keyword;
}

// Defines each %name that `text` mentions, once.
static void put_mentioned_structs(Module *module, Output *output, const char *text) {
    Map seen = {0};
    while ((text = strchr(text, '%'))) {
        size_t size = text[1] == '"' ? 2 + strcspn(text + 2, "\"") : 1 + strspn(text + 1, NAME_CHARACTERS);
        size += text[1] == '"' && text[size];
        Symbol name = intern_copy(&module->interner, (Text){text, size});
        if (!map_get(&seen, name))
            put_format(output, "%s = type opaque\n", symbol_string(module, name));
        map_set(module->context, &seen, name, 1);
        text += size;
    }
    map_free(module->context, &seen);
}

static TypeId import_named_struct(Module *module, const Module *scratch, TypeId type) {
    const Type *record = type_of(scratch, type);
    Text name = symbol_text(scratch, record->name);
    TypeId found = record->is_numbered ? 0 : type_find(module, name);
    for (uint32_t i = 0; record->is_numbered && i < module->named_types.count; i++) {
        const Type *candidate = type_of(module, module->named_types.items[i]);
        if (candidate->is_numbered && candidate->count == record->count)
            found = module->named_types.items[i];
    }
    if (!found)
        reject_type_name(module, type_string(scratch, type), name);
    return found;
}

// Visits the types of the scratch module, and gives those of the real one.
static TypeId import_type(void *data, TypeId type) {
    const Visitor *visitor = data;
    Type shape = *type_of(visitor->module, type);
    if (type <= TYPE_PTR)
        return type;
    if (shape.is_named)
        return import_named_struct(visitor->target, visitor->module, type);
    if (shape.kind == TYPE_TARGET)
        fail(visitor->target->context, "the type '%s' has a layout that only its target knows",
             type_string(visitor->module, type));
    shape.place = NO_PLACE;
    visit_type(visitor, &shape);
    return type_intern(visitor->target, &shape);
}

// The text stands as the parameter of a target type, which may be any type but `metadata`. It has a line of its own,
// so that an error shows just what the user wrote.
static TypeId parse_type_in_scratch(Module *module, const char *text) {
    Output output = {.context = module->context};
    put_format(&output, "%%\"the type asked for\" = type target(\"holder\",\n%s\n)\n", text);
    put_mentioned_structs(module, &output, text);
    size_t size = output.size;
    for (int i = 0; i < READ_SLACK; i++)
        put_char(&output, 0);
    Source source = {.name = "<type>", .text = {output_finish(&output).data, size}};
    Module *scratch = parse_module(module->context, source, (TargetOverrides){0});
    const Type *holder = type_of(scratch, type_find(scratch, text_of("the type asked for")));
    List types = list_of(scratch, holder->members);
    if (holder->kind != TYPE_TARGET || holder->count || types.count != 1 || scratch->global_order.count)
        fail(module->context, "expected one type, not '%s'", text);
    Visitor visitor = {scratch, module, &visitor, .type = import_type};
    return import_type(&visitor, types.items[0]);
}

TypeId parse_type_text(Module *module, const char *text) {
    if (!*text)
        fail(module->context, "expected a type, but the text is empty");
    if (strcmp(text, type_kind_table[TYPE_METADATA].keyword) == 0)
        return TYPE_METADATA;
    if (is_type_keyword(text))
        return parse_type_in_scratch(module, text);
    TypeId named = struct_with_short_name(module, text + (*text == '%'));
    bool is_number = *text == '%' && !text[1 + strspn(text + 1, "0123456789")];
    if (named && !is_number)
        return named;
    if (!strchr("%[<{", *text) && !strpbrk(text, "*("))
        reject_type_name(module, text, text_of(text));
    return parse_type_in_scratch(module, text);
}
