// Byte offsets, which new versions of LLVM write where old ones named a field or an element.
#ifndef IRTX_PASSES_DOWNGRADE_POINTER_OFFSETS_H
#define IRTX_PASSES_DOWNGRADE_POINTER_OFFSETS_H

#include "passes/downgrade/pointee_rules.h"

// Whether a getelementptr tells nothing about the pointee: it adds a constant number of i8, or any number of [N x i8].
bool is_byte_offset(const Module *module, const Inst *gep);

// A walk from a pointee down to what lies at a byte offset.
typedef struct {
    TypeId type;    // that it has reached
    uint64_t rest;  // the offset within that
    int64_t index;  // that led there: at first the number of whole pointees, and then of a field or an element
    bool is_scaled; // in place of the first index stands the getelementptr's own
} OffsetWalk;

// Steps over whole objects of type `pointee`. False if the offset cannot be written that way.
bool start_offset_walk(Typing *typing, const Inst *gep, TypeId pointee, OffsetWalk *walk);

// Steps into a field or an element. False if there is none at the offset.
bool continue_offset_walk(Typing *typing, OffsetWalk *walk);

#endif
