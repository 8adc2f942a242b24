// What instructions and constant expressions share (flags, operand counts, result types), and the expressions.
#include "parser/actions.h"

enum { MAX_UNKNOWN_FLAG_LISTS = 255 };

static uint32_t add_unknown_flag(Parser *parser, uint32_t flags, Token word) {
    Module *module = parser->module;
    IdVector *lists = &module->unknown_flags;
    warn_unknown(parser, word.place, word.value, "flag");
    ListId list = list_append(module, lists->items[flags >> UNKNOWN_FLAGS_SHIFT], word.value);
    uint32_t index = 0;
    while (index < lists->count && lists->items[index] != list)
        index++;
    if (index > MAX_UNKNOWN_FLAG_LISTS)
        reject_at(parser, word, "the module has more than %d different sets of unknown flags", MAX_UNKNOWN_FLAG_LISTS);
    if (index == lists->count)
        vector_push(parser->context, lists, list);
    return (flags & KNOWN_FLAGS) | index << UNKNOWN_FLAGS_SHIFT;
}

Flags add_flag(Parser *parser, Flags flags, Token word) {
    Word known = word_of(parser, word);
    if (word_is(known, IS_FLAG))
        return (Flags){flags.bits | 1u << known, flags.operation};
    if (word_is(known, IS_ICMP | IS_FCMP | IS_INTEGER_RMW | IS_FLOAT_RMW) && !flags.operation)
        return (Flags){flags.bits, known};
    if (known || word.kind != TOKEN_WORD || symbol_entry(parser->module, word.value)->classes[CLASS_ATTRIBUTE])
        reject_at(parser, word, "expected a flag or a type, but found '%s'", symbol_string(parser->module, word.value));
    return (Flags){add_unknown_flag(parser, flags.bits, word), flags.operation};
}

// The classes of word that an opcode takes as its operation.
static unsigned operation_classes(Opcode opcode) {
    return opcode == OP_icmp        ? IS_ICMP
           : opcode == OP_fcmp      ? IS_FCMP
           : opcode == OP_atomicrmw ? IS_INTEGER_RMW | IS_FLOAT_RMW
                                    : 0;
}

static bool has_right_operand_count(const Inst *inst) {
    uint32_t count = inst->operand_count;
    switch (inst->opcode) {
    case OP_br:
        return count == 1 || count == 3;
    case OP_resume:
    case OP_fneg:
    case OP_freeze:
    case OP_extractvalue:
        return count == 1;
    case OP_extractelement:
    case OP_insertvalue:
    case OP_store:
    case OP_atomicrmw:
        return count == 2;
    case OP_select:
    case OP_insertelement:
    case OP_shufflevector:
    case OP_cmpxchg:
        return count == 3;
    default:
        return count == 2 || (inst_form(inst) != FORM_BINARY && inst_form(inst) != FORM_COMPARE);
    }
}

void check_operation(Parser *parser, const Inst *inst) {
    Module *module = parser->module;
    const OpcodeInfo *info = &opcode_table[inst->opcode];
    uint32_t stray = inst->flags & KNOWN_FLAGS & ~info->flags;
    for (unsigned word = 0; stray >> word; word++)
        if (stray >> word & 1)
            module_fail(module, inst->place, "'%s' does not take the flag '%s'", info->name, word_table[word].name);
    unsigned classes = operation_classes(inst->opcode);
    if (inst->operation && inst->opcode != OP_catchswitch && !word_is(inst->operation, classes))
        module_fail(module, inst->place, "'%s' does not take '%s'", info->name, word_table[inst->operation].name);
    // An unknown word may be the operation of a later LLVM.
    if (classes && !inst->operation && (inst->opcode != OP_atomicrmw || inst->flags <= KNOWN_FLAGS))
        module_fail(module, inst->place, "'%s' needs %s", info->name,
                    inst->opcode == OP_atomicrmw ? "an operation, such as 'add'" : "a predicate, such as 'ult'");
    if (!has_right_operand_count(inst))
        module_fail(module, inst->place, "'%s' cannot have %u operand%s", info->name, inst->operand_count,
                    inst->operand_count == 1 ? "" : "s");
}

TypeId required_result_type(Parser *parser, const Inst *inst) {
    Module *module = parser->module;
    TypeId type = inst_result_type(module, inst);
    if (type)
        return type;
    TypeId first = operand_type(module, inst, 0);
    const char *name = opcode_table[inst->opcode].name;
    if (inst->opcode == OP_getelementptr && !type_is_pointer(module, type_scalar(module, first)))
        module_fail(module, inst->place, "the base of 'getelementptr' must be a pointer, not '%s'",
                    type_string(module, first));
    if (inst_form(inst) == FORM_LIST)
        module_fail(module, inst->place, "'%s' needs a vector, not '%s'", name, type_string(module, first));
    module_fail(module, inst->place, "the indices of this '%s' do not lead into '%s'", name,
                type_string(module, inst->opcode == OP_getelementptr ? inst->source_type : first));
}

// Completes `shape` with its opcode and operands, and with the type that they give if it has none.
static ParsedValue finish_expression(Parser *parser, Token opcode, Constant shape, ItemMark operands) {
    Module *module = parser->module;
    if (!(opcode_table[opcode.code].properties & CAN_BE_CONSTANT))
        reject_at(parser, opcode, "'%s' cannot be a constant expression", opcode_table[opcode.code].name);
    shape.kind = CONSTANT_EXPRESSION;
    shape.opcode = (Opcode)opcode.code;
    shape.place = opcode.place;
    shape.operands = take_constants(parser, opcode, operands);
    Inst view = expression_as_inst(module, &shape);
    check_operation(parser, &view);
    if (!shape.type)
        shape.type = required_result_type(parser, &view);
    return value_at(opcode, constant_intern(module, &shape));
}

ParsedValue cast_expression(Parser *parser, Token opcode, Value value, TypeId type) {
    return finish_expression(parser, opcode, (Constant){.type = type}, push_item(parser, value));
}

ParsedValue plain_expression(Parser *parser, Token opcode, Flags flags, ItemMark operands) {
    return finish_expression(parser, opcode, (Constant){.flags = flags.bits, .operation = flags.operation}, operands);
}

ParsedValue aggregate_expression(Parser *parser, Token opcode, ItemMark operands, ItemMark indices) {
    Constant shape = {0};
    shape.indices = take_items(parser, indices);
    return finish_expression(parser, opcode, shape, operands);
}

ParsedValue gep_expression(Parser *parser, Token opcode, Flags flags, ListId inrange, TypeId source_type,
                           GepOperands operands) {
    if (operands.inrange_operand > UINT8_MAX)
        reject_at(parser, opcode, "'inrange' can mark only one of the first %d indices", UINT8_MAX);
    Constant shape = {
        .flags = flags.bits, .operation = flags.operation, .inrange_operand = (uint8_t)operands.inrange_operand};
    shape.source_type = source_type;
    shape.inrange = inrange;
    return finish_expression(parser, opcode, shape, operands.start);
}

ListId inrange_bounds(Parser *parser, Token start, Token end) {
    Module *module = parser->module;
    Value bounds[2] = {resolve_atom(parser, TYPE_I64, start), resolve_atom(parser, TYPE_I64, end)};
    if (constant_of(module, bounds[0])->integer >= constant_of(module, bounds[1])->integer)
        reject_at(parser, end, "the end of 'inrange' must be past its start");
    return list_intern(module, bounds, 2);
}
