// The signals that end a process, and can be blocked.
#include "driver/signals.h"

#include "support/text.h"

// main() ignores SIGPIPE and SIGXFSZ.
static const int fatal_signals[] = {SIGHUP,    SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                                    SIGVTALRM, SIGPROF, SIGXCPU, SIGUSR1, SIGUSR2};

static bool has_default_action(int number) {
    struct sigaction action;
    return !sigaction(number, NULL, &action) && action.sa_handler == SIG_DFL;
}

void hold_fatal_signals(sigset_t *old_mask) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaddset(&set, fatal_signals[i]);
    sigprocmask(SIG_BLOCK, &set, old_mask);
}

void add_fatal_signals(sigset_t *set) {
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (has_default_action(fatal_signals[i]))
            sigaddset(set, fatal_signals[i]);
}

bool is_fatal_signal_pending(const sigset_t *old_mask) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (sigismember(&pending, fatal_signals[i]) && !sigismember(old_mask, fatal_signals[i]) &&
            has_default_action(fatal_signals[i]))
            return true;
    return false;
}

void release_signals(const sigset_t *old_mask) {
    sigprocmask(SIG_SETMASK, old_mask, NULL);
}
