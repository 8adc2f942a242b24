// Drops or respells the fields of one debug node that the version lacks, and the values in them that it does.
#include "ir/metadata_fields.h"
#include "ir/verify/debug_versions.h"
#include "passes/downgrade/downgrade.h"

// Only a node with many fields that irtx does not know can have more.
enum { MOST_KEPT_FIELDS = 64 };

static const uint16_t older_terms[][2] = {
#define TERM(name, older) {TERM_##name, TERM_##older},
#include "passes/downgrade/treatments.def"
};

// TERM_NONE if the table has none that the version reads.
static Term older_term(const Downgrade *downgrade, Term term) {
    for (size_t i = 0; i < COUNT_OF(older_terms); i++)
        if (older_terms[i][0] == term && has_term(downgrade, (Term)older_terms[i][1]))
            return (Term)older_terms[i][1];
    return TERM_NONE;
}

// The same literal, an older one, or 0 if it goes.
static Value older_literal(Downgrade *downgrade, Value literal) {
    Term term = value_as_term(literal);
    if (!lacks_term(downgrade, literal))
        return literal;
    Term older = older_term(downgrade, term);
    bool has_number = term_is(term, FAMILY(TAG) | FAMILY(ENCODING) | FAMILY(LANGUAGE) | FAMILY(CONVENTION));
    tally_construct(downgrade, older || has_number ? TREATMENT_RESPELLED : TREATMENT_DROPPED,
                    term ? term_table[term].name : "an unknown word in debug info");
    return older ? term_value(older) : has_number ? number_value(downgrade->module, term_table[term].number) : 0;
}

static Value older_flags(Downgrade *downgrade, Value flags) {
    Module *module = downgrade->module;
    uint32_t known = map_get(&downgrade->rewritten_flags, flags);
    if (known)
        return known;
    List parts = value_tag(flags) == VALUE_FLAGS ? list_of(module, value_index(flags)) : (List){&flags, 1};
    ListId kept = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        Value part = older_literal(downgrade, parts.items[i]);
        kept = part ? list_append(module, kept, part) : kept;
    }
    List left = list_of(module, kept);
    Value result = left.count > 1 ? make_value(VALUE_FLAGS, kept)
                   : left.count   ? left.items[0]
                                  : number_value(module, 0);
    if (!downgrade->explains)
        map_set(module->context, &downgrade->rewritten_flags, flags, result);
    return result;
}

static Value bool_term(bool is_true) {
    return term_value(is_true ? TERM_true : TERM_false);
}

static void spell_out_subprogram_flags(Module *module, Node *subprogram, Value literal) {
    static const Symbol keys[] = {SYMBOL_isLocal, SYMBOL_isDefinition, SYMBOL_isOptimized, SYMBOL_virtuality};
    int64_t flags = 0;
    literal_number(module, literal, &flags);
    bool is_pure = flags & term_table[TERM_DISPFlagPureVirtual].number;
    bool is_virtual = is_pure || (flags & term_table[TERM_DISPFlagVirtual].number);
    Value values[] = {bool_term(flags & term_table[TERM_DISPFlagLocalToUnit].number),
                      bool_term(flags & term_table[TERM_DISPFlagDefinition].number),
                      bool_term(flags & term_table[TERM_DISPFlagOptimized].number),
                      term_value(is_pure ? TERM_DW_VIRTUALITY_pure_virtual : TERM_DW_VIRTUALITY_virtual)};
    node_set_fields(module, subprogram, keys, values, COUNT_OF(keys) - !is_virtual);
}

static Value language_for_name(Downgrade *downgrade, Value name) {
    Term term = value_as_term(name), language = older_term(downgrade, term);
    if (term && !language)
        language = term_named(text_of(
            arena_format(downgrade->module->context, "DW_LANG_%s", term_table[term].name + strlen("DW_LNAME_"))));
    return term_value(language ? language : TERM_DW_LANG_C99);
}

static bool lacks_debug_field(const Downgrade *downgrade, const Node *node, Symbol key) {
    const FieldInfo *field = field_info((NodeKind)node->kind, key);
    return !field->bit || !versions_hold(field->versions, downgrade->version);
}

// Adds the older fields that say what one that will be dropped does. Gives whether there are any.
static bool respell_field(Downgrade *downgrade, Node *node, Symbol key, Value value) {
    Module *module = downgrade->module;
    if (key == SYMBOL_spFlags && node->kind == NODE_DISubprogram)
        spell_out_subprogram_flags(module, node, value);
    else if (key == SYMBOL_sourceLanguageName)
        node_set_field(module, node, SYMBOL_language, language_for_name(downgrade, value));
    else if (key == SYMBOL_nameTableKind && value == term_value(TERM_GNU))
        node_set_field(module, node, SYMBOL_gnuPubnames, bool_term(true));
    else
        return false;
    return true;
}

static bool is_computed(Value value) {
    return value && value_tag(value) < VALUE_NUMBER;
}

// Each of these may change the value of a field, and gives false if the field goes.
typedef bool FieldRewriter(Downgrade *downgrade, const Node *node, Value *value);

static bool rewrite_flags_field(Downgrade *downgrade, const Node *node, Value *value) {
    (void)node;
    if (*value && value_tag(*value) != VALUE_NUMBER)
        *value = older_flags(downgrade, *value);
    return true;
}

static bool rewrite_checksum(Downgrade *downgrade, const Node *node, Value *value) {
    (void)value;
    Value kind = node_field(downgrade->module, node, SYMBOL_checksumkind);
    return kind && has_term(downgrade, value_as_term(kind));
}

static bool rewrite_embedded_source(Downgrade *downgrade, const Node *node, Value *value) {
    (void)node, (void)value;
    return !downgrade->drops_sources;
}

static bool rewrite_dwarf_address_space(Downgrade *downgrade, const Node *node, Value *value) {
    (void)value;
    return node_field(downgrade->module, node, SYMBOL_tag) != term_value(TERM_DW_TAG_rvalue_reference_type);
}

static bool unwrap_extra_data(Downgrade *downgrade, const Node *node, Value *value) {
    (void)node;
    List wrapped = tuple_operands(downgrade->module, *value);
    if (wrapped.count == 1 && value_is_constant(wrapped.items[0]))
        *value = wrapped.items[0];
    return true;
}

// A constant in the place of a number is that number, and anything else that is computed goes.
static bool rewrite_as_plain_number(Downgrade *downgrade, const Node *node, Value *value) {
    (void)node;
    int64_t number = 0;
    *value = constant_as_integer(downgrade->module, *value, &number) ? number_value(downgrade->module, number) : 0;
    return *value;
}

typedef struct {
    FieldRewriter *rewrite; // NULL if the field has no rule
    bool is_for_computed;   // it is only for a constant or a node
} FieldRule;

// The rule for a field that the version has. Nodes with the same keys share the answer, so it cannot go by a value.
static inline FieldRule field_rule(const Downgrade *downgrade, NodeKind kind, Symbol key) {
    Holds holds = (Holds)field_info(kind, key)->holds;
    Version version = downgrade->version;
    if (holds == HOLDS_FLAGS || holds == HOLDS_SUBPROGRAM_FLAGS)
        return (FieldRule){rewrite_flags_field, false};
    if (key == SYMBOL_checksum)
        return (FieldRule){rewrite_checksum, false};
    if (key == SYMBOL_source)
        return (FieldRule){rewrite_embedded_source, false};
    if (key == SYMBOL_dwarfAddressSpace && version < FIRST_RVALUE_ADDRESS_SPACE)
        return (FieldRule){rewrite_dwarf_address_space, false};
    if (key == SYMBOL_extraData && version < FIRST_WRAPPED_EXTRA_DATA)
        return (FieldRule){unwrap_extra_data, true};
    if ((holds == HOLDS_SIZE && lacks_form(downgrade, SYNTAX_computed_size)) ||
        (holds == HOLDS_BOUND && key != SYMBOL_count && version < FIRST_COMPUTED_BOUNDS))
        return (FieldRule){rewrite_as_plain_number, true};
    return (FieldRule){NULL, false};
}

// Whether the version lacks a value in whatever field it stands.
static inline bool lacks_field_value(const Downgrade *downgrade, Value value) {
    bool is_word = value_tag(value) == VALUE_TERM || value_tag(value) == VALUE_WORD;
    return is_word ? lacks_term(downgrade, value) : is_lost_node(downgrade, value);
}

// False if the field goes.
static bool downgrade_field_value(Downgrade *downgrade, const Node *node, Symbol key, Value *value) {
    if (is_lost_node(downgrade, *value))
        return false;
    FieldRule rule = field_rule(downgrade, (NodeKind)node->kind, key);
    if (rule.rewrite && (!rule.is_for_computed || is_computed(*value)))
        return rule.rewrite(downgrade, node, value);
    if (!lacks_field_value(downgrade, *value))
        return true;
    *value = older_literal(downgrade, *value);
    return *value;
}

// -1 stands for a count that is not known.
static void give_subrange_a_count(Downgrade *downgrade, Node *subrange) {
    Module *module = downgrade->module;
    Value count = node_field(module, subrange, SYMBOL_count), upper = node_field(module, subrange, SYMBOL_upperBound);
    Value lower = node_field(module, subrange, SYMBOL_lowerBound);
    if (count ? !is_lost_node(downgrade, count) &&
                    (!as_node(module, count, NODE_DIExpression) || downgrade->version >= FIRST_COMPUTED_COUNT)
              : downgrade->version >= FIRST_UNBOUNDED_SUBRANGE ||
                    (upper && !is_lost_node(downgrade, upper) &&
                     !lacks_debug_field(downgrade, subrange, SYMBOL_upperBound)))
        return;
    int64_t first = 0, last = 0;
    bool is_known = !count && upper && lower && value_as_number(module, upper, &last) &&
                    value_as_number(module, lower, &first) && first <= last &&
                    (uint64_t)last - (uint64_t)first < INT64_MAX;
    node_set_field(module, subrange, SYMBOL_count, number_value(module, is_known ? last - first + 1 : -1));
    tally_construct(downgrade, TREATMENT_RESPELLED, "the bounds of an array");
}

// A union of the discriminator and the variants shows the same memory.
static void unite_variants(Downgrade *downgrade, Node *part) {
    Module *module = downgrade->module;
    Value discriminator = node_field(module, part, SYMBOL_discriminator);
    List variants = tuple_operands(module, node_field(module, part, SYMBOL_elements));
    if (!discriminator)
        return;
    List members =
        list_of(module, list_append(module, list_intern(module, variants.items, variants.count), discriminator));
    node_set_field(module, part, SYMBOL_elements, node_add_tuple(module, members.items, members.count));
    node_set_field(module, part, SYMBOL_discriminator, 0);
    node_set_field(module, part, SYMBOL_tag, term_value(TERM_DW_TAG_union_type));
    tally_construct(downgrade, TREATMENT_RESPELLED, term_table[TERM_DW_TAG_variant_part].name);
}

static void downgrade_tag(Downgrade *downgrade, Node *node) {
    Module *module = downgrade->module;
    Term tag = value_as_term(node_field(module, node, SYMBOL_tag));
    Term older = tag && debug_tag_from((NodeKind)node->kind, term_table[tag].number) > downgrade->version
                     ? older_term(downgrade, tag)
                     : TERM_NONE;
    if ((tag == TERM_DW_TAG_class_type || tag == TERM_DW_TAG_union_type) && node->kind == NODE_DICompositeType &&
        downgrade->version < FIRST_CLASS_WITHOUT_FILE && !node_field(module, node, SYMBOL_file))
        older = TERM_DW_TAG_structure_type;
    if (!older)
        return;
    node_set_field(module, node, SYMBOL_tag, term_value(older));
    if (older == TERM_DW_TAG_typedef && node_field(module, node, SYMBOL_extraData))
        node_set_field(module, node, SYMBOL_extraData, 0);
    tally_construct(downgrade, TREATMENT_RESPELLED, term_table[tag].name);
}

static FieldPlan plan_debug_fields(const Downgrade *downgrade, const Node *node) {
    FieldPlan plan = {.kind = node->kind};
    List keys = list_of(downgrade->module, node->keys);
    for (uint32_t i = 0; i < keys.count && i < MOST_KEPT_FIELDS; i++) {
        FieldRule rule = field_rule(downgrade, (NodeKind)node->kind, keys.items[i]);
        if (lacks_debug_field(downgrade, node, keys.items[i]) || (rule.rewrite && !rule.is_for_computed))
            plan.always |= (uint64_t)1 << i;
        else if (rule.rewrite)
            plan.computed |= (uint64_t)1 << i;
    }
    return plan;
}

static const FieldPlan *field_plan(Downgrade *downgrade, const Node *node) {
    Context *context = downgrade->module->context;
    uint32_t first = side_get(&downgrade->field_plan_indices, node->keys);
    for (uint32_t number = first; number; number = downgrade->field_plans.items[number - 1].next)
        if (downgrade->field_plans.items[number - 1].kind == node->kind)
            return &downgrade->field_plans.items[number - 1];
    FieldPlan plan = plan_debug_fields(downgrade, node);
    plan.next = first;
    vector_push(context, &downgrade->field_plans, plan);
    side_set(context, &downgrade->field_plan_indices, node->keys, downgrade->field_plans.count);
    return &downgrade->field_plans.items[downgrade->field_plans.count - 1];
}

// A bit for each field that may have to change.
static uint64_t doubtful_fields(Downgrade *downgrade, const Node *node) {
    const FieldPlan *plan = field_plan(downgrade, node);
    uint64_t doubtful = plan->always;
    for (uint32_t i = 0; i < node->operand_count && i < MOST_KEPT_FIELDS; i++) {
        Value value = node->operands[i];
        if (lacks_field_value(downgrade, value) || (is_computed(value) && (plan->computed >> i & 1)))
            doubtful |= (uint64_t)1 << i;
    }
    return doubtful;
}

void downgrade_debug_fields(Downgrade *downgrade, Node *node) {
    Module *module = downgrade->module;
    if (node->kind == NODE_DISubrange)
        give_subrange_a_count(downgrade, node);
    if (node->kind == NODE_DICompositeType && lacks_meaning(downgrade, FIRST_VARIANT_PARTS))
        unite_variants(downgrade, node);
    if (field_info((NodeKind)node->kind, SYMBOL_tag)->bit)
        downgrade_tag(downgrade, node);
    // The fields that are added meanwhile come last, and are looked at in their turn.
    uint64_t doubtful = doubtful_fields(downgrade, node), dropped = 0;
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; i < keys.count && i < MOST_KEPT_FIELDS && doubtful >> i; i++) {
        if (!(doubtful >> i & 1))
            continue;
        Symbol key = keys.items[i];
        bool is_respelled = false;
        if (lacks_debug_field(downgrade, node, key)) {
            is_respelled = respell_field(downgrade, node, key, node->operands[i]);
            keys = list_of(module, node->keys);
            if (is_respelled)
                doubtful = doubtful_fields(downgrade, node);
        } else if (downgrade_field_value(downgrade, node, key, &node->operands[i])) {
            continue;
        } else if (field_info((NodeKind)node->kind, key)->is_required) {
            node->operands[i] = key == SYMBOL_expr ? make_debug_expression(module, (List){NULL, 0}) : 0;
            continue;
        }
        dropped |= (uint64_t)1 << i;
        if (downgrade->explains)
            tally_construct(downgrade, is_respelled ? TREATMENT_RESPELLED : TREATMENT_DROPPED,
                            arena_format(module->context, "the field '%s'", symbol_string(module, key)));
    }
    if (!dropped)
        return;
    Symbol kept[MOST_KEPT_FIELDS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < keys.count && i < MOST_KEPT_FIELDS; i++) {
        if (dropped >> i & 1)
            continue;
        kept[count] = keys.items[i];
        node->operands[count++] = node->operands[i];
    }
    node->keys = list_intern(module, kept, count);
    node->operand_count = count;
}
