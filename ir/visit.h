// The one description of where records refer to each other. Reachability, remapping and cloning stand on it.
//
// A visit goes over the slots of one record, and does not follow them: the callbacks decide that.
#ifndef IRTX_IR_VISIT_H
#define IRTX_IR_VISIT_H

#include "ir/ir.h"

// Each callback gets what a slot holds, never 0, and gives what it should hold. One that is NULL leaves its slots
// alone.
typedef struct {
    const Module *module; // whose handles the slots hold
    // NULL to only read. Else the results are stored, and are handles of this module. If it is another than `module`,
    // each kind of slot that the record has needs its callback, and the record must be a copy with its own operands and
    // call site.
    Module *target;
    void *data;
    Value (*value)(void *data, Value value); // a constant, a global, a local or a node
    TypeId (*type)(void *data, TypeId type);
    AttributeId (*attribute)(void *data, AttributeId attribute);
    Symbol (*symbol)(void *data, Symbol symbol);
    Place (*place)(void *data, Place place); // this one gets 0 too, but not NO_PLACE
} Visitor;

// Types, attributes and constants never change. To store, visit a copy and intern it.
void visit_type(const Visitor *visitor, Type *type);
void visit_attribute(const Visitor *visitor, Attribute *attribute);
void visit_constant(const Visitor *visitor, Constant *constant);

void visit_node(const Visitor *visitor, Node *node);

// An instruction, an argument or a block, without its links to its neighbours.
void visit_inst(const Visitor *visitor, Inst *inst);

// All of a global but its arguments and its body, and then those.
void visit_global(const Visitor *visitor, Global *global);
void visit_body(const Visitor *visitor, Global *function);

// What the module lists itself: its settings, named types, comdats, globals, numbered nodes, groups, named metadata,
// use-list orders and summary, in that order. `lists` is the module, or a copy with its own vectors.
void visit_module(const Visitor *visitor, Module *lists);

// For a visitor that only reads: the record behind a constant, a node, or a global with its body.
void visit_parts(const Visitor *visitor, Value value);

#endif
