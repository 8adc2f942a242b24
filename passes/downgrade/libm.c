// Turns intrinsics into the calls of the C math library that a newer code generator would make of them.
#include "ir/target/platform.h"
#include "passes/downgrade/expansion.h"

static bool takes_vectors(const Expansion *expansion) {
    return type_is_vector(expansion->module, value_type(expansion->module, expansion->arguments[0]));
}

// NULL if irtx does not know how the target names the functions of this type.
static const char *libm_suffix(const Module *module, TypeId type) {
    LongDouble long_double = platform_of(symbol_text(module, module->triple)).long_double;
    if (type == TYPE_FP128)
        return long_double == LONG_DOUBLE_QUAD ? "l" : long_double == LONG_DOUBLE_X87 ? "f128" : NULL;
    return type == TYPE_FLOAT ? "f" : type == TYPE_DOUBLE ? "" : "l";
}

// The first argument is the float that picks the function. 0 if there is none to call.
static Value build_libm_call(const Expansion *expansion, const char *stem, TypeId result, const Value *arguments,
                             uint32_t count) {
    Module *module = expansion->module;
    const char *suffix = libm_suffix(module, value_type(module, arguments[0]));
    if (!suffix || (expansion->downgrade->generator.traits & HAS_NO_LIBM))
        return 0;
    const char *name = arena_format(module->context, "%s%s", stem, suffix);
    Value known = global_find(module, text_of(name));
    if (known && (global_is_local(global_of(module, known)) || global_of(module, known)->kind == GLOBAL_VARIABLE))
        return 0; // the module has given the name another meaning
    TypeId type = type_of_call(module, result, arguments, count);
    Value call = build_call(expansion->builder, type, function_declare(module, name, type), arguments, count);
    if (expansion->builder->function->personality)
        map_set(module->context, &expansion->downgrade->library_calls, call,
                intrinsic_table[expansion->intrinsic].versions.from);
    Signature *signature = &call_site_of(module, inst_of(module, call))->signature;
    signature->function = attributes_as_group(module, attributes_add(module, 0, ATTRIBUTE_nounwind));
    if (value_type(module, arguments[count - 1]) == TYPE_I32)
        signature_set_parameter(module, signature, count - 1, attributes_add(module, 0, ATTRIBUTE_signext));
    return call;
}

// C has no functions for the floats of 16 bits.
static Value widened_argument(const Expansion *expansion, uint32_t index, TypeId narrowest) {
    Value value = expansion->arguments[index];
    return value_type(expansion->module, value) < narrowest ? build_cast(expansion->builder, OP_fpext, value, narrowest)
                                                            : value;
}

static Value call_libm_function(const Expansion *expansion, const char *stem) {
    if (takes_vectors(expansion))
        return expand_by_lanes(expansion);
    Value arguments[2] = {0, 0};
    uint32_t count = expansion->argument_count == 2 ? 2 : 1;
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = widened_argument(expansion, i, TYPE_FLOAT);
    Value call = build_libm_call(expansion, stem, value_type(expansion->module, arguments[0]), arguments, count);
    return call ? build_cast(expansion->builder, OP_fptrunc, call, expansion->type) : 0;
}

Value expand_to_libm(const Expansion *expansion) {
    return call_libm_function(expansion, expansion->text);
}

// It is not in the C library of every system.
Value expand_exp10(const Expansion *expansion) {
    Module *module = expansion->module;
    if ((expansion->downgrade->generator.traits & HAS_EXP10) || !symbol_text(module, module->triple).size)
        return expand_to_libm(expansion);
    Value arguments[] = {float_from_spelling(module, expansion->type, "10.0"), expansion->arguments[0]};
    return build_intrinsic(expansion->downgrade, INTRINSIC_pow, expansion->type, arguments, 2);
}

// A half goes by way of a float, which holds it exactly. For one step, older code generators call a helper whose
// convention has changed since.
static Value narrowed_result(const Expansion *expansion, Value value, TypeId type) {
    if (type == TYPE_HALF)
        value = build_cast(expansion->builder, OP_fptrunc, value, TYPE_FLOAT);
    return build_cast(expansion->builder, OP_fptrunc, value, type);
}

// ldexp and frexp of a float go through a double, which is exact, as Microsoft's library has them for no other type.
Value expand_ldexp(const Expansion *expansion) {
    Module *module = expansion->module;
    Downgrade *downgrade = expansion->downgrade;
    if (takes_vectors(expansion))
        return expand_by_lanes(expansion);
    Value exponent = expansion->arguments[1];
    TypeId type = value_type(module, exponent);
    if (scalar_bits(module, type) > 32) {
        exponent = build_intrinsic(downgrade, INTRINSIC_smin, type,
                                   (Value[]){exponent, constant_integer(module, type, INT32_MAX)}, 2);
        exponent = build_intrinsic(downgrade, INTRINSIC_smax, type,
                                   (Value[]){exponent, constant_integer(module, type, INT32_MIN)}, 2);
    }
    Value arguments[2];
    arguments[0] = widened_argument(expansion, 0, TYPE_DOUBLE);
    arguments[1] = build_resize(expansion->builder, OP_sext, exponent, TYPE_I32);
    Value call = build_libm_call(expansion, expansion->text, value_type(module, arguments[0]), arguments, 2);
    return call ? narrowed_result(expansion, call, expansion->type) : 0;
}

Value expand_frexp(const Expansion *expansion) {
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    if (takes_vectors(expansion))
        return expand_by_lanes(expansion);
    Value slot = build_alloca(builder, TYPE_I32, 4), wide = widened_argument(expansion, 0, TYPE_DOUBLE);
    Value call = build_libm_call(expansion, expansion->text, value_type(module, wide), (Value[]){wide, slot}, 2);
    if (!call)
        return 0;
    Value parts[2];
    parts[0] = narrowed_result(expansion, call, type_element(module, expansion->type, 0));
    parts[1] = build_resize(builder, OP_sext, build_load(builder, TYPE_I32, slot, 4),
                            type_element(module, expansion->type, 1));
    return build_struct(builder, expansion->type, (List){parts, 2});
}

// A `long long` has 64 bits everywhere, which a `long` has not.
Value expand_rounding_to_integer(const Expansion *expansion) {
    if (takes_vectors(expansion) || scalar_bits(expansion->module, expansion->type) > 64)
        return 0;
    Value argument = widened_argument(expansion, 0, TYPE_FLOAT);
    Value call = build_libm_call(expansion, expansion->text, TYPE_I64, &argument, 1);
    return call ? build_cast(expansion->builder, OP_trunc, call, expansion->type) : 0;
}
