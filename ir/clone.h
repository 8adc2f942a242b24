// Copies globals, with all that they lead to, from one module into another.
#ifndef IRTX_IR_CLONE_H
#define IRTX_IR_CLONE_H

#include "ir/visit.h"

// For a user that merges two modules. Each function is asked once, in place of making a copy, for what stands for a
// record of `from`. The comdats are then the user's to add, and attribute groups with the same contents become one.
typedef struct {
    void *data;
    Value (*global)(void *data, Value global);
    Value (*node)(void *data, Value node);
    TypeId (*named_struct)(void *data, TypeId type);
} CloneChoices;

typedef struct {
    const Module *from;
    Module *to;
    Visitor visitor;
    const CloneChoices *choices; // may be set after cloner_start()
    bool erases_pointees;        // so may this: typed pointers become `ptr`
    // By index in `from`: the copy, or 0.
    IdVector values[VALUE_NODE + 1], types, attributes, symbols;
    IdVector unfilled_values, unfilled_structs; // of `from`; their copies have a handle, but no contents yet
    Map comdats;                                // the symbols of `from` whose comdats the copies need
    // What is added to the places and numbers of `from`, so that they follow those that `to` had.
    Place first_place;
    uint64_t first_node_number, first_group_number, first_type_number;
    bool knows_type_number;
    uint32_t filled_values; // how many of `unfilled_values` are done
    TypeId first_type;      // the first of `to` that is not settled
} Cloner;

// The modules differ. `to` gets the sources of `from`, whose texts must last as long as it does.
void cloner_start(Cloner *cloner, Module *to, const Module *from);

// Says that a global or a named struct is not to be copied, as `to` has one that stands for it. It must come before
// anything that leads to it is cloned.
void cloner_map_global(Cloner *cloner, Value global, Value counterpart);
void cloner_map_struct(Cloner *cloner, TypeId type, TypeId counterpart);

// The same, but the counterpart is then overwritten with the contents of the original. It keeps its name.
void cloner_copy_global_to(Cloner *cloner, Value global, Value counterpart);
void cloner_copy_struct_to(Cloner *cloner, TypeId type, TypeId counterpart);

// The copy of a constant, a global or a node, or of a type. A global or a struct whose name is taken gets a number
// after it, but an intrinsic that both modules have is shared. The records are complete only after cloner_finish().
Value clone_value(Cloner *cloner, Value value);
TypeId clone_type(Cloner *cloner, TypeId type);

// Completes the globals and the nodes that have been cloned so far, and all those that they lead to.
void cloner_fill_values(Cloner *cloner);

void cloner_finish(Cloner *cloner);

// A new module that prints the same.
Module *module_clone(Context *context, const Module *from);

// The same, but with `ptr` for every typed pointer.
Module *module_clone_without_pointees(Context *context, const Module *from);

#endif
