// The index's lists of uses. Adding and removing one takes constant time.
#include "api/index.h"

enum { GLOBAL_SLOTS = 4 };

uint32_t slot_count(const Module *module, Value user) {
    switch (value_tag(user)) {
    case VALUE_LOCAL:
        return inst_of(module, user)->operand_count;
    case VALUE_NODE:
        return node_of(module, user)->operand_count;
    case VALUE_GLOBAL:
        return GLOBAL_SLOTS;
    case VALUE_CONSTANT:
        return constant_operands(module, user).count + (as_constant(module, user, CONSTANT_BLOCK_ADDRESS) != NULL);
    default:
        return 0;
    }
}

Value *slot_address(const Module *module, Value user, uint32_t slot) {
    if (value_tag(user) == VALUE_LOCAL)
        return &inst_of(module, user)->operands[slot];
    if (value_tag(user) == VALUE_NODE)
        return &node_of(module, user)->operands[slot];
    if (value_tag(user) == VALUE_GLOBAL) {
        Global *global = global_of(module, user);
        return (Value *[GLOBAL_SLOTS]){&global->initializer, &global->prefix, &global->prologue,
                                       &global->personality}[slot];
    }
    List operands = constant_operands(module, user);
    return slot < operands.count ? (Value *)&operands.items[slot] : &constant_of(module, user)->block;
}

static bool has_use_list(const Module *module, Value value) {
    if (value_tag(value) == VALUE_CONSTANT)
        return value && constant_of(module, value)->operands;
    return value_tag(value) <= VALUE_LOCAL;
}

static bool is_only_mention(const Module *module, Use use, Value value) {
    const Inst *inst = value_tag(use.user) == VALUE_LOCAL ? inst_of(module, use.user) : NULL;
    if (as_inst(module, value, OP_block))
        return !inst || use.slot < inst->operand_count - inst_successors(module, inst).count;
    return inst ? inst_form(inst) == FORM_RECORD : value_tag(use.user) == VALUE_NODE;
}

// Makes an array in the index's arena at least `needed` long. Most stay at one or two items.
static void *grow_in_arena(irtx_module *handle, void *items, uint32_t *capacity, uint32_t needed, size_t item_size) {
    uint32_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    if (grown > INT32_MAX / item_size)
        fail_for_memory(&handle->context);
    void *larger = arena_allocate(handle->index_context, grown * item_size);
    if (*capacity)
        memcpy(larger, items, *capacity * item_size);
    *capacity = grown;
    return larger;
}

static void forget_slot(irtx_module *handle, NotedSlot *slot) {
    Value value = slot->value;
    Facts *facts = facts_to_change(handle, value);
    UseList *list = slot->is_mention ? &facts->mentions : &facts->uses;
    Use moved = list->items[slot->position] = list->items[--list->count];
    facts_of(handle, moved.user)->slots[moved.slot].position = slot->position;
    slot->value = 0;
    if (value_tag(value) == VALUE_CONSTANT && !facts->uses.count && !facts->mentions.count)
        forget_slots(handle, value);
}

void note_slot(irtx_module *handle, Value user, uint32_t slot) {
    const Module *module = handle->module;
    Value value = slot < slot_count(module, user) ? *slot_address(module, user, slot) : 0;
    const Facts *known = facts_of(handle, user);
    Value old = slot < known->slot_capacity ? known->slots[slot].value : 0;
    if (old == value)
        return;
    if (old)
        forget_slot(handle, &known->slots[slot]);
    if (!has_use_list(module, value))
        return;
    Facts *owner = facts_to_change(handle, user), *facts = facts_to_change(handle, value);
    if (slot >= owner->slot_capacity)
        owner->slots =
            grow_in_arena(handle, owner->slots, &owner->slot_capacity, slot_count(module, user), sizeof(NotedSlot));
    bool is_mention = is_only_mention(module, (Use){user, slot}, value);
    UseList *list = is_mention ? &facts->mentions : &facts->uses;
    if (list->count == list->capacity)
        list->items = grow_in_arena(handle, list->items, &list->capacity, list->count + 1, sizeof(Use));
    owner->slots[slot] = (NotedSlot){value, list->count, is_mention};
    list->items[list->count++] = (Use){user, slot};
    if (value_tag(value) == VALUE_CONSTANT && facts->uses.count + facts->mentions.count == 1)
        note_slots(handle, value);
}

void note_slots(irtx_module *handle, Value user) {
    uint32_t count = slot_count(handle->module, user);
    for (uint32_t slot = 0; slot < count || slot < facts_of(handle, user)->slot_capacity; slot++)
        note_slot(handle, user, slot);
}

void forget_slots(irtx_module *handle, Value user) {
    const Facts *facts = facts_of(handle, user);
    for (uint32_t slot = 0; slot < facts->slot_capacity; slot++)
        if (facts->slots[slot].value)
            forget_slot(handle, &facts->slots[slot]);
}
