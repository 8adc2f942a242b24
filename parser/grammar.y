// The grammar of LLVM IR, for Lemon. It has no conflict and no precedence declaration.
//
// Every symbol carries a Token, so that each construct keeps the offset of its first token. What `value` holds
// is said at each rule. Lists are gathered on the parser's stacks, and a list's symbol holds the mark at which
// it began. Only structural words are reserved: attributes, flags and linkages are WORDs, checked against tables.

%token_prefix GRAMMAR_
%token_type {Token}
%default_type {Token}

%include {
#include "parser/actions.h"

#define NONE ((Token){0})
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
entities ::= .
entities ::= entities entity.
entities ::= entities NODE_DEF(D) node(N). { define_node(parser, D, N, false); }
entities ::= entities NODE_DEF(D) DISTINCT node(N). { define_node(parser, D, N, true); }

entity ::= SOURCE_FILENAME EQUALS STRING(S). { parser->module->source_filename = S.value; }
entity ::= TARGET WORD(W) EQUALS STRING(S). { define_target(parser, W, S); }
entity ::= MODULE ASM strings(S). { define_module_asm(parser, 0, S); }
entity ::= MODULE ASM LPAREN phrase(P) RPAREN strings(S). { define_module_asm(parser, S.value - P.value, P); }
entity ::= LOCAL_DEF(N) TYPE parameter_type(T). { define_type(parser, N, T); }
entity ::= LOCAL_DEF(N) TYPE OPAQUE(O). { define_type(parser, N, with_value(O, 0)); }
entity ::= COMDAT_NAME(N) EQUALS COMDAT WORD(K). { define_comdat(parser, N, K); }
entity ::= ATTRIBUTES GROUP(G) EQUALS LBRACE group_attributes(A) RBRACE. { define_group(parser, G, A); }
entity ::= NODE_NAME_DEF(N) tuple(T). { define_named_metadata(parser, N, T); }
entity ::= SUMMARY_ID(N) EQUALS summary_key(K) phrase_item. { define_summary(parser, N, K); }
entity ::= use_list_order.
entity ::= USELISTORDER_BB GLOBAL(F) COMMA LOCAL(B) COMMA LBRACE indices(I) RBRACE. { define_block_order(parser, F, B, I); }

strings(A) ::= STRING(A). { A = push_item(parser, A); }
strings ::= strings STRING(S). { push_item(parser, S); }
summary_key(A) ::= KEY(A). { A = push_phrase_item(parser, A); }
summary_key(A) ::= WORD|MODULE(A) COLON(C). { A = push_flag_pair(parser, A, C); }
use_list_order ::= USELISTORDER typed_value(V) COMMA LBRACE indices(I) RBRACE. { define_use_order(parser, V, I); }
indices(A) ::= INTEGER(A). { A = push_index(parser, A); }
indices ::= indices COMMA INTEGER(I). { push_index(parser, I); }

// ---- Globals. `prefix` and the lists after a global hold marks in the stack of modifiers.

entity ::= GLOBAL_DEF(N) prefix(P) VARIABLE(K) type(T) initializer(V) properties(S). { define_variable(parser, N, P, K, T, V, S); }
entity ::= GLOBAL_DEF(N) prefix(P) VARIABLE(K) OPERAND(V) properties(S). { define_variable(parser, N, P, K, type_part(parser, V), value_part(V), S); }
entity ::= GLOBAL_DEF(N) prefix(P) ALIAS(K) type(T) COMMA aliasee(V) properties(S). { define_alias(parser, N, P, K, T, V, S); }
entity ::= DECLARE attachments(M) header(F). { finish_declaration(parser, F, M); }
entity ::= function_start body RBRACE(E). { finish_function(parser, E); }

initializer(A) ::= . { A = NONE; }
initializer(A) ::= value(A).
aliasee(A) ::= typed_value(A).
aliasee(A) ::= expression(A). { A = resolve_value(parser, 0, A); }

// Attributes come last, so `, word` is a property and a bare word is an attribute.
properties(A) ::= property_list(A).
properties(A) ::= property_list(A) attributes.
property_list(A) ::= . { A = mark_modifiers(parser); }
property_list ::= property_list COMMA property.
property_list ::= property_list COMMA WORD(W). { push_modifier(parser, with_kind(W, TOKEN_COMMA), 0, 0); }
property_list ::= property_list NEXT_ALIGNMENT(N). { push_modifier(parser, N, 0, 0); }
property_list ::= property_list NEXT_NODE_NAME(N) node_reference(R). { push_modifier(parser, N, R.value, 0); }
property_list ::= property_list DEBUG_LOCATION(R). { push_modifier(parser, with_value(with_kind(R, TOKEN_NEXT_NODE_NAME), parser->dbg), refer_to_node(parser, R), 0); }
property ::= PROPERTY(P) STRING(S). { push_modifier(parser, P, S.value, 0); }
property ::= COMDAT(C). { push_modifier(parser, C, 0, 0); }
property ::= COMDAT(C) LPAREN COMDAT_NAME(N) RPAREN. { push_modifier(parser, C, N.value, 0); }

function_start ::= DEFINE header(F) attachments(M) LBRACE. { start_function(parser, F, M); }
header(A) ::= prefix(P) result_type(T) GLOBAL(N) parameters(L) header_suffix(S). { A = define_function(parser, P, T, N, L, S); }
header_suffix(A) ::= . { A = mark_modifiers(parser); }
header_suffix ::= header_suffix attribute.
header_suffix ::= header_suffix property.
header_suffix ::= header_suffix SPACE(S). { push_modifier(parser, S, 0, 0); }
header_suffix ::= header_suffix FUNCTION_DATA(D) typed_value(V). { push_modifier(parser, D, V.value, 0); }
attachments(A) ::= . { A = mark_items(parser); }
attachments ::= attachments NODE_NAME(N) node_reference(R). { push_pair(parser, N.value, R.value); }

// `code` says whether the list ends in `...`.
parameters(A) ::= LPAREN RPAREN. { A = mark_items(parser); }
parameters(A) ::= LPAREN DOTS RPAREN. { A = with_code(mark_items(parser), true); }
parameters(A) ::= LPAREN parameter_list(L) RPAREN. { A = with_code(L, false); }
parameters(A) ::= LPAREN parameter_list(L) COMMA DOTS RPAREN. { A = with_code(L, true); }
parameter_list(A) ::= parameter(A).
parameter_list ::= parameter_list COMMA parameter.
parameter(A) ::= parameter_type(A) optional_attributes(S). { A = read_parameter(parser, A, S, NONE); }
parameter(A) ::= parameter_type(A) optional_attributes(S) LOCAL(N). { A = read_parameter(parser, A, S, N); }
parameter(A) ::= OPERAND(A). { A = read_parameter(parser, type_part(parser, A), mark_modifiers(parser), value_part(A)); }

// ---- Attributes. A function's `align` is read as one, and lifted out afterwards.

prefix(A) ::= . { A = mark_modifiers(parser); }
prefix ::= prefix attribute.
prefix ::= prefix SPACE(S). { push_modifier(parser, S, 0, 0); }
prefix ::= prefix CC INTEGER(N). { push_modifier(parser, with_kind(N, TOKEN_CC), 0, 0); }

optional_attributes(A) ::= . { A = mark_modifiers(parser); }
optional_attributes ::= optional_attributes attribute.
attributes(A) ::= attribute(A).
attributes ::= attributes attribute.
group_attributes(A) ::= . { A = mark_modifiers(parser); }
group_attributes ::= group_attributes attribute.
group_attributes ::= group_attributes WORD(W) EQUALS INTEGER(N). { push_numbered_word(parser, W, N); }
group_attributes ::= group_attributes ALIGN(W) EQUALS INTEGER(N). { push_numbered_word(parser, W, N); }

attribute(A) ::= WORD(A). { A = push_modifier(parser, A, 0, 0); }
attribute(A) ::= ALIGNMENT|DEREFERENCEABLE|GROUP(A). { A = push_modifier(parser, A, 0, 0); }
attribute(A) ::= STRING(A). { A = push_modifier(parser, A, 0, 0); }
attribute(A) ::= STRING(A) EQUALS STRING(V). { A = push_modifier(parser, A, V.value, 0); }
attribute(A) ::= ALIGN(A) LPAREN INTEGER(N) RPAREN. { A = push_numbered_word(parser, A, N); }
attribute(A) ::= WORD(A) LPAREN phrase(P) RPAREN. { A = push_modifier(parser, A, take_items(parser, P), 0); }
attribute(A) ::= WORD(A) LPAREN type(T) RPAREN. { A = push_modifier(parser, A, 0, T.value); }
attribute(A) ::= WORD(A) LPAREN type(T) range(R) RPAREN. { A = push_modifier(parser, A, take_items(parser, R), T.value); }
attribute(A) ::= WORD(A) LPAREN OPERAND(L) COMMA(C) INTEGER(H) RPAREN. { A = push_modifier(parser, A, take_items(parser, push_range(parser, value_part(L), C, H)), type_part(parser, L).value); }
range(A) ::= INTEGER(A) COMMA(C) INTEGER(H). { A = push_range(parser, A, C, H); }

// A phrase cannot start with `[` or a type, which sets it apart from a type argument. Its brackets must pair up,
// as the lexer's count of them is what bounds the stack.
%token_class phrase_token WORD|INTEGER|STRING|KEY|NEXT_KEY|FIELD|NEXT_FIELD|COMMA|COLON|BAR|CONSTANT|SUMMARY_ID|RET|ORDERING|BINARY|ALIAS|MODULE|TAIL|TYPE|VARIABLE.
phrase(A) ::= phrase_item(A).
phrase ::= phrase phrase_item.
phrase ::= phrase PRIMITIVE(T). { push_phrase_item(parser, T); }
phrase ::= phrase phrase_bracket phrase RBRACKET(T). { push_phrase_item(parser, T); }
phrase_bracket ::= LBRACKET(T). { push_phrase_item(parser, T); }
phrase_item(A) ::= phrase_token(A). { A = push_phrase_item(parser, A); }
phrase_item ::= phrase_open RPAREN(T). { push_phrase_item(parser, T); }
phrase_item ::= phrase_open phrase RPAREN(T). { push_phrase_item(parser, T); }
phrase_open(A) ::= LPAREN(A). { A = push_phrase_item(parser, A); }

// ---- Types: `value` is a TypeId. `void` and `metadata` are kept apart, since no plain value has them.

type(A) ::= INTEGER_TYPE(A). { A.value = integer_type(parser, A); }
type(A) ::= PRIMITIVE(A). { A.value = A.code; }
type(A) ::= PTR(A). { A.value = opaque_pointer_type(parser, 0); }
type(A) ::= PTR(A) SPACE(S). { A.value = opaque_pointer_type(parser, address_space_of(parser, S)); }
type(A) ::= LOCAL(A). { A.value = named_type(parser, A); }
type(A) ::= type(A) STAR. { A = typed_pointer_type(parser, A, 0); }
type(A) ::= type(A) SPACE_STAR(S). { A = typed_pointer_type(parser, A, address_space_of(parser, S)); }
type(A) ::= LBRACKET(A) INTEGER(N) X type(T) RBRACKET. { A.value = array_type(parser, N, T); }
type(A) ::= ARRAY_OPEN(A) type(T) RBRACKET. { A.value = array_type(parser, A, T); }
type(A) ::= LESS(A) INTEGER(N) X type(T) GREATER. { A.value = vector_type(parser, N, T, false); }
type(A) ::= LESS(A) VSCALE X INTEGER(N) X type(T) GREATER. { A.value = vector_type(parser, N, T, true); }
type(A) ::= LBRACE(A) RBRACE. { A.value = struct_type(parser, A, mark_items(parser), false); }
type(A) ::= LESS(A) LBRACE RBRACE GREATER. { A.value = struct_type(parser, A, mark_items(parser), true); }
type(A) ::= LBRACE(A) fields(F) RBRACE. { A.value = struct_type(parser, A, F, false); }
type(A) ::= LESS(A) LBRACE fields(F) RBRACE GREATER. { A.value = struct_type(parser, A, F, true); }
type(A) ::= type(A) parameter_types(P). { A = function_type(parser, A, P); }
type(A) ::= VOID(A) parameter_types(P). { A = function_type(parser, with_value(A, TYPE_VOID), P); }
type(A) ::= TARGET(A) LPAREN STRING(N) target_types(T) target_numbers(I) RPAREN. { A.value = target_type(parser, N, T, I); }
type(A) ::= TARGET(A) LPAREN STRING(N) target_types(T) RPAREN. { A.value = target_type(parser, N, T, mark_items(parser)); }

result_type(A) ::= type(A).
result_type(A) ::= VOID(A). { A.value = TYPE_VOID; }
parameter_type(A) ::= type(A).
parameter_type(A) ::= METADATA(A). { A.value = TYPE_METADATA; }

fields(A) ::= type(A). { A = push_field_type(parser, A); }
fields ::= fields COMMA type(T). { push_field_type(parser, T); }
parameter_types(A) ::= LPAREN RPAREN. { A = mark_items(parser); }
parameter_types(A) ::= LPAREN DOTS RPAREN. { A = with_code(mark_items(parser), true); }
parameter_types(A) ::= LPAREN parameter_type_list(L) RPAREN. { A = with_code(L, false); }
parameter_types(A) ::= LPAREN parameter_type_list(L) COMMA DOTS RPAREN. { A = with_code(L, true); }
parameter_type_list(A) ::= parameter_type(A). { A = push_parameter_type(parser, A); }
parameter_type_list ::= parameter_type_list COMMA parameter_type(T). { push_parameter_type(parser, T); }
target_types(A) ::= . { A = mark_items(parser); }
target_types ::= target_types COMMA result_type(T). { push_item(parser, T); }
target_numbers(A) ::= COMMA INTEGER(I). { A = push_index(parser, I); }
target_numbers ::= target_numbers COMMA INTEGER(I). { push_index(parser, I); }

// ---- Values. A `value` is a literal that waits for its type; a `typed_value` holds a Value.

%token_class atom LOCAL|GLOBAL|INTEGER|FLOAT|CONSTANT|BYTES.
typed_value(A) ::= OPERAND(A). { A.value = resolve_operand(parser, A); }
typed_value(A) ::= type(A) atom(V). { A = resolve_value(parser, A.value, V); }
typed_value(A) ::= type(A) compound(V). { A = resolve_value(parser, A.value, V); }
typed_values(A) ::= typed_value(A). { A = push_item(parser, A); }
typed_values ::= typed_values COMMA typed_value(V). { push_item(parser, V); }
elements(A) ::= . { A = mark_items(parser); }
elements(A) ::= typed_values(A).

value(A) ::= atom(A).
value(A) ::= compound(A).
compound(A) ::= expression(A).
compound(A) ::= LBRACKET(A) elements(E) RBRACKET. { A.value = take_constants(parser, A, E); }
compound(A) ::= LBRACE(A) elements(E) RBRACE. { A.value = take_constants(parser, A, E); }
compound(A) ::= LESS(A) typed_values(E) GREATER. { A.value = take_constants(parser, A, E); }
compound(A) ::= LESS(A) LBRACE RBRACE GREATER. { A = with_code(A, true); }
compound(A) ::= LESS(A) LBRACE typed_values(E) RBRACE GREATER. { A = with_code(with_value(A, take_constants(parser, A, E)), true); }
compound(A) ::= LIST_CONSTANT(A) LPAREN typed_values(E) RPAREN. { A.value = take_constants(parser, A, E); }
compound(A) ::= FUNCTION_WRAPPER(A) GLOBAL(F). { A.value = refer_to_global(parser, 0, F); }
compound(A) ::= BLOCKADDRESS(A) LPAREN GLOBAL(F) COMMA LOCAL(B) RPAREN. { A.value = refer_to_block(parser, F, B); }
compound(A) ::= asm_flags(A) STRING(T) COMMA STRING(C). { A = with_extra(with_value(A, T.value), C.value); }
asm_flags(A) ::= ASM(A).
asm_flags(A) ::= asm_flags(A) WORD|UNWIND(W). { A.code |= asm_flag(parser, W); }

// An expression knows its own type, so `value` is a Value already.
expression(A) ::= CAST(A) LPAREN typed_value(V) TO type(T) RPAREN. { A = cast_expression(parser, A, V, T); }
expression(A) ::= BINARY|LIST(A) flags(F) LPAREN typed_values(V) RPAREN. { A = plain_expression(parser, A, F, V); }
expression(A) ::= AGGREGATE(A) LPAREN typed_values(V) COMMA indices(I) RPAREN. { A = aggregate_expression(parser, A, V, I); }
expression(A) ::= GEP(A) flags(F) inrange(R) LPAREN type(T) gep_operands(V) RPAREN. { A = gep_expression(parser, A, F, R, T, V); }
inrange(A) ::= . { A = NONE; }
inrange(A) ::= INRANGE(A) LPAREN INTEGER(L) COMMA INTEGER(H) RPAREN. { A.value = inrange_bounds(parser, L, H); }
gep_operands(A) ::= COMMA typed_value(V). { A = with_extra(push_item(parser, V), 0); }
gep_operands ::= gep_operands COMMA typed_value(V). { push_item(parser, V); }
gep_operands(A) ::= gep_operands(A) COMMA INRANGE typed_value(V). { A.extra = push_item(parser, V).value - A.value; }

// `value` holds the flags, and `code` a predicate or an atomicrmw operation, which may be spelled like an opcode.
flags(A) ::= . { A = NONE; }
flags(A) ::= flags(A) WORD|CONSTANT|BINARY(W). { A = add_flag(parser, A, W); }

// ---- Function bodies. An instruction is gathered in the parser, and added once its last part has been read.

body ::= .
body ::= body KEY(L). { start_block(parser, L); }
body ::= body instruction. { add_instruction(parser, NONE); }
body ::= body LOCAL_DEF(N) instruction. { add_instruction(parser, N); }
body ::= body RECORD(R) LPAREN metadata_list RPAREN. { add_debug_record(parser, R); }
body ::= body use_list_order.

instruction ::= instruction NEXT_ALIGNMENT(N). { set_alignment(parser, N); }
instruction ::= instruction NEXT_SPACE(S). { set_alloca_space(parser, S); }
instruction ::= instruction DEBUG_LOCATION(R). { parser->inst.debug_location = refer_to_node(parser, R); }
instruction ::= instruction NEXT_NODE_NAME(N) NODE_ID(R). { attach_metadata(parser, N, refer_to_node(parser, R)); }
instruction ::= instruction NEXT_NODE_NAME(N) node(R). { attach_metadata(parser, N, inline_node(parser, R)); }
instruction ::= instruction ORDERING(O). { set_ordering(parser, O); }
instruction ::= instruction SYNCSCOPE LPAREN STRING(S) RPAREN. { set_sync_scope(parser, S); }

instruction ::= BARE(O). { begin_instruction(parser, O, NONE, 0); }
instruction ::= RET(O) VOID. { begin_instruction(parser, O, NONE, 0); }
instruction ::= RET(O) typed_value(V). { begin_unary(parser, O, NONE, V, 0); }
instruction ::= LIST(O) flags(F) typed_values. { begin_instruction(parser, O, F, 0); }
instruction ::= BINARY(O) flags(F) typed_value(L) COMMA value(R). { begin_binary(parser, O, F, L, R); }
instruction ::= CAST(O) flags(F) typed_value(V) TO type(T). { begin_unary(parser, O, F, V, T.value); }
instruction ::= VA_ARG(O) typed_value(V) COMMA type(T). { begin_unary(parser, O, NONE, V, T.value); }
instruction ::= LOAD(O) flags(F) type(T) COMMA typed_value(V). { begin_unary(parser, O, F, V, T.value); }
instruction ::= ALLOCA(O) flags(F) type(T). { begin_alloca(parser, O, F, T, NONE); }
instruction ::= ALLOCA(O) flags(F) type(T) COMMA typed_value(N). { begin_alloca(parser, O, F, T, N); }
instruction ::= GEP(O) flags(F) type(T) COMMA typed_values. { begin_gep(parser, O, F, T); }
instruction ::= AGGREGATE(O) typed_values COMMA indices(I). { begin_aggregate(parser, O, I); }
instruction ::= SWITCH(O) typed_value(V) COMMA typed_value(D) LBRACKET cases RBRACKET. { begin_switch(parser, O, V, D); }
instruction ::= INDIRECTBR(O) first_operand COMMA LBRACKET elements RBRACKET. { begin_instruction(parser, O, NONE, 0); }
instruction ::= phi.
instruction ::= phi_head.
instruction ::= landingpad.
instruction ::= PAD(O) WITHIN pad LBRACKET plain_arguments RBRACKET. { begin_pad(parser, O); }
instruction ::= CATCHSWITCH(O) WITHIN pad LBRACKET typed_values RBRACKET unwind(U). { begin_instruction(parser, O, U, 0); }
instruction ::= CATCHRET(O) FROM pad TO first_operand. { begin_instruction(parser, O, NONE, 0); }
instruction ::= CLEANUPRET(O) FROM pad unwind. { begin_instruction(parser, O, NONE, 0); }
instruction ::= CALL(O) call_site(F). { begin_call(parser, O, F, WORD_NONE); }
instruction ::= TAIL(T) CALL(O) call_site(F). { begin_call(parser, O, F, (Word)T.code); }
instruction ::= INVOKE(O) call_site(F) TO first_operand UNWIND first_operand. { begin_call(parser, O, F, WORD_NONE); }
instruction ::= CALLBR(O) call_site(F) TO first_operand LBRACKET elements RBRACKET. { begin_call(parser, O, F, WORD_NONE); }

first_operand ::= typed_value(V). { push_item(parser, V); }
cases ::= .
cases ::= cases typed_value(V) COMMA typed_value(B). { push_pair(parser, V.value, B.value); }
phi_head ::= PHI(O) flags(F) type(T). { begin_instruction(parser, O, F, T.value); }
phi ::= phi_head LBRACKET value(V) COMMA LOCAL(B) RBRACKET. { add_incoming(parser, V, B); }
phi ::= phi COMMA LBRACKET value(V) COMMA LOCAL(B) RBRACKET. { add_incoming(parser, V, B); }
landingpad ::= LANDINGPAD(O) type(T). { begin_instruction(parser, O, NONE, T.value); }
landingpad ::= landingpad CLEANUP. { parser->inst.operation = WORD_cleanup; }
landingpad ::= landingpad CLAUSE(C) typed_value(V). { add_clause(parser, C, V); }
pad ::= value(V). { push_item(parser, resolve_value(parser, TYPE_TOKEN, V)); }
unwind(A) ::= UNWIND TO WORD(W). { A = unwind_to_caller(parser, W); }
unwind(A) ::= UNWIND first_operand. { A = with_code(NONE, WORD_unwind); }

// `value` holds the call's flags.
call_site(A) ::= prefix(P) result_type(T) value(C) LPAREN arguments(L) RPAREN optional_attributes(S) bundles(B). { A = read_call_site(parser, P, T, C, L, S, B); }
arguments(A) ::= . { A = NONE; }
arguments(A) ::= DOTS(A).
arguments(A) ::= argument_list. { A = NONE; }
arguments(A) ::= argument_list COMMA DOTS(D). { A = D; }
plain_arguments ::= .
plain_arguments ::= argument_list.
argument_list ::= argument.
argument_list ::= argument_list COMMA argument.
argument ::= typed_value(V). { push_argument(parser, V.value, 0); }
argument ::= type(T) attributes(S) value(V). { push_attributed_argument(parser, T, S, V); }
argument ::= METADATA metadata(M). { push_argument(parser, wrap_as_metadata(parser, M), 0); }

// `value` is a list of tags and counts.
bundles(A) ::= . { A = NONE; }
bundles(A) ::= LBRACKET(A) bundle_list RBRACKET. { A.value = take_bundles(parser); }
bundle_list ::= bundle.
bundle_list ::= bundle_list COMMA bundle.
bundle ::= bundle_tag(T) LPAREN plain_arguments RPAREN. { add_bundle(parser, T); }
bundle_tag(A) ::= STRING(A). { A.extra = parser->items.count; }

// ---- Metadata. A `node` waits on the stack of items from the mark in `extra`, until its place is known.

node_reference(A) ::= NODE_ID(A). { A.value = refer_to_node(parser, A); }
node_reference(A) ::= node(A). { A.value = inline_node(parser, A); }
metadata(A) ::= node_reference(A).
metadata(A) ::= NODE_STRING|CONSTANT(A). { A.value = metadata_literal(parser, A); }
metadata(A) ::= typed_value(A).
metadata_list(A) ::= metadata(A). { A = push_item(parser, A); }
metadata_list ::= metadata_list COMMA metadata(M). { push_item(parser, M); }

tuple(A) ::= TUPLE_OPEN(A) RBRACE. { A.extra = parser->items.count; }
tuple(A) ::= TUPLE_OPEN(A) metadata_list(L) RBRACE. { A.extra = L.value; }
node(A) ::= tuple(A).
node(A) ::= NODE_OPEN(A) RPAREN. { A = open_node(parser, A); }
node(A) ::= keyed_node(A) RPAREN.
node(A) ::= listed_node(A) RPAREN.

// A token class in each rule saves a reduction for each field.
%token_class flag_token WORD|INTEGER.
%token_class field_token NODE_ID|NODE_STRING|STRING|CONSTANT.
keyed_node(A) ::= NODE_OPEN(A) FIELD(F). { A = add_short_field(parser, open_node(parser, A), F); }
keyed_node(A) ::= NODE_OPEN(A) KEY(K) flag_token(V). { A = add_field(parser, open_node(parser, A), K, V); }
keyed_node(A) ::= NODE_OPEN(A) KEY(K) field_token(V). { A = add_field(parser, open_node(parser, A), K, V); }
keyed_node(A) ::= NODE_OPEN(A) KEY(K) compound_field(V). { A = add_field(parser, open_node(parser, A), K, V); }
keyed_node(A) ::= keyed_node(A) NEXT_FIELD(F). { A = add_short_field(parser, A, F); }
keyed_node(A) ::= keyed_node(A) NEXT_KEY(K) flag_token(V). { A = add_field(parser, A, K, V); }
keyed_node(A) ::= keyed_node(A) NEXT_KEY(K) field_token(V). { A = add_field(parser, A, K, V); }
keyed_node(A) ::= keyed_node(A) NEXT_KEY(K) compound_field(V). { A = add_field(parser, A, K, V); }
compound_field(A) ::= node(A). { A = resolved(A, inline_node(parser, A)); }
compound_field(A) ::= typed_value(A). { A = resolved(A, A.value); }
compound_field(A) ::= flag_list(A). { A = resolved(A, make_value(VALUE_FLAGS, take_items(parser, A))); }
compound_field(A) ::= LBRACE(A) metadata_list(L) RBRACE. { A = resolved(A, inline_node(parser, with_extra(A, L.value))); }
compound_field(A) ::= LBRACE(A) RBRACE. { A = resolved(A, inline_node(parser, with_extra(A, parser->items.count))); }
flag_list(A) ::= flag_token(A) BAR flag_token(F). { A = push_flag_pair(parser, A, F); }
flag_list ::= flag_list BAR flag_token(F). { push_phrase_item(parser, F); }

listed_node(A) ::= NODE_OPEN(A) listed_operand(V). { A = add_operand(parser, open_node(parser, A), V); }
listed_node(A) ::= listed_node(A) COMMA listed_operand(V). { A = add_operand(parser, A, V); }
listed_operand(A) ::= flag_token(A).
listed_operand(A) ::= metadata(A). { A = resolved(A, A.value); }
