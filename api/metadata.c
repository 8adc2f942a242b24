// Reads and makes metadata, and reads the debug info's locations.
#include "api/edit.h"
#include "ir/verify/rules.h"

// 0 if the module does not have this text, in which case nothing is named so.
static Symbol known_symbol(const irtx_module *handle, const char *text) {
    return text ? interner_find(&handle->module->interner, text_of(text)) : 0;
}

static ListId *attachments_of_owner(const Module *module, Value owner) {
    return value_tag(owner) == VALUE_GLOBAL ? &global_of(module, owner)->attachments
                                            : &inst_of(module, owner)->attachments;
}

// An instruction keeps its !dbg apart from the others.
static Value own_location(const Module *module, Value owner) {
    return value_tag(owner) == VALUE_LOCAL ? inst_of(module, owner)->debug_location : 0;
}

static Value attached_node(const Module *module, Value owner, Symbol kind) {
    Value location = kind == SYMBOL_dbg ? own_location(module, owner) : 0;
    return location ? location : attachment_find(module, *attachments_of_owner(module, owner), kind);
}

irtx_value irtx_get_metadata(irtx_module *module, irtx_value owner, const char *kind) {
    Value found = find_value(module, owner, WANT_INSTRUCTION_OR_GLOBAL);
    return found ? value_for_caller(module, attached_node(module->module, found, known_symbol(module, kind))) : 0;
}

static uint32_t count_all_attachments(const Module *module, Value owner) {
    return (own_location(module, owner) != 0) + attachment_count(module, *attachments_of_owner(module, owner));
}

size_t irtx_get_num_attachments(irtx_module *module, irtx_value owner) {
    Value found = find_value(module, owner, WANT_INSTRUCTION_OR_GLOBAL);
    return found ? count_all_attachments(module->module, found) : 0;
}

static Attachment find_attachment_at(irtx_module *handle, irtx_value owner, size_t index) {
    Value found = find_value(handle, owner, WANT_INSTRUCTION_OR_GLOBAL);
    if (!found || !is_in_range(handle, index, count_all_attachments(handle->module, found), "attachment"))
        return (Attachment){0};
    Value location = own_location(handle->module, found);
    if (location && !index)
        return (Attachment){SYMBOL_dbg, location};
    return attachment_at(handle->module, *attachments_of_owner(handle->module, found),
                         (uint32_t)index - (location != 0));
}

const char *irtx_get_attachment_kind(irtx_module *module, irtx_value owner, size_t index) {
    return symbol_for_caller(module, find_attachment_at(module, owner, index).kind);
}

irtx_value irtx_get_attachment(irtx_module *module, irtx_value owner, size_t index) {
    return value_for_caller(module, find_attachment_at(module, owner, index).node);
}

static Symbol require_metadata_name(irtx_module *handle, const char *name) {
    if (!*require_text(handle, name))
        fail(&handle->context, "the name of metadata cannot be empty");
    return symbol_of(handle->module, name);
}

// One that can stand anywhere, unlike those that belong to a call or to a field.
static Value require_free_node(irtx_module *handle, irtx_value value, Wanted wanted) {
    Value found = require_value_handle(handle, value, wanted);
    const Node *node = value_tag(found) == VALUE_NODE ? node_of(handle->module, found) : NULL;
    if (node && (node->has_locals || node->kind == NODE_LIST || node->kind == NODE_DIArgList))
        fail(&handle->context, "this node can stand only where it is");
    return value_tag(found) == VALUE_STRING ? make_value(VALUE_NODE_STRING, value_index(found)) : found;
}

static void set_metadata_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    Value owner = require_value_handle(handle, request->target, WANT_INSTRUCTION_OR_GLOBAL);
    Symbol kind = require_metadata_name(handle, request->name);
    Value node = request->value ? require_free_node(handle, request->value, WANT_NODE) : 0;
    if (node && as_global(module, owner, GLOBAL_ALIAS))
        fail(&handle->context, "an alias cannot have metadata");
    if (kind == SYMBOL_dbg && value_tag(owner) == VALUE_LOCAL) {
        inst_of(module, owner)->debug_location = node;
        return;
    }
    ListId *attachments = attachments_of_owner(module, owner);
    ListId others = attachment_remove(module, *attachments, kind);
    *attachments = node ? attachment_add(module, others, kind, node) : others;
}

irtx_status irtx_set_metadata(irtx_module *module, irtx_value owner, const char *kind, irtx_value node) {
    return edit_module(module, set_metadata_for_caller, &(Request){.target = owner, .name = kind, .value = node});
}

const char *irtx_get_named_metadata_name(irtx_module *module, size_t index) {
    if (!has_usable_module(module) || index >= module->module->named_metadata.count)
        return NULL;
    return symbol_for_caller(module, module->module->named_metadata.items[index].name);
}

size_t irtx_get_named_metadata_num_operands(irtx_module *module, const char *name) {
    return has_index(module) ? named_metadata_nodes(module->module, known_symbol(module, name)).count : 0;
}

irtx_value irtx_get_named_metadata_operand(irtx_module *module, const char *name, size_t index) {
    if (!has_index(module))
        return 0;
    List nodes = named_metadata_nodes(module->module, known_symbol(module, name));
    return is_in_range(module, index, nodes.count, "operand") ? value_for_caller(module, nodes.items[index]) : 0;
}

static void add_named_operand_for_caller(irtx_module *handle, Request *request) {
    Value node = require_free_node(handle, request->value, WANT_NODE);
    check_named_metadata_entry(handle->module, node, NO_PLACE);
    Symbol name = require_metadata_name(handle, request->name);
    named_metadata_append(handle->module, name, node);
}

irtx_status irtx_add_named_metadata_operand(irtx_module *module, const char *name, irtx_value node) {
    return edit_module(module, add_named_operand_for_caller, &(Request){.name = name, .value = node});
}

static const Node *find_node_record(irtx_module *handle, irtx_value node) {
    Value found = find_value(handle, node, WANT_NODE);
    return found ? node_of(handle->module, found) : NULL;
}

const char *irtx_get_md_node_kind(irtx_module *module, irtx_value node) {
    const Node *record = find_node_record(module, node);
    return record && record->kind >= NODE_UNKNOWN ? symbol_for_caller(module, record->name) : NULL;
}

int64_t irtx_get_md_node_number(irtx_module *module, irtx_value node) {
    const Node *record = find_node_record(module, node);
    return !record ? 0 : record->is_numbered ? (int64_t)record->number : -1;
}

int irtx_is_distinct_md_node(irtx_module *module, irtx_value node) {
    const Node *record = find_node_record(module, node);
    return record && record->is_distinct;
}

irtx_value irtx_get_md_field(irtx_module *module, irtx_value node, const char *key) {
    const Node *record = find_node_record(module, node);
    return record ? value_for_caller(module, node_field(module->module, record, known_symbol(module, key))) : 0;
}

const char *irtx_get_md_field_key(irtx_module *module, irtx_value node, size_t index) {
    const Node *record = find_node_record(module, node);
    if (!record || !is_in_range(module, index, record->operand_count, "operand"))
        return NULL;
    List keys = list_of(module->module, record->keys);
    return index < keys.count ? symbol_for_caller(module, keys.items[index]) : NULL;
}

static void spell_literal_for_caller(irtx_module *handle, Request *request) {
    const Module *module = handle->module;
    Value value = require_value_handle(handle, request->target, WANT_MD_TEXT);
    Output text = {.context = &handle->context};
    List parts = value_tag(value) == VALUE_FLAGS ? list_of(module, value_index(value)) : (List){&value, 1};
    for (uint32_t i = 0; i < parts.count; i++) {
        put_string(&text, i ? " | " : "");
        if (kind_of_value(module, value) == IRTX_MD_STRING)
            put_text(&text, symbol_text(module, value_index(value)));
        else
            put_literal(&text, module, parts.items[i]);
    }
    request->count = text.size;
    request->text_result = keep_output(handle, &text);
}

const char *irtx_get_md_string(irtx_module *module, irtx_value value, size_t *size) {
    Request request = {.target = value};
    const char *text = text_from_request(module, spell_literal_for_caller, &request);
    if (size)
        *size = text ? request.count : 0;
    return text;
}

int64_t irtx_get_md_number(irtx_module *module, irtx_value literal) {
    Value found = find_value(module, literal, WANT_MD_LITERAL);
    int64_t number = 0;
    if (!found || literal_number(module->module, found, &number))
        return number;
    refuse_request(module, "this literal stands for no number that irtx knows, or for one of more than 64 bits");
    return 0;
}

static void make_md_string_for_caller(irtx_module *handle, Request *request) {
    Text text =
        require_array(handle, request->text, request->count) ? (Text){request->text, request->count} : text_of("");
    request->result = make_value(VALUE_NODE_STRING, intern_copy(&handle->module->interner, text));
}

irtx_value irtx_md_string(irtx_module *module, const char *bytes, size_t size) {
    return value_from_request(module, make_md_string_for_caller, &(Request){.text = bytes, .count = size});
}

static void make_tuple_for_caller(irtx_module *handle, Request *request) {
    uint32_t count = require_array(handle, request->values, request->count);
    for (uint32_t i = 0; i < count; i++) {
        Value operand = request->values[i] ? require_free_node(handle, request->values[i], WANT_NODE_OPERAND) : 0;
        vector_push(&handle->context, &handle->items, operand);
    }
    request->result = node_add_tuple(handle->module, handle->items.items, count);
    note_slots(handle, request->result);
}

irtx_value irtx_md_node(irtx_module *module, const irtx_value *operands, size_t count) {
    return value_from_edit(module, make_tuple_for_caller, &(Request){.values = operands, .count = count});
}

// The line is in `number`, the column in `index`, the scope in `target`, and where it was inlined in `value`.
static void make_location_for_caller(irtx_module *handle, Request *request) {
    static const Symbol keys[] = {SYMBOL_line, SYMBOL_column, SYMBOL_scope, SYMBOL_inlinedAt};
    Module *module = handle->module;
    Value fields[] = {number_value(module, (int64_t)request->number), number_value(module, (int64_t)request->index),
                      require_free_node(handle, request->target, WANT_NODE),
                      request->value ? require_free_node(handle, request->value, WANT_NODE) : 0};
    uint32_t count = COUNT_OF(keys) - !request->value;
    for (uint32_t i = 0; i < count; i++)
        check_field_slowly(module, NODE_DILocation, keys[i], fields[i], NO_PLACE);
    Node *node = node_of(module, request->result = node_add_tuple(module, fields, count));
    node->kind = NODE_DILocation;
    node->name = symbol_of(module, node_kind_table[NODE_DILocation].name);
    node->keys = list_intern(module, keys, count);
}

irtx_value irtx_md_location(irtx_module *module, uint32_t line, uint32_t column, irtx_value scope,
                            irtx_value inlined_at) {
    return value_from_edit(module, make_location_for_caller,
                           &(Request){.number = line, .index = column, .target = scope, .value = inlined_at});
}

// Takes any value.
static Value field_or_none(const Module *module, Value node, Symbol key) {
    return value_tag(node) == VALUE_NODE ? node_field(module, node_of(module, node), key) : 0;
}

// The !DILocation, !DISubprogram or !DIGlobalVariable of a value, or 0.
static Value find_debug_node(irtx_module *handle, irtx_value value) {
    Value owner = find_value(handle, value, WANT_INSTRUCTION_OR_GLOBAL);
    Value node = owner ? attached_node(handle->module, owner, SYMBOL_dbg) : 0;
    bool is_pair = node && as_node(handle->module, node, NODE_DIGlobalVariableExpression);
    return is_pair ? field_or_none(handle->module, node, SYMBOL_var) : node;
}

static uint32_t debug_number(irtx_module *handle, irtx_value value, Symbol key) {
    Value node = find_debug_node(handle, value);
    int64_t number = 0;
    return node && value_as_number(handle->module, field_or_none(handle->module, node, key), &number) ? (uint32_t)number
                                                                                                      : 0;
}

static const char *debug_file_part(irtx_module *handle, irtx_value value, Symbol key) {
    Value node = find_debug_node(handle, value);
    if (!node)
        return NULL;
    const Module *module = handle->module;
    if (as_node(module, node, NODE_DILocation))
        node = field_or_none(module, node, SYMBOL_scope);
    Value part = field_or_none(module, field_or_none(module, node, SYMBOL_file), key);
    return value_tag(part) == VALUE_STRING ? symbol_for_caller(handle, value_index(part)) : NULL;
}

uint32_t irtx_get_debug_loc_line(irtx_module *module, irtx_value value) {
    return debug_number(module, value, SYMBOL_line);
}
uint32_t irtx_get_debug_loc_column(irtx_module *module, irtx_value value) {
    return debug_number(module, value, SYMBOL_column);
}
const char *irtx_get_debug_loc_filename(irtx_module *module, irtx_value value) {
    return debug_file_part(module, value, SYMBOL_filename);
}
const char *irtx_get_debug_loc_directory(irtx_module *module, irtx_value value) {
    return debug_file_part(module, value, SYMBOL_directory);
}
