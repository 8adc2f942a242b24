// Removes arguments and results, from a function and its calls together. A call that names no function, or that passes
// more than the function's parameters, has items of its own.
#include "passes/reduce/reduction.h"

#define RESULT_POSITION UINT32_MAX

typedef struct {
    Cut *cut;
    bool cuts_results;
    Map taken; // by a function or a call, and the position
} SignatureCut;

static bool is_taken_position(const SignatureCut *edit, Value owner, uint32_t position) {
    return map_get(&edit->taken, key_pair(owner, position));
}

static void offer_position(SignatureCut *edit, Value owner, uint32_t position) {
    if (cut_takes(edit->cut))
        map_set(edit->cut->module->context, &edit->taken, key_pair(owner, position), true);
}

static void offer_positions(SignatureCut *edit, Value owner, TypeId type, uint32_t count) {
    if (edit->cuts_results && type_is_plain(edit->cut->module, type_of(edit->cut->module, type)->element))
        offer_position(edit, owner, RESULT_POSITION);
    for (uint32_t i = 0; !edit->cuts_results && i < count; i++)
        offer_position(edit, owner, i);
}

// `items` has one for each position, and the first `fixed_count` are those of `function`.
static IdVector keep_positions(const SignatureCut *edit, Value function, uint32_t fixed_count, Value call, List items) {
    IdVector kept = {0};
    for (uint32_t i = 0; i < items.count; i++)
        if (!is_taken_position(edit, i < fixed_count ? function : call, i))
            vector_push(edit->cut->module->context, &kept, items.items[i]);
    return kept;
}

static void shorten_signature(const SignatureCut *edit, Value function, Value call, Signature *signature) {
    Module *module = edit->cut->module;
    const Type *type = type_of(module, signature->type);
    List members = type_members(module, signature->type);
    IdVector types = keep_positions(edit, function, members.count, call, members);
    IdVector sets = keep_positions(edit, function, members.count, call, list_of(module, signature->parameters));
    bool loses_result = is_taken_position(edit, function, RESULT_POSITION);
    signature->type =
        type_function(module, loses_result ? TYPE_VOID : type->element, types.items, types.count, type->is_variadic);
    signature->result = loses_result ? 0 : signature->result;
    signature_set_parameters(module, signature, sets.items, sets.count);
}

static void shorten_call(SignatureCut *edit, Value value, Inst *call) {
    Module *module = edit->cut->module;
    Signature *signature = &call_site_of(module, call)->signature;
    uint32_t fixed_count = type_members(module, signature->type).count, count = call_arguments(module, call).count;
    const Global *callee = as_global(module, call_callee(call), GLOBAL_FUNCTION);
    Value function = callee && callee->value_type == signature->type ? call_callee(call) : value;
    if (function == value)
        offer_positions(edit, value, signature->type, fixed_count);
    for (uint32_t i = fixed_count; !edit->cuts_results && i < count; i++)
        offer_position(edit, value, i);
    IdVector arguments = keep_positions(edit, function, fixed_count, value, call_arguments(module, call));
    set_call_arguments(module, call, arguments.items, arguments.count);
    shorten_signature(edit, function, value, signature);
    if (!is_taken_position(edit, function, RESULT_POSITION))
        return;
    builder_replace(&edit->cut->builder, value, zero_value(module, call->type));
    call->type = TYPE_VOID;
    call->name = call->flags = call->attachments = 0;
}

static void shorten_body(SignatureCut *edit, Value function, Global *definition) {
    Cut *cut = edit->cut;
    Module *module = cut->module;
    uint32_t position = 0;
    cut_start_body(cut, function);
    cut->can_change_signature = false;
    FOR_EACH_INST(argument, module, definition->arguments) {
        if (!is_taken_position(edit, function, position++))
            continue;
        builder_replace(&cut->builder, argument, zero_value(module, value_type(module, argument)));
        builder_remove(&cut->builder, argument);
    }
    FOR_EACH_INST(value, module, definition->body) {
        Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_ret && is_taken_position(edit, function, RESULT_POSITION))
            inst->operand_count = 0;
        if (inst_is(inst, IS_CALL) && !called_intrinsic(module, inst) &&
            !as_constant(module, call_callee(inst), CONSTANT_ASM))
            shorten_call(edit, value, inst);
    }
    if (cut->taken_count)
        cut_finish_body(cut);
}

static void cut_signatures(Cut *cut, bool cuts_results) {
    Module *module = cut->module;
    SignatureCut edit = {.cut = cut, .cuts_results = cuts_results};
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (function && !function->intrinsic)
            offer_positions(&edit, value, function->value_type, type_members(module, function->value_type).count);
    }
    FOR_EACH_GLOBAL(value, module) {
        if (global_of(module, value)->body)
            shorten_body(&edit, value, global_of(module, value));
    }
    FOR_EACH_GLOBAL(value, module) {
        Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (!function)
            continue;
        shorten_signature(&edit, value, value, &function->signature);
        global_set_value_type(module, function, function->signature.type);
    }
}

void reduce_arguments(Cut *cut) {
    cut_signatures(cut, false);
}

void reduce_results(Cut *cut) {
    cut_signatures(cut, true);
}
