// Inserting, removing and replacing instructions.
#include "ir/builder.h"

#include "ir/target/layout.h"
#include "ir/walk.h"

void builder_start(Builder *builder, Module *module, Global *function) {
    // Even the entry block may open with phis, if they have no entries.
    Value top = function->body;
    while (inst_of(module, inst_of(module, top)->next)->opcode == OP_phi)
        top = inst_of(module, top)->next;
    *builder =
        (Builder){.module = module, .function = function, .after = top, .place = function->place, .last_alloca = top};
}

static void apply_replacement(void *data, Value *slot) {
    const Builder *builder = data;
    for (Value replacement; value_tag(*slot) == VALUE_LOCAL && (replacement = builder_replacement(builder, *slot));)
        *slot = replacement;
}

void builder_finish(Builder *builder) {
    Module *module = builder->module;
    if (builder->replaced.count) {
        FOR_EACH_INST(value, module, builder->function->body) {
            inst_visit_values(module, inst_of(module, value), apply_replacement, builder);
        }
    }
    for (uint32_t i = 0; i < builder->replaced.count; i++)
        module->replacements.items[value_index(builder->replaced.items[i])] = 0;
    vector_free(module->context, &builder->replaced);
    map_free(module->context, &builder->names);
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
    Module *module = builder->module;
    apply_replacement(builder, &replacement);
    if (replacement == old)
        return;
    while (module->replacements.count <= value_index(old))
        vector_push(module->context, &module->replacements, 0);
    module->replacements.items[value_index(old)] = replacement;
    vector_push(module->context, &builder->replaced, old);
}

// The record keeps its links, so that a walk can go on from it.
void builder_remove(Builder *builder, Value inst) {
    Inst *record = inst_of(builder->module, inst);
    if (record->previous)
        inst_of(builder->module, record->previous)->next = record->next;
    else
        builder->function->arguments = record->next;
    if (record->next)
        inst_of(builder->module, record->next)->previous = record->previous;
    if (builder->after == inst)
        builder->after = record->previous;
    if (builder->last_alloca == inst)
        builder->last_alloca = record->previous;
    record->opcode = OP_NONE;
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

void inst_set_operands(Module *module, Inst *inst, const Value *operands, uint32_t count) {
    Value *copy = arena_allocate(module->context, count * sizeof *copy);
    if (count)
        memcpy(copy, operands, count * sizeof *copy);
    inst->operands = copy;
    inst->operand_count = count;
}

static Value add_between(Builder *builder, Opcode opcode, TypeId type, Value previous, Value next) {
    Module *module = builder->module;
    Value value = make_value(VALUE_LOCAL, pool_add(module->context, &module->insts));
    *inst_of(module, value) =
        (Inst){.opcode = opcode, .type = type, .previous = previous, .next = next, .place = builder->place};
    if (previous)
        inst_of(module, previous)->next = value;
    if (next)
        inst_of(module, next)->previous = value;
    return value;
}

Value build_inst(Builder *builder, Opcode opcode, TypeId type, const Value *operands, uint32_t count) {
    Module *module = builder->module;
    builder->after = add_between(builder, opcode, type, builder->after, inst_of(module, builder->after)->next);
    Inst *inst = inst_of(module, builder->after);
    inst_set_operands(module, inst, operands, count);
    if (opcode != OP_block)
        inst->debug_location = builder->debug_location;
    if (!type)
        inst->type = inst_result_type(module, inst);
    return builder->after;
}

Value build_binary(Builder *builder, Opcode opcode, uint32_t flags, Value left, Value right) {
    Value value = build_inst(builder, opcode, 0, (Value[]){left, right}, 2);
    inst_of(builder->module, value)->flags = flags;
    return value;
}

Value build_cast(Builder *builder, Opcode opcode, Value value, TypeId type) {
    Module *module = builder->module;
    TypeId from = value_type(module, value);
    if (from == type || (has_opaque_pointers(module) && types_match(module, from, type)))
        return value;
    if (opcode == OP_bitcast && value_is_constant(value))
        return constant_cast(module, opcode, value, type);
    return build_inst(builder, opcode, type, &value, 1);
}

Value build_pointer_cast(Builder *builder, Value pointer, TypeId pointee) {
    Module *module = builder->module;
    TypeId from = value_type(module, pointer);
    TypeId to = type_pointer(module, pointee, type_address_space(module, from));
    return build_cast(builder, OP_bitcast, pointer, type_with_lanes_of(module, to, from));
}

Value build_alloca(Builder *builder, TypeId type, uint64_t alignment) {
    Module *module = builder->module;
    TypeId pointer = type_pointer(module, type, module->layout->alloca_address_space);
    Value value =
        add_between(builder, OP_alloca, pointer, builder->last_alloca, inst_of(module, builder->last_alloca)->next);
    inst_of(module, value)->allocated_type = type;
    inst_of(module, value)->alignment = alignment_of(alignment);
    if (builder->after == builder->last_alloca)
        builder->after = value;
    builder->last_alloca = value;
    return value;
}

Value build_load(Builder *builder, TypeId type, Value pointer, uint64_t alignment) {
    pointer = build_pointer_cast(builder, pointer, type);
    Value load = build_inst(builder, OP_load, type, &pointer, 1);
    inst_of(builder->module, load)->alignment = alignment_of(alignment);
    return load;
}

Value build_store(Builder *builder, Value value, Value pointer, uint64_t alignment) {
    pointer = build_pointer_cast(builder, pointer, value_type(builder->module, value));
    Value store = build_inst(builder, OP_store, TYPE_VOID, (Value[]){value, pointer}, 2);
    inst_of(builder->module, store)->alignment = alignment_of(alignment);
    return store;
}

static TypeId index_type_for(Builder *builder, Value pointer) {
    Module *module = builder->module;
    return type_integer(module,
                        layout_index_bits(module->layout, type_address_space(module, value_type(module, pointer))));
}

Value build_offset(Builder *builder, Value pointer, uint64_t bytes) {
    Module *module = builder->module;
    if (!bytes)
        return pointer;
    pointer = build_pointer_cast(builder, pointer, TYPE_I8);
    Value offset = constant_integer(module, index_type_for(builder, pointer), (int64_t)bytes);
    Value gep = build_inst(builder, OP_getelementptr, value_type(module, pointer), (Value[]){pointer, offset}, 2);
    inst_of(module, gep)->source_type = TYPE_I8;
    inst_of(module, gep)->flags = FLAG(inbounds);
    return gep;
}

Value build_memcpy(Builder *builder, Value to, uint64_t to_alignment, Value from, uint64_t from_alignment,
                   uint64_t size) {
    Module *module = builder->module;
    Value arguments[4];
    arguments[0] = build_pointer_cast(builder, to, TYPE_I8);
    arguments[1] = build_pointer_cast(builder, from, TYPE_I8);
    arguments[2] = constant_integer(module, index_type_for(builder, to), (int64_t)size);
    arguments[3] = constant_integer(module, TYPE_I1, 0);
    TypeId types[4];
    for (int i = 0; i < 4; i++)
        types[i] = value_type(module, arguments[i]);
    const char *pointee = has_opaque_pointers(module) ? "" : "i8";
    const char *name =
        arena_format(module->context, "llvm.memcpy.p%u%s.p%u%s.%s", type_address_space(module, types[0]), pointee,
                     type_address_space(module, types[1]), pointee, type_string(module, types[2]));
    TypeId type = type_function(module, TYPE_VOID, types, 4, false);
    Value call = build_call(builder, type, function_declare(module, name, type), arguments, 4);
    uint64_t alignments[2] = {to_alignment, from_alignment};
    AttributeSet sets[2] = {0, 0};
    for (int i = 0; i < 2; i++)
        if (alignments[i])
            sets[i] = attributes_add(module, 0, attribute_with_number(module, ATTRIBUTE_align, alignments[i]));
    signature_set_parameters(module, &call_site_of(module, inst_of(module, call))->signature, sets, 2);
    return call;
}

Value build_extract(Builder *builder, Value aggregate, const uint32_t *indices, uint32_t count) {
    Module *module = builder->module;
    ListId path = list_intern(module, indices, count);
    Value value = build_inst(builder, OP_extractvalue,
                             aggregate_indexed_type(module, value_type(module, aggregate), path), &aggregate, 1);
    inst_of(module, value)->indices = path;
    return value;
}

Value build_insert(Builder *builder, Value aggregate, Value element, const uint32_t *indices, uint32_t count) {
    Value value = build_inst(builder, OP_insertvalue, 0, (Value[]){aggregate, element}, 2);
    inst_of(builder->module, value)->indices = list_intern(builder->module, indices, count);
    return value;
}

Value build_call(Builder *builder, TypeId function_type, Value callee, const Value *arguments, uint32_t count) {
    Module *module = builder->module;
    Value value = build_inst(builder, OP_call, type_of(module, function_type)->element, NULL, 0);
    Inst *call = inst_of(module, value);
    call->operand_count = count + 1;
    call->operands = arena_allocate(module->context, call->operand_count * sizeof callee);
    call->operands[0] = callee;
    if (count)
        memcpy(call->operands + 1, arguments, count * sizeof callee);
    call->call_site = pool_add(module->context, &module->call_sites);
    *call_site_of(module, call) = (CallSite){.signature.type = function_type, .argument_count = count};
    return value;
}

Value build_argument(Builder *builder, Value after, TypeId type) {
    Value next = after ? inst_of(builder->module, after)->next : builder->function->arguments;
    Value argument = add_between(builder, OP_argument, type, after, next);
    if (!after)
        builder->function->arguments = argument;
    return argument;
}
