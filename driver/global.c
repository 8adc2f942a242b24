#include "driver/command.h"

void command_global(Invocation *invocation) {
    fail(invocation->context, "this command is not built yet");
}
