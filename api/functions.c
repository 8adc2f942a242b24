// The library's queries about functions.
#include "api/lookup.h"

static bool has_module(const irtx_module *handle) {
    return handle && handle->stage != STAGE_EMPTY && handle->stage != STAGE_BROKEN;
}

// 0 for a handle to none, to a function that has been removed, or of another module.
static Value function_value(const irtx_module *handle, irtx_function function) {
    uint32_t index = has_module(handle) ? index_behind(handle, function.id) : 0;
    if (!index || index >= handle->module->globals.count)
        return 0;
    Value value = make_value(VALUE_GLOBAL, index);
    return as_global(handle->module, value, GLOBAL_FUNCTION) ? value : 0;
}

static const Global *function_behind(const irtx_module *handle, irtx_function function) {
    Value value = function_value(handle, function);
    return value ? global_of(handle->module, value) : NULL;
}

static irtx_function function_for_caller(const irtx_module *handle, Value value) {
    bool is_function = value && as_global(handle->module, value, GLOBAL_FUNCTION);
    return (irtx_function){is_function ? id_for_caller(handle, value_index(value)) : 0};
}

irtx_function irtx_find_function(irtx_module *module, const char *name) {
    return function_for_caller(module,
                               has_usable_module(module) && name ? global_find(module->module, text_of(name)) : 0);
}

irtx_function irtx_next_function(irtx_module *module, irtx_function previous) {
    if (!has_module(module))
        return (irtx_function){0};
    for (uint64_t index = (uint64_t)index_behind(module, previous.id) + 1; index < module->module->globals.count;
         index++) {
        irtx_function next = function_for_caller(module, make_value(VALUE_GLOBAL, (uint32_t)index));
        if (next.id)
            return next;
    }
    return (irtx_function){0};
}

irtx_value irtx_function_as_value(irtx_module *module, irtx_function function) {
    Value value = has_index(module) ? function_value(module, function) : 0;
    if (!value && has_module(module) && module->index)
        refuse_request(module, "this handle is no function of the module");
    return value_for_caller(module, value);
}

irtx_function irtx_value_as_function(irtx_module *module, irtx_value function) {
    return function_for_caller(module, find_value(module, function, WANT_FUNCTION));
}

const char *irtx_function_name(irtx_module *module, irtx_function function) {
    const Global *global = function_behind(module, function);
    return global ? symbol_for_caller(module, global->name) : NULL;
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
    return type_for_caller(module, global ? type_of(module->module, global->value_type)->element : 0);
}

size_t irtx_argument_count(irtx_module *module, irtx_function function) {
    const Global *global = function_behind(module, function);
    return global ? type_members(module->module, global->value_type).count : 0;
}

irtx_type irtx_argument_type(irtx_module *module, irtx_function function, size_t index) {
    const Global *global = function_behind(module, function);
    if (!global || index >= irtx_argument_count(module, function))
        return (irtx_type){0};
    return type_for_caller(module, type_members(module->module, global->value_type).items[index]);
}

const char *irtx_argument_name(irtx_module *module, irtx_function function, size_t index) {
    const Global *global = function_behind(module, function);
    FOR_EACH_INST(argument, module->module, global ? global->arguments : 0) {
        if (!index--)
            return symbol_for_caller(module, inst_of(module->module, argument)->name);
    }
    return NULL;
}
