// Type patterns, such as s(iis(d)). Rule files and C type hints share their syntax: a letter, perhaps a number,
// and perhaps patterns in parentheses. docs/abi-rules.md and docs/c-abi.md give the meanings.
#ifndef IRTX_PASSES_ABI_PATTERN_H
#define IRTX_PASSES_ABI_PATTERN_H

#include "ir/ir.h"

typedef struct Pattern Pattern;
struct Pattern {
    char letter;
    bool has_number;
    uint32_t number;
    uint32_t column;       // where it starts in the text, from 0
    Pattern *first, *next; // what stands in its parentheses, and what follows it
};

typedef struct {
    const char *message; // NULL if all is well
    uint32_t column;
} PatternError;

// Rules speak of LLVM types, and hints of C types, so each has a few letters of its own.
typedef enum { PATTERN_IN_RULE = 1, PATTERN_IN_HINT = 2 } PatternUse;

// Reads one or more patterns that fill `text`, and gives the first. Sets `error` if it cannot.
Pattern *pattern_parse(Context *context, Text text, PatternUse use, PatternError *error);

// An LLVM type that the pattern of a rule matches. `p` is a pointer to i8, and `F` a function of no arguments.
TypeId pattern_type(Module *module, const Pattern *pattern);

// MATCH_UNKNOWN: it depends on what an opaque pointer points to.
typedef enum { MATCH_NO, MATCH_UNKNOWN, MATCH_YES } PatternMatch;

PatternMatch pattern_match(const Module *module, const Pattern *pattern, TypeId type);

#endif
