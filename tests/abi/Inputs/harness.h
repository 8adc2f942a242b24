// What the generated C half of an interoperation test shares with harness.c, and harness.c with a system_*.c.
#ifndef HARNESS_H
#define HARNESS_H

#define MAX_VALUES 24

// Value 0 is the result, and the others are the arguments. Whoever sends value N reads it from sources[N], and
// whoever receives it writes it to sinks[N].
extern void *sources[MAX_VALUES], *sinks[MAX_VALUES];

typedef struct {
    unsigned size;
    const char *bytes, *mask; // the mask leaves out padding
} TestValue;

typedef struct {
    void (*callers[2])(void); // IR that calls C, and C that calls IR
    unsigned counts[2];       // how many values each of them delivers
    const TestValue *values;
} Test;

extern const Test tests[];
extern const unsigned test_count;

// Overwrites a callee's own copy of an argument.
void scribble(void *object, unsigned size);

// Runs the calls that are left, and exits. After a crash, the system calls it again, on any stack.
void run_tests(void);

// Each system has these.
char *guarded_end(void); // the end of a fresh page, after which memory cannot be touched
void print_bytes(const char *bytes, unsigned size);
void leave(void);

#endif
