// Chooses between the comdats of the input and of the result (LangRef, "Comdats").
#include "passes/link/state.h"

static Comdat *result_comdat(LinkInput *input, Symbol own_name) {
    Symbol name = interner_find(&input->to->interner, symbol_text(input->from, own_name));
    uint32_t position = map_get(&input->linker->comdat_positions, name);
    return position ? &input->to->comdats.items[position - 1] : NULL;
}

// A comdat has no place of its own, so its members stand for it.
static _Noreturn void reject_comdat(LinkInput *input, Symbol name, const char *problem) {
    Module *from = input->from, *to = input->to;
    Place place = input->cloner.first_place;
    FOR_EACH_GLOBAL(global, from) {
        if (global_of(from, global)->comdat == name) {
            place = result_place(input, global_of(from, global)->place);
            break;
        }
    }
    FOR_EACH_LINK(link, &input->linker->comdat_members, result_symbol(input, name)) {
        if (!link->next)
            module_note(to, global_of(to, link->target)->place, "the first comdat of that name is here");
    }
    module_fail(to, place, "cannot link the comdats named '$%s': %s", symbol_string(from, name), problem);
}

static const Global *comdat_key(LinkInput *input, const Module *module, Symbol own_name) {
    Value named = global_find(module, symbol_text(input->from, own_name));
    const Global *key = as_global(module, aliased_object(module, named), GLOBAL_VARIABLE);
    if (!key)
        reject_comdat(input, own_name, "to compare them, each needs a variable of that name");
    return key;
}

// Both spellings mean the same.
static Word comdat_selection(Word kind) {
    return kind == WORD_noduplicates ? WORD_nodeduplicate : kind;
}

static ComdatChoice compare_comdats(LinkInput *input, Comdat own, Word other_kind) {
    Word kind = comdat_selection(own.kind);
    if ((kind == WORD_any && other_kind == WORD_largest) || (kind == WORD_largest && other_kind == WORD_any))
        kind = WORD_largest;
    else if (kind != comdat_selection(other_kind))
        reject_comdat(input, own.name,
                      arena_format(input->from->context, "this one is '%s', and the first is '%s'",
                                   word_table[own.kind].name, word_table[other_kind].name));
    if (kind == WORD_any || kind == WORD_nodeduplicate)
        return kind == WORD_any ? COMDAT_FROM_RESULT : COMDAT_FROM_BOTH;
    uint64_t own_size = linked_variable_size(input->linker, input->from, comdat_key(input, input->from, own.name));
    uint64_t other_size = linked_variable_size(input->linker, input->to, comdat_key(input, input->to, own.name));
    if (kind != WORD_largest && own_size != other_size)
        reject_comdat(input, own.name, "their sizes must be the same, and are not");
    return own_size > other_size ? COMDAT_FROM_INPUT : COMDAT_FROM_RESULT;
}

// A local member has no successor in the other comdat, so it stays for whatever still uses it.
static void evict_members(Linker *linker, Symbol name) {
    Module *result = linker->result;
    uint32_t first = linker->evicted.count;
    FOR_EACH_LINK(link, &linker->comdat_members, name) {
        if (global_of(result, link->target)->kind && comdat_around(result, link->target) == name)
            vector_push(result->context, &linker->evicted, link->target);
    }
    map_set(result->context, &linker->comdat_members.first, name, 0);
    for (uint32_t i = first; i < linker->evicted.count; i++) {
        Global *member = global_of(result, linker->evicted.items[i]);
        member->comdat = 0;
        if (!global_is_local(member))
            drop_definition(linker, linker->evicted.items[i]);
    }
    linker->has_leftovers = true;
}

void choose_comdats(LinkInput *input) {
    Module *from = input->from;
    for (uint32_t i = 0; i < from->comdats.count; i++) {
        Comdat own = from->comdats.items[i];
        const Comdat *other = result_comdat(input, own.name);
        ComdatChoice choice = other ? compare_comdats(input, own, other->kind) : COMDAT_FROM_INPUT;
        map_set(from->context, &input->comdat_choices, own.name, choice);
        map_set(from->context, &input->comdat_kinds, own.name, own.kind);
        if (other && choice == COMDAT_FROM_INPUT)
            evict_members(input->linker, other->name);
    }
}

void check_exact_comdats(LinkInput *input) {
    Module *from = input->from;
    for (uint32_t i = 0; i < from->comdats.count; i++) {
        Comdat own = from->comdats.items[i];
        if (own.kind != WORD_exactmatch || map_get(&input->comdat_choices, own.name) != COMDAT_FROM_RESULT)
            continue;
        Value contents = comdat_key(input, from, own.name)->initializer;
        if (!contents || clone_value(&input->cloner, contents) != comdat_key(input, input->to, own.name)->initializer)
            reject_comdat(input, own.name, "their contents must be the same, and are not");
    }
}

void join_comdat(LinkInput *input, Value global, Value copy) {
    Linker *linker = input->linker;
    Module *to = input->to;
    Symbol name = comdat_around(to, copy);
    if (!name)
        return;
    links_add(to->context, &linker->comdat_members, name, copy);
    if (!global_of(to, copy)->comdat || !global_of(input->from, global)->comdat)
        return;
    if (!map_get(&linker->comdat_positions, name)) {
        vector_push(to->context, &to->comdats, (Comdat){.name = name});
        map_set(to->context, &linker->comdat_positions, name, to->comdats.count);
    }
    to->comdats.items[map_get(&linker->comdat_positions, name) - 1].kind =
        (Word)map_get(&input->comdat_kinds, global_of(input->from, global)->comdat);
}
