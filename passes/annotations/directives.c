// Reads and spells directives.
#include "passes/annotations/directives.h"

#include "support/output.h"

const char *directive_name(DirectiveKind kind) {
    static const char *const names[] = {NULL, "helper-to-tcg", "immediate", "ptr-to-offset"};
    return names[kind];
}

static bool is_directive_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static Text trim_directive_part(Text text) {
    while (text.size && is_directive_space(text.data[0]))
        text = (Text){text.data + 1, text.size - 1};
    while (text.size && is_directive_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

// "immediately" and "immediate-mode" are other words, and so plain text.
static Text leading_directive_word(Text text) {
    size_t size = 0;
    for (; size < text.size; size++) {
        unsigned char byte = (unsigned char)text.data[size];
        if ((unsigned)((byte | 32) - 'a') >= 26 && (unsigned)(byte - '0') >= 10 && byte < 128 && !strchr("-_.", byte))
            break;
    }
    return (Text){text.data, size};
}

// Returns what is wrong, or NULL.
static const char *read_directive_index(Text digits, uint32_t *index) {
    if (!digits.size)
        return "an index is missing";
    uint64_t number = 0;
    for (size_t at = 0; at < digits.size; at++) {
        unsigned digit = (unsigned)(digits.data[at] - '0');
        if (digit > 9)
            return "an index is not a decimal number";
        number = number * 10 + digit > UINT32_MAX ? UINT32_MAX : number * 10 + digit;
    }
    *index = (uint32_t)number;
    return NULL;
}

static void read_directive_indices(Module *module, Text rest, ParsedDirective *parsed) {
    IdVector indices = {0};
    for (bool has_more = true; has_more && !parsed->fault;) {
        has_more = memchr(rest.data, ',', rest.size);
        uint32_t index = 0;
        parsed->fault = read_directive_index(trim_directive_part(text_split(&rest, ',')), &index);
        vector_push(module->context, &indices, index);
        if (index > parsed->highest_index)
            parsed->highest_index = index;
    }
    parsed->directive.indices = list_intern(module, indices.items, indices.count);
    vector_free(module->context, &indices);
}

static ParsedDirective read_directive(Module *module, Text text) {
    ParsedDirective parsed = {0};
    text = trim_directive_part(text);
    Text word = leading_directive_word(text);
    if (text_is(text, directive_name(DIRECTIVE_HELPER_TO_TCG)))
        return (ParsedDirective){.directive.kind = DIRECTIVE_HELPER_TO_TCG};
    if (text_is(word, directive_name(DIRECTIVE_IMMEDIATE)))
        parsed.directive.kind = DIRECTIVE_IMMEDIATE;
    else if (text_is(word, directive_name(DIRECTIVE_PTR_TO_OFFSET)))
        parsed.directive.kind = DIRECTIVE_PTR_TO_OFFSET;
    else
        return parsed;
    Text rest = trim_directive_part((Text){text.data + word.size, text.size - word.size});
    if (text_starts_with(rest, ":"))
        read_directive_indices(module, (Text){rest.data + 1, rest.size - 1}, &parsed);
    else
        parsed.fault = "a ':' must follow its name";
    return parsed;
}

ParsedDirective directive_parse(Module *module, DirectiveCache *cache, Symbol text) {
    uint32_t known = map_get(&cache->by_text, text);
    if (known)
        return cache->parsed.items[known - 1];
    ParsedDirective parsed = read_directive(module, symbol_text(module, text));
    vector_push(module->context, &cache->parsed, parsed);
    map_set(module->context, &cache->by_text, text, cache->parsed.count);
    return parsed;
}

bool directive_fits(const ParsedDirective *parsed, uint32_t argument_count) {
    return !parsed->fault && (!parsed->directive.indices || parsed->highest_index < argument_count);
}

Symbol directive_text(Module *module, Directive directive) {
    Output text = {.context = module->context};
    put_string(&text, directive_name(directive.kind));
    List indices = list_of(module, directive.indices);
    for (uint32_t i = 0; i < indices.count; i++) {
        put_string(&text, i ? ", " : ": ");
        put_unsigned(&text, indices.items[i]);
    }
    return intern_copy(&module->interner, output_finish(&text));
}
