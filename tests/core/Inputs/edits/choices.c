// Seeded choices of words, types, values and records.
#include "tests/core/Inputs/edits/editor.h"

uint32_t pick(Editor *editor, uint32_t count) {
    editor->random += 0x9E3779B97F4A7C15u;
    return count ? (uint32_t)(hash_step(hash_step(editor->random, 0), 0) >> 32) % count : 0;
}

uint32_t pick_from(Editor *editor, List list) {
    return list.count ? list.items[pick(editor, list.count)] : 0;
}

// Offers one more candidate. Each of those offered is equally likely to be the last one taken.
static bool takes_next(Editor *editor, uint32_t *offered) {
    return !pick(editor, ++*offered);
}

Word pick_word(Editor *editor, unsigned classes) {
    Word chosen = WORD_NONE;
    for (uint32_t word = 1, offered = 0; word < WORD_COUNT; word++)
        if (word_is((Word)word, classes) && takes_next(editor, &offered))
            chosen = (Word)word;
    return chosen;
}

Alignment pick_alignment(Editor *editor) {
    return (Alignment)PICK(editor, 0, 1, 3, 4, 13, 30, LARGEST_ALIGNMENT, LARGEST_ALIGNMENT + 1);
}

TypeId pointer_to(Editor *editor, TypeId pointee) {
    return type_pointer(editor->module, pointee, 0);
}

TypeId pick_type(Editor *editor) {
    Module *module = editor->module;
    return PICK(editor, TYPE_I1, TYPE_I8, TYPE_I32, TYPE_I32, TYPE_I64, type_integer(module, 24), TYPE_FLOAT,
                TYPE_DOUBLE, pointer_to(editor, TYPE_I8), type_pointer(module, TYPE_I8, 1),
                type_vector(module, TYPE_I32, 2, false), type_vector(module, TYPE_FLOAT, 4, false),
                type_array(module, TYPE_I32, 2), type_struct(module, (TypeId[]){TYPE_I32, TYPE_FLOAT}, 2, false));
}

bool is_block(const Module *module, const Inst *inst) {
    (void)module;
    return inst->opcode == OP_block;
}

bool is_instruction(const Module *module, const Inst *inst) {
    return !is_block(module, inst) && inst_form(inst) != FORM_RECORD;
}

bool is_call(const Module *module, const Inst *inst) {
    (void)module;
    return inst_is(inst, IS_CALL);
}

bool gives_value(const Module *module, const Inst *inst) {
    return is_instruction(module, inst) && inst->type != TYPE_VOID;
}

bool is_insertion_point(const Module *module, const Inst *inst) {
    const Inst *previous = inst_of(module, inst->previous);
    return is_instruction(module, inst) && inst->opcode != OP_phi && !inst_is(inst, IS_PAD) &&
           !(previous->opcode == OP_call && previous->operation == WORD_musttail);
}

Value pick_local(Editor *editor, InstFilter *filter) {
    Value chosen = 0;
    uint32_t offered = 0;
    FOR_EACH_INST(value, editor->module, editor->function->body) {
        if (filter(editor->module, inst_of(editor->module, value)) && takes_next(editor, &offered))
            chosen = value;
    }
    return chosen;
}

Inst *pick_inst(Editor *editor, InstFilter *filter) {
    Value value = pick_local(editor, filter);
    return value ? inst_of(editor->module, value) : NULL;
}

Inst *pick_opcode(Editor *editor, Opcode opcode) {
    Inst *chosen = NULL;
    uint32_t offered = 0;
    FOR_EACH_INST(value, editor->module, editor->function->body) {
        if (as_inst(editor->module, value, opcode) && takes_next(editor, &offered))
            chosen = inst_of(editor->module, value);
    }
    return chosen;
}

static bool can_use_new_alloca(const Module *module, const Inst *inst) {
    return is_insertion_point(module, inst) && inst->opcode != OP_alloca;
}

bool pick_position(Editor *editor) {
    Value position = pick_local(editor, can_use_new_alloca);
    if (position)
        builder_move_before(&editor->builder, position);
    return position;
}

Value pick_constant(Editor *editor, TypeId type) {
    Module *module = editor->module;
    if (type == TYPE_TOKEN)
        return constant_simple(module, CONSTANT_NONE, type);
    if (type_is_integer(module, type_scalar(module, type)) && pick(editor, 4))
        return constant_integer(module, type, (int64_t)pick(editor, 5) - 1);
    ConstantKind zero = type_is_pointer(module, type) ? CONSTANT_NULL : CONSTANT_ZERO;
    if (type_is_integer(module, type))
        zero = CONSTANT_UNDEF;
    return constant_simple(module, PICK(editor, zero, zero, CONSTANT_UNDEF, CONSTANT_POISON), type);
}

static Value pick_typed_local(Editor *editor, Value first, TypeId type) {
    Value chosen = 0;
    uint32_t offered = 0;
    FOR_EACH_INST(value, editor->module, first) {
        if (inst_of(editor->module, value)->type == type && takes_next(editor, &offered))
            chosen = value;
    }
    return chosen;
}

Value pick_available(Editor *editor, TypeId type) {
    Value argument = pick_typed_local(editor, editor->function->arguments, type);
    bool is_swifterror = false;
    for (uint32_t i = 0; i < type_members(editor->module, editor->function->value_type).count; i++)
        is_swifterror |=
            attributes_find(editor->module, signature_parameter(editor->module, &editor->function->signature, i),
                            ATTRIBUTE_swifterror) != NULL;
    return argument && !is_swifterror ? argument : pick_constant(editor, type);
}

Value pick_value(Editor *editor, TypeId type) {
    Value local = pick_typed_local(editor, editor->function->body, type);
    return local && (type == TYPE_LABEL || pick(editor, 3)) ? local : pick_available(editor, type);
}

Value pick_global(Editor *editor, GlobalKind kind) {
    Value chosen = 0;
    uint32_t offered = 0;
    FOR_EACH_GLOBAL(value, editor->module) {
        const Global *global = global_of(editor->module, value);
        if ((!kind || global->kind == kind) && !global_is_intrinsic(global) && takes_next(editor, &offered))
            chosen = value;
    }
    return chosen;
}
