// Decides what each annotated slot is, from the facts that flow.c gathers. clang stores a parameter into its slot
// before it annotates it, and initialises a local after. Each rule here needs evidence; without it, the answer is
// SITE_UNRESOLVED.
#include "passes/annotations/slots.h"

#include "passes/annotations/flow.h"

typedef struct {
    ArgumentFlow flow;
    bool has_whole_prologue;
    bool has_later_parameter; // mentions are classified last to first
} SlotClassifier;

Symbol debug_node_name(const Module *module, Value node) {
    Value name = value_tag(node) == VALUE_NODE ? node_field(module, node_of(module, node), SYMBOL_name) : 0;
    return value_tag(name) == VALUE_STRING && symbol_text(module, value_index(name)).size ? value_index(name) : 0;
}

static Text flow_value_name(const ArgumentFlow *flow, uint32_t index) {
    return symbol_text(flow->module, inst_of(flow->module, flow->facts.items[index].value)->name);
}

// Whether a part after the first of a dotted name is `word`, with or without the digits that make names unique.
static bool has_name_suffix(Text name, const char *word) {
    for (text_split(&name, '.'); name.size;) {
        Text part = text_split(&name, '.');
        while (part.size && part.data[part.size - 1] >= '0' && part.data[part.size - 1] <= '9')
            part.size--;
        if (text_is(part, word))
            return true;
    }
    return false;
}

static SlotVariable mentioned_variable(const ArgumentFlow *flow, const SlotMention *mention) {
    return mention->before.variable.node ? mention->before.variable : flow->facts.items[mention->slot].variable;
}

static bool is_debug_parameter(const Module *module, SlotVariable variable) {
    const Node *node = as_node(module, variable.node, NODE_DILocalVariable);
    int64_t position = 0;
    return node && value_as_number(module, node_field(module, node, SYMBOL_arg), &position) && position;
}

// The inliner adds ".i" to the names that it copies.
static bool is_inlined_mention(const ArgumentFlow *flow, const SlotMention *mention) {
    const Node *location = as_node(flow->module, mention->call->debug_location, NODE_DILocation);
    return mention->before.lifetime == LIFETIME_FROM_INLINER || mentioned_variable(flow, mention).is_inlined ||
           (location && node_field(flow->module, location, SYMBOL_inlinedAt)) ||
           has_name_suffix(flow_value_name(flow, mention->slot), "i");
}

static bool is_argument_in_memory(const ArgumentFlow *flow, uint32_t index) {
    return flow_argument_attribute(flow, index, ATTRIBUTE_byval) ||
           flow_argument_attribute(flow, index, ATTRIBUTE_byref) ||
           flow_argument_attribute(flow, index, ATTRIBUTE_dead_on_return);
}

// Whether an argument is known to be no part of the variable in `slot`.
static bool is_argument_elsewhere(const ArgumentFlow *flow, uint32_t index, uint32_t slot) {
    uint32_t home = flow->facts.items[index + 1].home;
    return (home && home != slot) || is_argument_in_memory(flow, index) ||
           flow_argument_attribute(flow, index, ATTRIBUTE_sret);
}

// No parameter has lost its stores if the function was not optimised, or each argument is accounted for. Only the
// optimiser writes local_unnamed_addr, and it may delete the unused arguments of a function that only this module
// calls.
static bool has_whole_prologue(const ArgumentFlow *flow) {
    const Global *function = flow->function;
    if (attributes_find(flow->module, function->signature.function, ATTRIBUTE_optnone))
        return true;
    for (uint32_t i = 0; i < flow->argument_count; i++) {
        const FlowFacts *argument = &flow->facts.items[i + 1];
        if (!argument->home && !argument->is_mentioned && !flow_argument_attribute(flow, i, ATTRIBUTE_sret))
            return false;
    }
    return function->unnamed_addr != WORD_local_unnamed_addr && !(global_is_local(function) && function->unnamed_addr);
}

static bool could_fill_gap(const ArgumentFlow *flow, uint32_t slot, uint32_t index, int64_t gap) {
    return index < flow->argument_count && gap > 0 && !is_argument_elsewhere(flow, index, slot) &&
           flow_store_size(flow, value_type(flow->module, flow->facts.items[index + 1].value)) <= gap;
}

// A struct that came in several arguments may have lost the store of its first or last.
static bool may_lack_a_part(const SlotClassifier *classifier, const SlotMention *mention, int64_t size) {
    const FlowFacts *slot = &mention->before;
    return !classifier->has_whole_prologue &&
           (could_fill_gap(&classifier->flow, mention->slot, slot->contents.first - 1, slot->filled_start) ||
            could_fill_gap(&classifier->flow, mention->slot, slot->contents.end, size - slot->filled_end));
}

// A result that is built in place is a local. Any other pointer is a parameter that was passed in memory, unless an
// inlined callee built its result there: then the pointer is a reference, or the call has a local's location or the
// alignment of the callee's sret.
static AnnotationSite classify_argument_slot(const ArgumentFlow *flow, const SlotMention *mention) {
    uint32_t index = mention->slot - 1;
    if (flow_argument_attribute(flow, index, ATTRIBUTE_sret))
        return SITE_LOCAL;
    if (!mention->is_in_entry || flow_argument_attribute(flow, index, ATTRIBUTE_inalloca))
        return SITE_UNRESOLVED;
    if (is_argument_in_memory(flow, index) || is_debug_parameter(flow->module, mentioned_variable(flow, mention)))
        return SITE_PARAMETER;
    AttributeSet passed = signature_parameter(flow->module, &call_site_of(flow->module, mention->call)->signature, 0);
    bool is_inlined_result = flow_argument_attribute(flow, index, ATTRIBUTE_dereferenceable) ||
                             mention->call->debug_location || attributes_find(flow->module, passed, ATTRIBUTE_align);
    return is_inlined_result ? SITE_UNRESOLVED : SITE_PARAMETER;
}

static AnnotationSite classify_written_slot(const SlotClassifier *classifier, const SlotMention *mention,
                                            int64_t size) {
    const ArgumentFlow *flow = &classifier->flow;
    ArgumentSpan span = mention->before.contents;
    SlotVariable variable = mentioned_variable(flow, mention);
    bool is_own = variable.node ? is_debug_parameter(flow->module, variable) : !span.is_copied;
    if (!is_own || !span.end || span.is_mixed || !mention->is_in_entry || mention->before.lifetime ||
        flow_argument_attribute(flow, span.first, ATTRIBUTE_sret) || may_lack_a_part(classifier, mention, size))
        return SITE_UNRESOLVED;
    return SITE_PARAMETER;
}

// An empty struct has no bytes in C and one in C++. Most targets pass it in no argument at all.
static bool may_be_empty_struct(const Module *module, const Inst *slot, int64_t size) {
    return size == 0 || (size == 1 && type_kind(module, slot->allocated_type) == TYPE_STRUCT);
}

static AnnotationSite classify_unwritten_slot(const SlotClassifier *classifier, const SlotMention *mention,
                                              int64_t size) {
    Module *module = classifier->flow.module;
    const Inst *slot = inst_of(module, mention->before.value);
    SlotVariable variable = mentioned_variable(&classifier->flow, mention);
    bool is_parameter = is_debug_parameter(module, variable) || (!variable.node && classifier->has_later_parameter);
    if (!is_parameter && (variable.node || mention->before.lifetime || alloca_count(slot)))
        return SITE_LOCAL;
    if (mention->is_in_entry && may_be_empty_struct(module, slot, size))
        return is_parameter && (size == 0 || classifier->has_whole_prologue) ? SITE_PARAMETER : SITE_UNRESOLVED;
    return !is_parameter && classifier->has_whole_prologue ? SITE_LOCAL : SITE_UNRESOLVED;
}

static AnnotationSite classify_slot(const SlotClassifier *classifier, const SlotMention *mention) {
    const ArgumentFlow *flow = &classifier->flow;
    if (mention->slot <= flow->argument_count)
        return classify_argument_slot(flow, mention);
    int64_t size = flow_store_size(flow, inst_of(flow->module, mention->before.value)->allocated_type);
    return (mention->before.is_written ? classify_written_slot : classify_unwritten_slot)(classifier, mention, size);
}

// clang names a slot "x" or "x.addr", and its arguments "x", "x.coerce0" or "x.0". Only the first kind of each can
// have gained digits to make it unique. Other slots have names that it made up.
static Symbol slot_name_in_source(const ArgumentFlow *flow, const SlotMention *mention, AnnotationSite on) {
    Module *module = flow->module;
    SlotVariable variable = mentioned_variable(flow, mention);
    if (variable.node)
        return debug_node_name(module, variable.node);
    Text name = flow_value_name(flow, mention->slot);
    if (on == SITE_PARAMETER && mention->before.contents.end && !has_name_suffix(name, "addr") &&
        flow_value_name(flow, mention->before.contents.first + 1).size)
        name = flow_value_name(flow, mention->before.contents.first + 1);
    const Inst *slot = inst_of(module, mention->before.value);
    bool is_made_up = on != SITE_PARAMETER && !has_name_suffix(name, "addr") &&
                      (slot->opcode != OP_alloca || alloca_count(slot) || text_is(name, "retval") ||
                       memchr(name.data, '.', name.size));
    Text stem = text_split(&name, '.');
    return stem.size && !is_made_up ? intern_copy(&module->interner, stem) : 0;
}

static ListId argument_span_list(Module *module, ArgumentSpan span) {
    IdVector indices = {0};
    for (uint32_t index = span.first; index < span.end; index++)
        vector_push(module->context, &indices, index);
    ListId list = list_intern(module, indices.items, indices.count);
    vector_free(module->context, &indices);
    return list;
}

static SlotAnswer answer_mention(SlotClassifier *classifier, const SlotMention *mention) {
    SlotAnswer answer = {.on = SITE_UNRESOLVED};
    if (!mention->slot || is_inlined_mention(&classifier->flow, mention))
        return answer;
    answer.on = classify_slot(classifier, mention);
    answer.name = slot_name_in_source(&classifier->flow, mention, answer.on);
    if (answer.on == SITE_PARAMETER) {
        answer.params = argument_span_list(classifier->flow.module, mention->before.contents);
        classifier->has_later_parameter = true;
    }
    return answer;
}

SlotAnswers resolve_annotated_slots(DataLayout *layout, const Global *function) {
    SlotClassifier classifier = {.flow = follow_arguments(layout, function)};
    classifier.has_whole_prologue = has_whole_prologue(&classifier.flow);
    SlotAnswers answers = {0};
    vector_reserve(layout->module->context, &answers, classifier.flow.mentions.count);
    answers.count = classifier.flow.mentions.count;
    for (uint32_t i = answers.count; i--;)
        answers.items[i] = answer_mention(&classifier, &classifier.flow.mentions.items[i]);
    free_argument_flow(&classifier.flow);
    return answers;
}
