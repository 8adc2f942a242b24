// Makes the calls of library functions on _Complex values right. The front end lowered them for the old target, and
// the library expects the new one's lowering. So the declaration becomes an internal adapter with the old signature,
// which calls the library's function with the new one.
#include "passes/retarget/retarget.h"

enum { MOST_LOWERED_PARAMETERS = 5, PART_ALIGNMENT = 4, COPY_ALIGNMENT = 16 };

static const struct {
    const char *signature;
    bool is_helper;
    const char *names;
} complex_functions[] = {
#define COMPLEX_FUNCTIONS(signature, is_helper, names) {signature, is_helper, names},
#include "passes/retarget/ties.def"
};

typedef struct {
    Module *module;
    Builder *builder;
    const char *signature; // as in ties.def
    TypeId part;           // float or double
    ComplexPassing from, to;
} ComplexAdapter;

static bool is_in_memory(ComplexForm form) {
    return form == COMPLEX_BYVAL || form == COMPLEX_INDIRECT;
}

static TypeId complex_struct(const ComplexAdapter *adapter) {
    return type_struct(adapter->module, (TypeId[]){adapter->part, adapter->part}, 2, false);
}

static uint32_t part_bytes(const ComplexAdapter *adapter) {
    return (uint32_t)type_primitive_bits(adapter->module, adapter->part) / 8;
}

// An expanded value is two of this type.
static TypeId lowered_complex_type(const ComplexAdapter *adapter, ComplexForm form) {
    Module *module = adapter->module;
    switch (form) {
    case COMPLEX_ARRAY:
        return type_array(module, adapter->part, 2);
    case COMPLEX_VECTOR:
        return type_vector(module, adapter->part, 2, false);
    case COMPLEX_INTEGER:
        return type_integer(module, 16 * part_bytes(adapter));
    case COMPLEX_INTEGERS:
        return type_array(module, type_integer(module, 8 * part_bytes(adapter)), 2);
    case COMPLEX_EXPANDED:
        return adapter->part;
    default:
        return is_in_memory(form) ? type_pointer(module, complex_struct(adapter), 0) : complex_struct(adapter);
    }
}

static bool returns_through_pointer(const ComplexAdapter *adapter, ComplexPassing passing) {
    return adapter->signature[0] == 'c' && is_in_memory(passing.result);
}

static Signature lowered_complex_signature(const ComplexAdapter *adapter, ComplexPassing passing) {
    Module *module = adapter->module;
    TypeId types[MOST_LOWERED_PARAMETERS], pair = complex_struct(adapter);
    AttributeSet sets[MOST_LOWERED_PARAMETERS] = {0};
    uint32_t count = 0;
    TypeId result = adapter->signature[0] == 'c' ? lowered_complex_type(adapter, passing.result) : adapter->part;
    if (returns_through_pointer(adapter, passing)) {
        sets[count] = attributes_add(module, 0, attribute_with_type(module, ATTRIBUTE_sret, pair));
        types[count++] = result;
        result = TYPE_VOID;
    }
    for (const char *letter = adapter->signature + 1; *letter; letter++) {
        if (*letter == 'c' && passing.parameter == COMPLEX_BYVAL)
            sets[count] =
                attributes_add(module, attributes_add(module, 0, attribute_with_type(module, ATTRIBUTE_byval, pair)),
                               attribute_with_number(module, ATTRIBUTE_align, PART_ALIGNMENT));
        if (*letter == 'c' && passing.parameter == COMPLEX_EXPANDED)
            types[count++] = adapter->part;
        types[count++] = *letter == 'c' ? lowered_complex_type(adapter, passing.parameter) : adapter->part;
    }
    Signature signature = {.type = type_function(module, result, types, count, false)};
    signature_set_parameters(module, &signature, sets, count);
    return signature;
}

static Value take_argument(const ComplexAdapter *adapter, Value *next) {
    Value argument = *next;
    *next = inst_of(adapter->module, argument)->next;
    return argument;
}

// Gives the address of the next complex argument, for which it stores the value if need be.
static Value receive_complex(const ComplexAdapter *adapter, Value *next) {
    Builder *builder = adapter->builder;
    Value first = take_argument(adapter, next);
    if (is_in_memory(adapter->from.parameter))
        return first;
    Value copy = build_alloca(builder, complex_struct(adapter), COPY_ALIGNMENT);
    build_store(builder, first, copy, PART_ALIGNMENT);
    if (adapter->from.parameter == COMPLEX_EXPANDED)
        build_store(builder, take_argument(adapter, next), build_offset(builder, copy, part_bytes(adapter)),
                    PART_ALIGNMENT);
    return copy;
}

// Gives how many arguments it made of the complex value at `address`.
static uint32_t send_complex(const ComplexAdapter *adapter, Value address, Value *arguments) {
    Builder *builder = adapter->builder;
    ComplexForm form = adapter->to.parameter;
    TypeId type = lowered_complex_type(adapter, form);
    arguments[0] = is_in_memory(form) ? address : build_load(builder, type, address, PART_ALIGNMENT);
    if (form != COMPLEX_EXPANDED)
        return 1;
    arguments[1] = build_load(builder, type, build_offset(builder, address, part_bytes(adapter)), PART_ALIGNMENT);
    return 2;
}

static void build_adapter_body(const ComplexAdapter *adapter, Global *function, Value callee) {
    Module *module = adapter->module;
    Builder *builder = adapter->builder;
    builder_define(builder, module, function);
    Value next = function->arguments, slot = 0, arguments[MOST_LOWERED_PARAMETERS];
    uint32_t count = 0;
    if (returns_through_pointer(adapter, adapter->from))
        slot = take_argument(adapter, &next);
    else if (adapter->signature[0] == 'c')
        slot = build_alloca(builder, complex_struct(adapter), COPY_ALIGNMENT);
    if (returns_through_pointer(adapter, adapter->to))
        arguments[count++] = slot;
    for (const char *letter = adapter->signature + 1; *letter; letter++) {
        if (*letter == 'c')
            count += send_complex(adapter, receive_complex(adapter, &next), arguments + count);
        else
            arguments[count++] = take_argument(adapter, &next);
    }
    const Signature *signature = &global_of(module, callee)->signature;
    Value result = build_call(builder, signature->type, callee, arguments, count);
    call_site_of(module, inst_of(module, result))->signature = *signature;
    if (slot && !returns_through_pointer(adapter, adapter->to))
        build_store(builder, result, slot, PART_ALIGNMENT);
    TypeId result_type = type_of(module, function->value_type)->element;
    if (slot && result_type != TYPE_VOID)
        result = build_load(builder, result_type, slot, PART_ALIGNMENT);
    build_inst(builder, OP_ret, TYPE_VOID, &result, result_type != TYPE_VOID);
    builder_finish(builder);
}

static void make_complex_adapter(const ComplexAdapter *adapter, Value value) {
    Module *module = adapter->module;
    Global *function = global_of(module, value);
    Symbol name = function->name;
    const char *adapter_name = arena_format(module->context, "%s.adapter", symbol_string(module, name));
    global_rename(module, value, unused_name(module, symbol_of(module, adapter_name), BINDING_GLOBAL));
    Signature signature = lowered_complex_signature(adapter, adapter->to);
    Value callee = global_add(module, GLOBAL_FUNCTION, name, signature.type);
    global_of(module, callee)->signature = signature;
    global_of(module, callee)->storage = function->storage;
    global_make_declaration(module, function);
    function->linkage = WORD_internal;
    function->visibility = function->storage = function->preemption = WORD_NONE;

    // clang writes a helper's sret only on its calls.
    AttributeSet first = signature_parameter(module, &function->signature, 0);
    if (returns_through_pointer(adapter, adapter->from) && !attributes_find(module, first, ATTRIBUTE_sret)) {
        first = attributes_add(module, first, attribute_with_type(module, ATTRIBUTE_sret, complex_struct(adapter)));
        signature_set_parameter(module, &function->signature, 0, first);
    }
    build_adapter_body(adapter, function, callee);
}

static void adapt_complex_function(Retarget *retarget, size_t row, const char *name, TypeId part) {
    Module *module = retarget->module;
    Value value = find_declaration(module, text_of(name));
    const Global *function = as_global(module, value, GLOBAL_FUNCTION);
    const Platform *from = &retarget->old_platform, *to = &retarget->new_platform;
    ComplexAdapter adapter = {module,
                              &retarget->builder,
                              complex_functions[row].signature,
                              part,
                              part == TYPE_FLOAT ? from->complex_float : from->complex_double,
                              part == TYPE_FLOAT ? to->complex_float : to->complex_double};
    bool is_known = adapter.from.result && adapter.to.result;
    bool is_alike = is_known
                        ? adapter.from.parameter == adapter.to.parameter && adapter.from.result == adapter.to.result
                        : retarget->source == retarget->target;
    if (!function || is_alike)
        return;
    if (is_known && function->linkage != WORD_extern_weak &&
        types_match(module, function->value_type, lowered_complex_signature(&adapter, adapter.from).type)) {
        make_complex_adapter(&adapter, value);
        return;
    }
    const char *why = is_known ? "is not declared as clang declares it for the old target, so irtx cannot adapt how it "
                                 "passes _Complex values"
                               : "passes _Complex values, and irtx does not know how both targets do that";
    if (complex_functions[row].is_helper || !is_known)
        refuse_global(retarget, function, why);
    module_warn(module, function->place, "'@%s' %s", name, why);
}

static void adapt_complex_family(Retarget *retarget, size_t row, Text stem) {
    Module *module = retarget->module;
    Context *context = module->context;
    const char *head = arena_string(context, text_split(&stem, '*')), *tail = arena_string(context, stem);
    bool is_helper = complex_functions[row].is_helper;
    adapt_complex_function(retarget, row, arena_format(context, "%s%s%s", head, is_helper ? "s" : "f", tail),
                           TYPE_FLOAT);
    adapt_complex_function(retarget, row, arena_format(context, "%s%s%s", head, is_helper ? "d" : "", tail),
                           TYPE_DOUBLE);
    if (is_helper)
        return;
    adapt_complex_function(retarget, row, arena_format(context, "%sf32", head), TYPE_FLOAT);
    adapt_complex_function(retarget, row, arena_format(context, "%sf32x", head), TYPE_DOUBLE);
    adapt_complex_function(retarget, row, arena_format(context, "%sf64", head), TYPE_DOUBLE);
    Value wide = find_matching_declaration(module, arena_format(context, "%sl %sf64x %sf128", head, head, head));
    if (wide && (retarget->changes & (CHANGES_ARCHITECTURE | CHANGES_CONVENTION | CHANGES_LONG_DOUBLE)))
        refuse_global(retarget, global_of(module, wide), "passes a _Complex long double as the old target does");
}

void adapt_complex_functions(Retarget *retarget) {
    for (size_t row = 0; row < COUNT_OF(complex_functions); row++)
        for (Text names = text_of(complex_functions[row].names); names.size;)
            adapt_complex_family(retarget, row, text_split(&names, ' '));
}
