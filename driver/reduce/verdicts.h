// What the test has said of each text, so that none is tested twice.
#ifndef IRTX_DRIVER_REDUCE_VERDICTS_H
#define IRTX_DRIVER_REDUCE_VERDICTS_H

#include "passes/reduce/search.h"
#include "support/hash.h"

// It stands for a text by 128 bits of hash.
typedef struct {
    uint64_t check;
    Verdict verdict;
    bool was_best;       // an earlier search ended with it, so to come back to it is to go in a circle
    size_t size;         // of the text
    uint32_t kept_count; // of the candidate that it was tested for
} TextVerdict;

// Empty when zeroed.
typedef struct {
    Map by_hash; // to the place in `all`, plus 1
    VECTOR(TextVerdict *) all;
} Verdicts;

// The one record for a text. It lives as long as the context.
TextVerdict *verdict_for_text(Context *context, Verdicts *verdicts, Text text);

#endif
