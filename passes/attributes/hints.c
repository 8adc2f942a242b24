// The list of hints, and the places where one of them is more than a hint.
#include "passes/attributes/hints.h"

// align, noinline and noreturn are hints in most places; drop_if_hint() has them.
static const bool is_hint_kind[ATTRIBUTE_STRING] = {
    // Promises about a value.
    [ATTRIBUTE_captures] = true,
    [ATTRIBUTE_dead_on_return] = true,
    [ATTRIBUTE_dead_on_unwind] = true,
    [ATTRIBUTE_dereferenceable] = true,
    [ATTRIBUTE_dereferenceable_or_null] = true,
    [ATTRIBUTE_initializes] = true,
    [ATTRIBUTE_noalias] = true,
    [ATTRIBUTE_nocapture] = true,
    [ATTRIBUTE_nofpclass] = true,
    [ATTRIBUTE_nofreeobj] = true,
    [ATTRIBUTE_nonnull] = true,
    [ATTRIBUTE_noundef] = true,
    [ATTRIBUTE_range] = true,
    [ATTRIBUTE_returned] = true,
    [ATTRIBUTE_writable] = true,
    // Promises about what a function does.
    [ATTRIBUTE_allocalign] = true,
    [ATTRIBUTE_allockind] = true,
    [ATTRIBUTE_allocptr] = true,
    [ATTRIBUTE_allocsize] = true,
    [ATTRIBUTE_argmemonly] = true,
    [ATTRIBUTE_builtin] = true,
    [ATTRIBUTE_coro_elide_safe] = true,
    [ATTRIBUTE_coro_only_destroy_when_complete] = true,
    [ATTRIBUTE_inaccessiblemem_or_argmemonly] = true,
    [ATTRIBUTE_inaccessiblememonly] = true,
    [ATTRIBUTE_memory] = true,
    [ATTRIBUTE_mustprogress] = true,
    [ATTRIBUTE_nocallback] = true,
    [ATTRIBUTE_nocreateundeforpoison] = true,
    [ATTRIBUTE_nodivergencesource] = true,
    [ATTRIBUTE_nofree] = true,
    [ATTRIBUTE_norecurse] = true,
    [ATTRIBUTE_nosync] = true,
    [ATTRIBUTE_nounwind] = true,
    [ATTRIBUTE_readnone] = true,
    [ATTRIBUTE_readonly] = true,
    [ATTRIBUTE_speculatable] = true,
    [ATTRIBUTE_willreturn] = true,
    [ATTRIBUTE_writeonly] = true,
    // Advice to the optimiser.
    [ATTRIBUTE_cold] = true,
    [ATTRIBUTE_hot] = true,
    [ATTRIBUTE_inlinehint] = true,
    [ATTRIBUTE_minsize] = true,
    [ATTRIBUTE_nomerge] = true,
    [ATTRIBUTE_nonlazybind] = true,
    [ATTRIBUTE_optdebug] = true,
    [ATTRIBUTE_optforfuzzing] = true,
    [ATTRIBUTE_optnone] = true,
    [ATTRIBUTE_optsize] = true,
};

static const char hint_strings[] =
    "alloc-family alloc-variant-zeroed approx-func-fp-math less-precise-fpmad no-infs-fp-math "
    "no-nans-fp-math no-signed-zeros-fp-math no-trapping-math tune-cpu unsafe-fp-math";

// String attributes that say nothing when they have this value.
static const struct {
    const char *name, *value;
} default_strings[] = {
    {"correctly-rounded-divide-sqrt-fp-math", "false"},
    {"disable-tail-calls", "false"},
    {"frame-pointer", "none"},
    {"no-jump-tables", "false"},
    {"stack-protector-buffer-size", "8"},
};

typedef struct {
    const Module *module;
    bool keeps_alignment, keeps_noreturn, keeps_noinline;
    const Attribute *defaults[COUNT_OF(default_strings)]; // those of the set that have their default value
} HintFilter;

// Without `align`, such a pointer is taken to have the alignment of its type, which can be larger.
static bool passes_pointee(const Module *module, AttributeSet set) {
    return attributes_find(module, set, ATTRIBUTE_sret) || attributes_find(module, set, ATTRIBUTE_byval) ||
           attributes_find(module, set, ATTRIBUTE_byref) || attributes_find(module, set, ATTRIBUTE_inalloca) ||
           attributes_find(module, set, ATTRIBUTE_preallocated);
}

// Other intrinsics may require an alignment, or without one assume that of the type, which can be larger.
static bool is_plain_memory_intrinsic(Text name) {
    return text_starts_with(name, "llvm.memcpy.p") || text_starts_with(name, "llvm.memmove.p") ||
           text_starts_with(name, "llvm.memset.p");
}

bool alignment_has_meaning(const Module *module, const AttributePlace *place, AttributeSet set) {
    if (place->position != ON_PARAMETER)
        return place->position == ON_FUNCTION;
    // A GPU's runtime allocates what a kernel's parameters point to.
    uint32_t convention = place->signature->convention;
    if (convention == CONVENTION_amdgpu_kernel || convention == CONVENTION_ptx_kernel ||
        convention == CONVENTION_spir_kernel || passes_pointee(module, set))
        return true;
    const Global *callee = place->call ? call_callee(module, place->call) : NULL;
    if (callee && global_is_intrinsic(module, callee))
        return !is_plain_memory_intrinsic(symbol_text(module, callee->name));
    return callee && passes_pointee(module, signature_parameter(module, &callee->signature, place->parameter));
}

static bool is_hint_string(const HintFilter *filter, const Attribute *attribute) {
    for (size_t i = 0; i < COUNT_OF(filter->defaults); i++)
        if (filter->defaults[i] && attributes_are_namesakes(filter->defaults[i], attribute))
            return true;
    return text_is_one_of(symbol_text(filter->module, attribute->name), hint_strings);
}

static AttributeId drop_if_hint(void *data, AttributeId id) {
    const HintFilter *filter = data;
    const Attribute *attribute = attribute_of(filter->module, id);
    switch (attribute->kind) {
    case ATTRIBUTE_align:
        return filter->keeps_alignment ? id : 0;
    case ATTRIBUTE_noreturn:
        return filter->keeps_noreturn ? id : 0;
    case ATTRIBUTE_noinline:
        return filter->keeps_noinline ? id : 0;
    case ATTRIBUTE_STRING:
        return is_hint_string(filter, attribute) ? 0 : id;
    default:
        return attribute->kind < ATTRIBUTE_STRING && is_hint_kind[attribute->kind] ? 0 : id;
    }
}

AttributeSet attributes_without_hints(Module *module, AttributeSet set, bool keeps_alignment, bool keeps_noreturn) {
    // The body of a naked function makes sense only as a function of its own.
    HintFilter filter = {
        module, keeps_alignment, keeps_noreturn, attributes_find(module, set, ATTRIBUTE_naked) != NULL, {0}};
    for (size_t i = 0; i < COUNT_OF(default_strings); i++) {
        const Attribute *attribute = attributes_find_string(module, set, default_strings[i].name);
        if (attribute && symbol_is(module, attribute->value, default_strings[i].value))
            filter.defaults[i] = attribute;
    }
    return attributes_map(module, set, drop_if_hint, &filter);
}
