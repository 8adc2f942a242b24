// One forward walk over a function. Arguments are followed only in the entry block.
#include "passes/annotations/flow.h"

// Offsets and sizes are cut to this, so that their sums cannot overflow.
#define FARTHEST_SLOT_BYTE ((int64_t)1 << 40)

const Attribute *flow_argument_attribute(const ArgumentFlow *flow, uint32_t index, AttributeKind kind) {
    return attributes_find(flow->module, signature_parameter(flow->module, &flow->function->signature, index), kind);
}

static int64_t within_slot_range(int64_t bytes) {
    return bytes > FARTHEST_SLOT_BYTE ? FARTHEST_SLOT_BYTE : bytes < -FARTHEST_SLOT_BYTE ? -FARTHEST_SLOT_BYTE : bytes;
}

int64_t flow_store_size(const ArgumentFlow *flow, TypeId type) {
    const Type *record = type_of(flow->module, type);
    if (!record->is_sized || record->has_scalable || record->kind == TYPE_TARGET)
        return -1;
    return within_slot_range((int64_t)layout_store_size(flow->layout, type));
}

static FlowFacts *flow_facts_of(const ArgumentFlow *flow, Value value) {
    return &flow->facts.items[map_get(&flow->fact_indices, value)];
}

// NULL if the pointer leads into no slot.
static FlowFacts *flow_slot_of(const ArgumentFlow *flow, Value pointer) {
    uint32_t slot = flow_facts_of(flow, pointer)->slot;
    return slot ? &flow->facts.items[slot] : NULL;
}

static void add_flow_facts(ArgumentFlow *flow, Value value, FlowFacts facts) {
    facts.value = value;
    facts.position = flow->facts.count - 1;
    map_set(flow->module->context, &flow->fact_indices, value, flow->facts.count);
    vector_push(flow->module->context, &flow->facts, facts);
}

static ArgumentSpan join_argument_spans(ArgumentSpan one, ArgumentSpan other) {
    if (!one.end || !other.end)
        return one.end ? one : other;
    return (ArgumentSpan){one.first < other.first ? one.first : other.first, one.end > other.end ? one.end : other.end,
                          one.is_mixed || other.is_mixed || one.end < other.first || other.end < one.first,
                          one.is_copied || other.is_copied};
}

static bool is_argument_slot(const ArgumentFlow *flow, const FlowFacts *slot) {
    return slot->position < flow->argument_count;
}

static void fill_flow_slot(ArgumentFlow *flow, Value pointer, ArgumentSpan span, int64_t size) {
    FlowFacts *slot = flow_slot_of(flow, pointer);
    if (!slot || is_argument_slot(flow, slot))
        return;
    slot->is_written = true;
    if (!span.end)
        return;
    int64_t start = flow_facts_of(flow, pointer)->offset;
    int64_t end = size < 0 ? FARTHEST_SLOT_BYTE : start + size;
    bool is_first_value = !slot->is_mentioned && !slot->lifetime && (!slot->contents.end || start >= slot->filled_end);
    slot->filled_start = slot->contents.end && slot->filled_start < start ? slot->filled_start : start;
    slot->filled_end = slot->contents.end && slot->filled_end > end ? slot->filled_end : end;
    slot->contents = join_argument_spans(slot->contents, span);
    FlowFacts *argument = &flow->facts.items[span.first + 1];
    if (span.end == span.first + 1 && !span.is_copied && is_first_value && !argument->home)
        argument->home = slot->slot;
}

// A prologue reloads a coerced argument from a slot that it made earlier. The inliner puts a callee's slots first,
// so a value that moves to an earlier slot is the argument of an inlined call.
static void follow_store(ArgumentFlow *flow, const Inst *store, bool is_in_entry) {
    const FlowFacts *stored = flow_facts_of(flow, access_value(store));
    const FlowFacts *slot = flow_slot_of(flow, access_pointer(store));
    if (!slot)
        return;
    ArgumentSpan span = is_in_entry ? stored->source : (ArgumentSpan){0};
    span.is_copied |= stored->loaded_from > slot->slot;
    fill_flow_slot(flow, access_pointer(store), span,
                   span.end ? flow_store_size(flow, value_type(flow->module, access_value(store))) : 0);
}

// A prologue copies from a coerced form, which has another type, or from an argument that is not aligned enough.
static bool is_prologue_copy(const ArgumentFlow *flow, const FlowFacts *to, const FlowFacts *from) {
    const Inst *slot = as_inst(flow->module, to->value, OP_alloca);
    if (!slot || flow_store_size(flow, slot->allocated_type) < 0)
        return false;
    if (!is_argument_slot(flow, from))
        return inst_of(flow->module, from->value)->allocated_type != slot->allocated_type;
    const Attribute *given = flow_argument_attribute(flow, from->position, ATTRIBUTE_align);
    uint64_t alignment = alignment_bytes(slot->alignment);
    return given && alignment > given->number &&
           alignment > layout_preferred_alignment(flow->layout, slot->allocated_type);
}

static void follow_memcpy(ArgumentFlow *flow, const Inst *call, bool is_in_entry) {
    const FlowFacts *to = flow_slot_of(flow, call_argument(call, MEMORY_DESTINATION));
    const FlowFacts *from = flow_slot_of(flow, call_argument(call, MEMORY_SOURCE));
    ArgumentSpan span = {0};
    if (to && from && is_in_entry) {
        span = from->contents;
        span.is_copied |= !is_prologue_copy(flow, to, from);
    }
    int64_t size = 0;
    bool is_known = constant_as_integer(flow->module, call_argument(call, MEMORY_LENGTH), &size);
    fill_flow_slot(flow, call_argument(call, MEMORY_DESTINATION), span, is_known ? within_slot_range(size) : -1);
}

// clang marks its own calls nounwind, and gives no parameter a lifetime. The inliner marks the slots that had none.
static void follow_lifetime_start(ArgumentFlow *flow, const Inst *call) {
    const CallSite *site = call_site_of(flow->module, call);
    // The pointer comes last: up to LLVM 21, a size stands before it.
    FlowFacts *slot = site->argument_count ? flow_slot_of(flow, call_argument(call, site->argument_count - 1)) : NULL;
    if (!slot)
        return;
    bool is_nounwind = attributes_find(flow->module, site->signature.function, ATTRIBUTE_nounwind);
    slot->lifetime = is_nounwind ? LIFETIME_FROM_FRONT_END : LIFETIME_FROM_INLINER;
    slot->is_written = false;
}

static bool is_only_dereference(const Module *module, Value expression) {
    List elements = expression_elements(module, expression);
    return elements.count == 1 && elements.items[0] == term_value(TERM_DW_OP_deref);
}

// A record, or a call of the intrinsic that stands for it.
static void follow_debug_record(ArgumentFlow *flow, Opcode opcode, List operands, Value location) {
    Module *module = flow->module;
    uint32_t pointer_position = opcode == OP_dbg_assign ? DEBUG_ADDRESS : DEBUG_VALUE;
    if (operands.count <= DEBUG_EXPRESSION || operands.count <= pointer_position)
        return;
    bool dereferences = is_only_dereference(module, operands.items[DEBUG_EXPRESSION]);
    const FlowFacts *pointer = flow_facts_of(flow, unwrap_metadata(module, operands.items[pointer_position]));
    if (!pointer->slot || pointer->offset || (opcode == OP_dbg_value && !dereferences))
        return;
    FlowFacts *slot = &flow->facts.items[pointer->slot];
    // Without optimisation, a variable that lives behind an argument is described through a copy of the pointer.
    if (opcode == OP_dbg_declare && dereferences && slot->contents.end)
        slot = &flow->facts.items[slot->contents.first + 1];
    const Node *node = as_node(module, location, NODE_DILocation);
    slot->variable = (SlotVariable){operands.items[DEBUG_VARIABLE], node && node_field(module, node, SYMBOL_inlinedAt)};
}

static void follow_operands(ArgumentFlow *flow, Value value, const Inst *inst, bool is_in_entry) {
    FlowFacts facts = {0};
    for (uint32_t i = 0; is_in_entry && i < inst->operand_count; i++) {
        const FlowFacts *operand = flow_facts_of(flow, inst->operands[i]);
        facts.source = join_argument_spans(facts.source, operand->source);
        if (operand->loaded_from > facts.loaded_from)
            facts.loaded_from = operand->loaded_from;
    }
    if (inst->opcode == OP_bitcast || inst->opcode == OP_addrspacecast || inst->opcode == OP_getelementptr) {
        const FlowFacts *base =
            flow_facts_of(flow, inst->opcode == OP_getelementptr ? gep_base(inst) : cast_source(inst));
        int64_t offset = base->offset;
        if (base->slot && inst->opcode == OP_getelementptr && !gep_constant_offset(flow->layout, inst, &offset))
            offset = FARTHEST_SLOT_BYTE;
        facts.slot = base->slot;
        facts.offset = within_slot_range(offset);
    }
    if (facts.slot || facts.source.end)
        add_flow_facts(flow, value, facts);
}

// A constructor fills the temporary that an inlined callee takes as its parameter.
static void follow_writing_call(ArgumentFlow *flow, List arguments) {
    for (uint32_t i = 0; i < arguments.count; i++)
        fill_flow_slot(flow, arguments.items[i], (ArgumentSpan){0}, 0);
}

static void follow_call(ArgumentFlow *flow, Value value, const Inst *call, bool is_in_entry) {
    Module *module = flow->module;
    List arguments = call_arguments(module, call);
    Intrinsic called = called_intrinsic(module, call);
    if (!called || intrinsic_is(called, IS_MEMSET))
        follow_writing_call(flow, arguments);
    else if (intrinsic_is(called, IS_MEMCPY) && arguments.count > MEMORY_LENGTH)
        follow_memcpy(flow, call, is_in_entry);
    else if (called == INTRINSIC_lifetime_start)
        follow_lifetime_start(flow, call);
    else if (called == INTRINSIC_dbg_declare)
        follow_debug_record(flow, OP_dbg_declare, arguments, call->debug_location);
    else if (called == INTRINSIC_dbg_value)
        follow_debug_record(flow, OP_dbg_value, arguments, call->debug_location);
    else if (called == INTRINSIC_dbg_assign)
        follow_debug_record(flow, OP_dbg_assign, arguments, call->debug_location);
    else if (call->type != TYPE_VOID)
        follow_operands(flow, value, call, is_in_entry);
}

static void follow_instruction(ArgumentFlow *flow, Value value, bool is_in_entry) {
    const Inst *inst = inst_of(flow->module, value);
    if (inst->opcode == OP_alloca) {
        add_flow_facts(flow, value, (FlowFacts){.slot = flow->facts.count});
    } else if (inst->opcode == OP_store) {
        follow_store(flow, inst, is_in_entry);
    } else if (inst->opcode == OP_load) {
        const FlowFacts *slot = flow_slot_of(flow, access_pointer(inst));
        if (slot && slot->contents.end && is_in_entry)
            add_flow_facts(flow, value, (FlowFacts){.source = slot->contents, .loaded_from = slot->slot});
    } else if (inst_is(inst, IS_CALL)) {
        follow_call(flow, value, inst, is_in_entry);
    } else if (inst_form(inst) == FORM_RECORD) {
        if (inst->operand_count)
            follow_debug_record(flow, inst->opcode, inst_operands(inst), record_location(inst));
    } else if (inst->type != TYPE_VOID && inst->opcode != OP_block) {
        follow_operands(flow, value, inst, is_in_entry);
    }
}

static void mention_slot(ArgumentFlow *flow, const Inst *call, bool is_in_entry) {
    const FlowFacts *pointer = flow_facts_of(flow, annotation_call_parts(flow->module, call).values[PART_TARGET]);
    uint32_t slot = pointer->offset ? 0 : pointer->slot;
    flow->facts.items[slot].is_mentioned = true;
    vector_push(flow->module->context, &flow->mentions,
                (SlotMention){call, is_in_entry, slot, flow->facts.items[slot]});
}

ArgumentFlow follow_arguments(DataLayout *layout, const Global *function) {
    Module *module = layout->module;
    ArgumentFlow flow = {.module = module, .layout = layout, .function = function};
    vector_push(module->context, &flow.facts, (FlowFacts){0});
    FOR_EACH_INST(value, module, function->arguments) {
        ArgumentSpan itself = {.first = flow.argument_count, .end = flow.argument_count + 1};
        bool is_pointer = type_is_pointer(module, value_type(module, value));
        add_flow_facts(&flow, value,
                       (FlowFacts){.source = itself, .contents = itself, .slot = is_pointer ? itself.end : 0});
        flow.argument_count++;
    }
    bool is_in_entry = true;
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        if (called_intrinsic(module, inst) == INTRINSIC_var_annotation)
            mention_slot(&flow, inst, is_in_entry);
        else
            follow_instruction(&flow, value, is_in_entry);
        is_in_entry &= !inst_is(inst, IS_TERMINATOR);
    }
    return flow;
}

void free_argument_flow(ArgumentFlow *flow) {
    vector_free(flow->module->context, &flow->facts);
    vector_free(flow->module->context, &flow->mentions);
    map_free(flow->module->context, &flow->fact_indices);
}
