// Numbers in the text: those of unnamed values, and integers that must lie in a range.
#include "ir/target/layout.h"
#include "parser/actions.h"

#include <inttypes.h>

void number_table_set(Parser *parser, NumberTable *table, uint32_t number, uint32_t handle) {
    IdVector *dense = &table->dense;
    if (number >= dense->count) {
        // No definition takes fewer than 8 bytes of text, so a larger number was not reached by counting.
        if (number > parser->text_size / 8) {
            map_set(parser->context, &table->sparse, number, handle);
            return;
        }
        vector_reserve(parser->context, dense, number + 1 - dense->count);
        while (dense->count <= number)
            dense->items[dense->count++] = 0;
    }
    dense->items[number] = handle;
}

void note_spelling(Parser *parser, SyntaxForm form) {
    Version *known = &parser->module->dialect.spelled_from;
    if (*known < form_versions(form).from)
        *known = form_versions(form).from;
}

// Gives a definition with no name, or an empty one, the next number. Numbers may be skipped, but never fall.
Name assign_number(Parser *parser, Name name, uint64_t *next, char sigil) {
    if (!name.is_numbered) {
        if (symbol_entry(parser->module, name.symbol)->size)
            return name;
        if (*next > UINT32_MAX)
            reject_at(parser, name, "no number is left for this value; give it a name");
        name = (Name){.number = (uint32_t)*next, .place = name.place, .is_numbered = true};
    }
    if (name.number < *next)
        reject_at(parser, name,
                  "this must be numbered '%c%" PRIu64
                  "' or higher; unnamed values, parameters and blocks take numbers too",
                  sigil, *next);
    if (name.number > *next) {
        note_spelling(parser, SYNTAX_skipped_number);
        note_text_form(parser, sigil == '@' ? SYNTAX_skipped_global_number : SYNTAX_skipped_number, name.place);
    }
    *next = (uint64_t)name.number + 1;
    return name;
}

uint64_t unsigned_of_slowly(Parser *parser, Token integer, uint64_t most, const char *what) {
    int64_t number = integer.value;
    bool is_valid = true;
    if (integer.code == CODE_SPELLED) {
        IntegerFit fit = read_integer(spelled_integer(parser, integer), &number);
        is_valid = fit == INTEGER_FITS_UNSIGNED || (fit == INTEGER_FITS_SIGNED && number >= 0);
    }
    if (!is_valid || (uint64_t)number > most)
        reject_at(parser, integer, "%s must be from 0 to %" PRIu64, what, most);
    return (uint64_t)number;
}

Alignment checked_alignment(Parser *parser, Place place, uint64_t bytes) {
    check_alignment(parser->module, bytes, place);
    return alignment_of(bytes);
}

uint32_t address_space_of(Parser *parser, Token space) {
    const Module *module = parser->module;
    if (space.code != CODE_SYMBOLIC)
        return (uint32_t)unsigned_of(parser, space, MAX_ADDRESS_SPACE, "an address space");
    note_text_form(parser, SYNTAX_symbolic_address_space, space.place);
    if (symbol_is(module, space.value, "A"))
        return module->layout->alloca_address_space;
    if (symbol_is(module, space.value, "G"))
        return module->layout->globals_address_space;
    if (symbol_is(module, space.value, "P"))
        return module->layout->program_address_space;
    uint32_t named = map_get(&module->layout->named_address_spaces, space.value);
    if (!named)
        reject_at(parser, space,
                  "a symbolic address space must be \"A\", \"G\", \"P\", or a name from the data layout");
    return named - 1;
}

ItemMark push_index(Parser *parser, Token integer) {
    return push_item(parser, (uint32_t)unsigned_of(parser, integer, UINT32_MAX, "this number"));
}
