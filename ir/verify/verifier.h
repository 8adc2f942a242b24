// The verifier's state and parts. Private to ir/verify/.
//
// A rule that every version has is a require(). One that only some have is a require_from() or a require_in().
// LLVM folds constant expressions as it reads them, so one passes wherever a literal is wanted.
#ifndef IRTX_IR_VERIFY_VERIFIER_H
#define IRTX_IR_VERIFY_VERIFIER_H

#include "ir/dialect/dialect.h"
#include "ir/flow.h"
#include "ir/target/triple.h"
#include "ir/verify/rules.h"
#include "ir/verify/verify.h"

enum { SIGNATURE_CACHE_SIZE = 512 };

// What a phi has said so far about one predecessor.
typedef struct {
    uint32_t edges_left;
    Value phi, value;
} PhiEntry;

// A signature whose attributes have passed.
typedef struct {
    Signature signature;
    enum { SIGNATURE_OF_FUNCTION = 1, SIGNATURE_OF_CALL, SIGNATURE_OF_INTRINSIC_CALL, SIGNATURE_OF_ASM_CALL } owner;
    unsigned notes; // see attributes.c
} CheckedSignature;

typedef struct EarlySurvey EarlySurvey;

typedef struct {
    const Module *module;
    VerifyLevel level;
    bool is_strict;                           // see verify_strictly()
    Place place;                              // of what is being checked
    Versions candidates;                      // see versions.c; zero until a rule asks
    VersionLimit objections[NEWEST_LLVM + 2]; // by version: the first reason why it does not read the module
    bool checks_pointees;                     // the verdict may be that of a version for which they count
    bool may_lack_text;                       // the parser went on after an error
    bool has_survey;
    DialectSurvey survey;      // see survey_for()
    EarlySurvey *early_survey; // while another thread makes it
    const BodyScreen *screen;  // may be NULL
    Triple triple;
    ReaderRange readers;
    Value entity; // the global that is being checked, or 0
    Place entity_place;

    const Global *function;
    FlowGraph graph;
    uint32_t block; // the index of the one being checked
    VECTOR(PhiEntry) phi_entries;
    TypeId landingpad_type;
    bool has_swifterror; // the function has a value so marked
    // What else it has been seen to have, for the rules that then look at its whole body.
    bool has_funclets, has_convergence_tokens, has_special_tokens;
    uint32_t node_depth;
    unsigned debug_styles; // those that the module has been seen to use
    bool has_finding;      // a rule has left something, other than `debug_styles`, that a later step reads

    // Side tables, and what has passed already.
    bool *is_checked_constant;
    uint8_t *attribute_positions; // by AttributeId: those that it has passed for
    bool *is_plain_node;          // it may stand wherever a node may
    uint32_t *local_names;    // by Symbol: FlowGraph.first_position of the last function that has a local of this name
    IdVector comdats;         // by Symbol: whether there is such a comdat
    IdVector parameter_notes; // by Signature.parameters; see calls.c
    Map block_owners;         // from a block to its function, for those that a blockaddress names
    IdVector intrinsic_notes; // by global; see intrinsic_signatures.c
    Map first_reached_from;   // from an alias to the one whose chain led to it first
    Map checked_attachments, checked_sets, checked_invokes;
    Map notes; // see note_of()
    CheckedShapes checked_shapes;
    CheckedSignature checked_signatures[SIGNATURE_CACHE_SIZE];
} Verifier;

#define reject(verifier, ...) module_fail((verifier)->module, (verifier)->place, __VA_ARGS__)
#define require(verifier, condition, ...) ((condition) ? (void)0 : reject(verifier, __VA_ARGS__))

static inline const char *type_name(const Verifier *verifier, TypeId type) {
    return type_string(verifier->module, type);
}
static inline const char *value_name(const Verifier *verifier, Value value) {
    return value_string(verifier->module, value);
}
static inline const char *opcode_name(const Inst *inst) {
    return opcode_table[inst->opcode].name;
}

// module.c
Verifier *create_verifier(const Module *module, VerifyLevel level, bool is_strict);
void start_entity(Verifier *verifier, Value entity); // a global, or 0

// parallel.c

// Has another thread make the survey, if the module is large. The end must come on a failure too.
void start_early_survey(Verifier *verifier);
void finish_early_survey(Verifier *verifier);

// True if the bodies of all functions have passed. False says nothing about them.
bool bodies_pass_in_parallel(Verifier *verifier);

// versions.c

// The one version that was asked for, or 0.
Version only_version(const Verifier *verifier);

// Surveys the verifier's module, or another thread's view of it.
DialectSurvey make_survey(const Verifier *verifier, const Module *module);

// The survey of the module, which is made at the first call.
const DialectSurvey *survey_for(Verifier *verifier);

// Whether a rule of these versions can bear on the verdict. It is quick, so it can guard a costly rule.
bool rule_may_hold(const Verifier *verifier, Versions versions);

// Whether all versions that could read the module have the rule. The first call may survey the module.
bool rule_holds(Verifier *verifier, Versions versions);

// For a rule about a name that the versions before `from` pass over. Unless the verdict is a version's own, whoever
// writes the name is taken to mean it, and the rule holds from the oldest. So `reduce` keeps what the name needs.
Version first_to_mean(const Verifier *verifier, Version from);

// The one version to go by where the verdict does not depend on it, as for a warning.
Version assumed_version(Verifier *verifier);

// Fails if the rule holds. Else it notes that these versions do not read the module, and gives false.
PRINTF_LIKE(4) bool break_rule(Verifier *verifier, Version from, Version until, const char *format, ...);

static inline bool is_met(bool condition) {
    return condition;
}

// Unlike require(), these may come back when the condition is false. They give its value.
#define require_in(verifier, from, until, condition, ...)                                                              \
    is_met((condition) || break_rule(verifier, from, until, __VA_ARGS__))
#define require_from(verifier, from, ...) require_in(verifier, from, NOW, __VA_ARGS__)

// That the one version which the module is for has all its constructs.
void verify_constructs(Verifier *verifier);

// Sets `readers`.
void find_readers(Verifier *verifier);

// What a rule has worked out about a value, so that it is done once.
typedef enum {
    NOTE_SCOPE,
    NOTE_SCOPE_LIST,
    NOTE_LOOP_PROPERTY,
    NOTE_ACCESS_TAG,
    NOTE_SCALAR_TYPE,
    NOTE_ESCAPED_COUNT,
    NOTE_FLAG,
    NOTE_PAD_EXIT,
    NOTE_PAD_NESTING,
    NOTE_PAD_HANDLING,
    NOTE_IN_FUNCLET,
    NOTE_PREALLOCATED_CALL,
} NoteKind;

static inline uint32_t note_of(const Verifier *verifier, NoteKind kind, uint32_t key) {
    return map_get(&verifier->notes, key_pair(kind, key));
}
static inline void set_note(Verifier *verifier, NoteKind kind, uint32_t key, uint32_t note) {
    map_set(verifier->module->context, &verifier->notes, key_pair(kind, key), note);
}

static inline void require_in_function(Verifier *verifier, Value local) {
    require(verifier, verifier->function && flow_holds(&verifier->graph, local), "'%s' is not a value of this function",
            value_name(verifier, local));
}

static inline void require_result(Verifier *verifier, const Inst *inst, bool is_right) {
    require(verifier, is_right, "this '%s' does not give a '%s'", opcode_name(inst), type_name(verifier, inst->type));
}

enum { DEBUG_CALLS = 1, DEBUG_RECORDS = 2 };

// Fails at the first use of a second style, and only there.
static inline void verify_debug_style(Verifier *verifier, unsigned style) {
    unsigned earlier = verifier->debug_styles;
    verifier->debug_styles |= style;
    require(verifier, !earlier || (earlier & style) || verifier->level != VERIFY_ALL,
            "a module can have debug records or calls of '@llvm.dbg.' intrinsics, but not both");
}

static inline bool has_attribute(const Verifier *verifier, AttributeSet set, AttributeKind kind) {
    return set && attributes_find(verifier->module, set, kind);
}

static inline bool is_only_for_intrinsics(TypeId type) {
    return type == TYPE_TOKEN || type == TYPE_METADATA || type == TYPE_X86_AMX;
}

// The variables that LLVM gives a meaning.
static inline bool is_special_variable(const Global *global) {
    return global->kind == GLOBAL_VARIABLE &&
           (global->intrinsic == INTRINSIC_used || global->intrinsic == INTRINSIC_compiler_used ||
            global->intrinsic == INTRINSIC_global_ctors || global->intrinsic == INTRINSIC_global_dtors);
}

// values.c

// An integer, or a constant expression that may fold to one. `type` is 0 for any.
bool is_integer_constant(const Module *module, Value value, TypeId type);

static inline bool is_node(Value value) {
    return value_tag(value) == VALUE_NODE;
}
static inline bool is_node_string(Value value) {
    return value_tag(value) == VALUE_NODE_STRING;
}

// The text of a metadata string; empty for any other value.
static inline Text node_string_text(const Module *module, Value value) {
    return symbol_text(module, is_node_string(value) ? value_index(value) : 0);
}

// Skips debug records.
const Inst *next_instruction(const Module *module, const Inst *inst);

// `value` without the casts, and the getelementptrs with no offset, that lead to it.
Value strip_pointer_casts(const Module *module, Value value);

// Whether LLVM makes one node of two, or they may be one for all that a short comparison shows.
bool is_same_metadata(const Module *module, Value one, Value other);

// types.c
void verify_types(Verifier *verifier);

// target_types.c
typedef enum { AS_VARIABLE, AS_ALLOCA, AS_ZERO, AS_ELEMENT, AS_ANY } TargetTypeUse;
bool knows_target_types(const Verifier *verifier);
void verify_target_type_use(Verifier *verifier, TypeId type, TargetTypeUse use); // takes any type
void verify_target_alloca(Verifier *verifier, const Inst *alloca);

// operations.c
void verify_access_parts(Verifier *verifier, const Inst *inst);
void verify_call_shape(Verifier *verifier, const Inst *call);

// operands.c
bool can_be_in_memory(const Module *module, TypeId type);
bool have_same_lanes(const Module *module, TypeId one, TypeId other);
bool holds_floats(const Module *module, TypeId type);
void require_no_float_struct(Verifier *verifier, TypeId type);
void verify_operand_types(Verifier *verifier, const Inst *inst);

// casts.c
void verify_cast(Verifier *verifier, const Inst *cast);

// memory.c
void verify_memory_access(Verifier *verifier, const Inst *inst);
void verify_gep(Verifier *verifier, const Inst *gep);

// constants.c
void verify_new_constant(Verifier *verifier, Value value);

// For a global, or a bitcast of one, that is used and not called.
void verify_taken_address(Verifier *verifier, Value value);

// Takes a constant or a global.
static inline void verify_constant_use(Verifier *verifier, Value value) {
    if (value_tag(value) == VALUE_GLOBAL)
        require(verifier, global_of(verifier->module, value)->kind, "'%s' is no longer in the module",
                value_name(verifier, value));
    else if (!verifier->is_checked_constant[value_index(value)])
        verify_new_constant(verifier, value);
}

// nodes.c
typedef enum { USE_AS_OPERAND, USE_AS_ATTACHMENT, USE_IN_NODE, USE_AS_LIST } NodeUse;
void verify_numbered_nodes(Verifier *verifier);
void verify_inline_node(Verifier *verifier, Value value, NodeUse use);

static inline void verify_node_use(Verifier *verifier, Value node, NodeUse use) {
    if (!verifier->is_plain_node[value_index(node)])
        verify_inline_node(verifier, node, use);
}

static inline void verify_attached_node(Verifier *verifier, Value node) {
    require(verifier, value_tag(node) == VALUE_NODE, "only a metadata node can be attached");
    verify_node_use(verifier, node, USE_AS_ATTACHMENT);
}

// body.c
void verify_body(Verifier *verifier, const Global *function);

// exceptions.c
void verify_exception_handling(Verifier *verifier, Value value);

// calls.c
void verify_call(Verifier *verifier, const Inst *call);
void verify_swifterror_uses(Verifier *verifier, const Inst *inst);

// inline_asm.c
void verify_inline_asm(Verifier *verifier, const Inst *call, const Constant *code);

// pointees.c. The last version that checks pointees, and only where pointers are typed.
enum { LAST_WITH_POINTEES = 15 };
void verify_pointees(Verifier *verifier, const Inst *inst);
void verify_global_pointees(Verifier *verifier, const Global *global);
void require_same_pointees(Verifier *verifier, TypeId wanted, TypeId given);

// types_match(), and also the rule of the versions for which pointees count.
static inline bool types_agree(Verifier *verifier, TypeId wanted, TypeId given) {
    if (wanted == given || !types_match(verifier->module, wanted, given))
        return wanted == given;
    require_same_pointees(verifier, wanted, given);
    return true;
}

// intrinsic_signatures.c

// Whether a version surely takes a function whose name starts with "llvm." for none of its own.
bool is_unknown_intrinsic(const Module *module, const Global *function, Version version);
void verify_intrinsic_declaration(Verifier *verifier, const Global *function);

// False if no version takes the call for one of the intrinsic that the callee's row describes.
bool verify_intrinsic_signature(Verifier *verifier, const Inst *call);

// intrinsics.c
void verify_intrinsic_call(Verifier *verifier, const Inst *call);
void verify_recovered_allocas(Verifier *verifier);

// tokens.c
void verify_token_uses(Verifier *verifier);

// convergence.c
void verify_convergence(Verifier *verifier);

// funclets.c
void verify_funclets(Verifier *verifier);

// bundles.c
void verify_bundles(Verifier *verifier, const Inst *call);

// string_attributes.c
void verify_string_attributes(Verifier *verifier, AttributeSet set);

// attributes.c
void verify_attribute_groups(Verifier *verifier);
void verify_attribute_forms(Verifier *verifier, AttributeSet set, unsigned position);
void verify_function_attributes(Verifier *verifier, const Global *function);
void verify_call_attributes(Verifier *verifier, const Inst *call, const Global *callee);

// globals.c
void verify_comdats(Verifier *verifier);
void verify_global(Verifier *verifier, Value value);
void verify_alias_chain(Verifier *verifier, Value alias);
void verify_module_wide_rules(Verifier *verifier);

// attachments.c
void verify_attached_nodes(Verifier *verifier, ListId attachments);
void verify_attachments(Verifier *verifier, const Inst *inst);
void verify_scope_list(Verifier *verifier, Value list);
void verify_global_attachments(Verifier *verifier, const Global *global);

// access_tags.c
void verify_access_tag(Verifier *verifier, Value tag);

// profiles.c
void verify_profile(Verifier *verifier, const Inst *inst, List profile);
void verify_entry_count(Verifier *verifier, List profile);
void verify_call_stack(Verifier *verifier, List stack);
void verify_memory_profile(Verifier *verifier, List profile);

// named_metadata.c
void verify_named_metadata(Verifier *verifier);

// debug_info.c
void verify_debug_info(Verifier *verifier);

// use_lists.c
void verify_use_list_orders(Verifier *verifier);

#endif
