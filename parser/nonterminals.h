// The values of the grammar's nonterminals. None is larger than a Token, so the parser's stack stays small.
#ifndef IRTX_PARSER_NONTERMINALS_H
#define IRTX_PARSER_NONTERMINALS_H

#include "ir/ir.h"
#include "lexer/lexer.h"

// Where a list starts on Parser.items. It runs to the top of that stack, or to the start of the next list.
typedef struct {
    uint32_t index;
} ItemMark;

// The same for Parser.modifiers.
typedef struct {
    uint32_t index;
} ModifierMark;

// A list of items that an error may have to point at.
typedef struct {
    ItemMark start;
    Place place;
} PlacedItems;

// %x or %4, and likewise the name of a global, a type, a block or a field.
typedef struct {
    union {
        Symbol symbol; // 0 or empty if the text leaves it to take the next number
        uint32_t number;
    };
    Place place;
    uint64_t is_numbered; // as wide as a register, or gcc passes a Name through memory, with a stall
} Name;

typedef struct {
    TypeId id : 31;
    bool is_spelled_ptr : 1; // `ptr*` is an error, though `i8**` may come to the same type
    Place place;
} ParsedType;

// A value that has its type, or metadata.
typedef struct {
    Value value;
    Place place;
} ParsedValue;

typedef enum {
    LITERAL_ABSENT,
    LITERAL_ATOM, // one token: a name, a number, a c"string", or a word such as `null`
    LITERAL_EXPRESSION,
    LITERAL_ARRAY,
    LITERAL_VECTOR,
    LITERAL_STRUCT,
    LITERAL_PACKED_STRUCT,
    LITERAL_LIST,    // splat (...), ptrauth (...)
    LITERAL_WRAPPER, // no_cfi @f, dso_local_equivalent @f
    LITERAL_BLOCK_ADDRESS,
    LITERAL_ASM,
} LiteralKind;

// A value as it is written, without its type. resolve_literal() makes a Value of it once the type is known.
typedef struct {
    union {
        struct {
            uint16_t kind, code;
            uint32_t value;
        } atom; // as in its Token
        Value expression;
        ListId elements;          // of an aggregate or a list
        Value function;           // of a wrapper
        uint32_t block_reference; // an index into Parser.block_references
        struct {
            Symbol text, constraints;
        } assembly;
    };
    Place place;
    uint8_t kind;          // a LiteralKind
    uint8_t constant_kind; // which list or wrapper it is
    uint8_t asm_flags;
} Literal;

typedef struct {
    ItemMark types;
    bool is_variadic;
} ParsedParameters;

// The words between an opcode and its operands.
typedef struct {
    uint32_t bits;  // as in Inst.flags
    Word operation; // a predicate, or what an atomicrmw does
} Flags;

typedef struct {
    ItemMark start;
    uint32_t inrange_operand; // the one marked `inrange`, or 0
} GepOperands;

// What call, invoke and callbr share. The callee and the arguments are on Parser.items.
typedef struct {
    uint32_t site;  // an index into Module.call_sites
    uint32_t flags; // as in Inst.flags
    Place ellipsis; // of a `...` after the arguments, or NO_PLACE
} ODD_SIZED ParsedCall;

// An operand bundle, up to its opening parenthesis.
typedef struct {
    Symbol tag;
    Place place;
    ItemMark operands;
} OpenBundle;

// A metadata node that has no record yet: the rule around it decides whether it is numbered or inline.
typedef struct {
    Symbol name; // such as DILocation
    Place place;
    ItemMark operands;
    uint8_t kind;  // a NodeKind
    bool has_keys; // then a key stands before each operand
} OpenNode;

#define NO_NAME ((Name){.place = NO_PLACE})
#define NO_FLAGS ((Flags){0})

static inline Name name_of(Token token) {
    return (Name){.symbol = token.value, .place = token.place, .is_numbered = token.code == CODE_NUMBERED};
}

static inline Name name_of_struct(const Type *type) {
    return (Name){.number = type->is_numbered ? (uint32_t)type->count : type->name,
                  .place = type->place,
                  .is_numbered = type->is_numbered};
}

static inline ParsedType type_at(Token first, TypeId type) {
    return (ParsedType){.id = type, .place = first.place};
}

static inline ParsedValue value_at(Token first, Value value) {
    return (ParsedValue){value, first.place};
}

static inline Literal atom_literal(Token atom) {
    return (Literal){.kind = LITERAL_ATOM, .atom = {atom.kind, atom.code, atom.value}, .place = atom.place};
}

static inline Literal expression_literal(ParsedValue expression) {
    return (Literal){.kind = LITERAL_EXPRESSION, .expression = expression.value, .place = expression.place};
}

#endif
