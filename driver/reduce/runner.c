// Keeps the supervisors of the tests that are running, and the folder of their files.
#include "driver/reduce/runner.h"

#include "driver/command.h"
#include "driver/system/posix.h"
#include "driver/system/system.h"
#include "support/diagnostic.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 16 };

static void hold_signals(TestRunner *runner) {
    sigemptyset(&runner->awaited_signals);
    add_fatal_signals(&runner->awaited_signals); // under nohup, irtx goes on
    // These stop it even if they were ignored, as a shell makes two of them be for a job in the background.
    sigaddset(&runner->awaited_signals, SIGINT);
    sigaddset(&runner->awaited_signals, SIGQUIT);
    sigaddset(&runner->awaited_signals, SIGTERM);
    sigaddset(&runner->awaited_signals, SIGCHLD);
    signal(SIGCHLD, SIG_DFL); // were it ignored, exit statuses would be lost
    sigprocmask(SIG_BLOCK, &runner->awaited_signals, &runner->old_mask);
    runner->holds_signals = true;
}

static size_t results_size(const TestRunner *runner) {
    return runner->command->job_count * sizeof *runner->results;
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
    void *results = mmap(NULL, results_size(runner), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (results == MAP_FAILED)
        fail_for_memory(runner->context);
    runner->results = results;
    if (!runner->command->keeps_debug_environment)
        disable_crash_reports();
    hold_signals(runner);
    make_test_folder(runner);
}

// llvm-reduce takes a bare name as a file in the working folder. If there is none, irtx looks in PATH.
static const char *test_program_path(const TestRunner *runner) {
    const char *program = runner->command->program;
    bool is_here = !strchr(program, '/') && is_regular_file(program);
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

static _Noreturn void fail_to_start_test(const TestRunner *runner, int error) {
    const char *program = runner->command->program;
    fail(runner->context, "cannot run the test '%s': %s%s", program, strerror(error),
         error == ENOEXEC                          ? "; a script needs a '#!' line"
         : error == ENOENT && strchr(program, ' ') ? "; give its arguments with --test-arg"
                                                   : "");
}

void runner_start(TestRunner *runner, Text text, void *subject) {
    const TestCommand *command = runner->command;
    const char *path = arena_format(runner->context, "%s/candidate-%u.ll", runner->folder, ++runner->started_count);
    save_text(runner->context, path, text);
    TestRun run = {test_arguments(runner, path), command->timeout, command->shows_output, &runner->awaited_signals,
                   &runner->old_mask};
    uint32_t slot = 0;
    while (runner->jobs[slot].supervisor)
        slot++;
    runner->results[slot] = (TestResult){TEST_LOST, 0};
    pid_t supervisor = fork();
    if (supervisor < 0)
        fail_to_start_test(runner, errno);
    if (!supervisor) {
        setpgid(0, 0); // so that it goes on timing the test when the terminal suspends irtx
        runner->results[slot] = supervise_test(&run);
        _exit(0);
    }
    runner->jobs[slot] = (TestJob){supervisor, path, subject};
    runner->running_count++;
}

// Frees a slot if its supervisor has ended. `options` are waitpid()'s.
static bool reap_supervisor(TestRunner *runner, TestJob *job, int options) {
    if (!job->supervisor || !waitpid(job->supervisor, NULL, options))
        return false;
    unlink(job->path);
    job->supervisor = 0;
    runner->running_count--;
    return true;
}

static bool find_finished_test(TestRunner *runner, TestOutcome *outcome) {
    for (uint32_t slot = 0; slot < runner->command->job_count; slot++) {
        if (!reap_supervisor(runner, &runner->jobs[slot], WNOHANG))
            continue;
        *outcome = (TestOutcome){runner->jobs[slot].subject, runner->results[slot]};
        if (outcome->result.ending == TEST_NOT_STARTED)
            fail_to_start_test(runner, outcome->result.code);
        return true;
    }
    return false;
}

bool runner_collect(TestRunner *runner, bool waits, TestOutcome *outcome) {
    for (double deadline = 0;; deadline = INFINITY) {
        runner->stop_signal = await_signal(&runner->awaited_signals, deadline);
        if (runner->stop_signal)
            return false;
        if (find_finished_test(runner, outcome))
            break;
        if (!waits)
            return false;
    }
    // A signal from outside has stopped a supervisor. That says nothing about the candidate, so irtx stops too.
    if (outcome->result.ending == TEST_LOST)
        runner->stop_signal = SIGTERM;
    return !runner->stop_signal;
}

static void end_running_tests(TestRunner *runner) {
    for (uint32_t slot = 0; slot < runner->command->job_count; slot++)
        if (runner->jobs[slot].supervisor)
            kill(runner->jobs[slot].supervisor, SIGTERM);
    for (uint32_t slot = 0; slot < runner->command->job_count; slot++)
        reap_supervisor(runner, &runner->jobs[slot], 0);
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
        end_running_tests(runner);
    if (runner->results)
        munmap(runner->results, results_size(runner));
    // The test may have left files of its own beside the candidates.
    if (runner->folder)
        nftw(runner->folder, remove_folder_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    if (runner->holds_signals)
        release_signals(&runner->old_mask);
}
