// Merges the module flags by their behaviours (LangRef, "Module Flags Metadata").
#include "passes/link/state.h"

static bool flag_appends(int64_t behaviour) {
    return behaviour == FLAG_APPEND || behaviour == FLAG_APPEND_UNIQUE;
}

// LLVM has changed the behaviour of a few flags, and gives old modules the new one as it reads them. `other` is the
// behaviour on the other side. Min came in with opaque pointers.
static uint32_t upgraded_behaviour(const Module *result, Symbol name, uint32_t behaviour, uint32_t other) {
    Text text = symbol_text(result, name);
    bool has_min = other == FLAG_MIN || has_opaque_pointers(result);
    if (text_is(text, "PIC Level") && (behaviour == FLAG_ERROR || behaviour == FLAG_MAX))
        return has_min ? FLAG_MIN : FLAG_MAX;
    if (behaviour != FLAG_ERROR)
        return behaviour;
    if (has_min && (text_is(text, "branch-target-enforcement") || text_starts_with(text, "sign-return-address")))
        return FLAG_MIN;
    return text_is(text, "PIE Level") ? FLAG_MAX : behaviour;
}

static void append_to_flag(LinkInput *input, Gathering *flag, Value tuple) {
    Context *context = input->to->context;
    List items = tuple_operands(input->from, tuple);
    for (uint32_t i = 0; i < items.count; i++) {
        Value item = link_operand(input, items.items[i]);
        if (flag->behaviour == FLAG_APPEND_UNIQUE)
            gather_once(context, &input->linker->flags, flag, item);
        else
            vector_push(context, &flag->items, item);
    }
}

static void set_flag(LinkInput *input, Gathering *flag, const ModuleFlag *own, Place place) {
    flag->behaviour = (uint32_t)own->behaviour;
    flag->place = place;
    flag->items.count = 0;
    if (flag_appends(own->behaviour)) {
        append_to_flag(input, flag, own->value);
        return;
    }
    Value value = link_operand(input, own->value);
    vector_push(input->to->context, &flag->items, value);
}

static void report_flag(const Module *result, const Gathering *flag, Place place, const char *difference,
                        bool is_error) {
    module_note(result, flag->place, "it is set here before");
    (is_error ? module_error : module_warn)(result, place, "the module flag \"%s\" has two %s",
                                            symbol_string(result, flag->name), difference);
}

static uint64_t flag_number(const Module *result, const Gathering *flag, Value value, Place place) {
    int64_t number = 0;
    if (!constant_as_integer(result, value, &number))
        report_flag(result, flag, place, "values, which must be integers", true);
    uint64_t bits = type_of(result, value_type(result, value))->count;
    return bits < 64 ? (uint64_t)number & (((uint64_t)1 << bits) - 1) : (uint64_t)number;
}

static void merge_flag(LinkInput *input, Gathering *flag, const ModuleFlag *own, Place place) {
    Module *to = input->to;
    uint32_t first = upgraded_behaviour(to, flag->name, flag->behaviour, (uint32_t)own->behaviour);
    uint32_t second = upgraded_behaviour(to, flag->name, (uint32_t)own->behaviour, flag->behaviour);
    if (first != second && (first == FLAG_OVERRIDE || second == FLAG_OVERRIDE)) {
        if (second == FLAG_OVERRIDE)
            set_flag(input, flag, own, place);
        return;
    }
    bool warns = first == FLAG_WARNING || second == FLAG_WARNING;
    flag->behaviour = first == FLAG_WARNING ? second : first;
    if (first != second && !(warns && flag->behaviour >= FLAG_MAX))
        report_flag(to, flag, place, "behaviours", true);
    if (flag_appends(first)) {
        append_to_flag(input, flag, own->value);
        return;
    }
    Value kept = flag->items.items[0], value = link_operand(input, own->value);
    if (value != kept && (warns || flag->behaviour < FLAG_MAX))
        report_flag(to, flag, place, "values", !warns);
    if (flag->behaviour < FLAG_MAX)
        return;
    uint64_t number = flag_number(to, flag, value, place), kept_number = flag_number(to, flag, kept, place);
    if (flag->behaviour == FLAG_MAX ? number > kept_number : number < kept_number) {
        flag->items.items[0] = value;
        flag->place = place;
    }
}

void link_module_flags(LinkInput *input) {
    Linker *linker = input->linker;
    Module *from = input->from, *to = input->to;
    List nodes = named_metadata_nodes(from, SYMBOL_llvm_module_flags);
    linker->flagged_input_count += nodes.count > 0;
    for (uint32_t i = 0; i < nodes.count; i++) {
        Place place = result_place(input, node_of(from, nodes.items[i])->place);
        ModuleFlag own;
        if (!read_module_flag(from, nodes.items[i], &own) || own.behaviour < FLAG_ERROR || own.behaviour > FLAG_MIN)
            module_fail(to, place, "a module flag must hold a behaviour from 1 to %d, a name and a value", FLAG_MIN);
        if (own.behaviour == FLAG_REQUIRE) {
            Value node = clone_value(&input->cloner, nodes.items[i]);
            vector_push(to->context, &linker->requirements, node);
            continue;
        }
        Gathering *flag = gathering_named(to->context, &linker->flags, result_symbol(input, own.name), place);
        if (flag->input_count++)
            merge_flag(input, flag, &own, place);
        else
            set_flag(input, flag, &own, place);
    }
}

// A module that has flags, but not this one, counts as 0 for a minimum.
static Value final_flag_value(Linker *linker, Gathering *flag) {
    Module *result = linker->result;
    if (flag_appends(flag->behaviour))
        return node_add_tuple(result, flag->items.items, flag->items.count);
    Value value = flag->items.items[0];
    bool is_missing = flag->behaviour == FLAG_MIN && flag->input_count < linker->flagged_input_count;
    return is_missing && as_constant(result, value, CONSTANT_INTEGER)
               ? constant_integer(result, value_type(result, value), 0)
               : value;
}

// The verifier checks the requirements.
void finish_module_flags(Linker *linker) {
    Module *result = linker->result;
    Context *context = result->context;
    if (!linker->flagged_input_count)
        return;
    Gathering *list = gathering_named(context, &linker->named_metadata, SYMBOL_llvm_module_flags, NO_PLACE);
    for (uint32_t i = 0; i < linker->flags.all.count; i++) {
        Gathering *flag = &linker->flags.all.items[i];
        Value parts[] = {constant_integer(result, TYPE_I32, flag->behaviour), make_value(VALUE_NODE_STRING, flag->name),
                         final_flag_value(linker, flag)};
        Value node = node_add_tuple(result, parts, COUNT_OF(parts));
        node_of(result, node)->place = flag->place;
        vector_push(context, &list->items, node);
    }
    for (uint32_t i = 0; i < linker->requirements.count; i++)
        gather_once(context, &linker->named_metadata, list, linker->requirements.items[i]);
}
