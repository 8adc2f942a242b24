// The tables of platforms, and the look-up in them.
#include "ir/target/platform.h"

typedef struct {
    Architecture architecture; // ARCH_UNKNOWN for any
    uint64_t systems, environments;
} TripleSet;

static const FormatInfo format_table[] = {
#define OBJECT_FORMAT(format, name, ...) {name, FORMAT_##format, __VA_ARGS__},
#include "ir/target/platforms.def"
};

static const struct {
    TripleSet triples;
    ObjectFormat format;
    uint32_t traits;
} runtime_table[] = {
#define RUNTIME(id, on, with, format, traits) {{ARCH_##id, on, with}, FORMAT_##format, traits},
#include "ir/target/platforms.def"
};

static const struct {
    TripleSet triples;
    LongDouble long_double;
    ComplexPassing complex_float, complex_double;
} c_float_table[] = {
#define C_FLOATS(id, on, with, long_double, float_parameter, float_result, double_parameter, double_result)            \
    {{ARCH_##id, on, with},                                                                                            \
     LONG_DOUBLE_##long_double,                                                                                        \
     {COMPLEX_##float_parameter, COMPLEX_##float_result},                                                              \
     {COMPLEX_##double_parameter, COMPLEX_##double_result}},
#include "ir/target/platforms.def"
};

static bool triple_is_in(Triple triple, const TripleSet *set) {
    return (!set->architecture || set->architecture == triple.architecture) && (set->systems >> triple.system & 1) &&
           (set->environments >> triple.environment & 1);
}

Platform platform_of(Text text) {
    Triple triple = triple_parse(text);
    Platform platform = {0};
    if (triple.architecture == ARCH_UNKNOWN)
        return platform;
    platform.is_thumb = text_starts_with(text, "thumb");
    for (size_t i = 0; i < COUNT_OF(format_table); i++)
        if (format_table[i].format == triple.format)
            platform.format = &format_table[i];
    for (size_t i = 0; i < COUNT_OF(runtime_table) && !platform.runtime; i++)
        if (runtime_table[i].format == triple.format && triple_is_in(triple, &runtime_table[i].triples))
            platform.runtime = runtime_table[i].traits;
    for (size_t i = 0; i < COUNT_OF(c_float_table) && !platform.long_double; i++) {
        if (!triple_is_in(triple, &c_float_table[i].triples))
            continue;
        platform.long_double = c_float_table[i].long_double;
        platform.complex_float = c_float_table[i].complex_float;
        platform.complex_double = c_float_table[i].complex_double;
    }
    return platform;
}
