// Gives a literal its type, which makes it a value.
#include "parser/actions.h"

static _Noreturn void reject_literal(Parser *parser, TypeId type, Token literal, const char *what) {
    reject_at(parser, literal, "%s cannot have the type '%s'", what, type_string(parser->module, type));
}

// Like LLVM, this cuts a number that is too wide for its type.
static void read_integer_literal(Parser *parser, Constant *shape, Token literal) {
    const Type *type = type_of(parser->module, shape->type);
    if (type->kind != TYPE_INTEGER && type->kind != TYPE_BYTE)
        reject_literal(parser, shape->type, literal, "an integer");
    int64_t bits = literal.value;
    if (literal.code == CODE_SPELLED && read_integer(spelled_integer(parser, literal), &bits) != INTEGER_FITS_SIGNED &&
        type->count > 64) {
        shape->kind = CONSTANT_WIDE_INTEGER;
        shape->text = intern_copy(&parser->module->interner, spelled_integer(parser, literal));
        return;
    }
    shape->kind = CONSTANT_INTEGER;
    shape->integer = sign_extend((uint64_t)bits, type->count);
}

static void read_keyword_literal(Parser *parser, Constant *shape, Token literal) {
    Module *module = parser->module;
    TypeId type = shape->type;
    bool fits = type != TYPE_LABEL && type != TYPE_METADATA && type_kind(module, type) != TYPE_FUNCTION;
    if (shape->kind == CONSTANT_NULL)
        fits = type_is_pointer(module, type);
    if (shape->kind == CONSTANT_NONE)
        fits = type == TYPE_TOKEN;
    if (shape->kind == CONSTANT_INTEGER) {
        fits = type == TYPE_I1;
        shape->integer = word_of(parser, literal) == WORD_true ? -1 : 0;
    }
    if (!fits)
        reject_literal(parser, type, literal,
                       arena_format(parser->context, "'%s'", symbol_string(module, literal.value)));
}

static void read_bytes_literal(Parser *parser, Constant *shape, Token literal) {
    const Type *type = type_of(parser->module, shape->type);
    uint32_t size = symbol_entry(parser->module, literal.value)->size;
    if (type->kind != TYPE_ARRAY || type->count != size || type_primitive_bits(parser->module, type->element) != 8 ||
        type_is_vector(parser->module, type->element))
        reject_literal(parser, shape->type, literal, arena_format(parser->context, "a string of %u bytes", size));
    shape->kind = CONSTANT_STRING;
    shape->text = literal.value;
}

// The verifier compares the elements with the type, which may be a struct that is defined further on.
static void read_aggregate_literal(Parser *parser, Constant *shape, Token literal) {
    const Type *type = type_of(parser->module, shape->type);
    bool is_packed = literal.kind == TOKEN_LESS && literal.code;
    if (literal.kind == TOKEN_LBRACKET && type->kind != TYPE_ARRAY)
        reject_literal(parser, shape->type, literal, "an array");
    if (literal.kind == TOKEN_LESS && !is_packed && (type->kind != TYPE_VECTOR || type->is_scalable))
        reject_literal(parser, shape->type, literal, "a vector of fixed length");
    if ((literal.kind == TOKEN_LBRACE || is_packed) && (type->kind != TYPE_STRUCT || type->is_packed != is_packed))
        reject_literal(parser, shape->type, literal, is_packed ? "a packed struct" : "a struct that is not packed");
    shape->kind = CONSTANT_AGGREGATE;
    shape->operands = literal.value;
}

static void read_pointer_literal(Parser *parser, Constant *shape, Token literal) {
    Module *module = parser->module;
    if (!type_is_pointer(module, shape->type))
        reject_literal(parser, shape->type, literal, "an address");
    if (literal.kind == TOKEN_ASM) {
        shape->kind = CONSTANT_ASM;
        shape->operation = (Word)literal.code;
        shape->text = literal.value;
        shape->constraints = literal.extra;
    } else if (literal.kind == TOKEN_BLOCKADDRESS) {
        shape->operands = constant_operand_list(module, &parser->block_references.items[literal.value].function, 1);
        shape->block = make_value(VALUE_NUMBER, literal.value); // until finish_block_addresses()
    } else {
        shape->operands = constant_operand_list(module, &literal.value, 1);
    }
}

static Value constant_from_literal(Parser *parser, TypeId type, Token literal) {
    Constant shape = {.kind = (uint8_t)literal.code, .type = type, .place = literal.offset};
    switch (literal.kind) {
    case TOKEN_INTEGER:
        read_integer_literal(parser, &shape, literal);
        break;
    case TOKEN_FLOAT:
        check_float_literal(parser, type, literal);
        shape.kind = CONSTANT_FLOAT;
        shape.text = literal.value;
        break;
    case TOKEN_CONSTANT:
        read_keyword_literal(parser, &shape, literal);
        break;
    case TOKEN_BYTES:
        read_bytes_literal(parser, &shape, literal);
        break;
    case TOKEN_LBRACKET:
    case TOKEN_LBRACE:
    case TOKEN_LESS:
        read_aggregate_literal(parser, &shape, literal);
        break;
    case TOKEN_LIST_CONSTANT:
        shape.operands = literal.value;
        break;
    default:
        read_pointer_literal(parser, &shape, literal);
    }
    Value constant = constant_intern(parser->module, &shape);
    if (shape.kind == CONSTANT_BLOCK_ADDRESS)
        vector_push(parser->context, &parser->block_addresses, constant);
    return constant;
}

static inline Value resolve_integer(Parser *parser, TypeId type, Token literal) {
    if (type < TYPE_I1 || type > TYPE_I64 || literal.code == CODE_SPELLED || literal.value >= SMALL_NUMBERS)
        return constant_from_literal(parser, type, literal);
    Value *known = &parser->small_integers[type - TYPE_I1][literal.value];
    if (!*known)
        *known = constant_from_literal(parser, type, literal);
    return *known;
}

Value resolve_operand(Parser *parser, Token operand) {
    TypeId type = type_part(parser, operand).value;
    Token literal = value_part(operand);
    return literal.kind == TOKEN_LOCAL ? refer_to_local(parser, type, literal) : resolve_integer(parser, type, literal);
}

Token resolve_value(Parser *parser, TypeId type, Token literal) {
    Module *module = parser->module;
    switch (literal.kind) {
    case TOKEN_LOCAL:
        return with_value(literal, refer_to_local(parser, type, literal));
    case TOKEN_INTEGER:
        return with_value(literal, resolve_integer(parser, type, literal));
    case TOKEN_GLOBAL:
        return with_value(literal, refer_to_global(parser, type, literal));
    case TOKEN_RESOLVED:
        if (type && !types_match(module, type, value_type(module, literal.value)))
            reject_at(parser, literal, "this expression has the type '%s', not '%s'",
                      type_string(module, value_type(module, literal.value)), type_string(module, type));
        return literal;
    default:
        return with_value(literal, constant_from_literal(parser, type, literal));
    }
}

ListId take_constants(Parser *parser, Token start, Token mark) {
    for (uint32_t i = mark.value; i < parser->items.count; i++) {
        Value element = parser->items.items[i];
        if (!value_is_constant(element))
            reject_at(parser, start, "a constant cannot hold '%s'; build it with instructions",
                      value_string(parser->module, element));
    }
    List operands = pop_items(parser, mark.value);
    return constant_operand_list(parser->module, operands.items, operands.count);
}

uint16_t asm_flag(Parser *parser, Token word) {
    if (!word_is(word_of(parser, word), IS_ASM_FLAG))
        reject_at(parser, word, "expected 'sideeffect', 'alignstack', 'inteldialect', 'unwind' or a string");
    return (uint16_t)(1 << (word_of(parser, word) - WORD_sideeffect));
}
