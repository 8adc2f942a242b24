// Looks at the text again, a line at a time, to word an error or to find where to go on after one.
#include "parser/actions.h"

enum { LINE_BATCH_SIZE = 16, MOST_BAD_CHARACTERS = 16 };

Place line_start(const Parser *parser, Place place, Place earliest) {
    while (place > earliest && parser->text[place - 1] != '\n')
        place--;
    return place;
}

Place next_line(const Parser *parser, Place place) {
    const char *newline = memchr(parser->text + place, '\n', parser->text_size - place);
    return (Place)(newline ? (size_t)(newline + 1 - parser->text) : parser->text_size);
}

// The lexer gets a copy, since it stops only at the end of its text.
Tokens lex_again(Parser *parser, Place start, Place end) {
    Context *context = parser->context;
    Text copy = {NULL, end - start};
    copy.data = arena_string(context, (Text){parser->text + start, copy.size});
    stream_pause(&parser->stream);
    Lexer lexer;
    lexer_init(&lexer, &parser->module->interner, copy, UINT32_MAX);
    parser->line_tokens.count = 0;
    for (unsigned errors = 0;;) {
        Token buffer[LINE_BATCH_SIZE + LEXER_LOOKBEHIND];
        const Token *token, *last = lexer_fill(&lexer, buffer, LINE_BATCH_SIZE, &token);
        for (; token < last; token++) {
            vector_push(context, &parser->line_tokens, *token);
            parser->line_tokens.items[parser->line_tokens.count - 1].place += start;
        }
        if (last[-1].kind == TOKEN_ERROR && last[-1].place < copy.size && errors++ < MOST_BAD_CHARACTERS)
            lexer_restart(&lexer, last[-1].place + 1);
        else if (last[-1].kind == TOKEN_END || last[-1].kind == TOKEN_ERROR)
            break;
    }
    vector_free(lexer.interner->context, &lexer.decoded);
    return (Tokens){parser->line_tokens.items, parser->line_tokens.count - 1};
}
