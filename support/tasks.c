// Each thread claims the next task when it has a free slot. The calling thread does so only when it has none to take.
#include "support/tasks.h"

#include "support/threads.h"

typedef struct Crew Crew;

typedef struct {
    Crew *crew;
    Thread *thread; // NULL for the calling one
    Context context;
    void *state;
    bool has_failed; // or had a diagnostic. Its state may then be half changed, so it runs no more.
    // These are under the crew's monitor. The slots from `taken_count` up to `done_count` hold results.
    uint32_t done_count, taken_count;
    Task *slots;
} Worker;

struct Crew {
    const Tasks *tasks;
    Context context;
    Monitor *monitor;
    Worker **workers;
    uint32_t worker_count;
    uint32_t next_claimed, next_taken;
};

uint32_t threads_for(const Context *context, uint64_t work, uint64_t share) {
    uint32_t usable = work / share > 1 ? usable_threads(context) : 1;
    return usable > 1 && work / share < usable ? (uint32_t)(work / share) : usable;
}

static void note_worker_diagnostic(void *worker, const Diagnostic *diagnostic) {
    (void)diagnostic;
    ((Worker *)worker)->has_failed = true;
}

static Task *next_slot(Worker *worker) {
    return &worker->slots[worker->done_count % worker->crew->tasks->slot_count];
}

static void run_claimed_task(void *data) {
    Worker *worker = data;
    worker->crew->tasks->run(worker->crew->tasks->data, next_slot(worker));
}

// Runs a task if it can claim one, and else waits for a change. It is called inside the monitor.
static void work_or_wait(Worker *worker) {
    Crew *crew = worker->crew;
    if (crew->next_claimed == crew->tasks->count ||
        worker->done_count - worker->taken_count == crew->tasks->slot_count) {
        monitor_wait(crew->monitor);
        return;
    }
    Task *task = next_slot(worker);
    *task = (Task){crew->next_claimed++, &worker->context, worker->state, (uint32_t)(task - worker->slots), false};
    monitor_leave(crew->monitor);
    if (!worker->has_failed && !context_run(&worker->context, run_claimed_task, worker))
        worker->has_failed = true;
    task->is_clean = !worker->has_failed;
    monitor_enter(crew->monitor);
    worker->done_count++;
    monitor_wake_all(crew->monitor);
}

static void run_worker(void *data) {
    Worker *worker = data;
    Crew *crew = worker->crew;
    monitor_enter(crew->monitor);
    while (crew->next_claimed < crew->tasks->count)
        work_or_wait(worker);
    monitor_leave(crew->monitor);
}

static void start_workers(void *data) {
    Crew *crew = data;
    Context *context = &crew->context;
    crew->monitor = monitor_create(context);
    crew->workers = context_allocate(context, crew->tasks->thread_count, sizeof(Worker *));
    while (crew->worker_count < crew->tasks->thread_count) {
        Worker *worker = context_allocate(context, 1, sizeof *worker);
        worker->crew = crew;
        worker->context = (Context){.report = note_worker_diagnostic, .report_data = worker, .thread_limit = 1};
        worker->slots = context_allocate(context, crew->tasks->slot_count, sizeof(Task));
        worker->state = context_allocate(context, 1, crew->tasks->state_size);
        if (crew->worker_count && !(worker->thread = thread_start(context, run_worker, worker)))
            return;
        crew->workers[crew->worker_count++] = worker;
    }
}

static const Task *oldest_result(const Worker *worker) {
    return &worker->slots[worker->taken_count % worker->crew->tasks->slot_count];
}

// The worker that has finished the task whose turn it is, or NULL.
static Worker *next_to_deliver(const Crew *crew) {
    for (uint32_t i = 0; i < crew->worker_count; i++) {
        Worker *worker = crew->workers[i];
        if (worker->taken_count != worker->done_count && oldest_result(worker)->number == crew->next_taken)
            return worker;
    }
    return NULL;
}

static void take_results(void *data) {
    Crew *crew = data;
    for (; crew->next_taken < crew->tasks->count; crew->next_taken++) {
        Worker *worker;
        monitor_enter(crew->monitor);
        while (!(worker = next_to_deliver(crew)))
            work_or_wait(crew->workers[0]);
        monitor_leave(crew->monitor);
        if (!crew->tasks->take(crew->tasks->data, oldest_result(worker)))
            return;
        monitor_enter(crew->monitor);
        worker->taken_count++;
        monitor_wake_all(crew->monitor);
        monitor_leave(crew->monitor);
    }
}

static void stop_workers(Crew *crew) {
    if (crew->worker_count < 2)
        return;
    monitor_enter(crew->monitor);
    crew->next_claimed = crew->tasks->count;
    monitor_wake_all(crew->monitor);
    monitor_leave(crew->monitor);
    for (uint32_t i = 1; i < crew->worker_count; i++)
        thread_join(crew->workers[i]->thread);
}

bool run_tasks(Context *context, const Tasks *tasks) {
    Crew crew = {.tasks = tasks, .context = {.parent = context}};
    // If memory runs out part of the way, the workers that have started will do.
    context_run(&crew.context, start_workers, &crew);
    bool has_failed = crew.worker_count && !context_run(context, take_results, &crew);
    stop_workers(&crew);
    for (uint32_t i = 0; i < crew.worker_count; i++) {
        tasks->finish(tasks->data, crew.workers[i]->state);
        context_release(&crew.workers[i]->context);
    }
    context_release(&crew.context);
    if (!crew.worker_count)
        fail_for_memory(context);
    if (has_failed)
        context_abandon(context);
    return crew.next_taken == tasks->count;
}
