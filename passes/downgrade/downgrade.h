// What the parts of the downgrade pass share.
//
// The `from` columns of the tables in ir/ say what a version lacks, and treatments.def what becomes of it. What no part
// rewrites is left in place, and the verifier then refuses it for that one version.
#ifndef IRTX_PASSES_DOWNGRADE_DOWNGRADE_H
#define IRTX_PASSES_DOWNGRADE_DOWNGRADE_H

#include "ir/builder.h"
#include "ir/dialect/dialect.h"
#include "ir/target/back_end.h"
#include "ir/target/target.h"
#include "passes/downgrade/body_survey.h"

typedef enum {
    TREATMENT_REFUSED,
    TREATMENT_DROPPED,
    TREATMENT_RESPELLED,
    TREATMENT_EXPANDED,
    TREATMENT_APPROXIMATED, // nothing exact exists, so it gets a warning
    TREATMENT_COUNT
} Treatment;

// The first version with each of the things that the tables in ir/ have no row for.
enum {
#define CHANGE(id, from) FIRST_##id = (from),
#include "passes/downgrade/treatments.def"
};

// 2^29 bytes.
#define LARGEST_OLD_ALIGNMENT ((Alignment)30)

typedef struct {
    Symbol name;
    Treatment treatment;
    uint32_t count;
} Tally;

// What a set of attributes describes. The last three are parameters.
typedef enum {
    SETS_OF_FUNCTIONS,
    SETS_OF_RESULTS,
    SETS_OF_PARAMETERS,
    SETS_OF_INTRINSICS,
    SETS_OF_ASSEMBLY,
    SET_ROLE_COUNT
} SetRole;

// Which fields need a closer look in the nodes of one kind that have the same keys. Each mask has a bit for a field.
typedef struct {
    uint8_t kind;
    uint32_t next;     // the plan for the same keys in another kind, plus 1
    uint64_t always;   // whatever they hold
    uint64_t computed; // if they hold a constant or a node
} FieldPlan;

typedef struct {
    Module *module;
    Version version;   // the one to write for
    Version origin;    // the one whose meaning the module has
    bool was_readable; // the module has no opaque pointers, and `version` reads it as it came
    bool explains;
    Triple triple;
    CodeGenerator generator;
    const Target *target; // NULL if the triple has no row
    Builder builder;      // of the function that is being rewritten
    BodySurvey survey;    // for the steps up to keep_endless_cycles()
    VECTOR(Tally) tallies;
    Map tally_indices, warned;

    IdVector rewritten_sets[SET_ROLE_COUNT]; // by list: the new one, plus 1
    Map rewritten_attachments;               // likewise
    Map rewritten_flags;                     // of debug info
    Map declarations;                        // of intrinsics, by name or row, and type
    IdVector intrinsic_plans;                // by global; see intrinsics.c
    IdVector lost_nodes;                     // by node: whether the version cannot express it
    IdVector value_nodes;                    // see nodes_with_values()
    uint32_t examined_node_count;            // the nodes that have been looked at for that
    IdVector field_plan_indices;             // by a node's keys: the first in `field_plans`, plus 1
    VECTOR(FieldPlan) field_plans;
    VECTOR(bool) late_constants;  // by constant: whether it, or one inside it, has a form that may change
    IdVector late_constant_users; // globals and instructions
    bool has_late_constants, has_lost_nodes, has_lost_assignments, has_scope_declarations, has_pointer_vectors,
        has_inexact_decimals, drops_sources;
    uint32_t lacked_flags[OPCODE_COUNT];
    Value debug_intrinsics[INTRINSIC_dbg_value - INTRINSIC_dbg_addr + 1];
    Map homed_variables; // see debug_records.c
    Map library_calls;   // added to this function, if it has a personality: the first version that needs no such call
} Downgrade;

static inline bool lacks_form(const Downgrade *downgrade, SyntaxForm form) {
    return !versions_hold(form_versions(form), downgrade->version);
}

static inline bool has_term(const Downgrade *downgrade, Term term) {
    return versions_hold(term_table[term].versions, downgrade->version);
}

// Whether a literal is a term that the version lacks, or a word that irtx does not know.
static inline bool lacks_term(const Downgrade *downgrade, Value literal) {
    return value_tag(literal) == VALUE_WORD || !has_term(downgrade, value_as_term(literal));
}

// Whether the module counts on a meaning that came in with `from`, and that the version does not give the same text.
static inline bool lacks_meaning(const Downgrade *downgrade, Version from) {
    return downgrade->version < from && from <= downgrade->origin;
}

// report.c

// Counts one construct for `explain`.
void tally_construct(Downgrade *downgrade, Treatment treatment, const char *name);
void explain_tallies(Downgrade *downgrade);

// True the first time that it is given a name.
bool is_new_warning(Downgrade *downgrade, const char *name);

// Warns, once for each name, that the version has nothing exact for it. `consequence` is a clause.
void warn_of_approximation(Downgrade *downgrade, Place place, const char *name, const char *consequence);

// An error after which the pass goes on, to find the others. `from` is the oldest version that would do.
void refuse_construct(Downgrade *downgrade, Place place, const char *what, Version from);
void refuse_unknown_word(Downgrade *downgrade, Place place, Symbol word);

// The steps, in the order in which they run.

// layouts.c: respells the data layout, and keeps the layout of memory.
void downgrade_layout(Downgrade *downgrade);

// passing.c: warns where the version's code generator passes arguments otherwise.
void check_argument_passing(Downgrade *downgrade);

// wide_integers.c
void warn_of_wide_integers(Downgrade *downgrade);

// progress.c: keeps loops and recursion that may never end.
void keep_endless_cycles(Downgrade *downgrade);
bool promises_progress(const Module *module, AttributeSet function_attributes);

// For the branch that closes a loop which an expansion adds, so that the next downgrade leaves it alone.
void mark_loop_as_finite(Downgrade *downgrade, Inst *branch);

// kernels.c: restates what NVPTX's kernels say in attributes as !nvvm.annotations.
void downgrade_kernels(Downgrade *downgrade);

// debug_nodes.c. A node that the version cannot express is marked as lost, and removed once the bodies are done.
void downgrade_debug_nodes(Downgrade *downgrade);
void remove_lost_nodes(Downgrade *downgrade);

// The nodes that may have a constant among their operands, in order. Good until the next call.
List nodes_with_values(Downgrade *downgrade);

static inline bool is_lost_node(const Downgrade *downgrade, Value value) {
    return value_tag(value) == VALUE_NODE && side_get(&downgrade->lost_nodes, value_index(value));
}

// debug_fields.c: drops or respells each field of a node that the version lacks, or whose value it does.
void downgrade_debug_fields(Downgrade *downgrade, Node *node);

// debug_records.c. Call the first before the records of a function. The second takes calls of llvm.dbg.* too.
void find_homed_variables(Downgrade *downgrade, const Global *function);
void downgrade_debug_record(Downgrade *downgrade, Value record);
bool is_expressible(const Downgrade *downgrade, List operations);
Value make_debug_expression(Module *module, List operations);

// intrinsics.c. The first takes out the declarations whose calls must change.
void plan_intrinsics(Downgrade *downgrade);
void downgrade_intrinsic_call(Downgrade *downgrade, Value call);

// The declaration of an intrinsic with this type, under the name that the version gives it.
Value declare_intrinsic(Downgrade *downgrade, Intrinsic intrinsic, TypeId type);

// instructions.c
void find_lacked_flags(Downgrade *downgrade);
void downgrade_body(Downgrade *downgrade, Value function);
uint32_t downgrade_flags(Downgrade *downgrade, const Inst *inst);

// labels.c: for a callbr in `function`.
void pass_labels_as_addresses(Downgrade *downgrade, Value function, Value value);

// funclets.c: for the calls in `library_calls`, which it empties.
void name_funclets_of_library_calls(Downgrade *downgrade, const Global *function);

// atomics.c
void downgrade_atomic(Downgrade *downgrade, Value access);

// attachments.c. `inst` is NULL for those of a global.
ListId downgrade_attachments(Downgrade *downgrade, ListId attachments, const Inst *inst);

// attributes.c. `call` is NULL for the signature of a global.
void downgrade_signature(Downgrade *downgrade, Signature *signature, const Inst *call, SetRole parameters, Place place);

// string_attributes.c. Both give the attribute that the version gets, or 0. The first takes the columns of a row.
AttributeId apply_attribute_row(Downgrade *downgrade, const char *name, Treatment treatment, const char *text,
                                Place place);
AttributeId downgrade_string_attribute(Downgrade *downgrade, AttributeId id, Place place);

// processors.c: gives the function attributes with only the processors and features that the version knows.
AttributeSet downgrade_processor(Downgrade *downgrade, AttributeSet set, Place place);

// globals.c
void downgrade_global(Downgrade *downgrade, Global *global);
void downgrade_module_lists(Downgrade *downgrade);

// constants.c. Each global goes to the second as soon as it is rewritten, while its body is in the cache.
bool has_float_spellings(const Module *module);
void find_late_constant_users(Downgrade *downgrade, Value global);
void downgrade_constants(Downgrade *downgrade);

// A float, or a vector of one, from any spelling that LLVM 23 has.
Value float_from_spelling(Module *module, TypeId type, const char *spelling);

#endif
