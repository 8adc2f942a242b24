// The annotations that are directives: "helper-to-tcg", "immediate: 1, 2" and "ptr-to-offset: 0".
#ifndef IRTX_PASSES_ANNOTATIONS_DIRECTIVES_H
#define IRTX_PASSES_ANNOTATIONS_DIRECTIVES_H

#include "ir/module.h"

typedef enum { DIRECTIVE_NONE, DIRECTIVE_HELPER_TO_TCG, DIRECTIVE_IMMEDIATE, DIRECTIVE_PTR_TO_OFFSET } DirectiveKind;

typedef struct {
    DirectiveKind kind;
    ListId indices; // of the function's IR arguments, as they are written
} Directive;

// What a text says, whichever function it is on.
typedef struct {
    Directive directive;
    uint32_t highest_index; // UINT32_MAX stands for any larger one too
    const char *fault;      // what is wrong with its syntax, or NULL
} ParsedDirective;

// Many functions share one text. Empty when zeroed.
typedef struct {
    Map by_text; // to an index in `parsed`, plus 1
    VECTOR(ParsedDirective) parsed;
} DirectiveCache;

ParsedDirective directive_parse(Module *module, DirectiveCache *cache, Symbol text);

// Whether it is well formed, and names only arguments that a function with this many has.
bool directive_fits(const ParsedDirective *parsed, uint32_t argument_count);

// "immediate", and so on. NULL for DIRECTIVE_NONE.
const char *directive_name(DirectiveKind kind);

// The text of a directive that takes indices.
Symbol directive_text(Module *module, Directive directive);

#endif
