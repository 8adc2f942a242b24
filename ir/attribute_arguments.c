// Reads and makes the arguments of attributes.
#include "ir/attribute_arguments.h"

AttributeId attribute_memory(Module *module, const MemoryEntry *entries, uint32_t count) {
    IdVector items = {0};
    for (uint32_t i = 0; i < count; i++) {
        vector_push(module->context, &items, entries[i].location);
        vector_push(module->context, &items, entries[i].access);
    }
    ListId arguments = list_intern(module, items.items, items.count);
    vector_free(module->context, &items);
    return attribute_intern(module, &(Attribute){.kind = ATTRIBUTE_memory, .arguments = arguments});
}

bool captures_names_result(const Module *module, const Attribute *captures) {
    List components = list_of(module, captures->arguments);
    for (uint32_t i = 0; i < components.count; i++)
        if (value_as_term(components.items[i]) == TERM_ret)
            return true;
    return false;
}

NumberPair attribute_number_pair(const Module *module, const Attribute *attribute) {
    List arguments = list_of(module, attribute->arguments);
    NumberPair pair = {{0, 0}, 0};
    for (; pair.count < arguments.count && pair.count < COUNT_OF(pair.items); pair.count++)
        value_as_number(module, arguments.items[pair.count], &pair.items[pair.count]);
    return pair;
}

AttributeId attribute_with_number_pair(Module *module, AttributeKind kind, NumberPair pair) {
    Value numbers[] = {number_value(module, pair.items[0]), number_value(module, pair.items[1])};
    return attribute_intern(module, &(Attribute){.kind = kind, .arguments = list_intern(module, numbers, pair.count)});
}

unsigned allocation_kind_named(Text word) {
    static const char *const names[] = {"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"};
    for (unsigned bit = 0; bit < COUNT_OF(names); bit++)
        if (text_is(word, names[bit]))
            return 1u << bit;
    return 0;
}

unsigned allocation_kinds(const Module *module, const Attribute *allockind) {
    List arguments = list_of(module, allockind->arguments);
    bool has_string = arguments.count && value_tag(arguments.items[0]) == VALUE_STRING;
    unsigned kinds = 0;
    for (Text rest = symbol_text(module, has_string ? value_index(arguments.items[0]) : 0); rest.size;)
        kinds |= allocation_kind_named(text_split(&rest, ','));
    return kinds;
}
