// Metadata nodes (LangRef, "Metadata"). A node is a kind, an interned list of keys, and its values.
#ifndef IRTX_IR_METADATA_H
#define IRTX_IR_METADATA_H

#include "ir/module.h"
#include "support/prefetch.h"

typedef enum {
    NODE_NONE,    // mentioned but not yet defined, or removed
    NODE_TUPLE,   // !{...}
    NODE_WRAPPER, // a value passed as metadata: the `i32 %x` of `metadata i32 %x`
    NODE_LIST,    // the {...} of GenericDINode's `operands:`
    NODE_UNKNOWN, // a specialised node that irtx does not know
#define KIND(name, from, until) NODE_##name,
#define FIELD(kind, key, holds, from, until)
#define REQUIRED(kind, key, holds, from, until)
#include "ir/metadata.def"
    NODE_KIND_COUNT,
    NODE_FIRST_NAMED = NODE_UNKNOWN + 1
} NodeKind;

typedef struct {
    char name[30];
    Versions versions;
} NodeKindInfo;

extern const NodeKindInfo node_kind_table[NODE_KIND_COUNT + SPARE_ROW];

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

// The node with this index in the pool, for a walk in the pool's order: it has the processor fetch what comes next.
static inline Node *node_in_walk(const Module *module, uint32_t index) {
    Node *node = pool_at(&module->nodes, index);
    prefetch_ahead(node);
    prefetch_ahead(node->operands);
    return node;
}

// The record of a node of this kind, or NULL for any other value.
static inline Node *as_node(const Module *module, Value value, NodeKind kind) {
    return value_tag(value) == VALUE_NODE && node_of(module, value)->kind == kind ? node_of(module, value) : NULL;
}

// The operands of a tuple; none for any other value.
List tuple_operands(const Module *module, Value value);

// The operations of a DIExpression, each followed by its arguments; empty for any other value.
List expression_elements(const Module *module, Value value);

// The string that a tuple starts with, or 0.
Symbol tuple_first_string(const Module *module, Value value);

// The value of a field (SYMBOL_line), or 0 if the node has none or it is null.
Value node_field(const Module *module, const Node *node, Symbol key);

// The fields that the node lacks are added at the end. No two of the keys are the same.
void node_set_fields(Module *module, Node *node, const Symbol *keys, const Value *values, uint32_t count);

static inline void node_set_field(Module *module, Node *node, Symbol key, Value value) {
    node_set_fields(module, node, &key, &value, 1);
}

// Gives a node a copy of these operands.
void node_set_operands(Module *module, Node *node, const Value *operands, uint32_t count);

// Lists a node among the numbered ones. The number must be free.
void node_give_number(Module *module, Value node, uint32_t number);

// What a debug record or a call takes for a value: the value inside a wrapper, or else the operand itself.
Value unwrap_metadata(const Module *module, Value operand);

// A new tuple with the next free number.
Value node_add_tuple(Module *module, const Value *operands, uint32_t count);

// The first node of this kind (SYMBOL_dbg) in a list of attachments, or 0.
Value attachment_find(const Module *module, ListId attachments, Symbol kind);
ListId attachment_add(Module *module, ListId attachments, Symbol kind, Value node);
ListId attachment_remove(Module *module, ListId attachments, Symbol kind);

typedef struct {
    Symbol kind;
    Value node;
} Attachment;

static inline uint32_t attachment_count(const Module *module, ListId attachments) {
    return list_of(module, attachments).count / 2;
}

static inline Attachment attachment_at(const Module *module, ListId attachments, uint32_t index) {
    List pairs = list_of(module, attachments);
    return (Attachment){pairs.items[2 * index], pairs.items[2 * index + 1]};
}

// NULL if the module has none of that name. The pointer is good until one is added.
NamedMetadata *named_metadata_find(const Module *module, Symbol name);
List named_metadata_nodes(const Module *module, Symbol name); // empty if there is none
void named_metadata_append(Module *module, Symbol name, Value node);

// Whether named metadata with this name is part of the debug info.
bool is_debug_name(const Module *module, Symbol name);

// How a module flag is merged with one of the same name.
enum { FLAG_ERROR = 1, FLAG_WARNING, FLAG_REQUIRE, FLAG_OVERRIDE, FLAG_APPEND, FLAG_APPEND_UNIQUE, FLAG_MAX, FLAG_MIN };

// An entry of !llvm.module.flags (LangRef, "Module Flags Metadata").
typedef struct {
    int64_t behaviour;
    Symbol name;
    Value value;
} ModuleFlag;

// False if the node is not a behaviour, a name and a value.
bool read_module_flag(const Module *module, Value node, ModuleFlag *flag);

// The value of the module flag with this name, or 0.
Value module_flag_value(const Module *module, Symbol name);

// LLVM drops the debug info of a module whose flag "Debug Info Version" has another value, or none.
enum { DEBUG_INFO_VERSION = 3 };
bool has_debug_info_version(const Module *module);

#endif
