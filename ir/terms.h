// Terms: the words with a known meaning that stand in metadata fields and in attributes' arguments.
#ifndef IRTX_IR_TERMS_H
#define IRTX_IR_TERMS_H

#include "ir/module.h"

// A set of families is a mask of FAMILY(TAG) and the like.
typedef enum {
    FAMILY_BOOL,
    FAMILY_TAG,
    FAMILY_ENCODING,
    FAMILY_LANGUAGE,
    FAMILY_LANGUAGE_NAME,
    FAMILY_LANGUAGE_DIALECT,
    FAMILY_CONVENTION,
    FAMILY_VIRTUALITY,
    FAMILY_ENUM_KIND,
    FAMILY_MACRO,
    FAMILY_FLAGS,
    FAMILY_SUBPROGRAM_FLAGS,
    FAMILY_EMISSION,
    FAMILY_NAME_TABLE,
    FAMILY_CHECKSUM,
    FAMILY_FIXED_POINT,
    FAMILY_OPERATION,
    FAMILY_MEMORY_LOCATION,
    FAMILY_MEMORY_ACCESS,
    FAMILY_CAPTURE,
    FAMILY_FLOAT_CLASS,
    FAMILY_UNWIND_TABLE,
} TermFamily;

#define FAMILY(name) (1u << FAMILY_##name)

typedef enum {
    TERM_NONE,
#define TERM(family, name, number, from, until) TERM_##name,
#include "ir/terms.def"
    TERM_COUNT
} Term;

typedef struct {
    char name[40];
    uint32_t number;
    uint8_t name_size, family;
    Versions versions;
} TermInfo;

extern const TermInfo term_table[TERM_COUNT];

static inline Value term_value(Term term) {
    return make_value(VALUE_TERM, term);
}

// TERM_NONE for any other value.
static inline Term value_as_term(Value value) {
    return value_tag(value) == VALUE_TERM ? (Term)value_index(value) : TERM_NONE;
}

static inline bool term_is(Term term, uint32_t families) {
    return term && (families >> term_table[term].family & 1);
}

// TERM_NONE if no family has the word. It searches the table, so remember the answer.
Term term_named(Text name);

// The words of these families, with spaces between, for a message.
const char *term_list(Context *context, uint32_t families);

// What a number, a term, or flags that are joined by `|` stand for. False for any other value, and if a part of it is
// a word that irtx does not know.
bool literal_number(const Module *module, Value literal, int64_t *number);

#endif
