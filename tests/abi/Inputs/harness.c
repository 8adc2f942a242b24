// Runs each generated call in both directions. It prints a line for each call: "ok", "crash", or a letter for the first
// value that went wrong, "A" being the result. It needs no C library: a system_*.c starts it.
// Every value ends at a page that cannot be touched, so a read or a write past its end is caught.
#include "harness.h"

void *sources[MAX_VALUES], *sinks[MAX_VALUES];
static char *source_ends[MAX_VALUES], *sink_ends[MAX_VALUES];

void scribble(void *object, unsigned size) {
    __builtin_memset(object, 0xDD, size);
}

// An invoke needs one, though nothing is thrown.
int personality(void) {
    return 1;
}

// LLVM 14 copies a half on x86 through these two, which libgcc lacks there. The test values are normal numbers.
#if defined(__x86_64__) || defined(__i386__)
float __gnu_h2f_ieee(unsigned short half) { // NOLINT(bugprone-reserved-identifier)
    unsigned bits = (half << 13) + (112u << 23);
    float single;
    __builtin_memcpy(&single, &bits, sizeof single);
    return single;
}

unsigned short __gnu_f2h_ieee(float single) { // NOLINT(bugprone-reserved-identifier)
    unsigned bits;
    __builtin_memcpy(&bits, &single, sizeof bits);
    return (unsigned short)((bits - (112u << 23)) >> 13);
}
#endif

static int holds(const char *object, const TestValue *value) {
    for (unsigned i = 0; i < value->size; i++)
        if ((object[i] ^ value->bytes[i]) & value->mask[i])
            return 0;
    return 1;
}

static void run_call(const Test *test, unsigned direction) {
    for (unsigned i = 0; i < test->counts[0]; i++) {
        const TestValue *value = &test->values[i];
        sources[i] = __builtin_memcpy(source_ends[i] - value->size, value->bytes, value->size);
        sinks[i] = __builtin_memset(sink_ends[i] - value->size, 0xAA, value->size);
    }
    test->callers[direction]();
    for (unsigned i = 0; i < test->counts[direction]; i++) {
        if (!holds(sinks[i], &test->values[i]) || !holds(sources[i], &test->values[i])) {
            print_bytes((char[]){(char)('A' + i), '\n'}, 2);
            return;
        }
    }
    print_bytes("ok\n", 3);
}

void run_tests(void) {
    static volatile unsigned started;
    if (started) {
        print_bytes("crash\n", 6);
    } else {
        for (int i = 0; i < MAX_VALUES; i++) {
            source_ends[i] = guarded_end();
            sink_ends[i] = guarded_end();
        }
    }
    while (started < 2 * test_count) {
        unsigned call = started++;
        run_call(&tests[call / 2], call % 2);
    }
    leave();
}
