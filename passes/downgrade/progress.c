// An older optimiser assumes that every loop and every recursion ends, and deletes those that have no effect. Where the
// module does not promise that (LangRef, "mustprogress"), each cycle gets a call of llvm.sideeffect.
#include "ir/blocks.h"
#include "passes/downgrade/downgrade.h"

enum { NOT_VISITED, ON_PATH, VISITED };

typedef struct {
    Value vertex;   // a block or a function
    Value cursor;   // the block's terminator, or the function's next instruction
    uint32_t index; // of the terminator's next successor
} PathStep;

typedef struct {
    Downgrade *downgrade;
    IdVector block_states, function_states;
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

static void enter_vertex(CycleSearch *search, IdVector *states, Value vertex, Value cursor) {
    Context *context = search->downgrade->module->context;
    side_set(context, states, value_index(vertex), ON_PATH);
    vector_push(context, &search->path, (PathStep){vertex, cursor, 0});
}

static void leave_vertex(CycleSearch *search, IdVector *states) {
    states->items[value_index(search->path.items[--search->path.count].vertex)] = VISITED;
}

// Each cycle has an edge that a depth-first search finds to lead back into its own path.
static void protect_loops(CycleSearch *search, Global *function) {
    Module *module = search->downgrade->module;
    enter_vertex(search, &search->block_states, function->body, block_last(module, function->body));
    while (search->path.count) {
        PathStep *step = &search->path.items[search->path.count - 1];
        List successors = inst_successors(module, inst_of(module, step->cursor));
        if (step->index == successors.count) {
            leave_vertex(search, &search->block_states);
            continue;
        }
        Value next = successors.items[step->index++];
        uint32_t state = side_get(&search->block_states, value_index(next));
        if (state == ON_PATH)
            protect_cycle(search->downgrade, function, step->cursor);
        else if (state == NOT_VISITED)
            enter_vertex(search, &search->block_states, next, block_last(module, next));
    }
}

static void protect_recursion(CycleSearch *search, Value root) {
    Module *module = search->downgrade->module;
    enter_vertex(search, &search->function_states, root, global_of(module, root)->body);
    while (search->path.count) {
        PathStep *step = &search->path.items[search->path.count - 1];
        Value value = step->cursor;
        if (!value) {
            leave_vertex(search, &search->function_states);
            continue;
        }
        const Inst *inst = inst_of(module, value);
        step->cursor = inst->next;
        const Global *callee = inst_is(inst, IS_CALL) ? called_function(module, inst) : NULL;
        // A call through a pointer or an alias may turn out to close a cycle.
        if (!callee && inst_is(inst, IS_CALL) && !as_constant(module, call_callee(inst), CONSTANT_ASM))
            protect_cycle(search->downgrade, global_of(module, step->vertex), value);
        if (!callee || !callee->body)
            continue;
        Value next = strip_bitcasts(module, call_callee(inst));
        uint32_t state = side_get(&search->function_states, value_index(next));
        if (state == ON_PATH)
            protect_cycle(search->downgrade, global_of(module, step->vertex), value);
        else if (state == NOT_VISITED)
            enter_vertex(search, &search->function_states, next, callee->body);
    }
}

void keep_endless_cycles(Downgrade *downgrade) {
    Module *module = downgrade->module;
    if (!lacks_meaning(downgrade, FIRST_ENDLESS_CYCLES))
        return;
    CycleSearch search = {.downgrade = downgrade};
    FOR_EACH_GLOBAL(function, module) {
        if (!global_of(module, function)->body)
            continue;
        protect_loops(&search, global_of(module, function));
        if (!side_get(&search.function_states, value_index(function)))
            protect_recursion(&search, function);
    }
    vector_free(module->context, &search.block_states);
    vector_free(module->context, &search.function_states);
    vector_free(module->context, &search.path);
}
