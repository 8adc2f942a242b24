// Respells and expands the intrinsics on memory and addresses.
#include "ir/blocks.h"
#include "ir/target/layout.h"
#include "passes/downgrade/expansion.h"

// What must not become a call of the C library is written out in pieces of at most this many bytes.
enum { LARGEST_PIECE = 8 };

static AttributeSet argument_attributes(const Expansion *expansion, uint32_t index) {
    return signature_parameter(expansion->module, &call_site_of(expansion->module, expansion->call)->signature, index);
}

static uint64_t argument_alignment(const Expansion *expansion, uint32_t index) {
    const Attribute *align = attributes_find(expansion->module, argument_attributes(expansion, index), ATTRIBUTE_align);
    return align ? align->number : 1;
}

// The size -1 stands for the whole object.
Value respell_lifetime(const Expansion *expansion) {
    Module *module = expansion->module;
    AttributeSet sets[] = {0, argument_attributes(expansion, 0)};
    signature_set_parameters(module, &call_site_of(module, expansion->call)->signature, sets, 2);
    Value arguments[] = {constant_integer(module, TYPE_I64, -1), expansion->arguments[0]};
    return redirect_call(expansion, expansion->intrinsic, arguments, 2);
}

// The alignment was an argument behind the pointer, whose position is the parameter.
Value respell_masked_access(const Expansion *expansion) {
    Module *module = expansion->module;
    uint64_t alignment = argument_alignment(expansion, expansion->parameter);
    Value arguments[4];
    for (uint32_t i = 0; i < expansion->argument_count; i++)
        arguments[i + (i > expansion->parameter)] = expansion->arguments[i];
    if (alignment > alignment_bytes(LARGEST_OLD_ALIGNMENT))
        alignment = alignment_bytes(LARGEST_OLD_ALIGNMENT);
    arguments[expansion->parameter + 1] = constant_integer(module, TYPE_I32, (int64_t)alignment);
    call_site_of(module, expansion->call)->signature.parameters = 0;
    return redirect_call(expansion, expansion->intrinsic, arguments, COUNT_OF(arguments));
}

static Value build_repeated_byte(Builder *builder, Value byte, TypeId type) {
    return type == TYPE_I8
               ? byte
               : build_with_number(builder, OP_mul, build_cast(builder, OP_zext, byte, type), 0x0101010101010101);
}

// Stores `count` values of `type` in a loop: `pattern`, or if that is 0, those that the source holds.
static Value expand_to_store_loop(const Expansion *expansion, TypeId type, Value pattern) {
    enum { DESTINATION, SOURCE, COUNT, IS_VOLATILE };
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    const Value *arguments = expansion->arguments;
    TypeId count_type = value_type(module, arguments[COUNT]);
    int64_t is_volatile = 0;
    constant_as_integer(module, arguments[IS_VOLATILE], &is_volatile);
    uint32_t flags = is_volatile ? FLAG(volatile) : 0;
    Value head = inst_block(module, expansion->value), rest = expansion->call->next;
    Value loop = builder_split_block(builder, rest), tail = builder_split_block(builder, rest);
    Inst *entry = inst_of(module, expansion->call->next);
    builder_remove(builder, inst_of(module, loop)->next); // the loop gets a branch of its own
    builder_move_after(builder, expansion->value);
    inst_set_operands(module, entry, (Value[]){build_compare_with(builder, WORD_eq, arguments[COUNT], 0), tail, loop},
                      3);
    builder->after = loop;
    Value index = build_inst(builder, OP_phi, count_type, (Value[]){constant_integer(module, count_type, 0), head}, 2);
    uint64_t size = layout_size(module->layout, type);
    Value offset = build_with_number(builder, OP_mul, build_resize(builder, OP_zext, index, TYPE_I64), (int64_t)size);
    if (!pattern) {
        pattern = build_load(builder, type, build_pointer_add(builder, arguments[SOURCE], offset),
                             alignment_at(argument_alignment(expansion, SOURCE), size));
        inst_of(module, pattern)->flags = flags;
    }
    Value store = build_store(builder, pattern, build_pointer_add(builder, arguments[DESTINATION], offset),
                              alignment_at(argument_alignment(expansion, DESTINATION), size));
    inst_of(module, store)->flags = flags;
    Value next = build_with_number(builder, OP_add, index, 1);
    phi_add_entry(module, inst_of(module, index), next, loop);
    build_inst(builder, OP_br, TYPE_VOID, (Value[]){build_icmp(builder, WORD_eq, next, arguments[COUNT]), tail, loop},
               3);
    mark_loop_as_finite(expansion->downgrade, inst_of(module, builder->after));
    return NO_RESULT;
}

Value expand_pattern_fill(const Expansion *expansion) {
    TypeId type = value_type(expansion->module, expansion->arguments[1]);
    const Type *record = type_of(expansion->module, type);
    return record->is_sized && !record->has_scalable ? expand_to_store_loop(expansion, type, expansion->arguments[1])
                                                     : 0;
}

// A copy moves vectors of bytes, so that one byte that is poison does not spread to its neighbours.
Value expand_inline_memory(const Expansion *expansion) {
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    const Value *arguments = expansion->arguments;
    int64_t length = -1, is_volatile = 0;
    constant_as_integer(module, arguments[MEMORY_LENGTH], &length);
    constant_as_integer(module, arguments[MEMORY_LENGTH + 1], &is_volatile);
    if (length < 0 || length > MOST_EXPANDED_PARTS * LARGEST_PIECE)
        return expand_to_store_loop(expansion, TYPE_I8,
                                    intrinsic_is(expansion->intrinsic, IS_MEMSET) ? arguments[1] : 0);
    uint32_t flags = is_volatile ? FLAG(volatile) : 0;
    for (uint64_t offset = 0, size = LARGEST_PIECE; offset < (uint64_t)length; offset += size) {
        while (offset + size > (uint64_t)length)
            size /= 2;
        Value piece = 0;
        if (intrinsic_is(expansion->intrinsic, IS_MEMSET)) {
            piece = build_repeated_byte(builder, arguments[1], type_integer(module, 8 * (uint32_t)size));
        } else {
            piece = build_load(builder, type_vector(module, TYPE_I8, size, false),
                               build_offset(builder, arguments[MEMORY_SOURCE], offset),
                               alignment_at(argument_alignment(expansion, MEMORY_SOURCE), offset));
            inst_of(module, piece)->flags = flags;
        }
        Value store = build_store(builder, piece, build_offset(builder, arguments[MEMORY_DESTINATION], offset),
                                  alignment_at(argument_alignment(expansion, MEMORY_DESTINATION), offset));
        inst_of(module, store)->flags = flags;
    }
    return NO_RESULT;
}

// An offset keeps the pointer's provenance, which a round trip through an integer would not.
Value expand_pointer_mask(const Expansion *expansion) {
    Module *module = expansion->module;
    Builder *builder = expansion->builder;
    Value pointer = expansion->arguments[0];
    uint32_t bits = layout_index_bits(module->layout, type_address_space(module, expansion->type));
    TypeId integer = type_with_lanes_of(module, type_integer(module, bits), expansion->type);
    Value address = build_cast(builder, OP_ptrtoint, pointer, integer);
    Value masked =
        build_operation(builder, OP_and, address, build_resize(builder, OP_zext, expansion->arguments[1], integer));
    Value result = build_pointer_add(builder, pointer, build_operation(builder, OP_sub, masked, address));
    return build_cast(builder, OP_bitcast, result, expansion->type);
}

// The address of a thread's variable was a constant, which a coroutine may then keep when it moves to another thread.
Value expand_thread_local(const Expansion *expansion) {
    if (attributes_find(expansion->module, expansion->builder->function->signature.function,
                        ATTRIBUTE_presplitcoroutine))
        warn_of_approximation(expansion->downgrade, expansion->call->place,
                              intrinsic_name(expansion->module, expansion->intrinsic, NULL, 0),
                              "a coroutine that moves to another thread may go on using the first one's variable");
    return expansion->arguments[0];
}
