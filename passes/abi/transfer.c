// Moves an object between its forms: a first-class value, bytes in memory, and parts. All goes through memory,
// which is right for any layout, and which LLVM's SROA turns back into register moves.
#include "passes/abi/body.h"

static uint64_t object_size(const Body *body, const Passing *passing) {
    return layout_size(body->module->layout, passing->object);
}

// The bytes that the object and its parts take.
static uint64_t passing_extent(const Body *body, const Passing *passing) {
    uint64_t extent = object_size(body, passing);
    for (uint32_t i = 0; i < passing->part_count; i++) {
        uint64_t end = passing->parts[i].offset + layout_store_size(body->module->layout, passing->parts[i].type);
        if (end > extent)
            extent = end;
    }
    return extent;
}

Address address_as_given(Body *body, const Passing *passing, Value pointer) {
    return (Address){pointer, passing_given_alignment(body->module, passing), object_size(body, passing)};
}

Address address_as_planned(Body *body, const Passing *passing, Value pointer) {
    return (Address){pointer, passing->alignment, object_size(body, passing)};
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
    bool changes_space = type_address_space(module, value_type(module, pointer)) != type_address_space(module, type);
    return build_cast(&body->builder, changes_space ? OP_addrspacecast : OP_bitcast, pointer, type);
}

void read_parts(Body *body, const Passing *passing, Address from, Value *parts) {
    if (from.size < passing_extent(body, passing)) {
        Address padded = address_scratch(body, passing, SLOT_OUTGOING);
        copy_object(body, passing, padded, from);
        from = padded;
    }
    for (uint32_t i = 0; i < passing->part_count; i++) {
        Part part = passing->parts[i];
        Value pointer = build_offset(&body->builder, from.pointer, part.offset);
        parts[i] = build_load(&body->builder, part.type, pointer, alignment_at(from.alignment, part.offset));
    }
}

void write_parts(Body *body, const Passing *passing, const Value *parts, Address to) {
    Address padded = to.size < passing_extent(body, passing) ? address_scratch(body, passing, SLOT_INCOMING) : to;
    for (uint32_t i = 0; i < passing->part_count; i++) {
        uint64_t offset = passing->parts[i].offset;
        Value pointer = build_offset(&body->builder, padded.pointer, offset);
        build_store(&body->builder, parts[i], pointer, alignment_at(padded.alignment, offset));
    }
    if (padded.pointer != to.pointer)
        copy_object(body, passing, to, padded);
}

void split_value(Body *body, const Passing *passing, Value value, Value *parts) {
    if (!passing->part_count)
        return;
    // One poison field would poison the others that share its part.
    bool has_fields = type_is_aggregate(body->module, passing->object) || type_is_vector(body->module, passing->object);
    if (has_fields && !passing_has(body->module, passing, ATTRIBUTE_noundef))
        value = build_inst(&body->builder, OP_freeze, passing->object, &value, 1);
    Address temporary = address_scratch(body, passing, SLOT_OUTGOING);
    build_store(&body->builder, value, temporary.pointer, temporary.alignment);
    read_parts(body, passing, temporary, parts);
}

Value join_parts(Body *body, const Passing *passing, const Value *parts) {
    if (!passing->part_count)
        return constant_simple(body->module, CONSTANT_ZERO, passing->object);
    Address temporary = address_scratch(body, passing, SLOT_INCOMING);
    write_parts(body, passing, parts, temporary);
    return load_object(body, passing, temporary);
}
