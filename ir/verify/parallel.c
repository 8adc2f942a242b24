// Checks the bodies of a large module on several threads, each with a verifier of its own.
//
// This is only a trial. If a thread has anything to report or to remember, the bodies are checked again in order, so
// the diagnostics never depend on the threads.
#include "ir/shares.h"
#include "ir/verify/verifier.h"
#include "support/tasks.h"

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
    if (!checker->verifier) {
        checker->view = module_view(trial->verifier->module, task->context);
        checker->verifier = fork_verifier(trial->verifier, module);
    }
    for (uint32_t i = trial->starts.items[task->number]; i < trial->starts.items[task->number + 1]; i++) {
        const Global *global = global_of(module, module->global_order.items[i]);
        if (!global->kind || !global->body)
            continue;
        start_entity(checker->verifier, module->global_order.items[i]);
        verify_body(checker->verifier, global);
    }
    if (checker->verifier->has_finding)
        context_abandon(task->context);
}

// A strict verifier needs a survey in the end, and makes it now while the other threads go on.
static bool take_checked_bodies(void *data, const Task *task) {
    Verifier *verifier = ((const BodyTrial *)data)->verifier;
    if (verifier->is_strict)
        survey_for(verifier);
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
