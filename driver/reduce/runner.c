// Starting, awaiting and ending the processes of the test, on POSIX. Each test leads a process group, so that what
// it has started ends with it.
#include "driver/reduce/runner.h"

#include "driver/clock.h"
#include "driver/reduce/saving.h"
#include "support/diagnostic.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

// In seconds: how long a test has to clean up after SIGTERM, and the longest single sleep.
#define TEST_GRACE 0.5
#define LONGEST_SLEEP 3600.0

enum { MOST_OPEN_FOLDERS = 16 };

static void hold_signals(TestRunner *runner) {
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    sigemptyset(&runner->awaited_signals);
    sigaddset(&runner->awaited_signals, SIGCHLD);
    sigaddset(&runner->awaited_signals, SIGINT);
    sigaddset(&runner->awaited_signals, SIGQUIT);
    sigaddset(&runner->awaited_signals, SIGTERM);
    if (hangup.sa_handler != SIG_IGN) // under nohup, irtx goes on
        sigaddset(&runner->awaited_signals, SIGHUP);
    signal(SIGCHLD, SIG_DFL); // were it ignored, exit statuses would be lost
    sigprocmask(SIG_BLOCK, &runner->awaited_signals, &runner->old_mask);
    runner->holds_signals = true;
}

// Sleeps until a child ends, a signal asks irtx to stop, or the clock reaches `deadline`.
static void await_signal(TestRunner *runner, double deadline) {
    double left = deadline - seconds_now();
    left = left < 0 ? 0 : left;
    struct timespec time = {.tv_sec = (time_t)left};
    time.tv_nsec = (long)((left - (double)time.tv_sec) * 1e9);
    int received = sigtimedwait(&runner->awaited_signals, NULL, &time);
    if (received > 0 && received != SIGCHLD)
        runner->stop_signal = received;
}

// Most tests look for a crash, and a symbolised backtrace or a core file takes far longer than the crash itself.
static void disable_crash_reports(void) {
    setenv("LLVM_DISABLE_CRASH_REPORT", "1", 1);
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static void make_test_folder(TestRunner *runner) {
    const char *parent = getenv("TMPDIR");
    char absolute[PATH_MAX]; // the test may change its working folder
    parent = parent && *parent ? parent : "/tmp";
    if (realpath(parent, absolute))
        runner->folder = mkdtemp(arena_format(runner->context, "%s/irtx-reduce-XXXXXX", absolute));
    if (!runner->folder)
        fail(runner->context, "cannot make a temporary folder in '%s': %s", parent, strerror(errno));
}

void runner_open(TestRunner *runner) {
    runner->jobs = context_allocate(runner->context, runner->command->job_count, sizeof *runner->jobs);
    if (!runner->command->keeps_debug_environment)
        disable_crash_reports();
    hold_signals(runner);
    make_test_folder(runner);
}

// llvm-reduce takes a bare name as a file in the working folder. If there is none, irtx looks in PATH.
static const char *test_program_path(const TestRunner *runner) {
    const char *program = runner->command->program;
    struct stat status;
    bool is_here = !strchr(program, '/') && !stat(program, &status) && S_ISREG(status.st_mode);
    return is_here ? arena_format(runner->context, "./%s", program) : program;
}

static char **test_arguments(const TestRunner *runner, const char *path) {
    const TestCommand *command = runner->command;
    const char **arguments = arena_allocate(runner->context, (command->arguments.count + 3) * sizeof *arguments);
    arguments[0] = test_program_path(runner);
    for (uint32_t i = 0; i < command->arguments.count; i++)
        arguments[i + 1] = command->arguments.items[i];
    arguments[command->arguments.count + 1] = path;
    return (char **)arguments;
}

// Returns 0 or an error number. irtx's own standard output may be the result, so the test never writes there.
static int redirect_test_streams(const TestRunner *runner, posix_spawn_file_actions_t *actions) {
    int error = posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!error && !runner->command->shows_output)
        error = posix_spawn_file_actions_addopen(actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    return error ? error : posix_spawn_file_actions_adddup2(actions, STDERR_FILENO, STDOUT_FILENO);
}

// Returns 0 or an error number.
static int spawn_test(const TestRunner *runner, char **arguments, pid_t *process) {
    sigset_t ignored_by_irtx;
    sigemptyset(&ignored_by_irtx);
    sigaddset(&ignored_by_irtx, SIGPIPE);
    sigaddset(&ignored_by_irtx, SIGXFSZ);
    posix_spawnattr_t settings;
    posix_spawnattr_init(&settings);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigdefault(&settings, &ignored_by_irtx);
    posix_spawnattr_setsigmask(&settings, &runner->old_mask);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = redirect_test_streams(runner, &actions);
    if (!error)
        error = posix_spawnp(process, arguments[0], &actions, &settings, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&settings);
    return error;
}

void runner_start(TestRunner *runner, Text text, void *subject) {
    const TestCommand *command = runner->command;
    const char *path = arena_format(runner->context, "%s/candidate-%u.ll", runner->folder, ++runner->started_count);
    save_text(runner->context, path, text);
    pid_t process = 0;
    int error = spawn_test(runner, test_arguments(runner, path), &process);
    if (error)
        fail(runner->context, "cannot run the test '%s': %s%s", command->program, strerror(error),
             error == ENOEXEC                                   ? "; a script needs a '#!' line"
             : error == ENOENT && strchr(command->program, ' ') ? "; give its arguments with --test-arg"
                                                                : "");
    TestJob *job = runner->jobs;
    while (job->process)
        job++;
    *job = (TestJob){process, seconds_now() + command->timeout, path, subject};
    runner->running_count++;
}

// It leaves the process unreaped, so that the number of its group cannot pass to another.
static bool test_has_ended(const TestJob *job) {
    siginfo_t information = {0};
    return waitid(P_PID, (id_t)job->process, &information, WEXITED | WNOHANG | WNOWAIT) || information.si_pid;
}

// Kills what is left of a test and frees its slot.
static TestOutcome reap_test(TestRunner *runner, TestJob *job) {
    int status = 0;
    kill(-job->process, SIGKILL);
    kill(job->process, SIGKILL); // it may have left its group
    waitpid(job->process, &status, 0);
    unlink(job->path);
    job->process = 0;
    runner->running_count--;
    return WIFEXITED(status) ? (TestOutcome){job->subject, TEST_EXITED, WEXITSTATUS(status)}
                             : (TestOutcome){job->subject, TEST_KILLED, WTERMSIG(status)};
}

// Asks the tests in these slots to end, and kills those that do not.
static void end_tests(TestRunner *runner, TestJob *jobs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (jobs[i].process)
            kill(-jobs[i].process, SIGTERM);
    double deadline = seconds_now() + TEST_GRACE;
    for (uint32_t i = 0; i < count; i++) {
        if (!jobs[i].process)
            continue;
        while (!test_has_ended(&jobs[i]) && seconds_now() < deadline)
            await_signal(runner, deadline);
        reap_test(runner, &jobs[i]);
    }
}

// If no test is over, it lowers `*deadline` to the time when the first must be.
static bool find_finished_test(TestRunner *runner, TestOutcome *outcome, double *deadline) {
    for (TestJob *job = runner->jobs; job < runner->jobs + runner->command->job_count; job++) {
        if (job->process && test_has_ended(job)) {
            *outcome = reap_test(runner, job);
            return true;
        }
        if (!job->process || !runner->command->timeout)
            continue;
        if (job->deadline <= seconds_now()) {
            *outcome = (TestOutcome){job->subject, TEST_TIMED_OUT, 0};
            end_tests(runner, job, 1);
            return true;
        }
        *deadline = job->deadline < *deadline ? job->deadline : *deadline;
    }
    return false;
}

bool runner_collect(TestRunner *runner, bool waits, TestOutcome *outcome) {
    for (double deadline = 0;;) {
        await_signal(runner, deadline);
        if (runner->stop_signal)
            return false;
        deadline = seconds_now() + LONGEST_SLEEP;
        if (find_finished_test(runner, outcome, &deadline))
            return true;
        if (!waits)
            return false;
    }
}

static int remove_folder_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void runner_close(TestRunner *runner) {
    if (runner->running_count)
        end_tests(runner, runner->jobs, runner->command->job_count);
    // The test may have left files of its own beside the candidates.
    if (runner->folder)
        nftw(runner->folder, remove_folder_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    if (runner->holds_signals)
        sigprocmask(SIG_SETMASK, &runner->old_mask, NULL);
}
