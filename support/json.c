// Escapes bytes for JSON (RFC 8259), which must be well-formed UTF-8.
#include "support/json.h"

#include "support/printable.h"

static void put_unicode_escape(Output *output, uint32_t code) {
    put_string(output, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        put_char(output, "0123456789abcdef"[code >> shift & 15]);
}

// The length of the run of ASCII at the start that needs no escape.
static size_t plain_json_size(const char *text, size_t available) {
    size_t size = 0;
    while (size < available && text[size] >= ' ' && text[size] <= '~' && text[size] != '"' && text[size] != '\\')
        size++;
    return size;
}

void put_json_string(Output *output, Text text) {
    put_char(output, '"');
    for (size_t at = 0; at < text.size;) {
        size_t plain_size = plain_json_size(text.data + at, text.size - at);
        put_text(output, (Text){text.data + at, plain_size});
        at += plain_size;
        if (at == text.size)
            break;
        Character character = character_at(text, at);
        if (character.code == '"' || character.code == '\\')
            put_string(output, character.code == '"' ? "\\\"" : "\\\\");
        else if (character.is_printable)
            put_text(output, (Text){text.data + at, character.size});
        else if (character.code == '\n')
            put_string(output, "\\n");
        else if (character.code == '\t')
            put_string(output, "\\t");
        else
            put_unicode_escape(output, character.code);
        at += character.size;
    }
    put_char(output, '"');
}
