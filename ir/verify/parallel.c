// Checks the bodies of a large module on several threads, each with a verifier of its own.
//
// This is only a trial. If a thread has anything to report or to remember, the bodies are checked again in order, so
// the diagnostics never depend on the threads.
#include "ir/verify/verifier.h"
#include "support/tasks.h"

enum { CHECKED_IN_A_TASK = 4096, LEAST_CHECKED_IN_A_THREAD = 8 * CHECKED_IN_A_TASK }; // instructions

typedef struct {
    const Verifier *verifier;
    uint32_t globals_in_task;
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
    uint32_t first = task->number * trial->globals_in_task;
    for (uint32_t i = first; i < module->global_order.count && i - first < trial->globals_in_task; i++) {
        const Global *global = global_of(module, module->global_order.items[i]);
        if (!global->kind || !global->body)
            continue;
        start_entity(checker->verifier, module->global_order.items[i]);
        verify_body(checker->verifier, global);
    }
    if (checker->verifier->has_finding)
        context_abandon(task->context);
}

static bool is_task_clean(void *data, const Task *task) {
    (void)data;
    return task->is_clean;
}

static void gather_debug_styles(void *trial, void *state) {
    const BodyChecker *checker = state;
    ((BodyTrial *)trial)->debug_styles |= checker->verifier ? checker->verifier->debug_styles : 0;
}

bool bodies_pass_in_parallel(Verifier *verifier) {
    const Module *module = verifier->module;
    uint32_t thread_count = threads_for(module->context, module->insts.count, LEAST_CHECKED_IN_A_THREAD);
    if (thread_count < 2)
        return false;
    // A strict verifier surveys the module in the end. Doing so now saves each thread from doing it too.
    if (verifier->is_strict)
        assumed_version(verifier);
    uint32_t count = module->global_order.count;
    BodyTrial trial = {verifier, count / (module->insts.count / CHECKED_IN_A_TASK) + 1, verifier->debug_styles};
    Tasks tasks = {count / trial.globals_in_task + 1, thread_count, MOST_TASK_SLOTS, sizeof(BodyChecker), &trial,
                   check_some_bodies, is_task_clean, gather_debug_styles};
    if (!run_tasks(module->context, &tasks) || trial.debug_styles == (DEBUG_CALLS | DEBUG_RECORDS))
        return false;
    verifier->debug_styles = trial.debug_styles;
    return true;
}
