// The printer's state and parts. Private to printer/.
#ifndef IRTX_PRINTER_PRINTER_H
#define IRTX_PRINTER_PRINTER_H

#include "ir/flow.h"
#include "printer/print.h"

typedef struct {
    Module *module;
    Output *output;
    const Global *function; // the one being printed
    bool *is_numbered;      // by global: whether its locals have their final numbers
    VECTOR(Text) set_texts; // by AttributeSet: its spelling, with a space before each attribute
    Map used_groups;
    FlowGraph graph;
    uint32_t next_use_list_order;
} Printer;

static inline void print_string(Printer *printer, const char *string) {
    put_string(printer->output, string);
}
static inline void print_char(Printer *printer, char character) {
    put_char(printer->output, character);
}
static inline void print_type(Printer *printer, TypeId type) {
    put_slice(printer->output, type_text(printer->module, type));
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

// values.c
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
void number_locals(Printer *printer, Value function);
void print_function(Printer *printer, Value function);

// module.c
void print_linkage(Printer *printer, const Global *global);
void print_placement(Printer *printer, const Global *global, const char *separator);
void print_use_list_order(Printer *printer, const UseListOrder *order);

#endif
