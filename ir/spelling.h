// How names, strings and types are spelled. The printer and the messages share this.
#ifndef IRTX_IR_SPELLING_H
#define IRTX_IR_SPELLING_H

#include "ir/types.h"
#include "support/output.h"

// "text", with \XX escapes. put_escaped() leaves out the quotes.
void put_quoted(Output *output, const Module *module, Symbol symbol);
void put_escaped(Output *output, Text text);

// A name without its sigil, quoted if it must be.
void put_name(Output *output, const Module *module, Symbol name);

// "addrspace(N)".
void put_address_space(Output *output, uint32_t address_space);

// What stands after "type" in a named struct's definition.
void put_struct_body(Output *output, Module *module, TypeId type);

Text spell_type(Module *module, TypeId type);

// The spelling of a type. It is NUL-terminated and lasts as long as the module.
static inline Text type_text(Module *module, TypeId type) {
    Text spelling = type_of(module, type)->spelling;
    return spelling.data ? spelling : spell_type(module, type);
}

static inline const char *type_string(Module *module, TypeId type) {
    return type_text(module, type).data;
}

// "@name" or "%name", for a message. An unnamed value shows the number that it had in the source.
const char *value_string(Module *module, Value value);

#endif
