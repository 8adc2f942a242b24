// What the checks of debug info share. Private to ir/verify/.
//
// LLVM drops all the debug info of a module if any is broken, and goes on. So a fault is a warning, unless it is in a
// node that other metadata keeps in the module.
#ifndef IRTX_IR_VERIFY_DEBUG_INFO_H
#define IRTX_IR_VERIFY_DEBUG_INFO_H

#include "ir/verify/verifier.h"

typedef struct {
    Verifier *verifier;
    const Module *module;
    bool is_kept;               // what is being checked would not be dropped
    bool has_fault;             // the node or the function that is being checked has had its warning
    bool is_dropped;            // LLVM will drop the debug info
    bool allows_unsized_arrays; // some unit is in Fortran
    Value unit;                 // one that has been reached
    bool *is_reached;           // by node
    IdVector pending;
    IdVector subprograms, outermost_locations; // by node; see follow_field()
    Map owners;     // from a unit to 1 if it is listed; from a subprogram or an assignment to its function
    Map parameters; // from a function's body and a number to the variable
} DebugCheck;

PRINTF_LIKE(4) bool break_debug_rule(DebugCheck *check, Version from, Version until, const char *format, ...);

// These give the condition.
#define expect_in(check, from, until, condition, ...)                                                                  \
    is_met((condition) || break_debug_rule(check, from, until, __VA_ARGS__))
#define expect_from(check, from, ...) expect_in(check, from, NOW, __VA_ARGS__)
#define expect(check, ...) expect_in(check, OLDEST_LLVM, NOW, __VA_ARGS__)

static inline bool is_local_scope(const Module *module, Value value) {
    return as_node(module, value, NODE_DISubprogram) || as_node(module, value, NODE_DILexicalBlock) ||
           as_node(module, value, NODE_DILexicalBlockFile);
}

// debug_nodes.c

// 0 if the field is absent, or no number.
int64_t field_number(const Module *module, const Node *node, Symbol key);
bool is_subprogram_definition(const Module *module, const Node *subprogram);
void verify_debug_node(DebugCheck *check, Value value);

// debug_expressions.c
void verify_debug_expression(DebugCheck *check, const Node *expression);
void verify_fragment(DebugCheck *check, const Node *variable, const Node *expression);
bool is_entry_value(const Module *module, const Node *expression);

// debug_uses.c

// The subprogram that a local scope, or a node with one, is in; 0 if there is none.
Value enclosing_subprogram(DebugCheck *check, Value node);

void verify_debug_uses(DebugCheck *check, Value global);

#endif
