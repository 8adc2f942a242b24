// Keeps track of what `c-abi` has lowered, so that a later run lowers the rest of the result and nothing twice.
//
// The mark on a whole module stays only if every input has it. Otherwise it moves to the functions and the calls.
#include "ir/producer.h"
#include "passes/abi/marks.h"
#include "passes/abi/rewrite.h"
#include "passes/link/state.h"

static bool is_plain_call(const Module *module, Value function, Value inst, PlanSite *site) {
    return inst_is(inst_of(module, inst), IS_CALL) && describe_call(module, function, inst_of(module, inst), site);
}

static bool calls_lowered_function(const Module *module, const PlanSite *site) {
    return site->callee && is_marked_as_lowered(module, &global_of(module, site->callee)->signature);
}

// Within one module, the mark on a function speaks for its calls too. Linking may put another record in its place.
void note_lowering(LinkInput *input) {
    Linker *linker = input->linker;
    Module *from = input->from;
    Lowering lowering = named_metadata_find(from, SYMBOL_irtx_c_abi_mark) ? LOWERED_BY_C_ABI
                        : lowering_compiler(from)                         ? LOWERED_BY_COMPILER
                                                                          : LOWERED_BY_NOBODY;
    for (uint32_t i = 0; i < from->sources.count; i++)
        vector_push(input->to->context, &linker->lowerings, lowering);
    bool has_marks = false;
    for (AttributeId id = ATTRIBUTE_STRING; id < from->attributes.count; id++)
        has_marks |= attribute_of(from, id)->name == SYMBOL_irtx_c_abi;
    linker->has_lowered_functions |= has_marks || lowering == LOWERED_BY_C_ABI;
    FOR_EACH_GLOBAL(global, from) {
        FOR_EACH_INST(value, from, has_marks ? global_of(from, global)->body : 0) {
            PlanSite site;
            if (is_plain_call(from, global, value, &site) && calls_lowered_function(from, &site))
                mark_as_lowered(from, site.signature);
        }
    }
}

static Lowering lowering_at(const Linker *linker, Place place) {
    return place == NO_PLACE ? LOWERED_BY_NOBODY
                             : (Lowering)linker->lowerings.items[place_source_index(linker->result, place)];
}

static bool passes_in_same_way(const Module *module, AttributeSet one, AttributeSet other) {
    const Attribute *own = attributes_find_trait(module, one, AFFECTS_ABI);
    const Attribute *wanted = attributes_find_trait(module, other, AFFECTS_ABI);
    if (!own || !wanted)
        return own == wanted;
    return own->kind == wanted->kind && have_one_shape(module, own->type, wanted->type) &&
           (own->kind != ATTRIBUTE_byval ||
            attributes_find(module, one, ATTRIBUTE_align) == attributes_find(module, other, ATTRIBUTE_align));
}

static bool is_right_without_lowering(const Module *module, const PlanSite *site) {
    const Signature *callee = &global_of(module, site->callee)->signature;
    List arguments = call_arguments(module, site->call);
    for (uint32_t i = 0; i < arguments.count; i++) {
        bool is_variable = i >= type_members(module, callee->type).count;
        if ((is_variable && type_is_aggregate(module, value_type(module, arguments.items[i]))) ||
            !passes_in_same_way(module, signature_parameter(module, site->signature, i),
                                signature_parameter(module, callee, i)))
            return false;
    }
    return have_one_shape(module, site->signature->type, callee->type);
}

// `c-abi` would skip such a call, as it takes every call of a lowered function for lowered.
static void reject_unlowered_call(const Module *module, const PlanSite *site) {
    if (is_marked_as_lowered(module, site->signature) || !calls_lowered_function(module, site) ||
        is_right_without_lowering(module, site))
        return;
    module_note(module, global_of(module, site->callee)->place, "it is lowered here");
    module_fail(module, site->place,
                "'%s' has been through 'c-abi', and this call of it has not; lower each module before you link them",
                value_string(module, site->callee));
}

static void remove_module_mark(Linker *linker) {
    Module *result = linker->result;
    NamedMetadata *mark = named_metadata_find(result, SYMBOL_irtx_c_abi_mark);
    if (!mark)
        return;
    const NamedMetadata *end = &result->named_metadata.items[--result->named_metadata.count];
    memmove(mark, mark + 1, (size_t)(end - mark) * sizeof *mark);
    linker->has_leftovers = true;
}

void finish_lowering(Linker *linker) {
    Module *result = linker->result;
    bool is_mixed = false;
    for (uint32_t i = 0; i < linker->lowerings.count; i++)
        is_mixed |= linker->lowerings.items[i] != LOWERED_BY_C_ABI;
    if (!is_mixed || !linker->has_lowered_functions)
        return;
    remove_module_mark(linker);
    FOR_EACH_GLOBAL(global, result) {
        Global *function = as_global(result, global, GLOBAL_FUNCTION);
        if (function && !function->intrinsic && lowering_at(linker, function->place) == LOWERED_BY_C_ABI)
            mark_as_lowered(result, &function->signature);
    }
    FOR_EACH_GLOBAL(global, result) {
        Lowering lowering = lowering_at(linker, global_of(result, global)->place);
        FOR_EACH_INST(value, result, global_of(result, global)->body) {
            PlanSite site;
            if (!is_plain_call(result, global, value, &site))
                continue;
            if (lowering == LOWERED_BY_C_ABI)
                mark_as_lowered(result, site.signature);
            else if (lowering == LOWERED_BY_NOBODY)
                reject_unlowered_call(result, &site);
        }
    }
}
