// Reads a signature into a plan, and works out the lowered signature from what was decided.
#include "passes/abi/plan.h"

#include "ir/dialect/dialect.h"
#include "passes/abi/effects.h"

static const Attribute *memory_attribute(const Module *module, AttributeSet set) {
    const Attribute *byval = attributes_find(module, set, ATTRIBUTE_byval);
    return byval ? byval : attributes_find(module, set, ATTRIBUTE_sret);
}

static AttributeSet inherit_attribute(Module *module, AttributeSet set, const Attribute *own, const Attribute *other) {
    return own || !other ? set : attributes_add(module, set, attribute_intern(module, other));
}

// As in LLVM, a direct call need not repeat the callee's byval and sret.
static AttributeSet inherit_memory(Module *module, AttributeSet set, AttributeSet callee) {
    if (!memory_attribute(module, callee))
        return set;
    set = inherit_attribute(module, set, memory_attribute(module, set), memory_attribute(module, callee));
    return inherit_attribute(module, set, attributes_find(module, set, ATTRIBUTE_align),
                             attributes_find(module, callee, ATTRIBUTE_align));
}

static Passing read_passing(Module *module, TypeId type, AttributeSet attributes) {
    Passing passing = {.ir_type = type, .object = type, .attributes = attributes};
    const Attribute *memory = memory_attribute(module, attributes);
    if (memory && type_is_pointer(module, type) && attribute_pointee(module, memory, type)) {
        passing.object = attribute_pointee(module, memory, type);
        passing.is_in_memory = true;
    }
    return passing;
}

static void match_with_callee(Module *module, Passing *passing, const Passing *callee) {
    if (!types_match(module, passing->object, callee->object))
        return;
    passing->is_declared = true;
    passing->declared = callee->attributes;
    passing->attributes = inherit_attribute(module, passing->attributes,
                                            attributes_find_string(module, passing->attributes, SYMBOL_irtx_c_type),
                                            attributes_find_string(module, callee->attributes, SYMBOL_irtx_c_type));
}

static Passing read_argument(Module *module, TypeId type, uint32_t index, const Signature *signature,
                             const Signature *callee) {
    AttributeSet attributes = signature_parameter(module, signature, index);
    if (!callee || index >= type_members(module, callee->type).count)
        return read_passing(module, type, attributes);
    Passing declared = read_passing(module, type_members(module, callee->type).items[index],
                                    signature_parameter(module, callee, index));
    // A typed pointer must point to the attribute's type.
    if (types_match(module, signature->type, callee->type) && (has_opaque_pointers(module) || type == declared.ir_type))
        attributes = inherit_memory(module, attributes, declared.attributes);
    Passing passing = read_passing(module, type, attributes);
    match_with_callee(module, &passing, &declared);
    return passing;
}

Plan *plan_create(Module *module, const Signature *signature, const Inst *call, const Signature *callee) {
    Plan *plan = arena_allocate(module->context, sizeof *plan);
    List parameters = type_members(module, signature->type);
    plan->type = signature->type;
    plan->convention = signature->convention;
    plan->fixed_count = parameters.count;
    plan->count = call ? call_site_of(module, call)->argument_count : parameters.count;
    plan->arguments = arena_allocate(module->context, plan->count * sizeof *plan->arguments);
    plan->sret_index = NO_SRET;
    plan->result_attributes = signature->result;
    plan->result = read_passing(module, type_of(module, signature->type)->element, signature->result);
    if (callee) {
        Passing declared = read_passing(module, type_of(module, callee->type)->element, callee->result);
        match_with_callee(module, &plan->result, &declared);
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        TypeId type = call && i >= parameters.count ? value_type(module, call_argument(call, i)) : parameters.items[i];
        Passing *argument = &plan->arguments[i];
        *argument = read_argument(module, type, i, signature, callee);
        if (!argument->is_in_memory || passing_has(module, argument, ATTRIBUTE_byval))
            continue;
        if (plan->result.object != TYPE_VOID || i >= parameters.count) {
            // This sret cannot stand for the result, so it is passed as a plain pointer.
            argument->object = type;
            argument->is_in_memory = false;
            continue;
        }
        plan->sret_index = i;
        plan->result = *argument;
    }
    return plan;
}

Plan *plan_for_va_arg(Module *module, TypeId type, Symbol hint) {
    Plan *plan = plan_create(module, &(Signature){.type = type_function(module, TYPE_VOID, NULL, 0, true)}, NULL, NULL);
    Attribute stated = {.kind = ATTRIBUTE_STRING, .name = SYMBOL_irtx_c_type, .value = hint};
    plan->count = 1;
    plan->arguments = arena_allocate(module->context, sizeof *plan->arguments);
    *plan->arguments =
        read_passing(module, type, hint ? attributes_add(module, 0, attribute_intern(module, &stated)) : 0);
    return plan;
}

bool passing_has(const Module *module, const Passing *passing, AttributeKind kind) {
    return attributes_find(module, passing->attributes, kind);
}

bool passing_has_own_register(const Module *module, const Passing *passing) {
    return attributes_find_trait(module, passing->attributes, HAS_OWN_REGISTER);
}

void passing_add_attribute(Module *module, Passing *passing, AttributeId attribute) {
    passing->added = attributes_add(module, passing->added, attribute);
}

void passing_add_part(Module *module, Passing *passing, TypeId type, uint64_t offset) {
    uint32_t count = passing->part_count++;
    // The array doubles each time that its count reaches a power of two.
    if (!(count & (count - 1))) {
        Part *parts = arena_allocate(module->context, (count ? 2 * count : 1) * sizeof *parts);
        if (count)
            memcpy(parts, passing->parts, count * sizeof *parts);
        passing->parts = parts;
    }
    passing->parts[count] = (Part){type, offset, 0};
    passing->kind = ABI_COERCE;
}

static uint64_t stated_alignment(const Module *module, const Passing *passing) {
    const Attribute *align = attributes_find(module, passing->attributes, ATTRIBUTE_align);
    return align && passing->is_in_memory ? align->number : 0;
}

uint64_t passing_given_alignment(Module *module, const Passing *passing) {
    uint64_t stated = stated_alignment(module, passing);
    return stated ? stated : layout_alignment(module->layout, passing->object);
}

// llc 22 takes byval(i128) and byval(fp128) on x86 for the scalars themselves, and crashes. A struct is safe.
static TypeId lowered_pointee(Module *module, const Passing *passing) {
    bool is_bare = passing->kind == ABI_BYVAL && !type_is_aggregate(module, passing->object);
    return is_bare ? type_struct(module, &passing->object, 1, false) : passing->object;
}

TypeId passing_pointer_type(Module *module, const Passing *passing) {
    return type_pointer(module, lowered_pointee(module, passing), module->layout->alloca_address_space);
}

static bool is_already_lowered(Module *module, const Plan *plan, const Passing *passing) {
    switch (passing->kind) {
    case ABI_COERCE:
        return !passing->is_in_memory && passing->part_count == 1 && !passing->padding_count &&
               passing->parts[0].type == passing->object && !passing->parts[0].offset &&
               !passing->parts[0].second_offset;
    case ABI_BYVAL:
        return stated_alignment(module, passing) == passing->alignment && type_is_aggregate(module, passing->object);
    case ABI_SRET:
        return plan->sret_index == 0 && passing_given_alignment(module, passing) == passing->alignment &&
               passing_received_alignment(passing) == passing->alignment && !passing->added && !passing->drops_inreg;
    default:
        return false;
    }
}

// Up to LLVM 11, byval and sret may have no type, and before LLVM 9 they have none.
static AttributeId memory_attribute_for(Module *module, const Passing *passing) {
    bool is_bare = module->dialect.versions.until < form_versions(SYNTAX_typed_sret).from;
    return attribute_with_type(module, passing->kind == ABI_SRET ? ATTRIBUTE_sret : ATTRIBUTE_byval,
                               is_bare ? 0 : lowered_pointee(module, passing));
}

static AttributeSet drop_unless_added(Module *module, AttributeSet set, const Passing *passing, AttributeKind kind) {
    return attributes_find(module, passing->added, kind) ? set : attributes_remove(module, set, kind);
}

static AttributeSet lowered_attributes(Module *module, const Plan *plan, const Passing *passing) {
    AttributeSet set = surviving_attributes(module, plan, passing);
    if (passing->drops_sign)
        set = drop_unless_added(module, attributes_remove(module, set, ATTRIBUTE_zeroext), passing, ATTRIBUTE_signext);
    if (passing->drops_inreg)
        set = drop_unless_added(module, set, passing, ATTRIBUTE_inreg);
    FOR_EACH_ATTRIBUTE(each, module, passing->added) {
        set = attributes_add(module, set, each.id);
    }
    if (passing->kind == ABI_DIRECT || passing->kind == ABI_COERCE)
        return set;
    if (passing->kind == ABI_SRET && !passing->is_in_memory)
        set = attributes_add(module, set, ATTRIBUTE_noalias);
    if (passing->kind != ABI_INDIRECT)
        set = attributes_add(module, set, memory_attribute_for(module, passing));
    return attributes_add(module, set,
                          attribute_with_number(module, ATTRIBUTE_align, passing_received_alignment(passing)));
}

typedef struct {
    IdVector types, sets;
} ParameterList;

static void push_parameter(Module *module, ParameterList *list, TypeId type, AttributeSet set) {
    vector_push(module->context, &list->types, type);
    vector_push(module->context, &list->sets, set);
}

static void lower_parameter(Module *module, Plan *plan, Passing *passing, ParameterList *list) {
    AttributeSet set = lowered_attributes(module, plan, passing);
    plan->is_changed |= passing->kind != ABI_DIRECT || set != passing->attributes;
    for (uint32_t i = 0; i < passing->padding_count; i++)
        push_parameter(module, list, passing->padding_type, passing->padding_attributes);
    passing->position = list->types.count;
    if (passing->kind == ABI_DIRECT) {
        push_parameter(module, list, passing->ir_type, set);
    } else if (passing->kind == ABI_COERCE) {
        for (uint32_t i = 0; i < passing->part_count; i++) {
            push_parameter(module, list, passing->parts[i].type, set);
            if (type_is_pointer(module, type_scalar(module, passing->parts[i].type)))
                plan->changes |= ADDS_POINTERS;
        }
    } else {
        push_parameter(module, list, passing_pointer_type(module, passing), set);
        plan->changes |= ADDS_MEMORY;
    }
}

// Gives the lowered result type.
static TypeId lower_result(Module *module, Plan *plan, ParameterList *list) {
    Passing *result = &plan->result;
    if (result->kind != ABI_DIRECT)
        plan->changes |= CHANGES_RESULT;
    if (result->kind == ABI_SRET)
        lower_parameter(module, plan, result, list);
    if (result->kind == ABI_DIRECT && result->is_in_memory) {
        plan->lowered_result = plan->result_attributes;
        return TYPE_VOID;
    }
    if (result->kind != ABI_DIRECT && !result->part_count)
        return TYPE_VOID;
    plan->lowered_result = lowered_attributes(module, plan, result);
    plan->is_changed |= plan->lowered_result != plan->result_attributes;
    return result->kind == ABI_DIRECT ? result->ir_type : result->parts[0].type;
}

void plan_finish(Module *module, Plan *plan) {
    ParameterList list = {0};
    if (is_already_lowered(module, plan, &plan->result))
        plan->result.kind = ABI_DIRECT;
    TypeId result = lower_result(module, plan, &list);
    uint32_t fixed_count = list.types.count;
    for (uint32_t turn = 0; turn < plan->count; turn++) {
        uint32_t i = plan->order ? plan->order[turn] : turn;
        Passing *argument = &plan->arguments[i];
        if (is_already_lowered(module, plan, argument))
            argument->kind = ABI_DIRECT;
        if (i != plan->sret_index || plan->result.kind == ABI_DIRECT)
            lower_parameter(module, plan, argument, &list);
        if (argument->kind != ABI_DIRECT && !argument->is_in_memory &&
            type_is_pointer(module, type_scalar(module, argument->ir_type)))
            plan->changes |= HIDES_POINTERS;
        if (i < plan->fixed_count)
            fixed_count = list.types.count;
        if (argument->position != i || argument->kind != ABI_DIRECT)
            plan->changes |= MOVES_ARGUMENTS;
    }
    if (plan->sret_index != NO_SRET && plan->arguments[plan->sret_index].position > 1)
        module_fail(module, plan->place, "the parameter before sret would become several, and LLVM allows only one");
    if (list.types.count != plan->count)
        plan->changes |= MOVES_ARGUMENTS;
    plan->is_changed |= plan->changes != 0;
    plan->lowered_type =
        type_function(module, result, list.types.items, fixed_count, type_of(module, plan->type)->is_variadic);
    plan->lowered_count = list.types.count;
    Signature lowered = {0};
    signature_set_parameters(module, &lowered, list.sets.items, list.sets.count);
    plan->lowered_parameters = lowered.parameters;
    vector_free(module->context, &list.types);
    vector_free(module->context, &list.sets);
}

static bool same_attribute(const Module *module, AttributeSet one, AttributeSet other, AttributeKind kind) {
    return attributes_find(module, one, kind) == attributes_find(module, other, kind);
}

bool plans_agree(Module *module, const Plan *one, const Plan *other) {
    if (!types_match(module, one->lowered_type, other->lowered_type))
        return false;
    Signature first = {.parameters = one->lowered_parameters}, second = {.parameters = other->lowered_parameters};
    for (uint32_t i = 0; i < type_members(module, one->lowered_type).count; i++) {
        AttributeSet a = signature_parameter(module, &first, i), b = signature_parameter(module, &second, i);
        const Attribute *in_first = memory_attribute(module, a), *in_second = memory_attribute(module, b);
        if ((in_first ? in_first->kind : 0) != (in_second ? in_second->kind : 0) ||
            !same_attribute(module, a, b, ATTRIBUTE_alignstack) ||
            ((one->counts_inreg || other->counts_inreg) && !same_attribute(module, a, b, ATTRIBUTE_inreg)))
            return false;
        if (in_first && in_first->kind == ATTRIBUTE_byval && !same_attribute(module, a, b, ATTRIBUTE_align))
            return false;
    }
    return true;
}
