// What the test programs of the core share. `make core-tests` links each with the objects of the build under test.
#ifndef IRTX_TESTS_CORE_HARNESS_H
#define IRTX_TESTS_CORE_HARNESS_H

#include "ir/ir.h"

// A context that keeps its last error, as "FILE:LINE: MESSAGE", and drops warnings. It must not be moved.
typedef struct {
    Context context;
    char error[512];
} Job;

void job_start(Job *job);

// Calls `work`, and ends the program with the error if that fails.
void job_run(Job *job, void (*work)(void *data), void *data);

// The text belongs to `job`.
Source job_read(Job *job, const char *path);

// The parsed module, or NULL if the parser or the verifier refuses it.
Module *job_parse_valid(Job *job, Source source);

bool is_valid(const Module *module);

// The text belongs to the module's context.
Text printed(const Module *module);

bool texts_equal(Text one, Text other);
void write_file(const char *path, Text text);

// Prints the message, and ends the program with status 1.
PRINTF_LIKE(1) _Noreturn void fail_test(const char *format, ...);

#endif
