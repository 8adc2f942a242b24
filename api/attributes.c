// Reads and sets the attributes and the calling convention of a function or a call.
#include "api/edit.h"
#include "ir/verify/rules.h"
#include "ir/visit.h"
#include "parser/type_text.h"

static Signature *signature_of_owner(const Module *module, Value owner) {
    return value_tag(owner) == VALUE_GLOBAL ? &global_of(module, owner)->signature
                                            : &call_site_of(module, inst_of(module, owner))->signature;
}

const char *irtx_get_call_conv(irtx_module *module, irtx_value value) {
    Value owner = find_value(module, value, WANT_FUNCTION_OR_CALL);
    Symbol name = owner ? signature_of_owner(module->module, owner)->convention_name : 0;
    return owner && !name ? word_for_caller(WORD_ccc) : symbol_for_caller(module, name);
}

// The caller's text is parsed inside a declaration of @f in a scratch module, so that there is one grammar.
static const Signature *parse_scratch_declaration(Context *context, const char *name, const char *text,
                                                  Module **module) {
    Source source = {.name = name, .text = text_of(text)};
    *module = parse_module(context, copy_source(context, source), (TargetOverrides){0});
    return &global_of(*module, global_find(*module, text_of("f")))->signature;
}

// A convention with a number in it, such as cc10, is no word of the table.
typedef struct {
    Context context;
    const char *text;
    Module *module;
    const Signature *parsed;
} ConventionParse;

static void parse_convention_in_scratch(void *data) {
    ConventionParse *parse = data;
    const char *text = arena_format(&parse->context, "declare\n%s\nvoid @f()\n", parse->text);
    parse->parsed = parse_scratch_declaration(&parse->context, "<convention>", text, &parse->module);
    if (!text_is(symbol_text(parse->module, parse->parsed->convention_name), parse->text))
        fail(&parse->context, "'%s' is not a calling convention", parse->text);
}

static void set_convention_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    ConventionParse *parse = (ConventionParse *)request->details;
    Signature *signature =
        signature_of_owner(module, require_value_handle(handle, request->target, WANT_FUNCTION_OR_CALL));
    const char *text = parse->text;
    bool has_number = text_starts_with(text_of(text), word_table[WORD_riscv_vls_cc].name) ||
                      (text_starts_with(text_of(text), "cc") && text[2] >= '0' && text[2] <= '9');
    if (!has_number) {
        signature_set_convention(module, signature,
                                 require_word_named(handle, text, IS_CONVENTION, "a calling convention"));
        return;
    }
    if (!context_run(&parse->context, parse_convention_in_scratch, parse))
        context_abandon(&handle->context);
    signature->convention_name = symbol_of(module, text);
    signature->convention = parse->parsed->convention;
}

irtx_status irtx_set_call_conv(irtx_module *module, irtx_value value, const char *convention) {
    ConventionParse parse = {.context = {.report = keep_diagnostic, .report_data = module, .warnings_are_errors = true},
                             .text = convention ? convention : "ccc"};
    irtx_status status = edit_module(module, set_convention_for_caller, &(Request){.target = value, .details = &parse});
    context_release(&parse.context);
    return status;
}

// One set of a function or a call.
typedef struct {
    Value owner;
    unsigned position; // ON_FUNCTION, ON_RESULT or ON_PARAMETER
    uint32_t parameter;
    AttributeSet set;
} AttributeSite;

// Its `owner` is 0 after an error.
static AttributeSite find_attribute_site(irtx_module *handle, irtx_value value, int index) {
    Value owner = find_value(handle, value, WANT_FUNCTION_OR_CALL);
    if (!owner)
        return (AttributeSite){0};
    const Module *module = handle->module;
    const Signature *signature = signature_of_owner(module, owner);
    if (index == IRTX_FUNCTION_INDEX)
        return (AttributeSite){owner, ON_FUNCTION, 0, signature->function};
    if (index == IRTX_RETURN_INDEX)
        return (AttributeSite){owner, ON_RESULT, 0, signature->result};
    uint32_t count = value_tag(owner) == VALUE_GLOBAL ? type_members(module, signature->type).count
                                                      : call_arguments(module, inst_of(module, owner)).count;
    uint32_t parameter = (uint32_t)index - 1;
    if (parameter < count)
        return (AttributeSite){owner, ON_PARAMETER, parameter, signature_parameter(module, signature, parameter)};
    refuse_request(handle, "the index of attributes must be from -1 to %u here, not %d", count, index);
    return (AttributeSite){0};
}

// The index is in `number`.
static AttributeSite require_attribute_site(irtx_module *handle, const Request *request) {
    AttributeSite site = find_attribute_site(handle, request->target, (int)(int64_t)request->number);
    if (!site.owner)
        context_abandon(&handle->context);
    return site;
}

static Request attribute_request(irtx_value owner, int index, const char *name, const char *text) {
    return (Request){.target = owner, .number = (uint64_t)(int64_t)index, .name = name, .text = text};
}

static void store_attributes(Module *module, AttributeSite site, AttributeSet set) {
    Signature *signature = signature_of_owner(module, site.owner);
    if (site.position == ON_PARAMETER)
        signature_set_parameter(module, signature, site.parameter, set);
    else
        *(site.position == ON_FUNCTION ? &signature->function : &signature->result) = set;
}

size_t irtx_get_attribute_count(irtx_module *module, irtx_value owner, int index) {
    AttributeSite site = find_attribute_site(module, owner, index);
    size_t count = 0;
    if (!site.owner)
        return 0;
    FOR_EACH_ATTRIBUTE(each, module->module, site.set) {
        count++;
    }
    return count;
}

static void spell_attribute_for_caller(irtx_module *handle, Request *request) {
    AttributeSite site = require_attribute_site(handle, request);
    size_t count = 0;
    FOR_EACH_ATTRIBUTE(each, handle->module, site.set) {
        if (count++ != request->index)
            continue;
        Output text = {.context = &handle->context};
        put_attribute(&text, handle->module, each.record);
        request->text_result = keep_output(handle, &text);
        return;
    }
    require_index(handle, request->index, count, "attribute");
}

const char *irtx_get_attribute(irtx_module *module, irtx_value owner, int index, size_t position) {
    Request request = attribute_request(owner, index, NULL, NULL);
    request.index = position;
    return text_from_request(module, spell_attribute_for_caller, &request);
}

static AttributeKind find_attribute_kind(irtx_module *handle, Text name) {
    const Module *module = handle->module;
    AttributeKind kind = symbol_entry(module, interner_find(&module->interner, name))->classes[CLASS_ATTRIBUTE];
    if (!kind)
        refuse_request(handle, "'%.*s' is not the name of an attribute", (int)name.size, name.data);
    return kind;
}

static const Attribute *find_named_attribute(irtx_module *handle, irtx_value owner, int index, const char *name) {
    AttributeSite site = find_attribute_site(handle, owner, index);
    AttributeKind kind = site.owner ? find_attribute_kind(handle, text_of(name ? name : "")) : ATTRIBUTE_NONE;
    return kind ? attributes_find(handle->module, site.set, kind) : NULL;
}

int irtx_has_attribute(irtx_module *module, irtx_value owner, int index, const char *name) {
    return find_named_attribute(module, owner, index, name) != NULL;
}

uint64_t irtx_get_attribute_value(irtx_module *module, irtx_value owner, int index, const char *name) {
    const Attribute *attribute = find_named_attribute(module, owner, index, name);
    if (attribute && attribute_form(attribute) != ARGUMENTS_NUMBER && attribute_form(attribute) != ARGUMENTS_ALIGNMENT)
        refuse_request(module, "'%s' does not hold one number; irtx_get_attribute() gives its text", name);
    return attribute ? attribute->number : 0;
}

irtx_type irtx_get_attribute_type(irtx_module *module, irtx_value owner, int index, const char *name) {
    const Attribute *attribute = find_named_attribute(module, owner, index, name);
    return type_for_caller(module, attribute ? attribute->type : 0);
}

const char *irtx_get_string_attribute(irtx_module *module, irtx_value owner, int index, const char *key) {
    AttributeSite site = find_attribute_site(module, owner, index);
    Symbol name = site.owner && key ? interner_find(&module->module->interner, text_of(key)) : 0;
    const Attribute *attribute = name ? attributes_find_string(module->module, site.set, name) : NULL;
    return attribute && !attribute->value ? "" : symbol_for_caller(module, attribute ? attribute->value : 0);
}

// An attribute with arguments is parsed inside a scratch module, so that there is one grammar.
typedef struct {
    Context context;
    irtx_module *handle;
    const char *text;
    unsigned position;
    Module *module;
    const Attribute *parsed;
} AttributeParse;

static void parse_attribute_in_scratch(void *data) {
    AttributeParse *parse = data;
    const char *format = parse->position == ON_FUNCTION ? "declare void @f()\n%s\n"
                         : parse->position == ON_RESULT ? "declare\n%s\ni8 @f()\n"
                                                        : "declare void @f(i8\n%s\n)\n";
    const char *text = arena_format(&parse->context, format, parse->text);
    const Signature *signature = parse_scratch_declaration(&parse->context, "<attribute>", text, &parse->module);
    Module *module = parse->module;
    List set = list_of(module, parse->position == ON_FUNCTION ? signature->function
                               : parse->position == ON_RESULT ? signature->result
                                                              : signature_parameter(module, signature, 0));
    parse->parsed = set.count == 1 && module->global_order.count == 1 ? attribute_of(module, set.items[0]) : NULL;
    if (!parse->parsed || parse->parsed->kind > ATTRIBUTE_STRING ||
        (parse->parsed->type && !type_is_integer(module, parse->parsed->type)))
        fail(&parse->context, "expected one attribute of %s, not '%s'", position_name(parse->position), parse->text);
    check_attribute_arguments(module, parse->parsed, NO_PLACE);
}

static Symbol import_attribute_symbol(void *data, Symbol symbol) {
    const AttributeParse *parse = data;
    return intern_copy(&parse->handle->module->interner, symbol_text(parse->module, symbol));
}

static TypeId import_attribute_type(void *data, TypeId type) {
    const AttributeParse *parse = data;
    return type_integer(parse->handle->module, (uint32_t)type_of(parse->module, type)->count);
}

static AttributeId parse_attribute(AttributeParse *parse) {
    Module *module = parse->handle->module;
    if (!context_run(&parse->context, parse_attribute_in_scratch, parse))
        context_abandon(module->context);
    Attribute shape = *parse->parsed;
    visit_attribute(
        &(Visitor){parse->module, module, parse, .type = import_attribute_type, .symbol = import_attribute_symbol},
        &shape);
    return attribute_intern(module, &shape);
}

// A type may name the module's structs, which the scratch module lacks.
static AttributeId attribute_from_text(irtx_module *handle, AttributeParse *parse) {
    Module *module = handle->module;
    Text text = text_of(parse->text), name = {text.data, strcspn(text.data, "( ")};
    if (text.data[0] == '"')
        return parse_attribute(parse);
    AttributeKind kind = find_attribute_kind(handle, name);
    if (!kind)
        context_abandon(&handle->context);
    check_attribute_position(module, kind, parse->position, NO_PLACE);
    if (attribute_table[kind].arguments == ARGUMENTS_NONE && name.size == text.size)
        return kind;
    if (attribute_table[kind].arguments != ARGUMENTS_TYPE)
        return parse_attribute(parse);
    if (text.data[name.size] != '(' || text.data[text.size - 1] != ')')
        fail(&handle->context, "'%s' needs a type in parentheses", attribute_table[kind].name);
    const char *type = arena_string(&handle->context, (Text){name.data + name.size + 1, text.size - name.size - 2});
    return attribute_with_type(module, kind, styled_type(handle, parse_type_text(module, type)));
}

static void add_attribute_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    AttributeSite site = require_attribute_site(handle, request);
    AttributeParse *parse = (AttributeParse *)request->details;
    parse->position = site.position;
    uint64_t key = key_pair(symbol_of(module, require_text(handle, parse->text)), site.position);
    if (!map_get(&handle->parsed_attributes, key))
        map_set(&handle->context, &handle->parsed_attributes, key, attribute_from_text(handle, parse));
    store_attributes(module, site, attributes_add(module, site.set, map_get(&handle->parsed_attributes, key)));
}

irtx_status irtx_add_attribute(irtx_module *module, irtx_value owner, int index, const char *text) {
    AttributeParse parse = {.context = {.report = keep_diagnostic, .report_data = module, .warnings_are_errors = true},
                            .handle = module,
                            .text = text};
    Request request = attribute_request(owner, index, NULL, NULL);
    request.details = &parse;
    irtx_status status = edit_module(module, add_attribute_for_caller, &request);
    context_release(&parse.context);
    return status;
}

static void remove_attribute_for_caller(irtx_module *handle, Request *request) {
    AttributeSite site = require_attribute_site(handle, request);
    AttributeKind kind = find_attribute_kind(handle, text_of(require_text(handle, request->name)));
    if (!kind)
        context_abandon(&handle->context);
    store_attributes(handle->module, site, attributes_remove(handle->module, site.set, kind));
}

irtx_status irtx_remove_attribute(irtx_module *module, irtx_value owner, int index, const char *name) {
    Request request = attribute_request(owner, index, name, NULL);
    return edit_module(module, remove_attribute_for_caller, &request);
}

static void add_string_attribute_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    AttributeSite site = require_attribute_site(handle, request);
    if (!*require_text(handle, request->name))
        fail(&handle->context, "a string attribute needs a key");
    const char *value = request->text && *request->text ? request->text : NULL;
    AttributeId attribute = attribute_string(module, symbol_of(module, request->name), value);
    store_attributes(module, site, attributes_add(module, site.set, attribute));
}

irtx_status irtx_add_string_attribute(irtx_module *module, irtx_value owner, int index, const char *key,
                                      const char *value) {
    Request request = attribute_request(owner, index, key, value);
    return edit_module(module, add_string_attribute_for_caller, &request);
}

typedef struct {
    const Module *module;
    Symbol key;
} StringRemoval;

static AttributeId unless_string_with_key(void *data, AttributeId attribute) {
    const StringRemoval *removal = data;
    const Attribute *record = attribute_of(removal->module, attribute);
    return record->kind == ATTRIBUTE_STRING && record->name == removal->key ? 0 : attribute;
}

static void remove_string_attribute_for_caller(irtx_module *handle, Request *request) {
    Module *module = handle->module;
    AttributeSite site = require_attribute_site(handle, request);
    StringRemoval removal = {module, symbol_of(module, require_text(handle, request->name))};
    store_attributes(module, site, attributes_map(module, site.set, unless_string_with_key, &removal));
}

irtx_status irtx_remove_string_attribute(irtx_module *module, irtx_value owner, int index, const char *key) {
    Request request = attribute_request(owner, index, key, NULL);
    return edit_module(module, remove_string_attribute_for_caller, &request);
}
