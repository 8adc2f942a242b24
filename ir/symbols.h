// The symbols that every module has under the same number.
#ifndef IRTX_IR_SYMBOLS_H
#define IRTX_IR_SYMBOLS_H

enum {
    SYMBOL_NONE,
#define SYMBOL(id, text) SYMBOL_##id,
#include "ir/symbols.def"
    FIRST_STRING_ATTRIBUTE,
    BEFORE_STRING_ATTRIBUTES = FIRST_STRING_ATTRIBUTE - 1,
#define STRING_ATTRIBUTE(id, name, traits, fate, idle_value) SYMBOL_##id,
#include "ir/string_attributes.def"
    KNOWN_SYMBOL_COUNT,
    FIELD_KEY_LIMIT = SYMBOL_dbg
};

#endif
