// Takes a function's instructions through the pass, and rewrites those that need no file of their own.
// What an expansion inserts behind an instruction is visited next, so it may use what the version lacks too.
#include "ir/blocks.h"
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

// Gives one of the edges from `block` to `target` a block of its own.
static Value add_label_block(Builder *builder, Value block, Value target) {
    Module *module = builder->module;
    Value between = build_block(builder, block);
    build_inst(builder, OP_br, TYPE_VOID, &target, 1);
    for (Inst *phi = inst_of(module, target); (phi = as_inst(module, phi->next, OP_phi));) {
        uint32_t entry = 0;
        while (entry < phi_count(phi) && phi_block(phi, entry) != block)
            entry++;
        if (entry < phi_count(phi))
            set_phi_entry(phi, entry, phi_value(phi, entry), between);
    }
    return between;
}

// No two destinations of a callbr could be the same.
static void separate_destinations(Downgrade *downgrade, Value value) {
    Module *module = downgrade->module;
    Inst *call = inst_of(module, value);
    Value block = inst_block(module, value);
    Map seen = {0};
    builder_move_before(&downgrade->builder, value);
    for (uint32_t i = call_value_count(module, call); i < call->operand_count; i++) {
        if (map_get(&seen, call->operands[i]))
            call->operands[i] = add_label_block(&downgrade->builder, block, call->operands[i]);
        map_set(module->context, &seen, call->operands[i], true);
    }
    map_free(module->context, &seen);
}

// Labels were once passed as block addresses. They stand last among the constraints that take an operand.
static void pass_labels_as_addresses(Downgrade *downgrade, Value function, Value value) {
    Module *module = downgrade->module;
    Context *context = module->context;
    Inst *call = inst_of(module, value);
    const Constant *code = as_constant(module, call_callee(call), CONSTANT_ASM);
    if (!code || !memchr(symbol_text(module, code->constraints).data, '!', symbol_text(module, code->constraints).size))
        return;
    separate_destinations(downgrade, value);
    Signature *signature = &call_site_of(module, call)->signature;
    List blocks = inst_successors(module, call), old = call_arguments(module, call);
    IdVector arguments = {0}, types = {0};
    Output constraints = {.context = context};
    for (uint32_t i = 0; i < old.count; i++)
        vector_push(context, &arguments, old.items[i]);
    uint32_t label_count = 0;
    for (Text rest = symbol_text(module, code->constraints); rest.size;) {
        Text constraint = text_split(&rest, ',');
        bool is_label = text_starts_with(constraint, "!") && label_count + 1 < blocks.count;
        if (label_count && !is_label && !text_starts_with(constraint, "~"))
            refuse_construct(downgrade, call->place, "an input after a label", FIRST_LABEL_CONSTRAINT);
        put_string(&constraints, constraints.size ? "," : "");
        put_text(&constraints, is_label ? text_of("X") : constraint);
        if (!is_label)
            continue;
        Constant address = {.kind = CONSTANT_BLOCK_ADDRESS, .place = call->place};
        address.type = type_pointer(module, TYPE_I8, type_address_space(module, value_type(module, function)));
        address.operands = constant_operand_list(module, &function, 1);
        address.block = blocks.items[++label_count];
        vector_push(context, &arguments, constant_intern(module, &address));
    }
    for (uint32_t i = 0; i < arguments.count; i++)
        vector_push(context, &types, value_type(module, arguments.items[i]));
    signature->type = type_function(module, call->type, types.items, types.count, false);
    Constant shape = *code;
    shape.constraints = intern_copy(&module->interner, output_finish(&constraints));
    shape.type = type_pointer(module, signature->type, type_address_space(module, code->type));
    set_call_callee(call, constant_intern(module, &shape));
    set_call_arguments(module, call, arguments.items, arguments.count);
    vector_free(context, &arguments);
    vector_free(context, &types);
    tally_construct(downgrade, TREATMENT_RESPELLED, "a label constraint");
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

static bool keeps_bundle(Downgrade *downgrade, const Inst *call, const Bundle *bundle) {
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

// The operands that stay move down in place.
static void downgrade_bundles(Downgrade *downgrade, Inst *call) {
    Module *module = downgrade->module;
    CallSite *site = call_site_of(module, call);
    uint32_t end = 1 + site->argument_count, old_end = call_value_count(module, call);
    ListId kept = 0;
    FOR_EACH_BUNDLE(bundle, module, call) {
        if (!keeps_bundle(downgrade, call, &bundle))
            continue;
        kept = list_append(module, list_append(module, kept, bundle.tag), bundle.operands.count);
        memmove(call->operands + end, bundle.operands.items, bundle.operands.count * sizeof(Value));
        end += bundle.operands.count;
    }
    memmove(call->operands + end, call->operands + old_end, (call->operand_count - old_end) * sizeof(Value));
    call->operand_count -= old_end - end;
    site->bundles = kept;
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
        downgrade_bundles(downgrade, call);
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

static bool is_wider_than_i128(const Module *module, TypeId type) {
    return type_is_integer(module, type) && type_primitive_bits(module, type) > 128;
}

// Tools that only read the IR have no trouble with these, so they are not refused.
static void warn_if_too_wide(Downgrade *downgrade, const Inst *inst) {
    static const uint8_t by_library[] = {OP_udiv,   OP_sdiv,   OP_urem,   OP_srem,
                                         OP_fptoui, OP_fptosi, OP_uitofp, OP_sitofp};
    Module *module = downgrade->module;
    if (!memchr(by_library, inst->opcode, sizeof by_library))
        return;
    TypeId type =
        inst->opcode == OP_uitofp || inst->opcode == OP_sitofp ? value_type(module, cast_source(inst)) : inst->type;
    if (is_wider_than_i128(module, type_scalar(module, type)) && is_new_warning(downgrade, "wide integers"))
        module_warn(module, inst->place, "llc cannot compile '%s' on more than 128 bits before LLVM %d",
                    opcode_table[inst->opcode].name, FIRST_WIDE_DIVISION);
}

void warn_of_wide_integers(Downgrade *downgrade) {
    const Module *module = downgrade->module;
    TypeId type = 1;
    while (type < module->types.count && !is_wider_than_i128(module, type))
        type++;
    if (type == module->types.count || !lacks_meaning(downgrade, FIRST_WIDE_DIVISION))
        return;
    FOR_EACH_GLOBAL(function, module) {
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            warn_if_too_wide(downgrade, inst_of(module, value));
        }
    }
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
