// Runs a request, and holds the small steps that many edits take.
#include "api/edit.h"

typedef struct {
    RequestWork *work;
    Request *request;
} RequestCall;

static void call_request_work(irtx_module *handle, void *data) {
    const RequestCall *call = data;
    call->work(handle, call->request);
}

irtx_status run_request(irtx_module *handle, RequestWork *work, Request *request) {
    if (!has_index(handle))
        return IRTX_ERROR;
    handle->items.count = 0;
    irtx_status status = guarded_call(handle, STAGE_PARSED, call_request_work, &(RequestCall){work, request});
    if (status != IRTX_OK && handle->context.is_out_of_memory)
        handle->stage = STAGE_BROKEN;
    return status;
}

irtx_status edit_module(irtx_module *handle, RequestWork *work, Request *request) {
    if (run_request(handle, work, request) != IRTX_OK)
        return IRTX_ERROR;
    handle->stage = STAGE_PARSED;
    handle->was_ever_edited = handle->has_unverified_edits = true;
    handle->has_current_annotations = false;
    handle->index->printed_function = 0;
    module_drop_descriptions(handle->module);
    return IRTX_OK;
}

irtx_value value_from_edit(irtx_module *handle, RequestWork *work, Request *request) {
    return edit_module(handle, work, request) == IRTX_OK ? value_for_caller(handle, request->result) : 0;
}

irtx_value value_from_request(irtx_module *handle, RequestWork *work, Request *request) {
    return run_request(handle, work, request) == IRTX_OK ? value_for_caller(handle, request->result) : 0;
}

irtx_type type_from_request(irtx_module *handle, RequestWork *work, Request *request) {
    return type_for_caller(handle, run_request(handle, work, request) == IRTX_OK ? request->type_result : 0);
}

const char *text_from_request(irtx_module *handle, RequestWork *work, Request *request) {
    return run_request(handle, work, request) == IRTX_OK ? request->text_result : NULL;
}

Builder builder_for(irtx_module *handle, Value function) {
    Builder builder = {0};
    builder_start(&builder, handle->module, global_of(handle->module, function));
    return builder;
}

// Each function keeps the builder's table of its names, so that it is filled only once.
void name_local(irtx_module *handle, Value local, const char *name) {
    Index *index = handle->index;
    Inst *inst = inst_of(handle->module, local);
    Value function = function_around(handle, local);
    Facts *facts = facts_to_change(handle, function);
    if (facts->names && inst->name)
        map_set(&handle->context, &index->local_names.items[facts->names - 1], inst->name, 0);
    inst->name = 0;
    if (!name || !*name || inst->type == TYPE_VOID)
        return;
    if (!facts->names) {
        vector_push(handle->index_context, &index->local_names, (Map){0});
        facts->names = index->local_names.count;
    }
    Map *names = &index->local_names.items[facts->names - 1];
    Builder builder = builder_for(handle, function);
    builder.names = *names;
    *names = (Map){0}; // if memory runs out, the table may have moved
    builder_name_after(&builder, local, symbol_of(handle->module, name), "");
    *names = builder.names;
}

void require_visible_in(irtx_module *handle, Value value, Value function) {
    const Module *module = handle->module;
    if (value_tag(value) == VALUE_STRING)
        fail(&handle->context, "a field's string cannot be an operand; make one with irtx_md_string()");
    if (value_tag(value) == VALUE_LOCAL && function_around(handle, value) != function)
        fail(&handle->context, "this value belongs to '%s', and cannot be used outside it",
             value_string(module, function_around(handle, value)));
    if (value_type(module, value) == TYPE_VOID)
        fail(&handle->context, "a '%s' that gives no value cannot be an operand",
             opcode_table[inst_of(module, value)->opcode].name);
}

Value require_operand_handle(irtx_module *handle, irtx_value operand, const Inst *inst, Value function) {
    Value value = require_value_handle(handle, operand, WANT_OPERAND);
    require_visible_in(handle, value, function);
    if (value_type(handle->module, value) == TYPE_METADATA && !inst_is(inst, IS_CALL))
        fail(&handle->context, "only a call can have metadata as an operand");
    return value;
}

Value fit_to_type(irtx_module *handle, Value value, TypeId type) {
    Module *module = handle->module;
    TypeId own = value_type(module, value);
    bool is_match = types_match(module, own, type);
    if (own == type || (is_match && has_opaque_pointers(module)))
        return value;
    if (is_match && value_is_constant(value) && type_is_pointer(module, type) &&
        !as_constant(module, value, CONSTANT_ASM))
        return constant_cast(module, OP_bitcast, value, type);
    fail(&handle->context, "expected a value of the type '%s', not '%s'%s", type_string(module, type),
         type_string(module, own), is_match ? "; add a bitcast" : "");
}

void store_in_slot(irtx_module *handle, Value user, uint32_t slot, Value value) {
    *slot_address(handle->module, user, slot) = value;
    note_slot(handle, user, slot);
    if (as_inst(handle->module, value, OP_block) && terminator_of(handle, user))
        facts_to_change(handle, function_around(handle, user))->has_dominators = false;
}

static void rename_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Value value = require_value_handle(handle, request->target, WANT_REPLACEABLE);
    const char *name = request->name;
    if (value_tag(value) == VALUE_LOCAL) {
        name_local(handle, value, name);
        return;
    }
    Global *global = global_of(module, value);
    if (global->is_undeclared)
        fail(&handle->context, "'%s' has no declaration, so it must keep its name", value_string(module, value));
    global_rename(module, value, name && *name ? symbol_of(module, name) : 0);
}

irtx_status irtx_set_value_name(irtx_module *module, irtx_value value, const char *name) {
    return edit_module(module, rename_for_caller, &(Request){.target = value, .name = name});
}
