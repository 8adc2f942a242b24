// Checks the attachments that LLVM gives a meaning (LangRef, "Metadata"), but for debug info.
#include "ir/decimal/real.h"
#include "ir/target/layout.h"
#include "ir/verify/verifier.h"

// A node, and the instruction or the global that it is attached to.
typedef struct {
    Verifier *verifier;
    Symbol kind;
    Value node;
    List operands;
    Value only; // its one operand, or 0
} Attached;

static Attached attached_at(Verifier *verifier, ListId attachments, uint32_t index) {
    Attachment attachment = attachment_at(verifier->module, attachments, index);
    List operands = tuple_operands(verifier->module, attachment.node);
    return (Attached){verifier, attachment.kind, attachment.node, operands,
                      operands.count == 1 ? operands.items[0] : 0};
}

static bool attachment_needs(const Attached *attached, Version from, bool condition, const char *need) {
    return require_from(attached->verifier, from, condition, "'!%s' needs %s",
                        symbol_string(attached->verifier->module, attached->kind), need);
}

// It may wrap round. The bounds are sign-extended.
typedef struct {
    int64_t start, end;
} Interval;

static bool reaches_start_of(Interval one, Interval other) {
    return one.start <= one.end ? one.start <= other.start && other.start <= one.end
                                : one.start <= other.start || other.start <= one.end;
}

static bool are_apart(Interval one, Interval other) {
    return !reaches_start_of(one, other) && !reaches_start_of(other, one);
}

// `bits` is the width of the bounds.
static void verify_intervals(const Attached *attached, Version from, uint64_t bits) {
    const Module *module = attached->verifier->module;
    List bounds = attached->operands;
    bool is_right = bounds.count && bounds.count % 2 == 0;
    for (uint32_t i = 0; is_right && i < bounds.count; i++)
        is_right = is_integer_constant(module, bounds.items[i], 0) &&
                   type_primitive_bits(module, value_type(module, bounds.items[i])) == bits;
    if (!is_right) {
        attachment_needs(attached, from, false,
                         arena_format(module->context, "pairs of bounds of the type 'i%u'", (unsigned)bits));
        return;
    }
    Interval first = {0}, last = {0}, next = {0};
    for (uint32_t i = 0; i < bounds.count; i += 2, last = next) {
        if (!constant_as_integer(module, bounds.items[i], &next.start) ||
            !constant_as_integer(module, bounds.items[i + 1], &next.end))
            return;
        first = i ? first : next;
        // The older versions see that two equal bounds give no range only if they are 0 or -1.
        attachment_needs(attached,
                         from < 17 && (next.start == 0 || next.start == -1) ? from
                         : from > 17                                        ? from
                                                                            : 17,
                         next.start != next.end || (next.start == -1 && attached->kind == SYMBOL_absolute_symbol),
                         "two different bounds in each pair");
        attachment_needs(attached, from,
                         !i || (next.start > last.start && are_apart(next, last) && are_apart(next, first)),
                         "ranges that are in order, and neither overlap nor touch");
    }
}

// A scope or a domain starts with itself or a string, and may end in a name at `name_index`.
static bool is_scope_node(const Module *module, Value node, uint32_t name_index) {
    List parts = tuple_operands(module, node);
    return (parts.count == name_index || (parts.count == name_index + 1 && is_node_string(parts.items[name_index]))) &&
           (parts.items[0] == node || is_node_string(parts.items[0]));
}

// After inlining, many different sets of attachments share one long list.
void verify_scope_list(Verifier *verifier, Value list) {
    const Module *module = verifier->module;
    if (note_of(verifier, NOTE_SCOPE_LIST, list))
        return;
    set_note(verifier, NOTE_SCOPE_LIST, list, true);
    List scopes = tuple_operands(module, list);
    for (uint32_t i = 0; i < scopes.count; i++) {
        if (note_of(verifier, NOTE_SCOPE, scopes.items[i]))
            continue;
        List scope = tuple_operands(module, scopes.items[i]);
        require(verifier, scope.count >= 2 && scope.count <= 3 && is_node(scope.items[1]),
                "a list of alias scopes needs scopes, each of an identifier, a domain and perhaps a name");
        require_from(
            verifier, 14, is_scope_node(module, scopes.items[i], 2) && is_scope_node(module, scope.items[1], 1),
            "an alias scope and its domain must each start with itself or a string, and any name must be a string");
        set_note(verifier, NOTE_SCOPE, scopes.items[i], true);
    }
}

// Any integer constant will do, even undef.
static bool is_trip_count(const Module *module, Value value) {
    return value_is_constant(value) && type_is_integer(module, value_type(module, value)) &&
           type_primitive_bits(module, value_type(module, value)) <= 32;
}

// The properties of the loops that a transformation will make are nested in those of this one, to any depth.
static void verify_loop_properties(Verifier *verifier, Value loop) {
    const Module *module = verifier->module;
    IdVector pending = {0};
    vector_push(module->context, &pending, loop);
    while (pending.count) {
        Value node = pending.items[--pending.count];
        if (note_of(verifier, NOTE_LOOP_PROPERTY, node))
            continue;
        List operands = tuple_operands(module, node);
        if (tuple_first_string(module, node) == SYMBOL_llvm_loop_estimated_trip_count)
            require_from(verifier, 22, operands.count == 2 && is_trip_count(module, operands.items[1]),
                         "'llvm.loop.estimated_trip_count' needs one integer constant of at most 32 bits");
        set_note(verifier, NOTE_LOOP_PROPERTY, node, true);
        for (uint32_t i = 0; i < operands.count; i++)
            if (as_node(module, operands.items[i], NODE_TUPLE))
                vector_push(module->context, &pending, operands.items[i]);
    }
    vector_free(module->context, &pending);
}

static bool are_strings(List values) {
    for (uint32_t i = 0; i < values.count; i++)
        if (!is_node_string(values.items[i]))
            return false;
    return true;
}

static void verify_annotation(const Attached *attached) {
    const Module *module = attached->verifier->module;
    List operands = attached->operands;
    bool is_right = operands.count;
    for (uint32_t i = 0; is_right && i < operands.count; i++)
        is_right = is_node_string(operands.items[i]) || (as_node(module, operands.items[i], NODE_TUPLE) &&
                                                         are_strings(tuple_operands(module, operands.items[i])));
    attachment_needs(attached, OLDEST_LLVM, is_right, "strings or tuples of strings, and at least one");
    require_in(attached->verifier, OLDEST_LLVM, 16, are_strings(operands), "'!annotation' can hold only strings");
}

static bool is_access_group(const Module *module, Value value) {
    return is_node(value) && node_of(module, value)->is_distinct && !node_of(module, value)->operand_count;
}

static bool is_relaxation_tag(const Module *module, Value value) {
    return tuple_operands(module, value).count == 2 && are_strings(tuple_operands(module, value));
}

// Whether the node is an item or a tuple of items.
static bool is_one_or_list(const Attached *attached, bool (*is_item)(const Module *module, Value value)) {
    const Module *module = attached->verifier->module;
    for (uint32_t i = 0; i < attached->operands.count; i++)
        if (!is_item(module, attached->operands.items[i]))
            return is_item(module, attached->node);
    return true;
}

static bool is_positive_float(const Module *module, Value value) {
    const Constant *number = as_constant(module, value, CONSTANT_FLOAT);
    if (!number || number->type != TYPE_FLOAT)
        return false;
    Real real = real_read(module->context, symbol_text(module, number->text), TYPE_FLOAT);
    bool is_positive = real.kind == REAL_FINITE && !real.is_negative && real.significand.limbs.count;
    natural_free(&real.significand);
    return is_positive;
}

static bool lists_captures(const Attached *attached) {
    for (uint32_t i = 0; i < attached->operands.count; i++)
        if (!term_is(term_named(node_string_text(attached->verifier->module, attached->operands.items[i])),
                     FAMILY(CAPTURE)))
            return false;
    return attached->operands.count;
}

static bool lists_generalized_types(const Attached *attached) {
    static const char suffix[] = ".generalized";
    const Module *module = attached->verifier->module;
    for (uint32_t i = 0; i < attached->operands.count; i++) {
        List type = tuple_operands(module, attached->operands.items[i]);
        int64_t offset = 1;
        if (type.count != 2 || !constant_as_integer(module, type.items[0], &offset) || offset)
            return false;
        Text name = node_string_text(module, type.items[1]);
        if (name.size < strlen(suffix) || memcmp(name.data + name.size - strlen(suffix), suffix, strlen(suffix)) != 0)
            return false;
    }
    return true;
}

// Those that say something of the result.
static void verify_result_attachment(const Attached *attached, const Inst *inst) {
    const Module *module = attached->verifier->module;
    bool is_load = inst->opcode == OP_load, gives_pointer = type_is_pointer(module, inst->type);
    bool is_empty = !attached->operands.count;
    int64_t number = 1;
    switch (attached->kind) {
    case SYMBOL_range:
        attachment_needs(attached, OLDEST_LLVM,
                         (is_load || inst->opcode == OP_call || inst->opcode == OP_invoke) &&
                             type_is_integer(module, type_scalar(module, inst->type)),
                         "a load or a call that gives integers");
        require_in(attached->verifier, OLDEST_LLVM, 16, !type_is_vector(module, inst->type),
                   "'!range' cannot describe a vector");
        verify_intervals(attached, OLDEST_LLVM, type_primitive_bits(module, type_scalar(module, inst->type)));
        break;
    case SYMBOL_nonnull:
        attachment_needs(attached, OLDEST_LLVM, is_load && gives_pointer, "a load of a pointer");
        attachment_needs(attached, 16, is_empty, "an empty node");
        break;
    case SYMBOL_noundef:
        attachment_needs(attached, 23, is_load && is_empty, "a load, and an empty node");
        break;
    case SYMBOL_nofree:
        attachment_needs(attached, 22, inst->opcode == OP_inttoptr && gives_pointer && is_empty,
                         "an 'inttoptr' that gives a pointer, and an empty node");
        break;
    case SYMBOL_nofpclass:
        attachment_needs(attached, 23,
                         is_load && holds_floats(module, inst->type) &&
                             is_integer_constant(module, attached->only, TYPE_I32),
                         "a load of floats, and one 'i32'");
        break;
    case SYMBOL_align:
        constant_as_integer(module, attached->only, &number);
        attachment_needs(attached, OLDEST_LLVM,
                         is_load && gives_pointer && is_integer_constant(module, attached->only, TYPE_I64) &&
                             number > 0 && !(number & (number - 1)) && (uint64_t)number <= MAX_ALIGNMENT,
                         "a load of a pointer, and one 'i64' that is a power of two up to 2^32");
        break;
    case SYMBOL_dereferenceable:
    case SYMBOL_dereferenceable_or_null:
        attachment_needs(attached, OLDEST_LLVM,
                         (is_load || inst->opcode == OP_inttoptr) && gives_pointer &&
                             is_integer_constant(module, attached->only, TYPE_I64),
                         "a load or an 'inttoptr' that gives a pointer, and one 'i64'");
        break;
    case SYMBOL_fpmath:
        attachment_needs(attached, OLDEST_LLVM,
                         holds_floats(module, inst->type) && is_positive_float(module, attached->only),
                         "a floating-point result, and one 'float' above 0");
        break;
    default:
        break;
    }
}

static void verify_inst_attachment(const Attached *attached, const Inst *inst) {
    Verifier *verifier = attached->verifier;
    const Module *module = verifier->module;
    List operands = attached->operands;
    bool is_access = inst->opcode >= OP_load && inst->opcode <= OP_atomicrmw, is_call = inst_is(inst, IS_CALL);
    switch (attached->kind) {
    case SYMBOL_tbaa:
        attachment_needs(attached, OLDEST_LLVM, is_access || inst->opcode == OP_call || inst->opcode == OP_va_arg,
                         "a memory access or a 'call'");
        verify_access_tag(verifier, attached->node);
        break;
    case SYMBOL_alias_scope:
    case SYMBOL_noalias:
        verify_scope_list(verifier, attached->node);
        break;
    case SYMBOL_noalias_addrspace:
        attachment_needs(attached, 20, is_access || inst->opcode == OP_call, "a memory access or a 'call'");
        verify_intervals(attached, 20, 32);
        break;
    case SYMBOL_invariant_group:
        attachment_needs(attached, 14, inst->opcode == OP_load || inst->opcode == OP_store, "a load or a store");
        break;
    case SYMBOL_invariant_load:
        attachment_needs(attached, 23, inst->opcode == OP_load || is_call, "a load");
        break;
    case SYMBOL_llvm_access_group:
        attachment_needs(attached, 15, is_one_or_list(attached, is_access_group),
                         "a distinct empty node, or a list of them");
        break;
    case SYMBOL_llvm_loop:
        if (rule_may_hold(verifier, (Versions){22, NOW}))
            verify_loop_properties(verifier, attached->node);
        break;
    case SYMBOL_mmra:
        attachment_needs(attached, 19,
                         (is_access || is_call || inst->opcode == OP_fence) &&
                             as_node(module, attached->node, NODE_TUPLE) && is_one_or_list(attached, is_relaxation_tag),
                         "an operation on memory, and a pair of strings or a list of pairs");
        break;
    case SYMBOL_captures:
        attachment_needs(attached, 22,
                         inst->opcode == OP_store && type_is_pointer(module, access_type(module, inst)) &&
                             lists_captures(attached),
                         "a store of a pointer, and the components that it captures as strings");
        break;
    case SYMBOL_alloc_token:
        attachment_needs(attached, 22,
                         is_call && operands.count == 2 && is_node_string(operands.items[0]) &&
                             is_integer_constant(module, operands.items[1], 0),
                         "a call, and a string and an integer");
        break;
    case SYMBOL_callee_type:
        attachment_needs(attached, 22, is_call && lists_generalized_types(attached),
                         "a call, and a list of types, each an offset of 0 and a name that ends in '.generalized'");
        break;
    case SYMBOL_annotation:
        verify_annotation(attached);
        break;
    case SYMBOL_prof:
        verify_profile(verifier, inst, operands);
        break;
    case SYMBOL_memprof:
    case SYMBOL_callsite:
        attachment_needs(attached, 15, is_call, "a call");
        (attached->kind == SYMBOL_memprof ? verify_memory_profile : verify_call_stack)(verifier, operands);
        break;
    default:
        verify_result_attachment(attached, inst);
    }
}

void verify_attached_nodes(Verifier *verifier, ListId attachments) {
    List pairs = list_of(verifier->module, attachments);
    for (uint32_t i = 1; i < pairs.count; i += 2)
        verify_attached_node(verifier, pairs.items[i]);
}

// Of several of one kind on an instruction, the last counts.
static bool is_replaced(const Module *module, ListId attachments, uint32_t index) {
    uint32_t count = attachment_count(module, attachments);
    for (uint32_t i = index + 1; i < count && i - index < MAX_NESTING; i++)
        if (attachment_at(module, attachments, i).kind == attachment_at(module, attachments, index).kind)
            return true;
    return false;
}

void verify_attachments(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    // All that the rules ask of an instruction.
    uint64_t key = key_pair(inst->attachments, inst->opcode == OP_store ? access_type(module, inst) : inst->type);
    uint32_t form = inst->opcode | (inst_is(inst, IS_TERMINATOR) ? inst->operand_count << 8 : 0);
    if (map_get(&verifier->checked_attachments, key) == form)
        return;
    verify_attached_nodes(verifier, inst->attachments);
    for (uint32_t i = 0; verifier->level == VERIFY_ALL && i < attachment_count(module, inst->attachments); i++) {
        Attached attached = attached_at(verifier, inst->attachments, i);
        if (!is_replaced(module, inst->attachments, i))
            verify_inst_attachment(&attached, inst);
    }
    map_set(module->context, &verifier->checked_attachments, key, form);
}

static bool names_other_object(const Module *module, Value value, const Global *global) {
    if (!value_is_constant(value) || !type_is_pointer(module, value_type(module, value)))
        return false;
    value = strip_pointer_casts(module, value);
    return value_tag(value) != VALUE_GLOBAL || global_of(module, value) != global;
}

void verify_global_attachments(Verifier *verifier, const Global *global) {
    const Module *module = verifier->module;
    bool is_function = global->kind == GLOBAL_FUNCTION;
    for (uint32_t i = 0; i < attachment_count(module, global->attachments); i++) {
        Attached attached = attached_at(verifier, global->attachments, i);
        switch (attached.kind) {
        case SYMBOL_prof:
            attachment_needs(&attached, OLDEST_LLVM,
                             global->kind == GLOBAL_VARIABLE ||
                                 (global->body && !is_replaced(module, global->attachments, i)),
                             "a function's definition, which can have only one");
            if (is_function)
                verify_entry_count(verifier, attached.operands);
            break;
        case SYMBOL_kcfi_type:
            attachment_needs(&attached, 16,
                             !is_function || (is_integer_constant(module, attached.only, TYPE_I32) &&
                                              !(global->body && is_replaced(module, global->attachments, i))),
                             "one 'i32' constant, and can stand only once");
            break;
        case SYMBOL_associated:
            attachment_needs(&attached, 17, names_other_object(module, attached.only, global),
                             "a pointer to another global");
            break;
        case SYMBOL_implicit_ref:
            attachment_needs(&attached, 22,
                             !global_is_declaration(global) && names_other_object(module, attached.only, global),
                             "a definition, and a pointer to another global");
            break;
        case SYMBOL_absolute_symbol:
            verify_intervals(&attached, 17,
                             layout_pointer_bits(module->layout, type_address_space(module, global->type)));
            break;
        default:
            break;
        }
    }
}
