// Copies metadata. As in LLVM, nodes that are equal and not distinct become one, and so do the descriptions of a C++
// type that have one identifier. Without that, each input would bring the debug info of its headers again.
#include "passes/link/state.h"

// LinkInput.node_progress holds this for a node that no later input can have, as it leads to a distinct one. For the
// others that the search has entered, it holds the position of the next operand, plus 1.
#define UNSHARED_NODE UINT32_MAX

static bool is_function_scope(const Module *module, Value scope) {
    return as_node(module, scope, NODE_DISubprogram) || as_node(module, scope, NODE_DILexicalBlock) ||
           as_node(module, scope, NODE_DILexicalBlockFile);
}

// The identifier of a type that is the same in every module, or 0. One that is local to a function belongs to this
// input's description of that function.
static Symbol shared_type_identifier(const Module *module, Value value) {
    const Node *type = as_node(module, value, NODE_DICompositeType);
    Value identifier = type ? node_field(module, type, SYMBOL_identifier) : 0;
    if (value_tag(identifier) != VALUE_STRING || !symbol_text(module, value_index(identifier)).size)
        return 0;
    return is_function_scope(module, node_field(module, type, SYMBOL_scope)) ? 0 : value_index(identifier);
}

// Locations and local variables are most of the debug info, and their scopes are distinct, so they are not looked up.
static bool is_known_by_contents(const Module *module, Value value) {
    const Node *node = node_of(module, value);
    return !node->is_distinct && !node->has_locals && node->kind != NODE_DILocation &&
           node->kind != NODE_DILocalVariable && !shared_type_identifier(module, value);
}

static Value linked_node(const LinkInput *input, Value node) {
    return side_get(&input->cloner.values[VALUE_NODE], value_index(node));
}

static Value set_linked_node(LinkInput *input, Value node, Value copy) {
    Module *to = input->to;
    if (node_of(input->from, node)->is_numbered && !node_of(to, copy)->is_numbered)
        node_give_number(to, copy, (uint32_t)to->next_node_number);
    side_set(to->context, &input->cloner.values[VALUE_NODE], value_index(node), copy);
    return copy;
}

static Value add_empty_node(Module *module) {
    return make_value(VALUE_NODE, pool_add(module->context, &module->nodes));
}

static Value fill_node_later(LinkInput *input, Value node, Value copy) {
    vector_push(input->from->context, &input->unfilled_nodes, (NodeCopy){node, copy});
    return set_linked_node(input, node, copy);
}

static bool is_forward_declaration(const Module *module, const Node *type) {
    int64_t flags = 0, forward = 0;
    literal_number(module, make_value(VALUE_TERM, TERM_DIFlagFwdDecl), &forward);
    return literal_number(module, node_field(module, type, SYMBOL_flags), &flags) && (flags & forward);
}

// The first full description of a type is the one that stays.
static Value link_described_type(LinkInput *input, Value node, Symbol identifier) {
    Linker *linker = input->linker;
    Module *to = input->to;
    const Node *own = node_of(input->from, node);
    uint64_t key = key_pair(result_symbol(input, identifier), value_as_term(node_field(input->from, own, SYMBOL_tag)));
    Value known = map_get(&linker->described_types, key);
    if (known && (map_get(&linker->is_described_fully, known) || is_forward_declaration(input->from, own)))
        return set_linked_node(input, node, known);
    if (!known) {
        known = add_empty_node(to);
        node_give_number(to, known, (uint32_t)to->next_node_number); // it may come to be in a cycle
        map_set(to->context, &linker->described_types, key, known);
    }
    if (!is_forward_declaration(input->from, own))
        map_set(to->context, &linker->is_described_fully, known, true);
    return fill_node_later(input, node, known);
}

// The declaration of a method of such a type is known by its linkage name, however the path of its file is spelled.
// Gives its key in Linker.described_methods, or 0.
static uint64_t method_key(LinkInput *input, Value node) {
    const Module *from = input->from;
    const Node *method = as_node(from, node, NODE_DISubprogram);
    Value name = method ? node_field(from, method, SYMBOL_linkageName) : 0;
    Value scope = method ? node_field(from, method, SYMBOL_scope) : 0;
    if (value_tag(name) != VALUE_STRING || !shared_type_identifier(from, scope))
        return 0;
    return key_pair(clone_value(&input->cloner, scope), result_symbol(input, value_index(name)));
}

static bool names_unlinked_global(const LinkInput *input, Value value) {
    if (value_tag(value) == VALUE_GLOBAL)
        return !side_get(&input->copies, value_index(value)) && !counterpart_of(input, value);
    List operands =
        value_tag(value) == VALUE_CONSTANT ? constant_operands(input->from, value) : list_of(input->from, 0);
    for (uint32_t i = 0; i < operands.count; i++)
        if (names_unlinked_global(input, operands.items[i]))
            return true;
    return false;
}

Value link_operand(LinkInput *input, Value operand) {
    ValueTag tag = value_tag(operand);
    if (!operand || tag == VALUE_NUMBER || tag == VALUE_TERM)
        return operand;
    if (tag == VALUE_NODE && linked_node(input, operand))
        return linked_node(input, operand);
    if (tag == VALUE_STRING)
        return make_value(tag, result_symbol(input, value_index(operand)));
    if (tag <= VALUE_NODE)
        return input->are_globals_closed && names_unlinked_global(input, operand)
                   ? 0
                   : clone_value(&input->cloner, operand);
    visit_node(&input->cloner.visitor, &(Node){.operands = &operand, .operand_count = 1, .place = NO_PLACE});
    return operand;
}

// All of the copy but its operands and its number.
static Node node_header(LinkInput *input, const Node *own) {
    Node header = {.kind = own->kind,
                   .is_distinct = own->is_distinct,
                   .has_locals = own->has_locals,
                   .name = result_symbol(input, own->name),
                   .keys = side_get(&input->key_lists, own->keys),
                   .place = result_place(input, own->place)};
    if (own->keys && !header.keys) {
        Node keys = {.keys = own->keys, .place = NO_PLACE};
        visit_node(&input->cloner.visitor, &keys);
        side_set(input->from->context, &input->key_lists, own->keys, header.keys = keys.keys);
    }
    return header;
}

static Value find_equal_node(const Linker *linker, uint32_t hash, const Node *header, List operands) {
    FOR_EACH_SLOT(slot, &linker->node_index, hash) {
        const Node *node = slot->hash == hash ? node_of(linker->result, slot->id) : NULL;
        if (node && node->kind == header->kind && node->name == header->name && node->keys == header->keys &&
            node->operand_count == operands.count &&
            (!operands.count || memcmp(node->operands, operands.items, operands.count * sizeof(Value)) == 0))
            return slot->id;
    }
    return 0;
}

// The nodes among its operands have their handles, or get them with no search, so this does not recurse.
static Value intern_linked_node(LinkInput *input, Value node) {
    const Node *own = node_of(input->from, node);
    Module *to = input->to;
    IdVector *operands = &input->node_operands;
    Node header = node_header(input, own);
    uint64_t state = key_pair(header.kind, header.keys);
    bool can_be_shared = true;
    operands->count = 0;
    vector_reserve(input->from->context, operands, own->operand_count);
    for (uint32_t i = 0; i < own->operand_count; i++) {
        Value operand = link_operand(input, own->operands[i]);
        operands->items[operands->count++] = operand;
        state = hash_step(state, operand);
        if (value_tag(own->operands[i]) == VALUE_NODE &&
            input->node_progress.items[value_index(own->operands[i])] == UNSHARED_NODE)
            can_be_shared = false;
    }
    uint32_t hash = (uint32_t)hash_step(state, 0);
    Value copy =
        can_be_shared ? find_equal_node(input->linker, hash, &header, (List){operands->items, operands->count}) : 0;
    if (copy)
        return copy;
    copy = add_empty_node(to);
    node_set_operands(to, &header, operands->items, operands->count);
    *node_of(to, copy) = header;
    if (can_be_shared)
        hash_index_add(to->context, &input->linker->node_index, hash, copy);
    else
        input->node_progress.items[value_index(node)] = UNSHARED_NODE;
    return copy;
}

// Steps to the next operand of the node that has to be looked up before it, or gives 0.
static Value next_operand_to_look_up(LinkInput *input, Value value) {
    const Node *node = node_of(input->from, value);
    for (uint32_t *position = &input->node_progress.items[value_index(value)]; *position <= node->operand_count;) {
        Value operand = node->operands[(*position)++ - 1];
        if (value_tag(operand) != VALUE_NODE || linked_node(input, operand) ||
            !is_known_by_contents(input->from, operand))
            continue;
        if (!input->node_progress.items[value_index(operand)])
            return operand;
        // It closes a cycle, so it needs its handle before its contents are known.
        fill_node_later(input, operand, add_empty_node(input->to));
    }
    return 0;
}

static void enter_node(LinkInput *input, Value node) {
    uint64_t key = method_key(input, node);
    Value method = key ? map_get(&input->linker->described_methods, key) : 0;
    if (method) {
        set_linked_node(input, node, method);
        return;
    }
    input->node_progress.items[value_index(node)] = 1;
    vector_push(input->from->context, &input->node_path, node);
}

// Depth first, operands before their users.
static Value look_up_node(LinkInput *input, Value root) {
    IdVector *path = &input->node_path;
    enter_node(input, root);
    while (path->count) {
        Value node = path->items[path->count - 1], operand = next_operand_to_look_up(input, node);
        if (operand) {
            enter_node(input, operand);
            continue;
        }
        path->count--;
        if (!linked_node(input, node))
            set_linked_node(input, node, intern_linked_node(input, node));
        uint64_t key = method_key(input, node);
        if (key)
            map_set(input->to->context, &input->linker->described_methods, key, linked_node(input, node));
    }
    return linked_node(input, root);
}

Value link_node_for_cloner(void *data, Value node) {
    LinkInput *input = data;
    Symbol identifier = shared_type_identifier(input->from, node);
    if (!input->node_progress.count)
        side_extend(input->from->context, &input->node_progress, input->from->nodes.count);
    if (identifier)
        return link_described_type(input, node, identifier);
    if (is_known_by_contents(input->from, node))
        return look_up_node(input, node);
    input->node_progress.items[value_index(node)] = UNSHARED_NODE;
    return fill_node_later(input, node, add_empty_node(input->to));
}

// In the order of arrival, so that a full description overwrites a forward declaration.
bool fill_linked_nodes(LinkInput *input) {
    Module *to = input->to;
    uint32_t filled = 0;
    for (; filled < input->unfilled_nodes.count; filled++) {
        const Node *own = node_of(input->from, input->unfilled_nodes.items[filled].original);
        Node *copy = node_of(to, input->unfilled_nodes.items[filled].copy);
        Node header = node_header(input, own);
        header.is_numbered = copy->is_numbered;
        header.number = copy->number;
        node_set_operands(to, &header, own->operands, own->operand_count);
        *copy = header;
        for (uint32_t i = 0; i < copy->operand_count; i++)
            copy->operands[i] = link_operand(input, copy->operands[i]);
    }
    input->unfilled_nodes.count = 0;
    return filled;
}
