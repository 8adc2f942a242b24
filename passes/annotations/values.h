// Constants as JSON: the value of a global, and the extra arguments of an annotation. docs/inspecting.md says how
// each kind of constant is written.
#ifndef IRTX_PASSES_ANNOTATIONS_VALUES_H
#define IRTX_PASSES_ANNOTATIONS_VALUES_H

#include "ir/addresses.h"

// A short text can stand for a value that would take hours to write. These limits hold for one global, or for all
// annotations together.
#define MOST_IMPLIED_ZEROS (1u << 24) // the elements of zeroinitializers and splats
#define WIDEST_UNCOUNTED_INTEGER 4096u
#define WIDEST_PRINTED_INTEGER (1u << 21) // the time is quadratic, so it is the squares of the widths that add up
#define MOST_JSON_BYTES (1u << 27)        // and the next for each byte of the input
#define JSON_BYTES_PER_INPUT_BYTE 8u

// What has been used of those limits. Zero it.
typedef struct {
    uint64_t implied_zeros, squared_bits, bytes;
} ValueBudget;

// Counts text that will be written for a global, and fails at its place if that is over the limit.
void spend_json_bytes(ValueBudget *budget, Module *module, Value global, uint64_t bytes);

typedef struct {
    bool is_signed;
    bool lists_bytes; // an array of i8 is an array of numbers, not a string
} ValueStyle;

// Writes the initialiser of the variable `name`, which may have its '@', on one line with no newline. Fails if there
// is no such variable or it has no initialiser. After a failure `output` may hold a part of the value.
void put_global_json(Output *output, Module *module, Text name, ValueStyle style);

// Writes, as an array, the extra arguments that an annotation's last operand points to. `pointer` may be 0.
// The caller spends the bytes, once for each time that it uses them.
void put_annotation_values_json(Output *output, DataLayout *layout, Value pointer, ValueBudget *budget);

// A global's name without its '@', or its number if it has no name. It is NUL-terminated.
Text global_symbol_text(Module *module, Value global);

#endif
