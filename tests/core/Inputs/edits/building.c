// Edits through ir/builder.h: new instructions, and moved, replaced and removed ones.
#include "tests/core/Inputs/edits/editor.h"

static bool is_plain_value(const Module *module, const Inst *inst) {
    return gives_value(module, inst) && type_of(module, inst->type)->is_sized && !inst_is(inst, IS_TERMINATOR) &&
           inst->opcode != OP_alloca && is_insertion_point(module, inst_of(module, inst->next)) &&
           !type_of(module, inst->type)->has_scalable;
}

// Each use of a value gets a copy that went through a struct, two stack slots and a memcpy.
static bool pass_through_memory(Editor *editor) {
    Module *module = editor->module;
    Builder *builder = &editor->builder;
    Value old = pick_local(editor, is_plain_value);
    if (!old || builder_replacement(builder, old) || !type_primitive_bits(module, value_type(module, old)))
        return false;
    // The old record goes on as the copy's source under a new handle, as a replacement applies to new uses too.
    Inst record = *inst_of(module, old);
    builder_move_before(builder, old);
    Value source = build_inst(builder, record.opcode, record.type, record.operands, record.operand_count);
    record.previous = inst_of(module, source)->previous;
    record.next = old;
    *inst_of(module, source) = record;
    builder_remove(builder, old);

    TypeId pair = type_struct(module, (TypeId[]){TYPE_I8, record.type}, 2, true);
    Value from = build_alloca(builder, pair, 1), to = build_alloca(builder, pair, 1);
    Value packed = build_insert(builder, constant_simple(module, CONSTANT_ZERO, pair), source, (uint32_t[]){1}, 1);
    build_store(builder, packed, from, 1);
    build_memcpy(builder, to, 1, from, pick(editor, 2), 1 + (type_primitive_bits(module, record.type) + 7) / 8);
    Value copy = pick(editor, 2) ? build_load(builder, record.type, build_offset(builder, to, 1), 1)
                                 : build_extract(builder, build_load(builder, pair, to, 1), (uint32_t[]){1}, 1);
    builder_name_after(builder, copy, record.name, ".copy");
    builder_replace(builder, old, copy);
    return true;
}

static bool name_after_another(Editor *editor) {
    Value value = pick_local(editor, pick(editor, 2) ? gives_value : is_block);
    Symbol model = pick_inst(editor, pick(editor, 2) ? is_instruction : is_block)->name;
    if (value && model)
        builder_name_after(&editor->builder, value, model, pick(editor, 2) ? "" : " x");
    return value && model;
}

static bool add_alloca(Editor *editor) {
    Value slot = builder_insert_at_top(&editor->builder, OP_alloca, pointer_to(editor, TYPE_I64));
    inst_of(editor->module, slot)->allocated_type = TYPE_I64;
    if (pick_position(editor))
        build_pointer_cast(&editor->builder, slot, pick_type(editor));
    return true;
}

static bool add_binary(Editor *editor) {
    if (!pick_position(editor))
        return false;
    TypeId type = pick_type(editor);
    Value left = pick_value(editor, type), right = pick_value(editor, type);
    build_binary(&editor->builder, (Opcode)(OP_add + pick(editor, OP_icmp - OP_add)), 0, left, right);
    return true;
}

static bool add_cast(Editor *editor) {
    if (!pick_position(editor))
        return false;
    Value source = pick_available(editor, pick_type(editor));
    Opcode opcode = (Opcode)(OP_trunc + pick(editor, OP_addrspacecast + 1 - OP_trunc));
    build_cast(&editor->builder, opcode, source, pick_type(editor));
    return true;
}

// Its type is left to inst_result_type().
static bool add_operation(Editor *editor) {
    Opcode opcode = (Opcode)PICK(editor, OP_icmp, OP_fcmp, OP_fneg, OP_freeze, OP_select, OP_extractelement,
                                 OP_insertelement, OP_shufflevector, OP_ret);
    if (!pick_position(editor))
        return false;
    TypeId type = pick_type(editor);
    Value operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = pick_available(
            editor, opcode == OP_icmp || opcode == OP_fcmp || pick(editor, 2) ? type : PICK(editor, TYPE_I1, TYPE_I32));
    if (opcode == OP_ret) {
        Value block = pick_local(editor, is_block);
        builder_fold_terminator(&editor->builder, block, 0);
        builder_remove(&editor->builder, block_last(editor->module, block));
    }
    uint32_t count = opcode == OP_ret ? pick(editor, 2) : opcode_table[opcode].least_operands;
    Inst *inst = inst_of(editor->module, build_inst(&editor->builder, opcode, 0, operands, count));
    if (inst_form(inst) == FORM_COMPARE)
        inst->operation = pick_word(editor, opcode_table[opcode].operations);
    return true;
}

static bool add_atomic(Editor *editor) {
    if (!pick_position(editor))
        return false;
    TypeId type = pick_type(editor);
    Value value = pick_available(editor, type), pointer = build_alloca(&editor->builder, type, 8);
    Opcode opcode = (Opcode)PICK(editor, OP_cmpxchg, OP_atomicrmw, OP_atomicrmw, OP_load, OP_store);
    Value access = opcode == OP_load    ? build_load(&editor->builder, type, pointer, 8)
                   : opcode == OP_store ? build_store(&editor->builder, value, pointer, 8)
                                        : build_inst(&editor->builder, opcode, 0, (Value[]){pointer, value, value},
                                                     opcode_table[opcode].least_operands);
    Inst *inst = inst_of(editor->module, access);
    inst->ordering = WORD_seq_cst;
    if (!inst_is(inst, IS_ATOMIC))
        inst->flags = FLAG(atomic);
    else
        inst->operation = opcode == OP_cmpxchg ? WORD_monotonic : pick_word(editor, opcode_table[opcode].operations);
    return true;
}

static bool add_call(Editor *editor) {
    Module *module = editor->module;
    if (!pick_position(editor))
        return false;
    TypeId parameter = pick_type(editor);
    TypeId type =
        type_function(module, pick(editor, 2) ? TYPE_VOID : pick_type(editor), &parameter, 1, pick(editor, 2));
    Value callee = function_declare(module, pick(editor, 2) ? "declared" : "sink", type);
    Value arguments[] = {pick_value(editor, parameter), pick_constant(editor, TYPE_I32)};
    build_call(&editor->builder, type, callee, arguments, PICK(editor, 0, 1, 1, 1, 2));
    return true;
}

// Two invokes, each with a signature of its own.
static bool add_invokes(Editor *editor) {
    Module *module = editor->module;
    const Inst *model = pick_opcode(editor, OP_invoke);
    if (!model || as_inst(module, inst_of(module, inst_unwind_block(model))->next, OP_phi) ||
        inst_of(module, block_first_non_phi(module, inst_unwind_block(model)))->opcode != OP_landingpad)
        return false;
    for (int i = 0; i < 2; i++) {
        TypeId result = i ? TYPE_I32 : TYPE_VOID, type = type_function(module, result, NULL, 0, false);
        Value callee = function_declare(module, i ? "invoked.i32" : "invoked", type);
        Value block = build_block(&editor->builder, editor->function->body);
        Value invoke =
            build_inst(&editor->builder, OP_invoke, result, (Value[]){callee, block, inst_unwind_block(model)}, 3);
        call_site_of(module, inst_of(module, invoke))->signature.type = type;
    }
    return true;
}

static bool add_argument(Editor *editor) {
    Module *module = editor->module;
    if (!has_opaque_pointers(module))
        return false; // its uses would need casts
    Value added =
        build_argument(&editor->builder, pick(editor, 2) ? editor->function->arguments : 0, pick_type(editor));
    builder_name_after(&editor->builder, added, editor->function->name, "");
    IdVector types = {0};
    FOR_EACH_INST(argument, module, editor->function->arguments) {
        vector_push(module->context, &types, inst_of(module, argument)->type);
    }
    const Type *old = type_of(module, editor->function->value_type);
    global_set_value_type(module, editor->function,
                          type_function(module, old->element, types.items, types.count, old->is_variadic));
    return true;
}

static bool is_movable(const Module *module, const Inst *inst) {
    return is_instruction(module, inst) && !inst_is(inst, IS_TERMINATOR);
}

static bool move_instruction(Editor *editor) {
    Value moved = pick_local(editor, is_movable),
          previous = pick_local(editor, pick(editor, 3) ? is_movable : is_block);
    if (!moved || !previous || moved == previous)
        return false;
    builder_unlink(&editor->builder, moved);
    builder_link(&editor->builder, moved, previous);
    return true;
}

static bool remove_instruction(Editor *editor) {
    Value value = pick_local(editor, is_movable);
    if (!value)
        return false;
    TypeId type = value_type(editor->module, value);
    if (type != TYPE_VOID && pick(editor, 4))
        builder_replace(&editor->builder, value, pick_value(editor, type));
    builder_remove(&editor->builder, value);
    return true;
}

// A chain: the first value's uses go to what replaces the second.
static bool replace_twice(Editor *editor) {
    Value first = pick_local(editor, gives_value);
    if (!first)
        return false;
    TypeId type = value_type(editor->module, first);
    Value second = pick_value(editor, type);
    builder_replace(&editor->builder, first, second);
    if (value_tag(second) == VALUE_LOCAL)
        builder_replace(&editor->builder, second, pick_value(editor, type));
    return true;
}

static bool add_after_terminator(Editor *editor) {
    builder_move_after(&editor->builder, block_last(editor->module, pick_local(editor, is_block)));
    inst_of(editor->module, build_inst(&editor->builder, OP_fence, 0, NULL, 0))->ordering = WORD_seq_cst;
    return true;
}

const Edit building_edits[] = {
    {"pass-through-memory", pass_through_memory, KEEPS_RESULT},
    {"name-after-another", name_after_another, KEEPS_RESULT},
    {"add-alloca", add_alloca, KEEPS_RESULT},
    {"add-binary", add_binary, MAY_BREAK},
    {"add-cast", add_cast, MAY_BREAK},
    {"add-operation", add_operation, MAY_BREAK},
    {"add-atomic", add_atomic, MAY_BREAK},
    {"add-call", add_call, MAY_BREAK_UNSEEN},
    {"add-invokes", add_invokes, KEEPS_VALID},
    {"add-argument", add_argument, MAY_BREAK_UNSEEN},
    {"move-instruction", move_instruction, MAY_BREAK},
    {"remove-instruction", remove_instruction, MAY_BREAK},
    {"replace-twice", replace_twice, MAY_BREAK},
    {"add-after-terminator", add_after_terminator, BREAKS},
    {0},
};
