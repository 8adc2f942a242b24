// Makes constants. Each is checked as it is made.
#include "api/edit.h"
#include "ir/decimal/decimal.h"
#include "ir/verify/rules.h"

#include <stdio.h>

// One with operands gets its facts now, so that api/lookup.c can remember that it has looked at them.
static Value intern_checked_constant(irtx_module *handle, Constant shape) {
    shape.place = NO_PLACE;
    check_literal(handle->module, &shape);
    Value constant = constant_intern(handle->module, &shape);
    if (shape.operands)
        facts_to_change(handle, constant);
    return constant;
}

// `shape` has the scalar of `type`.
static Value in_each_lane(irtx_module *handle, TypeId type, Constant shape) {
    Value lane = intern_checked_constant(handle, shape);
    return type == shape.type ? lane : constant_splat(handle->module, type, lane);
}

static void make_integer_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    TypeId type = require_styled_type(handle, request->type);
    Constant shape = {.kind = CONSTANT_INTEGER, .type = type_scalar(module, type), .place = NO_PLACE};
    check_literal(module, &shape);
    const char *text = require_text(handle, request->text);
    int64_t bits = 0;
    IntegerFit fit = strchr(text, 'x') ? INTEGER_IS_MALFORMED : read_integer(text_of(text), &bits);
    uint64_t width = type_of(module, shape.type)->count;
    if (fit == INTEGER_IS_MALFORMED)
        fail(&handle->context, "'%s' is not a decimal integer", text);
    if (fit != INTEGER_FITS_SIGNED && width > 64) {
        shape.kind = CONSTANT_WIDE_INTEGER;
        shape.text = symbol_of(module, text);
    } else {
        shape.integer = sign_extend((uint64_t)bits, width);
    }
    request->result = in_each_lane(handle, type, shape);
}

irtx_value irtx_const_int_of_string(irtx_module *module, irtx_type type, const char *decimal) {
    return value_from_request(module, make_integer_for_caller, &(Request){.type = type, .text = decimal});
}

irtx_value irtx_const_int(irtx_module *module, irtx_type type, uint64_t number, int sign_extend) {
    char decimal[NUMBER_ROOM + 2] = "-";
    bool is_negative = sign_extend && number >> 63;
    *write_number(decimal + is_negative, is_negative ? 0 - number : number) = '\0';
    return irtx_const_int_of_string(module, type, decimal);
}

// The double goes through C's hexadecimal form, which is exact, and which the IR can round to any type.
static Constant real_shape(irtx_module *handle, TypeId type, uint64_t bits) {
    Module *module = handle->module;
    unsigned long long fraction = bits & (((uint64_t)1 << 52) - 1);
    int exponent = (int)(bits >> 52 & 0x7FF);
    char sign = bits >> 63 ? '-' : '+', text[40];
    if (!type_is_float(type))
        fail(&handle->context, "a floating-point number cannot have the type '%s'", type_string(module, type));
    if (type == TYPE_DOUBLE)
        snprintf(text, sizeof text, "0x%016llX", (unsigned long long)bits);
    else if (exponent == 0x7FF)
        snprintf(text, sizeof text, "%c%s", sign, fraction ? "qnan" : "inf");
    else
        snprintf(text, sizeof text, "%c0x%d.%013llXp%d", sign, exponent != 0, fraction,
                 (exponent ? exponent : 1) - 1023);
    Constant shape = {.kind = CONSTANT_FLOAT, .type = type, .text = symbol_of(module, text)};
    if (type != TYPE_DOUBLE)
        shape.text = symbol_of(module, float_bits_spelling(module, &shape));
    return shape;
}

static void make_real_for_caller(irtx_module *handle, Request *request) {
    TypeId type = require_styled_type(handle, request->type);
    request->result =
        in_each_lane(handle, type, real_shape(handle, type_scalar(handle->module, type), request->number));
}

irtx_value irtx_const_real(irtx_module *module, irtx_type type, double number) {
    Request request = {.type = type};
    memcpy(&request.number, &number, sizeof number);
    return value_from_request(module, make_real_for_caller, &request);
}

// `index` is the kind of constant. A zero takes the form that LLVM prints for its type.
static void make_simple_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    TypeId type = require_styled_type(handle, request->type);
    Constant shape = {.kind = (uint8_t)request->index, .type = type};
    if (shape.kind == CONSTANT_ZERO && type_is_float(type))
        shape = real_shape(handle, type, 0);
    else if (shape.kind == CONSTANT_ZERO)
        shape.kind = type_is_integer(module, type)   ? CONSTANT_INTEGER
                     : type_is_pointer(module, type) ? CONSTANT_NULL
                     : type == TYPE_TOKEN            ? CONSTANT_NONE
                                                     : CONSTANT_ZERO;
    request->result = intern_checked_constant(handle, shape);
}

irtx_value irtx_const_null(irtx_module *module, irtx_type type) {
    return value_from_request(module, make_simple_for_caller, &(Request){.type = type, .index = CONSTANT_ZERO});
}
irtx_value irtx_get_undef(irtx_module *module, irtx_type type) {
    return value_from_request(module, make_simple_for_caller, &(Request){.type = type, .index = CONSTANT_UNDEF});
}
irtx_value irtx_get_poison(irtx_module *module, irtx_type type) {
    return value_from_request(module, make_simple_for_caller, &(Request){.type = type, .index = CONSTANT_POISON});
}

static void make_string_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Output bytes = {.context = &handle->context};
    if (require_array(handle, request->text, request->count))
        put_text(&bytes, (Text){request->text, request->count});
    put_char(&bytes, '\0');
    Text text = {bytes.start, request->count + request->is_set};
    Constant shape = {.kind = CONSTANT_STRING,
                      .type = type_array(module, TYPE_I8, text.size),
                      .text = intern_copy(&module->interner, text)};
    context_free(&handle->context, bytes.start);
    request->result = intern_checked_constant(handle, shape);
}

irtx_value irtx_const_string(irtx_module *module, const char *bytes, size_t size, int dont_null_terminate) {
    return value_from_request(module, make_string_for_caller,
                              &(Request){.text = bytes, .count = size, .is_set = !dont_null_terminate});
}

static void push_constants(irtx_module *handle, const irtx_value *values, size_t count) {
    require_array(handle, values, count);
    for (size_t i = 0; i < count; i++) {
        Value constant = require_value_handle(handle, values[i], WANT_CONSTANT);
        vector_push(&handle->context, &handle->items, constant);
    }
}

static void make_aggregate_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Constant shape = {
        .kind = CONSTANT_AGGREGATE, .type = require_styled_type(handle, request->type), .place = NO_PLACE};
    check_literal(module, &shape);
    push_constants(handle, request->values, request->count);
    IdVector *elements = &handle->items;
    if (type_of(module, shape.type)->is_opaque || type_element_count(module, shape.type) != elements->count)
        fail(&handle->context, "'%s' does not have %u elements", type_string(module, shape.type), elements->count);
    for (uint32_t i = 0; i < elements->count; i++)
        elements->items[i] = fit_to_type(handle, elements->items[i], type_element(module, shape.type, i));
    shape.operands = constant_operand_list(module, elements->items, elements->count);
    request->result = intern_checked_constant(handle, shape);
}

irtx_value irtx_const_aggregate(irtx_module *module, irtx_type type, const irtx_value *elements, size_t count) {
    return value_from_request(module, make_aggregate_for_caller,
                              &(Request){.type = type, .values = elements, .count = count});
}

static Value expression_like(irtx_module *handle, const Inst *inst) {
    return intern_checked_constant(
        handle, (Constant){.kind = CONSTANT_EXPRESSION,
                           .opcode = inst->opcode,
                           .flags = inst->flags,
                           .type = inst->type,
                           .source_type = inst->source_type,
                           .operands = constant_operand_list(handle->module, inst->operands, inst->operand_count)});
}

static void make_cast_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    Value source = require_value_handle(handle, request->value, WANT_CONSTANT);
    Inst cast = {.opcode = (Opcode)request->index,
                 .type = require_styled_type(handle, request->type),
                 .operands = &source,
                 .operand_count = 1,
                 .place = NO_PLACE};
    if (inst_form(&cast) != FORM_CAST || opcode_table[cast.opcode].constant_until != NOW)
        fail(&handle->context, "this opcode is not that of a constant cast");
    verify_operation(module, NULL, &cast);
    request->result = cast.type == value_type(module, source) ? source : expression_like(handle, &cast);
}

irtx_value irtx_const_cast(irtx_module *module, irtx_opcode opcode, irtx_value constant, irtx_type type) {
    return value_from_request(module, make_cast_for_caller,
                              &(Request){.index = opcode_behind(opcode), .value = constant, .type = type});
}

static void make_gep_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    push_constants(handle, &request->value, 1);
    push_constants(handle, request->values, request->count);
    Inst gep = {.opcode = OP_getelementptr,
                .flags = request->is_set ? FLAG(inbounds) : 0,
                .source_type = require_styled_type(handle, request->type),
                .operands = handle->items.items,
                .operand_count = handle->items.count,
                .place = NO_PLACE};
    check_type_role(module, gep.source_type, ROLE_FIELD, NO_PLACE);
    gep.type = inst_result_type(module, &gep);
    if (!gep.type)
        reject_operands(module, &gep);
    verify_operation(module, NULL, &gep);
    TypeId base = value_type(module, gep_base(&gep));
    TypeId pointer = checked_pointer_type(handle, gep.source_type, type_address_space(module, base));
    set_gep_base(&gep, fit_to_type(handle, gep_base(&gep), type_with_lanes_of(module, pointer, base)));
    request->result = expression_like(handle, &gep);
}

irtx_value irtx_const_gep(irtx_module *module, irtx_type type, irtx_value pointer, const irtx_value *indices,
                          size_t count, int is_in_bounds) {
    return value_from_request(
        module, make_gep_for_caller,
        &(Request){.type = type, .value = pointer, .values = indices, .count = count, .is_set = is_in_bounds});
}

static void make_block_address_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Value block = require_value_handle(handle, request->block, WANT_BLOCK), function = function_around(handle, block);
    if (block == global_of(module, function)->body)
        fail(&handle->context, "the entry block has no address");
    TypeId type = type_pointer(module, TYPE_I8, type_address_space(module, value_type(module, function)));
    request->result =
        intern_checked_constant(handle, (Constant){.kind = CONSTANT_BLOCK_ADDRESS,
                                                   .type = type,
                                                   .operands = constant_operand_list(module, &function, 1),
                                                   .block = block});
}

irtx_value irtx_block_address(irtx_module *module, irtx_value block) {
    return value_from_request(module, make_block_address_for_caller, &(Request){.block = block});
}

static void make_asm_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    TypeId type = require_styled_type(handle, request->type);
    if (type_kind(module, type) != TYPE_FUNCTION)
        fail(&handle->context, "inline assembly needs a function type, not '%s'", type_string(module, type));
    Constant shape = {
        .kind = CONSTANT_ASM, .operation = request->is_set, .type = checked_pointer_type(handle, type, 0)};
    shape.text = symbol_of(module, require_text(handle, request->text));
    shape.constraints = symbol_of(module, require_text(handle, request->name));
    request->result = intern_checked_constant(handle, shape);
}

irtx_value irtx_get_inline_asm(irtx_module *module, irtx_type function_type, const char *code, const char *constraints,
                               int has_side_effects) {
    return value_from_request(
        module, make_asm_for_caller,
        &(Request){.type = function_type, .text = code, .name = constraints, .is_set = has_side_effects});
}
