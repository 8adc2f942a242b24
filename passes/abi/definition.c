// Rewrites the arguments and the returns of a definition.
#include "passes/abi/body.h"

// How many casts and offsets are followed back from a pointer.
#define MAX_DERIVATION 64

static bool may_derive_from(const Module *module, Value pointer, Value base) {
    for (int step = 0; step < MAX_DERIVATION; step++) {
        if (as_inst(module, pointer, OP_bitcast))
            pointer = cast_source(inst_of(module, pointer));
        else if (as_inst(module, pointer, OP_getelementptr))
            pointer = gep_base(inst_of(module, pointer));
        else
            return pointer == base;
    }
    return true;
}

static uint32_t count_derived(const Module *module, List values, Value base) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < values.count; i++)
        count += may_derive_from(module, values.items[i], base);
    return count;
}

// Whether the instruction may do more with the sret pointer than access its memory or hand it on as sret.
static bool may_capture_sret(const Body *body, const Inst *inst) {
    const Module *module = body->module;
    if (inst->opcode == OP_load || inst->opcode == OP_bitcast || inst->opcode == OP_getelementptr ||
        inst_form(inst) == FORM_RECORD || intrinsic_is(called_intrinsic(module, inst), IS_MEMCPY))
        return false;
    if (inst->opcode == OP_store)
        return may_derive_from(module, access_value(inst), body->old_sret);
    uint32_t index = body->plan->sret_index;
    bool hands_on = inst->opcode == OP_call && inst->operation == WORD_musttail &&
                    index < call_arguments(module, inst).count &&
                    may_derive_from(module, call_argument(inst, index), body->old_sret);
    return count_derived(module, inst_operands(inst), body->old_sret) > hands_on;
}

// Whether the sret pointer may be reached through other pointers. Only a musttail call depends on that, so in a
// function with none the answer is no.
static bool sret_escapes(const Body *body) {
    Module *module = body->module;
    bool has_musttail = false;
    FOR_EACH_INST(value, module, body->builder.function->body) {
        has_musttail |= as_inst(module, value, OP_call) && inst_of(module, value)->operation == WORD_musttail;
    }
    FOR_EACH_INST(value, module, has_musttail ? body->builder.function->body : 0) {
        if (may_capture_sret(body, inst_of(module, value)))
            return true;
    }
    return false;
}

// A naked function has no frame, and its body cannot name its arguments.
static bool is_naked(const Body *body) {
    return attributes_find(body->module, body->builder.function->signature.function, ATTRIBUTE_naked);
}

// Gives the value that replaces the old argument in the body. `lowered` holds the new arguments.
static Value rebuild_argument(Body *body, const Passing *passing, const Value *lowered) {
    if (!passing->is_in_memory)
        return passing->kind == ABI_COERCE ? join_parts(body, passing, lowered)
                                           : load_object(body, passing, address_as_planned(body, passing, *lowered));
    // The pointer can be used as it is, except in a coroutine, which outlives its caller's copy.
    if (passing->kind != ABI_COERCE &&
        passing_received_alignment(passing) >= passing_given_alignment(body->module, passing) && !body->is_coroutine)
        return convert_pointer(body, *lowered, passing->ir_type);
    Address own = address_allocate(body, passing);
    body->has_new_allocas = true;
    if (passing->kind == ABI_COERCE)
        write_parts(body, passing, lowered, own);
    else
        copy_object(body, passing, own, address_as_planned(body, passing, *lowered));
    return convert_pointer(body, own.pointer, passing->ir_type);
}

static Value rebuild_sret(Body *body, Value old) {
    const Passing *result = &body->plan->result;
    body->old_sret = old;
    if (body->sret && passing_received_alignment(result) >= passing_given_alignment(body->module, result))
        return convert_pointer(body, body->sret, result->ir_type);
    if (body->is_coroutine)
        module_fail(body->module, body->builder.function->place,
                    "this coroutine's sret memory would move into its frame, which may be freed before it returns; "
                    "split the coroutine first");
    body->result_escapes = sret_escapes(body);
    body->result = address_allocate(body, result);
    body->has_new_allocas = true;
    return convert_pointer(body, body->result.pointer, result->ir_type);
}

static void name_lowered_arguments(Body *body, const Passing *passing, Value old, const Value *lowered) {
    bool is_in_parts = passing->kind == ABI_COERCE;
    for (uint32_t i = 0; i < (is_in_parts ? passing->part_count : 1); i++)
        builder_name_after(&body->builder, lowered[i], inst_of(body->module, old)->name,
                           is_in_parts ? ".part" : ".addr");
}

static Value replacement_for_argument(Body *body, uint32_t index, Value old, const Value *lowered) {
    const Plan *plan = body->plan;
    const Passing *passing = &plan->arguments[index];
    bool is_result = index == plan->sret_index && plan->result.kind != ABI_DIRECT;
    if (!is_result && passing->kind == ABI_DIRECT)
        return lowered[passing->position];
    if (!is_result)
        name_lowered_arguments(body, passing, old, lowered + passing->position);
    if (is_naked(body))
        return constant_simple(body->module, CONSTANT_UNDEF, passing->ir_type);
    return is_result ? rebuild_sret(body, old) : rebuild_argument(body, passing, lowered + passing->position);
}

void rewrite_arguments(Body *body) {
    Module *module = body->module;
    List types = type_members(module, body->plan->lowered_type);
    Value *lowered = context_allocate(module->context, types.count + 1, sizeof *lowered);
    Value next = body->builder.function->arguments;
    for (uint32_t i = 0; i < types.count; i++)
        lowered[i] = build_argument(&body->builder, i ? lowered[i - 1] : 0, types.items[i]);
    if (body->plan->result.kind == ABI_SRET)
        body->sret = lowered[0];
    for (uint32_t i = 0; i < body->plan->count; i++) {
        Value old = next;
        next = inst_of(module, old)->next;
        replace_named_value(body, old, replacement_for_argument(body, i, old, lowered));
        builder_remove(&body->builder, old);
    }
    context_free(module->context, lowered);
}

static void check_naked_return(const Body *body, const Inst *ret) {
    Module *module = body->module;
    if (ret_value(ret) && !constant_is_undefined(module, ret_value(ret)))
        module_fail(module, ret->place, "a naked function has no frame in which to lower this result");
}

void rewrite_return(Body *body, Value ret) {
    const Passing *result = &body->plan->result;
    Inst *inst = inst_of(body->module, ret);
    if (result->kind == ABI_DIRECT || ret == body->forwarding_ret)
        return;
    builder_move_before(&body->builder, ret);
    Value part = result->part_count ? constant_simple(body->module, CONSTANT_UNDEF, result->parts[0].type) : 0;
    if (is_naked(body))
        check_naked_return(body, inst);
    else if (body->result.pointer && body->sret)
        copy_object(body, result, address_as_planned(body, result, body->sret), body->result);
    else if (body->result.pointer)
        read_parts(body, result, body->result, &part);
    else if (!result->is_in_memory && body->sret)
        build_store(&body->builder, ret_value(inst), body->sret, passing_received_alignment(result));
    else if (!result->is_in_memory)
        split_value(body, result, ret_value(inst), &part);
    inst_set_operands(body->module, inst, &part, result->part_count);
}
