// The queries that any value answers: its kind, type, name, operands, users and text.
#include "api/edit.h"
#include "printer/print.h"

irtx_value_kind irtx_get_value_kind(irtx_module *module, irtx_value value) {
    Value found = value ? find_value(module, value, WANT_ANY) : 0;
    return found ? kind_of_value(module->module, found) : IRTX_NO_VALUE;
}

irtx_type irtx_type_of(irtx_module *module, irtx_value value) {
    Value found = find_value(module, value, WANT_ANY);
    return type_for_caller(module, found ? value_type(module->module, found) : 0);
}

int irtx_is_constant(irtx_module *module, irtx_value value) {
    irtx_value_kind kind = irtx_get_value_kind(module, value);
    return kind >= IRTX_GLOBAL_VARIABLE && kind < IRTX_INLINE_ASM;
}

const char *irtx_get_value_name(irtx_module *module, irtx_value value) {
    Value found = find_value(module, value, WANT_ANY);
    if (value_tag(found) == VALUE_GLOBAL)
        return symbol_for_caller(module, global_of(module->module, found)->name);
    return value_tag(found) == VALUE_LOCAL ? symbol_for_caller(module, inst_of(module->module, found)->name) : NULL;
}

uint32_t caller_operand_count(const Module *module, Value user) {
    if (value_tag(user) == VALUE_GLOBAL)
        return global_of(module, user)->initializer != 0;
    return as_inst(module, user, OP_phi) ? phi_count(inst_of(module, user)) : slot_count(module, user);
}

uint32_t slot_of_operand(const Module *module, Value user, uint32_t index) {
    if (value_tag(user) != VALUE_LOCAL)
        return index;
    const Inst *inst = inst_of(module, user);
    if (inst_is(inst, IS_CALL))
        return (index + 1) % inst->operand_count;
    if (inst->opcode == OP_switch)
        return index / 2 + index % 2 * (inst->operand_count / 2);
    return inst->opcode == OP_phi ? 2 * index : index;
}

size_t irtx_get_num_operands(irtx_module *module, irtx_value user) {
    Value found = find_value(module, user, WANT_ANY);
    return found ? caller_operand_count(module->module, found) : 0;
}

irtx_value irtx_get_operand(irtx_module *module, irtx_value user, size_t index) {
    Value found = find_value(module, user, WANT_ANY);
    if (!found || !is_in_range(module, index, caller_operand_count(module->module, found), "operand"))
        return 0;
    uint32_t slot = slot_of_operand(module->module, found, (uint32_t)index);
    return value_for_caller(module, *slot_address(module->module, found, slot));
}

size_t irtx_get_num_uses(irtx_module *module, irtx_value value) {
    Value found = find_value(module, value, WANT_ANY);
    return found ? facts_of(module, found)->uses.count : 0;
}

irtx_value irtx_get_user(irtx_module *module, irtx_value value, size_t use) {
    Value found = find_value(module, value, WANT_ANY);
    if (!found || !is_in_range(module, use, facts_of(module, found)->uses.count, "use"))
        return 0;
    return value_for_caller(module, facts_of(module, found)->uses.items[use].user);
}

typedef struct {
    irtx_module *handle;
    Output output;
} PieceKeeper;

static void keep_piece(void *data, Value piece) {
    PieceKeeper *keeper = data;
    irtx_module *handle = keeper->handle;
    Text text = {keeper->output.start, keeper->output.size};
    text.size -= text.data[text.size - 1] == '\n';
    while (text.data[0] == ' ')
        text = (Text){text.data + 1, text.size - 1};
    side_set(handle->index_context, &handle->index->instruction_texts, value_index(piece),
             intern_copy(&handle->module->interner, text));
    keeper->output.size = 0;
}

static Text printed_instruction(irtx_module *handle, Value function, Value inst) {
    Index *index = handle->index;
    if (index->printed_function != function) {
        PieceKeeper keeper = {handle, {.context = &handle->context}};
        index->printed_function = 0;
        print_piecemeal(handle->module, function, &keeper.output, keep_piece, &keeper);
        context_free(&handle->context, keeper.output.start);
        index->printed_function = function;
    }
    return symbol_text(handle->module, side_get(&index->instruction_texts, value_index(inst)));
}

// The printer takes whole functions. So the value is printed as what a function returns that is not in the module.
static Text printed_operand(irtx_module *handle, Value value) {
    Module *module = handle->module;
    Index *index = handle->index;
    if (!index->scratch_function) {
        Value function = make_value(VALUE_GLOBAL, pool_add(module->context, &module->globals));
        Builder builder = {0};
        global_of(module, function)->place = NO_PLACE;
        builder_define(&builder, module, global_of(module, function));
        build_inst(&builder, OP_ret, TYPE_VOID, (Value[]){constant_integer(module, TYPE_I1, 0)}, 1);
        index->scratch_function = function;
    }
    Value ret = inst_of(module, global_of(module, index->scratch_function)->body)->next;
    Value idle = ret_value(inst_of(module, ret));
    set_ret_value(inst_of(module, ret), value);
    index->printed_function = 0;
    Text text = printed_instruction(handle, index->scratch_function, ret);
    set_ret_value(inst_of(module, ret), idle);
    text_split(&text, ' ');
    return text;
}

// An instruction's number is the first word of its line, and a block's line is its name.
static void put_local_operand(irtx_module *handle, Output *output, Value local) {
    const Module *module = handle->module;
    const Inst *record = inst_of(module, local);
    put_type(output, module, record->type);
    put_char(output, ' ');
    if (record->name) {
        put_char(output, '%');
        put_name(output, module, record->name);
    } else if (record->opcode == OP_argument) {
        uint32_t number = 0;
        for (Value before = record->previous; before; before = inst_of(module, before)->previous)
            number += !inst_of(module, before)->name;
        put_format(output, "%%%u", number);
    } else if (function_around(handle, local)) {
        Text line = printed_instruction(handle, function_around(handle, local), local);
        put_text(output, text_split(&line, ' '));
    }
}

static void put_any_operand(irtx_module *handle, Output *output, Value value) {
    const Node *node = value_tag(value) == VALUE_NODE ? node_of(handle->module, value) : NULL;
    if (value_tag(value) == VALUE_LOCAL) {
        put_local_operand(handle, output, value);
    } else if (node && node->has_locals) {
        put_string(output, node->kind == NODE_WRAPPER ? "metadata " : "metadata !DIArgList(");
        for (uint32_t i = 0; i < node->operand_count; i++) {
            put_string(output, i ? ", " : "");
            put_any_operand(handle, output, node->operands[i]);
        }
        put_string(output, node->kind == NODE_WRAPPER ? "" : ")");
    } else {
        put_text(output, printed_operand(handle, value));
    }
}

static void print_for_caller(irtx_module *handle, Request *request) {
    Value value = require_value_handle(handle, request->target, WANT_ANY);
    irtx_value_kind kind = kind_of_value(handle->module, value);
    Output output = {.context = &handle->context};
    if (kind == IRTX_INSTRUCTION || kind == IRTX_DBG_RECORD)
        put_text(&output, printed_instruction(handle, function_around(handle, value), value));
    else
        put_any_operand(handle, &output, value);
    request->text_result = keep_output(handle, &output);
}

const char *irtx_print_value_to_string(irtx_module *module, irtx_value value) {
    return text_from_request(module, print_for_caller, &(Request){.target = value});
}
