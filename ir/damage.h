// What is missing from a module whose parser went on after errors, and what the verifier has found at fault.
//
// The parser leaves a stand-in for each definition that it could not read: a declaration, an empty tuple or an opaque
// struct. Checks that would look at a stand-in are left out, so that no error is reported that follows from another.
#ifndef IRTX_IR_DAMAGE_H
#define IRTX_IR_DAMAGE_H

#include "ir/ir.h"

typedef enum {
    DAMAGE_NONE,
    DAMAGE_CONTENTS, // its type can be trusted, but not what it holds or stands for
    DAMAGE_TYPE,     // not even its type can
} DamageLevel;

struct Damage {
    Map levels;     // by Value, with types and attributes under tags of their own
    bool has_nodes; // some metadata is damaged, so debug info may look broken
};

// Call this before a module is read or verified under a log (support/log.h). No other can be damaged.
static inline void damage_allow(Module *module) {
    if (!module->damage)
        module->damage = arena_allocate(module->context, sizeof *module->damage);
}

static inline bool module_is_damaged(const Module *module) {
    return module->damage && module->damage->levels.count;
}

void damage_value(const Module *module, Value value, DamageLevel level);
void damage_type(const Module *module, TypeId type);

// Passes the damage on to each type, attribute, constant and node that holds something damaged.
void damage_spread(const Module *module);

// Takes the damaged nodes out of attachments and named metadata, so that the rest of their users can be checked.
void detach_damaged_nodes(Module *module);

// Of a constant, a global or a node.
DamageLevel value_damage(const Module *module, Value value);
bool type_is_damaged(const Module *module, TypeId type);

// The worst of all that an instruction names, or that a global names outside its body.
DamageLevel inst_damage(const Module *module, const Inst *inst);
DamageLevel header_damage(const Module *module, const Global *global);

#endif
