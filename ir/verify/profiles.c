// Checks !prof, !memprof and !callsite (LLVM's "Branch Weight Metadata").
#include "ir/verify/verifier.h"

static bool are_integers(const Module *module, List values, uint32_t first) {
    for (uint32_t i = first; i < values.count; i++)
        if (!is_integer_constant(module, values.items[i], 0))
            return false;
    return true;
}

// 0 if the instruction cannot have any.
static uint32_t weight_count(const Module *module, const Inst *inst) {
    switch (inst->opcode) {
    case OP_br:
    case OP_switch:
    case OP_indirectbr:
    case OP_invoke:
    case OP_callbr:
        return inst_successors(module, inst).count;
    default:
        return inst->opcode == OP_call ? 1 : inst->opcode == OP_select ? 2 : 0;
    }
}

static void verify_branch_weights(Verifier *verifier, const Inst *inst, List profile) {
    const Module *module = verifier->module;
    bool has_origin = profile.count > 1 && is_node_string(profile.items[1]);
    uint32_t wanted = weight_count(module, inst), given = profile.count - 1 - has_origin;
    require_in(verifier, 10, 18, !has_origin, "branch weights cannot have an origin, such as \"expected\"");
    require_from(verifier, 10, given == wanted || (inst->opcode == OP_invoke && given == 1),
                 "this '%s' takes %u branch weight%s, not %u", opcode_name(inst), wanted, wanted == 1 ? "" : "s",
                 given);
    require_from(verifier, 10, are_integers(module, profile, 1 + has_origin), "each branch weight must be an integer");
}

static void verify_value_profile(Verifier *verifier, const Inst *inst, List profile) {
    enum { CALL_TARGETS, MEMORY_SIZES, VIRTUAL_TABLES };
    int64_t kind = -1;
    if (profile.count > 1)
        constant_as_integer(verifier->module, profile.items[1], &kind);
    require_from(
        verifier, 21,
        profile.count >= 5 && profile.count % 2 &&
            (kind == VIRTUAL_TABLES || ((kind == CALL_TARGETS || kind == MEMORY_SIZES) && inst_is(inst, IS_CALL))),
        "a value profile needs a kind that suits the instruction, a total, and pairs of a value and a count");
}

// From LLVM 21 on, "unknown" says that there is no profile. From 22 on, it names the pass that lost it.
static bool verify_if_unknown_profile(Verifier *verifier, List profile) {
    if (!profile.count || !text_is(node_string_text(verifier->module, profile.items[0]), "unknown"))
        return false;
    if (profile.count == 1)
        break_rule(verifier, 10, 20, "'!prof' needs a name and a count");
    else
        break_rule(verifier, 21, 21, "an \"unknown\" profile holds nothing else");
    require_from(verifier, 22, profile.count == 2 && node_string_text(verifier->module, profile.items[1]).size,
                 "an \"unknown\" profile holds the name of a pass");
    return true;
}

void verify_profile(Verifier *verifier, const Inst *inst, List profile) {
    if (verify_if_unknown_profile(verifier, profile)) {
        require_from(verifier, 21, weight_count(verifier->module, inst), "'%s' cannot have a profile",
                     opcode_name(inst));
        return;
    }
    if (!require_from(verifier, 10, profile.count >= 2 && is_node_string(profile.items[0]),
                      "'!prof' needs a name and a count"))
        return;
    Text name = node_string_text(verifier->module, profile.items[0]);
    if (text_is(name, "branch_weights"))
        verify_branch_weights(verifier, inst, profile);
    else if (require_from(verifier, 21, text_is(name, "VP"), "'!prof' must start with \"branch_weights\" or \"VP\""))
        verify_value_profile(verifier, inst, profile);
}

void verify_entry_count(Verifier *verifier, List profile) {
    if (!verify_if_unknown_profile(verifier, profile))
        require(verifier,
                profile.count >= 2 && value_is_constant(profile.items[1]) &&
                    text_is_one_of(node_string_text(verifier->module, profile.items[0]),
                                   "function_entry_count synthetic_function_entry_count"),
                "'!prof' on a function needs \"function_entry_count\" and a count");
}

void verify_call_stack(Verifier *verifier, List stack) {
    require_from(verifier, 15, stack.count && are_integers(verifier->module, stack, 0),
                 "a call stack must hold integers, and at least one");
}

void verify_memory_profile(Verifier *verifier, List profile) {
    const Module *module = verifier->module;
    require_from(verifier, 15, profile.count, "'!memprof' cannot be empty");
    for (uint32_t i = 0; i < profile.count; i++) {
        List block = tuple_operands(module, profile.items[i]);
        if (!require_from(verifier, 15, block.count >= 2 && is_node_string(block.items[1]),
                          "each entry of '!memprof' needs a call stack and a string"))
            return;
        verify_call_stack(verifier, tuple_operands(module, block.items[0]));
        for (uint32_t j = 2; j < block.count; j++) {
            List sizes = tuple_operands(module, block.items[j]);
            require_from(verifier, 20, sizes.count == 2 && are_integers(module, sizes, 0),
                         "an entry of '!memprof' can end only in pairs of integers");
        }
    }
}
