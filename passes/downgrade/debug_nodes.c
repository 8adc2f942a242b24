// Takes the debug nodes through the pass. One bad field would make an older LLVM drop all of a module's debug info, so
// whatever it cannot express goes here, and nothing else with it.
#include "passes/downgrade/downgrade.h"

static const struct {
    uint8_t kind, older_kind;
    uint16_t tag;
} older_nodes[] = {
#define NODE(kind, older_kind, tag) {NODE_##kind, NODE_##older_kind, TERM_##tag},
#include "passes/downgrade/treatments.def"
};

static bool take_older_kind(Downgrade *downgrade, Node *node) {
    Module *module = downgrade->module;
    for (size_t i = 0; i < COUNT_OF(older_nodes); i++) {
        if (older_nodes[i].kind != node->kind)
            continue;
        tally_construct(downgrade, TREATMENT_RESPELLED, node_kind_table[node->kind].name);
        node->kind = older_nodes[i].older_kind;
        node->name = symbol_of(module, node_kind_table[node->kind].name);
        if (older_nodes[i].tag)
            node_set_field(module, node, SYMBOL_tag, term_value((Term)older_nodes[i].tag));
        if (node->kind == NODE_DIDerivedType) // which needs the field, if only as null
            node_set_field(module, node, SYMBOL_baseType, node_field(module, node, SYMBOL_baseType));
        return true;
    }
    return false;
}

static bool is_unnamed_variable(const Module *module, const Node *node) {
    return node && node->kind == NODE_DIGlobalVariable && !node_field(module, node, SYMBOL_name);
}

static bool is_too_wide(const Module *module, const Node *enumerator) {
    Value value = node_field(module, enumerator, SYMBOL_value);
    if (value_tag(value) != VALUE_WIDE_NUMBER)
        return false;
    int64_t number = 0;
    IntegerFit fit = read_integer(symbol_text(module, value_index(value)), &number);
    return fit == INTEGER_IS_WIDE ||
           (fit == INTEGER_FITS_UNSIGNED && node_field(module, enumerator, SYMBOL_isUnsigned) != term_value(TERM_true));
}

static bool cannot_be_expressed(Downgrade *downgrade, Node *node) {
    const Module *module = downgrade->module;
    switch (node->kind) {
    case NODE_UNKNOWN:
        return true;
    case NODE_DIExpression:
        return !is_expressible(downgrade, (List){node->operands, node->operand_count});
    case NODE_DIGenericSubrange:
        if (downgrade->version < FIRST_UNBOUNDED_SUBRANGE && !node_field(module, node, SYMBOL_count) &&
            !node_field(module, node, SYMBOL_upperBound))
            return !take_older_kind(downgrade, node);
        break;
    case NODE_DIEnumerator:
        return downgrade->version < FIRST_WIDE_ENUMERATOR && is_too_wide(module, node);
    case NODE_DIGlobalVariable: // clang describes string literals so
        return lacks_form(downgrade, SYNTAX_unnamed_debug_global) && is_unnamed_variable(module, node);
    case NODE_DIGlobalVariableExpression:
        return lacks_form(downgrade, SYNTAX_unnamed_debug_global) &&
               is_unnamed_variable(module,
                                   as_node(module, node_field(module, node, SYMBOL_var), NODE_DIGlobalVariable));
    default:
        break;
    }
    return node_kind_table[node->kind].versions.from > downgrade->version && !take_older_kind(downgrade, node);
}

static void find_lost_nodes(Downgrade *downgrade) {
    Module *module = downgrade->module;
    bool has_file[2] = {false, false}; // without and with its source
    for (uint32_t index = 1; index < module->nodes.count; index++) {
        Node *node = node_in_walk(module, index);
        if (node->kind == NODE_DIFile)
            has_file[node_field(module, node, SYMBOL_source) != 0] = true;
        if (node->kind < NODE_UNKNOWN || !cannot_be_expressed(downgrade, node))
            continue;
        side_set(module->context, &downgrade->lost_nodes, index, true);
        downgrade->has_lost_nodes = true;
        downgrade->has_lost_assignments |= node->kind == NODE_DIAssignID;
        if (node->is_numbered && downgrade->explains)
            tally_construct(downgrade, TREATMENT_DROPPED, symbol_string(module, node->name));
    }
    downgrade->drops_sources = has_file[0] && has_file[1] && downgrade->version < FIRST_MIXED_EMBEDDED_SOURCE;
}

// The field of the unit that listed such a node before a subprogram could, or 0 if this version's subprogram can.
static Symbol older_list_for(const Downgrade *downgrade, Value value) {
    const Module *module = downgrade->module;
    const Node *node = value_tag(value) == VALUE_NODE ? node_of(module, value) : NULL;
    if (!node || node->kind == NODE_DILocalVariable || node->kind == NODE_DILabel)
        return 0;
    if (node->kind == NODE_DIImportedEntity)
        return downgrade->version < FIRST_RETAINED_IMPORTS ? SYMBOL_imports : 0;
    if (node->kind == NODE_DIGlobalVariableExpression)
        return SYMBOL_globals;
    return node_field(module, node, SYMBOL_tag) == term_value(TERM_DW_TAG_enumeration_type) ? SYMBOL_enums
                                                                                            : SYMBOL_retainedTypes;
}

typedef struct {
    Value unit;
    Symbol field;
    IdVector nodes;
} UnitList;

typedef struct {
    VECTOR(UnitList) lists;
    Map indices; // from a unit and a field
} UnitLists;

static void add_to_unit(Module *module, UnitLists *units, Value unit, Symbol field, Value node) {
    Context *context = module->context;
    uint32_t position = units->lists.items ? map_get(&units->indices, key_pair(unit, field)) : 0;
    if (!position) {
        UnitList list = {unit, field, {0}};
        List old = tuple_operands(module, node_field(module, node_of(module, unit), field));
        for (uint32_t i = 0; i < old.count; i++)
            vector_push(context, &list.nodes, old.items[i]);
        vector_push(context, &units->lists, list);
        position = units->lists.count;
        map_set(context, &units->indices, key_pair(unit, field), position);
    }
    vector_push(context, &units->lists.items[position - 1].nodes, node);
}

// The tuple may be shared, so the subprogram gets a new one.
static void move_retained_nodes(Downgrade *downgrade, UnitLists *units, Node *subprogram) {
    Module *module = downgrade->module;
    Value unit = node_field(module, subprogram, SYMBOL_unit);
    List nodes = tuple_operands(module, node_field(module, subprogram, SYMBOL_retainedNodes));
    uint32_t moved = 0;
    for (uint32_t i = 0; i < nodes.count; i++)
        moved += older_list_for(downgrade, nodes.items[i]) != 0;
    if (!moved)
        return;
    IdVector kept = {0};
    for (uint32_t i = 0; i < nodes.count; i++) {
        Symbol field = older_list_for(downgrade, nodes.items[i]);
        if (!field)
            vector_push(module->context, &kept, nodes.items[i]);
        else if (as_node(module, unit, NODE_DICompileUnit))
            add_to_unit(module, units, unit, field, nodes.items[i]);
    }
    node_set_field(module, subprogram, SYMBOL_retainedNodes, node_add_tuple(module, kept.items, kept.count));
    vector_free(module->context, &kept);
    tally_construct(downgrade, TREATMENT_RESPELLED, "the field 'retainedNodes'");
}

// Without its expression a variable would be shown at the wrong address, so it is no longer tied to its global.
static void untie_inexpressible_variables(Downgrade *downgrade) {
    Module *module = downgrade->module;
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        for (uint32_t i = 0; i < attachment_count(module, global->attachments); i++) {
            const Node *tie =
                as_node(module, attachment_at(module, global->attachments, i).node, NODE_DIGlobalVariableExpression);
            if (tie && is_lost_node(downgrade, node_field(module, tie, SYMBOL_expr)))
                global->attachments = attachment_remove(module, global->attachments, SYMBOL_dbg);
        }
    }
}

// Lists it if it holds a constant, or a local value, which may yet be replaced with one.
static void examine_next_node(Downgrade *downgrade) {
    uint32_t index = downgrade->examined_node_count++;
    const Node *node = pool_at(&downgrade->module->nodes, index);
    bool has_values = node->has_locals;
    for (uint32_t i = 0; i < node->operand_count; i++)
        has_values |= (value_tag(node->operands[i]) == VALUE_CONSTANT) & (node->operands[i] != 0);
    if (has_values)
        vector_push(downgrade->module->context, &downgrade->value_nodes, make_value(VALUE_NODE, index));
}

List nodes_with_values(Downgrade *downgrade) {
    while (downgrade->examined_node_count < downgrade->module->nodes.count)
        examine_next_node(downgrade);
    return (List){downgrade->value_nodes.items, downgrade->value_nodes.count};
}

void downgrade_debug_nodes(Downgrade *downgrade) {
    Module *module = downgrade->module;
    UnitLists units = {0};
    find_lost_nodes(downgrade);
    if (downgrade->has_lost_nodes)
        untie_inexpressible_variables(downgrade);
    for (uint32_t index = 0; index < module->nodes.count; index++) {
        Node *node = node_in_walk(module, index);
        bool is_kept = node->kind >= NODE_FIRST_NAMED && !side_get(&downgrade->lost_nodes, index);
        if (is_kept && node->kind == NODE_DISubprogram)
            move_retained_nodes(downgrade, &units, node);
        if (is_kept && (node->keys || node->kind == NODE_DISubrange))
            downgrade_debug_fields(downgrade, node);
        examine_next_node(downgrade); // while it is in the cache
    }
    for (uint32_t i = 0; i < units.lists.count; i++) {
        UnitList *list = &units.lists.items[i];
        node_set_field(module, node_of(module, list->unit), list->field,
                       node_add_tuple(module, list->nodes.items, list->nodes.count));
        vector_free(module->context, &list->nodes);
    }
    vector_free(module->context, &units.lists);
    map_free(module->context, &units.indices);
}

static uint32_t keep_found_nodes(const Downgrade *downgrade, Value *nodes, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!is_lost_node(downgrade, nodes[i]))
            nodes[kept++] = nodes[i];
    return kept;
}

void remove_lost_nodes(Downgrade *downgrade) {
    Module *module = downgrade->module;
    if (!downgrade->has_lost_nodes)
        return;
    for (uint32_t index = 1; index < module->nodes.count; index++) {
        Node *node = node_in_walk(module, index);
        if (side_get(&downgrade->lost_nodes, index))
            node->kind = NODE_NONE;
        else if (node->kind == NODE_TUPLE || node->kind == NODE_LIST)
            node->operand_count = keep_found_nodes(downgrade, node->operands, node->operand_count);
    }
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        ListId *nodes = &module->named_metadata.items[i].nodes;
        Node copy = {0};
        node_set_operands(module, &copy, list_of(module, *nodes).items, list_of(module, *nodes).count);
        *nodes = list_intern(module, copy.operands, keep_found_nodes(downgrade, copy.operands, copy.operand_count));
    }
}
