// Escapes bytes for JSON (RFC 8259), which must be well-formed UTF-8.
#include "support/json.h"

// The length of the multi-byte sequence that starts `bytes`, or 0 if it is ill-formed (Unicode, table 3-7).
static size_t utf8_sequence_size(const unsigned char *bytes, size_t available) {
    unsigned lead = bytes[0];
    size_t size = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    if (!size || size > available)
        return 0;
    unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < lowest || bytes[1] > highest)
        return 0;
    for (size_t at = 2; at < size; at++)
        if ((bytes[at] & 0xC0) != 0x80)
            return 0;
    return size;
}

void put_json_string(Output *output, Text text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    put_char(output, '"');
    for (size_t at = 0; at < text.size;) {
        unsigned char byte = bytes[at];
        size_t sequence = utf8_sequence_size(bytes + at, text.size - at);
        if (sequence)
            put_text(output, (Text){text.data + at, sequence});
        else if (byte == '"' || byte == '\\')
            put_format(output, "\\%c", byte);
        else if (byte == '\n')
            put_string(output, "\\n");
        else if (byte == '\t')
            put_string(output, "\\t");
        else if (byte < ' ' || byte > '~')
            put_format(output, "\\u%04x", byte);
        else
            put_char(output, (char)byte);
        at += sequence ? sequence : 1;
    }
    put_char(output, '"');
}
