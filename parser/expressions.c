// What instructions and constant expressions share (flags and result types), and the expressions.
#include "parser/actions.h"

static uint32_t add_unknown_flag(Parser *parser, uint32_t flags, Token word) {
    Module *module = parser->module;
    if (!map_get(&parser->warned_words, word.value))
        reject_type_among_flags(parser, word);
    warn_unknown(parser, word.place, word.value, "flag");
    ListId words = list_append(module, flags_unknown_words(module, flags), word.value);
    return flags_with_unknown_words(module, flags, words, word.place);
}

// The flags that LLVM does not take before this one.
static uint32_t later_flags(Word flag) {
    switch (flag) {
    case WORD_atomic:
    case WORD_weak:
        return 1u << flag | FLAG(volatile);
    case WORD_inalloca:
        return FLAG(inalloca) | FLAG(swifterror);
    default:
        return 1u << flag & ~(FAST_MATH_FLAGS | FLAG(inbounds) | FLAG(nusw) | FLAG(nuw));
    }
}

Flags add_flag(Parser *parser, Flags flags, Token word) {
    Word known = word_of(parser, word);
    if ((flags.bits || flags.operation) && word_is(known, IS_FLAG) &&
        (flags.operation || flags.bits & later_flags(known)))
        note_misplaced_word(parser, word.place,
                            "a flag stands once and before a predicate, and 'volatile' stands last");
    if (word_is(known, IS_FLAG))
        return (Flags){flags.bits | 1u << known, flags.operation};
    if (word_is(known, IS_ICMP | IS_FCMP | IS_INTEGER_RMW | IS_FLOAT_RMW) && !flags.operation)
        return (Flags){flags.bits, known};
    if (known || word.kind != TOKEN_WORD || symbol_entry(parser->module, word.value)->classes[CLASS_ATTRIBUTE])
        reject_at(parser, word, "expected a flag or a type, but found '%s'", symbol_string(parser->module, word.value));
    return (Flags){add_unknown_flag(parser, flags.bits, word), flags.operation};
}

TypeId required_result_type(Parser *parser, const Inst *inst) {
    TypeId type = inst_result_type(parser->module, inst);
    // A typed pointer into a struct that was dropped has no known pointee. If the fault is another, the verifier finds
    // it.
    if (!type && parser->has_dropped_type && inst->opcode == OP_getelementptr) {
        parser->guessed_pointee_in = parser->entity_start;
        return value_type(parser->module, gep_base(inst));
    }
    if (!type)
        reject_operands(parser->module, inst);
    return type;
}

// Completes `shape` with its opcode and operands, and with the type that they give if it has none.
static ParsedValue finish_expression(Parser *parser, Token opcode, Constant shape, ItemMark operands) {
    Module *module = parser->module;
    shape.kind = CONSTANT_EXPRESSION;
    shape.opcode = (Opcode)opcode.code;
    shape.place = opcode.place;
    check_literal(module, &shape);
    shape.operands = take_constants(parser, opcode, operands);
    Inst view = expression_as_inst(module, &shape);
    check_operation(parser->module, &view);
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
    ListId list = list_intern(module, bounds, 2);
    check_inrange(module, list, end.place);
    return list;
}
