// Finds what a set of constants, globals and metadata nodes leads to. It is a work list that its user drives:
//
//     for (Value value; (value = reach_next(&reach));)
//         value_visit_parts(module, value, reach_add_slot, &reach);
#ifndef IRTX_IR_REACH_H
#define IRTX_IR_REACH_H

#include "ir/walk.h"

typedef struct {
    Value dependent;
    uint32_t next; // the trigger's next link, plus 1
} ReachLink;

typedef struct {
    Module *module;
    bool *marks[VALUE_NODE + 1]; // by tag and index
    uint32_t counts[VALUE_NODE + 1];
    IdVector work;
    Map first_links; // from a trigger to its first link, plus 1
    VECTOR(ReachLink) links;
} Reach;

// Values that are made after the start cannot be reached.
void reach_start(Reach *reach, Module *module);
void reach_finish(Reach *reach);

// Takes any value, and ignores all but constants, globals and nodes.
void reach_add(Reach *reach, Value value);

// The same, as a ValueVisitor.
void reach_add_slot(void *reach, Value *slot);

// `dependent` will be added when reach_next() gives `trigger`.
void reach_link(Reach *reach, Value trigger, Value dependent);

// Gives each value that was added once, and 0 when none is left.
Value reach_next(Reach *reach);
bool reach_has(const Reach *reach, Value value);

// Visits what a constant, a global or a node names directly: operands, instructions' operands, and attachments.
// The visitor must not store into the slots.
void value_visit_parts(Module *module, Value value, ValueVisitor *visit, void *data);

// Removes `globals`, and the private constants that `values` lead to, but for those that the rest of the module uses.
void remove_unused_globals(Module *module, List globals, List values);

#endif
