// Collects modifiers, turns them into attributes and calling conventions, and reads attribute groups.
#include "parser/actions.h"

enum { MAX_CONVENTION = 1023 };

ModifierMark push_string_modifier(Parser *parser, ModifierKind kind, Token token, Symbol string) {
    return push_modifier(parser, (Modifier){.kind = kind, .token = token, .string = string});
}

ModifierMark push_word_with_arguments(Parser *parser, Token word, TypeId type, Phrase arguments) {
    return push_modifier(parser,
                         (Modifier){.kind = MODIFIER_WORD, .token = word, .arguments = arguments, .type = type});
}

// `alignstack=16` and `align(8)` read as `alignstack(16)` does.
ModifierMark push_numbered_word(Parser *parser, Token word, Token number) {
    return push_word_with_arguments(parser, word, 0, take_items(parser, push_phrase_item(parser, number)));
}

void push_function_data(Parser *parser, Token keyword, Value data) {
    push_modifier(parser, (Modifier){.kind = MODIFIER_FUNCTION_DATA, .token = keyword, .data = data});
}

void push_attachment(Parser *parser, Token token, Symbol kind, Value node) {
    push_modifier(parser, (Modifier){.kind = MODIFIER_ATTACHMENT, .token = token, .attachment = {kind, node}});
}

static _Noreturn void reject_arguments(Parser *parser, const Modifier *modifier, const char *wanted) {
    reject_at(parser, modifier->token, "'%s' takes %s", symbol_string(parser->module, modifier->token.value), wanted);
}

static AttributeId numbered_attribute(Parser *parser, Token token, unsigned position) {
    bool is_alignment = token.kind == TOKEN_ALIGNMENT;
    AttributeKind kind = is_alignment ? ATTRIBUTE_align : ATTRIBUTE_dereferenceable;
    if (position == ON_FUNCTION)
        check_attribute_position(parser->module, kind, position, token.place);
    AttributeId uncached = 0;
    AttributeId *known = token.code == CODE_SPELLED || token.value >= SMALL_NUMBERS
                             ? &uncached
                             : &(is_alignment ? parser->alignments : parser->dereferenceables)[token.value];
    if (*known)
        return *known;
    Attribute shape = {.kind = kind, .number = unsigned_of(parser, token, UINT64_MAX, "an alignment")};
    check_attribute_arguments(parser->module, &shape, token.place);
    *known = attribute_intern(parser->module, &shape);
    return *known;
}

AttributeId attribute_from(Parser *parser, const Modifier *modifier, unsigned position) {
    Module *module = parser->module;
    Token token = modifier->token;
    switch (modifier->kind) {
    case MODIFIER_WORD:
        break;
    case MODIFIER_STRING:
        return attribute_intern(module,
                                &(Attribute){.kind = ATTRIBUTE_STRING, .name = token.value, .value = modifier->string});
    case MODIFIER_ALIGNMENT:
    case MODIFIER_DEREFERENCEABLE:
        return numbered_attribute(parser, token, position);
    case MODIFIER_GROUP:
        check_attribute_position(module, ATTRIBUTE_GROUP, position, token.place);
        return attribute_with_number(module, ATTRIBUTE_GROUP, token.value);
    default:
        reject_at(parser, token, "this cannot stand among the attributes of %s", position_name(position));
    }
    const SymbolEntry *entry = symbol_entry(module, token.value);
    AttributeKind kind = entry->classes[CLASS_ATTRIBUTE];
    if (kind) {
        check_attribute_position(module, kind, position, token.place);
        bool is_bare = attribute_table[kind].arguments == ARGUMENTS_NONE && !modifier->type && !modifier->arguments;
        return is_bare ? kind : attribute_with_arguments(parser, modifier, kind);
    }
    if (entry->classes[CLASS_WORD])
        reject_at(parser, token, "'%s' cannot stand among the attributes of %s", symbol_string(module, token.value),
                  position_name(position));
    if (text_starts_with(symbol_text(module, token.value), "linker_private"))
        reject_old_syntax(parser, token.place, "3.7", "write 'private'");
    warn_unknown(parser, token.place, token.value, "attribute");
    return attribute_intern(module, &(Attribute){.kind = ATTRIBUTE_UNKNOWN,
                                                 .name = token.value,
                                                 .type = modifier->type,
                                                 .arguments = modifier->arguments});
}

AttributeSet take_attributes(Parser *parser, ModifierMark start, unsigned position) {
    ItemMark set = mark_items(parser);
    for (uint32_t i = start.index; i < parser->modifiers.count; i++)
        push_item(parser, attribute_from(parser, &parser->modifiers.items[i], position));
    parser->modifiers.count = start.index;
    return take_items(parser, set);
}

// False if the modifier is no calling convention.
bool read_convention(Parser *parser, const Modifier *modifier, Signature *signature) {
    Module *module = parser->module;
    Token token = modifier->token;
    if (modifier->kind != MODIFIER_CONVENTION &&
        (modifier->kind != MODIFIER_WORD || !word_is(word_of(parser, token), IS_CONVENTION)))
        return false;
    if (signature->convention)
        reject_at(parser, token, "there can be only one calling convention");
    if (modifier->kind == MODIFIER_CONVENTION) {
        signature->convention = (uint32_t)unsigned_of(parser, token, MAX_CONVENTION, "a calling convention");
        if (signature->convention)
            signature->convention_name =
                symbol_of(module, arena_format(parser->context, "cc%u", signature->convention));
        return true;
    }
    Word word = word_of(parser, token);
    signature->convention = word_table[word].convention;
    signature->convention_name = signature->convention ? token.value : 0;
    if (modifier->type || modifier->arguments) {
        if (word != WORD_riscv_vls_cc)
            reject_arguments(parser, modifier, "no argument");
        uint64_t length = sole_number(parser, modifier);
        if (length < 32 || length > 65536 || (length & (length - 1)))
            reject_arguments(parser, modifier, "a power of two from 32 to 65536");
        signature->convention += (uint32_t)(alignment_of(length) - alignment_of(32));
        signature->convention_name =
            symbol_of(module, arena_format(parser->context, "riscv_vls_cc(%u)", (unsigned)length));
    }
    return true;
}

void define_group(Parser *parser, Token number, ModifierMark attributes) {
    AttributeSet contents = take_attributes(parser, attributes, ON_FUNCTION);
    check_group_contents(parser->module, contents, number.place);
    attribute_group_define(parser->module, number.value, contents);
    parser->module->groups.items[map_get(&parser->module->group_by_number, number.value) - 1].place = number.place;
}
