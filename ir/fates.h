// What becomes of an attribute, an attachment or an operand bundle when a signature is rewritten. Each has its fate in
// its table row, and passes/abi carries it out.
#ifndef IRTX_IR_FATES_H
#define IRTX_IR_FATES_H

#include "ir/module.h"

// What a rewrite does.
enum {
    // To one argument, or to the result.
    REPLACES_VALUE = 1 << 0,  // it is split, dropped, given another type, or moved to or from memory
    MOVES_POINTEE = 1 << 1,   // a byval or sret pointer stays a pointer, but may now point to a copy
    MOVES_TO_MEMORY = 1 << 2, // a first-class value is passed through a pointer

    // To the signature.
    CHANGES_RESULT = 1 << 3,  // the result is returned in another way
    MOVES_ARGUMENTS = 1 << 4, // some argument has another index or another form
    ADDS_MEMORY = 1 << 5,     // the callee reads or writes through a pointer that the rewrite made or changed
    HIDES_POINTERS = 1 << 6,  // a pointer argument is no longer passed as one
    ADDS_POINTERS = 1 << 7,   // a pointer that was inside an aggregate is now an argument
    CHANGES_SIGNATURE = CHANGES_RESULT | MOVES_ARGUMENTS,

    // To another function.
    CHANGES_NAMED_FUNCTION = 1 << 8, // one that the attribute's value names gets another signature
    MOVES_CALLBACK = 1 << 9,         // the arguments move in one whose address is taken
};

// What happens to a thing that a change makes false. With neither of these, it is dropped.
enum {
    IS_UPDATED = 1 << 10, // it is given a form that is true
    IS_REFUSED = 1 << 11, // the program needs it, so the rewrite is an error
};

// A fate is the changes that make a thing false, and what then happens to it.
typedef enum {
    // It does not depend on the signature.
    FATE_KEPT = 0,
    // It describes the value that it stands on, the memory behind that value, or the register that it takes.
    FATE_OF_VALUE = REPLACES_VALUE,
    FATE_OF_POINTEE = REPLACES_VALUE | MOVES_POINTEE,
    FATE_OF_REGISTER = MOVES_TO_MEMORY,
    // It describes the result, or ties the value that it stands on to the result.
    FATE_OF_RESULT = CHANGES_RESULT,
    FATE_TIED_TO_RESULT = FATE_OF_POINTEE | CHANGES_RESULT,
    // It counts or lists the arguments, or depends on them and on the result.
    FATE_OF_ARGUMENTS = MOVES_ARGUMENTS,
    FATE_OF_SIGNATURE = CHANGES_SIGNATURE,
    // It limits the memory that a call touches: in any way, on a function or on one pointer, or to argument memory.
    FATE_OF_MEMORY = ADDS_MEMORY,
    FATE_OF_ACCESS = ADDS_MEMORY | FATE_OF_POINTEE,
    FATE_OF_ARGMEM = HIDES_POINTERS,
    // It has LLVM call another function, with a type that it derives from this one's.
    FATE_NAMES_FUNCTION = CHANGES_SIGNATURE | CHANGES_NAMED_FUNCTION,
    // It says which arguments a function pointer is called with.
    FATE_CALLBACK = MOVES_ARGUMENTS | MOVES_CALLBACK,
    // Each of these four is one attribute, with an update of its own.
    FATE_ALLOCSIZE = CHANGES_SIGNATURE | IS_UPDATED,
    FATE_CAPTURES = REPLACES_VALUE | CHANGES_RESULT | IS_UPDATED,
    FATE_INACCESSIBLE = ADDS_MEMORY | IS_UPDATED,
    FATE_MEMORY = ADDS_MEMORY | ADDS_POINTERS | HIDES_POINTERS | IS_UPDATED,
    // It changes the generated code in a way that needs the result, or the whole signature, as it is.
    FATE_NEEDS_RESULT = CHANGES_RESULT | IS_REFUSED,
    FATE_NEEDS_SIGNATURE = CHANGES_SIGNATURE | IS_REFUSED,
    // It has no row.
    FATE_UNKNOWN = 1 << 12,
} Fate;

Fate attribute_fate(const Module *module, const Attribute *attribute);
Fate attachment_fate(Symbol kind);
Fate bundle_fate(Symbol tag);

#endif
