// What the arguments of an attribute mean. Each function takes an attribute that has passed the verifier.
#ifndef IRTX_IR_ATTRIBUTE_ARGUMENTS_H
#define IRTX_IR_ATTRIBUTE_ARGUMENTS_H

#include "ir/attributes.h"
#include "ir/terms.h"

// One part of memory(...). Each is a term, or a VALUE_WORD that irtx does not know.
typedef struct {
    Value location; // 0 for the default, which covers the locations that no entry names
    Value access;
} MemoryEntry;

static inline uint32_t memory_entry_count(const Module *module, const Attribute *memory) {
    return list_of(module, memory->arguments).count / 2;
}

static inline MemoryEntry memory_entry(const Module *module, const Attribute *memory, uint32_t index) {
    List arguments = list_of(module, memory->arguments);
    return (MemoryEntry){arguments.items[2 * index], arguments.items[2 * index + 1]};
}

AttributeId attribute_memory(Module *module, const MemoryEntry *entries, uint32_t count);

// Whether captures(...) has a `ret:` part.
bool captures_names_result(const Module *module, const Attribute *captures);

// The one or two numbers of allocsize or vscale_range.
typedef struct {
    int64_t items[2];
    uint32_t count;
} NumberPair;

NumberPair attribute_number_pair(const Module *module, const Attribute *attribute);
AttributeId attribute_with_number_pair(Module *module, AttributeKind kind, NumberPair pair);

// The words in the string of allockind.
enum {
    ALLOCATION_ALLOC = 1 << 0,
    ALLOCATION_REALLOC = 1 << 1,
    ALLOCATION_FREE = 1 << 2,
    ALLOCATION_UNINITIALIZED = 1 << 3,
    ALLOCATION_ZEROED = 1 << 4,
    ALLOCATION_ALIGNED = 1 << 5,
};

// 0 for a word that irtx does not know.
unsigned allocation_kind_named(Text word);
unsigned allocation_kinds(const Module *module, const Attribute *allockind);

#endif
