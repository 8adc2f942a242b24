// The verifier's rules that need only one record, and not the whole module. The parser calls them as it reads, as it
// knows a more exact place. Each fails with an error at `place`, or at the record's own.
#ifndef IRTX_IR_VERIFY_RULES_H
#define IRTX_IR_VERIFY_RULES_H

#include "ir/ir.h"
#include "ir/metadata_fields.h"

// types.c

typedef enum {
    ROLE_POINTEE,
    ROLE_ARRAY_ELEMENT,
    ROLE_VECTOR_ELEMENT,
    ROLE_FIELD,
    ROLE_PARAMETER,
    ROLE_RESULT,
    ROLE_VARIABLE,
} TypeRole;

void check_type_role_slowly(const Module *module, TypeId type, TypeRole role, Place place);

static inline void check_type_role(const Module *module, TypeId type, TypeRole role, Place place) {
    if (type <= TYPE_X86_AMX || role == ROLE_VECTOR_ELEMENT ||
        (type > TYPE_PTR && type_kind(module, type) == TYPE_FUNCTION))
        check_type_role_slowly(module, type, role, place);
}

// The width of an integer, the length of a vector, and the roles of a type's direct parts.
void check_type(const Module *module, const Type *type);

// operations.c

void check_alignment(const Module *module, uint64_t bytes, Place place);
void check_operation_slowly(const Module *module, const Inst *inst);

static inline bool has_right_operand_count(const OpcodeInfo *info, uint32_t count) {
    return count - info->least_operands <= info->most_operands - info->least_operands &&
           !((count - info->least_operands) & info->properties & HAS_PAIRS);
}

// The flags, the predicate or other operation, and the number of operands.
static inline void check_operation(const Module *module, const Inst *inst) {
    const OpcodeInfo *info = &opcode_table[inst->opcode];
    if ((inst->flags & ~info->flags) || (info->operations & ~IS_TAIL) || inst->operation ||
        !has_right_operand_count(info, inst->operand_count))
        check_operation_slowly(module, inst);
}

// Says why inst_result_type() has no answer.
_Noreturn void reject_operands(const Module *module, const Inst *inst);
void check_debug_record(const Module *module, const Inst *record);

// literals.c

// That a constant of this kind can have its type. It leaves out the operands.
void check_literal(const Module *module, const Constant *constant);
void check_inrange(const Module *module, ListId inrange, Place place);

// attribute_arguments.c

// `position` is ON_FUNCTION, ON_PARAMETER or ON_RESULT.
const char *position_name(unsigned position);
void check_attribute_position(const Module *module, AttributeKind kind, unsigned position, Place place);
void check_attribute_arguments(const Module *module, const Attribute *attribute, Place place);
void check_group_contents(const Module *module, AttributeSet contents, Place place);

// nodes.c

#define TAG_BIT(name) (1u << VALUE_##name)

// What each kind of field takes.
typedef struct {
    char wanted[40];   // for a message; with `families`, the prefix of their words
    uint64_t most;     // the largest unsigned number that it takes; 0 if it takes none
    uint32_t families; // of the terms that it takes
    uint16_t tags;     // a bit for each tag of which it takes any value
} HoldsInfo;

extern const HoldsInfo holds_table[HOLDS_COUNT];

// Debug info has millions of fields, and nearly all hold a small number, a node, a string or a term. This says yes to
// those, and leaves the rest to check_field_slowly().
static inline bool field_plainly_takes(NodeKind kind, Symbol key, Value value) {
    const HoldsInfo *info = &holds_table[field_info(kind, key)->holds];
    ValueTag tag = value_tag(value);
    if (tag == VALUE_NUMBER)
        return value_index(value) < info->most;
    if (tag == VALUE_TERM)
        return term_is(value_as_term(value), info->families);
    return info->tags & (TAG_BIT(NODE) | TAG_BIT(STRING)) & 1u << tag;
}

// A key that the kind does not have passes, as a later LLVM may know it.
void check_field_slowly(const Module *module, NodeKind kind, Symbol key, Value value, Place place);

// An operand with no key, in a specialised node.
void check_listed_operand(const Module *module, NodeKind kind, Value value, Place place);

// Remembers the shapes of the nodes that have passed, as most nodes share a few. Zero it.
typedef struct {
    uint64_t shapes[256];
} CheckedShapes;

void check_node_shape(const Module *module, const Node *node);
void check_uniqued_subprogram(const Module *module, const Node *node);

// Which fields a node has, and whether it is numbered and distinct. It leaves out what each field holds.
static inline void check_node(const Module *module, const Node *node, CheckedShapes *checked) {
    uint32_t header = node->kind | node->is_distinct << 8 | node->is_numbered << 16 | (uint32_t)node->has_locals << 24;
    uint64_t shape = key_pair(node->keys, header);
    uint64_t *slot = &checked->shapes[shape * 0x9E3779B97F4A7C15u >> 56];
    if (node->kind == NODE_DISubprogram && !(node->is_numbered && node->is_distinct))
        check_uniqued_subprogram(module, node);
    if (*slot == shape)
        return;
    check_node_shape(module, node);
    *slot = shape;
}

void check_named_metadata_entry(const Module *module, Value entry, Place place);

// global_properties.c

// That a global has only what its kind can have.
void check_global_properties(const Module *module, const Global *global);
void check_comdat_kind(const Module *module, Word kind, Place place);

#endif
