// Clones through the visitor. Globals, nodes, locals and named structs can form cycles and long chains, so each gets
// its handle when it is first mentioned and its contents from a work list. Only nested types and constants recurse.
#include "ir/clone.h"

#include "ir/target/layout.h"

static Symbol clone_symbol(void *data, Symbol symbol) {
    Cloner *cloner = data;
    if (!side_get(&cloner->symbols, symbol))
        side_set(cloner->to->context, &cloner->symbols, symbol,
                 intern_copy(&cloner->to->interner, symbol_text(cloner->from, symbol)));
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

static TypeId declare_struct_copy(Cloner *cloner, TypeId type) {
    Module *to = cloner->to;
    const Type *original = type_of(cloner->from, type);
    Symbol name = original->name ? unused_name(to, clone_symbol(cloner, original->name), BINDING_TYPE) : 0;
    TypeId copy = type_declare_struct(to, name);
    if (original->is_numbered)
        type_of(to, copy)->count = shifted_number(cloner, cloner->first_type_number, original->count, "type");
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
        copy = declare_struct_copy(cloner, type);
    } else {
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

static void clone_group(Cloner *cloner, uint32_t number, uint32_t new_number) {
    List contents = list_of(cloner->from, attribute_group_contents(cloner->from, number));
    IdVector copies = {0};
    for (uint32_t i = 0; i < contents.count; i++) {
        AttributeId copy = clone_attribute(cloner, contents.items[i]);
        vector_push(cloner->to->context, &copies, copy);
    }
    if (copies.count)
        attribute_group_define(cloner->to, new_number, list_intern(cloner->to, copies.items, copies.count));
    vector_free(cloner->to->context, &copies);
}

static AttributeId clone_attribute(void *data, AttributeId attribute) {
    Cloner *cloner = data;
    if (side_get(&cloner->attributes, attribute))
        return side_get(&cloner->attributes, attribute);
    Attribute shape = *attribute_of(cloner->from, attribute);
    uint32_t old_number = (uint32_t)shape.number;
    if (shape.kind == ATTRIBUTE_GROUP)
        shape.number = shifted_number(cloner, cloner->first_group_number, old_number, "attribute group");
    visit_attribute(&cloner->visitor, &shape);
    AttributeId copy = attribute_intern(cloner->to, &shape);
    side_set(cloner->to->context, &cloner->attributes, attribute, copy);
    if (shape.kind == ATTRIBUTE_GROUP)
        clone_group(cloner, old_number, (uint32_t)shape.number);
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

Value clone_value(Cloner *cloner, Value value) {
    Module *to = cloner->to;
    ValueTag tag = value_tag(value);
    Value copy = side_get(&cloner->values[tag], value_index(value));
    if (copy)
        return copy;
    if (tag == VALUE_CONSTANT) {
        Constant shape = *constant_of(cloner->from, value);
        visit_constant(&cloner->visitor, &shape);
        copy = constant_intern(to, &shape);
    } else if (tag == VALUE_LOCAL) {
        copy = make_value(VALUE_LOCAL, pool_add(to->context, &to->insts)); // filled with its function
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
    if (original->comdat)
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
    for (uint32_t i = 0; i < to->named_types.count; i++) {
        const Type *type = type_of(to, to->named_types.items[i]);
        if (type->is_numbered && type->count >= cloner->first_type_number)
            cloner->first_type_number = type->count + 1;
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

void cloner_finish(Cloner *cloner) {
    Module *to = cloner->to;
    for (uint32_t i = 0; i < cloner->unfilled_values.count; i++) {
        Value value = cloner->unfilled_values.items[i], copy = clone_value(cloner, value);
        if (value_tag(value) == VALUE_GLOBAL)
            fill_global(cloner, global_of(cloner->from, value), global_of(to, copy));
        else
            fill_node_copy(cloner, node_of(cloner->from, value), node_of(to, copy));
    }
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
Module *module_clone(Context *context, const Module *from) {
    Module *to = module_create(context, from->name);
    Cloner cloner;
    cloner_start(&cloner, to, from);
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
