// Edits of single edges, for the reductions of blocks and branches. Unlike those of ir/blocks.h they leave no undef:
// cut_finish_body() sees to a phi that has lost its last entry.
#include "ir/blocks.h"
#include "passes/reduce/reduction.h"

void cut_find_edges(Cut *cut) {
    const Module *module = cut->module;
    flow_start(&cut->graph, module);
    FOR_EACH_INST(value, module, cut->builder.function->body) {
        flow_add(&cut->graph, module, value, inst_of(module, value));
    }
    flow_finish(&cut->graph, module);
    flow_find_edges(&cut->graph, module);
}

void drop_phi_entries(const Module *module, Value from, Value to) {
    for (Inst *phi = inst_of(module, to); (phi = as_inst(module, phi->next, OP_phi));) {
        uint32_t entry = phi_find_entry(phi, from);
        if (entry == phi_count(phi))
            continue;
        for (; entry + 1 < phi_count(phi); entry++)
            set_phi_entry(phi, entry, phi_value(phi, entry + 1), phi_block(phi, entry + 1));
        phi->operand_count -= 2;
    }
}

void copy_phi_entries(Module *module, Value model, Value from, Value to) {
    for (Inst *phi = inst_of(module, to); (phi = as_inst(module, phi->next, OP_phi));) {
        uint32_t entry = phi_find_entry(phi, model);
        phi_add_entry(module, phi, entry < phi_count(phi) ? phi_value(phi, entry) : zero_value(module, phi->type),
                      from);
    }
}

Value build_zero_return(Cut *cut) {
    TypeId result = type_of(cut->module, cut->builder.function->value_type)->element;
    Value zero = result == TYPE_VOID ? 0 : zero_value(cut->module, result);
    return build_inst(&cut->builder, OP_ret, TYPE_VOID, &zero, zero != 0);
}

void end_block_with(Cut *cut, Value block, Value successor) {
    const Module *module = cut->module;
    Value terminator = block_last(module, block);
    Inst *old = inst_of(module, terminator);
    List successors = inst_successors(module, old);
    bool has_kept = false;
    for (uint32_t i = 0; i < successors.count; i++) {
        if (successors.items[i] == successor && !has_kept)
            has_kept = true;
        else
            drop_phi_entries(module, block, successors.items[i]);
    }
    builder_move_before(&cut->builder, terminator);
    if (successor)
        build_inst(&cut->builder, OP_br, TYPE_VOID, &successor, 1);
    else
        build_zero_return(cut);
    if (old->type != TYPE_VOID)
        builder_replace(&cut->builder, terminator, zero_value(cut->module, old->type));
    builder_remove(&cut->builder, terminator);
}

void turn_invoke_into_call(Cut *cut, Value invoke) {
    Inst *inst = inst_of(cut->module, invoke);
    Value normal = invoke_normal_block(inst);
    drop_phi_entries(cut->module, inst_block(cut->module, invoke), inst_unwind_block(inst));
    inst->opcode = OP_call;
    inst->operand_count -= 2;
    inst->attachments = attachment_remove(cut->module, inst->attachments, SYMBOL_prof);
    builder_move_after(&cut->builder, invoke);
    build_inst(&cut->builder, OP_br, TYPE_VOID, &normal, 1);
}
