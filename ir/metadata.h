// Metadata nodes (LangRef, "Metadata"). A node is a kind, an interned list of keys, and its values.
#ifndef IRTX_IR_METADATA_H
#define IRTX_IR_METADATA_H

#include "ir/module.h"

typedef enum {
    NODE_NONE,    // mentioned but not yet defined, or removed
    NODE_TUPLE,   // !{...}
    NODE_WRAPPER, // a value passed as metadata: the `i32 %x` of `metadata i32 %x`
    NODE_LIST,    // the {...} of GenericDINode's `operands:`
    NODE_UNKNOWN, // a specialised node that irtx does not know
#define KIND(name) NODE_##name,
#define FIELD(key, holds)
#define REQUIRED(key, holds)
#include "ir/metadata.def"
    NODE_KIND_COUNT,
    NODE_FIRST_NAMED = NODE_UNKNOWN + 1
} NodeKind;

extern const char node_kind_names[NODE_KIND_COUNT + SPARE_ROW][32];

struct Node {
    uint8_t kind;
    bool is_distinct;
    bool is_numbered; // else it is written where it is used
    bool has_locals;  // a wrapper or a DIArgList of local values; it belongs to one instruction
    uint32_t number;
    Symbol name; // of a specialised node
    ListId keys; // a Symbol for each operand; empty where the operands have none, as in tuples and DIExpression
    Value *operands;
    uint32_t operand_count;
    Place place;
};

static inline Node *node_of(const Module *module, Value value) {
    return pool_at(&module->nodes, value_index(value));
}

// The record of a node of this kind, or NULL for any other value.
static inline Node *as_node(const Module *module, Value value, NodeKind kind) {
    return value_tag(value) == VALUE_NODE && node_of(module, value)->kind == kind ? node_of(module, value) : NULL;
}

// The value of a field, or 0 if the node has none or it is null.
Value node_field(const Module *module, const Node *node, const char *key);

// A new tuple with the next free number.
Value node_add_tuple(Module *module, const Value *operands, uint32_t count);

// The first node of this kind ("dbg") in a list of attachments, or 0.
Value attachment_find(const Module *module, ListId attachments, const char *kind);
ListId attachment_remove(Module *module, ListId attachments, const char *kind);

// NULL if the module has none of that name. The pointer is good until one is added.
NamedMetadata *named_metadata_find(const Module *module, const char *name);
List named_metadata_nodes(const Module *module, const char *name); // empty if there is none
void named_metadata_append(Module *module, const char *name, Value node);

#endif
