// clone FILE...: each valid module, cloned, must verify and print as it did, once the original is gone.
// Prints how many were valid.
#include "ir/clone.h"
#include "tests/core/Inputs/harness.h"

#include <stdio.h>

typedef struct {
    Job original, copy;
    const Module *module;
} Cloning;

static void check_clone(void *data) {
    Cloning *cloning = data;
    Text text = printed(cloning->module);
    Text expected = {arena_string(&cloning->copy.context, text), text.size};
    const Module *copy = module_clone(&cloning->copy.context, cloning->module);
    context_release(&cloning->original.context);
    if (!is_valid(copy))
        fail_test("%s: the clone is not valid: %s", copy->name, cloning->copy.error);
    Text actual = printed(copy);
    if (!texts_equal(expected, actual))
        fail_test("%s\n%s: the clone prints differently, as above", actual.data, copy->name);
}

int main(int argc, char **argv) {
    unsigned count = 0;
    for (int i = 1; i < argc; i++) {
        Cloning cloning;
        job_start(&cloning.original);
        job_start(&cloning.copy);
        cloning.module = job_parse_valid(&cloning.original, job_read(&cloning.copy, argv[i]));
        if (cloning.module) {
            job_run(&cloning.copy, check_clone, &cloning);
            count++;
        }
        context_release(&cloning.original.context);
        context_release(&cloning.copy.context);
    }
    printf("%u\n", count);
    return 0;
}
