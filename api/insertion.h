// Builds one instruction at the insertion point, from the caller's handles.
#ifndef IRTX_API_INSERTION_H
#define IRTX_API_INSERTION_H

#include "api/edit.h"

typedef struct {
    const irtx_value *items;
    size_t count;
} ValueRun;

// A run of the values that are listed.
#define VALUE_RUN(...)                                                                                                 \
    { (const irtx_value[]){__VA_ARGS__}, COUNT_OF(((const irtx_value[]){__VA_ARGS__})) }

typedef struct {
    Opcode opcode;
    ValueRun operands[4]; // one after the other, in the IR's order. A call's arguments are the second.
    irtx_type type;       // the one that the text would spell, if the operands do not give it
    const char *name;
    const char *operation, *ordering; // `operation` is as in an Inst
    uint32_t flags, index;
} Recipe;

irtx_value build_from_recipe(irtx_module *handle, const Recipe *recipe);

#endif
