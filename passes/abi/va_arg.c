// Expands va_arg. The classifier has said how a caller passes the argument, and this code fetches it from there.
//
// Where the list holds saved registers, selects choose between those and the stack. So no block is split.
#include "passes/abi/body.h"
#include "passes/abi/c_type.h"

typedef struct {
    Body *body;
    Builder *builder;
    Module *module;
    Value list;
    Passing *argument;
    TypeId pointer_type, index_type;
    uint64_t pointer_size;
} VaReader;

// What one register holds of the argument, or two integer registers in a row.
typedef struct {
    Part part;
    bool is_float;
    Value saved; // its address among the saved registers
} Piece;

typedef struct {
    Piece items[MOST_HOMOGENEOUS_MEMBERS];
    uint32_t count;
} Pieces;

static Value load_list_field(VaReader *reader, TypeId type, uint64_t offset) {
    Value field = build_offset(reader->builder, reader->list, offset);
    return build_load(reader->builder, type, field, alignment_at(reader->pointer_size, offset));
}

static void store_list_field(VaReader *reader, Value value, uint64_t offset) {
    Value field = build_offset(reader->builder, reader->list, offset);
    build_store(reader->builder, value, field, alignment_at(reader->pointer_size, offset));
}

static Value add_bytes(VaReader *reader, Value pointer, uint64_t bytes) {
    Value offset = constant_integer(reader->module, reader->index_type, (int64_t)bytes);
    return bytes ? build_pointer_add(reader->builder, pointer, offset) : pointer;
}

// Adds the distance to the next aligned address, so that the result still derives from the pointer.
static Value align_pointer(VaReader *reader, Value pointer, uint64_t alignment) {
    Value address = build_cast(reader->builder, OP_ptrtoint, pointer, reader->index_type);
    Value zero = constant_integer(reader->module, reader->index_type, 0);
    Value negated = build_binary(reader->builder, OP_sub, 0, zero, address);
    return build_pointer_add(reader->builder, pointer,
                             build_with_number(reader->builder, OP_and, negated, (int64_t)alignment - 1));
}

// Gives the argument's address on the stack, and moves the list's pointer at `field` past it. If the condition
// `is_in_registers` is given and holds, that pointer stays.
static Address take_stack_slots(VaReader *reader, uint64_t field, uint64_t slot_size, Value is_in_registers) {
    const Passing *argument = reader->argument;
    Value old = load_list_field(reader, reader->pointer_type, field);
    Address slot = {old, slot_size, layout_size(reader->module->layout, argument->object)};
    if (argument->slot_holds_address)
        slot.size = reader->pointer_size;
    if (argument->slot_alignment > slot_size) {
        slot.pointer = align_pointer(reader, old, argument->slot_alignment);
        slot.alignment = argument->slot_alignment;
    }
    Value next = add_bytes(reader, slot.pointer, align_up(slot.size, slot_size));
    store_list_field(reader, is_in_registers ? build_select(reader->builder, is_in_registers, old, next) : next, field);
    return slot;
}

static Value load_through(VaReader *reader, Value pointer) {
    return load_object(reader->body, reader->argument, address_as_planned(reader->body, reader->argument, pointer));
}

static Value read_from_stack(VaReader *reader, uint64_t field, uint64_t slot_size) {
    Address slot = take_stack_slots(reader, field, slot_size, 0);
    if (reader->argument->slot_holds_address)
        return load_through(reader, build_load(reader->builder, reader->pointer_type, slot.pointer, slot.alignment));
    return load_object(reader->body, reader->argument, slot);
}

static Pieces pieces_of(VaReader *reader) {
    Module *module = reader->module;
    const Passing *argument = reader->argument;
    Pieces pieces = {.count = 0};
    if (argument->slot_holds_address)
        pieces.items[pieces.count++].part.type = reader->pointer_type;
    for (uint32_t i = 0; i < argument->part_count; i++) {
        Part part = argument->parts[i];
        bool is_array = type_kind(module, part.type) == TYPE_ARRAY;
        TypeId type = is_array ? type_of(module, part.type)->element : part.type;
        for (uint64_t j = 0; j < (is_array ? type_of(module, part.type)->count : 1); j++)
            pieces.items[pieces.count++] = (Piece){{type, part.offset + j * layout_size(module->layout, type), 0},
                                                   type_is_float(type) || type_is_vector(module, type),
                                                   0};
    }
    return pieces;
}

// The bytes that a piece takes among the saved registers.
static uint64_t saved_size(VaReader *reader, const Piece *piece) {
    return piece->is_float ? 16 : align_up(layout_size(reader->module->layout, piece->part.type), 8);
}

static Value read_pieces(VaReader *reader, const Pieces *pieces, Value is_in_registers, uint64_t stack_field) {
    Address slot = take_stack_slots(reader, stack_field, 8, is_in_registers);
    Part parts[COUNT_OF(pieces->items)];
    Value values[COUNT_OF(pieces->items)] = {0};
    for (uint32_t i = 0; i < pieces->count; i++) {
        parts[i] = pieces->items[i].part;
        Value on_stack = add_bytes(reader, slot.pointer, parts[i].offset);
        Value address = build_select(reader->builder, is_in_registers, pieces->items[i].saved, on_stack);
        values[i] = build_load(reader->builder, parts[i].type, address, alignment_at(8, parts[i].offset));
    }
    if (reader->argument->slot_holds_address)
        return load_through(reader, values[0]);
    if (pieces->count == 1 && parts[0].type == reader->argument->object && !parts[0].offset)
        return values[0];
    Passing in_pieces = *reader->argument;
    in_pieces.parts = parts;
    in_pieces.part_count = pieces->count;
    return join_parts(reader->body, &in_pieces, values);
}

// The list is { i32 gp_offset, i32 fp_offset, ptr overflow_arg_area, ptr reg_save_area } ("Variable Argument Lists" in
// the AMD64 psABI). The save area holds 6 integer registers, and then 8 vector registers.
static Value read_sysv_argument(VaReader *reader) {
    static const int64_t bank_ends[] = {6 * 8, 6 * 8 + 8 * 16};
    enum { STACK_FIELD = 8 };
    Builder *builder = reader->builder;
    Pieces pieces = pieces_of(reader);
    if (!pieces.count || pieces.items[0].part.type == TYPE_X86_FP80)
        return read_from_stack(reader, STACK_FIELD, 8);
    Value area = load_list_field(reader, reader->pointer_type, STACK_FIELD + reader->pointer_size);
    Value old[2] = {0}, next[2] = {0}, fits = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        Piece *piece = &pieces.items[i];
        size_t bank = piece->is_float;
        if (!old[bank])
            old[bank] = next[bank] = load_list_field(reader, TYPE_I32, 4 * bank);
        piece->saved = build_pointer_add(builder, area, next[bank]);
        next[bank] = build_with_number(builder, OP_add, next[bank], (int64_t)saved_size(reader, piece));
        Value has_room = build_compare_with(builder, WORD_ule, next[bank], bank_ends[bank]);
        fits = fits ? build_binary(builder, OP_and, 0, fits, has_room) : has_room;
    }
    for (size_t bank = 0; bank < 2; bank++)
        if (old[bank])
            store_list_field(reader, build_select(builder, fits, next[bank], old[bank]), 4 * bank);
    return read_pieces(reader, &pieces, fits, STACK_FIELD);
}

// The list is { ptr stack, ptr gr_top, ptr vr_top, i32 gr_offs, i32 vr_offs } ("The va_arg() macro" in AAPCS64). Each
// offset counts up to 0. An argument that does not fit uses up its bank.
static Value read_aapcs64_argument(VaReader *reader) {
    Builder *builder = reader->builder;
    Pieces pieces = pieces_of(reader);
    uint64_t bank = pieces.items[0].is_float, top_field = 8 + 8 * bank, offset_field = 24 + 4 * bank;
    Value top = load_list_field(reader, reader->pointer_type, top_field);
    Value offset = load_list_field(reader, TYPE_I32, offset_field);
    if (!pieces.items[0].is_float && reader->argument->slot_alignment == 16)
        offset = build_with_number(builder, OP_and, build_with_number(builder, OP_add, offset, 15), -16);
    for (uint32_t i = 0; i < pieces.count; i++) {
        pieces.items[i].saved = build_pointer_add(builder, top, offset);
        offset = build_with_number(builder, OP_add, offset, (int64_t)saved_size(reader, &pieces.items[i]));
    }
    Value fits = build_compare_with(builder, WORD_sle, offset, 0);
    store_list_field(reader, build_select(builder, fits, offset, constant_integer(reader->module, TYPE_I32, 0)),
                     offset_field);
    return read_pieces(reader, &pieces, fits, 0);
}

static Value read_variadic_argument(VaReader *reader, VaListShape shape) {
    if (reader->argument->kind == ABI_COERCE && !reader->argument->part_count)
        return join_parts(reader->body, reader->argument, NULL);
    switch (shape) {
    case VA_LIST_SYSV_64:
    case VA_LIST_SYSV_X32:
        return read_sysv_argument(reader);
    case VA_LIST_AAPCS64:
        return read_aapcs64_argument(reader);
    case VA_LIST_WASM64:
        return read_from_stack(reader, 0, 4);
    default: // the list is one pointer, to slots of a pointer's size
        return read_from_stack(reader, 0, reader->pointer_size);
    }
}

void expand_va_arg(Body *body, Value inst, VaListShape shape, Passing *argument) {
    Module *module = body->module;
    uint32_t pointer_bits = layout_pointer_bits(module->layout, 0);
    VaReader reader = {.body = body,
                       .builder = &body->builder,
                       .module = module,
                       .list = va_arg_list(inst_of(module, inst)),
                       .argument = argument,
                       .pointer_type = type_pointer(module, TYPE_I8, 0),
                       .index_type = type_integer(module, pointer_bits),
                       .pointer_size = pointer_bits / 8};
    builder_move_before(&body->builder, inst);
    replace_named_value(body, inst, read_variadic_argument(&reader, shape));
    builder_remove(&body->builder, inst);
}
