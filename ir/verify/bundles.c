// Checks the operand bundles of a call (LangRef, "Operand Bundles").
#include "ir/verify/intrinsic_calls.h"
#include "ir/verify/needed_attributes.h"

// The version from which LLVM knows a tag, and a call can have only one bundle with it; 0 if it can have many.
static Version single_bundle_version(Symbol tag) {
    switch (tag) {
    case SYMBOL_deopt:
    case SYMBOL_funclet:
    case SYMBOL_gc_transition:
    case SYMBOL_gc_live:
    case SYMBOL_cfguardtarget:
    case SYMBOL_preallocated:
    case SYMBOL_clang_arc_attachedcall:
        return OLDEST_LLVM;
    case SYMBOL_ptrauth:
        return 15;
    case SYMBOL_kcfi:
        return 16;
    default:
        return 0;
    }
}

static bool is_arc_function(const Module *module, Value value) {
    const Global *function = as_global(module, value, GLOBAL_FUNCTION);
    Text name = symbol_text(module, function ? function->name : 0);
    const char *prefix = text_starts_with(name, "llvm.objc.") ? "llvm.objc." : "objc_";
    return text_starts_with(name, prefix) &&
           text_is_one_of(
               (Text){name.data + strlen(prefix), name.size - strlen(prefix)},
               "retainAutoreleasedReturnValue claimAutoreleasedReturnValue unsafeClaimAutoreleasedReturnValue");
}

// What a bundle must hold, if it does not; else NULL.
static const char *wanted_bundle_operands(const Module *module, const Inst *call, const Bundle *bundle) {
    List operands = bundle->operands;
    Value only = operands.count == 1 ? operands.items[0] : 0;
    switch (bundle->tag) {
    case SYMBOL_funclet:
        return as_inst(module, only, OP_catchpad) || as_inst(module, only, OP_cleanuppad)
                   ? NULL
                   : "the token of one 'catchpad' or 'cleanuppad'";
    case SYMBOL_cfguardtarget:
        return only ? NULL : "one operand";
    case SYMBOL_preallocated:
        return as_intrinsic_call(module, only, INTRINSIC_call_preallocated_setup)
                   ? NULL
                   : "the token of '@llvm.call.preallocated.setup'";
    case SYMBOL_kcfi:
        return is_integer_constant(module, only, TYPE_I32) ? NULL : "one 'i32' constant";
    case SYMBOL_ptrauth:
        return operands.count == 2 && is_integer_constant(module, operands.items[0], TYPE_I32) &&
                       value_type(module, operands.items[1]) == TYPE_I64 &&
                       !as_global(module, call_callee(call), GLOBAL_FUNCTION)
                   ? NULL
                   : "an 'i32' constant and an 'i64', and its call must be indirect";
    default:
        return NULL;
    }
}

void verify_bundles(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    bool is_seen[KNOWN_SYMBOL_COUNT] = {false};
    FOR_EACH_BUNDLE(bundle, module, call) {
        Version from = single_bundle_version(bundle.tag);
        verifier->has_convergence_tokens |= bundle.tag == SYMBOL_convergencectrl;
        for (uint32_t i = 0; i < bundle.operands.count; i++) {
            require_in(verifier, OLDEST_LLVM, 19, value_type(module, bundle.operands.items[i]) != TYPE_METADATA,
                       "a bundle cannot hold metadata");
            if (bundle.tag != SYMBOL_clang_arc_attachedcall)
                verify_taken_address(verifier, bundle.operands.items[i]);
        }
        if (!from)
            continue;
        require_from(verifier, from, !is_seen[bundle.tag], "a call can have only one \"%s\" bundle",
                     symbol_string(module, bundle.tag));
        is_seen[bundle.tag] = true;
        const char *wanted = wanted_bundle_operands(module, call, &bundle);
        require_from(verifier, from, !wanted, "a \"%s\" bundle takes %s", symbol_string(module, bundle.tag), wanted);
        if (bundle.tag == SYMBOL_clang_arc_attachedcall)
            require_from(verifier, 14, bundle.operands.count == 1 && is_arc_function(module, bundle.operands.items[0]),
                         "this bundle takes the function that retains or claims an autoreleased result");
        verify_bundle_needs(verifier, call, &bundle);
    }
}
