// The signals that end a process, and can be blocked.
#include "driver/system/posix.h"

#include "support/text.h"

// prepare_process() ignores SIGPIPE and SIGXFSZ. Those that report a fault, such as SIGSEGV, must not be blocked.
static const int named_signals[] = {
    SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGUSR1, SIGUSR2, SIGABRT,
};

// Gives 0 past the last one.
static int fatal_signal(size_t index) {
    if (index < COUNT_OF(named_signals))
        return named_signals[index];
    return further_fatal_signal(index - COUNT_OF(named_signals));
}

static bool has_default_action(int number) {
    struct sigaction action;
    return !sigaction(number, NULL, &action) && action.sa_handler == SIG_DFL;
}

void hold_fatal_signals(sigset_t *old_mask) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; fatal_signal(i); i++)
        sigaddset(&set, fatal_signal(i));
    sigprocmask(SIG_BLOCK, &set, old_mask);
}

void add_fatal_signals(sigset_t *set) {
    for (size_t i = 0; fatal_signal(i); i++)
        if (has_default_action(fatal_signal(i)))
            sigaddset(set, fatal_signal(i));
}

bool is_fatal_signal_pending(const sigset_t *old_mask) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; fatal_signal(i); i++)
        if (sigismember(&pending, fatal_signal(i)) && !sigismember(old_mask, fatal_signal(i)) &&
            has_default_action(fatal_signal(i)))
            return true;
    return false;
}

void release_signals(const sigset_t *old_mask) {
    sigprocmask(SIG_SETMASK, old_mask, NULL);
}
