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
        reach_add(&finder->startup, entry);
        map_set(finder->module->context, &finder->is_startup_entry, entry, true);
    }
}

static void link_startup_use(void *data, Value *slot) {
    NeedFinder *finder = data;
    if (!value_is_constant(*slot) ||
        (value_tag(*slot) == VALUE_CONSTANT && !constant_of(finder->module, *slot)->operands))
        return;
    reach_link(&finder->touching, *slot, finder->user);
    reach_add(&finder->startup, *slot);
}

// The linker takes a comdat whole from one object, so a part of one would leave the others' symbols undefined.
// A global with !associated lives as long as the one that it names.
static void link_companions(NeedFinder *finder) {
    Module *module = finder->module;
    Map first_members = {0};
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        const Node *associated =
            as_node(module, attachment_find(module, global->attachments, "associated"), NODE_TUPLE);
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

static bool is_assembly_name_byte(char byte) {
    return (unsigned)((byte | 32) - 'a') < 26 || (unsigned)(byte - '0') < 10 || byte == '_' || byte == '.' ||
           (byte & 0x80);
}

// Assembly names globals in its text. Any word may be one, with the '_' that some targets put in front or without.
static void keep_names_in_assembly(NeedFinder *finder, Symbol assembly) {
    Text text = symbol_text(finder->module, assembly);
    for (size_t start = 0, end = 0; start < text.size; start = ++end) {
        while (end < text.size && is_assembly_name_byte(text.data[end]))
            end++;
        if (end > start)
            reach_add(finder->kept, global_find(finder->module, (Text){text.data + start, end - start}));
        if (end > start + 1 && text.data[start] == '_')
            reach_add(finder->kept, global_find(finder->module, (Text){text.data + start + 1, end - start - 1}));
    }
}

// The module's own assembly and flags stay, whatever is chosen.
static void keep_module_wide_needs(NeedFinder *finder) {
    Module *module = finder->module;
    for (uint32_t i = 0; i < module->asms.count; i++) {
        List strings = list_of(module, module->asms.items[i].strings);
        for (uint32_t j = 0; j < strings.count; j++)
            keep_names_in_assembly(finder, strings.items[j]);
    }
    const NamedMetadata *named = named_metadata_find(module, "llvm.module.flags");
    List flags = list_of(module, named ? named->nodes : 0);
    for (uint32_t i = 0; i < flags.count; i++) {
        const Node *flag = as_node(module, flags.items[i], NODE_TUPLE);
        if (flag && flag->operand_count == 3 && value_is_constant(flag->operands[2]))
            reach_add(finder->kept, flag->operands[2]);
    }
}

// Any function of another module could set up one of its variables, as std::ios_base::Init does std::cout.
static void touch_foreign_functions(NeedFinder *finder) {
    finder->uses_foreign_variable = true;
    FOR_EACH_GLOBAL(value, finder->module) {
        const Global *function = as_global(finder->module, value, GLOBAL_FUNCTION);
        if (function && !function->body && !global_is_intrinsic(finder->module, function))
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
static void keep_needed_slot(void *data, Value *slot) {
    Reach *kept = data;
    NodeKind kind = value_tag(*slot) == VALUE_NODE ? (NodeKind)node_of(kept->module, *slot)->kind : NODE_TUPLE;
    if (kind < NODE_FIRST_NAMED || kind == NODE_DIArgList)
        reach_add(kept, *slot);
}

void extract_find_needed(Reach *kept) {
    Module *module = kept->module;
    NeedFinder finder = {.module = module, .layout = layout_for_reading(module), .kept = kept};
    reach_start(&finder.touching, module);
    reach_start(&finder.startup, module);
    for (int kind = 0; kind < LIST_KIND_COUNT; kind++)
        link_list_entries(&finder, (GlobalListKind)kind);
    while ((finder.user = reach_next(&finder.startup)))
        value_visit_parts(module, finder.user, link_startup_use, &finder);
    link_companions(&finder);
    keep_module_wide_needs(&finder);
    for (Value value; (value = reach_next(kept));) {
        value_visit_parts(module, value, keep_needed_slot, kept);
        if (as_constant(module, value, CONSTANT_ASM))
            keep_names_in_assembly(&finder, constant_of(module, value)->text);
        if (as_global(module, value, GLOBAL_VARIABLE) && !global_of(module, value)->is_constant)
            keep_startup_code_for(&finder, value);
    }
    reach_finish(&finder.touching);
    reach_finish(&finder.startup);
    map_free(module->context, &finder.is_startup_entry);
}
