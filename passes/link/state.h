// What the parts of the linker share. Private to this folder.
//
// Each input is cloned into the result. resolution.c decides which definitions must go in, and the cloner asks
// globals.c, structs.c and nodes.c for whatever those mention. Work that would walk the whole result waits for
// linker_finish().
#ifndef IRTX_PASSES_LINK_STATE_H
#define IRTX_PASSES_LINK_STATE_H

#include "ir/clone.h"
#include "ir/reach.h"
#include "passes/link/link.h"

// A list to which each input may add: an appending array, named metadata, or a module flag.
typedef struct {
    uint32_t name; // a Symbol; for an array, its global
    IdVector items;
    Place place;
    // Of a module flag. Unless it appends, its one item is its value.
    uint32_t behaviour, input_count;
} Gathering;

typedef struct {
    VECTOR(Gathering) all;
    Map positions; // from a name to its index, plus 1
    Map held;      // a key for each name and item that went through gather_once()
} Gatherings;

// A declaration whose type is to be compared with the definition's.
typedef struct {
    Value global;
    TypeId value_type;
    Place place;
} Declaration;

// Who has lowered an input's signatures to the C ABI.
typedef enum { LOWERED_BY_NOBODY, LOWERED_BY_C_ABI, LOWERED_BY_COMPILER } Lowering;

struct Linker {
    Module *result;
    IdVector order;     // the globals as they were copied; of two mentions, the later counts
    Map replacements;   // from a removed global to the one of another type that took its name
    IdVector evicted;   // the members of replaced comdats, which are declarations now
    bool has_leftovers; // nodes and types that only a replaced definition used
    VECTOR(Declaration) declarations;

    Map comdat_positions; // from a name to its index in the result's comdats, plus 1
    Links comdat_members; // by name. A global may have left since.
    Gatherings arrays, named_metadata, flags;
    IdVector requirements;        // the module flags that require another
    uint32_t flagged_input_count; // of the inputs that have any module flag
    Map is_used;                  // the members of @llvm.used

    Links structs_by_shape;
    uint32_t next_struct_number;
    bool has_stale_pointees; // typed pointers came in before opaque ones did

    HashIndex node_index;   // of the nodes that inputs can share
    Map described_types;    // from the identifier of a DICompositeType to the node
    Map is_described_fully; // those of them that are more than a forward declaration
    Map described_methods;  // from such a node and a linkage name to the declaration

    IdVector lowerings; // a Lowering for each source of the result
    bool has_lowered_functions;
};

typedef enum { COMDAT_FROM_RESULT, COMDAT_FROM_INPUT, COMDAT_FROM_BOTH } ComdatChoice;

typedef struct {
    Value original, copy;
} NodeCopy;

// The linking of one input. Its tables are in the input's context.
typedef struct {
    Linker *linker;
    Module *from, *to;
    unsigned options;
    Cloner cloner;

    IdVector counterparts;            // by global: the one of the result that has its name, if neither is local
    IdVector is_chosen;               // by global: its definition goes in
    IdVector copies;                  // by global: the record of the result that it was copied to
    IdVector chosen;                  // as a work list
    Map comdat_choices, comdat_kinds; // by the input's name
    Links lazy_members;               // by the input's name of a comdat: its linkonce members
    Map own_copies;                   // see with_own_aliasees()
    bool are_globals_closed;          // named metadata brings in no more

    IdVector shape_hashes; // by type
    Map is_completing;     // the opaque structs of the result that get their body from this input
    IdVector new_structs;  // pairs: a struct of the input, and the one that gets its body
    IdVector type_pairs, assumed_types;

    VECTOR(NodeCopy) unfilled_nodes;
    IdVector node_path, node_progress, key_lists, node_operands;
} LinkInput;

static inline Symbol result_symbol(LinkInput *input, Symbol symbol) {
    return symbol ? input->cloner.visitor.symbol(&input->cloner, symbol) : 0;
}

static inline Place result_place(const LinkInput *input, Place place) {
    return place == NO_PLACE ? place : input->cloner.first_place + place;
}

// Until the end, a result with opaque pointers may still hold typed ones.
static inline bool can_stand_for(const Module *module, TypeId one, TypeId other) {
    return one == other || (has_opaque_pointers(module) && types_match(module, one, other));
}

// ---- link.c

// The list with this name, which is added if there is none. The pointer is good until another is added.
Gathering *gathering_named(Context *context, Gatherings *gatherings, Symbol name, Place place);

// Adds an item, unless this function has added it before.
void gather_once(Context *context, Gatherings *gatherings, Gathering *gathering, Value item);

// ---- resolution.c

static inline Value counterpart_of(const LinkInput *input, Value global) {
    return side_get(&input->counterparts, value_index(global));
}

void find_counterparts(LinkInput *input);

// Chooses the definitions that go in whether or not anything uses them.
void choose_definitions(LinkInput *input);

// Whether the definition of a global that is used goes in. Asking may choose it, and other members of its comdat.
bool is_linked_when_used(LinkInput *input, Value global);

// ---- comdats.c

// Decides which side each comdat comes from, and takes the members of those that lose out of the result.
void choose_comdats(LinkInput *input);

// After choose_definitions(), as it clones.
void check_exact_comdats(LinkInput *input);

// For a global of the input that has been copied to `copy`.
void join_comdat(LinkInput *input, Value global, Value copy);

// ---- globals.c

Value link_global_for_cloner(void *input, Value global);

// A second record in the module for a global. It has the name, but cannot be found by it.
Value duplicate_global(Module *module, Value global);

// Makes a global of the result a declaration.
void drop_definition(Linker *linker, Value global);

// Once the input's globals are complete: puts them in order and in their comdats, and internalizes them.
void enrol_globals(LinkInput *input);

// Lets each entry of Linker.replacements give a global that is still there.
void resolve_replacements(Linker *linker);

void finish_linked_globals(Linker *linker);

// ---- arrays.c

// Adds the elements of an appending variable to the result's.
void append_array(LinkInput *input, Value array);
void finish_arrays(Linker *linker);

// ---- declarations.c

// Whether the types differ in no more than the names of structs and the pointees.
bool have_one_shape(const Module *module, TypeId one, TypeId other);

void warn_about_declarations(Linker *linker);

// ---- structs.c

TypeId link_struct_for_cloner(void *input, TypeId type);

// If the two have the same structure, lets the parts of the result's type stand for those of the input's.
bool unify_struct_types(LinkInput *input, TypeId type, TypeId counterpart);

// Lets later inputs find the structs that this one has added.
void enrol_structs(LinkInput *input);

// The same for all structs, once pointees no longer tell them apart.
void enrol_structs_again(LinkInput *input);

// Works out anew which types have a size, as opaque structs may have got a body.
void settle_types_again(Linker *linker);

// The size of a variable of the input or of the result, in bytes.
uint64_t linked_variable_size(Linker *linker, Module *module, const Global *variable);

// ---- nodes.c

Value link_node_for_cloner(void *input, Value node);

// Clones any operand of a node. It is null if it names a global that can no longer be linked.
Value link_operand(LinkInput *input, Value operand);

// Completes the nodes that have only a handle. False if there were none.
bool fill_linked_nodes(LinkInput *input);

// ---- flags.c

void link_module_flags(LinkInput *input);
void finish_module_flags(Linker *linker);

// ---- dialects.c

// Before the cloner starts.
void reconcile_pointers(LinkInput *input);
void drop_unversioned_debug_info(Module *module);

// May replace the result by a copy.
void finish_dialect(Linker *linker);

// ---- lowering.c

// Before the input is cloned.
void note_lowering(LinkInput *input);
void finish_lowering(Linker *linker);

#endif
