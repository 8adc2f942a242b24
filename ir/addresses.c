// Constant pointers, and the strings behind them.
#include "ir/addresses.h"

DataLayout *layout_for_reading(Module *module) {
    DataLayout *layout = module_known_layout(module);
    return layout ? layout : module->layout;
}

bool gep_constant_offset(DataLayout *layout, const Inst *gep, int64_t *offset) {
    Module *module = layout->module;
    if (!type_is_pointer(module, gep->type))
        return false;
    TypeId type = gep->source_type;
    uint64_t sum = (uint64_t)*offset;
    List indices = gep_indices(gep);
    for (uint32_t i = 0; i < indices.count; i++) {
        int64_t index = 0;
        if (!constant_as_integer(module, indices.items[i], &index) || (index && type_of(module, type)->has_scalable))
            return false;
        if (i > 0 && type_kind(module, type) == TYPE_STRUCT) {
            sum += index ? layout_field_offset(layout, type, (uint32_t)index) : 0;
            type = type_element(module, type, (uint64_t)index);
            continue;
        }
        if (i > 0)
            type = type_of(module, type)->element;
        sum += index ? (uint64_t)index * layout_size(layout, type) : 0;
    }
    *offset = sign_extend(sum, layout_index_bits(layout, type_address_space(module, gep->type)));
    return true;
}

ConstantAddress constant_address(DataLayout *layout, Value pointer) {
    Module *module = layout->module;
    ConstantAddress address = {pointer, 0};
    for (const Constant *constant; (constant = as_constant(module, address.base, CONSTANT_EXPRESSION));) {
        Inst step = expression_as_inst(module, constant);
        bool is_cast = (step.opcode == OP_bitcast || step.opcode == OP_addrspacecast) &&
                       type_is_pointer(module, value_type(module, cast_source(&step)));
        if (!is_cast && !(step.opcode == OP_getelementptr && gep_constant_offset(layout, &step, &address.offset)))
            break;
        address.base = is_cast ? cast_source(&step) : gep_base(&step);
    }
    return address;
}

static bool is_zero_or_undefined(const Module *module, Value value) {
    return as_constant(module, value, CONSTANT_ZERO) || constant_is_undefined(module, value);
}

static bool is_array_of_bytes(const Module *module, TypeId type) {
    if (type_kind(module, type) != TYPE_ARRAY)
        return false;
    const Type *element = type_of(module, type_of(module, type)->element);
    return (element->kind == TYPE_INTEGER || element->kind == TYPE_BYTE) && element->count == 8;
}

// Reads bytes that are spelled one by one, as in [i8 97, i8 0].
static bool read_listed_bytes(Module *module, List elements, uint64_t start, bool stops_at_nul, Text *bytes) {
    Output copy = {.context = module->context};
    bool is_known = true;
    for (uint64_t i = start; is_known && i < elements.count; i++) {
        int64_t byte = 0;
        is_known =
            is_zero_or_undefined(module, elements.items[i]) || constant_as_integer(module, elements.items[i], &byte);
        if (!byte && stops_at_nul)
            break;
        put_char(&copy, (char)byte);
    }
    *bytes = output_finish(&copy);
    return is_known;
}

static bool read_constant_bytes(Module *module, Value array, uint64_t start, bool stops_at_nul, Text *bytes) {
    if (value_tag(array) != VALUE_CONSTANT || !is_array_of_bytes(module, value_type(module, array)))
        return false;
    const Constant *constant = constant_of(module, array);
    if (constant->kind == CONSTANT_AGGREGATE)
        return read_listed_bytes(module, constant_operands(module, array), start, stops_at_nul, bytes);
    *bytes = text_of("");
    if (constant->kind != CONSTANT_STRING)
        return is_zero_or_undefined(module, array);
    Text whole = symbol_text(module, constant->text);
    Text rest = {whole.data + start, whole.size - (size_t)start};
    *bytes = stops_at_nul ? text_split(&rest, '\0') : rest;
    return true;
}

bool constant_bytes(Module *module, Value array, Text *bytes) {
    return read_constant_bytes(module, array, 0, false, bytes);
}

// The field or element of `whole` that holds the byte at `*offset`, which becomes an offset into it. 0 if none does.
static Value part_around_offset(DataLayout *layout, Value whole, uint64_t *offset) {
    Module *module = layout->module;
    TypeId type = value_type(module, whole);
    if (!type_is_aggregate(module, type) || *offset >= layout_size(layout, type))
        return 0;
    uint64_t index = 0;
    if (type_kind(module, type) == TYPE_STRUCT) {
        index = layout_field_at(layout, type, *offset);
        *offset -= layout_field_offset(layout, type, (uint32_t)index);
    } else {
        uint64_t stride = layout_size(layout, type_of(module, type)->element);
        index = *offset / stride;
        *offset %= stride;
    }
    if (as_constant(module, whole, CONSTANT_ZERO))
        return constant_simple(module, CONSTANT_ZERO, type_element(module, type, index));
    return as_constant(module, whole, CONSTANT_AGGREGATE) ? constant_operands(module, whole).items[index] : 0;
}

// Aliases may form a cycle in a module that was not verified.
static ConstantAddress address_behind_aliases(DataLayout *layout, Value pointer) {
    ConstantAddress address = constant_address(layout, pointer);
    for (int depth = 0; depth < MAX_NESTING && as_global(layout->module, address.base, GLOBAL_ALIAS); depth++) {
        ConstantAddress aliasee = constant_address(layout, global_of(layout->module, address.base)->initializer);
        address = (ConstantAddress){aliasee.base, (int64_t)((uint64_t)aliasee.offset + (uint64_t)address.offset)};
    }
    return address;
}

bool constant_string_at(DataLayout *layout, Value pointer, Text *string) {
    Module *module = layout->module;
    ConstantAddress address = address_behind_aliases(layout, pointer);
    const Global *variable = as_global(module, address.base, GLOBAL_VARIABLE);
    if (!variable || address.offset < 0 || type_of(module, variable->value_type)->has_scalable)
        return false;
    Value part = variable->initializer;
    uint64_t offset = (uint64_t)address.offset;
    while (part && !is_array_of_bytes(module, value_type(module, part)))
        part = part_around_offset(layout, part, &offset);
    return part && (!offset || offset < type_element_count(module, value_type(module, part))) &&
           read_constant_bytes(module, part, offset, true, string);
}
