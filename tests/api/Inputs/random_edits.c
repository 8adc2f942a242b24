// random_edits VERSION ROUNDS FILE...: edits each module at random, as the fuzzer does, with the seeds from 1 to
// ROUNDS. Each result that is valid for that version of LLVM goes to standard output, after a line for split-file.
#include "tests/fuzz/edits.h"

#include "support.h"

int main(int count, char **arguments) {
    CHECK(count > 3);
    unsigned long version = strtoul(arguments[1], NULL, 10), rounds = strtoul(arguments[2], NULL, 10);
    for (int i = 3; i < count; i++) {
        size_t size = 0;
        char *text = read_whole_file(arguments[i], &size);
        for (unsigned long seed = 1; seed <= rounds; seed++) {
            const char *result = NULL;
            irtx_module *module =
                edit_at_random(text, size, (unsigned)version, seed * 0x9E3779B97F4A7C15u + (unsigned)i);
            if (module && !irtx_check_module(module) && !irtx_print(module, &result, NULL))
                printf(";--- %d-%lu.ll\n%s", i, seed, result);
            irtx_destroy(module);
        }
        free(text);
    }
    return 0;
}
