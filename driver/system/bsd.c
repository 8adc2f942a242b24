// macOS and the BSDs. It uses only what every POSIX system has, so it serves any other too.
#include "driver/system/posix.h"
#include "driver/system/system.h"
#include "support/system.h"

#include <time.h>

enum { NAP_NANOSECONDS = 2000000 };

void give_back_pages(const char *start, size_t size) {
    (void)start;
    (void)size;
}

void prepare_pages(const char *start, size_t size) {
    (void)start;
    (void)size;
}

void keep_freed_memory(void) {
}

// macOS has no real-time signals.
int further_fatal_signal(size_t index) {
#ifdef SIGRTMIN
    return SIGRTMIN + (int)index <= SIGRTMAX ? SIGRTMIN + (int)index : 0;
#else
    (void)index;
    return 0;
#endif
}

// macOS has no sigtimedwait(), and these systems may discard a SIGCHLD that is blocked and has no handler. So this
// takes one short nap, and leaves it to the caller to look at its children again.
int take_signal(const sigset_t *set, double seconds) {
    if (seconds > 0)
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    sigset_t pending;
    sigpending(&pending);
    int received = 0;
    for (int number = 1; number < NSIG; number++)
        if (sigismember(set, number) == 1 && sigismember(&pending, number) == 1)
            return sigwait(set, &received) ? 0 : received;
    return 0;
}
