// Types (LangRef, "Type System"). All but named structs are hash-consed, so equal types have equal ids.
#ifndef IRTX_IR_TYPES_H
#define IRTX_IR_TYPES_H

#include "ir/module.h"

// The kinds up to TYPE_X86_AMX take no parameter, and each is also the TypeId of its one type.
typedef enum {
    TYPE_VOID = 1,
    TYPE_LABEL,
    TYPE_METADATA,
    TYPE_TOKEN,
    TYPE_HALF,
    TYPE_BFLOAT,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_X86_FP80,
    TYPE_FP128,
    TYPE_PPC_FP128,
    TYPE_X86_MMX,
    TYPE_X86_AMX,
    TYPE_INTEGER,  // count: bits
    TYPE_BYTE,     // count: bits (LLVM 23's b8)
    TYPE_POINTER,  // count: address space; element: the pointee, or 0 for `ptr`
    TYPE_ARRAY,    // count, element
    TYPE_VECTOR,   // count, element, is_scalable
    TYPE_STRUCT,   // members, is_packed; a named one has a name or is_numbered, and may be is_opaque
    TYPE_FUNCTION, // element: the result; members: the parameters; is_variadic
    TYPE_TARGET,   // name; members: the type parameters; count: a ListId of the integer parameters
} TypeKind;

// More ids that every module has.
enum { TYPE_I1 = TYPE_X86_AMX + 1, TYPE_I8, TYPE_I16, TYPE_I32, TYPE_I64, TYPE_I128, TYPE_PTR };

#define MAX_INTEGER_BITS (1u << 23)
#define MAX_ADDRESS_SPACE ((1u << 24) - 1)

struct Type {
    // What makes a type distinct.
    uint8_t kind;
    bool is_packed, is_scalable, is_variadic;
    TypeId element;
    uint64_t count;
    ListId members;
    Symbol name;

    bool is_named, is_numbered; // a struct with an identity; a numbered one is %count
    bool is_opaque, is_defined; // a struct that the text has mentioned but not yet defined is opaque
    // Known once the types are settled.
    bool is_settled, is_sized, has_scalable;
    bool is_recursive; // it holds itself, or a type that does
    uint32_t depth;    // counts through named structs too, so it may pass MAX_NESTING: check it before you recurse

    uint32_t nesting, weight; // the depth and the number of parts of its spelling
    TypeId erased;            // this type with each typed pointer turned into `ptr`
    TypeId pointer;           // the typed pointer to it in address space 0, once there is one
    Place place;
};

typedef struct {
    char keyword[10]; // empty for a kind that has more to it
    uint16_t bits;    // 0 where the kind does not fix them
    Versions versions;
} TypeKindInfo;

extern const TypeKindInfo type_kind_table[TYPE_TARGET + 1];

static inline Type *type_of(const Module *module, TypeId type) {
    return pool_at(&module->types, type);
}
static inline TypeKind type_kind(const Module *module, TypeId type) {
    return (TypeKind)type_of(module, type)->kind;
}

// Struct fields, function parameters, or a target type's type parameters.
List type_members(const Module *module, TypeId type);

// Whether a value of one type can stand for the other. Pointees do not count, as in LLVM 16 and later.
static inline bool types_match(const Module *module, TypeId one, TypeId other) {
    return one == other || type_of(module, one)->erased == type_of(module, other)->erased;
}

// A vector's element type; any other type itself.
static inline TypeId type_scalar(const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    return record->kind == TYPE_VECTOR ? record->element : type;
}

static inline bool type_is_float(TypeId type) {
    return type >= TYPE_HALF && type <= TYPE_PPC_FP128;
}
static inline bool type_is_integer(const Module *module, TypeId type) {
    return type_kind(module, type) == TYPE_INTEGER;
}
static inline bool type_is_pointer(const Module *module, TypeId type) {
    return type_kind(module, type) == TYPE_POINTER;
}
static inline bool type_is_vector(const Module *module, TypeId type) {
    return type_kind(module, type) == TYPE_VECTOR;
}

static inline bool type_is_aggregate(const Module *module, TypeId type) {
    return type_kind(module, type) == TYPE_STRUCT || type_kind(module, type) == TYPE_ARRAY;
}

// Only the target types in a target's namespace, such as "spirv.Image", have a layout.
bool type_belongs_to_target(const Module *module, TypeId type);

// Of a pointer or a vector of pointers.
uint32_t type_address_space(const Module *module, TypeId type);

void types_init(Module *module);

// The type that `shape` describes; only its distinguishing fields and `place` are read.
TypeId type_intern(Module *module, const Type *shape);

TypeId type_integer(Module *module, uint32_t bits);
TypeId type_array(Module *module, TypeId element, uint64_t count);
TypeId type_vector(Module *module, TypeId element, uint64_t count, bool is_scalable);
TypeId type_struct(Module *module, const TypeId *fields, uint32_t count, bool is_packed);
TypeId type_function(Module *module, TypeId result, const TypeId *parameters, uint32_t count, bool is_variadic);

// A pointer in the module's dialect: `ptr` where pointers are opaque, else `pointee*`.
TypeId type_pointer(Module *module, TypeId pointee, uint32_t address_space);

// `scalar`, or a vector of it with the lanes of `model` if that is a vector.
TypeId type_with_lanes_of(Module *module, TypeId scalar, TypeId model);

// A new, opaque named struct that nothing prints yet. With no name, the caller numbers it.
TypeId type_declare_struct(Module *module, Symbol name);

// Gives a named struct its body. After parsing, that is only for a struct that no other type holds by value yet,
// and the caller adds it to Module.named_types.
void type_define_struct(Module *module, TypeId type, ListId fields, bool is_packed);

// Adds a named struct to the module. Its name is `stem` and, if that is taken, a number.
TypeId type_add_struct(Module *module, const char *stem, const TypeId *fields, uint32_t count, bool is_packed);

// The named struct called `name`, or 0.
TypeId type_find(const Module *module, Text name);

// The number of fields or elements of a struct, array or vector, and the type of one; 0 if there is no such one.
uint64_t type_element_count(const Module *module, TypeId type);
TypeId type_element(const Module *module, TypeId type, uint64_t index);

// The width of an integer, a float or a vector of them (per vscale); 0 for any other type.
uint64_t type_primitive_bits(const Module *module, TypeId type);

// Works out is_sized, has_scalable and depth for the types from `first` on, once every named struct is defined.
// Later types get them at once.
void types_settle(Module *module, TypeId first);

// Calls `finish` on `root` and on all that it holds by value, parts before wholes, leaving out the types for which
// `is_done` holds. `finish` must make `is_done` true. It does not recurse, so chains of any length are safe.
// In a struct that holds itself, some type is finished before its parts.
void type_walk_parts(const Module *module, TypeId root, bool (*is_done)(void *data, TypeId type),
                     void (*finish)(void *data, TypeId type), void *data);

#endif
