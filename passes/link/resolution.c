// Decides which of an input's definitions go into the result (LangRef, "Linkage Types").
#include "passes/link/state.h"

static bool is_linkonce(const Global *global) {
    return global->linkage == WORD_linkonce || global->linkage == WORD_linkonce_odr;
}

static bool is_weak(const Global *global) {
    return global->linkage == WORD_weak || global->linkage == WORD_weak_odr;
}

// One name can be two intrinsics: LLVM changes their signatures, and mangles the names of structs into theirs. It reads
// an overloaded name with a number after it, and works out the suffixes anew.
static bool is_other_intrinsic(LinkInput *input, const Global *own, const Global *other) {
    Module *to = input->to;
    if (!global_is_intrinsic(own) || !global_is_intrinsic(other) || (own->is_undeclared && other->is_undeclared))
        return false;
    TypeId type = clone_type(&input->cloner, own->value_type);
    if (can_stand_for(to, type, other->value_type))
        return false;
    if (!intrinsic_is((Intrinsic)own->intrinsic, IS_OVERLOADED)) {
        module_note(to, other->place, "here it is '%s'", type_string(to, other->value_type));
        module_fail(to, result_place(input, own->place),
                    "the intrinsic '@%s' has two types; if the modules are for different versions of LLVM, bring the "
                    "newer one down with the pass 'downgrade'",
                    symbol_string(to, other->name));
    }
    return true;
}

void find_counterparts(LinkInput *input) {
    Module *from = input->from, *to = input->to;
    for (uint32_t index = 1; index < from->globals.count; index++) {
        const Global *own = pool_at(&from->globals, index);
        if (!own->kind || !own->name || global_is_local(own))
            continue;
        Value counterpart = global_find(to, symbol_text(from, own->name));
        const Global *other = global_of(to, counterpart);
        if (!counterpart || global_is_local(other))
            continue;
        if (own->linkage == WORD_appending && type_kind(to, other->value_type) == TYPE_ARRAY)
            unify_struct_types(input, type_of(from, own->value_type)->element, type_of(to, other->value_type)->element);
        else
            unify_struct_types(input, own->value_type, other->value_type);
        if (!is_other_intrinsic(input, own, other))
            side_set(from->context, &input->counterparts, index, counterpart);
    }
}

// Whether the input's definition takes the place of what the result has. Fails if both must be the only one.
static bool prevails(LinkInput *input, Value global) {
    Module *to = input->to;
    Value counterpart = counterpart_of(input, global);
    const Global *own = global_of(input->from, global), *other = global_of(to, counterpart);
    if (!counterpart || (input->options & LINK_OVERRIDE))
        return true;
    if (global_is_declaration_for_linker(own))
        return own->storage == WORD_dllimport ? global_is_declaration_for_linker(other) : global_is_declaration(other);
    if (global_is_declaration_for_linker(other))
        return true;
    if (own->linkage == WORD_common && other->linkage == WORD_common)
        return linked_variable_size(input->linker, input->from, own) > linked_variable_size(input->linker, to, other);
    if (own->linkage == WORD_common)
        return is_linkonce(other) || is_weak(other);
    if (own->linkage)
        return is_weak(own) && is_linkonce(other);
    if (other->linkage)
        return true;
    module_note(to, other->place, "the first definition is here");
    module_fail(to, result_place(input, own->place), "'%s' is defined twice", value_string(to, counterpart));
}

// What one module may not assume about a symbol, none may.
static void merge_properties(Global *own, Global *other) {
    if (own->kind == GLOBAL_VARIABLE && other->kind == GLOBAL_VARIABLE && !own->initializer && !other->initializer)
        own->is_constant = other->is_constant = own->is_constant && other->is_constant;
    if (own->linkage == WORD_common && other->linkage == WORD_common)
        own->alignment = other->alignment = own->alignment > other->alignment ? own->alignment : other->alignment;
    if (own->visibility == WORD_hidden || !other->visibility)
        other->visibility = own->visibility;
    own->visibility = other->visibility;
    if (own->unnamed_addr != other->unnamed_addr)
        own->unnamed_addr = other->unnamed_addr =
            own->unnamed_addr && other->unnamed_addr ? WORD_local_unnamed_addr : WORD_NONE;
}

static void choose_global(LinkInput *input, Value global) {
    side_set(input->from->context, &input->is_chosen, value_index(global), true);
    vector_push(input->from->context, &input->chosen, global);
}

// A comdat goes in whole, so one member brings those that would have waited for a use.
static void choose_with_comdat(LinkInput *input, Value global) {
    Symbol comdat = comdat_around(input->from, global);
    choose_global(input, global);
    FOR_EACH_LINK(link, &input->lazy_members, comdat) {
        if (prevails(input, link->target))
            choose_global(input, link->target);
    }
    map_set(input->from->context, &input->lazy_members.first, comdat, 0);
}

// The other members of a comdat that is never deduplicated may rely on the contents of a variable that loses its name.
static void keep_losing_member(LinkInput *input, Value global, bool input_wins) {
    Module *module = input_wins ? input->to : input->from;
    Value loser = input_wins ? counterpart_of(input, global) : global;
    if (!as_global(module, loser, GLOBAL_VARIABLE))
        module_fail(module, global_of(module, loser)->place,
                    "'%s' is defined twice in a 'nodeduplicate' comdat, where only a variable can be",
                    value_string(module, loser));
    Value spare = duplicate_global(module, loser);
    Global *record = global_of(module, spare);
    record->name = 0;
    record->attachments = 0;
    record->visibility = record->storage = WORD_NONE;
    record->linkage = WORD_private;
    if (!input_wins) {
        choose_global(input, spare);
        return;
    }
    vector_push(module->context, &input->linker->order, spare);
    if (record->comdat)
        links_add(module->context, &input->linker->comdat_members, record->comdat, spare);
}

static void consider_global(LinkInput *input, Value global) {
    Value counterpart = counterpart_of(input, global);
    Global *own = global_of(input->from, global), *other = global_of(input->to, counterpart);
    if ((input->options & LINK_ONLY_NEEDED) && (!counterpart || !global_is_declaration(other)))
        return;
    if (counterpart)
        merge_properties(own, other);
    bool waits_for_use = global_is_local(own) || is_linkonce(own) || own->linkage == WORD_available_externally;
    if (global_is_declaration(own) || (waits_for_use && !counterpart && !(input->options & LINK_OVERRIDE)))
        return;
    Symbol comdat = comdat_around(input->from, global);
    ComdatChoice choice = comdat ? (ComdatChoice)map_get(&input->comdat_choices, comdat) : COMDAT_FROM_INPUT;
    if (choice == COMDAT_FROM_RESULT)
        return;
    bool input_wins = prevails(input, global);
    if (counterpart && choice == COMDAT_FROM_BOTH && !global_is_declaration(other))
        keep_losing_member(input, global, input_wins);
    if (input_wins)
        choose_with_comdat(input, global);
}

static void check_appending_pair(LinkInput *input, Value global) {
    Value counterpart = counterpart_of(input, global);
    const Global *own = global_of(input->from, global), *other = global_of(input->to, counterpart);
    if (!counterpart || global_is_declaration(own) || global_is_declaration(other) ||
        (own->linkage == WORD_appending) == (other->linkage == WORD_appending))
        return;
    module_note(input->to, other->place, "the first definition is here");
    module_fail(input->to, result_place(input, own->place), "'%s' is defined twice, and only once as 'appending'",
                value_string(input->to, counterpart));
}

void choose_definitions(LinkInput *input) {
    Module *from = input->from;
    FOR_EACH_GLOBAL(global, from) {
        if (is_linkonce(global_of(from, global)) && comdat_around(from, global))
            links_add(from->context, &input->lazy_members, comdat_around(from, global), global);
    }
    FOR_EACH_GLOBAL(global, from) {
        check_appending_pair(input, global);
        if (global_of(from, global)->linkage != WORD_appending)
            consider_global(input, global);
        else if (global_is_declaration(global_of(input->to, counterpart_of(input, global))))
            choose_global(input, global);
    }
}

bool is_linked_when_used(LinkInput *input, Value global) {
    const Global *own = global_of(input->from, global);
    Value counterpart = counterpart_of(input, global);
    if (side_get(&input->is_chosen, value_index(global)) || global_is_local(own))
        return true;
    if (global_is_declaration(own) ||
        (counterpart && !global_is_declaration_for_linker(global_of(input->to, counterpart))))
        return false;
    if (!is_linkonce(own) && own->linkage != WORD_available_externally && !(input->options & LINK_ONLY_NEEDED))
        return false;
    choose_with_comdat(input, global);
    return true;
}
