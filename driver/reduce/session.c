// The loop between the searches and the test, and the progress line.
//
// A round takes each reduction in turn through one sweep of a search, in the best module so far. Rounds repeat until
// every reduction has failed on that module. Attributes alone take one search, of many sweeps.
#include "driver/reduce/session.h"

#include "driver/command.h"
#include "driver/reduce/verdicts.h"
#include "driver/report.h"
#include "driver/system/posix.h"
#include "driver/system/system.h"

#include <stdio.h>

// How many bytes of candidates a search may build to sift its items.
enum { MOST_SIFTED_BYTES = 1 << 22 };

typedef struct {
    Candidate *candidate;
    const TextVerdict *text;
} AwaitedVerdict;

typedef struct {
    Context *context;
    const ReducePlan *plan;
    CandidateMaker maker;
    Verdicts verdicts;
    TestRunner runner;
    TestOutcome last_outcome;
    bool shows_progress, saves_as_it_goes;
    size_t input_size;
    Output best; // the text; none until the input has proved interesting
    bool is_best_saved;

    // The search that is under way. Its items are those of the reduction that `items` lists.
    Search *search;
    IdVector items;
    uint32_t item_count; // of the reduction
    uint64_t *kept;
    Candidate **wanted;
    VECTOR(AwaitedVerdict) awaited;
    const Candidate *taken; // the one that `best` holds
} ReduceSession;

static bool cuts_only_attributes(const ReduceSession *session) {
    return session->plan->reductions == REDUCTION_BIT(attributes);
}

static void erase_progress(const ReduceSession *session) {
    if (session->shows_progress)
        fputs("\r\033[K", error_stream());
}

static void show_progress(const ReduceSession *session, bool is_final) {
    const char *name = reduction_name(session->maker.rules.reduction);
    erase_progress(session);
    if (cuts_only_attributes(session))
        fprintf(error_stream(), "%u of %u %s left", search_best(session->search)->kept_count, session->item_count,
                name);
    else if (is_final)
        fprintf(error_stream(), "%zu bytes reduced to %zu", session->input_size, session->best.size);
    else
        fprintf(error_stream(), "%s: %zu bytes", name, session->best.start ? session->best.size : session->input_size);
    fprintf(error_stream(), ", %u test run%s", session->runner.started_count,
            session->runner.started_count == 1 ? "" : "s");
    if (is_final) {
        fputs("; wrote '", error_stream());
        show_name(session->plan->output_path);
        fputs(session->plan->suggests_all && session->shows_progress ? "'; --all reduces the code too\n" : "'\n",
              error_stream());
    }
    fflush(error_stream());
}

static void report_over_progress(void *session, const Diagnostic *diagnostic) {
    erase_progress(session);
    report_to_stderr(NULL, diagnostic);
}

static void keep_all_items(ReduceSession *session) {
    memset(session->kept, 0xFF, (session->item_count / 64 + 1) * sizeof *session->kept);
}

static Text build_candidate(ReduceSession *session, const Candidate *candidate) {
    keep_all_items(session);
    for (uint32_t i = 0; i < session->items.count; i++)
        if (!item_is_kept(candidate->kept, i))
            clear_item(session->kept, session->items.items[i]);
    return maker_build(&session->maker, session->kept, session->item_count);
}

static Text best_text(const ReduceSession *session) {
    return (Text){session->best.start, session->best.size};
}

static TextVerdict *text_verdict(ReduceSession *session, Text text) {
    return verdict_for_text(session->context, &session->verdicts, text);
}

static void save_best_text(void *data) {
    ReduceSession *session = data;
    if (session->best.start && !session->is_best_saved)
        save_text(session->context, session->plan->output_path, best_text(session));
    session->is_best_saved = true;
}

static void take_best_candidate(ReduceSession *session) {
    const Candidate *best = search_best(session->search);
    if (best == session->taken || best->verdict != VERDICT_INTERESTING)
        return;
    session->taken = best;
    session->best.size = 0;
    put_text(&session->best, build_candidate(session, best));
    session->is_best_saved = false;
    if (session->saves_as_it_goes)
        save_best_text(session);
}

// Fills the free slots. False if a candidate has got a verdict with no test, so that the search has one to follow.
static bool start_wanted_tests(ReduceSession *session, uint32_t count) {
    for (uint32_t i = 0; i < count && session->runner.running_count < session->plan->test.job_count; i++) {
        Candidate *candidate = session->wanted[i];
        if (candidate->verdict != VERDICT_UNTESTED)
            continue;
        Text text = build_candidate(session, candidate);
        TextVerdict *known = text.data ? text_verdict(session, text) : NULL;
        if (known && known->verdict == VERDICT_UNTESTED) {
            known->verdict = VERDICT_RUNNING;
            known->kept_count = candidate->kept_count;
            runner_start(&session->runner, text, known);
        }
        candidate->verdict = known && !known->was_best ? known->verdict : VERDICT_UNINTERESTING;
        if (candidate->verdict != VERDICT_RUNNING)
            return false;
        vector_push(session->context, &session->awaited, (AwaitedVerdict){candidate, known});
    }
    return true;
}

static void collect_verdict(ReduceSession *session, bool waits) {
    TestOutcome *outcome = &session->last_outcome;
    if (!runner_collect(&session->runner, waits, outcome))
        return;
    TextVerdict *text = outcome->subject;
    text->verdict =
        outcome->result.ending == TEST_EXITED && !outcome->result.code ? VERDICT_INTERESTING : VERDICT_UNINTERESTING;
    for (uint32_t i = session->awaited.count; i--;) {
        if (session->awaited.items[i].text != text)
            continue;
        session->awaited.items[i].candidate->verdict = text->verdict;
        session->awaited.items[i] = session->awaited.items[--session->awaited.count];
    }
    if (!session->plan->test.shows_output)
        return;
    const char *name = reduction_name(session->maker.rules.reduction);
    const char *subject = cuts_only_attributes(session)
                              ? arena_format(session->context, "with %u %s", text->kept_count, name)
                              : arena_format(session->context, "%s, %zu bytes", name, text->size);
    note(session->context, arena_format(session->context, "%s: %s", subject,
                                        text->verdict == VERDICT_INTERESTING       ? "interesting"
                                        : outcome->result.ending == TEST_TIMED_OUT ? "timed out"
                                                                                   : "not interesting"));
}

// An item that cannot go alone would spoil each chunk that it is in, and finding it by bisection takes test runs.
// Building a candidate for each item takes none.
static void sift_items(ReduceSession *session) {
    bool sifts = session->maker.rules.reduction != REDUCTION_attributes && session->best.start &&
                 (uint64_t)session->item_count * session->best.size <= MOST_SIFTED_BYTES;
    session->items.count = 0;
    for (uint32_t item = 0; item < session->item_count; item++) {
        if (sifts) {
            keep_all_items(session);
            clear_item(session->kept, item);
        }
        if (!sifts || maker_build(&session->maker, session->kept, session->item_count).data)
            vector_push(session->context, &session->items, item);
    }
}

static void run_search(ReduceSession *session, Reduction reduction, SearchPlan plan) {
    Context *context = session->context;
    session->maker.rules.reduction = reduction;
    IdVector requirements = maker_list_items(&session->maker);
    session->item_count = requirements.count;
    session->kept = context_resize(context, session->kept, session->item_count / 64 + 1, sizeof *session->kept);
    sift_items(session);
    requirements.count = session->items.count; // only attributes have any, and they are not sifted
    session->search = search_create(context, requirements, plan);
    if (session->best.start) {
        session->taken = search_best(session->search);
        search_best(session->search)->verdict = VERDICT_INTERESTING;
    }
    for (;;) {
        uint32_t count = search_advance(session->search, session->wanted, session->plan->test.job_count);
        take_best_candidate(session);
        if (!count || session->runner.stop_signal)
            return;
        bool waits = start_wanted_tests(session, count);
        if (session->shows_progress)
            show_progress(session, false);
        collect_verdict(session, waits);
    }
}

// Makes the best text the one that cuts are made in. False if it is that already.
static bool carry_on_from_best(ReduceSession *session) {
    TextVerdict *base = text_verdict(session, session->maker.base.text);
    if (base == text_verdict(session, best_text(session)))
        return false;
    base->was_best = true;
    maker_set_base(&session->maker, best_text(session));
    return true;
}

// The first round cascades, which saves runs, but can take away what the test needs. So the later ones do not.
static void run_rounds(ReduceSession *session) {
    const ReducePlan *plan = session->plan;
    CutRules *rules = &session->maker.rules;
    run_search(session, REDUCTION_unused, (SearchPlan){.most_rounds = plan->most_rounds != 0});
    if (!session->best.start)
        return;
    rules->prunes = !search_best(session->search)->kept_count;
    carry_on_from_best(session);
    maker_keep_readers(&session->maker);
    uint32_t fruitless_count = 0;
    for (uint32_t round = 0; round < plan->most_rounds; round++) {
        rules->cascades = !round;
        for (int reduction = 0; reduction < REDUCTION_COUNT; reduction++) {
            if (session->runner.stop_signal || fruitless_count == REDUCTION_COUNT)
                return;
            if (plan->reductions >> reduction & 1)
                run_search(session, (Reduction)reduction, (SearchPlan){1, plan->granularity, round != 0});
            fruitless_count = carry_on_from_best(session) || !round ? 0 : fruitless_count + 1;
        }
    }
}

static void run_searches(void *data) {
    ReduceSession *session = data;
    const ReducePlan *plan = session->plan;
    session->saves_as_it_goes = output_is_replaceable(session->context, plan->output_path);
    runner_open(&session->runner);
    if (cuts_only_attributes(session))
        run_search(session, REDUCTION_attributes, (SearchPlan){plan->most_rounds, plan->granularity, false});
    else
        run_rounds(session);
}

static void report_uninteresting_input(ReduceSession *session) {
    Context *context = session->context;
    const TestOutcome *outcome = &session->last_outcome;
    const char *reason = outcome->result.ending == TEST_TIMED_OUT ? "timed out"
                         : outcome->result.ending == TEST_KILLED
                             ? arena_format(context, "was killed by signal %d", outcome->result.code)
                             : arena_format(context, "exited with status %d", outcome->result.code);
    const char *message = arena_format(context, "the input is not interesting: the test %s%s", reason,
                                       session->plan->test.shows_output ? "" : "; --verbose shows its output");
    report_over_progress(
        session, &(Diagnostic){.severity = SEVERITY_ERROR, .message = message, .file = session->maker.base.name});
}

// Searches, cleans up whatever happens, and only then writes to a stream, which may block.
static bool run_reduce_session(ReduceSession *session) {
    Context *context = session->context;
    Context before = *context;
    context->report = report_over_progress;
    context->report_data = session;
    bool has_worked = context_run(context, run_searches, session);
    runner_close(&session->runner);
    erase_progress(session);
    fflush(error_stream());
    has_worked = has_worked && context_run(context, save_best_text, session);
    context_release(&session->maker.scratch);
    context->report = before.report;
    context->report_data = before.report_data;
    return has_worked;
}

bool reduce_module(Module *module, const ReducePlan *plan) {
    Context *context = module->context;
    Source input = module->sources.items[0].source;
    ReduceSession session = {
        .context = context,
        .plan = plan,
        .maker = {context, input, plan->overrides, plan->verification, .rules = {.allowed = plan->reductions}},
        .input_size = input.text.size,
        .best = {.context = context},
        .wanted = context_allocate(context, plan->test.job_count, sizeof(Candidate *)),
        .runner = {.context = context, .command = &plan->test},
        .shows_progress = is_terminal(error_stream()) && !plan->test.shows_output};
    if (!run_reduce_session(&session))
        context_abandon(context);
    if (session.best.start && (session.shows_progress || plan->test.shows_output))
        show_progress(&session, true);
    if (session.runner.stop_signal) {
        signal(session.runner.stop_signal, SIG_DFL);
        raise(session.runner.stop_signal);
        context_abandon(context); // irtx was started with that signal blocked
    }
    if (!session.best.start)
        report_uninteresting_input(&session);
    return session.best.start;
}
