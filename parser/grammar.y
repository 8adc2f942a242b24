// The grammar of LLVM IR, for Lemon. It has no conflict and no precedence declaration.
//
// A terminal carries a Token, and a nonterminal the %type given above its rules (see nonterminals.h). A list is
// gathered on one of the parser's stacks, and its value is the mark at which it starts. A rule that does not set its
// value keeps that of its first symbol, which is how `list ::= list COMMA item` keeps the mark.
//
// An action that sets `token`, the next to be read, lets shortcuts.c add more to its list. That leaves the stack as it is.
//
// Only structural words are reserved. Attributes, flags and linkages are WORDs, checked against tables, so that a
// word from a later LLVM still parses.

%token_prefix GRAMMAR_
%token_type {Token}

%include {
#include "parser/actions.h"
}

%code {
#define TOKEN(name, description) _Static_assert(TOKEN_##name == GRAMMAR_##name, "%token must follow tokens.def");
#define GRAMMAR_END 0
#include "lexer/tokens.def"
}

%token WORD COMMA EQUALS LPAREN RPAREN LBRACKET RBRACKET LBRACE RBRACE LESS GREATER STAR BAR COLON DOTS INTEGER FLOAT
    STRING BYTES LOCAL GLOBAL COMDAT_NAME GROUP SUMMARY_ID KEY NODE_ID NODE_NAME NODE_STRING NODE_OPEN TUPLE_OPEN
    RECORD INTEGER_TYPE LOCAL_DEF GLOBAL_DEF NODE_DEF NODE_NAME_DEF NEXT_KEY NEXT_NODE_NAME ALIGNMENT NEXT_ALIGNMENT
    SPACE NEXT_SPACE SPACE_STAR OPERAND FIELD NEXT_FIELD DEBUG_LOCATION ARRAY_OPEN DEREFERENCEABLE
    ADDRSPACE ALIAS ALIGN ASM ATTRIBUTES BLOCKADDRESS CC CLAUSE CLEANUP COMDAT CONSTANT
    DECLARE DEFINE DISTINCT FROM FUNCTION_DATA FUNCTION_WRAPPER INRANGE LIST_CONSTANT METADATA MODULE OPAQUE ORDERING
    PRIMITIVE PROPERTY PTR SOURCE_FILENAME SYNCSCOPE TAIL TARGET TO TYPE UNWIND USELISTORDER USELISTORDER_BB VARIABLE
    VOID VSCALE WITHIN X AGGREGATE ALLOCA BARE BINARY CALL CALLBR CAST CATCHRET CATCHSWITCH CLEANUPRET GEP INDIRECTBR
    INVOKE LANDINGPAD LIST LOAD PAD PHI RET SWITCH VA_ARG.

// ---- The module

module ::= entities.
entities ::= . { END_ENTITY; }
entities ::= entities entity. { token = read_common_variables(parser, token); END_ENTITY; }
entities ::= entities NODE_DEF(D) node(N). { define_node(parser, D, N, false); END_ENTITY; }
entities ::= entities NODE_DEF(D) DISTINCT node(N). { define_node(parser, D, N, true); END_ENTITY; }

entity ::= SOURCE_FILENAME EQUALS STRING(S). { parser->module->source_filename = S.value; note_if_late_target(parser, S.place); }
entity ::= TARGET WORD(W) EQUALS STRING(S). { define_target(parser, W, S); }
entity ::= MODULE ASM(K) strings(S). { define_module_asm(parser, K, S, S); }
entity ::= MODULE ASM(K) LPAREN phrase(P) RPAREN strings(S). { define_module_asm(parser, K, P, S); }
entity ::= LOCAL_DEF(N) TYPE parameter_type(T). { define_type(parser, name_of(N), T.id); }
entity ::= LOCAL_DEF(N) TYPE OPAQUE. { define_type(parser, name_of(N), 0); }
entity ::= COMDAT_NAME(N) EQUALS COMDAT WORD(K). { define_comdat(parser, name_of(N), K); }
entity ::= ATTRIBUTES GROUP(G) EQUALS LBRACE group_attributes(A) RBRACE. { define_group(parser, G, A); }
entity ::= NODE_NAME_DEF(N) tuple(T). { define_named_metadata(parser, N, T); }
entity ::= SUMMARY_ID(N) EQUALS summary_key(K) phrase_item. { define_summary(parser, N, K); }
entity ::= use_list_order.
entity ::= USELISTORDER_BB GLOBAL(F) COMMA LOCAL(B) COMMA LBRACE indices(I) RBRACE. { define_block_order(parser, name_of(F), name_of(B), I); }

%type strings {ItemMark}
strings(A) ::= STRING(S). { A = push_item(parser, S.value); }
strings ::= strings STRING(S). { push_item(parser, S.value); }

%type summary_key {PlacedItems}
summary_key(A) ::= KEY(K). { A = (PlacedItems){push_phrase_item(parser, K), K.place}; }
summary_key(A) ::= WORD|MODULE(K) COLON(C). { A = push_phrase_pair(parser, K, C); }

use_list_order ::= USELISTORDER typed_value(V) COMMA LBRACE indices(I) RBRACE. { define_use_order(parser, V, I); }

%type indices {ItemMark}
indices(A) ::= INTEGER(I). { A = push_index(parser, I); }
indices ::= indices COMMA INTEGER(I). { push_index(parser, I); }

// ---- Globals

entity ::= GLOBAL_DEF(N) prefix(P) VARIABLE(K) type(T) initializer(V) properties(S). { define_variable(parser, name_of(N), P, K, T, V, S); }
entity ::= GLOBAL_DEF(N) prefix(P) VARIABLE(K) OPERAND(V) properties(S). { define_variable(parser, name_of(N), P, K, type_part(parser, V), atom_literal(value_part(V)), S); }
entity ::= GLOBAL_DEF(N) prefix(P) ALIAS(K) type(T) COMMA aliasee(V) properties(S). { define_alias(parser, name_of(N), P, K, T.id, V, S); }
entity ::= DECLARE attachments(M) header(F). { finish_declaration(parser, F, M); }
entity ::= function_start body RBRACE(E). { finish_function(parser, E); }

%type initializer {Literal}
initializer(A) ::= . { A = (Literal){.kind = LITERAL_ABSENT}; }
initializer(A) ::= value(A).

%type aliasee {ParsedValue}
aliasee(A) ::= typed_value(A).
aliasee(A) ::= expression(A).

// Attributes come last, so `, word` is a property and a bare word is an attribute.
%type properties {ModifierMark}
%type property_list {ModifierMark}
properties(A) ::= property_list(A).
properties(A) ::= property_list(A) attributes.
property_list(A) ::= . { A = mark_modifiers(parser); }
property_list ::= property_list COMMA property.
property_list ::= property_list COMMA WORD(W). { push_plain_modifier(parser, MODIFIER_COMMA_WORD, W); }
property_list ::= property_list NEXT_ALIGNMENT(N). { push_plain_modifier(parser, MODIFIER_COMMA_ALIGNMENT, N); }
property_list ::= property_list NEXT_NODE_NAME(N) node_reference(R). { push_attachment(parser, N, N.value, R.value); }
property_list ::= property_list DEBUG_LOCATION(R). { push_attachment(parser, R, SYMBOL_dbg, refer_to_node(parser, R)); }
property ::= PROPERTY(P) STRING(S). { push_string_modifier(parser, MODIFIER_PROPERTY, P, S.value); }
property ::= COMDAT(C). { push_plain_modifier(parser, MODIFIER_COMDAT, C); }
property ::= COMDAT(C) LPAREN COMDAT_NAME(N) RPAREN. { push_string_modifier(parser, MODIFIER_COMDAT, C, N.value); }

// A rule of its own, so that the parameters are in scope before the body is read.
function_start ::= DEFINE header(F) attachments(M) LBRACE. { start_function(parser, F, M); }

%type header {Value}
header(A) ::= prefix(P) result_type(T) GLOBAL(N) parameters(L) header_suffix(S). { A = define_function(parser, P, T, name_of(N), L, S); }

%type header_suffix {ModifierMark}
header_suffix(A) ::= . { A = mark_modifiers(parser); token = read_common_attributes(parser, token); }
header_suffix ::= header_suffix attribute.
header_suffix ::= header_suffix property.
header_suffix ::= header_suffix SPACE(S). { push_plain_modifier(parser, MODIFIER_ADDRESS_SPACE, S); }
header_suffix ::= header_suffix FUNCTION_DATA(D) typed_value(V). { push_function_data(parser, D, V.value); }

%type attachments {ItemMark}
attachments(A) ::= . { A = mark_items(parser); }
attachments ::= attachments NODE_NAME(N) node_reference(R). { push_pair(parser, N.value, R.value); }

%type parameters {ParsedParameters}
parameters(A) ::= LPAREN RPAREN. { A = (ParsedParameters){mark_items(parser), .is_variadic = false}; }
parameters(A) ::= LPAREN DOTS RPAREN. { A = (ParsedParameters){mark_items(parser), .is_variadic = true}; }
parameters(A) ::= LPAREN parameter_list(L) RPAREN. { A = (ParsedParameters){L, .is_variadic = false}; }
parameters(A) ::= LPAREN parameter_list(L) COMMA DOTS RPAREN. { A = (ParsedParameters){L, .is_variadic = true}; }

%type parameter_list {ItemMark}
%type parameter {ItemMark}
parameter_list(A) ::= parameter(A). { token = read_common_parameters(parser, token); }
parameter_list ::= parameter_list COMMA parameter.
parameter(A) ::= parameter_type(T) optional_attributes(S). { A = read_parameter(parser, T, S, (Name){.place = T.place}); }
parameter(A) ::= parameter_type(T) optional_attributes(S) LOCAL(N). { A = read_parameter(parser, T, S, name_of(N)); }
parameter(A) ::= OPERAND(O). { A = read_joined_parameter(parser, O); }

// ---- Attributes. A function's `align` looks like one, so the grammar leaves it to the actions to tell them apart.

// All that stands before the type of a global or a call: linkage, flags, the convention, the result's attributes.
%type prefix {ModifierMark}
prefix(A) ::= . { A = mark_modifiers(parser); token = read_common_attributes(parser, token); }
prefix ::= prefix attribute.
prefix ::= prefix SPACE(S). { push_plain_modifier(parser, MODIFIER_ADDRESS_SPACE, S); }
prefix ::= prefix CC INTEGER(N). { push_plain_modifier(parser, MODIFIER_CONVENTION, N); }

%type optional_attributes {ModifierMark}
%type attributes {ModifierMark}
%type group_attributes {ModifierMark}
optional_attributes(A) ::= . { A = mark_modifiers(parser); token = read_common_attributes(parser, token); }
optional_attributes ::= optional_attributes attribute.
attributes(A) ::= attribute(A).
attributes ::= attributes attribute.
group_attributes(A) ::= . { A = mark_modifiers(parser); }
group_attributes ::= group_attributes attribute.
group_attributes ::= group_attributes WORD(W) EQUALS INTEGER(N). { push_numbered_word(parser, W, N); }
group_attributes ::= group_attributes ALIGN(W) EQUALS INTEGER(N). { push_numbered_word(parser, W, N); }

%type attribute {ModifierMark}
attribute(A) ::= WORD(W). { A = push_plain_modifier(parser, MODIFIER_WORD, W); }
attribute(A) ::= ALIGNMENT(N). { A = push_plain_modifier(parser, MODIFIER_ALIGNMENT, N); }
attribute(A) ::= DEREFERENCEABLE(N). { A = push_plain_modifier(parser, MODIFIER_DEREFERENCEABLE, N); }
attribute(A) ::= GROUP(N). { A = push_plain_modifier(parser, MODIFIER_GROUP, N); }
attribute(A) ::= STRING(K). { A = push_plain_modifier(parser, MODIFIER_STRING, K); }
attribute(A) ::= STRING(K) EQUALS STRING(V). { A = push_string_modifier(parser, MODIFIER_STRING, K, V.value); }
attribute(A) ::= ALIGN(W) LPAREN INTEGER(N) RPAREN. { A = push_numbered_word(parser, W, N); }
attribute(A) ::= WORD(W) LPAREN phrase(P) RPAREN. { A = push_word_with_arguments(parser, W, 0, take_items(parser, P)); }
attribute(A) ::= WORD(W) LPAREN type(T) RPAREN. { A = push_word_with_arguments(parser, W, T.id, 0); }
attribute(A) ::= WORD(W) LPAREN type(T) range(R) RPAREN. { A = push_word_with_arguments(parser, W, T.id, R); }
attribute(A) ::= WORD(W) LPAREN OPERAND(L) COMMA(C) INTEGER(H) RPAREN. { A = push_word_with_arguments(parser, W, type_part(parser, L).id, range_phrase(parser, value_part(L), C, H)); }

%type range {Phrase}
range(A) ::= INTEGER(L) COMMA(C) INTEGER(H). { A = range_phrase(parser, L, C, H); }

// A phrase is a run of tokens that is read later, or kept as written: the arguments of an attribute, or a summary entry. It cannot
// start with `[` or a type, which tells it from a type argument. Its brackets must pair up, because the lexer's limit
// on open brackets is what keeps the parser's stack from overflowing.
%token_class phrase_token WORD|INTEGER|STRING|KEY|NEXT_KEY|FIELD|NEXT_FIELD|COMMA|COLON|BAR|CONSTANT|SUMMARY_ID|RET|ORDERING|BINARY|ALIAS|MODULE|TAIL|TYPE|VARIABLE.
%type phrase {ItemMark}
%type phrase_item {ItemMark}
%type phrase_open {ItemMark}
phrase(A) ::= phrase_item(A).
phrase ::= phrase phrase_item.
phrase ::= phrase PRIMITIVE(T). { push_phrase_item(parser, T); }
phrase ::= phrase phrase_bracket phrase RBRACKET(T). { push_phrase_item(parser, T); }
phrase_bracket ::= LBRACKET(T). { push_phrase_item(parser, T); }
phrase_item(A) ::= phrase_token(T). { A = push_phrase_item(parser, T); }
phrase_item ::= phrase_open RPAREN(T). { push_phrase_item(parser, T); }
phrase_item ::= phrase_open phrase RPAREN(T). { push_phrase_item(parser, T); }
phrase_open(A) ::= LPAREN(T). { A = push_phrase_item(parser, T); }

// ---- Types. `void` and `metadata` are no `type`, since no plain value has them.

%type type {ParsedType}
type(A) ::= INTEGER_TYPE(K). { A = type_at(K, integer_type(parser, K)); }
type(A) ::= PRIMITIVE(K). { A = type_at(K, K.code); }
type(A) ::= PTR(K). { A = ptr_type(parser, K, 0); }
type(A) ::= PTR(K) SPACE(S). { A = ptr_type(parser, K, address_space_of(parser, S)); }
type(A) ::= LOCAL(N). { A = type_at(N, named_type(parser, name_of(N))); }
type(A) ::= type(T) STAR. { A = typed_pointer_type(parser, T, 0); }
type(A) ::= type(T) SPACE_STAR(S). { A = typed_pointer_type(parser, T, address_space_of(parser, S)); }
type(A) ::= LBRACKET(B) INTEGER(N) X type(T) RBRACKET. { A = type_at(B, array_type(parser, N, T)); }
type(A) ::= ARRAY_OPEN(N) type(T) RBRACKET. { A = type_at(N, array_type(parser, N, T)); }
type(A) ::= LESS(B) INTEGER(N) X type(T) GREATER. { A = type_at(B, vector_type(parser, N, T, false)); }
type(A) ::= LESS(B) VSCALE X INTEGER(N) X type(T) GREATER. { A = type_at(B, vector_type(parser, N, T, true)); }
type(A) ::= LBRACE(B) RBRACE. { A = struct_type(parser, B, mark_items(parser), false); }
type(A) ::= LESS(B) LBRACE RBRACE GREATER. { A = struct_type(parser, B, mark_items(parser), true); }
type(A) ::= LBRACE(B) fields(F) RBRACE. { A = struct_type(parser, B, F, false); }
type(A) ::= LESS(B) LBRACE fields(F) RBRACE GREATER. { A = struct_type(parser, B, F, true); }
type(A) ::= type(R) parameter_types(P). { A = function_type(parser, R, P); }
type(A) ::= VOID(K) parameter_types(P). { A = function_type(parser, type_at(K, TYPE_VOID), P); }
type(A) ::= TARGET(K) LPAREN STRING(N) target_types(T) target_numbers(I) RPAREN. { A = type_at(K, target_type(parser, N, T, I)); }
type(A) ::= TARGET(K) LPAREN STRING(N) target_types(T) RPAREN. { A = type_at(K, target_type(parser, N, T, mark_items(parser))); }

%type result_type {ParsedType}
result_type(A) ::= type(A).
result_type(A) ::= VOID(K). { A = type_at(K, TYPE_VOID); }

%type parameter_type {ParsedType}
parameter_type(A) ::= type(A).
parameter_type(A) ::= METADATA(K). { A = type_at(K, TYPE_METADATA); }

%type fields {ItemMark}
fields(A) ::= type(T). { A = push_field_type(parser, T); }
fields ::= fields COMMA type(T). { push_field_type(parser, T); }

%type parameter_types {ParsedParameters}
parameter_types(A) ::= LPAREN RPAREN. { A = (ParsedParameters){mark_items(parser), .is_variadic = false}; }
parameter_types(A) ::= LPAREN DOTS RPAREN. { A = (ParsedParameters){mark_items(parser), .is_variadic = true}; }
parameter_types(A) ::= LPAREN parameter_type_list(L) RPAREN. { A = (ParsedParameters){L, .is_variadic = false}; }
parameter_types(A) ::= LPAREN parameter_type_list(L) COMMA DOTS RPAREN. { A = (ParsedParameters){L, .is_variadic = true}; }

%type parameter_type_list {ItemMark}
parameter_type_list(A) ::= parameter_type(T). { A = push_parameter_type(parser, T); }
parameter_type_list ::= parameter_type_list COMMA parameter_type(T). { push_parameter_type(parser, T); }

%type target_types {ItemMark}
%type target_numbers {ItemMark}
target_types(A) ::= . { A = mark_items(parser); }
target_types ::= target_types COMMA result_type(T). { push_item(parser, T.id); }
target_numbers(A) ::= COMMA INTEGER(I). { A = push_index(parser, I); }
target_numbers ::= target_numbers COMMA INTEGER(I). { push_index(parser, I); }

// ---- Values

// `type value` is spelled out as two rules, which saves a reduction for each operand.
%token_class atom LOCAL|GLOBAL|INTEGER|FLOAT|CONSTANT|BYTES.
%type typed_value {ParsedValue}
typed_value(A) ::= OPERAND(O). { A = value_at(O, resolve_operand(parser, O)); }
typed_value(A) ::= type(T) atom(V). { A = value_at(V, resolve_atom(parser, T.id, V)); }
typed_value(A) ::= type(T) compound(V). { A = (ParsedValue){resolve_literal(parser, T.id, V), V.place}; }

%type typed_values {ItemMark}
%type elements {ItemMark}
typed_values(A) ::= typed_value(V). { A = push_item(parser, V.value); token = read_common_elements(parser, token); }
typed_values ::= typed_values COMMA typed_value(V). { push_item(parser, V.value); token = read_common_elements(parser, token); }
elements(A) ::= . { A = mark_items(parser); }
elements(A) ::= typed_values(A).

// A value without its type, which the rule around it supplies.
%type value {Literal}
%type compound {Literal}
value(A) ::= atom(T). { A = atom_literal(T); }
value(A) ::= compound(A).
compound(A) ::= expression(E). { A = expression_literal(E); }
compound(A) ::= LBRACKET(B) elements(E) RBRACKET. { A = aggregate_literal(parser, LITERAL_ARRAY, B, E); }
compound(A) ::= LBRACE(B) elements(E) RBRACE. { A = aggregate_literal(parser, LITERAL_STRUCT, B, E); }
compound(A) ::= LESS(B) typed_values(E) GREATER. { A = aggregate_literal(parser, LITERAL_VECTOR, B, E); }
compound(A) ::= LESS(B) LBRACE RBRACE GREATER. { A = aggregate_literal(parser, LITERAL_PACKED_STRUCT, B, mark_items(parser)); }
compound(A) ::= LESS(B) LBRACE typed_values(E) RBRACE GREATER. { A = aggregate_literal(parser, LITERAL_PACKED_STRUCT, B, E); }
compound(A) ::= LIST_CONSTANT(K) LPAREN typed_values(E) RPAREN. { A = list_literal(parser, K, E); }
compound(A) ::= FUNCTION_WRAPPER(K) GLOBAL(F). { A = wrapper_literal(parser, K, name_of(F)); }
compound(A) ::= BLOCKADDRESS(K) LPAREN GLOBAL(F) COMMA LOCAL(B) RPAREN. { A = block_address_literal(parser, K.place, name_of(F), name_of(B)); }
compound(A) ::= ASM(K) asm_flags(F) STRING(T) COMMA STRING(C). { A = asm_literal(K, F, T, C); }

%type asm_flags {uint8_t}
asm_flags(A) ::= . { A = 0; }
asm_flags(A) ::= asm_flags(A) WORD|UNWIND(W). { A |= asm_flag(parser, W); }

// A constant expression knows its own type, so it is built at once.
%type expression {ParsedValue}
expression(A) ::= CAST(O) LPAREN typed_value(V) TO type(T) RPAREN. { A = cast_expression(parser, O, V.value, T.id); }
expression(A) ::= BINARY|LIST(O) flags(F) LPAREN typed_values(V) RPAREN. { A = plain_expression(parser, O, F, V); }
expression(A) ::= AGGREGATE(O) LPAREN typed_values(V) COMMA indices(I) RPAREN. { A = aggregate_expression(parser, O, V, I); }
expression(A) ::= GEP(O) flags(F) inrange(R) LPAREN type(T) gep_operands(V) RPAREN. { A = gep_expression(parser, O, F, R, T.id, V); }

%type inrange {ListId}
inrange(A) ::= . { A = 0; }
inrange(A) ::= INRANGE LPAREN INTEGER(L) COMMA INTEGER(H) RPAREN. { A = inrange_bounds(parser, L, H); }

// Before LLVM 19, `inrange` marked one of the indices.
%type gep_operands {GepOperands}
gep_operands(A) ::= COMMA typed_value(V). { A = (GepOperands){.start = push_item(parser, V.value)}; }
gep_operands ::= gep_operands COMMA typed_value(V). { push_item(parser, V.value); }
gep_operands(A) ::= gep_operands(A) COMMA INRANGE typed_value(V). { A.inrange_operand = push_item(parser, V.value).index - A.start.index; }

// Not only WORDs: the predicate `true` is lexed as a constant, and the `add` of atomicrmw as an opcode.
%type flags {Flags}
flags(A) ::= . { A = NO_FLAGS; }
flags(A) ::= flags(F) WORD|CONSTANT|BINARY(W). { A = add_flag(parser, F, W); }

// ---- Function bodies. An instruction is gathered in parser->inst, and added once its last part has been read.
// Its operands are all that is on the stack of items, so their lists need no mark.

body ::= . { token = read_common_lines(parser, token); }
body ::= body KEY(L). { start_block(parser, name_of(L)); token = read_common_lines(parser, token); }
body ::= body instruction. { add_instruction(parser, NO_NAME); token = read_common_lines(parser, token); }
body ::= body LOCAL_DEF(N) instruction. { add_instruction(parser, name_of(N)); token = read_common_lines(parser, token); }
body ::= body RECORD(R) LPAREN metadata_list RPAREN. { add_debug_record(parser, R); token = read_common_lines(parser, token); }
body ::= body use_list_order.

instruction ::= instruction NEXT_ALIGNMENT(N). { set_alignment(parser, N); }
instruction ::= instruction NEXT_SPACE(S). { set_alloca_space(parser, S); }
instruction ::= instruction DEBUG_LOCATION(R). { parser->inst.debug_location = refer_to_node(parser, R); }
instruction ::= instruction NEXT_NODE_NAME(N) NODE_ID(R). { attach_metadata(parser, N, refer_to_node(parser, R)); }
instruction ::= instruction NEXT_NODE_NAME(N) node(R). { attach_metadata(parser, N, inline_node(parser, R)); }
instruction ::= instruction ORDERING(O). { set_ordering(parser, O); }
instruction ::= instruction SYNCSCOPE LPAREN STRING(S) RPAREN. { set_sync_scope(parser, S); }

instruction ::= BARE(O). { begin_instruction(parser, O, NO_FLAGS, 0); }
instruction ::= RET(O) VOID. { begin_instruction(parser, O, NO_FLAGS, 0); }
instruction ::= RET(O) typed_value(V). { begin_unary(parser, O, NO_FLAGS, V.value, 0); }
instruction ::= LIST(O) flags(F) typed_values. { begin_instruction(parser, O, F, 0); }
instruction ::= BINARY(O) flags(F) typed_value(L) COMMA value(R). { begin_binary(parser, O, F, L.value, R); }
instruction ::= CAST(O) flags(F) typed_value(V) TO type(T). { begin_unary(parser, O, F, V.value, T.id); }
instruction ::= VA_ARG(O) typed_value(V) COMMA type(T). { begin_unary(parser, O, NO_FLAGS, V.value, T.id); }
instruction ::= LOAD(O) flags(F) type(T) COMMA typed_value(V). { begin_unary(parser, O, F, V.value, T.id); }
instruction ::= ALLOCA(O) flags(F) type(T). { begin_alloca(parser, O, F, T.id, 0); }
instruction ::= ALLOCA(O) flags(F) type(T) COMMA typed_value(N). { begin_alloca(parser, O, F, T.id, N.value); }
instruction ::= GEP(O) flags(F) type(T) COMMA typed_values. { begin_gep(parser, O, F, T.id); }
instruction ::= AGGREGATE(O) typed_values COMMA indices(I). { begin_aggregate(parser, O, I); }
instruction ::= SWITCH(O) typed_value(V) COMMA typed_value(D) LBRACKET cases RBRACKET. { begin_switch(parser, O, V.value, D.value); }
instruction ::= INDIRECTBR(O) pushed_operand COMMA LBRACKET elements RBRACKET. { begin_instruction(parser, O, NO_FLAGS, 0); }
instruction ::= phi.
instruction ::= phi_head.
instruction ::= landingpad.
instruction ::= PAD(O) WITHIN pad LBRACKET plain_arguments RBRACKET. { begin_pad(parser, O); }
instruction ::= CATCHSWITCH(O) WITHIN pad LBRACKET typed_values RBRACKET unwind(U). { begin_instruction(parser, O, (Flags){.operation = U}, 0); }
instruction ::= CATCHRET(O) FROM pad TO pushed_operand. { begin_instruction(parser, O, NO_FLAGS, 0); }
instruction ::= CLEANUPRET(O) FROM pad unwind. { begin_instruction(parser, O, NO_FLAGS, 0); }
instruction ::= CALL(O) call_site(C). { begin_call(parser, O, C, WORD_NONE); }
instruction ::= TAIL(T) CALL(O) call_site(C). { begin_call(parser, O, C, (Word)T.code); }
instruction ::= INVOKE(O) call_site(C) TO pushed_operand UNWIND pushed_operand. { begin_call(parser, O, C, WORD_NONE); }
instruction ::= CALLBR(O) call_site(C) TO pushed_operand LBRACKET elements RBRACKET. { begin_call(parser, O, C, WORD_NONE); }

pushed_operand ::= typed_value(V). { push_item(parser, V.value); }
cases ::= .
cases ::= cases typed_value(V) COMMA typed_value(B). { push_pair(parser, V.value, B.value); }
phi_head ::= PHI(O) flags(F) type(T). { begin_instruction(parser, O, F, T.id); }
phi ::= phi_head LBRACKET value(V) COMMA LOCAL(B) RBRACKET. { add_incoming(parser, V, name_of(B)); }
phi ::= phi COMMA LBRACKET value(V) COMMA LOCAL(B) RBRACKET. { add_incoming(parser, V, name_of(B)); }
landingpad ::= LANDINGPAD(O) type(T). { begin_instruction(parser, O, NO_FLAGS, T.id); }
landingpad ::= landingpad CLEANUP(K). { add_cleanup(parser, K); }
landingpad ::= landingpad CLAUSE(C) typed_value(V). { add_clause(parser, C, V.value); }
pad ::= value(V). { push_item(parser, resolve_literal(parser, TYPE_TOKEN, V)); }

// WORD_unwind tells a catchswitch that its last operand is where it unwinds to, and not a handler.
%type unwind {Word}
unwind(A) ::= UNWIND TO WORD(W). { expect_caller(parser, W); A = WORD_NONE; }
unwind(A) ::= UNWIND pushed_operand. { A = WORD_unwind; }

%type call_site {ParsedCall}
call_site(A) ::= prefix(P) result_type(T) value(C) LPAREN arguments(E) RPAREN optional_attributes(S) bundles(B). { A = read_call_site(parser, P, T, C, E, S, B); }

// The value is the place of the `...` with which a musttail call passes on its caller's arguments.
%type arguments {Place}
arguments(A) ::= . { A = NO_PLACE; }
arguments(A) ::= DOTS(D). { A = D.place; }
arguments(A) ::= argument_list. { A = NO_PLACE; }
arguments(A) ::= argument_list COMMA DOTS(D). { A = D.place; }
plain_arguments ::= .
plain_arguments ::= argument_list.
argument_list ::= argument.
argument_list ::= argument_list COMMA argument.
argument ::= typed_value(V). { push_argument(parser, V.value, 0); }
argument ::= type(T) attributes(S) value(V). { push_attributed_argument(parser, T.id, S, V); }
argument ::= METADATA metadata(M). { push_argument(parser, wrap_as_metadata(parser, M), 0); }

%type bundles {ListId}
bundles(A) ::= . { A = 0; }
bundles(A) ::= LBRACKET bundle_list RBRACKET. { A = take_bundles(parser); }
bundle_list ::= bundle.
bundle_list ::= bundle_list COMMA bundle.
bundle ::= bundle_tag(T) LPAREN plain_arguments RPAREN. { add_bundle(parser, T); }

%type bundle_tag {OpenBundle}
bundle_tag(A) ::= STRING(S). { A = (OpenBundle){S.value, S.place, mark_items(parser)}; }

// ---- Metadata

%type node_reference {ParsedValue}
node_reference(A) ::= NODE_ID(N). { A = value_at(N, refer_to_node(parser, N)); }
node_reference(A) ::= node(N). { A = (ParsedValue){inline_node(parser, N), N.place}; }

%type metadata {ParsedValue}
metadata(A) ::= node_reference(A).
metadata(A) ::= NODE_STRING|CONSTANT(L). { A = value_at(L, metadata_literal(parser, L)); }
metadata(A) ::= typed_value(A).

%type metadata_list {ItemMark}
metadata_list(A) ::= metadata(M). { A = push_item(parser, M.value); }
metadata_list ::= metadata_list COMMA metadata(M). { push_item(parser, M.value); }

%type tuple {OpenNode}
tuple(A) ::= TUPLE_OPEN(B) RBRACE. { A = unnamed_node(NODE_TUPLE, B.place, mark_items(parser)); }
tuple(A) ::= TUPLE_OPEN(B) metadata_list(L) RBRACE. { A = unnamed_node(NODE_TUPLE, B.place, L); }

%type node {OpenNode}
node(A) ::= tuple(A).
node(A) ::= NODE_OPEN(N) RPAREN. { A = open_node(parser, N, false); }
node(A) ::= keyed_node(A) RPAREN.
node(A) ::= listed_node(A) RPAREN.

// As in `!DILocation(line: 4, scope: !2`. Each sort of value has its own rule, which saves a reduction for each field.
%token_class flag_token WORD|INTEGER.
%token_class field_token NODE_ID|NODE_STRING|STRING|CONSTANT.
%type keyed_node {OpenNode}
keyed_node(A) ::= NODE_OPEN(N) FIELD(F). { A = open_node(parser, N, true); add_joined_field(parser, A.kind, F); }
keyed_node(A) ::= NODE_OPEN(N) KEY(K) flag_token(V). { A = open_node(parser, N, true); add_field(parser, A.kind, name_of(K), field_value(parser, V)); }
keyed_node(A) ::= NODE_OPEN(N) KEY(K) field_token(V). { A = open_node(parser, N, true); add_field(parser, A.kind, name_of(K), field_value(parser, V)); }
keyed_node(A) ::= NODE_OPEN(N) KEY(K) compound_field(V). { A = open_node(parser, N, true); add_field(parser, A.kind, name_of(K), V); }
keyed_node(A) ::= keyed_node(A) NEXT_FIELD(F). { add_joined_field(parser, A.kind, F); }
keyed_node(A) ::= keyed_node(A) NEXT_KEY(K) flag_token(V). { add_field(parser, A.kind, name_of(K), field_value(parser, V)); }
keyed_node(A) ::= keyed_node(A) NEXT_KEY(K) field_token(V). { add_field(parser, A.kind, name_of(K), field_value(parser, V)); }
keyed_node(A) ::= keyed_node(A) NEXT_KEY(K) compound_field(V). { add_field(parser, A.kind, name_of(K), V); }

%type compound_field {ParsedValue}
compound_field(A) ::= node(N). { A = (ParsedValue){inline_node(parser, N), N.place}; }
compound_field(A) ::= typed_value(A).
compound_field(A) ::= flag_list(L). { A = (ParsedValue){make_value(VALUE_FLAGS, take_items(parser, L.start)), L.place}; }
compound_field(A) ::= LBRACE(B) metadata_list(L) RBRACE. { A = braced_list(parser, B, L); }
compound_field(A) ::= LBRACE(B) RBRACE. { A = braced_list(parser, B, mark_items(parser)); }

%type flag_list {PlacedItems}
flag_list(A) ::= flag_token(F) BAR flag_token(G). { A = push_flag(parser, F); push_flag(parser, G); }
flag_list ::= flag_list BAR flag_token(F). { push_flag(parser, F); }

// As in `!DIExpression(DW_OP_plus_uconst, 8`.
%type listed_node {OpenNode}
listed_node(A) ::= NODE_OPEN(N) listed_operand(V). { A = open_node(parser, N, false); add_operand(parser, A.kind, V); }
listed_node(A) ::= listed_node(A) COMMA listed_operand(V). { add_operand(parser, A.kind, V); }

%type listed_operand {ParsedValue}
listed_operand(A) ::= flag_token(T). { A = field_value(parser, T); }
listed_operand(A) ::= metadata(A).
