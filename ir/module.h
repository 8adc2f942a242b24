// A module and the handles into it. Every record lives in a pool of the module and never moves, so both handles
// and pointers to records stay good while the module is edited. Handle 0 always means "none".
#ifndef IRTX_IR_MODULE_H
#define IRTX_IR_MODULE_H

#include "ir/dialect/versions.h"
#include "ir/symbols.h"
#include "ir/words.h"
#include "support/diagnostic.h"
#include "support/interner.h"

// How deep types, constants and inline metadata may nest. Code may recurse this deep, and no deeper.
#define MAX_NESTING 1000

// A byte of one of the module's sources, which are numbered through as if they stood in a row. So a place in the
// first source is also its offset there.
typedef uint32_t Place;
#define NO_PLACE UINT32_MAX

typedef struct {
    Source source;
    Place start;
} PlacedSource;

// Gets back the text of a source that has only its name and its size left, for a diagnostic. It gives NULL if it
// cannot.
typedef struct {
    const char *(*reread)(void *data, const Source *source);
    void *data;
} Rereader;

typedef enum {
    POINTERS_UNSEEN, // the text spells no pointer type; new pointers are typed, which every LLVM reads
    POINTERS_TYPED,
    POINTERS_OPAQUE,
} PointerStyle;

// Whom a module is for. See ir/dialect/dialect.h.
typedef struct {
    Versions versions;
    PointerStyle pointers;
    // The text had a spelling that the IR does not keep, such as a number on a parameter, which no older version
    // reads. 0 if it had none.
    Version spelled_from;
} ODD_SIZED Dialect;

// Something in a module that not every version reads.
typedef struct {
    Versions versions; // that do
    Place place;
    const char *name;   // for a message
    const char *advice; // what to write for the others; may be empty
} Construct;

// A construct that only the text shows, such as a gap in the numbering.
typedef struct {
    unsigned form; // a SyntaxForm
    Construct construct;
} TextForm;

typedef uint32_t TypeId;
typedef uint32_t ListId; // a hash-consed list of handles: equal lists have one id (but see list_add); 0 is empty
typedef ListId AttributeSet;

// An operand: a tag in the low four bits, and an index or a number above them.
typedef uint32_t Value;

typedef enum {
    VALUE_CONSTANT,    // a Constant; the whole value 0 is no value, and `null` in metadata
    VALUE_GLOBAL,      // a Global
    VALUE_LOCAL,       // an Inst: an instruction, an argument or a block
    VALUE_NODE,        // a metadata Node
    VALUE_NODE_STRING, // !"text": a Symbol
    // The rest are literals. They stand only in metadata fields, in attributes' arguments and in phrases.
    VALUE_NUMBER,      // an unsigned number below 2^28
    VALUE_WIDE_NUMBER, // any other number: the Symbol of its spelling
    VALUE_TERM,        // a Term, such as DW_TAG_member or true
    VALUE_WORD,        // a Symbol that is printed bare: a word that is no term, or punctuation in a phrase
    VALUE_STRING,      // "text": a Symbol
    VALUE_FLAGS,       // A | B: a ListId of terms, words and numbers
} ValueTag;

static inline Value make_value(ValueTag tag, uint32_t index) {
    return index << 4 | tag;
}
static inline ValueTag value_tag(Value value) {
    return (ValueTag)(value & 15);
}
static inline uint32_t value_index(Value value) {
    return value >> 4;
}

// Constants and the addresses of globals.
static inline bool value_is_constant(Value value) {
    return value && value_tag(value) <= VALUE_GLOBAL;
}

// What a symbol's entry holds: the global and the type with that name, and the row that it names in each table.
// Classes 0 and 1 belong to the lexer, and BINDING_LOCAL to the parser.
typedef enum { BINDING_LOCAL, BINDING_GLOBAL, BINDING_TYPE } Binding;
enum { CLASS_WORD = 2, CLASS_ATTRIBUTE, CLASS_NODE_KIND };

typedef struct {
    const uint32_t *items;
    uint32_t count;
} List;

typedef struct {
    Value first_constant; // the first constant that was made with this list as its operands; a shortcut past the hash
                          // table
    uint32_t count;
    uint32_t items[];
} ListRecord;

typedef struct Type Type;
typedef struct Constant Constant;
typedef struct Attribute Attribute;
typedef struct Global Global;
typedef struct Inst Inst;
typedef struct CallSite CallSite;
typedef struct Node Node;
typedef struct DataLayout DataLayout;
typedef struct Damage Damage;

// Text that irtx keeps but gives no meaning, such as a summary entry or the arguments of an unknown attribute: a list
// of numbers, words, strings and punctuation.
typedef ListId Phrase;

typedef struct {
    Phrase properties; // LLVM 23: module asm(target_cpu: "x")
    ListId strings;    // Symbols
    bool is_listed;    // each string stands on a line of its own, as LLVM 23 prints them
} ModuleAsm;

typedef struct {
    Symbol name;
    Word kind;
} Comdat;

typedef struct {
    uint32_t number;
    AttributeSet attributes;
    AttributeSet meaningful; // see FOR_EACH_MEANINGFUL_ATTRIBUTE
    Place place;
} AttributeGroup;

typedef struct {
    Symbol name;
    ListId nodes;
    Place place;
} NamedMetadata;

typedef struct {
    Value function; // 0 at module level
    Value value;    // for uselistorder_bb, the block's blockaddress
    bool is_for_block;
    ListId indices;
    Place place;
} UseListOrder;

typedef struct {
    uint32_t number;
    Phrase phrase;
} SummaryEntry;

typedef struct Module {
    Context *context;
    const char *name;
    VECTOR(PlacedSource) sources;
    Rereader rereader; // may be empty
    Dialect dialect;   // all versions, unless the module is meant for fewer; module_dialect() looks at its contents too
    VECTOR(TextForm) text_forms; // of the text that was parsed: the first of each form in each function

    // What is printed, in order.
    Symbol source_filename, data_layout, triple;
    VECTOR(ModuleAsm) asms;
    IdVector named_types;
    VECTOR(Comdat) comdats;
    IdVector global_order; // variables, aliases, ifuncs and functions; walk it with FOR_EACH_GLOBAL
    VECTOR(UseListOrder) use_list_orders;
    VECTOR(AttributeGroup) groups;
    VECTOR(NamedMetadata) named_metadata;
    IdVector node_order; // the numbered nodes
    VECTOR(SummaryEntry) summary;

    DataLayout *layout; // the parsed `data_layout`, or LLVM's defaults if there is none
    Damage *damage;     // NULL unless it was read under a log; see ir/damage.h

    Interner interner;
    POOL(ListRecord *) lists;
    POOL(Type) types;
    POOL(Constant) constants;
    POOL(Attribute) attributes;
    POOL(Global) globals;
    POOL(Inst) insts;
    POOL(CallSite) call_sites;
    POOL(Node) nodes;
    HashIndex list_index, type_index, constant_index, attribute_index;
    Map group_by_number;    // to the index in `groups`, plus 1
    Map group_by_contents;  // to the set that refers to the group
    Map group_members;      // from a group's contents and an attribute's name to the attribute
    IdVector unknown_flags; // lists of Symbols; see flags_unknown_words()
    Map list_capacities;    // see list_append_in_place()
    Map last_name_suffixes; // see unused_name()
    uint64_t next_group_number, next_node_number;
    bool can_copy_groups; // edits that copy them were found to stay within their limit
    bool types_are_settled;
} Module;

// An empty module. `name` is printed as its ModuleID, and must last as long as it does.
Module *module_create(Context *context, const char *name);

// The same module for another thread, which allocates and fails in its own context. Nothing may write to the module
// while it is in use, nor work out a type's layout.
static inline Module module_view(const Module *module, Context *context) {
    Module view = *module;
    view.context = context;
    view.rereader = (Rereader){0};
    return view;
}

// Gives the place of the source's first byte. The text must last as long as the module.
Place module_add_source(Module *module, Source source);

// The index in `sources` of the one that holds a place, which is not NO_PLACE.
uint32_t place_source_index(const Module *module, Place place);

// The source that holds a place, and the offset in it. NO_PLACE has NO_OFFSET, and a source only if there is just one.
// So has a place whose text is gone for good.
const Source *place_source(const Module *module, Place place, uint32_t *offset);

// All take NO_PLACE too. A warning fails if warnings are errors, but not under a log (support/log.h).
PRINTF_LIKE(3) _Noreturn void module_fail(const Module *module, Place place, const char *format, ...);
PRINTF_LIKE(3) void module_warn(const Module *module, Place place, const char *format, ...);

// An error that leaves the module fit to go on with. It fails unless there is a log.
PRINTF_LIKE(3) void module_error(const Module *module, Place place, const char *format, ...);

// Adds a note to the error or warning that is reported next.
PRINTF_LIKE(3) void module_note(const Module *module, Place place, const char *format, ...);

// For whoever edits the module: its use-list orders and its summary describe it as it was read.
static inline void module_drop_descriptions(Module *module) {
    module->use_list_orders.count = 0;
    module->summary.count = 0;
}

static inline bool has_opaque_pointers(const Module *module) {
    return module->dialect.pointers == POINTERS_OPAQUE;
}

static inline SymbolEntry *symbol_entry(const Module *module, Symbol symbol) {
    return interner_entry(&module->interner, symbol);
}

// The text of symbol 0 is empty.
static inline Text symbol_text(const Module *module, Symbol symbol) {
    const SymbolEntry *entry = symbol_entry(module, symbol);
    return (Text){entry->data, entry->size};
}

static inline bool symbol_is(const Module *module, Symbol symbol, const char *string) {
    return text_is(symbol_text(module, symbol), string);
}

static inline Symbol symbol_of(Module *module, const char *string) {
    return intern_copy(&module->interner, text_of(string));
}

// For a name in a constant table with a SPARE_ROW, before the lexer starts. It is not copied.
static inline Symbol symbol_in_place(Module *module, const char *name) {
    return intern_slice(&module->interner, text_of(name), false);
}

// A NUL-terminated copy, for a message.
static inline const char *symbol_string(const Module *module, Symbol symbol) {
    return arena_string(module->context, symbol_text(module, symbol));
}

// `name`, or if a global or a type (by `binding`) has that, a free one of NAME.1, NAME.2, ...
Symbol unused_name(Module *module, Symbol name, Binding binding);

ListId list_intern(Module *module, const uint32_t *items, uint32_t count);
ListId list_append(Module *module, ListId list, uint32_t item);

// Adds a list that list_intern() will not find.
ListId list_add(Module *module, const uint32_t *items, uint32_t count);

// Appends in amortised constant time. The result is as from list_add(), and must have one holder: the next append
// may change it and not give a new one.
ListId list_append_in_place(Module *module, ListId list, uint32_t item);

static inline List list_of(const Module *module, ListId list) {
    const ListRecord *record = *pool_at(&module->lists, list);
    return (List){record->items, record->count};
}

static inline bool list_holds(const Module *module, ListId list, const uint32_t *items, uint32_t count) {
    List held = list_of(module, list);
    uint32_t same = 0;
    while (held.count == count && same < count && held.items[same] == items[same])
        same++;
    return held.count == count && same == count;
}

// Reads a number that is written as one. False if `value` is none, or does not fit in 64 bits.
bool value_as_number(const Module *module, Value value, int64_t *number);
Value number_value(Module *module, int64_t number);

#endif
