// Gives each global that the linked code mentions its record in the result.
//
// A definition overwrites the record that it replaces, so the uses need no change. Only where the type of the address
// differs, as it can with typed pointers, are the uses rewritten, all at once at the end.
#include "ir/remap.h"
#include "passes/link/state.h"
#include "passes/trim/internalize.h"

Value duplicate_global(Module *module, Value global) {
    Value duplicate = make_value(VALUE_GLOBAL, pool_add(module->context, &module->globals));
    *global_of(module, duplicate) = *global_of(module, global);
    return duplicate;
}

void drop_definition(Linker *linker, Value global) {
    Module *result = linker->result;
    Global *record = global_of(result, global);
    linker->has_leftovers |= !global_is_declaration(record);
    FOR_EACH_INST(value, result, record->body) {
        inst_of(result, value)->opcode = OP_NONE;
    }
    global_make_declaration(result, record);
}

// An alias is a second name for the bytes that its own module defines. Where another module's definition has taken
// their first name, it gets an internal copy of them.
static Value with_own_aliasees(void *data, Value value) {
    LinkInput *input = data;
    Module *from = input->from;
    if (value_tag(value) == VALUE_CONSTANT) {
        Constant shape = *constant_of(from, value);
        visit_constant(&(Visitor){from, from, input, .value = with_own_aliasees}, &shape);
        return constant_intern(from, &shape);
    }
    if (value_tag(value) != VALUE_GLOBAL || global_is_declaration(global_of(from, value)) ||
        is_linked_when_used(input, value))
        return value;
    if (!map_get(&input->own_copies, value)) {
        Value copy = duplicate_global(from, value);
        Global *record = global_of(from, copy);
        record->linkage = WORD_internal;
        record->visibility = record->storage = WORD_NONE;
        map_set(from->context, &input->own_copies, value, copy);
    }
    return map_get(&input->own_copies, value);
}

// A name that other modules can see stays as it is, and a local global that has it gives way.
static Value add_linked_global(LinkInput *input, const Global *own) {
    Module *to = input->to;
    Symbol name = result_symbol(input, own->name);
    Value holder = symbol_entry(to, name)->bindings[BINDING_GLOBAL];
    if (holder && (global_is_local(own) || global_is_intrinsic(own)))
        name = unused_name(to, name, BINDING_GLOBAL);
    else if (holder)
        global_rename(to, holder, unused_name(to, name, BINDING_GLOBAL));
    Value copy = make_value(VALUE_GLOBAL, pool_add(to->context, &to->globals));
    global_rename(to, copy, name);
    return copy;
}

static void note_declaration(LinkInput *input, Value counterpart, const Global *own) {
    const Global *other = global_of(input->to, counterpart);
    if (!global_is_declaration(own) && !global_is_declaration(other))
        return;
    TypeId own_type = clone_type(&input->cloner, own->value_type);
    Declaration declaration = global_is_declaration(own)
                                  ? (Declaration){counterpart, own_type, result_place(input, own->place)}
                                  : (Declaration){counterpart, other->value_type, other->place};
    if (own_type != other->value_type)
        vector_push(input->to->context, &input->linker->declarations, declaration);
}

static Value cast_address(Module *module, Value global, TypeId type) {
    bool changes_space = type_address_space(module, type) != type_address_space(module, value_type(module, global));
    return constant_cast(module, changes_space ? OP_addrspacecast : OP_bitcast, global, type);
}

static Value record_for_definition(LinkInput *input, const Global *own, Value counterpart, TypeId type) {
    Module *to = input->to;
    if (!counterpart)
        return add_linked_global(input, own);
    drop_definition(input->linker, counterpart);
    if (can_stand_for(to, type, value_type(to, counterpart)))
        return counterpart;
    global_remove(to, counterpart);
    Value copy = add_linked_global(input, own);
    map_set(to->context, &input->linker->replacements, counterpart, copy);
    return copy;
}

Value link_global_for_cloner(void *data, Value global) {
    LinkInput *input = data;
    Module *from = input->from, *to = input->to;
    Global *own = global_of(from, global);
    Value counterpart = counterpart_of(input, global);
    TypeId type = clone_type(&input->cloner, own->type);
    bool is_linked = !input->are_globals_closed && is_linked_when_used(input, global);
    if (counterpart)
        note_declaration(input, counterpart, own);
    if (counterpart && !is_linked)
        return cast_address(to, counterpart, type);
    Value copied = global;
    if (!is_linked && !global_is_declaration(own)) {
        copied = duplicate_global(from, global); // an alias may still need the definition
        global_make_declaration(from, global_of(from, copied));
    }
    Value copy = record_for_definition(input, own, counterpart, type);
    global_of(to, copy)->type = type;
    cloner_copy_global_to(&input->cloner, copied, copy);
    side_set(from->context, &input->copies, value_index(global), copy);
    if (is_linked && (own->kind == GLOBAL_ALIAS || own->kind == GLOBAL_IFUNC))
        own->initializer = with_own_aliasees(input, own->initializer);
    return copy;
}

// Comdats are judged whole, so the members that were there before count too, and are preserved.
static void internalize_copies(LinkInput *input, uint32_t first) {
    Linker *linker = input->linker;
    Module *to = input->to;
    Context *context = input->from->context;
    IdVector globals = {0};
    Map is_new = {0}, is_seen = {0};
    Internalizing job = {to, &linker->comdat_positions, input->from, .preserved = {0}};
    for (uint32_t i = first; i < linker->order.count; i++) {
        Value global = linker->order.items[i];
        vector_push(context, &globals, global);
        map_set(context, &is_new, global, true);
    }
    for (uint32_t i = first; i < linker->order.count; i++) {
        Symbol comdat = comdat_around(to, linker->order.items[i]);
        FOR_EACH_LINK(link, &linker->comdat_members, map_get(&is_seen, comdat) ? 0 : comdat) {
            if (map_get(&is_new, link->target) || !global_of(to, link->target)->kind)
                continue;
            vector_push(context, &globals, link->target);
            map_set(context, &job.preserved, link->target, true);
        }
        map_set(context, &is_seen, comdat, true);
    }
    job.used = &linker->is_used;
    internalize_globals(&job, (List){globals.items, globals.count});
}

static void enrol_global(LinkInput *input, Value global) {
    Value copy = side_get(&input->copies, value_index(global));
    if (!copy)
        return;
    side_set(input->from->context, &input->copies, value_index(global), 0);
    if (!global_of(input->to, copy)->is_undeclared)
        vector_push(input->to->context, &input->linker->order, copy);
    join_comdat(input, global, copy);
}

// The input's order stays, as that of the variables in a section may matter. Duplicates follow.
void enrol_globals(LinkInput *input) {
    uint32_t first = input->linker->order.count;
    FOR_EACH_GLOBAL(global, input->from) {
        enrol_global(input, global);
    }
    for (uint32_t index = 1; index < input->from->globals.count; index++)
        enrol_global(input, make_value(VALUE_GLOBAL, index));
    if (input->options & LINK_INTERNALIZE)
        internalize_copies(input, first);
}

static void put_globals_in_order(Linker *linker) {
    Module *result = linker->result;
    IdVector last_mentions = {0};
    for (uint32_t i = 0; i < linker->order.count; i++)
        side_set(result->context, &last_mentions, value_index(linker->order.items[i]), i);
    for (uint32_t i = 0; i < linker->order.count; i++)
        if (side_get(&last_mentions, value_index(linker->order.items[i])) == i)
            vector_push(result->context, &result->global_order, linker->order.items[i]);
    vector_free(result->context, &last_mentions);
}

static bool is_address_of_dropped_block(const Module *module, Value value) {
    const Constant *address = as_constant(module, value, CONSTANT_BLOCK_ADDRESS);
    return address && !as_inst(module, address->block, OP_block);
}

// Nothing can jump to a block that is gone. Its address becomes 1, as in LLVM.
static Value mend_linked_constant(void *data, Value original, Value mapped) {
    Linker *linker = data;
    Module *result = linker->result;
    TypeId type = value_type(result, original);
    if (is_address_of_dropped_block(result, original))
        return constant_cast(result, OP_inttoptr, constant_integer(result, TYPE_I32, 1), type);
    Value replacement = map_get(&linker->replacements, original);
    return replacement ? cast_address(result, replacement, type) : mapped;
}

// A replacement is newer than what it replaces, so going backwards finds the end of each chain in one step.
void resolve_replacements(Linker *linker) {
    Module *result = linker->result;
    for (uint32_t index = result->globals.count; linker->replacements.count && --index;) {
        Value global = make_value(VALUE_GLOBAL, index);
        Value next = map_get(&linker->replacements, global), last = map_get(&linker->replacements, next);
        if (last)
            map_set(result->context, &linker->replacements, global, last);
    }
}

// `nocallback` promises that a function never calls into the caller's module, which now holds more.
static void remove_callback_promises(Module *module) {
    FOR_EACH_GLOBAL(value, module) {
        Signature *signature = &global_of(module, value)->signature;
        if (!global_of(module, value)->intrinsic)
            signature->function = attributes_remove(module, signature->function, ATTRIBUTE_nocallback);
    }
    for (uint32_t index = 1; index < module->call_sites.count; index++) {
        Signature *signature = &pool_at(&module->call_sites, index)->signature;
        signature->function = attributes_remove(module, signature->function, ATTRIBUTE_nocallback);
    }
}

void finish_linked_globals(Linker *linker) {
    Module *result = linker->result;
    put_globals_in_order(linker);
    remove_callback_promises(result);
    bool needs_mending = linker->replacements.count;
    for (uint32_t index = 1; !needs_mending && index < result->constants.count; index++)
        needs_mending = is_address_of_dropped_block(result, make_value(VALUE_CONSTANT, index));
    if (needs_mending)
        module_map_constants(result, mend_linked_constant, linker);
    IdVector unwanted = {0};
    for (uint32_t i = 0; i < linker->evicted.count; i++) {
        const Global *member = global_of(result, linker->evicted.items[i]);
        if (member->kind && !member->comdat && (global_is_declaration(member) || global_is_local(member)))
            vector_push(result->context, &unwanted, linker->evicted.items[i]);
    }
    remove_unused_globals(result, (List){unwanted.items, unwanted.count}, list_of(result, 0));
    vector_free(result->context, &unwanted);
}
