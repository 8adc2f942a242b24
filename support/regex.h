// POSIX extended regular expressions over bytes. A search takes time in proportion to the text times the pattern.
#ifndef IRTX_SUPPORT_REGEX_H
#define IRTX_SUPPORT_REGEX_H

#include "support/vector.h"

typedef struct RegexStep RegexStep;

typedef struct {
    Context *context;
    VECTOR(RegexStep) steps;
    IdVector waiting, ready; // the steps that the search is at, before and after it has followed the jumps
    uint64_t round;          // counts the positions of all searches
} Regex;

// Fails on a pattern that is malformed, too large, or has an escape such as \d or \1, which POSIX leaves undefined.
Regex regex_compile(Context *context, const char *pattern);

// Whether it matches anywhere in the text.
bool regex_search(Regex *regex, Text text);

void regex_free(Regex *regex);

#endif
