// Looks up fates in the tables.
#include "ir/fates.h"

#include "ir/attributes.h"

Fate attribute_fate(const Attribute *attribute) {
    if (attribute->kind < ATTRIBUTE_STRING)
        return (Fate)attribute_table[attribute->kind].fate;
    const StringAttributeInfo *info = string_attribute_info(attribute);
    return info ? (Fate)info->fate : FATE_UNKNOWN;
}

Fate attachment_fate(Symbol kind) {
    switch (kind) {
#define ATTACHMENT(id, fate)                                                                                           \
    case SYMBOL_##id:                                                                                                  \
        return FATE_##fate;
#include "ir/attachments.def"
    default:
        return FATE_UNKNOWN;
    }
}
