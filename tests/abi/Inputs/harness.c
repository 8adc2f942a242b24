// Runs each generated call in both directions, and prints those that do not deliver their values.
// Every value ends at a page that cannot be touched, so a read or a write past its end is caught.
#include "harness.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

void *sources[MAX_VALUES], *sinks[MAX_VALUES];
static char *source_ends[MAX_VALUES], *sink_ends[MAX_VALUES];
static sigjmp_buf crash;

void scribble(void *object, unsigned size) {
    memset(object, 0xDD, size);
}

// LLVM 14 copies a half on x86 through these two, which libgcc lacks there. The test values are normal numbers.
#if defined(__x86_64__) || defined(__i386__)
float __gnu_h2f_ieee(unsigned short half) { // NOLINT(bugprone-reserved-identifier)
    unsigned bits = (half << 13) + (112u << 23);
    float single;
    memcpy(&single, &bits, sizeof single);
    return single;
}

unsigned short __gnu_f2h_ieee(float single) { // NOLINT(bugprone-reserved-identifier)
    unsigned bits;
    memcpy(&bits, &single, sizeof bits);
    return (unsigned short)((bits - (112u << 23)) >> 13);
}
#endif

static void leave_crash(int number) {
    siglongjmp(crash, number);
}

static char *guarded_end(void) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *start = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(start + page, page, PROT_NONE);
    return start + page;
}

static int holds(const char *object, const TestValue *value) {
    for (unsigned i = 0; i < value->size; i++)
        if ((object[i] ^ value->bytes[i]) & value->mask[i])
            return 0;
    return 1;
}

// The first value that went wrong, -1 if none did, or -2 for a crash.
static int run(const Test *test, int direction) {
    for (unsigned i = 0; i < test->counts[0]; i++) {
        const TestValue *value = &test->values[i];
        sources[i] = memcpy(source_ends[i] - value->size, value->bytes, value->size);
        sinks[i] = memset(sink_ends[i] - value->size, 0xAA, value->size);
    }
    if (sigsetjmp(crash, 1))
        return -2;
    test->callers[direction]();
    for (unsigned i = 0; i < test->counts[direction]; i++)
        if (!holds(sinks[i], &test->values[i]) || !holds(sources[i], &test->values[i]))
            return (int)i;
    return -1;
}

int main(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL};
    for (int i = 0; i < 3; i++)
        signal(signals[i], leave_crash);
    for (int i = 0; i < MAX_VALUES; i++) {
        source_ends[i] = guarded_end();
        sink_ends[i] = guarded_end();
    }
    // A wrong call can wreck the stack, and leave the program in a loop.
    setrlimit(RLIMIT_CPU, &(struct rlimit){3, 3});
    setvbuf(stdout, NULL, _IONBF, 0);
    for (unsigned i = 0; i < test_count; i++) {
        int wrong[2] = {run(&tests[i], 0), run(&tests[i], 1)};
        if (wrong[0] == -1 && wrong[1] == -1)
            puts("ok");
        else
            printf("mismatch (IR to C: %d, C to IR: %d): %s\n", wrong[0], wrong[1], tests[i].prototype);
    }
    return 0;
}
