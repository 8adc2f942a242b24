// Attributes, sets of them, and the signature that functions and calls share.
//
// A set is a hash-consed list of AttributeIds in the order of the text. A function's set may also hold references
// to groups (#0). The queries look inside those, and an edit of such a set gives a set that refers to a group
// with the new contents: the old group and its other users do not change.
#ifndef IRTX_IR_ATTRIBUTES_H
#define IRTX_IR_ATTRIBUTES_H

#include "ir/module.h"
#include "support/output.h"

typedef uint32_t AttributeId;

// A kind is also the AttributeId of that attribute without arguments.
typedef enum {
    ATTRIBUTE_NONE,
#define ATTRIBUTE(name, arguments, places, values) ATTRIBUTE_##name,
#include "ir/attributes.def"
    ATTRIBUTE_STRING,  // name, and perhaps value
    ATTRIBUTE_UNKNOWN, // a word that irtx does not know: name, and perhaps type or arguments
    ATTRIBUTE_GROUP,   // number
} AttributeKind;

enum { ON_FUNCTION = 1, ON_PARAMETER = 2, ON_RESULT = 4 };

typedef enum {
    ARGUMENTS_NONE,
    ARGUMENTS_NUMBER,   // number
    ARGUMENTS_TYPE,     // type, which LLVM 11 and older leave out
    ARGUMENTS_PHRASE,   // arguments
    ARGUMENTS_OPTIONAL, // perhaps arguments
    ARGUMENTS_RANGE,    // type and arguments
} AttributeArguments;

typedef enum { FOR_ANY, FOR_INTEGERS, FOR_INTEGER_LANES, FOR_POINTERS, FOR_POINTER_LANES, FOR_FLOATS } AttributeValues;

typedef struct {
    char name[37];
    uint8_t arguments, places, values;
} AttributeInfo;

extern const AttributeInfo attribute_table[ATTRIBUTE_STRING + SPARE_ROW];

struct Attribute {
    uint32_t kind;
    Symbol name, value;
    TypeId type;
    Phrase arguments; // what stands between the parentheses, commas and colons included
    uint32_t unused;
    uint64_t number;

    Text spelling; // remembered by attribute_text()
};

typedef struct {
    TypeId type;            // a function type
    uint32_t convention;    // CONVENTION_ccc, ...
    Symbol convention_name; // as it is printed; 0 for the default
    AttributeSet function, result;
    ListId parameters; // a set for each parameter, or each argument of a call; empty sets at the end are left out
} Signature;

static inline Attribute *attribute_of(const Module *module, AttributeId attribute) {
    return pool_at(&module->attributes, attribute);
}

void attributes_init(Module *module);
AttributeId attribute_intern(Module *module, const Attribute *shape);
AttributeId attribute_with_number(Module *module, AttributeKind kind, uint64_t number);
AttributeId attribute_with_type(Module *module, AttributeKind kind, TypeId type);
AttributeId attribute_string(Module *module, const char *name, const char *value_or_null);

// As it is written outside a group. NUL-terminated.
Text attribute_text(Module *module, AttributeId attribute);
void put_phrase(Output *output, const Module *module, Phrase phrase);

// The attributes of a set, with each group replaced by its contents.
AttributeSet attributes_expand(Module *module, AttributeSet set);

// A set that refers to a group with these contents, which is made if there is none. Empty stays empty.
AttributeSet attributes_as_group(Module *module, AttributeSet expanded);

bool attributes_use_group(const Module *module, AttributeSet set);

// NULL if the set does not have it.
const Attribute *attributes_find(const Module *module, AttributeSet set, AttributeKind kind);
const Attribute *attributes_find_string(const Module *module, AttributeSet set, const char *name);

// Adds an attribute at the end, or in the place of one with the same name.
AttributeSet attributes_add(Module *module, AttributeSet set, AttributeId attribute);
AttributeSet attributes_remove(Module *module, AttributeSet set, AttributeKind kind);

// Passes each attribute through `map`, which returns it, another one, or 0 to drop it.
AttributeSet attributes_map(Module *module, AttributeSet set, AttributeId (*map)(void *data, AttributeId attribute),
                            void *data);

// The type of a byval, sret or like attribute on a parameter of type `pointer`: its own, or else the pointee.
TypeId attribute_pointee(const Module *module, const Attribute *attribute, TypeId pointer);

static inline AttributeSet signature_parameter(const Module *module, const Signature *signature, uint32_t index) {
    List sets = list_of(module, signature->parameters);
    return index < sets.count ? sets.items[index] : 0;
}

void signature_set_parameters(Module *module, Signature *signature, const AttributeSet *sets, uint32_t count);
void signature_set_parameter(Module *module, Signature *signature, uint32_t index, AttributeSet set);

// `word` names a calling convention, or is WORD_NONE for the default.
void signature_set_convention(Module *module, Signature *signature, Word word);

#endif
