// Such a symbol ends in the bytes that the C parameters take, as in _f@12. LLVM counts the lowered parameters instead,
// among which there can be padding, or an address in the place of an object.
#include "passes/abi/decoration.h"

static uint64_t slot_bytes(Module *module, TypeId type) {
    return align_up(layout_size(module->layout, type), 4);
}

static uint64_t bytes_in_c(Module *module, const Plan *plan) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < plan->count; i++)
        bytes += i == plan->sret_index ? 0 : slot_bytes(module, plan->arguments[i].object);
    return bytes;
}

// Whether every LLVM that may compile the module counts that many. Before version 14, it counts an sret pointer too.
static bool llvm_counts(Classifier *classifier, const Plan *plan, uint64_t expected) {
    Module *module = classifier->module;
    Signature lowered = {.parameters = plan->lowered_parameters};
    List types = type_members(module, plan->lowered_type);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < types.count; i++) {
        AttributeSet set = signature_parameter(module, &lowered, i);
        const Attribute *byval = attributes_find(module, set, ATTRIBUTE_byval);
        if (!attributes_find(module, set, ATTRIBUTE_sret))
            bytes += slot_bytes(module, byval ? attribute_pointee(module, byval, types.items[i]) : types.items[i]);
        else if (!llvm_is_at_least(classifier, 14))
            return false;
    }
    return bytes == expected;
}

// A parameter with no C type may have no size either.
static bool has_sized_parameters(const Module *module, const Plan *plan) {
    for (uint32_t i = 0; i < plan->count; i++) {
        const Type *type = type_of(module, plan->arguments[i].object);
        if (!type->is_sized || type->has_scalable)
            return false;
    }
    return true;
}

void decorate_name(Classifier *classifier, Value function, const Plan *plan) {
    Module *module = classifier->module;
    const Global *global = global_of(module, function);
    bool is_fastcall = plan->convention == CONVENTION_x86_fastcallcc;
    if ((!is_fastcall && plan->convention != CONVENTION_x86_stdcallcc) || classifier->target->format != FORMAT_COFF)
        return;
    // LLVM leaves a literal name as it is, and one that MSVC's C++ has mangled.
    Symbol old_name = global->name;
    Text text = symbol_text(module, old_name);
    if (!old_name || global_is_local(global) || text_starts_with(text, "\1") || text_starts_with(text, "?") ||
        !has_sized_parameters(module, plan))
        return;
    uint64_t bytes = bytes_in_c(module, plan);
    if (llvm_counts(classifier, plan, bytes))
        return;
    Symbol name = symbol_of(module, arena_format(module->context, "\1%s%s@%llu", is_fastcall ? "@" : "_",
                                                 symbol_string(module, old_name), (unsigned long long)bytes));
    global_rename(module, function, name);
    if (global->comdat == old_name)
        map_set(module->context, &classifier->renamed_comdats, old_name, name);
}

static void follow_comdat_name(const Classifier *classifier, Symbol *name) {
    Symbol renamed = map_get(&classifier->renamed_comdats, *name);
    if (renamed)
        *name = renamed;
}

void rename_decorated_comdats(Classifier *classifier) {
    Module *module = classifier->module;
    for (uint32_t i = 0; i < module->comdats.count; i++)
        follow_comdat_name(classifier, &module->comdats.items[i].name);
    FOR_EACH_GLOBAL(value, module) {
        follow_comdat_name(classifier, &global_of(module, value)->comdat);
    }
}
