// The table of specialised nodes and their fields, from ir/metadata.def.
#ifndef IRTX_IR_METADATA_FIELDS_H
#define IRTX_IR_METADATA_FIELDS_H

#include "ir/metadata.h"

// What a field may hold. ir/verify/nodes.c has the rules.
typedef enum {
    HOLDS_NOTHING,  // the kind has no such field
    HOLDS_METADATA, // or null
    HOLDS_NOT_NULL,
    HOLDS_LIST,
    HOLDS_STRING,
    HOLDS_NAME, // a string that is not empty
    HOLDS_BOOL,
    HOLDS_INTEGER, // of any width
    HOLDS_I64,
    HOLDS_BOUND, // a signed number, or metadata
    HOLDS_SIZE,  // an unsigned number, or metadata
    HOLDS_U8,
    HOLDS_U16,
    HOLDS_U32,
    HOLDS_U64,
    // A term of the family with this name, or its number.
    HOLDS_TAG,
    HOLDS_ENCODING,
    HOLDS_LANGUAGE,
    HOLDS_LANGUAGE_NAME,
    HOLDS_LANGUAGE_DIALECT,
    HOLDS_CONVENTION,
    HOLDS_VIRTUALITY,
    HOLDS_ENUM_KIND,
    HOLDS_MACRO,
    HOLDS_FLAGS,
    HOLDS_SUBPROGRAM_FLAGS,
    HOLDS_EMISSION,
    HOLDS_NAME_TABLE,
    HOLDS_CHECKSUM,
    HOLDS_FIXED_POINT,
    HOLDS_OPERATION,
    HOLDS_COUNT
} Holds;

typedef struct {
    uint8_t bit : 7, is_required : 1; // `bit` counts from 1 within the kind, and is 0 where it has no such field
    uint8_t holds;
    Versions versions;
} FieldInfo;

// The rows of the file are numbered through, so that a field's distance from its kind gives its bit.
enum {
#define KIND(name, from, until) ROW_OF_##name,
#define FIELD(kind, key, holds, from, until) ROW_OF_##kind##_##key,
#define REQUIRED(kind, key, holds, from, until) ROW_OF_##kind##_##key,
#include "ir/metadata.def"
    FIELD_ROW_COUNT
};

// The rows of the file in order. That of a kind is empty, and each of its fields lies `bit` rows after it.
extern const FieldInfo field_table[FIELD_ROW_COUNT];

typedef struct {
    uint16_t row;
    uint8_t bits[FIELD_KEY_LIMIT]; // by key
} KindFields;

extern const KindFields fields_by_kind[NODE_KIND_COUNT];

// Takes any symbol.
static inline const FieldInfo *field_info(NodeKind kind, Symbol key) {
    const KindFields *fields = &fields_by_kind[kind];
    return &field_table[fields->row + fields->bits[key < FIELD_KEY_LIMIT ? key : SYMBOL_NONE]];
}

#endif
