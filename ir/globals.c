// Finding, adding, renaming and removing globals.
#include "ir/ir.h"
#include "ir/target/layout.h"

Value next_global(const Module *module, uint32_t *index) {
    while (*index < module->global_order.count) {
        Value value = module->global_order.items[(*index)++];
        if (global_of(module, value)->kind)
            return value;
    }
    return 0;
}

Value global_find(const Module *module, Text name) {
    return symbol_entry(module, interner_find(&module->interner, name))->bindings[BINDING_GLOBAL];
}

Value global_named_by_user(const Module *module, Text name) {
    if (text_starts_with(name, "@") && !global_find(module, name))
        name = (Text){name.data + 1, name.size - 1};
    if (global_find(module, name))
        return global_find(module, name);
    int64_t number = -1;
    bool is_number = name.size && name.data[0] <= '9' && read_integer(name, &number) == INTEGER_FITS_SIGNED;
    Suggestion suggestion = {.typed = name};
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        if (global->name)
            suggestion_offer(&suggestion, symbol_text(module, global->name));
        else if (is_number && global->number == number)
            return value;
    }
    module_fail(module, NO_PLACE, "there is no global '@%s'%s", arena_string(module->context, name),
                suggestion_hint(module->context, &suggestion, "@"));
}

Value intrinsic_find(const Module *module, Intrinsic intrinsic) {
    char name[sizeof "llvm." + LONGEST_INTRINSIC_NAME] = "llvm.";
    memcpy(name + strlen(name), intrinsic_base_name(intrinsic), strlen(intrinsic_base_name(intrinsic)));
    return global_find(module, text_of(name));
}

List global_list_entries(const Module *module, Intrinsic list) {
    const Global *variable = as_global(module, intrinsic_find(module, list), GLOBAL_VARIABLE);
    bool has_entries = variable && type_kind(module, variable->value_type) == TYPE_ARRAY &&
                       as_constant(module, variable->initializer, CONSTANT_AGGREGATE);
    return has_entries ? constant_operands(module, variable->initializer) : list_of(module, 0);
}

void global_rename(Module *module, Value global, Symbol name) {
    Global *record = global_of(module, global);
    Value *old_binding = &symbol_entry(module, record->name)->bindings[BINDING_GLOBAL];
    Value *binding = &symbol_entry(module, name)->bindings[BINDING_GLOBAL];
    if (*binding && *binding != global)
        module_fail(module, record->place, "the name '%s' is taken", value_string(module, *binding));
    if (*old_binding == global)
        *old_binding = 0;
    if (name)
        *binding = global;
    record->name = name;
    record->intrinsic = (uint16_t)intrinsic_named(symbol_text(module, name));
}

Value global_add(Module *module, GlobalKind kind, Symbol name, TypeId value_type) {
    Value value = make_value(VALUE_GLOBAL, pool_add(module->context, &module->globals));
    Global *global = global_of(module, value);
    global->place = NO_PLACE;
    global_rename(module, value, name);
    global->kind = (uint8_t)kind;
    global->type =
        type_pointer(module, value_type, kind == GLOBAL_FUNCTION ? module->layout->program_address_space : 0);
    global_set_value_type(module, global, value_type);
    vector_push(module->context, &module->global_order, value);
    return value;
}

// The record keeps its name, for the verifier's message.
void global_remove(Module *module, Value global) {
    Global *record = global_of(module, global);
    Value *binding = &symbol_entry(module, record->name)->bindings[BINDING_GLOBAL];
    record->kind = GLOBAL_NONE;
    if (*binding == global)
        *binding = 0;
}

void global_make_declaration(Module *module, Global *global) {
    if (global->kind == GLOBAL_ALIAS || global->kind == GLOBAL_IFUNC) {
        global->kind = type_kind(module, global->value_type) == TYPE_FUNCTION ? GLOBAL_FUNCTION : GLOBAL_VARIABLE;
        global_set_value_type(module, global, global->value_type);
    }
    if (global->kind == GLOBAL_FUNCTION)
        global->attachments = 0; // !dbg and !prof are for definitions
    if (global->linkage != WORD_extern_weak)
        global->linkage = WORD_NONE;
    global->initializer = global->prefix = global->prologue = global->personality = 0;
    global->arguments = global->body = 0;
    global->comdat = 0;
}

void global_set_value_type(Module *module, Global *global, TypeId value_type) {
    global->value_type = value_type;
    global->type = type_pointer(module, value_type, type_address_space(module, global->type));
    if (global->kind == GLOBAL_FUNCTION)
        global->signature.type = value_type;
}

Value global_under_casts(const Module *module, Value value) {
    while (as_constant(module, value, CONSTANT_EXPRESSION))
        value = constant_operands(module, value).items[0];
    return value_tag(value) == VALUE_GLOBAL ? value : 0;
}

Value aliased_object(const Module *module, Value value) {
    for (unsigned steps = 0; steps < MAX_NESTING; steps++) {
        value = global_under_casts(module, value);
        if (!as_global(module, value, GLOBAL_ALIAS))
            return value;
        value = global_of(module, value)->initializer;
    }
    return 0;
}

Symbol comdat_around(const Module *module, Value global) {
    return global_of(module, aliased_object(module, global))->comdat;
}

Value function_declare(Module *module, const char *name, TypeId type) {
    Value function = global_find(module, text_of(name));
    if (!function)
        return global_add(module, GLOBAL_FUNCTION, symbol_of(module, name), type);
    uint32_t address_space = type_address_space(module, global_of(module, function)->type);
    return constant_cast(module, OP_bitcast, function, type_pointer(module, type, address_space));
}

Global *called_function(const Module *module, const Inst *call) {
    return as_global(module, strip_bitcasts(module, call_callee(call)), GLOBAL_FUNCTION);
}

Intrinsic called_intrinsic(const Module *module, const Inst *inst) {
    const Global *callee = inst_is(inst, IS_CALL) ? called_function(module, inst) : NULL;
    return callee ? (Intrinsic)callee->intrinsic : INTRINSIC_NONE;
}

bool inst_is_debug_info(const Module *module, const Inst *inst) {
    return inst_form(inst) == FORM_RECORD || intrinsic_is(called_intrinsic(module, inst), IS_DEBUG_INFO);
}
