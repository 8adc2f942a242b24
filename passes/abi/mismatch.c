// Finds calls that disagree with their callee, and signatures that are not lowered.
#include "passes/abi/mismatch.h"

// A call may leave an integer or a pointer result unread. It may also list more of a variadic function's arguments in
// its type, as the call of a function with no prototype does.
static bool call_type_suits(const Module *module, TypeId call_type, TypeId callee_type) {
    const Type *call = type_of(module, call_type), *callee = type_of(module, callee_type);
    List given = type_members(module, call_type), wanted = type_members(module, callee_type);
    bool is_plain_result =
        type_kind(module, callee->element) == TYPE_INTEGER || type_is_pointer(module, callee->element);
    if (!types_match(module, call->element, callee->element) && !(call->element == TYPE_VOID && is_plain_result))
        return false;
    if (call->is_variadic != callee->is_variadic || given.count < wanted.count ||
        (given.count > wanted.count && !callee->is_variadic))
        return false;
    for (uint32_t i = 0; i < wanted.count; i++)
        if (!types_match(module, given.items[i], wanted.items[i]))
            return false;
    return true;
}

// A thunk hands on whatever it is given.
bool call_suits_callee(const Module *module, const Global *callee, TypeId call_type, TypeId callee_type) {
    return call_type_suits(module, call_type, callee_type) ||
           attributes_find_string(module, callee->signature.function, SYMBOL_thunk);
}

static uint32_t spelled_convention(const Target *target, uint32_t convention) {
    return convention == CONVENTION_ccc ? target->c_convention : convention;
}

// stdcall differs from C's convention only on the way back. clang invokes _CxxThrowException in this way.
static bool leaves_out_harmless_stdcall(const Module *module, const Signature *call, uint32_t wanted) {
    return call->convention == CONVENTION_ccc && wanted == CONVENTION_x86_stdcallcc &&
           attributes_find(module, call->function, ATTRIBUTE_noreturn);
}

// opt takes a call of a definition with another convention for unreachable, even if both are names for C's.
bool convention_suits(const Module *module, const Target *target, const Signature *call, const Global *callee) {
    uint32_t wanted = callee->signature.convention;
    if (!target || callee->body)
        return call->convention == wanted;
    return spelled_convention(target, call->convention) == spelled_convention(target, wanted) ||
           leaves_out_harmless_stdcall(module, call, wanted);
}

void warn_of_call_type(const Module *module, const PlanSite *site, TypeId call_type, TypeId callee_type) {
    const char *name = value_string(module, site->callee);
    const char *own_type = type_string(module, global_of(module, site->callee)->signature.type);
    if (type_of(module, callee_type)->is_variadic && !type_of(module, call_type)->is_variadic)
        module_warn(
            module, site->place,
            "%s is variadic and this call is not, so arguments may be passed wrongly; give the call the type '%s'",
            name, own_type);
    else
        module_warn(module, site->place, "this call has the type '%s', but %s has '%s'",
                    type_string(module, site->signature->type), name, own_type);
}

void check_call_matches(Classifier *classifier, const PlanSite *site, TypeId call_type, TypeId callee_type) {
    Module *module = classifier->module;
    const Global *callee = global_of(module, site->callee);
    bool has_right_convention = convention_suits(module, classifier->target, site->signature, callee);
    if ((has_right_convention && call_suits_callee(module, callee, call_type, callee_type)) ||
        map_get(&classifier->mismatches, key_pair(site->callee, call_type)))
        return;
    map_set(module->context, &classifier->mismatches, key_pair(site->callee, call_type), true);
    if (has_right_convention)
        warn_of_call_type(module, site, call_type, callee_type);
    else
        module_warn(module, site->place, "this call has another calling convention than %s",
                    value_string(module, site->callee));
}

// Whether lowering can leave a value in this form. One that has no C type is left in any form.
static bool has_lowered_form(Classifier *classifier, const PsAbi *psabi, TypeId type, AttributeSet set,
                             bool is_result) {
    Module *module = classifier->module;
    if (set && attributes_find_string(module, set, SYMBOL_irtx_c_type))
        return false;
    const Attribute *byval = attributes_find(module, set, ATTRIBUTE_byval);
    TypeId object = byval ? attribute_pointee(module, byval, type) : type;
    const Type *record = type_of(module, object);
    bool is_possible = true;
    if (byval)
        is_possible = !record->is_sized || record->has_scalable ||
                      (attributes_find(module, set, ATTRIBUTE_align) &&
                       layout_size(module->layout, object) >= psabi->smallest_byval);
    else if (record->kind == TYPE_ARRAY)
        is_possible = psabi->coerces_to_arrays && !type_is_aggregate(module, record->element);
    else if (record->kind == TYPE_STRUCT)
        is_possible = is_result && psabi->returns_pairs && !record->name && type_members(module, object).count == 2;
    if (!is_possible && record->kind == TYPE_STRUCT && !byval && psabi->keeps_homogeneous_structs &&
        symbol_text(module, module->data_layout).size) {
        const CType *c_type = c_type_from_llvm(&classifier->types, object);
        is_possible = c_type && !c_type->unknown_union && homogeneous_count(classifier, c_type);
    }
    if (is_possible || attributes_find_trait(module, set, HAS_OWN_REGISTER))
        return true;
    // C types need the data layout, which lowering would have put in the module.
    return symbol_text(module, module->data_layout).size && !c_type_from_llvm(&classifier->types, object);
}

// Gives true if it has warned.
static bool warn_if_unlowered(Classifier *classifier, const PlanSite *site) {
    Module *module = classifier->module;
    const Signature *signature = site->signature;
    Target under;
    if (!target_under_convention(classifier->target, signature->convention, &under))
        return false;
    const PsAbi *psabi = psabi_of(&under);
    classifier->types.place = site->place;
    List types = type_members(module, signature->type);
    uint32_t count = site->call ? call_arguments(module, site->call).count : types.count;
    bool is_lowered =
        has_lowered_form(classifier, psabi, type_of(module, signature->type)->element, signature->result, true);
    for (uint32_t i = 0; is_lowered && i < count; i++) {
        TypeId type = i < types.count ? types.items[i] : value_type(module, call_argument(site->call, i));
        is_lowered = has_lowered_form(classifier, psabi, type, signature_parameter(module, signature, i), false);
    }
    if (!is_lowered)
        module_warn(module, site->place,
                    "this signature is not lowered, and c-abi leaves it so, as the module is marked !irtx.c-abi; "
                    "lower each module before you link them");
    return !is_lowered;
}

void check_lowered_module(Classifier *classifier) {
    Module *module = classifier->module;
    bool has_warned = false;
    FOR_EACH_GLOBAL(global, module) {
        Global *function = as_global(module, global, GLOBAL_FUNCTION);
        if (!function || global_is_intrinsic(function))
            continue;
        has_warned = has_warned ||
                     warn_if_unlowered(classifier, &(PlanSite){global, NULL, 0, &function->signature, function->place});
        FOR_EACH_INST(value, module, function->body) {
            PlanSite site;
            if (!inst_is(inst_of(module, value), IS_CALL) ||
                !describe_call(module, global, inst_of(module, value), &site))
                continue;
            if (site.callee)
                check_call_matches(classifier, &site, site.signature->type,
                                   global_of(module, site.callee)->signature.type);
            has_warned = has_warned || warn_if_unlowered(classifier, &site);
        }
    }
}
