// Decodes UTF-8, and knows which characters are safe to show.
#include "support/printable.h"

static const uint16_t unprintable_ranges[][2] = {
    {0x0000, 0x001F}, {0x007F, 0x009F},                                     // controls
    {0x2028, 0x2029},                                                       // line and paragraph separators
    {0x061C, 0x061C}, {0x200E, 0x200F}, {0x202A, 0x202E}, {0x2066, 0x2069}, // Unicode's property Bidi_Control
};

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

Character character_at(Text text, size_t at) {
    const unsigned char *bytes = (const unsigned char *)text.data + at;
    size_t size = utf8_sequence_size(bytes, text.size - at);
    if (!size)
        return (Character){bytes[0], 1, bytes[0] >= ' ' && bytes[0] <= '~'};
    Character character = {bytes[0] & 0x7Fu >> size, (uint32_t)size, true};
    for (size_t i = 1; i < size; i++)
        character.code = character.code << 6 | (bytes[i] & 0x3F);
    for (size_t i = 0; i < COUNT_OF(unprintable_ranges); i++)
        character.is_printable &=
            character.code < unprintable_ranges[i][0] || character.code > unprintable_ranges[i][1];
    return character;
}

bool text_is_printable(Text text) {
    for (size_t at = 0; at < text.size;) {
        Character character = character_at(text, at);
        if (!character.is_printable)
            return false;
        at += character.size;
    }
    return true;
}
