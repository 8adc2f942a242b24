// Reads what call, invoke and callbr share: the callee, the arguments, the attributes and the bundles.
#include "ir/target/layout.h"
#include "parser/actions.h"

void push_attributed_argument(Parser *parser, TypeId type, ModifierMark attributes, Literal value) {
    AttributeSet set = take_attributes(parser, attributes, ON_PARAMETER);
    push_argument(parser, resolve_literal(parser, type, value), set);
}

void add_bundle(Parser *parser, OpenBundle bundle) {
    uint32_t count = parser->items.count - bundle.operands.index;
    for (uint32_t i = 0; i < count; i++)
        if (parser->argument_sets.items[--parser->argument_sets.count])
            reject_at(parser, bundle, "the operands of a bundle cannot have attributes");
    vector_push(parser->context, &parser->bundles, bundle.tag);
    vector_push(parser->context, &parser->bundles, count);
}

ListId take_bundles(Parser *parser) {
    ListId bundles = list_intern(parser->module, parser->bundles.items, parser->bundles.count);
    parser->bundles.count = 0;
    return bundles;
}

// Where the text gives only the result type, the arguments give the rest.
static TypeId called_type(Parser *parser, ParsedType type, uint32_t argument_count) {
    if (type_kind(parser->module, type.id) == TYPE_FUNCTION)
        return type.id;
    ParsedParameters parameters = {.types = mark_items(parser)};
    for (uint32_t i = 0; i < argument_count; i++)
        push_item(parser, value_type(parser->module, parser->items.items[i]));
    return function_type(parser, type, parameters).id;
}

// LLVM 18 and later declare an intrinsic at its first call.
static void note_undeclared_intrinsic(Parser *parser, Value callee, TypeId type) {
    Global *global = as_global(parser->module, callee, GLOBAL_NONE);
    if (global && !global->is_undeclared && global->intrinsic) {
        global->is_undeclared = true;
        global->value_type = global->signature.type = type;
    }
}

ParsedCall read_call_site(Parser *parser, ModifierMark prefix, ParsedType type, Literal callee, Place ellipsis,
                          ModifierMark attributes, ListId bundles) {
    Module *module = parser->module;
    ParsedCall call = {.site = pool_add(parser->context, &module->call_sites), .ellipsis = ellipsis};
    CallSite *site = pool_at(&module->call_sites, call.site);
    Signature *signature = &site->signature;
    site->argument_count = parser->argument_sets.count;
    site->bundles = bundles;
    signature->type = called_type(parser, type, site->argument_count);
    signature->function = take_attributes(parser, attributes, ON_FUNCTION);
    signature_set_parameters(module, signature, parser->argument_sets.items, site->argument_count);

    uint32_t address_space = module->layout->program_address_space;
    if (parser->modifiers.count > prefix.index + 1)
        note_modifier_order(parser, prefix, BEFORE_CALLEE);
    ItemMark result = mark_items(parser);
    for (uint32_t i = prefix.index; i < parser->modifiers.count; i++) {
        const Modifier *modifier = &parser->modifiers.items[i];
        Token token = modifier->token;
        if (modifier->kind == MODIFIER_ADDRESS_SPACE)
            address_space = address_space_of(parser, token);
        else if (modifier->kind == MODIFIER_WORD && word_is(word_of(parser, token), IS_FLAG) && !modifier->arguments)
            call.flags |= 1u << word_of(parser, token);
        else if (!read_convention(parser, modifier, signature))
            push_item(parser, attribute_from(parser, modifier, ON_RESULT));
    }
    parser->modifiers.count = prefix.index;
    signature->result = take_items(parser, result);

    Value function = resolve_literal(parser, type_pointer(module, signature->type, address_space), callee);
    note_undeclared_intrinsic(parser, function, signature->type);
    // The callee is the first operand, but its type was not known until the arguments had been pushed.
    push_item(parser, function);
    Value *operands = parser->items.items;
    for (uint32_t i = parser->items.count - 1; i; i--)
        operands[i] = operands[i - 1];
    operands[0] = function;
    return call;
}

void begin_call(Parser *parser, Token opcode, ParsedCall call, Word tail) {
    Module *module = parser->module;
    begin_instruction(parser, opcode, (Flags){.bits = call.flags},
                      type_of(module, pool_at(&module->call_sites, call.site)->signature.type)->element);
    parser->inst.call_site = call.site;
    parser->inst.operation = tail;
    bool forwards_arguments =
        tail == WORD_musttail && type_of(module, global_of(module, parser->function)->value_type)->is_variadic;
    if (call.ellipsis != NO_PLACE && !forwards_arguments)
        module_fail(module, call.ellipsis, "only a 'musttail' call in a variadic function can pass '...'");
    if (call.ellipsis == NO_PLACE && forwards_arguments)
        reject_at(parser, opcode, "a 'musttail' call in a variadic function must end its arguments with '...'");
}
