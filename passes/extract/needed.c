// Works out what the chosen functions need: what they name, and what belongs with that though nothing names it.
#include "passes/extract/extract.h"

typedef struct {
    Module *module;
    DataLayout *layout;
    Reach *kept;
    // Runs backwards, from the variables that are kept to the constructors and destructors that could touch them.
    Reach touching;
    Map is_startup_entry;
    Value user; // while the links of `touching` are made
    Reach startup;
    bool uses_foreign_variable;
} NeedFinder;

// The global in a field of an entry, or the entry's own if it is no struct.
static Value global_in_entry(const NeedFinder *finder, Value entry, uint32_t field) {
    if (as_constant(finder->module, entry, CONSTANT_AGGREGATE)) {
        List fields = constant_operands(finder->module, entry);
        entry = field < fields.count ? fields.items[field] : 0;
    }
    Value base = constant_address(finder->layout, entry).base;
    return value_tag(base) == VALUE_GLOBAL ? base : 0;
}

static void add_startup_entry(NeedFinder *finder, Value entry) {
    reach_add(&finder->startup, entry);
    map_set(finder->module->context, &finder->is_startup_entry, entry, true);
}

// An entry of the constructors or destructors is a priority, a function, and perhaps the data that it is for.
static void link_list_entries(NeedFinder *finder, GlobalListKind kind) {
    List entries = global_list_entries(finder->module, kind);
    for (uint32_t i = 0; i < entries.count; i++) {
        Value entry = entries.items[i];
        if (kind != LIST_CONSTRUCTORS && kind != LIST_DESTRUCTORS) {
            reach_link(finder->kept, global_in_entry(finder, entry, 0), entry);
            continue;
        }
        reach_link(finder->kept, global_in_entry(finder, entry, 1), entry);
        reach_link(finder->kept, global_in_entry(finder, entry, 2), entry);
        add_startup_entry(finder, entry);
    }
}

// The sections whose pointers the C library calls before and after main: those of ELF, Mach-O and COFF.
static bool is_startup_section(Text name) {
    static const char *const prefixes[] = {".init_array",
                                           ".fini_array",
                                           ".preinit_array",
                                           ".ctors",
                                           ".dtors",
                                           "__DATA,__mod_init_func",
                                           "__DATA,__mod_term_func",
                                           ".CRT$X"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(name, prefixes[i]))
            return true;
    return false;
}

// Code reaches all that is in a section through the __start_ and __stop_ symbols, which the linker defines.
static void link_section_members(NeedFinder *finder) {
    Module *module = finder->module;
    Map bounds = {0}; // by section: one of its symbols, which each of the others keeps
    FOR_EACH_GLOBAL(value, module) {
        Text name = symbol_text(module, global_of(module, value)->name);
        size_t skip = text_starts_with(name, "__start_")  ? strlen("__start_")
                      : text_starts_with(name, "__stop_") ? strlen("__stop_")
                                                          : 0;
        Symbol section = skip ? interner_find(&module->interner, (Text){name.data + skip, name.size - skip}) : 0;
        if (section && map_get(&bounds, section))
            reach_link(finder->kept, value, map_get(&bounds, section));
        else if (section)
            map_set(module->context, &bounds, section, value);
    }
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        if (!global->section)
            continue;
        reach_link(finder->kept, map_get(&bounds, global->section), value);
        if (global->kind == GLOBAL_VARIABLE && is_startup_section(symbol_text(module, global->section)))
            add_startup_entry(finder, value);
    }
    map_free(module->context, &bounds);
}

static Value link_startup_use(void *data, Value value) {
    NeedFinder *finder = data;
    if (value_tag(value) == VALUE_GLOBAL ||
        (value_tag(value) == VALUE_CONSTANT && constant_of(finder->module, value)->operands)) {
        reach_link(&finder->touching, value, finder->user);
        reach_add(&finder->startup, value);
    }
    return value;
}

// The linker takes a comdat whole from one object, so a part of one would leave the others' symbols undefined.
// A global with !associated lives as long as the one that it names.
static void link_companions(NeedFinder *finder) {
    Module *module = finder->module;
    Map first_members = {0};
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        const Node *associated =
            as_node(module, attachment_find(module, global->attachments, SYMBOL_associated), NODE_TUPLE);
        if (associated && associated->operand_count)
            reach_link(finder->kept, global_in_entry(finder, associated->operands[0], 0), value);
        Value first = map_get(&first_members, global->comdat);
        if (first) {
            reach_link(finder->kept, first, value);
            reach_link(finder->kept, value, first);
        } else if (global->comdat) {
            map_set(module->context, &first_members, global->comdat, value);
        }
    }
    map_free(module->context, &first_members);
}

// The module's own assembly and flags stay, whatever is chosen.
static void keep_module_wide_needs(NeedFinder *finder) {
    Module *module = finder->module;
    for (uint32_t i = 0; i < module->asms.count; i++) {
        List strings = list_of(module, module->asms.items[i].strings);
        for (uint32_t j = 0; j < strings.count; j++)
            extract_keep_assembly_names(finder->kept, strings.items[j]);
    }
    List flags = named_metadata_nodes(module, SYMBOL_llvm_module_flags);
    for (uint32_t i = 0; i < flags.count; i++) {
        ModuleFlag flag;
        if (read_module_flag(module, flags.items[i], &flag) && value_is_constant(flag.value))
            reach_add(finder->kept, flag.value);
    }
}

// Any function of another module could set up one of its variables, as std::ios_base::Init does std::cout.
static void touch_foreign_functions(NeedFinder *finder) {
    finder->uses_foreign_variable = true;
    FOR_EACH_GLOBAL(value, finder->module) {
        const Global *function = as_global(finder->module, value, GLOBAL_FUNCTION);
        if (function && !function->body && !global_is_intrinsic(function))
            reach_add(&finder->touching, value);
    }
}

static void keep_startup_code_for(NeedFinder *finder, Value variable) {
    reach_add(&finder->touching, variable);
    if (global_is_declaration(global_of(finder->module, variable)) && !finder->uses_foreign_variable)
        touch_foreign_functions(finder);
    for (Value value; (value = reach_next(&finder->touching));)
        if (map_get(&finder->is_startup_entry, value))
            reach_add(finder->kept, value);
}

// Debug info describes globals and does not need them, so the walk stops at its nodes.
static Value keep_needed_value(void *data, Value value) {
    Reach *kept = data;
    NodeKind kind = value_tag(value) == VALUE_NODE ? (NodeKind)node_of(kept->module, value)->kind : NODE_TUPLE;
    if (kind < NODE_FIRST_NAMED || kind == NODE_DIArgList)
        reach_add(kept, value);
    return value;
}

void extract_find_needed(Module *module, Reach *kept) {
    NeedFinder finder = {.module = module, .layout = layout_for_reading(module), .kept = kept};
    reach_start(&finder.touching, module);
    reach_start(&finder.startup, module);
    for (int kind = 0; kind < LIST_KIND_COUNT; kind++)
        link_list_entries(&finder, (GlobalListKind)kind);
    link_section_members(&finder);
    while ((finder.user = reach_next(&finder.startup)))
        visit_parts(&(Visitor){module, .data = &finder, .value = link_startup_use}, finder.user);
    link_companions(&finder);
    keep_module_wide_needs(&finder);
    for (Value value; (value = reach_next(kept));) {
        visit_parts(&(Visitor){module, .data = kept, .value = keep_needed_value}, value);
        if (as_constant(module, value, CONSTANT_ASM))
            extract_keep_assembly_names(kept, constant_of(module, value)->text);
        if (as_global(module, value, GLOBAL_VARIABLE) && !global_of(module, value)->is_constant)
            keep_startup_code_for(&finder, value);
    }
    reach_finish(&finder.touching);
    reach_finish(&finder.startup);
    map_free(module->context, &finder.is_startup_entry);
}
