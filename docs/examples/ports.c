// Lists the annotated parameters of a plug-in, as a host would before it loads one.
//
//     cc ports.c $(pkg-config --cflags --libs irtx) -o ports
//     clang -S -emit-llvm -fno-discard-value-names plugin.c -o - | ./ports
#include <irtx.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void show_port(irtx_module *module, const irtx_annotation *port) {
    irtx_function function = irtx_find_function(module, port->symbol);
    printf("%s: %s \"%s\"", port->symbol, port->name ? port->name : "(unnamed)", port->text);
    for (size_t i = 0; i < port->param_count; i++)
        printf(", argument %u (%s)", port->params[i],
               irtx_type_text(module, irtx_argument_type(module, function, port->params[i])));
    printf("\n");
}

int main(void) {
    char *text = NULL;
    size_t capacity = 0, count = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', stdin);
    irtx_module *module = irtx_create();
    int has_failed = irtx_parse(module, "<stdin>", text, size < 0 ? 0 : (size_t)size) || irtx_verify(module) ||
                     irtx_read_annotations(module, &count);
    if (has_failed)
        fprintf(stderr, "%s\n", irtx_error(module));
    for (size_t i = 0; i < count; i++) {
        const irtx_annotation *annotation = irtx_annotation_at(module, i);
        if (strcmp(annotation->on, "parameter") == 0)
            show_port(module, annotation);
    }
    irtx_destroy(module);
    free(text);
    return has_failed;
}
