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

static inline TypeId value_type(const Module *module, Value value) {
    switch (value_tag(value)) {
    case VALUE_LOCAL:
        return inst_of(module, value)->type;
    case VALUE_CONSTANT:
        return constant_of(module, value)->type;
    case VALUE_GLOBAL:
        return global_of(module, value)->type;
    default:
        return TYPE_METADATA;
    }
}

static inline TypeId operand_type(const Module *module, const Inst *inst, uint32_t index) {
    return value_type(module, inst->operands[index]);
}

// The type that a load, a store, a cmpxchg or an atomicrmw has in memory.
static inline TypeId access_type(const Module *module, const Inst *access) {
    return access->opcode == OP_load ? access->type : value_type(module, access_value(access));
}

#endif
