// Reads the numbers and strings in constants.
#include "api/edit.h"
#include "ir/decimal/decimal.h"
#include "ir/decimal/real.h"

static const Constant *require_constant_record(irtx_module *handle, irtx_value value, Wanted wanted) {
    return constant_of(handle->module, require_value_handle(handle, value, wanted));
}

static uint64_t low_word(const Natural *natural) {
    uint64_t word = 0;
    for (uint64_t i = 8; i--;)
        word = word << 8 | natural_byte(natural, i);
    return word;
}

// `is_set` asks for the signed value.
static void read_integer_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    const Constant *constant = require_constant_record(handle, request->target, WANT_INTEGER);
    uint64_t width = type_of(module, constant->type)->count;
    if (constant->kind == CONSTANT_INTEGER && (request->is_set || width <= 64 || constant->integer >= 0)) {
        uint64_t mask = request->is_set || width >= 64 ? UINT64_MAX : ((uint64_t)1 << width) - 1;
        request->number = (uint64_t)constant->integer & mask;
        return;
    }
    Natural bits = integer_literal_bits(module, constant);
    bool fits = true, rest = request->is_set && natural_bit(&bits, 63);
    for (uint64_t bit = 64; bit < width && fits; bit++)
        fits = natural_bit(&bits, bit) == rest;
    request->number = fits ? low_word(&bits) : 0;
    natural_free(&bits);
    if (!fits)
        fail(&handle->context, "this number does not fit in 64 bits; use irtx_const_int_get_text()");
}

int64_t irtx_const_int_get_sext_value(irtx_module *module, irtx_value constant) {
    Request request = {.target = constant, .is_set = true};
    run_request(module, read_integer_for_caller, &request);
    return (int64_t)request.number;
}

uint64_t irtx_const_int_get_zext_value(irtx_module *module, irtx_value constant) {
    Request request = {.target = constant};
    run_request(module, read_integer_for_caller, &request);
    return request.number;
}

static void spell_integer_for_caller(irtx_module *handle, Request *request) {
    const Constant *constant = require_constant_record(handle, request->target, WANT_INTEGER);
    Output text = {.context = &handle->context};
    put_json_integer(&text, handle->module, constant, request->is_set);
    request->text_result = keep_output(handle, &text);
}

const char *irtx_const_int_get_text(irtx_module *module, irtx_value constant, int is_signed) {
    return text_from_request(module, spell_integer_for_caller, &(Request){.target = constant, .is_set = is_signed});
}

// Gives the bits of the double.
static void read_real_for_caller(irtx_module *handle, Request *request) {
    const uint64_t leading_bit = (uint64_t)1 << 52, infinity = 0x7FF * leading_bit;
    const Constant *constant = require_constant_record(handle, request->target, WANT_FLOAT);
    RealFormat format = real_format(TYPE_DOUBLE);
    Real real = real_read(&handle->context, symbol_text(handle->module, constant->text), constant->type);
    real_round(&real, format);
    uint64_t bits = low_word(&real.significand);
    natural_free(&real.significand);
    if (real.kind != REAL_FINITE)
        bits = real.kind == REAL_NAN ? infinity | leading_bit >> 1 : infinity;
    else if (bits & leading_bit)
        bits += (uint64_t)(real.exponent - format.lowest_exponent) * leading_bit;
    request->number = bits | (uint64_t)real.is_negative << 63;
}

double irtx_const_real_get_double(irtx_module *module, irtx_value constant) {
    Request request = {.target = constant};
    run_request(module, read_real_for_caller, &request);
    double number;
    memcpy(&number, &request.number, sizeof number);
    return number;
}

static Symbol text_of_constant(irtx_module *handle, irtx_value constant, Wanted wanted) {
    Value found = find_value(handle, constant, wanted);
    return found ? constant_of(handle->module, found)->text : 0;
}

const char *irtx_const_real_get_text(irtx_module *module, irtx_value constant) {
    return symbol_for_caller(module, text_of_constant(module, constant, WANT_FLOAT));
}

const char *irtx_get_as_string(irtx_module *module, irtx_value constant, size_t *size) {
    return bytes_for_caller(module, text_of_constant(module, constant, WANT_STRING), size);
}

const char *irtx_get_inline_asm_asm_string(irtx_module *module, irtx_value code) {
    return symbol_for_caller(module, text_of_constant(module, code, WANT_ASM));
}

const char *irtx_get_inline_asm_constraint_string(irtx_module *module, irtx_value code) {
    Value found = find_value(module, code, WANT_ASM);
    return found ? symbol_for_caller(module, constant_of(module->module, found)->constraints) : NULL;
}
