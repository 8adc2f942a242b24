// Checks debug info. llvm-as drops broken debug info and goes on, so it is an error only where that does not get
// rid of it: in the nodes that named metadata other than !llvm.dbg.* leads to.
#include "ir/verify/verifier.h"

#define KIND_BIT(name) ((uint64_t)1 << NODE_##name)
#define TYPE_KINDS                                                                                                     \
    (KIND_BIT(DIBasicType) | KIND_BIT(DIDerivedType) | KIND_BIT(DICompositeType) | KIND_BIT(DISubroutineType) |        \
     KIND_BIT(DIStringType) | KIND_BIT(DISubrangeType) | KIND_BIT(DIFixedPointType))
#define BOUND_KINDS                                                                                                    \
    (KIND_BIT(DILocalVariable) | KIND_BIT(DIGlobalVariable) | KIND_BIT(DIExpression) | KIND_BIT(DIDerivedType))

#define NO_DWARF_ADDRESS_SPACE 0xFFFFFFFF

// LLVM checks none of the fields in these nodes that the rules below name.
#define UNCHECKED_KINDS (KIND_BIT(DIModule) | KIND_BIT(DIImportedEntity) | KIND_BIT(DICommonBlock))

// The kinds of node that a field may refer to, wherever it stands.
typedef struct {
    const char *keys;
    uint64_t kinds;
    const char *wanted;
} ReferenceRule;

static const ReferenceRule reference_rules[] = {
    {"file", KIND_BIT(DIFile), "a DIFile"},
    {"baseType containingType vtableHolder", TYPE_KINDS, "a type"},
    {"count lowerBound upperBound stride", BOUND_KINDS, "a number, a variable or an expression"},
    {"elements templateParams types retainedNodes enums retainedTypes globals imports", KIND_BIT(TUPLE), "a tuple"},
    {"unit", KIND_BIT(DICompileUnit), "a DICompileUnit"},
    {"inlinedAt", KIND_BIT(DILocation), "a DILocation"},
};

// The tags that may have a field.
static const struct {
    const char *keys, *tags;
} tag_rules[] = {
    {"dwarfAddressSpace", "DW_TAG_pointer_type DW_TAG_reference_type DW_TAG_rvalue_reference_type"},
    {"dataLocation associated allocated rank", "DW_TAG_array_type"},
};

static void verify_debug_field(Verifier *verifier, const Node *node, Symbol key, Value value) {
    Module *module = verifier->module;
    Text name = symbol_text(module, key);
    for (size_t i = 0; i < COUNT_OF(reference_rules); i++) {
        bool is_wrong = value_tag(value) == VALUE_NODE
                            ? !(reference_rules[i].kinds >> node_of(module, value)->kind & 1) &&
                                  node_of(module, value)->kind != NODE_UNKNOWN
                            : value_tag(value) == VALUE_NODE_STRING;
        require(verifier, !is_wrong || !text_is_one_of(name, reference_rules[i].keys), "'%s' must be %s",
                symbol_string(module, key), reference_rules[i].wanted);
    }
    int64_t number = 0;
    bool is_set = value && !(value_as_number(module, value, &number) && number == NO_DWARF_ADDRESS_SPACE);
    for (size_t i = 0; is_set && i < COUNT_OF(tag_rules); i++) {
        Value tag = text_is_one_of(name, tag_rules[i].keys) ? node_field(module, node, "tag") : 0;
        require(verifier,
                value_tag(tag) != VALUE_WORD ||
                    text_is_one_of(symbol_text(module, value_index(tag)), tag_rules[i].tags),
                "'%s' can stand only with: %s", symbol_string(module, key), tag_rules[i].tags);
    }
}

static bool names_register(const Module *module, Value operation) {
    Text name = symbol_text(module, value_tag(operation) == VALUE_WORD ? value_index(operation) : 0);
    return text_starts_with(name, "DW_OP_reg") || text_starts_with(name, "DW_OP_breg");
}

// LLVM checks nothing after a register. An operation that is written as a number may be any.
static void verify_expression(Verifier *verifier, const Node *node) {
    Module *module = verifier->module;
    for (uint32_t i = 0; i < node->operand_count && !names_register(module, node->operands[i]); i++) {
        Value operation = node->operands[i];
        uint32_t after = node->operand_count - i - 1;
        bool is_placed = !value_is_word(module, operation, "DW_OP_LLVM_fragment") || after == 2;
        is_placed &= !value_is_word(module, operation, "DW_OP_stack_value") || !after ||
                     value_tag(node->operands[i + 1]) == VALUE_NUMBER ||
                     value_is_word(module, node->operands[i + 1], "DW_OP_LLVM_fragment");
        is_placed &= !value_is_word(module, operation, "DW_OP_swap") || node->operand_count > 1;
        is_placed &= !value_is_word(module, operation, "DW_OP_LLVM_entry_value") ||
                     (i <= 2 && after && node->operands[i + 1] == make_value(VALUE_NUMBER, 1));
        require(verifier, is_placed, "'%s' cannot stand at this place in an expression, or has the wrong operands",
                symbol_string(module, value_index(operation)));
    }
}

static void verify_debug_node(Verifier *verifier, const Node *node) {
    Module *module = verifier->module;
    List keys = list_of(module, node->keys);
    verifier->place = node->place;
    for (uint32_t i = 0; i < keys.count; i++)
        verify_debug_field(verifier, node, keys.items[i], node->operands[i]);
    if (node->kind == NODE_DIExpression)
        verify_expression(verifier, node);
    if (node->kind == NODE_DISubrange || node->kind == NODE_DIGenericSubrange)
        require(verifier, !node_field(module, node, "count") || !node_field(module, node, "upperBound"),
                "a subrange can have 'count' or 'upperBound', but not both");
    const Node *parameters = as_node(module, node_field(module, node, "templateParams"), NODE_TUPLE);
    for (uint32_t i = 0; parameters && i < parameters->operand_count; i++)
        require(verifier,
                as_node(module, parameters->operands[i], NODE_DITemplateTypeParameter) ||
                    as_node(module, parameters->operands[i], NODE_DITemplateValueParameter),
                "'templateParams' can list only template parameters");
}

static void reach_nodes(Module *module, Map *reached, IdVector *pending, List values) {
    for (uint32_t i = 0; i < values.count; i++) {
        if (value_tag(values.items[i]) != VALUE_NODE || map_get(reached, values.items[i]))
            continue;
        map_set(module->context, reached, values.items[i], 1);
        vector_push(module->context, pending, values.items[i]);
    }
}

void verify_kept_debug_info(Verifier *verifier) {
    Module *module = verifier->module;
    Map reached = {0};
    IdVector pending = {0};
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        Text name = symbol_text(module, module->named_metadata.items[i].name);
        if (!text_starts_with(name, "llvm.dbg.") && !text_is(name, "llvm.gcov"))
            reach_nodes(module, &reached, &pending, list_of(module, module->named_metadata.items[i].nodes));
    }
    while (pending.count) {
        Value next = pending.items[--pending.count];
        const Node *node = node_of(module, next);
        if (node->kind >= NODE_FIRST_NAMED && !(UNCHECKED_KINDS >> node->kind & 1))
            verify_debug_node(verifier, node);
        reach_nodes(module, &reached, &pending, (List){node->operands, node->operand_count});
    }
    vector_free(module->context, &pending);
    map_free(module->context, &reached);
}
