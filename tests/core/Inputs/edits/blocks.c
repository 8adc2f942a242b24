// Edits through ir/blocks.h. Each keeps to what the header asks of its caller, so the module must stay valid.
#include "tests/core/Inputs/edits/editor.h"

static Inst *terminator_of(const Module *module, Value block) {
    return inst_of(module, block_last(module, block));
}

static bool is_pad_block(const Module *module, Value block) {
    return inst_is(inst_of(module, block_first_non_phi(module, block)), IS_PAD);
}

static bool has_address(const Module *module, Value block) {
    for (uint32_t index = 1; index < module->constants.count; index++) {
        const Constant *constant = pool_at(&module->constants, index);
        if (constant->kind == CONSTANT_BLOCK_ADDRESS && constant->block == block)
            return true;
    }
    return false;
}

static uint32_t count_edges_into(const Editor *editor, Value block) {
    uint32_t count = 0;
    FOR_EACH_INST(value, editor->module, editor->function->body) {
        List successors = inst_successors(editor->module, inst_of(editor->module, value));
        for (uint32_t i = 0; i < successors.count; i++)
            count += successors.items[i] == block;
    }
    return count;
}

static bool split_block(Editor *editor) {
    Value inst = pick_local(editor, is_insertion_point);
    if (!inst)
        return false;
    Value tail = builder_split_block(&editor->builder, inst);
    if (inst_block(editor->module, inst) != tail)
        fail_test("builder_split_block() did not give the block of the instruction");
    build_alloca(&editor->builder, TYPE_I32, 4); // still finds the entry block
    return true;
}

static bool has_direct_edges(const Module *module, const Inst *inst) {
    return inst->opcode != OP_indirectbr && inst->opcode != OP_callbr && inst_successors(module, inst).count;
}

static bool split_edge(Editor *editor) {
    Module *module = editor->module;
    Value terminator = pick_local(editor, has_direct_edges);
    Value to = pick_from(editor, inst_successors(module, inst_of(module, terminator)));
    if (!to || is_pad_block(module, to))
        return false;
    Value between = builder_split_edge(&editor->builder, inst_block(module, terminator), terminator, to);
    Value one = constant_integer(module, TYPE_I32, 1);
    if (inst_block(module, build_binary(&editor->builder, OP_add, 0, one, one)) != between)
        fail_test("builder_split_edge() did not leave the builder in the new block");
    return true;
}

// Enough that blocks and edges which a split has made are split again before the phis are updated.
static bool split_many_times(Editor *editor) {
    bool has_split = false;
    for (uint32_t left = 2 + pick(editor, 12); left; left--)
        has_split |= (pick(editor, 2) ? split_block : split_edge)(editor);
    return has_split;
}

static bool merge_blocks(Editor *editor) {
    Module *module = editor->module;
    Value block = pick_local(editor, is_block);
    const Inst *branch = terminator_of(module, block);
    Value tail = branch->opcode == OP_br && !br_condition(branch) ? inst_successors(module, branch).items[0] : 0;
    if (!tail || tail == block || count_edges_into(editor, tail) > 1 || has_address(module, tail))
        return false;
    builder_merge_blocks(&editor->builder, block, block_last(module, block));
    return true;
}

// A block that nothing reaches, with an edge to an old one.
static bool add_block(Editor *editor) {
    Module *module = editor->module;
    Value to = pick_local(editor, is_block);
    if (to == editor->function->body || is_pad_block(module, to))
        return false;
    Value block = build_block(&editor->builder, pick_local(editor, is_block));
    build_inst(&editor->builder, OP_br, 0, &to, 1);
    for (Inst *phi = inst_of(module, to); (phi = as_inst(module, phi->next, OP_phi));)
        phi_add_entry(module, phi, pick_constant(editor, phi->type), block);
    return true;
}

static bool fold_terminator(Editor *editor) {
    Module *module = editor->module;
    Value block = pick_local(editor, is_block);
    const Inst *terminator = terminator_of(module, block);
    Value successor = pick(editor, 4) ? pick_from(editor, inst_successors(module, terminator)) : 0;
    if (!is_insertion_point(module, terminator) || (successor && is_pad_block(module, successor)))
        return false;
    builder_fold_terminator(&editor->builder, block, successor);
    return true;
}

static bool can_remove(const Editor *editor, Value block) {
    const Module *module = editor->module;
    const Inst *first = inst_of(module, block_first_non_phi(module, block));
    return !count_edges_into(editor, block) && !has_address(module, block) &&
           (!inst_is(first, IS_PAD) || first->opcode == OP_landingpad);
}

static bool remove_dead_block(Editor *editor) {
    Value block = pick_local(editor, is_block);
    if (block == editor->function->body || !can_remove(editor, block))
        return false;
    (pick(editor, 2) ? builder_remove_block : builder_remove)(&editor->builder, block);
    return true;
}

static bool remove_any_block(Editor *editor) {
    Value block = pick(editor, 2) ? editor->function->body : pick_local(editor, is_block);
    if (block == editor->function->body && !terminator_of(editor->module, block)->next)
        return false;
    builder_remove_block(&editor->builder, block);
    return true;
}

// The phis are left as they were.
static bool redirect_edge(Editor *editor) {
    Inst *terminator = pick_inst(editor, has_direct_edges);
    if (!terminator)
        return false;
    uint32_t from_end = pick(editor, inst_successors(editor->module, terminator).count);
    terminator->operands[terminator->operand_count - 1 - from_end] = pick_local(editor, is_block);
    return true;
}

static bool change_phi_entry(Editor *editor) {
    Inst *phi = pick_opcode(editor, OP_phi);
    if (!phi || !phi_count(phi))
        return false;
    uint32_t entry = pick(editor, phi_count(phi));
    Value value = pick(editor, 2) ? phi_value(phi, entry) : pick_value(editor, phi->type);
    Value block = pick(editor, 2) ? phi_block(phi, entry) : pick_local(editor, is_block);
    if (pick(editor, 4))
        set_phi_entry(phi, entry, value, block);
    else
        phi_add_entry(editor->module, phi, value, block);
    return true;
}

const Edit block_edits[] = {
    {"split-block", split_block, KEEPS_RESULT},
    {"split-edge", split_edge, KEEPS_RESULT},
    {"split-many-times", split_many_times, KEEPS_RESULT},
    {"merge-blocks", merge_blocks, KEEPS_RESULT},
    {"add-block", add_block, KEEPS_RESULT},
    {"remove-dead-block", remove_dead_block, KEEPS_RESULT},
    {"fold-terminator", fold_terminator, KEEPS_VALID},
    {"remove-any-block", remove_any_block, MAY_BREAK},
    {"redirect-edge", redirect_edge, MAY_BREAK},
    {"change-phi-entry", change_phi_entry, MAY_BREAK},
    {0},
};
