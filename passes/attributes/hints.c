// Drops hints, and knows the cases where one is more than a hint.
#include "passes/attributes/hints.h"

#include "ir/target/target.h"

typedef struct {
    const Module *module;
    AttributeSet set;
    NeededHints needed;
} HintFilter;

// A label, an assignment or a directive may define a symbol, which a second copy of the text would define again.
static bool asm_may_define_symbol(Text text) {
    bool starts_statement = true, is_in_operand = false; // an operand is like ${0:w}
    for (size_t at = 0; at < text.size; at++) {
        char character = text.data[at];
        is_in_operand = is_in_operand ? character != '}' : character == '{' && at && text.data[at - 1] == '$';
        if (!is_in_operand && (character == ':' || character == '=' || (character == '.' && starts_statement)))
            return true;
        if (character != ' ' && character != '\t')
            starts_statement = character == '\n' || character == ';';
    }
    return false;
}

// LangRef, "Supported Constraint Code List": i, n and s take a constant, and e, Z and I to P one in a target's range.
// The operand may become a constant only when its function is inlined.
static bool asm_needs_constant(Text constraints) {
    while (constraints.size) {
        Text codes = text_split(&constraints, ',');
        size_t count = 0;
        while (count < codes.size && codes.data[count] && strchr("inseZIJKLMNOP", codes.data[count]))
            count++;
        if (count && count == codes.size)
            return true;
    }
    return false;
}

// The answer is for the whole module, as an attribute of any caller, or of a caller's caller, can decide whether the
// code is copied.
static bool depends_on_inlining(const Module *module) {
    for (uint32_t i = 1; i < module->constants.count; i++) {
        const Constant *constant = pool_at(&module->constants, i);
        if (constant->kind == CONSTANT_ASM && (asm_may_define_symbol(symbol_text(module, constant->text)) ||
                                               asm_needs_constant(symbol_text(module, constant->constraints))))
            return true;
    }
    for (uint32_t i = 1; i < module->globals.count; i++) {
        const Global *global = pool_at(&module->globals, i);
        if (global_is_intrinsic(global) && intrinsic_is(global->intrinsic, READS_FRAME))
            return true;
        // The code generator refuses a call of such a function, so the optimiser must prove each one dead.
        if (attributes_find_string(module, global->signature.function, SYMBOL_dontcall_error))
            return true;
    }
    return false;
}

NeededHints hints_needed_in_module(const Module *module) {
    NeededHints needed = depends_on_inlining(module) ? NEEDS_INLINING_HINTS : 0;
    // A void call with this bundle must be noreturn, or its callee must.
    if (module_may_have_bundle(module, SYMBOL_clang_arc_attachedcall))
        needed |= NEEDS_NORETURN;
    const InstructionSet *instruction_set = module_instruction_set(module);
    if (instruction_set && instruction_set->unwinding_needs_runtime)
        needed |= NEEDS_NOUNWIND;
    // Of another architecture, irtx does not know what its code would ask of a run-time library.
    if (!instruction_set && symbol_text(module, module->triple).size)
        needed |= NEEDS_NOUNWIND | NEEDS_COPY_ALIGN;
    return needed;
}

// Without `align`, such a pointer is taken to have the alignment of its type, which can be larger.
static bool passes_pointee(const Module *module, AttributeSet set) {
    return attributes_find_trait(module, set, PASSES_POINTEE);
}

static bool needs_alignment(const Module *module, NeededHints in_module, const AttributePlace *place,
                            AttributeSet set) {
    // A GPU's runtime allocates what a kernel's parameters point to.
    if (passes_pointee(module, set) ||
        (place->signature->convention && convention_is(place->signature->convention, IS_KERNEL)))
        return true;
    const Global *callee = place->call ? called_function(module, place->call) : NULL;
    if (!callee || !global_is_intrinsic(callee))
        return callee && passes_pointee(module, signature_parameter(module, &callee->signature, place->parameter));
    // An unaligned copy may become a call of memcpy, which a freestanding program may not have.
    return !intrinsic_is(callee->intrinsic, DEFAULTS_TO_UNALIGNED) || (in_module & NEEDS_COPY_ALIGN) ||
           attributes_find_string(module, place->global->signature.function, SYMBOL_no_builtins);
}

// The body of a naked function makes sense only as a function of its own, and inlining takes code out of its section.
// A call of an alwaysinline function is noinline where the body must not go.
static bool needs_noinline(const Module *module, const AttributePlace *place) {
    const Global *function = place->call ? called_function(module, place->call) : place->global;
    return function && (function->section || attributes_find(module, function->signature.function, ATTRIBUTE_naked) ||
                        attributes_find(module, function->signature.function, ATTRIBUTE_alwaysinline));
}

NeededHints hints_needed_at(const Module *module, NeededHints in_module, const AttributePlace *place,
                            AttributeSet set) {
    if (place->position == ON_FUNCTION)
        return in_module | NEEDS_ALIGN |
               (attributes_find(module, set, ATTRIBUTE_noinline) && needs_noinline(module, place) ? NEEDS_NOINLINE : 0);
    bool keeps_alignment = place->position == ON_PARAMETER && attributes_find(module, set, ATTRIBUTE_align) &&
                           needs_alignment(module, in_module, place, set);
    return in_module | (keeps_alignment ? NEEDS_ALIGN : 0);
}

// Of several values for one name, the last counts.
static bool has_idle_value(const HintFilter *filter, const Attribute *attribute) {
    const StringAttributeInfo *info = string_attribute_info(attribute);
    return info && *info->idle_value &&
           symbol_is(filter->module, attributes_find_string(filter->module, filter->set, attribute->name)->value,
                     info->idle_value);
}

// The needs that keep a hint.
static NeededHints needs_met_by(const Attribute *hint) {
    switch (hint->kind) {
    case ATTRIBUTE_align:
        return NEEDS_ALIGN;
    case ATTRIBUTE_noreturn:
        return NEEDS_NORETURN;
    case ATTRIBUTE_nounwind:
        return NEEDS_NOUNWIND;
    case ATTRIBUTE_noinline:
        return NEEDS_NOINLINE | NEEDS_INLINING_HINTS;
    default:
        return attribute_is(hint, STEERS_INLINING) ? NEEDS_INLINING_HINTS : 0;
    }
}

static AttributeId drop_if_hint(void *data, AttributeId id) {
    const HintFilter *filter = data;
    const Attribute *attribute = attribute_of(filter->module, id);
    if (attribute_is(attribute, IS_HINT))
        return filter->needed & needs_met_by(attribute) ? id : 0;
    return has_idle_value(filter, attribute) ? 0 : id;
}

AttributeSet attributes_without_hints(Module *module, AttributeSet set, NeededHints needed) {
    return attributes_map(module, set, drop_if_hint, &(HintFilter){module, set, needed});
}
