// Reads what call, invoke and callbr share: the callee, the arguments, the attributes and the bundles.
#include "ir/target/layout.h"
#include "parser/actions.h"

void push_attributed_argument(Parser *parser, Token type, Token attributes, Token value) {
    AttributeSet set = take_attributes(parser, attributes, ON_PARAMETER);
    push_argument(parser, resolve_value(parser, type.value, value).value, set);
}

void add_bundle(Parser *parser, Token tag) {
    uint32_t count = parser->items.count - tag.extra;
    for (uint32_t i = 0; i < count; i++)
        if (parser->argument_sets.items[--parser->argument_sets.count])
            reject_at(parser, tag, "the operands of a bundle cannot have attributes");
    vector_push(parser->context, &parser->bundles, tag.value);
    vector_push(parser->context, &parser->bundles, count);
}

ListId take_bundles(Parser *parser) {
    ListId bundles = list_intern(parser->module, parser->bundles.items, parser->bundles.count);
    parser->bundles.count = 0;
    return bundles;
}

// Where the text gives only the result type, the arguments give the rest.
static TypeId called_type(Parser *parser, Token type, uint32_t argument_count) {
    if (type_kind(parser->module, type.value) == TYPE_FUNCTION)
        return type.value;
    Token parameters = mark_items(parser);
    for (uint32_t i = 0; i < argument_count; i++)
        push_item(parser, with_value(type, value_type(parser->module, parser->items.items[i])));
    return function_type(parser, type, parameters).value;
}

// LLVM 18 and later declare an intrinsic at its first call.
static void note_undeclared_intrinsic(Parser *parser, Value callee, TypeId type) {
    Global *global = as_global(parser->module, callee, GLOBAL_NONE);
    if (global && !global->is_undeclared && text_starts_with(symbol_text(parser->module, global->name), "llvm.")) {
        global->is_undeclared = true;
        global->value_type = global->signature.type = type;
    }
}

// Gives the flags in `value`, the call site in `extra`, and in `code` whether the arguments end in `...`.
Token read_call_site(Parser *parser, Token prefix, Token type, Token callee, Token dots, Token attributes,
                     Token bundles) {
    Module *module = parser->module;
    Token read = {.code = dots.kind == TOKEN_DOTS,
                  .offset = dots.offset,
                  .extra = pool_add(parser->context, &module->call_sites)};
    CallSite *site = pool_at(&module->call_sites, read.extra);
    Signature *signature = &site->signature;
    site->argument_count = parser->argument_sets.count;
    site->bundles = bundles.value;
    signature->type = called_type(parser, type, site->argument_count);
    signature->function = take_attributes(parser, attributes, ON_FUNCTION);
    signature_set_parameters(module, signature, parser->argument_sets.items, site->argument_count);

    uint32_t address_space = module->layout->program_address_space;
    Token result = mark_items(parser);
    for (uint32_t i = prefix.value; i < parser->modifiers.count; i++) {
        const Modifier *modifier = &parser->modifiers.items[i];
        Token token = modifier->token;
        if (token.kind == TOKEN_SPACE)
            address_space = address_space_of(parser, token);
        else if (token.kind == TOKEN_WORD && word_is(word_of(parser, token), IS_FLAG) && !modifier->argument)
            read.value |= 1u << word_of(parser, token);
        else if (!read_convention(parser, modifier, signature))
            push_item(parser, with_value(token, attribute_from(parser, modifier, ON_RESULT)));
    }
    parser->modifiers.count = prefix.value;
    signature->result = take_items(parser, result);

    Value function = resolve_value(parser, type_pointer(module, signature->type, address_space), callee).value;
    note_undeclared_intrinsic(parser, function, signature->type);
    push_item(parser, callee);
    Value *operands = parser->items.items;
    for (uint32_t i = parser->items.count - 1; i; i--)
        operands[i] = operands[i - 1];
    operands[0] = function;
    return read;
}

void begin_call(Parser *parser, Token opcode, Token site, Word tail) {
    Module *module = parser->module;
    begin_instruction(parser, opcode, with_code(site, WORD_NONE),
                      type_of(module, pool_at(&module->call_sites, site.extra)->signature.type)->element);
    parser->inst.call_site = site.extra;
    parser->inst.operation = tail;
    bool forwards_arguments =
        tail == WORD_musttail && type_of(module, global_of(module, parser->function)->value_type)->is_variadic;
    if (site.code && !forwards_arguments)
        reject_at(parser, site, "only a 'musttail' call in a variadic function can pass '...'");
    if (!site.code && forwards_arguments)
        reject_at(parser, opcode, "a 'musttail' call in a variadic function must end its arguments with '...'");
}
