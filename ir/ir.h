// The whole IR in one include, and the questions that any value can answer.
#ifndef IRTX_IR_IR_H
#define IRTX_IR_IR_H

#include "ir/attribute_arguments.h"
#include "ir/attributes.h"
#include "ir/constants.h"
#include "ir/globals.h"
#include "ir/instructions.h"
#include "ir/metadata.h"
#include "ir/module.h"
#include "ir/operands.h"
#include "ir/spelling.h"
#include "ir/terms.h"
#include "ir/types.h"

// TYPE_METADATA for any value that is no local, constant or global.
TypeId value_type(const Module *module, Value value);

static inline TypeId operand_type(const Module *module, const Inst *inst, uint32_t index) {
    return value_type(module, inst->operands[index]);
}

// The type that a load, a store, a cmpxchg or an atomicrmw has in memory.
static inline TypeId access_type(const Module *module, const Inst *access) {
    return access->opcode == OP_load ? access->type : value_type(module, access_value(access));
}

#endif
