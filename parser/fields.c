// Checks the fields of specialised metadata nodes against ir/metadata.def. A field or a word that a later LLVM may
// have added is a warning; a value of the wrong sort is an error.
#include "parser/actions.h"

#include <inttypes.h>

typedef enum {
    HOLDS_ANYTHING = 1,
    HOLDS_METADATA, // or null
    HOLDS_NOT_NULL,
    HOLDS_LIST,
    HOLDS_STRING,
    HOLDS_NAME, // a string that is not empty
    HOLDS_BOOL,
    HOLDS_INTEGER, // of any width
    HOLDS_I64,
    HOLDS_BOUND, // a signed number, or metadata
    HOLDS_SIZE,  // an unsigned number, or metadata
    HOLDS_U8,
    HOLDS_U16,
    HOLDS_U32,
    HOLDS_U64,
#define FAMILY(name, most, prefix, words) HOLDS_##name,
#include "parser/dwarf.def"
    HOLDS_COUNT
} Holds;

typedef struct {
    const char *wanted; // for a family of words, their prefix
    uint64_t most;      // the largest unsigned number that it takes; 0 if it takes none
    const char *words;
} HoldsInfo;

static const HoldsInfo holds_table[HOLDS_COUNT] = {
    [HOLDS_METADATA] = {"metadata or 'null'", 0, NULL},
    [HOLDS_NOT_NULL] = {"metadata, and cannot be 'null'", 0, NULL},
    [HOLDS_LIST] = {"a list in braces", 0, NULL},
    [HOLDS_STRING] = {"a string", 0, NULL},
    [HOLDS_NAME] = {"a string that is not empty", 0, NULL},
    [HOLDS_BOOL] = {"'true' or 'false'", 0, NULL},
    [HOLDS_INTEGER] = {"an integer", UINT64_MAX, NULL},
    [HOLDS_I64] = {"a signed 64-bit number", INT64_MAX, NULL},
    [HOLDS_BOUND] = {"a signed 64-bit number or metadata", INT64_MAX, NULL},
    [HOLDS_SIZE] = {"an unsigned 64-bit number or metadata", UINT64_MAX, NULL},
    [HOLDS_U8] = {"a number from 0 to 255", UINT8_MAX, NULL},
    [HOLDS_U16] = {"a number from 0 to 65535", UINT16_MAX, NULL},
    [HOLDS_U32] = {"an unsigned 32-bit number", UINT32_MAX, NULL},
    [HOLDS_U64] = {"an unsigned 64-bit number", UINT64_MAX, NULL},
#define FAMILY(name, most, prefix, words) [HOLDS_##name] = {prefix, most, words},
#include "parser/dwarf.def"
};

// A row with no key starts a kind.
typedef struct {
    char key[32];
    uint8_t code; // a NodeKind or a Holds
    bool is_required;
} FieldRow;

static const FieldRow field_rows[] = {
#define KIND(name) {"", NODE_##name, false},
#define FIELD(key, holds) {NAME_IN_PLACE(#key), HOLDS_##holds, false},
#define REQUIRED(key, holds) {NAME_IN_PLACE(#key), HOLDS_##holds, true},
#include "ir/metadata.def"
};

void load_field_rules(Parser *parser) {
    parser->field_rules = arena_allocate(parser->context, NODE_KIND_COUNT * sizeof *parser->field_rules);
    unsigned kind = 0, bit = 0, key_count = 0;
    for (size_t i = 0; i < COUNT_OF(field_rows); i++) {
        const FieldRow *row = &field_rows[i];
        if (!*row->key) {
            kind = row->code;
            bit = 0;
            continue;
        }
        uint8_t *key = &symbol_entry(parser->module, symbol_of(parser->module, row->key))->classes[CLASS_FIELD_KEY];
        if (!*key)
            *key = (uint8_t)++key_count;
        parser->field_rules[kind][*key] = (FieldRule){row->code, (uint8_t)bit};
        parser->required_fields[kind] |= (uint32_t)row->is_required << bit++;
    }
}

static FieldRule rule_for(const Parser *parser, NodeKind kind, Symbol key) {
    return parser->field_rules[kind][symbol_entry(parser->module, key)->classes[CLASS_FIELD_KEY]];
}

// DW_OP_lit0 to DW_OP_breg31 are left out of the list.
static bool is_numbered_operation(Text name) {
    size_t stem = text_starts_with(name, "breg")                                   ? 4
                  : text_starts_with(name, "lit") || text_starts_with(name, "reg") ? 3
                                                                                   : 0;
    int64_t number = 0;
    return stem && read_integer((Text){name.data + stem, name.size - stem}, &number) == INTEGER_FITS_SIGNED &&
           number < 32;
}

static bool family_word_fits(Parser *parser, Holds holds, Place place, Symbol symbol) {
    Text word = symbol_text(parser->module, symbol);
    if (holds == HOLDS_OPERATION && text_starts_with(word, "DW_ATE_"))
        holds = HOLDS_ENCODING;
    const HoldsInfo *family = &holds_table[holds];
    if (!family->words || !text_starts_with(word, family->wanted))
        return false;
    Text name = {word.data + strlen(family->wanted), word.size - strlen(family->wanted)};
    if (!text_is_one_of(name, family->words) && !(holds == HOLDS_OPERATION && is_numbered_operation(name)))
        warn_unknown(parser, place, symbol, "metadata word");
    return true;
}

static bool word_fits(Parser *parser, Holds holds, Place place, Symbol symbol) {
    Text word = symbol_text(parser->module, symbol);
    int64_t number = 0;
    IntegerFit fit = read_integer(word, &number);
    if (fit == INTEGER_IS_MALFORMED)
        return holds == HOLDS_BOOL ? text_is_one_of(word, "true false")
                                   : family_word_fits(parser, holds, place, symbol);
    if (holds == HOLDS_INTEGER)
        return true;
    if (fit == INTEGER_FITS_SIGNED && number < 0)
        return holds == HOLDS_I64 || holds == HOLDS_BOUND;
    return fit != INTEGER_IS_WIDE && (uint64_t)number <= holds_table[holds].most;
}

static bool field_fits(Parser *parser, Holds holds, Place place, Value value) {
    switch (value_tag(value)) {
    case VALUE_NUMBER:
        return holds_table[holds].most && value_index(value) <= holds_table[holds].most;
    case VALUE_STRING:
        return holds == HOLDS_STRING || (holds == HOLDS_NAME && symbol_entry(parser->module, value_index(value))->size);
    case VALUE_WORD:
        if (map_get(&parser->checked_words, key_pair(holds, value)))
            return true;
        if (!word_fits(parser, holds, place, value_index(value)))
            return false;
        map_set(parser->context, &parser->checked_words, key_pair(holds, value), 1);
        return true;
    case VALUE_FLAGS: {
        List flags = list_of(parser->module, value_index(value));
        for (uint32_t i = 0; i < flags.count; i++)
            if (!field_fits(parser, holds, place, flags.items[i]))
                return false;
        return holds == HOLDS_FLAGS || holds == HOLDS_SUBPROGRAM_FLAGS;
    }
    default:
        if ((holds == HOLDS_LIST) != (value && value == parser->last_braced_list))
            return false;
        return holds == HOLDS_METADATA || holds == HOLDS_BOUND || holds == HOLDS_SIZE || holds == HOLDS_LIST ||
               (holds == HOLDS_NOT_NULL && value);
    }
}

static const char *describe_holds(Parser *parser, Holds holds) {
    const HoldsInfo *info = &holds_table[holds];
    if (!info->words)
        return info->wanted;
    if (!*info->wanted)
        return arena_format(parser->context, "one of: %s", info->words);
    return arena_format(parser->context, "a %s word, or a number up to %" PRIu64, info->wanted, info->most);
}

void check_field(Parser *parser, NodeKind kind, Name key, Place place, Value value) {
    Holds holds = rule_for(parser, kind, key.symbol).holds;
    if (holds > HOLDS_ANYTHING && !field_fits(parser, holds, place, value))
        module_fail(parser->module, place, "'%s' takes %s", symbol_string(parser->module, key.symbol),
                    describe_holds(parser, holds));
    if (holds || kind == NODE_UNKNOWN)
        return;
    if (kind == NODE_DIExpression || kind == NODE_DIArgList)
        reject_at(parser, key, "the operands of a %s have no names", node_kind_names[kind]);
    warn_unknown(parser, key.place, key.symbol, "metadata field");
}

void check_listed_operand(Parser *parser, NodeKind kind, Place place, Value value) {
    Module *module = parser->module;
    if (kind == NODE_DIExpression && !field_fits(parser, HOLDS_OPERATION, place, value))
        module_fail(module, place, "expected a DW_OP_ word or an unsigned 64-bit number");
    if (kind == NODE_DIArgList && (!value || value_tag(value) > VALUE_LOCAL))
        module_fail(module, place, "a DIArgList holds only values, such as 'i32 %%x'");
    if (kind != NODE_DIExpression && kind != NODE_DIArgList && kind != NODE_UNKNOWN)
        module_fail(module, place, "expected the name of a field, and a colon");
}

static _Noreturn void reject_missing_field(Parser *parser, const Node *node, uint32_t missing) {
    const FieldRow *row = field_rows;
    while (*row->key || row->code != node->kind)
        row++;
    for (row++; !(missing & 1); missing >>= 1)
        row++;
    module_fail(parser->module, node->place, "this %s needs the field '%s'", node_kind_names[node->kind], row->key);
}

// Rules that tie two fields together.
static void check_field_pairs(Parser *parser, const Node *node, uint32_t present) {
    Module *module = parser->module;
    bool has[2] = {false, false};
    const char *const *pair = node->kind == NODE_DIFile ? (const char *const[]){"checksumkind", "checksum"}
                                                        : (const char *const[]){"language", "sourceLanguageName"};
    for (int i = 0; i < 2; i++)
        has[i] = present >> rule_for(parser, node->kind, symbol_of(module, pair[i])).bit & 1;
    if (node->kind == NODE_DIFile && has[0] != has[1])
        module_fail(module, node->place, "'checksumkind' and 'checksum' go together");
    if (node->kind == NODE_DICompileUnit && has[0] == has[1])
        module_fail(module, node->place, "a DICompileUnit needs either 'language' or 'sourceLanguageName'");
}

// Each list of keys is checked once for a kind.
void check_node_keys(Parser *parser, const Node *node) {
    Module *module = parser->module;
    if (map_get(&parser->checked_shapes, key_pair(node->kind, node->keys)))
        return;
    List keys = list_of(module, node->keys);
    uint32_t present = 0;
    for (uint32_t i = 0; i < keys.count; i++) {
        FieldRule rule = rule_for(parser, node->kind, keys.items[i]);
        if (rule.holds && present >> rule.bit & 1)
            module_fail(module, node->place, "the field '%s' is given twice", symbol_string(module, keys.items[i]));
        present |= (uint32_t)(rule.holds != 0) << rule.bit;
    }
    if (parser->required_fields[node->kind] & ~present)
        reject_missing_field(parser, node, parser->required_fields[node->kind] & ~present);
    if (node->kind == NODE_DIFile || node->kind == NODE_DICompileUnit)
        check_field_pairs(parser, node, present);
    map_set(parser->context, &parser->checked_shapes, key_pair(node->kind, node->keys), 1);
}
