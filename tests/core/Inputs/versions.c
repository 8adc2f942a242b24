// versions FOLDER FILE...: for the Nth file, prints the first and the last version of its dialect and the constructs
// that set them, and writes irtx's text of it to FOLDER/N.ll. For one that irtx refuses, prints "refused" and why.
// Fields are separated by tabs.
#include "ir/dialect/dialect.h"
#include "tests/core/Inputs/harness.h"

#include <stdio.h>

typedef struct {
    const Module *module;
    const char *folder;
    int number;
} Subject;

static void describe(void *data) {
    const Subject *subject = data;
    const Module *module = subject->module;
    Versions versions = module_dialect(module).versions;
    DialectSurvey survey = survey_dialect(module);
    printf("%u\t%u\t%s\t%s\n", versions.from, versions.until, survey.from.name ? survey.from.name : "",
           survey.until.name ? survey.until.name : "");
    write_file(arena_format(module->context, "%s/%d.ll", subject->folder, subject->number), printed(module));
}

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        Job job;
        job_start(&job);
        Subject subject = {job_parse_valid(&job, job_read(&job, argv[i])), argv[1], i - 2};
        if (subject.module)
            job_run(&job, describe, &subject);
        else
            printf("refused\t%s\n", job.error);
        context_release(&job.context);
    }
    return 0;
}
