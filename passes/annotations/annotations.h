// The map from each global to its annotations in @llvm.global.annotations, for the passes.
//
// The IR is the only record. annotations_read() reads it anew on each call, so a pass calls it when it starts, and
// needs no `annotations` pass before it. The map holds globals and symbols, never constants, so it also stays right
// while that pass rewrites constants. A pass that moves a function's arguments must renumber its directives:
//
//     Annotations *annotations = annotations_read(module);                      // before any signature changes
//     annotations_move_arguments(annotations, function, positions, new_count);  // for each function that changes
//     annotations_commit(annotations);                                          // when the IR is valid again
//     annotations_free(annotations);
#ifndef IRTX_PASSES_ANNOTATIONS_ANNOTATIONS_H
#define IRTX_PASSES_ANNOTATIONS_ANNOTATIONS_H

#include "ir/addresses.h"
#include "passes/annotations/directives.h"
#include "passes/pass.h"

typedef struct {
    Value global;
    Symbol text;
    Directive directive;     // DIRECTIVE_NONE for plain text, for a bad directive, and on a variable
    uint32_t argument_count; // of the function, when the map was read
    uint32_t entry;          // its index in @llvm.global.annotations
    uint32_t next;           // the global's next annotation, plus 1
    bool is_renumbered;      // `text` is not in the IR yet
} GlobalAnnotation;

typedef struct {
    Module *module;
    DataLayout *layout;
    VECTOR(GlobalAnnotation) all; // in the order of the array
    Map first_by_global;          // to an index in `all`, plus 1
    Map strings;                  // from a constant pointer to its Symbol
    DirectiveCache directives;
} Annotations;

// Reads the map. Dead and malformed entries are left out. It does not warn, and does not change what is printed.
Annotations *annotations_read(Module *module);
void annotations_free(Annotations *annotations);

// The same, with a warning for each malformed entry and bad directive. It warns only once in a `history`.
Annotations *annotations_check(Module *module, PassHistory *history);

// A global's annotations, in order. Both give NULL at the end.
GlobalAnnotation *annotations_first(const Annotations *annotations, Value global);
GlobalAnnotation *annotations_next(const Annotations *annotations, const GlobalAnnotation *annotation);

// Whether the global has an annotation with exactly this text.
bool annotations_have(const Annotations *annotations, Value global, const char *text);

// The position of an argument that was split, dropped, or now holds something else, such as a byval pointer that
// became a value.
#define ARGUMENT_IS_GONE UINT32_MAX

// Renumbers the directives of `function`. `positions` has the new index of each old argument. Fails if a directive
// names an argument that is gone. It costs one look-up for a function with no annotation.
void annotations_move_arguments(Annotations *annotations, Value function, const uint32_t *positions,
                                uint32_t new_count);

// Writes the renumbered directives into the module. Does nothing if there are none.
void annotations_commit(Annotations *annotations);

// What follows is for code that reads or edits the entries themselves.

// An entry of the array and a call of an annotation intrinsic have the same parts. Old ones have no PART_VALUES.
enum { PART_TARGET, PART_TEXT, PART_FILE, PART_LINE, PART_VALUES, PART_COUNT };

typedef struct {
    Value values[PART_COUNT];    // 0 where one is missing
    uint32_t fields[PART_COUNT]; // where each stands in an entry
} AnnotationParts;

// The variable @llvm.global.annotations, or 0.
Value annotation_array(Module *module);

// Its entries. The list is empty if there is no such variable.
List annotation_entries(Module *module);

// Fields that are arrays are padding, and are skipped.
AnnotationParts annotation_entry_parts(const Module *module, Value entry);

// The string that an operand points to, or 0.
Symbol annotation_string(Annotations *annotations, Value pointer);

#endif
