// Writes a module as text, laid out as LLVM lays it out.
#ifndef IRTX_PRINTER_PRINT_H
#define IRTX_PRINTER_PRINT_H

#include "ir/module.h"
#include "support/output.h"

// Numbers the unnamed values anew, and leaves out the attribute groups that nothing uses. It does not write to the
// module. The caller flushes.
void print_module(const Module *module, Output *output);

// Writes the name of each block of a function and the text of each instruction, and calls `piece_done` after each.
void print_piecemeal(const Module *module, Value function, Output *output, void (*piece_done)(void *data, Value piece),
                     void *data);

#endif
