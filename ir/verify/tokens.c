// Checks the intrinsics that are tied together by a token: statepoints (LLVM's "Garbage Collection Safepoints") and
// preallocated calls.
#include "ir/verify/intrinsic_calls.h"

enum { STATEPOINT_PATCH_BYTES = 1, STATEPOINT_TARGET, STATEPOINT_COUNT, STATEPOINT_FLAGS, STATEPOINT_ARGUMENTS };

// The type of the function that a statepoint calls, or 0 if it does not tell.
static TypeId statepoint_target_type(const Module *module, const Inst *statepoint) {
    if (call_arguments(module, statepoint).count <= STATEPOINT_TARGET)
        return 0;
    AttributeSet set = signature_parameter(module, &call_site_of(module, statepoint)->signature, STATEPOINT_TARGET);
    const Attribute *attribute = attributes_find(module, set, ATTRIBUTE_elementtype);
    return attribute ? attribute->type
                     : type_of(module, value_type(module, call_argument(statepoint, STATEPOINT_TARGET)))->element;
}

static bool may_write_any_memory(const Verifier *verifier, AttributeSet set) {
    const Module *module = verifier->module;
    const Attribute *memory = attributes_find(module, set, ATTRIBUTE_memory);
    for (uint32_t i = 0; memory && i < memory_entry_count(module, memory); i++) {
        MemoryEntry entry = memory_entry(module, memory, i);
        if (entry.location != term_value(TERM_argmem) && entry.access != term_value(TERM_none) &&
            entry.access != term_value(TERM_read))
            return true;
    }
    return !memory && !has_attribute(verifier, set, ATTRIBUTE_readnone) &&
           !has_attribute(verifier, set, ATTRIBUTE_readonly) && !has_attribute(verifier, set, ATTRIBUTE_argmemonly);
}

static void verify_statepoint(const IntrinsicCall *call) {
    const Module *module = call->module;
    TypeId target = statepoint_target_type(module, call->inst);
    int64_t count = argument_number(call, STATEPOINT_COUNT, 0);
    call->verifier->has_special_tokens = true;
    call_needs(call, OLDEST_LLVM,
               argument_number(call, STATEPOINT_PATCH_BYTES, 0) >= 0 && count >= 0 &&
                   (uint64_t)argument_number(call, STATEPOINT_FLAGS, 0) < 4,
               "counts that are not negative, and flags from 0 to 3");
    require_in(call->verifier, OLDEST_LLVM, 15, call->verifier->function->gc,
               "a function with a statepoint needs a 'gc'");
    call_needs(call, OLDEST_LLVM,
               may_write_any_memory(call->verifier, call_site_of(module, call->inst)->signature.function),
               "attributes that let it write any memory");
    if (!target ||
        !call_needs(call, OLDEST_LLVM, type_kind(module, target) == TYPE_FUNCTION, "a function as its target"))
        return;
    const Type *type = type_of(module, target);
    List parameters = list_of(module, type->members);
    bool fits = type->is_variadic ? count >= parameters.count && type->element == TYPE_VOID : count == parameters.count;
    for (uint32_t i = 0; fits && i < parameters.count; i++)
        fits =
            types_match(module, parameters.items[i], value_type(module, argument_at(call, STATEPOINT_ARGUMENTS + i)));
    call_needs(call, OLDEST_LLVM, fits, "the arguments of its target, which can be variadic only if it gives 'void'");
    uint32_t end = STATEPOINT_ARGUMENTS + (uint32_t)count;
    call_needs(call, 12,
               call->arguments.count == end + 2 && !argument_number(call, end, 1) && !argument_number(call, end + 1, 1),
               "two zeros after its target's arguments, and the rest in bundles");
}

// The statepoint that a token comes from, directly or through the landing pad of an invoke; else NULL.
static const Inst *statepoint_of_token(const IntrinsicCall *call, Value token) {
    const FlowGraph *graph = &call->verifier->graph;
    if (as_inst(call->module, token, OP_landingpad)) {
        const FlowBlock *block = &graph->blocks.items[flow_block_index(graph, token)];
        token = block->edge_count == 1 ? graph->blocks.items[graph->edges.items[block->last_edge].from].terminator : 0;
    }
    return as_intrinsic_call(call->module, token, INTRINSIC_experimental_gc_statepoint);
}

static void verify_relocation(const IntrinsicCall *call, const Inst *statepoint) {
    const Module *module = call->module;
    List live = call_arguments(module, statepoint);
    FOR_EACH_BUNDLE(bundle, module, statepoint) {
        if (bundle.tag == SYMBOL_gc_live)
            live = bundle.operands;
    }
    uint64_t derived = (uint64_t)argument_number(call, 2, -1);
    if (!call_needs(call, OLDEST_LLVM, (uint64_t)argument_number(call, 1, -1) < live.count && derived < live.count,
                    "the indices of two of its statepoint's live values"))
        return;
    TypeId before = value_type(module, live.items[derived]), after = call->inst->type;
    call_needs(call, OLDEST_LLVM,
               type_is_pointer(module, type_scalar(module, before)) &&
                   type_is_pointer(module, type_scalar(module, after)) &&
                   type_is_vector(module, before) == type_is_vector(module, after) &&
                   type_address_space(module, before) == type_address_space(module, after),
               "a pointer or a vector of them, and a result of the same kind in the same address space");
}

static void verify_statepoint_user(const IntrinsicCall *call) {
    const Module *module = call->module;
    Value token = argument_at(call, 0);
    const Inst *statepoint = statepoint_of_token(call, token);
    require_in(call->verifier, OLDEST_LLVM, 15,
               call->intrinsic != INTRINSIC_experimental_gc_result || !constant_is_undefined(module, token),
               "'gc.result' needs the token of a statepoint");
    if (constant_is_undefined(module, token) || !call_needs(call, OLDEST_LLVM, statepoint, "the token of a statepoint"))
        return;
    TypeId target = statepoint_target_type(module, statepoint);
    if (call->intrinsic == INTRINSIC_experimental_gc_relocate)
        verify_relocation(call, statepoint);
    else if (target)
        call_needs(call, OLDEST_LLVM, types_match(module, call->inst->type, type_of(module, target)->element),
                   "the result type of its statepoint's target");
}

static void verify_preallocated_user(const IntrinsicCall *call) {
    const Inst *setup = as_intrinsic_call(call->module, argument_at(call, 0), INTRINSIC_call_preallocated_setup);
    int64_t count = 0;
    if (call_needs(call, OLDEST_LLVM, setup, "the token of '@llvm.call.preallocated.setup'") &&
        call->intrinsic == INTRINSIC_call_preallocated_arg && call_arguments(call->module, setup).count &&
        constant_as_integer(call->module, call_argument(setup, 0), &count))
        call_needs(call, OLDEST_LLVM, (uint64_t)argument_number(call, 1, -1) < (uint64_t)count,
                   "a constant index below the number of arguments that were set up");
}

void verify_token_intrinsic(const IntrinsicCall *call) {
    const Module *module = call->module;
    switch (call->intrinsic) {
    case INTRINSIC_experimental_gc_statepoint:
        verify_statepoint(call);
        break;
    case INTRINSIC_experimental_gc_relocate:
    case INTRINSIC_experimental_gc_result:
        verify_statepoint_user(call);
        break;
    case INTRINSIC_experimental_gc_get_pointer_base:
        call_needs(call, 13, types_match(module, call->inst->type, value_type(module, argument_at(call, 0))),
                   "a result of its argument's type");
        break;
    case INTRINSIC_call_preallocated_setup:
        call->verifier->has_special_tokens = true;
        call_needs(call, OLDEST_LLVM, is_integer_constant(module, argument_at(call, 0), 0), "a constant count");
        break;
    case INTRINSIC_call_preallocated_arg:
    case INTRINSIC_call_preallocated_teardown:
        verify_preallocated_user(call);
        break;
    default:
        break;
    }
}

static void verify_setup_use(Verifier *verifier, const Inst *user, Value setup) {
    const Module *module = verifier->module;
    Intrinsic intrinsic = called_intrinsic(module, user);
    if (intrinsic == INTRINSIC_call_preallocated_arg || intrinsic == INTRINSIC_call_preallocated_teardown)
        return;
    require(verifier,
            inst_is(user, IS_CALL) && call_has_bundle(module, user, SYMBOL_preallocated) &&
                !note_of(verifier, NOTE_PREALLOCATED_CALL, setup),
            "the token '%s' is for one call, in its \"preallocated\" bundle", value_name(verifier, setup));
    set_note(verifier, NOTE_PREALLOCATED_CALL, setup, true);
}

void verify_token_uses(Verifier *verifier) {
    const Module *module = verifier->module;
    FOR_EACH_INST(value, module, verifier->function->body) {
        const Inst *user = inst_of(module, value);
        Intrinsic intrinsic = called_intrinsic(module, user);
        verifier->place = user->place;
        for (uint32_t i = 0; i < user->operand_count && inst_form(user) != FORM_RECORD; i++) {
            if (as_intrinsic_call(module, user->operands[i], INTRINSIC_call_preallocated_setup))
                verify_setup_use(verifier, user, user->operands[i]);
            require(verifier,
                    !as_intrinsic_call(module, user->operands[i], INTRINSIC_experimental_gc_statepoint) ||
                        intrinsic == INTRINSIC_experimental_gc_result ||
                        intrinsic == INTRINSIC_experimental_gc_relocate,
                    "only 'gc.result' and 'gc.relocate' can take the token of a statepoint");
        }
    }
}
