// Checks metadata nodes against ir/metadata.def, and that what they refer to is in the module. A field or a word that
// irtx does not know passes, as a later LLVM may have added it; a value of the wrong sort does not.
#include "ir/verify/debug_info.h"

#include <inttypes.h>

#define METADATA_TAGS (TAG_BIT(CONSTANT) | TAG_BIT(GLOBAL) | TAG_BIT(LOCAL) | TAG_BIT(NODE) | TAG_BIT(NODE_STRING))

const HoldsInfo holds_table[HOLDS_COUNT] = {
    [HOLDS_METADATA] = {"metadata or 'null'", .tags = METADATA_TAGS},
    [HOLDS_NOT_NULL] = {"metadata, and cannot be 'null'", .tags = METADATA_TAGS & ~TAG_BIT(CONSTANT)},
    [HOLDS_LIST] = {"a list in braces", .most = 0},
    [HOLDS_STRING] = {"a string", .tags = TAG_BIT(STRING)},
    [HOLDS_NAME] = {"a string that is not empty", .most = 0},
    [HOLDS_BOOL] = {"", .most = 0, .families = FAMILY(BOOL)},
    [HOLDS_INTEGER] = {"an integer", .most = UINT64_MAX, .tags = TAG_BIT(WIDE_NUMBER)},
    [HOLDS_I64] = {"a signed 64-bit number", .most = INT64_MAX},
    [HOLDS_BOUND] = {"a signed 64-bit number or metadata", .most = INT64_MAX, .tags = METADATA_TAGS},
    [HOLDS_SIZE] = {"an unsigned 64-bit number or metadata", .most = UINT64_MAX, .tags = METADATA_TAGS},
    [HOLDS_U8] = {"a number from 0 to 255", .most = UINT8_MAX},
    [HOLDS_U16] = {"a number from 0 to 65535", .most = UINT16_MAX},
    [HOLDS_U32] = {"an unsigned 32-bit number", .most = UINT32_MAX},
    [HOLDS_U64] = {"an unsigned 64-bit number", .most = UINT64_MAX},
    [HOLDS_TAG] = {"DW_TAG_", .most = UINT16_MAX, .families = FAMILY(TAG)},
    [HOLDS_ENCODING] = {"DW_ATE_", .most = UINT8_MAX, .families = FAMILY(ENCODING)},
    [HOLDS_LANGUAGE] = {"DW_LANG_", .most = UINT16_MAX, .families = FAMILY(LANGUAGE)},
    [HOLDS_LANGUAGE_NAME] = {"DW_LNAME_", .most = UINT16_MAX, .families = FAMILY(LANGUAGE_NAME)},
    [HOLDS_LANGUAGE_DIALECT] = {"DW_LLVM_LANG_DIALECT_", .most = UINT16_MAX, .families = FAMILY(LANGUAGE_DIALECT)},
    [HOLDS_CONVENTION] = {"DW_CC_", .most = UINT8_MAX, .families = FAMILY(CONVENTION)},
    [HOLDS_VIRTUALITY] = {"DW_VIRTUALITY_", .most = 2, .families = FAMILY(VIRTUALITY)},
    [HOLDS_ENUM_KIND] = {"DW_APPLE_ENUM_KIND_", .most = 1, .families = FAMILY(ENUM_KIND)},
    [HOLDS_MACRO] = {"DW_MACINFO_", .most = UINT8_MAX, .families = FAMILY(MACRO)},
    [HOLDS_FLAGS] = {"DIFlag", .most = UINT32_MAX, .families = FAMILY(FLAGS)},
    [HOLDS_SUBPROGRAM_FLAGS] = {"DISPFlag", .most = UINT32_MAX, .families = FAMILY(SUBPROGRAM_FLAGS)},
    [HOLDS_EMISSION] = {"", .most = 3, .families = FAMILY(EMISSION)},
    [HOLDS_NAME_TABLE] = {"", .most = 3, .families = FAMILY(NAME_TABLE)},
    [HOLDS_CHECKSUM] = {"CSK_", .most = 0, .families = FAMILY(CHECKSUM)},
    [HOLDS_FIXED_POINT] = {"", .most = 2, .families = FAMILY(FIXED_POINT)},
    [HOLDS_OPERATION] = {"DW_OP_", .most = UINT64_MAX, .families = FAMILY(OPERATION) | FAMILY(ENCODING)},
};

static bool takes_rare_value(const Module *module, Holds holds, Value value);

static inline bool field_takes(const Module *module, Holds holds, Value value) {
    const HoldsInfo *info = &holds_table[holds];
    if (value_tag(value) == VALUE_NUMBER)
        return info->most && value_index(value) <= info->most;
    return (info->tags >> value_tag(value) & 1) || term_is(value_as_term(value), info->families) ||
           takes_rare_value(module, holds, value);
}

static bool takes_wide_number(Holds holds, Text spelling) {
    int64_t number = 0;
    IntegerFit fit = read_integer(spelling, &number);
    if (fit == INTEGER_FITS_SIGNED && number < 0)
        return holds == HOLDS_I64 || holds == HOLDS_BOUND;
    return fit <= INTEGER_FITS_UNSIGNED && holds_table[holds].most && (uint64_t)number <= holds_table[holds].most;
}

static bool takes_rare_value(const Module *module, Holds holds, Value value) {
    uint32_t index = value_index(value);
    switch (value_tag(value)) {
    case VALUE_CONSTANT:
        return holds == HOLDS_NOT_NULL && value;
    case VALUE_NODE:
        return holds == HOLDS_LIST && as_node(module, value, NODE_LIST);
    case VALUE_WIDE_NUMBER:
        return takes_wide_number(holds, symbol_text(module, index));
    case VALUE_STRING:
        return holds == HOLDS_NAME && symbol_text(module, index).size;
    case VALUE_WORD:
        return holds >= HOLDS_TAG && (text_starts_with(symbol_text(module, index), holds_table[holds].wanted) ||
                                      (holds == HOLDS_OPERATION && takes_rare_value(module, HOLDS_ENCODING, value)));
    case VALUE_FLAGS:
        for (uint32_t i = 0; i < list_of(module, index).count; i++)
            if (!field_takes(module, holds, list_of(module, index).items[i]))
                return false;
        return holds == HOLDS_FLAGS || holds == HOLDS_SUBPROGRAM_FLAGS;
    default:
        return false;
    }
}

static const char *describe_holds(Context *context, Holds holds) {
    const HoldsInfo *info = &holds_table[holds];
    if (holds == HOLDS_BOOL)
        return "'true' or 'false'";
    if (!info->families)
        return info->wanted;
    if (!*info->wanted)
        return arena_format(context, "one of: %s", term_list(context, info->families));
    return arena_format(context, "a %s word, or a number up to %" PRIu64, info->wanted, info->most);
}

static void check_rare_field(const Module *module, NodeKind kind, Symbol key, Place place) {
    const FieldInfo *field = field_info(kind, key);
    if (field->bit)
        module_fail(module, place, "'%s' takes %s", symbol_string(module, key),
                    describe_holds(module->context, (Holds)field->holds));
    if (kind == NODE_DIExpression || kind == NODE_DIArgList)
        module_fail(module, place, "the operands of a %s have no names", node_kind_table[kind].name);
}

void check_field_slowly(const Module *module, NodeKind kind, Symbol key, Value value, Place place) {
    const FieldInfo *field = field_info(kind, key);
    if (!field->bit || !field_takes(module, (Holds)field->holds, value))
        check_rare_field(module, kind, key, place);
}

void check_listed_operand(const Module *module, NodeKind kind, Value value, Place place) {
    if (kind == NODE_DIExpression && !field_takes(module, HOLDS_OPERATION, value))
        module_fail(module, place, "expected a DW_OP_ word or an unsigned 64-bit number");
    if (kind == NODE_DIArgList && (!value || value_tag(value) > VALUE_LOCAL))
        module_fail(module, place, "a DIArgList holds only values, such as 'i32 %%x'");
    if (kind != NODE_DIExpression && kind != NODE_DIArgList && kind != NODE_UNKNOWN)
        module_fail(module, place, "expected the name of a field, and a colon");
}

static bool has_field(NodeKind kind, uint64_t present, Symbol key) {
    return present >> field_info(kind, key)->bit & 1;
}

static void check_node_keys(const Module *module, const Node *node) {
    NodeKind kind = (NodeKind)node->kind;
    List keys = list_of(module, node->keys);
    uint64_t present = 0;
    for (uint32_t i = 0; i < keys.count; i++) {
        if (!field_info(kind, keys.items[i])->bit)
            continue;
        if (has_field(kind, present, keys.items[i]))
            module_fail(module, node->place, "the field '%s' is given twice", symbol_string(module, keys.items[i]));
        present |= (uint64_t)1 << field_info(kind, keys.items[i])->bit;
    }
    Symbol missing = 0;
    for (Symbol key = 1; key < FIELD_KEY_LIMIT; key++)
        if (field_info(kind, key)->is_required && !has_field(kind, present, key) &&
            (!missing || field_info(kind, key)->bit < field_info(kind, missing)->bit))
            missing = key;
    if (missing)
        module_fail(module, node->place, "this %s needs the field '%s'", node_kind_table[kind].name,
                    symbol_string(module, missing));
    if (kind == NODE_DIFile &&
        has_field(kind, present, SYMBOL_checksumkind) != has_field(kind, present, SYMBOL_checksum))
        module_fail(module, node->place, "'checksumkind' and 'checksum' go together");
    if (kind == NODE_DICompileUnit &&
        has_field(kind, present, SYMBOL_language) == has_field(kind, present, SYMBOL_sourceLanguageName))
        module_fail(module, node->place, "a DICompileUnit needs either 'language' or 'sourceLanguageName'");
}

static _Noreturn void reject_uniqued_node(const Module *module, const Node *node) {
    module_fail(module, node->place,
                node->is_numbered ? "this %s must be 'distinct'" : "a %s must be numbered and 'distinct'",
                node_kind_table[node->kind].name);
}

// Only one that is no definition may lack `distinct`.
void check_uniqued_subprogram(const Module *module, const Node *node) {
    if (is_subprogram_definition(module, node))
        reject_uniqued_node(module, node);
}

void check_node_shape(const Module *module, const Node *node) {
    NodeKind kind = (NodeKind)node->kind;
    if (node->has_locals && kind != NODE_WRAPPER && kind != NODE_DIArgList)
        module_fail(module, node->place, "a metadata node cannot hold a function's local value");
    if (node->is_numbered && (kind == NODE_DIArgList || kind == NODE_WRAPPER || kind == NODE_LIST))
        module_fail(module, node->place, "a DIArgList can stand only inside a function");
    if (kind >= NODE_FIRST_NAMED)
        check_node_keys(module, node);
    if ((kind == NODE_DICompileUnit || kind == NODE_DIAssignID) && !(node->is_numbered && node->is_distinct))
        reject_uniqued_node(module, node);
}

void check_named_metadata_entry(const Module *module, Value entry, Place place) {
    if (value_tag(entry) != VALUE_NODE ||
        (!node_of(module, entry)->is_numbered && !as_node(module, entry, NODE_DIExpression)))
        module_fail(module, place, "named metadata can list only numbered nodes, such as !0");
}

static void verify_node_operand(Verifier *verifier, const Node *node, Value operand, NodeUse use) {
    // A node that a pass made is reported where it is used.
    verifier->place = node->place == NO_PLACE ? verifier->place : node->place;
    if (value_tag(operand) == VALUE_NODE)
        verify_node_use(verifier, operand, use);
    else if (value_is_constant(operand))
        verify_constant_use(verifier, operand);
    else if (value_tag(operand) == VALUE_LOCAL)
        require(verifier, node->has_locals, "a metadata node cannot hold a function's local value");
}

static void verify_field(Verifier *verifier, const Node *node, Symbol key, Value value) {
    check_field_slowly(verifier->module, (NodeKind)node->kind, key, value, node->place);
    bool may_be_list = key == SYMBOL_operands || !field_info((NodeKind)node->kind, key)->bit;
    verify_node_operand(verifier, node, value, may_be_list ? USE_AS_LIST : USE_IN_NODE);
}

static inline void verify_fields(Verifier *verifier, const Node *node) {
    List keys = list_of(verifier->module, node->keys);
    const bool *is_plain_node = verifier->is_plain_node;
    NodeKind kind = (NodeKind)node->kind;
    const Value *values = node->operands;
    if (keys.count != node->operand_count || node->kind < NODE_UNKNOWN)
        module_fail(verifier->module, node->place, "the fields of this node do not match its keys");
    for (uint32_t i = 0; i < keys.count; i++) {
        Value value = values[i];
        if (!field_plainly_takes(kind, keys.items[i], value) ||
            (value_tag(value) == VALUE_NODE && !is_plain_node[value_index(value)]))
            verify_field(verifier, node, keys.items[i], value);
    }
}

static void verify_listed_operands(Verifier *verifier, const Node *node) {
    for (uint32_t i = 0; i < node->operand_count; i++) {
        Value operand = node->operands[i];
        if (node->kind >= NODE_UNKNOWN)
            check_listed_operand(verifier->module, (NodeKind)node->kind, operand, node->place);
        else if (value_tag(operand) > VALUE_NODE_STRING)
            module_fail(verifier->module, node->place, "a tuple holds only metadata");
        if (value_tag(operand) != VALUE_NODE || !verifier->is_plain_node[value_index(operand)])
            verify_node_operand(verifier, node, operand, USE_IN_NODE);
    }
}

// LLVM's parser has these rules, so they hold for a node that nothing uses too.
static void verify_negative_fields(const Module *module, const Node *node) {
    Value value = node_field(module, node, node->kind == NODE_DISubrange ? SYMBOL_count : SYMBOL_value);
    if (value_tag(value) != VALUE_WIDE_NUMBER || symbol_text(module, value_index(value)).data[0] != '-')
        return;
    if (node->kind == NODE_DISubrange && field_number(module, node, SYMBOL_count) < -1)
        module_error(module, node->place, "'count' cannot be below -1");
    if (node_field(module, node, SYMBOL_isUnsigned) == term_value(TERM_true) &&
        !symbol_is(module, value_index(value), "-0"))
        module_error(module, node->place, "an unsigned enumerator cannot be negative");
}

static inline void verify_node(Verifier *verifier, const Node *node) {
    check_node(verifier->module, node, &verifier->checked_shapes);
    if (node->keys)
        verify_fields(verifier, node);
    else
        verify_listed_operands(verifier, node);
    if (node->kind == NODE_DISubrange || node->kind == NODE_DIEnumerator)
        verify_negative_fields(verifier->module, node);
}

void verify_inline_node(Verifier *verifier, Value value, NodeUse use) {
    const Node *node = node_of(verifier->module, value);
    require(verifier, node->kind && !node->is_numbered, "'!%u' is no longer in the module", node->number);
    require(verifier, node->kind != NODE_LIST || use == USE_AS_LIST,
            "a list in braces cannot stand here; write '!{...}'");
    bool is_operand_only = node->kind == NODE_DIArgList || node->kind == NODE_WRAPPER;
    require(verifier, !is_operand_only || use == USE_AS_OPERAND, "%s cannot %s",
            node->kind == NODE_WRAPPER ? "a wrapped value" : "a DIArgList",
            use == USE_AS_ATTACHMENT ? "be attached to an instruction or a global" : "stand inside another node");
    require(verifier, ++verifier->node_depth <= MAX_NESTING, "this node nests more than %d levels deep", MAX_NESTING);
    require(verifier,
            node->kind != NODE_WRAPPER ||
                (node->operand_count == 1 && node->operands[0] && value_tag(node->operands[0]) <= VALUE_LOCAL),
            "a value that is passed as metadata is missing");
    Place place = verifier->place;
    verify_node(verifier, node);
    verifier->place = place;
    verifier->node_depth--;
    for (uint32_t i = 0; node->has_locals && i < node->operand_count; i++)
        if (value_tag(node->operands[i]) == VALUE_LOCAL)
            require_in_function(verifier, node->operands[i]);
    verifier->is_plain_node[value_index(value)] = !is_operand_only && node->kind != NODE_LIST;
}

void verify_numbered_nodes(Verifier *verifier) {
    const Module *module = verifier->module;
    const IdVector *order = &module->node_order;
    for (uint32_t i = 0; i < order->count; i++)
        verifier->is_plain_node[value_index(order->items[i])] = node_of(module, order->items[i])->kind;
    for (uint32_t i = 0; i < order->count; i++) {
        verifier->place = NO_PLACE;
        if (verifier->is_plain_node[value_index(order->items[i])])
            verify_node(verifier, node_in_walk(module, value_index(order->items[i])));
    }
}
