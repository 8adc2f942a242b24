// Reads the commonest instructions, constants and parts of globals straight from the tokens, which takes a third of the
// grammar's time.
//
// The grammar alone defines the language. This calls the actions that it would call, in the same order, and gives up at
// the first token that it does not expect. The grammar then reads that line or element from its start, and repeating an
// action changes nothing. A batch ends in a token that nothing here expects.
#include "parser/actions.h"

// Brackets that are deeper are left to the grammar, which bounds how often a token is read again.
enum { MOST_SHORTCUT_DEPTH = 6 };

// The grammar reports the lexer's error before it acts on the last tokens before it, so it reads that batch alone.
static inline bool may_take_shortcut(const Parser *parser) {
    return parser->takes_shortcuts && !parser->bad_token;
}

// A module's first `ptr` is left to the grammar, as an `i8*` before it would be another type if it were read again.
static inline bool may_read_ptr(const Parser *parser) {
    return has_opaque_pointers(parser->module);
}

static inline bool is_plain_joined_operand(const Parser *parser, const Token *token) {
    return token->kind == TOKEN_OPERAND && (may_read_ptr(parser) || token->operand_type != OPERAND_POINTER);
}

// Each function reads from `*at` and steps past what it has read. It gives 0 or false if it gives up.

static inline bool skip_token(const Token **at, TokenKind kind) {
    bool is_there = (*at)->kind == kind;
    *at += is_there;
    return is_there;
}

static inline bool is_atom(const Token *token) {
    return token->kind == TOKEN_LOCAL || token->kind == TOKEN_GLOBAL || token->kind == TOKEN_INTEGER ||
           token->kind == TOKEN_CONSTANT || token->kind == TOKEN_FLOAT || token->kind == TOKEN_BYTES;
}

static TypeId shortcut_type(Parser *parser, const Token **at, unsigned depth);

// The opening bracket of a struct, or the two of a packed one, start at `first`.
static bool skip_struct_opening(const Token **at, const Token *first) {
    return first->kind == TOKEN_LBRACE || (first->kind == TOKEN_LESS && skip_token(at, TOKEN_LBRACE));
}

static bool skip_struct_closing(const Token **at, const Token *first) {
    return skip_token(at, TOKEN_RBRACE) && (first->kind == TOKEN_LBRACE || skip_token(at, TOKEN_GREATER));
}

static TypeId shortcut_aggregate_type(Parser *parser, const Token **at, const Token *first, unsigned depth) {
    bool is_array = first->kind == TOKEN_ARRAY_OPEN;
    if (depth == MOST_SHORTCUT_DEPTH || (!is_array && !skip_struct_opening(at, first)))
        return 0;
    ItemMark fields = mark_items(parser);
    do {
        ParsedType part = type_at(**at, 0);
        if (!(part.id = shortcut_type(parser, at, depth + 1)))
            return 0;
        if (is_array)
            return skip_token(at, TOKEN_RBRACKET) ? array_type(parser, *first, part) : 0;
        if ((*at)->kind != TOKEN_COMMA && (*at)->kind != TOKEN_RBRACE)
            return 0;
        push_field_type(parser, part);
    } while (skip_token(at, TOKEN_COMMA));
    if (!skip_struct_closing(at, first))
        return 0;
    return struct_type(parser, *first, fields, first->kind == TOKEN_LESS).id;
}

// What is left of a type that goes on, such as the `(` of a function's, is a token that no caller expects.
static TypeId shortcut_type(Parser *parser, const Token **at, unsigned depth) {
    prefetch_ahead(*at);
    const Token *first = (*at)++;
    ParsedType type = type_at(*first, 0);
    if (first->kind == TOKEN_INTEGER_TYPE) {
        type.id = integer_type(parser, *first);
    } else if (first->kind == TOKEN_PTR) {
        return (*at)->kind != TOKEN_STAR && may_read_ptr(parser) ? TYPE_PTR : 0;
    } else if (first->kind == TOKEN_LOCAL) {
        type.id = named_type(parser, name_of(*first));
    } else if (first->kind == TOKEN_PRIMITIVE) {
        type.id = first->code;
    } else {
        type.id = shortcut_aggregate_type(parser, at, first, depth);
    }
    while (type.id && skip_token(at, TOKEN_STAR))
        type = typed_pointer_type(parser, type, 0);
    return type.id;
}

static inline Flags shortcut_flags(Parser *parser, const Token **at) {
    Flags flags = NO_FLAGS;
    while ((*at)->kind == TOKEN_WORD && word_of(parser, **at))
        flags = add_flag(parser, flags, *(*at)++);
    return flags;
}

static bool shortcut_values(Parser *parser, const Token **at, unsigned depth);

static inline Literal shortcut_compound(Parser *parser, const Token **at, unsigned depth) {
    const Literal none = {.kind = LITERAL_ABSENT};
    const Token *first = (*at)++;
    ItemMark start = mark_items(parser);
    if (depth == MOST_SHORTCUT_DEPTH)
        return none;
    if (first->kind == TOKEN_GEP) {
        Flags flags = shortcut_flags(parser, at);
        TypeId source_type = skip_token(at, TOKEN_LPAREN) ? shortcut_type(parser, at, 0) : 0;
        if (!source_type || !skip_token(at, TOKEN_COMMA) || !shortcut_values(parser, at, depth + 1) ||
            !skip_token(at, TOKEN_RPAREN))
            return none;
        return expression_literal(gep_expression(parser, *first, flags, 0, source_type, (GepOperands){start, 0}));
    }
    bool is_array = first->kind == TOKEN_LBRACKET;
    if ((!is_array && !skip_struct_opening(at, first)) || !shortcut_values(parser, at, depth + 1) ||
        !(is_array ? skip_token(at, TOKEN_RBRACKET) : skip_struct_closing(at, first)))
        return none;
    LiteralKind kind = is_array ? LITERAL_ARRAY : first->kind == TOKEN_LESS ? LITERAL_PACKED_STRUCT : LITERAL_STRUCT;
    return aggregate_literal(parser, kind, *first, start);
}

static Value shortcut_compound_value(Parser *parser, const Token **at, TypeId type, unsigned depth) {
    Literal literal = shortcut_compound(parser, at, depth);
    return literal.kind ? resolve_compound(parser, type, literal) : 0;
}

static inline Value shortcut_untyped_value(Parser *parser, const Token **at, TypeId type, unsigned depth) {
    return is_atom(*at) ? resolve_atom(parser, type, *(*at)++) : shortcut_compound_value(parser, at, type, depth);
}

// The elements of an array all spell one type, which may be long.
typedef struct {
    const Token *start, *end;
    TypeId id;
} SpelledType;

static inline bool skip_same_type(const Token **at, const SpelledType *type) {
    const Token *next = *at;
    for (const Token *token = type->start; token < type->end; token++, next++)
        if (next->kind != token->kind || next->code != token->code || next->value != token->value)
            return false;
    *at = next;
    return true;
}

static ALWAYS_INLINE Value shortcut_element(Parser *parser, const Token **at, SpelledType *last, unsigned depth) {
    prefetch_ahead(*at);
    if (is_plain_joined_operand(parser, *at))
        return resolve_operand(parser, *(*at)++);
    const Token *start = *at;
    if (!last->id || !skip_same_type(at, last) || (*at)->kind == TOKEN_STAR) {
        *at = start;
        TypeId type = shortcut_type(parser, at, 0);
        *last = (SpelledType){start, *at, type};
    }
    return last->id ? shortcut_untyped_value(parser, at, last->id, depth) : 0;
}

static inline Value shortcut_value(Parser *parser, const Token **at, unsigned depth) {
    return shortcut_element(parser, at, &(SpelledType){0}, depth);
}

// Pushes one value or more, with commas between.
static bool shortcut_values(Parser *parser, const Token **at, unsigned depth) {
    SpelledType type = {0};
    do {
        Value value = shortcut_element(parser, at, &type, depth);
        if (!value)
            return false;
        push_item(parser, value);
    } while (skip_token(at, TOKEN_COMMA));
    return true;
}

const Token *read_common_elements(Parser *parser, const Token *token) {
    SpelledType type = {0};
    while (token->kind == TOKEN_COMMA && may_take_shortcut(parser)) {
        const Token *next = token + 1;
        uint32_t item_count = parser->items.count;
        Value value = shortcut_element(parser, &next, &type, 0);
        parser->items.count = item_count;
        if (!value)
            break;
        push_item(parser, value);
        token = next;
    }
    return token;
}

// It stops at a word that has arguments, or may have them in the next batch.
static ModifierMark shortcut_attributes(Parser *parser, const Token **at) {
    ModifierMark start = mark_modifiers(parser);
    for (;; ++*at) {
        if ((*at)->kind == TOKEN_WORD && (*at)[1].kind != TOKEN_LPAREN && (*at)[1].kind != TOKEN_END)
            push_plain_modifier(parser, MODIFIER_WORD, **at);
        else if ((*at)->kind == TOKEN_ALIGNMENT)
            push_plain_modifier(parser, MODIFIER_ALIGNMENT, **at);
        else if ((*at)->kind == TOKEN_DEREFERENCEABLE)
            push_plain_modifier(parser, MODIFIER_DEREFERENCEABLE, **at);
        else if ((*at)->kind == TOKEN_GROUP)
            push_plain_modifier(parser, MODIFIER_GROUP, **at);
        else
            return start;
    }
}

const Token *read_common_attributes(Parser *parser, const Token *token) {
    if (may_take_shortcut(parser))
        shortcut_attributes(parser, &token);
    return token;
}

static bool shortcut_parameter(Parser *parser, const Token **at) {
    if ((*at)->kind == TOKEN_OPERAND) {
        read_joined_parameter(parser, *(*at)++);
        return true;
    }
    ParsedType type = type_at(**at, 0);
    if (!(type.id = shortcut_type(parser, at, 0)))
        return false;
    ModifierMark attributes = shortcut_attributes(parser, at);
    Name name = (*at)->kind == TOKEN_LOCAL ? name_of(*(*at)++) : (Name){.place = type.place};
    if ((*at)->kind != TOKEN_COMMA && (*at)->kind != TOKEN_RPAREN)
        return false;
    read_parameter(parser, type, attributes, name);
    return true;
}

const Token *read_common_parameters(Parser *parser, const Token *token) {
    while (token->kind == TOKEN_COMMA && may_take_shortcut(parser)) {
        const Token *next = token + 1;
        uint32_t item_count = parser->items.count, modifier_count = parser->modifiers.count;
        if (!shortcut_parameter(parser, &next)) {
            parser->items.count = item_count;
            parser->modifiers.count = modifier_count;
            break;
        }
        token = next;
    }
    return token;
}

static bool shortcut_variable(Parser *parser, const Token **at) {
    Name name = name_of(*(*at)++);
    ModifierMark prefix = shortcut_attributes(parser, at);
    const Token *keyword = (*at)++;
    if (keyword->kind != TOKEN_VARIABLE)
        return false;
    const Token *operand = (*at)->kind == TOKEN_OPERAND ? (*at)++ : NULL;
    ParsedType type = type_at(**at, 0);
    if (!operand && !(type.id = shortcut_type(parser, at, 0)))
        return false;
    Literal value = operand        ? atom_literal(value_part(*operand))
                    : is_atom(*at) ? atom_literal(*(*at)++)
                                   : shortcut_compound(parser, at, 0);
    if (!value.kind)
        return false;
    ModifierMark suffix = mark_modifiers(parser);
    if ((*at)->kind == TOKEN_NEXT_ALIGNMENT)
        push_plain_modifier(parser, MODIFIER_COMMA_ALIGNMENT, *(*at)++);
    if ((*at)->kind != TOKEN_GLOBAL_DEF)
        return false;
    define_variable(parser, name, prefix, *keyword, operand ? type_part(parser, *operand) : type, value, suffix);
    return true;
}

const Token *read_common_variables(Parser *parser, const Token *token) {
    for (const Token *next = token; token->kind == TOKEN_GLOBAL_DEF && may_take_shortcut(parser); token = next) {
        parser->entity_start = token->place;
        if (!shortcut_variable(parser, &next))
            break;
    }
    parser->items.count = parser->modifiers.count = 0;
    return token;
}

static inline bool starts_line(const Token *token) {
    return token->kind == TOKEN_LOCAL_DEF || token->kind == TOKEN_KEY || token->kind == TOKEN_RBRACE ||
           token->kind == TOKEN_RECORD || token->kind == TOKEN_TAIL ||
           (token->kind >= TOKEN_AGGREGATE && token->kind < TOKEN_COUNT);
}

static inline bool ends_operands(const Token *token) {
    return token->kind == TOKEN_NEXT_ALIGNMENT || token->kind == TOKEN_DEBUG_LOCATION ||
           token->kind == TOKEN_NEXT_NODE_NAME || starts_line(token);
}

static bool shortcut_argument(Parser *parser, const Token **at) {
    if (is_plain_joined_operand(parser, *at)) {
        push_argument(parser, resolve_operand(parser, *(*at)++), 0);
        return true;
    }
    TypeId type = shortcut_type(parser, at, 0);
    if (!type)
        return false;
    ModifierMark attributes = shortcut_attributes(parser, at);
    if (!is_atom(*at))
        return false;
    push_attributed_argument(parser, type, attributes, atom_literal(*(*at)++));
    return true;
}

static bool shortcut_call(Parser *parser, const Token **at, const Token *opcode, Word tail) {
    ModifierMark prefix = shortcut_attributes(parser, at);
    ParsedType type = type_at(**at, TYPE_VOID);
    if (!skip_token(at, TOKEN_VOID) && !(type.id = shortcut_type(parser, at, 0)))
        return false;
    const Token *callee = (*at)++;
    if (!is_atom(callee) || !skip_token(at, TOKEN_LPAREN))
        return false;
    for (bool has_more = (*at)->kind != TOKEN_RPAREN; has_more; has_more = skip_token(at, TOKEN_COMMA))
        if (!shortcut_argument(parser, at))
            return false;
    if (!skip_token(at, TOKEN_RPAREN))
        return false;
    ModifierMark suffix = shortcut_attributes(parser, at);
    if (!ends_operands(*at))
        return false;
    begin_call(parser, *opcode, read_call_site(parser, prefix, type, atom_literal(*callee), NO_PLACE, suffix, 0), tail);
    return true;
}

// Those that may have flags.
static inline bool shortcut_operation(Parser *parser, const Token **at, const Token *opcode) {
    Flags flags = shortcut_flags(parser, at);
    TypeId type = 0;
    Value value = 0;
    switch (opcode->kind) {
    case TOKEN_LOAD:
        if (!(type = shortcut_type(parser, at, 0)) || !skip_token(at, TOKEN_COMMA) ||
            !(value = shortcut_value(parser, at, 0)))
            return false;
        begin_unary(parser, *opcode, flags, value, type);
        return true;
    case TOKEN_LIST:
        if (!shortcut_values(parser, at, 0) || !ends_operands(*at))
            return false;
        begin_instruction(parser, *opcode, flags, 0);
        return true;
    case TOKEN_GEP:
        if (!(type = shortcut_type(parser, at, 0)) || !skip_token(at, TOKEN_COMMA) || !shortcut_values(parser, at, 0) ||
            !ends_operands(*at))
            return false;
        begin_gep(parser, *opcode, flags, type);
        return true;
    case TOKEN_CAST:
        if (!(value = shortcut_value(parser, at, 0)) || !skip_token(at, TOKEN_TO) ||
            !(type = shortcut_type(parser, at, 0)) || !ends_operands(*at))
            return false;
        begin_unary(parser, *opcode, flags, value, type);
        return true;
    case TOKEN_BINARY:
        if (!(value = shortcut_value(parser, at, 0)) || !skip_token(at, TOKEN_COMMA) || !is_atom(*at))
            return false;
        begin_binary(parser, *opcode, flags, value, atom_literal(*(*at)++));
        return true;
    default:
        if (!(type = shortcut_type(parser, at, 0)) || !ends_operands(*at))
            return false;
        begin_alloca(parser, *opcode, flags, type, 0);
        return true;
    }
}

static inline bool shortcut_return(Parser *parser, const Token **at, const Token *opcode) {
    if (skip_token(at, TOKEN_VOID)) {
        begin_instruction(parser, *opcode, NO_FLAGS, 0);
        return true;
    }
    Value value = shortcut_value(parser, at, 0);
    if (value)
        begin_unary(parser, *opcode, NO_FLAGS, value, 0);
    return value;
}

static inline bool shortcut_instruction(Parser *parser, const Token **at) {
    const Token *first = (*at)++;
    switch (first->kind) {
    case TOKEN_LOAD:
    case TOKEN_LIST:
    case TOKEN_GEP:
    case TOKEN_CAST:
    case TOKEN_BINARY:
    case TOKEN_ALLOCA:
        return shortcut_operation(parser, at, first);
    case TOKEN_CALL:
        return shortcut_call(parser, at, first, WORD_NONE);
    case TOKEN_TAIL:
        return skip_token(at, TOKEN_CALL) && shortcut_call(parser, at, first + 1, (Word)first->code);
    default:
        return first->kind == TOKEN_RET && shortcut_return(parser, at, first);
    }
}

static inline bool shortcut_trailer(Parser *parser, const Token **at) {
    if ((*at)->kind == TOKEN_NEXT_ALIGNMENT)
        set_alignment(parser, *(*at)++);
    if ((*at)->kind == TOKEN_DEBUG_LOCATION)
        parser->inst.debug_location = refer_to_node(parser, *(*at)++);
    for (; (*at)->kind == TOKEN_NEXT_NODE_NAME && (*at)[1].kind == TOKEN_NODE_ID; *at += 2)
        attach_metadata(parser, **at, refer_to_node(parser, (*at)[1]));
    return starts_line(*at);
}

const Token *read_common_lines(Parser *parser, const Token *token) {
    while (may_take_shortcut(parser)) {
        if (token->kind == TOKEN_KEY) {
            start_block(parser, name_of(*token++));
            continue;
        }
        prefetch_ahead(token);
        bool has_name = token->kind == TOKEN_LOCAL_DEF;
        const Token *next = token + has_name;
        if (!shortcut_instruction(parser, &next) || !shortcut_trailer(parser, &next))
            break;
        add_instruction(parser, has_name ? name_of(*token) : NO_NAME);
        token = next;
    }
    parser->items.count = parser->modifiers.count = parser->argument_sets.count = parser->attachments.count = 0;
    return token;
}
