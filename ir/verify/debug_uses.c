// Checks the debug info that globals, instructions and debug records refer to (LLVM's "Source Level Debugging").
#include "ir/damage.h"
#include "ir/verify/debug_info.h"

// Follows a field for as long as it leads to a node of the wanted sort. Each on the way remembers the end in `ends`.
static Value follow_field(DebugCheck *check, IdVector *ends, Value start, Symbol key) {
    enum { NO_END = 1 }; // which is no node
    const Module *module = check->module;
    Value at = start, end = 0;
    while (!(end = side_get(ends, value_index(at)))) {
        const Node *node = node_of(module, at);
        Value next = node_field(module, node, key);
        bool is_last = key == SYMBOL_scope ? node->kind == NODE_DISubprogram : !next;
        bool goes_on =
            key == SYMBOL_scope ? is_local_scope(module, next) : as_node(module, next, NODE_DILocation) != NULL;
        // Until the end is known, this also ends a cycle.
        side_set(module->context, ends, value_index(at), is_last ? at : NO_END);
        at = goes_on && !is_last ? next : at;
    }
    for (; end != NO_END && start != at; start = node_field(module, node_of(module, start), key))
        side_set(module->context, ends, value_index(start), end);
    return end == NO_END ? 0 : end;
}

Value enclosing_subprogram(DebugCheck *check, Value node) {
    return follow_field(check, &check->subprograms, node, SYMBOL_scope);
}

static const Node *subprogram_of(const Module *module, const Global *function) {
    return as_node(module, attachment_find(module, function->attachments, SYMBOL_dbg), NODE_DISubprogram);
}

// `subprogram` is that of the function, or 0.
static void verify_location(DebugCheck *check, Value location, Value subprogram) {
    const Module *module = check->module;
    Value outermost = subprogram ? follow_field(check, &check->outermost_locations, location, SYMBOL_inlinedAt) : 0;
    Value found = outermost ? enclosing_subprogram(check, outermost) : 0;
    expect(check, !found || found == subprogram,
           "this location is in the subprogram '!%u', but its function's is '!%u'", node_of(module, found)->number,
           node_of(module, subprogram)->number);
    if (!found || !field_number(module, node_of(module, location), SYMBOL_atomGroup))
        return;
    Value own = enclosing_subprogram(check, location);
    expect(check, !own || node_field(module, node_of(module, own), SYMBOL_keyInstructions) == term_value(TERM_true),
           "a location with an 'atomGroup' needs a subprogram with 'keyInstructions'");
}

static void verify_assignment_id(DebugCheck *check, Value id, Value function) {
    Value owner = map_get(&check->owners, id);
    expect(check, as_node(check->module, id, NODE_DIAssignID), "an assignment needs a DIAssignID");
    expect(check, !owner || owner == function, "this DIAssignID belongs to another function");
    map_set(check->module->context, &check->owners, id, function);
}

static bool is_described_value(const Module *module, Value value) {
    if (!is_node(value))
        return !is_node_string(value);
    const Node *node = node_of(module, value);
    return node->kind == NODE_WRAPPER || node->kind == NODE_DIArgList ||
           (!node->operand_count && node->kind == NODE_TUPLE) || node->kind == NODE_DIExpression;
}

static bool may_have_entry_value(const Module *module, const Global *function, Value value) {
    uint32_t index = 0;
    FOR_EACH_INST(argument, module, function->arguments) {
        if (argument == value)
            return attributes_find(module, signature_parameter(module, &function->signature, index),
                                   ATTRIBUTE_swiftasync);
        index++;
    }
    return constant_is_undefined(module, value);
}

static void verify_described_parameter(DebugCheck *check, const Global *function, Value variable,
                                       const Node *location) {
    const Module *module = check->module;
    uint32_t number = (uint32_t)field_number(module, node_of(module, variable), SYMBOL_arg);
    if (!number || node_field(module, location, SYMBOL_inlinedAt) || !subprogram_of(module, function))
        return;
    uint64_t key = key_pair(function->body, number);
    Value earlier = map_get(&check->parameters, key);
    expect(check, !earlier || is_same_metadata(module, earlier, variable), "'!%u' and '!%u' both describe argument %u",
           node_of(module, earlier)->number, node_of(module, variable)->number, number);
    map_set(module->context, &check->parameters, key, variable);
}

// A debug record or a call of a debug intrinsic. `operands` are without the location.
static void verify_description(DebugCheck *check, Value function, List operands, Value location) {
    const Module *module = check->module;
    bool is_label = operands.count == 1;
    Value subject = operands.items[is_label ? 0 : DEBUG_VARIABLE];
    if (!expect(check, as_node(module, subject, is_label ? NODE_DILabel : NODE_DILocalVariable),
                "this must describe a %s", is_label ? "DILabel" : "DILocalVariable") ||
        !expect(check, as_node(module, location, NODE_DILocation),
                "a description of a variable or a label needs a DILocation"))
        return;
    Value own = enclosing_subprogram(check, subject), located = enclosing_subprogram(check, location);
    expect(check, !own || !located || is_same_metadata(module, own, located),
           "'!%u' is in the subprogram '!%u', but this location is in '!%u'", node_of(module, subject)->number,
           node_of(module, own)->number, node_of(module, located)->number);
    if (is_label)
        return;
    const Node *expression = as_node(module, operands.items[DEBUG_EXPRESSION], NODE_DIExpression);
    if (!expect(check, expression && is_described_value(module, operands.items[DEBUG_VALUE]),
                "this needs a value, a variable and a DIExpression") ||
        !expression)
        return;
    expect(check,
           !expression->operand_count || !is_entry_value(module, expression) ||
               may_have_entry_value(module, global_of(module, function),
                                    unwrap_metadata(module, operands.items[DEBUG_VALUE])),
           "only a 'swiftasync' argument can have an entry value");
    verify_fragment(check, node_of(module, subject), expression);
    verify_described_parameter(check, global_of(module, function), subject, node_of(module, location));
    if (operands.count <= DEBUG_ADDRESS_EXPRESSION)
        return;
    verify_assignment_id(check, operands.items[DEBUG_ASSIGN_ID], function);
    expect(check,
           is_described_value(module, operands.items[DEBUG_ADDRESS]) &&
               !as_node(module, operands.items[DEBUG_ADDRESS], NODE_DIArgList) &&
               as_node(module, operands.items[DEBUG_ADDRESS_EXPRESSION], NODE_DIExpression),
           "an assignment needs an address, and a DIExpression for it");
}

static void verify_declared_address(DebugCheck *check, Value operand) {
    const Module *module = check->module;
    Value address = unwrap_metadata(module, operand);
    TypeKind kind =
        address && value_tag(address) <= VALUE_LOCAL ? type_kind(module, value_type(module, address)) : TYPE_POINTER;
    expect_from(check, 21, kind == TYPE_POINTER || kind == TYPE_INTEGER,
                "a declared address must be a pointer or an integer");
}

static void verify_call_debug_info(DebugCheck *check, Value function, const Inst *call, Value subprogram) {
    const Module *module = check->module;
    const Global *callee = as_global(module, call_callee(call), GLOBAL_FUNCTION);
    List arguments = call_arguments(module, call);
    Value without_offset[DEBUG_EXPRESSION + 1];
    int64_t offset = 0;
    // LLVM upgrades the llvm.dbg.value that has an offset, or drops it if that is not 0.
    if (callee && callee->intrinsic == INTRINSIC_dbg_value && arguments.count == COUNT_OF(without_offset) + 1) {
        if (!constant_as_integer(module, arguments.items[1], &offset) || offset)
            return;
        for (uint32_t i = 0; i < COUNT_OF(without_offset); i++)
            without_offset[i] = arguments.items[i + (i > 0)];
        arguments = (List){without_offset, COUNT_OF(without_offset)};
    }
    if (callee && intrinsic_is(callee->intrinsic, IS_DEBUG_INFO) &&
        expect(check,
               arguments.count == 1 || arguments.count == DEBUG_EXPRESSION + 1 ||
                   arguments.count == DEBUG_ADDRESS_EXPRESSION + 1,
               "this call has the wrong number of arguments"))
        verify_description(check, function, arguments, call->debug_location);
    if (callee && callee->intrinsic == INTRINSIC_dbg_declare && arguments.count)
        verify_declared_address(check, arguments.items[DEBUG_VALUE]);
    if (call->debug_location || !subprogram || !callee || !subprogram_of(module, callee))
        return;
    bool can_be_inlined = callee->body && !word_is(callee->linkage, IS_INTERPOSABLE) &&
                          types_match(module, callee->value_type, call_site_of(module, call)->signature.type);
    expect_in(check, OLDEST_LLVM, can_be_inlined ? NOW : 15, false,
              "this call needs a '!dbg' location, as both functions have debug info");
}

static void verify_debug_attachments(DebugCheck *check, Value function, const Inst *inst, Value subprogram) {
    const Module *module = check->module;
    List loop = tuple_operands(module, attachment_find(module, inst->attachments, SYMBOL_llvm_loop));
    for (uint32_t i = 1; i < loop.count; i++)
        if (as_node(module, loop.items[i], NODE_DILocation))
            verify_location(check, loop.items[i], subprogram);
    Value id = attachment_find(module, inst->attachments, SYMBOL_DIAssignID);
    if (!id)
        return;
    verify_assignment_id(check, id, function);
    expect(check, inst->opcode == OP_alloca || inst->opcode == OP_store || called_intrinsic(module, inst),
           "only an alloca, a store or a memory intrinsic can have '!DIAssignID'");
}

static void verify_body_debug_info(DebugCheck *check, Value function, Value subprogram) {
    const Module *module = check->module;
    Value last_location = 0;
    FOR_EACH_INST(value, module, global_of(module, function)->body) {
        const Inst *inst = inst_of(module, value);
        bool is_record = inst_form(inst) == FORM_RECORD;
        Value location = is_record ? record_location(inst) : inst->debug_location;
        check->verifier->place = inst->place;
        if (location && location != last_location &&
            expect(check, as_node(module, location, NODE_DILocation),
                   "'!dbg' on an instruction must be a DILocation") &&
            !is_record) {
            verify_location(check, location, subprogram);
            last_location = location;
        }
        if (inst->opcode == OP_phi)
            expect(check, inst_form(inst_of(module, inst->previous)) != FORM_RECORD,
                   "a debug record cannot stand before a phi");
        if (inst->opcode == OP_dbg_declare)
            verify_declared_address(check, inst->operands[DEBUG_VALUE]);
        if (is_record)
            verify_description(check, function, (List){inst->operands, inst->operand_count - 1}, location);
        else if (inst_is(inst, IS_CALL))
            verify_call_debug_info(check, function, inst, subprogram);
        if (inst->attachments)
            verify_debug_attachments(check, function, inst, subprogram);
    }
}

void verify_debug_uses(DebugCheck *check, Value value) {
    const Module *module = check->module;
    const Global *global = global_of(module, value);
    Value subprogram = 0;
    check->verifier->place = global->place;
    check->has_fault = false;
    if (value_damage(module, value))
        return;
    for (uint32_t i = 0; i < attachment_count(module, global->attachments); i++) {
        Attachment attachment = attachment_at(module, global->attachments, i);
        const Node *node = node_of(module, attachment.node);
        if (attachment.kind != SYMBOL_dbg)
            continue;
        if (global->kind != GLOBAL_FUNCTION) {
            expect(check, node->kind == NODE_DIGlobalVariableExpression,
                   "'!dbg' on a variable must be a DIGlobalVariableExpression");
        } else if (!global->body) {
            expect(check, !node->is_distinct, "the '!dbg' of a declaration cannot be 'distinct'");
        } else if (expect(check, !subprogram && node->kind == NODE_DISubprogram && node->is_distinct,
                          "a definition can have one '!dbg', which must be a distinct DISubprogram")) {
            subprogram = attachment.node;
            expect(check, !map_get(&check->owners, subprogram), "'!%u' is the subprogram of '%s' already", node->number,
                   value_string(module, map_get(&check->owners, subprogram)));
            map_set(module->context, &check->owners, subprogram, value);
        }
    }
    verify_body_debug_info(check, value, subprogram);
}
