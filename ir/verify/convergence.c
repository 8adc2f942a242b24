// Checks the tokens that control convergent operations (LLVM's "Convergent Operation Semantics").
#include "ir/verify/intrinsic_calls.h"

enum { FIRST_WITH_CONVERGENCE_TOKENS = 17 };

#define require_convergence(verifier, ...) require_from(verifier, FIRST_WITH_CONVERGENCE_TOKENS, __VA_ARGS__)

static bool makes_convergence_token(Intrinsic intrinsic) {
    return intrinsic == INTRINSIC_experimental_convergence_anchor ||
           intrinsic == INTRINSIC_experimental_convergence_entry ||
           intrinsic == INTRINSIC_experimental_convergence_loop;
}

// 0 if the call has none.
static Value convergence_token(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    Value token = 0;
    FOR_EACH_BUNDLE(bundle, module, call) {
        if (bundle.tag != SYMBOL_convergencectrl)
            continue;
        Value operand = bundle.operands.count == 1 ? bundle.operands.items[0] : 0;
        if (require_convergence(
                verifier,
                !token && value_tag(operand) == VALUE_LOCAL &&
                    makes_convergence_token(called_intrinsic(module, inst_of(module, operand))),
                "a call can have one \"convergencectrl\" bundle, with the token of a convergence intrinsic"))
            token = operand;
    }
    return token;
}

// Whether a path leads from the block round to itself without passing through `avoided`.
static bool is_in_cycle_without(Verifier *verifier, uint32_t block, uint32_t avoided) {
    Context *context = verifier->module->context;
    const FlowGraph *graph = &verifier->graph;
    Map seen = {0};
    IdVector pending = {0};
    vector_push(context, &pending, block);
    while (pending.count && !map_get(&seen, block)) {
        const FlowBlock *next = &graph->blocks.items[pending.items[--pending.count]];
        for (uint32_t edge = next->last_edge; edge; edge = graph->edges.items[edge].next) {
            uint32_t from = graph->edges.items[edge].from;
            if (from == avoided || !graph->blocks.items[from].size || map_get(&seen, from))
                continue;
            map_set(context, &seen, from, true);
            vector_push(context, &pending, from);
        }
    }
    bool is_in_cycle = map_get(&seen, block);
    map_free(context, &seen);
    vector_free(context, &pending);
    return is_in_cycle;
}

typedef struct {
    bool has_controlled, has_uncontrolled;
    bool follows_convergent; // in its block
    uint32_t searches_left;  // for cycles, as each may look at the whole function
} ConvergenceState;

static void verify_convergent_call(Verifier *verifier, const Inst *call, ConvergenceState *state) {
    const Module *module = verifier->module;
    const Global *callee = called_function(module, call);
    Intrinsic intrinsic = called_intrinsic(module, call);
    Value token = convergence_token(verifier, call);
    bool is_loop = intrinsic == INTRINSIC_experimental_convergence_loop,
         makes_token = makes_convergence_token(intrinsic);
    bool is_convergent =
        makes_token || has_attribute(verifier, call_site_of(module, call)->signature.function, ATTRIBUTE_convergent) ||
        (callee && has_attribute(verifier, callee->signature.function, ATTRIBUTE_convergent));
    if (makes_token)
        require_convergence(
            verifier, is_loop == (token != 0),
            "of the convergence intrinsics, 'loop' needs a \"convergencectrl\" bundle and the others take none");
    if (intrinsic == INTRINSIC_experimental_convergence_entry)
        require_from(verifier, first_to_mean(verifier, FIRST_WITH_CONVERGENCE_TOKENS),
                     !verifier->block &&
                         has_attribute(verifier, verifier->function->signature.function, ATTRIBUTE_convergent),
                     "'convergence.entry' must be in the entry block of a 'convergent' function");
    if (makes_token && intrinsic != INTRINSIC_experimental_convergence_anchor)
        require_convergence(verifier, !state->follows_convergent,
                            "this must be the first convergent operation of its block");
    require_convergence(verifier, !token || is_convergent || intrinsic, // LLVM sets the attributes of an intrinsic
                        "only a 'convergent' call can have a \"convergencectrl\" bundle");
    state->follows_convergent |= is_convergent;
    state->has_controlled |= token || makes_token;
    state->has_uncontrolled |= is_convergent && !token && !makes_token;
    require_convergence(verifier, !state->has_controlled || !state->has_uncontrolled,
                        "either each convergent operation of a function has a token, or none has");
    uint32_t origin = token ? flow_block_index(&verifier->graph, token) : verifier->block;
    if (is_loop || origin == verifier->block || !state->searches_left)
        return;
    state->searches_left--;
    require_convergence(verifier, !is_in_cycle_without(verifier, verifier->block, origin),
                        "in a cycle, only 'convergence.loop' can use a token from outside it");
}

void verify_convergence(Verifier *verifier) {
    const Module *module = verifier->module;
    ConvergenceState state = {.searches_left = MAX_NESTING};
    FOR_EACH_INST(value, module, verifier->function->body) {
        const Inst *inst = inst_of(module, value);
        verifier->place = inst->place;
        verifier->block = flow_block_index(&verifier->graph, value);
        state.follows_convergent &= inst->opcode != OP_block;
        if (inst_is(inst, IS_CALL))
            verify_convergent_call(verifier, inst, &state);
    }
}
