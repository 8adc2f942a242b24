// Threads and monitors. In a build without IRTX_THREADS no thread can be started, and a monitor does nothing.
#ifndef IRTX_SUPPORT_THREADS_H
#define IRTX_SUPPORT_THREADS_H

#include "support/context.h"

typedef struct Thread Thread;

// A lock, and a condition to wait for under it.
typedef struct Monitor Monitor;

// How many threads a job may keep busy, its own included: its `thread_limit`, or else one for each processor.
uint32_t usable_threads(const Context *context);

// Gives NULL if no thread can be started. Its stack has room for MAX_NESTING levels of any recursion.
Thread *thread_start(Context *context, void (*run)(void *data), void *data);
void thread_join(Thread *thread);

Monitor *monitor_create(Context *context);
void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);
void monitor_wait(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);

#endif
