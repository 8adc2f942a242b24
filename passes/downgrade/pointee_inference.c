// Weighs the evidence for each pointee, the strongest first: definitions, then accesses, then copies within a function,
// and last those between functions. Evidence that contradicts what is known by then is passed over.
#include "passes/downgrade/pointee_inference.h"

#include "passes/downgrade/pointer_offsets.h"

// A pointer is copied, as by a store, a phi or a call.
typedef struct {
    PointeeVariable from, to;
} PointerCopy;

typedef VECTOR(PointerCopy) PointerCopies;

typedef struct {
    Value gep; // an instruction or a constant
    PointeeVariable base, result;
} ByteOffset;

typedef struct {
    Typing *typing;
    PointeeVariables *variables;
    Module *module;
    PointerCopies inner_copies, outer_copies; // the outer ones cross a call
    VECTOR(ByteOffset) offsets;
    bool *is_seen_constant;
} PointeeInference;

// How much an access with a type says about the object. Bytes and vectors are often a mere view of it.
static int pointee_weight(const Module *module, TypeId type) {
    if (type_is_aggregate(module, type))
        return type_of(module, type)->is_named ? 3 : 2;
    return type != TYPE_I8 && !type_is_vector(module, type);
}

static void note_access(PointeeInference *inference, PointeeVariable address, OpenType type) {
    PointeeVariables *variables = inference->variables;
    OpenType known = pointee_class(variables, address)->pointee;
    if (known.type && (unify_leading(variables, known, type) || pointee_class(variables, address)->is_fixed))
        return;
    bool is_better = !known.type || unify_leading(variables, type, known) ||
                     pointee_weight(inference->module, type.type) > pointee_weight(inference->module, known.type);
    PointeeClass *root = pointee_class(variables, address);
    if (is_better && !root->is_fixed)
        root->pointee = type;
}

static void gather_inst(PointeeInference *inference, Value value, const Inst *inst);

// Gives the first variable of an operand. Constants such as null, which can have any type, are generic.
static PointeeVariable gather_operand(PointeeInference *inference, Value value) {
    const Module *module = inference->module;
    if (value_tag(value) != VALUE_CONSTANT) {
        bool has_pointers = variable_count(inference->variables, value_type(module, value));
        return has_pointers ? value_typing(inference->typing, value)->first : GENERIC_POINTEE;
    }
    const Constant *constant = constant_of(module, value);
    if (constant_wraps_function(module, value))
        return gather_operand(inference, wrapped_function(module, value));
    if (constant->kind != CONSTANT_EXPRESSION)
        return GENERIC_POINTEE;
    if (!inference->is_seen_constant[value_index(value)]) {
        inference->is_seen_constant[value_index(value)] = true;
        Inst view = expression_as_inst(module, constant);
        gather_inst(inference, value, &view);
    }
    return constant->opcode == OP_inttoptr ? GENERIC_POINTEE : value_typing(inference->typing, value)->first;
}

static void gather_copy(PointeeInference *inference, Value value, OpenType to, PointerCopies *copies) {
    const Module *module = inference->module;
    if (as_constant(module, value, CONSTANT_AGGREGATE)) {
        List elements = constant_operands(module, value);
        for (uint32_t i = 0; i < elements.count; i++)
            if (value_tag(elements.items[i]) == VALUE_GLOBAL || constant_of(module, elements.items[i])->operands)
                gather_copy(inference, elements.items[i], open_member(inference->variables, to, i), copies);
        return;
    }
    PointeeVariable from = gather_operand(inference, value);
    uint32_t count = from && to.first ? variable_count(inference->variables, to.type) : 0;
    for (uint32_t i = 0; i < count; i++)
        vector_push(module->context, copies, (PointerCopy){from + i, to.first + i});
}

// Nothing but a bitcast may stand between these calls and their `ret`.
static void gather_final_call(PointeeInference *inference, const Inst *call, OpenType key) {
    PointeeVariables *variables = inference->variables;
    OpenType caller = inference->typing->function;
    if (call->operation == WORD_musttail)
        unify_types(variables, key, caller);
    else if (called_intrinsic(inference->module, call) == INTRINSIC_experimental_deoptimize)
        make_pointees_generic(variables, open_result(variables, caller));
}

static void gather_offset(PointeeInference *inference, const Inst *gep, ByteOffset offset) {
    if (!is_byte_offset(inference->module, gep))
        return;
    vector_push(inference->module->context, &inference->offsets, offset);
    if (!counts_plain_bytes(inference->module, gep))
        note_access(inference, offset.base, generic_type(inference->module, gep->source_type));
}

static void gather_inst(PointeeInference *inference, Value value, const Inst *inst) {
    const Module *module = inference->module;
    const ValueTyping *own = value_typing(inference->typing, value);
    if (inst->opcode == OP_call)
        gather_final_call(inference, inst, own->key);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        Value operand = inst->operands[i];
        if (!operand_involves_pointers(inference->typing, operand))
            continue;
        OperandDemand demand = operand_demand(inference->typing, inst, own->key, i);
        if (demand.kind == DEMANDS_TYPE) {
            bool is_outer = inst_is(inst, IS_CALL) ||
                            (value_tag(operand) == VALUE_LOCAL && inst_is(inst_of(module, operand), IS_CALL));
            gather_copy(inference, operand, demand.type,
                        is_outer ? &inference->outer_copies : &inference->inner_copies);
            continue;
        }
        PointeeVariable address = gather_operand(inference, operand);
        if (address && demand.kind == DEMANDS_POINTEE)
            note_access(inference, address, demand.type);
        else if (!i && inst->opcode == OP_getelementptr)
            gather_offset(inference, inst, (ByteOffset){value, address, own->first});
    }
}

static void gather_global(PointeeInference *inference, Value value) {
    Typing *typing = inference->typing;
    const Module *module = inference->module;
    const Global *global = global_of(module, value);
    OpenType key = value_typing(typing, value)->key;
    if (global->kind == GLOBAL_VARIABLE && global->initializer)
        gather_copy(inference, global->initializer, key, &inference->outer_copies);
    else if (global->initializer)
        note_access(inference, gather_operand(inference, global->initializer),
                    global->kind == GLOBAL_IFUNC ? ifunc_resolver_type(typing, global, key) : key);
    if (!global->body)
        return;
    typing_enter_function(typing, value);
    FOR_EACH_INST(local, module, global->body) {
        const Inst *inst = inst_of(module, local);
        if (may_involve_pointers(typing, inst))
            gather_inst(inference, local, inst);
    }
}

// What a copy of a pointer points to. As in C, the address of an array stands for that of its first element.
static OpenType decayed_pointee(PointeeInference *inference, PointeeVariable variable) {
    const PointeeClass *root = pointee_class(inference->variables, variable);
    bool decays = root->is_fixed && type_kind(inference->module, root->pointee.type) == TYPE_ARRAY;
    return decays ? open_member(inference->variables, root->pointee, 0) : root->pointee;
}

static bool starts_with_type(const Module *module, TypeId outer, TypeId inner) {
    for (unsigned depth = 0; outer && outer != inner && depth < DEEPEST_POINTEE; depth++)
        outer = leading_member(module, outer);
    return outer == inner;
}

// A pointer that is never followed, and is copied from or to pointers of unrelated types, is a `void *`.
static void find_generic_pointers(PointeeInference *inference, const PointerCopies *copies) {
    PointeeVariables *variables = inference->variables;
    const Module *module = inference->module;
    TypeId *proposals = context_allocate(module->context, variables->classes.count, sizeof *proposals);
    for (uint32_t i = 0; i < copies->count; i++) {
        const PointeeClass *from = pointee_class(variables, copies->items[i].from);
        const PointeeClass *to = pointee_class(variables, copies->items[i].to);
        if (!from->pointee.type == !to->pointee.type || from->parent == GENERIC_POINTEE ||
            to->parent == GENERIC_POINTEE)
            continue;
        PointeeVariable open = from->pointee.type ? to->parent : from->parent;
        TypeId type = to->pointee.type ? to->pointee.type : decayed_pointee(inference, from->parent).type;
        if (!proposals[open] || starts_with_type(module, proposals[open], type))
            proposals[open] = type;
        else if (!starts_with_type(module, type, proposals[open]))
            make_pointees_generic(variables, (OpenType){TYPE_PTR, open});
    }
    context_free(module->context, proposals);
}

static void apply_copy(PointeeInference *inference, PointerCopy copy) {
    PointeeVariables *variables = inference->variables;
    PointeeClass *from = pointee_class(variables, copy.from), *to = pointee_class(variables, copy.to);
    if (from == to || from->parent == GENERIC_POINTEE || to->parent == GENERIC_POINTEE)
        return;
    OpenType source = from->pointee, target = to->pointee;
    if (source.type && target.type) {
        // A pointer that receives a struct and also its first field points to the field, which both can give.
        bool may_narrow = to->is_received;
        if (!unify_leading(variables, source, target) && unify_leading(variables, target, source) && may_narrow &&
            !pointee_class(variables, copy.to)->is_fixed)
            pointee_class(variables, copy.to)->pointee = source;
    } else if (source.type) {
        source = decayed_pointee(inference, copy.from);
        to = pointee_class(variables, copy.to);
        to->pointee = source;
        to->is_received = true;
    } else if (target.type) {
        from->pointee = target;
    } else {
        unify_types(variables, (OpenType){TYPE_PTR, copy.from}, (OpenType){TYPE_PTR, copy.to});
    }
}

// The addresses of arrays come last: where nothing else asks for the array, they decay.
static void apply_copies(PointeeInference *inference, const PointerCopies *copies) {
    find_generic_pointers(inference, copies);
    for (int wants_arrays = 0; wants_arrays < 2; wants_arrays++) {
        for (uint32_t i = 0; i < copies->count; i++) {
            TypeId source = pointee_class(inference->variables, copies->items[i].from)->pointee.type;
            if ((type_kind(inference->module, source) == TYPE_ARRAY) == wants_arrays)
                apply_copy(inference, copies->items[i]);
        }
    }
}

static Inst offset_as_inst(const Module *module, const ByteOffset *offset) {
    return value_tag(offset->gep) == VALUE_LOCAL ? *inst_of(module, offset->gep)
                                                 : expression_as_inst(module, constant_of(module, offset->gep));
}

// From the pointee of the base to what lies at the offset.
static void follow_offset(PointeeInference *inference, const ByteOffset *offset) {
    PointeeVariables *variables = inference->variables;
    OpenType type = pointee_class(variables, offset->base)->pointee;
    if (!type.type || is_generic_pointee(variables, offset->base))
        return;
    Inst gep = offset_as_inst(inference->module, offset);
    OffsetWalk walk;
    for (unsigned depth = 0; !start_offset_walk(inference->typing, &gep, type.type, &walk); depth++) {
        if (depth == DEEPEST_POINTEE || !leading_member(inference->module, type.type))
            return;
        type = open_member(variables, type, 0);
    }
    while (walk.rest) {
        if (!continue_offset_walk(inference->typing, &walk))
            return;
        type = open_member(variables, type, (uint32_t)walk.index);
    }
    OpenType known = pointee_class(variables, offset->result)->pointee;
    if (known.type)
        unify_leading(variables, type, known);
    else if (type.type != TYPE_I8)
        fix_pointee(variables, offset->result, type);
}

static void follow_offsets(PointeeInference *inference) {
    for (uint32_t i = 0; i < inference->offsets.count; i++)
        follow_offset(inference, &inference->offsets.items[i]);
}

// A base of which nothing else is known points into an array of what lies at the offset.
static void retrace_offsets(PointeeInference *inference) {
    for (uint32_t i = inference->offsets.count; i--;) {
        const ByteOffset *offset = &inference->offsets.items[i];
        PointeeClass *base = pointee_class(inference->variables, offset->base);
        OpenType element = pointee_class(inference->variables, offset->result)->pointee;
        if (base->pointee.type || !element.type)
            continue;
        Inst gep = offset_as_inst(inference->module, offset);
        OffsetWalk walk;
        if (start_offset_walk(inference->typing, &gep, element.type, &walk) && !walk.rest)
            base->pointee = element;
    }
}

void infer_pointees(Typing *typing) {
    Module *module = typing->module;
    PointeeInference inference = {.typing = typing, .variables = &typing->variables, .module = module};
    inference.is_seen_constant = context_allocate(module->context, module->constants.count, sizeof(bool));
    FOR_EACH_GLOBAL(value, module) {
        gather_global(&inference, value);
    }
    follow_offsets(&inference);
    apply_copies(&inference, &inference.inner_copies);
    follow_offsets(&inference);
    apply_copies(&inference, &inference.outer_copies);
    retrace_offsets(&inference);
    follow_offsets(&inference);
    context_free(module->context, inference.inner_copies.items);
    context_free(module->context, inference.outer_copies.items);
    context_free(module->context, inference.offsets.items);
    context_free(module->context, inference.is_seen_constant);
}
