// Byte offsets, which new versions of LLVM write where old ones named a field or an element.
#ifndef IRTX_PASSES_DOWNGRADE_POINTER_OFFSETS_H
#define IRTX_PASSES_DOWNGRADE_POINTER_OFFSETS_H

#include "passes/downgrade/pointee_rules.h"

// Whether a getelementptr may be no more than a number of bytes, whatever the pointee: it adds a constant number of i8,
// or any number of arrays of integers or floats.
bool is_byte_offset(const Module *module, const Inst *gep);

// Whether such a one counts in i8 or [N x i8], and so is no evidence of the pointee at all.
bool counts_plain_bytes(const Module *module, const Inst *gep);

// A walk from a pointee down to what lies at a byte offset.
typedef struct {
    TypeId type;   // that it has reached
    uint64_t rest; // the offset within that
    int64_t index; // that led there: at first the number of whole pointees, and then of a field or an element
    int64_t scale; // unless 0, the first index is the getelementptr's own times this
} OffsetWalk;

// Steps over whole objects of type `pointee`. False if the offset cannot be written that way.
bool start_offset_walk(Typing *typing, const Inst *gep, TypeId pointee, OffsetWalk *walk);

// Steps into a field or an element. False if there is none at the offset.
bool continue_offset_walk(Typing *typing, OffsetWalk *walk);

#endif
