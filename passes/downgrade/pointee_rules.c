// Gives each value its key, and says how its result and its operands follow from that.
#include "passes/downgrade/pointee_rules.h"

#include "passes/downgrade/pointee_conventions.h"
#include "passes/downgrade/pointer_offsets.h"
#include "support/system.h"

// A constant comes after its operands in the pool.
static void find_constants_with_pointers(Typing *typing) {
    Module *module = typing->module;
    typing->constants_with_pointers = context_allocate(module->context, module->constants.count, sizeof(bool));
    for (uint32_t index = 1; index < module->constants.count; index++) {
        const Constant *constant = pool_at(&module->constants, index);
        List operands = list_of(module, constant->operands);
        bool has_pointers = variable_count(&typing->variables, constant->type);
        for (uint32_t i = 0; i < operands.count && !has_pointers; i++)
            has_pointers = operand_involves_pointers(typing, operands.items[i]);
        typing->constants_with_pointers[index] = has_pointers;
    }
}

void typing_init(Typing *typing, Module *module) {
    *typing = (Typing){.module = module};
    pointee_variables_init(&typing->variables, module);
    uint32_t counts[] = {module->constants.count, module->globals.count, module->insts.count};
    for (size_t tag = 0; tag < COUNT_OF(counts); tag++)
        typing->values[tag] = context_allocate(module->context, counts[tag], sizeof(ValueTyping));
    prepare_pages((const char *)typing->values[VALUE_LOCAL], module->insts.count * sizeof(ValueTyping));
    find_constants_with_pointers(typing);
    find_library_functions(typing);
}

void typing_free(Typing *typing) {
    Context *context = typing->module->context;
    pointee_variables_free(&typing->variables);
    for (size_t tag = 0; tag < COUNT_OF(typing->values); tag++)
        context_free(context, typing->values[tag]);
    map_free(context, &typing->library_functions);
    context_free(context, typing->constants_with_pointers);
    vector_free(context, &typing->stating_parameters);
    vector_free(context, &typing->measured_sizes);
}

void typing_enter_function(Typing *typing, Value function) {
    typing->function = value_typing(typing, function)->key;
    uint32_t index = 0;
    FOR_EACH_INST(value, typing->module, global_of(typing->module, function)->arguments) {
        OpenType type = open_member(&typing->variables, typing->function, index++);
        typing->values[VALUE_LOCAL][value_index(value)] = (ValueTyping){type, {type.first}};
    }
}

// The pointee that a parameter's attributes give it, or 0.
static TypeId stated_pointee(const Module *module, AttributeSet set) {
    FOR_EACH_ATTRIBUTE(each, module, set) {
        if (attribute_states_pointee(each.record))
            return type_of(module, each.record->type)->erased;
        if (each.record->kind == ATTRIBUTE_swifterror)
            return TYPE_PTR;
    }
    return 0;
}

bool may_state_pointees(Typing *typing, const Signature *signature) {
    enum { UNKNOWN, STATES_NONE, STATES_SOME };
    const Module *module = typing->module;
    uint32_t known = side_get(&typing->stating_parameters, signature->parameters);
    if (known)
        return known == STATES_SOME;
    List sets = list_of(module, signature->parameters);
    bool states = false;
    for (uint32_t i = 0; i < sets.count && !states; i++)
        states = stated_pointee(module, sets.items[i]);
    side_set(module->context, &typing->stating_parameters, signature->parameters, states ? STATES_SOME : STATES_NONE);
    return states;
}

// Whether the attributes of a call state no other pointees than its callee has.
static bool agrees_with_callee(Typing *typing, const Signature *signature, OpenType callee) {
    const Module *module = typing->module;
    List sets = list_of(module, signature->parameters);
    for (uint32_t i = 0; i < sets.count && i < type_members(module, callee.type).count; i++) {
        TypeId stated = stated_pointee(module, sets.items[i]);
        const PointeeClass *root =
            stated ? pointee_class(&typing->variables, open_member(&typing->variables, callee, i).first) : NULL;
        if (root && (!root->is_fixed || root->pointee.type != stated))
            return false;
    }
    return true;
}

// `function` is the global that has the signature or is called with it, or 0.
static OpenType open_signature(Typing *typing, const Signature *signature, Value function) {
    const Module *module = typing->module;
    PointeeVariables *variables = &typing->variables;
    OpenType key = open_type(variables, signature->type);
    List sets = list_of(module, may_state_pointees(typing, signature) ? signature->parameters : 0);
    for (uint32_t i = 0; i < sets.count && i < type_members(module, key.type).count; i++) {
        TypeId stated = stated_pointee(module, sets.items[i]);
        // A swifterror value cannot be cast, so all have one type. A preallocated type is repeated on another call.
        bool is_generic = stated == TYPE_PTR || attributes_find(module, sets.items[i], ATTRIBUTE_preallocated) ||
                          (function && global_of(module, function)->intrinsic);
        if (stated)
            fix_pointee(variables, open_member(variables, key, i).first,
                        is_generic ? generic_type(module, stated) : open_type(variables, stated));
    }
    if (function && key.first)
        fix_conventional_pointees(typing, function, key);
    return key;
}

// A statepoint's target takes generic pointers, but for those whose attributes state a pointee.
static OpenType statepoint_key(Typing *typing, const Inst *call, WrappedCall wrapped, TypeId target_type) {
    const Module *module = typing->module;
    PointeeVariables *variables = &typing->variables;
    const Signature *signature = &call_site_of(module, call)->signature;
    OpenType key = open_type(variables, signature->type), target = open_type(variables, target_type);
    for (uint32_t i = 0; i < wrapped.argument_count && i < type_members(module, target_type).count; i++) {
        TypeId stated = stated_pointee(module, signature_parameter(module, signature, wrapped.first_argument + i));
        if (stated)
            fix_pointee(variables, open_member(variables, target, i).first, generic_type(module, stated));
    }
    make_pointees_generic(variables, target);
    fix_pointee(variables, open_member(variables, key, wrapped.target).first, target);
    return key;
}

static OpenType call_key(Typing *typing, const Inst *call) {
    const Module *module = typing->module;
    const Signature *signature = &call_site_of(module, call)->signature;
    WrappedCall wrapped;
    const Global *callee = as_global(module, call_callee(call), GLOBAL_FUNCTION);
    if ((callee ? callee->intrinsic : called_intrinsic(module, call)) == INTRINSIC_experimental_gc_statepoint &&
        read_wrapped_call(module, call, &wrapped)) {
        TypeId target = stated_pointee(module, signature_parameter(module, signature, wrapped.target));
        if (type_kind(module, target) == TYPE_FUNCTION && wrapped.target < type_members(module, signature->type).count)
            return statepoint_key(typing, call, wrapped, target);
    }
    if (callee && types_match(module, callee->value_type, signature->type)) {
        OpenType key = value_typing(typing, call_callee(call))->key;
        if (!key.first || !may_state_pointees(typing, signature) || agrees_with_callee(typing, signature, key))
            return key;
    }
    return open_signature(typing, signature, callee && callee->intrinsic ? call_callee(call) : 0);
}

static OpenType inst_key(Typing *typing, const Inst *inst) {
    const Module *module = typing->module;
    PointeeVariables *variables = &typing->variables;
    switch (inst->opcode) {
    case OP_alloca:
        return inst->flags & FLAG(swifterror) ? generic_type(module, inst->allocated_type)
                                              : open_type(variables, inst->allocated_type);
    case OP_getelementptr:
        return open_type(variables, is_byte_offset(module, inst) ? inst->type : inst->source_type);
    case OP_store:
    case OP_icmp:
    case OP_extractvalue:
        return open_type(variables, operand_type(module, inst, 0));
    case OP_landingpad: // the code generator hands its pointer to _Unwind_Resume(i8*)
        return generic_type(module, inst->type);
    default:
        return inst_is(inst, IS_CALL) ? call_key(typing, inst) : open_type(variables, inst->type);
    }
}

static OpenType aggregate_member(Typing *typing, const Inst *inst, OpenType type) {
    List path = list_of(typing->module, inst->indices);
    for (uint32_t i = 0; i < path.count; i++)
        type = open_member(&typing->variables, type, path.items[i]);
    return type;
}

static OpenType gep_member(Typing *typing, const Inst *gep, OpenType type) {
    List indices = gep_indices(gep);
    for (uint32_t i = 1; i < indices.count; i++) {
        int64_t field = 0;
        if (type_kind(typing->module, type.type) == TYPE_STRUCT)
            constant_as_integer(typing->module, indices.items[i], &field);
        type = open_member(&typing->variables, type, (uint32_t)field);
    }
    return type;
}

static void type_inst(Typing *typing, const Inst *inst, ValueTyping *result) {
    OpenType key = inst_key(typing, inst);
    PointeeVariable first = key.first;
    if (inst->opcode == OP_alloca)
        first = add_address_variable(&typing->variables, key);
    else if (inst->opcode == OP_getelementptr && !is_byte_offset(typing->module, inst))
        first = add_address_variable(&typing->variables, gep_member(typing, inst, key));
    else if (inst->opcode == OP_extractvalue)
        first = aggregate_member(typing, inst, key).first;
    result->key = key;
    result->first = first;
}

static void type_global(Typing *typing, Value value, ValueTyping *result) {
    const Global *global = global_of(typing->module, value);
    OpenType key = global->kind == GLOBAL_FUNCTION ? open_signature(typing, &global->signature, value)
                                                   : open_type(&typing->variables, global->value_type);
    if (global->kind == GLOBAL_VARIABLE && global->intrinsic)
        fix_special_variable_pointees(typing, global, key);
    result->key = key;
    result->first = add_address_variable(&typing->variables, key);
}

const ValueTyping *type_new_value(Typing *typing, Value value) {
    const Module *module = typing->module;
    ValueTyping *known = &typing->values[value_tag(value)][value_index(value)];
    if (value_tag(value) == VALUE_LOCAL) {
        type_inst(typing, inst_of(module, value), known);
    } else if (value_tag(value) == VALUE_GLOBAL) {
        type_global(typing, value, known);
    } else {
        Inst view = expression_as_inst(module, constant_of(module, value));
        type_inst(typing, &view, known);
    }
    return known;
}

static OperandDemand demand_type(OpenType *type, OpenType demanded) {
    *type = demanded;
    return DEMANDS_TYPE;
}

static OperandDemand demand_pointee(OpenType *type, OpenType demanded) {
    *type = demanded;
    return DEMANDS_POINTEE;
}

static OperandDemand call_demand(Typing *typing, const Inst *call, OpenType key, uint32_t index, OpenType *type) {
    const Module *module = typing->module;
    const CallSite *site = call_site_of(module, call);
    if (!index)
        return demand_pointee(type, key);
    if (index <= type_members(module, key.type).count)
        return demand_type(type, open_member(&typing->variables, key, index - 1));
    if (index > site->argument_count)
        return DEMANDS_NOTHING;
    TypeId stated = stated_pointee(module, signature_parameter(module, &site->signature, index - 1));
    if (stated)
        return demand_pointee(type, generic_type(module, stated));
    if (intrinsic_is(called_intrinsic(module, call), CALLS_TARGET))
        return demand_type(type, generic_type(module, operand_type(module, call, index)));
    return DEMANDS_NOTHING;
}

OperandDemand operand_demand(Typing *typing, const Inst *inst, OpenType key, uint32_t index, OpenType *type) {
    const Module *module = typing->module;
    PointeeVariables *variables = &typing->variables;
    switch (inst->opcode) {
    case OP_getelementptr:
        return index || is_byte_offset(module, inst) ? DEMANDS_NOTHING : demand_pointee(type, key);
    case OP_load:
        return demand_pointee(type, key);
    case OP_store:
        return index ? demand_pointee(type, key) : demand_type(type, key);
    case OP_atomicrmw:
        return index ? demand_type(type, key) : demand_pointee(type, key);
    case OP_cmpxchg:
        *type = open_member(variables, key, 0);
        return index ? DEMANDS_TYPE : DEMANDS_POINTEE;
    case OP_insertvalue:
        return demand_type(type, index ? aggregate_member(typing, inst, key) : key);
    case OP_ret:
        return demand_type(type, open_result(variables, typing->function));
    case OP_landingpad:
    case OP_resume:
    case OP_indirectbr:
        return demand_type(type, generic_type(module, operand_type(module, inst, index)));
    case OP_icmp:
    case OP_phi:
    case OP_select:
    case OP_freeze:
    case OP_bitcast:
    case OP_addrspacecast:
    case OP_extractvalue:
    case OP_extractelement:
    case OP_insertelement:
    case OP_shufflevector:
        // The same pointees as the key, perhaps in another address space or number of lanes.
        return demand_type(type, (OpenType){type_of(module, operand_type(module, inst, index))->erased, key.first});
    default:
        return inst_is(inst, IS_CALL) ? call_demand(typing, inst, key, index, type) : DEMANDS_NOTHING;
    }
}

OpenType ifunc_resolver_type(Typing *typing, const Global *ifunc, OpenType key) {
    return (OpenType){type_function(typing->module, type_of(typing->module, ifunc->type)->erased, NULL, 0, false),
                      add_address_variable(&typing->variables, key)};
}
