// Reads a type from its text. The parser reads only those that can be a field, so a function type is taken apart here.
#include "api/edit.h"
#include "parser/type_text.h"

static const char *trimmed_copy(Context *context, const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    return arena_string(context, (Text){start, (size_t)(end - start)});
}

// The first `wanted` that is outside all brackets and quotes, or else `end`.
static const char *find_outside_brackets(const char *text, const char *end, char wanted) {
    bool is_quoted = false;
    for (int64_t depth = 0; text < end && (is_quoted || depth || *text != wanted); text++) {
        is_quoted ^= *text == '"';
        depth += is_quoted ? 0 : (strchr("([{<", *text) != NULL) - (strchr(")]}>", *text) != NULL);
    }
    return text;
}

// Where the parameters of a function type start, with their '('; `end` for any other type.
static const char *find_parameter_list(const char *text, const char *end) {
    const char *open = end;
    for (const char *at = find_outside_brackets(text, end, '('); at < end;) {
        open = at;
        at = find_outside_brackets(at + 1, end, ')');
        at = at < end ? find_outside_brackets(at + 1, end, '(') : end;
    }
    const char *word = open;
    while (word > text && word[-1] != ' ')
        word--;
    bool is_argument = text_is_one_of((Text){word, (size_t)(open - word)}, "addrspace target");
    return open < end && end[-1] == ')' && !is_argument ? open : end;
}

static TypeId plain_type_from_text(Module *module, const char *text) {
    for (TypeId type = TYPE_VOID; type <= TYPE_TOKEN; type++)
        if (strcmp(text, type_kind_table[type].keyword) == 0)
            return type;
    return parse_type_text(module, text);
}

// No part of a function type is one itself, unless it is under a pointer.
TypeId type_from_text(irtx_module *handle, const char *text) {
    Module *module = handle->module;
    Context *context = &handle->context;
    const char *end = text + strlen(text), *at = find_parameter_list(text, end);
    if (at == end)
        return plain_type_from_text(module, text);
    Type shape = {.kind = TYPE_FUNCTION, .element = plain_type_from_text(module, trimmed_copy(context, text, at))};
    const char *close = end - 1;
    handle->items.count = 0;
    for (at = *trimmed_copy(context, at + 1, close) ? at : close; at < close;) {
        const char *start = at + 1;
        at = find_outside_brackets(start, close, ',');
        const char *part = trimmed_copy(context, start, at);
        shape.is_variadic = at == close && strcmp(part, "...") == 0;
        TypeId parameter = shape.is_variadic ? 0 : plain_type_from_text(module, part);
        if (parameter)
            vector_push(context, &handle->items, parameter);
    }
    shape.members = list_intern(module, handle->items.items, handle->items.count);
    return intern_checked_type(handle, shape);
}
