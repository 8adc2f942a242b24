// Reads rule files, and checks that a rule loses nothing.
#include "passes/abi/rule_file.h"

// The most bytes that either side of a rule may take.
#define MAX_RULE_BYTES 1024

typedef struct {
    Module *module;
    Source *source;
    Text rest; // of the line, without its comment
} RuleLine;

static uint32_t rule_offset(const RuleLine *line, Text word) {
    return (uint32_t)(word.data - line->source->text.data);
}

static _Noreturn void reject_rule(const RuleLine *line, Text word, const char *message) {
    fail_at(line->module->context, line->source, rule_offset(line, word), "%s", message);
}

static bool is_rule_space(char character) {
    return character == ' ' || character == '\t' || character == '\r';
}

// Empty at the end of the line.
static Text next_rule_word(RuleLine *line) {
    Text *rest = &line->rest;
    size_t start = 0;
    while (start < rest->size && is_rule_space(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->size && !is_rule_space(rest->data[end]))
        end++;
    Text word = {rest->data + (end > start ? start : 0), end - start};
    *rest = (Text){rest->data + end, rest->size - end};
    return word;
}

static const Pattern *read_rule_patterns(const RuleLine *line, Text word, const char *missing) {
    if (!word.size)
        reject_rule(line, word, missing);
    PatternError error;
    const Pattern *pattern = pattern_parse(line->module->context, word, PATTERN_IN_RULE, &error);
    if (error.message)
        reject_rule(line, (Text){word.data + error.column, 0}, error.message);
    return pattern;
}

static void check_replacement(const RuleLine *line, const AbiRule *rule, Text word, const Pattern *replacement) {
    if (rule->is_for_sret && replacement->next)
        reject_rule(line, word, "a result becomes one value; write several as s(...)");
    for (; !rule->is_for_sret && replacement; replacement = replacement->next)
        if (strchr("ska", replacement->letter))
            reject_rule(line, (Text){word.data + replacement->column, 0},
                        "a parameter becomes a list of scalars, with no struct or array in it");
}

static void lay_out_replacement(const RuleLine *line, AbiRule *rule, Text word, const Pattern *replacement) {
    Module *module = line->module;
    Passing passing = {0};
    uint64_t offset = 0;
    for (; replacement; replacement = replacement->next) {
        TypeId type = pattern_type(module, replacement);
        passing_add_part(module, &passing, type, offset);
        offset += layout_size(module->layout, type);
        if (offset > MAX_RULE_BYTES)
            reject_rule(line, word, "a replacement may take 1024 bytes at most");
    }
    rule->parts = passing.parts;
    rule->part_count = passing.part_count;
}

static bool is_rule_for_module(const RuleLine *line, Text word) {
    Context *context = line->module->context;
    if (text_is(word, "any"))
        return true;
    const InstructionSet *named = instruction_set_named(word);
    if (!named)
        reject_rule(line, word, arena_format(context, "expected a target: %s or any", instruction_set_names(context)));
    return named == module_instruction_set(line->module);
}

static void read_rule(RuleLine *line, AbiRules *rules) {
    Context *context = line->module->context;
    Text target = next_rule_word(line);
    if (!target.size)
        return;
    bool applies = is_rule_for_module(line, target);
    Text kind = next_rule_word(line);
    if (!text_is_one_of(kind, "byval sret"))
        reject_rule(line, kind, "expected 'byval' or 'sret'");
    AbiRule rule = {.is_for_sret = text_is(kind, "sret")};
    Text from = next_rule_word(line);
    rule.pattern = read_rule_patterns(line, from, "expected a pattern");
    if (rule.pattern->next)
        reject_rule(line, from, "a rule matches one type; write a struct as s(...)");
    Text to = next_rule_word(line);
    const Pattern *replacement = read_rule_patterns(line, to, "expected what the pattern becomes");
    check_replacement(line, &rule, to, replacement);
    Text extra = next_rule_word(line);
    if (extra.size)
        reject_rule(line, extra, "expected the end of the rule");
    if (!applies)
        return;
    lay_out_replacement(line, &rule, to, replacement);
    rule.offset = rule_offset(line, to);
    rule.spelling = arena_format(context, "%s to %s", arena_string(context, from), arena_string(context, to));
    vector_push(context, rules, rule);
}

void rules_read(Module *module, Source *source, AbiRules *rules) {
    Text rest = without_byte_order_mark(source->text);
    while (rest.size) {
        Text whole = text_split(&rest, '\n');
        read_rule(&(RuleLine){module, source, text_split(&whole, '#')}, rules);
    }
}

// Sets the bytes that hold data. The type is that of a pattern, so it is shallow.
static void mark_data_bytes(Module *module, TypeId type, uint64_t offset, bool *bytes) {
    DataLayout *layout = module->layout;
    if (!type_is_aggregate(module, type)) {
        memset(bytes + offset, true, (size_t)layout_store_size(layout, type));
        return;
    }
    for (uint32_t i = 0; layout_size(layout, type) && i < type_element_count(module, type); i++)
        mark_data_bytes(module, type_element(module, type, i), offset + layout_element_offset(layout, type, i), bytes);
}

const char *rule_loss(Module *module, const AbiRule *rule, TypeId type) {
    uint64_t size = layout_size(module->layout, type);
    bool needed[MAX_RULE_BYTES] = {0}, carried[MAX_RULE_BYTES] = {0};
    if (size <= MAX_RULE_BYTES)
        mark_data_bytes(module, type, 0, needed);
    for (uint32_t i = 0; i < rule->part_count; i++)
        mark_data_bytes(module, rule->parts[i].type, rule->parts[i].offset, carried);
    bool loses = size > MAX_RULE_BYTES;
    for (size_t i = 0; !loses && i < size; i++)
        loses = needed[i] && !carried[i];
    if (!loses)
        return NULL;
    return arena_format(module->context, "the rule from %s would lose bytes: '%s' takes %llu in this module's layout",
                        rule->spelling, type_string(module, type), (unsigned long long)size);
}
