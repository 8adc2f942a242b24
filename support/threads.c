// Threads and monitors, on POSIX threads or on none.
#include "support/threads.h"

#ifdef IRTX_THREADS
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum { THREAD_STACK_SIZE = 8 << 20 };

struct Thread {
    pthread_t handle;
    void (*run)(void *data);
    void *data;
};

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

// Linux can keep a process to some of the processors, as taskset and containers do.
static uint32_t processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

uint32_t usable_threads(const Context *context) {
    return context->thread_limit ? context->thread_limit : processor_count();
}

static void *run_thread(void *data) {
    const Thread *thread = data;
    thread->run(thread->data);
    return NULL;
}

Thread *thread_start(Context *context, void (*run)(void *data), void *data) {
    Thread *thread = arena_allocate(context, sizeof *thread);
    *thread = (Thread){.run = run, .data = data};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    int error = pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    return error ? NULL : thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
}

Monitor *monitor_create(Context *context) {
    Monitor *monitor = arena_allocate(context, sizeof *monitor);
    *monitor = (Monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void monitor_enter(Monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}
void monitor_leave(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}
void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}
void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

#else

uint32_t usable_threads(const Context *context) {
    (void)context;
    return 1;
}
Thread *thread_start(Context *context, void (*run)(void *data), void *data) {
    (void)context, (void)run, (void)data;
    return NULL;
}
void thread_join(Thread *thread) {
    (void)thread;
}
Monitor *monitor_create(Context *context) {
    (void)context;
    return NULL;
}
void monitor_enter(Monitor *monitor) {
    (void)monitor;
}
void monitor_leave(Monitor *monitor) {
    (void)monitor;
}
void monitor_wait(Monitor *monitor) {
    (void)monitor;
}
void monitor_wake_all(Monitor *monitor) {
    (void)monitor;
}

#endif
