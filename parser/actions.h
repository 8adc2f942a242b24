// The actions that the grammar calls, and what they share, by file. Private to parser/.
//
// A Token parameter is a terminal of the rule. A function named take_... pops a list off its stack, as does any
// action that is given the list's mark. All of them fail by a jump, so none returns an error.
#ifndef IRTX_PARSER_ACTIONS_H
#define IRTX_PARSER_ACTIONS_H

#include "ir/dialect/dialect.h"
#include "parser/state.h"

// grammar.y
void run_grammar(Parser *parser);

// shortcuts.c. Each reads what it can from a token on, and gives the token at which the grammar goes on.
const Token *read_common_lines(Parser *parser, const Token *token);      // between the instructions of a body
const Token *read_common_elements(Parser *parser, const Token *token);   // after an item of `typed_values`
const Token *read_common_attributes(Parser *parser, const Token *token); // where a list of attributes may start
const Token *read_common_parameters(Parser *parser, const Token *token); // after one of a function's header
const Token *read_common_variables(Parser *parser, const Token *token);  // between top-level entities

// keywords.c
void reserve_keywords(Parser *parser);

// errors.c
_Noreturn void reject_token(Parser *parser, Token token, const bool is_expected[TOKEN_COUNT]);
_Noreturn void reject_old_syntax(Parser *parser, Place place, const char *version, const char *remedy);
void reject_foreign_text(const Module *module, Text text);
void warn_unknown(Parser *parser, Place place, Symbol word, const char *what);
const char *spell_name(Parser *parser, char sigil, Name name);

// mistakes.c. A hint is "; did you mean 'word'?", or "". The functions that are not _Noreturn fail only if they find
// the cause.
const char *keyword_hint(Parser *parser, Symbol word, const bool is_expected[TOKEN_COUNT]);
const char *known_word_hint(Parser *parser, Place place, Symbol word);
void recognise_mistake(Parser *parser, Token token, const bool is_expected[TOKEN_COUNT]);
void reject_first_word_of_line(Parser *parser, Place place, Symbol word);
void reject_type_among_flags(Parser *parser, Token word);
_Noreturn void reject_bad_token(Parser *parser, Token token); // the lexer's TOKEN_ERROR
_Noreturn void reject_integer_literal(Parser *parser, TypeId type, Token literal);

// lines.c
typedef struct {
    const Token *items; // a TOKEN_END or a TOKEN_ERROR follows the last
    uint32_t count;
} Tokens;
Place line_start(const Parser *parser, Place place, Place earliest);
Place next_line(const Parser *parser, Place place);
Tokens lex_again(Parser *parser, Place start, Place end); // good until the next call

// recovery.c
bool begins_entity(Tokens line); // which has a token
void recover_from_error(Parser *parser);
bool is_excused(const Parser *parser, char sigil, Name name); // text that was dropped may have defined it
void give_global_stand_in(Parser *parser, Value value);
void give_node_stand_in(Parser *parser, Value value);
void finish_recovery(Parser *parser);

// names.c
void report_undefined(Parser *parser, char sigil, Name name); // unless it is excused
_Noreturn void reject_undefined_local(Parser *parser, Value local);
_Noreturn void reject_redefinition(Parser *parser, char sigil, Name name, const char *what, Place first);

// numbers.c
void number_table_set(Parser *parser, NumberTable *table, uint32_t number, uint32_t handle);
static inline uint32_t number_table_get(const NumberTable *table, uint32_t number) {
    return number < table->dense.count ? table->dense.items[number]
           : table->sparse.count       ? map_get(&table->sparse, number)
                                       : 0;
}
void note_spelling(Parser *parser, SyntaxForm form);
Name assign_number(Parser *parser, Name name, uint64_t *next, char sigil);
uint64_t unsigned_of_slowly(Parser *parser, Token integer, uint64_t most, const char *what);
static inline uint64_t unsigned_of(Parser *parser, Token integer, uint64_t most, const char *what) {
    bool is_plain = integer.code != CODE_SPELLED && integer.value <= most;
    return is_plain ? integer.value : unsigned_of_slowly(parser, integer, most, what);
}
Alignment checked_alignment(Parser *parser, Place place, uint64_t bytes);
uint32_t address_space_of(Parser *parser, Token space);
ItemMark push_index(Parser *parser, Token integer);

// parse.c
void define_target(Parser *parser, Token property, Token string);
void define_module_asm(Parser *parser, Token keyword, ItemMark properties, ItemMark lines);
void define_summary(Parser *parser, Token number, PlacedItems entry);
void define_use_order(Parser *parser, ParsedValue value, ItemMark indices);
void define_block_order(Parser *parser, Name function, Name label, ItemMark indices);

// text_forms.c

// Gives the new record, for its words to be made more exact, or NULL if this top-level entity has one for the form.
Construct *note_text_form(Parser *parser, SyntaxForm form, Place place);
void note_other_pointee(Parser *parser, Place place, TypeId own, TypeId used);
void note_float_spelling(Parser *parser, const Constant *number);
void note_misplaced_word(Parser *parser, Place place, const char *order);
void note_if_late_target(Parser *parser, Place place);
void note_odd_construct(Parser *parser, SyntaxForm form, Place place, Versions versions, const char *name);
void note_summary_keys(Parser *parser, Phrase entry, Place place);
void note_early_types(Parser *parser);

typedef enum { BEFORE_VARIABLE, BEFORE_FUNCTION, AFTER_PARAMETERS, BEFORE_CALLEE } ModifierList;
void note_modifier_order(Parser *parser, ModifierMark start, ModifierList list);

// types_match() for a value of the type `own`, where the text says `used`.
static inline bool fits_spelled_type(Parser *parser, Place place, TypeId own, TypeId used) {
    if (own == used || !types_match(parser->module, own, used))
        return own == used;
    note_other_pointee(parser, place, own, used);
    return true;
}

// types.c
TypeId uncommon_integer_type(Parser *parser, Token token);
static inline TypeId integer_type(Parser *parser, Token token) {
    static const uint8_t common[65] = {[1] = TYPE_I1, [8] = TYPE_I8, [16] = TYPE_I16, [32] = TYPE_I32, [64] = TYPE_I64};
    return token.value <= 64 && common[token.value] && !token.code ? common[token.value]
                                                                   : uncommon_integer_type(parser, token);
}
void switch_to_opaque_pointers(Parser *parser, Place place);
static inline TypeId opaque_pointer_type(Parser *parser, Place place, uint32_t address_space) {
    if (!has_opaque_pointers(parser->module))
        switch_to_opaque_pointers(parser, place);
    return address_space ? type_pointer(parser->module, 0, address_space) : TYPE_PTR;
}
static inline ParsedType ptr_type(Parser *parser, Token keyword, uint32_t address_space) {
    return (ParsedType){.id = opaque_pointer_type(parser, keyword.place, address_space),
                        .place = keyword.place,
                        .is_spelled_ptr = true};
}
ParsedType typed_pointer_type(Parser *parser, ParsedType pointee, uint32_t address_space);
TypeId bound_type(const Parser *parser, Name name); // 0 if the text has not mentioned it
TypeId named_type(Parser *parser, Name name);
TypeId array_type(Parser *parser, Token count, ParsedType element);
TypeId vector_type(Parser *parser, Token count, ParsedType element, bool is_scalable);
ParsedType struct_type(Parser *parser, Token bracket, ItemMark fields, bool is_packed);
ParsedType function_type(Parser *parser, ParsedType result, ParsedParameters parameters);
TypeId target_type(Parser *parser, Token name, ItemMark types, ItemMark numbers);
ItemMark push_field_type(Parser *parser, ParsedType type);
ItemMark push_parameter_type(Parser *parser, ParsedType type);
void define_type(Parser *parser, Name name, TypeId body); // 0 for `opaque`
void finish_types(Parser *parser);

// The two halves of a TOKEN_OPERAND.
static inline ParsedType type_part(Parser *parser, Token operand) {
    static const uint8_t types[65] = {[OPERAND_POINTER] = TYPE_PTR,
                                      [OPERAND_LABEL] = TYPE_LABEL,
                                      [1] = TYPE_I1,
                                      [8] = TYPE_I8,
                                      [16] = TYPE_I16,
                                      [32] = TYPE_I32,
                                      [64] = TYPE_I64};
    TypeId type = types[operand.operand_type];
    return type_at(operand, type == TYPE_PTR ? opaque_pointer_type(parser, operand.place, 0) : type);
}

static inline Token value_part(Token operand) {
    operand.kind = operand.operand_kind;
    if (operand.code > CODE_SPELLED) {
        operand.value = operand.code;
        operand.code = CODE_SPELLED;
    }
    return operand;
}

// values.c
Value resolve_atom(Parser *parser, TypeId type, Token atom);
Value resolve_operand(Parser *parser, Token operand);
Value resolve_compound(Parser *parser, TypeId type, Literal literal);
static inline Value resolve_literal(Parser *parser, TypeId type, Literal literal) {
    if (literal.kind != LITERAL_ATOM)
        return resolve_compound(parser, type, literal);
    return resolve_atom(parser, type,
                        (Token){literal.atom.kind, literal.atom.code, literal.atom.value, .place = literal.place});
}
ListId take_constants(Parser *parser, Token first, ItemMark start); // an error points at `first`
Literal aggregate_literal(Parser *parser, LiteralKind kind, Token bracket, ItemMark elements);
Literal list_literal(Parser *parser, Token keyword, ItemMark elements);
Literal wrapper_literal(Parser *parser, Token keyword, Name function);
Literal block_address_literal(Parser *parser, Place place, Name function, Name label);
Literal asm_literal(Token keyword, uint8_t flags, Token text, Token constraints);
uint8_t asm_flag(Parser *parser, Token word);

// expressions.c
Flags add_flag(Parser *parser, Flags flags, Token word);
TypeId required_result_type(Parser *parser, const Inst *inst);
ParsedValue cast_expression(Parser *parser, Token opcode, Value value, TypeId type);
ParsedValue plain_expression(Parser *parser, Token opcode, Flags flags, ItemMark operands);
ParsedValue aggregate_expression(Parser *parser, Token opcode, ItemMark operands, ItemMark indices);
ParsedValue gep_expression(Parser *parser, Token opcode, Flags flags, ListId inrange, TypeId source_type,
                           GepOperands operands);
ListId inrange_bounds(Parser *parser, Token start, Token end);

// attributes.c. A `position` is ON_FUNCTION, ON_PARAMETER or ON_RESULT.
static inline ModifierMark push_plain_modifier(Parser *parser, ModifierKind kind, Token token) {
    // It is filled in where it stays: to copy a record that has just been written field by field stalls.
    ModifierMark mark = push_modifier(parser, (Modifier){0});
    parser->modifiers.items[mark.index].kind = kind;
    parser->modifiers.items[mark.index].token = token;
    return mark;
}
ModifierMark push_string_modifier(Parser *parser, ModifierKind kind, Token token, Symbol string);
ModifierMark push_word_with_arguments(Parser *parser, Token word, TypeId type, Phrase arguments);
ModifierMark push_numbered_word(Parser *parser, Token word, Token number);
void push_function_data(Parser *parser, Token keyword, Value data);
void push_attachment(Parser *parser, Token token, Symbol kind, Value node);
AttributeId attribute_from(Parser *parser, const Modifier *modifier, unsigned position);
AttributeSet take_attributes(Parser *parser, ModifierMark start, unsigned position);
bool read_convention(Parser *parser, const Modifier *modifier, Signature *signature);
void define_group(Parser *parser, Token number, ModifierMark attributes);

// phrases.c
Value phrase_value(Parser *parser, Token token);
ItemMark push_phrase_item(Parser *parser, Token token);
PlacedItems push_phrase_pair(Parser *parser, Token first, Token second);
Phrase range_phrase(Parser *parser, Token low, Token comma, Token high);
Value decode_word(Parser *parser, Value literal); // a VALUE_WORD that is a term becomes one

// arguments.c
uint64_t sole_number(const Parser *parser, const Modifier *modifier); // 0 unless it has one number above 0
AttributeId attribute_with_arguments(Parser *parser, const Modifier *modifier, AttributeKind kind);

// globals.c
Value refer_to_global(Parser *parser, TypeId type, Name name); // with type 0, any type will do
void define_comdat(Parser *parser, Name name, Token kind);
void define_variable(Parser *parser, Name name, ModifierMark prefix, Token keyword, ParsedType type,
                     Literal initializer, ModifierMark suffix);
void define_alias(Parser *parser, Name name, ModifierMark prefix, Token keyword, TypeId type, ParsedValue aliasee,
                  ModifierMark suffix);
ItemMark read_parameter(Parser *parser, ParsedType type, ModifierMark attributes, Name name);
ItemMark read_joined_parameter(Parser *parser, Token operand);
Value define_function(Parser *parser, ModifierMark prefix, ParsedType result, Name name, ParsedParameters parameters,
                      ModifierMark suffix);
void finish_declaration(Parser *parser, Value function, ItemMark attachments);
void finish_globals(Parser *parser);

// locals.c
Value find_local(const Parser *parser, Name name); // 0 if the function has not mentioned it
Value refer_to_local(Parser *parser, TypeId type, Name name);
uint32_t refer_to_block(Parser *parser, Name function, Name label);
void start_function(Parser *parser, Value function, ItemMark attachments);
void start_block(Parser *parser, Name label);
void add_instruction(Parser *parser, Name name); // or NO_NAME
void finish_function(Parser *parser, Token end);
void finish_block_addresses(Parser *parser);

// instructions.c. With type 0, the operands decide the type of the result.
void begin_instruction(Parser *parser, Token opcode, Flags flags, TypeId type);
void begin_unary(Parser *parser, Token opcode, Flags flags, Value operand, TypeId type);
void begin_binary(Parser *parser, Token opcode, Flags flags, Value left, Literal right);
void begin_alloca(Parser *parser, Token opcode, Flags flags, TypeId type, Value count); // 0 if there is no count
void begin_gep(Parser *parser, Token opcode, Flags flags, TypeId source_type);
void begin_aggregate(Parser *parser, Token opcode, ItemMark indices);
void begin_switch(Parser *parser, Token opcode, Value condition, Value default_block);
void add_incoming(Parser *parser, Literal value, Name block);
void add_cleanup(Parser *parser, Token keyword);
void add_clause(Parser *parser, Token keyword, Value value);
void begin_pad(Parser *parser, Token opcode);
void expect_caller(Parser *parser, Token word);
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
void push_attributed_argument(Parser *parser, TypeId type, ModifierMark attributes, Literal value);
void add_bundle(Parser *parser, OpenBundle bundle);
ListId take_bundles(Parser *parser);
ParsedCall read_call_site(Parser *parser, ModifierMark prefix, ParsedType type, Literal callee, Place ellipsis,
                          ModifierMark attributes, ListId bundles);
void begin_call(Parser *parser, Token opcode, ParsedCall call, Word tail);

// metadata.c
static inline OpenNode unnamed_node(NodeKind kind, Place place, ItemMark operands) {
    return (OpenNode){.kind = (uint8_t)kind, .place = place, .operands = operands};
}
Value refer_to_node(Parser *parser, Token number);
Value metadata_literal(Parser *parser, Token literal);
Value wrap_as_metadata(Parser *parser, ParsedValue metadata);
OpenNode open_node(Parser *parser, Token name, bool has_keys);
ParsedValue field_value(Parser *parser, Token token);
PlacedItems push_flag(Parser *parser, Token flag);
ParsedValue braced_list(Parser *parser, Token brace, ItemMark operands);
void add_field(Parser *parser, NodeKind kind, Name key, ParsedValue field);
void add_joined_field(Parser *parser, NodeKind kind, Token field);
void add_operand(Parser *parser, NodeKind kind, ParsedValue operand);
Value inline_node(Parser *parser, OpenNode node);
void define_node(Parser *parser, Token number, OpenNode node, bool is_distinct);
void define_named_metadata(Parser *parser, Token name, OpenNode tuple);
void finish_metadata(Parser *parser);

#endif
