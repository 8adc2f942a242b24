// Edits a function's blocks and edges, and keeps its phis right. A phi that loses its last entry is removed, and its
// uses become undef. A block that a blockaddress names must not be removed, nor merged into another.
//
// A split leaves the phis behind it as they are, so that many splits of one block, or in front of one phi, take linear
// time. The next edit in this header that is no split updates them, as does builder_finish(). Until then their entries
// name the old blocks, and their blocks must get no new edges.
#ifndef IRTX_IR_BLOCKS_H
#define IRTX_IR_BLOCKS_H

#include "ir/builder.h"

// The block that holds an instruction, and the last record of a block. Both walk the block.
Value inst_block(const Module *module, Value inst);
Value block_last(const Module *module, Value block);

// Adds an empty block behind the block `after`, and moves the builder into it. The caller gives it a terminator, and
// gives the phis of its successors their entries.
Value build_block(Builder *builder, Value after);

// Moves `inst`, which is no phi and no pad, and all that follows it into a new block, to which the old one branches.
// Gives the new block. Nothing may come between a musttail call and its `ret`.
Value builder_split_block(Builder *builder, Value inst);

// The same for a caller that knows the block `head` of `inst`, and the phi entries that name it. It must make those
// name the new block, and must not mix this with the other splits.
Value builder_split_block_but_phis(Builder *builder, Value head, Value inst);

// Puts a new block on the edges from the block `from` to `to`, which is no pad. `terminator` is the one of `from`, and
// does not jump to an address, as indirectbr and callbr do. Gives the new block, and leaves the builder in front of its
// branch.
Value builder_split_edge(Builder *builder, Value from, Value terminator, Value to);

// Whether a split has made or shortened this block since the phis were last updated.
static inline bool builder_has_split(const Builder *builder, Value block) {
    return map_get(&builder->split_origins, block);
}

// Appends to `block` the other block that its terminator `branch` leads to. That must be unconditional, and the only
// edge into it. It walks only the other block, so merge a chain from its start.
void builder_merge_blocks(Builder *builder, Value block, Value branch);

// Replaces the terminator of `block` by a branch to `successor`, which is one of its successors, or with 0 by
// `unreachable`. Neither the terminator nor `successor` is a pad. An invoke's or a callbr's result becomes undef.
void builder_fold_terminator(Builder *builder, Value block, Value successor);

// Removes a block, whose values become undef. The edges into it must be removed too. When the entry block goes, the
// next one becomes the entry. Move the builder before you build again.
void builder_remove_block(Builder *builder, Value block);

// For builder_finish().
void update_split_phis(Builder *builder);

#endif
