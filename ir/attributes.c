// Making, spelling, searching and editing attributes and their sets.
#include "ir/ir.h"

#define ATTRIBUTE_KEY_SIZE offsetof(Attribute, spelling)

const AttributeInfo attribute_table[ATTRIBUTE_STRING + SPARE_ROW] = {
    {"", 0, 0, 0},
#define ATTRIBUTE(name, arguments, places, values) {NAME_IN_PLACE(#name), ARGUMENTS_##arguments, places, FOR_##values},
#include "ir/attributes.def"
};

void attributes_init(Module *module) {
    pool_add(module->context, &module->attributes);
    for (uint32_t kind = 1; kind < ATTRIBUTE_STRING; kind++) {
        Symbol name = symbol_in_place(module, attribute_table[kind].name);
        symbol_entry(module, name)->classes[CLASS_ATTRIBUTE] = (uint8_t)kind;
        *attribute_of(module, pool_add(module->context, &module->attributes)) = (Attribute){.kind = kind, .name = name};
    }
}

AttributeId attribute_intern(Module *module, const Attribute *shape) {
    Attribute key = *shape;
    key.spelling = (Text){0};
    if (key.kind < ATTRIBUTE_STRING) {
        if (!key.type && !key.arguments && !key.number)
            return key.kind;
        key.name = attribute_of(module, key.kind)->name;
    }
    uint32_t hash = hash_record(&key, ATTRIBUTE_KEY_SIZE);
    FOR_EACH_SLOT(slot, &module->attribute_index, hash) {
        if (slot->hash == hash && memcmp(attribute_of(module, slot->id), &key, ATTRIBUTE_KEY_SIZE) == 0)
            return slot->id;
    }
    AttributeId attribute = pool_add(module->context, &module->attributes);
    *attribute_of(module, attribute) = key;
    hash_index_add(module->context, &module->attribute_index, hash, attribute);
    if (key.kind == ATTRIBUTE_GROUP && key.number >= module->next_group_number)
        module->next_group_number = key.number + 1;
    return attribute;
}

AttributeId attribute_with_number(Module *module, AttributeKind kind, uint64_t number) {
    return attribute_intern(module, &(Attribute){.kind = kind, .number = number});
}

AttributeId attribute_with_type(Module *module, AttributeKind kind, TypeId type) {
    return attribute_intern(module, &(Attribute){.kind = kind, .type = type});
}

AttributeId attribute_string(Module *module, const char *name, const char *value_or_null) {
    Attribute shape = {.kind = ATTRIBUTE_STRING, .name = symbol_of(module, name)};
    if (value_or_null)
        shape.value = symbol_of(module, value_or_null);
    return attribute_intern(module, &shape);
}

void put_phrase(Output *output, const Module *module, Phrase phrase) {
    List items = list_of(module, phrase);
    char previous = '(';
    for (uint32_t i = 0; i < items.count; i++) {
        Value item = items.items[i];
        Text word = symbol_text(module, value_tag(item) == VALUE_WORD ? value_index(item) : 0);
        char mark = 0;
        if (word.size == 1 && strchr("()[],:|", word.data[0]))
            mark = word.data[0];
        if (previous == ',' || previous == ':' || (!previous && !mark))
            put_char(output, ' ');
        previous = mark;
        if (value_tag(item) == VALUE_NUMBER)
            put_unsigned(output, value_index(item));
        else if (value_tag(item) == VALUE_STRING)
            put_quoted(output, module, value_index(item));
        else
            put_slice(output, word);
    }
}

static void spell_attribute(Output *output, Module *module, const Attribute *attribute) {
    if (attribute->kind == ATTRIBUTE_GROUP) {
        put_char(output, '#');
        put_unsigned(output, attribute->number);
        return;
    }
    if (attribute->kind == ATTRIBUTE_STRING) {
        put_quoted(output, module, attribute->name);
        if (attribute->value) {
            put_char(output, '=');
            put_quoted(output, module, attribute->value);
        }
        return;
    }
    put_text(output, symbol_text(module, attribute->name));
    if (attribute->kind == ATTRIBUTE_align) {
        put_char(output, ' ');
        put_unsigned(output, attribute->number);
    } else if (attribute->kind < ATTRIBUTE_STRING && attribute_table[attribute->kind].arguments == ARGUMENTS_NUMBER) {
        put_char(output, '(');
        put_unsigned(output, attribute->number);
        put_char(output, ')');
    } else if (attribute->type || attribute->arguments) {
        put_char(output, '(');
        if (attribute->type)
            put_text(output, type_text(module, attribute->type));
        if (attribute->type && attribute->arguments)
            put_char(output, ' ');
        List items = list_of(module, attribute->arguments);
        // These two are the only ones that LLVM writes with no space after the comma.
        if ((attribute->kind == ATTRIBUTE_allocsize || attribute->kind == ATTRIBUTE_vscale_range) && items.count == 3) {
            for (uint32_t i = 0; i < 3; i++)
                put_phrase(output, module, list_intern(module, &items.items[i], 1));
        } else {
            put_phrase(output, module, attribute->arguments);
        }
        put_char(output, ')');
    }
}

Text attribute_text(Module *module, AttributeId attribute) {
    Attribute *record = attribute_of(module, attribute);
    if (!record->spelling.data) {
        Output output = {.context = module->context};
        spell_attribute(&output, module, record);
        record->spelling = output_finish(&output);
    }
    return record->spelling;
}

// The attributes that one item of a set stands for. Like LLVM, irtx reads an undefined group as empty.
static List item_contents(const Module *module, const AttributeId *item) {
    const Attribute *attribute = attribute_of(module, *item);
    if (attribute->kind != ATTRIBUTE_GROUP)
        return (List){item, 1};
    uint32_t found = map_get(&module->group_by_number, attribute->number);
    return list_of(module, found ? module->groups.items[found - 1].attributes : 0);
}

bool attributes_use_group(const Module *module, AttributeSet set) {
    List items = list_of(module, set);
    for (uint32_t i = 0; i < items.count; i++)
        if (attribute_of(module, items.items[i])->kind == ATTRIBUTE_GROUP)
            return true;
    return false;
}

// Maps the expanded set, and gives it without groups.
static AttributeSet map_contents(Module *module, AttributeSet set, AttributeId (*map)(void *, AttributeId),
                                 void *data) {
    List items = list_of(module, set);
    IdVector kept = {0};
    for (uint32_t i = 0; i < items.count; i++) {
        List contents = item_contents(module, &items.items[i]);
        for (uint32_t j = 0; j < contents.count; j++) {
            AttributeId attribute = map ? map(data, contents.items[j]) : contents.items[j];
            if (attribute)
                vector_push(module->context, &kept, attribute);
        }
    }
    set = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
    return set;
}

AttributeSet attributes_expand(Module *module, AttributeSet set) {
    List items = list_of(module, set);
    if (!attributes_use_group(module, set))
        return set;
    if (items.count > 1)
        return map_contents(module, set, NULL, NULL);
    uint32_t found = map_get(&module->group_by_number, attribute_of(module, items.items[0])->number);
    return found ? module->groups.items[found - 1].attributes : 0;
}

AttributeSet attributes_as_group(Module *module, AttributeSet expanded) {
    AttributeSet set = map_get(&module->group_by_contents, expanded);
    if (set || !expanded)
        return set;
    if (module->next_group_number > UINT32_MAX)
        module_fail(module, NO_PLACE, "no attribute group number is left");
    uint32_t number = (uint32_t)module->next_group_number;
    AttributeId reference = attribute_with_number(module, ATTRIBUTE_GROUP, number);
    set = list_intern(module, &reference, 1);
    vector_push(module->context, &module->groups, (AttributeGroup){number, expanded});
    map_set(module->context, &module->group_by_number, number, module->groups.count);
    map_set(module->context, &module->group_by_contents, expanded, set);
    return set;
}

static const Attribute *find_attribute(const Module *module, AttributeSet set, AttributeKind kind, const char *name) {
    List items = list_of(module, set);
    // Of two with one name, the later counts.
    for (uint32_t i = items.count; i--;) {
        List contents = item_contents(module, &items.items[i]);
        for (uint32_t j = contents.count; j--;) {
            const Attribute *attribute = attribute_of(module, contents.items[j]);
            if (attribute->kind == kind && (!name || symbol_is(module, attribute->name, name)))
                return attribute;
        }
    }
    return NULL;
}

const Attribute *attributes_find(const Module *module, AttributeSet set, AttributeKind kind) {
    return find_attribute(module, set, kind, NULL);
}

const Attribute *attributes_find_string(const Module *module, AttributeSet set, const char *name) {
    return find_attribute(module, set, ATTRIBUTE_STRING, name);
}

// `set` with new contents, in a group if it used one.
static AttributeSet with_contents(Module *module, AttributeSet set, AttributeSet contents) {
    if (contents == attributes_expand(module, set))
        return set;
    return attributes_use_group(module, set) ? attributes_as_group(module, contents) : contents;
}

AttributeSet attributes_map(Module *module, AttributeSet set, AttributeId (*map)(void *data, AttributeId attribute),
                            void *data) {
    return with_contents(module, set, map_contents(module, set, map, data));
}

typedef struct {
    const Module *module;
    const Attribute *model;
    AttributeId replacement;
    bool was_found;
} AttributeSwap;

static AttributeId swap_attribute(void *data, AttributeId attribute) {
    AttributeSwap *swap = data;
    const Attribute *record = attribute_of(swap->module, attribute);
    if (record->kind != swap->model->kind || record->name != swap->model->name)
        return attribute;
    swap->was_found = true;
    return swap->replacement;
}

AttributeSet attributes_add(Module *module, AttributeSet set, AttributeId attribute) {
    AttributeSwap swap = {module, attribute_of(module, attribute), attribute, false};
    AttributeSet contents = map_contents(module, set, swap_attribute, &swap);
    return with_contents(module, set, swap.was_found ? contents : list_append(module, contents, attribute));
}

AttributeSet attributes_remove(Module *module, AttributeSet set, AttributeKind kind) {
    const Attribute *model = attributes_find(module, set, kind);
    return model ? attributes_map(module, set, swap_attribute, &(AttributeSwap){module, model, 0, false}) : set;
}

TypeId attribute_pointee(const Module *module, const Attribute *attribute, TypeId pointer) {
    return attribute->type || !type_is_pointer(module, pointer) ? attribute->type : type_of(module, pointer)->element;
}

void signature_set_parameters(Module *module, Signature *signature, const AttributeSet *sets, uint32_t count) {
    while (count && !sets[count - 1])
        count--;
    signature->parameters = list_intern(module, sets, count);
}

void signature_set_parameter(Module *module, Signature *signature, uint32_t index, AttributeSet set) {
    List old = list_of(module, signature->parameters);
    uint32_t count = index < old.count ? old.count : index + 1;
    AttributeSet *sets = context_allocate(module->context, count, sizeof *sets);
    memcpy(sets, old.items, old.count * sizeof *sets);
    sets[index] = set;
    signature_set_parameters(module, signature, sets, count);
    context_free(module->context, sets);
}

void signature_set_convention(Module *module, Signature *signature, Word word) {
    signature->convention = word_table[word].convention;
    signature->convention_name = signature->convention ? symbol_of(module, word_table[word].name) : 0;
}
