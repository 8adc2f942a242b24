// A reduction walks the things in a module that could go, its items, and asks cut_takes() about each. The same walk
// counts them and removes any choice of them. `irtx reduce` reads the module anew for each candidate and verifies what
// is left, so a reduction may edit freely and need undo nothing. Each item must make the module simpler.
//
// To add one, write its function in a new file and give it a row in reductions.def.
#ifndef IRTX_PASSES_REDUCE_REDUCTION_H
#define IRTX_PASSES_REDUCE_REDUCTION_H

#include "ir/builder.h"
#include "ir/flow.h"
#include "ir/reach.h"
#include "passes/reduce/search.h"

typedef enum {
#define REDUCTION(id, name, scope) REDUCTION_##id,
#include "passes/reduce/reductions.def"
    REDUCTION_COUNT,
    REDUCTION_unused = REDUCTION_COUNT // one item: the types, nodes and comdats that nothing uses, and use-list orders
} Reduction;

#define REDUCTION_BIT(id) ((uint64_t)1 << REDUCTION_##id)
#define ALL_REDUCTIONS (((uint64_t)1 << REDUCTION_COUNT) - 1)

const char *reduction_name(Reduction reduction);

typedef struct {
    Reduction reduction;
    uint64_t allowed; // a bit for each reduction that the user wants; a cut does the work of no other
    bool prunes;      // REDUCTION_unused goes with each cut
    bool cascades;    // so do the instructions, variables and declarations that lose their last use by it
} CutRules;

// An entry for each item, as search_create() takes them. The module's text stays the same.
IdVector list_cut_items(Module *module, CutRules rules);

// Removes the items that are not kept. False if what is left is not valid, for a reason that the verifier lacks.
bool cut_items(Module *module, CutRules rules, const uint64_t *kept, uint32_t item_count);

// ---- For the reductions

typedef struct {
    Module *module;
    CutRules rules;
    const uint64_t *kept; // NULL while the items are only listed
    uint32_t item_count, next_item, taken_count;
    IdVector requirements; // a reduction whose items have some sets it
    bool is_invalid;

    Reach used;   // what the globals referred to before the cut
    Map released; // see cut_release()

    // In a function.
    Builder builder;
    bool can_change_signature; // nothing refers to it, and nothing else fixes its type
    IdVector marks;            // by local value
    FlowGraph graph;
} Cut;

// `body` is called for each definition, and `inst` for each record in one, with the builder started.
#define DECLARE_FOR_module(function) void function(Cut *cut);
#define DECLARE_FOR_global(function) void function(Cut *cut, Value value, Global *global);
#define DECLARE_FOR_body(function) void function(Cut *cut, Global *definition);
#define DECLARE_FOR_inst(function) void function(Cut *cut, Value value, Inst *inst);
#define REDUCTION(id, name, scope) DECLARE_FOR_##scope(reduce_##id)
#include "passes/reduce/reductions.def"

// Counts an item, and says whether it is to go.
bool cut_takes(Cut *cut);

// An item that is one field, if that is set.
#define CUT_FIELD(cut, field) ((field) && cut_takes(cut) ? (void)((field) = 0) : (void)0)

// The global goes at the end of the cut, if nothing refers to it then.
void cut_release(Cut *cut, Value global);

// ---- values.c

// Zero, null or zeroinitializer; undef only for a type that has none of them.
Value zero_value(Module *module, TypeId type);
bool value_is_zero(Module *module, Value value);

// Whether a constant or an argument could stand for a value of this type.
bool type_is_plain(const Module *module, TypeId type);

// Whether an operand is a value that another of its type could stand for.
bool operand_is_free(const Module *module, const Inst *inst, uint32_t index);

// In a phi, it sets each entry for the same block.
void set_free_operand(Inst *inst, uint32_t index, Value value);

// ---- body.c

enum {
    LOCAL_WAS_USED = 1,
    LOCAL_WAS_REACHED = 2,
    LOCAL_IS_DOOMED = 4,
    LOCAL_IS_REACHED = 8,
    LOCAL_IS_LIVE = 16,
    LOCAL_IS_MERGED = 32
};

bool local_has_mark(const Cut *cut, Value local, unsigned marks);
void mark_local(Cut *cut, Value local, unsigned marks);

void cut_start_body(Cut *cut, Value function);

// Removes the blocks that can no longer be reached and the instructions with LOCAL_IS_DOOMED. A value that is still
// used becomes a new argument if cut_can_add_argument(), and else zero.
void cut_finish_body(Cut *cut);

bool cut_can_add_argument(const Cut *cut);
Value cut_add_argument(Cut *cut, TypeId type);

// Sets the function's type to this result and the types of its arguments.
void retype_definition(Module *module, Global *function, TypeId result);

// ---- edges.c

// Builds `graph` for the function, with its edges.
void cut_find_edges(Cut *cut);

// Removes one entry for `from` from each phi of `to`.
void drop_phi_entries(const Module *module, Value from, Value to);

// Gives each phi of `to` an entry for `from`, with the value that it has for `model`.
void copy_phi_entries(Module *module, Value model, Value from, Value to);

// Ends the block with a branch to `successor`, one of those that it has; or with 0, by returning zero.
void end_block_with(Cut *cut, Value block, Value successor);
Value build_zero_return(Cut *cut);

// Leaves a call, and a branch to the normal block.
void turn_invoke_into_call(Cut *cut, Value invoke);

#endif
