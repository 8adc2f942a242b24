// Finds what a set of constants, globals and metadata nodes leads to. It is a work list that its user drives:
//
//     for (Value value; (value = reach_next(&reach));)
//         reach_add_parts(&reach, value);
#ifndef IRTX_IR_REACH_H
#define IRTX_IR_REACH_H

#include "ir/visit.h"

typedef struct {
    Value dependent;
    uint32_t next; // the trigger's next link, plus 1
} ReachLink;

typedef struct {
    const Module *module;
    bool *marks[VALUE_NODE + 1]; // by tag and index
    uint32_t counts[VALUE_NODE + 1];
    IdVector work;
    Map first_links; // from a trigger to its first link, plus 1
    VECTOR(ReachLink) links;
    bool *types, *attributes; // by id; NULL until reach_follow_types()
    IdVector type_work;
} Reach;

// Values that are made after the start cannot be reached.
void reach_start(Reach *reach, const Module *module);
void reach_finish(Reach *reach);

// From now on, reach_add_parts() marks the types and the attributes that it meets, and all that they are made of.
void reach_follow_types(Reach *reach);

// Reaches all that the module's text would hold: values, types and attributes.
void reach_whole_module(Reach *reach);

// Takes any value, and ignores all but constants, globals and nodes.
void reach_add(Reach *reach, Value value);

// Adds all that a constant, a global or a node names directly. To follow less, call visit_parts() yourself.
void reach_add_parts(Reach *reach, Value value);

// `dependent` will be added when reach_next() gives `trigger`.
void reach_link(Reach *reach, Value trigger, Value dependent);

// Gives each value that was added once, and 0 when none is left.
Value reach_next(Reach *reach);
bool reach_has(const Reach *reach, Value value);

// Removes `globals`, and the private constants that `values` lead to, but for those that the rest of the module uses.
void remove_unused_globals(Module *module, List globals, List values);

#endif
