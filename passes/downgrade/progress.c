// An older optimiser assumes that every loop and every recursion ends, and deletes those that have no effect. Where the
// module does not promise that (LangRef, "mustprogress"), each cycle gets a call of llvm.sideeffect.
#include "passes/downgrade/downgrade.h"

enum { NOT_VISITED, ON_PATH, VISITED };

typedef struct {
    const SurveyedFunction *function;
    uint32_t next_call;
} PathStep;

typedef struct {
    Downgrade *downgrade;
    IdVector positions, states; // by function; the first in the survey
    VECTOR(PathStep) path;
} CycleSearch;

bool promises_progress(const Module *module, AttributeSet function_attributes) {
    return attributes_find(module, function_attributes, ATTRIBUTE_mustprogress) ||
           attributes_find(module, function_attributes, ATTRIBUTE_willreturn) ||
           attributes_find_string(module, function_attributes, SYMBOL_irtx_progress);
}

static bool is_loop_finite(const Module *module, const Inst *branch) {
    List properties = tuple_operands(module, attachment_find(module, branch->attachments, SYMBOL_llvm_loop));
    for (uint32_t i = 0; i < properties.count; i++)
        if (tuple_first_string(module, properties.items[i]) == SYMBOL_llvm_loop_mustprogress)
            return true;
    return false;
}

void mark_loop_as_finite(Downgrade *downgrade, Inst *branch) {
    Module *module = downgrade->module;
    if (downgrade->version >= FIRST_ENDLESS_CYCLES)
        return;
    Value name = make_value(VALUE_NODE_STRING, SYMBOL_llvm_loop_mustprogress);
    Value property = node_add_tuple(module, &name, 1), loop = node_add_tuple(module, NULL, 0);
    node_of(module, loop)->is_distinct = true;
    node_set_operands(module, node_of(module, loop), (Value[]){loop, property}, 2);
    branch->attachments = attachment_add(module, branch->attachments, SYMBOL_llvm_loop, loop);
}

static bool follows_side_effect(const Module *module, const Inst *inst) {
    do
        inst = inst_of(module, inst->previous);
    while (inst_is_debug_info(module, inst));
    return called_intrinsic(module, inst) == INTRINSIC_sideeffect;
}

// `inst` closes a cycle. A function that promises progress will lose the attribute that says so, and gets a string in
// its place, so that the next downgrade knows too.
static void protect_cycle(Downgrade *downgrade, Global *function, Value inst) {
    Module *module = downgrade->module;
    const Inst *record = inst_of(module, inst);
    AttributeSet *attributes = &function->signature.function;
    if (inst_is(record, IS_PAD) || is_loop_finite(module, record) || follows_side_effect(module, record))
        return;
    if (promises_progress(module, *attributes)) {
        *attributes = attributes_add(module, *attributes, attribute_string(module, SYMBOL_irtx_progress, NULL));
        return;
    }
    TypeId type = type_function(module, TYPE_VOID, NULL, 0, false);
    builder_start(&downgrade->builder, module, function);
    builder_move_before(&downgrade->builder, inst);
    build_call(&downgrade->builder, type, declare_intrinsic(downgrade, INTRINSIC_sideeffect, type), NULL, 0);
    builder_finish(&downgrade->builder);
    tally_construct(downgrade, TREATMENT_EXPANDED, "a cycle that may never end");
}

static void enter_caller(CycleSearch *search, Value function) {
    Context *context = search->downgrade->module->context;
    const SurveyedFunction *surveyed =
        &search->downgrade->survey.functions.items[side_get(&search->positions, value_index(function))];
    side_set(context, &search->states, value_index(function), ON_PATH);
    vector_push(context, &search->path, (PathStep){surveyed, surveyed->calls});
}

// Each cycle has a call that a depth-first search finds to lead back into its own path. One through a pointer or an
// alias may turn out to do so.
static void protect_recursion(CycleSearch *search, Value root) {
    Downgrade *downgrade = search->downgrade;
    enter_caller(search, root);
    while (search->path.count) {
        PathStep *step = &search->path.items[search->path.count - 1];
        Value caller = step->function->function;
        if (step->next_call == step->function[1].calls) {
            search->states.items[value_index(caller)] = VISITED;
            search->path.count--;
            continue;
        }
        SurveyedCall call = downgrade->survey.calls.items[step->next_call++];
        uint32_t state = call.callee ? side_get(&search->states, value_index(call.callee)) : ON_PATH;
        if (state == ON_PATH)
            protect_cycle(downgrade, global_of(downgrade->module, caller), call.inst);
        else if (state == NOT_VISITED)
            enter_caller(search, call.callee);
    }
}

void keep_endless_cycles(Downgrade *downgrade) {
    Module *module = downgrade->module;
    const BodySurvey *survey = &downgrade->survey;
    if (!survey->wants_cycles)
        return;
    CycleSearch search = {.downgrade = downgrade};
    for (uint32_t i = 0; survey->functions.items[i].function; i++)
        side_set(module->context, &search.positions, value_index(survey->functions.items[i].function), i);
    for (const SurveyedFunction *each = survey->functions.items; each->function; each++) {
        for (uint32_t i = each->loops; i < each[1].loops; i++)
            protect_cycle(downgrade, global_of(module, each->function), survey->loops.items[i]);
        if (!side_get(&search.states, value_index(each->function)))
            protect_recursion(&search, each->function);
    }
    vector_free(module->context, &search.positions);
    vector_free(module->context, &search.states);
    vector_free(module->context, &search.path);
}
