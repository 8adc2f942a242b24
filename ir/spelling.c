// Spells names, strings and types as LLVM's printer does.
#include "ir/ir.h"

// For each byte, what a name with it needs: 0 nothing, 1 quotes, 3 quotes and an escape. As digits, they can be
// combined with `|`.
static const char byte_needs[] = "3333333333333333333333333333333311311111111110010000000000111111"
                                 "1000000000000000000000000001311010000000000000000000000000011113"
                                 "3333333333333333333333333333333333333333333333333333333333333333"
                                 "3333333333333333333333333333333333333333333333333333333333333333";

static bool needs_escape(unsigned char byte) {
    return byte_needs[byte] == '3';
}

Spelling spelling_of(Text text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    int needs = text.size && (unsigned)(bytes[0] - '0') >= 10 ? '0' : '1';
    for (size_t at = 0; at < text.size; at++)
        needs |= byte_needs[bytes[at]];
    return needs == '0' ? SPELLING_BARE : needs == '1' ? SPELLING_QUOTED : SPELLING_ESCAPED;
}

void put_escaped(Output *output, Text text) {
    for (size_t at = 0; at < text.size; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        char *to = output_reserve(output, 3);
        if (!needs_escape(byte)) {
            to[0] = (char)byte;
            output->size++;
        } else if (byte == '\\') {
            to[0] = to[1] = '\\';
            output->size += 2;
        } else {
            to[0] = '\\';
            to[1] = "0123456789ABCDEF"[byte >> 4];
            to[2] = "0123456789ABCDEF"[byte & 15];
            output->size += 3;
        }
    }
}

void put_quoted(Output *output, const Module *module, Symbol symbol) {
    put_char(output, '"');
    put_escaped(output, symbol_text(module, symbol));
    put_char(output, '"');
}

void put_name(Output *output, const Module *module, Symbol name) {
    if (spelling_of(symbol_text(module, name)) == SPELLING_BARE)
        put_slice(output, symbol_text(module, name));
    else
        put_quoted(output, module, name);
}

void put_address_space(Output *output, uint32_t address_space) {
    put_string(output, "addrspace(");
    put_unsigned(output, address_space);
    put_char(output, ')');
}

static void write_types(Output *output, const Module *module, List types) {
    for (uint32_t i = 0; i < types.count; i++) {
        if (i)
            put_string(output, ", ");
        put_type(output, module, types.items[i]);
    }
}

void put_struct_body(Output *output, const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    if (record->is_opaque) {
        put_string(output, "opaque");
        return;
    }
    put_string(output, record->is_packed ? "<{" : "{");
    if (record->members) {
        put_char(output, ' ');
        write_types(output, module, type_members(module, type));
        put_char(output, ' ');
    }
    put_string(output, record->is_packed ? "}>" : "}");
}

static void write_pointer(Output *output, const Module *module, const Type *record) {
    if (record->element)
        put_type(output, module, record->element);
    else
        put_string(output, "ptr");
    if (record->count) {
        put_char(output, ' ');
        put_address_space(output, (uint32_t)record->count);
    }
    if (record->element)
        put_char(output, '*');
}

static void write_target_type(Output *output, const Module *module, const Type *record) {
    put_string(output, "target(");
    put_quoted(output, module, record->name);
    if (record->members)
        put_string(output, ", ");
    write_types(output, module, list_of(module, record->members));
    List numbers = list_of(module, (ListId)record->count);
    for (uint32_t i = 0; i < numbers.count; i++) {
        put_string(output, ", ");
        put_unsigned(output, numbers.items[i]);
    }
    put_char(output, ')');
}

void put_type(Output *output, const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    switch (record->kind) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
        put_char(output, record->kind == TYPE_BYTE ? 'b' : 'i');
        put_unsigned(output, record->count);
        break;
    case TYPE_POINTER:
        write_pointer(output, module, record);
        break;
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        put_string(output, record->kind == TYPE_ARRAY ? "[" : record->is_scalable ? "<vscale x " : "<");
        put_unsigned(output, record->count);
        put_string(output, " x ");
        put_type(output, module, record->element);
        put_char(output, record->kind == TYPE_ARRAY ? ']' : '>');
        break;
    case TYPE_STRUCT:
        if (!record->is_named) {
            put_struct_body(output, module, type);
            break;
        }
        put_char(output, '%');
        if (record->is_numbered)
            put_unsigned(output, record->count);
        else
            put_name(output, module, record->name);
        break;
    case TYPE_FUNCTION:
        put_type(output, module, record->element);
        put_string(output, " (");
        write_types(output, module, type_members(module, type));
        put_string(output, !record->is_variadic ? ")" : record->members ? ", ...)" : "...)");
        break;
    case TYPE_TARGET:
        write_target_type(output, module, record);
        break;
    default:
        put_string(output, type_kind_table[record->kind].keyword);
    }
}

Text type_text(const Module *module, TypeId type) {
    Output output = {.context = module->context};
    put_type(&output, module, type);
    return output_finish(&output);
}

const char *value_string(const Module *module, Value value) {
    bool is_global = value_tag(value) == VALUE_GLOBAL;
    if (!is_global && value_tag(value) != VALUE_LOCAL)
        return "a constant";
    Symbol name = is_global ? global_of(module, value)->name : inst_of(module, value)->name;
    Output output = {.context = module->context};
    put_char(&output, is_global ? '@' : '%');
    if (name)
        put_name(&output, module, name);
    else
        put_unsigned(&output, is_global ? global_of(module, value)->number : inst_of(module, value)->number);
    return output_finish(&output).data;
}
