// Linkages, flags, predicates, orderings and calling conventions: one enumeration, named as the text spells them.
#ifndef IRTX_IR_WORDS_H
#define IRTX_IR_WORDS_H

#include "ir/dialect/versions.h"
#include "support/text.h"

#include <stdint.h>

enum {
    IS_FLAG = 1 << 0,
    IS_ASM_FLAG = 1 << 1,
    IS_LINKAGE = 1 << 2,
    IS_PREEMPTION = 1 << 3,
    IS_VISIBILITY = 1 << 4,
    IS_STORAGE = 1 << 5,
    IS_UNNAMED_ADDR = 1 << 6,
    IS_TLS_MODEL = 1 << 7,
    IS_SANITIZER = 1 << 8,
    IS_COMDAT_KIND = 1 << 9,
    IS_ICMP = 1 << 10,
    IS_FCMP = 1 << 11,
    IS_INTEGER_RMW = 1 << 12,
    IS_FLOAT_RMW = 1 << 13,
    IS_ORDERING = 1 << 14,
    IS_CONVENTION = 1 << 15,
    IS_TAIL = 1 << 16,
    IS_CLEANUP = 1 << 17,
    IS_UNWIND = 1 << 18,
    IS_KERNEL = 1 << 19,       // a convention for the entry points of a GPU program
    IS_INTERRUPT = 1 << 20,    // a convention for a handler that the processor calls
    IS_NOT_CALLABLE = 1 << 21, // a convention that no call can have, from LLVM 21
    IS_OF_C = 1 << 22,         // a convention that C has on some target, and whose signatures a front end must lower
    CALLEE_POPS = 1 << 23,     // a convention in which the callee removes the arguments from the stack
    IS_MERGED = 1 << 24,       // a linkage of which the linker keeps one definition out of several
    IS_INTERPOSABLE = 1 << 25, // a linkage whose definition another module may replace by one that differs
    IS_DISCARDABLE = 1 << 26,  // a linkage whose definition may go if its own module does not use it
};

typedef uint8_t Word;
enum {
    WORD_NONE,
#define WORD(name, classes, from, until) WORD_##name,
#define CONVENTION(name, number, classes, from, until) WORD_##name,
#include "ir/words.def"
    WORD_COUNT
};

// LLVM's numbers for calling conventions: CONVENTION_ccc, CONVENTION_fastcc, ...
enum {
#define WORD(name, classes, from, until)
#define CONVENTION(name, number, classes, from, until) CONVENTION_##name = (number),
#include "ir/words.def"
};

typedef struct {
    char name[36];
    uint32_t classes;
    uint16_t convention;
    Versions versions;
} WordInfo;

extern const WordInfo word_table[WORD_COUNT + SPARE_ROW];

static inline bool word_is(Word word, unsigned classes) {
    return word_table[word].classes & classes;
}

// The same for a calling convention's number. One that has no word has no classes.
bool convention_is(uint32_t convention, unsigned classes);

// The bit of a flag: FLAG(nuw).
#define FLAG(name) (1u << WORD_##name)
#define FAST_MATH_FLAGS                                                                                                \
    (FLAG(fast) | FLAG(reassoc) | FLAG(nnan) | FLAG(ninf) | FLAG(nsz) | FLAG(arcp) | FLAG(contract) | FLAG(afn))

// The top byte of a set of flags is an index into Module.unknown_flags.
#define UNKNOWN_FLAGS_SHIFT 24
#define KNOWN_FLAGS ((1u << UNKNOWN_FLAGS_SHIFT) - 1)
_Static_assert(WORD_sideeffect <= UNKNOWN_FLAGS_SHIFT, "the known flags leave the top byte free");

#endif
