// Which arguments the i386 conventions pass in integer registers: regparm, fastcall and thiscall.
#ifndef IRTX_PASSES_ABI_I386_REGISTERS_H
#define IRTX_PASSES_ABI_I386_REGISTERS_H

#include "passes/abi/classify.h"

typedef struct {
    uint32_t next, count;
    bool is_fastcall;
    bool needs_marks; // only the arguments that the input marks inreg take them
} ODD_SIZED I386Registers;

// Those of the signature that is being classified. Fails if C has no such signature.
I386Registers i386_registers(Classifier *classifier);

// Takes a register for the hidden pointer to the result, if the convention gives it one.
void take_i386_result_register(Classifier *classifier, I386Registers *registers);

// Takes registers for an argument of this type, and marks it inreg. False if it goes on the stack, which may use up
// registers too. `is_expanded`: there, it would be passed field by field.
bool take_i386_registers(Classifier *classifier, I386Registers *registers, Passing *argument, const CType *type,
                         bool is_expanded);

#endif
