// Takes a function's instructions through the pass, and rewrites those that need no file of their own.
// What an expansion inserts behind an instruction is visited next, so it may use what the version lacks too.
#include "passes/downgrade/downgrade.h"

static const struct {
    Opcode opcode;
    Version from;
    uint32_t flags;
} flags_by_opcode[] = {
#define FORM(id, name, from, until, advice)
#define INSTEAD(keyword, advice)
#define LATE_FLAGS(opcode, flags, from) {OP_##opcode, from, flags},
#define LATE_CONSTANT(kind, name, from)
#include "ir/dialect/forms.def"
};

static const struct {
    Symbol tag;
    Version from;
} late_bundles[] = {
#define BUNDLE(tag, from) {SYMBOL_##tag, from},
#include "passes/downgrade/treatments.def"
};

void find_lacked_flags(Downgrade *downgrade) {
    uint32_t words = ~KNOWN_FLAGS;
    for (Word word = 1; word_is(word, IS_FLAG); word++)
        words |= (uint32_t)(word_table[word].versions.from > downgrade->version) << word;
    for (size_t opcode = 0; opcode < OPCODE_COUNT; opcode++)
        downgrade->lacked_flags[opcode] = words;
    for (size_t i = 0; i < COUNT_OF(flags_by_opcode); i++)
        if (flags_by_opcode[i].from > downgrade->version)
            downgrade->lacked_flags[flags_by_opcode[i].opcode] |= flags_by_opcode[i].flags;
}

static Version first_with_fast_math(const Module *module, const Inst *inst) {
    if (type_kind(module, inst->type) == TYPE_STRUCT)
        return FIRST_FAST_STRUCTS;
    bool is_variadic =
        inst->opcode == OP_call && type_of(module, call_site_of(module, inst)->signature.type)->is_variadic;
    return is_variadic || type_kind(module, inst->type) == TYPE_ARRAY ? FIRST_FAST_ARRAYS : OLDEST_LLVM;
}

uint32_t downgrade_flags(Downgrade *downgrade, const Inst *inst) {
    Module *module = downgrade->module;
    uint32_t lacked = inst->flags & downgrade->lacked_flags[inst->opcode];
    if ((inst->flags & FAST_MATH_FLAGS) && downgrade->version < first_with_fast_math(module, inst))
        lacked |= inst->flags & FAST_MATH_FLAGS;
    if (lacked & ~KNOWN_FLAGS)
        refuse_unknown_word(downgrade, inst->place, list_of(module, flags_unknown_words(module, lacked)).items[0]);
    for (Word word = 1; downgrade->explains && (lacked & KNOWN_FLAGS) >> word; word++)
        if (lacked >> word & 1)
            tally_construct(downgrade, TREATMENT_DROPPED, word_table[word].name);
    return inst->flags & ~lacked;
}

static void replace_instruction(Downgrade *downgrade, Value inst, Value replacement) {
    builder_replace(&downgrade->builder, inst, replacement);
    builder_remove(&downgrade->builder, inst);
}

static void downgrade_opcode(Downgrade *downgrade, Value value) {
    Module *module = downgrade->module;
    Inst *inst = inst_of(module, value);
    const char *name = opcode_table[inst->opcode].name;
    if (inst->opcode == OP_ptrtoaddr) {
        inst->opcode = OP_ptrtoint; // which cuts the pointer to the width of its address
    } else if (inst->opcode == OP_fneg) {
        // The versions without fneg take this form for it, and flip the sign of a NaN too.
        inst->opcode = OP_fsub;
        inst_set_operands(module, inst, (Value[]){float_from_spelling(module, inst->type, "-0.0"), cast_source(inst)},
                          2);
    } else if (inst->opcode == OP_freeze) {
        Value operand = cast_source(inst);
        bool is_undefined = constant_is_undefined(module, operand) || operand == value;
        if (!is_undefined)
            warn_of_approximation(downgrade, inst->place, name, "its operand is used, and may be undefined");
        replace_instruction(downgrade, value,
                            is_undefined ? constant_simple(module, CONSTANT_ZERO, inst->type) : operand);
        if (!is_undefined)
            return;
    } else {
        return;
    }
    tally_construct(downgrade, TREATMENT_RESPELLED, name);
}

static bool lacks_assumption(const Downgrade *downgrade, const Bundle *bundle) {
    const Module *module = downgrade->module;
    AttributeKind kind = symbol_entry(module, bundle->tag)->classes[CLASS_ATTRIBUTE];
    if (!kind)
        return symbol_is(module, bundle->tag, "separate_storage") && downgrade->version < FIRST_SEPARATE_STORAGE;
    return attribute_table[kind].versions.from > downgrade->version ||
           (attribute_table[kind].arguments == ARGUMENTS_NUMBER && bundle->operands.count == 2 &&
            !value_is_constant(bundle->operands.items[1]) && downgrade->version < FIRST_VARIABLE_ASSUMED_SIZE);
}

static bool keeps_bundle(void *data, const Inst *call, const Bundle *bundle) {
    Downgrade *downgrade = data;
    Module *module = downgrade->module;
    if (called_intrinsic(module, call) == INTRINSIC_assume && lacks_assumption(downgrade, bundle)) {
        tally_construct(downgrade, TREATMENT_DROPPED, "an assumption");
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(late_bundles); i++) {
        if (late_bundles[i].tag != bundle->tag || late_bundles[i].from <= downgrade->version)
            continue;
        refuse_construct(downgrade, call->place,
                         arena_format(module->context, "a \"%s\" bundle", symbol_string(module, bundle->tag)),
                         late_bundles[i].from);
        return false;
    }
    return true;
}

static void drop_alignment_hints(Downgrade *downgrade, Signature *signature) {
    Module *module = downgrade->module;
    for (uint32_t i = 0; i < list_of(module, signature->parameters).count; i++) {
        AttributeSet set = signature_parameter(module, signature, i);
        if (!attributes_find(module, set, ATTRIBUTE_align) || attributes_find(module, set, ATTRIBUTE_byval))
            continue;
        signature_set_parameter(module, signature, i, attributes_remove(module, set, ATTRIBUTE_align));
        tally_construct(downgrade, TREATMENT_DROPPED, "align");
    }
}

static void downgrade_call(Downgrade *downgrade, Value function, Value value) {
    Module *module = downgrade->module;
    Inst *call = inst_of(module, value);
    CallSite *site = call_site_of(module, call);
    Value callee = call_callee(call);
    Intrinsic intrinsic = value_tag(callee) == VALUE_GLOBAL ? global_of(module, callee)->intrinsic : INTRINSIC_NONE;
    if (site->bundles)
        call_filter_bundles(module, call, keeps_bundle, downgrade);
    if (intrinsic_is(intrinsic, IS_DEBUG_INFO))
        downgrade_debug_record(downgrade, value);
    if (intrinsic && call->opcode)
        downgrade_intrinsic_call(downgrade, value);
    if (downgrade->version < FIRST_FUNCTION_ADDRESS_SPACE && type_address_space(module, value_type(module, callee)))
        refuse_construct(downgrade, call->place, "a call into an address space", FIRST_FUNCTION_ADDRESS_SPACE);
    if (call->operation == WORD_musttail && downgrade->version < FIRST_TAIL_CALL_ALIGNMENT &&
        !downgrade->was_readable) {
        drop_alignment_hints(downgrade, &site->signature);
        drop_alignment_hints(downgrade, &global_of(module, function)->signature);
    }
    if (call->opcode == OP_callbr && downgrade->version < FIRST_LABEL_CONSTRAINT) {
        if (call->type != TYPE_VOID && downgrade->version < FIRST_CALLBR_RESULT)
            refuse_construct(downgrade, call->place, "a 'callbr' with a result", FIRST_CALLBR_RESULT);
        pass_labels_as_addresses(downgrade, function, value);
    }
    if (call->opcode)
        downgrade_signature(downgrade, &site->signature, call,
                            intrinsic                                   ? SETS_OF_INTRINSICS
                            : as_constant(module, callee, CONSTANT_ASM) ? SETS_OF_ASSEMBLY
                                                                        : SETS_OF_PARAMETERS,
                            call->place);
}

static void downgrade_alignment(Downgrade *downgrade, Inst *inst) {
    if (inst->opcode == OP_alloca)
        refuse_construct(downgrade, inst->place, "this alignment", FIRST_HUGE_ALIGNMENT);
    inst->alignment = LARGEST_OLD_ALIGNMENT;
}

void downgrade_body(Downgrade *downgrade, Value function) {
    Module *module = downgrade->module;
    Global *global = global_of(module, function);
    find_homed_variables(downgrade, global);
    builder_start(&downgrade->builder, module, global);
    FOR_EACH_INST(value, module, global->body) {
        Inst *inst = inst_of(module, value);
        if (inst->flags)
            inst->flags = downgrade_flags(downgrade, inst);
        if (inst->attachments)
            inst->attachments = downgrade_attachments(downgrade, inst->attachments, inst);
        if (inst->alignment > LARGEST_OLD_ALIGNMENT && downgrade->version < FIRST_HUGE_ALIGNMENT)
            downgrade_alignment(downgrade, inst);
        if (inst_form(inst) == FORM_RECORD)
            downgrade_debug_record(downgrade, value);
        else if (inst_is(inst, IS_CALL))
            downgrade_call(downgrade, function, value);
        else if (inst_is_atomic(inst))
            downgrade_atomic(downgrade, value);
        else if (opcode_table[inst->opcode].versions.from > downgrade->version)
            downgrade_opcode(downgrade, value);
        else if (inst->opcode == OP_phi && !phi_count(inst) && lacks_form(downgrade, SYNTAX_empty_phi))
            replace_instruction(downgrade, value, constant_simple(module, CONSTANT_UNDEF, inst->type));
    }
    builder_finish(&downgrade->builder);
    if (downgrade->library_calls.count)
        name_funclets_of_library_calls(downgrade, global);
}
