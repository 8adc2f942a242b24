// Checks that the attributes are there which an intrinsic, a bundle or another attribute needs. Front ends seldom
// break these rules, but `irtx reduce` would.
#include "ir/verify/needed_attributes.h"

#include "ir/attribute_requirements.h"
#include "ir/verify/intrinsic_calls.h"

bool argument_has(const Verifier *verifier, const Inst *call, uint32_t index, AttributeKind kind) {
    const Module *module = verifier->module;
    const Signature *signature = &call_site_of(module, call)->signature;
    const Global *callee = as_global(module, call_callee(call), GLOBAL_FUNCTION);
    return has_attribute(verifier, signature_parameter(module, signature, index), kind) ||
           (callee && callee->value_type == signature->type &&
            has_attribute(verifier, signature_parameter(module, &callee->signature, index), kind));
}

static bool call_never_returns(const Verifier *verifier, const Inst *call) {
    const Global *callee = called_function(verifier->module, call);
    return has_attribute(verifier, call_site_of(verifier->module, call)->signature.function, ATTRIBUTE_noreturn) ||
           (callee && (global_is_intrinsic(callee) || // LLVM sets its attributes
                       has_attribute(verifier, callee->signature.function, ATTRIBUTE_noreturn)));
}

static const Attribute *require_on_argument(Verifier *verifier, const Inst *call, uint32_t index, AttributeKind kind) {
    const Module *module = verifier->module;
    const Attribute *attribute =
        attributes_find(module, signature_parameter(module, &call_site_of(module, call)->signature, index), kind);
    require(verifier, attribute, "argument %u of '%s' needs '%s'", index + 1, value_name(verifier, call_callee(call)),
            attribute_table[kind].name);
    return attribute;
}

static void require_late_element_type(Verifier *verifier, const Inst *call, uint32_t index) {
    const Module *module = verifier->module;
    AttributeSet set = signature_parameter(module, &call_site_of(module, call)->signature, index);
    require_from(verifier, 15, has_attribute(verifier, set, ATTRIBUTE_elementtype),
                 "argument %u of '%s' needs 'elementtype'", index + 1, value_name(verifier, call_callee(call)));
}

// The last argument is the size of an element.
static void require_atomic_alignment(Verifier *verifier, const Inst *call, uint32_t pointer_count) {
    int64_t size = 0;
    if (call_site_of(verifier->module, call)->argument_count != 4)
        return;
    constant_as_integer(verifier->module, call_argument(call, 3), &size);
    require(verifier, size > 0 && !(size & (size - 1)), "the size of an element must be a power of two");
    int64_t length = 0;
    constant_as_integer(verifier->module, call_argument(call, MEMORY_LENGTH), &length);
    require_in(verifier, OLDEST_LLVM, 10, !(length % size), "the length must be a multiple of the size of an element");
    for (uint32_t i = 0; i < pointer_count; i++)
        require(verifier, (int64_t)require_on_argument(verifier, call, i, ATTRIBUTE_align)->number >= size,
                "argument %u of '%s' must be aligned to the size of an element", i + 1,
                value_name(verifier, call_callee(call)));
}

void verify_intrinsic_needs(const IntrinsicCall *checked) {
    Verifier *verifier = checked->verifier;
    const Inst *call = checked->inst;
    Intrinsic intrinsic = checked->intrinsic;
    switch (intrinsic) {
    case INTRINSIC_preserve_array_access_index:
    case INTRINSIC_preserve_struct_access_index:
        require_on_argument(verifier, call, 0, ATTRIBUTE_elementtype);
        break;
    case INTRINSIC_aarch64_ldaxr:
    case INTRINSIC_aarch64_ldxr:
    case INTRINSIC_arm_ldaex:
    case INTRINSIC_arm_ldrex:
        require_late_element_type(verifier, call, 0);
        break;
    case INTRINSIC_aarch64_stlxr:
    case INTRINSIC_aarch64_stxr:
    case INTRINSIC_arm_stlex:
    case INTRINSIC_arm_strex:
        require_late_element_type(verifier, call, 1);
        break;
    case INTRINSIC_experimental_gc_statepoint:
        require_late_element_type(verifier, call, 2);
        break;
    case INTRINSIC_memcpy_element_unordered_atomic:
    case INTRINSIC_memmove_element_unordered_atomic:
    case INTRINSIC_memset_element_unordered_atomic:
        require_atomic_alignment(verifier, call, intrinsic == INTRINSIC_memset_element_unordered_atomic ? 1 : 2);
        break;
    case INTRINSIC_call_preallocated_arg:
        require(
            verifier,
            has_attribute(verifier, call_site_of(verifier->module, call)->signature.function, ATTRIBUTE_preallocated),
            "a call of '%s' must be 'preallocated'", value_name(verifier, call_callee(call)));
        break;
    case INTRINSIC_amdgcn_cs_chain:
        require(verifier, argument_has(verifier, call, 2, ATTRIBUTE_inreg), "argument 3 of '%s' needs 'inreg'",
                value_name(verifier, call_callee(call)));
        break;
    default:
        break;
    }
}

static void verify_preallocated_count(Verifier *verifier, const Inst *call, Value token) {
    const Module *module = verifier->module;
    const Inst *setup = as_inst(module, token, OP_call);
    int64_t expected = 0, count = 0;
    if (!setup || called_intrinsic(module, setup) != INTRINSIC_call_preallocated_setup || setup->operand_count < 2 ||
        !constant_as_integer(module, call_argument(setup, 0), &expected))
        return;
    for (uint32_t i = 0; i < call_site_of(module, call)->argument_count; i++)
        count += argument_has(verifier, call, i, ATTRIBUTE_preallocated);
    require(verifier, count && count == expected,
            "a call with a \"preallocated\" bundle needs as many 'preallocated' arguments as were set up, and some");
}

void verify_bundle_needs(Verifier *verifier, const Inst *call, const Bundle *bundle) {
    if (bundle->tag == SYMBOL_preallocated && bundle->operands.count)
        verify_preallocated_count(verifier, call, bundle->operands.items[0]);
    if (bundle->tag == SYMBOL_clang_arc_attachedcall && !type_is_pointer(verifier->module, call->type))
        require(verifier, call->type == TYPE_VOID && call_never_returns(verifier, call),
                "a call with a \"clang.arc.attachedcall\" bundle must give a pointer, or be 'noreturn'");
}

static bool allocates_zeroed(const Module *module, const Global *function) {
    const Attribute *attribute = attributes_find(module, function->signature.function, ATTRIBUTE_allockind);
    return attribute && (allocation_kinds(module, attribute) & ALLOCATION_ZEROED);
}

static void verify_zeroed_variant(Verifier *verifier, AttributeSet set, Symbol name) {
    const Module *module = verifier->module;
    const Global *variant = as_global(module, global_find(module, symbol_text(module, name)), GLOBAL_FUNCTION);
    if (!variant)
        return;
    const Attribute *family = attributes_find_string(module, set, SYMBOL_alloc_family);
    require_from(verifier, first_to_mean(verifier, 21),
                 !family || family == attributes_find_string(module, variant->signature.function, SYMBOL_alloc_family),
                 "\"alloc-variant-zeroed\" must name a function of the same \"alloc-family\"");
    require_from(verifier, first_to_mean(verifier, 21), allocates_zeroed(module, variant),
                 "\"alloc-variant-zeroed\" must name a function whose 'allockind' has zeroed");
}

static const char *quoted_attribute_name(const Module *module, AttributeName name) {
    return name.string ? arena_format(module->context, "\"%s\"", symbol_string(module, name.string))
                       : arena_format(module->context, "'%s'", attribute_table[name.kind].name);
}

void verify_attribute_needs(Verifier *verifier, AttributeSet set) {
    const Module *module = verifier->module;
    for (size_t i = 0; i < ATTRIBUTE_REQUIREMENT_COUNT; i++) {
        const AttributeRequirement *rule = &attribute_requirements[i];
        require_from(verifier, rule->from,
                     !attributes_find_name(module, set, rule->dependent) ||
                         attributes_find_name(module, set, rule->required),
                     "%s needs %s", quoted_attribute_name(module, rule->dependent),
                     quoted_attribute_name(module, rule->required));
    }
    const Attribute *variant = attributes_find_string(module, set, SYMBOL_alloc_variant_zeroed);
    if (variant)
        verify_zeroed_variant(verifier, set, variant->value);
}
