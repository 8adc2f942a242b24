// Keeps text from the input from acting on a terminal, or from changing the order in which a line is shown.
#ifndef IRTX_SUPPORT_PRINTABLE_H
#define IRTX_SUPPORT_PRINTABLE_H

#include "support/text.h"

#include <stdint.h>

typedef struct {
    uint32_t code;     // the code point, or a byte that is not part of well-formed UTF-8
    uint32_t size;     // in bytes
    bool is_printable; // not such a byte, a control character, a line separator or a bidirectional control
} ODD_SIZED Character;

// The character that starts at `at`, which is inside the text.
Character character_at(Text text, size_t at);

bool text_is_printable(Text text);

#endif
