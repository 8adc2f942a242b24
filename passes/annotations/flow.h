// Follows a function's arguments through its entry block into the stack slots where clang keeps its parameters, and
// gathers what else the function shows about each slot. slots.c draws the conclusions.
#ifndef IRTX_PASSES_ANNOTATIONS_FLOW_H
#define IRTX_PASSES_ANNOTATIONS_FLOW_H

#include "passes/annotations/calls.h"

// The arguments from `first` to before `end` that a value was made of. A parameter's arguments are adjacent.
typedef struct {
    uint32_t first, end;
    bool is_mixed;  // of arguments that are not adjacent
    bool is_copied; // it took a path that no prologue has, so it is a copy of a parameter
} ODD_SIZED ArgumentSpan;

// A variable of the debug info.
typedef struct {
    Value node;
    bool is_inlined;
} SlotVariable;

typedef enum { LIFETIME_UNMARKED, LIFETIME_FROM_FRONT_END, LIFETIME_FROM_INLINER } SlotLifetime;

// What is known of a local value. An alloca or an argument may also be a slot: memory that holds a variable.
typedef struct {
    Value value;
    uint32_t position;    // arguments come first, so that of an argument is its index
    ArgumentSpan source;  // of the value itself
    uint32_t slot;        // the index of the slot that it points into, or 0
    int64_t offset;       // in that slot
    uint32_t loaded_from; // the last slot that a part of it was loaded from, or 0

    // Of a slot.
    ArgumentSpan contents;
    int64_t filled_start, filled_end; // the bytes that hold them lie between these
    bool is_written, is_mentioned;
    SlotLifetime lifetime;
    SlotVariable variable;

    uint32_t home; // of an argument: the first slot that it gave its first value, or 0
} FlowFacts;

// A call of llvm.var.annotation.
typedef struct {
    const Inst *call;
    bool is_in_entry;
    uint32_t slot;    // 0 if it is not on the start of one
    FlowFacts before; // the slot, as it was at the call
} SlotMention;

typedef struct {
    Module *module;
    DataLayout *layout;
    const Global *function;
    uint32_t argument_count;
    VECTOR(FlowFacts) facts; // 0 is for values of which nothing is known; argument N is N + 1
    Map fact_indices;
    VECTOR(SlotMention) mentions;
} ArgumentFlow;

ArgumentFlow follow_arguments(DataLayout *layout, const Global *function);
void free_argument_flow(ArgumentFlow *flow);

// An attribute of the function's argument number `index`, or NULL.
const Attribute *flow_argument_attribute(const ArgumentFlow *flow, uint32_t index, AttributeKind kind);

// The bytes that a store of this type writes, or -1 if that is no constant.
int64_t flow_store_size(const ArgumentFlow *flow, TypeId type);

#endif
