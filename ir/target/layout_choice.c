// Chooses a data layout: the module's own, the built-in one of a target, or the one that a user names.
#include "ir/dialect/dialect.h"
#include "ir/target/layout.h"

void module_set_layout(Module *module, DataLayout *layout) {
    module->layout = layout;
    module->data_layout = layout->text;
}

// A module that has the very layout which the expected version gives its target comes from such a version. That spares
// a compiler's output the survey.
static Version version_for_layouts(const Module *module) {
    Version expected = dialect_assumed_version(module->dialect);
    const Target *own = module_target(module);
    const char *text = own ? target_layout_string(own, expected) : NULL;
    return text && symbol_is(module, module->data_layout, text) ? expected
                                                                : dialect_assumed_version(module_dialect(module));
}

DataLayout *layout_for_target(Module *module, const Target *target) {
    Version version = version_for_layouts(module);
    const char *text = target_layout_string(target, version);
    if (!text)
        module_fail(module, NO_PLACE, "this module is for LLVM %u, which has no data layout for the target", version);
    return layout_parse(module, text_of(text), NO_PLACE);
}

DataLayout *layout_for_triple(Module *module, Text triple) {
    const Target *target = target_find(triple_parse(triple));
    if (!target)
        module_fail(module, NO_PLACE,
                    "there is no built-in data layout for '%s' (%s); give a layout string, as with -data-layout",
                    arena_string(module->context, triple), why_no_target(module->context, triple));
    return layout_for_target(module, target);
}

DataLayout *module_known_layout(Module *module) {
    if (symbol_text(module, module->data_layout).size)
        return module->layout;
    const Target *target = module_target(module);
    return target ? layout_for_target(module, target) : NULL;
}

// A layout starts with one letter and perhaps numbers, and a triple with a word.
static bool is_triple(Text name) {
    if (triple_parse(name).architecture != ARCH_UNKNOWN)
        return true;
    Text head = text_split(&name, '-');
    if (head.size < 3 || head.data[0] == 'F' || memchr(head.data, ':', head.size))
        return false;
    return strspn(head.data + 1, "0123456789") < head.size - 1;
}

DataLayout *layout_named(Module *module, const char *name) {
    if (!*name)
        fail(module->context, "expected a data layout, a triple or 'renderscript-x86', but the name is empty");
    if (strcmp(name, "renderscript-x86") == 0)
        name = "e-m:e-p:32:32-i64:64-f64:64:64-f80:32-n8:16:32-S128";
    if (strcmp(name, "native") == 0)
        name = triple_from_user(module->context, name);
    Text text = text_of(name);
    return is_triple(text) ? layout_for_triple(module, text) : layout_parse(module, text, NO_PLACE);
}

DataLayout *module_require_layout(Module *module, const char *user) {
    if (symbol_text(module, module->data_layout).size)
        return module->layout;
    if (!symbol_text(module, module->triple).size)
        module_fail(
            module, NO_PLACE,
            "%s needs a data layout, and the module has neither a layout nor a triple; give -mtriple or -data-layout",
            user);
    module_correct_triple(module);
    module_set_layout(module, layout_for_triple(module, symbol_text(module, module->triple)));
    return module->layout;
}
