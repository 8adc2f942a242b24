// Runs the parser over a module, and reads the entities that stand alone: the target, assembly, summaries and
// use-list orders.
#include "ir/damage.h"
#include "ir/target/layout.h"
#include "parser/actions.h"
#include "support/log.h"

void define_target(Parser *parser, Token property, Token string) {
    Module *module = parser->module;
    Word word = word_of(parser, property);
    if (word != WORD_triple && word != WORD_datalayout)
        reject_at(parser, property, "expected 'triple' or 'datalayout'");
    if (word == WORD_triple && !parser->overrides.triple)
        module->triple = string.value;
    if (word == WORD_datalayout && parser->has_definitions)
        reject_at(parser, property, "'target datalayout' must come before all globals and functions");
    note_if_late_target(parser, property.place);
    if (word == WORD_datalayout && !parser->overrides.data_layout) {
        module_set_layout(module, layout_parse(module, symbol_text(module, string.value), string.place));
        if (module->layout->odd_part)
            note_odd_construct(parser, SYNTAX_odd_layout, string.place, module->layout->versions,
                               arena_format(parser->context, "'%s' in a data layout", module->layout->odd_part));
    }
}

void define_module_asm(Parser *parser, Token keyword, ItemMark properties, ItemMark lines) {
    ListId strings = take_items(parser, lines);
    Phrase phrase = take_items(parser, properties);
    const char *after = parser->text + keyword.place + strlen("asm");
    bool was_listed = strncmp(after + (*after == '\r'), "\n    \"", 6) == 0;
    bool is_listed = was_listed || phrase || list_of(parser->module, strings).count > 1;
    vector_push(parser->context, &parser->module->asms, (ModuleAsm){phrase, strings, is_listed});
}

void define_summary(Parser *parser, Token number, PlacedItems entry) {
    Module *module = parser->module;
    Symbol kind = value_index(parser->items.items[entry.start.index]);
    if (!text_is_one_of(symbol_text(module, kind), "module gv typeid typeidCompatibleVTable flags blockcount"))
        warn_unknown(parser, entry.place, kind, "kind of summary entry");
    Phrase phrase = take_items(parser, entry.start);
    note_summary_keys(parser, phrase, entry.place);
    vector_push(parser->context, &module->summary, (SummaryEntry){number.value, phrase});
}

static void add_use_list_order(Parser *parser, ParsedValue value, ItemMark indices, bool is_for_block) {
    ListId list = take_items(parser, indices);
    vector_push(parser->context, &parser->module->use_list_orders,
                (UseListOrder){parser->function, value.value, is_for_block, list, value.place});
}

void define_use_order(Parser *parser, ParsedValue value, ItemMark indices) {
    add_use_list_order(parser, value, indices, false);
}

void define_block_order(Parser *parser, Name function, Name label, ItemMark indices) {
    if (label.is_numbered)
        reject_at(parser, label, "'uselistorder_bb' needs a block with a name");
    Literal literal = block_address_literal(parser, label.place, function, label);
    Value address = resolve_literal(parser, type_pointer(parser->module, TYPE_I8, 0), literal);
    add_use_list_order(parser, (ParsedValue){address, label.place}, indices, true);
}

static void release_parser(Parser *parser) {
    NumberTable *tables[] = {&parser->type_numbers, &parser->global_numbers, &parser->local_numbers,
                             &parser->node_numbers};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        vector_free(parser->context, &tables[i]->dense);
    vector_free(parser->context, &parser->items);
    context_free(parser->context, parser->stack);
    context_free(parser->context, parser);
}

static void read_entities(void *parser) {
    run_grammar(parser);
}

static void read_tokens(void *data) {
    Parser *parser = data;
    while (!context_attempt(parser->context, read_entities, parser))
        recover_from_error(parser);
}

Module *parse_module(Context *context, Source source, TargetOverrides overrides) {
    source.text = without_byte_order_mark(source.text);
    Module *module = module_create(context, source.name);
    module_add_source(module, source);
    if (context->log)
        damage_allow(module);
    reject_foreign_text(module, source.text);
    if (overrides.version)
        module->dialect.versions = (Versions){overrides.version, overrides.version};
    if (overrides.triple)
        module->triple = symbol_of(module, overrides.triple);
    if (overrides.data_layout)
        module_set_layout(module, layout_parse(module, text_of(overrides.data_layout), NO_PLACE));

    Parser *parser = context_allocate(context, 1, sizeof *parser);
    parser->module = module;
    parser->context = context;
    parser->overrides = overrides;
    parser->takes_shortcuts = !overrides.uses_grammar_alone;
    vector_reserve(context, &parser->items, 64);
    reserve_keywords(parser);
    parser->first_text_symbol = module->interner.entries.count;
    parser->text = source.text.data;
    parser->text_size = source.text.size;
    arena_expect(context, source.text.size * 2);
    stream_open(&parser->stream, context, &module->interner, source, MAX_NESTING);
    bool is_read = context_run(context, read_tokens, parser);
    stream_close(&parser->stream, context);
    if (!is_read)
        context_abandon(context);

    if (module->dialect.pointers == POINTERS_UNSEEN && overrides.version >= form_versions(SYNTAX_opaque_pointer).from)
        switch_to_opaque_pointers(parser, NO_PLACE);
    if (parser->stream.lexer.block_comment)
        note_text_form(parser, SYNTAX_block_comment, (Place)(parser->stream.lexer.block_comment - parser->text));
    finish_types(parser);
    finish_globals(parser);
    finish_block_addresses(parser);
    finish_metadata(parser);
    finish_recovery(parser);
    release_parser(parser);
    return module;
}
