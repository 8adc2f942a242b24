// Visits the slots of each kind of record. A new field that holds a handle needs a line here.
#include "ir/visit.h"

typedef void SlotVisit(const Visitor *visitor, uint32_t *slot);

static inline void visit_handle(const Visitor *visitor, uint32_t (*callback)(void *, uint32_t), uint32_t *slot) {
    if (!callback || !*slot)
        return;
    uint32_t result = callback(visitor->data, *slot);
    if (visitor->target)
        *slot = result;
}

static inline void visit_type_slot(const Visitor *visitor, TypeId *slot) {
    visit_handle(visitor, visitor->type, slot);
}
static inline void visit_symbol_slot(const Visitor *visitor, Symbol *slot) {
    visit_handle(visitor, visitor->symbol, slot);
}
static void visit_attribute_slot(const Visitor *visitor, AttributeId *slot) {
    visit_handle(visitor, visitor->attribute, slot);
}

static inline void visit_place_slot(const Visitor *visitor, Place *slot) {
    Place result = visitor->place && *slot != NO_PLACE ? visitor->place(visitor->data, *slot) : *slot;
    if (visitor->target)
        *slot = result;
}

// Most lists fit in `few`, which saves an allocation.
typedef struct {
    uint32_t few[8];
} ItemRoom;

static void free_items(const Visitor *visitor, ItemRoom *room, uint32_t *items) {
    if (items != room->few)
        context_free(visitor->module->context, items);
}

// Visits the items of a list in pairs: the first of each with `even` and the second with `odd`, where NULL stands
// for a plain number. Gives them in memory for free_items(), or NULL if the list can stay.
static uint32_t *visit_items(const Visitor *visitor, ItemRoom *room, List list, SlotVisit *even, SlotVisit *odd) {
    bool is_moving = visitor->target && visitor->target != visitor->module;
    uint32_t *results = NULL;
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t item = list.items[i];
        SlotVisit *visit = i % 2 ? odd : even;
        if (visit)
            visit(visitor, &item);
        if (!results && (is_moving || item != list.items[i])) {
            results = list.count <= COUNT_OF(room->few)
                          ? room->few
                          : context_resize(visitor->module->context, NULL, list.count, sizeof *results);
            memcpy(results, list.items, i * sizeof *results);
        }
        if (results)
            results[i] = item;
    }
    return results;
}

static void visit_pairs(const Visitor *visitor, ListId *slot, SlotVisit *even, SlotVisit *odd) {
    List list = list_of(visitor->module, *slot);
    ItemRoom room;
    uint32_t *results = visit_items(visitor, &room, list, even, odd);
    if (!results)
        return;
    *slot = list_intern(visitor->target, results, list.count);
    free_items(visitor, &room, results);
}

static inline void visit_list(const Visitor *visitor, ListId *slot, SlotVisit *visit) {
    if (*slot)
        visit_pairs(visitor, slot, visit, visit);
}

static void visit_literal_slot(const Visitor *visitor, Value *slot);

static inline void visit_value_slot(const Visitor *visitor, Value *slot) {
    if (value_tag(*slot) <= VALUE_NODE)
        visit_handle(visitor, visitor->value, slot);
    else if (visitor->symbol)
        visit_literal_slot(visitor, slot);
}

// A literal may carry a symbol, or a list of literals.
static void visit_literal_slot(const Visitor *visitor, Value *slot) {
    ValueTag tag = value_tag(*slot);
    uint32_t index = value_index(*slot);
    if (tag == VALUE_FLAGS)
        visit_list(visitor, &index, visit_value_slot);
    else if (tag != VALUE_NUMBER && tag != VALUE_TERM)
        visit_symbol_slot(visitor, &index);
    if (visitor->target)
        *slot = make_value(tag, index);
}

static void visit_set_slot(const Visitor *visitor, AttributeSet *slot) {
    if (visitor->attribute)
        visit_list(visitor, slot, visit_attribute_slot);
}

static inline void visit_attachments(const Visitor *visitor, ListId *slot) {
    if (*slot)
        visit_pairs(visitor, slot, visit_symbol_slot, visit_value_slot);
}

static void visit_flags(const Visitor *visitor, uint32_t *flags) {
    ListId unknown = flags_unknown_words(visitor->module, *flags);
    visit_list(visitor, &unknown, visit_symbol_slot);
    if (visitor->target && unknown)
        *flags = flags_with_unknown_words(visitor->target, *flags, unknown, NO_PLACE);
}

static void visit_signature(const Visitor *visitor, Signature *signature) {
    visit_type_slot(visitor, &signature->type);
    visit_symbol_slot(visitor, &signature->convention_name);
    visit_set_slot(visitor, &signature->function);
    visit_set_slot(visitor, &signature->result);
    if (visitor->attribute)
        visit_list(visitor, &signature->parameters, visit_set_slot);
}

void visit_type(const Visitor *visitor, Type *type) {
    visit_type_slot(visitor, &type->element);
    visit_list(visitor, &type->members, visit_type_slot);
    visit_symbol_slot(visitor, &type->name);
    visit_place_slot(visitor, &type->place);
    if (type->kind != TYPE_TARGET || !visitor->target)
        return;
    ListId numbers = (ListId)type->count;
    visit_list(visitor, &numbers, NULL);
    type->count = numbers;
}

void visit_attribute(const Visitor *visitor, Attribute *attribute) {
    visit_symbol_slot(visitor, &attribute->name);
    visit_symbol_slot(visitor, &attribute->value);
    visit_type_slot(visitor, &attribute->type);
    visit_list(visitor, &attribute->arguments, visit_value_slot);
}

void visit_constant(const Visitor *visitor, Constant *constant) {
    visit_type_slot(visitor, &constant->type);
    visit_place_slot(visitor, &constant->place);
    List operands = list_of(visitor->module, constant->operands);
    ItemRoom room;
    Value *results = visit_items(visitor, &room, operands, visit_value_slot, visit_value_slot);
    if (results) {
        constant->operands = constant_operand_list(visitor->target, results, operands.count);
        free_items(visitor, &room, results);
    }
    switch (constant->kind) {
    case CONSTANT_WIDE_INTEGER:
    case CONSTANT_FLOAT:
    case CONSTANT_STRING:
    case CONSTANT_ASM:
        visit_symbol_slot(visitor, &constant->text);
        visit_symbol_slot(visitor, &constant->constraints);
        break;
    case CONSTANT_BLOCK_ADDRESS:
        visit_value_slot(visitor, &constant->block);
        break;
    case CONSTANT_EXPRESSION:
        visit_flags(visitor, &constant->flags);
        if (constant->opcode == OP_getelementptr) {
            visit_type_slot(visitor, &constant->source_type);
            visit_list(visitor, &constant->inrange, visit_value_slot);
        } else {
            visit_list(visitor, &constant->indices, NULL);
        }
        break;
    default:
        break;
    }
}

void visit_node(const Visitor *visitor, Node *node) {
    for (uint32_t i = 0; i < node->operand_count; i++)
        visit_value_slot(visitor, &node->operands[i]);
    visit_place_slot(visitor, &node->place);
    if (!visitor->symbol)
        return;
    visit_symbol_slot(visitor, &node->name);
    visit_list(visitor, &node->keys, visit_symbol_slot);
}

// The slots of an instruction that hold no value.
static void visit_inst_details(const Visitor *visitor, Inst *inst) {
    visit_type_slot(visitor, &inst->type);
    visit_symbol_slot(visitor, &inst->name);
    visit_place_slot(visitor, &inst->place);
    if (inst->flags > KNOWN_FLAGS)
        visit_flags(visitor, &inst->flags);
    if (inst_is(inst, IS_CALL)) {
        CallSite *site = call_site_of(visitor->target ? visitor->target : visitor->module, inst);
        visit_signature(visitor, &site->signature);
        if (site->bundles)
            visit_pairs(visitor, &site->bundles, visit_symbol_slot, NULL);
    } else if (inst->opcode == OP_getelementptr) {
        visit_type_slot(visitor, &inst->source_type);
    } else if (inst->opcode == OP_alloca) {
        visit_type_slot(visitor, &inst->allocated_type);
    } else if (inst_form(inst) == FORM_AGGREGATE) {
        visit_list(visitor, &inst->indices, NULL);
    } else if (inst->ordering) {
        visit_symbol_slot(visitor, &inst->sync_scope);
    }
}

void visit_inst(const Visitor *visitor, Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        visit_value_slot(visitor, &inst->operands[i]);
    visit_value_slot(visitor, &inst->debug_location);
    visit_attachments(visitor, &inst->attachments);
    if (visitor->type || visitor->attribute || visitor->symbol || visitor->place)
        visit_inst_details(visitor, inst);
}

void visit_global(const Visitor *visitor, Global *global) {
    Value *values[] = {&global->initializer, &global->prefix, &global->prologue, &global->personality};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        visit_value_slot(visitor, values[i]);
    Symbol *symbols[] = {&global->name,       &global->section, &global->partition,
                         &global->code_model, &global->gc,      &global->comdat};
    for (size_t i = 0; visitor->symbol && i < COUNT_OF(symbols); i++)
        visit_symbol_slot(visitor, symbols[i]);
    visit_type_slot(visitor, &global->type);
    visit_type_slot(visitor, &global->value_type);
    visit_signature(visitor, &global->signature);
    visit_set_slot(visitor, &global->unknown_prefix);
    visit_set_slot(visitor, &global->unknown_suffix);
    visit_attachments(visitor, &global->attachments);
    visit_place_slot(visitor, &global->place);
}

void visit_body(const Visitor *visitor, Global *function) {
    FOR_EACH_INST(value, visitor->module, function->arguments) {
        visit_inst(visitor, inst_of(visitor->module, value));
    }
    FOR_EACH_INST(value, visitor->module, function->body) {
        visit_inst(visitor, inst_of(visitor->module, value));
    }
}

static void visit_definitions(const Visitor *visitor, Module *lists) {
    for (uint32_t i = 0; i < lists->named_types.count; i++)
        visit_type_slot(visitor, &lists->named_types.items[i]);
    for (uint32_t i = 0; i < lists->comdats.count; i++)
        visit_symbol_slot(visitor, &lists->comdats.items[i].name);
    for (uint32_t i = 0; i < lists->global_order.count; i++)
        if (global_of(visitor->module, lists->global_order.items[i])->kind)
            visit_value_slot(visitor, &lists->global_order.items[i]);
    for (uint32_t i = 0; i < lists->node_order.count; i++)
        if (node_of(visitor->module, lists->node_order.items[i])->kind)
            visit_value_slot(visitor, &lists->node_order.items[i]);
    for (uint32_t i = 0; i < lists->groups.count; i++)
        visit_set_slot(visitor, &lists->groups.items[i].attributes);
}

void visit_module(const Visitor *visitor, Module *lists) {
    visit_symbol_slot(visitor, &lists->source_filename);
    visit_symbol_slot(visitor, &lists->data_layout);
    visit_symbol_slot(visitor, &lists->triple);
    for (uint32_t i = 0; i < lists->asms.count; i++) {
        visit_list(visitor, &lists->asms.items[i].properties, visit_value_slot);
        visit_list(visitor, &lists->asms.items[i].strings, visit_symbol_slot);
    }
    visit_definitions(visitor, lists);
    for (uint32_t i = 0; i < lists->named_metadata.count; i++) {
        NamedMetadata *named = &lists->named_metadata.items[i];
        visit_symbol_slot(visitor, &named->name);
        visit_list(visitor, &named->nodes, visit_value_slot);
        visit_place_slot(visitor, &named->place);
    }
    for (uint32_t i = 0; i < lists->use_list_orders.count; i++) {
        UseListOrder *order = &lists->use_list_orders.items[i];
        visit_value_slot(visitor, &order->function);
        visit_value_slot(visitor, &order->value);
        visit_list(visitor, &order->indices, NULL);
        visit_place_slot(visitor, &order->place);
    }
    for (uint32_t i = 0; i < lists->summary.count; i++)
        visit_list(visitor, &lists->summary.items[i].phrase, visit_value_slot);
}

void visit_parts(const Visitor *visitor, Value value) {
    if (value_tag(value) == VALUE_CONSTANT)
        visit_constant(visitor, constant_of(visitor->module, value));
    if (value_tag(value) == VALUE_NODE)
        visit_node(visitor, node_of(visitor->module, value));
    if (value_tag(value) == VALUE_GLOBAL) {
        visit_global(visitor, global_of(visitor->module, value));
        visit_body(visitor, global_of(visitor->module, value));
    }
}
