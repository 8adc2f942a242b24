// Checks a function's body: its blocks, its phis, and that each value is defined before it is used.
#include "ir/damage.h"
#include "ir/verify/verifier.h"

// A value that gives nothing is printed with no name.
static void take_local_name(Verifier *verifier, Value value, const Inst *inst) {
    const Module *module = verifier->module;
    uint32_t *owner = &verifier->local_names[inst->name];
    if (inst->type == TYPE_VOID)
        return;
    if (*owner == verifier->graph.first_position)
        module_fail(module, inst->place, "'%s' is defined twice", value_name(verifier, value));
    *owner = verifier->graph.first_position;
}

static inline void take_local(Verifier *verifier, Value value, const Inst *inst) {
    flow_add(&verifier->graph, verifier->module, value, inst);
    if (inst->name)
        take_local_name(verifier, value, inst);
}

static void survey_arguments(Verifier *verifier) {
    const Module *module = verifier->module;
    const Global *function = verifier->function;
    List types = type_members(module, function->value_type);
    uint32_t count = 0;
    FOR_EACH_INST(value, module, function->arguments) {
        require(verifier,
                as_inst(module, value, OP_argument) && count < types.count &&
                    types_match(module, inst_of(module, value)->type, types.items[count]),
                "the arguments do not follow the function's type");
        verifier->has_swifterror |=
            has_attribute(verifier, signature_parameter(module, &function->signature, count++), ATTRIBUTE_swifterror);
        take_local(verifier, value, inst_of(module, value));
    }
    require(verifier, count == types.count, "the arguments do not follow the function's type");
}

// What must hold before any operand is read.
static inline void verify_shape(Verifier *verifier, const Inst *inst) {
    verifier->place = inst->place;
    check_operation(verifier->module, inst);
    if (inst->alignment > (inst_is(inst, TAKES_ALIGN) ? LARGEST_ALIGNMENT : 0) || inst->ordering)
        verify_access_parts(verifier, inst);
    if (inst_is(inst, IS_CALL))
        verify_call_shape(verifier, inst);
}

// Gives each record its position, and builds the graph.
static void survey_body(Verifier *verifier) {
    const Module *module = verifier->module;
    FlowGraph *graph = &verifier->graph;
    bool is_in_block = false;
    uint32_t all_flags = 0;
    FOR_EACH_INST(value, module, verifier->function->body) {
        const Inst *inst = inst_of(module, value);
        if (is_in_block == (inst->opcode == OP_block))
            module_fail(module, inst->place, "each block must end in one terminator");
        is_in_block = !inst_is(inst, IS_TERMINATOR);
        take_local(verifier, value, inst);
        all_flags |= inst->flags;
    }
    verifier->has_swifterror |= (all_flags & FLAG(swifterror)) != 0;
    require(verifier, !is_in_block, "the last block must end in a terminator");
    flow_finish(graph, module);
    for (uint32_t block = 0; block < graph->blocks.count; block++) {
        const Inst *terminator = inst_of(module, graph->blocks.items[block].terminator);
        verify_shape(verifier, terminator);
        if (!inst_is(terminator, IS_CALL))
            require_result(verifier, terminator,
                           terminator->type == (inst_is(terminator, IS_PAD) ? TYPE_TOKEN : TYPE_VOID));
        List successors = inst_successors(module, terminator);
        for (uint32_t i = 0; i < successors.count; i++) {
            Value successor = successors.items[i];
            require(verifier, as_inst(module, successor, OP_block) && flow_holds(graph, successor),
                    "'%s' can go only to a block of its function, as in 'label %%name'", opcode_name(terminator));
            require(verifier, successor != verifier->function->body,
                    "nothing can branch to the entry block; put a new block in front of it");
        }
    }
    flow_find_edges(graph, module);
    flow_find_dominators(graph, module);
}

// Whether every other edge into an invoke's normal block comes round from that block. A loop may have very many.
static bool enters_only_by_invoke(Verifier *verifier, uint32_t from, uint32_t normal) {
    const FlowGraph *graph = &verifier->graph;
    Value invoke = graph->blocks.items[from].terminator;
    if (graph->blocks.items[normal].edge_count == 1 || map_get(&verifier->checked_invokes, invoke))
        return true;
    for (uint32_t edge = graph->blocks.items[normal].last_edge; edge; edge = graph->edges.items[edge].next)
        if (graph->edges.items[edge].from != from && !flow_dominates(graph, normal, graph->edges.items[edge].from))
            return false;
    map_set(verifier->module->context, &verifier->checked_invokes, invoke, true);
    return true;
}

// An invoke's result exists only on its normal edge. `user` is the block of a phi that uses it, or UINT32_MAX.
static bool normal_edge_dominates(Verifier *verifier, const Inst *invoke, uint32_t from, uint32_t below,
                                  uint32_t user) {
    const FlowGraph *graph = &verifier->graph;
    uint32_t normal = flow_block_index(graph, inst_successors(verifier->module, invoke).items[0]);
    if ((below == from && user == normal) || !graph->blocks.items[below].size)
        return true;
    return enters_only_by_invoke(verifier, from, normal) && flow_dominates(graph, normal, below);
}

// A phi uses its operand at the end of the block that it comes from.
static void verify_dominance(Verifier *verifier, Value user, uint32_t index) {
    const Module *module = verifier->module;
    const FlowGraph *graph = &verifier->graph;
    const Inst *inst = inst_of(module, user);
    Value value = inst->operands[index];
    const Inst *definition = inst_of(module, value);
    if (definition->opcode == OP_argument || definition->opcode == OP_block || verifier->level != VERIFY_ALL)
        return;
    bool is_phi = inst->opcode == OP_phi;
    uint32_t above = flow_block_index(graph, value);
    uint32_t below = is_phi ? flow_block_index(graph, phi_block(inst, index / 2)) : verifier->block;
    bool is_available = flow_dominates(graph, above, below);
    if (definition->opcode == OP_callbr && is_available && rule_may_hold(verifier, (Versions){OLDEST_LLVM, 16}))
        require_in(verifier, OLDEST_LLVM, 16,
                   normal_edge_dominates(verifier, definition, above, below, is_phi ? verifier->block : UINT32_MAX),
                   "the result of a 'callbr' exists only on its default edge");
    if (definition->opcode == OP_invoke)
        is_available = normal_edge_dominates(verifier, definition, above, below, is_phi ? verifier->block : UINT32_MAX);
    else if (above == below && !is_phi)
        is_available = flow_position(graph, value) < flow_position(graph, user) || !graph->blocks.items[below].size;
    if (!is_available)
        module_note(module, definition->place, "it is defined here");
    require(verifier, is_available, "'%s' is not defined on every path to this use; move its definition, or use a phi",
            value_name(verifier, value));
}

// Neither a callee nor in a bundle or a debug record.
static bool is_plain_operand(const Module *module, const Inst *inst, uint32_t index) {
    if (inst_is(inst, IS_CALL))
        return index && index <= call_site_of(module, inst)->argument_count;
    return inst_form(inst) != FORM_RECORD;
}

static void verify_global_operand(Verifier *verifier, const Inst *inst, uint32_t index) {
    const Module *module = verifier->module;
    const Global *global = global_of(module, inst->operands[index]);
    verify_constant_use(verifier, inst->operands[index]);
    if (!global->intrinsic || inst_form(inst) == FORM_RECORD)
        return;
    // One kind of bundle may name an intrinsic too; verify_bundles() knows which.
    if (!global_is_intrinsic(global) || is_plain_operand(module, inst, index))
        verify_taken_address(verifier, inst->operands[index]);
}

static void verify_uses(Verifier *verifier, Value user, const Inst *inst) {
    const Module *module = verifier->module;
    const FlowGraph *graph = &verifier->graph;
    uint32_t position = flow_position(graph, user);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        Value value = inst->operands[i];
        if (value_tag(value) == VALUE_LOCAL) {
            // Most values are defined earlier in the same block.
            uint32_t defined = flow_position(graph, value);
            if (defined < position && graph->blocks_at.items[defined] == verifier->block && inst->opcode != OP_phi)
                continue;
            require_in_function(verifier, value);
            if (inst_form(inst) != FORM_RECORD && (inst->opcode != OP_phi || i % 2 == 0))
                verify_dominance(verifier, user, i);
        } else if (value_tag(value) == VALUE_GLOBAL) {
            verify_global_operand(verifier, inst, i);
        } else if (value_tag(value) == VALUE_NODE) {
            verify_node_use(verifier, value, USE_AS_OPERAND);
        } else if (value_tag(value) == VALUE_CONSTANT) {
            verify_constant_use(verifier, value);
            if (constant_of(module, value)->opcode == OP_bitcast && is_plain_operand(module, inst, i))
                verify_taken_address(verifier, value);
            require(verifier, constant_of(module, value)->kind != CONSTANT_ASM || (!i && inst_is(inst, IS_CALL)),
                    "inline assembly has no address; it can only be called");
        } else {
            require(verifier, value_tag(value) == VALUE_NODE_STRING, "a word or a number with no type is no operand");
        }
    }
}

// Constants that are spelled differently may still be equal.
static bool surely_differ(const Module *module, Value one, Value other) {
    if (value_tag(one) == VALUE_LOCAL || value_tag(other) == VALUE_LOCAL)
        return one != other;
    return one != other && as_constant(module, one, CONSTANT_INTEGER) && as_constant(module, other, CONSTANT_INTEGER);
}

// The phi's entries do not match the edges into its block. `from` is the block that it has too many or too few for.
static _Noreturn void reject_phi_edges(Verifier *verifier, const Inst *phi, Value from) {
    enum { MOST_LISTED = 8 };
    const Module *module = verifier->module;
    const FlowGraph *graph = &verifier->graph;
    const FlowBlock *block = &graph->blocks.items[verifier->block];
    const char *list = "";
    uint32_t listed = 0, edges = 0, entries = 0;
    Value last = 0;
    for (uint32_t edge = block->last_edge; edge; edge = graph->edges.items[edge].next) {
        Value label = graph->blocks.items[graph->edges.items[edge].from].label;
        edges += label == from;
        if (label != last && listed++ < MOST_LISTED) {
            list = arena_format(module->context, "'%s'%s%s", value_name(verifier, label),
                                listed == 1   ? ""
                                : listed == 2 ? " and "
                                              : ", ",
                                list);
            note_unlabelled_block(module, label);
        }
        last = label;
    }
    for (uint32_t i = 0; i < phi_count(phi); i++)
        entries += phi_block(phi, i) == from;
    const char *name = value_name(verifier, from), *own = value_name(verifier, block->label);
    list = !listed ? "it has none"
                   : arena_format(module->context, "its predecessor%s %s",
                                  listed == 1             ? " is"
                                  : listed <= MOST_LISTED ? "s are"
                                                          : "s include",
                                  list);
    require(verifier, edges, "'%s' is not a predecessor of '%s'; %s", name, own, list);
    require(verifier, entries, "this phi needs an entry for '%s', which branches to '%s'; %s", name, own, list);
    reject(verifier, "this phi needs one entry for each edge from '%s', which makes %u, not %u", name, edges, entries);
}

static void verify_phi(Verifier *verifier, Value value, const Inst *phi) {
    const Module *module = verifier->module;
    const FlowGraph *graph = &verifier->graph;
    const FlowBlock *block = &graph->blocks.items[verifier->block];
    // To LLVM a debug record before a phi is only broken debug info, but passes rely on the phis coming first.
    const Inst *before = inst_of(module, phi->previous);
    while (verifier->is_strict && inst_form(before) == FORM_RECORD)
        before = inst_of(module, before->previous);
    require(verifier, before->opcode == OP_block || before->opcode == OP_phi,
            "a phi must come before the other instructions of its block");
    while (verifier->phi_entries.count < graph->blocks.count)
        vector_push(module->context, &verifier->phi_entries, (PhiEntry){0});
    PhiEntry *entries = verifier->phi_entries.items;
    for (uint32_t edge = block->last_edge; edge; edge = graph->edges.items[edge].next)
        entries[graph->edges.items[edge].from].edges_left++;
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        Value from = phi->operands[i + 1];
        require(verifier, as_inst(module, from, OP_block), "'%s' is not a block", value_name(verifier, from));
        require_in_function(verifier, from);
        PhiEntry *entry = &entries[flow_block_index(graph, from)];
        if (!entry->edges_left)
            reject_phi_edges(verifier, phi, from);
        require(verifier, entry->phi != value || !surely_differ(module, entry->value, phi->operands[i]),
                "this phi has two different values for '%s'", value_name(verifier, from));
        *entry = (PhiEntry){entry->edges_left - 1, value, phi->operands[i]};
    }
    for (uint32_t edge = block->last_edge; edge && phi->operand_count / 2 < block->edge_count;
         edge = graph->edges.items[edge].next) {
        uint32_t from = graph->edges.items[edge].from;
        if (entries[from].edges_left)
            reject_phi_edges(verifier, phi, graph->blocks.items[from].label);
    }
}

static void verify_instruction(Verifier *verifier, Value value, const Inst *inst) {
    verify_shape(verifier, inst);
    verify_operand_types(verifier, inst);
    if (inst->opcode == OP_phi)
        verify_phi(verifier, value, inst);
    verify_uses(verifier, value, inst);
    if (inst_is(inst, IS_PAD) || (inst->opcode >= OP_invoke && inst->opcode <= OP_cleanupret))
        verify_exception_handling(verifier, value);
    if (inst_is(inst, IS_CALL))
        verify_call(verifier, inst);
    if (verifier->checks_pointees)
        verify_pointees(verifier, inst);
    if (inst->debug_location)
        verify_attached_node(verifier, inst->debug_location);
    if (inst->attachments)
        verify_attachments(verifier, inst);
    if (verifier->has_swifterror && verifier->level == VERIFY_ALL)
        verify_swifterror_uses(verifier, inst);
}

// Gives true if it has checked all that can be, as the rest would look at something damaged. Only the calls of
// intrinsics and those with bundles care what their operands stand for.
static bool verify_if_damaged(Verifier *verifier, Value value, const Inst *inst) {
    const Module *module = verifier->module;
    DamageLevel level = inst_damage(module, inst);
    bool is_particular =
        inst_form(inst) == FORM_RECORD ||
        (inst_is(inst, IS_CALL) && (called_intrinsic(module, inst) || call_site_of(module, inst)->bundles));
    if (level < (is_particular ? DAMAGE_CONTENTS : DAMAGE_TYPE))
        return false;
    verify_shape(verifier, inst);
    if (inst->opcode == OP_phi)
        verify_phi(verifier, value, inst);
    for (uint32_t i = 0; i < inst->operand_count && inst_form(inst) != FORM_RECORD; i++)
        if (value_tag(inst->operands[i]) == VALUE_LOCAL)
            verify_dominance(verifier, value, i);
    return true;
}

static void verify_naked_body(Verifier *verifier) {
    const Module *module = verifier->module;
    FOR_EACH_INST(value, module, verifier->function->body) {
        const Inst *inst = inst_of(module, value);
        verifier->place = inst->place;
        for (uint32_t i = 0; i < inst->operand_count && inst_form(inst) != FORM_RECORD; i++)
            require_from(verifier, 20, !as_inst(module, inst->operands[i], OP_argument),
                         "a 'naked' function cannot use its arguments");
    }
}

// The rules that need each instruction to have passed.
static void verify_whole_body(Verifier *verifier) {
    if (verifier->has_funclets)
        verify_funclets(verifier);
    if (verifier->has_convergence_tokens)
        verify_convergence(verifier);
    if (verifier->has_special_tokens)
        verify_token_uses(verifier);
    if (has_attribute(verifier, verifier->function->signature.function, ATTRIBUTE_naked))
        verify_naked_body(verifier);
}

void verify_body(Verifier *verifier, const Global *function) {
    const Module *module = verifier->module;
    verifier->function = function;
    flow_start(&verifier->graph, module);
    verifier->landingpad_type = 0;
    verifier->has_swifterror = verifier->has_funclets = false;
    verifier->has_convergence_tokens = verifier->has_special_tokens = false;
    survey_arguments(verifier);
    survey_body(verifier);
    bool is_damaged = module_is_damaged(module), is_whole = true;
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_block)
            verifier->block = flow_block_index(&verifier->graph, value);
        else if (!is_damaged || !verify_if_damaged(verifier, value, inst))
            verify_instruction(verifier, value, inst);
        else
            is_whole = false;
    }
    if (verifier->level == VERIFY_ALL && is_whole)
        verify_whole_body(verifier);
    verifier->function = NULL;
}
