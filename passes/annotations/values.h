// Constants as JSON: the value of a global, and the extra arguments of an annotation. docs/annotations.md says how
// each kind of constant is written.
#ifndef IRTX_PASSES_ANNOTATIONS_VALUES_H
#define IRTX_PASSES_ANNOTATIONS_VALUES_H

#include "ir/addresses.h"

// How many values the zeroinitializers in one global may stand for.
#define MOST_IMPLIED_ZEROS (1u << 24)

typedef struct {
    bool is_signed;
    bool lists_bytes; // an array of i8 is an array of numbers, not a string
} ValueStyle;

// Writes the initialiser of the variable `name`, which may have its '@', on one line with no newline. Fails if there
// is no such variable or it has no initialiser. After a failure `output` may hold a part of the value.
void put_global_json(Output *output, Module *module, Text name, ValueStyle style);

// Writes, as an array, the extra arguments that an annotation's last operand points to. `pointer` may be 0.
void put_annotation_values_json(Output *output, DataLayout *layout, Value pointer);

// A global's name without its '@', or its number if it has no name. It is NUL-terminated.
Text global_symbol_text(Module *module, Value global);

// The global with this name or number, which may have its '@'. Fails, with the nearest name, if there is none.
Value global_named_by_user(Module *module, Text name);

#endif
