// Creating a module, and its hash-consed lists.
#include "ir/ir.h"
#include "ir/target/layout.h"

#include <inttypes.h>
#include <stdio.h>

const WordInfo word_table[WORD_COUNT + SPARE_ROW] = {
    {"", 0, 0, {OLDEST_LLVM, NOW}},
#define WORD(name, classes, from, until) {NAME_IN_PLACE(#name), classes, 0, {from, until}},
#define CONVENTION(name, number, classes, from, until)                                                                 \
    {NAME_IN_PLACE(#name), IS_CONVENTION | (classes), number, {from, until}},
#include "ir/words.def"
};

bool convention_is(uint32_t convention, unsigned classes) {
    for (unsigned word = WORD_ccc; word < WORD_COUNT; word++)
        if (word_is((Word)word, IS_CONVENTION) && word_table[word].convention == convention)
            return word_is((Word)word, classes);
    return false;
}

// Their texts, one after the other, with room to read past the last.
static const char known_symbols[] =
#define SYMBOL(id, text) text "\0"
#include "ir/symbols.def"
#define STRING_ATTRIBUTE(id, name, traits, fate, idle_value) name "\0"
#include "ir/string_attributes.def"
    "\0                                ";

static void set_class(Module *module, const char *name, unsigned class, unsigned code) {
    symbol_entry(module, symbol_in_place(module, name))->classes[class] = (uint8_t)code;
}

Module *module_create(Context *context, const char *name) {
    Module *module = arena_allocate(context, sizeof *module);
    module->context = context;
    module->name = name;
    module->dialect.versions = ALL_VERSIONS;
    interner_init(&module->interner, context);
    for (const char *text = known_symbols; *text; text += strlen(text) + 1)
        symbol_in_place(module, text);
    hash_index_init(context, &module->list_index, 256);
    hash_index_init(context, &module->type_index, 128);
    hash_index_init(context, &module->constant_index, 128);
    hash_index_init(context, &module->attribute_index, 64);

    // Take index 0 of each pool.
    ListId empty = pool_add(context, &module->lists);
    *pool_at(&module->lists, empty) = arena_allocate(context, sizeof(ListRecord));
    pool_add(context, &module->constants);
    pool_add(context, &module->globals);
    pool_add(context, &module->insts);
    pool_add(context, &module->call_sites);
    pool_add(context, &module->nodes);
    vector_push(context, &module->unknown_flags, 0);
    types_init(module);
    attributes_init(module);

    for (unsigned word = 1; word < WORD_COUNT; word++)
        set_class(module, word_table[word].name, CLASS_WORD, word);
    for (unsigned kind = NODE_FIRST_NAMED; kind < NODE_KIND_COUNT; kind++)
        set_class(module, node_kind_table[kind].name, CLASS_NODE_KIND, kind);
    module->layout = layout_parse(module, text_of(""), NO_PLACE);
    return module;
}

Symbol unused_name(Module *module, Symbol name, Binding binding) {
    Symbol found = name;
    while (symbol_entry(module, found)->bindings[binding]) {
        // The count goes on from the last search, so that many copies of one name do not start over.
        uint32_t number = map_get(&module->last_name_suffixes, name) + 1;
        map_set(module->context, &module->last_name_suffixes, name, number);
        Output text = {.context = module->context};
        put_text(&text, symbol_text(module, name));
        put_format(&text, ".%u", number);
        found = intern_copy(&module->interner, (Text){text.start, text.size});
        context_free(module->context, text.start);
    }
    return found;
}

static ListId add_list_with_room(Module *module, List items, uint32_t capacity) {
    ListRecord *record = arena_allocate(module->context, sizeof *record + (size_t)capacity * sizeof *items.items);
    record->count = items.count;
    memcpy(record->items, items.items, items.count * sizeof *items.items);
    ListId list = pool_add(module->context, &module->lists);
    *pool_at(&module->lists, list) = record;
    return list;
}

ListId list_add(Module *module, const uint32_t *items, uint32_t count) {
    return add_list_with_room(module, (List){items, count}, count);
}

ListId list_intern(Module *module, const uint32_t *items, uint32_t count) {
    if (!count)
        return 0;
    uint64_t state = count;
    for (uint32_t i = 0; i < count; i++)
        state = hash_step(state, items[i]);
    uint32_t hash = (uint32_t)state;
    FOR_EACH_SLOT(slot, &module->list_index, hash) {
        if (slot->hash == hash && list_holds(module, slot->id, items, count))
            return slot->id;
    }
    ListId list = list_add(module, items, count);
    hash_index_add(module->context, &module->list_index, hash, list);
    return list;
}

ListId list_append(Module *module, ListId list, uint32_t item) {
    List old = list_of(module, list);
    uint32_t *items = context_allocate(module->context, (size_t)old.count + 1, sizeof *items);
    memcpy(items, old.items, old.count * sizeof *items);
    items[old.count] = item;
    list = list_intern(module, items, old.count + 1);
    context_free(module->context, items);
    return list;
}

ListId list_append_in_place(Module *module, ListId list, uint32_t item) {
    List old = list_of(module, list);
    if (map_get(&module->list_capacities, list) <= old.count) {
        if (old.count >= MAX_POOL_SIZE)
            fail_for_memory(module->context);
        uint32_t capacity = 2 * (old.count + 1);
        list = add_list_with_room(module, old, capacity);
        map_set(module->context, &module->list_capacities, list, capacity);
    }
    ListRecord *record = *pool_at(&module->lists, list);
    record->items[record->count++] = item;
    return list;
}

bool value_as_number(const Module *module, Value value, int64_t *number) {
    if (value_tag(value) == VALUE_NUMBER) {
        *number = value_index(value);
        return true;
    }
    return value_tag(value) == VALUE_WIDE_NUMBER &&
           read_integer(symbol_text(module, value_index(value)), number) <= INTEGER_FITS_UNSIGNED;
}

Value number_value(Module *module, int64_t number) {
    if (number >= 0 && number < MAX_POOL_SIZE)
        return make_value(VALUE_NUMBER, (uint32_t)number);
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    return make_value(VALUE_WIDE_NUMBER, symbol_of(module, digits));
}
