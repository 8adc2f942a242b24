// Clones through the visitor. Globals, nodes, locals and named structs can form cycles and long chains, so each gets
// its handle when it is first mentioned and its contents from a work list. Only nested types and constants recurse.
#include "ir/clone.h"

#include "ir/target/layout.h"

static Symbol clone_symbol(void *data, Symbol symbol) {
    Cloner *cloner = data;
    if (!side_get(&cloner->symbols, symbol))
        side_set(cloner->to->context, &cloner->symbols, symbol,
                 intern_slice(&cloner->to->interner, symbol_text(cloner->from, symbol), true));
    return side_get(&cloner->symbols, symbol);
}

static Place clone_place(void *data, Place place) {
    return ((Cloner *)data)->first_place + place;
}

static uint32_t shifted_number(const Cloner *cloner, uint64_t first, uint64_t number, const char *kind) {
    if (first + number > UINT32_MAX)
        module_fail(cloner->to, NO_PLACE, "no %s number is left", kind);
    return (uint32_t)(first + number);
}

static uint64_t first_type_number(Cloner *cloner) {
    const Module *to = cloner->to;
    for (uint32_t i = 0; !cloner->knows_type_number && i < to->named_types.count; i++) {
        const Type *type = type_of(to, to->named_types.items[i]);
        if (type->is_numbered && type->count >= cloner->first_type_number)
            cloner->first_type_number = type->count + 1;
    }
    cloner->knows_type_number = true;
    return cloner->first_type_number;
}

static TypeId declare_struct_copy(Cloner *cloner, TypeId type) {
    Module *to = cloner->to;
    const Type *original = type_of(cloner->from, type);
    Symbol name = original->name ? unused_name(to, clone_symbol(cloner, original->name), BINDING_TYPE) : 0;
    TypeId copy = type_declare_struct(to, name);
    if (original->is_numbered)
        type_of(to, copy)->count = shifted_number(cloner, first_type_number(cloner), original->count, "type");
    vector_push(to->context, &to->named_types, copy);
    vector_push(to->context, &cloner->unfilled_structs, type);
    return copy;
}

TypeId clone_type(Cloner *cloner, TypeId type) {
    TypeId copy = type <= TYPE_PTR ? type : side_get(&cloner->types, type);
    if (copy || !type)
        return copy;
    Type shape = *type_of(cloner->from, type);
    if (shape.is_named) {
        const CloneChoices *choices = cloner->choices;
        copy = choices ? choices->named_struct(choices->data, type) : declare_struct_copy(cloner, type);
    } else {
        if (shape.kind == TYPE_POINTER && cloner->erases_pointees)
            shape.element = 0;
        visit_type(&cloner->visitor, &shape);
        copy = type_intern(cloner->to, &shape);
    }
    side_set(cloner->to->context, &cloner->types, type, copy);
    return copy;
}

static TypeId clone_type_slot(void *cloner, TypeId type) {
    return clone_type(cloner, type);
}

static void fill_struct(Cloner *cloner, TypeId type) {
    Type shape = *type_of(cloner->from, type);
    TypeId copy = side_get(&cloner->types, type);
    visit_type(&cloner->visitor, &shape);
    if (!shape.is_opaque)
        type_define_struct(cloner->to, copy, shape.members, shape.is_packed);
    type_of(cloner->to, copy)->place = shape.place;
}

static AttributeId clone_attribute(void *data, AttributeId attribute);

static AttributeSet clone_group_contents(Cloner *cloner, uint64_t number) {
    List contents = list_of(cloner->from, attribute_group_contents(cloner->from, number));
    IdVector copies = {0};
    for (uint32_t i = 0; i < contents.count; i++) {
        AttributeId copy = clone_attribute(cloner, contents.items[i]);
        vector_push(cloner->to->context, &copies, copy);
    }
    AttributeSet set = list_intern(cloner->to, copies.items, copies.count);
    vector_free(cloner->to->context, &copies);
    return set;
}

// An empty group is one that is never defined.
static AttributeId clone_group(Cloner *cloner, uint64_t number) {
    Module *to = cloner->to;
    AttributeSet contents = clone_group_contents(cloner, number);
    if (cloner->choices && contents)
        return list_of(to, attributes_as_group(to, contents)).items[0];
    uint32_t new_number = cloner->choices
                              ? shifted_number(cloner, to->next_group_number, 0, "attribute group")
                              : shifted_number(cloner, cloner->first_group_number, number, "attribute group");
    AttributeId reference = attribute_with_number(to, ATTRIBUTE_GROUP, new_number);
    if (contents)
        attribute_group_define(to, new_number, contents);
    return reference;
}

static AttributeId clone_attribute(void *data, AttributeId attribute) {
    Cloner *cloner = data;
    if (side_get(&cloner->attributes, attribute))
        return side_get(&cloner->attributes, attribute);
    Attribute shape = *attribute_of(cloner->from, attribute);
    visit_attribute(&cloner->visitor, &shape);
    AttributeId copy =
        shape.kind == ATTRIBUTE_GROUP ? clone_group(cloner, shape.number) : attribute_intern(cloner->to, &shape);
    side_set(cloner->to->context, &cloner->attributes, attribute, copy);
    return copy;
}

static Value start_global_copy(Cloner *cloner, const Global *original) {
    Module *to = cloner->to;
    Value copy = make_value(VALUE_GLOBAL, pool_add(to->context, &to->globals));
    if (original->name)
        global_rename(to, copy, unused_name(to, clone_symbol(cloner, original->name), BINDING_GLOBAL));
    if (!original->is_undeclared)
        vector_push(to->context, &to->global_order, copy);
    return copy;
}

static Value start_node_copy(Cloner *cloner, const Node *original) {
    Module *to = cloner->to;
    Value copy = make_value(VALUE_NODE, pool_add(to->context, &to->nodes));
    if (original->is_numbered)
        node_give_number(to, copy, shifted_number(cloner, cloner->first_node_number, original->number, "metadata"));
    return copy;
}

// An intrinsic is known by its name, so it cannot take another. 0 if `to` does not have it.
static Value shared_intrinsic(const Cloner *cloner, Value value) {
    const Global *original = as_global(cloner->from, value, GLOBAL_FUNCTION);
    return original && original->intrinsic ? global_find(cloner->to, symbol_text(cloner->from, original->name)) : 0;
}

static Value clone_constant(Cloner *cloner, Value value) {
    Module *to = cloner->to;
    Constant shape = *constant_of(cloner->from, value);
    visit_constant(&cloner->visitor, &shape);
    if (cloner->erases_pointees && shape.kind == CONSTANT_EXPRESSION && shape.opcode == OP_bitcast &&
        type_is_pointer(to, shape.type) &&
        type_is_pointer(cloner->from, value_type(cloner->from, constant_operands(cloner->from, value).items[0])))
        return list_of(to, shape.operands).items[0];
    return constant_intern(to, &shape);
}

Value clone_value(Cloner *cloner, Value value) {
    Module *to = cloner->to;
    ValueTag tag = value_tag(value);
    Value copy = side_get(&cloner->values[tag], value_index(value));
    if (copy)
        return copy;
    if (tag == VALUE_CONSTANT) {
        copy = clone_constant(cloner, value);
    } else if (tag == VALUE_LOCAL) {
        copy = make_value(VALUE_LOCAL, pool_add(to->context, &to->insts)); // filled with its function
    } else if (cloner->choices) {
        copy = (tag == VALUE_GLOBAL ? cloner->choices->global : cloner->choices->node)(cloner->choices->data, value);
    } else if (!(copy = shared_intrinsic(cloner, value))) {
        copy = tag == VALUE_GLOBAL ? start_global_copy(cloner, global_of(cloner->from, value))
                                   : start_node_copy(cloner, node_of(cloner->from, value));
        vector_push(to->context, &cloner->unfilled_values, value);
    }
    side_set(to->context, &cloner->values[tag], value_index(value), copy);
    return copy;
}

static Value clone_value_slot(void *cloner, Value value) {
    return clone_value(cloner, value);
}

static Value clone_inst_list(Cloner *cloner, Value first) {
    Module *to = cloner->to;
    FOR_EACH_INST(value, cloner->from, first) {
        const Inst *original = inst_of(cloner->from, value);
        Inst *copy = inst_of(to, clone_value(cloner, value));
        *copy = *original;
        copy->previous = original->previous ? clone_value(cloner, original->previous) : 0;
        copy->next = original->next ? clone_value(cloner, original->next) : 0;
        inst_set_operands(to, copy, original->operands, original->operand_count);
        if (inst_is(copy, IS_CALL)) {
            copy->call_site = pool_add(to->context, &to->call_sites);
            *call_site_of(to, copy) = *call_site_of(cloner->from, original);
        }
        visit_inst(&cloner->visitor, copy);
    }
    return first ? clone_value(cloner, first) : 0;
}

static void fill_global(Cloner *cloner, const Global *original, Global *copy) {
    Global started = *copy;
    *copy = *original;
    visit_global(&cloner->visitor, copy);
    copy->name = started.name;
    copy->intrinsic = started.intrinsic;
    copy->arguments = clone_inst_list(cloner, original->arguments);
    copy->body = clone_inst_list(cloner, original->body);
    if (original->comdat && !cloner->choices)
        map_set(cloner->to->context, &cloner->comdats, original->comdat, true);
}

static void fill_node_copy(Cloner *cloner, const Node *original, Node *copy) {
    uint32_t number = copy->number;
    *copy = *original;
    copy->number = number;
    node_set_operands(cloner->to, copy, original->operands, original->operand_count);
    visit_node(&cloner->visitor, copy);
}

// A comdat that `to` has already is shared, as it would be by the linker.
static void clone_comdats(Cloner *cloner) {
    Module *to = cloner->to;
    Map defined = {0};
    for (uint32_t i = 0; cloner->comdats.count && i < to->comdats.count; i++)
        map_set(to->context, &defined, to->comdats.items[i].name, true);
    for (uint32_t i = 0; i < cloner->from->comdats.count; i++) {
        Comdat comdat = cloner->from->comdats.items[i];
        if (!map_get(&cloner->comdats, comdat.name))
            continue;
        comdat.name = clone_symbol(cloner, comdat.name);
        if (!map_get(&defined, comdat.name))
            vector_push(to->context, &to->comdats, comdat);
    }
    map_free(to->context, &defined);
}

void cloner_start(Cloner *cloner, Module *to, const Module *from) {
    *cloner = (Cloner){.from = from,
                       .to = to,
                       .first_node_number = to->next_node_number,
                       .first_group_number = to->next_group_number,
                       .first_type = to->types_are_settled ? to->types.count : 1};
    cloner->visitor =
        (Visitor){from, to, cloner, clone_value_slot, clone_type_slot, clone_attribute, clone_symbol, clone_place};
    for (uint32_t i = 0; i < from->sources.count; i++) {
        Place start = module_add_source(to, from->sources.items[i].source);
        cloner->first_place = start - from->sources.items[i].start;
    }
    if (from->dialect.pointers > to->dialect.pointers)
        to->dialect.pointers = from->dialect.pointers;
    to->types_are_settled = false;
}

void cloner_map_global(Cloner *cloner, Value global, Value counterpart) {
    side_set(cloner->to->context, &cloner->values[VALUE_GLOBAL], value_index(global), counterpart);
}

void cloner_map_struct(Cloner *cloner, TypeId type, TypeId counterpart) {
    side_set(cloner->to->context, &cloner->types, type, counterpart);
}

void cloner_copy_global_to(Cloner *cloner, Value global, Value counterpart) {
    cloner_map_global(cloner, global, counterpart);
    vector_push(cloner->to->context, &cloner->unfilled_values, global);
}

void cloner_copy_struct_to(Cloner *cloner, TypeId type, TypeId counterpart) {
    cloner_map_struct(cloner, type, counterpart);
    vector_push(cloner->to->context, &cloner->unfilled_structs, type);
}

void cloner_fill_values(Cloner *cloner) {
    Module *to = cloner->to;
    while (cloner->filled_values < cloner->unfilled_values.count) {
        Value value = cloner->unfilled_values.items[cloner->filled_values++], copy = clone_value(cloner, value);
        if (value_tag(value) == VALUE_GLOBAL)
            fill_global(cloner, global_of(cloner->from, value), global_of(to, copy));
        else
            fill_node_copy(cloner, node_of(cloner->from, value), node_of(to, copy));
    }
}

void cloner_finish(Cloner *cloner) {
    Module *to = cloner->to;
    cloner_fill_values(cloner);
    for (uint32_t i = 0; i < cloner->unfilled_structs.count; i++)
        fill_struct(cloner, cloner->unfilled_structs.items[i]);
    clone_comdats(cloner);
    types_settle(to, cloner->first_type);
    for (size_t tag = 0; tag < COUNT_OF(cloner->values); tag++)
        vector_free(to->context, &cloner->values[tag]);
    IdVector *tables[] = {&cloner->types, &cloner->attributes, &cloner->symbols, &cloner->unfilled_values,
                          &cloner->unfilled_structs};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        vector_free(to->context, tables[i]);
    map_free(to->context, &cloner->comdats);
}

#define COPY_VECTOR(context, to, from)                                                                                 \
    for (uint32_t copied = 0; copied < (from)->count; copied++)                                                        \
    vector_push(context, to, (from)->items[copied])

// Cloning adds named types, globals, nodes and groups to `to` by itself. The module's other lists are taken over.
static Module *clone_whole_module(Context *context, const Module *from, bool erases_pointees) {
    Module *to = module_create(context, from->name);
    Cloner cloner;
    cloner_start(&cloner, to, from);
    cloner.erases_pointees = erases_pointees;
    to->rereader = from->rereader;
    Module lists = {.source_filename = from->source_filename, .data_layout = from->data_layout, .triple = from->triple};
    COPY_VECTOR(context, &lists.asms, &from->asms);
    COPY_VECTOR(context, &lists.named_types, &from->named_types);
    COPY_VECTOR(context, &lists.comdats, &from->comdats);
    COPY_VECTOR(context, &lists.global_order, &from->global_order);
    COPY_VECTOR(context, &lists.node_order, &from->node_order);
    COPY_VECTOR(context, &lists.groups, &from->groups);
    COPY_VECTOR(context, &lists.named_metadata, &from->named_metadata);
    COPY_VECTOR(context, &lists.use_list_orders, &from->use_list_orders);
    COPY_VECTOR(context, &lists.summary, &from->summary);
    visit_module(&cloner.visitor, &lists);
    to->dialect = from->dialect;
    to->source_filename = lists.source_filename;
    to->triple = lists.triple;
    if (lists.data_layout)
        module_set_layout(to, layout_parse(to, symbol_text(to, lists.data_layout), NO_PLACE));
    to->asms = lists.asms;
    to->comdats = lists.comdats;
    to->named_metadata = lists.named_metadata;
    to->use_list_orders = lists.use_list_orders;
    to->summary = lists.summary;
    for (uint32_t i = 0; i < lists.groups.count; i++)
        attribute_group_define(to, lists.groups.items[i].number, lists.groups.items[i].attributes);
    cloner_finish(&cloner);
    vector_free(context, &lists.named_types);
    vector_free(context, &lists.global_order);
    vector_free(context, &lists.node_order);
    vector_free(context, &lists.groups);
    return to;
}

Module *module_clone(Context *context, const Module *from) {
    return clone_whole_module(context, from, false);
}

Module *module_clone_without_pointees(Context *context, const Module *from) {
    Module *to = clone_whole_module(context, from, true);
    to->dialect.pointers = POINTERS_OPAQUE;
    return to;
}
