// Attributes, sets of them, and the signature that functions and calls share.
//
// A set is a hash-consed list of AttributeIds in the order of the text. A function's set may also hold references
// to groups (#0). The queries look inside those, and an edit of such a set gives a set that refers to a group
// with the new contents: the old group and its other users do not change.
#ifndef IRTX_IR_ATTRIBUTES_H
#define IRTX_IR_ATTRIBUTES_H

#include "ir/fates.h"

typedef uint32_t AttributeId;

// A kind is also the AttributeId of that attribute without arguments.
typedef enum {
    ATTRIBUTE_NONE,
#define ATTRIBUTE(name, arguments, places, values, traits, fate, from, until) ATTRIBUTE_##name,
#include "ir/attributes.def"
    ATTRIBUTE_STRING,  // name, and perhaps value
    ATTRIBUTE_UNKNOWN, // a word that irtx does not know: name, and perhaps type or arguments
    ATTRIBUTE_GROUP,   // number
} AttributeKind;

enum { ON_FUNCTION = 1, ON_PARAMETER = 2, ON_RESULT = 4 };

// What an attribute holds. `arguments` has no punctuation, and where a term is wanted it may have a VALUE_WORD that
// irtx does not know. ir/attribute_arguments.h reads and makes them.
typedef enum {
    ARGUMENTS_NONE,
    ARGUMENTS_NUMBER,        // `number`
    ARGUMENTS_ALIGNMENT,     // `number`, in bytes
    ARGUMENTS_TYPE,          // `type`, which LLVM 11 and older leave out of byval and sret
    ARGUMENTS_RANGE,         // `type`, and two bounds
    ARGUMENTS_MEMORY,        // a location or 0, an access, a location, an access, ...
    ARGUMENTS_CAPTURES,      // components; those after TERM_ret are the result's
    ARGUMENTS_FLOAT_CLASSES, // classes, or one mask
    ARGUMENTS_BYTE_RANGES,   // a start, an end, a start, an end, ...
    ARGUMENTS_NUMBER_PAIR,   // one or two numbers
    ARGUMENTS_ALLOCATION,    // a string of kinds
    ARGUMENTS_UNWIND_TABLE,  // perhaps a kind
    ARGUMENTS_SIZE,          // perhaps a number
    ARGUMENTS_PHRASE,        // a Phrase
} AttributeArguments;

typedef enum { FOR_ANY, FOR_INTEGERS, FOR_INTEGER_LANES, FOR_POINTERS, FOR_POINTER_LANES, FOR_FLOATS } AttributeValues;

// The traits of attributes.
enum {
    // A promise or advice: the program means the same without it. passes/attributes/hints.c has the cases where
    // one is more than that.
    IS_HINT = 1 << 0,
    PASSES_POINTEE = 1 << 1,  // the argument is the memory behind the pointer
    SETS_PASSING = 1 << 2,    // it says how a parameter is passed; a parameter has one, or sret with inreg
    AFFECTS_ABI = 1 << 3,     // a musttail call must have it exactly where its caller does
    IS_SINGLE = 1 << 4,       // at most one parameter of a function has it
    NAMES_PROCESSOR = 1 << 5, // it describes the processor of one architecture
    // Removing it gives wrong IR that the verifier accepts. Without strictfp, constrained arithmetic is undefined, and
    // each LLVM needs elementtype on more intrinsics than the last.
    IS_NEVER_REDUCED = 1 << 6,
    HAS_OWN_REGISTER = 1 << 7, // the argument goes in a register that no other uses
    STEERS_INLINING = 1 << 8,  // it bears on whether the optimiser inlines or otherwise copies code
    NAMES_GLOBALS = 1 << 9,    // its value holds the names of functions that LLVM may add calls to
    STATES_SIGN = 1 << 10,     // it says whether and how an integer is extended
};

typedef struct {
    char name[37];
    uint8_t arguments, places, values;
    uint16_t traits;
    uint16_t fate; // a Fate
    Versions versions;
} AttributeInfo;

extern const AttributeInfo attribute_table[ATTRIBUTE_STRING + SPARE_ROW];

typedef struct {
    uint16_t traits;
    uint16_t fate;      // a Fate
    char idle_value[8]; // empty if it has none
} StringAttributeInfo;

struct Attribute {
    uint32_t kind;
    Symbol name, value;
    TypeId type;
    ListId arguments;
    uint32_t unused; // padding, spelled out since the record is hashed whole
    uint64_t number;
};

// The row of ir/string_attributes.def, or NULL if it is no such attribute.
const StringAttributeInfo *string_attribute_info(const Attribute *attribute);

// attribute_is(attribute, A | B) holds for either trait. One that irtx does not know has none.
bool attribute_is(const Attribute *attribute, unsigned traits);

static inline AttributeArguments attribute_form(const Attribute *attribute) {
    return attribute->kind < ATTRIBUTE_STRING ? (AttributeArguments)attribute_table[attribute->kind].arguments
                                              : ARGUMENTS_PHRASE;
}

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
AttributeId attribute_string(Module *module, Symbol name, const char *value_or_null);

// Like LLVM, irtx reads a group that is not defined as empty. A second definition replaces the first.
AttributeSet attribute_group_contents(const Module *module, uint64_t number);
void attribute_group_define(Module *module, uint32_t number, AttributeSet contents);

typedef struct {
    List items, group; // what is left of the set, and of the group in it that the walk has reached
    AttributeId id;
    const Attribute *record;
    bool wants_meaningful;
} AttributeCursor;

bool next_attribute(const Module *module, AttributeCursor *cursor);

// Walks a set and the groups in it: FOR_EACH_ATTRIBUTE(each, module, set) { ... each.id ... each.record ... }
// NOLINTBEGIN(bugprone-macro-parentheses): `cursor` is declared here.
#define FOR_EACH_ATTRIBUTE(cursor, module, set)                                                                        \
    for (AttributeCursor cursor = {.items = list_of(module, set)}; next_attribute(module, &(cursor));)

// The same, but in a long group it skips repeats and the strings that irtx does not know. Thousands of sets, such as
// `#0 cold`, may hold one long group.
#define FOR_EACH_MEANINGFUL_ATTRIBUTE(cursor, module, set)                                                             \
    for (AttributeCursor cursor = {.items = list_of(module, set), .wants_meaningful = true};                           \
         next_attribute(module, &(cursor));)
// NOLINTEND(bugprone-macro-parentheses)

// The attributes of a set, with each group replaced by its contents.
AttributeSet attributes_expand(Module *module, AttributeSet set);

// A set that refers to a group with these contents, which is made if there is none. Empty stays empty.
AttributeSet attributes_as_group(Module *module, AttributeSet expanded);

bool attributes_use_group(const Module *module, AttributeSet set);

// NULL if the set does not have it. Of two with one name, the later counts.
const Attribute *attributes_find(const Module *module, AttributeSet set, AttributeKind kind);
const Attribute *attributes_find_string(const Module *module, AttributeSet set, Symbol name);
const Attribute *attributes_find_trait(const Module *module, AttributeSet set, unsigned traits);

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
