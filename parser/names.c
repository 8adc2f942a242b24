// Words the errors about names: those that are never defined, with the nearest that is, and those defined twice.
#include "parser/actions.h"
#include "support/log.h"

static void offer_symbol(const Module *module, Suggestion *suggestion, Symbol symbol) {
    if (symbol)
        suggestion_offer(suggestion, symbol_text(module, symbol));
}

static const char *nearest_name(Parser *parser, char sigil, Name name) {
    const Module *module = parser->module;
    if (name.is_numbered || !wants_suggestions(parser->context))
        return "";
    Suggestion suggestion = {.typed = symbol_text(module, name.symbol)};
    for (uint32_t i = 0; sigil == '@' && i < module->global_order.count; i++)
        offer_symbol(module, &suggestion, global_of(module, module->global_order.items[i])->name);
    for (uint32_t i = 0; sigil == '%' && i < module->named_types.count; i++)
        if (type_of(module, module->named_types.items[i])->is_defined)
            offer_symbol(module, &suggestion, type_of(module, module->named_types.items[i])->name);
    for (uint32_t i = 0; sigil == '$' && i < module->comdats.count; i++)
        offer_symbol(module, &suggestion, module->comdats.items[i].name);
    return suggestion_hint(parser->context, &suggestion, (char[]){sigil, 0});
}

void report_undefined(Parser *parser, char sigil, Name name) {
    if (is_excused(parser, sigil, name))
        return;
    module_error(parser->module, name.place, "%s'%s' is never defined%s%s",
                 sigil == '%'   ? "the type "
                 : sigil == '$' ? "the comdat "
                                : "",
                 spell_name(parser, sigil, name), sigil == '@' ? " or declared" : "",
                 nearest_name(parser, sigil, name));
}

_Noreturn void reject_undefined_local(Parser *parser, Value local) {
    const Module *module = parser->module;
    const Inst *missing = inst_of(module, local);
    Suggestion suggestion = {.typed = symbol_text(module, missing->name)};
    for (uint32_t index = parser->first_local; missing->name && index < module->insts.count; index++) {
        const Inst *inst = pool_at(&module->insts, index);
        if (inst->opcode && (inst->type == TYPE_LABEL) == (missing->type == TYPE_LABEL))
            offer_symbol(module, &suggestion, inst->name);
    }
    bool is_global =
        missing->name && global_of(module, symbol_entry(module, missing->name)->bindings[BINDING_GLOBAL])->kind;
    if (is_global && type_is_pointer(module, missing->type))
        suggestion.nearest = suggestion.typed;
    parser->has_naming_error = true;
    reject_at(
        parser, *missing, "'%s' is never defined%s", value_string(module, local),
        suggestion_hint(parser->context, &suggestion, suggestion.nearest.data == suggestion.typed.data ? "@" : "%"));
}

_Noreturn void reject_redefinition(Parser *parser, char sigil, Name name, const char *what, Place first) {
    if (first != NO_PLACE)
        module_note(parser->module, first, "the first definition is here");
    parser->has_naming_error = true;
    reject_at(parser, name, "%s'%s' is defined twice", what, spell_name(parser, sigil, name));
}
