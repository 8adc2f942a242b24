// Matches names against the patterns that the tables hold.
#include "passes/retarget/retarget.h"

static bool matches_letters(const char *name, Text pattern) {
    for (size_t i = 0; i < pattern.size; i++)
        if (name[i] != (pattern.data[i] == '?' ? ' ' : pattern.data[i]))
            return false;
    return true;
}

static bool matches_pattern(Text name, Text pattern) {
    Text tail = pattern, head = text_split(&tail, '*');
    bool has_star = head.size < pattern.size;
    return (has_star ? name.size >= head.size + tail.size : name.size == head.size) &&
           matches_letters(name.data, head) && matches_letters(name.data + name.size - tail.size, tail);
}

bool name_matches(Text name, const char *patterns) {
    for (Text rest = text_of(patterns); name.size && rest.size;)
        if (matches_pattern(name, text_split(&rest, ' ')))
            return true;
    return false;
}

Value find_declaration(const Module *module, Text name) {
    Value value = global_find(module, name);
    const Global *global = value ? global_of(module, value) : NULL;
    return global && global_is_declaration_for_linker(global) ? value : 0;
}

Value find_matching_declaration(const Module *module, const char *patterns) {
    for (Text rest = text_of(patterns); rest.size;) {
        Text pattern = text_split(&rest, ' ');
        if (!memchr(pattern.data, '*', pattern.size)) {
            Value value = find_declaration(module, pattern);
            if (value)
                return value;
            continue;
        }
        FOR_EACH_GLOBAL(value, module) {
            const Global *global = global_of(module, value);
            if (global_is_declaration_for_linker(global) && matches_pattern(symbol_text(module, global->name), pattern))
                return value;
        }
    }
    return 0;
}
