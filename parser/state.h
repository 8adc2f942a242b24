// The parser's state, and the two stacks on which it gathers lists. Private to parser/.
#ifndef IRTX_PARSER_STATE_H
#define IRTX_PARSER_STATE_H

#include "ir/dialect/dialect.h"
#include "ir/verify/rules.h"
#include "lexer/stream.h"
#include "parser/nonterminals.h"
#include "parser/parse.h"

enum { SMALL_NUMBERS = 256 };

// Maps the numbers in names to handles. An array serves the numbers that a text of this size could reach by
// counting up, and a hash table the rest.
typedef struct {
    IdVector dense;
    Map sparse;
} NumberTable;

typedef enum {
    MODIFIER_WORD,            // nounwind, internal, byval(i32), memory(read)
    MODIFIER_STRING,          // "key" or "key"="value"
    MODIFIER_GROUP,           // #0
    MODIFIER_ALIGNMENT,       // align 4
    MODIFIER_DEREFERENCEABLE, // dereferenceable(4), where the lexer has joined it
    MODIFIER_ADDRESS_SPACE,   // addrspace(1)
    MODIFIER_CONVENTION,      // cc 10
    MODIFIER_PROPERTY,        // section "name"
    MODIFIER_COMDAT,          // comdat or comdat($name)
    MODIFIER_FUNCTION_DATA,   // personality ptr @f
    MODIFIER_COMMA_WORD,      // , no_sanitize_address
    MODIFIER_COMMA_ALIGNMENT, // , align 4
    MODIFIER_ATTACHMENT,      // , !dbg !0
} ModifierKind;

// Something that stands before or after a global, a parameter or a call. The grammar only collects these. What each
// means, and whether it is allowed, is decided when the whole construct has been read.
typedef struct {
    Token token; // its word, its key or its number
    union {
        struct {
            Phrase arguments; // what a word has in parentheses: these, a type, or both
            TypeId type;
        };
        Symbol string; // of a string attribute or a property, or the name of a comdat
        Value data;    // of MODIFIER_FUNCTION_DATA
        struct {
            Symbol kind;
            Value node;
        } attachment;
    };
    ModifierKind kind;
} Modifier;

typedef struct {
    Value function;
    Name label;
    Value block; // found at the end, since the function may come later
} BlockReference;

// A global that is used before its definition, with a type that another use or the definition contradicts.
typedef struct {
    Value global;
    TypeId type;
    Place place;
} DisputedUse;

typedef struct {
    Module *module;
    Context *context;
    TargetOverrides overrides;
    const char *text;
    size_t text_size;
    Symbol first_text_symbol; // those below it are the words that irtx knows
    const Token *bad_token;   // the lexer's error, reported when the parser gets there
    void *stack;              // the grammar's
    Place entity_start;       // of the top-level entity that is being read

    IdVector items; // a stack of the lists that are being read: values, types, symbols or numbers
    VECTOR(Modifier) modifiers;
    IdVector argument_sets; // of the function or the call that is being read
    IdVector bundles;       // of that call: tag, operand count, ...
    VECTOR(Name) parameter_names;

    NumberTable type_numbers, global_numbers, local_numbers, node_numbers;
    uint64_t next_global_number, next_local_number;
    IdVector comdat_definitions; // by Symbol: its place, plus 1
    Map early_comdat_uses, named_metadata_by_name;
    VECTOR(IdVector) named_nodes; // what each of Module.named_metadata lists so far
    VECTOR(BlockReference) block_references;
    IdVector block_addresses;
    Map block_reference_by_name;
    VECTOR(DisputedUse) disputed_uses;
    bool takes_shortcuts; // see shortcuts.c
    bool has_definitions;
    bool has_late_types;               // a struct is defined after some use of it that is not in another type
    uint32_t last_noted[SYNTAX_COUNT]; // see note_text_form()

    Value function;       // the one whose body is being read
    uint32_t first_local; // bindings to records below this index are left from earlier functions
    uint32_t undefined_locals;
    Value last;           // the argument, block or instruction that was added last
    bool is_in_block;     // the last block has no terminator yet
    Inst inst;            // the one that is being read; its operands are in `items`
    IdVector attachments; // of that instruction, or of a global: kind, node, ...

    // Small constants and plain attributes are met so often that they get tables in front of the hash tables.
    Value small_integers[TYPE_I64 - TYPE_I1 + 1][SMALL_NUMBERS]; // half of them are negative
    Value recent_keywords[64];
    AttributeId alignments[SMALL_NUMBERS], dereferenceables[SMALL_NUMBERS];

    TypeId recent_arrays[SMALL_NUMBERS]; // by a hash of the element and the length

    Map read_attributes; // those with arguments, by their phrase or type and their kind
    Map decoded_words, warned_words;
    Value empty_expression;
    CheckedShapes checked_shapes;

    // Interning pauses the lexer's thread, so the punctuation and the long numbers in phrases are cached.
    Value punctuation[128];
    Map large_numbers;

    // For errors, and for going on after them.
    VECTOR(Token) line_tokens;
    bool has_syntax_error, has_naming_error; // the error being reported is one that no missing type can cause
    Place restart_place;                     // where the parser last went on after an error, or 0
    bool has_dropped_type;
    Place guessed_pointee_in; // the start of the last entity in which a pointee could not be known
    IdVector doubtful_errors; // the numbers in the log of those that one can
    Map excused_names;

    TokenStream stream; // last, to keep the lexer's thread off the cache lines that the parser writes
} Parser;

// Fails with an error at a token, or at anything else that has a `place`.
#define reject_at(parser, culprit, ...) module_fail((parser)->module, (culprit).place, __VA_ARGS__)

// The start of a list that is still empty.
static inline ItemMark mark_items(const Parser *parser) {
    return (ItemMark){parser->items.count};
}
static inline ModifierMark mark_modifiers(const Parser *parser) {
    return (ModifierMark){parser->modifiers.count};
}

// A push returns the mark of what it pushed, so that the first push starts a list.
static inline ItemMark push_item(Parser *parser, uint32_t item) {
    vector_push(parser->context, &parser->items, item);
    return (ItemMark){parser->items.count - 1};
}

static inline void push_pair(Parser *parser, uint32_t first, uint32_t second) {
    vector_push(parser->context, &parser->items, first);
    vector_push(parser->context, &parser->items, second);
}

static inline ModifierMark push_modifier(Parser *parser, Modifier modifier) {
    vector_push(parser->context, &parser->modifiers, modifier);
    return (ModifierMark){parser->modifiers.count - 1};
}

// Pops the items from a mark on. They can be read until the next push.
static inline List pop_items(Parser *parser, ItemMark start) {
    List items = {parser->items.items + start.index, parser->items.count - start.index};
    parser->items.count = start.index;
    return items;
}

// Pops them into a list of the module.
static inline ListId take_items(Parser *parser, ItemMark start) {
    List items = pop_items(parser, start);
    return list_intern(parser->module, items.items, items.count);
}

static inline Word word_of(const Parser *parser, Token token) {
    return symbol_entry(parser->module, token.value)->classes[CLASS_WORD];
}

// The text of an integer token with CODE_SPELLED.
static inline Text spelled_integer(const Parser *parser, Token token) {
    return (Text){parser->text + token.place, token.value};
}

#endif
