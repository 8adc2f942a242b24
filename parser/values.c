// Builds literals, and makes values of them once their types are known.
#include "parser/actions.h"

static _Noreturn void reject_literal(Parser *parser, const Constant *shape, const char *what) {
    reject_at(parser, *shape, "%s cannot have the type '%s'", what, type_string(parser->module, shape->type));
}

// Like LLVM, this cuts a number that is too wide for its type.
static void read_integer_literal(Parser *parser, Constant *shape, Token literal) {
    const Type *type = type_of(parser->module, shape->type);
    shape->kind = CONSTANT_INTEGER;
    if (type->kind != TYPE_INTEGER && type->kind != TYPE_BYTE)
        reject_integer_literal(parser, shape->type, literal);
    int64_t bits = literal.value;
    if (literal.code == CODE_SPELLED && read_integer(spelled_integer(parser, literal), &bits) != INTEGER_FITS_SIGNED &&
        type->count > 64) {
        shape->kind = CONSTANT_WIDE_INTEGER;
        shape->text = intern_copy(&parser->module->interner, spelled_integer(parser, literal));
        return;
    }
    shape->integer = sign_extend((uint64_t)bits, type->count);
}

// The keyword's code is its kind of constant. `true` and `false` are spellings of an `i1`.
static void read_keyword_literal(Parser *parser, Constant *shape, Token literal) {
    shape->kind = (uint8_t)literal.code;
    if (shape->kind != CONSTANT_INTEGER)
        return;
    if (shape->type != TYPE_I1)
        reject_literal(parser, shape,
                       arena_format(parser->context, "'%s'", symbol_string(parser->module, literal.value)));
    shape->integer = word_of(parser, literal) == WORD_true ? -1 : 0;
}

// Only the brackets are checked here. The verifier compares the elements with the type, which may be a struct that is
// defined further on.
static void read_aggregate_literal(Parser *parser, Constant *shape, Literal literal) {
    const Type *type = type_of(parser->module, shape->type);
    bool is_packed = literal.kind == LITERAL_PACKED_STRUCT;
    if (literal.kind == LITERAL_ARRAY && type->kind != TYPE_ARRAY)
        reject_literal(parser, shape, "an array");
    if (literal.kind == LITERAL_VECTOR && (type->kind != TYPE_VECTOR || type->is_scalable))
        reject_literal(parser, shape, "a vector of fixed length");
    if ((literal.kind == LITERAL_STRUCT || is_packed) && (type->kind != TYPE_STRUCT || type->is_packed != is_packed))
        reject_literal(parser, shape, is_packed ? "a packed struct" : "a struct that is not packed");
    shape->kind = CONSTANT_AGGREGATE;
    shape->operands = literal.elements;
}

static void read_pointer_literal(Parser *parser, Constant *shape, Literal literal) {
    Module *module = parser->module;
    if (literal.kind == LITERAL_ASM) {
        shape->kind = CONSTANT_ASM;
        shape->operation = literal.asm_flags;
        shape->text = literal.assembly.text;
        shape->constraints = literal.assembly.constraints;
    } else if (literal.kind == LITERAL_BLOCK_ADDRESS) {
        Value function = parser->block_references.items[literal.block_reference].function;
        shape->kind = CONSTANT_BLOCK_ADDRESS;
        shape->operands = constant_operand_list(module, &function, 1);
        shape->block = make_value(VALUE_NUMBER, literal.block_reference); // until finish_block_addresses()
    } else {
        shape->kind = literal.constant_kind;
        shape->operands = constant_operand_list(module, &literal.function, 1);
    }
    check_literal(module, shape);
}

// Then each entity that repeats one has an error too.
static bool has_refused_decimal(const Parser *parser) {
    Version version = parser->overrides.version;
    return parser->last_noted[SYNTAX_inexact_decimal] && version &&
           !versions_hold(form_versions(SYNTAX_inexact_decimal), version);
}

static Value constant_from_atom(Parser *parser, TypeId type, Token atom) {
    Constant shape = {.type = type, .place = atom.place};
    switch (atom.kind) {
    case TOKEN_INTEGER:
        read_integer_literal(parser, &shape, atom);
        return constant_intern(parser->module, &shape);
    case TOKEN_FLOAT:
    case TOKEN_BYTES:
        if (atom.kind == TOKEN_FLOAT && type_is_integer(parser->module, type) &&
            text_starts_with(symbol_text(parser->module, atom.value), "0x"))
            reject_at(parser, atom, "0x starts the bits of a floating-point number; for an integer, write u%s",
                      symbol_string(parser->module, atom.value));
        shape.kind = atom.kind == TOKEN_FLOAT ? CONSTANT_FLOAT : CONSTANT_STRING;
        shape.text = atom.value;
        break;
    default:
        read_keyword_literal(parser, &shape, atom);
    }
    uint32_t known_count = parser->module->constants.count;
    Value constant = constant_intern(parser->module, &shape);
    // One that is known has passed, unless the parser went on after it failed.
    if (value_index(constant) == known_count || parser->restart_place)
        check_literal(parser->module, &shape);
    if (shape.kind == CONSTANT_FLOAT && (value_index(constant) == known_count || has_refused_decimal(parser)))
        note_float_spelling(parser, &shape);
    return constant;
}

static Value constant_from_compound(Parser *parser, TypeId type, Literal literal) {
    Constant shape = {.type = type, .place = literal.place};
    switch (literal.kind) {
    case LITERAL_LIST:
        shape.kind = literal.constant_kind;
        shape.operands = literal.elements;
        break;
    case LITERAL_WRAPPER:
    case LITERAL_BLOCK_ADDRESS:
    case LITERAL_ASM:
        read_pointer_literal(parser, &shape, literal);
        break;
    default:
        read_aggregate_literal(parser, &shape, literal);
    }
    Value constant = constant_intern(parser->module, &shape);
    if (shape.kind == CONSTANT_BLOCK_ADDRESS)
        vector_push(parser->context, &parser->block_addresses, constant);
    return constant;
}

// The token may be a TOKEN_OPERAND.
static inline Value resolve_integer(Parser *parser, TypeId type, Token literal) {
    if (type < TYPE_I1 || type > TYPE_I64 || literal.code == CODE_SPELLED)
        return constant_from_atom(parser, type, literal.kind == TOKEN_OPERAND ? value_part(literal) : literal);
    uint32_t index = literal.value + SMALL_NUMBERS / 2;
    Value uncached = 0;
    Value *known = index < SMALL_NUMBERS ? &parser->small_integers[type - TYPE_I1][index] : &uncached;
    if (!*known) {
        uint64_t width = type_of(parser->module, type)->count;
        int64_t integer = sign_extend((uint64_t)sign_extend(literal.value, 32), width);
        *known = constant_intern(
            parser->module,
            &(Constant){.kind = CONSTANT_INTEGER, .type = type, .integer = integer, .place = literal.place});
    }
    return *known;
}

// null, zeroinitializer and the like.
static inline Value resolve_keyword(Parser *parser, TypeId type, Token keyword) {
    Value *recent = &parser->recent_keywords[type % COUNT_OF(parser->recent_keywords)];
    const Constant *known = constant_of(parser->module, *recent);
    if (known->type != type || known->kind != keyword.code || known->kind == CONSTANT_INTEGER || parser->restart_place)
        *recent = constant_from_atom(parser, type, keyword);
    return *recent;
}

Value resolve_operand(Parser *parser, Token operand) {
    TypeId type = type_part(parser, operand).id;
    return operand.operand_kind == TOKEN_LOCAL ? refer_to_local(parser, type, name_of(operand))
                                               : resolve_integer(parser, type, operand);
}

Value resolve_atom(Parser *parser, TypeId type, Token atom) {
    switch (atom.kind) {
    case TOKEN_LOCAL:
        return refer_to_local(parser, type, name_of(atom));
    case TOKEN_INTEGER:
        return resolve_integer(parser, type, atom);
    case TOKEN_CONSTANT:
        return resolve_keyword(parser, type, atom);
    case TOKEN_GLOBAL:
        return refer_to_global(parser, type, name_of(atom));
    default:
        return constant_from_atom(parser, type, atom);
    }
}

Value resolve_compound(Parser *parser, TypeId type, Literal literal) {
    if (literal.kind != LITERAL_EXPRESSION)
        return constant_from_compound(parser, type, literal);
    Module *module = parser->module;
    TypeId own_type = value_type(module, literal.expression);
    if (!fits_spelled_type(parser, literal.place, own_type, type))
        reject_at(parser, literal, "this expression has the type '%s', not '%s'", type_string(module, own_type),
                  type_string(module, type));
    return literal.expression;
}

ListId take_constants(Parser *parser, Token first, ItemMark start) {
    for (uint32_t i = start.index; i < parser->items.count; i++) {
        Value element = parser->items.items[i];
        if (!value_is_constant(element))
            reject_at(parser, first, "a constant cannot hold '%s'; build it with instructions",
                      value_string(parser->module, element));
    }
    List operands = pop_items(parser, start);
    return constant_operand_list(parser->module, operands.items, operands.count);
}

Literal aggregate_literal(Parser *parser, LiteralKind kind, Token bracket, ItemMark elements) {
    return (Literal){
        .kind = (uint8_t)kind, .elements = take_constants(parser, bracket, elements), .place = bracket.place};
}

Literal list_literal(Parser *parser, Token keyword, ItemMark elements) {
    Literal literal = aggregate_literal(parser, LITERAL_LIST, keyword, elements);
    literal.constant_kind = (uint8_t)keyword.code;
    return literal;
}

Literal wrapper_literal(Parser *parser, Token keyword, Name function) {
    return (Literal){.kind = LITERAL_WRAPPER,
                     .constant_kind = (uint8_t)keyword.code,
                     .function = refer_to_global(parser, 0, function),
                     .place = keyword.place};
}

Literal block_address_literal(Parser *parser, Place place, Name function, Name label) {
    return (Literal){
        .kind = LITERAL_BLOCK_ADDRESS, .block_reference = refer_to_block(parser, function, label), .place = place};
}

Literal asm_literal(Token keyword, uint8_t flags, Token text, Token constraints) {
    return (Literal){
        .kind = LITERAL_ASM, .asm_flags = flags, .assembly = {text.value, constraints.value}, .place = keyword.place};
}

uint8_t asm_flag(Parser *parser, Token word) {
    if (!word_is(word_of(parser, word), IS_ASM_FLAG))
        reject_at(parser, word, "expected 'sideeffect', 'alignstack', 'inteldialect', 'unwind' or a string");
    return (uint8_t)(1 << (word_of(parser, word) - WORD_sideeffect));
}
