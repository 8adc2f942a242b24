// Starts harness.c on Linux, with a C library.
#include "harness.h"

#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

char *guarded_end(void) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *start = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(start + page, page, PROT_NONE);
    return start + page;
}

void print_bytes(const char *bytes, unsigned size) {
    if (write(STDOUT_FILENO, bytes, size) < 0)
        leave();
}

void leave(void) {
    _exit(0);
}

static void on_crash(int number) {
    (void)number;
    run_tests();
}

int main(void) {
    // A wrong call can wreck the stack pointer.
    static char stack[8 << 20];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP};
    for (int i = 0; i < 4; i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_NODEFER | SA_ONSTACK}, NULL);
    run_tests();
}
