// Checks the values of the string attributes that LLVM's verifier looks at.
#include "ir/verify/verifier.h"

typedef enum {
    TAKES_BOOL,
    TAKES_NUMBER,
    TAKES_TEXT,
    TAKES_FRAME_POINTER,
    TAKES_SIGNING_SCOPE,
    TAKES_SIGNING_KEY,
    TAKES_DENORMAL_MODES,
    TAKES_FEATURES,
} StringValues;

static const struct {
    char name[30];
    uint8_t values;
    Versions versions;
} string_rules[] = {
    {"alloc-variant-zeroed", TAKES_TEXT, {21, NOW}},
    {"approx-func-fp-math", TAKES_BOOL, {15, 21}},
    {"branch-protection-pauth-lr", TAKES_BOOL, {19, NOW}},
    {"branch-target-enforcement", TAKES_BOOL, {18, NOW}},
    {"denormal-fp-math", TAKES_DENORMAL_MODES, {20, 22}},
    {"denormal-fp-math-f32", TAKES_DENORMAL_MODES, {20, 22}},
    {"frame-pointer", TAKES_FRAME_POINTER, {OLDEST_LLVM, NOW}},
    {"guarded-control-stack", TAKES_BOOL, {19, NOW}},
    {"less-precise-fpmad", TAKES_BOOL, {OLDEST_LLVM, NOW}},
    {"loader-replaceable", TAKES_BOOL, {21, NOW}},
    {"no-infs-fp-math", TAKES_BOOL, {OLDEST_LLVM, 22}},
    {"no-inline-line-tables", TAKES_BOOL, {OLDEST_LLVM, NOW}},
    {"no-jump-tables", TAKES_BOOL, {OLDEST_LLVM, NOW}},
    {"no-nans-fp-math", TAKES_BOOL, {OLDEST_LLVM, 22}},
    {"no-signed-zeros-fp-math", TAKES_BOOL, {OLDEST_LLVM, NOW}},
    {"patchable-function-entry", TAKES_NUMBER, {OLDEST_LLVM, NOW}},
    {"patchable-function-prefix", TAKES_NUMBER, {OLDEST_LLVM, NOW}},
    {"profile-sample-accurate", TAKES_BOOL, {OLDEST_LLVM, NOW}},
    {"sign-return-address", TAKES_SIGNING_SCOPE, {18, NOW}},
    {"sign-return-address-key", TAKES_SIGNING_KEY, {18, NOW}},
    {"target-features", TAKES_FEATURES, {22, NOW}},
    {"unsafe-fp-math", TAKES_BOOL, {13, 21}},
    {"use-sample-profile", TAKES_BOOL, {OLDEST_LLVM, NOW}},
    {"warn-stack-size", TAKES_NUMBER, {OLDEST_LLVM, NOW}},
};

static bool lists_features(Text value) {
    for (size_t at = 0; value.size && at <= value.size; at++)
        if ((!at || value.data[at - 1] == ',') &&
            (at == value.size || (value.data[at] != '+' && value.data[at] != '-')))
            return false;
    return true;
}

static bool is_denormal_mode(Text mode) {
    return !mode.size || text_is_one_of(mode, "ieee preserve-sign positive-zero dynamic");
}

// What the value should have been, or NULL if it is right.
static const char *wanted_string_value(StringValues values, Text value) {
    int64_t number = 0;
    switch (values) {
    case TAKES_BOOL:
        return !value.size || text_is_one_of(value, "true false") ? NULL : "\"true\" or \"false\"";
    case TAKES_NUMBER:
        return read_integer(value, &number) == INTEGER_FITS_SIGNED && (uint64_t)number <= UINT32_MAX
                   ? NULL
                   : "an unsigned 32-bit number";
    case TAKES_TEXT:
        return value.size ? NULL : "a name";
    case TAKES_FRAME_POINTER:
        return text_is_one_of(value, "all non-leaf non-leaf-no-reserve none reserved")
                   ? NULL
                   : "\"all\", \"non-leaf\", \"none\" or \"reserved\"";
    case TAKES_SIGNING_SCOPE:
        return text_is_one_of(value, "all non-leaf none") ? NULL : "\"all\", \"non-leaf\" or \"none\"";
    case TAKES_SIGNING_KEY:
        return text_is_one_of(value, "a_key b_key") ? NULL : "\"a_key\" or \"b_key\"";
    case TAKES_DENORMAL_MODES: {
        Text output = text_split(&value, ',');
        return is_denormal_mode(output) && is_denormal_mode(value)
                   ? NULL
                   : "one or two of ieee, preserve-sign, positive-zero and dynamic";
    }
    default:
        return lists_features(value) ? NULL : "a list of features, each after '+' or '-'";
    }
}

// The attributes of one group exclude each other.
static unsigned exclusive_group(Text name) {
    if (!text_starts_with(name, "aarch64_"))
        return 0;
    text_split(&name, '_');
    if (text_is_one_of(name, "pstate_sm_enabled pstate_sm_compatible"))
        return 16;
    if (!text_is_one_of(text_split(&name, '_'), "new in out inout preserves"))
        return 0;
    return text_is(name, "za") ? 19 : text_is(name, "zt0") ? 18 : 0;
}

void verify_string_attributes(Verifier *verifier, AttributeSet set) {
    const Module *module = verifier->module;
    Symbol exclusive[NEWEST_LLVM] = {0};
    FOR_EACH_ATTRIBUTE(each, module, set) {
        if (each.record->kind != ATTRIBUTE_STRING)
            continue;
        Symbol name = each.record->name;
        Text text = symbol_text(module, name), value = symbol_text(module, each.record->value);
        // A group is known by the version that brought it in.
        unsigned group = exclusive_group(text);
        require_from(verifier, group, !group || !exclusive[group] || exclusive[group] == name,
                     "\"%s\" and \"%s\" cannot stand together; remove one", symbol_string(module, exclusive[group]),
                     symbol_string(module, name));
        exclusive[group] = name;
        for (size_t i = 0; text.size && i < COUNT_OF(string_rules); i++) {
            // Of several values for one name, only one counts.
            if (string_rules[i].name[0] != text.data[0] || !text_is(text, string_rules[i].name) ||
                each.record != attributes_find_string(module, set, name))
                continue;
            const char *wanted = wanted_string_value((StringValues)string_rules[i].values, value);
            require_in(verifier, string_rules[i].versions.from, string_rules[i].versions.until, !wanted,
                       "the value of \"%s\" must be %s", string_rules[i].name, wanted);
            if (string_rules[i].values == TAKES_FRAME_POINTER)
                require_in(verifier, OLDEST_LLVM, text_is(value, "reserved") ? 18 : 21,
                           !text_is_one_of(value, "reserved non-leaf-no-reserve"), "\"frame-pointer\" cannot be \"%s\"",
                           symbol_string(module, each.record->value));
        }
    }
}
