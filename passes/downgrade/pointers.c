// Gives each value the type that inference chose, and casts each operand that its user needs with another.
#include "passes/downgrade/pointers.h"

#include "ir/blocks.h"
#include "ir/dialect/dialect.h"
#include "passes/downgrade/pointee_conventions.h"
#include "passes/downgrade/pointee_inference.h"
#include "passes/downgrade/pointer_casts.h"
#include "passes/downgrade/pointer_offsets.h"

enum { CALLED_ONLY_AS_OVERLOAD = 1, CALLED_AS_DECLARED };

typedef struct {
    Module *module;
    Version version;
    Typing typing;
    PointerCaster caster;
    Value *expressions;       // by constant: what it has become
    IdVector phis;            // of this function
    Map overloads;            // from an intrinsic and a type to its declaration for that type
    IdVector intrinsic_calls; // by global: CALLED_AS_DECLARED or the like
    Map early_casts;          // from a value and a type to the cast that follows its definition
} PointerRewrite;

static TypeId final_type(PointerRewrite *rewrite, OpenType type) {
    return resolve_type(&rewrite->typing.variables, type);
}

// The type of a local value; 0 for any other, which may have to be spelled anew.
static TypeId local_type(const Module *module, Value value) {
    return value_tag(value) == VALUE_LOCAL ? inst_of(module, value)->type : 0;
}

static Value retype_operand(PointerRewrite *rewrite, Value value, TypeId type);

// 0 if any will do.
static TypeId demanded_type(PointerRewrite *rewrite, const Inst *inst, OpenType key, uint32_t index) {
    Module *module = rewrite->module;
    if (inst->opcode == OP_bitcast)
        return 0;
    OpenType open = {0};
    OperandDemand demand = operand_demand(&rewrite->typing, inst, key, index, &open);
    TypeId type = demand == DEMANDS_NOTHING ? 0 : final_type(rewrite, open);
    return demand == DEMANDS_POINTEE ? pointer_like(module, operand_type(module, inst, index), type) : type;
}

static void retype_result(PointerRewrite *rewrite, Inst *inst, const ValueTyping *typing) {
    Module *module = rewrite->module;
    if (inst->opcode == OP_alloca || (inst->opcode == OP_getelementptr && !is_byte_offset(module, inst))) {
        inst->source_type = final_type(rewrite, typing->key);
        inst->type = pointer_like(module, inst->type,
                                  inst->opcode == OP_alloca ? inst->allocated_type : gep_indexed_type(module, inst));
    } else if (variable_count(&rewrite->typing.variables, inst->type)) {
        inst->type = final_type(rewrite, (OpenType){type_of(module, inst->type)->erased, typing->first});
    }
}

// From operand `first` on.
static void retype_operands(PointerRewrite *rewrite, Inst *inst, OpenType key, uint32_t first, bool is_constant) {
    for (uint32_t i = first; i < inst->operand_count; i++)
        if (operand_involves_pointers(&rewrite->typing, inst->operands[i]))
            inst->operands[i] = retype_operand(rewrite, inst->operands[i], demanded_type(rewrite, inst, key, i));
    if (inst->opcode == OP_getelementptr && is_byte_offset(rewrite->module, inst))
        retype_byte_offset(&rewrite->caster, inst, is_constant);
}

// ---- Constants

static Value retype_expression(PointerRewrite *rewrite, Value value) {
    Module *module = rewrite->module;
    Value *result = &rewrite->expressions[value_index(value)];
    if (*result)
        return *result;
    const Constant *constant = constant_of(module, value);
    const ValueTyping *typing = value_typing(&rewrite->typing, value);
    Inst view = expression_as_inst(module, constant);
    uint32_t operand_count = view.operand_count;
    inst_set_operands(module, &view, view.operands, operand_count);
    retype_result(rewrite, &view, typing);
    retype_operands(rewrite, &view, typing->key, 0, true);
    return *result =
               inst_as_expression(module, &view, view.operand_count == operand_count ? constant->inrange_operand : 0);
}

// A constant that can be spelled with any pointees: an aggregate, null, undef, inline assembly or an inttoptr.
static Value respell_with_type(PointerRewrite *rewrite, Value value, TypeId type) {
    Module *module = rewrite->module;
    Constant shape = *constant_of(module, value);
    List operands = list_of(module, shape.operands);
    Value *results = NULL;
    for (uint32_t i = 0; i < operands.count; i++) {
        if (!operand_involves_pointers(&rewrite->typing, operands.items[i]))
            continue;
        if (!results) {
            results = context_resize(module->context, NULL, operands.count, sizeof *results);
            memcpy(results, operands.items, operands.count * sizeof *results);
        }
        TypeId element = shape.kind == CONSTANT_EXPRESSION ? 0 : type_element(module, type, i);
        results[i] = retype_operand(rewrite, results[i], shape.kind == CONSTANT_PTRAUTH && !i ? type : element);
    }
    if (!results && type == shape.type)
        return value;
    shape.type = type;
    if (results)
        shape.operands = constant_operand_list(module, results, operands.count);
    context_free(module->context, results);
    return constant_intern(module, &shape);
}

// LLVM takes `<{` for the start of a packed struct, so it cannot read a vector whose first element opens with a brace.
static bool opens_like_packed_struct(const Module *module, const Constant *constant, TypeId type) {
    if (constant->kind != CONSTANT_AGGREGATE || !type_is_vector(module, type))
        return false;
    const Type *first = type_of(module, type_scalar(module, type));
    while (first->kind == TYPE_POINTER || first->kind == TYPE_FUNCTION)
        first = type_of(module, first->element);
    return first->kind == TYPE_STRUCT && !first->is_named && !first->is_packed;
}

// `value` is a local or a global, which has its final type already, or a constant of the module as it was. With `type`
// 0 it keeps the pointees that suit it best.
static Value retype_operand(PointerRewrite *rewrite, Value value, TypeId type) {
    Module *module = rewrite->module;
    if (value_tag(value) == VALUE_CONSTANT) {
        const Constant *constant = constant_of(module, value);
        bool wraps_function = constant_wraps_function(module, value);
        if (constant->kind == CONSTANT_EXPRESSION && constant->opcode != OP_inttoptr) {
            value = retype_expression(rewrite, value);
        } else if (wraps_function || constant->kind == CONSTANT_BLOCK_ADDRESS) {
            Constant shape = *constant;
            shape.type = wraps_function ? value_type(module, wrapped_function(module, value))
                                        : pointer_like(module, shape.type, TYPE_I8);
            value = constant_intern(module, &shape);
        } else if (opens_like_packed_struct(module, constant, type)) {
            value = respell_with_type(rewrite, value, pointer_like(module, type, TYPE_I8));
        } else {
            return respell_with_type(rewrite, value,
                                     type ? type : final_type(rewrite, generic_type(module, constant->type)));
        }
    }
    return type ? cast_pointees(&rewrite->caster, value, type) : value;
}

// ---- Signatures

typedef struct {
    PointerRewrite *rewrite;
    TypeId pointee;
    bool is_asm;
} AttributeRetyping;

AttributeId without_late_type(const Module *module, AttributeId id, Version version, bool is_asm) {
    AttributeKind kind = (AttributeKind)attribute_of(module, id)->kind;
    // Inline assembly got elementtype one version after intrinsics did.
    if (kind == ATTRIBUTE_elementtype && version < attribute_table[kind].versions.from + is_asm)
        return 0;
    if ((kind == ATTRIBUTE_byval && version < form_versions(SYNTAX_typed_byval).from) ||
        (kind == ATTRIBUTE_sret && version < form_versions(SYNTAX_typed_sret).from))
        return kind;
    return id;
}

static AttributeId retype_attribute(void *data, AttributeId id) {
    const AttributeRetyping *retyping = data;
    Module *module = retyping->rewrite->module;
    const Attribute *attribute = attribute_of(module, id);
    AttributeKind kind = (AttributeKind)attribute->kind;
    if (!attribute_states_pointee(attribute))
        return id;
    AttributeId older = without_late_type(module, id, retyping->rewrite->version, retyping->is_asm);
    if (older != id)
        return older;
    return attribute_with_type(
        module, kind,
        retyping->pointee ? retyping->pointee : final_type(retyping->rewrite, generic_type(module, attribute->type)));
}

static bool set_states_pointee(const Module *module, AttributeSet set) {
    FOR_EACH_ATTRIBUTE(each, module, set) {
        if (attribute_states_pointee(each.record))
            return true;
    }
    return false;
}

static void retype_signature(PointerRewrite *rewrite, Signature *signature, TypeId type, bool is_asm) {
    Module *module = rewrite->module;
    List sets = list_of(module, signature->parameters), parameters = type_members(module, type);
    AttributeSet *results = NULL;
    signature->type = type;
    if (!may_state_pointees(&rewrite->typing, signature))
        return;
    for (uint32_t i = 0; i < sets.count; i++) {
        if (!set_states_pointee(module, sets.items[i]))
            continue;
        if (!results) {
            results = context_resize(module->context, NULL, sets.count, sizeof *results);
            memcpy(results, sets.items, sets.count * sizeof *results);
        }
        TypeId pointee = i < parameters.count ? type_of(module, parameters.items[i])->element : 0;
        results[i] =
            attributes_map(module, results[i], retype_attribute, &(AttributeRetyping){rewrite, pointee, is_asm});
    }
    if (results)
        signature_set_parameters(module, signature, results, sets.count);
    context_free(module->context, results);
}

// An intrinsic cannot be cast, so each type that it is called with gets a declaration.
static Value intrinsic_overload(PointerRewrite *rewrite, Value intrinsic, TypeId type) {
    Module *module = rewrite->module;
    const Global *original = global_of(module, intrinsic);
    if (original->value_type == type) {
        side_set(module->context, &rewrite->intrinsic_calls, value_index(intrinsic), CALLED_AS_DECLARED);
        return intrinsic;
    }
    Value overload = map_get(&rewrite->overloads, key_pair(intrinsic, type));
    if (overload)
        return overload;
    if (!side_get(&rewrite->intrinsic_calls, value_index(intrinsic)))
        side_set(module->context, &rewrite->intrinsic_calls, value_index(intrinsic), CALLED_ONLY_AS_OVERLOAD);
    Symbol name = unused_name(module, name_with_pointees(module, original->name, type), BINDING_GLOBAL);
    overload = global_add(module, GLOBAL_FUNCTION, name, type);
    global_of(module, overload)->signature = original->signature;
    global_of(module, overload)->place = original->place;
    retype_signature(rewrite, &global_of(module, overload)->signature, type, false);
    map_set(module->context, &rewrite->overloads, key_pair(intrinsic, type), overload);
    return overload;
}

static void retype_call(PointerRewrite *rewrite, Inst *call, OpenType key) {
    Module *module = rewrite->module;
    Signature *signature = &call_site_of(module, call)->signature;
    Value callee = call_callee(call);
    const Global *function = as_global(module, callee, GLOBAL_FUNCTION);
    OpenType declared = function ? value_typing(&rewrite->typing, callee)->key : (OpenType){0};
    TypeId type =
        declared.type == key.type && declared.first == key.first ? function->value_type : final_type(rewrite, key);
    List parameters = type_members(module, type);
    for (uint32_t i = 0; i < parameters.count; i++)
        if (local_type(module, call_argument(call, i)) != parameters.items[i] &&
            operand_involves_pointers(&rewrite->typing, call_argument(call, i)))
            set_call_argument(call, i, retype_operand(rewrite, call_argument(call, i), parameters.items[i]));
    retype_operands(rewrite, call, key, parameters.count + 1, false);
    if (function && function->intrinsic)
        set_call_callee(call, intrinsic_overload(rewrite, callee, type));
    else if (!function || function->value_type != type)
        set_call_callee(call, retype_operand(rewrite, callee, pointer_like(module, value_type(module, callee), type)));
    if (key.first || type_of(module, type)->is_variadic)
        retype_signature(rewrite, signature, type, as_constant(module, callee, CONSTANT_ASM));
    if (function && function->intrinsic == INTRINSIC_call_preallocated_setup)
        signature->function =
            attributes_map(module, signature->function, retype_attribute, &(AttributeRetyping){rewrite, 0, false});
}

// ---- Bodies

// Casts a value right after its definition, for a phi whose edge has no room for a cast.
static Value cast_at_definition(PointerRewrite *rewrite, Value value, TypeId type, Place place) {
    Module *module = rewrite->module;
    PointerCaster *caster = &rewrite->caster;
    Builder *builder = &caster->builder;
    Value cast = map_get(&rewrite->early_casts, key_pair(value, type));
    if (cast)
        return cast;
    const Inst *definition = inst_of(module, value);
    bool has_room = true;
    if (inst_is(definition, IS_TERMINATOR)) {
        List successors = inst_successors(module, definition);
        Value from = inst_block(module, value), to = successors.items[0];
        for (uint32_t i = 1; i < successors.count; i++)
            has_room &= successors.items[i] != to;
        if (builder_has_split(builder, to)) // it was made for another type
            builder_move_after(builder, to);
        else
            builder_split_edge(builder, from, value, to);
    } else {
        Value after = definition->opcode == OP_argument ? builder->function->body : value;
        for (const Inst *next;
             (next = inst_of(module, inst_of(module, after)->next))->opcode == OP_phi || inst_is(next, IS_PAD);) {
            after = inst_of(module, after)->next;
            if (!(has_room = next->opcode != OP_catchswitch))
                break;
        }
        builder_move_after(builder, after);
    }
    if (!has_room)
        module_fail(module, place, "this phi needs a cast of '%s' to '%s', and no block has room for one",
                    value_string(module, value), type_string(module, type));
    caster->block = value; // no other cast can stand in for this one
    cast = cast_pointees(caster, value, type);
    map_set(module->context, &rewrite->early_casts, key_pair(value, type), cast);
    return cast;
}

// This comes after all other instructions, whose casts are then there to be shared.
static void retype_phi(PointerRewrite *rewrite, Inst *phi) {
    Module *module = rewrite->module;
    for (uint32_t i = 0; i < phi_count(phi); i++) {
        Value value = phi_value(phi, i), block = phi_block(phi, i);
        bool needs_instruction = value_tag(value) == VALUE_LOCAL && value_type(module, value) != phi->type;
        Value terminator = needs_instruction ? rewrite->typing.values[VALUE_LOCAL][value_index(block)].terminator : 0;
        if (terminator == value || as_inst(module, terminator, OP_catchswitch)) {
            set_phi_entry(phi, i, cast_at_definition(rewrite, value, phi->type, phi->place), block);
            continue;
        }
        if (terminator)
            builder_move_before(&rewrite->caster.builder, terminator);
        rewrite->caster.block = block;
        set_phi_entry(phi, i, retype_operand(rewrite, value, phi->type), block);
    }
}

// A musttail call may be followed by one bitcast, and by no getelementptr.
static bool retype_musttail_return(PointerRewrite *rewrite, Inst *ret) {
    Builder *builder = &rewrite->caster.builder;
    Module *module = rewrite->module;
    const Inst *call = as_inst(module, ret_value(ret), OP_call);
    if (!call || call->operation != WORD_musttail || type_is_aggregate(module, call->type))
        return false;
    set_ret_value(
        ret, build_cast(builder, OP_bitcast, ret_value(ret), type_of(module, builder->function->value_type)->element));
    return true;
}

static bool is_local_pointer_to(const Module *module, Value pointer, TypeId pointee) {
    return type_of(module, local_type(module, pointer))->element == pointee;
}

// A quick test for the commonest instructions, once all results have their types. False if it cannot tell.
static bool has_fitting_operands(PointerRewrite *rewrite, const Inst *inst, OpenType key) {
    const Module *module = rewrite->module;
    switch (inst->opcode) {
    case OP_alloca:
        return !alloca_count(inst);
    case OP_load:
        return is_local_pointer_to(module, access_pointer(inst), inst->type);
    case OP_store: {
        TypeId type = final_type(rewrite, key);
        return is_local_pointer_to(module, access_pointer(inst), type) &&
               (local_type(module, access_value(inst)) == type ||
                !operand_involves_pointers(&rewrite->typing, access_value(inst)));
    }
    case OP_getelementptr:
        for (uint32_t i = 1; i < inst->operand_count; i++)
            if (operand_involves_pointers(&rewrite->typing, inst->operands[i]))
                return false;
        return type_is_pointer(module, local_type(module, gep_base(inst))) && !is_byte_offset(module, inst) &&
               is_local_pointer_to(module, gep_base(inst), inst->source_type);
    default:
        return false;
    }
}

static void retype_body(PointerRewrite *rewrite, Value function) {
    Module *module = rewrite->module;
    Global *global = global_of(module, function);
    PointerCaster *caster = &rewrite->caster;
    ValueTyping *typings = rewrite->typing.values[VALUE_LOCAL];
    rewrite->typing.function = value_typing(&rewrite->typing, function)->key;
    const TypeId *parameter = type_members(module, global->value_type).items;
    FOR_EACH_INST(value, module, global->arguments) {
        inst_of(module, value)->type = *parameter++;
    }
    rewrite->phis.count = 0;
    FOR_EACH_INST(value, module, global->body) {
        Inst *inst = inst_of(module, value);
        if (!typings[value_index(value)].key.type)
            continue;
        prefetch_ahead(&typings[value_index(value)]);
        prefetch_later_classes(&rewrite->typing.variables, typings[value_index(value)].first);
        retype_result(rewrite, inst, &typings[value_index(value)]);
        if (inst->opcode == OP_phi)
            vector_push(module->context, &rewrite->phis, value);
    }
    builder_start(&caster->builder, module, global);
    FOR_EACH_INST(value, module, global->body) {
        Inst *inst = inst_of(module, value);
        OpenType key = typings[value_index(value)].key;
        if (inst->opcode == OP_block)
            caster->block = value;
        if (rewrite->phis.count && inst_is(inst, IS_TERMINATOR))
            typings[value_index(caster->block)].terminator = value;
        if (!key.type || inst->opcode == OP_phi || has_fitting_operands(rewrite, inst, key))
            continue;
        builder_move_before(&caster->builder, value);
        if (inst_is(inst, IS_CALL))
            retype_call(rewrite, inst, key);
        else if (inst->opcode != OP_ret || !retype_musttail_return(rewrite, inst))
            retype_operands(rewrite, inst, key, 0, false);
    }
    for (uint32_t i = 0; i < rewrite->phis.count; i++)
        retype_phi(rewrite, inst_of(module, rewrite->phis.items[i]));
    caster_finish_function(caster);
}

// ---- The module

static void retype_struct(PointerRewrite *rewrite, TypeId type) {
    Module *module = rewrite->module;
    uint32_t count = type_members(module, type).count;
    TypeId *fields = context_allocate(module->context, count, sizeof *fields);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = final_type(rewrite, open_member(&rewrite->typing.variables, (OpenType){type, GENERIC_POINTEE}, i));
    type_of(module, type)->members = list_intern(module, fields, count);
    context_free(module->context, fields);
}

static void retype_global(PointerRewrite *rewrite, Value value) {
    Global *global = global_of(rewrite->module, value);
    global_set_value_type(rewrite->module, global, final_type(rewrite, value_typing(&rewrite->typing, value)->key));
    if (global->kind == GLOBAL_FUNCTION)
        retype_signature(rewrite, &global->signature, global->value_type, false);
}

static void retype_contents(PointerRewrite *rewrite, Value value) {
    Module *module = rewrite->module;
    Global *global = global_of(module, value);
    rewrite->caster.builder.place = global->place;
    if (operand_involves_pointers(&rewrite->typing, global->initializer)) {
        TypeId type =
            global->kind == GLOBAL_IFUNC ? type_function(module, global->type, NULL, 0, false) : global->value_type;
        if (global->kind != GLOBAL_VARIABLE)
            type = pointer_like(module, value_type(module, global->initializer), type);
        global->initializer = retype_operand(rewrite, global->initializer, type);
    }
    Value *others[] = {&global->prefix, &global->prologue, &global->personality};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (*others[i])
            *others[i] = retype_operand(rewrite, *others[i], 0);
    if (global->body)
        retype_body(rewrite, value);
}

static void retype_metadata(PointerRewrite *rewrite, List nodes) {
    for (uint32_t i = 0; i < nodes.count; i++) {
        Node *node = node_of(rewrite->module, nodes.items[i]);
        for (Value *operand = node->operands; node->kind && operand != node->operands + node->operand_count; operand++)
            if (*operand && value_tag(*operand) == VALUE_CONSTANT &&
                operand_involves_pointers(&rewrite->typing, *operand))
                *operand = retype_operand(rewrite, *operand, 0);
    }
}

// Also takes the intrinsics that have no declaration, and so no place in the module's order.
static void for_first_globals(PointerRewrite *rewrite, uint32_t count, void (*work)(PointerRewrite *, Value)) {
    for (uint32_t index = 0; index < count; index++)
        if (pool_at(&rewrite->module->globals, index)->kind)
            work(rewrite, make_value(VALUE_GLOBAL, index));
}

static void rename_intrinsic(PointerRewrite *rewrite, Value value) {
    Module *module = rewrite->module;
    const Global *global = global_of(module, value);
    Symbol name =
        global_is_intrinsic(global) ? name_with_pointees(module, global->name, global->value_type) : global->name;
    if (side_get(&rewrite->intrinsic_calls, value_index(value)) == CALLED_ONLY_AS_OVERLOAD)
        global_remove(module, value);
    else if (name != global->name)
        global_rename(module, value, unused_name(module, name, BINDING_GLOBAL));
}

// A text that spells no pointer can still call a function with another type than its own.
static void cast_mistyped_callees(Module *module) {
    FOR_EACH_GLOBAL(function, module) {
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            Inst *call = inst_of(module, value);
            const Global *callee = inst_is(call, IS_CALL) ? called_function(module, call) : NULL;
            if (!callee || callee->intrinsic)
                continue;
            TypeId type = pointer_like(module, callee->type, call_site_of(module, call)->signature.type);
            set_call_callee(call, constant_cast(module, OP_bitcast, call_callee(call), type));
        }
    }
}

void make_pointers_typed(Module *module, Version version, List nodes) {
    if (module->dialect.pointers == POINTERS_UNSEEN)
        cast_mistyped_callees(module);
    if (!has_opaque_pointers(module))
        return;
    uint32_t global_count = module->globals.count;
    PointerRewrite rewrite = {.module = module, .version = version};
    rewrite.caster = (PointerCaster){.typing = &rewrite.typing, .builder.module = module};
    rewrite.expressions = context_allocate(module->context, module->constants.count, sizeof(Value));
    typing_init(&rewrite.typing, module);
    infer_pointees(&rewrite.typing);

    module->dialect.pointers = POINTERS_TYPED;
    module->use_list_orders.count = 0; // casts take the place of uses
    for (uint32_t i = 0; i < module->named_types.count; i++)
        retype_struct(&rewrite, module->named_types.items[i]);
    for_first_globals(&rewrite, global_count, retype_global);
    for_first_globals(&rewrite, global_count, retype_contents);
    for_first_globals(&rewrite, global_count, rename_intrinsic);
    retype_metadata(&rewrite, nodes);

    typing_free(&rewrite.typing);
    caster_free(&rewrite.caster);
    context_free(module->context, rewrite.expressions);
    context_free(module->context, rewrite.phis.items);
    context_free(module->context, rewrite.intrinsic_calls.items);
    map_free(module->context, &rewrite.overloads);
    map_free(module->context, &rewrite.early_casts);
}
