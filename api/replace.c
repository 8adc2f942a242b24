// Replaces a value wherever it stands, by the index's lists of uses. Constants never change, so one that holds the
// value is made anew, and so on up to the instructions, globals and nodes that hold those.
#include "api/edit.h"

#include "ir/visit.h"

// The slots that lead to a value and are not in constants.
typedef struct {
    irtx_module *handle;
    Map constants; // those on the way; each maps to itself until its replacement is made
    VECTOR(Use) slots;
} Holders;

static void find_holders(Holders *holders, Value value) {
    Context *context = &holders->handle->context;
    const Facts *facts = facts_of(holders->handle, value);
    const UseList lists[] = {facts->uses, facts->mentions};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < lists[list].count; i++) {
            Use use = lists[list].items[i];
            if (value_tag(use.user) != VALUE_CONSTANT) {
                vector_push(context, &holders->slots, use);
            } else if (!map_get(&holders->constants, use.user)) {
                map_set(context, &holders->constants, use.user, use.user);
                find_holders(holders, use.user);
            }
        }
    }
}

static void free_holders(Holders *holders) {
    map_free(&holders->handle->context, &holders->constants);
    vector_free(&holders->handle->context, &holders->slots);
}

typedef struct {
    Holders holders;
    Value old, replacement;
    Map made;
} Substitution;

static Value substitute(void *data, Value value) {
    Substitution *substitution = data;
    Module *module = substitution->holders.handle->module;
    if (value == substitution->old)
        return substitution->replacement;
    // A blockaddress keeps its function.
    if (!map_get(&substitution->holders.constants, value) || as_constant(module, value, CONSTANT_BLOCK_ADDRESS))
        return value;
    if (map_get(&substitution->made, value))
        return map_get(&substitution->made, value);
    if (constant_wraps_function(module, value) && value_tag(substitution->replacement) != VALUE_GLOBAL)
        fail(module->context, "'%s' stands where only a global can", value_string(module, substitution->old));
    Constant shape = *constant_of(module, value);
    visit_constant(&(Visitor){module, module, data, .value = substitute}, &shape);
    Value made = constant_intern(module, &shape);
    map_set(module->context, &substitution->made, value, made);
    return made;
}

void replace_everywhere(irtx_module *handle, Value old, Value replacement) {
    const Module *module = handle->module;
    if (old == replacement)
        return;
    if (as_inst(module, old, OP_block)) {
        for (const UseList *edges = &facts_of(handle, old)->uses; edges->count;)
            store_in_slot(handle, edges->items[edges->count - 1].user, edges->items[edges->count - 1].slot,
                          replacement);
        return;
    }
    Substitution substitution = {.holders.handle = handle, .old = old, .replacement = replacement};
    find_holders(&substitution.holders, old);
    // The first round makes the constants, which may fail. Only the second stores them.
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < substitution.holders.slots.count; i++) {
            Use use = substitution.holders.slots.items[i];
            Value value = substitute(&substitution, *slot_address(module, use.user, use.slot));
            if (round)
                store_in_slot(handle, use.user, use.slot, value);
        }
    }
    free_holders(&substitution.holders);
    map_free(&handle->context, &substitution.made);
}

static void replace_for_caller(irtx_module *handle, Request *request) {
    Value old = require_value_handle(handle, request->target, WANT_REPLACEABLE);
    bool is_global = value_tag(old) == VALUE_GLOBAL;
    Value replacement = require_value_handle(handle, request->value, is_global ? WANT_CONSTANT : WANT_OPERAND);
    require_visible_in(handle, replacement, function_around(handle, old));
    if (as_inst(handle->module, old, OP_block))
        require_value_handle(handle, request->value, WANT_BLOCK);
    replace_everywhere(handle, old, fit_to_type(handle, replacement, value_type(handle->module, old)));
}

irtx_status irtx_replace_all_uses_with(irtx_module *module, irtx_value old, irtx_value replacement) {
    return edit_module(module, replace_for_caller, &(Request){.target = old, .value = replacement});
}

static bool is_metadata_user(const Module *module, Value user) {
    return value_tag(user) == VALUE_NODE ||
           (value_tag(user) == VALUE_LOCAL && inst_form(inst_of(module, user)) == FORM_RECORD);
}

// A phi's entry for a block goes with the block.
static bool goes_with(const irtx_module *handle, Use use, Value doomed) {
    const Inst *phi = as_inst(handle->module, use.user, OP_phi);
    return use.user == doomed || facts_of(handle, use.user)->parent == doomed ||
           function_around(handle, use.user) == doomed || (phi && phi_block(phi, use.slot / 2) == doomed);
}

void require_unused(irtx_module *handle, Value value, Value doomed) {
    const Module *module = handle->module;
    Holders holders = {.handle = handle};
    find_holders(&holders, value);
    Value user = 0;
    for (uint32_t i = 0; i < holders.slots.count && !user; i++)
        if (!is_metadata_user(module, holders.slots.items[i].user) &&
            !goes_with(handle, holders.slots.items[i], doomed))
            user = holders.slots.items[i].user;
    free_holders(&holders);
    if (user)
        module_fail(module,
                    value_tag(user) == VALUE_LOCAL ? inst_of(module, user)->place : global_of(module, user)->place,
                    "%s is still used here; replace or remove its uses first",
                    value == doomed ? "the value to be erased" : "a part of what is to be erased");
}

// As in LLVM, a node loses the operand. What describes a variable's value must keep one, and gets undef.
void drop_mentions(irtx_module *handle, Value value) {
    Module *module = handle->module;
    Holders holders = {.handle = handle};
    find_holders(&holders, value);
    for (uint32_t i = 0; i < holders.slots.count; i++) {
        Use use = holders.slots.items[i];
        if (!is_metadata_user(module, use.user))
            continue;
        TypeId type = value_type(module, *slot_address(module, use.user, use.slot));
        bool keeps_one = value_tag(use.user) == VALUE_LOCAL || as_node(module, use.user, NODE_WRAPPER) ||
                         as_node(module, use.user, NODE_DIArgList);
        store_in_slot(handle, use.user, use.slot,
                      keeps_one ? constant_simple(module, CONSTANT_UNDEF, type > TYPE_METADATA ? type : TYPE_I1) : 0);
    }
    free_holders(&holders);
}
