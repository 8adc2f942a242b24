// Gives other threads a share in verifying a large module: its survey, and the bodies of its functions.
//
// Their work is only a trial. If a thread has anything to report or to remember, the calling thread does the work again
// in order, so the diagnostics never depend on the threads.
#include "ir/shares.h"
#include "ir/verify/verifier.h"
#include "support/tasks.h"
#include "support/threads.h"

enum { LEAST_RECORDS_IN_A_THREAD = 10000 };

struct EarlySurvey {
    const Verifier *verifier;
    Module view;
    Thread *thread;
    DialectSurvey survey;
    bool is_made;
};

static void make_early_survey(void *data) {
    EarlySurvey *early = data;
    early->survey = make_survey(early->verifier, &early->view);
}

static void run_early_survey(void *data) {
    EarlySurvey *early = data;
    early->is_made = context_run(early->view.context, make_early_survey, early);
}

void start_early_survey(Verifier *verifier) {
    const Module *module = verifier->module;
    Context *context = module->context;
    if (threads_for(context, (uint64_t)module->insts.count + module->nodes.count, LEAST_RECORDS_IN_A_THREAD) < 2)
        return;
    EarlySurvey *early = arena_allocate(context, sizeof *early);
    early->view = module_view(module, context_add_child(context));
    early->verifier = verifier;
    early->thread = thread_start(context, run_early_survey, early);
    verifier->early_survey = early->thread ? early : NULL;
}

void finish_early_survey(Verifier *verifier) {
    const EarlySurvey *early = verifier->early_survey;
    if (!early)
        return;
    thread_join(early->thread);
    verifier->early_survey = NULL;
    verifier->survey = early->survey;
    verifier->has_survey = early->is_made;
}

typedef struct {
    Verifier *verifier;
    IdVector starts;
    unsigned debug_styles;
} BodyTrial;

typedef struct {
    Module view;
    Verifier *verifier;
} BodyChecker;

// It starts with what is known so far of the versions and the nodes.
static Verifier *fork_verifier(const Verifier *parent, const Module *view) {
    Verifier *verifier = create_verifier(view, parent->level, parent->is_strict);
    verifier->may_lack_text = parent->may_lack_text;
    verifier->candidates = parent->candidates;
    memcpy(verifier->objections, parent->objections, sizeof parent->objections);
    memcpy(verifier->is_plain_node, parent->is_plain_node, view->nodes.count * sizeof(bool));
    return verifier;
}

static void check_some_bodies(void *data, const Task *task) {
    const BodyTrial *trial = data;
    BodyChecker *checker = task->state;
    const Module *module = &checker->view;
    const BodyScreen *screen = trial->verifier->screen;
    if (!checker->verifier) {
        checker->view = module_view(trial->verifier->module, task->context);
        checker->verifier = fork_verifier(trial->verifier, module);
    }
    for (uint32_t i = trial->starts.items[task->number]; i < trial->starts.items[task->number + 1]; i++) {
        Value value = module->global_order.items[i];
        const Global *global = global_of(module, value);
        if (!global->kind || !global->body)
            continue;
        start_entity(checker->verifier, value);
        verify_body(checker->verifier, global);
        if (screen)
            screen->has_passed[value_index(value)] = screen->test(module, global);
    }
    if (checker->verifier->has_finding)
        context_abandon(task->context);
}

static bool take_checked_bodies(void *data, const Task *task) {
    (void)data;
    return task->is_clean;
}

static void gather_debug_styles(void *trial, void *state) {
    const BodyChecker *checker = state;
    ((BodyTrial *)trial)->debug_styles |= checker->verifier ? checker->verifier->debug_styles : 0;
}

bool bodies_pass_in_parallel(Verifier *verifier) {
    const Module *module = verifier->module;
    Context *context = module->context;
    BodyTrial trial = {verifier, share_out_globals(module, &module->global_order), verifier->debug_styles};
    uint32_t thread_count = threads_for(context, trial.starts.count, LEAST_SHARES_IN_A_THREAD);
    bool has_passed =
        thread_count > 1 &&
        run_tasks(context, &(Tasks){trial.starts.count - 1, thread_count, trial.starts.count, sizeof(BodyChecker),
                                    &trial, check_some_bodies, take_checked_bodies, gather_debug_styles}) &&
        trial.debug_styles != (DEBUG_CALLS | DEBUG_RECORDS);
    if (has_passed)
        verifier->debug_styles = trial.debug_styles;
    vector_free(context, &trial.starts);
    return has_passed;
}
