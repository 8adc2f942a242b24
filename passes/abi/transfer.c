// Moves an object between its forms: a first-class value, bytes in memory, and parts. All goes through memory,
// which is right for any layout, and which LLVM's SROA turns back into register moves.
#include "passes/abi/body.h"

static uint64_t object_size(const Body *body, const Passing *passing) {
    return layout_size(body->module->layout, passing->object);
}

// A field of a part that has a second_offset.
static Part part_field(const Module *module, Part part, uint32_t index) {
    return (Part){type_members(module, part.type).items[index], index ? part.second_offset : part.offset, 0};
}

static uint64_t part_end(Module *module, Part part) {
    if (!part.second_offset)
        return part.offset + layout_store_size(module->layout, part.type);
    uint64_t first = part_end(module, part_field(module, part, 0)),
             second = part_end(module, part_field(module, part, 1));
    return first > second ? first : second;
}

// The bytes that the object and its parts take.
static uint64_t passing_extent(const Body *body, const Passing *passing) {
    uint64_t extent = object_size(body, passing);
    for (uint32_t i = 0; i < passing->part_count; i++) {
        uint64_t end = part_end(body->module, passing->parts[i]);
        if (end > extent)
            extent = end;
    }
    return extent;
}

Address address_as_given(Body *body, const Passing *passing, Value pointer) {
    return (Address){pointer, passing_given_alignment(body->module, passing), object_size(body, passing)};
}

Address address_as_planned(Body *body, const Passing *passing, Value pointer) {
    return (Address){pointer, passing_received_alignment(passing), object_size(body, passing)};
}

// Describes a temporary, and gives the type to allocate.
static TypeId shape_temporary(Body *body, const Passing *passing, Address *temporary) {
    *temporary = (Address){0, passing_given_alignment(body->module, passing), passing_extent(body, passing)};
    if (passing->alignment > temporary->alignment)
        temporary->alignment = passing->alignment;
    return temporary->size > object_size(body, passing) ? type_array(body->module, TYPE_I8, temporary->size)
                                                        : passing->object;
}

Address address_allocate(Body *body, const Passing *passing) {
    Address temporary;
    TypeId type = shape_temporary(body, passing, &temporary);
    temporary.pointer = build_alloca(&body->builder, type, temporary.alignment);
    return temporary;
}

// A temporary must stay out of the coroutine's frame, which may be freed before the function returns. Older LLVM
// does not know the attachment, and moves an alloca there if it is used on both sides of a suspend point.
static Address allocate_outside_frame(Body *body, const Passing *passing) {
    Module *module = body->module;
    Address temporary = address_allocate(body, passing);
    inst_of(module, temporary.pointer)->attachments =
        attachment_add(module, 0, SYMBOL_coro_outside_frame, node_add_tuple(module, NULL, 0));
    return temporary;
}

Address address_scratch(Body *body, const Passing *passing, uint32_t slot) {
    if (body->is_coroutine)
        return allocate_outside_frame(body, passing);
    Address temporary;
    TypeId type = shape_temporary(body, passing, &temporary);
    uint32_t key[] = {passing->object, type, slot, alignment_of(temporary.alignment)};
    ListId id = list_intern(body->module, key, COUNT_OF(key));
    temporary.pointer = map_get(&body->scratch, id);
    if (!temporary.pointer) {
        temporary.pointer = build_alloca(&body->builder, type, temporary.alignment);
        map_set(body->module->context, &body->scratch, id, temporary.pointer);
    }
    return temporary;
}

void copy_object(Body *body, const Passing *passing, Address to, Address from) {
    build_memcpy(&body->builder, to.pointer, to.alignment, from.pointer, from.alignment, object_size(body, passing));
}

Value load_object(Body *body, const Passing *passing, Address from) {
    return build_load(&body->builder, passing->object, from.pointer, from.alignment);
}

Value convert_pointer(Body *body, Value pointer, TypeId type) {
    Module *module = body->module;
    return build_cast(&body->builder, pointer_cast_opcode(module, value_type(module, pointer), type), pointer, type);
}

static Value load_part(Body *body, Part part, Address from) {
    Builder *builder = &body->builder;
    if (!part.second_offset)
        return build_load(builder, part.type, build_offset(builder, from.pointer, part.offset),
                          alignment_at(from.alignment, part.offset));
    Value pair = constant_simple(body->module, CONSTANT_UNDEF, part.type);
    for (uint32_t i = 0; i < 2; i++)
        pair = build_insert(builder, pair, load_part(body, part_field(body->module, part, i), from), &i, 1);
    return pair;
}

static void store_part(Body *body, Part part, Value value, Address to) {
    Builder *builder = &body->builder;
    if (!part.second_offset)
        build_store(builder, value, build_offset(builder, to.pointer, part.offset),
                    alignment_at(to.alignment, part.offset));
    for (uint32_t i = 0; part.second_offset && i < 2; i++)
        store_part(body, part_field(body->module, part, i), build_extract(builder, value, &i, 1), to);
}

void read_parts(Body *body, const Passing *passing, Address from, Value *parts) {
    if (from.size < passing_extent(body, passing)) {
        Address padded = address_scratch(body, passing, SLOT_OUTGOING);
        copy_object(body, passing, padded, from);
        from = padded;
    }
    for (uint32_t i = 0; i < passing->part_count; i++)
        parts[i] = load_part(body, passing->parts[i], from);
}

void write_parts(Body *body, const Passing *passing, const Value *parts, Address to) {
    Address padded = to.size < passing_extent(body, passing) ? address_scratch(body, passing, SLOT_INCOMING) : to;
    for (uint32_t i = 0; i < passing->part_count; i++)
        store_part(body, passing->parts[i], parts[i], padded);
    if (padded.pointer != to.pointer)
        copy_object(body, passing, to, padded);
}

void split_value(Body *body, const Passing *passing, Value value, Value *parts) {
    if (!passing->part_count)
        return;
    // One poison field would poison the others that share its part.
    bool has_fields = type_is_aggregate(body->module, passing->object) || type_is_vector(body->module, passing->object);
    bool can_freeze = body->module->dialect.versions.until >= opcode_table[OP_freeze].versions.from;
    if (has_fields && can_freeze && !passing_has(body->module, passing, ATTRIBUTE_noundef))
        value = build_inst(&body->builder, OP_freeze, passing->object, &value, 1);
    Address temporary = address_scratch(body, passing, SLOT_OUTGOING);
    build_store(&body->builder, value, temporary.pointer, temporary.alignment);
    read_parts(body, passing, temporary, parts);
}

void replace_named_value(Body *body, Value old, Value replacement) {
    if (value_tag(replacement) == VALUE_LOCAL)
        inst_of(body->module, replacement)->name = inst_of(body->module, old)->name;
    builder_replace(&body->builder, old, replacement);
}

Value join_parts(Body *body, const Passing *passing, const Value *parts) {
    if (!passing->part_count)
        return constant_simple(body->module, CONSTANT_ZERO, passing->object);
    Address temporary = address_scratch(body, passing, SLOT_INCOMING);
    write_parts(body, passing, parts, temporary);
    return load_object(body, passing, temporary);
}
