// Hints for the walks over a module that is too large for the cache. Records, and their operands, mostly lie in memory
// in the order in which they were parsed.
#ifndef IRTX_PASSES_DOWNGRADE_PREFETCH_H
#define IRTX_PASSES_DOWNGRADE_PREFETCH_H

#include "ir/ir.h"

enum { RECORD_BYTES_AHEAD = 2048, OPERAND_BYTES_AHEAD = 512 };

// The address is never read, so it may lie anywhere.
static inline void prefetch_behind(const void *memory, size_t distance) {
#ifdef __GNUC__
    __builtin_prefetch((const void *)((uintptr_t)memory + distance)); // NOLINT(performance-no-int-to-ptr)
#else
    (void)memory;
    (void)distance;
#endif
}

static inline void prefetch_later_records(const void *record, const Value *operands) {
    prefetch_behind(record, RECORD_BYTES_AHEAD);
    prefetch_behind(operands, OPERAND_BYTES_AHEAD);
}

// These two are inst_of() and node_of() for the walk that is first to touch a record.
static inline Inst *inst_in_walk(const Module *module, Value value) {
    Inst *inst = inst_of(module, value);
    prefetch_later_records(inst, inst->operands);
    return inst;
}

static inline Node *node_in_walk(const Module *module, uint32_t index) {
    Node *node = pool_at(&module->nodes, index);
    prefetch_later_records(node, node->operands);
    return node;
}

#endif
