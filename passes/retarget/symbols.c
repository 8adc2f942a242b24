// Fits each global's name, section and linkage to the new object format, or refuses it.
#include "passes/retarget/retarget.h"

void rename_for_target(const Retarget *retarget, Value global, Text name) {
    Module *module = retarget->module;
    if (global_find(module, name))
        refuse_global(retarget, global_of(module, global),
                      arena_format(module->context, "would become '@%s', which the module has too",
                                   arena_string(module->context, name)));
    global_rename(module, global, intern_copy(&module->interner, name));
}

// After \01 stands the symbol as the old object file spelled it. Its name in C is right on every target.
static void retarget_literal_name(const Retarget *retarget, Value value) {
    Module *module = retarget->module;
    const Global *global = global_of(module, value);
    Text name = symbol_text(module, global->name);
    bool had_underscore = retarget->old_platform.runtime & PREFIXES_UNDERSCORE;
    bool has_underscore = retarget->new_platform.runtime & PREFIXES_UNDERSCORE;
    if (!text_starts_with(name, "\1") || global_is_local(global) ||
        (had_underscore == has_underscore && !(retarget->changes & CHANGES_FORMAT)) || !retarget->old_platform.runtime)
        return;
    size_t prefix = had_underscore ? 2 : 1;
    bool is_decorated = memchr(name.data, '@', name.size) || memchr(name.data, '$', name.size);
    if (name.size <= prefix || (had_underscore && name.data[1] != '_') || is_decorated ||
        intrinsic_named((Text){name.data + prefix, name.size - prefix}))
        refuse_global(retarget, global, "is spelled for the old object format");
    if (had_underscore != has_underscore)
        rename_for_target(retarget, value, (Text){name.data + prefix, name.size - prefix});
}

static bool is_c_identifier(Text name) {
    for (size_t i = 0; i < name.size; i++) {
        char letter = (char)(name.data[i] | 32);
        if (name.data[i] != '_' && (letter < 'a' || letter > 'z') && (name.data[i] < '0' || name.data[i] > '9'))
            return false;
    }
    return true;
}

// The type at the end of a Mach-O name, "segment,section,type", may be left out.
static bool is_section(Text section, const char *name) {
    const char *type = strrchr(name, ',');
    return text_is(section, name) ||
           (type && section.size == (size_t)(type - name) && memcmp(section.data, name, section.size) == 0);
}

static Symbol section_for_target(const Retarget *retarget, const Global *global) {
    Module *module = retarget->module;
    const FormatInfo *from = retarget->old_platform.format, *to = retarget->new_platform.format;
    Text section = symbol_text(module, global->section);
    bool has_segment = memchr(section.data, ',', section.size);
    if (!from && has_segment == to->has_segments)
        return global->section;
    if (from && name_matches(section, from->plain_sections))
        return 0;
    if (from && is_section(section, from->constructor_section))
        return symbol_of(module, to->constructor_section);
    if (from && is_section(section, from->destructor_section) && *to->destructor_section)
        return symbol_of(module, to->destructor_section);
    // A name with more than letters may tell the old linker to order, merge or run the section.
    if (to->has_segments || !is_c_identifier(section))
        refuse_global(retarget, global,
                      arena_format(module->context,
                                   "is in the section \"%s\", for which irtx knows no counterpart in %s",
                                   symbol_string(module, global->section), to->name));
    return global->section;
}

static void retarget_symbol_format(const Retarget *retarget, Global *global) {
    const FormatInfo *format = retarget->new_platform.format;
    if (global->section && global->section != SYMBOL_llvm_metadata)
        global->section = section_for_target(retarget, global);
    if (!format->has_dll_storage)
        global->storage = WORD_NONE;
    // COFF calls nearly every symbol dso_local. Elsewhere the definition may come from a shared library.
    if (retarget->old_platform.format &&
        (global_is_declaration_for_linker(global) || word_is(global->linkage, IS_MERGED)))
        global->preemption = WORD_NONE;
    if (global->linkage == WORD_common && alignment_bytes(global->alignment) > format->largest_common_alignment)
        refuse_global(retarget, global,
                      arena_format(retarget->module->context, "is common, and %s aligns those to at most %u bytes",
                                   format->name, format->largest_common_alignment));
}

void retarget_symbols(const Retarget *retarget) {
    Module *module = retarget->module;
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        if (global->kind == GLOBAL_IFUNC && (retarget->lost_traits & HAS_IFUNCS))
            refuse_global(retarget, global, "is an ifunc, which the new target's loader does not resolve");
        retarget_literal_name(retarget, value);
        if (retarget->changes & CHANGES_FORMAT)
            retarget_symbol_format(retarget, global);
    }
}
