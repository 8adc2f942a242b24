// Restates a callbr for the versions that take its labels as block addresses.
#include "ir/blocks.h"
#include "passes/downgrade/downgrade.h"

// Gives one of the edges from `block` to `target` a block of its own.
static Value add_label_block(Builder *builder, Value block, Value target) {
    Module *module = builder->module;
    Value between = build_block(builder, block);
    build_inst(builder, OP_br, TYPE_VOID, &target, 1);
    for (Inst *phi = inst_of(module, target); (phi = as_inst(module, phi->next, OP_phi));) {
        uint32_t entry = phi_find_entry(phi, block);
        if (entry < phi_count(phi))
            set_phi_entry(phi, entry, phi_value(phi, entry), between);
    }
    return between;
}

// No two destinations of a callbr could be the same.
static void separate_destinations(Downgrade *downgrade, Value value) {
    Module *module = downgrade->module;
    Inst *call = inst_of(module, value);
    Value block = inst_block(module, value);
    Map seen = {0};
    builder_move_before(&downgrade->builder, value);
    for (uint32_t i = call_value_count(module, call); i < call->operand_count; i++) {
        if (map_get(&seen, call->operands[i]))
            call->operands[i] = add_label_block(&downgrade->builder, block, call->operands[i]);
        map_set(module->context, &seen, call->operands[i], true);
    }
    map_free(module->context, &seen);
}

// Labels were once passed as block addresses. They stand last among the constraints that take an operand.
void pass_labels_as_addresses(Downgrade *downgrade, Value function, Value value) {
    Module *module = downgrade->module;
    Context *context = module->context;
    Inst *call = inst_of(module, value);
    const Constant *code = as_constant(module, call_callee(call), CONSTANT_ASM);
    if (!code || !memchr(symbol_text(module, code->constraints).data, '!', symbol_text(module, code->constraints).size))
        return;
    separate_destinations(downgrade, value);
    Signature *signature = &call_site_of(module, call)->signature;
    List blocks = inst_successors(module, call), old = call_arguments(module, call);
    IdVector arguments = {0};
    Output constraints = {.context = context};
    for (uint32_t i = 0; i < old.count; i++)
        vector_push(context, &arguments, old.items[i]);
    uint32_t label_count = 0;
    for (Text rest = symbol_text(module, code->constraints); rest.size;) {
        Text constraint = text_split(&rest, ',');
        bool is_label = text_starts_with(constraint, "!") && label_count + 1 < blocks.count;
        if (label_count && !is_label && !text_starts_with(constraint, "~"))
            refuse_construct(downgrade, call->place, "an input after a label", FIRST_LABEL_CONSTRAINT);
        put_string(&constraints, constraints.size ? "," : "");
        put_text(&constraints, is_label ? text_of("X") : constraint);
        if (!is_label)
            continue;
        Constant address = {.kind = CONSTANT_BLOCK_ADDRESS, .place = call->place};
        address.type = type_pointer(module, TYPE_I8, type_address_space(module, value_type(module, function)));
        address.operands = constant_operand_list(module, &function, 1);
        address.block = blocks.items[++label_count];
        vector_push(context, &arguments, constant_intern(module, &address));
    }
    signature->type = type_of_call(module, call->type, arguments.items, arguments.count);
    Constant shape = *code;
    shape.constraints = intern_copy(&module->interner, output_finish(&constraints));
    shape.type = type_pointer(module, signature->type, type_address_space(module, code->type));
    set_call_callee(call, constant_intern(module, &shape));
    set_call_arguments(module, call, arguments.items, arguments.count);
    vector_free(context, &arguments);
    tally_construct(downgrade, TREATMENT_RESPELLED, "a label constraint");
}
