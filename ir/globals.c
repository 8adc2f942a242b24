// Finding, adding and removing globals.
#include "ir/ir.h"
#include "ir/target/layout.h"

Value global_find(Module *module, Text name) {
    return symbol_entry(module, interner_find(&module->interner, name))->bindings[BINDING_GLOBAL];
}

Value global_add(Module *module, GlobalKind kind, Symbol name, TypeId value_type) {
    Value value = make_value(VALUE_GLOBAL, pool_add(module->context, &module->globals));
    Global *global = global_of(module, value);
    global->kind = (uint8_t)kind;
    global->name = name;
    global->place = NO_PLACE;
    global->type =
        type_pointer(module, value_type, kind == GLOBAL_FUNCTION ? module->layout->program_address_space : 0);
    global_set_value_type(module, global, value_type);
    if (name)
        symbol_entry(module, name)->bindings[BINDING_GLOBAL] = value;
    vector_push(module->context, &module->global_order, value);
    return value;
}

void global_remove(Module *module, Value global) {
    Global *record = global_of(module, global);
    record->kind = GLOBAL_NONE;
    symbol_entry(module, record->name)->bindings[BINDING_GLOBAL] = 0;
}

void global_set_value_type(Module *module, Global *global, TypeId value_type) {
    global->value_type = value_type;
    global->type = type_pointer(module, value_type, type_address_space(module, global->type));
    if (global->kind == GLOBAL_FUNCTION)
        global->signature.type = value_type;
}

Value function_declare(Module *module, const char *name, TypeId type) {
    Value function = global_find(module, text_of(name));
    if (!function)
        return global_add(module, GLOBAL_FUNCTION, symbol_of(module, name), type);
    uint32_t address_space = type_address_space(module, global_of(module, function)->type);
    return constant_cast(module, OP_bitcast, function, type_pointer(module, type, address_space));
}

Global *call_callee(const Module *module, const Inst *call) {
    return as_global(module, strip_bitcasts(module, call->operands[0]), GLOBAL_FUNCTION);
}

bool call_is_intrinsic(const Module *module, const Inst *call, const char *name) {
    const Global *callee = call_callee(module, call);
    Text actual = symbol_text(module, callee ? callee->name : 0);
    size_t size = strlen(name);
    return text_starts_with(actual, name) && (actual.size == size || actual.data[size] == '.');
}
