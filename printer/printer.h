// The printer's state and parts. Private to printer/.
#ifndef IRTX_PRINTER_PRINTER_H
#define IRTX_PRINTER_PRINTER_H

#include "ir/flow.h"
#include "printer/print.h"

typedef enum { NUMBERS_UNDECIDED, NUMBERS_WRITTEN, NUMBERS_LEFT_OUT } NumberStyle;

typedef struct {
    const Module *module;
    Output *output;
    const Global *function; // the one being printed
    FlowGraph graph;
    uint32_t next_use_list_order;
    bool *is_printed_attribute; // by AttributeId
    // LLVM 9 and older leave the numbers of parameters out, and 8 and older those of labels.
    NumberStyle parameter_numbers, label_numbers;

    // The numbers of unnamed values.
    uint32_t *local_numbers; // by position in the function
    Map global_numbers;
    Map block_numbers; // in each function that a blockaddress names

    // A module has few distinct types and sets of attributes, and uses a name many times, so each is spelled once.
    Text *type_texts;   // by TypeId
    IdVector set_texts; // by AttributeSet: the index in `texts` of its attributes, each behind a space
    Map comment_texts;  // from an AttributeSet to the index in `texts` of its comment
    VECTOR(Text) texts; // from index 1
    uint8_t *spellings; // by Symbol: a Spelling, or 0
    IdVector globals_by_kind[GLOBAL_FUNCTION + 1];
} Printer;

static inline void print_string(Printer *printer, const char *string) {
    put_string(printer->output, string);
}
static inline void print_char(Printer *printer, char character) {
    put_char(printer->output, character);
}

static inline Text spelled_type(Printer *printer, TypeId type) {
    if (!printer->type_texts[type].data)
        printer->type_texts[type] = type_text(printer->module, type);
    return printer->type_texts[type];
}
static inline void print_type(Printer *printer, TypeId type) {
    put_slice(printer->output, spelled_type(printer, type));
}

// The number of an unnamed value of the function being printed.
static inline uint32_t local_number(const Printer *printer, Value local) {
    return printer->local_numbers[flow_position(&printer->graph, local)];
}

// `prefix` has `size` bytes.
static inline void print_number_after(Printer *printer, const char *prefix, size_t size, uint64_t number) {
    char *to = output_reserve(printer->output, size + NUMBER_ROOM);
    memcpy(to, prefix, size);
    output_commit(printer->output, write_number(to + size, number));
}

// A word and a space, or nothing for WORD_NONE.
static inline void print_word(Printer *printer, Word word) {
    if (!word)
        return;
    print_string(printer, word_table[word].name);
    print_char(printer, ' ');
}

// printer.c
void start_printer(Printer *printer, const Module *module, Output *output);
void free_printer(Printer *printer);

// Prints the items in turn. `starts`, which it frees, may cut them into shares for several threads; see ir/shares.h.
void print_items(Printer *printer, const IdVector *items, void (*print)(Printer *printer, Value item), IdVector starts);

// values.c
void print_name(Printer *printer, Symbol name); // without its sigil
void print_quoted(Printer *printer, Symbol string);
void print_value(Printer *printer, Value value);
void print_typed_value(Printer *printer, Value value);
void print_typed_values(Printer *printer, const Value *values, uint32_t count);
void print_operation(Printer *printer, const Inst *inst); // the opcode, the flags and the predicate, and a space
void print_indices(Printer *printer, ListId indices);

// attributes.c
void print_attributes(Printer *printer, AttributeSet set);         // each with a space before it
void print_leading_attributes(Printer *printer, AttributeSet set); // each with a space after it
void print_convention(Printer *printer, const Signature *signature);
void print_attribute_comment(Printer *printer, AttributeSet set);
void print_groups(Printer *printer);

// metadata.c
void print_metadata(Printer *printer, Value value);
void print_attachments(Printer *printer, ListId attachments, const char *separator);
void print_all_metadata(Printer *printer);

// instructions.c
void print_instruction(Printer *printer, Value value);

// functions.c
void print_block_of(Printer *printer, Value function, Value block);
void number_locals(Printer *printer, const Global *function);
void print_function(Printer *printer, Value function);

// module.c
void print_linkage(Printer *printer, const Global *global);
void print_placement(Printer *printer, const Global *global, const char *separator);
void print_use_list_order(Printer *printer, const UseListOrder *order);

#endif
