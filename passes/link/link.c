// Takes each input through the steps of linking, and merges what a module holds besides its globals.
#include "ir/target/layout.h"
#include "passes/dependencies/prune.h"
#include "passes/link/state.h"

Gathering *gathering_named(Context *context, Gatherings *gatherings, Symbol name, Place place) {
    if (!map_get(&gatherings->positions, name)) {
        vector_push(context, &gatherings->all, (Gathering){.name = name, .place = place});
        map_set(context, &gatherings->positions, name, gatherings->all.count);
    }
    return &gatherings->all.items[map_get(&gatherings->positions, name) - 1];
}

void gather_once(Context *context, Gatherings *gatherings, Gathering *gathering, Value item) {
    if (map_get(&gatherings->held, key_pair(gathering->name, item)))
        return;
    map_set(context, &gatherings->held, key_pair(gathering->name, item), true);
    vector_push(context, &gathering->items, item);
}

Linker *linker_create(Context *context, Version version, Rereader rereader) {
    Linker *linker = arena_allocate(context, sizeof *linker);
    Module *result = linker->result = module_create(context, "irtx-link");
    result->source_filename = symbol_of(result, result->name);
    result->rereader = rereader;
    if (version)
        result->dialect.versions = (Versions){version, version};
    hash_index_init(context, &linker->node_index, 256);
    return linker;
}

static void warn_about_setting(LinkInput *input, const char *setting, Symbol own, Symbol kept) {
    module_warn(input->from, NO_PLACE, "the %s is '%s' here, but '%s' in the modules before; the result keeps theirs",
                setting, symbol_string(input->from, own), symbol_string(input->to, kept));
}

// A module that states no triple or no layout fits any.
static void link_target(LinkInput *input) {
    Module *from = input->from, *to = input->to;
    Symbol triple = symbol_text(from, from->triple).size ? result_symbol(input, from->triple) : 0;
    Symbol layout = symbol_text(from, from->data_layout).size ? result_symbol(input, from->data_layout) : 0;
    if (!to->triple)
        to->triple = triple;
    if (triple && triple != to->triple &&
        !triples_mean_same(from->context, symbol_text(from, from->triple), symbol_text(to, to->triple)))
        warn_about_setting(input, "triple", from->triple, to->triple);
    if (layout && !to->data_layout)
        module_set_layout(to, layout_parse(to, symbol_text(to, layout), NO_PLACE));
    if (layout && layout != to->data_layout)
        warn_about_setting(input, "data layout", from->data_layout, to->data_layout);
}

static void append_module_assembly(LinkInput *input) {
    Module lists = {.asms = input->from->asms};
    visit_module(&input->cloner.visitor, &lists);
    for (uint32_t i = 0; i < lists.asms.count; i++)
        vector_push(input->to->context, &input->to->asms, lists.asms.items[i]);
}

static void link_named_metadata(LinkInput *input) {
    Context *context = input->to->context;
    Gatherings *lists = &input->linker->named_metadata;
    for (uint32_t i = 0; i < input->from->named_metadata.count; i++) {
        const NamedMetadata *named = &input->from->named_metadata.items[i];
        if (named->name == SYMBOL_llvm_module_flags)
            continue;
        Gathering *list =
            gathering_named(context, lists, result_symbol(input, named->name), result_place(input, named->place));
        List nodes = list_of(input->from, named->nodes);
        for (uint32_t j = 0; j < nodes.count; j++)
            gather_once(context, lists, list, clone_value(&input->cloner, nodes.items[j]));
    }
}

// Globals, nodes and the members of comdats each lead to more of the others.
static void copy_all_that_is_needed(LinkInput *input) {
    do {
        while (input->chosen.count)
            clone_value(&input->cloner, input->chosen.items[--input->chosen.count]);
        cloner_fill_values(&input->cloner);
    } while (fill_linked_nodes(input) || input->chosen.count);
}

// The text goes with the input's context.
static void let_go_of_sources(LinkInput *input) {
    Module *to = input->to;
    for (uint32_t i = to->sources.count - input->from->sources.count; i < to->sources.count; i++) {
        Source *source = &to->sources.items[i].source;
        source->name = arena_string(to->context, text_of(source->name));
        source->text.data = NULL;
    }
    to->context->known_line = (KnownLine){0};
}

void linker_add(Linker *linker, Module *from, unsigned options) {
    LinkInput input = {.linker = linker, .from = from, .to = linker->result, .options = options};
    CloneChoices choices = {&input, link_global_for_cloner, link_node_for_cloner, link_struct_for_cloner};
    drop_unversioned_debug_info(from);
    note_lowering(&input);
    reconcile_pointers(&input);
    cloner_start(&input.cloner, input.to, from);
    input.cloner.choices = &choices;
    input.cloner.erases_pointees = has_opaque_pointers(input.to);
    link_target(&input);
    append_module_assembly(&input);

    find_counterparts(&input);
    choose_comdats(&input);
    choose_definitions(&input);
    check_exact_comdats(&input);
    FOR_EACH_GLOBAL(global, from) {
        if (global_of(from, global)->linkage == WORD_appending)
            append_array(&input, global);
    }
    copy_all_that_is_needed(&input);

    input.are_globals_closed = true;
    link_named_metadata(&input);
    link_module_flags(&input);
    fill_linked_nodes(&input);
    enrol_globals(&input);
    // Structs come last, as the cloner finds those that only other structs hold while it finishes.
    cloner_finish(&input.cloner);
    enrol_structs(&input);
    let_go_of_sources(&input);
}

Module *linker_finish(Linker *linker) {
    Module *result = linker->result;
    settle_types_again(linker);
    finish_module_flags(linker);
    for (uint32_t i = 0; i < linker->named_metadata.all.count; i++) {
        const Gathering *list = &linker->named_metadata.all.items[i];
        ListId nodes = list_intern(result, list->items.items, list->items.count);
        vector_push(result->context, &result->named_metadata, (NamedMetadata){list->name, nodes, list->place});
    }
    finish_arrays(linker);
    resolve_replacements(linker);
    warn_about_declarations(linker);
    finish_linked_globals(linker);
    finish_lowering(linker);
    remove_unused_comdats(result);
    if (linker->has_leftovers)
        remove_unused_nodes_and_types(result);
    finish_dialect(linker);
    return linker->result;
}
