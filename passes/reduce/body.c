// What every cut in a function's body shares: it marks what is to go, and all is removed here in one sweep.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

bool local_has_mark(const Cut *cut, Value local, unsigned marks) {
    return value_tag(local) == VALUE_LOCAL && side_get(&cut->marks, value_index(local)) & marks;
}

void mark_local(Cut *cut, Value local, unsigned marks) {
    if (value_tag(local) == VALUE_LOCAL)
        side_set(cut->module->context, &cut->marks, value_index(local),
                 side_get(&cut->marks, value_index(local)) | marks);
}

// Marks a block and those that it leads to, or an instruction and those that it is computed from.
static void spread_mark(Cut *cut, Value root, unsigned mark) {
    const Module *module = cut->module;
    IdVector work = {0};
    for (Value value = root; value; value = work.count ? work.items[--work.count] : 0) {
        if (local_has_mark(cut, value, mark))
            continue;
        mark_local(cut, value, mark);
        List next = mark != LOCAL_IS_LIVE ? inst_successors(module, inst_of(module, block_last(module, value)))
                    : local_has_mark(cut, value, LOCAL_IS_DOOMED) ? (List){0}
                                                                  : inst_operands(inst_of(module, value));
        for (uint32_t i = 0; i < next.count; i++)
            if (value_tag(next.items[i]) == VALUE_LOCAL)
                vector_push(module->context, &work, next.items[i]);
    }
    vector_free(module->context, &work);
}

void cut_start_body(Cut *cut, Value function) {
    Module *module = cut->module;
    Global *definition = global_of(module, function);
    builder_start(&cut->builder, module, definition);
    cut->can_change_signature = !reach_has(&cut->used, function) && !symbol_is(module, definition->name, "main");
    spread_mark(cut, definition->body, LOCAL_WAS_REACHED);
    FOR_EACH_INST(value, module, definition->body) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_call && inst->operation == WORD_musttail)
            cut->can_change_signature = false;
        for (uint32_t i = 0; inst_form(inst) != FORM_RECORD && i < inst->operand_count; i++)
            mark_local(cut, inst->operands[i], LOCAL_WAS_USED);
    }
}

void retype_definition(Module *module, Global *function, TypeId result) {
    IdVector types = {0};
    FOR_EACH_INST(argument, module, function->arguments) {
        vector_push(module->context, &types, inst_of(module, argument)->type);
    }
    bool is_variadic = type_of(module, function->value_type)->is_variadic;
    global_set_value_type(module, function, type_function(module, result, types.items, types.count, is_variadic));
    vector_free(module->context, &types);
}

bool cut_can_add_argument(const Cut *cut) {
    enum { MOST_ARGUMENTS = 256 }; // each new one takes time in proportion to their number
    return cut->can_change_signature && cut->rules.allowed & REDUCTION_BIT(argument_operands) &&
           type_members(cut->module, cut->builder.function->value_type).count < MOST_ARGUMENTS;
}

Value cut_add_argument(Cut *cut, TypeId type) {
    Global *function = cut->builder.function;
    Value last = 0;
    FOR_EACH_INST(argument, cut->module, function->arguments) {
        last = argument;
    }
    last = build_argument(&cut->builder, last, type);
    retype_definition(cut->module, function, type_of(cut->module, function->value_type)->element);
    return last;
}

static void drop_unreached_entries(const Cut *cut, Inst *phi) {
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < phi_count(phi); entry++)
        if (local_has_mark(cut, phi_block(phi, entry), LOCAL_IS_REACHED))
            set_phi_entry(phi, count++, phi_value(phi, entry), phi_block(phi, entry));
    phi->operand_count = 2 * count;
}

// A block that could not be reached before the cut is an item of its own, so it stays.
static void doom_unreached_blocks(Cut *cut) {
    const Module *module = cut->module;
    Value entry = cut->builder.function->body, block = 0;
    FOR_EACH_INST(value, module, entry) {
        if (value == entry ||
            (as_inst(module, value, OP_block) && !local_has_mark(cut, value, LOCAL_WAS_REACHED | LOCAL_IS_DOOMED)))
            spread_mark(cut, value, LOCAL_IS_REACHED);
    }
    FOR_EACH_INST(value, module, entry) {
        Inst *inst = inst_of(module, value);
        block = inst->opcode == OP_block ? value : block;
        if (!local_has_mark(cut, block, LOCAL_IS_REACHED))
            mark_local(cut, value, LOCAL_IS_DOOMED);
        else if (inst->opcode == OP_phi)
            drop_unreached_entries(cut, inst);
    }
}

// A phi that has no entry left, or the marker of a lifetime that has no object.
static bool has_lost_meaning(const Cut *cut, const Inst *inst) {
    Intrinsic intrinsic = called_intrinsic(cut->module, inst);
    if (intrinsic == INTRINSIC_lifetime_start || intrinsic == INTRINSIC_lifetime_end)
        return local_has_mark(cut, inst->operands[call_arguments(cut->module, inst).count], LOCAL_IS_DOOMED);
    return inst->opcode == OP_phi && !inst->operand_count;
}

static bool goes_with_last_use(const Cut *cut, Value value, const Inst *inst) {
    return cut->rules.cascades && cut->rules.allowed & REDUCTION_BIT(instructions) &&
           local_has_mark(cut, value, LOCAL_WAS_USED) && inst->opcode != OP_block &&
           !inst_is(inst, IS_TERMINATOR | IS_CALL | IS_PAD) && !inst_is_atomic(inst) && !(inst->flags & FLAG(volatile));
}

static void remove_marked_local(Cut *cut, Value value) {
    Inst *inst = inst_of(cut->module, value);
    bool is_used = local_has_mark(cut, value, LOCAL_IS_LIVE);
    if (is_used && type_is_plain(cut->module, inst->type) && cut_can_add_argument(cut))
        builder_replace(&cut->builder, value, cut_add_argument(cut, inst->type));
    else if (inst->type > TYPE_LABEL)
        builder_replace(&cut->builder, value, zero_value(cut->module, inst->type));
    builder_unlink(&cut->builder, value);
    inst->opcode = OP_NONE;
}

void cut_finish_body(Cut *cut) {
    const Module *module = cut->module;
    Value entry = cut->builder.function->body;
    doom_unreached_blocks(cut);
    builder_finish(&cut->builder);
    FOR_EACH_INST(value, module, entry) {
        const Inst *inst = inst_of(module, value);
        if (local_has_mark(cut, value, LOCAL_IS_REACHED))
            cut->marks.items[value_index(value)] &= ~(unsigned)LOCAL_IS_DOOMED; // a block that stays leads to it
        if (has_lost_meaning(cut, inst))
            mark_local(cut, value, LOCAL_IS_DOOMED);
    }
    FOR_EACH_INST(value, module, entry) {
        const Inst *inst = inst_of(module, value);
        if (local_has_mark(cut, value, LOCAL_IS_DOOMED))
            continue;
        if (inst_form(inst) == FORM_RECORD)
            mark_local(cut, value, LOCAL_IS_LIVE);
        else if (!goes_with_last_use(cut, value, inst))
            spread_mark(cut, value, LOCAL_IS_LIVE);
    }
    FOR_EACH_INST(value, module, entry) {
        if (local_has_mark(cut, value, LOCAL_IS_DOOMED) || !local_has_mark(cut, value, LOCAL_IS_LIVE))
            remove_marked_local(cut, value);
    }
    builder_finish(&cut->builder);
}
