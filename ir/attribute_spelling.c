// Spells attributes and phrases as LLVM's printer does.
#include "ir/ir.h"

void put_literal(Output *output, const Module *module, Value literal) {
    uint32_t index = value_index(literal);
    if (value_tag(literal) == VALUE_NUMBER)
        put_unsigned(output, index);
    else if (value_tag(literal) == VALUE_TERM)
        put_slice(output, (Text){term_table[index].name, term_table[index].name_size});
    else if (value_tag(literal) == VALUE_STRING)
        put_quoted(output, module, index);
    else if (value_tag(literal) == VALUE_WORD || value_tag(literal) == VALUE_WIDE_NUMBER)
        put_slice(output, symbol_text(module, index));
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
        put_literal(output, module, item);
    }
}

// What stands in front of an argument.
static const char *argument_separator(AttributeArguments form, List arguments, uint32_t index) {
    switch (form) {
    case ARGUMENTS_MEMORY:
        if (index % 2)
            return arguments.items[index - 1] ? ": " : "";
        break;
    case ARGUMENTS_CAPTURES:
        if (index && value_as_term(arguments.items[index - 1]) == TERM_ret)
            return ": ";
        break;
    case ARGUMENTS_BYTE_RANGES:
        return index % 2 ? ", " : index ? "), (" : "(";
    case ARGUMENTS_FLOAT_CLASSES:
        return index ? " " : "";
    case ARGUMENTS_NUMBER_PAIR:
        return index ? "," : "";
    default:
        break;
    }
    return index ? ", " : "";
}

static void put_attribute_arguments(Output *output, const Module *module, const Attribute *attribute) {
    AttributeArguments form = attribute_form(attribute);
    if (form == ARGUMENTS_PHRASE) {
        put_phrase(output, module, attribute->arguments);
        return;
    }
    List arguments = list_of(module, attribute->arguments);
    for (uint32_t i = 0; i < arguments.count; i++) {
        put_string(output, argument_separator(form, arguments, i));
        put_literal(output, module, arguments.items[i]);
    }
    if (form == ARGUMENTS_BYTE_RANGES)
        put_char(output, ')');
}

void put_attribute(Output *output, const Module *module, const Attribute *attribute) {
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
    } else if (attribute->number) {
        put_char(output, '(');
        put_unsigned(output, attribute->number);
        put_char(output, ')');
    } else if (attribute->type || attribute->arguments) {
        put_char(output, '(');
        if (attribute->type)
            put_type(output, module, attribute->type);
        if (attribute->type && attribute->arguments)
            put_char(output, ' ');
        put_attribute_arguments(output, module, attribute);
        put_char(output, ')');
    }
}

const char *attribute_string_of(const Module *module, const Attribute *attribute) {
    Output output = {.context = module->context};
    put_attribute(&output, module, attribute);
    return output_finish(&output).data;
}
