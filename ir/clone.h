// Copies globals, with all that they lead to, from one module into another.
#ifndef IRTX_IR_CLONE_H
#define IRTX_IR_CLONE_H

#include "ir/visit.h"

typedef struct {
    const Module *from;
    Module *to;
    Visitor visitor;
    // By index in `from`: the copy, or 0.
    IdVector values[VALUE_NODE + 1], types, attributes, symbols;
    IdVector unfilled_values, unfilled_structs; // of `from`; their copies have a handle, but no contents yet
    Map comdats;                                // the symbols of `from` whose comdats the copies need
    // What is added to the places and numbers of `from`, so that they follow those that `to` had.
    Place first_place;
    uint64_t first_node_number, first_group_number, first_type_number;
    TypeId first_type; // the first of `to` that is not settled
} Cloner;

// The modules differ. `to` gets the sources of `from`, whose texts must last as long as it does.
void cloner_start(Cloner *cloner, Module *to, const Module *from);

// Says that a global or a named struct is not to be copied, as `to` has one that stands for it. It must come before
// anything that leads to it is cloned.
void cloner_map_global(Cloner *cloner, Value global, Value counterpart);
void cloner_map_struct(Cloner *cloner, TypeId type, TypeId counterpart);

// The copy of a constant, a global or a node, or of a type. A global or a struct whose name is taken gets a number
// after it, but an intrinsic that both modules have is shared. The records are complete only after cloner_finish().
Value clone_value(Cloner *cloner, Value value);
TypeId clone_type(Cloner *cloner, TypeId type);

void cloner_finish(Cloner *cloner);

// A new module that prints the same.
Module *module_clone(Context *context, const Module *from);

#endif
