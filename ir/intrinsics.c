// The table of intrinsics, and their names (LangRef, "Intrinsic Functions").
#include "ir/ir.h"
#include "ir/target/triple.h"

#include <stddef.h>

#define SHAPES_OF(a, b, c, d, e, f, g, h, i, j, k, ...)                                                                \
    {                                                                                                                  \
        {                                                                                                              \
            SHAPE_##a, SHAPE_##b, SHAPE_##c, SHAPE_##d, SHAPE_##e, SHAPE_##f, SHAPE_##g, SHAPE_##h, SHAPE_##i,         \
                SHAPE_##j, SHAPE_##k, SHAPE_end                                                                        \
        }                                                                                                              \
    }
#define SHAPES(...) SHAPES_OF(__VA_ARGS__, end, end, end, end, end, end, end, end, end, end, end)

// The names stand in a row, with no pointer to each and no padding.
typedef struct {
    char none[1];
#define INTRINSIC(id, name, signature, traits, from, until) char name_of_##id[sizeof(name)];
#define EARLIER(id, signature, from, until)
#define UPGRADED(id, signature, from, until)
#include "ir/intrinsics.def"
} IntrinsicNames;

static const IntrinsicNames intrinsic_names = {
    "",
#define INTRINSIC(id, name, signature, traits, from, until) name,
#define EARLIER(id, signature, from, until)
#define UPGRADED(id, signature, from, until)
#include "ir/intrinsics.def"
};

// NOLINTBEGIN(bugprone-macro-parentheses): `signature` brings its own.
const IntrinsicInfo intrinsic_table[INTRINSIC_COUNT] = {
    {0, 0, {OLDEST_LLVM, NOW}, SHAPES(unchecked)},
    {0, 0, {OLDEST_LLVM, NOW}, SHAPES(unchecked)},
#define INTRINSIC(id, name, signature, traits, from, until)                                                            \
    {traits, offsetof(IntrinsicNames, name_of_##id), {from, until}, SHAPES signature},
#define EARLIER(id, signature, from, until)
#define UPGRADED(id, signature, from, until)
#include "ir/intrinsics.def"
};

static const struct {
    uint16_t intrinsic;
    bool is_upgraded;
    Versions versions;
    IntrinsicSignature signature;
} other_signatures[] = {
#define INTRINSIC(id, name, signature, traits, from, until)
#define EARLIER(id, signature, from, until) {INTRINSIC_##id, false, {from, until}, SHAPES signature},
#define UPGRADED(id, signature, from, until) {INTRINSIC_##id, true, {from, until}, SHAPES signature},
#include "ir/intrinsics.def"
};
// NOLINTEND(bugprone-macro-parentheses)

const char *intrinsic_base_name(Intrinsic intrinsic) {
    return (const char *)&intrinsic_names + intrinsic_table[intrinsic].name_offset;
}

const IntrinsicSignature *intrinsic_signature(Intrinsic intrinsic, Version version, unsigned index) {
    unsigned upgraded = 0;
    for (size_t i = 0; i < COUNT_OF(other_signatures) && other_signatures[i].intrinsic <= intrinsic; i++)
        if (other_signatures[i].intrinsic == intrinsic && versions_hold(other_signatures[i].versions, version) &&
            index == (other_signatures[i].is_upgraded ? ++upgraded : 0))
            return &other_signatures[i].signature;
    return index ? NULL : &intrinsic_table[intrinsic].signature;
}

// "i32", "v4f32", "p0", "sl_i32i32s".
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

static Intrinsic row_with_name(Text name) {
    unsigned low = INTRINSIC_UNKNOWN + 1, high = INTRINSIC_COUNT;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        Text row = text_of(intrinsic_base_name((Intrinsic)middle));
        int order = memcmp(name.data, row.data, name.size < row.size ? name.size : row.size);
        if (!order && name.size == row.size)
            return (Intrinsic)middle;
        if (order < 0 || (!order && name.size < row.size))
            high = middle;
        else
            low = middle + 1;
    }
    return INTRINSIC_NONE;
}

// Some became overloaded later. Until then, a suffix made another name of theirs.
static bool takes_suffixes_in(Intrinsic intrinsic, Version version) {
    const uint8_t *shape = intrinsic_signature(intrinsic, version, 0)->shapes;
    if (intrinsic_signature(intrinsic, version, 0) == &intrinsic_table[intrinsic].signature)
        return true;
    while (*shape && (*shape & ~IS_IMMEDIATE) < SHAPE_any)
        shape++;
    return *shape;
}

// The row with the longest name that `name` starts with. `version` is 0 for any.
static Intrinsic find_intrinsic(Text name, Version version) {
    text_split(&name, '.');
    for (size_t size = name.size < LONGEST_INTRINSIC_NAME ? name.size : LONGEST_INTRINSIC_NAME; size; size--) {
        Intrinsic found = size == name.size || name.data[size] == '.' ? row_with_name((Text){name.data, size}) : 0;
        if (!found || (version && !versions_hold(intrinsic_table[found].versions, version)))
            continue;
        bool fits = size == name.size || intrinsic_is(found, IS_FAMILY) ||
                    (intrinsic_is(found, IS_OVERLOADED) &&
                     (version ? takes_suffixes_in(found, version)
                              : starts_with_type_suffix((Text){name.data + size + 1, name.size - size - 1})));
        if (fits)
            return found;
    }
    return INTRINSIC_UNKNOWN;
}

Intrinsic intrinsic_named(Text name) {
    return text_starts_with(name, "llvm.") ? find_intrinsic(name, 0) : INTRINSIC_NONE;
}

Intrinsic intrinsic_in_version(Text name, Version version) {
    return find_intrinsic(name, version);
}

bool is_target_intrinsic_name(Text name) {
    text_split(&name, '.');
    return is_architecture_prefix(text_split(&name, '.'));
}

static void put_composite_suffix(Output *output, const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    bool is_function = record->kind == TYPE_FUNCTION;
    put_string(output, is_function ? "f_" : record->is_named ? "s_" : "sl_");
    put_text(output, symbol_text(module, record->name));
    if (is_function)
        put_type_suffix(output, module, record->element);
    List members = list_of(module, record->is_named ? 0 : record->members);
    for (uint32_t i = 0; i < members.count; i++)
        put_type_suffix(output, module, members.items[i]);
    put_string(output, record->is_variadic ? "varargf" : is_function ? "f" : "s");
}

void put_type_suffix(Output *output, const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    if (record->kind == TYPE_STRUCT || record->kind == TYPE_FUNCTION) {
        put_composite_suffix(output, module, type);
        return;
    }
    if (type == TYPE_VOID || type == TYPE_X86_MMX) {
        put_string(output, type == TYPE_VOID ? "isVoid" : "x86mmx");
        return;
    }
    if (record->kind == TYPE_ARRAY) {
        put_char(output, 'a');
        put_unsigned(output, record->count);
        put_type_suffix(output, module, record->element);
        return;
    }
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
    put_string(&name, intrinsic_base_name(intrinsic));
    for (uint32_t i = 0; i < count; i++) {
        put_char(&name, '.');
        put_type_suffix(&name, module, overloads[i]);
    }
    return output_finish(&name).data;
}

uint32_t intrinsic_parameter_count(Intrinsic intrinsic, Version version) {
    const uint8_t *shapes = intrinsic_signature(intrinsic, version, 0)->shapes;
    uint32_t count = 0;
    for (shapes += 1 + shape_field_count(*shapes); shapes[count] > SHAPE_varargs;)
        count++;
    return count;
}

const char *intrinsic_name_in(const Module *module, Intrinsic intrinsic, TypeId function, Version version) {
    const uint8_t *shapes = intrinsic_signature(intrinsic, version, 0)->shapes;
    TypeId result = type_of(module, function)->element, overloads[sizeof(IntrinsicSignature)];
    List parameters = type_members(module, function), fields = type_members(module, result);
    uint32_t field_count = shape_field_count(*shapes), count = 0;
    if (*shapes == SHAPE_unchecked || parameters.count != intrinsic_parameter_count(intrinsic, version) ||
        fields.count < field_count)
        return NULL;
    for (uint32_t i = 0; i <= field_count + parameters.count; i++) {
        TypeId type = !i ? result : i <= field_count ? fields.items[i - 1] : parameters.items[i - 1 - field_count];
        if ((shapes[i] & ~IS_IMMEDIATE) < SHAPE_any)
            continue;
        if (type == TYPE_TOKEN || type == TYPE_METADATA || type == TYPE_X86_AMX ||
            type_kind(module, type) == TYPE_TARGET)
            return NULL;
        overloads[count++] = type;
    }
    return intrinsic_name(module, intrinsic, overloads, count);
}
