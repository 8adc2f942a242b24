// Prints attribute sets and groups.
#include "printer/printer.h"

static Text spell_set(Printer *printer, AttributeSet set) {
    const Module *module = printer->module;
    Output text = {.context = module->context};
    List items = list_of(module, set);
    for (uint32_t i = 0; i < items.count; i++) {
        const Attribute *attribute = attribute_of(module, items.items[i]);
        if (attribute->kind == ATTRIBUTE_GROUP)
            map_set(module->context, &printer->used_groups, attribute->number, 1);
        put_char(&text, ' ');
        put_attribute(&text, module, attribute);
    }
    while (printer->set_texts.count <= set)
        vector_push(module->context, &printer->set_texts, (Text){0});
    return printer->set_texts.items[set] = output_finish(&text);
}

static inline Text set_text(Printer *printer, AttributeSet set) {
    return set < printer->set_texts.count && printer->set_texts.items[set].data ? printer->set_texts.items[set]
                                                                                : spell_set(printer, set);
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
    if (!map_get(&printer->comment_texts, set)) {
        vector_push(context, &printer->comments, spell_comment(printer->module, set));
        map_set(context, &printer->comment_texts, set, printer->comments.count);
    }
    put_slice(printer->output, printer->comments.items[map_get(&printer->comment_texts, set) - 1]);
}

void print_groups(Printer *printer) {
    const Module *module = printer->module;
    const char *gap = "\n";
    for (uint32_t i = 0; i < module->groups.count; i++) {
        const AttributeGroup *group = &module->groups.items[i];
        if (!map_get(&printer->used_groups, group->number))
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
}
