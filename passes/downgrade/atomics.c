// Restates the atomic operations that the version lacks: on an integer of the same size, or as a loop of cmpxchg.
#include "ir/blocks.h"
#include "ir/target/layout.h"
#include "passes/downgrade/expansion.h"

static TypeId integer_of_size(Module *module, TypeId type) {
    return type_integer(module, (uint32_t)layout_bits(module->layout, type));
}

// The integer or the vector of them that a pointer or a vector of them converts to; any other type itself.
static TypeId without_pointers(Module *module, TypeId type) {
    TypeId scalar = type_scalar(module, type);
    return type_is_pointer(module, scalar) ? type_with_lanes_of(module, integer_of_size(module, scalar), type) : type;
}

static Value as_atomic_integer(Builder *builder, Value value) {
    TypeId type = value_type(builder->module, value);
    value = build_cast(builder, OP_ptrtoint, value, without_pointers(builder->module, type));
    return build_cast(builder, OP_bitcast, value, integer_of_size(builder->module, type));
}

static Value from_atomic_integer(Builder *builder, Value value, TypeId type) {
    value = build_cast(builder, OP_bitcast, value, without_pointers(builder->module, type));
    return build_cast(builder, OP_inttoptr, value, type);
}

// It has the flags, the ordering and the metadata that describe the access itself.
static Inst *build_like(Builder *builder, const Inst *model, Opcode opcode, TypeId type, List operands) {
    Inst *copy = inst_of(builder->module, build_inst(builder, opcode, type, operands.items, operands.count));
    copy->flags = model->flags;
    copy->alignment = model->alignment;
    copy->ordering = model->ordering;
    copy->sync_scope = model->sync_scope;
    copy->attachments = attachment_remove(builder->module, model->attachments, SYMBOL_range);
    return copy;
}

static void access_as_integer(Downgrade *downgrade, Value value) {
    Module *module = downgrade->module;
    Builder *builder = &downgrade->builder;
    const Inst *access = inst_of(module, value);
    TypeId type = access_type(module, access), integer = integer_of_size(module, type);
    builder_move_after(builder, value);
    Value pointer = build_pointer_cast(builder, access_pointer(access), integer);
    Value written = access->opcode == OP_load ? 0 : as_atomic_integer(builder, access_value(access));
    if (access->opcode == OP_store) {
        build_like(builder, access, OP_store, TYPE_VOID, (List){(Value[]){written, pointer}, 2});
        builder_remove(builder, value);
        return;
    }
    List operands = {(Value[]){pointer, written}, access->operand_count};
    build_like(builder, access, access->opcode, integer, operands)->operation = access->operation;
    finish_expansion(downgrade, value, from_atomic_integer(builder, builder->after, type));
}

static Value atomic_result(Downgrade *downgrade, Word operation, Value old, Value operand) {
    static const uint16_t by_intrinsic[][2] = {
        {WORD_fmax, INTRINSIC_maxnum},
        {WORD_fmin, INTRINSIC_minnum},
        {WORD_fmaximum, INTRINSIC_maximum},
        {WORD_fminimum, INTRINSIC_minimum},
        {WORD_fmaximumnum, INTRINSIC_maximumnum},
        {WORD_fminimumnum, INTRINSIC_minimumnum},
        {WORD_usub_sat, INTRINSIC_usub_sat},
        {WORD_max, INTRINSIC_smax},
        {WORD_min, INTRINSIC_smin},
        {WORD_umax, INTRINSIC_umax},
        {WORD_umin, INTRINSIC_umin},
    };
    static const uint8_t by_opcode[][2] = {{WORD_fadd, OP_fadd}, {WORD_fsub, OP_fsub}, {WORD_add, OP_add},
                                           {WORD_sub, OP_sub},   {WORD_and, OP_and},   {WORD_nand, OP_and},
                                           {WORD_or, OP_or},     {WORD_xor, OP_xor}};
    Builder *builder = &downgrade->builder;
    TypeId type = value_type(downgrade->module, old);
    for (size_t i = 0; i < COUNT_OF(by_intrinsic); i++)
        if (by_intrinsic[i][0] == operation)
            return build_intrinsic(downgrade, (Intrinsic)by_intrinsic[i][1], type, (Value[]){old, operand}, 2);
    for (size_t i = 0; i < COUNT_OF(by_opcode); i++) {
        if (by_opcode[i][0] != operation)
            continue;
        Value result = build_operation(builder, by_opcode[i][1], old, operand);
        return operation == WORD_nand ? build_with_number(builder, OP_xor, result, -1) : result;
    }
    if (operation == WORD_usub_cond) {
        Value fits = build_icmp(builder, WORD_uge, old, operand);
        return build_select(builder, fits, build_operation(builder, OP_sub, old, operand), old);
    }
    // uinc_wrap counts from 0 up to the operand, and udec_wrap back down.
    bool is_up = operation == WORD_uinc_wrap;
    Value next = build_with_number(builder, OP_add, old, is_up ? 1 : -1);
    Value wraps = build_icmp(builder, WORD_uge, is_up ? old : next, operand);
    return build_select(builder, wraps, is_up ? constant_integer(downgrade->module, type, 0) : operand, next);
}

static void expand_to_exchange_loop(Downgrade *downgrade, Value value) {
    Module *module = downgrade->module;
    Builder *builder = &downgrade->builder;
    const Inst *access = inst_of(module, value);
    TypeId integer = integer_of_size(module, access->type);
    Value head = inst_block(module, value);
    builder_move_before(builder, value);
    Value pointer = build_pointer_cast(builder, access_pointer(access), integer);
    Inst *load = build_like(builder, access, OP_load, integer, (List){&pointer, 1});
    Value first = builder->after;
    load->flags |= FLAG(atomic);
    load->ordering = WORD_monotonic;
    load->alignment = access->alignment ? access->alignment : alignment_of(layout_store_size(module->layout, integer));

    Value loop = builder_split_block(builder, value), tail = builder_split_block(builder, access->next);
    Inst *branch = inst_of(module, access->next);
    builder_move_after(builder, value);
    Value expected = build_inst(builder, OP_phi, integer, (Value[]){first, head}, 2);
    Value old = from_atomic_integer(builder, expected, access->type);
    Value wanted = as_atomic_integer(builder, atomic_result(downgrade, access->operation, old, access_value(access)));
    Inst *exchange = build_like(builder, access, OP_cmpxchg, 0, (List){(Value[]){pointer, expected, wanted}, 3});
    exchange->failure_ordering = WORD_monotonic;
    Value pair = builder->after;
    phi_add_entry(module, inst_of(module, expected), build_extract(builder, pair, (uint32_t[]){0}, 1), loop);
    inst_set_operands(module, branch, (Value[]){build_extract(builder, pair, (uint32_t[]){1}, 1), tail, loop}, 3);
    mark_loop_as_finite(downgrade, branch);
    finish_expansion(downgrade, value, old);
}

static void order_success_as_failure(Downgrade *downgrade, Inst *exchange) {
    Word success = exchange->ordering;
    if (exchange->failure_ordering == WORD_seq_cst)
        exchange->ordering = WORD_seq_cst;
    else if (exchange->failure_ordering == WORD_acquire && (success == WORD_monotonic || success == WORD_release))
        exchange->ordering = success == WORD_release ? WORD_acq_rel : WORD_acquire;
    if (exchange->ordering != success)
        tally_construct(downgrade, TREATMENT_RESPELLED, "the orderings of cmpxchg");
}

static bool lacks_atomic_type(const Downgrade *downgrade, const Inst *access, TypeId type) {
    const Module *module = downgrade->module;
    if (type_is_vector(module, type))
        return lacks_form(downgrade,
                          access->opcode == OP_atomicrmw ? SYNTAX_vector_atomicrmw : SYNTAX_atomic_vector_access) ||
               (access->opcode == OP_atomicrmw && !word_is(access->operation, IS_FLOAT_RMW));
    if (access->opcode != OP_atomicrmw || access->operation != WORD_xchg || type_is_integer(module, type))
        return false;
    return downgrade->version < (type_is_pointer(module, type) ? FIRST_POINTER_EXCHANGE : FIRST_FLOAT_EXCHANGE);
}

void downgrade_atomic(Downgrade *downgrade, Value value) {
    Module *module = downgrade->module;
    Inst *access = inst_of(module, value);
    if (access->opcode == OP_fence)
        return;
    TypeId type = access_type(module, access);
    if (type_of(module, type)->has_scalable)
        return;
    if (inst_is(access, IS_ATOMIC) && access->alignment && lacks_form(downgrade, SYNTAX_aligned_atomic)) {
        if (alignment_bytes(access->alignment) < layout_store_size(module->layout, type))
            refuse_construct(downgrade, access->place, "an atomic operation that is aligned to less than its size",
                             form_versions(SYNTAX_aligned_atomic).from);
        tally_construct(downgrade, TREATMENT_DROPPED, "the alignment of an atomic operation");
        access->alignment = 0;
    }
    if (access->opcode == OP_cmpxchg) {
        if (downgrade->version < FIRST_ANY_FAILURE_ORDERING)
            order_success_as_failure(downgrade, access);
        return;
    }
    bool combines = access->opcode == OP_atomicrmw && access->operation != WORD_xchg;
    if (!lacks_atomic_type(downgrade, access, type) &&
        !(combines && word_table[access->operation].versions.from > downgrade->version))
        return;
    tally_construct(downgrade, TREATMENT_EXPANDED,
                    access->opcode == OP_atomicrmw
                        ? arena_format(module->context, "atomicrmw %s", word_table[access->operation].name)
                        : "an atomic access of a vector");
    (combines ? expand_to_exchange_loop : access_as_integer)(downgrade, value);
}
