// Checks what single intrinsics need beyond their signatures (LangRef, "Intrinsic Functions").
#include "ir/target/layout.h"
#include "ir/verify/intrinsic_calls.h"

bool call_needs(const IntrinsicCall *call, Version from, bool condition, const char *need) {
    Versions known = intrinsic_table[call->intrinsic].versions;
    return require_in(call->verifier, known.from > from && known.from > 14 ? known.from : from, known.until, condition,
                      "a call of '%s' needs %s", value_name(call->verifier, call_callee(call->inst)), need);
}

Value argument_at(const IntrinsicCall *call, uint32_t index) {
    return index < call->arguments.count ? call->arguments.items[index] : 0;
}

const Type *argument_type(const IntrinsicCall *call, uint32_t index) {
    return type_of(call->module, value_type(call->module, argument_at(call, index)));
}

int64_t argument_number(const IntrinsicCall *call, uint32_t index, int64_t otherwise) {
    int64_t number = 0;
    return constant_as_integer(call->module, argument_at(call, index), &number) ? number : otherwise;
}

const Inst *as_intrinsic_call(const Module *module, Value value, Intrinsic intrinsic) {
    const Inst *inst = value_tag(value) == VALUE_LOCAL ? inst_of(module, value) : NULL;
    return inst && called_intrinsic(module, inst) == intrinsic ? inst : NULL;
}

static Value stripped_argument(const IntrinsicCall *call, uint32_t index) {
    return strip_pointer_casts(call->module, argument_at(call, index));
}

static bool is_assumption_right(const Module *module, const Bundle *bundle) {
    AttributeKind kind = symbol_entry(module, bundle->tag)->classes[CLASS_ATTRIBUTE];
    List operands = bundle->operands;
    if (symbol_is(module, bundle->tag, "separate_storage"))
        return operands.count == 2 && type_is_pointer(module, value_type(module, operands.items[0])) &&
               type_is_pointer(module, value_type(module, operands.items[1]));
    if (kind == ATTRIBUTE_align) {
        for (uint32_t i = 0; i < operands.count; i++)
            if (type_kind(module, value_type(module, operands.items[i])) != (i ? TYPE_INTEGER : TYPE_POINTER))
                return false;
        return operands.count == 2 || operands.count == 3;
    }
    const AttributeInfo *info = &attribute_table[kind];
    if (!kind)
        return operands.count <= 2;
    if (info->arguments != ARGUMENTS_NONE && info->arguments != ARGUMENTS_TYPE && info->arguments != ARGUMENTS_RANGE)
        return info->arguments == ARGUMENTS_NUMBER ? operands.count == 2 : operands.count <= 2;
    return operands.count == (info->places & ON_PARAMETER ? 1 : 0);
}

// A bundle of llvm.assume is tagged with the attribute that it assumes. LLVM also takes the names of some string
// attributes there. Which ones differs between versions, but all have a hyphen, so any tag with one passes.
static void verify_assumptions(const IntrinsicCall *call) {
    Verifier *verifier = call->verifier;
    const Module *module = call->module;
    FOR_EACH_BUNDLE(bundle, module, call->inst) {
        Text tag = symbol_text(module, bundle.tag);
        AttributeKind kind = symbol_entry(module, bundle.tag)->classes[CLASS_ATTRIBUTE];
        require(verifier, kind || memchr(tag.data, '-', tag.size) || text_is_one_of(tag, "ignore separate_storage"),
                "the tag of an assumption must name an attribute, and \"%s\" does not",
                symbol_string(module, bundle.tag));
        call_needs(call, 22, argument_number(call, 0, 0), "the condition 'true' if it has bundles");
        require_in(verifier, OLDEST_LLVM, 15, !text_is(tag, "separate_storage"), "there is no assumption \"%s\"",
                   symbol_string(module, bundle.tag));
        require_from(verifier, 23,
                     text_is_one_of(tag, "align cold dereferenceable dereferenceable_or_null ignore nonnull noundef "
                                         "separate_storage"),
                     "there is no assumption \"%s\"", symbol_string(module, bundle.tag));
        require_from(verifier, 12, is_assumption_right(module, &bundle),
                     "these operands do not suit the assumption \"%s\"", symbol_string(module, bundle.tag));
        if (kind == ATTRIBUTE_dereferenceable && bundle.operands.count == 2)
            require_from(verifier, 21,
                         type_is_pointer(module, value_type(module, bundle.operands.items[0])) &&
                             type_is_integer(module, value_type(module, bundle.operands.items[1])),
                         "the assumption \"dereferenceable\" takes a pointer and an integer");
        if (attribute_table[kind].arguments == ARGUMENTS_NUMBER && bundle.operands.count == 2)
            require_in(verifier, 12, kind == ATTRIBUTE_dereferenceable ? 20 : 22,
                       is_integer_constant(module, bundle.operands.items[1], 0),
                       "the size in an assumption must be a constant");
    }
}

static void verify_deoptimization(const IntrinsicCall *call) {
    const Module *module = call->module;
    call_needs(call, OLDEST_LLVM, call_has_bundle(module, call->inst, SYMBOL_deopt), "a \"deopt\" bundle");
    if (call->intrinsic == INTRINSIC_experimental_guard)
        return;
    const Inst *next = next_instruction(module, call->inst);
    call_needs(call, OLDEST_LLVM,
               next->opcode == OP_ret && (ret_value(next) ? as_inst(module, ret_value(next), OP_call) == call->inst
                                                          : call->inst->type == TYPE_VOID),
               "a 'ret' of its result straight after it");
}

static void verify_gc_root(const IntrinsicCall *call) {
    const Module *module = call->module;
    const Inst *slot = as_inst(module, stripped_argument(call, 0), OP_alloca);
    call_needs(call, OLDEST_LLVM, slot && value_is_constant(argument_at(call, 1)), "an alloca and a constant");
    call_needs(call, OLDEST_LLVM,
               !slot || type_is_pointer(module, slot->allocated_type) ||
                   !as_constant(module, argument_at(call, 1), CONSTANT_NULL),
               "metadata that is not 'null', as the alloca holds no pointer");
}

static void verify_escaped_allocas(const IntrinsicCall *call) {
    Verifier *verifier = call->verifier;
    const Module *module = call->module;
    call_needs(call, OLDEST_LLVM, !verifier->block && !note_of(verifier, NOTE_ESCAPED_COUNT, verifier->function->body),
               "to be in the entry block, and the only one");
    set_note(verifier, NOTE_ESCAPED_COUNT, verifier->function->body, call->arguments.count + 1);
    verifier->has_finding = true;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        Value value = stripped_argument(call, i);
        const Inst *slot = as_inst(module, value, OP_alloca);
        call_needs(call, OLDEST_LLVM,
                   slot ? flow_holds(&verifier->graph, value) && !flow_block_index(&verifier->graph, value) &&
                              value_tag(alloca_count(slot)) == VALUE_CONSTANT
                        : as_constant(module, value, CONSTANT_NULL) != NULL,
                   "allocas of a fixed size from the entry block");
    }
}

void verify_recovered_allocas(Verifier *verifier) {
    const Module *module = verifier->module;
    if (!intrinsic_find(module, INTRINSIC_localrecover))
        return;
    FOR_EACH_GLOBAL(function, module) {
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            const Inst *call = as_intrinsic_call(module, value, INTRINSIC_localrecover);
            int64_t index = 0;
            if (!call || call_arguments(module, call).count != 3 ||
                !constant_as_integer(module, call_argument(call, 2), &index))
                continue;
            const Global *parent =
                as_global(module, strip_pointer_casts(module, call_argument(call, 0)), GLOBAL_FUNCTION);
            verifier->place = call->place;
            require(verifier,
                    !parent || (uint32_t)index + (uint64_t)1 < note_of(verifier, NOTE_ESCAPED_COUNT, parent->body),
                    "the function does not pass so many allocas to '@llvm.localescape'");
        }
    }
}

static void verify_pointer_mask(const IntrinsicCall *call) {
    const Module *module = call->module;
    TypeId pointer = call->inst->type, mask = value_type(module, argument_at(call, 1));
    if (call_needs(call, 18,
                   type_is_pointer(module, type_scalar(module, pointer)) && have_same_lanes(module, pointer, mask),
                   "a mask for each pointer"))
        call_needs(call, 18,
                   type_primitive_bits(module, type_scalar(module, mask)) ==
                       layout_index_bits(module->layout, type_address_space(module, pointer)),
                   "a mask as wide as the pointer's index");
}

static void verify_coroutine_id(const IntrinsicCall *call) {
    const Module *module = call->module;
    Value info = stripped_argument(call, 3);
    const Global *variable = as_global(module, info, GLOBAL_VARIABLE);
    call_needs(
        call, 13,
        as_constant(module, info, CONSTANT_NULL) || as_constant(module, info, CONSTANT_ZERO) ||
            (variable && variable->is_constant && as_constant(module, variable->initializer, CONSTANT_AGGREGATE)),
        "'null' or a constant struct or array as its last argument");
}

static void verify_landing_of_callbr(const IntrinsicCall *call) {
    const Verifier *verifier = call->verifier;
    const FlowBlock *block = &verifier->graph.blocks.items[verifier->block];
    const Inst *branch = as_inst(call->module, argument_at(call, 0), OP_callbr);
    bool is_right = branch && call->inst->previous == block->label &&
                    inst_successors(call->module, branch).items[0] != block->label;
    for (uint32_t edge = block->last_edge; is_right && edge; edge = verifier->graph.edges.items[edge].next)
        is_right =
            verifier->graph.blocks.items[verifier->graph.edges.items[edge].from].terminator == argument_at(call, 0);
    call_needs(call, 17, is_right && block->edge_count,
               "to start a block that only an indirect edge of its argument, a 'callbr', leads to");
}

static void verify_single_intrinsic(const IntrinsicCall *call) {
    Verifier *verifier = call->verifier;
    const Module *module = call->module;
    Value first = argument_at(call, 0);
    switch (call->intrinsic) {
    case INTRINSIC_assume:
        verify_assumptions(call);
        break;
    case INTRINSIC_gcroot:
        verify_gc_root(call);
        // fall through
    case INTRINSIC_gcread:
    case INTRINSIC_gcwrite:
        call_needs(call, OLDEST_LLVM, verifier->function->gc, "a 'gc' on its function");
        break;
    case INTRINSIC_experimental_guard:
    case INTRINSIC_experimental_deoptimize:
        verify_deoptimization(call);
        break;
    case INTRINSIC_experimental_noalias_scope_decl:
        call_needs(call, OLDEST_LLVM, tuple_operands(module, first).count == 1, "a list of one scope");
        verify_scope_list(verifier, first);
        break;
    case INTRINSIC_experimental_convergence_anchor:
    case INTRINSIC_experimental_convergence_entry:
    case INTRINSIC_experimental_convergence_loop:
        verifier->has_convergence_tokens = true;
        break;
    case INTRINSIC_localescape:
        verify_escaped_allocas(call);
        break;
    case INTRINSIC_localrecover: {
        const Global *parent = as_global(module, stripped_argument(call, 0), GLOBAL_FUNCTION);
        call_needs(call, OLDEST_LLVM, parent && parent->body, "a function that this module defines");
        break;
    }
    case INTRINSIC_init_trampoline:
        call_needs(call, OLDEST_LLVM, as_global(module, stripped_argument(call, 1), GLOBAL_FUNCTION),
                   "a function as its second argument");
        break;
    case INTRINSIC_stackprotector:
        call_needs(call, OLDEST_LLVM, as_inst(module, stripped_argument(call, 1), OP_alloca),
                   "an alloca as its second argument");
        break;
    case INTRINSIC_eh_exceptioncode:
    case INTRINSIC_eh_exceptionpointer:
        call_needs(call, OLDEST_LLVM, as_inst(module, first, OP_catchpad), "a 'catchpad'");
        break;
    case INTRINSIC_prefetch:
        call_needs(call, OLDEST_LLVM,
                   (uint64_t)argument_number(call, 1, 0) < 2 && (uint64_t)argument_number(call, 2, 0) < 4,
                   "an access of 0 or 1, and a locality from 0 to 3");
        call_needs(call, 16, (uint64_t)argument_number(call, 3, 0) < 2, "a cache type of 0 or 1");
        break;
    case INTRINSIC_lifetime_start:
    case INTRINSIC_lifetime_end: // LLVM drops a marker with a size that is on anything else
        call_needs(call, 22,
                   call->arguments.count > 1 || as_inst(module, first, OP_alloca) ||
                       as_constant(module, first, CONSTANT_POISON) ||
                       as_intrinsic_call(module, first, INTRINSIC_structured_alloca),
                   "an alloca or 'poison'");
        break;
    case INTRINSIC_invariant_start:
        call_needs(call, 12, argument_number(call, 0, 0) >= -1, "a size of -1 or more");
        break;
    case INTRINSIC_va_start:
        call_needs(call, 19, type_of(module, verifier->function->value_type)->is_variadic,
                   "a variadic function around it");
        break;
    case INTRINSIC_threadlocal_address:
        call_needs(call, 19, value_tag(first) == VALUE_GLOBAL && global_of(module, first)->thread_local,
                   "a 'thread_local' global");
        break;
    case INTRINSIC_thread_pointer:
        call_needs(call, 21, type_address_space(module, call->inst->type) == module->layout->globals_address_space,
                   "a result in the address space of globals");
        break;
    case INTRINSIC_get_dynamic_area_offset:
        call_needs(call, 21,
                   type_is_integer(module, call->inst->type) &&
                       type_primitive_bits(module, call->inst->type) ==
                           layout_pointer_bits(module->layout, module->layout->alloca_address_space),
                   "an integer result as wide as a pointer to the stack");
        break;
    case INTRINSIC_experimental_memset_pattern:
        call_needs(call, 21, argument_type(call, 1)->is_sized, "a pattern with a size");
        break;
    case INTRINSIC_reloc_none:
        call_needs(call, 22, tuple_first_string(module, first) || is_node_string(first), "a metadata string");
        break;
    case INTRINSIC_ptrmask:
        verify_pointer_mask(call);
        break;
    case INTRINSIC_coro_id:
        verify_coroutine_id(call);
        break;
    case INTRINSIC_callbr_landingpad:
        verify_landing_of_callbr(call);
        break;
    case INTRINSIC_dbg_declare:
    case INTRINSIC_dbg_value:
    case INTRINSIC_dbg_assign:
        verify_debug_style(verifier, DEBUG_CALLS);
        break;
    case INTRINSIC_memcpy:
    case INTRINSIC_memset:
        break; // the commonest, which have no such rules
    default:
        verify_numeric_intrinsic(call);
        verify_vector_intrinsic(call);
        verify_token_intrinsic(call);
        verify_intrinsic_needs(call);
    }
}

void verify_intrinsic_call(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    const Global *callee = global_of(module, call_callee(inst));
    IntrinsicCall call = {verifier, module, inst, (Intrinsic)callee->intrinsic, call_arguments(module, inst)};
    if (verify_intrinsic_signature(verifier, inst))
        verify_single_intrinsic(&call);
    if (inst->opcode == OP_invoke && !intrinsic_is(call.intrinsic, CAN_BE_INVOKED | CALLS_TARGET))
        require(verifier, text_starts_with(symbol_text(module, callee->name), "llvm.wasm."),
                "the intrinsic '%s' cannot be invoked; call it", value_name(verifier, call_callee(inst)));
    for (uint32_t i = 0; i < call.arguments.count; i++)
        require(verifier,
                value_tag(call.arguments.items[i]) != VALUE_CONSTANT ||
                    value_type(module, call.arguments.items[i]) != TYPE_X86_AMX,
                "a constant cannot be passed as 'x86_amx'");
}
