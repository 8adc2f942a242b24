// Types whose pointees are not known yet, and their unification.
//
// Each `ptr` in the spelling of a type has a variable for its pointee. Variables that must be equal form a class, by
// union-find. The pointers in a named struct have one set of variables for the whole module, so a recursive type needs
// no cycle among them.
#ifndef IRTX_PASSES_DOWNGRADE_POINTEE_VARIABLES_H
#define IRTX_PASSES_DOWNGRADE_POINTEE_VARIABLES_H

#include "ir/ir.h"

typedef uint32_t PointeeVariable;

// The class of C's `void *`: its pointee is i8, and tells nothing about the pointers that it meets.
enum { GENERIC_POINTEE = 0 };

// A type without pointees, and the first of its variables, which follow each other. If that is GENERIC_POINTEE, all
// are.
typedef struct {
    TypeId type;
    PointeeVariable first;
} OpenType;

typedef struct {
    PointeeVariable parent;
    OpenType pointee; // of a root; its type is 0 while nothing is known
    union {
        TypeId proposal; // for a step of inference, which leaves it 0
        TypeId resolved; // the typed pointer, in address space 0
    };
    uint8_t rank;
    bool is_fixed;     // the pointee comes from a definition, not from a use
    bool is_received;  // the pointee comes only from a pointer that is copied here
    bool is_resolving; // to cut a cycle
} PointeeClass;

typedef struct {
    PointeeVariable variable;
    PointeeClass before;
} PointeeChange;

// A field of a struct, or a parameter of a function type.
typedef struct {
    OpenType open;
    bool is_relative; // its variables are counted from the first of the whole
} OpenMember;

typedef struct {
    Module *module;
    VECTOR(PointeeClass) classes; // by variable
    IdVector counts;              // by type: the number of its variables, plus 1
    IdVector member_tables;       // by struct or function type: where its part of `members` starts
    VECTOR(OpenMember) members;
    VECTOR(PointeeChange) trail; // what a unification that fails must undo
} PointeeVariables;

// Fields and pointers are followed this deep. What lies deeper costs a cast.
enum { DEEPEST_POINTEE = 48 };

void pointee_variables_init(PointeeVariables *variables, Module *module);
void pointee_variables_free(PointeeVariables *variables);

uint32_t count_new_type_variables(PointeeVariables *variables, TypeId type);

// The number of pointers that a type spells, those behind a pointer left out.
static inline uint32_t variable_count(PointeeVariables *variables, TypeId type) {
    uint32_t known = side_get(&variables->counts, type);
    return known ? known - 1 : count_new_type_variables(variables, type);
}

static inline OpenType generic_type(const Module *module, TypeId type) {
    return (OpenType){type_of(module, type)->erased, GENERIC_POINTEE};
}

// A variable for the address of an object of this type.
PointeeVariable add_address_variable(PointeeVariables *variables, OpenType object);

// `type` with new variables.
OpenType open_type(PointeeVariables *variables, TypeId type);

// A field of a struct, a parameter of a function type, or the element of an array or a vector.
OpenType open_member(PointeeVariables *variables, OpenType whole, uint32_t index);
OpenType open_result(PointeeVariables *variables, OpenType function);

// The record is good until a variable is added.
static inline PointeeClass *pointee_class(const PointeeVariables *variables, PointeeVariable variable) {
    while (variables->classes.items[variable].parent != variable)
        variable = variables->classes.items[variable].parent;
    return &variables->classes.items[variable];
}

// Variables are made in the order of the instructions, and mostly read in it.
static inline void prefetch_later_classes(const PointeeVariables *variables, PointeeVariable variable) {
    prefetch_ahead(&variables->classes.items[variable]);
}

static inline bool is_generic_pointee(const PointeeVariables *variables, PointeeVariable variable) {
    return pointee_class(variables, variable)->parent == GENERIC_POINTEE;
}

// Both leave a class as it is if its pointee is fixed.
void fix_pointee(PointeeVariables *variables, PointeeVariable variable, OpenType pointee);
void make_pointees_generic(PointeeVariables *variables, OpenType type);

// Makes two types equal, or if they cannot be, changes nothing.
void unify_types(PointeeVariables *variables, OpenType one, OpenType other);

// The first field or element of a struct or an array, which has the same address. 0 if there is none.
TypeId leading_member(const Module *module, TypeId type);

// If `inner` is `outer`, or stands at its start, unifies the two there and gives true.
bool unify_leading(PointeeVariables *variables, OpenType outer, OpenType inner);

TypeId resolve_new_type(PointeeVariables *variables, OpenType open);

// The type with typed pointers; i8 stands for a pointee that is unknown. After the first call, change no class.
static inline TypeId resolve_type(PointeeVariables *variables, OpenType open) {
    TypeId known = open.type == TYPE_PTR                  ? pointee_class(variables, open.first)->resolved
                   : variable_count(variables, open.type) ? 0
                                                          : open.type;
    return known ? known : resolve_new_type(variables, open);
}

// The pointer type, or vector of them, that is like `model` but for its pointee.
TypeId pointer_like(Module *module, TypeId model, TypeId pointee);

#endif
