// Changes to the records of instructions, directly and through ir/operands.h.
#include "tests/core/Inputs/edits/editor.h"

static bool make_add_exact(Editor *editor) {
    Inst *add = pick_opcode(editor, OP_add);
    if (add)
        add->flags |= FLAG(exact);
    return add;
}

static bool drop_predicate(Editor *editor) {
    Inst *compare = pick_opcode(editor, OP_icmp);
    if (compare)
        compare->operation = WORD_NONE;
    return compare;
}

static bool is_named(const Module *module, const Inst *inst) {
    return inst->name && (is_block(module, inst) || gives_value(module, inst));
}

static bool repeat_name(Editor *editor) {
    Inst *one = pick_inst(editor, is_named), *other = pick_inst(editor, is_named);
    if (one != other)
        other->name = one->name;
    return one != other;
}

static bool change_name(Editor *editor) {
    static const char *const names[] = {"7", "a b", "\"", "x\\y", "-", "label", "entry", "x"};
    Inst *inst = pick_inst(editor, pick(editor, 2) ? is_instruction : is_block);
    inst->name = pick(editor, 3) ? symbol_of(editor->module, names[pick(editor, COUNT_OF(names))]) : 0;
    return true;
}

static bool takes_flags(const Module *module, const Inst *inst) {
    (void)module;
    return opcode_table[inst->opcode].flags;
}

// Mostly one that the opcode has in some version.
static bool toggle_flag(Editor *editor) {
    Inst *inst = pick_inst(editor, takes_flags);
    uint32_t flag = 1u << pick_word(editor, IS_FLAG);
    if (!inst || (!(flag & opcode_table[inst->opcode].flags) && pick(editor, 16)))
        return false;
    inst->flags ^= flag;
    return true;
}

static bool takes_operation(const Module *module, const Inst *inst) {
    (void)module;
    return opcode_table[inst->opcode].operations && inst->opcode != OP_catchswitch;
}

static bool change_operation(Editor *editor) {
    Inst *inst = pick_inst(editor, takes_operation);
    if (!inst)
        return false;
    unsigned classes = inst_form(inst) == FORM_COMPARE ? IS_ICMP | IS_FCMP : opcode_table[inst->opcode].operations;
    inst->operation = pick(editor, 6) ? pick_word(editor, classes) : WORD_NONE;
    return true;
}

static bool is_atomic(const Module *module, const Inst *inst) {
    (void)module;
    return inst_is_atomic(inst);
}

static bool change_ordering(Editor *editor) {
    Inst *inst = pick_inst(editor, is_atomic);
    if (!inst)
        return false;
    inst->ordering = pick(editor, 6) ? pick_word(editor, IS_ORDERING) : WORD_NONE;
    inst->sync_scope = pick(editor, 2) ? symbol_of(editor->module, "singlethread") : 0;
    return true;
}

static bool takes_alignment(const Module *module, const Inst *inst) {
    (void)module;
    return inst_is(inst, TAKES_ALIGN);
}

static bool change_alignment(Editor *editor) {
    Inst *inst = pick_inst(editor, takes_alignment);
    if (inst)
        inst->alignment = pick_alignment(editor);
    return inst;
}

static bool is_binary_or_cast(const Module *module, const Inst *inst) {
    (void)module;
    return inst_form(inst) == FORM_BINARY || inst_form(inst) == FORM_CAST;
}

static bool change_opcode(Editor *editor) {
    Inst *inst = pick_inst(editor, is_binary_or_cast);
    Opcode opcode = (Opcode)pick(editor, OPCODE_COUNT);
    if (!inst || opcode_table[opcode].form != inst_form(inst))
        return false;
    inst->opcode = opcode;
    return true;
}

static Value *pick_operand(Editor *editor) {
    Inst *inst = pick_inst(editor, is_instruction);
    Value *operand = inst->operand_count ? &inst->operands[pick(editor, inst->operand_count)] : NULL;
    return operand && value_type(editor->module, *operand) != TYPE_METADATA ? operand : NULL;
}

static bool change_operand(Editor *editor) {
    Value *operand = pick_operand(editor);
    if (operand)
        *operand = pick_value(editor, value_type(editor->module, *operand));
    return operand;
}

// Pointees are not checked, so with typed pointers no edit may change one or what is accessed through one.
static bool has_typed_pointer(const Module *module, const Inst *inst) {
    bool is_found = type_of(module, inst->type)->erased != inst->type;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        is_found |= type_of(module, operand_type(module, inst, i))->erased != operand_type(module, inst, i);
    return is_found;
}

static bool change_operand_type(Editor *editor) {
    Inst *inst = pick_inst(editor, is_instruction);
    if (!inst->operand_count || has_typed_pointer(editor->module, inst))
        return false;
    inst->operands[pick(editor, inst->operand_count)] = pick_available(editor, pick_type(editor));
    return true;
}

static bool change_type(Editor *editor) {
    Inst *inst = pick_inst(editor, gives_value);
    if (!inst || has_typed_pointer(editor->module, inst))
        return false;
    TypeId type = pick(editor, 8) ? pick_type(editor) : PICK(editor, TYPE_VOID, TYPE_LABEL, TYPE_TOKEN);
    if (inst->opcode == OP_alloca)
        inst->allocated_type = type;
    else if (inst->opcode == OP_getelementptr)
        inst->source_type = type;
    else
        inst->type = type;
    return true;
}

static bool change_indices(Editor *editor) {
    Inst *inst = pick_opcode(editor, pick(editor, 2) ? OP_extractvalue : OP_insertvalue);
    uint32_t first = pick(editor, 3), second = pick(editor, 2);
    if (inst)
        inst->indices = list_intern(editor->module, (uint32_t[]){first, second}, pick(editor, 3));
    return inst;
}

static bool use_foreign_local(Editor *editor) {
    Value *operand = pick_operand(editor);
    const Global *other = global_of(editor->module, pick_global(editor, GLOBAL_FUNCTION));
    if (!operand || other == editor->function || !other->arguments ||
        value_type(editor->module, other->arguments) != value_type(editor->module, *operand))
        return false;
    *operand = other->arguments;
    return true;
}

static bool change_gep(Editor *editor) {
    Inst *gep = pick_opcode(editor, OP_getelementptr);
    if (!gep)
        return false;
    set_gep_base(gep, pick_value(editor, value_type(editor->module, gep_base(gep))));
    if (has_opaque_pointers(editor->module))
        inst_set_operands(editor->module, gep, gep->operands, 1 + pick(editor, gep_indices(gep).count + 1));
    return true;
}

static bool change_arguments(Editor *editor) {
    Module *module = editor->module;
    Inst *call = pick_inst(editor, is_call);
    if (!call)
        return false;
    List old = call_arguments(module, call);
    IdVector arguments = {0};
    for (uint32_t i = 0; i < old.count; i++)
        vector_push(module->context, &arguments, old.items[i]);
    Value extra = pick_available(editor, pick_type(editor));
    vector_push(module->context, &arguments, extra);
    set_call_arguments(module, call, arguments.items, old.count && pick(editor, 2) ? old.count - 1 : old.count + 1);
    return true;
}

static bool change_argument(Editor *editor) {
    Module *module = editor->module;
    Inst *call = pick_inst(editor, is_call);
    if (!call || !call_arguments(module, call).count)
        return false;
    uint32_t index = pick(editor, call_arguments(module, call).count);
    TypeId type = value_type(module, call_argument(call, index));
    if (type != TYPE_METADATA)
        set_call_argument(call, index, pick_value(editor, type));
    return type != TYPE_METADATA;
}

static bool change_callee(Editor *editor) {
    Module *module = editor->module;
    Inst *call = pick_inst(editor, is_call);
    if (!call)
        return false;
    TypeId type = value_type(module, call_callee(call));
    set_call_callee(call, constant_cast(module, OP_bitcast, pick_global(editor, GLOBAL_FUNCTION), type));
    return true;
}

static bool add_bundle(Editor *editor) {
    Module *module = editor->module;
    Inst *call = pick_opcode(editor, OP_call);
    if (!call)
        return false;
    Symbol tag = PICK(editor, SYMBOL_deopt, SYMBOL_funclet, SYMBOL_gc_live, symbol_of(module, "own"));
    Value operand = pick_value(editor, PICK(editor, TYPE_I32, TYPE_TOKEN));
    CallSite *site = call_site_of(module, call);
    List operands =
        list_of(module, list_append(module, list_intern(module, call->operands, call->operand_count), operand));
    inst_set_operands(module, call, operands.items, operands.count);
    site->bundles = list_append(module, list_append(module, site->bundles, tag), 1);
    if (!call_has_bundle(module, call, tag) || !module_may_have_bundle(module, tag) ||
        call_value_count(module, call) != operands.count)
        fail_test("the new bundle is not found");
    return true;
}

static bool has_fixed_operands(const Module *module, const Inst *inst) {
    const OpcodeInfo *info = &opcode_table[inst->opcode];
    return !is_block(module, inst) && info->least_operands && info->least_operands == info->most_operands;
}

static bool drop_operand(Editor *editor) {
    Inst *inst = pick_inst(editor, has_fixed_operands);
    if (inst)
        inst->operand_count--;
    return inst;
}

static bool clear_operand(Editor *editor) {
    Value *operand = pick_operand(editor);
    if (operand)
        *operand = 0;
    return operand;
}

// An alignment, an ordering or a predicate where the syntax has no room for one.
static bool add_stray_part(Editor *editor) {
    Inst *inst = pick_inst(editor, is_instruction);
    uint32_t part = pick(editor, 3);
    if (part == 0 && !inst_is(inst, TAKES_ALIGN))
        inst->alignment = 1;
    else if (part == 1 && !inst_is_atomic(inst))
        inst->ordering = WORD_acquire;
    else if (part == 2 && inst->opcode != OP_icmp)
        inst->operation = WORD_slt;
    else
        return false;
    return true;
}

const Edit instruction_edits[] = {
    {"add-exact", make_add_exact, BREAKS},
    {"icmp-without-predicate", drop_predicate, BREAKS},
    {"two-locals-of-one-name", repeat_name, BREAKS},
    {"change-name", change_name, MAY_BREAK},
    {"toggle-flag", toggle_flag, MAY_BREAK},
    {"change-operation", change_operation, MAY_BREAK},
    {"change-ordering", change_ordering, MAY_BREAK},
    {"change-alignment", change_alignment, MAY_BREAK},
    {"change-opcode", change_opcode, MAY_BREAK},
    {"change-operand", change_operand, MAY_BREAK},
    {"change-operand-type", change_operand_type, MAY_BREAK_UNSEEN},
    {"change-type", change_type, MAY_BREAK_UNSEEN},
    {"change-indices", change_indices, MAY_BREAK_UNSEEN},
    {"change-gep", change_gep, MAY_BREAK},
    {"change-arguments", change_arguments, MAY_BREAK_UNSEEN},
    {"change-argument", change_argument, MAY_BREAK},
    {"change-callee", change_callee, MAY_BREAK},
    {"add-bundle", add_bundle, MAY_BREAK},
    {"use-foreign-local", use_foreign_local, MALFORMS},
    {"drop-operand", drop_operand, MALFORMS},
    {"clear-operand", clear_operand, MALFORMS},
    {"add-stray-part", add_stray_part, MALFORMS},
    {0},
};
