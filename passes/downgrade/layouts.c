// Gives a module the data layout of the older version, and keeps every size and offset that it had.
// A code generator ignores the module's string and puts in its own, so the string alone would not do.
#include "passes/downgrade/downgrade.h"
#include "passes/relayout/relayout.h"

static bool has_specification(const char *layout, Text specification) {
    for (Text rest = text_of(layout); rest.size;) {
        Text own = text_split(&rest, '-');
        if (own.size == specification.size && memcmp(own.data, specification.data, own.size) == 0)
            return true;
    }
    return false;
}

// `built_in` is the version's own layout, or NULL. The result is empty if the specification goes.
static Text older_specification(Downgrade *downgrade, const char *built_in, Text text) {
    Version version = downgrade->version;
    text = specification_in_version(downgrade->triple, text, version);
    bool is_late = built_in && !has_specification(built_in, text) && text_is(text, "i128:128") &&
                   has_specification(target_layout_string(downgrade->target, NEWEST_LLVM), text);
    if (is_late || (text_starts_with(text, "F") && version < FIRST_FUNCTION_POINTER_ALIGNMENT) ||
        (text_starts_with(text, "G") && version < FIRST_GLOBALS_ADDRESS_SPACE))
        return text_of("");
    Version from = text_is(text, "m:l") ? FIRST_GOFF_MANGLING : text_is(text, "m:a") ? FIRST_XCOFF_MANGLING : 0;
    if (version < from)
        refuse_construct(downgrade, downgrade->module->layout->place, "the mangling in this data layout", from);
    return text;
}

// The oldest version that gives the target this layout, or 0.
static Version first_with_layout(const Target *target, const char *layout) {
    for (Version version = OLDEST_LLVM; target && version <= NEWEST_LLVM; version++) {
        const char *text = target_layout_string(target, version);
        if (text && strcmp(text, layout) == 0)
            return version;
    }
    return 0;
}

static const char *edited_layout(Downgrade *downgrade, const char *built_in, const char *layout) {
    Output output = {.context = downgrade->module->context};
    for (Text rest = text_of(layout); rest.size;) {
        Text specification = older_specification(downgrade, built_in, text_split(&rest, '-'));
        put_string(&output, output.size && specification.size ? "-" : "");
        put_text(&output, specification);
    }
    return output_finish(&output).data;
}

static bool is_scalar_realigned(LayoutComparison *change, TypeId type) {
    const Module *module = change->one->module;
    bool has_entry = type_is_integer(module, type) || type_is_float(type) || type_is_vector(module, type);
    return has_entry && layout_alignment(change->one, type) != layout_alignment(change->other, type);
}

// An aggregate that holds a realigned scalar, or an object that takes its alignment from one; 0 if there is neither.
static TypeId find_realigned_memory(const Downgrade *downgrade, LayoutComparison *change) {
    Module *module = change->one->module;
    for (TypeId type = 1; type < module->types.count; type++) {
        const Type *record = type_of(module, type);
        List parts = record->kind == TYPE_ARRAY ? (List){&record->element, 1} : type_members(module, type);
        for (uint32_t i = 0; type_is_aggregate(module, type) && i < parts.count; i++)
            if (is_scalar_realigned(change, parts.items[i]))
                return type;
    }
    for (uint32_t index = 1; index < module->attributes.count; index++) {
        const Attribute *attribute = attribute_of(module, index);
        if (attribute->type && attribute_is(attribute, PASSES_POINTEE) && is_scalar_realigned(change, attribute->type))
            return attribute->type;
    }
    FOR_EACH_GLOBAL(value, module) {
        const Global *variable = as_global(module, value, GLOBAL_VARIABLE);
        if (variable && !variable->alignment && is_scalar_realigned(change, variable->value_type))
            return variable->value_type;
    }
    for (TypeId type = 1; type < module->types.count; type++) {
        uint32_t uses = side_get(&downgrade->survey.layout_uses, type);
        if (uses && is_scalar_realigned(change, type) && ((uses & ALIGNS_BY_TYPE) || !layouts_agree(change, type)))
            return type;
    }
    return 0;
}

static void refuse_resized_pointers(Downgrade *downgrade, const LayoutComparison *change) {
    Module *module = downgrade->module;
    for (TypeId type = 1; type < module->types.count; type++) {
        uint32_t space = type_is_pointer(module, type) ? type_address_space(module, type) : 0;
        if (layout_pointer_bits(change->one, space) != layout_pointer_bits(change->other, space))
            module_error(module, type_of(module, type)->place,
                         "LLVM %u does not know that a pointer in address space %u has %u bits", downgrade->version,
                         space, layout_pointer_bits(change->one, space));
    }
}

// Gives whether the module had to be rewritten.
static bool keep_layout_under(Downgrade *downgrade, DataLayout *old, const char *text) {
    Module *module = downgrade->module;
    if (symbol_is(module, old->text, text))
        return false;
    Relayout relayout =
        relayout_create(old, "downgrade", arena_format(module->context, "in LLVM %u", downgrade->version));
    relayout.flattener.i128.comparison.other = NULL; // the version is known, so there is no doubt to warn of
    relayout_compare_with(&relayout, text);
    refuse_resized_pointers(downgrade, relayout.comparisons);
    if (!find_realigned_memory(downgrade, relayout.comparisons))
        return false;
    tally_construct(downgrade, TREATMENT_EXPANDED, "the layout of memory");
    spell_out_pointee_attributes(module);
    relayout_module(&relayout, NULL, NULL);
    survey_bodies(&downgrade->survey, module);
    return true;
}

// With no triple, llc compiles for the machine that it runs on, which may be an x86.
static void keep_layout_for_any_host(Downgrade *downgrade) {
    Module *module = downgrade->module;
    const char *own = symbol_string(module, module->data_layout);
    if (!lacks_meaning(downgrade, FIRST_X86_WHOLE_I128_ARGUMENT))
        return;
    if (has_specification(own, text_of("i128:128")))
        keep_layout_under(downgrade, module->layout, arena_format(module->context, "%s-i128:64", own));
    if (*own)
        return;
    LayoutComparison change = {.one = layout_parse(module, text_of("i64:64-i128:128"), NO_PLACE),
                               .other = layout_parse(module, text_of("i64:64"), NO_PLACE)};
    TypeId type = find_realigned_memory(downgrade, &change);
    if (type && type_is_aggregate(module, type) && type_of(module, type)->is_sized && !layouts_agree(&change, type))
        module_warn(module, type_of(module, type)->place,
                    "the module names no target, and on x86 LLVM %u lays out '%s' otherwise; give -mtriple",
                    downgrade->version, type_string(module, type));
}

void downgrade_layout(Downgrade *downgrade) {
    Module *module = downgrade->module;
    const Target *target = downgrade->target;
    const char *own = symbol_string(module, module->data_layout);
    const char *built_in = target ? target_layout_string(target, downgrade->version) : NULL;
    if (!symbol_text(module, module->triple).size)
        keep_layout_for_any_host(downgrade);
    if (!*own) {
        const char *meant = built_in ? target_layout_string(target, downgrade->origin) : NULL;
        if (meant && keep_layout_under(downgrade, layout_parse(module, text_of(meant), NO_PLACE), built_in))
            module_set_layout(module, layout_parse(module, text_of(built_in), NO_PLACE));
        return;
    }
    Version first = built_in ? first_with_layout(target, own) : 0;
    const char *compiled = first ? built_in : edited_layout(downgrade, built_in, own);
    keep_layout_under(downgrade, module->layout, compiled);
    if (first ? first > downgrade->version : strcmp(own, compiled) != 0) {
        tally_construct(downgrade, TREATMENT_RESPELLED, "the data layout");
        module_set_layout(module, layout_parse(module, text_of(compiled), module->layout->place));
    }
    if (module->layout->versions.from > downgrade->version)
        refuse_construct(downgrade, module->layout->place,
                         arena_format(module->context, "'%s' in a data layout", module->layout->odd_part),
                         module->layout->versions.from);
}
