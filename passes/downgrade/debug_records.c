// Turns debug records into calls of llvm.dbg.*, and gives up the locations that the version cannot express.
#include "ir/verify/debug_versions.h"
#include "passes/downgrade/downgrade.h"

// A view of a record or of a call.
typedef struct {
    Intrinsic kind;
    Value *operands;
    Value location;
} DebugUse;

static bool is_operation_number(const Module *module, Value operand, Term operation) {
    int64_t number = 0;
    return literal_number(module, operand, &number) && number == term_table[operation].number;
}

bool is_expressible(const Downgrade *downgrade, List operations) {
    for (uint32_t i = 0, size = 1; i < operations.count; i += size) {
        int64_t number = 0;
        if (!literal_number(downgrade->module, operations.items[i], &number) ||
            debug_operation_from(number, &size) > downgrade->version)
            return false;
        for (uint32_t j = i; j < i + size && j < operations.count; j++)
            if (term_table[value_as_term(operations.items[j])].versions.from > downgrade->version)
                return false;
    }
    return true;
}

static Value add_inline_node(Module *module, Node shape, const Value *operands, uint32_t count) {
    Value value = make_value(VALUE_NODE, pool_add(module->context, &module->nodes));
    *node_of(module, value) = shape;
    node_set_operands(module, node_of(module, value), operands, count);
    return value;
}

Value make_debug_expression(Module *module, List operations) {
    Node shape = {.kind = NODE_DIExpression, .name = symbol_of(module, "DIExpression"), .place = NO_PLACE};
    return add_inline_node(module, shape, operations.items, operations.count);
}

static Value as_metadata_argument(Module *module, Value operand, Place place) {
    if (value_tag(operand) > VALUE_LOCAL)
        return operand;
    Node shape = {.kind = NODE_WRAPPER, .has_locals = value_tag(operand) == VALUE_LOCAL, .place = place};
    return add_inline_node(module, shape, &operand, 1);
}

// The operations at the end that say which part of the variable is meant; empty for the whole.
static List fragment_of(const Module *module, List operations) {
    for (uint32_t i = 0, size = 1; i < operations.count; i += size) {
        int64_t number = 0;
        literal_number(module, operations.items[i], &number);
        debug_operation_from(number, &size);
        if (i + size == operations.count && is_operation_number(module, operations.items[i], TERM_DW_OP_LLVM_fragment))
            return (List){operations.items + i, size};
    }
    return (List){NULL, 0};
}

static DebugUse read_debug_use(const Module *module, Inst *inst) {
    static const uint16_t kinds[] = {INTRINSIC_dbg_value, INTRINSIC_dbg_declare, INTRINSIC_dbg_value,
                                     INTRINSIC_dbg_assign, INTRINSIC_dbg_label};
    if (inst_form(inst) == FORM_RECORD)
        return (DebugUse){(Intrinsic)kinds[inst->opcode - OP_dbg_value], inst->operands, record_location(inst)};
    Value callee = inst->opcode == OP_call ? call_callee(inst) : 0;
    Intrinsic kind = value_tag(callee) == VALUE_GLOBAL ? global_of(module, callee)->intrinsic : INTRINSIC_NONE;
    if (!intrinsic_is(kind, IS_DEBUG_INFO) ||
        call_arguments(module, inst).count != intrinsic_parameter_count(kind, NEWEST_LLVM))
        return (DebugUse){INTRINSIC_NONE, NULL, 0};
    return (DebugUse){kind, call_argument_slots(inst), inst->debug_location};
}

// One copy of a variable for each place where its function was inlined.
static uint64_t variable_key(const Module *module, const DebugUse *use) {
    const Node *location = as_node(module, use->location, NODE_DILocation);
    return key_pair(use->operands[DEBUG_VARIABLE], location ? node_field(module, location, SYMBOL_inlinedAt) : 0);
}

// An assignment that is linked to an alloca, and covers a whole variable, tells where that variable lives. Without
// assignment tracking it must be declared there, or the stores that are left would not show in it.
void find_homed_variables(Downgrade *downgrade, const Global *function) {
    Module *module = downgrade->module;
    if (!downgrade->has_lost_assignments)
        return;
    map_free(module->context, &downgrade->homed_variables);
    FOR_EACH_INST(value, module, function->body) {
        DebugUse use = read_debug_use(module, inst_of(module, value));
        if (use.kind != INTRINSIC_dbg_assign)
            continue;
        const Inst *home = as_inst(module, unwrap_metadata(module, use.operands[DEBUG_ADDRESS]), OP_alloca);
        if (home && attachment_find(module, home->attachments, SYMBOL_DIAssignID) == use.operands[DEBUG_ASSIGN_ID] &&
            !expression_elements(module, use.operands[DEBUG_EXPRESSION]).count &&
            !map_get(&downgrade->homed_variables, variable_key(module, &use)))
            map_set(module->context, &downgrade->homed_variables, variable_key(module, &use), value);
    }
}

// False if the assignment goes.
static bool untrack_assignment(Downgrade *downgrade, DebugUse *use, Value value) {
    Value home = map_get(&downgrade->homed_variables, variable_key(downgrade->module, use));
    use->kind = home ? INTRINSIC_dbg_declare : INTRINSIC_dbg_value;
    if (home == value) {
        use->operands[DEBUG_VALUE] = use->operands[DEBUG_ADDRESS];
        use->operands[DEBUG_EXPRESSION] = use->operands[DEBUG_ADDRESS_EXPRESSION];
    }
    tally_construct(downgrade, TREATMENT_RESPELLED, "a tracked assignment");
    return !home || home == value;
}

// A list of one value, which the expression names first and only there, needs no list.
static bool unlist_value(Downgrade *downgrade, Value *value, Value *expression) {
    Module *module = downgrade->module;
    const Node *list = as_node(module, *value, NODE_DIArgList);
    List operations = expression_elements(module, *expression);
    if (!list || list->operand_count != 1 || operations.count < 2 ||
        !is_operation_number(module, operations.items[0], TERM_DW_OP_LLVM_arg))
        return false;
    operations = (List){operations.items + 2, operations.count - 2};
    if (!is_expressible(downgrade, operations))
        return false;
    *value = *list->operands;
    *expression = make_debug_expression(module, operations);
    tally_construct(downgrade, TREATMENT_RESPELLED, "DIArgList");
    return true;
}

// The record stays, since it also ends the location that came before it.
static void give_up_if_lost(Downgrade *downgrade, Value *value, Value *expression, TypeId type) {
    Module *module = downgrade->module;
    if ((!is_lost_node(downgrade, *value) && !is_lost_node(downgrade, *expression)) ||
        unlist_value(downgrade, value, expression))
        return;
    *value = constant_simple(module, CONSTANT_UNDEF, type);
    *expression = make_debug_expression(module, fragment_of(module, expression_elements(module, *expression)));
    tally_construct(downgrade, TREATMENT_DROPPED, "the location of a variable");
}

// Some calls must be followed by `ret`, and nothing but phis can precede a pad.
static bool can_be_call(const Module *module, const Inst *record) {
    const Inst *next = inst_of(module, record->next), *previous = inst_of(module, record->previous);
    if (previous->opcode == OP_bitcast)
        previous = inst_of(module, previous->previous);
    if (previous->opcode == OP_call && (previous->operation == WORD_musttail ||
                                        called_intrinsic(module, previous) == INTRINSIC_experimental_deoptimize))
        return false;
    // Only the first records of a block can stand before its pad.
    while ((previous->opcode == OP_block || previous->opcode == OP_phi) && inst_form(next) == FORM_RECORD)
        next = inst_of(module, next->next);
    return !inst_is(next, IS_PAD) && next->opcode != OP_phi;
}

static void write_as_call(Downgrade *downgrade, Inst *inst, const DebugUse *use) {
    Module *module = downgrade->module;
    Value *callee = &downgrade->debug_intrinsics[use->kind - INTRINSIC_dbg_addr];
    uint32_t count = use->kind == INTRINSIC_dbg_label ? 1 : use->kind == INTRINSIC_dbg_assign ? 6 : 3;
    if (!*callee) {
        TypeId types[] = {TYPE_METADATA, TYPE_METADATA, TYPE_METADATA, TYPE_METADATA, TYPE_METADATA, TYPE_METADATA};
        *callee = declare_intrinsic(downgrade, use->kind, type_function(module, TYPE_VOID, types, count, false));
    }
    if (inst->opcode != OP_call) {
        tally_construct(downgrade, TREATMENT_RESPELLED, "a debug record");
        inst->opcode = OP_call;
        inst->call_site = pool_add(module->context, &module->call_sites);
        inst->debug_location = use->location;
    }
    // A record's last operand is its location, which leaves room for the callee.
    for (uint32_t i = count; i--;)
        inst->operands[i + 1] = as_metadata_argument(module, use->operands[i], inst->place);
    inst->operand_count = count + 1;
    set_call_callee(inst, *callee);
    CallSite *site = call_site_of(module, inst);
    *site = (CallSite){.signature = site->signature, .argument_count = count};
    site->signature.type = global_of(module, *callee)->value_type;
}

void downgrade_debug_record(Downgrade *downgrade, Value value) {
    Module *module = downgrade->module;
    Inst *inst = inst_of(module, value);
    DebugUse use = read_debug_use(module, inst);
    if (!use.kind) {
        // Newer versions drop a call that does not fit its declaration.
        const Global *callee = inst->opcode == OP_call ? global_of(module, call_callee(inst)) : NULL;
        if (callee && callee->value_type != call_site_of(module, inst)->signature.type)
            builder_remove(&downgrade->builder, value);
        return;
    }
    if (use.kind == INTRINSIC_dbg_label && downgrade->version < FIRST_DEBUG_LABELS && !downgrade->was_readable) {
        tally_construct(downgrade, TREATMENT_DROPPED, "the place of a source label");
        builder_remove(&downgrade->builder, value);
        return;
    }
    bool is_record = inst->opcode != OP_call;
    bool becomes_call = is_record && opcode_table[OP_dbg_value].versions.from > downgrade->version;
    // Newer versions drop a call that names no variable in silence, and older ones warn.
    bool is_empty = use.kind != INTRINSIC_dbg_label &&
                    !as_node(module, use.operands[DEBUG_VARIABLE], NODE_DILocalVariable) && !is_record &&
                    !downgrade->was_readable;
    if (is_empty || (becomes_call && !can_be_call(module, inst)) ||
        (use.kind == INTRINSIC_dbg_assign && downgrade->has_lost_assignments &&
         !untrack_assignment(downgrade, &use, value))) {
        builder_remove(&downgrade->builder, value);
        return;
    }
    if (downgrade->has_lost_nodes && use.kind != INTRINSIC_dbg_label) {
        TypeId pointer = type_pointer(module, TYPE_I8, 0);
        give_up_if_lost(downgrade, &use.operands[DEBUG_VALUE], &use.operands[DEBUG_EXPRESSION],
                        use.kind == INTRINSIC_dbg_value || use.kind == INTRINSIC_dbg_assign ? TYPE_I1 : pointer);
        if (use.kind == INTRINSIC_dbg_assign)
            give_up_if_lost(downgrade, &use.operands[DEBUG_ADDRESS], &use.operands[DEBUG_ADDRESS_EXPRESSION], pointer);
    }
    if (becomes_call || (!is_record && downgrade->has_lost_nodes)) {
        write_as_call(downgrade, inst, &use);
    } else if (opcode_table[inst->opcode].versions.from > downgrade->version) {
        tally_construct(downgrade, TREATMENT_RESPELLED, opcode_table[inst->opcode].name);
        inst->opcode = OP_dbg_value;
    }
}
