// Gathers an instruction's parts in parser->inst. Its operands are the whole of the stack of items.
#include "parser/actions.h"

static Inst *start_instruction(Parser *parser, Token opcode, Flags flags) {
    parser->inst = (Inst){.opcode = (Opcode)opcode.code,
                          .operation = flags.operation,
                          .flags = flags.bits,
                          .operands = parser->items.items,
                          .operand_count = parser->items.count,
                          .place = opcode.place};
    check_operation(parser->module, &parser->inst);
    return &parser->inst;
}

void begin_instruction(Parser *parser, Token opcode, Flags flags, TypeId type) {
    Inst *inst = start_instruction(parser, opcode, flags);
    inst->type = type ? type : required_result_type(parser, inst);
}

void begin_unary(Parser *parser, Token opcode, Flags flags, Value operand, TypeId type) {
    push_item(parser, operand);
    begin_instruction(parser, opcode, flags, type);
}

void begin_binary(Parser *parser, Token opcode, Flags flags, Value left, Literal right) {
    push_pair(parser, left, resolve_literal(parser, value_type(parser->module, left), right));
    begin_instruction(parser, opcode, flags, 0);
}

void begin_alloca(Parser *parser, Token opcode, Flags flags, TypeId type, Value count) {
    if (count)
        push_item(parser, count);
    begin_instruction(parser, opcode, flags, type_pointer(parser->module, type, 0));
    parser->inst.allocated_type = type;
}

void begin_gep(Parser *parser, Token opcode, Flags flags, TypeId source_type) {
    Inst *inst = start_instruction(parser, opcode, flags);
    inst->source_type = source_type;
    inst->type = required_result_type(parser, inst);
}

void begin_aggregate(Parser *parser, Token opcode, ItemMark indices) {
    ListId path = take_items(parser, indices);
    Inst *inst = start_instruction(parser, opcode, NO_FLAGS);
    inst->indices = path;
    inst->type = required_result_type(parser, inst);
}

// The stack holds each case's value and block in turn. The operands are the condition and the values, and then the
// default and the blocks, since a terminator keeps its successors last.
void begin_switch(Parser *parser, Token opcode, Value condition, Value default_block) {
    IdVector *items = &parser->items;
    uint32_t count = items->count;
    for (uint32_t half = 0; half < 2; half++) {
        push_item(parser, half ? default_block : condition);
        for (uint32_t i = half; i < count; i += 2)
            push_item(parser, items->items[i]);
    }
    items->count -= count;
    memmove(items->items, items->items + count, items->count * sizeof(Value));
    begin_instruction(parser, opcode, NO_FLAGS, TYPE_VOID);
}

void add_incoming(Parser *parser, Literal value, Name block) {
    Value incoming = resolve_literal(parser, parser->inst.type, value);
    push_pair(parser, incoming, refer_to_local(parser, TYPE_LABEL, block));
}

void add_cleanup(Parser *parser, Token keyword) {
    if (parser->inst.operation || parser->items.count)
        note_misplaced_word(parser, keyword.place, "'cleanup' stands once, before the clauses");
    parser->inst.operation = WORD_cleanup;
}

// The IR does not keep the keyword: a clause is a filter if its type is an array.
void add_clause(Parser *parser, Token keyword, Value value) {
    bool is_filter = keyword.code;
    if (is_filter != (type_kind(parser->module, value_type(parser->module, value)) == TYPE_ARRAY))
        reject_at(parser, keyword, "%s", is_filter ? "'filter' takes an array" : "'catch' cannot take an array");
    push_item(parser, value);
}

void begin_pad(Parser *parser, Token opcode) {
    for (uint32_t i = 0; i < parser->argument_sets.count; i++)
        if (parser->argument_sets.items[i])
            reject_at(parser, opcode, "the arguments of a pad cannot have attributes");
    begin_instruction(parser, opcode, NO_FLAGS, 0);
}

void expect_caller(Parser *parser, Token word) {
    if (word_of(parser, word) != WORD_caller)
        reject_at(parser, word, "expected 'caller'");
}

// `is_allowed` says whether the instruction takes this part, and has none yet. Attached metadata comes last.
static void check_part(Parser *parser, Token token, bool is_allowed, const char *part) {
    const Inst *inst = &parser->inst;
    if (!is_allowed || inst->debug_location || parser->attachments.count)
        reject_at(parser, token, "this '%s' cannot have %s here", opcode_table[inst->opcode].name, part);
}

// As in LLVM, an access may give several, of which the last counts.
void set_alignment(Parser *parser, Token alignment) {
    Inst *inst = &parser->inst;
    bool is_late = inst->opcode == OP_alloca && (inst->alignment || type_address_space(parser->module, inst->type));
    check_part(parser, alignment, inst_is(inst, TAKES_ALIGN) && !is_late, "an alignment");
    inst->alignment =
        checked_alignment(parser, alignment.place, unsigned_of(parser, alignment, UINT64_MAX, "an alignment"));
}

void set_alloca_space(Parser *parser, Token space) {
    Inst *inst = &parser->inst;
    check_part(parser, space, inst->opcode == OP_alloca && !type_address_space(parser->module, inst->type),
               "an address space");
    inst->type = type_pointer(parser->module, inst->allocated_type, address_space_of(parser, space));
}

void set_ordering(Parser *parser, Token ordering) {
    Inst *inst = &parser->inst;
    Word *slot = inst->opcode == OP_cmpxchg && inst->ordering ? &inst->failure_ordering : &inst->ordering;
    check_part(parser, ordering, inst_is_atomic(inst) && !*slot && !inst->alignment, "an ordering");
    *slot = (Word)ordering.code;
}

void set_sync_scope(Parser *parser, Token scope) {
    Inst *inst = &parser->inst;
    check_part(parser, scope, inst_is_atomic(inst) && !inst->ordering && !inst->sync_scope, "a 'syncscope'");
    inst->sync_scope = scope.value;
}

void attach_metadata(Parser *parser, Token kind, Value node) {
    if (kind.value == SYMBOL_dbg) {
        parser->inst.debug_location = node;
        return;
    }
    vector_push(parser->context, &parser->attachments, kind.value);
    vector_push(parser->context, &parser->attachments, node);
}

void add_debug_record(Parser *parser, Token record) {
    if (opcode_table[record.code].form != FORM_RECORD)
        reject_at(parser, record, "'#%s' is not a kind of debug record", symbol_string(parser->module, record.value));
    parser->inst = (Inst){.opcode = (Opcode)record.code,
                          .type = TYPE_VOID,
                          .operands = parser->items.items,
                          .operand_count = parser->items.count,
                          .place = record.place};
    check_debug_record(parser->module, &parser->inst);
    add_instruction(parser, NO_NAME);
}
