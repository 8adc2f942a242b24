// The insertion point, and the checks that an instruction passes before it goes there.
#include "api/insertion.h"

#include "ir/target/layout.h"
#include "ir/verify/rules.h"

static void set_insertion_point(irtx_module *handle, Value block, Value before) {
    Index *index = handle->index;
    if (before)
        index->debug_location = inst_of(handle->module, before)->debug_location;
    else if (function_around(handle, block) != function_around(handle, index->block))
        index->debug_location = 0;
    index->block = block;
    index->before = before;
}

irtx_status irtx_position_at_end(irtx_module *module, irtx_value block) {
    Value found = find_value(module, block, WANT_BLOCK);
    if (found)
        set_insertion_point(module, found, 0);
    else if (module && module->index)
        module->index->block = module->index->before = 0; // so that what follows is not built in the wrong place
    return found ? IRTX_OK : IRTX_ERROR;
}

irtx_status irtx_position_before(irtx_module *module, irtx_value instruction) {
    Value found = find_value(module, instruction, WANT_INSTRUCTION);
    if (module && module->index)
        set_insertion_point(module, facts_of(module, found)->parent, found);
    return found ? IRTX_OK : IRTX_ERROR;
}

irtx_status irtx_position_at_start(irtx_module *module, irtx_value block) {
    if (irtx_position_at_end(module, block) != IRTX_OK)
        return IRTX_ERROR;
    Value found = module->index->block, end = block_after(module, found);
    for (Value value = inst_of(module->module, found)->next; value != end;) {
        const Inst *inst = inst_of(module->module, value);
        if (inst->opcode == OP_catchswitch) {
            set_insertion_point(module, 0, 0);
            refuse_request(module, "nothing can be inserted into a block with a 'catchswitch'");
            return IRTX_ERROR;
        }
        if (inst->opcode != OP_phi && inst_form(inst) != FORM_RECORD && !inst_is(inst, IS_PAD)) {
            set_insertion_point(module, found, value);
            break;
        }
        value = inst->next;
    }
    return IRTX_OK;
}

irtx_value irtx_get_insert_block(irtx_module *module) {
    return has_index(module) ? value_for_caller(module, module->index->block) : 0;
}

static void set_location_for_caller(irtx_module *handle, Request *request) {
    Value location = request->value ? require_value_handle(handle, request->value, WANT_NODE) : 0;
    if (location && !as_node(handle->module, location, NODE_DILocation))
        fail(&handle->context, "a debug location must be a '!DILocation'");
    handle->index->debug_location = location;
}

irtx_status irtx_set_current_debug_location(irtx_module *module, irtx_value location) {
    return run_request(module, set_location_for_caller, &(Request){.value = location});
}

static Value insertion_function(irtx_module *handle) {
    if (!handle->index->block)
        fail(&handle->context, "there is no insertion point; set one with irtx_position_at_end() or its kin");
    return facts_of(handle, handle->index->block)->parent;
}

// A phi or a pad goes in front of the debug records at the insertion point, and all else behind them.
static Builder builder_at_insertion_point(irtx_module *handle, const Inst *inst) {
    const Module *module = handle->module;
    const Index *index = handle->index;
    Builder builder = builder_for(handle, insertion_function(handle));
    builder.after = index->before ? inst_of(module, index->before)->previous : facts_of(handle, index->block)->last;
    while ((inst->opcode == OP_phi || inst_is(inst, IS_PAD)) &&
           inst_form(inst_of(module, builder.after)) == FORM_RECORD)
        builder.after = inst_of(module, builder.after)->previous;
    builder.debug_location = index->debug_location;
    return builder;
}

static void enrol_instruction(irtx_module *handle, Value inst) {
    inst_of(handle->module, inst)->place = new_built_place(handle, insertion_function(handle));
    index_add_to_block(handle, inst, handle->index->block);
    note_slots(handle, inst);
}

// Inserts a record that is like `model`. `site` is that of a call.
static Value insert_like(irtx_module *handle, const Inst *model, CallSite site, const char *name) {
    Builder builder = builder_at_insertion_point(handle, model);
    Value value = build_inst(&builder, model->opcode, model->type, model->operands, model->operand_count);
    Inst *inst = inst_of(handle->module, value), built = *inst;
    *inst = *model;
    inst->name = 0;
    inst->operands = built.operands;
    inst->previous = built.previous;
    inst->next = built.next;
    if (inst_is(inst, IS_CALL)) {
        inst->call_site = built.call_site;
        *call_site_of(handle->module, inst) = site;
    }
    enrol_instruction(handle, value);
    name_local(handle, value, name);
    return value;
}

static void gather_operands(irtx_module *handle, const Recipe *recipe, Inst *inst) {
    Value function = insertion_function(handle);
    for (size_t run = 0; run < COUNT_OF(recipe->operands); run++) {
        uint32_t count = require_array(handle, recipe->operands[run].items, recipe->operands[run].count);
        for (uint32_t i = 0; i < count; i++) {
            Value operand = require_operand_handle(handle, recipe->operands[run].items[i], inst, function);
            vector_push(&handle->context, &handle->items, operand);
        }
    }
    inst->operands = handle->items.items;
    inst->operand_count = handle->items.count;
    uint32_t first_successor = inst->operand_count - inst_successors(handle->module, inst).count;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        bool is_block = as_inst(handle->module, inst->operands[i], OP_block);
        if (is_block != (i >= first_successor))
            fail(&handle->context,
                 is_block ? "this '%s' needs a value where it has a block"
                          : "this '%s' needs a block where it has another value",
                 opcode_table[inst->opcode].name);
    }
}

// Checks share one call site that no instruction has: that with the index 0.
static void describe_built_call(irtx_module *handle, const Recipe *recipe, Inst *call) {
    const Module *module = handle->module;
    TypeId type = require_styled_type(handle, recipe->type);
    if (type_kind(module, type) != TYPE_FUNCTION)
        fail(&handle->context, "a call needs a function type, not '%s'", type_string(module, type));
    CallSite *site = call_site_of(module, call);
    *site = (CallSite){.signature.type = type, .argument_count = (uint32_t)recipe->operands[1].count};
    const Global *callee = called_function(module, call);
    if (callee) {
        site->signature.convention = callee->signature.convention;
        site->signature.convention_name = callee->signature.convention_name;
    }
    call->type = type_of(module, type)->element;
}

static void describe_types(irtx_module *handle, const Recipe *recipe, Inst *inst) {
    Module *module = handle->module;
    switch (inst_form(inst)) {
    case FORM_CALL:
    case FORM_INVOKE:
        describe_built_call(handle, recipe, inst);
        return;
    case FORM_ALLOCA:
        inst->allocated_type = require_styled_type(handle, recipe->type);
        inst->type = checked_pointer_type(handle, inst->allocated_type, module->layout->alloca_address_space);
        return;
    case FORM_CAST:
    case FORM_LOAD:
    case FORM_PHI:
    case FORM_VA_ARG:
    case FORM_LANDINGPAD:
        inst->type = require_styled_type(handle, recipe->type);
        check_type_role(module, inst->type, inst->type == TYPE_TOKEN ? ROLE_RESULT : ROLE_FIELD, NO_PLACE);
        return;
    case FORM_GEP:
        inst->source_type = require_styled_type(handle, recipe->type);
        check_type_role(module, inst->source_type, ROLE_FIELD, NO_PLACE);
        break;
    case FORM_AGGREGATE:
        inst->indices = list_intern(module, &recipe->index, 1);
        break;
    default:
        break;
    }
    inst->type = inst_result_type(module, inst);
    if (!inst->type)
        reject_operands(module, inst);
}

// The type that an operand must have exactly where pointers are typed, or 0 if any will do.
static TypeId exact_operand_type(irtx_module *handle, const Inst *inst, uint32_t slot) {
    Module *module = handle->module;
    TypeId own = operand_type(module, inst, slot), pointee = 0;
    if (inst_is(inst, IS_CALL)) {
        TypeId type = call_site_of(module, inst)->signature.type;
        List parameters = type_members(module, type);
        if (slot)
            return slot <= parameters.count ? parameters.items[slot - 1] : 0;
        pointee = type;
    } else if (inst->opcode >= OP_load && inst->opcode <= OP_atomicrmw) {
        if (slot != (inst->opcode == OP_store))
            return access_type(module, inst);
        pointee = access_type(module, inst);
    } else if (inst->opcode == OP_getelementptr && !slot) {
        pointee = inst->source_type;
    }
    if (pointee)
        return type_with_lanes_of(module, checked_pointer_type(handle, pointee, type_address_space(module, own)), own);
    switch (inst->opcode) {
    case OP_ret:
        return type_of(module, global_of(module, insertion_function(handle))->value_type)->element;
    case OP_select:
        return slot ? inst->type : 0;
    case OP_icmp:
    case OP_shufflevector:
        return slot == 1 ? operand_type(module, inst, 0) : 0;
    case OP_insertelement:
        return slot == 1 ? type_scalar(module, inst->type) : 0;
    case OP_insertvalue:
        return slot ? aggregate_indexed_type(module, inst->type, inst->indices) : 0;
    default:
        return 0;
    }
}

// The first round refuses what no bitcast can mend, so that a failure leaves none behind.
static void add_pointer_casts(irtx_module *handle, Inst *inst) {
    Module *module = handle->module;
    for (int round = 0; round < 2; round++) {
        for (uint32_t slot = 0; slot < inst->operand_count; slot++) {
            Value *operand = &inst->operands[slot];
            TypeId type = exact_operand_type(handle, inst, slot);
            if (!type || type == value_type(module, *operand))
                continue;
            if (value_tag(*operand) != VALUE_LOCAL || !type_is_pointer(module, type_scalar(module, type))) {
                *operand = fit_to_type(handle, *operand, type);
            } else if (round) {
                Builder builder = builder_at_insertion_point(handle, inst);
                *operand = build_cast(&builder, OP_bitcast, *operand, type);
                enrol_instruction(handle, *operand);
            }
        }
    }
}

static void build_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    const Recipe *recipe = request->details;
    const OpcodeInfo *info = &opcode_table[recipe->opcode];
    Inst inst = {.opcode = recipe->opcode,
                 .flags = recipe->flags,
                 .debug_location = handle->index->debug_location,
                 .place = NO_PLACE};
    gather_operands(handle, recipe, &inst);
    if (recipe->operation)
        inst.operation = require_word_named(handle, recipe->operation, info->operations,
                                            info->form == FORM_COMPARE ? "a predicate of this comparison"
                                            : info->form == FORM_RMW   ? "an operation of 'atomicrmw'"
                                                                       : "an ordering");
    if (recipe->ordering)
        inst.ordering = require_word_named(handle, recipe->ordering, IS_ORDERING, "an ordering");
    describe_types(handle, recipe, &inst);
    if (inst.opcode == OP_bitcast && inst.type == operand_type(module, &inst, 0)) {
        request->result = cast_source(&inst);
        return;
    }
    verify_operation(module, global_of(module, insertion_function(handle)), &inst);
    if (!has_opaque_pointers(module))
        add_pointer_casts(handle, &inst);
    CallSite site = inst_is(&inst, IS_CALL) ? *call_site_of(module, &inst) : (CallSite){0};
    request->result = insert_like(handle, &inst, site, recipe->name);
}

irtx_value build_from_recipe(irtx_module *handle, const Recipe *recipe) {
    irtx_value built = value_from_edit(handle, build_for_caller, &(Request){.details = recipe});
    if (handle && handle->index)
        *call_site_of(handle->module, &(Inst){0}) = (CallSite){0};
    return built;
}

static Value require_instruction_here(irtx_module *handle, irtx_value instruction) {
    Value inst = require_value_handle(handle, instruction, WANT_INSTRUCTION);
    if (function_around(handle, inst) != insertion_function(handle))
        fail(&handle->context, "this instruction is not in the function of the insertion point");
    return inst;
}

static void clone_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    Value original = require_instruction_here(handle, request->target);
    const Inst *model = inst_of(module, original);
    CallSite site = inst_is(model, IS_CALL) ? *call_site_of(module, model) : (CallSite){0};
    request->result = insert_like(handle, model, site, request->name);
}

irtx_value irtx_build_clone(irtx_module *module, irtx_value instruction, const char *name) {
    return value_from_edit(module, clone_for_caller, &(Request){.target = instruction, .name = name});
}

static void move_for_caller(irtx_module *handle, Request *request) {
    Value inst = require_instruction_here(handle, request->target);
    if (inst == handle->index->before)
        return;
    Builder builder = builder_at_insertion_point(handle, inst_of(handle->module, inst));
    index_remove_from_block(handle, inst);
    builder_unlink(&builder, inst);
    builder_link(&builder, inst, builder.after);
    index_add_to_block(handle, inst, handle->index->block);
}

irtx_status irtx_move_instruction(irtx_module *module, irtx_value instruction) {
    return edit_module(module, move_for_caller, &(Request){.target = instruction});
}
