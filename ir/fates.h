// What becomes of an attribute or an attachment when a signature is rewritten. Each has its fate in its table row, and
// passes/abi/effects.c carries it out.
#ifndef IRTX_IR_FATES_H
#define IRTX_IR_FATES_H

#include "ir/module.h"

// What a rewrite does. The first three happen to one argument or to the result, and the others to the whole signature.
enum {
    REPLACES_VALUE = 1 << 0,  // it is split, dropped, given another type, or moved to or from memory
    MOVES_POINTEE = 1 << 1,   // a byval or sret pointer stays a pointer, but may now point to a copy
    MOVES_TO_MEMORY = 1 << 2, // a first-class value is passed through a pointer
    CHANGES_RESULT = 1 << 3,  // the result is returned in another way
    MOVES_ARGUMENTS = 1 << 4, // some argument has another index or another form
    ADDS_MEMORY = 1 << 5,     // the callee reads or writes through a pointer that the rewrite made or changed
    HIDES_POINTERS = 1 << 6,  // a pointer argument is no longer passed as one
    ADDS_POINTERS = 1 << 7,   // a pointer that was inside an aggregate is now an argument
};

// What happens to a thing that a change makes false. With none of these, it is dropped.
enum {
    IS_UPDATED = 1 << 8, // it is given a form that is true
};

// The changes that make a thing false, and what then happens to it.
typedef enum {
    FATE_KEPT = 0,                                    // it does not depend on the signature
    FATE_OF_VALUE = REPLACES_VALUE,                   // it describes the value that it stands on
    FATE_OF_POINTEE = REPLACES_VALUE | MOVES_POINTEE, // or the memory behind that value
    FATE_OF_REGISTER = MOVES_TO_MEMORY,               // it says which register the value takes
    FATE_OF_RESULT = CHANGES_RESULT,                  // it describes the result
    FATE_RETURNED = FATE_OF_POINTEE | CHANGES_RESULT, // it ties the value to the result
    FATE_OF_ARGUMENTS = MOVES_ARGUMENTS,              // it counts or lists the arguments
    FATE_OF_MEMORY = ADDS_MEMORY,                     // it limits the memory that a call touches
    FATE_OF_ACCESS = FATE_OF_POINTEE | ADDS_MEMORY,   // the same, on a function or on one pointer
    FATE_READONLY = FATE_OF_VALUE | ADDS_MEMORY,
    FATE_OF_ARGMEM = HIDES_POINTERS,         // it allows only memory that pointer arguments lead to
    FATE_WIDENED = ADDS_MEMORY | IS_UPDATED, // it comes to allow argument memory
    FATE_MEMORY = ADDS_MEMORY | ADDS_POINTERS | HIDES_POINTERS | IS_UPDATED,
    FATE_CAPTURES = REPLACES_VALUE | CHANGES_RESULT | IS_UPDATED,
    FATE_RENUMBERED = MOVES_ARGUMENTS | IS_UPDATED, // its indices follow the arguments
    FATE_UNKNOWN = 1 << 15,                         // it has no row
} Fate;

Fate attribute_fate(const Attribute *attribute);
Fate attachment_fate(Symbol kind);

#endif
