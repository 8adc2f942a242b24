// Weighs the evidence for each pointee, the strongest first: definitions, then accesses, then copies within a function,
// and last those between functions. Evidence that contradicts what is known by then is passed over.
#include "passes/downgrade/pointee_inference.h"

#include "passes/downgrade/pointer_offsets.h"

// A pointer is copied, as by a store, a phi or a call.
typedef struct {
    PointeeVariable from, to;
} PointerCopy;

typedef VECTOR(PointerCopy) PointerCopies;

enum { BYTE_OFFSET_OPERAND_COUNT = 2 }; // the base and one index

typedef struct {
    TypeId type, source_type; // of the getelementptr, which has left the cache when the offset is followed
    Value operands[BYTE_OFFSET_OPERAND_COUNT];
    PointeeVariable base, result;
    OpenType start, member; // the base's pointee when it was last followed, and what lies at the offset in that
} ByteOffset;

typedef struct {
    Typing *typing;
    PointeeVariables *variables;
    Module *module;
    PointerCopies inner_copies, outer_copies; // the outer ones cross a call
    VECTOR(ByteOffset) offsets;
    bool *is_seen_constant;
} PointeeInference;

static bool is_same_open_type(OpenType one, OpenType other) {
    return one.type == other.type && one.first == other.first;
}

// How much an access with a type says about the object. Bytes and vectors are often a mere view of it.
static int pointee_weight(const Module *module, TypeId type) {
    if (type_is_aggregate(module, type))
        return type_of(module, type)->is_named ? 3 : 2;
    return type != TYPE_I8 && !type_is_vector(module, type);
}

static void note_access(PointeeInference *inference, PointeeVariable address, OpenType type) {
    PointeeVariables *variables = inference->variables;
    OpenType known = pointee_class(variables, address)->pointee;
    if (is_same_open_type(known, type))
        return;
    if (known.type && (unify_leading(variables, known, type) || pointee_class(variables, address)->is_fixed))
        return;
    bool is_better = !known.type || unify_leading(variables, type, known) ||
                     pointee_weight(inference->module, type.type) > pointee_weight(inference->module, known.type);
    PointeeClass *root = pointee_class(variables, address);
    if (is_better && !root->is_fixed)
        root->pointee = type;
}

static void gather_operand_pointees(PointeeInference *inference, Value value, const Inst *inst, uint32_t first);

// Constants such as null, which can have any type, are generic.
static PointeeVariable gather_constant(PointeeInference *inference, Value value) {
    const Module *module = inference->module;
    const Constant *constant = constant_of(module, value);
    if (constant_wraps_function(module, value))
        return value_typing(inference->typing, wrapped_function(module, value))->first;
    if (constant->kind != CONSTANT_EXPRESSION)
        return GENERIC_POINTEE;
    if (!inference->is_seen_constant[value_index(value)]) {
        inference->is_seen_constant[value_index(value)] = true;
        Inst view = expression_as_inst(module, constant);
        gather_operand_pointees(inference, value, &view, 0);
    }
    return constant->opcode == OP_inttoptr ? GENERIC_POINTEE : value_typing(inference->typing, value)->first;
}

// Gives the first variable of an operand that involves pointers.
static inline PointeeVariable gather_operand(PointeeInference *inference, Value value) {
    return value_tag(value) == VALUE_CONSTANT ? gather_constant(inference, value)
                                              : value_typing(inference->typing, value)->first;
}

static void gather_copy(PointeeInference *inference, Value value, OpenType to, PointerCopies *copies) {
    const Module *module = inference->module;
    if (as_constant(module, value, CONSTANT_AGGREGATE)) {
        List elements = constant_operands(module, value);
        for (uint32_t i = 0; i < elements.count; i++)
            if (operand_involves_pointers(inference->typing, elements.items[i]))
                gather_copy(inference, elements.items[i], open_member(inference->variables, to, i), copies);
        return;
    }
    PointeeVariable from = gather_operand(inference, value);
    uint32_t count = from && to.first ? variable_count(inference->variables, to.type) : 0;
    for (uint32_t i = 0; i < count; i++)
        vector_push(module->context, copies, (PointerCopy){from + i, to.first + i});
}

// Where a copy belongs that an instruction other than a call makes of an operand.
static PointerCopies *copies_of(PointeeInference *inference, Value operand) {
    bool is_outer = value_tag(operand) == VALUE_LOCAL && inst_is(inst_of(inference->module, operand), IS_CALL);
    return is_outer ? &inference->outer_copies : &inference->inner_copies;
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

static void gather_offset(PointeeInference *inference, const Inst *gep, PointeeVariable base, PointeeVariable result) {
    if (!is_byte_offset(inference->module, gep))
        return;
    ByteOffset offset = {
        gep->type, gep->source_type, {gep_base(gep), gep_indices(gep).items[0]}, .base = base, .result = result};
    vector_push(inference->module->context, &inference->offsets, offset);
    if (!counts_plain_bytes(inference->module, gep))
        note_access(inference, base, generic_type(inference->module, gep->source_type));
}

// From operand `first` on. What has nothing to do with pointers gets no typing.
static void gather_operand_pointees(PointeeInference *inference, Value value, const Inst *inst, uint32_t first) {
    Typing *typing = inference->typing;
    for (uint32_t i = first; i < inst->operand_count; i++) {
        Value operand = inst->operands[i];
        if (!operand_involves_pointers(typing, operand))
            continue;
        const ValueTyping *own = value_typing(typing, value);
        OpenType type = {0};
        OperandDemand demand = operand_demand(typing, inst, own->key, i, &type);
        if (demand == DEMANDS_TYPE) {
            gather_copy(inference, operand, type,
                        inst_is(inst, IS_CALL) ? &inference->outer_copies : copies_of(inference, operand));
            continue;
        }
        PointeeVariable address = gather_operand(inference, operand);
        if (address && demand == DEMANDS_POINTEE)
            note_access(inference, address, type);
        else if (!i && inst->opcode == OP_getelementptr)
            gather_offset(inference, inst, address, own->first);
    }
    if (variable_count(inference->variables, inst->type))
        value_typing(typing, value);
}

// Most loads and stores have the type that their address is known to point to. New variables for the key would only be
// unified with that pointee's, so the pointee serves as the key. False for the others.
static bool gather_expected_access(PointeeInference *inference, Value value, const Inst *access) {
    ValueTyping *locals = inference->typing->values[VALUE_LOCAL];
    Value pointer = access_pointer(access);
    if (value_tag(pointer) != VALUE_LOCAL || locals[value_index(value)].key.type)
        return false;
    OpenType known = pointee_class(inference->variables, locals[value_index(pointer)].first)->pointee;
    if (!locals[value_index(pointer)].key.type || known.type != access_type(inference->module, access) ||
        (known.type == TYPE_PTR ? !known.first : variable_count(inference->variables, known.type)))
        return false;
    locals[value_index(value)] = (ValueTyping){known, {known.first}};
    if (access->opcode == OP_store && operand_involves_pointers(inference->typing, access_value(access)))
        gather_copy(inference, access_value(access), known, copies_of(inference, access_value(access)));
    return true;
}

// A call that has the key of its callee tells nothing new about that, and its parameters say what it demands.
static void gather_call(PointeeInference *inference, Value value, const Inst *call) {
    Typing *typing = inference->typing;
    OpenType key = value_typing(typing, value)->key;
    Value callee = call_callee(call);
    if (call->opcode == OP_call)
        gather_final_call(inference, call, key);
    if (value_tag(callee) != VALUE_GLOBAL || !is_same_open_type(value_typing(typing, callee)->key, key)) {
        gather_operand_pointees(inference, value, call, 0);
        return;
    }
    uint32_t count = list_of(inference->module, type_of(inference->module, key.type)->members).count;
    for (uint32_t i = 0; i < count; i++)
        if (operand_involves_pointers(typing, call_argument(call, i)))
            gather_copy(inference, call_argument(call, i), open_member(inference->variables, key, i),
                        &inference->outer_copies);
    gather_operand_pointees(inference, value, call, count + 1);
}

static void gather_body(PointeeInference *inference, Value function) {
    const Module *module = inference->module;
    typing_enter_function(inference->typing, function);
    FOR_EACH_INST(value, module, global_of(module, function)->body) {
        const Inst *inst = inst_of(module, value);
        if (inst_is(inst, IS_CALL))
            gather_call(inference, value, inst);
        else if ((inst->opcode != OP_load && inst->opcode != OP_store) ||
                 !gather_expected_access(inference, value, inst))
            gather_operand_pointees(inference, value, inst, 0);
    }
}

static void gather_global(PointeeInference *inference, Value value) {
    Typing *typing = inference->typing;
    const Module *module = inference->module;
    const Global *global = global_of(module, value);
    OpenType key = value_typing(typing, value)->key;
    bool has_pointers = operand_involves_pointers(typing, global->initializer);
    if (has_pointers && global->kind == GLOBAL_VARIABLE)
        gather_copy(inference, global->initializer, key, &inference->outer_copies);
    else if (has_pointers)
        note_access(inference, gather_operand(inference, global->initializer),
                    global->kind == GLOBAL_IFUNC ? ifunc_resolver_type(typing, global, key) : key);
    if (global->body)
        gather_body(inference, value);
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

// A copy within one class, or from or to a generic pointer, will never tell anything.
static bool is_idle_copy(const PointeeClass *from, const PointeeClass *to) {
    return from == to || from->parent == GENERIC_POINTEE || to->parent == GENERIC_POINTEE;
}

// A pointer that is never followed, and is copied from or to pointers of unrelated types, is a `void *`. On the way,
// the idle copies are dropped.
static void find_generic_pointers(PointeeInference *inference, PointerCopies *copies) {
    PointeeVariables *variables = inference->variables;
    const Module *module = inference->module;
    IdVector proposed = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < copies->count; i++) {
        prefetch_later_classes(variables, copies->items[i].from);
        PointeeClass *from = pointee_class(variables, copies->items[i].from);
        PointeeClass *to = pointee_class(variables, copies->items[i].to);
        if (is_idle_copy(from, to))
            continue;
        copies->items[kept++] = (PointerCopy){from->parent, to->parent};
        if (!from->pointee.type == !to->pointee.type)
            continue;
        PointeeVariable open = from->pointee.type ? to->parent : from->parent;
        TypeId type = to->pointee.type ? to->pointee.type : decayed_pointee(inference, from->parent).type;
        TypeId *proposal = &variables->classes.items[open].proposal;
        if (!*proposal)
            vector_push(module->context, &proposed, open);
        if (!*proposal || starts_with_type(module, *proposal, type))
            *proposal = type;
        else if (!starts_with_type(module, type, *proposal))
            make_pointees_generic(variables, (OpenType){TYPE_PTR, open});
    }
    copies->count = kept;
    for (uint32_t i = 0; i < proposed.count; i++)
        variables->classes.items[proposed.items[i]].proposal = 0;
    vector_free(module->context, &proposed);
}

static void apply_copy(PointeeInference *inference, PointerCopy copy) {
    PointeeVariables *variables = inference->variables;
    PointeeClass *from = pointee_class(variables, copy.from), *to = pointee_class(variables, copy.to);
    OpenType source = from->pointee, target = to->pointee;
    if (is_idle_copy(from, to) || (source.type && is_same_open_type(source, target)))
        return;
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
static void apply_copies(PointeeInference *inference, PointerCopies *copies) {
    find_generic_pointers(inference, copies);
    for (int wants_arrays = 0; wants_arrays < 2; wants_arrays++) {
        for (uint32_t i = 0; i < copies->count; i++) {
            prefetch_later_classes(inference->variables, copies->items[i].from);
            TypeId source = pointee_class(inference->variables, copies->items[i].from)->pointee.type;
            if ((type_kind(inference->module, source) == TYPE_ARRAY) == wants_arrays)
                apply_copy(inference, copies->items[i]);
        }
    }
}

static Inst offset_as_inst(ByteOffset *offset) {
    return (Inst){.opcode = OP_getelementptr,
                  .type = offset->type,
                  .source_type = offset->source_type,
                  .operands = offset->operands,
                  .operand_count = COUNT_OF(offset->operands)};
}

// What lies at the offset from the start of `type`. Its type is 0 if nothing does.
static OpenType member_at_offset(PointeeInference *inference, ByteOffset *offset, OpenType type) {
    Inst gep = offset_as_inst(offset);
    OffsetWalk walk;
    for (unsigned depth = 0; !start_offset_walk(inference->typing, &gep, type.type, &walk); depth++) {
        if (depth == DEEPEST_POINTEE || !leading_member(inference->module, type.type))
            return (OpenType){0};
        type = open_member(inference->variables, type, 0);
    }
    while (walk.rest) {
        if (!continue_offset_walk(inference->typing, &walk))
            return (OpenType){0};
        type = open_member(inference->variables, type, (uint32_t)walk.index);
    }
    return type;
}

// From the pointee of the base to what lies at the offset.
static void follow_offset(PointeeInference *inference, ByteOffset *offset) {
    PointeeVariables *variables = inference->variables;
    OpenType start = pointee_class(variables, offset->base)->pointee;
    if (!start.type || is_generic_pointee(variables, offset->base))
        return;
    if (!is_same_open_type(start, offset->start))
        offset->member = member_at_offset(inference, offset, start);
    offset->start = start;
    if (!offset->member.type)
        return;
    OpenType known = pointee_class(variables, offset->result)->pointee;
    if (known.type)
        unify_leading(variables, offset->member, known);
    else if (offset->member.type != TYPE_I8)
        fix_pointee(variables, offset->result, offset->member);
}

static void follow_offsets(PointeeInference *inference) {
    for (uint32_t i = 0; i < inference->offsets.count; i++)
        follow_offset(inference, &inference->offsets.items[i]);
}

// A base of which nothing else is known points into an array of what lies at the offset.
static void retrace_offsets(PointeeInference *inference) {
    for (uint32_t i = inference->offsets.count; i--;) {
        ByteOffset *offset = &inference->offsets.items[i];
        PointeeClass *base = pointee_class(inference->variables, offset->base);
        OpenType element = pointee_class(inference->variables, offset->result)->pointee;
        if (base->pointee.type || !element.type)
            continue;
        Inst gep = offset_as_inst(offset);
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
