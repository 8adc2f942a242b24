// Numbers the values of a function, and gives short names to globals and types.
#include "passes/reduce/reduction.h"

// A name up to this long stays. So do the new ones, and renaming comes to an end.
enum { LONGEST_SHORT_NAME = 8 };

static bool takes_long_name(Cut *cut, Symbol name) {
    return symbol_text(cut->module, name).size > LONGEST_SHORT_NAME && cut_takes(cut);
}

// All in a function are one item, as they hardly ever matter.
static void cut_local_names(Cut *cut, const Global *function) {
    Value lists[] = {function->arguments, function->body};
    bool has_asked = false;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH_INST(value, cut->module, lists[i]) {
            Inst *inst = inst_of(cut->module, value);
            if (inst->name && !has_asked && !cut_takes(cut))
                return;
            has_asked |= inst->name != 0;
            inst->name = 0;
        }
    }
}

void reduce_names(Cut *cut) {
    Module *module = cut->module;
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        if (!global->intrinsic && takes_long_name(cut, global->name))
            global_rename(
                module, value,
                unused_name(module, symbol_of(module, global->kind == GLOBAL_FUNCTION ? "f" : "g"), BINDING_GLOBAL));
        cut_local_names(cut, global);
    }
    for (uint32_t i = 0; i < module->named_types.count; i++) {
        Type *type = type_of(module, module->named_types.items[i]);
        if (!takes_long_name(cut, type->name))
            continue;
        type->name = unused_name(module, symbol_of(module, "T"), BINDING_TYPE);
        symbol_entry(module, type->name)->bindings[BINDING_TYPE] = module->named_types.items[i];
    }
}
