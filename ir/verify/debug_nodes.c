// Checks what the fields of each kind of debug node mean (LangRef, "Specialized Metadata Nodes").
#include "ir/verify/debug_info.h"
#include "ir/verify/debug_versions.h"

#define KIND_BIT(name) ((uint64_t)1 << NODE_##name)
#define TYPE_KINDS                                                                                                     \
    (KIND_BIT(DIBasicType) | KIND_BIT(DIDerivedType) | KIND_BIT(DICompositeType) | KIND_BIT(DISubroutineType) |        \
     KIND_BIT(DIStringType) | KIND_BIT(DISubrangeType) | KIND_BIT(DIFixedPointType))
#define LOCAL_SCOPE_KINDS (KIND_BIT(DISubprogram) | KIND_BIT(DILexicalBlock) | KIND_BIT(DILexicalBlockFile))
#define SCOPE_KINDS                                                                                                    \
    (TYPE_KINDS | LOCAL_SCOPE_KINDS | KIND_BIT(DIFile) | KIND_BIT(DICompileUnit) | KIND_BIT(DINamespace) |             \
     KIND_BIT(DIModule) | KIND_BIT(DICommonBlock))
#define VARIABLE_KINDS (KIND_BIT(DILocalVariable) | KIND_BIT(DIGlobalVariable))
#define MACRO_KINDS (KIND_BIT(DIMacro) | KIND_BIT(DIMacroFile))
#define UNTAGGED_KINDS                                                                                                 \
    (KIND_BIT(TUPLE) | KIND_BIT(DILocation) | KIND_BIT(DIExpression) | KIND_BIT(DIAssignID) |                          \
     KIND_BIT(DIGlobalVariableExpression) | MACRO_KINDS)

// What a field may refer to, if it is not null.
typedef enum {
    TO_ANYTHING,
    TO_FILE,
    TO_TYPE,
    TO_SCOPE,
    TO_LOCAL_SCOPE,
    TO_LOCATION,
    TO_UNIT,
    TO_SUBPROGRAM,
    TO_SUBROUTINE_TYPE,
    TO_MEMBER,
    TO_GLOBAL_VARIABLE,
    TO_EXPRESSION,
    TO_BOUND,
    TO_TYPE_BOUND,
    TO_ENTITY,
    TO_TUPLE,
    // A tuple of these. Only the first may hold null.
    TO_TYPES_OR_NULL,
    TO_TYPES,
    TO_RETAINED_TYPES,
    TO_ENUMERATIONS,
    TO_TEMPLATE_PARAMETERS,
    TO_GLOBALS,
    TO_IMPORTS,
    TO_MACROS,
    TO_RETAINED_NODES,
    REFERENCE_COUNT
} Reference;

static const struct {
    uint64_t kinds;
    char name[40];
} references[REFERENCE_COUNT] = {
    [TO_FILE] = {KIND_BIT(DIFile), "a DIFile"},
    [TO_TYPE] = {TYPE_KINDS, "a type"},
    [TO_SCOPE] = {SCOPE_KINDS, "a scope"},
    [TO_LOCAL_SCOPE] = {LOCAL_SCOPE_KINDS, "a DISubprogram or a lexical block"},
    [TO_LOCATION] = {KIND_BIT(DILocation), "a DILocation"},
    [TO_UNIT] = {KIND_BIT(DICompileUnit), "a DICompileUnit"},
    [TO_SUBPROGRAM] = {KIND_BIT(DISubprogram), "a DISubprogram"},
    [TO_SUBROUTINE_TYPE] = {KIND_BIT(DISubroutineType), "a DISubroutineType"},
    [TO_MEMBER] = {KIND_BIT(DIDerivedType), "a DIDerivedType"},
    [TO_GLOBAL_VARIABLE] = {KIND_BIT(DIGlobalVariable), "a DIGlobalVariable"},
    [TO_EXPRESSION] = {KIND_BIT(DIExpression), "a DIExpression"},
    [TO_BOUND] = {VARIABLE_KINDS | KIND_BIT(DIExpression), "a number, a variable or an expression"},
    [TO_TYPE_BOUND] = {VARIABLE_KINDS | KIND_BIT(DIExpression) | KIND_BIT(DIDerivedType),
                       "a number, a variable or an expression"},
    [TO_ENTITY] = {~UNTAGGED_KINDS, "a debug node with a tag"},
    [TO_TUPLE] = {KIND_BIT(TUPLE), "a tuple"},
    [TO_TYPES_OR_NULL] = {TYPE_KINDS, "types"},
    [TO_TYPES] = {TYPE_KINDS, "types"},
    [TO_RETAINED_TYPES] = {TYPE_KINDS | KIND_BIT(DISubprogram), "types and declarations of subprograms"},
    [TO_ENUMERATIONS] = {KIND_BIT(DICompositeType), "enumerations"},
    [TO_TEMPLATE_PARAMETERS] = {KIND_BIT(DITemplateTypeParameter) | KIND_BIT(DITemplateValueParameter),
                                "template parameters"},
    [TO_GLOBALS] = {KIND_BIT(DIGlobalVariableExpression), "DIGlobalVariableExpressions"},
    [TO_IMPORTS] = {KIND_BIT(DIImportedEntity), "imported entities"},
    [TO_MACROS] = {MACRO_KINDS, "macros"},
    [TO_RETAINED_NODES] = {KIND_BIT(DILocalVariable) | KIND_BIT(DILabel) | KIND_BIT(DIImportedEntity) | TYPE_KINDS |
                               KIND_BIT(DIGlobalVariableExpression),
                           "local variables, labels and imports"},
};

static Reference field_reference(NodeKind kind, Symbol key) {
    uint64_t bit = (uint64_t)1 << kind;
    uint64_t unchecked =
        KIND_BIT(DIModule) | KIND_BIT(DIBasicType) | KIND_BIT(DIFixedPointType) | KIND_BIT(DISubrangeType);
    switch (key) {
    case SYMBOL_file:
        return bit & (unchecked | KIND_BIT(DIImportedEntity) | KIND_BIT(DICommonBlock) | KIND_BIT(DILexicalBlock) |
                      KIND_BIT(DILexicalBlockFile))
                   ? TO_ANYTHING
                   : TO_FILE;
    case SYMBOL_scope:
        if (bit & (KIND_BIT(DILocation) | KIND_BIT(DILexicalBlock) | KIND_BIT(DILexicalBlockFile) |
                   KIND_BIT(DILocalVariable) | KIND_BIT(DILabel)))
            return TO_LOCAL_SCOPE;
        return bit & unchecked ? TO_ANYTHING : TO_SCOPE;
    case SYMBOL_type:
        return kind == NODE_DISubprogram ? TO_SUBROUTINE_TYPE : bit & MACRO_KINDS ? TO_ANYTHING : TO_TYPE;
    case SYMBOL_baseType:
    case SYMBOL_containingType:
    case SYMBOL_vtableHolder:
        return TO_TYPE;
    case SYMBOL_count:
    case SYMBOL_lowerBound:
    case SYMBOL_upperBound:
    case SYMBOL_stride:
    case SYMBOL_bias:
        return kind == NODE_DISubrangeType ? TO_TYPE_BOUND : TO_BOUND;
    case SYMBOL_declaration:
        return kind == NODE_DISubprogram ? TO_SUBPROGRAM : kind == NODE_DICommonBlock ? TO_GLOBAL_VARIABLE : TO_MEMBER;
    case SYMBOL_discriminator:
        return kind == NODE_DICompositeType ? TO_MEMBER : TO_ANYTHING;
    case SYMBOL_elements:
        return kind == NODE_DICompositeType ? TO_TUPLE : TO_ANYTHING;
    case SYMBOL_templateParams:
        return kind == NODE_DIGlobalVariable ? TO_ANYTHING : TO_TEMPLATE_PARAMETERS;
    case SYMBOL_inlinedAt:
        return TO_LOCATION;
    case SYMBOL_unit:
        return TO_UNIT;
    case SYMBOL_var:
        return TO_GLOBAL_VARIABLE;
    case SYMBOL_expr:
        return TO_EXPRESSION;
    case SYMBOL_entity:
        return TO_ENTITY;
    case SYMBOL_types:
        return TO_TYPES_OR_NULL;
    case SYMBOL_thrownTypes:
        return TO_TYPES;
    case SYMBOL_retainedTypes:
        return TO_RETAINED_TYPES;
    case SYMBOL_enums:
        return TO_ENUMERATIONS;
    case SYMBOL_globals:
        return TO_GLOBALS;
    case SYMBOL_imports:
        return TO_IMPORTS;
    case SYMBOL_macros:
    case SYMBOL_nodes:
        return TO_MACROS;
    case SYMBOL_retainedNodes:
        return TO_RETAINED_NODES;
    default:
        return TO_ANYTHING;
    }
}

int64_t field_number(const Module *module, const Node *node, Symbol key) {
    int64_t number = 0;
    Value value = node_field(module, node, key);
    return value && (literal_number(module, value, &number) || constant_as_integer(module, value, &number)) ? number
                                                                                                            : 0;
}

static bool has_flags(int64_t flags, Term one, Term other) {
    return (flags & term_table[one].number) && (flags & term_table[other].number);
}

static bool has_flag(int64_t flags, Term flag) {
    return has_flags(flags, flag, flag);
}

static bool has_tag(const Module *module, const Node *node, Term tag) {
    return field_number(module, node, SYMBOL_tag) == term_table[tag].number;
}

static bool is_true_or_absent(const Module *module, const Node *node, Symbol key) {
    return node_field(module, node, key) != term_value(TERM_false);
}

bool is_subprogram_definition(const Module *module, const Node *subprogram) {
    return node_field(module, subprogram, SYMBOL_spFlags)
               ? has_flag(field_number(module, subprogram, SYMBOL_spFlags), TERM_DISPFlagDefinition)
               : is_true_or_absent(module, subprogram, SYMBOL_isDefinition);
}

// LLVM reads an empty metadata string in a field as a string too. A kind that irtx does not know may be any.
static inline bool refers_to(const Module *module, Value value, Reference reference) {
    if (is_node(value))
        return (references[reference].kinds | KIND_BIT(UNKNOWN)) >> node_of(module, value)->kind & 1;
    return (reference == TO_BOUND || reference == TO_TYPE_BOUND) && !is_node_string(value);
}

static bool may_be_listed(const Module *module, Value value, Reference reference) {
    if (!value || !refers_to(module, value, reference))
        return !value && reference == TO_TYPES_OR_NULL;
    const Node *node = node_of(module, value);
    if (reference == TO_ENUMERATIONS)
        return has_tag(module, node, TERM_DW_TAG_enumeration_type);
    return node->kind != NODE_DISubprogram || !is_subprogram_definition(module, node);
}

static void verify_references_of(DebugCheck *check, const Node *node) {
    const Module *module = check->module;
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; i < keys.count; i++) {
        Value value = node->operands[i];
        Reference reference =
            value && value_tag(value) <= VALUE_NODE_STRING && field_info(node->kind, keys.items[i])->bit
                ? field_reference((NodeKind)node->kind, keys.items[i])
                : TO_ANYTHING;
        if (!reference)
            continue;
        bool is_list = reference > TO_TUPLE, is_right = refers_to(module, value, is_list ? TO_TUPLE : reference);
        List items = is_list ? tuple_operands(module, value) : (List){0};
        for (uint32_t j = 0; is_right && j < items.count; j++)
            is_right = may_be_listed(module, items.items[j], reference);
        expect(check, is_right, "'%s' must be %s%s", symbol_string(module, keys.items[i]), is_list ? "a tuple of " : "",
               references[reference].name);
    }
}

#define TAG_RULE(kind, tag, from)                                                                                      \
    { NODE_##kind, from, TERM_DW_TAG_##tag }

// The tags that each kind may have. A kind with no row may have any.
static const struct {
    uint8_t kind;
    Version from;
    uint16_t tag;
} node_tags[] = {
    TAG_RULE(DIDerivedType, member, 7),
    TAG_RULE(DIDerivedType, pointer_type, 7),
    TAG_RULE(DIDerivedType, typedef, 7),
    TAG_RULE(DIDerivedType, const_type, 7),
    TAG_RULE(DIDerivedType, reference_type, 7),
    TAG_RULE(DIDerivedType, rvalue_reference_type, 7),
    TAG_RULE(DIDerivedType, inheritance, 7),
    TAG_RULE(DIDerivedType, ptr_to_member_type, 7),
    TAG_RULE(DIDerivedType, volatile_type, 7),
    TAG_RULE(DIDerivedType, restrict_type, 7),
    TAG_RULE(DIDerivedType, atomic_type, 7),
    TAG_RULE(DIDerivedType, friend, 7),
    TAG_RULE(DIDerivedType, set_type, 13),
    TAG_RULE(DIDerivedType, immutable_type, 14),
    TAG_RULE(DIDerivedType, variable, 18),
    TAG_RULE(DIDerivedType, template_alias, 19),
    TAG_RULE(DIDerivedType, LLVM_ptrauth_type, 19),
    TAG_RULE(DICompositeType, structure_type, 7),
    TAG_RULE(DICompositeType, class_type, 7),
    TAG_RULE(DICompositeType, array_type, 7),
    TAG_RULE(DICompositeType, union_type, 7),
    TAG_RULE(DICompositeType, enumeration_type, 7),
    TAG_RULE(DICompositeType, variant_part, 7),
    TAG_RULE(DICompositeType, namelist, 14),
    TAG_RULE(DICompositeType, variant, 21),
    TAG_RULE(DIBasicType, base_type, 7),
    TAG_RULE(DIBasicType, unspecified_type, 7),
    TAG_RULE(DIBasicType, string_type, 12),
    TAG_RULE(DIFixedPointType, base_type, 7),
    TAG_RULE(DIStringType, string_type, 7),
    TAG_RULE(DIImportedEntity, imported_declaration, 7),
    TAG_RULE(DIImportedEntity, imported_module, 7),
    TAG_RULE(DITemplateValueParameter, template_value_parameter, 7),
    TAG_RULE(DITemplateValueParameter, GNU_template_template_param, 7),
    TAG_RULE(DITemplateValueParameter, GNU_template_parameter_pack, 7),
};

Version debug_tag_from(NodeKind kind, int64_t tag) {
    for (size_t i = 0; i < COUNT_OF(node_tags); i++)
        if (node_tags[i].kind == kind && term_table[node_tags[i].tag].number == tag)
            return node_tags[i].from;
    return kind == NODE_GenericDINode && tag ? OLDEST_LLVM : NEWEST_LLVM + 1;
}

static void verify_node_tag(DebugCheck *check, const Node *node) {
    Value tag = node_field(check->module, node, SYMBOL_tag);
    int64_t number = 0;
    if (!tag || !literal_number(check->module, tag, &number))
        return;
    Version from = debug_tag_from((NodeKind)node->kind, number);
    expect_in(check, OLDEST_LLVM, from - 1, from == OLDEST_LLVM, "a %s cannot have this tag",
              node_kind_table[node->kind].name);
}

static void verify_subrange(DebugCheck *check, const Node *node) {
    const Module *module = check->module;
    bool has_count = node_field(module, node, SYMBOL_count), has_end = node_field(module, node, SYMBOL_upperBound);
    bool is_generic = node->kind == NODE_DIGenericSubrange;
    expect(check, !has_count || !has_end, "a subrange can have 'count' or 'upperBound', but not both");
    expect_in(check, OLDEST_LLVM, 18, has_count || has_end || (check->allows_unsized_arrays && !is_generic),
              "a subrange needs 'count' or 'upperBound'");
    if (is_generic)
        expect(check, node_field(module, node, SYMBOL_lowerBound) && node_field(module, node, SYMBOL_stride),
               "a DIGenericSubrange needs 'lowerBound' and 'stride'");
}

static bool can_be_in_set(const Module *module, const Node *type) {
    int64_t encoding = field_number(module, type, SYMBOL_encoding);
    return type->kind == NODE_DISubrangeType || has_tag(module, type, TERM_DW_TAG_enumeration_type) ||
           (type->kind == NODE_DIBasicType && (encoding == term_table[TERM_DW_ATE_boolean].number ||
                                               (encoding >= term_table[TERM_DW_ATE_signed].number &&
                                                encoding <= term_table[TERM_DW_ATE_unsigned_char].number)));
}

static void verify_derived_type(DebugCheck *check, const Node *node) {
    const Module *module = check->module;
    Term tag = value_as_term(node_field(module, node, SYMBOL_tag));
    Value extra = node_field(module, node, SYMBOL_extraData), base = node_field(module, node, SYMBOL_baseType);
    List wrapped = tuple_operands(module, extra);
    if (tag == TERM_DW_TAG_ptr_to_member_type)
        expect(check, !extra || refers_to(module, extra, TO_TYPE),
               "the 'extraData' of a pointer to a member must be a type");
    if (is_node(extra) && (tag == TERM_DW_TAG_member || tag == TERM_DW_TAG_inheritance || tag == TERM_DW_TAG_variable))
        expect_from(check, 22,
                    as_node(module, extra, NODE_DIObjCProperty) ||
                        (wrapped.count == 1 && value_is_constant(wrapped.items[0])),
                    "the 'extraData' of a member must be a constant, a string or a property");
    if (tag == TERM_DW_TAG_set_type && is_node(base))
        expect(check, can_be_in_set(module, node_of(module, base)), "a set must be of integers or of an enumeration");
    if (tag == TERM_DW_TAG_variable)
        expect(check, has_flag(field_number(module, node, SYMBOL_flags), TERM_DIFlagStaticMember),
               "a DIDerivedType with this tag must be a static member");
    if (tag && tag != TERM_DW_TAG_pointer_type && tag != TERM_DW_TAG_reference_type &&
        tag != TERM_DW_TAG_rvalue_reference_type)
        expect(check,
               !node_field(module, node, SYMBOL_dwarfAddressSpace) ||
                   field_number(module, node, SYMBOL_dwarfAddressSpace) == UINT32_MAX,
               "only a pointer or a reference can have 'dwarfAddressSpace'");
}

static void verify_reference_flags(DebugCheck *check, int64_t flags) {
    expect(check,
           !has_flags(flags, TERM_DIFlagLValueReference, TERM_DIFlagRValueReference) &&
               !has_flags(flags, TERM_DIFlagTypePassByValue, TERM_DIFlagTypePassByReference),
           "these flags contradict each other");
}

static void verify_composite_type(DebugCheck *check, const Node *node) {
    static const Symbol array_keys[] = {SYMBOL_dataLocation, SYMBOL_associated, SYMBOL_allocated, SYMBOL_rank};
    const Module *module = check->module;
    int64_t flags = field_number(module, node, SYMBOL_flags);
    List elements = tuple_operands(module, node_field(module, node, SYMBOL_elements));
    bool is_array = has_tag(module, node, TERM_DW_TAG_array_type);
    verify_reference_flags(check, flags);
    expect_from(check, 10, !has_flag(flags, TERM_DIFlagReservedBit4), "the flag 16 is no longer in use");
    expect(check,
           !has_flag(flags, TERM_DIFlagVector) ||
               (elements.count == 1 && as_node(module, elements.items[0], NODE_DISubrange)),
           "a vector needs one subrange as its elements");
    for (uint32_t i = 0; i < elements.count; i++)
        expect_from(check, 20, elements.items[i], "'elements' cannot hold 'null'");
    expect(check, !node_field(module, node, SYMBOL_discriminator) || has_tag(module, node, TERM_DW_TAG_variant_part),
           "only a variant part can have 'discriminator'");
    for (size_t i = 0; !is_array && i < COUNT_OF(array_keys); i++)
        expect(check, !node_field(module, node, array_keys[i]), "only an array can have '%s'",
               symbol_string(module, array_keys[i]));
    expect_from(check, 18, !is_array || node_field(module, node, SYMBOL_baseType), "an array needs a 'baseType'");
}

static Text field_text(const Module *module, const Node *node, Symbol key) {
    Value value = node_field(module, node, key);
    return symbol_text(module, value_tag(value) == VALUE_STRING ? value_index(value) : 0);
}

static void verify_checksum(DebugCheck *check, const Node *file) {
    static const uint8_t lengths[] = {0, 32, 40, 64};
    int64_t kind = field_number(check->module, file, SYMBOL_checksumkind);
    Text checksum = field_text(check->module, file, SYMBOL_checksum);
    size_t digits = 0;
    while (digits < checksum.size && hex_digit_value(checksum.data[digits]) >= 0)
        digits++;
    expect(check, !kind || (digits == checksum.size && digits == lengths[kind & 3]),
           "this checksum must have %u hexadecimal digits", lengths[kind & 3]);
}

static void verify_unit(DebugCheck *check, Value value, const Node *unit) {
    const Module *module = check->module;
    const Node *file = as_node(module, node_field(module, unit, SYMBOL_file), NODE_DIFile);
    check->unit = value;
    expect(check, !file || field_text(module, file, SYMBOL_filename).size, "the file of a unit needs a name");
    expect(check, map_get(&check->owners, value) || check->verifier->may_lack_text,
           "'!llvm.dbg.cu' does not list this unit");
}

static void verify_retained_nodes(DebugCheck *check, Value subprogram, List nodes) {
    const Module *module = check->module;
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (!is_node(nodes.items[i]))
            continue;
        NodeKind kind = (NodeKind)node_of(module, nodes.items[i])->kind;
        expect_in(check, OLDEST_LLVM, kind == NODE_DIImportedEntity ? 16 : 22,
                  kind == NODE_DILocalVariable || kind == NODE_DILabel, "'retainedNodes' cannot hold a %s",
                  node_kind_table[kind].name);
        if (kind != NODE_DIGlobalVariableExpression)
            expect_from(check, 22, is_same_metadata(module, enclosing_subprogram(check, nodes.items[i]), subprogram),
                        "'retainedNodes' holds '!%u', whose scope is not in this subprogram",
                        node_of(module, nodes.items[i])->number);
    }
}

static void verify_embedded_source(DebugCheck *check, const Node *subprogram) {
    const Module *module = check->module;
    const Node *unit = as_node(module, node_field(module, subprogram, SYMBOL_unit), NODE_DICompileUnit);
    const Node *own = unit ? as_node(module, node_field(module, subprogram, SYMBOL_file), NODE_DIFile) : NULL;
    const Node *first = own ? as_node(module, node_field(module, unit, SYMBOL_file), NODE_DIFile) : NULL;
    expect_in(check, OLDEST_LLVM, 17,
              !first || !node_field(module, own, SYMBOL_source) == !node_field(module, first, SYMBOL_source),
              "either all files of a unit have their 'source', or none has");
}

static void verify_subprogram(DebugCheck *check, Value value, const Node *node) {
    const Module *module = check->module;
    const Node *declaration = as_node(module, node_field(module, node, SYMBOL_declaration), NODE_DISubprogram);
    int64_t flags = field_number(module, node, SYMBOL_flags);
    bool is_definition = is_subprogram_definition(module, node);
    expect(check, node_field(module, node, SYMBOL_file) || !field_number(module, node, SYMBOL_line),
           "a 'line' needs a 'file'");
    expect(check, is_definition == (node_field(module, node, SYMBOL_unit) != 0),
           "a subprogram needs a 'unit' if it is a definition, and cannot have one otherwise");
    expect(check, !declaration || !is_subprogram_definition(module, declaration),
           "'declaration' cannot be a definition");
    expect_from(check, 17, is_definition || !declaration, "only a definition can have a 'declaration'");
    expect(check, is_definition || !has_flag(flags, TERM_DIFlagAllCallsDescribed),
           "only a definition can describe all calls");
    expect_from(check, 23, node_field(module, node, SYMBOL_type), "a subprogram needs a 'type'");
    verify_reference_flags(check, flags);
    verify_embedded_source(check, node);
    verify_retained_nodes(check, value, tuple_operands(module, node_field(module, node, SYMBOL_retainedNodes)));
}

static void verify_scope_is_defined(DebugCheck *check, const Node *node) {
    const Module *module = check->module;
    const Node *scope = as_node(module, node_field(module, node, SYMBOL_scope), NODE_DISubprogram);
    expect(check, !scope || is_subprogram_definition(module, scope),
           "the 'scope' must be a definition, not a declaration");
}

static void verify_fixed_point_type(DebugCheck *check, const Node *node) {
    const Module *module = check->module;
    int64_t encoding = field_number(module, node, SYMBOL_encoding);
    expect(check,
           encoding == term_table[TERM_DW_ATE_signed_fixed].number ||
               encoding == term_table[TERM_DW_ATE_unsigned_fixed].number,
           "a fixed-point type needs a fixed-point 'encoding'");
    expect(check,
           field_number(module, node, SYMBOL_kind) == term_table[TERM_Rational].number
               ? !field_number(module, node, SYMBOL_factor)
               : !field_number(module, node, SYMBOL_numerator) && !field_number(module, node, SYMBOL_denominator),
           "a rational type has a numerator and a denominator, and any other a factor");
}

void verify_debug_node(DebugCheck *check, Value value) {
    const Module *module = check->module;
    const Node *node = node_of(module, value);
    verify_references_of(check, node);
    if (field_info(node->kind, SYMBOL_tag)->bit)
        verify_node_tag(check, node);
    switch (node->kind) {
    case NODE_DILexicalBlock:
        expect(check, field_number(module, node, SYMBOL_line) || !field_number(module, node, SYMBOL_column),
               "a 'column' needs a 'line'");
        // fall through
    case NODE_DILexicalBlockFile:
    case NODE_DILocation:
        verify_scope_is_defined(check, node);
        break;
    case NODE_DIExpression:
        verify_debug_expression(check, node);
        break;
    case NODE_DISubrange:
    case NODE_DIGenericSubrange:
        verify_subrange(check, node);
        break;
    case NODE_DIDerivedType:
        verify_derived_type(check, node);
        break;
    case NODE_DICompositeType:
        verify_composite_type(check, node);
        break;
    case NODE_DIFixedPointType:
        verify_fixed_point_type(check, node);
        break;
    case NODE_DISubroutineType:
        verify_reference_flags(check, field_number(module, node, SYMBOL_flags));
        break;
    case NODE_DIFile:
        verify_checksum(check, node);
        break;
    case NODE_DICompileUnit:
        verify_unit(check, value, node);
        break;
    case NODE_DISubprogram:
        verify_subprogram(check, value, node);
        break;
    case NODE_DILocalVariable:
        expect(check, !as_node(module, node_field(module, node, SYMBOL_type), NODE_DISubroutineType),
               "a variable cannot have a subroutine type; give it a pointer to one");
        break;
    case NODE_DIGlobalVariable:
        expect(check, node_field(module, node, SYMBOL_type) || !is_true_or_absent(module, node, SYMBOL_isDefinition),
               "the definition of a variable needs a 'type'");
        break;
    case NODE_DIGlobalVariableExpression:
        expect(check, node_field(module, node, SYMBOL_var), "'var' cannot be 'null'");
        verify_fragment(check, as_node(module, node_field(module, node, SYMBOL_var), NODE_DIGlobalVariable),
                        as_node(module, node_field(module, node, SYMBOL_expr), NODE_DIExpression));
        break;
    case NODE_DIMacro:
        expect(check, (uint64_t)field_number(module, node, SYMBOL_type) - term_table[TERM_DW_MACINFO_define].number < 2,
               "a macro must be DW_MACINFO_define or DW_MACINFO_undef");
        // fall through
    case NODE_DIModule:
        expect(check, field_text(module, node, SYMBOL_name).size, "the 'name' cannot be empty");
        break;
    case NODE_DIMacroFile:
        expect(check,
               !node_field(module, node, SYMBOL_type) ||
                   field_number(module, node, SYMBOL_type) == term_table[TERM_DW_MACINFO_start_file].number,
               "a DIMacroFile must be DW_MACINFO_start_file");
        break;
    default:
        break;
    }
}
