// Prints metadata: operands, attachments, and the named and numbered nodes.
#include "ir/shares.h"
#include "printer/printer.h"

// These names are never quoted; any odd byte is escaped.
static void print_metadata_name(Printer *printer, Symbol name) {
    Text text = symbol_text(printer->module, name);
    print_char(printer, '!');
    for (size_t at = 0; at < text.size; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        bool is_plain = (unsigned)((byte | 32) - 'a') < 26 || byte == '.' || byte == '_' || byte == '-' ||
                        byte == '$' || (at && (unsigned)(byte - '0') < 10);
        if (is_plain)
            print_char(printer, (char)byte);
        else
            put_format(printer->output, "\\%02X", byte);
    }
}

static void print_metadata_list(Printer *printer, List operands, const char *separator) {
    for (uint32_t i = 0; i < operands.count; i++) {
        if (i)
            print_string(printer, separator);
        print_metadata(printer, operands.items[i]);
    }
}

// Most fields hold a number or a numbered node, and take one check for room.
static inline void print_field(Printer *printer, Symbol key, Value value, bool has_comma) {
    Text name = symbol_text(printer->module, key);
    const Node *node = value_tag(value) == VALUE_NODE ? node_of(printer->module, value) : NULL;
    char *to = output_reserve(printer->output, name.size + READ_SLACK + NUMBER_ROOM + 8);
    memcpy(to, (char[]){',', ' '}, 2);
    to += 2 * has_comma;
    if (name.size <= READ_SLACK)
        memcpy(to, name.data, READ_SLACK);
    else
        memcpy(to, name.data, name.size);
    to += name.size;
    memcpy(to, (char[]){':', ' ', '!'}, 3);
    if (node ? node->is_numbered : value_tag(value) == VALUE_NUMBER) {
        output_commit(printer->output,
                      node ? write_number(to + 3, node->number) : write_number(to + 2, value_index(value)));
    } else {
        output_commit(printer->output, to + 2);
        print_metadata(printer, value);
    }
}

static void print_node(Printer *printer, const Node *node) {
    const Module *module = printer->module;
    List operands = {node->operands, node->operand_count};
    if (node->kind < NODE_UNKNOWN) {
        print_string(printer, node->kind == NODE_TUPLE ? "!{" : node->kind == NODE_LIST ? "{" : "");
        print_metadata_list(printer, operands, ", ");
        if (node->kind != NODE_WRAPPER)
            print_char(printer, '}');
        return;
    }
    print_char(printer, '!');
    put_slice(printer->output, symbol_text(module, node->name));
    print_char(printer, '(');
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; i < keys.count && i < operands.count; i++)
        print_field(printer, keys.items[i], operands.items[i], i > 0);
    if (!keys.count)
        print_metadata_list(printer, operands, ", ");
    print_char(printer, ')');
}

void print_metadata(Printer *printer, Value value) {
    const Module *module = printer->module;
    switch (value_tag(value)) {
    case VALUE_NODE:
        if (!node_of(module, value)->is_numbered) {
            print_node(printer, node_of(module, value));
            break;
        }
        print_number_after(printer, "!", 1, node_of(module, value)->number);
        break;
    case VALUE_NODE_STRING:
        print_char(printer, '!');
        print_quoted(printer, value_index(value));
        break;
    case VALUE_STRING:
        print_quoted(printer, value_index(value));
        break;
    case VALUE_NUMBER:
        print_number_after(printer, "", 0, value_index(value));
        break;
    case VALUE_WIDE_NUMBER:
    case VALUE_TERM:
    case VALUE_WORD:
        put_literal(printer->output, module, value);
        break;
    case VALUE_FLAGS:
        print_metadata_list(printer, list_of(module, value_index(value)), " | ");
        break;
    default:
        if (value)
            print_typed_value(printer, value);
        else
            print_string(printer, "null");
    }
}

void print_attachments(Printer *printer, ListId attachments, const char *separator) {
    List pairs = list_of(printer->module, attachments);
    for (uint32_t i = 0; i < pairs.count; i += 2) {
        print_string(printer, separator);
        print_metadata_name(printer, pairs.items[i]);
        print_char(printer, ' ');
        print_metadata(printer, pairs.items[i + 1]);
    }
}

static void print_numbered_node(Printer *printer, Value value) {
    const Node *node = node_of(printer->module, value);
    if (!node->kind)
        return;
    print_number_after(printer, "!", 1, node->number);
    print_string(printer, " = ");
    if (node->is_distinct)
        print_string(printer, "distinct ");
    print_node(printer, node);
    print_char(printer, '\n');
}

void print_all_metadata(Printer *printer) {
    const Module *module = printer->module;
    if (module->named_metadata.count)
        print_char(printer, '\n');
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        print_metadata_name(printer, module->named_metadata.items[i].name);
        print_string(printer, " = !{");
        print_metadata_list(printer, list_of(module, module->named_metadata.items[i].nodes), ", ");
        print_string(printer, "}\n");
    }
    uint32_t first = 0;
    while (first < module->node_order.count && !node_of(module, module->node_order.items[first])->kind)
        first++;
    if (first < module->node_order.count)
        print_char(printer, '\n');
    print_items(printer, &module->node_order, print_numbered_node, share_out_nodes(module));
}
