// Edits one function: inserts, removes and replaces instructions. ir/blocks.h edits its blocks.
//
// There are no use lists. An instruction keeps its handle when its record is changed in place, which is the
// cheapest way to rewrite it. Replacements are collected, and builder_finish() applies them in one walk.
#ifndef IRTX_IR_BUILDER_H
#define IRTX_IR_BUILDER_H

#include "ir/ir.h"

// Zero it. It can be started on one function after another, and keeps its memory for that until builder_free().
typedef struct {
    Module *module;
    Global *function;
    Value after;           // the next instruction goes after this one
    Value debug_location;  // and gets this location
    Place place;           // and this place, for diagnostics
    Value last_alloca;     // the next alloca goes after this one; 0 for the top of the entry block
    IdVector replacements; // a side table, by local value
    IdVector replaced;     // the values that are set in it
    IdVector split_blocks; // those that splits have made since the phis were last updated; see ir/blocks.h
    Map split_origins;     // by block: the one that phis still name in its place
    Map names;             // filled on first need
} Builder;

// Starts at the top of the entry block. `function` is a definition.
void builder_start(Builder *builder, Module *module, Global *function);

// Gives a declaration its arguments and an empty entry block, and starts there. What only a declaration can have goes:
// dllimport and its !dbg, and extern_weak becomes weak.
void builder_define(Builder *builder, Module *module, Global *function);

// Ends the work on one function: applies the replacements, in debug records too.
void builder_finish(Builder *builder);
void builder_free(Builder *builder);

// Both take over the debug location of `inst`.
void builder_move_before(Builder *builder, Value inst);
void builder_move_after(Builder *builder, Value inst);

// Each use of `old`, those built later too, will use `replacement`, or what replaces that in turn.
void builder_replace(Builder *builder, Value old, Value replacement);

// What builder_replace() gave for a local value, or 0.
static inline Value builder_replacement(const Builder *builder, Value value) {
    return side_get(&builder->replacements, value_index(value));
}

// Takes an instruction or an argument out of the function. Its uses must be replaced or removed too. No phi changes,
// so a terminator must get a replacement with the same successors. A block goes as by builder_remove_block().
void builder_remove(Builder *builder, Value inst);

// To move a record: unlink it, and link it behind another one.
void builder_unlink(Builder *builder, Value inst);
void builder_link(Builder *builder, Value inst, Value previous);

// Names `value` after `model`, with `suffix` and, if that name is taken, a number. An unnamed model names nothing.
void builder_name_after(Builder *builder, Value value, Symbol model, const char *suffix);

// Inserts an instruction. With `type` 0 the operands decide it (see inst_result_type). Set the rest on its record,
// and for a call on its own call site, which starts with no arguments.
Value build_inst(Builder *builder, Opcode opcode, TypeId type, const Value *operands, uint32_t count);

// Inserts one with no operands among the allocas at the top of the entry block, wherever the builder is. It follows
// those that were inserted before, so it cannot be used in front of one of them.
Value builder_insert_at_top(Builder *builder, Opcode opcode, TypeId type);

Value build_binary(Builder *builder, Opcode opcode, uint32_t flags, Value left, Value right);

// Gives `value` itself if it has the type already.
Value build_cast(Builder *builder, Opcode opcode, Value value, TypeId type);

// A pointer (or a vector of them) as a pointer to `pointee` in its own address space. Nothing is added where
// pointers are opaque. The loads, stores, offsets and copies below do this for themselves.
Value build_pointer_cast(Builder *builder, Value pointer, TypeId pointee);

// Goes at the top of the entry block, and in the layout's alloca address space.
Value build_alloca(Builder *builder, TypeId type, uint64_t alignment);
Value build_load(Builder *builder, TypeId type, Value pointer, uint64_t alignment);
Value build_store(Builder *builder, Value value, Value pointer, uint64_t alignment);

Value build_icmp(Builder *builder, Word predicate, Value left, Value right);
Value build_select(Builder *builder, Value condition, Value if_true, Value if_false);

// A binary operation with no flags, and an icmp, whose right operand is a number of the left one's type.
Value build_with_number(Builder *builder, Opcode opcode, Value left, int64_t right);
Value build_compare_with(Builder *builder, Word predicate, Value left, int64_t right);

// `pointer` plus an integer number of bytes, which may leave the object.
Value build_pointer_add(Builder *builder, Value pointer, Value bytes);

// `pointer` plus `bytes`, which stays within the object.
Value build_offset(Builder *builder, Value pointer, uint64_t bytes);
Value build_memcpy(Builder *builder, Value to, uint64_t to_alignment, Value from, uint64_t from_alignment,
                   uint64_t size);
Value build_extract(Builder *builder, Value aggregate, const uint32_t *indices, uint32_t count);
Value build_insert(Builder *builder, Value aggregate, Value element, const uint32_t *indices, uint32_t count);
Value build_call(Builder *builder, TypeId function_type, Value callee, const Value *arguments, uint32_t count);

// Adds an argument after the argument `after`, or first if that is 0. The caller updates the signature.
Value build_argument(Builder *builder, Value after, TypeId type);

#endif
