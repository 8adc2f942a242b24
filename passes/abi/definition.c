// Rewrites the arguments and the returns of a definition.
#include "passes/abi/body.h"

// How many casts and offsets are followed back from a pointer.
#define MAX_DERIVATION 64

static bool may_derive_from(const Module *module, Value pointer, Value base) {
    for (int step = 0; step < MAX_DERIVATION; step++) {
        const Inst *inst = as_inst(module, pointer, OP_bitcast);
        if (!inst)
            inst = as_inst(module, pointer, OP_getelementptr);
        if (!inst)
            return pointer == base;
        pointer = inst->operands[0];
    }
    return true;
}

static bool only_addresses(const Body *body, const Inst *inst, uint32_t index) {
    if (inst->opcode == OP_call)
        return inst->operation == WORD_musttail ? index == body->plan->sret_index + 1
                                                : call_is_intrinsic(body->module, inst, "llvm.memcpy");
    return inst->opcode == OP_load || inst->opcode == OP_bitcast || inst->opcode == OP_getelementptr ||
           (inst->opcode == OP_store && index == 1) || inst_form(inst) == FORM_RECORD;
}

// Only a musttail call needs to know.
static bool sret_escapes(const Body *body) {
    Module *module = body->module;
    bool has_musttail = false;
    FOR_EACH_INST(value, module, body->builder.function->body) {
        has_musttail |= as_inst(module, value, OP_call) && inst_of(module, value)->operation == WORD_musttail;
    }
    FOR_EACH_INST(value, module, has_musttail ? body->builder.function->body : 0) {
        const Inst *inst = inst_of(module, value);
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (!only_addresses(body, inst, i) && may_derive_from(module, inst->operands[i], body->old_sret))
                return true;
    }
    return false;
}

static bool function_has(const Body *body, AttributeKind kind) {
    return attributes_find(body->module, body->builder.function->signature.function, kind);
}

// What the body is to use for the old argument. `lowered` holds the new ones.
static Value rebuild_argument(Body *body, const Passing *passing, const Value *lowered) {
    if (!passing->is_in_memory)
        return passing->travel == TRAVEL_PARTS ? join_parts(body, passing, lowered)
                                               : place_load(body, passing, place_as_planned(body, passing, *lowered));
    // A coroutine outlives its caller's copy.
    if (passing->travel != TRAVEL_PARTS && passing->alignment >= passing_given_alignment(body->module, passing) &&
        !function_has(body, ATTRIBUTE_presplitcoroutine))
        return convert_pointer(body, *lowered, passing->spelled);
    Place own = place_allocate(body, passing);
    body->has_new_allocas = true;
    if (passing->travel == TRAVEL_PARTS)
        write_parts(body, passing, lowered, own);
    else
        place_copy(body, passing, own, place_as_planned(body, passing, *lowered));
    return convert_pointer(body, own.pointer, passing->spelled);
}

static Value rebuild_sret(Body *body, Value old) {
    const Passing *result = &body->plan->result;
    body->old_sret = old;
    if (body->sret && result->alignment >= passing_given_alignment(body->module, result))
        return convert_pointer(body, body->sret, result->spelled);
    body->result_escapes = sret_escapes(body);
    body->result = place_allocate(body, result);
    body->has_new_allocas = true;
    return convert_pointer(body, body->result.pointer, result->spelled);
}

static void replace_argument(Body *body, Value old, Value replacement) {
    if (value_tag(replacement) == VALUE_LOCAL)
        inst_of(body->module, replacement)->name = inst_of(body->module, old)->name;
    builder_replace(&body->builder, old, replacement);
    builder_remove(&body->builder, old);
}

// Adds the lowered arguments that stand for `old`, after it, and stores them in `lowered` by position.
static void add_arguments(Body *body, const Passing *passing, Value old, Value *lowered) {
    List types = type_members(body->module, body->plan->lowered_type);
    uint32_t end = passing->position + (passing->travel == TRAVEL_PARTS ? passing->part_count : 1);
    Value last = old;
    for (uint32_t i = passing->position - passing->filler_count; i < end; i++) {
        last = lowered[i] = build_argument(&body->builder, last, types.items[i]);
        const char *suffix = passing->travel != TRAVEL_PARTS ? ".addr" : i < passing->position ? ".filler" : ".part";
        builder_name_after(&body->builder, last, inst_of(body->module, old)->name, suffix);
    }
}

void rewrite_arguments(Body *body) {
    Module *module = body->module;
    const Plan *plan = body->plan;
    Value *lowered = context_allocate(module->context, plan->lowered_count + 1, sizeof *lowered);
    Value next = body->builder.function->arguments;
    if (plan->result.travel == TRAVEL_SRET)
        body->sret = build_argument(&body->builder, 0, type_members(module, plan->lowered_type).items[0]);
    // A naked function has no frame, and its body cannot name its arguments.
    bool is_naked = function_has(body, ATTRIBUTE_naked);
    for (uint32_t i = 0; i < plan->count; i++) {
        Value old = next;
        next = inst_of(module, old)->next;
        bool is_result = i == plan->sret_index;
        const Passing *passing = is_result ? &plan->result : &plan->arguments[i];
        if (passing->travel == TRAVEL_UNCHANGED)
            continue;
        if (!is_result)
            add_arguments(body, passing, old, lowered);
        if (is_naked)
            replace_argument(body, old, constant_simple(module, CONSTANT_UNDEF, passing->spelled));
        else if (is_result)
            replace_argument(body, old, rebuild_sret(body, old));
        else
            replace_argument(body, old, rebuild_argument(body, passing, lowered + passing->position));
    }
    context_free(module->context, lowered);
}

void rewrite_return(Body *body, Value ret) {
    const Passing *result = &body->plan->result;
    Inst *inst = inst_of(body->module, ret);
    if (result->travel == TRAVEL_UNCHANGED || ret == body->forwarding_ret)
        return;
    builder_move_before(&body->builder, ret);
    Value part = result->part_count ? constant_simple(body->module, CONSTANT_UNDEF, result->parts[0].type) : 0;
    if (body->result.pointer && body->sret)
        place_copy(body, result, place_as_planned(body, result, body->sret), body->result);
    else if (body->result.pointer)
        read_parts(body, result, body->result, &part);
    else if (!result->is_in_memory && body->sret)
        build_store(&body->builder, inst->operands[0], body->sret, result->alignment);
    else if (!result->is_in_memory)
        split_value(body, result, inst->operands[0], &part);
    inst_set_operands(body->module, inst, &part, result->part_count);
}
