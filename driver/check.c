// irtx check: says what is wrong with each file.
#include "driver/command.h"

#include <limits.h>

static const char check_usage[] = "usage: irtx check [-llvm=N] [-Werror] FILE...\n"
                                  "Reports the errors of each file.\n";

static void check_file(void *invocation) {
    load_module(invocation);
}

void command_check(Invocation *invocation) {
    if (!read_options(invocation, &(Syntax){.usage = check_usage, .most_operands = INT_MAX}))
        return;
    do {
        if (!context_run(invocation->context, check_file, invocation))
            invocation->status = 1;
        invocation->operands++;
    } while (--invocation->operand_count > 0);
}
