// Finding a text's verdict by its hash.
#include "driver/reduce/verdicts.h"

TextVerdict *verdict_for_text(Context *context, Verdicts *verdicts, Text text) {
    uint64_t key = text.size, check = 1;
    for (size_t at = 0; at < text.size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, text.data + at, text.size - at < sizeof word ? text.size - at : sizeof word);
        key = hash_step(key, word);
        check = hash_step(check + key, word << 29 | word >> 35);
    }
    for (uint32_t place; (place = map_get(&verdicts->by_hash, key)); key++)
        if (verdicts->all.items[place - 1]->check == check)
            return verdicts->all.items[place - 1];
    TextVerdict *verdict = arena_allocate(context, sizeof *verdict);
    *verdict = (TextVerdict){.check = check, .size = text.size};
    vector_push(context, &verdicts->all, verdict);
    map_set(context, &verdicts->by_hash, key, verdicts->all.count);
    return verdict;
}
