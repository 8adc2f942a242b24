// The table of terms.
#include "ir/terms.h"

#include "support/output.h"

const TermInfo term_table[TERM_COUNT] = {
    {"", 0, 0, 0, {OLDEST_LLVM, NOW}},
#define TERM(family, name, number, from, until)                                                                        \
    {NAME_IN_PLACE(#name), number, sizeof #name - 1, FAMILY_##family, {from, until}},
#include "ir/terms.def"
};

Term term_named(Text name) {
    for (unsigned term = 1; term < TERM_COUNT; term++)
        if (term_table[term].name_size == name.size && memcmp(term_table[term].name, name.data, name.size) == 0)
            return (Term)term;
    return TERM_NONE;
}

const char *term_list(Context *context, uint32_t families) {
    Output list = {.context = context};
    for (unsigned term = 1; term < TERM_COUNT; term++)
        if (term_is((Term)term, families))
            put_format(&list, "%s%s", list.size ? " " : "", term_table[term].name);
    return output_finish(&list).data;
}

bool literal_number(const Module *module, Value literal, int64_t *number) {
    if (value_tag(literal) == VALUE_TERM) {
        *number = term_table[value_index(literal)].number;
        return true;
    }
    if (value_tag(literal) != VALUE_FLAGS)
        return value_as_number(module, literal, number);
    List flags = list_of(module, value_index(literal));
    bool is_known = true;
    *number = 0;
    for (uint32_t i = 0; i < flags.count; i++) {
        int64_t flag = 0;
        is_known &= literal_number(module, flags.items[i], &flag);
        *number |= flag;
    }
    return is_known;
}
