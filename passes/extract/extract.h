// The steps of the `extract` pass.
#ifndef IRTX_PASSES_EXTRACT_EXTRACT_H
#define IRTX_PASSES_EXTRACT_EXTRACT_H

#include "ir/addresses.h"
#include "ir/reach.h"

// The arrays in which LLVM lists globals. They keep nothing alive: an entry stays if what it is about stays.
typedef enum {
    LIST_ANNOTATIONS,
    LIST_USED,
    LIST_COMPILER_USED,
    LIST_CONSTRUCTORS,
    LIST_DESTRUCTORS,
    LIST_KIND_COUNT
} GlobalListKind;

// The variable, or 0 if the module has none, or an empty one.
Value global_list_find(Module *module, GlobalListKind kind);
List global_list_entries(Module *module, GlobalListKind kind);

// Adds to `kept` all that the functions in it need, the entries of those arrays included.
void extract_find_needed(Module *module, Reach *kept);

// Adds to `kept` each global that a piece of assembly may name.
void extract_keep_assembly_names(Reach *kept, Symbol assembly);

// Removes the other globals and entries, and the comdats, metadata and types that only they used.
void extract_remove_rest(Module *module, const Reach *kept);

#endif
