// The parser's state, and the actions that the grammar calls. Private to parser/.
#ifndef IRTX_PARSER_ACTIONS_H
#define IRTX_PARSER_ACTIONS_H

#include "ir/ir.h"
#include "lexer/stream.h"
#include "parser/parse.h"

// The kind of a token whose `value` is a finished Value.
#define TOKEN_RESOLVED TOKEN_ERROR

// The class of a symbol that numbers it among the keys of metadata fields.
enum { CLASS_FIELD_KEY = 7, MAX_FIELD_KEYS = 192 };

enum { SMALL_NUMBERS = 256 };

// Maps the numbers in names to handles. An array serves the numbers that a text of this size could reach by
// counting up, and a hash table the rest.
typedef struct {
    IdVector dense;
    Map sparse;
} NumberTable;

// A word, an attribute or a property around a global, a parameter or a call, before its place says what it is.
typedef struct {
    Token token;
    uint32_t argument; // a Phrase, a Symbol or a Value, by the token
    TypeId type;
} Modifier;

typedef struct {
    Value function;
    Token label;
    Value block; // found at the end, since the function may come later
} BlockReference;

typedef struct {
    uint8_t holds, bit; // holds is 0 where the kind has no such field
} FieldRule;

typedef struct {
    Module *module;
    Context *context;
    TargetOverrides overrides;
    const char *text;
    size_t text_size;
    const Token *bad_token;

    IdVector items;
    VECTOR(Modifier) modifiers;
    IdVector argument_sets; // of the function or the call that is being read
    IdVector bundles;       // of that call: tag, operand count, ...
    VECTOR(Token) parameter_names;

    NumberTable type_numbers, global_numbers, local_numbers, node_numbers;
    uint64_t next_global_number, next_local_number;
    Map comdat_uses, comdat_definitions, named_metadata_by_name;
    VECTOR(IdVector) named_nodes; // what each of Module.named_metadata lists so far
    VECTOR(BlockReference) block_references;
    IdVector block_addresses;
    Map block_reference_by_name;
    bool has_definitions;

    Value function;       // the one whose body is being read
    uint32_t first_local; // bindings to records below this index are left from earlier functions
    uint32_t undefined_locals;
    Value last;
    bool is_in_block;
    Inst inst; // its operands wait in `items`
    IdVector attachments;
    Symbol dbg;

    // Small constants and plain attributes are met so often that they get tables in front of the hash tables.
    Value small_integers[TYPE_I64 - TYPE_I1 + 1][SMALL_NUMBERS];
    AttributeId alignments[SMALL_NUMBERS], dereferenceables[SMALL_NUMBERS];

    Value empty_expression, last_argument_list, last_braced_list;
    Map checked_words, checked_shapes;
    FieldRule (*field_rules)[MAX_FIELD_KEYS]; // by NodeKind
    uint32_t required_fields[NODE_KIND_COUNT];

    // Interning stops the lexer's thread, so the parser remembers what it has interned.
    Value marks[128];
    Map large_numbers;

    TokenStream stream; // last, and so not on a cache line with what the parser's own thread writes
} Parser;

#define reject_at(parser, token, ...) module_fail((parser)->module, (token).offset, __VA_ARGS__)

static inline Token with_value(Token token, uint32_t value) {
    token.value = value;
    return token;
}
static inline Token with_code(Token token, unsigned code) {
    token.code = (uint16_t)code;
    return token;
}
static inline Token with_kind(Token token, TokenKind kind) {
    token.kind = (uint16_t)kind;
    return token;
}
static inline Token with_extra(Token token, uint32_t extra) {
    token.extra = extra;
    return token;
}
static inline Token resolved(Token token, Value value) {
    return with_kind(with_value(token, value), TOKEN_RESOLVED);
}

static inline Token mark_items(const Parser *parser) {
    return (Token){.value = parser->items.count};
}
static inline Token mark_modifiers(const Parser *parser) {
    return (Token){.value = parser->modifiers.count};
}

// Each push gives the token with the mark of what it pushed.
static inline Token push_item(Parser *parser, Token token) {
    vector_push(parser->context, &parser->items, token.value);
    return with_value(token, parser->items.count - 1);
}

static inline void push_pair(Parser *parser, uint32_t first, uint32_t second) {
    vector_push(parser->context, &parser->items, first);
    vector_push(parser->context, &parser->items, second);
}

static inline Token push_modifier(Parser *parser, Token token, uint32_t argument, TypeId type) {
    vector_push(parser->context, &parser->modifiers, (Modifier){token, argument, type});
    return with_value(token, parser->modifiers.count - 1);
}

// Pops the items from a mark on. They can be read until the next push.
static inline List pop_items(Parser *parser, uint32_t mark) {
    List items = {parser->items.items + mark, parser->items.count - mark};
    parser->items.count = mark;
    return items;
}

static inline ListId take_items(Parser *parser, Token mark) {
    List items = pop_items(parser, mark.value);
    return list_intern(parser->module, items.items, items.count);
}

static inline Word word_of(const Parser *parser, Token token) {
    return symbol_entry(parser->module, token.value)->classes[CLASS_WORD];
}

// The text of an integer token with CODE_SPELLED.
static inline Text spelled_integer(const Parser *parser, Token token) {
    return (Text){parser->text + token.offset, token.value};
}

// grammar.y
void run_grammar(Parser *parser);

// keywords.c
void reserve_keywords(Parser *parser);

// errors.c
_Noreturn void reject_token(Parser *parser, Token token, const bool is_expected[TOKEN_COUNT]);
_Noreturn void reject_old_syntax(Parser *parser, uint32_t offset, const char *version, const char *remedy);
void reject_foreign_text(const Module *module, Text text);
void warn_unknown(Parser *parser, uint32_t offset, Symbol word, const char *what);
const char *name_in_token(Parser *parser, char sigil, Token name);

// numbers.c
void number_table_set(Parser *parser, NumberTable *table, uint32_t number, uint32_t handle);
static inline uint32_t number_table_get(const NumberTable *table, uint32_t number) {
    return number < table->dense.count ? table->dense.items[number]
           : table->sparse.count       ? map_get(&table->sparse, number)
                                       : 0;
}
Token take_number(Parser *parser, Token name, uint64_t *next, char sigil);
uint64_t unsigned_of(Parser *parser, Token integer, uint64_t most, const char *what);
Alignment checked_alignment(Parser *parser, uint32_t offset, uint64_t bytes);
uint32_t address_space_of(Parser *parser, Token space);
Token push_index(Parser *parser, Token integer);

// parse.c
void define_target(Parser *parser, Token property, Token string);
void define_module_asm(Parser *parser, uint32_t property_count, Token mark);
void define_summary(Parser *parser, Token number, Token mark);
void define_use_order(Parser *parser, Token value, Token indices);
void define_block_order(Parser *parser, Token function, Token label, Token indices);

// types.c
TypeId uncommon_integer_type(Parser *parser, Token token);
static inline TypeId integer_type(Parser *parser, Token token) {
    static const uint8_t common[65] = {[1] = TYPE_I1, [8] = TYPE_I8, [16] = TYPE_I16, [32] = TYPE_I32, [64] = TYPE_I64};
    return token.value <= 64 && common[token.value] && !token.code ? common[token.value]
                                                                   : uncommon_integer_type(parser, token);
}
void switch_to_opaque_pointers(Parser *parser);
static inline TypeId opaque_pointer_type(Parser *parser, uint32_t address_space) {
    if (!has_opaque_pointers(parser->module))
        switch_to_opaque_pointers(parser);
    return address_space ? type_pointer(parser->module, 0, address_space) : TYPE_PTR;
}
Token typed_pointer_type(Parser *parser, Token pointee, uint32_t address_space);
TypeId named_type(Parser *parser, Token name);
TypeId array_type(Parser *parser, Token count, Token element);
TypeId vector_type(Parser *parser, Token count, Token element, bool is_scalable);
TypeId struct_type(Parser *parser, Token start, Token fields, bool is_packed);
Token function_type(Parser *parser, Token result, Token parameters);
TypeId target_type(Parser *parser, Token name, Token types, Token numbers);
Token push_field_type(Parser *parser, Token type);
Token push_parameter_type(Parser *parser, Token type);
void define_type(Parser *parser, Token name, Token body);
void finish_types(Parser *parser);

// The two halves of a TOKEN_OPERAND.
static inline Token type_part(Parser *parser, Token operand) {
    static const uint8_t types[65] = {[OPERAND_POINTER] = TYPE_PTR,
                                      [OPERAND_LABEL] = TYPE_LABEL,
                                      [1] = TYPE_I1,
                                      [8] = TYPE_I8,
                                      [16] = TYPE_I16,
                                      [32] = TYPE_I32,
                                      [64] = TYPE_I64};
    TypeId type = types[(uint8_t)operand.extra];
    return with_value(operand, type == TYPE_PTR ? opaque_pointer_type(parser, 0) : type);
}

static inline Token value_part(Token operand) {
    return with_kind(operand, (TokenKind)(operand.extra >> 8));
}

// values.c. With type 0, any type will do.
Token resolve_value(Parser *parser, TypeId type, Token literal);
Value resolve_operand(Parser *parser, Token operand);
ListId take_constants(Parser *parser, Token start, Token mark);
uint16_t asm_flag(Parser *parser, Token word);

// floats.c
void check_float_literal(Parser *parser, TypeId type, Token literal);

// expressions.c
Token add_flag(Parser *parser, Token flags, Token word);
void check_operation(Parser *parser, const Inst *inst);
TypeId required_result_type(Parser *parser, const Inst *inst);
Token cast_expression(Parser *parser, Token opcode, Token value, Token type);
Token plain_expression(Parser *parser, Token opcode, Token flags, Token operands);
Token aggregate_expression(Parser *parser, Token opcode, Token operands, Token indices);
Token gep_expression(Parser *parser, Token opcode, Token flags, Token inrange, Token type, Token operands);
ListId inrange_bounds(Parser *parser, Token start, Token end);

// attributes.c
Value literal_value(Parser *parser, Token token);
Token push_phrase_item(Parser *parser, Token token);
Token push_range(Parser *parser, Token low, Token comma, Token high);
Token push_flag_pair(Parser *parser, Token first, Token second);
Token push_numbered_word(Parser *parser, Token word, Token number);
AttributeId attribute_from(Parser *parser, const Modifier *modifier, unsigned place);
AttributeSet take_attributes(Parser *parser, Token mark, unsigned place);
bool read_convention(Parser *parser, const Modifier *modifier, Signature *signature);
void define_group(Parser *parser, Token number, Token attributes);

// phrases.c
void check_attribute_phrase(Parser *parser, const Attribute *attribute, uint32_t offset);

// globals.c
Value refer_to_global(Parser *parser, TypeId type, Token name);
void define_comdat(Parser *parser, Token name, Token kind);
void define_variable(Parser *parser, Token name, Token prefix, Token keyword, Token type, Token initializer,
                     Token suffix);
void define_alias(Parser *parser, Token name, Token prefix, Token keyword, Token type, Token aliasee, Token suffix);
Token read_parameter(Parser *parser, Token type, Token attributes, Token name);
Token define_function(Parser *parser, Token prefix, Token result, Token name, Token parameters, Token suffix);
void finish_declaration(Parser *parser, Token function, Token attachments);
void finish_globals(Parser *parser);

// locals.c
Value refer_to_local(Parser *parser, TypeId type, Token name);
uint32_t refer_to_block(Parser *parser, Token function, Token label);
void start_function(Parser *parser, Token function, Token attachments);
void start_block(Parser *parser, Token label);
void add_instruction(Parser *parser, Token name);
void finish_function(Parser *parser, Token end);
void finish_block_addresses(Parser *parser);

// instructions.c. With type 0, the operands decide it.
void begin_instruction(Parser *parser, Token opcode, Token flags, TypeId type);
void begin_unary(Parser *parser, Token opcode, Token flags, Token operand, TypeId type);
void begin_binary(Parser *parser, Token opcode, Token flags, Token left, Token right);
void begin_alloca(Parser *parser, Token opcode, Token flags, Token type, Token count);
void begin_gep(Parser *parser, Token opcode, Token flags, Token type);
void begin_aggregate(Parser *parser, Token opcode, Token indices);
void begin_switch(Parser *parser, Token opcode, Token value, Token fallback);
void add_incoming(Parser *parser, Token value, Token block);
void add_clause(Parser *parser, Token keyword, Token value);
void begin_pad(Parser *parser, Token opcode);
Token unwind_to_caller(Parser *parser, Token word);
void set_alignment(Parser *parser, Token alignment);
void set_alloca_space(Parser *parser, Token space);
void set_ordering(Parser *parser, Token ordering);
void set_sync_scope(Parser *parser, Token scope);
void attach_metadata(Parser *parser, Token kind, Value node);
void add_debug_record(Parser *parser, Token record);

// calls.c
static inline void push_argument(Parser *parser, Value value, AttributeSet attributes) {
    vector_push(parser->context, &parser->items, value);
    vector_push(parser->context, &parser->argument_sets, attributes);
}
void push_attributed_argument(Parser *parser, Token type, Token attributes, Token value);
void add_bundle(Parser *parser, Token tag);
ListId take_bundles(Parser *parser);
Token read_call_site(Parser *parser, Token prefix, Token type, Token callee, Token dots, Token attributes,
                     Token bundles);
void begin_call(Parser *parser, Token opcode, Token site, Word tail);

// metadata.c
Value refer_to_node(Parser *parser, Token number);
Value metadata_literal(Parser *parser, Token literal);
Value wrap_as_metadata(Parser *parser, Token metadata);
Token open_node(Parser *parser, Token name);
Token add_field(Parser *parser, Token node, Token key, Token value);
Token add_short_field(Parser *parser, Token node, Token field);
Token add_operand(Parser *parser, Token node, Token value);
Value inline_node(Parser *parser, Token node);
void define_node(Parser *parser, Token number, Token node, bool is_distinct);
void define_named_metadata(Parser *parser, Token name, Token tuple);
void finish_metadata(Parser *parser);

// fields.c
void load_field_rules(Parser *parser);
void check_field(Parser *parser, NodeKind kind, Token key, uint32_t offset, Value value);
void check_listed_operand(Parser *parser, NodeKind kind, uint32_t offset, Value value);
void check_node_keys(Parser *parser, const Node *node);

#endif
