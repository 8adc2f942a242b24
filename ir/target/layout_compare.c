// Compares types under two layouts, parts before wholes.
#include "ir/target/layout_compare.h"

#include "ir/spelling.h"

enum { LAYOUTS_NOT_COMPARED, LAYOUTS_AGREE, LAYOUTS_DIFFER };

static bool is_type_compared(void *data, TypeId type) {
    return ((LayoutComparison *)data)->answers.items[type] != LAYOUTS_NOT_COMPARED;
}

static bool parts_agree(LayoutComparison *comparison, TypeId type) {
    const Module *module = comparison->one->module;
    const Type *record = type_of(module, type);
    if (record->kind == TYPE_ARRAY || record->kind == TYPE_VECTOR)
        return comparison->answers.items[record->element] == LAYOUTS_AGREE;
    List fields = list_of(module, record->kind == TYPE_STRUCT ? record->members : 0);
    for (uint32_t i = 0; i < fields.count; i++)
        if (comparison->answers.items[fields.items[i]] != LAYOUTS_AGREE ||
            layout_field_offset(comparison->one, type, i) != layout_field_offset(comparison->other, type, i))
            return false;
    return true;
}

static void compare_type_layouts(void *data, TypeId type) {
    LayoutComparison *comparison = data;
    bool agrees =
        layout_size(comparison->one, type) == layout_size(comparison->other, type) && parts_agree(comparison, type);
    comparison->answers.items[type] = agrees ? LAYOUTS_AGREE : LAYOUTS_DIFFER;
}

bool layouts_agree(LayoutComparison *comparison, TypeId type) {
    if (!comparison->other)
        return true;
    Module *module = comparison->one->module;
    while (comparison->answers.count < module->types.count)
        vector_push(module->context, &comparison->answers, LAYOUTS_NOT_COMPARED);
    if (!is_type_compared(comparison, type))
        type_walk_parts(module, type, is_type_compared, compare_type_layouts, comparison);
    return comparison->answers.items[type] == LAYOUTS_AGREE;
}

// Besides x86. MIPS's O32 convention, which has a mangling of its own, was left as it was.
static bool architecture_gained_i128(Architecture architecture, const char *layout) {
    switch (architecture) {
    case ARCH_WASM32:
    case ARCH_WASM64:
    case ARCH_POWERPC64:
    case ARCH_SPARC:
    case ARCH_SPARC64:
    case ARCH_MIPS64:
        return strstr(layout, "-i64:64") && !strstr(layout, "m:m");
    default:
        return false;
    }
}

// Gives `layout` with i128:128 added, or NULL if LLVM would not add it under the module's triple.
static DataLayout *layout_with_i128_upgrade(DataLayout *layout) {
    Module *module = layout->module;
    const char *text = symbol_string(module, layout->text);
    Triple triple = triple_parse(symbol_text(module, module->triple));
    bool is_x86_triple =
        (triple.architecture == ARCH_X86_64 || triple.architecture == ARCH_I686) && triple.system != SYSTEM_IAMCU;
    // The triple may be missing, and the layout may be another target's. Address space 270 is x86's too.
    bool is_x86 = strstr(text, "-n8:16:32") && (is_x86_triple || layout_entry(layout, 'p', 270));
    bool is_other = layout->text == module->data_layout && architecture_gained_i128(triple.architecture, text);
    if (!(is_x86 || is_other) || layout_entry(layout, 'i', 128))
        return NULL;
    return layout_parse(module, text_of(arena_format(module->context, "%s-i128:128", text)), NO_PLACE);
}

I128Watch i128_watch(DataLayout *layout) {
    return (I128Watch){.comparison = {.one = layout, .other = layout_with_i128_upgrade(layout)}};
}

void i128_warn(I128Watch *watch, TypeId type, Place place) {
    Module *module = watch->comparison.one->module;
    if (map_get(&watch->warned, type))
        return;
    map_set(module->context, &watch->warned, type, 1);
    module_warn(module, place,
                "the layout of '%s' depends on the alignment of i128: irtx follows the data layout as written, but "
                "later versions of LLVM add i128:128 to it when they compile; name i128 in the layout to settle it",
                type_string(module, type));
}

void i128_check(I128Watch *watch, TypeId type, Place place) {
    if (!layouts_agree(&watch->comparison, type))
        i128_warn(watch, type, place);
}
