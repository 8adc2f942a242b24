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
    uint64_t kinds;
    const char *wanted; // NULL if any will do
} ReferenceRule;

static ReferenceRule reference_rule(Symbol key) {
    switch (key) {
    case SYMBOL_file:
        return (ReferenceRule){KIND_BIT(DIFile), "a DIFile"};
    case SYMBOL_baseType:
    case SYMBOL_containingType:
    case SYMBOL_vtableHolder:
        return (ReferenceRule){TYPE_KINDS, "a type"};
    case SYMBOL_count:
    case SYMBOL_lowerBound:
    case SYMBOL_upperBound:
    case SYMBOL_stride:
        return (ReferenceRule){BOUND_KINDS, "a number, a variable or an expression"};
    case SYMBOL_elements:
    case SYMBOL_templateParams:
    case SYMBOL_types:
    case SYMBOL_retainedNodes:
    case SYMBOL_enums:
    case SYMBOL_retainedTypes:
    case SYMBOL_globals:
    case SYMBOL_imports:
        return (ReferenceRule){KIND_BIT(TUPLE), "a tuple"};
    case SYMBOL_unit:
        return (ReferenceRule){KIND_BIT(DICompileUnit), "a DICompileUnit"};
    case SYMBOL_inlinedAt:
        return (ReferenceRule){KIND_BIT(DILocation), "a DILocation"};
    default:
        return (ReferenceRule){0, NULL};
    }
}

// The tags that a field needs, if `tag` is not among them; else NULL.
static const char *wanted_tags(Symbol key, Term tag) {
    switch (key) {
    case SYMBOL_dwarfAddressSpace:
        return tag == TERM_DW_TAG_pointer_type || tag == TERM_DW_TAG_reference_type ||
                       tag == TERM_DW_TAG_rvalue_reference_type
                   ? NULL
                   : "DW_TAG_pointer_type DW_TAG_reference_type DW_TAG_rvalue_reference_type";
    case SYMBOL_dataLocation:
    case SYMBOL_associated:
    case SYMBOL_allocated:
    case SYMBOL_rank:
        return tag == TERM_DW_TAG_array_type ? NULL : "DW_TAG_array_type";
    default:
        return NULL;
    }
}

static void verify_debug_field(Verifier *verifier, const Node *node, Symbol key, Value value) {
    const Module *module = verifier->module;
    ReferenceRule rule = reference_rule(key);
    bool is_wrong = value_tag(value) == VALUE_NODE
                        ? !((rule.kinds | KIND_BIT(UNKNOWN)) >> node_of(module, value)->kind & 1)
                        : value_tag(value) == VALUE_NODE_STRING;
    require(verifier, !is_wrong || !rule.wanted, "'%s' must be %s", symbol_string(module, key), rule.wanted);
    int64_t number = 0;
    bool is_set = value && !(value_as_number(module, value, &number) && number == NO_DWARF_ADDRESS_SPACE);
    Term tag = value_as_term(node_field(module, node, SYMBOL_tag));
    require(verifier, !is_set || !tag || !wanted_tags(key, tag), "'%s' can stand only with: %s",
            symbol_string(module, key), wanted_tags(key, tag));
}

static bool names_register(Term operation) {
    uint32_t number = term_table[operation].number;
    return term_is(operation, FAMILY(OPERATION)) &&
           ((number >= term_table[TERM_DW_OP_reg0].number && number <= term_table[TERM_DW_OP_regx].number) ||
            operation == TERM_DW_OP_bregx || operation == TERM_DW_OP_regval_type);
}

static bool is_operation_placed(const Node *expression, uint32_t index) {
    uint32_t after = expression->operand_count - index - 1;
    Value next = after ? expression->operands[index + 1] : 0;
    switch (value_as_term(expression->operands[index])) {
    case TERM_DW_OP_LLVM_fragment:
        return after == 2;
    case TERM_DW_OP_stack_value:
        return !after || value_tag(next) == VALUE_NUMBER || next == term_value(TERM_DW_OP_LLVM_fragment);
    case TERM_DW_OP_swap:
        return expression->operand_count > 1;
    case TERM_DW_OP_LLVM_entry_value:
        return index <= 2 && next == make_value(VALUE_NUMBER, 1);
    default:
        return true;
    }
}

// LLVM checks nothing after a register. An operation that is written as a number may be any.
static void verify_expression(Verifier *verifier, const Node *node) {
    for (uint32_t i = 0; i < node->operand_count && !names_register(value_as_term(node->operands[i])); i++)
        require(verifier, is_operation_placed(node, i),
                "'%s' cannot stand at this place in an expression, or has the wrong operands",
                term_table[value_as_term(node->operands[i])].name);
}

static void verify_debug_node(Verifier *verifier, const Node *node) {
    const Module *module = verifier->module;
    List keys = list_of(module, node->keys);
    verifier->place = node->place;
    for (uint32_t i = 0; i < keys.count; i++)
        verify_debug_field(verifier, node, keys.items[i], node->operands[i]);
    if (node->kind == NODE_DIExpression)
        verify_expression(verifier, node);
    if (node->kind == NODE_DISubrange || node->kind == NODE_DIGenericSubrange)
        require(verifier, !node_field(module, node, SYMBOL_count) || !node_field(module, node, SYMBOL_upperBound),
                "a subrange can have 'count' or 'upperBound', but not both");
    const Node *parameters = as_node(module, node_field(module, node, SYMBOL_templateParams), NODE_TUPLE);
    for (uint32_t i = 0; parameters && i < parameters->operand_count; i++)
        require(verifier,
                as_node(module, parameters->operands[i], NODE_DITemplateTypeParameter) ||
                    as_node(module, parameters->operands[i], NODE_DITemplateValueParameter),
                "'templateParams' can list only template parameters");
}

static void reach_nodes(const Module *module, Map *reached, IdVector *pending, List values) {
    for (uint32_t i = 0; i < values.count; i++) {
        if (value_tag(values.items[i]) != VALUE_NODE || map_get(reached, values.items[i]))
            continue;
        map_set(module->context, reached, values.items[i], 1);
        vector_push(module->context, pending, values.items[i]);
    }
}

void verify_debug_info(Verifier *verifier) {
    const Module *module = verifier->module;
    Map reached = {0};
    IdVector pending = {0};
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        Symbol name = module->named_metadata.items[i].name;
        if (!text_starts_with(symbol_text(module, name), "llvm.dbg.") && name != SYMBOL_llvm_gcov)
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
