// The search sweeps from the last item to the first, as llvm-reduce does, so that where one of two items would do,
// both keep the same. It tries to remove a chunk of items. If that works it doubles the chunk; if not, it bisects the
// chunk down to the one item that is needed, keeping each removal that works on the way. That takes about log2(gap)
// verdicts for a needed item, half of what splitting every chunk takes. Sweeps repeat until one removes nothing.
#include "passes/reduce/search.h"

#include "support/hash.h"

// A point on a path. It is small, so that a guess can copy it.
typedef struct {
    Candidate *best;
    uint32_t end;      // the items from here on are settled for this round
    uint32_t chunk;    // how many to remove next, outside a bisection
    bool is_bisecting; // the items from `bisection_start` to `end` cannot all go
    uint32_t bisection_start;
    uint32_t removed_count, needed_count; // in this round
    uint32_t round;
    double likelihood; // of a guess
} SearchPoint;

// The removal that a point tries: the kept items from `first` to the point's `end`.
typedef struct {
    Candidate *candidate;
    uint32_t first, count;
} SearchTrial;

struct Search {
    Context *context;
    IdVector requirements;
    uint32_t most_rounds;
    size_t word_count;
    uint64_t *scratch;
    VECTOR(Candidate *) candidates;
    HashIndex candidate_index; // to the place in `candidates`, plus 1
    SearchPoint point;
    VECTOR(SearchPoint) guesses;
};

// The one record for the set in `scratch`.
static Candidate *intern_candidate(Search *search, uint32_t kept_count) {
    size_t size = search->word_count * sizeof *search->scratch;
    uint32_t hash = hash_record(search->scratch, size);
    FOR_EACH_SLOT(slot, &search->candidate_index, hash) {
        Candidate *known = search->candidates.items[slot->id - 1];
        if (slot->hash == hash && memcmp(known->kept, search->scratch, size) == 0)
            return known;
    }
    Candidate *candidate = arena_allocate(search->context, sizeof *candidate);
    candidate->kept = memcpy(arena_allocate(search->context, size), search->scratch, size);
    candidate->kept_count = kept_count;
    vector_push(search->context, &search->candidates, candidate);
    hash_index_add(search->context, &search->candidate_index, hash, search->candidates.count);
    return candidate;
}

static uint32_t count_kept_items(const SearchPoint *point, uint32_t first) {
    uint32_t count = 0;
    for (uint32_t item = first; item < point->end; item++)
        count += item_is_kept(point->best->kept, item);
    return count;
}

// Removes the items whose required item has gone. Returns how many.
static uint32_t clear_dependents(Search *search) {
    uint32_t count = 0;
    for (uint32_t item = 0; item < search->requirements.count; item++) {
        uint32_t required = search->requirements.items[item];
        if (required == NO_REQUIREMENT || item_is_kept(search->scratch, required) ||
            !item_is_kept(search->scratch, item))
            continue;
        clear_item(search->scratch, item);
        count++;
    }
    return count;
}

// The point has an unsettled item.
static SearchTrial next_trial(Search *search, const SearchPoint *point) {
    uint32_t wanted = point->is_bisecting ? count_kept_items(point, point->bisection_start) / 2 : point->chunk;
    SearchTrial trial = {.first = point->end};
    memcpy(search->scratch, point->best->kept, search->word_count * sizeof *search->scratch);
    while (trial.first && (trial.count < wanted || !trial.count)) {
        trial.count += item_is_kept(search->scratch, --trial.first);
        clear_item(search->scratch, trial.first);
    }
    trial.candidate = intern_candidate(search, point->best->kept_count - trial.count - clear_dependents(search));
    return trial;
}

// A guess at the distance to the next needed item, as one is found: the mean so far. The first sweep starts from the
// belief that very few are needed, and halves that belief with each one that it finds.
static uint32_t expected_gap(const Search *search, const SearchPoint *point) {
    uint32_t belief =
        !point->round && point->needed_count < 31 ? search->requirements.count / 2 >> point->needed_count : 0;
    return 1 + (uint32_t)((point->removed_count + belief) / ((uint64_t)point->needed_count + 1));
}

static void take_verdict(const Search *search, SearchPoint *point, SearchTrial trial, bool is_interesting) {
    if (is_interesting) {
        point->best = trial.candidate;
        point->end = trial.first;
        point->removed_count += trial.count;
        point->chunk = 2 * trial.count;
    } else if (trial.count > 1) {
        point->is_bisecting = true;
        point->bisection_start = trial.first;
    } else {
        point->end = trial.first;
        point->is_bisecting = false;
        point->chunk = expected_gap(search, point);
        point->needed_count++;
    }
}

// Starts another round if this one is at its end. False if the search is over.
static bool find_unsettled_item(const Search *search, SearchPoint *point) {
    while (point->round < search->most_rounds) {
        while (point->end && !item_is_kept(point->best->kept, point->end - 1))
            point->end--;
        if (point->end)
            return true;
        if (!point->removed_count)
            return false;
        *point = (SearchPoint){.best = point->best,
                               .end = search->requirements.count,
                               .chunk = 1,
                               .round = point->round + 1,
                               .likelihood = point->likelihood};
    }
    return false;
}

// Moves to the first trial that has no verdict. False if the search ends before one.
static bool follow_verdicts(Search *search, SearchPoint *point, SearchTrial *trial) {
    while (find_unsettled_item(search, point)) {
        *trial = next_trial(search, point);
        if (trial->candidate->verdict < VERDICT_INTERESTING)
            return true;
        take_verdict(search, point, *trial, trial->candidate->verdict == VERDICT_INTERESTING);
    }
    return false;
}

// Adds both outcomes of a trial to the guesses.
static void guess_verdicts(Search *search, SearchPoint point, SearchTrial trial) {
    // Outside a bisection, the chunk is down to one only where most items have proved to be needed.
    double chance = !point.is_bisecting && trial.count == 1 ? 0.1 : 0.5;
    for (int is_interesting = 0; is_interesting < 2; is_interesting++) {
        SearchPoint guess = point;
        guess.likelihood *= is_interesting ? chance : 1 - chance;
        take_verdict(search, &guess, trial, is_interesting);
        vector_push(search->context, &search->guesses, guess);
    }
}

static SearchPoint take_likeliest_guess(Search *search) {
    SearchPoint *guesses = search->guesses.items;
    uint32_t likeliest = 0;
    for (uint32_t i = 1; i < search->guesses.count; i++)
        if (guesses[i].likelihood > guesses[likeliest].likelihood)
            likeliest = i;
    SearchPoint guess = guesses[likeliest];
    guesses[likeliest] = guesses[--search->guesses.count];
    return guess;
}

static bool is_listed_candidate(Candidate *const *list, uint32_t count, const Candidate *candidate) {
    for (uint32_t i = 0; i < count; i++)
        if (list[i] == candidate)
            return true;
    return false;
}

uint32_t search_advance(Search *search, Candidate **wanted, uint32_t limit) {
    SearchTrial trial;
    if (search->point.best->verdict < VERDICT_INTERESTING) {
        wanted[0] = search->point.best;
        return 1;
    }
    if (search->point.best->verdict == VERDICT_UNINTERESTING || !follow_verdicts(search, &search->point, &trial))
        return 0;
    uint32_t count = 0;
    search->guesses.count = 0;
    vector_push(search->context, &search->guesses, search->point);
    // Guesses can meet a candidate again, so their number has its own bound.
    for (uint32_t visits = 0; count < limit && visits < 4 * limit && search->guesses.count; visits++) {
        SearchPoint guess = take_likeliest_guess(search);
        if (!follow_verdicts(search, &guess, &trial))
            continue;
        if (!is_listed_candidate(wanted, count, trial.candidate))
            wanted[count++] = trial.candidate;
        guess_verdicts(search, guess, trial);
    }
    return count;
}

Search *search_create(Context *context, IdVector requirements, SearchPlan plan) {
    Search *search = arena_allocate(context, sizeof *search);
    search->context = context;
    search->requirements = requirements;
    search->most_rounds = plan.most_rounds + plan.expects_needed;
    search->word_count = requirements.count / 64 + 1;
    search->scratch = context_allocate(context, search->word_count, sizeof *search->scratch);
    memset(search->scratch, 0xFF, search->word_count * sizeof *search->scratch);
    hash_index_init(context, &search->candidate_index, 64);
    search->point = (SearchPoint){.best = intern_candidate(search, requirements.count),
                                  .end = requirements.count,
                                  .chunk = plan.expects_needed ? 1 : requirements.count >> plan.granularity,
                                  .round = plan.expects_needed,
                                  .likelihood = 1};
    return search;
}

Candidate *search_best(const Search *search) {
    return search->point.best;
}
