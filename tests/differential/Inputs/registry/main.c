// Tables that the linker gathers from a section, and that constructors fill.
#include "registry.h"

static struct range percent(void) {
    return (struct range){0, 100};
}

OPTION('w', width, percent, 42);
OPTION('h', height, any_byte, -5);

static int runs;
static int *const counters[] = {&runs};

__attribute__((constructor(101))) static void set_defaults(void) {
    for (struct option *option = __start_options; option < __stop_options; option++)
        option->value = option->initial;
}

static void count_start(void) {
    *counters[0] += 100;
}
__attribute__((section(".init_array"), used)) static void (*const starter)(void) = count_start;

static long long halve(struct option option) {
    return option.value / 2 + option.limits().high;
}

__attribute__((constructor(300))) static void add_halve(void) {
    static struct plugin plugin = {0, halve};
    add_plugin(&plugin);
}

__attribute__((destructor)) static void report(void) {
    printf("%d runs\n", runs);
}

int unused_width(void) {
    return width.initial;
}

// The order within the section is the compiler's to choose, so the options are added up.
int main(void) {
    printf("%lld\n", width.value);
    for (struct plugin *plugin = plugins; plugin; plugin = plugin->next) {
        __attribute__((annotate("sum"))) long long sum = 0;
        for (struct option *option = __start_options; option < __stop_options; option++, runs++)
            sum += option->value > 0 ? plugin->apply(*option) : option->limits().low + option->name[1];
        printf("%lld\n", sum);
    }
}
