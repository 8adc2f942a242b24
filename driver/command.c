// Loading and saving modules, for the commands.
#include "driver/command.h"

#include "ir/verify/verify.h"
#include "printer/print.h"

Module *load_module(Invocation *invocation) {
    Source source = read_source(invocation->context, invocation->operand_count ? invocation->operands[0] : "-");
    Module *module = parse_module(invocation->context, source, invocation->overrides);
    verify_module(module, invocation->disables_verifier ? VERIFY_TYPES : VERIFY_ALL);
    return module;
}

static void produce_module(void *module, Output *output) {
    print_module(module, output);
}

void save_module(Module *module, const char *path) {
    write_output(module->context, path, produce_module, module);
}

static void produce_text(void *text, Output *output) {
    put_string(output, text);
}

void show_text(Context *context, const char *text) {
    write_output(context, "-", produce_text, (void *)text);
}
