// Finds the calls of intrinsics that must change, and gives each to its row in intrinsics.def. An older LLVM takes an
// intrinsic that it does not know for an ordinary function, and only the linker would complain.
#include "ir/blocks.h"
#include "ir/verify/verify.h"
#include "passes/downgrade/expansion.h"

// The low byte of a condition is a version.
enum {
    WHEN_LACKED = 1 << 8,
    WHEN_RESHAPED = 2 << 8,
    WHEN_UNLOWERED = 3 << 8,
    WHEN_OLDER = 4 << 8,
    WHEN_VECTORS = 5 << 8,
    WHEN_FIXED = 6 << 8
};

typedef struct {
    uint16_t intrinsic, condition, parameter;
    uint8_t treatment;
    Expander *expand;
    const char *text;
} IntrinsicRow;

#define LACKED WHEN_LACKED
#define RESHAPED WHEN_RESHAPED
#define UNLOWERED WHEN_UNLOWERED
#define BEFORE(version) (WHEN_OLDER | (version))
#define VECTORS_BEFORE(version) (WHEN_VECTORS | (version))
#define FIXED_BEFORE(version) (WHEN_FIXED | (version))
static const IntrinsicRow intrinsic_rows[] = {
#define ROW(id, when, treatment, expander, parameter, text)                                                            \
    {INTRINSIC_##id, when, parameter, TREATMENT_##treatment, expander, text},
#include "passes/downgrade/intrinsics.def"
};
#undef LACKED
#undef RESHAPED
#undef UNLOWERED
#undef BEFORE
#undef VECTORS_BEFORE
#undef FIXED_BEFORE

// What is known of a declaration. One that changes has been taken out of the module.
enum { PLAN_NONE, PLAN_STAYS, PLAN_CHANGES };

static bool lacks_intrinsic(const Downgrade *downgrade, Intrinsic intrinsic) {
    return !versions_hold(intrinsic_table[intrinsic].versions, downgrade->version);
}

static bool compiles_minimum(const Downgrade *downgrade, TypeId type) {
    TypeId scalar = type_scalar(downgrade->module, type);
    bool is_usual = scalar == TYPE_FLOAT || scalar == TYPE_DOUBLE;
    return downgrade->version >= (is_usual ? downgrade->generator.first_with_minimum : FIRST_GENERAL_MINIMUM);
}

// Whether a call of this type has the newest form, where the version has another.
static bool is_reshaped(const Downgrade *downgrade, Intrinsic intrinsic, TypeId type) {
    const Module *module = downgrade->module;
    uint32_t count = type_members(module, type).count,
             own_count = intrinsic_parameter_count(intrinsic, downgrade->version);
    if (count != own_count)
        return count == intrinsic_parameter_count(intrinsic, NEWEST_LLVM);
    return type_of(module, type)->element == TYPE_VOID &&
           intrinsic_signature(intrinsic, downgrade->version, 0)->shapes[0] != SHAPE_void;
}

static bool row_applies(const Downgrade *downgrade, const IntrinsicRow *row, TypeId type) {
    const Module *module = downgrade->module;
    List parameters = type_members(module, type);
    bool is_older = downgrade->version < (row->condition & 0xFF);
    switch (row->condition & ~0xFF) {
    case WHEN_LACKED:
        return lacks_intrinsic(downgrade, (Intrinsic)row->intrinsic);
    case WHEN_RESHAPED:
        return !lacks_intrinsic(downgrade, (Intrinsic)row->intrinsic) &&
               is_reshaped(downgrade, (Intrinsic)row->intrinsic, type);
    case WHEN_UNLOWERED:
        return !compiles_minimum(downgrade, type_of(module, type)->element);
    case WHEN_VECTORS:
        return is_older && parameters.count && type_is_vector(module, parameters.items[0]);
    case WHEN_FIXED:
        return is_older && parameters.count && fixed_lane_count(module, parameters.items[0]);
    default:
        return is_older;
    }
}

// The first row after `previous` that applies, or NULL. Start with NULL.
static const IntrinsicRow *next_row(const Downgrade *downgrade, const IntrinsicRow *previous, Intrinsic intrinsic,
                                    TypeId type) {
    for (const IntrinsicRow *row = previous ? previous + 1 : intrinsic_rows;
         row < intrinsic_rows + COUNT_OF(intrinsic_rows); row++)
        if (row->intrinsic == intrinsic && row_applies(downgrade, row, type))
            return row;
    return NULL;
}

// The name that a declaration must have in the version.
static Symbol name_in_version(Downgrade *downgrade, const Global *function, TypeId type) {
    Intrinsic intrinsic = (Intrinsic)function->intrinsic;
    bool is_same =
        intrinsic_signature(intrinsic, downgrade->version, 0) == intrinsic_signature(intrinsic, NEWEST_LLVM, 0);
    const char *name = is_same && !function->is_undeclared
                           ? NULL
                           : intrinsic_name_in(downgrade->module, intrinsic, type, downgrade->version);
    return name ? symbol_of(downgrade->module, name) : function->name;
}

static bool must_change(Downgrade *downgrade, const Global *function) {
    Intrinsic intrinsic = (Intrinsic)function->intrinsic;
    if (function->is_undeclared && lacks_form(downgrade, SYNTAX_undeclared_intrinsic))
        return true;
    // An undeclared one may be called with several types, so each call is judged.
    for (size_t i = 0; function->is_undeclared && i < COUNT_OF(intrinsic_rows); i++)
        if (intrinsic_rows[i].intrinsic == intrinsic && intrinsic_rows[i].condition > WHEN_RESHAPED)
            return true;
    return lacks_intrinsic(downgrade, intrinsic) || next_row(downgrade, NULL, intrinsic, function->value_type) ||
           !version_reads_intrinsic_type(downgrade->module, intrinsic, function->value_type, downgrade->version) ||
           name_in_version(downgrade, function, function->value_type) != function->name;
}

static void warn_unless_lasting(Downgrade *downgrade, const Global *function) {
    Module *module = downgrade->module;
    if (downgrade->origin > downgrade->version && !is_lasting_target_intrinsic(symbol_text(module, function->name)))
        module_warn(
            module, function->place,
            "irtx does not know whether LLVM %u has the intrinsic '@%s'; if not, it becomes an undefined symbol",
            downgrade->version, symbol_string(module, function->name));
}

static void set_plan(Downgrade *downgrade, Value function, uint32_t plan) {
    side_set(downgrade->module->context, &downgrade->intrinsic_plans, value_index(function), plan);
}

void plan_intrinsics(Downgrade *downgrade) {
    Module *module = downgrade->module;
    for (uint32_t index = 1; index < module->globals.count; index++) {
        Value value = make_value(VALUE_GLOBAL, index);
        Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (!function || !function->intrinsic)
            continue;
        downgrade->has_scope_declarations |= function->intrinsic == INTRINSIC_experimental_noalias_scope_decl;
        if (intrinsic_table[function->intrinsic].signature.shapes[0] == SHAPE_unchecked)
            warn_unless_lasting(downgrade, function);
        if (intrinsic_is((Intrinsic)function->intrinsic, CALLS_TARGET) &&
            lacks_meaning(downgrade, FIRST_STATEPOINT_BUNDLES))
            module_warn(
                module, function->place,
                "'@%s' is experimental, and irtx does not know whether LLVM %u gives the runtime the same stack map",
                symbol_string(module, function->name), downgrade->version);
        bool changes = must_change(downgrade, function);
        set_plan(downgrade, value, changes ? PLAN_CHANGES : PLAN_STAYS);
        if (changes)
            global_remove(module, value);
    }
}

// LLVM corrects a wrong suffix, so where two types share a name the second gets a number.
static Value declare_under_name(Downgrade *downgrade, Symbol name, TypeId type) {
    Module *module = downgrade->module;
    Value function = map_get(&downgrade->declarations, key_pair(name, type));
    if (function)
        return function;
    function = global_find(module, symbol_text(module, name));
    if (!function || global_of(module, function)->value_type != type)
        function = global_add(module, GLOBAL_FUNCTION, unused_name(module, name, BINDING_GLOBAL), type);
    map_set(module->context, &downgrade->declarations, key_pair(name, type), function);
    return function;
}

Value declare_intrinsic(Downgrade *downgrade, Intrinsic intrinsic, TypeId type) {
    Module *module = downgrade->module;
    uint64_t key = key_pair(~(uint32_t)intrinsic, type);
    Value function = map_get(&downgrade->declarations, key);
    if (function)
        return function;
    const char *name = intrinsic_name_in(module, intrinsic, type, downgrade->version);
    function = declare_under_name(downgrade,
                                  symbol_of(module, name ? name : intrinsic_name(module, intrinsic, NULL, 0)), type);
    if (lacks_intrinsic(downgrade, intrinsic) || next_row(downgrade, NULL, intrinsic, type)) {
        set_plan(downgrade, function, PLAN_CHANGES);
        global_remove(module, function);
    }
    map_set(module->context, &downgrade->declarations, key, function);
    return function;
}

// The oldest version that has the intrinsic, under this name or an older one.
static Version oldest_with_intrinsic(const Downgrade *downgrade, Intrinsic intrinsic, TypeId type) {
    Downgrade later = *downgrade;
    for (later.version++; later.version < NEWEST_LLVM; later.version++) {
        const IntrinsicRow *row = next_row(&later, NULL, intrinsic, type);
        if (!row && !lacks_intrinsic(&later, intrinsic))
            break;
        for (; row; row = next_row(&later, row, intrinsic, type))
            if (row->expand == expand_to_other_intrinsic && !lacks_intrinsic(&later, (Intrinsic)row->parameter))
                return later.version;
    }
    return later.version;
}

// The call goes, so that the verifier can look for other faults.
static void refuse_call(const Expansion *expansion, const Global *callee) {
    Downgrade *downgrade = expansion->downgrade;
    Module *module = expansion->module;
    const Inst *call = expansion->call;
    Construct construct = {intrinsic_table[expansion->intrinsic].versions, call->place, NULL, ""};
    construct.name = arena_format(module->context, "this call of '@%s'", symbol_string(module, callee->name));
    if (construct.versions.until >= downgrade->version)
        construct.versions.from =
            oldest_with_intrinsic(downgrade, expansion->intrinsic, call_site_of(module, call)->signature.type);
    module_error(module, call->place, "%s", construct_objection(module->context, &construct, downgrade->version));
    if (call->opcode == OP_call)
        finish_expansion(
            downgrade, expansion->value,
            call->type == TYPE_VOID
                ? NO_RESULT
                : constant_simple(module, call->type == TYPE_TOKEN ? CONSTANT_NONE : CONSTANT_UNDEF, call->type));
    else
        builder_fold_terminator(expansion->builder, inst_block(module, expansion->value),
                                inst_successors(module, call).items[0]);
}

static bool try_row(Expansion *expansion, const IntrinsicRow *row) {
    Downgrade *downgrade = expansion->downgrade;
    if (expansion->call->opcode != OP_call && !intrinsic_is(expansion->intrinsic, CAN_BE_INVOKED))
        return false;
    expansion->parameter = row->parameter;
    expansion->text = row->text;
    builder_move_after(expansion->builder, expansion->value);
    Value result = row->expand(expansion);
    if (!result)
        return false;
    if (result != expansion->value)
        finish_expansion(downgrade, expansion->value, result);
    if (row->treatment != TREATMENT_APPROXIMATED && !downgrade->explains)
        return true;
    const char *name = intrinsic_name(expansion->module, expansion->intrinsic, NULL, 0);
    if (row->treatment == TREATMENT_APPROXIMATED)
        warn_of_approximation(downgrade, expansion->call->place, name, row->text);
    else
        tally_construct(downgrade, (Treatment)row->treatment, name);
    return true;
}

// A version that has these intrinsics may still want their length as a constant.
static bool lacks_variable_length(const Downgrade *downgrade, Intrinsic intrinsic, const Inst *call) {
    return (intrinsic == INTRINSIC_memcpy_inline || intrinsic == INTRINSIC_memset_inline) &&
           downgrade->version < FIRST_VARIABLE_INLINE_LENGTH &&
           call_arguments(downgrade->module, call).count > MEMORY_LENGTH &&
           !as_constant(downgrade->module, call_argument(call, MEMORY_LENGTH), CONSTANT_INTEGER);
}

void downgrade_intrinsic_call(Downgrade *downgrade, Value value) {
    static const IntrinsicRow as_loop = {.treatment = TREATMENT_EXPANDED, .expand = expand_inline_memory};
    Module *module = downgrade->module;
    Inst *call = inst_of(module, value);
    const Global *callee = global_of(module, call_callee(call));
    Intrinsic intrinsic = (Intrinsic)callee->intrinsic;
    bool needs_loop = lacks_variable_length(downgrade, intrinsic, call);
    if (!needs_loop && side_get(&downgrade->intrinsic_plans, value_index(call_callee(call))) != PLAN_CHANGES)
        return;
    TypeId type = call_site_of(module, call)->signature.type;
    List arguments = call_arguments(module, call);
    Expansion expansion = {downgrade,       module,          &downgrade->builder, value, call, intrinsic,
                           arguments.items, arguments.count, .type = call->type};
    if (needs_loop && is_intrinsic_type(module, intrinsic, type) && try_row(&expansion, &as_loop))
        return;
    const IntrinsicRow *row = next_row(downgrade, NULL, intrinsic, type);
    if (!row && !lacks_intrinsic(downgrade, intrinsic)) {
        set_call_callee(call, declare_under_name(downgrade, name_in_version(downgrade, callee, type), type));
        tally_construct(downgrade, TREATMENT_RESPELLED, "the declaration of an intrinsic");
        return;
    }
    // An expander trusts the types of the arguments.
    if (!is_intrinsic_type(module, intrinsic, type))
        row = NULL;
    while (row && !try_row(&expansion, row))
        row = next_row(downgrade, row, intrinsic, type);
    if (!row)
        refuse_call(&expansion, callee);
}
