// Loading and saving modules, for the commands.
#include "driver/command.h"

#include "ir/dialect/dialect.h"
#include "printer/print.h"

void inherit_settings(Context *context, const Context *from) {
    context->report = from->report;
    context->report_data = from->report_data;
    context->warnings_are_errors = from->warnings_are_errors;
    context->thread_limit = from->thread_limit;
}

Module *parse_input(const Invocation *invocation, Source (*read)(Context *context, const char *path)) {
    Source source = read(invocation->context, invocation->operand_count ? invocation->operands[0] : "-");
    return parse_module(invocation->context, source, invocation->overrides);
}

VerifyLevel input_verify_level(const Invocation *invocation) {
    return invocation->disables_verifier ? VERIFY_TYPES : VERIFY_ALL;
}

void verify_input(const Invocation *invocation, const Module *module) {
    verify_module(module, input_verify_level(invocation));
    if (!invocation->disables_verifier)
        warn_about_text(module);
}

Module *load_module(const Invocation *invocation) {
    Module *module = parse_input(invocation, read_source);
    verify_input(invocation, module);
    return module;
}

void warn_if_named_as_bitcode(const Module *module, const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && strcmp(extension, ".bc") == 0)
        module_warn(module, NO_PLACE, "'%s' will hold text, as irtx writes no bitcode; llvm-as converts it", path);
}

static void produce_module(void *module, Output *output) {
    print_module(module, output);
}

void save_module(Module *module, const char *path) {
    write_output(module->context, path, produce_module, module);
}

static void produce_text(void *text, Output *output) {
    output->sink(output->sink_data, *(const Text *)text);
}

void save_text(Context *context, const char *path, Text text) {
    write_output(context, path, produce_text, &text);
}

void show_text(Context *context, const char *text) {
    save_text(context, "-", text_of(text));
}
