// Says where a value is: by its line if it was parsed, and by its function, block and position if it was built.
#include "api/lookup.h"

#include <stdio.h>

enum { LONGEST_SHOWN_NAME = 150 };

Place new_built_place(irtx_module *handle, Value global) {
    Module *module = handle->module;
    BuiltPlaces *built = &handle->built;
    vector_reserve(&handle->context, &built->functions, 1);
    vector_reserve(&handle->context, &built->text, 1);
    if (!built->text.count) {
        built->source = module->sources.count;
        module_add_source(module, (Source){.name = module->name});
    }
    PlacedSource *placed = &module->sources.items[built->source];
    built->text.items[built->text.count] = '\0';
    placed->source.text = (Text){built->text.items, built->text.count + 1};
    if (placed->start + (uint64_t)built->text.count + 1 >= NO_PLACE)
        fail_for_memory(&handle->context);
    built->functions.items[built->functions.count++] = global;
    return placed->start + built->text.count++;
}

// This runs while an error is reported, so it must not allocate.
static void spell_name_or_number(const Module *module, Symbol name, uint32_t number, char text[LONGEST_SHOWN_NAME]) {
    Text spelling = symbol_text(module, name);
    if (name)
        snprintf(text, LONGEST_SHOWN_NAME, "%.*s", (int)spelling.size, spelling.data);
    else
        snprintf(text, LONGEST_SHOWN_NAME, "%u", number);
}

void describe_built_place(const irtx_module *handle, const Diagnostic *diagnostic, char *text, size_t size) {
    const BuiltPlaces *built = &handle->built;
    *text = '\0';
    if (!diagnostic->source || diagnostic->source->text.data != built->text.items ||
        diagnostic->offset >= built->text.count)
        return;
    const Module *module = handle->module;
    const Global *global = global_of(module, built->functions.items[diagnostic->offset]);
    Place place = module->sources.items[built->source].start + diagnostic->offset;
    char name[LONGEST_SHOWN_NAME], block[LONGEST_SHOWN_NAME] = "";
    spell_name_or_number(module, global->name, global->number, name);
    snprintf(text, size, "in '@%s': ", name);
    uint32_t number = 0, position = 0;
    FOR_EACH_INST(argument, module, global->arguments) {
        number += is_numbered_local(inst_of(module, argument));
    }
    FOR_EACH_INST(value, module, place == global->place ? 0 : global->body) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_block)
            spell_name_or_number(module, inst->name, number, block);
        position = inst->opcode == OP_block ? 0 : position + (inst_form(inst) != FORM_RECORD);
        number += is_numbered_local(inst);
        if (inst->place != place)
            continue;
        if (inst->opcode == OP_block)
            snprintf(text, size, "in '@%s', block '%%%s': ", name, block);
        else
            snprintf(text, size, "in '@%s', block '%%%s', instruction %u ('%s'): ", name, block, position,
                     opcode_table[inst->opcode].name);
        return;
    }
}

// A source whose text is gone gets no line.
static void find_line_starts(irtx_module *handle, void *data) {
    (void)data;
    Index *index = handle->index;
    index->line_starts.count = index->first_lines.count = 0;
    for (uint32_t i = 0; i < handle->module->sources.count; i++) {
        Place start = handle->module->sources.items[i].start;
        uint32_t offset, first = index->line_starts.count;
        Text text = place_source(handle->module, start, &offset)->text;
        for (Text rest = text; rest.data && rest.size && rest.data != handle->built.text.items; text_split(&rest, '\n'))
            vector_push(handle->index_context, &index->line_starts, start + (Place)(rest.data - text.data));
        vector_push(handle->index_context, &index->first_lines, first);
    }
}

static Place place_of_value(const Module *module, Value value) {
    switch (value_tag(value)) {
    case VALUE_LOCAL:
        return inst_of(module, value)->place;
    case VALUE_GLOBAL:
        return global_of(module, value)->place;
    case VALUE_NODE:
        return node_of(module, value)->place;
    default:
        return NO_PLACE;
    }
}

uint32_t irtx_get_source_line(irtx_module *module, irtx_value value) {
    Value found = find_value(module, value, WANT_ANY);
    Place place = found ? place_of_value(module->module, found) : NO_PLACE;
    if (place == NO_PLACE)
        return 0;
    const Index *index = module->index;
    if (index->first_lines.count != module->module->sources.count &&
        guarded_call(module, STAGE_PARSED, find_line_starts, NULL) != IRTX_OK)
        return 0;
    uint32_t first = index->first_lines.items[place_source_index(module->module, place)];
    uint32_t low = first, high = index->line_starts.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (index->line_starts.items[middle] <= place)
            low = middle + 1;
        else
            high = middle;
    }
    return low - first;
}
