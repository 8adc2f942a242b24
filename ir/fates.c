// Looks up fates in the tables.
#include "ir/fates.h"

#include "ir/attributes.h"

static const struct {
    char prefix[14];
    uint16_t fate;
} string_families[] = {
#define STRING_ATTRIBUTE(...)
#define STRING_FAMILY(prefix, fate) {prefix, FATE_##fate},
#include "ir/string_attributes.def"
};

Fate attribute_fate(const Module *module, const Attribute *attribute) {
    if (attribute->kind < ATTRIBUTE_STRING)
        return (Fate)attribute_table[attribute->kind].fate;
    if (string_attribute_info(attribute))
        return (Fate)string_attribute_info(attribute)->fate;
    for (size_t i = 0; attribute->kind == ATTRIBUTE_STRING && i < COUNT_OF(string_families); i++)
        if (text_starts_with(symbol_text(module, attribute->name), string_families[i].prefix))
            return (Fate)string_families[i].fate;
    return FATE_UNKNOWN;
}

typedef struct {
    uint16_t name, fate;
} FateRow;

static Fate find_fate(const FateRow *rows, size_t count, Symbol name) {
    for (size_t i = 0; i < count; i++)
        if (rows[i].name == name)
            return (Fate)rows[i].fate;
    return FATE_UNKNOWN;
}

Fate attachment_fate(Symbol kind) {
    static const FateRow rows[] = {
#define ATTACHMENT(id, fate) {SYMBOL_##id, FATE_##fate},
#include "ir/attachments.def"
    };
    return find_fate(rows, COUNT_OF(rows), kind);
}

Fate bundle_fate(Symbol tag) {
    static const FateRow rows[] = {
#define BUNDLE(id, fate) {SYMBOL_##id, FATE_##fate},
#include "ir/bundles.def"
    };
    return find_fate(rows, COUNT_OF(rows), tag);
}
