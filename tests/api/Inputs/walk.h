// Loops over a module, and ways into and out of one, for the programs in this folder.
#ifndef IRTX_TESTS_API_WALK_H
#define IRTX_TESTS_API_WALK_H

#include <irtx.h>

#include "support.h"

// NOLINTBEGIN(bugprone-macro-parentheses): each declares its variable.
#define FOR_EACH_FUNCTION(f, m) for (irtx_value f = irtx_get_first_function(m); f; f = irtx_get_next_function(m, f))
#define FOR_EACH_BLOCK(b, m, f)                                                                                        \
    for (irtx_value b = irtx_get_first_basic_block(m, f); b; b = irtx_get_next_basic_block(m, b))
#define FOR_EACH_INSTRUCTION(i, m, b)                                                                                  \
    for (irtx_value i = irtx_get_first_instruction(m, b); i; i = irtx_get_next_instruction(m, i))
// NOLINTEND(bugprone-macro-parentheses)

static inline void require_no_error(irtx_module *m) {
    if (irtx_error_count(m))
        fprintf(stderr, "%s\n", irtx_error(m));
    CHECK(!irtx_error_count(m));
}

static inline irtx_module *module_from_text(const char *name, const char *text) {
    irtx_module *m = irtx_create();
    irtx_parse(m, name, text, strlen(text));
    require_no_error(m);
    return m;
}

static inline irtx_module *module_from_file(const char *path) {
    size_t size = 0;
    char *text = read_whole_file(path, &size);
    irtx_module *m = module_from_text(path, text);
    free(text);
    return m;
}

static inline const char *text_of_module(irtx_module *m) {
    const char *text = NULL;
    CHECK(!irtx_print(m, &text, NULL));
    return text;
}

// Writes it to standard output. It must be valid, and no call may have failed.
static inline void write_and_destroy(irtx_module *m) {
    irtx_verify(m);
    require_no_error(m);
    fputs(text_of_module(m), stdout);
    irtx_destroy(m);
}

// The argument, block or instruction of a function with this name.
static inline irtx_value local_named(irtx_module *m, const char *function_name, const char *name) {
    irtx_value function = irtx_get_named_function(m, function_name), found = 0;
#define CONSIDER(value)                                                                                                \
    found = irtx_get_value_name(m, value) && !strcmp(irtx_get_value_name(m, value), name) ? (value) : found
    for (size_t i = 0; i < irtx_count_params(m, function); i++)
        CONSIDER(irtx_get_param(m, function, i));
    FOR_EACH_BLOCK(block, m, function) {
        CONSIDER(block);
        FOR_EACH_INSTRUCTION(inst, m, block) {
            CONSIDER(inst);
        }
    }
#undef CONSIDER
    CHECK(found);
    return found;
}

#endif
