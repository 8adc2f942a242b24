// The typing rules of LLVM 14's instructions, which inference tries to satisfy and the rewrite enforces.
//
// Each instruction, constant expression and global has one type, its key, from which the types of its result and its
// operands follow: what an alloca holds or a load reads, the source type of a getelementptr, the type of a call.
#ifndef IRTX_PASSES_DOWNGRADE_POINTEE_RULES_H
#define IRTX_PASSES_DOWNGRADE_POINTEE_RULES_H

#include "passes/downgrade/pointee_variables.h"

typedef struct {
    OpenType key;          // its type is 0 until the value is first asked about
    PointeeVariable first; // of the value's own type
} ODD_SIZED ValueTyping;

typedef struct {
    PointeeVariables variables;
    Module *module;
    ValueTyping *values[VALUE_LOCAL + 1]; // by tag and index, for those that the module had at the start
    OpenType function;                    // the type of the one whose body is being walked
    Map library_functions;                // from a global to its row of pointees.def, plus 1
    IdVector measurable_types;            // see pointer_offsets.c
} Typing;

typedef struct {
    enum { DEMANDS_NOTHING, DEMANDS_TYPE, DEMANDS_POINTEE } kind;
    OpenType type;
} ODD_SIZED OperandDemand;

void typing_init(Typing *typing, Module *module);
void typing_free(Typing *typing);

// Call it before asking about the arguments or the instructions of a function.
void typing_enter_function(Typing *typing, Value function);

// For a local value, a global or a constant expression.
const ValueTyping *value_typing(Typing *typing, Value value);

// False for an operand that has no pointer in its type, and is no constant that might hide one.
static inline bool operand_involves_pointers(Typing *typing, Value operand) {
    const Module *module = typing->module;
    if (value_tag(operand) == VALUE_CONSTANT && constant_of(module, operand)->operands)
        return true;
    return variable_count(&typing->variables, value_type(module, operand));
}

// The same for the result and all the operands of an instruction.
bool may_involve_pointers(Typing *typing, const Inst *inst);

// What an instruction, or a constant expression seen as one, needs of an operand.
OperandDemand operand_demand(Typing *typing, const Inst *inst, OpenType key, uint32_t index);

// The type that the resolver of an ifunc with this key must have.
OpenType ifunc_resolver_type(Typing *typing, const Global *ifunc, OpenType key);

// Whether an attribute names the pointee of its parameter, as byval does.
static inline bool attribute_states_pointee(const Attribute *attribute) {
    return attribute->type && attribute_form(attribute) == ARGUMENTS_TYPE;
}

#endif
