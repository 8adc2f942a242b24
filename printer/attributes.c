// Prints attribute sets and groups.
#include "printer/printer.h"

static uint32_t keep_text(Printer *printer, Text text) {
    Context *context = printer->module->context;
    if (!printer->texts.count)
        vector_push(context, &printer->texts, (Text){0});
    vector_push(context, &printer->texts, text);
    return printer->texts.count - 1;
}

static uint32_t spell_set(Printer *printer, AttributeSet set) {
    const Module *module = printer->module;
    Output text = {.context = module->context};
    List items = list_of(module, set);
    for (uint32_t i = 0; i < items.count; i++) {
        printer->is_printed_attribute[items.items[i]] = true;
        put_char(&text, ' ');
        put_attribute(&text, module, attribute_of(module, items.items[i]));
    }
    return printer->set_texts.items[set] = keep_text(printer, output_finish(&text));
}

static inline Text set_text(Printer *printer, AttributeSet set) {
    uint32_t index = printer->set_texts.items[set] ? printer->set_texts.items[set] : spell_set(printer, set);
    return printer->texts.items[index];
}

void print_attributes(Printer *printer, AttributeSet set) {
    if (set)
        put_slice(printer->output, set_text(printer, set));
}

void print_leading_attributes(Printer *printer, AttributeSet set) {
    if (!set)
        return;
    Text text = set_text(printer, set);
    put_slice(printer->output, (Text){text.data + 1, text.size - 1});
    print_char(printer, ' ');
}

void print_convention(Printer *printer, const Signature *signature) {
    if (!signature->convention_name)
        return;
    put_slice(printer->output, symbol_text(printer->module, signature->convention_name));
    print_char(printer, ' ');
}

static Text spell_comment(const Module *module, AttributeSet set) {
    Output text = {.context = module->context};
    FOR_EACH_MEANINGFUL_ATTRIBUTE(each, module, set) {
        if (each.record->kind == ATTRIBUTE_STRING)
            continue;
        put_string(&text, text.size ? " " : "; Function Attrs: ");
        put_attribute(&text, module, each.record);
    }
    if (text.size)
        put_char(&text, '\n');
    return output_finish(&text);
}

void print_attribute_comment(Printer *printer, AttributeSet set) {
    Context *context = printer->module->context;
    if (!set)
        return;
    if (!map_get(&printer->comment_texts, set))
        map_set(context, &printer->comment_texts, set, keep_text(printer, spell_comment(printer->module, set)));
    put_slice(printer->output, printer->texts.items[map_get(&printer->comment_texts, set)]);
}

void print_groups(Printer *printer) {
    const Module *module = printer->module;
    const char *gap = "\n";
    Map used_groups = {0};
    for (AttributeId id = 1; id < module->attributes.count; id++)
        if (printer->is_printed_attribute[id] && attribute_of(module, id)->kind == ATTRIBUTE_GROUP)
            map_set(module->context, &used_groups, attribute_of(module, id)->number, true);
    for (uint32_t i = 0; i < module->groups.count; i++) {
        const AttributeGroup *group = &module->groups.items[i];
        if (!map_get(&used_groups, group->number))
            continue;
        put_format(printer->output, "%sattributes #%u = {", gap, group->number);
        gap = "";
        List items = list_of(module, group->attributes);
        for (uint32_t j = 0; j < items.count; j++) {
            const Attribute *attribute = attribute_of(module, items.items[j]);
            print_char(printer, ' ');
            if (attribute->kind == ATTRIBUTE_align || attribute->kind == ATTRIBUTE_alignstack) {
                put_format(printer->output, "%s=", attribute_table[attribute->kind].name);
                put_unsigned(printer->output, attribute->number);
            } else {
                put_attribute(printer->output, module, attribute);
            }
        }
        print_string(printer, " }\n");
    }
    map_free(module->context, &used_groups);
}
