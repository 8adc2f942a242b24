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
    char name[33];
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
    {"patchable-function-entry-section", TAKES_TEXT, {21, NOW}},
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

// A group may be large and be part of many sets, so names are looked up and the set is not walked.
static const Attribute *find_named_string(const Module *module, AttributeSet set, Text name) {
    Symbol symbol = interner_find(&module->interner, name);
    return symbol ? attributes_find_string(module, set, symbol) : NULL;
}

static void verify_exclusive_strings(Verifier *verifier, AttributeSet set) {
    static const struct {
        Version from;
        const char *names;
    } groups[] = {
        {16, "aarch64_pstate_sm_enabled aarch64_pstate_sm_compatible"},
        {18, "aarch64_new_zt0 aarch64_in_zt0 aarch64_out_zt0 aarch64_inout_zt0 aarch64_preserves_zt0"},
        {19, "aarch64_new_za aarch64_in_za aarch64_out_za aarch64_inout_za aarch64_preserves_za"},
    };
    const Module *module = verifier->module;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const Attribute *first = NULL;
        for (Text rest = text_of(groups[i].names); rest.size;) {
            const Attribute *found = find_named_string(module, set, text_split(&rest, ' '));
            require_from(verifier, groups[i].from, !first || !found,
                         "\"%s\" and \"%s\" cannot stand together; remove one", symbol_string(module, first->name),
                         symbol_string(module, found->name));
            first = first ? first : found;
        }
    }
}

void verify_string_attributes(Verifier *verifier, AttributeSet set) {
    const Module *module = verifier->module;
    verify_exclusive_strings(verifier, set);
    for (size_t i = 0; i < COUNT_OF(string_rules); i++) {
        const Attribute *attribute = find_named_string(module, set, text_of(string_rules[i].name));
        if (!attribute)
            continue;
        Text value = symbol_text(module, attribute->value);
        const char *wanted = wanted_string_value((StringValues)string_rules[i].values, value);
        require_in(verifier, string_rules[i].versions.from, string_rules[i].versions.until, !wanted,
                   "the value of \"%s\" must be %s", string_rules[i].name, wanted);
        if (string_rules[i].values == TAKES_FRAME_POINTER)
            require_in(verifier, OLDEST_LLVM, text_is(value, "reserved") ? 18 : 21,
                       !text_is_one_of(value, "reserved non-leaf-no-reserve"), "\"frame-pointer\" cannot be \"%s\"",
                       symbol_string(module, attribute->value));
    }
}
