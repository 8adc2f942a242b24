// How names, strings, types and attributes are spelled. The printer and the messages share this.
#ifndef IRTX_IR_SPELLING_H
#define IRTX_IR_SPELLING_H

#include "ir/attributes.h"
#include "ir/types.h"
#include "support/output.h"

// What a symbol's text needs as a name. In a string, only the last matters.
typedef enum { SPELLING_BARE = 1, SPELLING_QUOTED, SPELLING_ESCAPED } Spelling;
Spelling spelling_of(Text text);

// "text", with \XX escapes. put_escaped() leaves out the quotes.
void put_quoted(Output *output, const Module *module, Symbol symbol);
void put_escaped(Output *output, Text text);

// A name without its sigil, quoted if it must be.
void put_name(Output *output, const Module *module, Symbol name);

// "addrspace(N)".
void put_address_space(Output *output, uint32_t address_space);

void put_type(Output *output, const Module *module, TypeId type);

// What stands after "type" in a named struct's definition.
void put_struct_body(Output *output, const Module *module, TypeId type);

// A number, a term, a word or a string.
void put_literal(Output *output, const Module *module, Value literal);
void put_phrase(Output *output, const Module *module, Phrase phrase);

// As it is written outside a group.
void put_attribute(Output *output, const Module *module, const Attribute *attribute);

// Each of the rest gives a new string, which lasts as long as the module's context.

Text type_text(const Module *module, TypeId type);
static inline const char *type_string(const Module *module, TypeId type) {
    return type_text(module, type).data;
}
const char *attribute_string_of(const Module *module, const Attribute *attribute);

// "@name" or "%name", for a message. An unnamed value shows the number that it had in the source.
const char *value_string(const Module *module, Value value);

#endif
