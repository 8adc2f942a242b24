// Tells the user what was changed, what is not exact, and what cannot be done.
#include "passes/downgrade/downgrade.h"

void tally_construct(Downgrade *downgrade, Treatment treatment, const char *name) {
    if (!downgrade->explains)
        return;
    Module *module = downgrade->module;
    Symbol symbol = symbol_of(module, name);
    uint32_t index = map_get(&downgrade->tally_indices, key_pair(symbol, treatment));
    if (!index) {
        vector_push(module->context, &downgrade->tallies, (Tally){symbol, treatment, 0});
        index = downgrade->tallies.count;
        map_set(module->context, &downgrade->tally_indices, key_pair(symbol, treatment), index);
    }
    downgrade->tallies.items[index - 1].count++;
}

void explain_tallies(Downgrade *downgrade) {
    static const char headings[TREATMENT_COUNT][13] = {"", "dropped", "respelled", "expanded", "approximated"};
    Module *module = downgrade->module;
    Context *context = module->context;
    for (unsigned treatment = TREATMENT_DROPPED; downgrade->explains && treatment < TREATMENT_COUNT; treatment++) {
        Output lines = {.context = context};
        uint64_t total = 0;
        for (uint32_t i = 0; i < downgrade->tallies.count; i++) {
            const Tally *tally = &downgrade->tallies.items[i];
            if (tally->treatment != treatment)
                continue;
            total += tally->count;
            put_format(&lines, "%8u  %s\n", tally->count, symbol_string(module, tally->name));
        }
        if (total || treatment != TREATMENT_APPROXIMATED)
            note(context, arena_format(context, "%s for LLVM %u: %llu", headings[treatment], downgrade->version,
                                       (unsigned long long)total));
        for (Text rest = output_finish(&lines); rest.size;)
            note(context, arena_string(context, text_split(&rest, '\n')));
    }
}

bool is_new_warning(Downgrade *downgrade, const char *name) {
    Symbol symbol = symbol_of(downgrade->module, name);
    if (map_get(&downgrade->warned, symbol))
        return false;
    map_set(downgrade->module->context, &downgrade->warned, symbol, true);
    return true;
}

void warn_of_approximation(Downgrade *downgrade, Place place, const char *name, const char *consequence) {
    tally_construct(downgrade, TREATMENT_APPROXIMATED, name);
    if (is_new_warning(downgrade, name))
        module_warn(downgrade->module, place, "LLVM %u has no '%s', so %s", downgrade->version, name, consequence);
}

void refuse_construct(Downgrade *downgrade, Place place, const char *what, Version from) {
    Module *module = downgrade->module;
    Construct construct = {{from, NOW}, place, what, ""};
    module_error(module, place, "%s", construct_objection(module->context, &construct, downgrade->version));
}

void refuse_unknown_word(Downgrade *downgrade, Place place, Symbol word) {
    module_error(downgrade->module, place, "LLVM %u has no '%s', and irtx does not know what to write for it",
                 downgrade->version, symbol_string(downgrade->module, word));
}
