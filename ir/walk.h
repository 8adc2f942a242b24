// Walks over every place that holds a value, and rewriting constants through the whole module.
#ifndef IRTX_IR_WALK_H
#define IRTX_IR_WALK_H

#include "ir/ir.h"

// May store another value in the slot.
typedef void ValueVisitor(void *data, Value *slot);

// Visits the operands. For `metadata i32 %x` and a DIArgList of locals, it visits the values inside.
void inst_visit_values(Module *module, Inst *inst, ValueVisitor *visit, void *data);

// Visits the initialiser, the prefix, prologue and personality, and the operands in the body.
void global_visit_values(Module *module, Global *global, ValueVisitor *visit, void *data);

// Visits those of every global, and the operands of every metadata node. It does not look inside constants.
void module_visit_values(Module *module, ValueVisitor *visit, void *data);

// Gives what should stand for a constant or a global. `mapped` is `original` with its operands mapped already.
// With typed pointers, the result must have the original's type.
typedef Value ConstantMapper(void *data, Value original, Value mapped);

// Maps each constant and global that the module uses, operands before their users, and each only once.
// The function inside blockaddress, dso_local_equivalent and no_cfi stays, as nothing else may stand there.
void module_map_constants(Module *module, ConstantMapper *map, void *data);

#endif
