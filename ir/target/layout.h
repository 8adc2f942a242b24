// Data layouts (LangRef, "Data Layout"): the sizes, alignments and offsets of types. All are in bytes unless the
// name says bits, and those of scalable types are per vscale. A query fails with an error for a type that has no
// size, or one too large to count.
#ifndef IRTX_IR_TARGET_LAYOUT_H
#define IRTX_IR_TARGET_LAYOUT_H

#include "ir/target/target.h"
#include "ir/types.h"

typedef struct {
    char letter;  // i, f, v or p
    uint32_t key; // the width in bits, or a pointer's address space
    uint32_t alignment, preferred_alignment;
    uint32_t pointer_bits, index_bits;
} LayoutEntry;

typedef struct {
    uint64_t bits, alignment, preferred_alignment; // alignment is 0 until the type is measured
    const uint64_t *field_offsets;
} TypeLayout;

struct DataLayout {
    Module *module;
    Symbol text;
    Place place;
    Versions versions;    // that read the text
    const char *odd_part; // the specification that narrowed them last
    bool is_big_endian, aligns_vectors_as_elements;
    uint32_t stack_alignment; // 0 if not given
    uint32_t program_address_space, alloca_address_space, globals_address_space;
    Map named_address_spaces; // from a Symbol to the address space, plus 1
    Map non_integral_spaces;
    uint32_t aggregate_alignment, aggregate_preferred_alignment;
    VECTOR(LayoutEntry) entries; // of two with one letter and key, the later counts
    VECTOR(TypeLayout) types;    // by TypeId
};

// Reads a layout string for the types of `module`. An error in it is reported at `place`.
DataLayout *layout_parse(Module *module, Text text, Place place);

// Makes `layout` the module's, and the one that is printed.
void module_set_layout(Module *module, DataLayout *layout);

// The module's layout, else the built-in one for its triple, which is then written into the module.
// With neither, it fails and says that `user` needs one.
DataLayout *module_require_layout(Module *module, const char *user);

// The same without the writing, and NULL if there is neither.
DataLayout *module_known_layout(Module *module);

// The built-in layout, as the version of LLVM that the module is for has it. These fail if there is none.
DataLayout *layout_for_target(Module *module, const Target *target);
DataLayout *layout_for_triple(Module *module, Text triple);

// The layout that a user means by `name`: a layout string, a triple, or renderscript-x86.
DataLayout *layout_named(Module *module, const char *name);

// The entry with this letter and key, or NULL.
const LayoutEntry *layout_entry(const DataLayout *layout, char letter, uint64_t key);

uint32_t layout_pointer_bits(const DataLayout *layout, uint32_t address_space);
uint32_t layout_index_bits(const DataLayout *layout, uint32_t address_space);

uint64_t layout_bits(DataLayout *layout, TypeId type);
uint64_t layout_store_size(DataLayout *layout, TypeId type); // what a store may overwrite
uint64_t layout_size(DataLayout *layout, TypeId type);       // from one array element to the next
uint64_t layout_alignment(DataLayout *layout, TypeId type);
uint64_t layout_preferred_alignment(DataLayout *layout, TypeId type);
uint64_t layout_field_offset(DataLayout *layout, TypeId type, uint32_t field);
uint64_t layout_element_offset(DataLayout *layout, TypeId aggregate, uint32_t index); // in a struct or an array
uint64_t layout_field_hole(DataLayout *layout, TypeId type, uint32_t field); // the unused bytes after the field

// The last field that starts at or before `offset`. The struct has fields.
uint32_t layout_field_at(DataLayout *layout, TypeId type, uint64_t offset);

// `alignment` is a power of two.
static inline uint64_t align_up(uint64_t size, uint64_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

// The alignment of an address `offset` bytes past one with this alignment.
static inline uint64_t alignment_at(uint64_t alignment, uint64_t offset) {
    uint64_t bits = alignment | offset;
    return bits & (0 - bits);
}

#endif
