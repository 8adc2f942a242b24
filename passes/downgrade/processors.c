// Takes out of "target-cpu", "tune-cpu" and "target-features" the names that the version does not know. It would warn
// and ignore them, and for an unknown processor some versions stop.
#include "passes/downgrade/downgrade.h"

typedef enum { PROCESSOR_NAME, FEATURE_NAME } TargetNameKind;

// The names of the rows stand one after another, with no pointer to each.
#define ROW_OF_NAMES(kind, back_end, from, names) {kind, BACK_END_##back_end, from, sizeof(names)},
static const struct {
    uint8_t kind, back_end;
    Version from;
    uint16_t size;
} name_rows[] = {
#define PROCESSORS(back_end, from, names) ROW_OF_NAMES(PROCESSOR_NAME, back_end, from, names)
#define FEATURES(back_end, from, names) ROW_OF_NAMES(FEATURE_NAME, back_end, from, names)
#include "passes/downgrade/processor_names.def"
};

#define NAMES_OF_ROW(back_end, from, names) char back_end##_##from[sizeof(names)];
static const struct {
#define PROCESSORS(back_end, from, names) NAMES_OF_ROW(processors_##back_end, from, names)
#define FEATURES(back_end, from, names) NAMES_OF_ROW(features_##back_end, from, names)
#include "passes/downgrade/processor_names.def"
} names_of_rows = {
#define PROCESSORS(back_end, from, names) names,
#define FEATURES(back_end, from, names) names,
#include "passes/downgrade/processor_names.def"
};

static const struct {
    char name[10];
    const char *features;
} processor_levels[] = {
#define LEVEL(name, features) {name, features},
#include "passes/downgrade/processors.def"
};

static const struct {
    uint8_t back_end;
    const char *name;
    Version from;
} misread_features[] = {
#define MISREAD_FEATURE(back_end, name, from) {BACK_END_##back_end, name, from},
#include "passes/downgrade/processors.def"
};

static const struct {
    uint8_t back_end;
    const char *name, *prefix;
    Versions versions;
} needed_features[] = {
#define NEEDED_FEATURE(back_end, name, prefix, from, until) {BACK_END_##back_end, name, prefix, {from, until}},
#include "passes/downgrade/processors.def"
};

static const char binding_features[] =
#define BINDING_FEATURES(prefixes) prefixes " "
#include "passes/downgrade/processors.def"
    ;

typedef struct {
    Downgrade *downgrade;
    BackEnd back_end;
    Place place;
    const char *implied_features; // by a processor that went
} ProcessorRewrite;

static bool knows_name(const ProcessorRewrite *rewrite, TargetNameKind kind, Text name) {
    const char *names = (const char *)&names_of_rows;
    for (size_t i = 0; i < COUNT_OF(name_rows); names += name_rows[i++].size)
        if (name_rows[i].kind == kind && name_rows[i].back_end == rewrite->back_end &&
            name_rows[i].from <= rewrite->downgrade->version && text_is_one_of(name, names))
            return true;
    return false;
}

// NVPTX's sm_NN and ptxNN are numbered, and what is compiled for one runs on the later ones. Gives the nearest below
// that the version knows, or NULL.
static const char *earlier_generation(const ProcessorRewrite *rewrite, TargetNameKind kind, Text name) {
    Context *context = rewrite->downgrade->module->context;
    if (rewrite->back_end != BACK_END_NVPTX || !(text_starts_with(name, "sm_") || text_starts_with(name, "ptx")))
        return NULL;
    unsigned number = 0;
    for (size_t at = 3; at < name.size && at < 6 && (unsigned)(name.data[at] - '0') < 10; at++)
        number = 10 * number + (unsigned)(name.data[at] - '0');
    for (; number; number--) {
        const char *candidate = arena_format(context, "%.3s%u", name.data, number);
        if (knows_name(rewrite, kind, text_of(candidate)))
            return candidate;
    }
    return NULL;
}

static bool is_binding_feature(Text name) {
    for (Text rest = text_of(binding_features); rest.size;) {
        Text prefix = text_split(&rest, ' ');
        if (name.size >= prefix.size && memcmp(name.data, prefix.data, prefix.size) == 0)
            return true;
    }
    return false;
}

static bool misreads_feature(const ProcessorRewrite *rewrite, Text name) {
    for (size_t i = 0; i < COUNT_OF(misread_features); i++)
        if (misread_features[i].back_end == rewrite->back_end && text_is(name, misread_features[i].name))
            return lacks_meaning(rewrite->downgrade, misread_features[i].from);
    return false;
}

static void put_needed_features(const ProcessorRewrite *rewrite, Output *kept, const char *listed) {
    Downgrade *downgrade = rewrite->downgrade;
    for (size_t i = 0; i < COUNT_OF(needed_features); i++) {
        Versions versions = needed_features[i].versions;
        if (needed_features[i].back_end != rewrite->back_end || !versions_hold(versions, downgrade->version) ||
            downgrade->origin <= versions.until || !strstr(listed, needed_features[i].prefix) ||
            strstr(listed, needed_features[i].name))
            continue;
        put_format(kept, "%s+%s", kept->size ? "," : "", needed_features[i].name);
        tally_construct(downgrade, TREATMENT_RESPELLED, "a target feature");
    }
}

static void put_known_features(const ProcessorRewrite *rewrite, Output *kept, Text features) {
    Downgrade *downgrade = rewrite->downgrade;
    while (features.size) {
        Text feature = text_split(&features, ',');
        bool has_sign = feature.size && (feature.data[0] == '+' || feature.data[0] == '-');
        Text name = {feature.data + has_sign, feature.size - has_sign};
        if (knows_name(rewrite, FEATURE_NAME, name) && !misreads_feature(rewrite, name)) {
            put_string(kept, kept->size ? "," : "");
            put_text(kept, feature);
            continue;
        }
        bool is_on = has_sign && feature.data[0] == '+';
        const char *earlier = is_on ? earlier_generation(rewrite, FEATURE_NAME, name) : NULL;
        if (earlier)
            put_format(kept, "%s+%s", kept->size ? "," : "", earlier);
        if (is_on && is_binding_feature(name))
            warn_of_approximation(downgrade, rewrite->place, arena_string(kept->context, feature),
                                  "the code is compiled without that feature");
        else
            tally_construct(downgrade, earlier ? TREATMENT_RESPELLED : TREATMENT_DROPPED, "a target feature");
    }
}

static AttributeId rewrite_processor_name(void *data, AttributeId id) {
    ProcessorRewrite *rewrite = data;
    Downgrade *downgrade = rewrite->downgrade;
    Module *module = downgrade->module;
    const Attribute *attribute = attribute_of(module, id);
    Text name = symbol_text(module, attribute->value);
    if (attribute->kind != ATTRIBUTE_STRING ||
        (attribute->name != SYMBOL_target_cpu && attribute->name != SYMBOL_tune_cpu) || !name.size ||
        knows_name(rewrite, PROCESSOR_NAME, name))
        return id;
    if (attribute->name == SYMBOL_tune_cpu) {
        tally_construct(downgrade, TREATMENT_DROPPED, "tune-cpu");
        return 0;
    }
    const char *older = earlier_generation(rewrite, PROCESSOR_NAME, name);
    for (size_t i = 0; i < COUNT_OF(processor_levels); i++) {
        if (rewrite->back_end == BACK_END_X86 && text_is(name, processor_levels[i].name)) {
            rewrite->implied_features = processor_levels[i].features;
            older = "x86-64";
        }
    }
    if (older)
        tally_construct(downgrade, TREATMENT_RESPELLED, "target-cpu");
    else
        warn_of_approximation(downgrade, rewrite->place, attribute_string_of(module, attribute),
                              "the code is compiled for its default processor, with the features that are listed");
    return older ? attribute_string(module, SYMBOL_target_cpu, older) : 0;
}

AttributeSet downgrade_processor(Downgrade *downgrade, AttributeSet set, Place place) {
    Module *module = downgrade->module;
    ProcessorRewrite rewrite = {downgrade, (BackEnd)downgrade->generator.back_end, place, ""};
    if (!rewrite.back_end || downgrade->origin <= downgrade->version)
        return set;
    set = attributes_map(module, set, rewrite_processor_name, &rewrite);
    const Attribute *listed = attributes_find_string(module, set, SYMBOL_target_features);
    if (!listed && !*rewrite.implied_features)
        return set;
    Output kept = {.context = module->context};
    put_known_features(&rewrite, &kept, text_of(rewrite.implied_features));
    put_known_features(&rewrite, &kept, symbol_text(module, listed ? listed->value : 0));
    if (listed && listed->value)
        put_needed_features(&rewrite, &kept, symbol_string(module, listed->value));
    const char *features = output_finish(&kept).data;
    if (listed && symbol_is(module, listed->value, features))
        return set;
    return attributes_add(module, set, attribute_string(module, SYMBOL_target_features, features));
}
