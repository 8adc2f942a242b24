// Collects phrases: flat lists of words, numbers, strings and punctuation, such as the arguments of an attribute.
#include "parser/actions.h"

static Value word_value(Parser *parser, Text text) {
    return make_value(VALUE_WORD, intern_copy(&parser->module->interner, text));
}

static Value punctuation_value(Parser *parser, char character) {
    Value *known = &parser->punctuation[character & 127];
    if (!*known)
        *known = word_value(parser, (Text){&character, 1});
    return *known;
}

static Value spelled_number_value(Parser *parser, Token token) {
    Text text = spelled_integer(parser, token);
    int64_t bits = 0;
    read_integer(text, &bits);
    Value known = map_get(&parser->large_numbers, (uint64_t)bits);
    Text known_text = symbol_text(parser->module, value_index(known));
    if (known_text.size == text.size && memcmp(known_text.data, text.data, text.size) == 0)
        return known;
    known = make_value(VALUE_WIDE_NUMBER, intern_copy(&parser->module->interner, text));
    map_set(parser->context, &parser->large_numbers, (uint64_t)bits, known);
    return known;
}

// A number, a string or a word, as it stands in a phrase or a metadata field.
Value phrase_value(Parser *parser, Token token) {
    const char *text = parser->text + token.place;
    switch (token.kind) {
    case TOKEN_STRING:
        return make_value(VALUE_STRING, token.value);
    case TOKEN_INTEGER:
        return token.code == CODE_SPELLED ? spelled_number_value(parser, token) : make_value(VALUE_NUMBER, token.value);
    case TOKEN_SUMMARY_ID:
        return word_value(parser, (Text){text, 1 + strspn(text + 1, "0123456789")});
    case TOKEN_KEY:
    case TOKEN_NEXT_KEY:
        if (token.code == CODE_NUMBERED || *text == '"')
            reject_at(parser, token, "expected a word before the colon");
        return make_value(VALUE_WORD, token.value);
    default:
        return token.value ? make_value(VALUE_WORD, token.value) : punctuation_value(parser, *text);
    }
}

static void push_key(Parser *parser, Value key, bool follows_comma) {
    if (follows_comma)
        push_item(parser, punctuation_value(parser, ','));
    push_item(parser, key);
    push_item(parser, punctuation_value(parser, ':'));
}

// Tokens that the lexer has joined are taken apart again.
ItemMark push_phrase_item(Parser *parser, Token token) {
    ItemMark start = mark_items(parser);
    if (token.kind == TOKEN_FIELD || token.kind == TOKEN_NEXT_FIELD) {
        if (token.code != TOKEN_INTEGER)
            reject_at(parser, token, "metadata cannot stand here");
        push_key(parser, make_value(VALUE_WORD, token.field_key), token.kind == TOKEN_NEXT_FIELD);
        push_item(parser, make_value(VALUE_NUMBER, token.value));
    } else if (token.kind == TOKEN_KEY || token.kind == TOKEN_NEXT_KEY) {
        push_key(parser, phrase_value(parser, token), token.kind == TOKEN_NEXT_KEY);
    } else {
        push_item(parser, phrase_value(parser, token));
    }
    return start;
}

PlacedItems push_phrase_pair(Parser *parser, Token first, Token second) {
    ItemMark start = push_phrase_item(parser, first);
    push_phrase_item(parser, second);
    return (PlacedItems){start, first.place};
}

Phrase range_phrase(Parser *parser, Token low, Token comma, Token high) {
    ItemMark start = push_phrase_pair(parser, low, comma).start;
    push_phrase_item(parser, high);
    return take_items(parser, start);
}

Value decode_word(Parser *parser, Value literal) {
    if (value_tag(literal) != VALUE_WORD)
        return literal;
    Value decoded = map_get(&parser->decoded_words, literal);
    if (decoded)
        return decoded;
    Term term = term_named(symbol_text(parser->module, value_index(literal)));
    decoded = term ? term_value(term) : literal;
    map_set(parser->context, &parser->decoded_words, literal, decoded);
    return decoded;
}
