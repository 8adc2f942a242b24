// Builds the common instructions, with the casts that typed pointers need.
#include "ir/builder.h"

#include "ir/target/layout.h"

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
    Value value = builder_insert_at_top(builder, OP_alloca, pointer);
    inst_of(module, value)->allocated_type = type;
    inst_of(module, value)->alignment = alignment_of(alignment);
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

Value build_icmp(Builder *builder, Word predicate, Value left, Value right) {
    Value value = build_inst(builder, OP_icmp, 0, (Value[]){left, right}, 2);
    inst_of(builder->module, value)->operation = predicate;
    return value;
}

Value build_with_number(Builder *builder, Opcode opcode, Value left, int64_t right) {
    Module *module = builder->module;
    return build_binary(builder, opcode, 0, left, constant_integer(module, value_type(module, left), right));
}

Value build_compare_with(Builder *builder, Word predicate, Value left, int64_t right) {
    Module *module = builder->module;
    return build_icmp(builder, predicate, left, constant_integer(module, value_type(module, left), right));
}

Value build_select(Builder *builder, Value condition, Value if_true, Value if_false) {
    return build_inst(builder, OP_select, 0, (Value[]){condition, if_true, if_false}, 3);
}

Value build_pointer_add(Builder *builder, Value pointer, Value bytes) {
    pointer = build_pointer_cast(builder, pointer, TYPE_I8);
    TypeId type = value_type(builder->module, pointer);
    Value gep = build_inst(builder, OP_getelementptr, type, (Value[]){pointer, bytes}, 2);
    inst_of(builder->module, gep)->source_type = TYPE_I8;
    return gep;
}

Value build_offset(Builder *builder, Value pointer, uint64_t bytes) {
    if (!bytes)
        return pointer;
    Value offset = constant_integer(builder->module, index_type_for(builder, pointer), (int64_t)bytes);
    Value gep = build_pointer_add(builder, pointer, offset);
    inst_of(builder->module, gep)->flags = FLAG(inbounds);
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
    TypeId type = type_of_call(module, TYPE_VOID, arguments, 4);
    const char *name = intrinsic_name(module, INTRINSIC_memcpy, type_members(module, type).items, 3);
    Value callee = function_declare(module, name, type);
    Value call = build_call(builder, type, callee, arguments, 4);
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
    Value value = build_inst(builder, OP_call, type_of(module, function_type)->element, &callee, 1);
    Inst *call = inst_of(module, value);
    call_site_of(module, call)->signature.type = function_type;
    set_call_arguments(module, call, arguments, count);
    return value;
}
