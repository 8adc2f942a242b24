// Gives the calls that an expansion has added to a funclet their "funclet" bundle. An intrinsic needs none, but the
// code generator takes any other call without one to be unreachable (LLVM's "Exception Handling", "Funclet parents").
#include "ir/blocks.h"
#include "passes/downgrade/downgrade.h"

// What holds a block, besides the pad of a funclet.
#define IN_NO_FUNCLET make_value(VALUE_NUMBER, 0)
#define IN_SEVERAL_FUNCLETS make_value(VALUE_NUMBER, 1)

typedef struct {
    Module *module;
    Map owners;       // by block
    IdVector pending; // the blocks whose successors are yet to hear of their owner
} FuncletSearch;

static void enter_from_funclet(FuncletSearch *search, Value block, Value owner) {
    Module *module = search->module;
    Value first = block_first_non_phi(module, block), known = map_get(&search->owners, block);
    if (inst_is(inst_of(module, first), IS_PAD))
        owner = as_inst(module, first, OP_landingpad) ? IN_NO_FUNCLET : first;
    if (known == owner || known == IN_SEVERAL_FUNCLETS)
        return;
    map_set(module->context, &search->owners, block, known ? IN_SEVERAL_FUNCLETS : owner);
    vector_push(module->context, &search->pending, block);
}

// A catchret goes back to the funclet that holds its catchswitch.
static Value owner_after(const Module *module, const Inst *terminator, Value owner) {
    const Inst *pad = terminator->opcode == OP_catchret ? as_inst(module, funclet_pad(terminator), OP_catchpad) : NULL;
    const Inst *dispatch = pad ? as_inst(module, funclet_pad(pad), OP_catchswitch) : NULL;
    if (!dispatch)
        return owner;
    return value_tag(funclet_pad(dispatch)) == VALUE_LOCAL ? funclet_pad(dispatch) : IN_NO_FUNCLET;
}

static void find_funclet_owners(FuncletSearch *search, const Global *function) {
    const Module *module = search->module;
    enter_from_funclet(search, function->body, IN_NO_FUNCLET);
    while (search->pending.count) {
        Value block = search->pending.items[--search->pending.count];
        const Inst *terminator = inst_of(module, block_last(module, block));
        Value owner = owner_after(module, terminator, map_get(&search->owners, block));
        List successors = inst_successors(module, terminator);
        for (uint32_t i = 0; i < successors.count; i++)
            enter_from_funclet(search, successors.items[i], owner);
    }
}

// The call has no bundle yet.
static void add_funclet_bundle(Module *module, Inst *call, Value pad) {
    List operands = list_of(module, list_append(module, list_intern(module, call->operands, call->operand_count), pad));
    inst_set_operands(module, call, operands.items, operands.count);
    call_site_of(module, call)->bundles = list_intern(module, (uint32_t[]){SYMBOL_funclet, 1}, 2);
}

void name_funclets_of_library_calls(Downgrade *downgrade, const Global *function) {
    Module *module = downgrade->module;
    FuncletSearch search = {.module = module};
    find_funclet_owners(&search, function);
    Value owner = 0;
    FOR_EACH_INST(value, module, function->body) {
        Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_block)
            owner = map_get(&search.owners, value);
        Version from = (Version)map_get(&downgrade->library_calls, value);
        if (from && owner == IN_SEVERAL_FUNCLETS)
            refuse_construct(downgrade, inst->place, "this call, in a block that several funclets share,", from);
        else if (from && owner && owner != IN_NO_FUNCLET)
            add_funclet_bundle(module, inst, owner);
    }
    map_free(module->context, &search.owners);
    vector_free(module->context, &search.pending);
    map_free(module->context, &downgrade->library_calls);
}
