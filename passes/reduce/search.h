// Delta debugging over numbered items: finds a set of them that is interesting, and from which no single one can go.
// It knows nothing of what the items are, and runs nothing. It names candidates, and its caller judges them.
//
// The search takes one path, which the verdicts alone decide. It can name candidates that lie ahead on a guess, but
// a verdict counts only when the path reaches it. So the result does not depend on how many are judged at once.
#ifndef IRTX_PASSES_REDUCE_SEARCH_H
#define IRTX_PASSES_REDUCE_SEARCH_H

#include "support/vector.h"

#define NO_REQUIREMENT UINT32_MAX

typedef enum { VERDICT_UNTESTED, VERDICT_RUNNING, VERDICT_INTERESTING, VERDICT_UNINTERESTING } Verdict;

// There is one record for each set of items, so none is judged twice. It lives as long as the context.
typedef struct {
    const uint64_t *kept; // a bit for each item
    uint32_t kept_count;
    Verdict verdict; // the caller's to set
} Candidate;

typedef struct Search Search;

static inline bool item_is_kept(const uint64_t *kept, uint32_t item) {
    return kept[item / 64] >> item % 64 & 1;
}

static inline void clear_item(uint64_t *kept, uint32_t item) {
    kept[item / 64] &= ~((uint64_t)1 << item % 64);
}

typedef struct {
    uint32_t most_rounds; // the search ends after this many sweeps, even if more could go
    uint32_t granularity; // the first chunk is all the items, halved this many times
    bool expects_needed;  // an earlier search has left these items, so it starts with one at a time
} SearchPlan;

// `requirements` has an entry for each item: NO_REQUIREMENT, or another item that it cannot stay without. A required
// item requires none itself.
Search *search_create(Context *context, IdVector requirements, SearchPlan plan);

// Follows the verdicts that are in. Then lists up to `limit` candidates that have none: first the one that the search
// waits for, then those most likely to follow. Returns how many; 0 when the search is over.
uint32_t search_advance(Search *search, Candidate **wanted, uint32_t limit);

// The smallest interesting candidate on the path so far. At first it holds every item, and is untested.
Candidate *search_best(const Search *search);

#endif
