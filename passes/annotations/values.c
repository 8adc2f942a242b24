// Writes constants as JSON.
#include "passes/annotations/values.h"

#include "ir/decimal/decimal.h"
#include "support/json.h"

// clang gives a run of this many zeros, or more, at the end of an array a field of its own.
enum { SHORTEST_ZERO_TAIL = 8 };

typedef struct {
    Output *output;
    Module *module;
    DataLayout *layout;
    ValueStyle style;
    Value variable; // the one being written
    ValueBudget *budget;
} ValueWriter;

static void put_json_value(ValueWriter *writer, Value value);

Text global_symbol_text(Module *module, Value global) {
    const Global *record = global_of(module, global);
    if (!record->name)
        return text_of(arena_format(module->context, "%u", record->number));
    return (Text){symbol_string(module, record->name), symbol_text(module, record->name).size};
}

static void put_json_expression(ValueWriter *writer, const Constant *constant) {
    const char *name = constant->kind == CONSTANT_EXPRESSION      ? opcode_table[constant->opcode].name
                       : constant->kind == CONSTANT_BLOCK_ADDRESS ? "blockaddress"
                       : constant->kind == CONSTANT_SPLAT         ? "splat"
                       : constant->kind == CONSTANT_PTRAUTH       ? "ptrauth"
                                                                  : "zeroinitializer";
    put_format(writer->output, "{\"expression\":\"%s\"}", name);
}

static void put_json_symbol(ValueWriter *writer, ConstantAddress address) {
    put_string(writer->output, "{\"symbol\":");
    put_json_string(writer->output, global_symbol_text(writer->module, address.base));
    put_string(writer->output, ",\"offset\":");
    put_signed(writer->output, address.offset);
    put_char(writer->output, '}');
}

// Whether the pointer is a plain number: null, or inttoptr of an integer, with an offset or without.
static bool address_as_number(const ValueWriter *writer, ConstantAddress address, uint64_t *number) {
    Module *module = writer->module;
    const Constant *base = constant_of(module, address.base);
    int64_t integer = 0;
    uint64_t width = 64;
    if (base->kind == CONSTANT_EXPRESSION && base->opcode == OP_inttoptr) {
        Inst cast = expression_as_inst(module, base);
        Value operand = cast_source(&cast);
        width = type_of(module, value_type(module, operand))->count;
        if (!constant_as_integer(module, operand, &integer))
            return false;
    } else if (base->kind != CONSTANT_NULL && base->kind != CONSTANT_ZERO) {
        return false;
    }
    uint32_t pointer_bits = layout_pointer_bits(writer->layout, type_address_space(module, base->type));
    *number = ((uint64_t)integer & UINT64_MAX >> (width < 64 ? 64 - width : 0)) + (uint64_t)address.offset;
    *number &= UINT64_MAX >> (pointer_bits < 64 ? 64 - pointer_bits : 0);
    return pointer_bits <= 64 || (integer >= 0 && !address.offset);
}

static void put_json_pointer(ValueWriter *writer, Value pointer) {
    Module *module = writer->module;
    ConstantAddress address = constant_address(writer->layout, pointer);
    if (constant_wraps_function(module, address.base))
        address.base = wrapped_function(module, address.base);
    bool is_undefined = constant_is_undefined(module, address.base);
    Text string;
    uint64_t number = 0;
    if (constant_string_at(writer->layout, pointer, &string))
        put_json_string(writer->output, string);
    else if (value_tag(address.base) == VALUE_GLOBAL)
        put_json_symbol(writer, address);
    else if (!is_undefined && !address_as_number(writer, address, &number))
        put_json_expression(writer, constant_of(module, address.base));
    else if (number)
        put_unsigned(writer->output, number);
    else
        put_string(writer->output, "null");
}

// A constant that does not spell its elements can have more than any output could hold.
static void count_implied_zeros(ValueWriter *writer, uint64_t count) {
    if (count > MOST_IMPLIED_ZEROS - writer->budget->implied_zeros)
        module_fail(writer->module, global_of(writer->module, writer->variable)->place,
                    "'%s' is too large to print: it has more than %u values that the text does not spell",
                    value_string(writer->module, writer->variable), MOST_IMPLIED_ZEROS);
    writer->budget->implied_zeros += count;
}

static bool is_over_budget(const Module *module, uint64_t bytes) {
    uint64_t input_size = module->sources.count ? module->sources.items[0].source.text.size : 0;
    return bytes > MOST_JSON_BYTES + JSON_BYTES_PER_INPUT_BYTE * input_size;
}

static _Noreturn void refuse_long_json(Module *module, Value global) {
    module_fail(module, global_of(module, global)->place,
                "'%s' has too much to print: the limit is %u MiB, plus %u bytes for each of the input",
                value_string(module, global), MOST_JSON_BYTES >> 20, JSON_BYTES_PER_INPUT_BYTE);
}

void spend_json_bytes(ValueBudget *budget, Module *module, Value global, uint64_t bytes) {
    budget->bytes += bytes;
    if (is_over_budget(module, budget->bytes))
        refuse_long_json(module, global);
}

// A string or a splat that is spelled once can be written any number of times.
static void check_json_size(const ValueWriter *writer) {
    if (is_over_budget(writer->module, writer->budget->bytes + output_position(writer->output)))
        refuse_long_json(writer->module, writer->variable);
}

static void put_counted_integer(ValueWriter *writer, const Constant *integer) {
    bool is_signed = writer->style.is_signed && integer->type != TYPE_I1;
    uint64_t bits = json_integer_bits(writer->module, integer, is_signed);
    writer->budget->squared_bits += bits > WIDEST_UNCOUNTED_INTEGER ? bits * bits : 0;
    if (writer->budget->squared_bits > (uint64_t)WIDEST_PRINTED_INTEGER * WIDEST_PRINTED_INTEGER)
        module_fail(writer->module, global_of(writer->module, writer->variable)->place,
                    "'%s' is too large to print: its integers would take as long as one of over %u bits",
                    value_string(writer->module, writer->variable), WIDEST_PRINTED_INTEGER);
    put_json_integer(writer->output, writer->module, integer, is_signed);
}

static Value constant_element(Module *module, const Constant *whole, uint64_t index) {
    if (whole->kind == CONSTANT_STRING)
        return constant_integer(module, type_of(module, whole->type)->element,
                                symbol_text(module, whole->text).data[index]);
    if (whole->kind == CONSTANT_ZERO)
        return constant_simple(module, CONSTANT_ZERO, type_element(module, whole->type, index));
    return list_of(module, whole->operands).items[whole->kind == CONSTANT_SPLAT ? 0 : index];
}

static bool has_listable_elements(const Module *module, const Constant *constant) {
    const Type *type = type_of(module, constant->type);
    return (type_is_aggregate(module, constant->type) || (type->kind == TYPE_VECTOR && !type->is_scalable)) &&
           (constant->kind == CONSTANT_AGGREGATE || constant->kind == CONSTANT_STRING ||
            constant->kind == CONSTANT_ZERO || constant->kind == CONSTANT_SPLAT);
}

// The lanes are all the same, so only the first is converted.
static void put_splat_lanes(ValueWriter *writer, const Constant *splat, uint64_t count) {
    Output lane = {.context = writer->module->context};
    ValueWriter lane_writer = *writer;
    lane_writer.output = &lane;
    put_json_value(&lane_writer, constant_element(writer->module, splat, 0));
    put_char(&lane, ',');
    for (uint64_t i = 0; i < count; i++) {
        put_text(writer->output, (Text){lane.start, lane.size});
        check_json_size(writer);
    }
    context_free(lane.context, lane.start);
}

// Each element is followed by a comma.
static void put_json_elements(ValueWriter *writer, const Constant *whole) {
    uint64_t count = type_element_count(writer->module, whole->type);
    if (whole->kind == CONSTANT_ZERO || whole->kind == CONSTANT_SPLAT)
        count_implied_zeros(writer, count);
    if (whole->kind == CONSTANT_SPLAT) {
        put_splat_lanes(writer, whole, count);
        return;
    }
    for (uint64_t i = 0; i < count; i++) {
        put_json_value(writer, constant_element(writer->module, whole, i));
        put_char(writer->output, ',');
    }
}

// The last comma is the last byte written, so it is still in the buffer even if the output has a sink.
static void end_json_array(Output *output) {
    if (output->start[output->size - 1] == ',')
        output->size--;
    put_char(output, ']');
}

// clang writes `int a[99] = {1, 2}` as <{ i32 1, i32 2, [97 x i32] zeroinitializer }>, and a longer head as an
// array. This gives the element type of such a struct, else 0.
static TypeId split_array_element(const Module *module, const Constant *constant) {
    const Type *type = type_of(module, constant->type);
    List fields = list_of(module, constant->operands);
    if (constant->kind != CONSTANT_AGGREGATE || !type->is_packed || type->is_named || fields.count < 2)
        return 0;
    const Constant *tail = as_constant(module, fields.items[fields.count - 1], CONSTANT_ZERO);
    if (!tail || type_kind(module, tail->type) != TYPE_ARRAY ||
        type_element_count(module, tail->type) < SHORTEST_ZERO_TAIL)
        return 0;
    TypeId element = type_of(module, tail->type)->element;
    for (uint32_t i = 0; i + 1 < fields.count; i++) {
        TypeId field = value_type(module, fields.items[i]);
        bool is_head = fields.count == 2 && type_kind(module, field) == TYPE_ARRAY &&
                       type_of(module, field)->element == element &&
                       has_listable_elements(module, constant_of(module, fields.items[i]));
        if (field != element && !is_head)
            return 0;
    }
    return element;
}

static void put_json_bytes(Output *output, Text bytes) {
    while (bytes.size && !bytes.data[bytes.size - 1])
        bytes.size--;
    put_json_string(output, bytes);
}

// False, with nothing written, if some byte is no plain number.
static bool put_split_json_string(ValueWriter *writer, List fields) {
    Module *module = writer->module;
    Output string = {.context = module->context};
    bool is_known = true;
    for (uint32_t i = 0; is_known && i < fields.count; i++) {
        Text bytes;
        int64_t byte = 0;
        if (constant_as_integer(module, fields.items[i], &byte))
            put_char(&string, (char)byte);
        else if ((is_known = constant_bytes(module, fields.items[i], &bytes)))
            put_text(&string, bytes);
    }
    Text text = output_finish(&string);
    if (is_known)
        put_json_bytes(writer->output, text);
    return is_known;
}

static void put_split_json_array(ValueWriter *writer, List fields, TypeId element) {
    if (element == TYPE_I8 && !writer->style.lists_bytes && put_split_json_string(writer, fields))
        return;
    put_char(writer->output, '[');
    for (uint32_t i = 0; i < fields.count; i++) {
        if (value_type(writer->module, fields.items[i]) != element) {
            put_json_elements(writer, constant_of(writer->module, fields.items[i]));
            continue;
        }
        put_json_value(writer, fields.items[i]);
        put_char(writer->output, ',');
    }
    end_json_array(writer->output);
}

static void put_json_aggregate(ValueWriter *writer, Value value) {
    Module *module = writer->module;
    const Constant *constant = constant_of(module, value);
    TypeId split_element = split_array_element(module, constant);
    Text bytes;
    if (split_element) {
        put_split_json_array(writer, list_of(module, constant->operands), split_element);
    } else if (!writer->style.lists_bytes && constant_bytes(module, value, &bytes)) {
        put_json_bytes(writer->output, bytes);
    } else {
        put_char(writer->output, '[');
        put_json_elements(writer, constant);
        end_json_array(writer->output);
    }
}

static void put_json_value(ValueWriter *writer, Value value) {
    Module *module = writer->module;
    TypeId type = value_type(module, value);
    check_json_size(writer);
    if (type_is_pointer(module, type)) {
        put_json_pointer(writer, value);
        return;
    }
    const Constant *constant = constant_of(module, value);
    bool is_integer = type_is_integer(module, type) || type_kind(module, type) == TYPE_BYTE;
    if (constant->kind == CONSTANT_INTEGER || constant->kind == CONSTANT_WIDE_INTEGER)
        put_counted_integer(writer, constant);
    else if (constant->kind == CONSTANT_FLOAT)
        put_json_float(writer->output, module, constant);
    else if (constant->kind == CONSTANT_UNDEF || constant->kind == CONSTANT_POISON || constant->kind == CONSTANT_NONE)
        put_string(writer->output, "null");
    else if (constant->kind == CONSTANT_ZERO && (is_integer || type_is_float(type)))
        put_string(writer->output, is_integer ? "0" : "0.0");
    else if (has_listable_elements(module, constant))
        put_json_aggregate(writer, value);
    else
        put_json_expression(writer, constant);
}

static void check_printed_depth(Module *module, Value variable) {
    if (type_of(module, global_of(module, variable)->value_type)->depth > MAX_NESTING)
        module_fail(module, global_of(module, variable)->place, "the type of '%s' nests more than %d levels deep",
                    value_string(module, variable), MAX_NESTING);
}

// clang does not pack this struct. In a packed one, arrays are the padding that `retarget` added.
static void put_annotation_arguments(ValueWriter *writer, const Constant *record) {
    Module *module = writer->module;
    List fields = type_members(module, record->type);
    for (uint32_t i = 0; i < fields.count; i++) {
        if (type_of(module, record->type)->is_packed && type_kind(module, fields.items[i]) == TYPE_ARRAY)
            continue;
        put_json_value(writer, constant_element(module, record, i));
        put_char(writer->output, ',');
    }
}

void put_annotation_values_json(Output *output, DataLayout *layout, Value pointer, ValueBudget *budget) {
    Module *module = layout->module;
    ValueWriter writer = {output, module, layout, {.is_signed = true}, constant_address(layout, pointer).base, budget};
    const Global *variable = as_global(module, writer.variable, GLOBAL_VARIABLE);
    put_char(output, '[');
    if (variable && variable->initializer) {
        check_printed_depth(module, writer.variable);
        if (type_kind(module, variable->value_type) == TYPE_STRUCT &&
            has_listable_elements(module, constant_of(module, variable->initializer)))
            put_annotation_arguments(&writer, constant_of(module, variable->initializer));
        else
            put_json_value(&writer, variable->initializer);
    }
    end_json_array(output);
}

// An alias stands for its variable if it names the whole of it.
static Value variable_behind_aliases(DataLayout *layout, Value named) {
    Module *module = layout->module;
    Value value = named;
    for (int depth = 0; depth < MAX_NESTING && as_global(module, value, GLOBAL_ALIAS); depth++) {
        ConstantAddress address = constant_address(layout, global_of(module, value)->initializer);
        value = address.offset ? 0 : address.base;
    }
    if (!as_global(module, value, GLOBAL_VARIABLE))
        module_fail(module, global_of(module, named)->place, "'%s' is %s, so it has no value to print",
                    value_string(module, named),
                    as_global(module, named, GLOBAL_ALIAS) ? "not an alias of a whole variable" : "a function");
    return value;
}

void put_global_json(Output *output, Module *module, Text name, ValueStyle style) {
    DataLayout *layout = layout_for_reading(module);
    ValueWriter writer = {
        output,           module, layout, style, variable_behind_aliases(layout, global_named_by_user(module, name)),
        &(ValueBudget){0}};
    const Global *variable = global_of(module, writer.variable);
    if (!variable->initializer)
        module_fail(module, variable->place, "'%s' has no initialiser in this module",
                    value_string(module, writer.variable));
    check_printed_depth(module, writer.variable);
    put_json_value(&writer, variable->initializer);
}
