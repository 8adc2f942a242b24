// Inserting, removing, replacing and naming instructions.
#include "ir/builder.h"

#include "ir/blocks.h"
#include "ir/visit.h"

// Even the entry block may open with phis, if they have no entries.
static Value top_of_entry(const Builder *builder) {
    Value top = builder->function->body;
    while (as_inst(builder->module, inst_of(builder->module, top)->next, OP_phi))
        top = inst_of(builder->module, top)->next;
    return top;
}

void builder_start(Builder *builder, Module *module, Global *function) {
    *builder = (Builder){.module = module,
                         .function = function,
                         .place = function->place,
                         .replacements = builder->replacements,
                         .replaced = builder->replaced};
    builder->after = builder->last_alloca = top_of_entry(builder);
}

void builder_define(Builder *builder, Module *module, Global *function) {
    if (function->linkage == WORD_extern_weak)
        function->linkage = WORD_weak;
    if (function->storage == WORD_dllimport)
        function->storage = WORD_NONE;
    function->attachments = attachment_remove(module, function->attachments, SYMBOL_dbg);
    builder_start(builder, module, function);
    List types = type_members(module, function->value_type);
    for (Value i = 0, argument = 0; i < types.count; i++)
        argument = build_argument(builder, argument, types.items[i]);
    builder->last_alloca = build_inst(builder, OP_block, TYPE_LABEL, NULL, 0);
}

static Value final_replacement(const Builder *builder, Value value) {
    for (Value replacement; value_tag(value) == VALUE_LOCAL && (replacement = builder_replacement(builder, value));)
        value = replacement;
    return value;
}

static Value apply_replacement(void *data, Value value) {
    const Builder *builder = data;
    Module *module = builder->module;
    if (value_tag(value) == VALUE_NODE && node_of(module, value)->has_locals)
        visit_node(&(Visitor){module, module, data, .value = apply_replacement}, node_of(module, value));
    return final_replacement(builder, value);
}

void builder_finish(Builder *builder) {
    Module *module = builder->module;
    update_split_phis(builder);
    if (builder->replaced.count)
        visit_body(&(Visitor){module, module, builder, .value = apply_replacement}, builder->function);
    while (builder->replaced.count)
        builder->replacements.items[value_index(builder->replaced.items[--builder->replaced.count])] = 0;
    map_free(module->context, &builder->names);
}

void builder_free(Builder *builder) {
    if (!builder->module)
        return;
    vector_free(builder->module->context, &builder->replacements);
    vector_free(builder->module->context, &builder->replaced);
}

void builder_move_after(Builder *builder, Value inst) {
    builder->after = inst;
    builder->debug_location = inst_of(builder->module, inst)->debug_location;
    builder->place = inst_of(builder->module, inst)->place;
}

void builder_move_before(Builder *builder, Value inst) {
    builder_move_after(builder, inst);
    builder->after = inst_of(builder->module, inst)->previous;
}

void builder_replace(Builder *builder, Value old, Value replacement) {
    Context *context = builder->module->context;
    replacement = final_replacement(builder, replacement);
    if (replacement == old)
        return;
    side_set(context, &builder->replacements, value_index(old), replacement);
    vector_push(context, &builder->replaced, old);
}

// Where the link to the record after `previous` is kept. With 0, that is the head of the list that `record` is for.
static Value *link_after(const Builder *builder, Value previous, const Inst *record) {
    if (previous)
        return &inst_of(builder->module, previous)->next;
    return record->opcode == OP_argument ? &builder->function->arguments : &builder->function->body;
}

void builder_link(Builder *builder, Value inst, Value previous) {
    Inst *record = inst_of(builder->module, inst);
    Value *link = link_after(builder, previous, record);
    record->previous = previous;
    record->next = *link;
    *link = inst;
    if (record->next)
        inst_of(builder->module, record->next)->previous = inst;
}

// The record keeps its own links, so that a walk can go on from it.
void builder_unlink(Builder *builder, Value inst) {
    const Inst *record = inst_of(builder->module, inst);
    *link_after(builder, record->previous, record) = record->next;
    if (record->next)
        inst_of(builder->module, record->next)->previous = record->previous;
    if (builder->after == inst)
        builder->after = record->previous;
    if (builder->last_alloca == inst)
        builder->last_alloca = record->previous;
}

void builder_remove(Builder *builder, Value inst) {
    if (inst_of(builder->module, inst)->opcode == OP_block) {
        builder_remove_block(builder, inst);
        return;
    }
    builder_unlink(builder, inst);
    inst_of(builder->module, inst)->opcode = OP_NONE;
}

static void take_names(Builder *builder, Value first) {
    FOR_EACH_INST(value, builder->module, first) {
        map_set(builder->module->context, &builder->names, inst_of(builder->module, value)->name, 1);
    }
}

void builder_name_after(Builder *builder, Value value, Symbol model, const char *suffix) {
    Module *module = builder->module;
    if (!model || value_tag(value) != VALUE_LOCAL)
        return;
    if (!builder->names.count) {
        take_names(builder, builder->function->arguments);
        take_names(builder, builder->function->body);
    }
    Output text = {.context = module->context};
    put_text(&text, symbol_text(module, model));
    put_string(&text, suffix);
    size_t stem_size = text.size;
    Symbol stem = intern_copy(&module->interner, (Text){text.start, text.size});
    Symbol name = stem;
    // A taken name maps to the next number to try after it.
    while (map_get(&builder->names, name)) {
        uint32_t number = map_get(&builder->names, stem);
        map_set(module->context, &builder->names, stem, number + 1);
        text.size = stem_size;
        put_unsigned(&text, number);
        name = intern_copy(&module->interner, (Text){text.start, text.size});
    }
    context_free(module->context, text.start);
    map_set(module->context, &builder->names, name, 1);
    inst_of(module, value)->name = name;
}

static Value insert_record(Builder *builder, Opcode opcode, TypeId type, Value previous) {
    Module *module = builder->module;
    Value value = make_value(VALUE_LOCAL, pool_add(module->context, &module->insts));
    *inst_of(module, value) = (Inst){.opcode = opcode, .type = type, .place = builder->place};
    builder_link(builder, value, previous);
    return value;
}

Value builder_insert_at_top(Builder *builder, Opcode opcode, TypeId type) {
    Value previous = builder->last_alloca ? builder->last_alloca : top_of_entry(builder);
    builder->last_alloca = insert_record(builder, opcode, type, previous);
    if (builder->after == previous)
        builder->after = builder->last_alloca;
    return builder->last_alloca;
}

Value build_inst(Builder *builder, Opcode opcode, TypeId type, const Value *operands, uint32_t count) {
    Module *module = builder->module;
    builder->after = insert_record(builder, opcode, type, builder->after);
    Inst *inst = inst_of(module, builder->after);
    inst_set_operands(module, inst, operands, count);
    if (opcode != OP_block)
        inst->debug_location = builder->debug_location;
    if (inst_is(inst, IS_CALL))
        inst->call_site = pool_add(module->context, &module->call_sites);
    if (!type)
        inst->type = inst_result_type(module, inst);
    return builder->after;
}

Value build_argument(Builder *builder, Value after, TypeId type) {
    return insert_record(builder, OP_argument, type, after);
}
