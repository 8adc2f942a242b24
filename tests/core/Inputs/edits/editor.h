// Random edits of a valid module: what an edit is, and the choices that it can make.
#ifndef IRTX_TESTS_CORE_EDITOR_H
#define IRTX_TESTS_CORE_EDITOR_H

#include "ir/blocks.h"
#include "tests/core/Inputs/harness.h"

typedef struct {
    Module *module;
    Builder builder; // started on `function`, at no particular instruction
    Global *function;
    uint64_t random;
} Editor;

// What is known of the module after an edit. edits.py holds the verifier and llvm-as to it.
typedef enum {
    KEEPS_RESULT, // it is valid, and computes the same
    KEEPS_VALID,
    MAY_BREAK,
    MAY_BREAK_UNSEEN, // perhaps in a way that the text does not show, as `add i32 %x, 1` has one type for both operands
    BREAKS,
    MALFORMS, // it has a record that no text stands for, so it cannot be printed
} Promise;

typedef struct {
    const char *name;             // NULL ends a table
    bool (*make)(Editor *editor); // false if it found nothing to edit
    Promise promise;
} Edit;

extern const Edit block_edits[], building_edits[], instruction_edits[], global_edits[], attribute_edits[],
    metadata_edits[];

// A number from 0 to `count` - 1; 0 if `count` is 0.
uint32_t pick(Editor *editor, uint32_t count);

// 0 from an empty list.
uint32_t pick_from(Editor *editor, List list);

#define PICK(editor, ...)                                                                                              \
    pick_from(editor, (List){(uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t)})

// A word of one of these classes, from any version of LLVM.
Word pick_word(Editor *editor, unsigned classes);
Alignment pick_alignment(Editor *editor);

// A first-class type with a size.
TypeId pick_type(Editor *editor);

typedef bool InstFilter(const Module *module, const Inst *inst);
bool is_instruction(const Module *module, const Inst *inst); // no label and no debug record
bool is_block(const Module *module, const Inst *inst);
bool is_call(const Module *module, const Inst *inst);
bool gives_value(const Module *module, const Inst *inst);

// Whether an instruction can go in front of this one.
bool is_insertion_point(const Module *module, const Inst *inst);

// A record of the function's body, or 0. The second gives the record itself, or NULL.
Value pick_local(Editor *editor, InstFilter *filter);
Inst *pick_inst(Editor *editor, InstFilter *filter);
Inst *pick_opcode(Editor *editor, Opcode opcode);

// Moves the builder in front of a random insertion point.
bool pick_position(Editor *editor);

// Of exactly this type.
Value pick_constant(Editor *editor, TypeId type);

// A constant or a local of exactly this type, which may not be defined where it is used.
Value pick_value(Editor *editor, TypeId type);

// An argument or a constant, which any instruction can use.
Value pick_available(Editor *editor, TypeId type);

// A global of this kind, or with GLOBAL_NONE of any; 0 if there is none. It is never an intrinsic.
Value pick_global(Editor *editor, GlobalKind kind);

// A pointer to `pointee` in address space 0.
TypeId pointer_to(Editor *editor, TypeId pointee);

#endif
