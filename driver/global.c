// irtx global: prints the value of a global variable as JSON.
#include "driver/command.h"
#include "passes/annotations/values.h"

enum { GLOBAL_OPTION_SIGNED, GLOBAL_OPTION_BYTES };

static const Option global_command_options[] = {
    [GLOBAL_OPTION_SIGNED] = {"signed", NULL, "read integers as signed"},
    [GLOBAL_OPTION_BYTES] = {"bytes", NULL, "print an array of i8 as numbers, not as a string"},
};

static const char global_command_usage[] = "usage: irtx global [--signed] [--bytes] in.ll NAME\n"
                                           "Prints the value of a global variable as JSON.\n";

static void take_global_command_option(void *data, size_t option, const char *value) {
    (void)value;
    ValueStyle *style = data;
    style->is_signed |= option == GLOBAL_OPTION_SIGNED;
    style->lists_bytes |= option == GLOBAL_OPTION_BYTES;
}

void command_global(Invocation *invocation) {
    ValueStyle style = {0};
    if (!read_options(invocation, &(Syntax){global_command_usage, global_command_options,
                                            COUNT_OF(global_command_options), take_global_command_option, &style, 2}))
        return;
    if (invocation->operand_count < 2)
        fail(invocation->context, "'irtx global' needs a file, or '-', and the name of a global");
    // The value is gathered first, so that an error leaves no part of it on standard output.
    Output json = {.context = invocation->context};
    put_global_json(&json, load_module(invocation), text_of(invocation->operands[1]), style);
    put_char(&json, '\n');
    show_text(invocation->context, output_finish(&json).data);
}
