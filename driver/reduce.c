#include "driver/command.h"

void command_reduce(Invocation *invocation) {
    fail(invocation->context, "this command is not built yet");
}
