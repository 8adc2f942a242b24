// Checks how funclets nest, and where their exceptions go (LLVM's "Exception Handling", "Funclet transitions").
// Here 0 stands for `none`, the function's own level.
#include "ir/verify/verifier.h"

// An exit to the caller, among the pads that others lead to.
enum { TO_CALLER = 1 };

static Value as_funclet(const Module *module, Value value) {
    return value_tag(value) == VALUE_LOCAL && inst_is(inst_of(module, value), IS_PAD) &&
                   inst_of(module, value)->opcode != OP_landingpad
               ? value
               : 0;
}

static Value parent_funclet(const Module *module, Value pad) {
    return as_funclet(module, funclet_pad(inst_of(module, pad)));
}

// The innermost funclet that an exception from a terminator leaves.
static Value unwinding_funclet(const Module *module, Value terminator) {
    const Inst *inst = inst_of(module, terminator);
    if (inst->opcode != OP_invoke)
        return inst->opcode == OP_catchswitch ? terminator : as_funclet(module, funclet_pad(inst));
    FOR_EACH_BUNDLE(bundle, module, inst) {
        if (bundle.tag == SYMBOL_funclet && bundle.operands.count)
            return as_funclet(module, bundle.operands.items[0]);
    }
    return 0;
}

// Walks on from `start` with `next`, and gives whether that comes round to where it has been.
static bool ends_in_cycle(Verifier *verifier, Value start, NoteKind kind,
                          Value (*next)(Verifier *verifier, Value pad)) {
    for (Value at = start; at; at = next(verifier, at)) {
        if (note_of(verifier, kind, at))
            return note_of(verifier, kind, at) == start;
        set_note(verifier, kind, at, start);
    }
    return false;
}

static Value outer_pad(Verifier *verifier, Value pad) {
    return parent_funclet(verifier->module, pad);
}

// The pad with the same parent that a pad's exceptions go to, or 0.
static Value handling_sibling(Verifier *verifier, Value pad) {
    const Module *module = verifier->module;
    Value exit = as_funclet(module, note_of(verifier, NOTE_PAD_EXIT, pad));
    return exit && parent_funclet(module, exit) == parent_funclet(module, pad) ? exit : 0;
}

// Notes the edge as the exit of each funclet that it leaves.
static void verify_unwind_edge(Verifier *verifier, Value terminator) {
    const Module *module = verifier->module;
    const Inst *inst = inst_of(module, terminator);
    Value block = inst_unwind_block(inst), from = unwinding_funclet(module, terminator);
    Value target = block ? as_funclet(module, block_first_non_phi(module, block)) : 0;
    require(verifier, !block || target || inst->opcode == OP_invoke, "'%s' cannot unwind to a 'landingpad'",
            opcode_name(inst));
    if (block && !target)
        return;
    // Such as llvm.seh.scope.begin, which throws nothing and so need not name its funclet.
    if (!from && target && parent_funclet(module, target) && called_intrinsic(module, inst)) {
        break_rule(verifier, OLDEST_LLVM, 18, "this needs a \"funclet\" bundle");
        return;
    }
    Value level = target ? parent_funclet(module, target) : 0, exit = target ? target : TO_CALLER;
    require(verifier, inst->opcode != OP_cleanupret || from != level, "a 'cleanupret' must leave its 'cleanuppad'");
    for (Value pad = from; pad != level; pad = parent_funclet(module, pad)) {
        require(verifier, pad, "an edge can enter only one funclet, but '%s' is within one that this is not",
                value_name(verifier, target));
        require(verifier, pad != target, "'%s' cannot handle an exception from within itself",
                value_name(verifier, pad));
        Value known = note_of(verifier, NOTE_PAD_EXIT, pad);
        require(verifier, !known || known == exit, "all edges that leave '%s' must unwind to one place",
                value_name(verifier, pad));
        set_note(verifier, NOTE_PAD_EXIT, pad, exit);
        // A catchswitch has no way to say that it never unwinds, so one that names the caller binds nothing around it.
        if (known || (inst->opcode == OP_catchswitch && !block))
            break;
    }
}

// Whether a terminator's successors, pads aside, are in a funclet if its own block is.
static bool stays_in_funclet(const Module *module, const Inst *terminator) {
    return terminator->opcode != OP_catchret || parent_funclet(module, parent_funclet(module, funclet_pad(terminator)));
}

static void verify_calls_in_funclets(Verifier *verifier) {
    const Module *module = verifier->module;
    const FlowGraph *graph = &verifier->graph;
    IdVector pending = {0};
    for (uint32_t i = 0; i < graph->blocks.count; i++) {
        const FlowBlock *block = &graph->blocks.items[i];
        if (block->size && inst_form(inst_of(module, block_first_non_phi(module, block->label))) == FORM_PAD)
            vector_push(module->context, &pending, block->label);
    }
    while (pending.count) {
        Value label = pending.items[--pending.count];
        if (note_of(verifier, NOTE_IN_FUNCLET, label))
            continue;
        set_note(verifier, NOTE_IN_FUNCLET, label, true);
        const Inst *inst = inst_of(module, label);
        for (; !inst_is(inst, IS_TERMINATOR); inst = inst_of(module, inst->next)) {
            verifier->place = inst->place;
            require_from(verifier, 17,
                         !intrinsic_is(called_intrinsic(module, inst), BECOMES_CALL) ||
                             call_has_bundle(module, inst, SYMBOL_funclet),
                         "this call is in a funclet, so it needs a \"funclet\" bundle");
        }
        List successors = stays_in_funclet(module, inst) ? inst_successors(module, inst) : (List){0};
        for (uint32_t i = 0; i < successors.count; i++)
            if (successors.items[i] != inst_unwind_block(inst))
                vector_push(module->context, &pending, successors.items[i]);
    }
    vector_free(module->context, &pending);
}

void verify_funclets(Verifier *verifier) {
    const Module *module = verifier->module;
    const FlowGraph *graph = &verifier->graph;
    for (unsigned round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < graph->blocks.count; i++) {
            Value terminator = graph->blocks.items[i].terminator;
            Value pad = as_funclet(module, block_first_non_phi(module, graph->blocks.items[i].label));
            Opcode opcode = inst_of(module, terminator)->opcode;
            verifier->place = inst_of(module, round == 1 || !pad ? terminator : pad)->place;
            if (round == 0)
                require(verifier, !ends_in_cycle(verifier, pad, NOTE_PAD_NESTING, outer_pad),
                        "a funclet cannot be within itself");
            else if (round == 2)
                require(verifier, !ends_in_cycle(verifier, pad, NOTE_PAD_HANDLING, handling_sibling),
                        "funclets cannot handle each other's exceptions");
            else if (opcode == OP_invoke || opcode == OP_catchswitch || opcode == OP_cleanupret)
                verify_unwind_edge(verifier, terminator);
        }
    }
    verify_calls_in_funclets(verifier);
}
