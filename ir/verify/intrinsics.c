// Checks calls of the common intrinsics that do not depend on a target. The attributes on a declaration are no
// guide: LLVM replaces them, and turns some old intrinsics into instructions.
#include "ir/verify/needed_attributes.h"

static bool has_shape(const Module *module, Shape shape, TypeId type, TypeId before, TypeId last) {
    TypeId scalar = type_scalar(module, type);
    switch (shape) {
    case SHAPE_void:
        return type == TYPE_VOID;
    case SHAPE_i1:
    case SHAPE_immarg_i1:
        return type == TYPE_I1;
    case SHAPE_i8:
        return type == TYPE_I8;
    case SHAPE_i32:
    case SHAPE_immarg_i32:
        return type == TYPE_I32;
    case SHAPE_ptr:
        return type_is_pointer(module, type);
    case SHAPE_any_int:
    case SHAPE_immarg_alignment:
        return type_is_integer(module, scalar);
    case SHAPE_any_float:
        return type_is_float(scalar);
    case SHAPE_int_vector:
        return scalar != type && type_is_integer(module, scalar);
    case SHAPE_float_vector:
        return scalar != type && type_is_float(scalar);
    case SHAPE_mask:
        return scalar != type && scalar == TYPE_I1;
    case SHAPE_struct:
        return type_kind(module, type) == TYPE_STRUCT;
    case SHAPE_same:
        return type == before;
    case SHAPE_element:
        return type == type_scalar(module, last);
    default:
        return true;
    }
}

static void require_immediate(Verifier *verifier, const Inst *call, uint32_t index, bool is_alignment) {
    const Module *module = verifier->module;
    Value value = call_argument(call, index - 1);
    int64_t number = 1;
    require(verifier, value_tag(value) == VALUE_CONSTANT && !constant_is_undefined(module, value),
            "argument %u of '%s' must be a constant number", index, value_name(verifier, call_callee(call)));
    require(verifier,
            !is_alignment || !constant_as_integer(module, value, &number) || (number > 0 && !(number & (number - 1))),
            "argument %u of '%s' must be a power of two", index, value_name(verifier, call_callee(call)));
}

static void verify_intrinsic_signature(Verifier *verifier, const Inst *call, const IntrinsicInfo *info) {
    const Module *module = verifier->module;
    TypeId function = call_site_of(module, call)->signature.type;
    List parameters = type_members(module, function);
    uint32_t count = 0;
    while (info->signature[count] != SHAPE_end)
        count++;
    if ((info->traits & HAS_OTHER_FORMS) && count != parameters.count + 1)
        return;
    bool fits = count == parameters.count + 1 && !type_of(module, function)->is_variadic;
    TypeId before = 0, last = parameters.count ? parameters.items[parameters.count - 1] : 0;
    for (uint32_t i = 0; fits && i < count; i++) {
        Shape shape = (Shape)info->signature[i];
        TypeId type = i ? parameters.items[i - 1] : call->type;
        if (shape >= SHAPE_immarg_i1)
            require_immediate(verifier, call, i, shape == SHAPE_immarg_alignment);
        fits = has_shape(module, shape, type, before, last);
        before = type;
    }
    require(verifier, fits, "the intrinsic '%s' cannot have the type '%s'; see its entry in the LangRef",
            value_name(verifier, call_callee(call)), type_name(verifier, function));
}

static void verify_constrained_arguments(Verifier *verifier, const Inst *call, uint32_t count) {
    for (uint32_t i = 1; i <= count; i++) {
        Text text = symbol_text(verifier->module,
                                value_tag(call->operands[i]) == VALUE_NODE_STRING ? value_index(call->operands[i]) : 0);
        require(verifier,
                !memchr(text.data, '.', text.size) ||
                    text_is_one_of(text, "round.dynamic round.tonearest round.downward round.upward round.towardzero "
                                         "round.tonearestaway fpexcept.ignore fpexcept.maytrap fpexcept.strict"),
                "argument %u is neither a rounding mode nor an exception behaviour", i);
    }
}

// A bundle of llvm.assume is tagged with the attribute that it assumes. LLVM also takes the names of some string
// attributes there. Which ones differs between versions, but all have a hyphen, so any tag with one passes.
static void verify_assumptions(Verifier *verifier, const Inst *call) {
    FOR_EACH_BUNDLE(bundle, verifier->module, call) {
        const SymbolEntry *tag = symbol_entry(verifier->module, bundle.tag);
        require(verifier,
                tag->classes[CLASS_ATTRIBUTE] || memchr(tag->data, '-', tag->size) ||
                    text_is_one_of((Text){tag->data, tag->size}, "ignore separate_storage"),
                "the tag of an assumption must name an attribute, and \"%s\" does not",
                symbol_string(verifier->module, bundle.tag));
    }
}

static void verify_special_intrinsic(Verifier *verifier, const Inst *call, Intrinsic intrinsic) {
    const Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    Value callee = call_callee(call), first = site->argument_count ? call_argument(call, 0) : 0;
    const Inst *next = inst_of(module, call->next);
    switch (intrinsic) {
    case INTRINSIC_gcroot:
    case INTRINSIC_gcread:
    case INTRINSIC_gcwrite:
        require(verifier, verifier->function->gc, "a function that calls '%s' needs a 'gc'",
                value_name(verifier, callee));
        break;
    case INTRINSIC_experimental_guard:
    case INTRINSIC_experimental_deoptimize:
        require(verifier, call_has_bundle(module, call, SYMBOL_deopt), "a call of '%s' needs a \"deopt\" bundle",
                value_name(verifier, callee));
        require(verifier,
                intrinsic == INTRINSIC_experimental_guard || next->opcode == OP_ret || inst_form(next) == FORM_RECORD,
                "a call of '%s' must be followed by 'ret'", value_name(verifier, callee));
        break;
    case INTRINSIC_experimental_noalias_scope_decl:
        require(verifier, as_node(module, first, NODE_TUPLE) && node_of(module, first)->operand_count == 1,
                "'%s' takes a list of one scope", value_name(verifier, callee));
        break;
    case INTRINSIC_experimental_constrained:
        verify_constrained_arguments(verifier, call, site->argument_count);
        break;
    case INTRINSIC_assume:
        verify_assumptions(verifier, call);
        break;
    default:
        verify_intrinsic_needs(verifier, call, intrinsic);
    }
}

void verify_intrinsic_call(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    Value value = call_callee(call);
    const Global *callee = global_of(module, value);
    const CallSite *site = call_site_of(module, call);
    const IntrinsicInfo *info = &intrinsic_table[callee->intrinsic];
    // To the versions that do not know its name, it is an ordinary function.
    if (info->versions.from > module->dialect.versions.until || info->versions.until < module->dialect.versions.from)
        return;
    require(verifier,
            call->opcode != OP_invoke || callee->intrinsic == INTRINSIC_UNKNOWN ||
                callee->intrinsic == INTRINSIC_donothing || (info->traits & CALLS_TARGET),
            "the intrinsic '%s' cannot be invoked; call it", value_name(verifier, value));
    if (info->signature[0] != SHAPE_unchecked) {
        require(verifier, callee->is_undeclared || types_match(module, callee->value_type, site->signature.type),
                "the intrinsic '%s' must be called with its own type, '%s'", value_name(verifier, value),
                type_name(verifier, callee->value_type));
        verify_intrinsic_signature(verifier, call, info);
    }
    verify_special_intrinsic(verifier, call, (Intrinsic)callee->intrinsic);
    for (uint32_t i = 1; i <= site->argument_count; i++)
        require(verifier,
                value_tag(call->operands[i]) != VALUE_CONSTANT || operand_type(module, call, i) != TYPE_X86_AMX,
                "a constant cannot be passed as 'x86_amx'");
}
