// Respells the intrinsics of coroutines that have not been split yet (LLVM's "Coroutines in LLVM").
#include "ir/blocks.h"
#include "passes/downgrade/expansion.h"

enum { HANDLE_ARGUMENT = 1, WRAPPER_ARGUMENT = 2, RESULTS_ARGUMENT = 2 };

// It once told whether the coroutine had been resumed, and before that took no results.
Value respell_coroutine_end(const Expansion *expansion) {
    Module *module = expansion->module;
    Inst *call = expansion->call;
    Signature *signature = &call_site_of(module, call)->signature;
    if (expansion->intrinsic == INTRINSIC_coro_end_async) {
        List parameters = type_members(module, signature->type);
        signature->type = type_function(module, call->type = TYPE_I1, parameters.items, parameters.count, true);
        set_call_callee(call, declare_intrinsic(expansion->downgrade, expansion->intrinsic, signature->type));
        return expansion->value;
    }
    uint32_t count = intrinsic_parameter_count(expansion->intrinsic, expansion->downgrade->version);
    if (count <= RESULTS_ARGUMENT && !as_constant(module, expansion->arguments[RESULTS_ARGUMENT], CONSTANT_NONE))
        return 0;
    call->type = TYPE_I1;
    return redirect_call(expansion, expansion->intrinsic, expansion->arguments, count);
}

// Only llvm.coro.end could tell, so this works where clang uses it: straight behind that.
Value expand_ramp_test(const Expansion *expansion) {
    const Module *module = expansion->module;
    for (Value value = expansion->value; !as_inst(module, value, OP_block); value = inst_of(module, value)->previous)
        if (called_intrinsic(module, inst_of(module, value)) == INTRINSIC_coro_end &&
            value_type(module, value) == TYPE_I1)
            return build_with_number(expansion->builder, OP_xor, value, -1);
    return 0;
}

// A call of the wrapper. It must not be inlined before the split, or its variables could be put in a frame that another
// thread has freed by then.
Value expand_await_suspend(const Expansion *expansion) {
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    Inst *call = expansion->call;
    Signature *signature = &call_site_of(module, call)->signature;
    bool transfers = expansion->intrinsic == INTRINSIC_coro_await_suspend_handle;
    Value wrapper = strip_bitcasts(module, expansion->arguments[WRAPPER_ARGUMENT]);
    Global *function = as_global(module, wrapper, GLOBAL_FUNCTION);
    if (transfers)
        call->type = value_type(module, expansion->arguments[HANDLE_ARGUMENT]);
    signature->type = type_of_call(module, call->type, expansion->arguments, WRAPPER_ARGUMENT);
    if (!function || function->value_type != signature->type) {
        call->type = transfers ? TYPE_VOID : call->type;
        return 0;
    }
    function->signature.function = attributes_remove(module, function->signature.function, ATTRIBUTE_alwaysinline);
    function->signature.function = attributes_add(module, function->signature.function, ATTRIBUTE_noinline);
    signature->parameters = 0;
    signature->result = function->signature.result;
    set_call_arguments(module, call, expansion->arguments, WRAPPER_ARGUMENT);
    set_call_callee(call, wrapper);
    if (!transfers)
        return expansion->value;
    if (call->opcode == OP_invoke)
        builder_split_edge(builder, inst_block(module, expansion->value), expansion->value, invoke_normal_block(call));
    build_intrinsic(expansion->downgrade, INTRINSIC_coro_resume, TYPE_VOID, &expansion->value, 1);
    return expansion->value;
}
