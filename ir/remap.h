// Replaces constants and globals wherever a module uses them.
#ifndef IRTX_IR_REMAP_H
#define IRTX_IR_REMAP_H

#include "ir/ir.h"

// Gives what should stand for a constant or a global. `mapped` is `original` with its operands mapped already.
// With typed pointers, the result must have the original's type.
typedef Value ConstantMapper(void *data, Value original, Value mapped);

// Maps each constant and global that the module uses, operands before their users, and each only once.
// A blockaddress keeps its function. dso_local_equivalent and no_cfi take only a global, so they follow their
// function only if it becomes one, or a bitcast of one.
void module_map_constants(Module *module, ConstantMapper *map, void *data);

// The same, but only in `users`: instructions, nodes and globals. A function among them does not stand for its body.
void map_constants_of_users(Module *module, List users, ConstantMapper *map, void *data);

// `replacements` maps globals to constants or other globals, which are cast if their types differ. The globals that
// are replaced stay in the module. It walks the whole module, so gather all replacements into one call.
void module_replace_globals(Module *module, const Map *replacements);

#endif
