// The table of intrinsics, and their names (LangRef, "Intrinsic Functions").
#include "ir/ir.h"

#define SHAPES_OF(a, b, c, d, e, f, g, ...)                                                                            \
    { SHAPE_##a, SHAPE_##b, SHAPE_##c, SHAPE_##d, SHAPE_##e, SHAPE_##f, SHAPE_##g, SHAPE_end }
#define SHAPES(...) SHAPES_OF(__VA_ARGS__, end, end, end, end, end, end, end)

const IntrinsicInfo intrinsic_table[INTRINSIC_COUNT] = {
    {"", SHAPES(unchecked), 0, {OLDEST_LLVM, NOW}},
    {"", SHAPES(unchecked), 0, {OLDEST_LLVM, NOW}},
// NOLINTNEXTLINE(bugprone-macro-parentheses): `signature` brings its own.
#define INTRINSIC(id, name, signature, traits, from, until)                                                            \
    {NAME_IN_PLACE(name), SHAPES signature, traits, {from, until}},
#include "ir/intrinsics.def"
};

// "i32", "v4f32", "p0", "sl_i32i32s". The table is not complete, so a word such as the "inline" of llvm.memcpy.inline
// must not pass for one.
static bool starts_with_type_suffix(Text suffixes) {
    Text first = text_split(&suffixes, '.');
    size_t letters = 0;
    while (letters < first.size && (first.data[letters] | 32) >= 'a' && (first.data[letters] | 32) <= 'z')
        letters++;
    if (letters == first.size)
        return text_is_one_of(first, "isVoid Metadata");
    return text_is_one_of((Text){first.data, letters},
                          first.data[letters] == '_' ? "s sl f" : "i b f v p a nxv bf ppcf");
}

static bool row_has_name(const IntrinsicInfo *row, Text name) {
    if (!text_starts_with(name, row->name))
        return false;
    size_t size = strlen(row->name);
    if (name.size == size || name.data[size] != '.')
        return name.size == size;
    return (row->traits & IS_FAMILY) || ((row->traits & IS_OVERLOADED) &&
                                         starts_with_type_suffix((Text){name.data + size + 1, name.size - size - 1}));
}

Intrinsic intrinsic_named(Text name) {
    if (!text_starts_with(name, "llvm."))
        return INTRINSIC_NONE;
    text_split(&name, '.');
    Intrinsic found = INTRINSIC_UNKNOWN;
    for (unsigned id = INTRINSIC_UNKNOWN + 1; name.size && id < INTRINSIC_COUNT; id++) {
        const IntrinsicInfo *row = &intrinsic_table[id];
        if (row->name[0] == name.data[0] && row_has_name(row, name) &&
            strlen(row->name) > strlen(intrinsic_table[found].name))
            found = (Intrinsic)id;
    }
    return found;
}

static void put_type_suffix(Output *output, const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    if (record->kind == TYPE_POINTER || record->kind == TYPE_VECTOR) {
        put_string(output, record->kind == TYPE_POINTER ? "p" : record->is_scalable ? "nxv" : "v");
        put_unsigned(output, record->count);
        if (record->kind == TYPE_VECTOR || !has_opaque_pointers(module))
            put_type_suffix(output, module, record->element);
        return;
    }
    if (record->kind != TYPE_INTEGER && !type_is_float(type))
        module_fail(module, NO_PLACE, "cannot name an intrinsic for the type '%s'", type_string(module, type));
    put_string(output, type == TYPE_BFLOAT ? "bf" : type == TYPE_PPC_FP128 ? "ppcf" : type_is_float(type) ? "f" : "i");
    put_unsigned(output, type_primitive_bits(module, type));
}

const char *intrinsic_name(const Module *module, Intrinsic intrinsic, const TypeId *overloads, uint32_t count) {
    Output name = {.context = module->context};
    put_string(&name, "llvm.");
    put_string(&name, intrinsic_table[intrinsic].name);
    for (uint32_t i = 0; i < count; i++) {
        put_char(&name, '.');
        put_type_suffix(&name, module, overloads[i]);
    }
    return output_finish(&name).data;
}
