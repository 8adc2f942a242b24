// Prints who calls whom, a line for each call.
//
//     cc call_graph.c $(pkg-config --cflags --libs irtx) -o call_graph
//     clang -S -emit-llvm program.c -o - | ./call_graph
#include <irtx.h>

#include <stdio.h>
#include <stdlib.h>

static const char *name_of(irtx_module *m, irtx_value function) {
    const char *name = function ? irtx_get_value_name(m, function) : "(indirect)";
    return name ? name : "(unnamed)";
}

static void show_calls(irtx_module *m, irtx_value function) {
    for (irtx_value block = irtx_get_first_basic_block(m, function); block;
         block = irtx_get_next_basic_block(m, block)) {
        for (irtx_value inst = irtx_get_first_instruction(m, block); inst; inst = irtx_get_next_instruction(m, inst)) {
            irtx_opcode opcode = irtx_get_instruction_opcode(m, inst);
            if (opcode == IRTX_CALL || opcode == IRTX_INVOKE)
                printf("%s -> %s\n", name_of(m, function), name_of(m, irtx_get_called_function(m, inst)));
        }
    }
}

int main(void) {
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', stdin);
    irtx_module *m = irtx_create();
    if (irtx_parse(m, "<stdin>", text, size < 0 ? 0 : (size_t)size) == IRTX_OK)
        for (irtx_value function = irtx_get_first_function(m); function; function = irtx_get_next_function(m, function))
            show_calls(m, function);
    int has_failed = irtx_error_count(m) > 0;
    if (has_failed)
        fprintf(stderr, "%s\n", irtx_error(m));
    irtx_destroy(m);
    free(text);
    return has_failed;
}
