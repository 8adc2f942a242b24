// One run of the user's test. A process of its own, the supervisor, starts it, times it and ends it. So the verdict
// does not depend on what irtx is busy with meanwhile, nor on how many other tests are overdue.
#ifndef IRTX_DRIVER_REDUCE_SUPERVISOR_H
#define IRTX_DRIVER_REDUCE_SUPERVISOR_H

#include <signal.h>
#include <stdbool.h>

typedef struct {
    char **arguments;
    double timeout; // in seconds; 0 for none
    bool shows_output;
    const sigset_t *awaited_signals; // SIGCHLD, and those that ask to stop; all are blocked
    const sigset_t *test_mask;
} TestRun;

typedef struct {
    enum { TEST_LOST, TEST_NOT_STARTED, TEST_EXITED, TEST_KILLED, TEST_TIMED_OUT } ending; // lost with its supervisor
    int code; // the error number, the exit status, or the signal
} TestResult;

// The work of the supervisor. When it returns, the test's process group has been killed.
TestResult supervise_test(const TestRun *run);

// Sleeps until one of the signals comes, or the clock reaches `deadline`. Gives the signal if it asks to stop, else 0.
// It may wake early.
int await_signal(const sigset_t *awaited_signals, double deadline);

#endif
