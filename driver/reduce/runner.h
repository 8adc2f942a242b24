// Runs the user's test on candidate files, several at a time, and owns all that must not outlive irtx: the test's
// processes and a temporary folder. While it is open, the signals that stop irtx are held back and read as events.
#ifndef IRTX_DRIVER_REDUCE_RUNNER_H
#define IRTX_DRIVER_REDUCE_RUNNER_H

#include "driver/reduce/supervisor.h"
#include "support/vector.h"

#include <signal.h>
#include <sys/types.h>

typedef struct {
    const char *program;
    VECTOR(const char *) arguments; // those between the program and the file
    double timeout;                 // in seconds; 0 for none
    uint32_t job_count;
    bool shows_output, keeps_debug_environment;
} TestCommand;

typedef struct {
    pid_t supervisor; // 0 in a free slot
    const char *path;
    void *subject;
} TestJob;

typedef struct {
    void *subject;
    TestResult result;
} TestOutcome;

// Zero it and set `context` and `command`.
typedef struct {
    Context *context;
    const TestCommand *command;
    uint32_t running_count, started_count;
    int stop_signal; // set once a signal has asked irtx to stop

    TestJob *jobs;
    TestResult *results; // one for each job, in memory that the supervisors share
    const char *folder;
    bool holds_signals;
    sigset_t awaited_signals, old_mask;
} TestRunner;

// runner_close() must follow, even if this fails.
void runner_open(TestRunner *runner);

// Writes `text` to a new file and starts the test on it. Fewer than `job_count` tests may be running.
void runner_start(TestRunner *runner, Text text, void *subject);

// Gives the outcome of a test that has ended. False if a signal asks irtx to stop, or if none has ended and `waits`
// is false. It may wait only while a test is running. Fails if a test could not be started.
bool runner_collect(TestRunner *runner, bool waits, TestOutcome *outcome);

// Ends the tests that are running, removes the folder and lets signals through again. It cannot fail.
void runner_close(TestRunner *runner);

#endif
