// Splitting, merging and removing blocks.
#include "ir/blocks.h"

Value inst_block(const Module *module, Value inst) {
    while (inst_of(module, inst)->opcode != OP_block)
        inst = inst_of(module, inst)->previous;
    return inst;
}

Value block_last(const Module *module, Value block) {
    Value last = block;
    for (Value next; (next = inst_of(module, last)->next) && inst_of(module, next)->opcode != OP_block;)
        last = next;
    return last;
}

// The phi after a block's label or after another phi, or NULL.
static Inst *next_phi(const Module *module, const Inst *inst) {
    return as_inst(module, inst->next, OP_phi);
}

// In the phis of `block`, the first `kept` entries for `from` become entries for `to`, and the others go.
static void move_phi_entries(const Module *module, Value block, Value from, Value to, uint32_t kept) {
    const Inst *label = as_inst(module, block, OP_block); // it may have been removed already
    for (Inst *phi = label ? next_phi(module, label) : NULL; phi; phi = next_phi(module, phi)) {
        uint32_t count = 0, found = 0;
        for (uint32_t entry = 0; entry < phi_count(phi); entry++) {
            bool is_moved = phi_block(phi, entry) == from;
            if (!is_moved || found++ < kept)
                set_phi_entry(phi, count++, phi_value(phi, entry), is_moved ? to : phi_block(phi, entry));
        }
        phi->operand_count = 2 * count;
    }
}

static List successors_of_block(const Module *module, Value block) {
    return inst_successors(module, inst_of(module, block_last(module, block)));
}

// ---- The phis behind splits

// The block that the phis of its successors still name for the edges that leave `block`.
static Value named_block(const Builder *builder, Value block) {
    Value origin = map_get(&builder->split_origins, block);
    return origin ? origin : block;
}

// Notes that the new `block` has taken edges over from `from`.
static void note_split(Builder *builder, Value block, Value from) {
    map_set(builder->module->context, &builder->split_origins, block, named_block(builder, from));
    vector_push(builder->module->context, &builder->split_blocks, block);
}

typedef struct {
    Module *module;
    Map sources;      // by the block that a phi names, and the phi's own: the block that has those edges now
    Map last_phis;    // by source with only one edge: the last phi that got an entry for it, or at first the source
    Map is_target;    // by block
    IdVector targets; // the blocks whose phis change
} PhiUpdate;

static void gather_moved_edges(PhiUpdate *update, Value origin, Value source) {
    Context *context = update->module->context;
    List successors = successors_of_block(update->module, source);
    if (successors.count == 1)
        map_set(context, &update->last_phis, source, source);
    for (uint32_t i = 0; i < successors.count; i++) {
        Value target = successors.items[i];
        map_set(context, &update->sources, key_pair(origin, target), source);
        if (!map_get(&update->is_target, target))
            vector_push(context, &update->targets, target);
        map_set(context, &update->is_target, target, true);
    }
}

static void update_split_phi(PhiUpdate *update, Value block, Value value) {
    Inst *phi = inst_of(update->module, value);
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < phi_count(phi); entry++) {
        Value source = map_get(&update->sources, key_pair(phi_block(phi, entry), block));
        Value last_phi = source ? map_get(&update->last_phis, source) : 0;
        if (last_phi == value)
            continue; // several edges have become one
        if (last_phi)
            map_set(update->module->context, &update->last_phis, source, value);
        set_phi_entry(phi, count++, phi_value(phi, entry), source ? source : phi_block(phi, entry));
    }
    phi->operand_count = 2 * count;
}

void update_split_phis(Builder *builder) {
    Module *module = builder->module;
    if (!builder->split_blocks.count)
        return;
    PhiUpdate update = {.module = module};
    for (uint32_t i = 0; i < builder->split_blocks.count; i++) {
        Value block = builder->split_blocks.items[i];
        if (named_block(builder, block) != block)
            gather_moved_edges(&update, named_block(builder, block), block);
    }
    for (uint32_t i = 0; i < update.targets.count; i++) {
        Value block = update.targets.items[i];
        for (Value phi = block; as_inst(module, phi = inst_of(module, phi)->next, OP_phi);)
            update_split_phi(&update, block, phi);
    }
    map_free(module->context, &update.sources);
    map_free(module->context, &update.last_phis);
    map_free(module->context, &update.is_target);
    vector_free(module->context, &update.targets);
    map_free(module->context, &builder->split_origins);
    vector_free(module->context, &builder->split_blocks);
}

// ---- Edits

static Value insert_label(Builder *builder) {
    return build_inst(builder, OP_block, TYPE_LABEL, NULL, 0);
}

static Value build_branch(Builder *builder, Value block) {
    return build_inst(builder, OP_br, TYPE_VOID, &block, 1);
}

Value build_block(Builder *builder, Value after) {
    update_split_phis(builder);
    builder->after = block_last(builder->module, after);
    return insert_label(builder);
}

Value builder_split_block_but_phis(Builder *builder, Value head, Value inst) {
    builder_move_before(builder, inst);
    Value last_of_head = builder->after;
    Value tail = insert_label(builder);
    builder->after = last_of_head;
    build_branch(builder, tail);
    builder_move_before(builder, inst);
    if (head == builder->function->body)
        builder->last_alloca = 0;
    return tail;
}

Value builder_split_block(Builder *builder, Value inst) {
    Module *module = builder->module;
    Value head = inst_block(module, inst), tail = builder_split_block_but_phis(builder, head, inst);
    note_split(builder, tail, head);
    map_set(module->context, &builder->split_origins, head, head); // its branch is new
    return tail;
}

Value builder_split_edge(Builder *builder, Value from, Value terminator, Value to) {
    Module *module = builder->module;
    builder_move_after(builder, terminator);
    Value between = insert_label(builder);
    builder_move_before(builder, build_branch(builder, to));
    Inst *record = inst_of(module, terminator);
    for (uint32_t i = record->operand_count - inst_successors(module, record).count; i < record->operand_count; i++)
        if (record->operands[i] == to)
            record->operands[i] = between;
    note_split(builder, between, from);
    return between;
}

static void remove_with_uses(Builder *builder, Value inst) {
    Module *module = builder->module;
    TypeId type = inst_of(module, inst)->type;
    if (type != TYPE_VOID && !builder_replacement(builder, inst))
        builder_replace(builder, inst,
                        constant_simple(module, type == TYPE_TOKEN ? CONSTANT_NONE : CONSTANT_UNDEF, type));
    builder_remove(builder, inst);
}

// In the phis of `block`, drops all but the first `kept` entries for `from`. LLVM 14 cannot read a phi with no entries.
static void remove_phi_entries(Builder *builder, Value block, Value from, uint32_t kept) {
    const Module *module = builder->module;
    move_phi_entries(module, block, from, from, kept);
    const Inst *label = as_inst(module, block, OP_block);
    for (const Inst *phi; label && (phi = next_phi(module, label)) && !phi_count(phi);)
        remove_with_uses(builder, label->next);
}

void builder_merge_blocks(Builder *builder, Value block, Value branch) {
    Module *module = builder->module;
    update_split_phis(builder);
    Value tail = inst_successors(module, inst_of(module, branch)).items[0];
    for (Value phi; as_inst(module, phi = inst_of(module, tail)->next, OP_phi);) {
        builder_replace(builder, phi, phi_value(inst_of(module, phi), 0));
        remove_with_uses(builder, phi); // in code that cannot be reached, a phi may be its own value
    }
    List successors = successors_of_block(module, tail);
    for (uint32_t i = 0; i < successors.count; i++)
        move_phi_entries(module, successors.items[i], tail, block, UINT32_MAX);
    Value last = block_last(module, tail);
    for (Value moved = 0; moved != last;) {
        moved = inst_of(module, tail)->next;
        builder_unlink(builder, moved);
        builder_link(builder, moved, inst_of(module, branch)->previous);
    }
    builder_remove(builder, branch);
    builder_unlink(builder, tail);
    inst_of(module, tail)->opcode = OP_NONE;
    builder->after = inst_of(module, last)->previous;
}

void builder_fold_terminator(Builder *builder, Value block, Value successor) {
    Module *module = builder->module;
    update_split_phis(builder);
    Value terminator = block_last(module, block);
    List successors = inst_successors(module, inst_of(module, terminator));
    for (uint32_t i = 0; i < successors.count; i++)
        remove_phi_entries(builder, successors.items[i], block, successors.items[i] == successor);
    builder_move_before(builder, terminator);
    Value replacement = successor ? build_branch(builder, successor) : build_inst(builder, OP_unreachable, 0, NULL, 0);
    remove_with_uses(builder, terminator);
    builder_move_before(builder, replacement);
}

void builder_remove_block(Builder *builder, Value block) {
    Module *module = builder->module;
    update_split_phis(builder);
    List successors = successors_of_block(module, block);
    for (uint32_t i = 0; i < successors.count; i++)
        remove_phi_entries(builder, successors.items[i], block, 0);
    for (Value inst; (inst = inst_of(module, block)->next) && inst_of(module, inst)->opcode != OP_block;)
        remove_with_uses(builder, inst);
    builder_unlink(builder, block);
    inst_of(module, block)->opcode = OP_NONE;
}
