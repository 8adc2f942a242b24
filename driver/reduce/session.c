// The loop between the search and the test, and the progress line.
#include "driver/reduce/session.h"

#include "driver/reduce/saving.h"
#include "driver/report.h"
#include "driver/write_file.h"
#include "printer/print.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    Context *context;
    const ReducePlan *plan;
    Source source;
    Search *search;
    uint32_t item_count;
    Candidate **wanted;
    TestRunner runner;
    TestOutcome last_outcome;
    const Candidate *saved; // what the output holds
    bool shows_progress;

    // Each candidate is read anew from the source, in a context of its own, so that its text depends on no other.
    Context candidate_context;
    const Candidate *candidate;
    Module *module;
    Text text;
    bool is_verifying;
} ReduceSession;

static void erase_progress(const ReduceSession *session) {
    if (session->shows_progress)
        fputs("\r\033[K", stderr);
}

static void show_progress(const ReduceSession *session, const char *ending) {
    erase_progress(session);
    fprintf(stderr, "%u of %u %s left, %u test run%s%s", search_best(session->search)->kept_count, session->item_count,
            session->plan->reduction->name, session->runner.started_count,
            session->runner.started_count == 1 ? "" : "s", ending);
    fflush(stderr);
}

static void show_final_progress(const ReduceSession *session) {
    show_progress(session, "; wrote '");
    show_name(session->plan->output_path);
    fputs("'\n", stderr);
    fflush(stderr);
}

static void report_over_progress(void *session, const Diagnostic *diagnostic) {
    erase_progress(session);
    report_to_stderr(NULL, diagnostic);
}

// The input's warnings have been shown once, and it is no error for a candidate to be invalid.
static void report_from_candidate(void *data, const Diagnostic *diagnostic) {
    const ReduceSession *session = data;
    if (diagnostic->severity == SEVERITY_ERROR && !session->is_verifying)
        report_over_progress(data, diagnostic);
}

static void verify_candidate(void *data) {
    const ReduceSession *session = data;
    verify_module(session->module, session->plan->verification);
}

static void print_candidate(void *data) {
    ReduceSession *session = data;
    session->module = parse_module(&session->candidate_context, session->source, session->plan->overrides);
    if (!session->plan->reduction->remove_items(session->module, session->candidate->kept))
        return;
    session->is_verifying = true;
    bool is_valid = context_run(&session->candidate_context, verify_candidate, session);
    session->is_verifying = false;
    if (!is_valid)
        return;
    Output output = {.context = &session->candidate_context};
    put_text(&output, text_of("")); // an empty module has a text too
    print_module(session->module, &output);
    session->text = (Text){output.start, output.size};
}

// Sets `text`, which lasts until the next call. False if the candidate is not valid IR.
static bool build_candidate(ReduceSession *session, const Candidate *candidate) {
    context_release(&session->candidate_context);
    session->candidate = candidate;
    session->text = (Text){0};
    if (!context_run(&session->candidate_context, print_candidate, session))
        context_abandon(session->context);
    return session->text.data;
}

static void save_best_candidate(void *data) {
    ReduceSession *session = data;
    const Candidate *best = search_best(session->search);
    if (best == session->saved || best->verdict != VERDICT_INTERESTING)
        return;
    if (best != session->candidate && !build_candidate(session, best))
        fail(session->context, "out of memory"); // it was valid when it was tested
    save_text(session->context, session->plan->output_path, session->text);
    session->saved = best;
}

// Fills the free slots. False if a candidate proved to be invalid, so that the search has a verdict to follow.
static bool start_wanted_tests(ReduceSession *session, uint32_t count) {
    for (uint32_t i = 0; i < count && session->runner.running_count < session->plan->test.job_count; i++) {
        Candidate *candidate = session->wanted[i];
        if (candidate->verdict != VERDICT_UNTESTED)
            continue;
        candidate->verdict = build_candidate(session, candidate) ? VERDICT_RUNNING : VERDICT_UNINTERESTING;
        if (candidate->verdict == VERDICT_UNINTERESTING)
            return false;
        runner_start(&session->runner, session->text, candidate);
    }
    return true;
}

static void collect_verdict(ReduceSession *session, bool waits) {
    TestOutcome *outcome = &session->last_outcome;
    if (!runner_collect(&session->runner, waits, outcome))
        return;
    Candidate *candidate = outcome->subject;
    candidate->verdict =
        outcome->result.ending == TEST_EXITED && !outcome->result.code ? VERDICT_INTERESTING : VERDICT_UNINTERESTING;
    if (!session->plan->test.shows_output)
        return;
    note(session->context,
         arena_format(session->context, "with %u %s: %s", candidate->kept_count, session->plan->reduction->name,
                      candidate->verdict == VERDICT_INTERESTING  ? "interesting"
                      : outcome->result.ending == TEST_TIMED_OUT ? "timed out"
                                                                 : "not interesting"));
}

static void run_search(void *data) {
    ReduceSession *session = data;
    bool saves_as_it_goes = output_is_replaceable(session->context, session->plan->output_path);
    runner_open(&session->runner);
    for (;;) {
        uint32_t count = search_advance(session->search, session->wanted, session->plan->test.job_count);
        if (saves_as_it_goes)
            save_best_candidate(session);
        if (!count || session->runner.stop_signal)
            return;
        bool waits = start_wanted_tests(session, count);
        if (session->shows_progress)
            show_progress(session, "");
        collect_verdict(session, waits);
    }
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
    report_over_progress(session,
                         &(Diagnostic){.severity = SEVERITY_ERROR, .message = message, .file = session->source.name});
}

// Searches, cleans up whatever happens, and only then writes to a stream, which may block.
static bool run_reduce_session(ReduceSession *session) {
    Context *context = session->context;
    Context before = *context;
    context->report = report_over_progress;
    context->report_data = session;
    bool has_worked = context_run(context, run_search, session);
    runner_close(&session->runner);
    erase_progress(session);
    fflush(stderr);
    has_worked = has_worked && context_run(context, save_best_candidate, session);
    context_release(&session->candidate_context);
    context->report = before.report;
    context->report_data = before.report_data;
    return has_worked;
}

bool reduce_module(Module *module, const ReducePlan *plan) {
    Context *context = module->context;
    IdVector requirements = plan->reduction->list_items(module);
    ReduceSession session = {.context = context,
                             .plan = plan,
                             .source = module->sources.items[0].source,
                             .search = search_create(context, requirements, plan->most_rounds),
                             .item_count = requirements.count,
                             .wanted = context_allocate(context, plan->test.job_count, sizeof(Candidate *)),
                             .runner = {.context = context, .command = &plan->test},
                             .shows_progress = isatty(STDERR_FILENO) && !plan->test.shows_output};
    session.candidate_context = (Context){.report = report_from_candidate, .report_data = &session};
    if (!run_reduce_session(&session))
        context_abandon(context);
    if (session.saved && (session.shows_progress || plan->test.shows_output))
        show_final_progress(&session);
    if (session.runner.stop_signal) {
        signal(session.runner.stop_signal, SIG_DFL);
        raise(session.runner.stop_signal);
        context_abandon(context); // irtx was started with that signal blocked
    }
    if (!session.saved)
        report_uninteresting_input(&session);
    return session.saved;
}
