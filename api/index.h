// What the IR does not store and a caller wants at once: each value's parent and users, and the order of instructions.
// It is built in one walk when the first value is asked for. Each edit keeps it right, and a pass drops it.
#ifndef IRTX_API_INDEX_H
#define IRTX_API_INDEX_H

#include "api/handle.h"
#include "ir/builder.h"
#include "ir/flow.h"

// A slot is a place in a user that holds a value: an operand; for a blockaddress also its block; and for a global its
// initialiser, prefix, prologue and personality.
typedef struct {
    Value user;
    uint32_t slot;
} Use;

typedef struct {
    Use *items;
    uint32_t count, capacity;
} UseList;

// What a slot held when the index last looked, and where that value lists it.
typedef struct {
    Value value;
    uint32_t position : 31, is_mention : 1;
} NotedSlot;

typedef struct {
    // A mention is a slot that is no use: one in metadata, or one that names a block and does not branch to it.
    // A constant is a user only while it has a use or a mention itself.
    UseList uses, mentions;
    NotedSlot *slots;
    uint32_t slot_capacity;
    Value parent; // of a local value; 0 if it is not in the module
    union {
        struct {                       // of an instruction
            uint64_t order;            // grows along its block
            uint32_t operand_capacity; // 0 if there is no spare room
        };
        struct {        // of a block
            Value last; // its last record, which is itself if it is empty
            Value dominator;
            uint32_t enter, size; // as in a FlowBlock
        };
        struct {                  // of a global
            Value previous, next; // of its kind
            Value last_block;
            uint32_t names : 31, has_dominators : 1; // `names` is an index into Index.local_names, plus 1
        };
        uint32_t checked_at; // of a constant: `erasures` plus 1, when all that it names was last seen to be there
    };
} Facts;

struct Index {
    IdVector fact_numbers[VALUE_NODE + 1]; // by tag and index
    POOL(Facts) facts;
    Value first_global[GLOBAL_FUNCTION + 1], last_global[GLOBAL_FUNCTION + 1]; // by kind
    VECTOR(Map) local_names;                                                   // each a Builder.names
    uint32_t erasures;                                                         // of globals and blocks
    FlowGraph graph;

    // The insertion point: in front of `before`, or if that is 0 at the end of `block`.
    Value block, before, debug_location;

    IdVector line_starts;       // the Places at which the lines of all sources start
    IdVector first_lines;       // by source: the index of its first line
    IdVector instruction_texts; // by local value: a Symbol, for the instructions of `printed_function`
    Value printed_function, scratch_function;
};

// Builds the index if need be, for which the module's types must verify. If it cannot, it reports why.
bool has_index(irtx_module *handle);
void drop_index(irtx_module *handle);

// Takes any value. That of one with no facts is all zeros.
static inline const Facts *facts_of(const irtx_module *handle, Value value) {
    const Index *index = handle->index;
    uint32_t number =
        value_tag(value) <= VALUE_NODE ? side_get(&index->fact_numbers[value_tag(value)], value_index(value)) : 0;
    return pool_at(&index->facts, number);
}

// Makes them if need be. They never move.
Facts *facts_to_change(irtx_module *handle, Value value);

// The function of a block, an instruction or an argument; 0 for any other value.
static inline Value function_around(const irtx_module *handle, Value local) {
    Value parent = facts_of(handle, local)->parent;
    return value_tag(parent) == VALUE_LOCAL ? facts_of(handle, parent)->parent : parent;
}

// Tell the index of a global that has been added, or is about to be removed.
void index_add_global(irtx_module *handle, Value global);
void index_remove_global(irtx_module *handle, Value global);

// The same for a record that has been linked into a block, or is about to be unlinked. Its uses are a separate matter.
void index_add_to_block(irtx_module *handle, Value inst, Value block);
void index_remove_from_block(irtx_module *handle, Value inst);

// uses.c

uint32_t slot_count(const Module *module, Value user);
Value *slot_address(const Module *module, Value user, uint32_t slot); // that of a constant is only to be read

// To be called once one slot of a user has changed, or any of them or their number.
void note_slot(irtx_module *handle, Value user, uint32_t slot);
void note_slots(irtx_module *handle, Value user);

// For a user that is about to go.
void forget_slots(irtx_module *handle, Value user);

#endif
