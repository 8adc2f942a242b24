// Prints attribute sets and groups.
#include "printer/printer.h"

// A module has few distinct sets, so each is spelled once.
static Text spell_set(Printer *printer, AttributeSet set) {
    Module *module = printer->module;
    Output text = {.context = module->context};
    List items = list_of(module, set);
    for (uint32_t i = 0; i < items.count; i++) {
        const Attribute *attribute = attribute_of(module, items.items[i]);
        if (attribute->kind == ATTRIBUTE_GROUP)
            map_set(module->context, &printer->used_groups, attribute->number, 1);
        put_char(&text, ' ');
        put_text(&text, attribute_text(module, items.items[i]));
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

void print_attribute_comment(Printer *printer, AttributeSet set) {
    Module *module = printer->module;
    List items = list_of(module, attributes_expand(module, set));
    bool has_started = false;
    for (uint32_t i = 0; i < items.count; i++) {
        if (attribute_of(module, items.items[i])->kind == ATTRIBUTE_STRING)
            continue;
        print_string(printer, has_started ? " " : "; Function Attrs: ");
        put_slice(printer->output, attribute_text(module, items.items[i]));
        has_started = true;
    }
    if (has_started)
        print_char(printer, '\n');
}

void print_groups(Printer *printer) {
    Module *module = printer->module;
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
                put_slice(printer->output, attribute_text(module, items.items[j]));
            }
        }
        print_string(printer, " }\n");
    }
}
