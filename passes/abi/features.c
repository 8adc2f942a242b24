// Reads a function's x86 features.
#include "passes/abi/features.h"

// The level that having the feature implies.
static X86Level implied_x86_level(Text name) {
    if (text_starts_with(name, "avx512") || text_starts_with(name, "avx10"))
        return X86_AVX512;
    if (text_starts_with(name, "avx") || text_is_one_of(name, "fma fma4 xop f16c vaes vpclmulqdq"))
        return X86_AVX;
    if (text_is_one_of(name, "sse2 sse3 ssse3 sse4.1 sse4.2 sse4a aes pclmul sha gfni"))
        return X86_SSE2;
    if (text_is(name, "sse"))
        return X86_SSE;
    return text_is(name, "mmx") ? X86_MMX : X86_PLAIN;
}

// The lowest level that cannot do without the feature, or X86_PLAIN if all can.
static X86Level dependent_x86_level(Text name) {
    if (text_is_one_of(name, "avx2 fma f16c avx512f"))
        return X86_AVX512;
    if (text_is_one_of(name, "sse3 ssse3 sse4.1 sse4.2 avx"))
        return X86_AVX;
    return text_is(name, "sse2") ? X86_SSE2 : text_is(name, "sse") ? X86_SSE : X86_PLAIN;
}

static void apply_x86_feature(X86Features *features, Text entry) {
    Text name = {entry.data + 1, entry.size - 1};
    uint8_t level = (uint8_t)(entry.data[0] == '+' ? implied_x86_level(name) : dependent_x86_level(name));
    if (entry.data[0] == '+') {
        features->level = level > features->level ? level : features->level;
        features->cap = level > features->cap ? X86_AVX512 : features->cap;
    } else if (level != X86_PLAIN) {
        features->level = level <= features->level ? level - 1 : features->level;
        features->cap = level <= features->cap ? level - 1 : features->cap;
    }
}

X86Features x86_features_read(const Module *module, AttributeSet set, X86Level baseline) {
    X86Features features = {(uint8_t)baseline, X86_AVX512, false};
    const Attribute *cpu = attributes_find_string(module, set, "target-cpu");
    Text name = symbol_text(module, cpu ? cpu->value : 0);
    features.names_cpu = name.size && !text_is_one_of(name, "generic i386 i486 i586 i686") &&
                         !(baseline == X86_SSE2 && text_is_one_of(name, "x86-64 x86-64-v2"));
    const Attribute *list = attributes_find_string(module, set, "target-features");
    for (Text rest = symbol_text(module, list ? list->value : 0); rest.size;) {
        Text entry = text_split(&rest, ',');
        if (entry.size)
            apply_x86_feature(&features, entry);
    }
    return features;
}
