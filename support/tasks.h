// Runs numbered tasks on several threads, and hands their results to the calling thread in order.
#ifndef IRTX_SUPPORT_TASKS_H
#define IRTX_SUPPORT_TASKS_H

#include "support/context.h"

typedef struct {
    uint32_t number;
    Context *context; // of the thread that runs it. It shows no diagnostic, and starts no thread.
    void *state;      // of that thread: `state_size` bytes, zeros at first
    uint32_t slot;    // where in `state` the result can stay until it is taken
    bool is_clean;    // for `take`: it and the thread's earlier tasks ran to their ends, with no diagnostic
} Task;

typedef struct {
    uint32_t count;
    uint32_t thread_count; // the calling one included
    uint32_t slot_count;   // how many results a thread may hold
    size_t state_size;
    void *data;
    void (*run)(void *data, const Task *task);
    // These two are called on the calling thread. `take` may fail, or return false to drop the other tasks. `finish`
    // is called for each thread's state at the end, whatever has happened, and must not fail.
    bool (*take)(void *data, const Task *task);
    void (*finish)(void *data, void *state);
} Tasks;

// False if `take` dropped some. The threads' contexts are released before it returns or fails.
bool run_tasks(Context *context, const Tasks *tasks);

// How many threads are worth starting for this much work, if each should have at least `share` of it.
uint32_t threads_for(const Context *context, uint64_t work, uint64_t share);

#endif
