// Checks that the attributes are there which an intrinsic, a bundle or another attribute needs. Front ends seldom
// break these rules, but `irtx reduce` would.
//
// An intrinsic or a string attribute that a later LLVM brought in, with its rule, shows that the module is for that
// one.
#include "ir/verify/needed_attributes.h"

enum {
    NEED_NONE,
    NEED_FIRST_ELEMENT_TYPE,
    NEED_EXCLUSIVE_LOAD,
    NEED_EXCLUSIVE_STORE,
    NEED_STATEPOINT,
    NEED_ATOMIC_COPY,
    NEED_ATOMIC_FILL,
    NEED_PREALLOCATED,
    NEED_CONVERGENT_CALLER,
    NEED_CHAIN,
    NEED_COUNT
};

_Static_assert((int)NEED_COUNT <= (int)ATTRIBUTE_NEED_LIMIT,
               "intrinsics.c keeps a rule's number in a range of this size");

static const char *const needy_intrinsics[NEED_COUNT] = {
    [NEED_FIRST_ELEMENT_TYPE] = "preserve.array.access.index preserve.struct.access.index",
    [NEED_EXCLUSIVE_LOAD] = "aarch64.ldaxr aarch64.ldxr arm.ldaex arm.ldrex",
    [NEED_EXCLUSIVE_STORE] = "aarch64.stlxr aarch64.stxr arm.stlex arm.strex",
    [NEED_STATEPOINT] = "experimental.gc.statepoint",
    [NEED_ATOMIC_COPY] = "memcpy.element.unordered.atomic memmove.element.unordered.atomic",
    [NEED_ATOMIC_FILL] = "memset.element.unordered.atomic",
    [NEED_PREALLOCATED] = "call.preallocated.arg",
    [NEED_CONVERGENT_CALLER] = "experimental.convergence.entry",
    [NEED_CHAIN] = "amdgcn.cs.chain",
};

unsigned find_attribute_need(Text stem) {
    for (unsigned need = NEED_NONE + 1; need < NEED_COUNT; need++)
        if (text_is_one_of(stem, needy_intrinsics[need]))
            return need;
    return NEED_NONE;
}

bool argument_has(const Verifier *verifier, const Inst *call, uint32_t index, AttributeKind kind) {
    Module *module = verifier->module;
    const Signature *signature = &call_site_of(module, call)->signature;
    const Global *callee = as_global(module, call->operands[0], GLOBAL_FUNCTION);
    return has_attribute(verifier, signature_parameter(module, signature, index), kind) ||
           (callee && callee->value_type == signature->type &&
            has_attribute(verifier, signature_parameter(module, &callee->signature, index), kind));
}

static bool call_never_returns(const Verifier *verifier, const Inst *call) {
    const Global *callee = call_callee(verifier->module, call);
    return has_attribute(verifier, call_site_of(verifier->module, call)->signature.function, ATTRIBUTE_noreturn) ||
           (callee && (global_is_intrinsic(verifier->module, callee) || // LLVM sets its attributes
                       has_attribute(verifier, callee->signature.function, ATTRIBUTE_noreturn)));
}

static const Attribute *require_on_argument(Verifier *verifier, const Inst *call, uint32_t index, AttributeKind kind) {
    Module *module = verifier->module;
    const Attribute *attribute =
        attributes_find(module, signature_parameter(module, &call_site_of(module, call)->signature, index), kind);
    require(verifier, attribute, "argument %u of '%s' needs '%s'", index + 1, value_name(verifier, call->operands[0]),
            attribute_table[kind].name);
    return attribute;
}

static void require_late_element_type(Verifier *verifier, const Inst *call, uint32_t index) {
    if (is_after_llvm_14(verifier))
        require_on_argument(verifier, call, index, ATTRIBUTE_elementtype);
}

// The last argument is the size of an element.
static void require_atomic_alignment(Verifier *verifier, const Inst *call, uint32_t pointer_count) {
    int64_t size = 0;
    if (call_site_of(verifier->module, call)->argument_count != 4)
        return;
    constant_as_integer(verifier->module, call->operands[4], &size);
    for (uint32_t i = 0; i < pointer_count; i++)
        require(verifier, (int64_t)require_on_argument(verifier, call, i, ATTRIBUTE_align)->number >= size,
                "argument %u of '%s' must be aligned to the size of an element", i + 1,
                value_name(verifier, call->operands[0]));
}

void verify_intrinsic_needs(Verifier *verifier, const Inst *call, unsigned need) {
    switch (need) {
    case NEED_FIRST_ELEMENT_TYPE:
        require_on_argument(verifier, call, 0, ATTRIBUTE_elementtype);
        break;
    case NEED_EXCLUSIVE_LOAD:
        require_late_element_type(verifier, call, 0);
        break;
    case NEED_EXCLUSIVE_STORE:
        require_late_element_type(verifier, call, 1);
        break;
    case NEED_STATEPOINT:
        require_late_element_type(verifier, call, 2);
        break;
    case NEED_ATOMIC_COPY:
    case NEED_ATOMIC_FILL:
        require_atomic_alignment(verifier, call, need == NEED_ATOMIC_COPY ? 2 : 1);
        break;
    case NEED_PREALLOCATED:
        require(
            verifier,
            has_attribute(verifier, call_site_of(verifier->module, call)->signature.function, ATTRIBUTE_preallocated),
            "a call of '%s' must be 'preallocated'", value_name(verifier, call->operands[0]));
        break;
    case NEED_CONVERGENT_CALLER:
        require(verifier, has_attribute(verifier, verifier->function->signature.function, ATTRIBUTE_convergent),
                "a function that calls '%s' must be 'convergent'", value_name(verifier, call->operands[0]));
        break;
    case NEED_CHAIN:
        require(verifier, argument_has(verifier, call, 2, ATTRIBUTE_inreg), "argument 3 of '%s' needs 'inreg'",
                value_name(verifier, call->operands[0]));
        break;
    default:
        break;
    }
}

static void verify_preallocated_count(Verifier *verifier, const Inst *call, Value token) {
    Module *module = verifier->module;
    const Inst *setup = as_inst(module, token, OP_call);
    int64_t expected = 0, count = 0;
    if (!setup || !call_is_intrinsic(module, setup, "llvm.call.preallocated.setup") || setup->operand_count < 2 ||
        !constant_as_integer(module, setup->operands[1], &expected))
        return;
    for (uint32_t i = 0; i < call_site_of(module, call)->argument_count; i++)
        count += argument_has(verifier, call, i, ATTRIBUTE_preallocated);
    require(verifier, count && count == expected,
            "a call with a \"preallocated\" bundle needs as many 'preallocated' arguments as were set up, and some");
}

void verify_bundle_needs(Verifier *verifier, const Inst *call, Symbol tag, List operands) {
    Module *module = verifier->module;
    if (symbol_is(module, tag, "preallocated") && operands.count)
        verify_preallocated_count(verifier, call, operands.items[0]);
    if (symbol_is(module, tag, "clang.arc.attachedcall") && call->type == TYPE_VOID)
        require(verifier, call_never_returns(verifier, call),
                "a call with a \"clang.arc.attachedcall\" bundle must give a pointer, or be 'noreturn'");
}

static bool allocates_zeroed(const Module *module, const Global *function) {
    const Attribute *attribute = attributes_find(module, function->signature.function, ATTRIBUTE_allockind);
    Text kinds = symbol_text(module, attribute ? value_index(list_of(module, attribute->arguments).items[0]) : 0);
    while (kinds.size)
        if (text_is(text_split(&kinds, ','), "zeroed"))
            return true;
    return false;
}

static void verify_zeroed_variant(Verifier *verifier, AttributeSet set, Symbol name) {
    Module *module = verifier->module;
    const Global *variant = as_global(module, global_find(module, symbol_text(module, name)), GLOBAL_FUNCTION);
    if (!variant)
        return;
    const Attribute *family = attributes_find_string(module, set, "alloc-family");
    require(verifier, !family || family == attributes_find_string(module, variant->signature.function, "alloc-family"),
            "\"alloc-variant-zeroed\" must name a function of the same \"alloc-family\"");
    require(verifier, allocates_zeroed(module, variant),
            "\"alloc-variant-zeroed\" must name a function whose 'allockind' has zeroed");
}

// LLVM 16 knows none of these attributes and intrinsics.
static bool is_after_llvm_16(Module *module) {
    static const AttributeKind later_kinds[] = {ATTRIBUTE_captures,  ATTRIBUTE_dead_on_unwind, ATTRIBUTE_initializes,
                                                ATTRIBUTE_nofpclass, ATTRIBUTE_range,          ATTRIBUTE_writable};
    for (size_t i = 0; i < COUNT_OF(later_kinds); i++)
        if (module->spells_attribute[later_kinds[i]])
            return true;
    return global_find(module, text_of("llvm.experimental.convergence.entry")) ||
           global_find(module, text_of("llvm.experimental.convergence.anchor"));
}

void verify_string_needs(Verifier *verifier, AttributeSet set) {
    Module *module = verifier->module;
    const Attribute *variant = attributes_find_string(module, set, "alloc-variant-zeroed");
    if (variant)
        verify_zeroed_variant(verifier, set, variant->value);
    require(verifier,
            !attributes_find_string(module, set, "sign-return-address-key") ||
                attributes_find_string(module, set, "sign-return-address") || !is_after_llvm_16(module),
            "\"sign-return-address-key\" needs \"sign-return-address\"");
}
