// Reads, verifies and prints modules for the test programs.
#include "tests/core/Inputs/harness.h"

#include "ir/verify/verify.h"
#include "parser/parse.h"
#include "printer/print.h"
#include "support/read_file.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void fail_test(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fflush(NULL);
    _Exit(1);
}

static void keep_error(void *data, const Diagnostic *diagnostic) {
    Job *job = data;
    if (diagnostic->severity == SEVERITY_ERROR)
        snprintf(job->error, sizeof job->error, "%s:%u: %s", diagnostic->file ? diagnostic->file : "", diagnostic->line,
                 diagnostic->message);
}

void job_start(Job *job) {
    *job = (Job){.context = {.report = keep_error, .report_data = job}};
}

void job_run(Job *job, void (*work)(void *data), void *data) {
    if (!context_run(&job->context, work, data))
        fail_test("%s", job->error);
}

typedef struct {
    Context *context;
    Source source;
    Module *module;
} Reading;

static void read_text(void *data) {
    Reading *reading = data;
    reading->source = read_source(reading->context, reading->source.name);
}

Source job_read(Job *job, const char *path) {
    Reading reading = {.context = &job->context, .source.name = path};
    job_run(job, read_text, &reading);
    return reading.source;
}

static void parse_text(void *data) {
    Reading *reading = data;
    reading->module = parse_module(reading->context, reading->source, (TargetOverrides){0});
}

Module *job_parse_valid(Job *job, Source source) {
    Reading reading = {.context = &job->context, .source = source};
    return context_run(&job->context, parse_text, &reading) && is_valid(reading.module) ? reading.module : NULL;
}

static void verify_all(void *module) {
    verify_module(module, VERIFY_ALL);
}

bool is_valid(const Module *module) {
    return context_run(module->context, verify_all, (Module *)module);
}

Text printed(const Module *module) {
    Output output = {.context = module->context};
    print_module(module, &output);
    return output_finish(&output);
}

bool texts_equal(Text one, Text other) {
    return one.size == other.size && memcmp(one.data, other.data, one.size) == 0;
}

void write_file(const char *path, Text text) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text.data, 1, text.size, file) != text.size || fclose(file) != 0)
        fail_test("cannot write '%s'", path);
}
