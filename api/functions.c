// The library's queries about functions. A handle's id is the index of the function's record.
#include "api/handle.h"

static bool has_module(const irtx_module *handle) {
    return handle && handle->stage != STAGE_EMPTY && handle->stage != STAGE_BROKEN;
}

// NULL for a handle to none, or to a function that a pass has removed.
static const Global *function_behind(const irtx_module *handle, irtx_function function) {
    if (!has_module(handle) || function.id >= handle->module->globals.count)
        return NULL;
    return as_global(handle->module, make_value(VALUE_GLOBAL, function.id), GLOBAL_FUNCTION);
}

typedef struct {
    Symbol symbol;
    const char *name; // the answer
} SymbolQuery;

static void copy_symbol(irtx_module *handle, void *data) {
    SymbolQuery *query = data;
    query->name = symbol_string(handle->module, query->symbol);
}

static const char *name_for_caller(irtx_module *handle, Symbol symbol) {
    SymbolQuery query = {.symbol = symbol};
    return symbol && guarded_call(handle, STAGE_PARSED, copy_symbol, &query) == IRTX_OK ? query.name : NULL;
}

typedef struct {
    const char *name;
    irtx_function found; // may be another kind of global
} FunctionQuery;

static void look_up_global(irtx_module *handle, void *data) {
    FunctionQuery *query = data;
    query->found.id = value_index(global_find(handle->module, text_of(query->name)));
}

irtx_function irtx_find_function(irtx_module *module, const char *name) {
    FunctionQuery query = {.name = name};
    guarded_call(module, STAGE_PARSED, look_up_global, &query);
    return function_behind(module, query.found) ? query.found : (irtx_function){0};
}

irtx_function irtx_next_function(irtx_module *module, irtx_function previous) {
    for (irtx_function next = {previous.id + 1}; has_module(module) && next.id < module->module->globals.count;
         next.id++)
        if (function_behind(module, next))
            return next;
    return (irtx_function){0};
}

const char *irtx_function_name(irtx_module *module, irtx_function function) {
    const Global *global = function_behind(module, function);
    return global ? name_for_caller(module, global->name) : NULL;
}

int irtx_function_has_body(irtx_module *module, irtx_function function) {
    const Global *global = function_behind(module, function);
    return global && global->body;
}

int irtx_function_is_variadic(irtx_module *module, irtx_function function) {
    const Global *global = function_behind(module, function);
    return global && type_of(module->module, global->value_type)->is_variadic;
}

irtx_type irtx_result_type(irtx_module *module, irtx_function function) {
    const Global *global = function_behind(module, function);
    return (irtx_type){global ? type_of(module->module, global->value_type)->element : 0};
}

size_t irtx_argument_count(irtx_module *module, irtx_function function) {
    const Global *global = function_behind(module, function);
    return global ? type_members(module->module, global->value_type).count : 0;
}

irtx_type irtx_argument_type(irtx_module *module, irtx_function function, size_t index) {
    const Global *global = function_behind(module, function);
    if (!global || index >= irtx_argument_count(module, function))
        return (irtx_type){0};
    return (irtx_type){type_members(module->module, global->value_type).items[index]};
}

const char *irtx_argument_name(irtx_module *module, irtx_function function, size_t index) {
    const Global *global = function_behind(module, function);
    FOR_EACH_INST(argument, module->module, global ? global->arguments : 0) {
        if (!index--)
            return name_for_caller(module, inst_of(module->module, argument)->name);
    }
    return NULL;
}
