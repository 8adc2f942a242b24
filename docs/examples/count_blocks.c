// A pass: makes a program count how often each block runs, and print the counts when main() returns.
//
//     cc count_blocks.c $(pkg-config --cflags --libs irtx) -o count_blocks
//     clang -S -emit-llvm -fno-discard-value-names program.c -o - | ./count_blocks | lli
#include <irtx.h>

#include <stdio.h>
#include <stdlib.h>

// Gives the block a counter, and adds a line for it to the block `report`.
static void count_block(irtx_module *m, irtx_value block, irtx_value report, irtx_value print) {
    irtx_type i64 = irtx_int64_type(m);
    irtx_value counter = irtx_add_global(m, i64, NULL);
    irtx_set_linkage(m, counter, "private");
    irtx_set_initializer(m, counter, irtx_const_null(m, i64));

    irtx_position_at_start(m, block);
    irtx_value count = irtx_build_load(m, i64, counter, "count");
    irtx_build_store(m, irtx_build_add(m, count, irtx_const_int(m, i64, 1, 0), "count"), counter);

    const char *function_name = irtx_get_value_name(m, irtx_get_basic_block_parent(m, block));
    const char *block_name = irtx_get_value_name(m, block);
    irtx_position_at_end(m, report);
    irtx_value arguments[] = {irtx_build_global_string(m, "%s %s: %lld\n", NULL),
                              irtx_build_global_string(m, function_name ? function_name : "?", NULL),
                              irtx_build_global_string(m, block_name ? block_name : "?", NULL),
                              irtx_build_load(m, i64, counter, NULL)};
    irtx_build_call(m, irtx_global_get_value_type(m, print), print, arguments, 4, NULL);
}

static void count_blocks(irtx_module *m) {
    irtx_type string = irtx_pointer_type(m, irtx_int8_type(m), 0);
    irtx_value print = irtx_get_named_function(m, "printf");
    if (!print)
        print = irtx_add_function(m, "printf", irtx_function_type(m, irtx_int32_type(m), &string, 1, 1));
    irtx_type report_type = irtx_function_type(m, irtx_void_type(m), NULL, 0, 0);
    irtx_value report = irtx_add_function(m, "report.counts", report_type);
    irtx_value report_block = irtx_append_basic_block(m, report, NULL);
    irtx_set_linkage(m, report, "internal");

    irtx_value main_function = irtx_get_named_function(m, "main");
    for (irtx_value f = irtx_get_first_function(m); f && f != report; f = irtx_get_next_function(m, f)) {
        for (irtx_value block = irtx_get_first_basic_block(m, f); block; block = irtx_get_next_basic_block(m, block)) {
            count_block(m, block, report_block, print);
            irtx_value terminator = irtx_get_basic_block_terminator(m, block);
            if (f == main_function && irtx_get_instruction_opcode(m, terminator) == IRTX_RET) {
                irtx_position_before(m, terminator);
                irtx_build_call(m, report_type, report, NULL, 0, NULL);
            }
        }
    }
    irtx_position_at_end(m, report_block);
    irtx_build_ret_void(m);
}

int main(void) {
    char *text = NULL;
    const char *result = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', stdin);
    irtx_module *m = irtx_create();
    // The counters are memory that a function's attributes may have promised not to touch.
    if (!irtx_parse(m, "<stdin>", text, size < 0 ? 0 : (size_t)size) && !irtx_run(m, "strip-attributes"))
        count_blocks(m);
    int has_failed = irtx_error_count(m) || irtx_verify(m) || irtx_print(m, &result, NULL);
    fprintf(has_failed ? stderr : stdout, "%s\n", has_failed ? irtx_error(m) : result);
    irtx_destroy(m);
    free(text);
    return has_failed;
}
