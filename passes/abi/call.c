// Rewrites one call or invoke.
#include "ir/blocks.h"
#include "passes/abi/body.h"
#include "passes/abi/effects.h"

typedef struct {
    Body *body;
    Plan *plan;
    Value old;
    Value *arguments; // the new ones
    Address result;   // the temporary that the callee fills, if any
    bool uses_temporaries;
} CallEdit;

static _Noreturn void refuse_musttail(const Body *body, const Inst *call, const char *reason) {
    module_fail(body->module, call->place, "this musttail call cannot stay one once it is lowered: %s", reason);
}

// The pointer to pass for an object that is passed in memory.
static Value pass_in_memory(CallEdit *edit, const Passing *passing, Value value, uint32_t slot) {
    Body *body = edit->body;
    TypeId type = passing_pointer_type(body->module, passing);
    if (passing->is_in_memory && passing->kind != ABI_INDIRECT &&
        passing_given_alignment(body->module, passing) >= passing->alignment)
        return convert_pointer(body, value, type);
    Address temporary = address_scratch(body, passing, slot);
    edit->uses_temporaries = true;
    if (passing->kind == ABI_SRET)
        edit->result = temporary;
    else if (passing->is_in_memory)
        copy_object(body, passing, temporary, address_as_given(body, passing, value));
    else
        build_store(&body->builder, value, temporary.pointer, temporary.alignment);
    return convert_pointer(body, temporary.pointer, type);
}

static void pass_argument(CallEdit *edit, const Passing *passing, Value value, uint32_t slot) {
    Body *body = edit->body;
    Value *lowered = edit->arguments + passing->position;
    for (Value *padding = lowered - passing->padding_count; padding < lowered; padding++)
        *padding = constant_simple(body->module, CONSTANT_UNDEF, passing->padding_type);
    if (passing->kind == ABI_DIRECT)
        *lowered = value;
    else if (passing->kind != ABI_COERCE)
        *lowered = pass_in_memory(edit, passing, value, slot);
    else if (passing->is_in_memory)
        read_parts(body, passing, address_as_given(body, passing, value), lowered);
    else
        split_value(body, passing, value, lowered);
}

static Value sret_operand(const CallEdit *edit) {
    uint32_t index = edit->plan->sret_index;
    return index == NO_SRET ? 0 : call_argument(inst_of(edit->body->module, edit->old), index);
}

static Value retyped_callee(Body *body, Value callee, TypeId type) {
    if (has_opaque_pointers(body->module))
        return callee;
    return build_pointer_cast(&body->builder, strip_bitcasts(body->module, callee), type);
}

// Puts the lowered call in the place of the old one.
static Value build_lowered_call(CallEdit *edit) {
    Body *body = edit->body;
    Module *module = body->module;
    Plan *plan = edit->plan;
    const Inst *old = inst_of(module, edit->old);
    Value callee = retyped_callee(body, call_callee(old), plan->lowered_type);
    Value value = build_inst(&body->builder, old->opcode, type_of(module, plan->lowered_type)->element, NULL, 0);
    Inst *call = inst_of(module, value);
    call->operands = old->operands;
    call->operand_count = old->operand_count;
    call->call_site = old->call_site;
    set_call_arguments(module, call, edit->arguments, plan->lowered_count);
    set_call_callee(call, callee);
    call->operation = old->operation == WORD_tail && edit->uses_temporaries ? WORD_NONE : old->operation;
    call->flags = plan->result.kind == ABI_DIRECT ? old->flags : 0;
    call->attachments = surviving_attachments(module, old->attachments, plan->changes);
    plan_apply(module, plan, &call_site_of(module, call)->signature);
    // Name the new call now, while the old one still holds its name: that name goes to the rebuilt result.
    if (plan->result.kind == ABI_COERCE && plan->result.part_count)
        builder_name_after(&body->builder, value, old->name, ".part");
    builder_remove(&body->builder, edit->old);
    return value;
}

static void replace_call_result(CallEdit *edit, Value replacement) {
    if (inst_of(edit->body->module, edit->old)->type != TYPE_VOID)
        replace_named_value(edit->body, edit->old, replacement);
}

static void receive_result(CallEdit *edit, Value call) {
    Body *body = edit->body;
    const Passing *result = &edit->plan->result;
    if (result->kind == ABI_DIRECT) {
        replace_call_result(edit, call);
        return;
    }
    // The normal block may have other predecessors, or phis that use the result.
    const Inst *invoke = as_inst(body->module, call, OP_invoke);
    if (invoke && (result->part_count || edit->result.pointer))
        builder_split_edge(&body->builder, body->block, call, invoke_normal_block(invoke));
    if (!result->is_in_memory)
        replace_call_result(edit, edit->result.pointer ? load_object(body, result, edit->result)
                                                       : join_parts(body, result, &call));
    else if (edit->result.pointer)
        copy_object(body, result, address_as_given(body, result, sret_operand(edit)), edit->result);
    else
        write_parts(body, result, &call, address_as_given(body, result, sret_operand(edit)));
}

// A musttail call hands its lowered result straight to the ret behind it.
static void forward_result(CallEdit *edit, Value call) {
    Body *body = edit->body;
    const Passing *result = &edit->plan->result;
    const Inst *inst = inst_of(body->module, call);
    if (edit->uses_temporaries)
        refuse_musttail(body, inst, "an argument needs a copy in the caller's frame");
    if (result->kind == ABI_DIRECT) {
        replace_call_result(edit, call);
        return;
    }
    if (result->is_in_memory && (sret_operand(edit) != body->old_sret || body->result_escapes))
        refuse_musttail(body, inst, "it does not simply hand on the caller's own sret pointer");
    Value next = inst->next;
    while (next && inst_form(inst_of(body->module, next)) == FORM_RECORD)
        next = inst_of(body->module, next)->next;
    if (!as_inst(body->module, next, OP_ret))
        refuse_musttail(body, inst, "its result is not returned as it is");
    inst_set_operands(body->module, inst_of(body->module, next), &call, result->part_count);
    body->forwarding_ret = next;
    // Debug records may still name the old result.
    if (!result->is_in_memory)
        replace_call_result(edit, constant_simple(body->module, CONSTANT_UNDEF, result->object));
}

static void check_musttail_plans(const Body *body, const Inst *call, const Plan *plan) {
    const Plan *own = body->plan;
    if (!(own && own->is_changed) && !(plan && plan->is_changed))
        return;
    if (!own || !plan)
        refuse_musttail(body, call, "only one of the caller and the call is lowered");
    bool returns_alike = own->result.kind == plan->result.kind &&
                         (own->result.kind == ABI_DIRECT || own->result.object == plan->result.object);
    if (!returns_alike || !plans_agree(body->module, own, plan))
        refuse_musttail(body, call, "the caller and the call no longer have one signature");
    for (uint32_t i = 0; body->has_new_allocas && i < plan->count; i++)
        if (i != plan->sret_index && plan->arguments[i].is_in_memory && plan->arguments[i].kind != ABI_COERCE)
            refuse_musttail(body, call, "a byval argument may now lie in the caller's frame");
}

void rewrite_call(Body *body, Value call, Plan *plan) {
    Module *module = body->module;
    Inst *old = inst_of(module, call);
    bool is_musttail = old->operation == WORD_musttail;
    if (is_musttail)
        check_musttail_plans(body, old, plan);
    // `tail` promises that the callee touches none of the caller's allocas.
    if (old->operation == WORD_tail && (body->has_new_allocas || (plan && plan->drops_tail)))
        old->operation = WORD_NONE;
    if (!plan || !plan->is_changed)
        return;

    body->arguments.count = 0;
    while (body->arguments.count <= plan->lowered_count)
        vector_push(module->context, &body->arguments, 0);
    CallEdit edit = {body, plan, call, body->arguments.items, {0}, false};
    builder_move_before(&body->builder, call);
    if (plan->result.kind == ABI_SRET)
        edit.arguments[plan->result.position] =
            is_musttail ? body->sret : pass_in_memory(&edit, &plan->result, sret_operand(&edit), SLOT_RESULT);
    for (uint32_t i = 0; i < plan->count; i++)
        if (i != plan->sret_index || plan->result.kind == ABI_DIRECT)
            pass_argument(&edit, &plan->arguments[i], call_argument(old, i), SLOT_FIRST_ARGUMENT + i);
    Value lowered = build_lowered_call(&edit);
    if (is_musttail)
        forward_result(&edit, lowered);
    else
        receive_result(&edit, lowered);
}
