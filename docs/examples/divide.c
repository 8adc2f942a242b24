// A tiny front end: builds a program that prints div(47, 5). It declares div() as returning a plain struct, and the
// pass c-abi makes that the call that the target's C library expects.
//
//     cc divide.c $(pkg-config --cflags --libs irtx) -o divide
//     ./divide x86_64-linux-gnu | lli
#include <irtx.h>

#include <stdio.h>

static void build_program(irtx_module *m) {
    irtx_type i32 = irtx_int32_type(m), two_ints[] = {i32, i32};
    irtx_type string = irtx_pointer_type(m, irtx_int8_type(m), 0);
    irtx_type div_type = irtx_function_type(m, irtx_struct_type(m, two_ints, 2, 0), two_ints, 2, 0);
    irtx_type print_type = irtx_function_type(m, i32, &string, 1, 1);
    irtx_value divide = irtx_add_function(m, "div", div_type), print = irtx_add_function(m, "printf", print_type);

    irtx_value main_function = irtx_add_function(m, "main", irtx_function_type(m, i32, NULL, 0, 0));
    irtx_position_at_end(m, irtx_append_basic_block(m, main_function, "entry"));
    irtx_value numbers[] = {irtx_const_int(m, i32, 47, 0), irtx_const_int(m, i32, 5, 0)};
    irtx_value result = irtx_build_call(m, div_type, divide, numbers, 2, "result");
    irtx_value quotient = irtx_build_extract_value(m, result, 0, "quotient");
    irtx_value remainder = irtx_build_extract_value(m, result, 1, "remainder");
    irtx_value arguments[] = {irtx_build_global_string(m, "%d remainder %d\n", "format"), quotient, remainder};
    irtx_build_call(m, print_type, print, arguments, 3, NULL);
    irtx_build_ret(m, irtx_const_null(m, i32));
}

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "usage: divide TRIPLE\n");
        return 2;
    }
    const char *text = NULL;
    irtx_module *m = irtx_create();
    if (!irtx_set_target(m, arguments[1], NULL) && !irtx_start_module(m, "divide"))
        build_program(m);
    int has_failed = irtx_error_count(m) || irtx_run(m, "c-abi") || irtx_print(m, &text, NULL);
    fprintf(has_failed ? stderr : stdout, "%s\n", has_failed ? irtx_error(m) : text);
    irtx_destroy(m);
    return has_failed;
}
