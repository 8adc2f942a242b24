// pipeline PASSES: runs them on standard input, through the library.
#include <irtx.h>

#include <stdio.h>

int main(int argument_count, char **arguments) {
    static char input[1 << 20];
    size_t size = fread(input, 1, sizeof input, stdin);
    if (argument_count != 2 || size == sizeof input)
        return 2;
    irtx_module *module = irtx_create();
    const char *text = NULL;
    int has_failed = irtx_parse(module, "<stdin>", input, size) || irtx_run(module, arguments[1]) ||
                     irtx_print(module, &text, &size);
    if (has_failed)
        fprintf(stderr, "%s\n", irtx_error(module));
    else
        fwrite(text, 1, size, stdout);
    irtx_destroy(module);
    return has_failed;
}
