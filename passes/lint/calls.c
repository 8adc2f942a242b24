// Lints calls against their callees.
#include "ir/addresses.h"
#include "passes/abi/mismatch.h"
#include "passes/lint/lint.h"

enum { PASSING_TRAITS = AFFECTS_ABI | SETS_PASSING | STATES_SIGN };

// The type that the call must suit. C lets a function without a prototype take any arguments, in a call that may or
// may not be variadic, and Objective-C sends all messages through one function.
static TypeId expected_call_type(Module *module, const Global *callee, TypeId call_type) {
    Type expected = *type_of(module, callee->signature.type);
    const Type *call = type_of(module, call_type);
    if (!callee->body && text_starts_with(symbol_text(module, callee->name), "objc_msg"))
        return call_type;
    if (!callee->body && expected.is_variadic && !expected.members)
        expected.members = call->members;
    else if (expected.is_variadic)
        return callee->signature.type;
    expected.is_variadic = call->is_variadic;
    return type_intern(module, &expected);
}

static void note_callee(const Module *module, Value callee) {
    const Global *function = global_of(module, callee);
    module_note(module, function->place, "'%s' is %s here", value_string(module, callee),
                function->body ? "defined" : "declared");
}

// Where spir_func exists it is C's, and clang mixes the two names freely.
static bool conventions_agree(const Module *module, const Target *target, const Signature *call, const Global *callee) {
    return convention_suits(module, target, call, callee) ||
           (call->convention == CONVENTION_spir_func && callee->signature.convention == CONVENTION_ccc);
}

// Gives true if it has warned.
static bool warn_if_types_differ(Module *module, const Target *target, const PlanSite *site) {
    const Global *callee = global_of(module, site->callee);
    TypeId type = site->signature->type;
    if (!conventions_agree(module, target, site->signature, callee)) {
        note_callee(module, site->callee);
        module_warn(module, site->place, "this call has another calling convention than '%s'",
                    value_string(module, site->callee));
        return true;
    }
    if (type == callee->signature.type)
        return false;
    TypeId expected = expected_call_type(module, callee, type);
    if (call_suits_callee(module, callee, type, expected))
        return false;
    note_callee(module, site->callee);
    warn_of_call_type(module, site, type, expected);
    return true;
}

static bool copies_differ(Module *module, TypeId one, TypeId other) {
    const Type *ours = type_of(module, one), *theirs = type_of(module, other);
    return one && other && one != other && ours->is_sized && theirs->is_sized && !ours->has_scalable &&
           !theirs->has_scalable &&
           layout_size(layout_for_reading(module), one) != layout_size(layout_for_reading(module), other);
}

// Compilers are careless with attributes in the calls of their own run-time libraries, whose names are reserved.
static bool is_runtime_function(const Module *module, const Global *function) {
    Text name = symbol_text(module, function->name);
    // _Z and _R start mangled names.
    bool is_reserved =
        name.size > 1 && name.data[0] == '_' && name.data[1] && strchr("_ABCDEFGHIJKLMNOPQSTUVWXY", name.data[1]);
    return !function->body && (is_reserved || text_starts_with(name, "objc_"));
}

// An attribute of `set` that changes how a value is passed, and that `other` lacks or has with another size.
// Optimisers leave out signext and zeroext on the calls that they add for `int`, which fills most registers.
static const Attribute *unmatched_attribute(Module *module, AttributeSet set, AttributeSet other, TypeId type) {
    FOR_EACH_ATTRIBUTE(each, module, set) {
        if (!attribute_is(each.record, PASSING_TRAITS))
            continue;
        const Attribute *match = attributes_find(module, other, (AttributeKind)each.record->kind);
        bool is_harmless = attribute_is(each.record, STATES_SIGN) &&
                           !attributes_find_trait(module, other, STATES_SIGN) &&
                           type_primitive_bits(module, type) >= 32;
        if (match ? match->kind == ATTRIBUTE_byval && copies_differ(module, match->type, each.record->type)
                  : !is_harmless)
            return each.record;
    }
    return NULL;
}

// `index` counts the arguments from 1, and is 0 for the result.
static bool warn_if_attributes_differ(Module *module, const PlanSite *site, uint32_t index) {
    const Global *callee = global_of(module, site->callee);
    AttributeSet given = index ? signature_parameter(module, site->signature, index - 1) : site->signature->result;
    AttributeSet wanted = index ? signature_parameter(module, &callee->signature, index - 1) : callee->signature.result;
    if (given == wanted)
        return false;
    TypeId type = index ? value_type(module, call_argument(site->call, index - 1)) : site->call->type;
    const Attribute *extra = unmatched_attribute(module, given, wanted, type);
    const Attribute *missing = extra ? NULL : unmatched_attribute(module, wanted, given, type);
    // A caller need not rely on the extension of a result.
    if (!extra && (!missing || (!index && attribute_is(missing, STATES_SIGN))))
        return false;
    const char *name = value_string(module, site->callee);
    note_callee(module, site->callee);
    module_warn(module, site->place, "%s of this call %s '%s', unlike that of '%s'",
                index ? arena_format(module->context, "argument %u", index) : "the result", extra ? "has" : "lacks",
                attribute_string_of(module, extra ? extra : missing), name);
    return true;
}

static bool sets_plainly_agree(const Module *module, AttributeSet one, AttributeSet other) {
    return one == other || (!attributes_find_trait(module, one, PASSING_TRAITS) &&
                            !attributes_find_trait(module, other, PASSING_TRAITS));
}

bool call_plainly_suits_callee(const Module *module, const Inst *call) {
    Value callee = reached_function(module, call_callee(call));
    if (!callee || global_is_intrinsic(global_of(module, callee)))
        return true;
    const Signature *given = &call_site_of(module, call)->signature, *wanted = &global_of(module, callee)->signature;
    bool agrees = given->convention == wanted->convention && given->type == wanted->type &&
                  sets_plainly_agree(module, given->result, wanted->result);
    uint32_t count = given->parameters == wanted->parameters ? 0 : type_members(module, wanted->type).count;
    for (uint32_t i = 0; agrees && i < count; i++)
        agrees =
            sets_plainly_agree(module, signature_parameter(module, given, i), signature_parameter(module, wanted, i));
    return agrees;
}

void lint_call(Module *module, const Target *target, Value caller, Inst *call) {
    PlanSite site;
    if (call_plainly_suits_callee(module, call) || !describe_call(module, caller, call, &site) ||
        warn_if_types_differ(module, target, &site))
        return;
    const Global *callee = global_of(module, site.callee);
    uint32_t count = type_members(module, callee->signature.type).count;
    if (!types_match(module, site.signature->type, callee->signature.type) || is_runtime_function(module, callee))
        return;
    for (uint32_t index = 0; index <= count && !warn_if_attributes_differ(module, &site, index);)
        index++;
}
