#include "registry.h"

struct plugin *plugins;

void add_plugin(struct plugin *plugin) {
    plugin->next = plugins;
    plugins = plugin;
}

struct range any_byte(void) {
    return (struct range){-128, 127};
}

OPTION('d', depth, any_byte, 7);

static long long widen(struct option option) {
    return option.value << 33 | option.letter;
}

__attribute__((constructor(200))) static void add_widen(void) {
    static struct plugin plugin = {0, widen};
    add_plugin(&plugin);
}
