// The typing rules of LLVM 14's instructions, which inference tries to satisfy and the rewrite enforces.
//
// Each instruction, constant expression and global has one type, its key, from which the types of its result and its
// operands follow: what an alloca holds or a load reads, the source type of a getelementptr, the type of a call.
#ifndef IRTX_PASSES_DOWNGRADE_POINTEE_RULES_H
#define IRTX_PASSES_DOWNGRADE_POINTEE_RULES_H

#include "passes/downgrade/pointee_variables.h"

typedef struct {
    OpenType key; // its type is 0 until the value is first asked about
    union {
        PointeeVariable first; // of the value's own type
        Value terminator;      // of a block, for the rewrite
    };
} ValueTyping;

typedef struct {
    PointeeVariables variables;
    Module *module;
    ValueTyping *values[VALUE_LOCAL + 1]; // by tag and index, for those that the module had at the start
    OpenType function;                    // the type of the one whose body is being walked
    Map library_functions;                // from a global to its row of pointees.def, plus 1
    bool *constants_with_pointers;        // by constant: whether it, or one inside it, has a pointer in its type
    IdVector stating_parameters;          // by the list of a signature's parameters; see may_state_pointees()
    IdVector measured_sizes;              // see pointer_offsets.c
} Typing;

typedef enum { DEMANDS_NOTHING, DEMANDS_TYPE, DEMANDS_POINTEE } OperandDemand;

void typing_init(Typing *typing, Module *module);
void typing_free(Typing *typing);

// Call it before asking about the arguments or the instructions of a function.
void typing_enter_function(Typing *typing, Value function);

const ValueTyping *type_new_value(Typing *typing, Value value);

// For a local value, a global or a constant expression.
static inline const ValueTyping *value_typing(Typing *typing, Value value) {
    const ValueTyping *known = &typing->values[value_tag(value)][value_index(value)];
    return known->key.type ? known : type_new_value(typing, value);
}

// False for an operand that has no pointer in its type, and is no constant that hides one. A constant must be one that
// the module had at the start.
static inline bool operand_involves_pointers(Typing *typing, Value operand) {
    if (value_tag(operand) == VALUE_LOCAL)
        return variable_count(&typing->variables, inst_of(typing->module, operand)->type);
    if (value_tag(operand) == VALUE_CONSTANT)
        return typing->constants_with_pointers[value_index(operand)];
    return value_tag(operand) == VALUE_GLOBAL;
}

// False if no attribute of a parameter says anything about its pointee.
bool may_state_pointees(Typing *typing, const Signature *signature);

// What an instruction, or a constant expression seen as one, needs of an operand. Unless that is nothing, it sets
// `type`.
OperandDemand operand_demand(Typing *typing, const Inst *inst, OpenType key, uint32_t index, OpenType *type);

// The type that the resolver of an ifunc with this key must have.
OpenType ifunc_resolver_type(Typing *typing, const Global *ifunc, OpenType key);

// Whether an attribute names the pointee of its parameter, as byval does.
static inline bool attribute_states_pointee(const Attribute *attribute) {
    return attribute->type && attribute_form(attribute) == ARGUMENTS_TYPE;
}

#endif
