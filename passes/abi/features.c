// Reads each function's x86 features, and answers the classifiers' questions about vector registers.
#include "passes/abi/features.h"

// A variant is these bits, with X86Features.cap in the next byte and X86Features.level in the one above. So a larger
// variant has more registers.
enum { VARIANT_IS_X86 = 1, VARIANT_NAMES_CPU = 2 };

typedef struct {
    X86Level baseline;       // what every processor of the architecture has
    Map variants;            // by the set of function attributes
    uint32_t widest_variant; // among the definitions
} X86State;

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

// The lowest level that needs the feature, or X86_PLAIN if none does.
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

// Reads "target-features" and "target-cpu" from a function's attributes.
static X86Features read_x86_features(const Module *module, AttributeSet set, X86Level baseline) {
    X86Features features = {(uint8_t)baseline, X86_AVX512, false};
    const Attribute *cpu = attributes_find_string(module, set, SYMBOL_target_cpu);
    Text name = symbol_text(module, cpu ? cpu->value : 0);
    features.names_cpu = name.size && !text_is_one_of(name, "generic i386 i486 i586 i686") &&
                         !(baseline == X86_SSE2 && text_is_one_of(name, "x86-64 x86-64-v2"));
    const Attribute *list = attributes_find_string(module, set, SYMBOL_target_features);
    for (Text rest = symbol_text(module, list ? list->value : 0); rest.size;) {
        Text entry = text_split(&rest, ',');
        if (entry.size)
            apply_x86_feature(&features, entry);
    }
    return features;
}

static uint32_t function_variant(Classifier *classifier, const Global *function) {
    X86State *state = classifier->state;
    AttributeSet set = function->signature.function;
    if (!map_get(&state->variants, set)) {
        X86Features features = read_x86_features(classifier->module, set, state->baseline);
        uint32_t variant = (uint32_t)features.level << 16 | (uint32_t)features.cap << 8 |
                           (features.names_cpu ? VARIANT_NAMES_CPU : 0) | VARIANT_IS_X86;
        map_set(classifier->module->context, &state->variants, set, variant);
    }
    return map_get(&state->variants, set);
}

static X86Features features_of_variant(uint32_t variant) {
    return (X86Features){(uint8_t)(variant >> 16), (uint8_t)(variant >> 8), variant & VARIANT_NAMES_CPU};
}

static void start_x86(Classifier *classifier, X86Level baseline) {
    X86State *state = classifier->state = arena_allocate(classifier->module->context, sizeof *state);
    state->baseline = baseline;
    FOR_EACH_GLOBAL(value, classifier->module) {
        const Global *function = global_of(classifier->module, value);
        if (function->body && function_variant(classifier, function) > state->widest_variant)
            state->widest_variant = function_variant(classifier, function);
    }
}

void x86_64_start(Classifier *classifier) {
    start_x86(classifier, X86_SSE2);
}

void i386_start(Classifier *classifier) {
    start_x86(classifier, X86_PLAIN);
}

// A call has the features of the function that holds it. A declaration that states none gets those of the module's
// best-equipped definition, which may be its caller.
uint32_t x86_site_variant(Classifier *classifier, const PlanSite *site) {
    const X86State *state = classifier->state;
    const Global *function = global_of(classifier->module, site->function);
    if (!function->body && state->widest_variant &&
        !attributes_find_string(classifier->module, function->signature.function, SYMBOL_target_features))
        return state->widest_variant;
    return function_variant(classifier, function);
}

static bool is_zmm_type(Module *module, TypeId type) {
    return type_is_vector(module, type) && layout_bits(module->layout, type) == 512;
}

// Where a function states a smaller width, LLVM may split a 64-byte vector over two ymm registers.
static void allow_zmm_registers(Module *module, Signature *holder, TypeId lowered_type) {
    Symbol width = SYMBOL_min_legal_vector_width;
    List parameters = type_members(module, lowered_type);
    bool uses_zmm = is_zmm_type(module, type_of(module, lowered_type)->element);
    for (uint32_t i = 0; i < parameters.count; i++)
        uses_zmm |= is_zmm_type(module, parameters.items[i]);
    if (uses_zmm && attributes_find_string(module, holder->function, width))
        holder->function = attributes_add(module, holder->function, attribute_string(module, width, "512"));
}

void x86_site_planned(Classifier *classifier, const PlanSite *site, const Plan *plan) {
    Module *module = classifier->module;
    if (features_of_variant(plan->variant).level == X86_AVX512)
        allow_zmm_registers(module, &global_of(module, site->function)->signature, plan->lowered_type);
}

X86Features x86_features(const Classifier *classifier) {
    return features_of_variant(classifier->plan->variant);
}

const char *x86_vector_bank(uint64_t size) {
    return size > 32 ? "zmm" : size > 16 ? "ymm" : "xmm";
}

bool x86_has_registers_for(Classifier *classifier, const Passing *passing, uint64_t size) {
    static const char *const names[] = {[X86_SSE] = "sse", [X86_AVX] = "avx", [X86_AVX512] = "avx512f"};
    Module *module = classifier->module;
    X86Level level = size > 32 ? X86_AVX512 : size > 16 ? X86_AVX : X86_SSE;
    X86Features features = x86_features(classifier);
    if (level <= features.level || level > features.cap)
        return level <= features.level;
    if (features.names_cpu)
        module_fail(module, classifier->plan->place,
                    "how '%s' is passed depends on the processor; put +%s or -%s in \"target-features\"",
                    type_string(module, passing->object), names[level], names[level]);
    if (is_first_warning(classifier, passing->object))
        module_warn(module, classifier->plan->place,
                    "'%s' is passed in memory, as C passes it without %s; put +%s or -%s in \"target-features\"",
                    type_string(module, passing->object), names[level], names[level], names[level]);
    return false;
}
