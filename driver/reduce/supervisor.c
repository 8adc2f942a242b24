// Starting, awaiting and ending the processes of one test, on POSIX. The test leads a process group, so that what it
// has started ends with it.
#include "driver/reduce/supervisor.h"

#include "driver/system/posix.h"
#include "driver/system/system.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// In seconds: how long a test has to clean up after SIGTERM, and the longest single sleep.
#define TEST_GRACE 0.5
#define LONGEST_SLEEP 3600.0

int await_signal(const sigset_t *awaited_signals, double deadline) {
    double left = deadline - seconds_now();
    left = left < 0 ? 0 : left > LONGEST_SLEEP ? LONGEST_SLEEP : left;
    int received = take_signal(awaited_signals, left);
    return received == SIGCHLD ? 0 : received;
}

// Returns 0 or an error number. irtx's own standard output may be the result, so the test never writes there.
static int redirect_test_streams(const TestRun *run, posix_spawn_file_actions_t *actions) {
    int error = posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!error && !run->shows_output)
        error = posix_spawn_file_actions_addopen(actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    return error ? error : posix_spawn_file_actions_adddup2(actions, STDERR_FILENO, STDOUT_FILENO);
}

// Returns 0 or an error number.
static int spawn_test(const TestRun *run, pid_t *process) {
    sigset_t ignored_by_irtx;
    sigemptyset(&ignored_by_irtx);
    sigaddset(&ignored_by_irtx, SIGPIPE);
    sigaddset(&ignored_by_irtx, SIGXFSZ);
    posix_spawnattr_t settings;
    posix_spawnattr_init(&settings);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigdefault(&settings, &ignored_by_irtx);
    posix_spawnattr_setsigmask(&settings, run->test_mask);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = redirect_test_streams(run, &actions);
    if (!error)
        error = posix_spawnp(process, run->arguments[0], &actions, &settings, run->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&settings);
    return error;
}

// It leaves the process unreaped, so that the number of its group cannot pass to another.
static bool test_has_ended(pid_t test) {
    siginfo_t information = {0};
    return waitid(P_PID, (id_t)test, &information, WEXITED | WNOHANG | WNOWAIT) || information.si_pid;
}

// Waits until the test ends, the clock reaches `deadline` or a signal asks to stop. Gives that signal, or 0.
static int await_test(const TestRun *run, pid_t test, double deadline) {
    int stop_signal = 0;
    while (!stop_signal && !test_has_ended(test) && seconds_now() < deadline)
        stop_signal = await_signal(run->awaited_signals, deadline);
    return stop_signal;
}

// Asks a test that still runs to end, and kills what is left of it. Gives its wait status.
static int end_test(const TestRun *run, pid_t test) {
    if (!test_has_ended(test)) {
        kill(-test, SIGTERM);
        double deadline = seconds_now() + TEST_GRACE;
        while (await_test(run, test, deadline))
            continue;
    }
    kill(-test, SIGKILL);
    kill(test, SIGKILL); // it may have left its group
    int status = 0;
    waitpid(test, &status, 0);
    return status;
}

TestResult supervise_test(const TestRun *run) {
    pid_t test = 0;
    int error = spawn_test(run, &test);
    if (error)
        return (TestResult){TEST_NOT_STARTED, error};
    double deadline = run->timeout ? seconds_now() + run->timeout : INFINITY;
    int stop_signal = await_test(run, test, deadline);
    bool is_late = seconds_now() >= deadline;
    int status = end_test(run, test);
    if (is_late)
        return (TestResult){TEST_TIMED_OUT, 0};
    if (stop_signal)
        return (TestResult){TEST_LOST, 0};
    return WIFEXITED(status) ? (TestResult){TEST_EXITED, WEXITSTATUS(status)}
                             : (TestResult){TEST_KILLED, WTERMSIG(status)};
}
