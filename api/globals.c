// Adds and deletes globals, and reads and sets their properties and those of the module.
#include "api/edit.h"
#include "ir/target/layout.h"
#include "ir/verify/rules.h"

const char *irtx_get_target(irtx_module *module) {
    return has_usable_module(module) ? symbol_for_caller(module, module->module->triple) : NULL;
}

const char *irtx_get_data_layout(irtx_module *module) {
    return has_usable_module(module) ? symbol_for_caller(module, module->module->data_layout) : NULL;
}

const char *irtx_get_source_file_name(irtx_module *module) {
    return has_usable_module(module) ? symbol_for_caller(module, module->module->source_filename) : NULL;
}

static Symbol require_free_name(irtx_module *handle, const char *name) {
    if (!name || !*name)
        return 0;
    Value holder = global_find(handle->module, text_of(name));
    if (holder)
        fail(&handle->context, "the name '%s' is taken", value_string(handle->module, holder));
    return symbol_of(handle->module, name);
}

static Value add_indexed_global(irtx_module *handle, GlobalKind kind, Symbol name, TypeId type) {
    checked_pointer_type(handle, type, 0);
    Value global = global_add(handle->module, kind, name, type);
    global_of(handle->module, global)->place = new_built_place(handle, global);
    index_add_global(handle, global);
    return global;
}

static void add_function_for_caller(irtx_module *handle, Request *request) {
    TypeId type = require_styled_type(handle, request->type);
    if (type_kind(handle->module, type) != TYPE_FUNCTION)
        fail(&handle->context, "a function needs a function type, not '%s'", type_string(handle->module, type));
    request->result = add_indexed_global(handle, GLOBAL_FUNCTION, require_free_name(handle, request->name), type);
}

irtx_value irtx_add_function(irtx_module *module, const char *name, irtx_type function_type) {
    return value_from_edit(module, add_function_for_caller, &(Request){.type = function_type, .name = name});
}

static void add_variable_for_caller(irtx_module *handle, Request *request) {
    TypeId type = require_styled_type(handle, request->type);
    check_type_role(handle->module, type, ROLE_VARIABLE, NO_PLACE);
    TypeId pointer = checked_pointer_type(handle, type, (uint32_t)request->number);
    request->result = add_indexed_global(handle, GLOBAL_VARIABLE, require_free_name(handle, request->name), type);
    global_of(handle->module, request->result)->type = pointer;
}

irtx_value irtx_add_global_in_address_space(irtx_module *module, irtx_type type, const char *name,
                                            uint32_t address_space) {
    return value_from_edit(module, add_variable_for_caller,
                           &(Request){.type = type, .name = name, .number = address_space});
}

irtx_value irtx_add_global(irtx_module *module, irtx_type type, const char *name) {
    if (!has_usable_module(module))
        return 0;
    return irtx_add_global_in_address_space(module, type, name, module->module->layout->globals_address_space);
}

static void add_alias_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    TypeId type = require_styled_type(handle, request->type);
    Value aliasee = require_value_handle(handle, request->value, WANT_CONSTANT);
    check_type_role(module, type, ROLE_POINTEE, NO_PLACE);
    TypeId own = value_type(module, aliasee);
    TypeId pointer =
        checked_pointer_type(handle, type, type_is_pointer(module, own) ? type_address_space(module, own) : 0);
    aliasee = fit_to_type(handle, aliasee, pointer);
    request->result = add_indexed_global(handle, GLOBAL_ALIAS, require_free_name(handle, request->name), type);
    global_of(module, request->result)->type = pointer;
    global_of(module, request->result)->initializer = aliasee;
    note_slots(handle, request->result);
}

irtx_value irtx_add_alias(irtx_module *module, irtx_type type, irtx_value aliasee, const char *name) {
    return value_from_edit(module, add_alias_for_caller, &(Request){.type = type, .value = aliasee, .name = name});
}

static void add_string_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Value string = require_value_handle(handle, request->value, WANT_STRING);
    Symbol name = symbol_of(module, request->name && *request->name ? request->name : ".str");
    Value variable = add_indexed_global(handle, GLOBAL_VARIABLE, unused_name(module, name, BINDING_GLOBAL),
                                        value_type(module, string));
    Global *global = global_of(module, variable);
    global->initializer = string;
    global->is_constant = true;
    global->linkage = WORD_private;
    global->unnamed_addr = WORD_unnamed_addr;
    global->alignment = alignment_of(1);
    request->result = fit_to_type(handle, variable, type_pointer(module, TYPE_I8, 0));
}

irtx_value irtx_build_global_string(irtx_module *module, const char *string, const char *name) {
    irtx_value constant = irtx_const_string(module, string, string ? strlen(string) : 1, false);
    return constant ? value_from_edit(module, add_string_for_caller, &(Request){.value = constant, .name = name}) : 0;
}

static void delete_global_for_caller(irtx_module *handle, Request *request) {
    Value global = require_value_handle(handle, request->target, request->is_set ? WANT_FUNCTION : WANT_GLOBAL);
    require_unused(handle, global, global);
    if (global_of(handle->module, global)->body)
        erase_body(handle, global);
    forget_slots(handle, global);
    drop_mentions(handle, global);
    index_remove_global(handle, global);
    global_remove(handle->module, global);
}

irtx_status irtx_delete_function(irtx_module *module, irtx_value function) {
    return edit_module(module, delete_global_for_caller, &(Request){.target = function, .is_set = true});
}

irtx_status irtx_delete_global(irtx_module *module, irtx_value global) {
    return edit_module(module, delete_global_for_caller, &(Request){.target = global});
}

static void delete_body_for_caller(irtx_module *handle, Request *request) {
    Value function = require_value_handle(handle, request->target, WANT_FUNCTION);
    if (global_of(handle->module, function)->body)
        erase_body(handle, function);
}

irtx_status irtx_delete_function_body(irtx_module *module, irtx_value function) {
    return edit_module(module, delete_body_for_caller, &(Request){.target = function});
}

// After an error, a record of zeros.
static Global global_view(irtx_module *handle, irtx_value global, Wanted wanted) {
    const Global *record = find_global(handle, global, wanted);
    return record ? *record : (Global){0};
}

irtx_type irtx_global_get_value_type(irtx_module *module, irtx_value global) {
    return type_for_caller(module, global_view(module, global, WANT_GLOBAL).value_type);
}

int irtx_is_declaration(irtx_module *module, irtx_value global) {
    const Global *record = find_global(module, global, WANT_GLOBAL);
    return record && global_is_declaration(record);
}

int irtx_is_intrinsic(irtx_module *module, irtx_value global) {
    const Global *record = find_global(module, global, WANT_GLOBAL);
    return record && global_is_intrinsic(record);
}

irtx_value irtx_get_initializer(irtx_module *module, irtx_value variable) {
    return value_for_caller(module, global_view(module, variable, WANT_VARIABLE).initializer);
}

irtx_value irtx_get_personality_fn(irtx_module *module, irtx_value function) {
    return value_for_caller(module, global_view(module, function, WANT_FUNCTION).personality);
}

int irtx_is_global_constant(irtx_module *module, irtx_value variable) {
    return global_view(module, variable, WANT_VARIABLE).is_constant;
}

int irtx_is_thread_local(irtx_module *module, irtx_value global) {
    return global_view(module, global, WANT_GLOBAL).thread_local != WORD_NONE;
}

const char *irtx_get_linkage(irtx_module *module, irtx_value global) {
    const Global *record = find_global(module, global, WANT_GLOBAL);
    return record ? word_for_caller(record->linkage ? record->linkage : WORD_external) : NULL;
}

const char *irtx_get_visibility(irtx_module *module, irtx_value global) {
    const Global *record = find_global(module, global, WANT_GLOBAL);
    return record ? word_for_caller(record->visibility ? record->visibility : WORD_default) : NULL;
}

const char *irtx_get_unnamed_address(irtx_module *module, irtx_value global) {
    return word_for_caller(global_view(module, global, WANT_GLOBAL).unnamed_addr);
}

const char *irtx_get_section(irtx_module *module, irtx_value global) {
    return symbol_for_caller(module, global_view(module, global, WANT_GLOBAL).section);
}

const char *irtx_get_comdat(irtx_module *module, irtx_value global) {
    return symbol_for_caller(module, global_view(module, global, WANT_GLOBAL).comdat);
}

typedef enum {
    PROPERTY_INITIALIZER,
    PROPERTY_PERSONALITY,
    PROPERTY_CONSTANT,
    PROPERTY_THREAD_LOCAL,
    PROPERTY_LINKAGE,
    PROPERTY_VISIBILITY,
    PROPERTY_UNNAMED_ADDRESS,
    PROPERTY_SECTION,
} GlobalProperty;

// The IR keeps no word for what is the default.
static Word stored_word(irtx_module *handle, const char *text, unsigned classes, const char *description) {
    Word word = text ? require_word_named(handle, text, classes, description) : WORD_NONE;
    return word == WORD_external || word == WORD_default ? WORD_NONE : word;
}

static void set_property_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    GlobalProperty property = (GlobalProperty)request->index;
    Wanted wanted = property == PROPERTY_PERSONALITY                                    ? WANT_FUNCTION
                    : property == PROPERTY_INITIALIZER || property == PROPERTY_CONSTANT ? WANT_VARIABLE
                                                                                        : WANT_GLOBAL;
    Value global = require_value_handle(handle, request->target, wanted);
    Value constant = request->value ? require_value_handle(handle, request->value, WANT_CONSTANT) : 0;
    Global changed = *global_of(module, global);
    switch (property) {
    case PROPERTY_INITIALIZER:
        changed.initializer = constant ? fit_to_type(handle, constant, changed.value_type) : 0;
        break;
    case PROPERTY_PERSONALITY:
        changed.personality = constant;
        break;
    case PROPERTY_CONSTANT:
        changed.is_constant = request->is_set;
        break;
    case PROPERTY_THREAD_LOCAL:
        changed.thread_local = !request->is_set       ? WORD_NONE
                               : changed.thread_local ? changed.thread_local
                                                      : WORD_thread_local;
        break;
    case PROPERTY_LINKAGE:
        changed.linkage = stored_word(handle, request->text, IS_LINKAGE, "a linkage");
        // As in LLVM, what is local loses the properties that only a visible symbol can have.
        if (global_is_local(&changed))
            changed.visibility = changed.storage = changed.preemption = WORD_NONE;
        break;
    case PROPERTY_VISIBILITY:
        changed.visibility = stored_word(handle, request->text, IS_VISIBILITY, "a visibility");
        break;
    case PROPERTY_UNNAMED_ADDRESS:
        changed.unnamed_addr = stored_word(handle, request->text, IS_UNNAMED_ADDR, "a kind of 'unnamed_addr'");
        break;
    case PROPERTY_SECTION:
        changed.section = request->text && *request->text ? symbol_of(module, request->text) : 0;
        break;
    }
    check_global_properties(module, &changed);
    *global_of(module, global) = changed;
    note_slots(handle, global);
}

#define SET_PROPERTY(global, property, ...)                                                                            \
    edit_module(module, set_property_for_caller, &(Request){.target = (global), .index = (property), __VA_ARGS__})

irtx_status irtx_set_initializer(irtx_module *module, irtx_value variable, irtx_value constant) {
    return SET_PROPERTY(variable, PROPERTY_INITIALIZER, .value = constant);
}
irtx_status irtx_set_personality_fn(irtx_module *module, irtx_value function, irtx_value personality) {
    return SET_PROPERTY(function, PROPERTY_PERSONALITY, .value = personality);
}
irtx_status irtx_set_global_constant(irtx_module *module, irtx_value variable, int is_constant) {
    return SET_PROPERTY(variable, PROPERTY_CONSTANT, .is_set = is_constant);
}
irtx_status irtx_set_thread_local(irtx_module *module, irtx_value global, int is_thread_local) {
    return SET_PROPERTY(global, PROPERTY_THREAD_LOCAL, .is_set = is_thread_local);
}
irtx_status irtx_set_linkage(irtx_module *module, irtx_value global, const char *linkage) {
    return SET_PROPERTY(global, PROPERTY_LINKAGE, .text = linkage);
}
irtx_status irtx_set_visibility(irtx_module *module, irtx_value global, const char *visibility) {
    return SET_PROPERTY(global, PROPERTY_VISIBILITY, .text = visibility);
}
irtx_status irtx_set_unnamed_address(irtx_module *module, irtx_value global, const char *word) {
    return SET_PROPERTY(global, PROPERTY_UNNAMED_ADDRESS, .text = word);
}
irtx_status irtx_set_section(irtx_module *module, irtx_value global, const char *section) {
    return SET_PROPERTY(global, PROPERTY_SECTION, .text = section);
}
