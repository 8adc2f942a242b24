// Reads a type that a user has written, for a module that is already parsed.
#ifndef IRTX_PARSER_TYPE_TEXT_H
#define IRTX_PARSER_TYPE_TEXT_H

#include "ir/types.h"

// `text` is a type as in a module ("[4 x %struct.S]", "void (ptr, ...)"), or the name of a struct without its '%' and
// quotes, and perhaps without clang's "struct.", "class." or "union.". Fails if it is neither, and on a target type.
TypeId parse_type_text(Module *module, const char *text);

#endif
