// Respells constants: poison, splats, the newer spellings of floats, and the flags of expressions.
#include "ir/decimal/decimal.h"
#include "ir/remap.h"
#include "passes/downgrade/downgrade.h"

static const Version first_with_constant[CONSTANT_ASM + 1] = {
#define FORM(id, name, from, until, advice)
#define INSTEAD(keyword, advice)
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from) [CONSTANT_##kind] = (from),
#include "ir/dialect/forms.def"
};

// 0 if irtx cannot work out the bits.
static Value float_as_bits(Module *module, const Constant *number) {
    const char *spelling = float_bits_spelling(module, number);
    if (!spelling)
        return 0;
    Constant shape = {.kind = CONSTANT_FLOAT, .type = number->type, .place = number->place};
    shape.text = symbol_of(module, spelling);
    return constant_intern(module, &shape);
}

Value float_from_spelling(Module *module, TypeId type, const char *spelling) {
    Constant shape = {.kind = CONSTANT_FLOAT, .type = type_scalar(module, type), .place = NO_PLACE};
    shape.text = symbol_of(module, spelling);
    Value scalar = float_as_bits(module, &shape);
    return type_is_vector(module, type) ? constant_splat(module, type, scalar) : scalar;
}

static bool has_late_form(Downgrade *downgrade, const Constant *constant) {
    if (constant->kind == CONSTANT_FLOAT)
        return is_new_float_spelling(symbol_text(downgrade->module, constant->text)) ||
               (downgrade->has_inexact_decimals && is_inexact_decimal(downgrade->module, constant));
    if (constant->kind == CONSTANT_EXPRESSION)
        return constant->flags & ~FLAG(inbounds) || constant->inrange_operand ||
               (constant->opcode == OP_getelementptr && constant->inrange) || constant->opcode == OP_ptrtoaddr ||
               constant->opcode == OP_fneg;
    if (constant->kind == CONSTANT_DSO_LOCAL_EQUIVALENT)
        return downgrade->version < FIRST_EARLY_EQUIVALENT;
    return first_with_constant[constant->kind] > downgrade->version;
}

static Value downgrade_expression(Downgrade *downgrade, const Constant *constant) {
    Module *module = downgrade->module;
    Constant shape = *constant;
    Inst view = expression_as_inst(module, constant);
    view.place = constant->place;
    shape.flags = downgrade_flags(downgrade, &view);
    if ((shape.inrange_operand && lacks_form(downgrade, SYNTAX_inrange_index)) ||
        (shape.opcode == OP_getelementptr && shape.inrange && lacks_form(downgrade, SYNTAX_inrange_bounds))) {
        tally_construct(downgrade, TREATMENT_DROPPED, "inrange");
        shape.inrange_operand = 0;
        shape.inrange = 0;
    }
    if (opcode_table[shape.opcode].versions.from > downgrade->version) {
        tally_construct(downgrade, TREATMENT_RESPELLED, opcode_table[shape.opcode].name);
        if (shape.opcode == OP_fneg) {
            Value operands[] = {float_from_spelling(module, shape.type, "-0.0"), cast_source(&view)};
            shape.operands = constant_operand_list(module, operands, 2);
        }
        shape.opcode = shape.opcode == OP_fneg ? OP_fsub : OP_ptrtoint;
    }
    return constant_intern(module, &shape);
}

static Value downgrade_constant(void *data, Value original, Value mapped) {
    (void)original;
    Downgrade *downgrade = data;
    Module *module = downgrade->module;
    const Constant *constant = value_tag(mapped) == VALUE_CONSTANT ? constant_of(module, mapped) : NULL;
    if (!constant || !has_late_form(downgrade, constant))
        return mapped;
    switch (constant->kind) {
    case CONSTANT_EXPRESSION:
        return downgrade_expression(downgrade, constant);
    case CONSTANT_FLOAT: {
        Value bits = float_as_bits(module, constant);
        if (!bits)
            refuse_construct(downgrade, constant->place, "this spelling of a ppc_fp128", NEWEST_LLVM);
        tally_construct(downgrade, TREATMENT_RESPELLED, "a float");
        return bits ? bits : constant_simple(module, CONSTANT_UNDEF, constant->type);
    }
    case CONSTANT_POISON:
        tally_construct(downgrade, TREATMENT_RESPELLED, "poison");
        return constant_simple(module, CONSTANT_UNDEF, constant->type);
    case CONSTANT_SPLAT:
        tally_construct(downgrade, TREATMENT_RESPELLED, "splat");
        return constant_splat(module, constant->type, constant_operands(module, mapped).items[0]);
    case CONSTANT_NO_CFI:
        warn_of_approximation(downgrade, constant->place, "no_cfi", "this may become the address of a jump table");
        return wrapped_function(module, mapped);
    case CONSTANT_DSO_LOCAL_EQUIVALENT: {
        const Global *function = global_of(module, wrapped_function(module, mapped));
        if (!global_is_local(function) && function->preemption != WORD_dso_local && !function->visibility)
            refuse_construct(downgrade, constant->place, "'dso_local_equivalent' of a function that is not local",
                             FIRST_EARLY_EQUIVALENT);
        tally_construct(downgrade, TREATMENT_RESPELLED, "dso_local_equivalent");
        return wrapped_function(module, mapped);
    }
    default:
        return mapped;
    }
}

static bool is_float_spelling(const TextForm *found) {
    return found->form == SYNTAX_inexact_decimal || found->form == SYNTAX_wide_decimal;
}

bool has_float_spellings(const Module *module) {
    for (uint32_t i = 0; i < module->text_forms.count; i++)
        if (is_float_spelling(&module->text_forms.items[i]))
            return true;
    return false;
}

// The notes on the spellings of floats would outlive them.
static void forget_float_spellings(Module *module) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->text_forms.count; i++)
        if (!is_float_spelling(&module->text_forms.items[i]))
            module->text_forms.items[count++] = module->text_forms.items[i];
    module->text_forms.count = count;
}

// This is asked of every operand, so it does without branches: constant 0 stands in for any other value.
static bool holds_late_constant(const Downgrade *downgrade, List values) {
    bool holds = false;
    for (uint32_t i = 0; i < values.count; i++)
        holds |= downgrade->late_constants
                     .items[value_index(values.items[i]) * (value_tag(values.items[i]) == VALUE_CONSTANT)];
    return holds;
}

// Takes in the constants that are new. Each comes after its operands in the pool.
static void find_late_constants(Downgrade *downgrade) {
    Module *module = downgrade->module;
    for (uint32_t index = downgrade->late_constants.count; index < module->constants.count; index++) {
        const Constant *constant = pool_at(&module->constants, index);
        bool is_late =
            has_late_form(downgrade, constant) ||
            (downgrade->has_late_constants && holds_late_constant(downgrade, list_of(module, constant->operands)));
        vector_push(module->context, &downgrade->late_constants, is_late);
        downgrade->has_late_constants |= is_late;
    }
}

void find_late_constant_users(Downgrade *downgrade, Value global) {
    Module *module = downgrade->module;
    const Global *record = global_of(module, global);
    find_late_constants(downgrade);
    if (!downgrade->has_late_constants)
        return;
    Value own[] = {record->initializer, record->prefix, record->prologue, record->personality};
    if (holds_late_constant(downgrade, (List){own, COUNT_OF(own)}))
        vector_push(module->context, &downgrade->late_constant_users, global);
    FOR_EACH_INST(value, module, record->body) {
        if (holds_late_constant(downgrade, inst_operands(inst_of(module, value))))
            vector_push(module->context, &downgrade->late_constant_users, value);
    }
}

void downgrade_constants(Downgrade *downgrade) {
    Module *module = downgrade->module;
    IdVector *users = &downgrade->late_constant_users;
    forget_float_spellings(module);
    find_late_constants(downgrade);
    List nodes = downgrade->has_late_constants ? nodes_with_values(downgrade) : (List){NULL, 0};
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Node *node = node_of(module, nodes.items[i]);
        if (node->kind && holds_late_constant(downgrade, (List){node->operands, node->operand_count}))
            vector_push(module->context, users, nodes.items[i]);
    }
    if (users->count)
        map_constants_of_users(module, (List){users->items, users->count}, downgrade_constant, downgrade);
}
